-- A window is resized, minimised, maximised and restored in every frame, by the game and by the
-- window manager, while it shows a surface of its own size, the lit scene and widgets.
--
-- Usage: natiny resizing_test.lua [FRAMES]

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../desktop/?.lua", 1)
package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local render, window, surface = natiny.render, natiny.window, natiny.surface

local FRAMES = tonumber(arg[1]) or 120
local WIDTH, HEIGHT = 96, 64

local main, id = desktop.open("resizing", WIDTH, HEIGHT)
local layer, camera = surface.create(WIDTH, HEIGHT), natiny.camera.create()
natiny.model.create(natiny.mesh.cube(), natiny.preset.lit())
natiny.entity.set_position(camera, natiny.SPACE_WORLD, 1, 1, 3)
natiny.lighting.set_quality(natiny.lighting.QUALITY_LOW)

local function draw()
    local width, height = window.get_width(main), window.get_height(main)
    surface.resize(layer, width, height)
    window.bind(main, function()
        -- Maximised, all of it would take a software driver too long.
        render.clear(0, 0, 1)
        render.viewport_begin(0, 0, math.min(width, 160), math.min(height, 120), function()
            render.scene(camera)
        end)
        surface.bind(layer, 0, function()
            render.clear(1, 0, 0)
        end)
        render.surface(layer, 0, 0, 20, 20)
        natiny.ui.panel_begin("", width / 2, height / 2, width, height, function()
            natiny.ui.button("Play")
        end)
    end)
end

local function any_size()
    return math.random(1, 200), math.random(1, 150)
end

local function disturb()
    local choice = math.random(8)
    if choice <= 3 then
        window.set_size(main, any_size())
    elseif choice <= 5 then
        desktop.run("xdotool windowsize %s %d %d", id, any_size())
    elseif choice == 6 then
        desktop.run("xdotool %s %s", math.random(2) == 1 and "windowminimize" or "windowmap", id)
    elseif choice == 7 then
        window.set_state(main, window.STATE_NORMAL)
    else -- A large window is slow to draw, so it is rare.
        local large = math.random(2) == 1 and window.STATE_MAXIMIZED or window.STATE_FULLSCREEN
        window.set_state(main, math.random(4) == 1 and large or window.STATE_MINIMIZED)
    end
end

---Asks for the normal state and the first size until the window has both.
local function settle()
    desktop.await("the first size", function()
        window.set_state(main, window.STATE_NORMAL)
        window.set_size(main, WIDTH, HEIGHT)
        return window.get_state(main) == window.STATE_NORMAL
            and window.get_width(main) == WIDTH
            and window.get_height(main) == HEIGHT
    end, draw)
end

support.test("the picture is the same as before it all", function()
    desktop.run("xdotool mousemove 0 0") -- Away from the button.
    desktop.frames(3, draw)
    local before = support.take(window.read_pixels(main))
    before:check(5, 5, support.RED)

    math.randomseed(1)
    local sizes, size_count = {}, 0
    local function frame()
        disturb()
        draw()
        local size = window.get_width(main) .. " by " .. window.get_height(main)
        sizes[size], size_count = true, size_count + (sizes[size] and 0 or 1)
    end
    for _ = 1, FRAMES, 10 do -- A few at a time, since a wait has a limit.
        desktop.frames(10, frame)
    end
    assert(size_count > 2, "the window was hardly resized")

    settle()
    desktop.await_picture(id, WIDTH, HEIGHT, function(x, y)
        local r, g, b = before:at(math.floor(x), math.floor(y))
        return { r, g, b }
    end, draw, 1)
end)

support.finish()
