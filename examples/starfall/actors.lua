-- Draws all that moves in a world.
local view = require("view")

local CYAN, BLUE, WHITE = { 0.3, 0.85, 1 }, { 0.15, 0.4, 1 }, { 1, 1, 1 }
local FLAME = { 1, 0.55, 0.25 }

local actors = {}

---@param enemy Enemy
local function draw_enemy(enemy)
    local kind, x, y = enemy.kind, enemy.x, enemy.y
    local width, height = kind.width, kind.height
    if kind.sprite ~= "rock" then
        local flicker = 1 + 0.15 * math.sin(enemy.age * 40)
        view.sprite("glow", x, y, width * 1.9, height * 1.9, kind.tint, 0.22)
        view.sprite("glow", x, y - height * 0.42, 18, 48 * flicker, FLAME, 0.85)
    end
    if kind.sprite == "manta" then
        width = width * (0.93 + 0.07 * math.sin(enemy.age * 9))
    end
    view.sprite(kind.sprite, x, y, width, height)
    if enemy.flash > 0 then
        view.sprite("glow", x, y, enemy.radius * 3, enemy.radius * 3, WHITE, 0.6)
    end
end

---@param world World
local function draw_ship(world)
    local ship, time = world.ship, world.time
    local roll = 1 - 0.22 * (ship.vx / 430) ^ 2 -- A ship that banks looks narrower.
    local thrust = 1 - ship.vy / 900 + 0.1 * math.sin(time * 55)
    view.sprite("glow", ship.x, ship.y + 10, 150, 150, BLUE, 0.3)
    for side = -1, 1, 2 do
        local x, y = ship.x + side * 8.5 * roll, ship.y + 26
        view.sprite("glow", x, y + 14 * thrust, 18, 78 * thrust, CYAN, 0.9)
        view.sprite("glow", x, y + 7 * thrust, 9, 38 * thrust, WHITE)
    end
    view.sprite("ship", ship.x, ship.y, 72 * roll, 72)

    if world.reload > 0.08 then
        view.sprite("flare", ship.x, ship.y - 34, 64, 64, { 0.75, 0.95, 1 })
    end
    if world.shield > 0 then
        local size = 96 + 3 * math.sin(time * 14)
        view.sprite("ring", ship.x, ship.y + 2, size, size, CYAN, math.min(0.8, world.shield))
    end
end

---@param world World
function actors.draw(world)
    local time, shake = world.time, world.effects.shake
    view.shift(shake * math.sin(time * 71), shake * math.cos(time * 59))
    for _, bolt in ipairs(world.bolts) do
        view.sprite("bolt", bolt.x, bolt.y, 20, 48)
    end
    for _, enemy in ipairs(world.enemies) do
        draw_enemy(enemy)
    end
    world.effects:draw()
    for _, pickup in ipairs(world.pickups) do
        local size = 44 + 3 * math.sin(time * 7)
        view.sprite(pickup.name, pickup.x, pickup.y, size, size)
    end
    if world.lives > 0 then
        draw_ship(world)
    end
    -- Enemy shots come last, as nothing may hide them.
    for _, orb in ipairs(world.orbs) do
        view.sprite("orb", orb.x, orb.y, 32, 32)
    end
    view.shift(0, 0)
end

return actors
