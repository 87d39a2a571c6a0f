-- Plays Lamplighter with a gamepad: its menus, its saves, and all of it from beginning to end.
--
-- The way through each level is in NAME.txt here. After a change to a level or to the hero's moves,
-- delete that file: the next run finds a new way, which can take half a minute, and saves it.

local here, examples = arg[0]:match("^(.*)/"), arg[1]
package.path = package.path .. ";" .. here .. "/../../support/?.lua"

local natiny = require("natiny")
local suite = require("suite")

local script, pad, equal = natiny.test, natiny.gamepad, suite.equal

assert(natiny.resource.mount(examples .. "/lamplighter"))
local route = require("route")

local function tap(...)
    for _, control in ipairs({ ... }) do
        script.press(control)
        script.wait(2)
        script.release(control)
        script.wait(3)
    end
end

local function hold(intent, jump)
    local push = intent.move == 0 and script.release or script.press
    push(intent.move < 0 and pad.BUTTON_LEFT_STICK_LEFT or pad.BUTTON_LEFT_STICK_RIGHT)
    push = intent.drop and script.press or script.release
    push(pad.BUTTON_DPAD_DOWN)
    push = intent.jump and script.press or script.release
    push(jump or pad.BUTTON_SOUTH)
end

local function wait_until(condition)
    for _ = 1, 1000 do
        if condition() then
            return
        end
        script.wait()
    end
    error("it did not happen", 2)
end

local function wait_for_level(game)
    local before = game.level
    wait_until(function()
        return game.level ~= before and game.level.time >= 1
    end)
end

local function follow_route(game, jump)
    local path = ("%s/%s.txt"):format(here, game.journey.level)
    if not natiny.resource.exists(path) then
        local found = route.find(game.level):gsub(("."):rep(96), "%0\n")
        assert(natiny.resource.save(natiny.resource.from_data(found .. "\n"), path))
    end
    for digit in natiny.resource.get_data(natiny.resource.load(path)):gmatch("%d") do
        hold(route.MOVES[tonumber(digit)], jump)
        script.wait(route.HOLD)
    end
    hold({ move = 0 }, jump)
    equal(game.level.state, "won")
end

local SOUTH, EAST, START = pad.BUTTON_SOUTH, pad.BUTTON_EAST, pad.BUTTON_START
local UP, DOWN = pad.BUTTON_DPAD_UP, pad.BUTTON_DPAD_DOWN
local LEFT, RIGHT = pad.BUTTON_DPAD_LEFT, pad.BUTTON_DPAD_RIGHT

local function change_settings()
    tap(DOWN, SOUTH, DOWN, LEFT, LEFT) -- Settings, and the music down.
    tap(UP, RIGHT, DOWN, DOWN, DOWN, SOUTH, pad.BUTTON_WEST, EAST) -- Controls, and a new jump.
    local saved = natiny.save.read("settings")
    equal(saved.music, 50.0)
    natiny.action.rebind("jump", pad.BUTTON_NORTH)
    require("settings").load()
    local jump = require("buttons").describe("jump", true)
    equal(jump, natiny.action.get_control_name(pad.BUTTON_WEST))
end

local function fall_and_pause(game)
    hold({ move = 1 })
    wait_until(function()
        return game.level.state == "fallen"
    end)
    hold({ move = 0 })
    tap(START)
    local time = game.level.time
    script.wait(100)
    assert(game.screen == "paused" and game.level.time == time and game.level.state == "fallen")
    tap(START)
    script.wait(60)
    assert(game.screen == "playing" and game.level.state == "alive")
    equal(game.level.hero:feet(), game.level.home.x)
end

local function leave_and_continue(game)
    tap(START, DOWN, DOWN, SOUTH)
    wait_for_level(game)
    assert(game.screen == "title" and game.can_continue)
    tap(SOUTH)
    wait_for_level(game)
    equal(game.screen, "playing")
end

script.run(function()
    local game, count = require("adventure"), require("captions").count_fireflies
    script.wait(3)
    assert(not game.can_continue)
    change_settings()
    tap(SOUTH)
    wait_for_level(game)
    fall_and_pause(game)
    leave_and_continue(game)
    equal(game.journey.falls, 1)

    for _, name in ipairs({ "wood", "hollow", "heights" }) do
        equal(game.journey.level, name)
        follow_route(game, pad.BUTTON_WEST)
        local saved = natiny.save.read("journey")
        assert(saved.level == name and saved.lamp ~= 0)
        if name ~= "heights" then
            wait_for_level(game)
            local caught = count(game.journey)
            leave_and_continue(game)
            equal(count(game.journey), caught)
        end
    end
    wait_until(function()
        return game.screen == "ending"
    end)
    equal(count(game.journey), game.FIREFLIES)
    equal(game.journey.falls, 1)
    script.wait(60)
    tap(SOUTH)
    wait_for_level(game)
    assert(game.screen == "title" and not game.can_continue)
    equal(natiny.get_error(), "")
end)

-- The saves must not be a real player's.
assert(natiny.save.set_game("Lamplighter test"))
natiny.save.set_game = tostring
assert(natiny.save.remove("journey") and natiny.save.remove("settings"))
require("main")
