-- The three scale modes, on a display whose scale is the script's argument.

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, equal, render, window = support.test, support.equal, natiny.render, natiny.window

local SCALE = tonumber(arg[1]) + 0.0
local WIDTH, HEIGHT = math.tointeger(120 * SCALE), math.tointeger(80 * SCALE)

local main, id = desktop.open("scaled", 120, 80)

local function picture_of(draw)
    window.bind(main, function()
        render.clear()
        draw()
    end)
    return support.take(window.read_pixels(main))
end

local function box(left, top, width, height, scale)
    return function(x, y)
        local inside =
            support.within(x, y, left * scale, top * scale, width * scale, height * scale)
        return inside and support.WHITE or support.BLACK
    end
end

local function draw_box()
    window.bind(main, function()
        render.clear()
        render.rectangle(10, 20, 30, 40)
    end)
end

local function check_pointer(x, y, expected_x, expected_y)
    desktop.run("xdotool mousemove --window %s %d %d", id, x, y)
    desktop.await("the pointer", function()
        return natiny.input.get_mouse_x() == expected_x and natiny.input.get_mouse_y() == expected_y
    end)
end

test("PIXELS: a unit is a pixel", function()
    equal(window.get_scale(main), SCALE)
    equal(window.get_width(main), WIDTH)
    equal(window.get_height(main), HEIGHT)
    desktop.await_picture(id, WIDTH, HEIGHT, box(10, 20, 30, 40, 1), draw_box)
    check_pointer(60, 30, 60, 30)
end)

test("STRETCH: a small frame is enlarged", function()
    window.set_scale_mode(main, window.SCALE_MODE_STRETCH)
    equal(window.get_width(main), 120)
    -- Linear enlargement turns each edge into a ramp one unit wide.
    local function ramp(at, from, to)
        return math.max(math.min(at / SCALE - from + 0.5, to + 0.5 - at / SCALE, 1), 0)
    end
    desktop.await_picture(id, WIDTH, HEIGHT, function(x, y)
        return { 255 * ramp(x, 10, 40) * ramp(y, 20, 60) }
    end, draw_box, 3)
    equal(support.take(window.read_pixels(main)).width, 120)
    check_pointer(90, 36, 90 // SCALE, 36 // SCALE)
end)

test("HIDPI: units are enlarged and edges stay sharp", function()
    window.set_scale_mode(main, window.SCALE_MODE_HIDPI)
    equal(window.get_width(main), 120)
    equal(window.get_height(main), 80)
    desktop.await_picture(id, WIDTH, HEIGHT, box(10, 20, 30, 40, SCALE), draw_box)
    check_pointer(61, 31, 61 // SCALE, 31 // SCALE)
end)

test("a scissor, a viewport and a cleared region have the pixels of a plain rectangle", function()
    for _, r in ipairs({ { 10, 20, 30, 40 }, { 3, 5, 7, 9 }, { 1, 2, 4, 3 } }) do
        local x, y, w, h = table.unpack(r)
        local expected = box(x, y, w, h, SCALE)
        picture_of(function()
            render.rectangle(x, y, w, h)
        end):expect(expected)
        picture_of(function()
            render.scissor_begin(x, y, w, h, render.cover)
        end):expect(expected)
        picture_of(function()
            render.viewport_begin(x, y, w, h, render.cover)
        end):expect(expected)
        picture_of(function()
            render.clear_region(x, y, w, h, 1, 1, 1)
        end):expect(expected)
    end
end)

test("a surface ignores the window's scale, which returns after it", function()
    local target = natiny.surface.create(20, 20)
    picture_of(function()
        natiny.surface.bind(target, function()
            render.clear()
            render.scissor_begin(3, 5, 7, 9, render.cover)
        end)
        render.rectangle(2, 2, 4, 4)
    end):expect(box(2, 2, 4, 4, SCALE))
    support.take(natiny.surface.read_pixels(target)):expect(box(3, 5, 7, 9, 1))
end)

test("HIDPI text is rasterised at the display's scale", function()
    local small, large = natiny.font.create_builtin(20), natiny.font.create_builtin(20 * SCALE)
    local scaled = picture_of(function()
        render.text(small, 0, 0, "H")
    end)
    window.set_scale_mode(main, window.SCALE_MODE_PIXELS)
    local direct = picture_of(function()
        render.text(large, 0, 0, "H")
    end)
    assert(scaled.data:find("\255\255\255\255") and scaled.data == direct.data)
end)

support.finish()
