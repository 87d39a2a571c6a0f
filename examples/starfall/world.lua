-- One game: the ship, all that it shoots and meets, and the rules between them.
local Effects = require("effects")
local enemies = require("enemies")
local sound = require("sound")
local view = require("view")

local WIDTH, HEIGHT = view.WIDTH, view.HEIGHT
local LONGEST_STEP = 1 / 60 -- Seconds. With longer ones, a bolt could skip over an enemy.
local WAVE_BREAK = 1.5
local SHIP_SPEED, BOLT_SPEED, RELOAD = 430, 820, 0.14
local MOST_POWER, MOST_LIVES = 4, 5
local KILLS_PER_PICKUP = 9
local CYAN, GOLD, WHITE = { 0.3, 0.85, 1 }, { 1, 0.8, 0.35 }, { 1, 1, 1 }

---@class Body
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field radius number
---@field gone? boolean

---@class Pickup: Body
---@field name "power"|"shield"|"life"

---@alias Pilot fun(world: World): number, number, boolean Steers from -1 to 1 in x and y; fires.

---@class World
---@field ship Body
---@field enemies Enemy[]
---@field bolts Body[] The player's shots.
---@field orbs Body[] The enemies' shots.
---@field pickups Pickup[]
---@field arrivals Arrival[] The enemies of this wave that are still to come.
---@field effects Effects
---@field score integer
---@field kills integer
---@field lives integer
---@field power integer Bolts a shot.
---@field shield number Seconds of safety left.
---@field reload number
---@field wave integer
---@field wave_time number Negative during the break before a wave.
---@field time number
---@field time_over number Seconds since the last life was lost.
---@field demo? boolean
local World = {}
World.__index = World

---@return World
function World.new()
    local world = setmetatable({
        ship = { x = WIDTH / 2, y = HEIGHT - 70, vx = 0, vy = 0, radius = 13 },
        enemies = {}, bolts = {}, orbs = {}, pickups = {}, effects = Effects.new(),
        score = 0, kills = 0, lives = 3, power = 1, shield = 0, reload = 0,
        time = 0, time_over = 0,
    }, World)
    world:start_wave(1)
    return world
end

---A game for the title screen, which starts in the thick of it and cannot be lost.
---@return World
function World.new_demo()
    local world = World.new()
    world.demo, world.power = true, 3
    world:start_wave(3)
    return world
end

---Plays a sound effect, unless this is the title screen's game.
function World:sound(name, x, size)
    if not self.demo then
        sound.play(name, x, size)
    end
end

function World:start_wave(number)
    self.wave, self.wave_time, self.arrivals = number, -WAVE_BREAK, enemies.plan_wave(number)
end

---@param kind Species
---@return Enemy
function World:add_enemy(kind, x, y)
    local enemy = {
        kind = kind, x = x, y = y, vx = 0, vy = 0, radius = kind.radius, home = x,
        health = kind.health, age = 0, reload = 1 + math.random(), flash = 0,
    }
    table.insert(self.enemies, enemy)
    return enemy
end

---@param angle number Radians, clockwise from the right.
function World:add_orb(x, y, angle, speed)
    local vx, vy = math.cos(angle) * speed, math.sin(angle) * speed
    table.insert(self.orbs, { x = x, y = y, vx = vx, vy = vy, radius = 4 })
end

function World:add_pickup(name, x, y)
    table.insert(self.pickups, { name = name, x = x, y = y, vx = 0, vy = 95, radius = 30 })
end

local function touch(a, b)
    local near = (a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 < (a.radius + b.radius) ^ 2
    return near and not a.gone and not b.gone
end

local function move(bodies, dt)
    for _, body in ipairs(bodies) do
        body.x, body.y = body.x + body.vx * dt, body.y + body.vy * dt
    end
end

---Removes the bodies that are gone, or more than `margin` off the screen.
local function sweep(bodies, margin)
    for i = #bodies, 1, -1 do
        local body = bodies[i]
        local out_x = math.abs(body.x - WIDTH / 2) - WIDTH / 2
        local out_y = math.abs(body.y - HEIGHT / 2) - HEIGHT / 2
        if body.gone or math.max(out_x, out_y) > margin then
            table.remove(bodies, i)
        end
    end
end

---@param pilot Pilot
function World:fly(dt, pilot)
    local ship = self.ship
    local steer_x, steer_y, firing = pilot(self)
    local speed = SHIP_SPEED / math.max(1, math.sqrt(steer_x ^ 2 + steer_y ^ 2))
    local grip = 1 - math.exp(-16 * dt)
    ship.vx = ship.vx + (steer_x * speed - ship.vx) * grip
    ship.vy = ship.vy + (steer_y * speed - ship.vy) * grip
    ship.x = math.max(32, math.min(WIDTH - 32, ship.x + ship.vx * dt))
    ship.y = math.max(90, math.min(HEIGHT - 40, ship.y + ship.vy * dt))

    self.shield = math.max(0, self.shield - dt)
    self.reload = math.max(self.reload - dt, -dt)
    if firing and self.reload <= 0 then
        self.reload = self.reload + RELOAD
        self:sound("bolt", ship.x)
        for i = 1, self.power do
            local side = i - (self.power + 1) / 2
            local x, y = ship.x + side * 16, ship.y - 30 + math.abs(side) * 10
            table.insert(self.bolts, { x = x, y = y, vx = side * 55, vy = -BOLT_SPEED, radius = 6 })
        end
    end
end

function World:advance_wave(dt)
    self.wave_time = self.wave_time + dt
    for i = #self.arrivals, 1, -1 do
        local arrival = self.arrivals[i]
        if arrival.time <= self.wave_time then
            self:add_enemy(arrival.kind, arrival.x, -arrival.kind.height / 2)
            table.remove(self.arrivals, i)
        end
    end
    if #self.arrivals == 0 and #self.enemies == 0 and self.lives > 0 then
        self:start_wave(self.wave + 1)
        self:sound("wave")
    end

    for _, enemy in ipairs(self.enemies) do
        enemy.age, enemy.reload, enemy.flash = enemy.age + dt, enemy.reload - dt, enemy.flash - dt
        enemy.kind.move(enemy, dt, self)
        if enemy.kind.fire and enemy.reload <= 0 and enemy.y < HEIGHT * 0.7 then
            enemy.reload = enemy.kind.reload
            enemy.kind.fire(enemy, self)
            self:sound("orb", enemy.x)
        end
    end
    move(self.orbs, dt)
end

---@param enemy Enemy
function World:shoot_down(enemy)
    local kind = enemy.kind
    enemy.gone = true
    self.score, self.kills = self.score + kind.points, self.kills + 1
    self.effects:explode(enemy.x, enemy.y, kind.radius, kind.tint)
    self:sound("blast", enemy.x, kind.radius / 22)
    if not self.demo then
        self.effects:say(enemy.x, enemy.y, "+" .. kind.points, GOLD)
    end
    if self.kills % KILLS_PER_PICKUP == 0 then
        local power = self.power < MOST_POWER and self.kills // KILLS_PER_PICKUP % 3 ~= 0
        self:add_pickup(power and "power" or "shield", enemy.x, enemy.y)
    end
    if kind.die then
        kind.die(enemy, self)
    end
end

function World:land_bolts()
    for _, bolt in ipairs(self.bolts) do
        for _, enemy in ipairs(self.enemies) do
            if touch(bolt, enemy) then
                bolt.gone, enemy.health, enemy.flash = true, enemy.health - 1, 0.08
                self.effects:sparks(bolt.x, bolt.y, 3, 220, CYAN)
                self:sound("hit", bolt.x)
                if enemy.health == 0 then
                    self:shoot_down(enemy)
                end
            end
        end
    end
end

function World:hurt_ship()
    local ship = self.ship
    if self.demo then
        self.shield = math.max(self.shield, 0.6)
    elseif self.shield == 0 then
        self.lives, self.power, self.shield = self.lives - 1, math.max(1, self.power - 1), 2
        ship.gone = self.lives == 0
        self.effects:explode(ship.x, ship.y, ship.gone and 48 or 26, CYAN)
        self.effects.shake = 14
        self:sound("hurt", ship.x)
    end
end

---@param pickup Pickup
function World:collect(pickup)
    if pickup.name == "power" then
        self.power = math.min(MOST_POWER, self.power + 1)
    elseif pickup.name == "shield" then
        self.shield = 7
    else
        self.lives = math.min(MOST_LIVES, self.lives + 1)
    end
    pickup.gone = true
    self:sound(pickup.name, pickup.x)
    self.effects:ring(pickup.x, pickup.y, 150, GOLD)
    self.effects:say(pickup.x, pickup.y, pickup.name:upper(), WHITE)
end

function World:meet_ship()
    for _, pickup in ipairs(self.pickups) do
        if touch(pickup, self.ship) then
            self:collect(pickup)
        end
    end
    for _, orb in ipairs(self.orbs) do
        if touch(orb, self.ship) then
            orb.gone = true
            self:hurt_ship()
        end
    end
    for _, enemy in ipairs(self.enemies) do
        if touch(enemy, self.ship) then
            if enemy.kind ~= enemies.BOSS then
                enemy.gone = true
                self.effects:explode(enemy.x, enemy.y, enemy.radius, enemy.kind.tint)
                self:sound("blast", enemy.x)
            end
            self:hurt_ship()
        end
    end
end

---@param pilot Pilot
function World:step(dt, pilot)
    self.time = self.time + dt
    if self.lives > 0 then
        self:fly(dt, pilot)
        self:land_bolts()
        self:meet_ship()
    else
        self.time_over = self.time_over + dt
    end
    self:advance_wave(dt * enemies.get_pace(self.wave))
    move(self.bolts, dt)
    move(self.pickups, dt)
    self.effects:update(dt)
    sweep(self.bolts, 5)
    sweep(self.orbs, 20)
    sweep(self.pickups, 40)
    sweep(self.enemies, 100)
end

---Plays `duration` seconds in short, equal steps, so that the frame rate hardly changes the game.
---@param pilot Pilot
function World:update(duration, pilot)
    local steps = math.ceil(duration / LONGEST_STEP)
    for _ = 1, steps do
        self:step(duration / steps, pilot)
    end
end

return World
