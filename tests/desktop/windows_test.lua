-- Real windows: what they show, their sizes and states, and closing them.

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, equal, render, window = support.test, support.equal, natiny.render, natiny.window

local main, main_id = desktop.open("données 日本", 120, 80)

local function draw_flag()
    window.bind(main, function()
        render.clear(0, 0, 1, 0) -- The alpha must not show the desktop through.
        render.set_color(1, 0, 0)
        render.rectangle(0, 0, 30, 10)
    end)
end

local function flag(x, y)
    return support.within(x, y, 0, 0, 30, 10) and support.RED or support.BLUE
end

local function await_size(width, height)
    desktop.await(("a size of %d by %d"):format(width, height), function()
        return window.get_width(main) == width and window.get_height(main) == height
    end, draw_flag)
end

local function enter(state)
    window.set_state(main, window["STATE_" .. state])
    desktop.await(state, function()
        return window.get_state(main) == window["STATE_" .. state]
    end, draw_flag)
end

test("drawing outside the loop reaches the screen, upright", function()
    local deadline = natiny.backend.get_time() + 30
    repeat
        draw_flag()
    until desktop.grab(main_id):at(0, 0) == 255 or natiny.backend.get_time() > deadline
    desktop.grab(main_id):expect(flag)
end)

test("a resize is followed", function()
    desktop.run("xdotool windowsize %s 90 150", main_id)
    await_size(90, 150)
    equal(window.get_orientation(main), window.ORIENTATION_PORTRAIT)
    desktop.await_picture(main_id, 90, 150, flag, draw_flag)
end)

test("every state can be reached from every other", function()
    local tour = "FULLSCREEN NORMAL MAXIMIZED NORMAL MINIMIZED FULLSCREEN MAXIMIZED FULLSCREEN "
        .. "MINIMIZED MAXIMIZED MINIMIZED NORMAL"
    for state in tour:gmatch("%u+") do
        enter(state)
        if state == "FULLSCREEN" then
            await_size(1600, 1000)
        elseif state == "NORMAL" then
            await_size(90, 150)
        end
    end
    desktop.await_picture(main_id, 90, 150, flag, draw_flag)
end)

test("two windows show their own pictures, and closing one leaves the other", function()
    local second, second_id = desktop.open("second", 50, 40)
    desktop.run("xdotool windowmove --sync %s 20 600", second_id)
    desktop.await_picture(second_id, 50, 40, support.GREEN, function()
        draw_flag()
        window.bind(second, function()
            render.clear(0, 1, 0)
        end)
    end)
    desktop.await_picture(main_id, 90, 150, flag)

    desktop.run("wmctrl -i -c %s", second_id)
    desktop.await("the window to close", function()
        return not window.get_alive(second)
    end)
    desktop.await_picture(main_id, 90, 150, support.WHITE, function()
        window.bind(main, render.cover)
    end)
end)

test("twenty windows are shown in one frame", function()
    local others = {}
    for i = 1, 18 do
        others[i] = window.create("one of many", 16, 16)
    end
    local last, last_id = desktop.open("the last of many", 16, 16)
    desktop.run("xdotool windowmove --sync %s 20 600", last_id)
    desktop.await_picture(last_id, 16, 16, support.WHITE, function()
        window.bind(last, render.cover)
    end)
    for _, other in ipairs({ last, table.unpack(others) }) do
        window.destroy(other)
    end
end)

test("closing the last window ends the loop", function()
    desktop.run("wmctrl -i -c %s", main_id)
    local deadline = natiny.backend.get_time() + 30
    natiny.backend.loop(function()
        assert(window.get_alive(main) and natiny.backend.get_time() < deadline)
    end)
    equal(window.get_alive(main), false)
end)

support.finish()
