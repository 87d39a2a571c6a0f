-- The courtyard itself: its walls and gate, the sun as it sets, the fires and the fountain.
local natiny = require("natiny")
local assets, emitters = require("assets"), require("emitters")
local entity, light, lighting = natiny.entity, natiny.light, natiny.lighting
local physics, vec3, LOCAL = natiny.physics, natiny.vec3, natiny.SPACE_LOCAL

---From afternoon to sunset. An angle is the sun's pitch, and then its heading; the bounce is
---the light that comes back off the stone.
local HOURS = {
    { angle = { -45, -51, 0 }, sun = { 3.7, 3.2, 2.45 }, bounce = { 0.17, 0.13, 0.09 },
        zenith = { 0.1, 0.3, 0.8 }, horizon = { 0.66, 0.78, 0.92 } },
    { angle = { -24, -95, 0 }, sun = { 3.9, 2.6, 1.3 }, bounce = { 0.16, 0.1, 0.06 },
        zenith = { 0.1, 0.22, 0.58 }, horizon = { 0.85, 0.68, 0.55 } },
    { angle = { -5, -172, 0 }, sun = { 3, 1.05, 0.3 }, bounce = { 0.03, 0.03, 0.05 },
        zenith = { 0.04, 0.06, 0.22 }, horizon = { 0.8, 0.3, 0.18 } },
}

---@class Fire
---@field at NatinyVec3
---@field light NatinyLight
---@field sound NatinyAudioSource
---@field flames NatinyParticles
---@field power number Its light's intensity.
---@field burning boolean

local yard = {
    braziers = {}, ---@type Fire[]
    evening = 0, -- From 0 to 1.
    gate = 0, -- How far it is open, from 0 to 1.
}

local fires = {} ---@type Fire[]
local level = assets.spawn("courtyard")
natiny.animation.play(level, "breeze")
yard.walls = physics.mesh(assets.get("walls.glb", natiny.mesh.load))

---@param name string
---@return NatinyEntity
local function find(name)
    return (assert(entity.find(level, name), name))
end

---@param name string
---@return NatinyVec3
function yard.locate(name)
    return vec3(entity.get_position(find(name)))
end

---@param clearance number How far its light stands off the house, so as not to scorch the wall.
---@return Fire
local function add_fire(name, flames, power, clearance)
    local glow = light.create(light.POINT)
    entity.set_parent(glow, find(name))
    entity.move(glow, LOCAL, -clearance, 0.4, 0)
    light.set_color(glow, 1, 0.46, 0.14)
    light.set_range(glow, 9)
    local fire = { at = yard.locate(name), light = glow, flames = flames, power = power }
    fire.sound, fire.burning = assets.loop("fire", glow, 1), true
    natiny.audio.source_set_pitch(fire.sound, 0.8 + 0.05 * #fires)
    table.insert(fires, fire)
    return fire
end

for i = 1, 5 do
    add_fire("torch" .. i, emitters.torch, 4, i <= 3 and 0.6 or 0)
end
for i = 1, 6 do
    yard.braziers[i] = add_fire("brazier" .. i, emitters.brazier, 12, 0)
end

local sun, bounce = light.create(light.DIRECTIONAL), light.create(light.AMBIENT)
light.set_intensity(sun, 1)
light.set_intensity(bounce, 1)
lighting.set_sky_intensity(0.55, 1)

local pool = find("pool")
local doors, bolt = { find("door1"), find("door2") }, physics.cube(3.4, 9, 0.2)
physics.set_type(bolt, physics.BODY_STATIC)
natiny.model.set_shadows(find("distance"), false)
natiny.particles.set_position(emitters.spray, 0, 2.55, 1)
assets.loop("water", pool, 1.5)
assets.loop("guitar", find("guitar1"), 5)

local function light_sky()
    local place = yard.evening * (#HOURS - 1)
    local hour = math.min(math.floor(place), #HOURS - 2)
    local function blend(name)
        return vec3.lerp(HOURS[hour + 1][name], HOURS[hour + 2][name], place - hour):unpack()
    end
    entity.set_rotation(sun, LOCAL, blend("angle"))
    light.set_color(sun, blend("sun"))
    light.set_color(bounce, blend("bounce"))
    local horizon = natiny.color(blend("horizon"))
    lighting.set_sky(natiny.color(blend("zenith")), horizon, horizon * natiny.color(0.7, 0.5, 0.3))
    lighting.set_fog(420, blend("horizon"))
    emitters.daylight = 1 - 0.55 * yard.evening
end

---@param dt number
local function burn_fires(dt)
    local time = natiny.backend.get_time()
    for _, fire in ipairs(fires) do
        local flicker = 1 + 0.2 * natiny.noise.simplex(time * 5, fire.at.x, fire.at.z)
        light.set_intensity(fire.light, fire.burning and fire.power * flicker or 0)
        natiny.audio.source_set_volume(fire.sound, fire.burning and 0.6 or 0)
        emitters.emit(fire.flames, fire.at, fire.burning and 90 or 0, dt)
    end
end

---@param dt number
function yard.update(dt)
    light_sky()
    burn_fires(dt)
    entity.rotate(pool, LOCAL, 0, 9 * dt, 0)
    entity.set_rotation(doors[1], LOCAL, 0, 88 * yard.gate, 0)
    entity.set_rotation(doors[2], LOCAL, 0, -88 * yard.gate, 0)
    entity.set_position(bolt, LOCAL, 0, yard.gate < 0.5 and 1.2 or -20, -14)
    if math.random() < dt / 4 then
        local perch = vec3(math.random(0, 1) * 12 - 6, 3, -4.6)
        assets.play("bird", perch, 0.5 * (1 - yard.evening), 0.85 + 0.3 * math.random())
    end
end

return yard
