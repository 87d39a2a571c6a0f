-- What a game asks of the desktop, as other X clients see it.

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, equal, run, await = support.test, support.equal, desktop.run, desktop.await
local input, window = natiny.input, natiny.window

local main, id = desktop.open("features", 200, 100)
desktop.focus(id)

local function await_output(part, format, ...)
    local command = format:format(...)
    await(("%s from %s"):format(part, command), function()
        return run("LC_ALL=C.UTF-8 %s", command):gsub("%s+", " "):find(part, 1, true)
    end)
end

local function await_geometry(handle, expected)
    await(expected, function()
        local width, height = window.get_width(handle), window.get_height(handle)
        return ("%dx%d+%d+%d"):format(width, height, window.get_position(handle)) == expected
    end)
end

test("title and icon", function()
    window.set_title(main, "Über 日本")
    equal(window.get_title(main), "Über 日本")
    await_output("Über 日本", "xprop -id %s _NET_WM_NAME", id)

    local icon = natiny.image.create(2, 1)
    natiny.image.set_pixel(icon, 0, 0, 1, 0, 0, 1)
    natiny.image.set_pixel(icon, 1, 0, 0, 0, 1, 0.5)
    equal(window.set_icon(main, icon), true)
    local words = ("= 2, 1, %d, %d"):format(0xFFFF0000, 0x800000FF)
    await_output(words, "xprop -id %s -f _NET_WM_ICON 32c _NET_WM_ICON", id)
end)

test("size and place, asked for by the game and by the user", function()
    window.set_size(main, 320, 240)
    window.set_position(main, 150, 120)
    await_geometry(main, "320x240+150+120")
    await_output("X: 150 Absolute upper-left Y: 120", "xwininfo -id %s", id)
    await_output("Width: 320 Height: 240", "xwininfo -id %s", id)

    window.set_minimum_size(main, 180, 90)
    run("xdotool windowsize %s 50 50", id)
    await_geometry(main, "180x90+150+120")
    window.set_resizable(main, false)
    await_output("maximum size: 180 by 90", "xprop -id %s WM_NORMAL_HINTS", id)
    window.set_resizable(main, true)
end)

test("the focus can be asked for, and is reported", function()
    local other, other_id = desktop.open("other", 50, 50)
    desktop.focus(other_id)
    await("the other's focus", function()
        return window.get_focused(other) and not window.get_focused(main)
    end)
    window.focus(main)
    await("the focus back", function()
        return window.get_focused(main) and not window.get_focused(other)
    end)
    window.destroy(other)
end)

test("a window goes on showing its picture as vsync changes", function()
    for _, vsync in ipairs({ false, true }) do
        window.set_vsync(main, vsync)
        equal(window.get_vsync(main), vsync)
        desktop.await_picture(id, 180, 90, function()
            return vsync and support.GREEN or support.RED
        end, function()
            window.bind(main, function()
                natiny.render.clear(vsync and 0 or 1, vsync and 1 or 0, 0, 1)
            end)
        end)
    end
end)

test("a request to close can be refused", function()
    window.set_auto_close(main, false)
    run("wmctrl -i -c %s", id)
    await("the request", function()
        return window.get_close_requested(main)
    end)
    desktop.frames(2)
    equal(window.get_alive(main), true)
end)

test("the system repeats a held key", function()
    desktop.focus(id)
    run("xdotool keydown Left")
    await("a repeat", function()
        return input.get_key_repeated(input.KEY_LEFT) and not input.get_key_pressed(input.KEY_LEFT)
    end)
    run("xdotool keyup Left")
end)

test("keys are named after the layout", function()
    for layout, names in pairs({ fr = "A Z M", de = "Q W Ö", ru = "Й Ц Ж", us = "Q W ;" }) do
        run("setxkbmap %s && xdotool key Shift_L", layout)
        await(names, function()
            local q, w = input.get_key_name(input.KEY_Q), input.get_key_name(input.KEY_W)
            return table.concat({ q, w, input.get_key_name(input.KEY_SEMICOLON) }, " ") == names
        end)
    end
end)

test("a window comes back as it was left, unless its monitor has gone", function()
    natiny.save.set_game("Remembered")
    natiny.save.remove("window")
    local function reopen()
        local handle = desktop.open("remembered", 100, 100)
        equal(window.remember(handle, "window"), true)
        return handle
    end
    local function await_state(handle, state, width)
        await("the state " .. state, function()
            return window.get_state(handle) == state and window.get_width(handle) == width
        end)
    end

    local first = reopen()
    window.set_size(first, 250, 150)
    window.set_position(first, 400, 300)
    await_geometry(first, "250x150+400+300")
    desktop.frames(2)
    window.set_state(first, window.STATE_FULLSCREEN)
    await_state(first, window.STATE_FULLSCREEN, 1600)
    window.destroy(first)

    local second = reopen()
    await_state(second, window.STATE_FULLSCREEN, 1600)
    window.set_state(second, window.STATE_NORMAL)
    await_geometry(second, "250x150+400+300")
    window.destroy(second)

    -- A save of version 1, on a monitor far to the right.
    local line = "natiny-window 1 260 160 5000 20 0\n"
    local contents = "NatinySv" .. string.pack("<I4I4", 1, 0) .. line
    local hash = 0xcbf29ce484222325
    for _, byte in ipairs({ contents:byte(1, -1) }) do
        hash = (hash ~ byte) * 0x100000001b3
    end
    local file = assert(io.open(natiny.save.get_folder() .. "/window", "wb"))
    file:write(contents, string.pack("<i8", hash)):close()
    local third = reopen()
    await_state(third, window.STATE_NORMAL, 260)
    assert(window.get_position(third) < 1600)
    window.destroy(third)

    natiny.save.write("window", { "something else" })
    equal(window.get_width(reopen()), 100)
    support.logs("leaves the saves' folder", window.remember, main, "../window")
end)

test("a URL goes to the system's opener as one word, but not when headless", function()
    support.write("bin/xdg-open", '#!/bin/sh\nprintf "[%s]" "$@" >>"$0.log"\n')
    support.write("open.lua", 'assert(require("natiny").system.open_url(...))')
    local player = 'chmod +x bin/xdg-open; PATH="$PWD/bin:$PATH" ' .. support.quote(arg[-1])
    run("%s --headless open.lua https://example.invalid/unseen", player)
    run("%s open.lua 'https://example.invalid/a b?c=$d&e'", player)
    await("the opener", function()
        return support.read("bin/xdg-open.log") == "[https://example.invalid/a b?c=$d&e]"
    end)
    for _, bad in ipairs({ "", "--help", "example.invalid", "C:\\game.exe", "a1:\n" }) do
        equal(support.logs("is not a URL", natiny.system.open_url, bad), false)
    end
end)

support.finish()
