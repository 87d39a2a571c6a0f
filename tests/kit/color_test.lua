-- Colours, against ImageMagick's names and its conversions.

local checks = require("checks")
local natiny = require("natiny")

local test, property, equal, near = checks.test, checks.property, checks.equal, checks.near
local color, NAN = natiny.color, checks.NAN

local function magick(arguments)
    local status, output, errors = checks.run("convert " .. arguments)
    assert(status == 0, errors)
    return output
end

test("the names are those that ImageMagick has from CSS", function()
    -- It files a few names of its own under SVG too, and its two plain greys are not CSS's 128.
    local own = " none transparent opaque matte freeze fractal gray grey "
    local seen, count, list = {}, 0, magick("-list color")
    for name, r, g, b in list:gmatch("\n(%a+) +srgba?%((%d+),(%d+),(%d+)%S+ +SVG") do
        name = name:lower()
        if not seen[name] and not own:find(" " .. name .. " ") then
            seen[name], count = true, count + 1
            equal(name .. tostring(color.parse(name)), name .. tostring(color.from_bytes(r, g, b)))
        end
    end
    assert(count >= 144, count) -- With the greys and the two that it may leave out, that is all.
    equal(color.parse("greenyellow"), color.from_bytes(173, 255, 47))
    equal(color.parse("rebeccapurple"), color.parse("#639"))
    equal(color.parse("transparent"), color(0, 0, 0, 0))
end)

test("where X11 differs, CSS wins", function()
    equal(color.parse("gray"), color.parse("#808080"))
    equal(color.parse("grey"), color.parse("#808080"))
    equal(color.parse("green"), color.parse("#008000"))
    equal(color.parse("maroon"), color.parse("#800000"))
    equal(color.parse("purple"), color.parse("#800080"))
end)

property("hex of each length", function()
    local r, g, b, a = string.unpack("BBBB", string.pack("j", math.random(0)))
    local longest = ("#%02x%02X%02x%02X"):format(r, g, b, a)
    near(color.parse(longest), { r / 255, g / 255, b / 255, a / 255 })
    near(color.parse(("#%02X%02x%02x"):format(r, g, b)), { r / 255, g / 255, b / 255, 1 })
    r, g, b, a = r % 16, g % 16, b % 16, a % 16
    near(color.parse(("#%x%X%x%x"):format(r, g, b, a)), { r / 15, g / 15, b / 15, a / 15 })
    near(color.parse(("#%x%x%X"):format(r, g, b)), { r / 15, g / 15, b / 15, 1 })
end)

test("case and surrounding space do not matter, and all else is refused", function()
    equal(color.parse(" \tLightGoldenrodYellow\r\n"), color.parse("#fafad2"))
    local bad = { "", " ", "#", "#12", "#12345", "#1234567", "#123456789", "#12g", "#-12", "fff" }
    for _, text in ipairs({ "tomatoes", "dark red", "é", ("red"):rep(999), table.unpack(bad) }) do
        checks.raises("is not a CSS colour name", color.parse, text)
    end
    checks.raises("zero byte", color.parse, "red\0dish")
end)

test("hues are ImageMagick's", function()
    math.randomseed(4)
    local inputs, words = {}, {}
    for i = 1, 100 do
        inputs[i] = { math.random(0, 359), math.random(0, 100), math.random(0, 100) }
        words[i] = ("'xc:hsb(%d,%d%%,%d%%)'"):format(table.unpack(inputs[i]))
    end
    local pixels = magick(table.concat(words, " ") .. " +append -colorspace sRGB -depth 8 rgb:-")
    for i, input in ipairs(inputs) do
        local expected = color.from_bytes(pixels:byte(3 * i - 2, 3 * i))
        near(color.from_hsv(input[1], input[2] / 100, input[3] / 100), expected, 1.01 / 255)
    end
end)

property("to_hsv undoes from_hsv, and hues wrap", function()
    local c = color(math.random(), math.random(), math.random())
    local hue, saturation, value = c:to_hsv()
    assert(hue >= 0 and hue < 360)
    near(color.from_hsv(hue + 360 * math.random(-2, 2), saturation, value), c)
end)

test("numbers out of range", function()
    equal(color.from_hsv(math.huge, 7, 2, NAN), color(1, 0, 0, 0))
    equal(color.from_hex(0x12ff6347, 0.5), color.parse("tomato"):with_alpha(0.5))
    equal(color.from_bytes(-1, 256, 255, 0), color(0, 1, 1, 0))
    near({ color(0.5, 0.5, 0.5):to_hsv() }, { 0, 0, 0.5 }, 0)
    near({ color(NAN, 9, -1):to_hsv() }, { 120, 1, 1 }, 0)
    near({ color(1, 0, 1e-9):to_hsv() }, { 0, 1, 1 }, 0)
end)

test("mixing", function()
    equal(color(1, 0, 0, 0):lerp(color(0, 1, 0.5), 0.25), color(0.75, 0.25, 0.125, 0.25))
    local tint = color(0.5, 0.5, 1, 0.5)
    equal(color(1, 0.5, 0.25):with_alpha(0.5) * tint, color(0.5, 0.25, 0.25, 0.25))
end)

test("a text, or a table with no alpha, stands for a colour", function()
    for _, red in ipairs({ "red", " #F00 ", { 1, 0, 0 }, { r = 1, g = 0, b = 0 } }) do
        equal(color.lerp(red, "#0000ff00", 0.5), color(0.5, 0, 0.5, 0.5))
        local image = natiny.image.create(1, 1)
        natiny.image.clear(image, red)
        near({ natiny.image.get_pixel(image, 0, 0) }, { 1, 0, 0, 1 }, 0)
        natiny.image.destroy(image)
    end
    checks.raises("is not a CSS colour name", natiny.render.set_color, "tomatoe")
    checks.raises("zero byte", natiny.render.set_color, "red\0dish")
    checks.raises("a color has 4 numbers, got 2", color.to_linear, { 1, 0 })
    checks.raises("field 'b' of a color", color.to_linear, { r = 1, g = 0 })
end)

checks.finish()
