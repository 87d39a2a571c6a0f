-- Fonts: making them, their settings, measuring, and their glyphs.

local natiny = require("natiny")
local support = require("support")
local test, equal, near, logs = support.test, support.equal, support.near, support.logs
local font = natiny.font

local FONTS = "/usr/share/fonts/truetype/"
local NAN = 0 / 0

local function open(path, size)
    local resource = natiny.resource.load(FONTS .. path)
    local made = font.create(resource, size)
    natiny.resource.destroy(resource)
    return made
end

-- From the file's head, hhea and hmtx tables, in units of 1/2048 em.
local ADVANCE, ASCENT, DESCENT = 1233, 1901, 483

local function open_mono(size)
    return open("dejavu/DejaVuSansMono.ttf", size), size / 2048
end

test("metrics are the file's, scaled to the em", function()
    local mono, unit = open_mono(24)
    equal(font.get_size(mono), 24.0)
    near(font.get_ascent(mono), ASCENT * unit)
    near(font.get_descent(mono), DESCENT * unit)
    near(font.get_line_height(mono), (ASCENT + DESCENT) * unit)
    equal(font.get_size((open_mono(0))), 16.0)
    equal(font.get_size(font.create_builtin(-3)), 16.0)
    equal(font.get_size(font.create_builtin()), 16.0)
end)

test("measuring counts the widest line and follows both spacings", function()
    local mono, unit = open_mono(20)
    local line = font.get_line_height(mono)
    local width, height = font.measure_text(mono, "ab\r\nabcd\n")
    near(width, 4 * ADVANCE * unit)
    near(height, 3 * line, 1e-4)
    equal(font.measure_text(mono, ""), 0.0)
    equal(select(2, font.measure_text(mono, "")), line)

    font.set_letter_spacing(mono, 2)
    font.set_line_spacing(mono, 1.5)
    local step = ADVANCE * unit + 2
    local lines
    width, height, lines = font.measure_wrapped(mono, "one two three", 7.5 * step)
    near(width, 7 * step, 1e-4)
    near(height, 2 * 1.5 * line, 1e-4)
    equal(lines, 2)
    equal(select(3, font.measure_wrapped(mono, "one two three")), 1)
    equal(font.offset_at(mono, "aéb", 2.4 * step), 3)
end)

test("200 letters wrap within 100 units, and then one to a line", function()
    local builtin = font.create_builtin(16)
    local word = ("AVfiW"):rep(40)
    local width, _, lines = font.measure_wrapped(builtin, word, 100)
    assert(width <= 100 and width > 85 and lines >= font.measure_text(builtin, word) / 100)
    equal(select(3, font.measure_wrapped(builtin, word, 0.5)), 200)
end)

test("a bad setting is refused and the old one kept", function()
    local builtin = font.create_builtin(16)
    font.set_line_spacing(builtin, 0)
    font.set_letter_spacing(builtin, -1)
    for _, bad in ipairs({ NAN, math.huge, -1e9 }) do
        logs("the factor is", font.set_line_spacing, builtin, bad)
        logs("the spacing is", font.set_letter_spacing, builtin, bad)
    end
    equal(font.get_line_spacing(builtin), 0.0)
    equal(font.get_line_height(builtin), 0.0)
    equal(font.get_letter_spacing(builtin), -1.0)
    equal(logs("NaN", font.measure_wrapped, builtin, "a", NAN), 0.0)
    equal(logs("NaN", font.offset_at, builtin, "a", NAN), 0)
end)

test("fallbacks chain, refuse a cycle, and end at a destroyed font", function()
    local first, second = font.create_builtin(16), open_mono(16)
    local third = open("wqy/wqy-microhei.ttc", 20)
    equal(font.has_glyph(first, "中"), false)
    equal(font.get_fallback(first), nil)
    font.set_fallback(first, second)
    font.set_fallback(second, third)
    logs("cycle", font.set_fallback, third, first)
    logs("cycle", font.set_fallback, first, first)
    equal(font.get_fallback(first), second)
    equal(font.has_glyph(first, 0x4E2D), true)
    near(font.measure_text(first, "中"), 20)
    equal(select(10, font.get_glyph(first, "中")), font.get_atlas(third))

    font.destroy(third)
    equal(font.get_fallback(second), nil)
    equal(font.has_glyph(first, "中"), false)
    near(font.measure_text(first, "中"), (font.get_glyph(first, "中")))
    logs("destroyed", font.set_fallback, first, third)
    equal(font.get_fallback(first), second)
    font.set_fallback(first, nil)
    equal(font.get_fallback(first), nil)
end)

test("a glyph has its advance, and a rectangle of the atlas as large as itself", function()
    local mono, unit = open_mono(32)
    font.set_letter_spacing(mono, 5)
    local advance, x, y, width, height, u0, v0, u1, v1, atlas = font.get_glyph(mono, "H")
    near(advance, ADVANCE * unit)
    assert(x > 0 and x + width < advance)
    equal(y + height, 0.0)
    equal(atlas, font.get_atlas(mono))
    near((u1 - u0) * natiny.texture.get_width(atlas), width)
    near((v1 - v0) * natiny.texture.get_height(atlas), height)

    local space = { font.get_glyph(mono, " ") }
    equal(space[1], advance)
    equal(space[4], 0.0)
    equal(space[10], atlas)
    equal(logs("not a Unicode code point", font.get_glyph, mono, 0x110000), nil)
end)

test("an atlas is white everywhere, starts clear, and belongs to its font", function()
    local builtin = font.create_builtin(12)
    local atlas = font.get_atlas(builtin)
    local function read()
        return support.take(natiny.texture.read_pixels(atlas)).data
    end
    local clear = read()
    equal(clear == ("\255\255\255\0"):rep(#clear // 4), true)

    font.preload(builtin, "office\nA")
    local loaded = read()
    assert(loaded ~= clear and loaded:gsub("(...).", "%1") == ("\255"):rep(#clear // 4 * 3))
    support.draw(64, 40, function()
        natiny.render.text(builtin, 0, 0, "A office")
    end)
    equal(read() == loaded, true)

    logs("a font", natiny.texture.destroy, atlas)
    font.destroy(builtin)
    equal(logs("destroyed", natiny.texture.get_width, atlas), 0)
end)

test("the first page holds Latin-1, or ASCII at large sizes", function()
    for _, size in ipairs({ 8, 16, 20, 25, 37, 40, 64, 65, 116, 240 }) do
        local sans = open("dejavu/DejaVuSans-Bold.ttf", size)
        for codepoint = 32, size <= 64 and 255 or 126 do
            equal(select(10, font.get_glyph(sans, codepoint)), font.get_atlas(sans))
        end
        font.destroy(sans)
    end
end)

test("an atlas grows by pages and moves nothing", function()
    local han = open("wqy/wqy-microhei.ttc", 16)
    local before = table.concat({ font.get_glyph(han, "中") }, " ")
    font.preload_range(han, 0x5000, 0x5600)
    font.preload_range(han, 0x10FFF0, 0xFFFFFFFF)
    font.preload_range(han, 9, 1)
    assert(select(10, font.get_glyph(han, 0x5600)) ~= font.get_atlas(han))
    equal(table.concat({ font.get_glyph(han, "中") }, " "), before)
end)

test("what cannot be a font raises the cause", function()
    support.write("cut.ttf", io.open(FONTS .. "dejavu/DejaVuSans.ttf", "rb"):read(50000))
    local cut = natiny.resource.load(support.scratch() .. "/cut.ttf")
    support.raises('cut.ttf": the font is cut short', font.create, cut, 16)
    local prose = natiny.resource.from_data("These bytes are not a font.")
    support.raises("not a TrueType or OpenType font", font.create, prose, 16)
    support.raises("not a resource", font.create, font.create_builtin(), 16)
    for _, size in ipairs({ NAN, math.huge, 4097, 1e-9 }) do
        support.raises("from 0.01 to 4096", font.create_builtin, size)
    end
end)

test("a destroyed font gives defaults and a message", function()
    local gone = font.create_builtin()
    font.destroy(gone)
    for _, name in ipairs({ "size", "ascent", "descent", "line_height", "line_spacing" }) do
        equal(logs("destroyed", font["get_" .. name], gone), 0.0)
    end
    equal(logs("destroyed", font.get_atlas, gone), nil)
    equal(logs("destroyed", font.get_glyph, gone, 65), nil)
    equal(logs("destroyed", font.has_glyph, gone, 65), false)
    equal(select(3, logs("destroyed", font.measure_wrapped, gone, "a", 9)), 0)
    equal(logs("destroyed", font.offset_at, gone, "a", 9), 0)
    logs("destroyed", font.preload, gone, "a")
    logs("destroyed", font.set_filter, gone, font.FILTER_NEAREST)
    logs("destroyed", font.destroy, gone)
end)

support.finish()
