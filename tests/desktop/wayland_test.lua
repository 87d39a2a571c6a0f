-- A Wayland client, on a compositor of scale 2 that fills the X display.

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, equal, input = support.test, support.equal, natiny.input
local render, window = natiny.render, natiny.window

local main = window.create("wayland", 120, 80)
window.set_scale_mode(main, window.SCALE_MODE_HIDPI)

local function draw()
    window.bind(main, function()
        render.clear(0, 0, 1)
        render.set_color(1, 0, 0)
        render.rectangle(0, 0, 30, 10)
    end)
end

test("a window appears at the compositor's scale", function()
    desktop.run("xdotool mousemove 1599 999")
    desktop.await("the picture", function()
        local counts = desktop.run("import -silent -window root -format %%c histogram:info:")
        local red, blue = counts:match("(%d+):[^\n]* red"), counts:match("(%d+):[^\n]* blue")
        return tonumber(red) == 60 * 20 and tonumber(blue) == 240 * 160 - 60 * 20
    end, draw)
    equal(window.get_scale(main), 2.0)
    equal(window.get_width(main), 120)
end)

test("fullscreen, upright", function()
    desktop.run("xdotool mousemove 800 500")
    window.set_state(main, window.STATE_FULLSCREEN)
    desktop.await("the whole screen", function()
        local screen = desktop.grab("root")
        return window.get_width(main) == 800
            and screen:at(59, 19) == 255
            and select(3, screen:at(60, 20)) == 255
            and select(3, screen:at(1599, 999)) == 255
    end, draw)
    equal(window.get_state(main), window.STATE_FULLSCREEN)
end)

test("the pointer and the keyboard", function()
    -- Weston follows X's pointer by its steps. Crossing the screen into a corner lines the two up.
    desktop.run("xdotool mousemove 1599 999 mousemove 0 0 mousemove 300 200")
    desktop.await("the pointer", function()
        return input.get_mouse_x() == 150 and input.get_mouse_y() == 100
    end, draw)
    desktop.run("xdotool windowfocus --sync $(xdotool search --class weston) click 1 keydown k")
    desktop.await("the key", function()
        return input.get_key_pressed(input.KEY_K) and input.get_char_at(0) == string.byte("k")
    end, draw)
    desktop.run("xdotool keyup k")
end)

support.finish()
