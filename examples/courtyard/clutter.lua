-- The loose things: where they stand at the start, and what each one is.
local natiny = require("natiny")
local assets, yard = require("assets"), require("yard")
local entity, physics, vec3, WORLD = natiny.entity, natiny.physics, natiny.vec3, natiny.SPACE_WORLD

---The physics layers. Walkers pass through each other, and through what is small.
local clutter = { SOLID = 1, WALKER = 2, SMALL = 4 }

---What each loose body is.
---@type table<NatinyBody, string>
clutter.kinds = {}

local KINDS = {
    crate = { shape = physics.cube, size = { 0.6 }, mass = 2.5 },
    barrel = { shape = physics.cylinder, size = { 0.33, 0.9 }, mass = 5 },
    domino = { shape = physics.cube, size = { 0.6, 1.2, 0.14 }, mass = 3 },
    jar = { shape = physics.cylinder, size = { 0.23, 0.6 }, mass = 1.5 },
    orange = { shape = physics.sphere, size = { 0.09 }, mass = 1, small = true },
    shard = { shape = physics.cube, size = { 0.13, 0.03, 0.13 }, mass = 0.1, small = true },
}

---@param name string
---@param at NatinyVec3|number[]
---@param heading number?
---@return NatinyBody
function clutter.add(name, at, heading)
    local kind = KINDS[name]
    local body = kind.shape(table.unpack(kind.size))
    assets.spawn(name, body)
    entity.set_position(body, WORLD, at)
    entity.set_rotation(body, WORLD, 0, heading or 0, 0)
    physics.set_material(body, 0.6, kind.small and 0.35 or 0)
    physics.set_mass(body, kind.mass)
    physics.set_damping(body, 0, kind.small and 4 or 0.3)
    physics.set_layers(body, kind.small and clutter.SMALL or clutter.SOLID)
    physics.set_interpolation(body, true)
    clutter.kinds[body] = name
    return body
end

---@param body NatinyBody
function clutter.remove(body)
    entity.destroy(body)
    clutter.kinds[body] = nil
end

---Stacks a pyramid, and returns a jar that stands on top.
---@return NatinyBody
local function pyramid(name, rows, foot, heading, width, height)
    local along = natiny.quat.from_euler(0, heading, 0) * vec3(width, 0, 0)
    for row = 0, rows - 1 do
        for i = 1, rows - row do
            local at = along * (i - (rows - row + 1) / 2) + vec3(0, (row + 0.5) * height, 0) + foot
            clutter.add(name, at, heading + 5 * math.sin(i * 5 + row * 9))
        end
    end
    return clutter.add("jar", vec3(0, rows * height + 0.3, 0) + foot)
end

---Curves a row of dominoes round the fountain, and returns a jar that stands on the last.
---@return NatinyBody
local function dominoes()
    local at = vec3()
    for degrees = 24, 105, 9 do
        at = natiny.quat.from_euler(0, degrees, 0) * vec3(0, 0.6, 4.8) + vec3(0, 0, 1)
        clutter.add("domino", at, degrees + 90)
    end
    return clutter.add("jar", at + vec3(0, 0.9, 0))
end

local rope_mesh, rope_material = natiny.mesh.cylinder(0.015, 1.6, 6), natiny.preset.lit()

---Returns a jar that swings under an arch.
---@return NatinyBody
local function pendulum(x, y, z)
    local jar = clutter.add("jar", { x, y - 1.85, z })
    local rope = natiny.model.create(rope_mesh, rope_material)
    natiny.model.set_color(rope, 0.3, 0.18, 0.08)
    entity.set_parent(rope, jar)
    entity.move(rope, WORLD, 0, 1.05, 0)
    natiny.joint.hinge(jar, yard.walls, x, y, z, 0, 0, 1)
    physics.set_damping(jar, 0, 0)
    physics.set_velocity(jar, 2.4, 0, 0)
    return jar
end

---Clears the courtyard and sets everything up again. Returns the jars.
---@return NatinyBody[]
function clutter.arrange()
    for body in pairs(clutter.kinds) do
        clutter.remove(body)
    end
    return {
        pyramid("crate", 3, vec3(-5.4, 0, 2.2), 25, 0.68, 0.6),
        dominoes(),
        pendulum(-9, 3.75, -1.5),
        pyramid("barrel", 2, vec3(10.9, 0, 7.5), 90, 0.7, 0.9),
        clutter.add("jar", { 7.8, 5.87, -1.5 }), -- On the balcony.
        clutter.add("jar", { 8.6, 10.6, -13.32 }), -- In the belfry.
    }
end

return clutter
