-- Drawing text.

local natiny = require("natiny")
local support = require("support")
local test, equal, logs = support.test, support.equal, support.logs
local font, render = natiny.font, natiny.render

local WIDTH, HEIGHT = 160, 96

local function open(path, size)
    return font.create(natiny.resource.load("/usr/share/fonts/truetype/" .. path), size)
end

local sans = open("dejavu/DejaVuSans.ttf", 16)

local function draw(fn, ...)
    local arguments = table.pack(...)
    return support.draw(WIDTH, HEIGHT, function()
        render.set_color(1, 1, 1, 1)
        fn(table.unpack(arguments, 1, arguments.n))
    end)
end

---Returns the left, top, right and bottom edges of whatever is not black.
local function ink(picture)
    local left, top, right, bottom = WIDTH, HEIGHT, 0, 0
    for y = 0, HEIGHT - 1 do
        for x = 0, WIDTH - 1 do
            if picture:at(x, y) > 0 then
                left, right = math.min(left, x), math.max(right, x + 1)
                top, bottom = math.min(top, y), math.max(bottom, y + 1)
            end
        end
    end
    return left, top, right, bottom
end

local function same(picture, expected)
    assert(ink(expected) < WIDTH, "nothing was drawn")
    picture:expect(function(x, y)
        return { expected:at(math.floor(x), math.floor(y)) }
    end, 1)
end

test("a glyph is its part of the atlas, texel for pixel, in the draw colour", function()
    local _, left, top, width, height, u0, v0, _, _, page = font.get_glyph(sans, "g")
    local atlas = support.take(natiny.texture.read_pixels(page))
    left, top = 10 + left, math.floor(20 + font.get_ascent(sans) + 0.5) + top
    local picture = draw(function()
        render.set_color(1, 0, 1, 0.5)
        render.text(sans, 10.3, 20, "g")
    end)
    picture:expect(function(x, y)
        if not support.within(x, y, left, top, width, height) then
            return support.BLACK
        end
        local u, v = u0 * atlas.width + x - left, v0 * atlas.height + y - top
        local alpha = select(4, atlas:at(math.floor(u), math.floor(v)))
        return { alpha / 2, 0, alpha / 2, 255 }
    end, 2)
end)

test("full blocks cover the width that is measured", function()
    local blocks = ("█"):rep(9)
    local left, _, right = ink(draw(render.text, sans, 20, 10, blocks))
    support.near(left, 20, 1)
    support.near(right, 20 + font.measure_text(sans, blocks), 1.25)
end)

test("lines are a line height apart", function()
    local spaced = font.create_builtin(14)
    font.set_line_spacing(spaced, 1.7)
    same(
        draw(render.text, spaced, 5, 3, "\u{FEFF}one\r\n\ntwo"),
        draw(function()
            render.text(spaced, 5, 3, "one")
            render.text(spaced, 5, 3 + 2 * font.get_line_height(spaced), "two")
        end)
    )
end)

test("a box aligns each line and the whole block", function()
    local lines = { "Three blind", "mice" }
    local line_height = font.get_line_height(sans)
    local across = { render.ALIGN_LEFT, render.ALIGN_CENTER, render.ALIGN_RIGHT }
    local down = { render.ALIGN_MIDDLE, render.ALIGN_BOTTOM, render.ALIGN_TOP }
    for i = 1, 3 do
        local top = 8 + (80 - 2 * line_height) * (i % 3) / 2
        same(
            draw(render.text_box, sans, 20, 8, 110, 80, "Three blind mice", across[i] | down[i]),
            draw(function()
                for row, line in ipairs(lines) do
                    local left = 20 + (110 - font.measure_text(sans, line)) * (i - 1) / 2
                    render.text(sans, left, top + (row - 1) * line_height, line)
                end
            end)
        )
    end
    same(draw(render.text_box, sans, 4, 4, 0, 0, "a b c"), draw(render.text, sans, 4, 4, "a b c"))
end)

test("an origin moves text, and a whole turn leaves it snapped", function()
    same(
        draw(render.text_ex, sans, 50.3, 40, "Spin\nme", 20, 10, 360),
        draw(render.text, sans, 30, 30, "Spin\nme")
    )
end)

test("a quarter turn is clockwise about the origin", function()
    local ascent = font.get_ascent(sans)
    local upright = draw(render.text_ex, sans, 48, 48, "F", 3, ascent, 0)
    local turned = draw(render.text_ex, sans, 48, 48, "F", 3, ascent, 90)
    assert(ink(turned) < WIDTH)
    turned:expect(function(x, y)
        return x < 96 and { upright:at(math.floor(y), math.floor(96 - x)) } or support.BLACK
    end, 3)
end)

test("a fallback stands on the first font's baseline", function()
    local small, large = font.create_builtin(12), open("dejavu/DejaVuSans.ttf", 30)
    font.set_fallback(small, large)
    local lift = font.get_ascent(large) - font.get_ascent(small)
    same(draw(render.text, small, 10, 40, "Ж"), draw(render.text, large, 10, 40 - lift, "Ж"))
end)

test("Arabic from a fallback joins, with its first word on the right", function()
    local latin = font.create_builtin(24)
    font.set_fallback(latin, open("dejavu/DejaVuSans.ttf", 24))
    local picture = draw(render.text, latin, 4, 10, "I ببببب بب")
    local widths, run = {}, 0
    for x = 0, WIDTH - 1 do
        local inked = false
        for y = 0, HEIGHT - 1 do
            inked = inked or picture:at(x, y) > 0
        end
        if not inked and run > 0 then
            widths[#widths + 1] = run
        end
        run = inked and run + 1 or 0
    end
    equal(#widths, 3)
    assert(widths[3] > widths[2] + 15)
end)

test("the nearest filter shows only the atlas's own values", function()
    local function count_shades(filter)
        local block = open("dejavu/DejaVuSans.ttf", 40)
        font.preload(block, "█")
        font.set_filter(block, filter)
        local picture, seen, count = draw(render.text_ex, block, 70, 10, "█", 0, 0, 30), {}, 0
        for shade in picture.data:gmatch("(.)...") do
            count, seen[shade] = count + (seen[shade] and 0 or 1), true
        end
        return count
    end
    -- A rectangle has its inside, its outside, four edges and four corners.
    assert(count_shades(font.FILTER_NEAREST) <= 10 and count_shades(font.FILTER_LINEAR) > 30)
end)

test("text too large for an atlas is magnified", function()
    local huge = open("dejavu/DejaVuSans.ttf", 4096)
    draw(render.text, huge, -2900, -3000, "█"):expect(support.WHITE)
    font.destroy(huge)
end)

test("a font can be destroyed as soon as its text is drawn", function()
    same(
        draw(function()
            local brief = font.create_builtin(20)
            render.text(brief, 5, 5, "gone")
            font.destroy(brief)
            render.text(font.create_builtin(30), 5, 40, "here")
        end),
        draw(function()
            render.text(font.create_builtin(20), 5, 5, "gone")
            render.text(font.create_builtin(30), 5, 40, "here")
        end)
    )
end)

test("text, shapes and two fonts share one draw call", function()
    local other = font.create_builtin(12)
    local _, calls = draw(function()
        for i = 1, 100 do
            render.rectangle(i, 0, 4, 4)
            render.text(i % 2 == 0 and sans or other, 0, i, "Line " .. i)
        end
    end)
    equal(calls, 1)
end)

test("a bad call draws nothing and says why", function()
    local gone, nan = font.create_builtin(), 0 / 0
    font.destroy(gone)
    draw(function()
        logs("destroyed", render.text, gone, 0, 0, "a")
        logs("not a font", render.text, font.get_atlas(sans), 0, 0, "a")
        logs("NaN", render.text, sans, nan, 0, "a")
        logs("NaN", render.text_box, sans, 0, 0, nan, 0, "a")
        logs("NaN", render.text_ex, sans, 0, 0, "a", 0, 0, math.huge)
        render.text(sans, 1e30, -1e30, "far")
        render.text(sans, 0, 0, " \n\t")
    end):expect(support.BLACK)
    logs("window", render.text, sans, 0, 0, "a")
end)

support.finish()
