-- Bodies through the public API: the loop, entities, and bad arguments. A frame is 0.0125 s.

local natiny = require("natiny")
assert(natiny.physics.init()) -- Too early: starting the backend ends this world.
natiny.resource.mount((arg[0]:gsub("[^/]*$", "../api", 1)))
local support = require("support")
local physics, entity = natiny.physics, natiny.entity
local equal, near, logs, raises = support.equal, support.near, support.logs, support.raises
local WORLD, LOCAL = entity.SPACE_WORLD, entity.SPACE_LOCAL

local function test(name, body)
    support.test(name, function()
        physics.shutdown()
        equal(physics.init(), true)
        body()
    end)
end

local function put(body, x, y, z, type)
    physics.set_type(body, type or physics.BODY_DYNAMIC)
    entity.set_position(body, WORLD, x, y, z)
    return body
end

local function check_at(node, x, y, z, tolerance)
    local px, py, pz = entity.get_position(node, WORLD)
    near(px, x, tolerance)
    near(py, y, tolerance)
    near(pz, z, tolerance)
end

local function run_frames(count, each)
    local frame = 0
    natiny.backend.loop(function(dt)
        frame = frame + 1
        if each then
            each(frame, dt)
        end
        if frame == count then
            natiny.backend.quit()
        end
    end)
end

support.test("before init, calls fail with a message", function()
    raises("physics is not running", physics.cube)
    equal(logs("not running", physics.raycast, 0, 0, 0, 0, -1, 0), nil)
    equal(logs("not running", physics.get_velocity, 1), 0.0)
end)

test("the default sizes give their masses and rest at their heights", function()
    physics.plane(50)
    local cases = {
        { physics.cube(), 1, 0.5 },
        { physics.cube(2), 8, 1 },
        { physics.sphere(), 4 / 3 * math.pi, 1 },
        { physics.cylinder(), 2 * math.pi, 1 },
        { physics.capsule(), math.pi / 4 + math.pi / 6, 1 },
        { physics.capsule(0.5, 0.2), math.pi / 6, 0.5 },
        { physics.hull(natiny.mesh.cube(1, 2, 3)), 6, 1 },
    }
    for i, case in ipairs(cases) do
        put(case[1], 3 * i, 2, 0)
    end
    physics.step(120)
    for i, case in ipairs(cases) do
        near(physics.get_mass(case[1]), 1000 * case[2], 0.01)
        check_at(case[1], 3 * i, case[3], 0, 0.01)
        equal(physics.get_awake(case[1]), false)
    end
end)

test("a mesh and a height field collide, and cannot be dynamic", function()
    local mesh = natiny.mesh.cube(4)
    local block = physics.mesh(mesh)
    natiny.mesh.destroy(mesh)
    local ball = put(physics.sphere(0.5), 0, 4, 0)
    logs("cannot be dynamic", physics.set_type, block, physics.BODY_DYNAMIC)
    local ramp = physics.height_field({ 0, 1, 2, 4, 5, 6 }, 3, 2, 2)
    entity.set_position(ramp, WORLD, 20, 0, 0)
    physics.step(60)
    check_at(ball, 0, 2.5, 0, 0.002)
    near(physics.raycast(20.5, 9, 0.5, 0, -1, 0).y, 4.5)
end)

test("ticks come 60 times a second, before the frame's callback", function()
    local ticks, ball = 0, physics.sphere()
    physics.set_tick_callback(function(dt)
        near(dt, 1 / 60)
        ticks = ticks + 1
    end)
    run_frames(80, function(frame)
        equal(ticks, frame * 3 // 4)
        near(select(2, physics.get_velocity(ball)), -9.81 * ticks / 60, 1e-3)
    end)
    physics.set_tick_rate(240)
    physics.set_tick_callback(function()
        ticks = ticks + 1
    end)
    run_frames(10)
    equal(ticks, 90)
    physics.set_paused(true)
    run_frames(10)
    equal(ticks, 90)
end)

test("the tick callback may raise or shut down, but not step", function()
    physics.set_tick_callback(function()
        error("from the tick")
    end)
    raises("from the tick", physics.step, 3)
    raises("from the tick", run_frames, 9)
    physics.set_tick_callback(physics.shutdown)
    physics.step(3)
    physics.init()
    physics.set_tick_callback(function()
        physics.step()
    end)
    logs("from the tick callback", physics.step)
end)

test("a force lasts for its frame", function()
    physics.set_gravity(0, 0, 0)
    local box = physics.cube()
    physics.set_mass(box, 2)
    run_frames(84, function(frame)
        physics.apply_force(box, frame <= 80 and 6 or 0, 0, 0)
    end)
    near(physics.get_velocity(box), 3, 1e-3)
end)

test("an impulse off the centre turns a body about its free axes", function()
    physics.set_gravity(0, 0, 0)
    local box = physics.cube()
    physics.set_rotation_locks(box, true, false, true)
    physics.set_position_locks(box, false, true, false)
    physics.apply_impulse_at(box, 0, 500, -1000, 0.5, 0, 0)
    local x, y, z = physics.get_angular_velocity(box)
    near(x, 0)
    near(y, math.deg(3), 0.01)
    near(z, 0)
    physics.set_fixed_rotation(box, true)
    entity.set_rotation(box, WORLD, 0, 400, 0)
    physics.step(60)
    check_at(box, 0, 0, -1, 1e-4)
    equal(select(2, entity.get_rotation(box, LOCAL)), 400.0)
end)

test("interpolation is smooth, and turning leaves it alone", function()
    physics.set_gravity(0, 0, 0)
    local smooth, plain = physics.sphere(), put(physics.sphere(), 0, 5, 0)
    physics.set_interpolation(smooth, true)
    physics.set_velocity(smooth, 6, 0, 0)
    physics.set_velocity(plain, 6, 0, 0)
    run_frames(20, function(frame, dt)
        near(entity.get_position(smooth), math.max(6 * (frame * dt - 1 / 60), 0), 1e-4)
        near(entity.get_position(plain), frame * 3 // 4 / 10, 1e-4)
        entity.set_rotation(smooth, WORLD, 0, frame, 0)
    end)
    entity.set_position(smooth, WORLD, 100, 0, 0)
    run_frames(1)
    near(entity.get_position(smooth), 100)
end)

test("a body under a moved, turned and scaled parent is simulated in the world", function()
    physics.plane(100)
    local parent, box = natiny.pivot.create(), physics.cube()
    entity.set_parent(box, parent)
    entity.set_position(box, LOCAL, 1, 1, 0)
    entity.set_scale(parent, 2, 2, 2)
    entity.set_rotation(parent, WORLD, 0, 90, 0)
    physics.step(90)
    check_at(box, 0, 0.5, -2, 0.002)
    for x = 5, 10, 5 do
        entity.set_position(parent, WORLD, x, 0, 0)
        equal(physics.raycast(x, 9, -2, 0, -1, 0).body, box)
    end
    entity.destroy(parent)
    near(physics.raycast(10, 9, -2, 0, -1, 0).y, 0)
end)

test("a falling body carries models and kinematic bodies, but not dynamic ones", function()
    physics.plane(100)
    local parent = put(physics.cube(), 0, 5, 0)
    local model, resting = natiny.pivot.create(parent), physics.cube()
    local follower = put(physics.sphere(0.2), 0, 3, 0, physics.BODY_KINEMATIC)
    entity.set_parent(follower, parent)
    entity.set_parent(resting, parent)
    entity.set_position(resting, WORLD, 4, 0.5, 0)
    run_frames(160)
    check_at(model, 0, 0.5, 0, 0.01)
    check_at(resting, 4, 0.5, 0, 0.002)
    check_at(follower, 0, 3.5, 0, 0.02)
    equal(physics.raycast(-9, 3.5, 0, 1, 0, 0).body, follower)
    physics.destroy(parent)
    equal(entity.get_alive(resting), false)
end)

test("a kinematic body that is moved each frame pushes", function()
    physics.plane(100)
    local pusher = put(physics.cube(), -2, 0.5, 0, physics.BODY_KINEMATIC)
    local box = put(physics.cube(), 0, 0.5, 0)
    physics.step(60)
    run_frames(240, function(_, dt)
        entity.move(pusher, WORLD, dt, 0, 0)
    end)
    check_at(pusher, 1, 0.5, 0, 1e-4)
    check_at(box, 2, 0.5, 0, 0.05)
end)

test("bad arguments are refused, and change nothing", function()
    physics.plane(10)
    local box = put(physics.cube(), 0, 0.5, 0)
    for _, bad in ipairs({ 0, -1, 0 / 0, math.huge }) do
        raises("the height is", physics.cube, 1, bad, 1)
        raises("the radius is", physics.sphere, bad)
        raises("the radius is", physics.capsule, bad, 1)
        raises("the height is", physics.cylinder, 1, bad)
        raises("the depth is", physics.plane, 1, bad)
        raises("the radius is", physics.add_sphere, box, bad)
        raises("the radius is", natiny.character.create, bad)
        logs("the density is", physics.set_material, box, 0.5, 0, bad)
        logs("the mass is", physics.set_mass, box, bad)
        logs("the rate is", physics.set_tick_rate, bad)
    end
    for _, bad in ipairs({ 0 / 0, math.huge, -1e30 }) do
        logs("gravity is", physics.set_gravity, 0, bad, 0)
        local names = "set_velocity set_angular_velocity set_damping set_material apply_torque "
            .. "apply_impulse apply_impulse_at apply_force apply_force_at"
        for name in names:gmatch("%S+") do
            logs(name .. ": the", physics[name], box, 1, bad, 1, 0, 0, 0)
        end
        logs("the origin is", physics.raycast, bad, 0, 0, 1, 0, 0)
        raises("point 1 is", physics.height_field, { 0, bad, 0, 0 }, 2, 1, 1)
        raises("the anchor is", natiny.joint.ball, 0, box, bad, 0, 0)
    end
    raises("two or more rows", physics.height_field, { 0, 0, 0 }, 2, 1, 1)
    raises("one plane", physics.hull, natiny.mesh.plane(1, 1))
    raises("not a mesh", physics.mesh, box)
    logs("a pivot, not a body", physics.destroy, natiny.pivot.create())
    entity.set_position(box, WORLD, 1e30, 0, 0)
    logs("beyond the limit", physics.step, 30)
    check_at(box, 0, 0.5, 0, 0.002)
end)

test("after shutdown a body is a plain entity", function()
    local box = put(physics.cube(), 1, 2, 3)
    physics.shutdown()
    physics.init()
    physics.step(10)
    check_at(box, 1, 2, 3)
    logs("was shut down", physics.set_velocity, box, 1, 0, 0)
    entity.move(box, WORLD, 1, 0, 0)
    entity.destroy(box)
end)

support.finish()
