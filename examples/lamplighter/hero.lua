-- How the hero moves. A step changes nothing but the hero, so a test can try moves out.
local natiny = require("natiny")

local slide, tilemap = natiny.slide, natiny.tilemap

-- In pixels and seconds.
local RUN_SPEED, GROUND_GRIP, AIR_GRIP = 112, 1100, 750
local GRAVITY, FASTEST_FALL = 900, 330
local JUMP_SPEED, SPRING_SPEED = 315, 455
local EARLY_RELEASE = 2.6 -- How much heavier a jump is once its button is let go.
local LATE_JUMP, EARLY_JUMP = 0.09, 0.12 -- A jump may come this long after a ledge, or before one.

---@class HeroIntent
---@field move number From -1 to 1.
---@field jump boolean Whether the button is held.
---@field drop boolean

---@class Hero
---@field x number
---@field y number
---@field w number
---@field h number
---@field floor? Thing The raft or mushroom underfoot.
local Hero = {}
Hero.__index = Hero

---Makes a hero who stands at a point.
---@return Hero
function Hero.new(x, y)
    return setmetatable({
        x = x - 4, y = y - 14, w = 8, h = 14, speed_x = 0, speed_y = 0, facing = 1,
        airborne = 0, -- Seconds since the ground.
        since_press = math.huge,
        held = true, -- The press that closed a menu is not a jump.
        jumping = false,
        drop = false,
    }, Hero)
end

local function approach(value, target, step)
    return value + natiny.math.clamp(target - value, -step, step)
end

function Hero:launch(speed)
    self.speed_y, self.airborne, self.since_press, self.jumping = -speed, 1, math.huge, false
end

---@param intent HeroIntent
---@return "jump"?
function Hero:steer(intent, dt)
    local grip = self.airborne == 0 and GROUND_GRIP or AIR_GRIP
    self.speed_x = approach(self.speed_x, intent.move * RUN_SPEED, grip * dt)
    self.facing = intent.move > 0 and 1 or intent.move < 0 and -1 or self.facing
    self.since_press = intent.jump and not self.held and 0 or self.since_press + dt
    self.held, self.drop = intent.jump, intent.drop and not self.floor
    if self.since_press < EARLY_JUMP and self.airborne < LATE_JUMP then
        self:launch(JUMP_SPEED)
        self.jumping = true
        return "jump"
    end
end

---@param level Stage
---@param intent HeroIntent
---@param dt number
---@return "jump"|"land"|"spring"? event
function Hero:step(level, intent, dt)
    local event = self:steer(intent, dt)
    local cut_short = self.jumping and self.speed_y < 0 and not intent.jump
    local before, gravity = self.speed_y, GRAVITY * (cut_short and EARLY_RELEASE or 1)
    self.speed_y = math.min(before + gravity * dt, FASTEST_FALL)

    -- The mean of the two speeds makes a jump as high at any frame rate.
    local dx = self.speed_x * dt + (self.floor and self.floor.moved or 0)
    local dy = (before + self.speed_y) / 2 * dt
    local x, y, normal_x, normal_y, _, floor = slide.move(self, dx, dy, level.map, level.floors)
    self.x, self.y, self.floor = natiny.math.clamp(x, 0, level.width - self.w), y, floor
    self.speed_x = normal_x == 0 and self.speed_x or 0
    self.speed_y = normal_y == 0 and self.speed_y or 0

    if floor and floor.kind == "mushroom" then
        self:launch(SPRING_SPEED)
        return "spring"
    end
    local landed = normal_y < 0 and self.airborne > 0.15
    self.airborne = normal_y < 0 and 0 or self.airborne + dt
    return landed and "land" or event
end

---Returns the point between the hero's feet.
---@return number x
---@return number y
function Hero:feet()
    return self.x + self.w / 2, self.y + self.h
end

---@param thing Thing
---@return boolean
function Hero:touches(thing)
    return self.x < thing.x + thing.w and thing.x < self.x + self.w
        and self.y < thing.y + thing.h and thing.y < self.y + self.h
end

---Returns the class of the dangerous tile that the hero is in, or "abyss" below the map.
---@param level Stage
---@return string?
function Hero:find_danger(level)
    local x, y = self:feet()
    local column, row = tilemap.find_cell(level.map, "hazards", x, y - self.h / 2)
    local tile = tilemap.get_tile(level.map, "hazards", column, row)
    local class = tilemap.get_tile_type(level.map, tile)
    return class ~= "" and class or self.y > level.height and "abyss" or nil
end

return Hero
