-- One level's rules: a Tiled map, the things on it, and what happens when the hero meets them.
local natiny = require("natiny")
local Hero = require("hero")
local feedback = require("feedback")
local things = require("things")

local tilemap, tween = natiny.tilemap, natiny.tween

local LONGEST_STEP = 1 / 50 -- Seconds. A slow frame is split, so that nothing is jumped over.
local STOMP_SPEED = 240
local SQUASH = { jump = 0.75, spring = 0.6, land = 1.35 } -- The hero's width, for a moment.

---@class Stage
---@field map NatinyTilemap
---@field property fun(name: string): any Reads one of the map's custom properties.
---@field journey Journey
---@field things Thing[]
---@field floors Thing[]
---@field hero Hero
---@field home {x: number, y: number} Where the hero comes back.
---@field sign? Thing The one that the hero is at.
---@field state "alive"|"fallen"|"won"
---@field time number
---@field squash number
---@field width number
---@field height number
local Stage = {}
Stage.__index = Stage

---@param name string
---@return string
function Stage.path(name)
    return ("assets/%s.tmj"):format(name)
end

---@param journey Journey
---@return Stage
function Stage.new(journey)
    local map = tilemap.load(Stage.path(journey.level))

    local self = { map = map, journey = journey, things = {}, floors = {}, time = 0, squash = 1 }
    setmetatable(self, Stage)
    self.width, self.height = select(3, tilemap.get_bounds(map))
    function self.property(name)
        return tilemap.get_property(map, name)
    end
    for _, object in ipairs(tilemap.get_objects(map)) do
        self:add(object --[[@as PlacedObject]])
    end
    self:revive()
    return self
end

function Stage:destroy()
    tilemap.destroy(self.map)
end

---@param object PlacedObject
function Stage:add(object)
    local is_home = object.id == self.journey.lamp
    if is_home or object.type == "start" and not self.home then
        self.home = object
    end
    local thing = things.make(object)
    if thing then
        table.insert(self.things, thing)
        self.floors[#self.floors + 1] = thing.one_way and thing or nil
        thing.used = (is_home or self.journey.caught[self:key(thing)]) and -math.huge or nil
    end
end

---@param thing Thing
---@return string
function Stage:key(thing)
    return self.journey.level .. " " .. thing.object.id
end

function Stage:revive()
    self.hero, self.state = Hero.new(self.home.x, self.home.y), "alive"
end

---@param cause string
function Stage:fall(cause)
    self.state, self.journey.falls = "fallen", self.journey.falls + 1
    feedback.play(cause == "water" and "splash" or "hurt", self.hero:feet())
    natiny.timer.after(0.8, function()
        self:revive()
        feedback.play("revive", self.hero:feet())
    end)
end

---What meeting each kind of thing does. One that returns true is used up.
---@type table<string, fun(level: Stage, thing: Thing): boolean?>
local meet = {}

function meet.firefly(level, thing)
    level.journey.caught[level:key(thing)] = true
    feedback.play("firefly", thing.object.x, thing.object.y)
    return true
end

function meet.lamp(level, thing)
    level.home, level.journey.lamp = thing.object, thing.object.id
    feedback.play("lamp", thing.object.x, thing.object.y - 22)
    return true
end

function meet.beacon(level, thing)
    level.state = "won"
    feedback.play("beacon", thing.object.x, thing.object.y - 22)
    return true
end

function meet.sign(level, thing)
    level.sign = thing
end

function meet.bat(level)
    level:fall("bat")
end

function meet.beetle(level)
    local hero = level.hero
    if hero.speed_y <= 0 then
        return level:fall("beetle")
    end
    hero:launch(STOMP_SPEED)
    feedback.play("stomp", hero:feet())
    return true
end

---@param event string
function Stage:react(event)
    local hero = self.hero
    feedback.play(event, hero:feet())
    self.squash = SQUASH[event]
    tween.to(self, { squash = 1 }, 0.3, tween.EASE_BACK_OUT)
    if event == "spring" then
        hero.floor.used = self.time
    end
end

---@param intent HeroIntent
---@return string? kind Of a thing that was used up.
function Stage:step(intent, dt)
    self.time, self.sign = self.time + dt, nil
    for _, thing in ipairs(self.things) do
        things.place(thing, self.time)
    end
    if self.state == "fallen" then
        return
    end

    local hero = self.hero
    local event = hero:step(self, self.state == "alive" and intent or { move = 0 }, dt)
    if event then
        self:react(event)
    end
    local danger = self.state == "alive" and hero:find_danger(self)
    if danger then
        return self:fall(danger)
    end
    for _, thing in ipairs(self.things) do
        local action = self.state == "alive" and not thing.used and meet[thing.kind]
        if action and hero:touches(thing) and action(self, thing) then
            thing.used = self.time
            return thing.kind
        end
    end
end

---@param intent HeroIntent
---@param dt number
---@return "lamp"|"beacon"? lit
function Stage:update(intent, dt)
    tilemap.update(self.map, dt)
    local steps, lit = math.ceil(dt / LONGEST_STEP), nil
    for _ = 1, steps do
        local kind = self:step(intent, dt / steps)
        lit = (kind == "lamp" or kind == "beacon") and kind or lit
    end
    return lit
end

return Stage
