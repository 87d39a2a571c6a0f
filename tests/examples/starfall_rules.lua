-- Starfall's rules and drawing, over far more play than a test in a window has time for.
-- Usage: natiny starfall_rules.lua GAME_FOLDER
package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../support/?.lua", 1)
local natiny = require("natiny")
local suite = require("suite")

assert(natiny.resource.mount(arg[1]))
local World = require("world")
local actors = require("actors")
local controls = require("controls")
local hud = require("hud")
local sky = require("sky")
local view = require("view")

local function idle()
    return 0, 0, false
end

suite.test("every wave can be won and drawn", function()
    assert(natiny.backend.init("none"))
    local window = natiny.window.create("Rules", 333, 777)
    math.randomseed(1)
    local world = World.new()
    while world.wave <= 5 do
        assert(world.time < 300, "stuck in wave " .. world.wave)
        world.lives = 3
        world:update(0.25, controls.autopilot)
        view.draw(window, function()
            sky.draw(world.time)
            actors.draw(world)
            for _, draw_screen in pairs(hud) do
                draw_screen(world, 1200)
            end
        end)
    end
    assert(world.score > 5000, "the mothership alone is worth 5000")
    suite.equal(natiny.get_error(), "")
    natiny.backend.shutdown()
end)

suite.test("a ship that never fires scores nothing, and is lost", function()
    local world = World.new()
    world:update(15, idle)
    suite.equal(world.score, 0)
    suite.equal(world.lives, 0)
end)

suite.test("the frame rate changes neither speed nor rate of fire", function()
    for _, rate in ipairs({ 10, 30, 60, 144, 1000 }) do
        local world = World.new()
        for _ = 1, rate // 2 do
            world:update(1 / rate, function()
                return 1, 0, true
            end)
        end
        -- Half a second at 430 units a second, less the sixteenth that it takes to speed up.
        assert(math.abs(world.ship.x - 480 - 430 * (1 / 2 - 1 / 16)) < 5, world.ship.x)
        suite.equal(#world.bolts, 4)
    end
end)

suite.finish()
