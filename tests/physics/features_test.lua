-- Queries, events, joints, characters and snapshots through the public API.

local natiny = require("natiny")
natiny.resource.mount((arg[0]:gsub("[^/]*$", "../api", 1)))
local support = require("support")
local physics, entity = natiny.physics, natiny.entity
local joint, character = natiny.joint, natiny.character
local equal, near, logs, raises = support.equal, support.near, support.logs, support.raises

local function test(name, body)
    support.test(name, function()
        physics.shutdown()
        physics.init()
        body()
    end)
end

local function put(body, x, y, z)
    entity.set_position(body, entity.SPACE_WORLD, x, y, z)
    return body
end

local function height(body)
    return (select(2, entity.get_position(body)))
end

local function take_events()
    local events = {}
    for event in physics.next_event do
        events[#events + 1] = event
    end
    return events
end

test("casts find the nearest body in their mask", function()
    local ground, ball = physics.plane(10), put(physics.sphere(), 0, 3, 0)
    physics.set_layers(ball, 2)
    local hit = physics.raycast(0.6, 10, 0, 0, -5, 0)
    equal(hit.body, ball)
    near(hit.y, 3.8, 1e-3)
    near(hit.nx, 0.6, 1e-3)
    near(hit.distance, 6.2, 1e-3)
    equal(physics.raycast(0, 3, 0, 0, -1, 0).body, ground) -- From inside the ball.
    equal(physics.raycast(0, 10, 0, 0, -1, 0, 5.9), nil)
    equal(physics.raycast(0, 10, 0, 0, -1, 0, 0), nil)
    equal(physics.raycast(0, 10, 0, 0, 0, 0), nil)
    equal(physics.raycast(5.1, 10, 0, 0, -1, 0), nil)
    equal(physics.cast_ray(0, 10, 0, 0, -1, 0, 99, 1).body, ground)
    near(physics.cast_sphere(0.5, 0, 10, 0, 0, -1, 0).distance, 5.5, 1e-3)
    near(physics.cast_capsule(0.5, 3, 0, 10, 0, 0, -1, 0, 99, 1).distance, 8.5, 1e-3)
    physics.set_sensor(ball, true)
    equal(physics.raycast(0, 10, 0, 0, -1, 0).body, ground)
end)

test("overlaps list each body once", function()
    for i = 1, 200 do
        local body = put(physics.sphere(0.1), i, 0, 0)
        physics.add_cube(body, 0.2, 0.2, 0.2, 0, 0.2, 0)
        physics.set_layers(body, i % 2 + 1)
    end
    equal(#physics.overlap_sphere(1, 10, 0, 0), 3)
    equal(#physics.overlap_sphere(1, 10, 0, 0, 2), 2)
    equal(#physics.overlap_capsule(0.5, 4, 10, 2.25, 0), 1)
    equal(#physics.overlap_capsule(0.5, 4, 10, 2.35, 0), 0)
    equal(#physics.overlap_cube(500, 1, 1, 0, 0, 0), 200)
end)

test("added shapes have their places and rotations", function()
    local body = physics.sphere(0.1)
    physics.add_cylinder(body, 0.5, 4, 10, 0, 0, 0, 0, 90)
    physics.add_capsule(body, 0.5, 4, -10, 0, 0)
    physics.add_hull(body, natiny.mesh.cube(2), 0, 0, 10, 45, 0, 0)
    near(physics.raycast(20, 0, 0, -1, 0, 0).x, 12, 1e-3)
    near(physics.raycast(-10, 9, 0, 0, -1, 0).y, 2, 1e-3)
    near(physics.raycast(0, 9, 10, 0, -1, 0).y, math.sqrt(2), 1e-3)
end)

test("layers decide what collides", function()
    physics.set_layers(physics.plane(10), 4)
    local solid, ghost = put(physics.cube(), 2, 1, 0), put(physics.cube(), -2, 1, 0)
    physics.set_layers(ghost, 1, physics.ALL_LAYERS ~ 4)
    physics.step(60)
    near(height(solid), 0.5, 0.002)
    assert(height(ghost) < -3)
end)

test("events tell of sensors, contacts and destruction, and unread ones go", function()
    local ground, zone = physics.plane(10), put(physics.cube(), 0, 2, 0)
    physics.set_type(zone, physics.BODY_STATIC)
    physics.set_sensor(zone, true)
    local ball = put(physics.sphere(0.25), 0, 4, 0)
    physics.step(90)
    local events = take_events()
    equal(#events, 3)
    for i, kind in ipairs({ physics.SENSOR_BEGIN, physics.SENSOR_END, physics.CONTACT_BEGIN }) do
        equal(events[i].type, kind)
        equal(events[i].a, i < 3 and zone or ground)
        equal(events[i].b, ball)
    end
    near(events[3].ny, 1)
    assert(events[3].impulse > 0)

    physics.destroy(ball)
    physics.step()
    equal(take_events()[1].type, physics.CONTACT_END)
    put(physics.cube(), 0, 0.5, 0)
    physics.step()
    physics.step()
    equal(#take_events(), 0)
end)

test("joints speak degrees and metres", function()
    local door, lift = physics.cube(), put(physics.cube(), 5, 0, 0)
    local hinge, slider = joint.hinge(0, door, 0, 0, 0, 0, 2, 0), joint.slider(0, lift, 0, 1, 0)
    joint.set_motor(hinge, 30, 1e4)
    joint.set_limits(hinge, -10, 45)
    joint.set_spring(slider, 98100, 20000, 1)
    physics.step(60)
    near(select(2, entity.get_rotation(door)), 30, 0.1)
    physics.step(60)
    near(joint.get_position(hinge), 45, 1)
    near(joint.get_position(slider), 0.9, 0.01)
    near(joint.get_load(slider), 9810, 20)
    joint.clear_limits(hinge)
    physics.step(60)
    near(joint.get_position(hinge), 75, 1)

    logs("a hinge joint has no cone", joint.set_cone, hinge, 10)
    logs("the upper limit is", joint.set_limits, slider, 1, 0)
    raises("joined to itself", joint.weld, door, door, 0, 0, 0)
    raises("the axis has no length", joint.slider, door, lift, 0, 0, 0)
    physics.destroy(door)
    logs("joint", joint.get_position, hinge)
end)

test("a rope breaks when a grab pulls too hard", function()
    local ball = put(physics.sphere(0.1), 0, -1, 0)
    local rope = joint.distance(0, ball, 0, 0, 0, 0, -1, 0)
    joint.set_breaking(rope, 100)
    local grab = joint.grab(ball, 0, -1, 0)
    physics.step(30)
    equal(joint.get_broken(rope), false)
    joint.set_target(grab, 0, -3, 0)
    physics.step(60)
    equal(take_events()[1].joint, rope)
    equal(joint.get_broken(rope), true)
    near(height(ball), -3, 0.02)
    joint.destroy(grab)
    joint.destroy(rope)
end)

test("a character walks through a sensor, jumps, and keeps its entity's rotation", function()
    local ground, zone = physics.plane(20), put(physics.cube(), 2, 1, 0)
    physics.set_type(zone, physics.BODY_STATIC)
    physics.set_sensor(zone, true)
    local player = put(character.create(), 0, 0.9, 0)
    entity.set_rotation(player, entity.SPACE_WORLD, 80, 0, 0)
    character.walk(player, 4, 0)
    physics.step(60)
    equal(character.get_ground(player), ground)
    near(select(2, character.get_ground_normal(player)), 1)
    near(physics.get_velocity(player), 4, 0.01)
    near(height(player), 0.91, 0.002)
    near(entity.get_rotation(player), 80)
    equal(#take_events(), 2)
    character.jump(player, 3)
    physics.step(5)
    equal(character.get_ground(player), nil)
    logs("not a character", character.jump, zone, 1)
    logs("always kinematic", physics.set_type, player, physics.BODY_DYNAMIC)
end)

test("a snapshot takes the entities back, and the same follows", function()
    physics.plane(50)
    local boxes = {}
    for i = 1, 20 do
        boxes[i] = put(physics.cube(), math.sin(i), 1.2 * i, math.cos(i) / 2)
    end
    local function describe()
        local parts = {}
        for i, box in ipairs(boxes) do
            parts[i] = string.pack("fff", entity.get_position(box))
        end
        return table.concat(parts)
    end
    physics.step(40)
    local snapshot, before = physics.save_snapshot(), describe()
    physics.step(60)
    local after = describe()
    local extra = physics.sphere()
    raises("does not have the bodies", physics.restore_snapshot, snapshot)
    physics.destroy(extra)
    equal(physics.restore_snapshot(snapshot), true)
    equal(describe(), before)
    physics.step(60)
    equal(describe(), after)
    equal(physics.save_snapshot(snapshot), snapshot)
    physics.destroy_snapshot(snapshot)
    raises("snapshot", physics.restore_snapshot, snapshot)
end)

test("a box's outline is its twelve edges", function()
    physics.cube(1, 2, 3)
    local lines, length = physics.get_lines(), 0
    equal(#lines, 12 * 9)
    for i = 1, #lines, 9 do
        for axis = 0, 2 do
            length = length + math.abs(lines[i + axis] - lines[i + axis + 3])
        end
    end
    near(length, 24)
end)

test("a slow impact bounces only above the threshold, which a snapshot keeps", function()
    physics.set_gravity(0, 0, 0)
    physics.set_type(physics.cube(), physics.BODY_STATIC)
    local ball = physics.sphere(0.1)
    physics.set_material(ball, 0, 0.8, 1000)
    local function rebound()
        put(ball, 0.7, 0, 0)
        physics.set_velocity(ball, -0.5, 0, 0)
        physics.step(25)
        return (physics.get_velocity(ball))
    end
    near(rebound(), 0, 0.01)
    local snapshot = physics.save_snapshot()
    physics.set_bounce_threshold(0.1)
    logs("the speed", physics.set_bounce_threshold, -1)
    near(rebound(), 0.4, 0.01)
    physics.restore_snapshot(snapshot)
    near(rebound(), 0, 0.01)
end)

test("a body sleeps and wakes when told, or never sleeps", function()
    physics.plane(20)
    local box = put(physics.cube(), 0, 1, 0)
    physics.set_awake(box, false)
    physics.step(10)
    equal(height(box), 1.0)
    physics.set_awake(box, true)
    physics.step(120)
    near(height(box), 0.5, 0.01)
    equal(physics.get_awake(box), false)
    physics.set_can_sleep(box, false)
    physics.step(120)
    equal(physics.get_awake(box), true)
    physics.set_can_sleep(box, true)
    physics.step(60)
    equal(physics.get_awake(box), false)
end)

test("the gravity scale multiplies the fall of a body and of a character", function()
    for i, body in ipairs({ physics.sphere(), character.create() }) do
        physics.set_gravity_scale(put(body, 10 * i, 0, 0), -0.5)
        physics.step(60)
        near(height(body), 9.81 / 4, 0.02)
    end
end)

test("a character's step height and slope decide what it climbs", function()
    physics.plane(100)
    physics.set_type(put(physics.cube(20, 1, 2), 11, 0, 0), physics.BODY_STATIC)
    local ramp = put(physics.plane(20, 2), 1, 0, 10)
    entity.set_rotation(ramp, entity.SPACE_WORLD, 0, 0, 30)
    local function climb(z, set, value)
        local player = put(character.create(), 0, 0.91, z)
        set(player, value)
        character.walk(player, 2, 0)
        physics.step(90)
        local gained = height(player) - 0.91
        physics.destroy(player)
        return gained
    end
    near(climb(0, character.set_step_height, 0.4), 0, 0.01)
    near(climb(0, character.set_step_height, 0.6), 0.5, 0.01)
    near(climb(10, character.set_max_slope, 25), 0, 0.05)
    assert(climb(10, character.set_max_slope, 35) > 0.8)
end)

test("a ball joint's spring holds a torque at the angle that its stiffness gives", function()
    physics.set_gravity(0, 0, 0)
    local ball = physics.sphere(0.1)
    joint.set_spring(joint.ball(0, ball, 0, 0, 0, 1, 0, 0), 10, 1, 0)
    for _ = 1, 60 do
        physics.apply_torque(ball, 0, 2, 0)
        physics.step(1)
    end
    near(select(2, entity.get_rotation(ball)), math.deg(2 / 10), 0.3)
end)

support.finish()
