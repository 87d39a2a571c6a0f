-- The smallest game: a window, a loop, and a square that crosses the screen.

local natiny = require("natiny")
local render = natiny.render

local SIZE = 80 -- Drawing units.
local SPEED = 180 -- Drawing units a second.

assert(natiny.backend.init())
local window = natiny.window.create("Hello, Natiny", 800, 600)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)

local travelled = SIZE * 2

natiny.backend.loop(function(dt)
    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    travelled = (travelled + SPEED * dt) % (width + SIZE)
    local ground = height * 0.6
    local hop = math.abs(math.sin(travelled / SIZE)) * SIZE

    natiny.window.bind(window, function()
        render.clear(0.07, 0.09, 0.13)
        render.set_color(0.12, 0.16, 0.23)
        render.rectangle(0, ground, width, height - ground)
        render.set_color(0.66, 0.76, 0.22)
        render.rounded_rectangle(travelled - SIZE, ground - SIZE - hop, SIZE, SIZE, 12)
    end)
end)
