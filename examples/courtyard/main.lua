-- Courtyard, a small first-person game. This file starts the engine, and runs and draws each frame.
local natiny = require("natiny")

assert(natiny.backend.init(), natiny.get_error())
assert(natiny.physics.init(), natiny.get_error())
local window = natiny.window.create("Courtyard", 1280, 720)
assert(window ~= 0, natiny.get_error())
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)

local bindings = require("bindings")
local emitters = require("emitters")
local heads_up = require("heads_up")
local player = require("player")
local quality = require("quality")
local rules = require("rules")

quality.start(...)
rules.start()
natiny.backend.loop(function(dt)
    local intent = bindings.read()
    rules.update(dt, intent)
    quality.update(dt, intent.quality, window)

    natiny.window.bind(window, function()
        natiny.render.scene_begin(player.eye, emitters.draw)
        heads_up.draw(window, intent.idle)
    end)
end)
natiny.backend.shutdown()
