-- Fire, sparks, floating words and screen shake: all that is seen but changes nothing.
local view = require("view")

local FIRE, EMBER, SMOKE = { 1, 0.62, 0.18 }, { 1, 0.25, 0.15 }, { 0.2, 0.13, 0.28 }
local FLASH = { 1, 0.96, 0.8 }
local DRAG = 3.5 -- Particles lose this share of their speed a second, compounded.

---@class Particle
---@field look string A sprite's name, "spark" or "word".
---@field tint Tint
---@field size number
---@field life number Seconds.
---@field growth? number How many times larger it ends than it starts.
---@field word? string
---@field x? number
---@field y? number
---@field vx? number
---@field vy? number
---@field age? number From 0 to 1.

---@class Effects
---@field particles Particle[]
---@field shake number How far the screen is thrown, in units.
local Effects = {}
Effects.__index = Effects

---@return Effects
function Effects.new()
    return setmetatable({ particles = {}, shake = 0 }, Effects)
end

---Throws a particle in a random direction, at up to `speed`.
---@param particle Particle
function Effects:add(x, y, speed, particle)
    local angle = math.random() * 2 * math.pi
    speed = speed * (0.25 + 0.75 * math.random())
    particle.x, particle.y, particle.age = x, y, 0
    particle.vx, particle.vy = math.cos(angle) * speed, math.sin(angle) * speed
    self.particles[#self.particles + 1] = particle
end

---@param tint Tint
function Effects:sparks(x, y, count, speed, tint)
    for _ = 1, count do
        local life = 0.3 + 0.5 * math.random()
        self:add(x, y, speed, { look = "spark", tint = tint, size = 3.5, life = life })
    end
    self:add(x, y, 0, { look = "flare", tint = FLASH, size = speed / 3, life = 0.16 })
end

---@param tint Tint
function Effects:ring(x, y, size, tint)
    self:add(x, y, 0, { look = "ring", tint = tint, size = size / 6, growth = 6, life = 0.5 })
end

---@param tint Tint
function Effects:explode(x, y, radius, tint)
    self:add(x, y, 0, { look = "glow", tint = tint, size = radius * 8, life = 0.35 })
    for layer, color in ipairs({ SMOKE, EMBER, FIRE, FLASH }) do
        local reach = radius * (5 - layer)
        for _ = 1, 6 do
            self:add(x, y, reach * 3, {
                look = "puff",
                tint = color,
                size = radius * 1.1 + reach * 0.2,
                growth = 1.9,
                life = 1.3 - 0.19 * layer,
            })
        end
    end
    self:ring(x, y, radius * 8, tint)
    self:sparks(x, y, radius // 3, radius * 22, tint)
    self:sparks(x, y, radius // 2, radius * 30, FLASH)
    self.shake = math.max(self.shake, radius / 7)
end

---@param word string
---@param tint Tint
function Effects:say(x, y, word, tint)
    self:add(x, y - 30, 0, { look = "word", word = word, tint = tint, size = 13, life = 0.9 })
end

function Effects:update(dt)
    local slowing = math.exp(-DRAG * dt)
    local alive = {}
    for _, particle in ipairs(self.particles) do
        particle.x, particle.y = particle.x + particle.vx * dt, particle.y + particle.vy * dt
        particle.vx, particle.vy = particle.vx * slowing, particle.vy * slowing
        particle.age = particle.age + dt / particle.life
        if particle.age < 1 then
            alive[#alive + 1] = particle
        end
    end
    self.particles = alive
    self.shake = self.shake * math.exp(-7 * dt)
end

function Effects:draw()
    for _, particle in ipairs(self.particles) do
        local x, y, tint, left = particle.x, particle.y, particle.tint, 1 - particle.age
        if particle.look == "word" then
            view.text(particle.word, particle.size, x, y - 24 * particle.age, tint, 3 * left)
        elseif particle.look == "spark" then
            view.line(x, y, x - particle.vx / 16, y - particle.vy / 16, 1.3, tint, left)
            view.sprite("glow", x, y, 2 * particle.size, 2 * particle.size, tint, 2 * left)
        else
            local size = particle.size * (1 + ((particle.growth or 1) - 1) * (1 - left ^ 3))
            view.sprite(particle.look, x, y, size, size, tint, 1.3 * left ^ 1.5)
        end
    end
end

return Effects
