-- Text at any size, under transforms, with outlines and emoji, and as spans.

local natiny = require("natiny")
local support = require("support")
local test, equal, logs, near = support.test, support.equal, support.logs, support.near
local font, render, text = natiny.font, natiny.render, natiny.text

local WIDTH, HEIGHT = 200, 96

local function load(path)
    return natiny.resource.load("/usr/share/fonts/truetype/" .. path)
end

local SANS, EMOJI = load("dejavu/DejaVuSans.ttf"), load("noto/NotoColorEmoji.ttf")

local function draw(fn, ...)
    local arguments = table.pack(...)
    return support.draw(WIDTH, HEIGHT, function()
        fn(table.unpack(arguments, 1, arguments.n))
    end)
end

---Calls `visit` with the centre and the channels of each pixel that is not black, and counts them.
local function each_lit(picture, visit)
    local count = 0
    for y = 0, HEIGHT - 1 do
        for x = 0, WIDTH - 1 do
            local r, g, b = picture:at(x, y)
            if r + g + b > 0 then
                count = count + 1
                visit(x + 0.5, y + 0.5, r, g, b)
            end
        end
    end
    return count
end

local function same(picture, expected)
    assert(each_lit(expected, function() end) > 20, "nothing was drawn")
    picture:expect(function(x, y)
        return { expected:at(math.floor(x), math.floor(y)) }
    end, 1)
end

local function with_fallbacks(size)
    local first, second = font.create_builtin(size), font.create(SANS, size)
    font.set_fallback(first, second)
    font.set_fallback(second, font.create(EMOJI, size))
    return first
end

test("a resized font, and a zoomed one, match a font made at that size", function()
    local line = "AV fi\tЖук 🐞"
    local small, large = with_fallbacks(10), with_fallbacks(25)
    local expected = draw(render.text, large, 5, 10, line)
    same(
        draw(function()
            render.scale(2.5)
            render.text(small, 2, 4, line)
        end),
        expected
    )
    font.set_size(small, 25)
    same(draw(render.text, small, 5, 10, line), expected)
    equal(font.get_size(small), 25.0)
    near(font.get_line_height(small), font.get_line_height(large))
    near(font.measure_text(small, line), font.measure_text(large, line), 1e-3)
    near(font.get_glyph(small, "Ж"), font.get_glyph(large, "Ж"))
    near(select(5, font.get_glyph(small, "Ж")), select(5, font.get_glyph(large, "Ж")))
    logs("the size is", font.set_size, small, 0 / 0)
end)

test("edges stay a pixel or two wide all through a zoom, turned or not", function()
    local sans = font.create(SANS, 8)
    for step = 1, 12 do
        local picture = draw(function()
            render.translate(100, 48)
            render.rotate(step % 2 * 20)
            render.scale(4 + step * 1.37)
            render.text_box(sans, 0, 0, 0, 0, "I", render.ALIGN_CENTER | render.ALIGN_MIDDLE)
        end)
        local partial, full = 0, 0
        for x = 0, WIDTH - 1 do
            local red = picture:at(x, 48)
            partial, full = partial + (red % 255 > 0 and 1 or 0), full + red // 255
        end
        assert(full > 0 and partial <= 6, partial)
    end
end)

test("a font with square texels is enlarged, and a flattened one is not drawn", function()
    local sans = font.create(SANS, 12)
    font.set_filter(sans, font.FILTER_NEAREST)
    local function zoomed(zoom)
        render.scale(zoom)
        render.text(sans, 0, 0, "g")
    end
    local plain = draw(zoomed, 1)
    draw(zoomed, 4):expect(function(x, y)
        return { plain:at(x // 4, y // 4) }
    end)
    draw(zoomed, 0):expect(support.BLACK)
end)

test("an outline surrounds the letters, behind them all, and takes no room", function()
    local sans = font.create(SANS, 40)
    local width = font.measure_text(sans, "IIo")
    local plain = draw(render.text, sans, 20, 10, "IIo")
    font.set_outline(sans, 9, 0, 0, 1)
    equal(font.get_outline(sans), 9.0)
    equal(font.measure_text(sans, "IIo"), width)
    local outlined = draw(function()
        render.set_color(1, 0, 0)
        render.text(sans, 20, 10, "IIo")
    end)

    local left = WIDTH
    each_lit(plain, function(x, y, red)
        left = math.min(left, x // 1)
        outlined:check(x // 1, y // 1, { red, 0, 255 - red }, 2)
    end)
    outlined:check(left - 8, 30, support.BLUE)
    outlined:check(left - 11, 30, support.BLACK)
    logs("the thickness", font.set_outline, sans, -1)
end)

test("emoji keep their colours and take the draw colour's alpha", function()
    local face = with_fallbacks(48)
    local function square(r, g, b, a)
        render.set_color(r, g, b, a)
        render.text(face, 0, 0, "🟦█")
    end
    local r, g, b = draw(square, 1, 1, 1, 1):at(30, 30)
    assert(b > 2 * r)
    local tinted = draw(square, 1, 0, 0, 0.5)
    tinted:check(30, 30, { r / 2, g / 2, b / 2 }, 2)
    tinted:check(80, 30, { 128, 0, 0 }, 1)
end)

test("reloading keeps a font's settings, or all of it on failure", function()
    local face, sans = font.create_builtin(10), font.create(SANS, 20)
    font.set_size(face, 20)
    for _, each in ipairs({ face, sans }) do
        font.set_letter_spacing(each, 3)
    end
    draw(render.text, face, 0, 0, "before")
    font.reload(face, SANS)
    support.raises("too short", font.reload, face, natiny.resource.from_data("no"))
    same(draw(render.text, face, 0, 0, "after"), draw(render.text, sans, 0, 0, "after"))
end)

test("white spans look like one plain text, wherever they are cut", function()
    local face = with_fallbacks(15)
    font.set_outline(face, 1, 1, 0, 0)
    local rich = text.create(face)
    local pieces = { "A", "V of", "fice سل", "", "ام and\r", "\nmore to wrap, e", "\u{301}" }
    for index, piece in ipairs(pieces) do
        equal(text.add(rich, piece), index)
    end
    text.set_wrap(rich, 90, render.ALIGN_RIGHT)
    local whole = table.concat(pieces)
    local picture, calls = draw(render.rich_text, rich, 5, 5)
    same(picture, draw(render.text_box, face, 5, 5, 90, 0, whole, render.ALIGN_RIGHT))
    equal(calls, 1)
    equal(text.measure(rich), (font.measure_wrapped(face, whole, 90)))
    equal(text.get_length(rich), utf8.len(whole))
end)

test("a typewriter shows a beginning, in the places of the whole", function()
    local sans = font.create(SANS, 20)
    local rich = text.create(sans)
    text.add(rich, "né")
    text.add(rich, "on sign")
    same(draw(render.rich_text, rich, 0, 0, 3), draw(render.text, sans, 0, 0, "néo"))
    draw(render.rich_text, rich, 0, 0, 0):expect(support.BLACK)
    text.clear(rich)
    draw(render.rich_text, rich, 0, 0):expect(support.BLACK)
    equal(text.span_at(rich, 0, 0), 0)
end)

test("an icon shows its part of a texture, in room of its own", function()
    local sans = font.create(SANS, 20)
    local sheet = support.texture(12, 4, function(x)
        return x < 4 and support.RED or support.GREEN
    end)
    local rich = text.create(sans)
    text.add(rich, "a", 0, 0, 1)
    local icon = text.add_icon(rich, sheet, 0.5, 4)
    local start = font.measure_text(sans, "a")
    near(text.measure(rich), start + 20, 1e-3)
    near(text.caret_at(rich, 4), start + 20, 1e-3)
    local green = 0
    each_lit(draw(render.rich_text, rich, 0, 0), function(x, y, r, g)
        equal(r, 0)
        green = green + g / 255
        equal(text.span_at(rich, x, y) == icon, g > 0)
    end)
    equal(green, 200.0)

    natiny.texture.destroy(sheet)
    logs("has been destroyed", draw, render.rich_text, rich, 0, 0)
    logs("no span 3", text.set_color, rich, 3, 1, 1, 1)
    font.destroy(sans)
    equal(logs("font has been destroyed", text.measure, rich), 0.0)
    text.destroy(rich)
    equal(logs("text_add", text.add, rich, "late"), 0)
end)

test("whatever is drawn is where measuring, hit tests and the caret say", function()
    local words =
        { "To", "office ", "AVA", " ", "שלום ", "سلام ", "12", "\t", "(Жук)", "\n", "e\u{301}" }
    local colors = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }
    local stream, face = natiny.random.create(3), with_fallbacks(16)
    local function random(low, high)
        return natiny.random.integer(stream, low, high)
    end
    local rich, checked = text.create(face), 0
    for _ = 1, 30 do
        font.set_size(face, random(9, 18))
        text.clear(rich)
        text.set_wrap(rich, random(70, 180), random(0, 2))
        local starts = { 0 }
        for span = 1, 9 do
            local word = words[random(1, #words)]
            text.add(rich, word, table.unpack(colors[span % 3 + 1]))
            starts[span + 1] = starts[span] + #word
        end

        local _, height = text.measure(rich)
        each_lit(draw(render.rich_text, rich, 10, 0), function(x, y, ...)
            local channels = { ... }
            if math.max(...) < 200 then
                return
            end
            assert(y < height)
            for _, nudge in ipairs({ 0, -1.5, 1.5 }) do -- Ink may overhang its cell a little.
                local span = text.span_at(rich, x - 10 + nudge, y)
                if span > 0 and channels[span % 3 + 1] >= 200 then
                    local offset = text.offset_at(rich, x - 10 + nudge, y)
                    assert(starts[span] <= offset and offset <= starts[span + 1])
                    checked = checked + 1
                    return
                end
            end
            error(("the ink at %s, %s belongs to no span there"):format(x, y))
        end)
    end
    assert(checked > 2000, checked)
end)

support.finish()
