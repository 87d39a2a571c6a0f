-- The playground example's machines work: joints under real loads.

local natiny = require("natiny")
for _, folder in ipairs({ "../api", "../../examples/playground" }) do
    natiny.resource.mount((arg[0]:gsub("[^/]*$", folder, 1)))
end
local support = require("support")
local Car, make_bridge, make_ragdoll = require("car"), require("bridge"), require("ragdoll")
local physics, entity, near = natiny.physics, natiny.entity, support.near

local function test(name, body)
    support.test(name, function()
        physics.shutdown()
        physics.init()
        physics.plane(1000)
        body()
    end)
end

local function drive(car, ticks, throttle, turn, brake)
    for _ = 1, ticks do
        car:drive(throttle, turn, brake, 1 / 60)
        physics.step()
        assert(select(2, entity.get_up(car.body)) > 0.85, "it tipped over")
    end
    local x, _, z = physics.get_velocity(car.body)
    return math.sqrt(x * x + z * z)
end

test("the car reaches its speed in a straight line, and stops", function()
    local car = Car.new(0, 0)
    near(drive(car, 360, 1, 0), 14, 0.3)
    near(select(3, entity.get_position(car.body)), 0, 1)
    near(drive(car, 180, 0, 0, true), 0, 0.05)
end)

test("the car turns as its wheelbase and lock say", function()
    local car = Car.new(0, 0)
    local speed = drive(car, 240, 0.25, 1)
    local radius = speed / math.rad((select(2, physics.get_angular_velocity(car.body))))
    near(radius, 2.1 / math.tan(math.rad(30)), 2.5) -- All four wheels drive alike, so it runs wide.
    drive(car, 240, 1, 1)
end)

test("the car crosses the bridge", function()
    make_bridge(12, 0)
    local car = Car.new(0, 0)
    for _ = 1, 600 do
        drive(car, 1, 0.3, 0)
        local x, y = entity.get_position(car.body)
        assert(x < 12 or x > 22 or y > 1.8, "it fell through")
    end
    assert(entity.get_position(car.body) > 32)
end)

test("a ragdoll falls, stays in one piece and sleeps", function()
    make_ragdoll(0, 3, 0, { 1, 1, 1 })
    local limbs = physics.overlap_sphere(2, 0, 4, 0)
    support.equal(#limbs, 11)
    physics.apply_impulse(limbs[1], 20, 0, 30)
    physics.step(600)
    local x, _, z = entity.get_position(limbs[1])
    support.equal(#physics.overlap_sphere(2, x, 0.01, z), 12)
    support.equal(physics.get_awake(limbs[1]), false)
end)

support.finish()
