-- Particles: where the laws of motion put them, how many there are, and how they are drawn.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "?.lua", 1)

local natiny = require("natiny")
local support = require("support")

local particles, render = natiny.particles, natiny.render
local test, equal, near = support.test, support.equal, support.near
local BLACK, WHITE, RED, GREEN = support.BLACK, support.WHITE, support.RED, support.GREEN

local square = support.texture(1, 1, WHITE)

---Makes a seeded system of opaque white squares.
local function create(settings, make)
    settings.texture = settings.texture or square
    local system = (make or particles.create_2d)(settings)
    particles.set_seed(system, 1)
    particles.set_colors(system, { "white" })
    return system
end

local function draw(system, before)
    return support.draw(64, 64, function()
        (before or tostring)(0)
        render.particles(system)
    end)
end

local function expect_box(picture, left, top, width, height, color)
    picture:expect(function(x, y)
        return support.within(x, y, left, top, width, height) and (color or WHITE) or BLACK
    end, 1)
end

test("a particle follows a parabola, in steps of any size", function()
    for _, steps in ipairs({ 1, 7, 100 }) do
        local system = create({ life = 3, direction_x = 1, speed = 20, gravity_y = 20, size = 4 })
        particles.burst(system, 1, 10, 10)
        for _ = 1, steps do
            particles.update(system, 2 / steps)
        end
        expect_box(draw(system), 48, 48, 4, 4)
    end
end)

test("a new direction is for later births", function()
    local system = create({ life = 3, direction_x = 1, speed = 20, size = 4 })
    particles.set_direction(system, 0, 5)
    particles.burst(system, 1, 10, 10)
    particles.set_direction(system, -1, 0)
    particles.update(system, 2)
    expect_box(draw(system), 8, 48, 4, 4)
end)

test("births fill a box of the whole sides that are given", function()
    local system = create({ limit = 4000, box_w = 18, box_h = 6, size = 3 })
    particles.burst(system, 4000, 32.5, 32.5)
    expect_box(draw(system), 22, 28, 21, 9)
end)

test("drag stops a particle after speed / drag", function()
    for _, steps in ipairs({ 1, 50 }) do
        local system = create({ life = 9, direction_y = 5, speed = 120, drag = 4, size = 4 })
        particles.burst(system, 1, 10, 10)
        for _ = 1, steps do
            particles.update(system, 5 / steps)
        end
        expect_box(draw(system), 8, 38, 4, 4)
    end
end)

test("as many live as are born in a life, at any frame rate, up to the limit", function()
    for _, steps in ipairs({ 1, 30, 977 }) do
        local system = create({ rate = 100, life = 0.5 })
        for _ = 1, steps do
            particles.update(system, 3.003 / steps)
        end
        equal(particles.get_count(system), 50)
        assert(particles.configure(system, { limit = 20, life = 0.5 }))
        particles.burst(system, 4e9, 0, 0)
        equal(particles.get_count(system), 20)
        particles.update(system, 0.5)
        equal(particles.get_count(system), 0)
    end
    local flood = create({ rate = 1e9 })
    particles.update(flood, 1e9)
    equal(particles.get_count(flood), 1000)
    particles.clear(flood)
    equal(particles.get_count(flood), 0)
end)

test("move_to leaves a trail, and set_position does not", function()
    for name, left in pairs({ move_to = 12, set_position = 48 }) do
        local system = create({ rate = 10, life = 2, size = 4 })
        particles.set_position(system, 10, 10)
        particles[name](system, 50, 10)
        particles.update(system, 1)
        expect_box(draw(system), left, 8, 52 - left, 4)
    end
end)

test("colour, size and frame follow the age", function()
    local frames = support.texture(64, 16, function(x)
        return x < 30 and BLACK or WHITE
    end)
    local system = create({ life = 4, size = 16, texture = frames, columns = 2 })
    particles.set_colors(system, { "blue", { 1, 0, 0 }, natiny.color(0, 1, 0) })
    particles.set_sizes(system, { 0.5, 2.5 })
    particles.burst(system, 1, 32, 32)
    particles.update(system, 3)
    expect_box(draw(system), 16, 24, 32, 16, { 128, 128, 0 })
end)

test("a stretched particle trails behind itself", function()
    local system = create({ life = 9, direction_y = -1, speed = 20, stretch = 0.5, size = 4 })
    particles.burst(system, 1, 32, 50)
    particles.update(system, 1)
    expect_box(draw(system), 30, 28, 4, 14)
end)

test("a spread fills its arc and no more, and a seed repeats it", function()
    local function spray()
        local system = create({ life = 2, direction_x = 1, spread = 30, speed = 40, size = 2 })
        particles.burst(system, 500, 4, 32)
        particles.update(system, 1)
        return (draw(system))
    end
    local picture, widest = spray(), 0
    for y = 0, 63 do
        for x = 0, 63 do
            if picture:at(x, y) > 0 then
                near(math.sqrt((x - 3.5) ^ 2 + (y - 31.5) ^ 2), 40, 1.5)
                widest = math.max(widest, math.abs(math.deg(math.atan(y - 31.5, x - 3.5))))
            end
        end
    end
    near(widest, 30, 2.5)
    assert(spray().data == picture.data)
end)

test("additive particles add up in one call, and leave no material bound", function()
    local system = create({ size = 64, blend = natiny.material.BLEND_ADD })
    particles.set_colors(system, { { 0.4, 0, 0.2, 0.5 } })
    particles.burst(system, 3, 32, 32)
    local picture, calls = support.draw(64, 64, function()
        render.particles(system)
        render.set_color(0, 1, 0)
        render.rectangle(0, 0, 8, 64)
    end)
    picture:expect(function(x)
        return x < 8 and GREEN or { 153, 0, 77 }
    end, 2)
    equal(calls, 2)
end)

test("the built-in dot is round and soft", function()
    local system = particles.create_2d({ size = 64 })
    particles.burst(system, 1, 32, 32)
    local picture = draw(system)
    picture:check(32, 32, WHITE, 1)
    picture:check(48, 32, { 134, 134, 134 }, 4)
    picture:check(6, 6, BLACK)
end)

local camera = natiny.camera.create()
natiny.entity.set_position(camera, natiny.SPACE_WORLD, 10, 0, 0)
natiny.entity.look_at(camera, 0, 0, 0)

test("in 3D they face the camera, far ones first, behind what is nearer", function()
    local system = create({ life = 2, size = 4 }, particles.create_3d)
    particles.set_colors(system, { "red", "lime", "lime" })
    particles.burst(system, 1, 1, 0, 0)
    particles.update(system, 1)
    particles.burst(system, 1, -1, 0, -2)
    local picture, calls = draw(system, function()
        natiny.camera.bind(camera)
    end)
    picture:check(36, 32, GREEN)
    picture:check(49, 32, RED)
    picture:check(32, 10, BLACK)
    equal(calls, 1)

    local wall = natiny.mesh.cube(1, 50, 50)
    for x, color in pairs({ [3] = WHITE, [-3] = GREEN }) do
        draw(system, function()
            natiny.camera.bind(camera)
            render.mesh(wall, x, 0, 0)
        end):check(32, 32, color)
    end
end)

test("in 3D a colour over 1 reaches a float surface", function()
    local system = create({ size = 99, blend = natiny.material.BLEND_ADD }, particles.create_3d)
    particles.set_colors(system, { { 4, 2, 0 } })
    particles.burst(system, 2, 0, 0, 0)
    local surface = natiny.surface.create(8, 8, natiny.surface.RGBA16F)
    support.draw(8, 8, function()
        natiny.surface.bind(surface, function()
            render.clear()
            natiny.camera.bind(camera)
            render.particles(system)
        end)
    end)
    support.take(natiny.surface.read_pixels(surface)):check(4, 4, { 8, 4, 0 }, 0.01)
end)

test("mistakes are named", function()
    support.raises("life is -1", particles.create_2d, { life = -1 })
    support.raises("'lifetime'; the nearest is 'life'", particles.create_3d, { lifetime = 2 })
    support.raises("'sped'; the nearest is 'speed'", particles.configure, 0, { sped = 2 })
    support.raises("gravity_y is", particles.create_3d, { gravity_y = 0 / 0 })
    support.raises("the most is 1000000", particles.create_2d, { limit = 1e9 })
    support.raises("no blend mode", particles.create_2d, { blend = 9 })
    support.raises("not a living texture", particles.create_2d, { texture = camera })

    local texture = support.texture(1, 1, RED)
    local system = create({ texture = texture }, particles.create_3d)
    support.logs("dt is inf", particles.update, system, math.huge)
    support.logs("x is", particles.burst, system, 1, 0 / 0, 0)
    support.logs("from 1 to 16", particles.set_sizes, system, {})
    support.logs("a channel is -1", particles.set_colors, system, { { -1, 0, 0 } })
    support.raises("must be a colour", particles.set_colors, system, { { 1, 1 } })
    support.logs("need a camera", draw, system)
    natiny.texture.destroy(texture)
    support.logs("texture was destroyed", draw, system)
    particles.destroy(system)
    support.logs("was destroyed", particles.update, system, 1)
end)

support.finish()
