-- The kinds of enemy, and the waves that they come in.
local view = require("view")

local WIDTH = view.WIDTH
local DOWN = math.pi / 2

---@class Species
---@field sprite string
---@field width number
---@field height number
---@field radius number For collisions.
---@field health integer
---@field points integer
---@field tint Tint Of its light and its explosion.
---@field move fun(enemy: Enemy, dt: number, world: World)
---@field reload? number Seconds between calls to `fire`.
---@field fire? fun(enemy: Enemy, world: World)
---@field die? fun(enemy: Enemy, world: World)

---@class Enemy: Body
---@field kind Species
---@field health integer
---@field age number
---@field home number The x at which it came in.
---@field reload number
---@field flash number Above 0 just after a hit.

local enemies = {}

local function drift(enemy, dt)
    enemy.x, enemy.y = enemy.x + enemy.vx * dt, enemy.y + (85 + enemy.vy) * dt
end

---Slows to a halt at `level`.
local function descend(enemy, dt, level)
    enemy.y = level + (enemy.y - level) * math.exp(-1.5 * dt)
end

local function aim(enemy, world)
    return math.atan(world.ship.y - enemy.y, world.ship.x - enemy.x)
end

---Dives, and steers at the player as it comes.
---@type Species
local dart = {
    sprite = "dart", width = 47, height = 50, radius = 18,
    health = 1, points = 100, tint = { 1, 0.35, 0.25 },
    move = function(enemy, dt, world)
        local wanted = math.max(-170, math.min(170, 2.5 * (world.ship.x - enemy.x)))
        enemy.vx = wanted + (enemy.vx - wanted) * math.exp(-3 * dt)
        enemy.x, enemy.y = enemy.x + enemy.vx * dt, enemy.y + (130 + 50 * enemy.age) * dt
    end,
}

---Weaves from side to side, in a chain.
---@type Species
local manta = {
    sprite = "manta", width = 61, height = 50, radius = 22,
    health = 2, points = 150, tint = { 0.5, 1, 0.35 },
    move = function(enemy, dt)
        enemy.x, enemy.y = enemy.home + 150 * math.sin(enemy.age * 1.7), enemy.y + 92 * dt
    end,
    reload = 3.2,
    fire = function(enemy, world)
        world:add_orb(enemy.x, enemy.y + 16, DOWN, 190)
    end,
}

---Hovers and fires fans at the player, then moves on.
---@type Species
local saucer = {
    sprite = "saucer", width = 72, height = 72, radius = 30,
    health = 12, points = 500, tint = { 1, 0.65, 0.2 },
    move = function(enemy, dt)
        enemy.x = enemy.home + 70 * math.sin(enemy.age * 0.9)
        descend(enemy, dt, 115 + math.max(0, enemy.age - 9) * 110)
    end,
    reload = 1.7,
    fire = function(enemy, world)
        for side = -1, 1 do
            world:add_orb(enemy.x, enemy.y + 30, aim(enemy, world) + side * 0.24, 175)
        end
    end,
}

---@type Species
local pebble = {
    sprite = "rock", width = 36, height = 32, radius = 13,
    health = 1, points = 50, tint = { 0.9, 0.7, 0.6 },
    move = drift,
}

---Breaks into pebbles.
---@type Species
local rock = {
    sprite = "rock", width = 76, height = 76, radius = 30,
    health = 6, points = 200, tint = { 0.9, 0.7, 0.6 },
    move = drift,
    die = function(enemy, world)
        for side = -1, 1 do
            local piece = world:add_enemy(pebble, enemy.x + side * 16, enemy.y)
            piece.vx, piece.vy = side * 80, math.random(0, 60)
        end
    end,
}

---@type Species
local mothership = {
    sprite = "mothership", width = 232, height = 144, radius = 68,
    health = 220, points = 5000, tint = { 1, 0.3, 0.8 },
    move = function(enemy, dt)
        enemy.x = enemy.home + 250 * math.sin(enemy.age * 0.5)
        descend(enemy, dt, 135)
    end,
    reload = 1.3,
    fire = function(enemy, world)
        for i = 1, 16 do
            world:add_orb(enemy.x, enemy.y, enemy.age + i / 16 * 2 * math.pi, 125)
        end
        for side = -1, 1, 2 do
            world:add_orb(enemy.x + side * 52, enemy.y + 42, aim(enemy, world), 220)
        end
    end,
    die = function(enemy, world)
        for side = -1, 1, 2 do
            world.effects:explode(enemy.x + side * 85, enemy.y, 36, enemy.kind.tint)
        end
        world:add_pickup("life", enemy.x, enemy.y)
        world.orbs = {}
    end,
}

enemies.BOSS = mothership

---Each group is: a kind, how many, when the first comes, the seconds between them, the first's x
---and the step to the next one's. After the last wave they repeat, faster.
local WAVES = {
    { { dart, 12, 0, 0.7, 330, 28 }, { manta, 5, 4, 0.5, 220, 0 }, { manta, 5, 7, 0.5, 740, 0 } },
    { { rock, 7, 0, 1.2, 150, 290 }, { manta, 7, 2, 0.45, 480, 0 }, { dart, 8, 6, 0.3, 800, -90 } },
    {
        { saucer, 2, 0, 0.5, 170, 620 },
        { manta, 8, 1, 0.45, 220, 0 },
        { rock, 4, 2, 2, 860, -270 },
        { dart, 16, 3, 0.5, 100, 250 },
        { manta, 8, 5, 0.45, 740, 0 },
        { saucer, 2, 7, 0.5, 130, 700 },
    },
    {
        { mothership, 1, 0, 0, 480, 0 },
        { manta, 6, 1, 0.5, 200, 0 },
        { saucer, 1, 2, 0, 130, 0 },
        { dart, 12, 2, 1.1, 80, 390 },
        { manta, 6, 8, 0.5, 760, 0 },
    },
}

---@class Arrival
---@field kind Species
---@field time number Seconds from the start of the wave.
---@field x number

---@param number integer
---@return Arrival[]
function enemies.plan_wave(number)
    local arrivals = {}
    for _, group in ipairs(WAVES[(number - 1) % #WAVES + 1]) do
        local kind, count, start, interval, x, step = table.unpack(group)
        for i = 0, count - 1 do
            local column = 60 + (x + i * step - 60) % (WIDTH - 120)
            arrivals[#arrivals + 1] = { kind = kind, time = start + i * interval, x = column }
        end
    end
    return arrivals
end

---@param number integer
---@return number # How many times faster than at first the enemies of a wave act.
function enemies.get_pace(number)
    return 1 + 0.2 * ((number - 1) // #WAVES)
end

return enemies
