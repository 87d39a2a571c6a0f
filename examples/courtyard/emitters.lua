-- The particles. One system serves every flame, another every spark, and so on.
local natiny = require("natiny")
local particles, ADD = natiny.particles, natiny.material.BLEND_ADD

local FLAME = {
    { 1.7, 1.5, 0.3, 0.6 }, { 1.6, 0.95, 0.05, 1 }, { 1.2, 0.3, 0, 0.8 }, { 0.8, 0.1, 0, 0 },
}

local emitters, systems = { daylight = 1 }, {}

---@param settings table
---@param colors number[][]
---@param sizes number[]
---@return NatinyParticles
local function create(settings, colors, sizes)
    local system = particles.create_3d(settings)
    particles.set_colors(system, colors)
    particles.set_sizes(system, sizes)
    particles.set_seed(system, #systems)
    systems[#systems + 1] = system
    return system
end

---@param size number
---@return NatinyParticles
local function create_fire(size)
    return create({
        life = 0.5, life_variation = 0.15, radius = size * 0.5, size = size, stretch = size * 0.5,
        direction_y = 1, spread = 8, speed = size * 1.6, gravity_y = size * 6, turbulence = 0.8,
    }, FLAME, { 0.9, 1, 0.55, 0.1 })
end

emitters.torch, emitters.brazier = create_fire(0.26), create_fire(0.44)
emitters.embers = create({
    life = 1, life_variation = 0.4, radius = 0.06, speed = 0.3, gravity_y = 0.6, turbulence = 1,
    size = 0.13,
}, { { 2, 1.6, 0.2, 1 }, { 1.7, 0.8, 0, 1 }, { 1.2, 0.2, 0, 0 } }, { 1, 0.7, 0.3 })
emitters.sparks = create({
    life = 0.6, life_variation = 0.3, speed = 4, speed_variation = 2.5, gravity_y = -5, drag = 2,
    size = 0.05, stretch = 0.04,
}, { { 3, 2.4, 0.4, 1 }, { 2, 0.8, 0, 0 } }, { 1, 0.5 })
emitters.spray = create({
    rate = 260, life = 1.05, direction_y = 1, spread = 14, speed = 3.7, speed_variation = 0.2,
    gravity_y = -9, size = 0.035, stretch = 0.03,
}, { { 0.9, 1.1, 1.3, 0.8 }, { 0.9, 1.1, 1.3, 0.5 } }, { 1, 1 })
emitters.fireworks = {}
for i, glow in ipairs({ { 7, 0.7, 1.2, 1 }, { 0.6, 4, 5, 1 }, { 7, 4, 0.6, 1 } }) do
    emitters.fireworks[i] = create({
        life = 1.8, life_variation = 0.5, speed = 13, speed_variation = 2, gravity_y = -3,
        drag = 1.8, size = 0.25, stretch = 0.12, blend = ADD,
    }, { { 6, 6, 5, 1 }, glow, glow, { glow[1], glow[2], glow[3], 0 } }, { 1, 0.6 })
end

---Emits `rate` particles a second at a place, on average, however long the frames are.
---@param system NatinyParticles
---@param at NatinyVec3
---@param rate number
---@param dt number
function emitters.emit(system, at, rate, dt)
    particles.burst(system, math.floor(rate * dt + math.random()), at)
end

---@param dt number
function emitters.update(dt)
    for _, system in ipairs(systems) do
        particles.update(system, dt)
    end
end

function emitters.draw()
    for _, system in ipairs(systems) do
        local light = system == emitters.spray and emitters.daylight or 1 -- The rest shine.
        natiny.render.set_color(light, light, light)
        natiny.render.particles(system)
    end
end

return emitters
