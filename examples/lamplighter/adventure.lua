-- Moves between the screens and the levels, and keeps the journey that is saved.
local natiny = require("natiny")
local Stage = require("stage")
local buttons = require("buttons")
local feedback = require("feedback")
local painter = require("painter")
local tunes = require("tunes")

local timer, tween = natiny.timer, natiny.tween

local FIRST_LEVEL = "wood"
local SAVE_VERSION = 1

---@class Journey
---@field version integer
---@field level string
---@field lamp integer The id of the lamp that was lit last, or 0.
---@field caught table<string, true> The fireflies, each as its level and id.
---@field seconds number
---@field falls integer

---@class Lamplighter
---@field screen "title"|"playing"|"paused"|"ending"
---@field level Stage
---@field journey Journey
local game = {
    FIREFLIES = 42,
    curtain = 0, -- How far the picture has faded to black.
    banner = 0, -- How clearly the level's name shows.
}

local leaving = false

---@return Journey
local function new_journey()
    return {
        version = SAVE_VERSION, level = FIRST_LEVEL, lamp = 0, caught = {}, seconds = 0, falls = 0,
    }
end

---@return Journey?
local function read_journey()
    local saved = natiny.save.read("journey")
    for key, value in pairs(new_journey()) do
        if type(saved) ~= "table" or type(saved[key]) ~= type(value) then
            return nil
        end
    end
    local usable = saved.version == SAVE_VERSION and natiny.resource.exists(Stage.path(saved.level))
    return usable and saved or nil
end

function game.save()
    if game.screen == "playing" or game.screen == "paused" then
        natiny.save.write("journey", game.journey)
    end
end

---Holds or releases everything that moves by itself, apart from the fades.
local function set_screen(screen)
    game.screen = screen
    timer.set_time_scale(screen == "paused" and 0 or 1)
    tween.set_time_scale(screen == "paused" and 0 or 1)
    tunes.set_muffled(screen == "paused")
end

---Fades to black, calls a function there, and fades back.
local function behind_curtain(change)
    if leaving then
        return
    end
    leaving = true
    local closing = tween.to(game, { curtain = 1 }, 0.35, tween.EASE_QUAD_IN)
    tween.set_unscaled(closing, true)
    tween.set_done_callback(closing, function()
        leaving = false
        change()
    end)
end

local function open_level(screen)
    timer.cancel_all()
    tween.cancel_all()
    if game.level then
        game.level:destroy()
    end
    game.level, game.banner = Stage.new(game.journey), 0
    painter.enter(game.level)
    feedback.enter(game.level.property("weather"), painter.camera)
    set_screen(screen)
    game.save()

    tween.set_unscaled(tween.to(game, { curtain = 0 }, 0.7, tween.EASE_QUAD_OUT), true)
    if screen == "playing" then
        local showing = tween.to(game, { banner = 1 }, 1.6, tween.EASE_QUART_OUT)
        tween.set_repeat(showing, 2, true)
    end
end

function game.show_title()
    local saved = read_journey()
    game.journey, game.can_continue = saved or new_journey(), saved ~= nil
    open_level("title")
end

---@param afresh boolean Whether to begin a new journey, in place of the saved one.
function game.start(afresh)
    behind_curtain(function()
        game.journey = afresh and new_journey() or game.journey
        open_level("playing")
    end)
end

function game.resume()
    set_screen("playing")
end

function game.leave()
    game.save()
    behind_curtain(game.show_title)
end

local function finish_level()
    local next_level = game.level.property("next")
    if not next_level then
        natiny.save.remove("journey")
        set_screen("ending")
        timer.every(0.45, function()
            feedback.celebrate(painter.camera)
        end)
        return
    end
    behind_curtain(function()
        game.journey.level, game.journey.lamp = next_level, 0
        open_level("playing")
    end)
end

---@param dt number
function game.update(dt)
    if game.screen == "paused" then
        return
    end
    local playing = game.screen == "playing"
    local happened = game.level:update(playing and buttons.read() or buttons.NOTHING, dt)
    painter.follow(game.level, dt)
    feedback.update(painter.camera, dt)
    game.journey.seconds = game.journey.seconds + (playing and dt or 0)

    if happened == "lamp" then
        game.save()
    elseif happened == "beacon" then
        timer.after(2.5, finish_level)
    end
    game.just_paused = playing and not leaving and buttons.pause_pressed()
    if game.just_paused then
        set_screen("paused")
    end
end

return game
