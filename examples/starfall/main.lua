-- Starfall, an arcade shooter. This file starts the engine and moves between the screens.
local natiny = require("natiny")
local World = require("world")
local actors = require("actors")
local controls = require("controls")
local hud = require("hud")
local sky = require("sky")
local sound = require("sound")
local view = require("view")

local BEST_FILE = "data/best.txt" -- "data/" is the game's own folder.
local DEMO_SEED = 7
local DEMO_HEAD_START = 9 -- Seconds, so that the title opens on a fight.

---@type "title"|"playing"|"paused"|"over"
local screen
---@type World
local world
local best = 0

local function load_best()
    local found, file = pcall(natiny.resource.load, BEST_FILE)
    if found then
        best = math.tointeger(tonumber(natiny.resource.get_data(file))) or 0
        natiny.resource.destroy(file)
    end
end

local function save_best()
    if screen ~= "title" and world.score > best then
        best = world.score
        local file = natiny.resource.from_data(tostring(best))
        natiny.resource.save(file, BEST_FILE)
        natiny.resource.destroy(file)
    end
end

local function show_title()
    math.randomseed(DEMO_SEED)
    screen, world = "title", World.new_demo()
    world:update(DEMO_HEAD_START, controls.autopilot)
end

local function start_game()
    math.randomseed()
    screen, world = "playing", World.new()
end

---What each screen does in a frame.
---@type table<string, fun(dt: number)>
local update = {}

function update.title(dt)
    world:update(dt, controls.autopilot)
    if controls.start_pressed() then
        start_game()
    end
end

function update.playing(dt)
    world:update(dt, controls.player)
    if world.lives == 0 then
        screen = "over"
        save_best()
    elseif controls.pause_pressed() then
        screen = "paused"
    end
end

function update.paused()
    if controls.pause_pressed() or controls.start_pressed() then
        screen = "playing"
    end
end

function update.over(dt)
    world:update(dt, controls.player)
    -- The delay keeps a last, frantic press of the fire key from skipping the score.
    if world.time_over > 1 and controls.start_pressed() then
        start_game()
    elseif world.time_over > 30 then
        show_title()
    end
end

local function draw()
    sky.draw(world.time)
    actors.draw(world)
    hud[screen](world, best)
end

assert(natiny.backend.init(), natiny.get_error())
local window = natiny.window.create("Starfall", 1280, 720)
assert(window ~= 0, natiny.get_error())
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)

sound.start()
load_best()
show_title()
natiny.backend.loop(function(dt)
    if natiny.input.get_key_pressed(natiny.input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    update[screen](dt)
    sound.follow(screen)
    view.draw(window, draw)
end)
save_best()
natiny.backend.shutdown()
