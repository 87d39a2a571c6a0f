-- Courtyard, a small first-person game. This file starts the engine, and runs and draws each frame.
local natiny = require("natiny")

assert(natiny.backend.init(), natiny.get_error())
assert(natiny.physics.init(), natiny.get_error())
local window = natiny.window.create("Courtyard", 1280, 720)
assert(window ~= 0, natiny.get_error())
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)

local controls = require("controls")
local effects = require("effects")
local game = require("game")
local hud = require("hud")
local player = require("player")
local quality = require("quality")

quality.start(...)
game.start()
natiny.backend.loop(function(dt)
    local intent = controls.read()
    game.update(dt, intent)
    quality.update(dt, intent.quality, window)

    natiny.window.bind(window, function()
        natiny.render.scene_begin(player.eye, effects.draw)
        hud.draw(window, intent.idle)
    end)
end)
natiny.backend.shutdown()
