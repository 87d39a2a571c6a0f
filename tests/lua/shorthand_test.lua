-- A vector in place of its numbers, and a path in place of a resource.

package.path = arg[1] .. "/?.lua"

local natiny = require("natiny")
local suite = require("suite")

local test, equal, raises = suite.test, suite.equal, suite.raises
local entity, physics, vec3, WORLD = natiny.entity, natiny.physics, natiny.vec3, natiny.SPACE_WORLD

assert(natiny.backend.init("none"))

test("any table with the axes, or with as many numbers, is a vector", function()
    local node = natiny.pivot.create()
    for _, place in ipairs({ vec3(1, 2, 3), { 1, 2, 3 }, { x = 1, y = 2, z = 3, health = 9 } }) do
        entity.set_position(node, WORLD, 0, 0, 0)
        entity.set_position(node, WORLD, place)
        equal(vec3(entity.get_position(node)), vec3(1, 2, 3))
    end
    local half_turn = natiny.quat(0, 1, 0, 0)
    entity.set_quaternion(node, WORLD, half_turn)
    equal(natiny.quat(entity.get_quaternion(node)), half_turn)
    local x, y = natiny.camera2d.world_to_screen({ zoom = 2 }, { x = 3, y = 4, w = 8, h = 8 })
    equal(natiny.vec2(x, y), natiny.vec2(6, 8))
end)

test("vectors mix with numbers, and what follows them keeps its meaning", function()
    assert(physics.init())
    local ball = physics.sphere(1)
    local from, down = vec3(0, 5, 0), vec3(0, -1, 0)
    equal(physics.raycast(from, down).distance, 4.0)
    equal(physics.raycast(0, 5, 0, down).distance, 4.0)
    equal(physics.raycast(from, 0, -1, 0, 4.5).distance, 4.0)
    equal(physics.raycast(from, down, 3.5), nil)
    equal(physics.overlap_sphere(4.5, from)[1], ball)
    equal(physics.overlap_sphere(4.5, from, 2)[1], nil)
    physics.cube(vec3(1, 6, 1))
    equal(physics.raycast(from, down).distance, 2.0)
end)

test("a vector may lack the numbers that have defaults", function()
    local noise = natiny.noise
    equal(noise.perlin(natiny.vec2(0.5, 0.25), 7), noise.perlin(0.5, 0.25, 0, 7))
end)

test("a table that is not such a vector is refused", function()
    local node = natiny.pivot.create()
    raises("no number for 'z'", entity.set_position, node, WORLD, natiny.vec2(1, 2))
    raises("no number for 'y'", entity.set_position, node, WORLD, { 1, "2", 3 })
    raises("more than 3 numbers", entity.set_position, node, WORLD, { 1, 2, 3, 4 })
    raises("more than 3 numbers", entity.set_rotation, node, WORLD, natiny.quat())
end)

test("a path is loaded, used and freed", function()
    local path = os.tmpname()
    assert(natiny.image.save(natiny.image.create(3, 2), path))
    local before = natiny.resource.from_data("")
    natiny.resource.destroy(before)

    local texture = natiny.texture.create(path)
    equal(natiny.texture.get_width(texture), 3)
    equal(natiny.texture.update(texture, path), true)
    raises(path, natiny.font.create, path, 12)
    raises("number expected", natiny.font.create, path)
    os.remove(path)
    raises("not found", natiny.texture.create, path)
    raises("zero byte", natiny.texture.create, "a\0b")

    -- A handle's low bits are its slot, which is free again only if no resource was left in it.
    equal(natiny.resource.from_data("") & 0xffffff, before & 0xffffff)
end)

suite.finish()
