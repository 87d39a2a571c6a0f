-- A fixed resolution in a real window: the picture, its black bars, and the mouse.

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, equal, render, window = support.test, support.equal, natiny.render, natiny.window

local WIDTH, HEIGHT = 150, 111
local main, id = desktop.open("fixed", WIDTH, HEIGHT)

local function draw()
    window.bind(main, function()
        render.clear(0, 0, 1)
        render.rectangle(4, 2, 10, 6)
    end)
end

---Checks that a resolution shows at a place and a scale, and that the mouse agrees.
local function check(width, height, left, top, scale)
    equal(window.get_width(main), width)
    equal(window.get_height(main), height)
    local area = ("%d %d %d %d"):format(left, top, width * scale, height * scale)
    equal(table.concat({ window.get_picture_area(main) }, " "), area)
    desktop.await_picture(id, WIDTH, HEIGHT, function(x, y)
        x, y = (x - left) / scale, (y - top) / scale
        return support.within(x, y, 4, 2, 10, 6) and support.WHITE
            or support.within(x, y, 0, 0, width, height) and support.BLUE
            or support.BLACK
    end, draw)

    for _, at in ipairs({ { 71, 52 }, { 1, 2 } }) do
        desktop.run("xdotool mousemove --window %s %d %d", id, at[1], at[2])
        desktop.await("the pointer", function()
            return natiny.input.get_mouse_x() == (at[1] - left) // scale
                and natiny.input.get_mouse_y() == (at[2] - top) // scale
        end)
    end
end

test("LETTERBOX is as large as fits, and drawn at every pixel", function()
    window.set_resolution(main, 60, 30)
    check(60, 30, 0, 18, 2.5)
    equal(support.take(window.read_pixels(main)).width, 150)
    window.set_resolution(main, 20, 37)
    check(20, 37, 45, 0, 3)
end)

test("INTEGER is enlarged a whole number of times, without blur", function()
    window.set_resolution(main, 40, 30, window.FIT_INTEGER)
    check(40, 30, 15, 10, 3)
    equal(support.take(window.read_pixels(main)).width, 40)
end)

test("INTEGER shrinks to a window that is too small", function()
    window.set_resolution(main, 300, 100, window.FIT_INTEGER)
    equal(table.concat({ window.get_picture_area(main) }, " "), "0 30 150 50")
end)

test("a bad resolution is refused, and 0 by 0 ends it", function()
    support.logs("each side", window.set_resolution, main, 0, 10)
    support.logs("NATINY_FIT_", window.set_resolution, main, 10, 10, 2)
    window.bind(main, function()
        support.logs("is bound", window.set_resolution, main, 10, 10)
    end)
    equal(window.get_width(main), 300)
    window.set_resolution(main, 0, 0)
    check(WIDTH, HEIGHT, 0, 0, 1)
end)

support.finish()
