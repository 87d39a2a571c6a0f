-- A car that faces +X. A wheel hangs on a sprung slider, a hinge that steers and one that drives.
local natiny = require("natiny")
local parts = require("parts")
local entity, joint, physics = natiny.entity, natiny.joint, natiny.physics

local WHEEL = 0.42 -- Its radius.
local TOP_SPEED = 14 -- Metres a second.
local TORQUE, BRAKING, ROLLING = 220, 500, 30 -- Newton metres at each wheel.
local FULL_LOCK = 30 -- Degrees.
local CAR_LAYER = 2 -- The car's parts pass through each other.

---@class Car
---@field body NatinyBody
---@field axles NatinyJoint[]
---@field kingpins NatinyJoint[] Of the front wheels.
---@field steering number
local Car = {}
Car.__index = Car

---@param body NatinyBody
---@return NatinyBody
local function as_car_part(body)
    physics.set_layers(body, CAR_LAYER, physics.ALL_LAYERS ~ CAR_LAYER)
    return body
end

---A hidden link. It is as heavy and wide as a wheel, since a light one would make the joints soft.
---@param at number[]
---@return NatinyBody
local function make_link(at)
    local link = physics.sphere(0.5)
    entity.set_position(link, entity.SPACE_WORLD, table.unpack(at))
    physics.set_mass(link, 25)
    physics.set_layers(link, 0, 0)
    return link
end

---@param x number
---@param y number
---@param z number
---@param steers boolean
function Car:add_wheel(x, y, z, steers)
    local hub = make_link({ x, y, z })
    local spring = joint.slider(self.body, hub, 0, 1, 0)
    joint.set_spring(spring, 9000, 900, -0.08)
    joint.set_limits(spring, -0.15, 0.2)
    if steers then
        local strut = hub
        hub = make_link({ x, y, z })
        table.insert(self.kingpins, joint.hinge(strut, hub, x, y, z, 0, 1, 0))
    end
    local wheel = as_car_part(parts.add({
        shape = "cylinder",
        size = { WHEEL, 0.34 },
        at = { x, y, z },
        turn = { 90, 0, 0 },
        color = parts.COAL,
        mass = 25,
        friction = 2,
    }))
    parts.decorate(wheel, {
        shape = "cylinder",
        size = { 0.24, 0.37, 6 },
        at = { 0, 0, 0 },
        color = parts.CREAM,
    })
    table.insert(self.axles, joint.hinge(hub, wheel, x, y, z, 0, 0, -1))
end

---@param x number
---@param z number
---@return Car
function Car.new(x, z)
    local body = as_car_part(parts.add({
        shape = "cube",
        size = { 3.2, 0.5, 1.5 },
        at = { x, 0.7, z },
        color = parts.CORAL,
        mass = 1,
    }))
    physics.add_cube(body, 1.5, 0.5, 1.3, -0.3, 0.5, 0)
    physics.set_mass(body, 300)
    parts.decorate(body, {
        shape = "cube",
        size = { 1.5, 0.42, 1.3 },
        at = { -0.3, 0.46, 0 },
        color = parts.NAVY,
    })
    parts.decorate(body, {
        shape = "cube",
        size = { 1.6, 0.08, 1.4 },
        at = { -0.3, 0.71, 0 },
        color = parts.CREAM,
    })

    local car = setmetatable({ body = body, axles = {}, kingpins = {}, steering = 0 }, Car)
    for side = -1, 1, 2 do
        parts.decorate(body, {
            shape = "sphere",
            size = { 0.13 },
            at = { 1.57, 0.05, 0.5 * side },
            color = parts.GOLD,
        })
        car:add_wheel(x + 1.05, WHEEL, z + 0.95 * side, true)
        car:add_wheel(x - 1.05, WHEEL, z + 0.95 * side, false)
    end
    return car
end

---@param throttle number From -1 to 1.
---@param turn number From -1, right, to 1.
---@param brake boolean
---@param dt number
function Car:drive(throttle, turn, brake, dt)
    self.steering = self.steering + (turn * FULL_LOCK - self.steering) * math.min(6 * dt, 1)
    for _, kingpin in ipairs(self.kingpins) do
        joint.set_limits(kingpin, self.steering, self.steering)
    end
    local speed = brake and 0 or throttle * math.deg(TOP_SPEED / WHEEL)
    for _, axle in ipairs(self.axles) do
        joint.set_motor(axle, speed, brake and BRAKING or throttle ~= 0 and TORQUE or ROLLING)
    end
end

return Car
