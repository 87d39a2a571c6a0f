-- Skins, morph targets and animations, against the same arithmetic done here.

local natiny = require("natiny")
local t = require("studio")
local gltf = require("gltf")
local animation, entity, model = natiny.animation, natiny.entity, natiny.model
local mat4, vec3, LOCAL, WORLD = natiny.mat4, natiny.vec3, natiny.SPACE_LOCAL, natiny.SPACE_WORLD

local function about_z(degrees)
    return { 0, 0, math.sin(math.rad(degrees) / 2), math.cos(math.rad(degrees) / 2) }
end

local function world_of(node)
    return mat4(table.unpack(entity.get_matrix(node)))
end

-- ---- Vertices on the GPU

---Draws point N of a mesh into pixel N, with its position or its normal in the world as the colour.
local probe = natiny.material.create(natiny.shader.load(natiny.resource.from_data([[
    attribute vec3 position, normal;
    uniform mat4 mtx_world, mtx_view, mtx_normal;
    uniform float count, shows_normal;
    varying vec3 found;
    void vertex() {
        vec3 facing = normalize((mat3(mtx_normal) * normal) * mat3(mtx_view));
        found = shows_normal > 0.0 ? facing : (mtx_world * vec4(position, 1.0)).xyz;
        POSITION = vec4((float(VERTEX_INDEX) + 0.5) / count * 2.0 - 1.0, 0.0, 0.5, 1.0);
    }
    void fragment() { COLOR = vec4(found, 1.0); }
]])))

local function read_vertices(node, count, normals)
    natiny.material.set_constant(probe, "count", count)
    natiny.material.set_constant(probe, "shows_normal", normals and 1 or 0)
    return t.shoot(count, 1, function()
        natiny.camera.bind(t.camera)
        natiny.material.bind(probe)
        natiny.render.model(node)
    end)
end

local function random_triple(size, middle)
    local triple = {}
    for i = 1, 3 do
        triple[i] = (math.random() * 2 - 1) * size + (middle or 0)
    end
    return triple
end

local function random_turn()
    local turn = natiny.quat.from_euler(table.unpack(random_triple(180)))
    return { turn.x, turn.y, turn.z, turn.w }
end

---A cloud of points with two morph targets, on a chain of joints. A plain node is above the skin,
---and another lies between two joints. Its one animation holds the joints where they rest.
local function make_cloud(count, sets)
    local file, JOINTS = gltf.new(), { 2, 3, 5, 6, 7, 8, 9, 10 }
    local cloud =
        { positions = {}, normals = {}, joints = {}, weights = {}, binds = {}, morphs = {} }
    local nodes = {
        { name = "cloud", mesh = 0, skin = 0, translation = { 50, 0, 0 }, scale = { 1, 2, 3 } },
        { rotation = random_turn(), children = { 2 } },
    }
    for i = 2, 10 do
        nodes[i + 1] = {
            name = "n" .. i,
            translation = random_triple(1),
            rotation = random_turn(),
            scale = random_triple(0.2, 1),
            children = i < 10 and { i + 1 } or nil,
        }
    end
    for i = 1, #JOINTS do
        local x, y, z = table.unpack(random_triple(1))
        cloud.binds[i] = { 1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, x, y, z, 1 }
    end

    local attributes, targets = {}, {}
    for set = 1, sets do
        cloud.joints[set], cloud.weights[set] = {}, {}
        for i = 1, count do
            local first = math.random(0, 7)
            cloud.joints[set][i] = { first, (first + 1) % 8, (first + 3) % 8, math.random(0, 7) }
            cloud.weights[set][i] = { 2 / set ^ 3, math.random() / 9, math.random() / 9, 0 }
        end
        attributes["JOINTS_" .. set - 1] = file:accessor(cloud.joints[set], true)
        attributes["WEIGHTS_" .. set - 1] = file:accessor(cloud.weights[set])
    end
    for i = 1, count do
        local normal = vec3(table.unpack(random_triple(1))):normalize()
        cloud.positions[i], cloud.normals[i] = random_triple(1), { normal.x, normal.y, normal.z }
    end
    for target = 1, 2 do
        local positions, normals = {}, {}
        for i = 1, count do
            positions[i], normals[i] = random_triple(2), random_triple(0.3)
        end
        cloud.morphs[target] = { positions = positions, normals = normals }
        targets[target] = { POSITION = file:accessor(positions), NORMAL = file:accessor(normals) }
    end
    attributes.POSITION, attributes.NORMAL =
        file:accessor(cloud.positions), file:accessor(cloud.normals)

    local rest = {}
    for _, joint in ipairs(JOINTS) do
        for _, path in ipairs({ "translation", "rotation", "scale" }) do
            local value = nodes[joint + 1][path]
            rest[#rest + 1] = { joint, path, { 0, 1 }, { value, value } }
        end
    end

    cloud.root = t.spawn(file, {
        nodes = nodes,
        animations = { file:animation("rest", rest) },
        skins = { { joints = JOINTS, inverseBindMatrices = file:accessor(cloud.binds) } },
        meshes = {
            {
                primitives = { { mode = 0, attributes = attributes, targets = targets } },
                weights = { 0.25, 0 },
                extras = { targetNames = { "smile", "frown" } },
            },
        },
    })
    cloud.node, cloud.bones = entity.find(cloud.root, "cloud"), {}
    for i, joint in ipairs(JOINTS) do
        cloud.bones[i] = entity.find(cloud.root, "n" .. joint)
    end
    return cloud
end

---Returns a vertex's position and normal in the world, by the glTF specification.
local function pose_vertex(cloud, i)
    local position, normal =
        vec3(table.unpack(cloud.positions[i])), vec3(table.unpack(cloud.normals[i]))
    for target, morph in ipairs(cloud.morphs) do
        local weight = model.get_morph(cloud.node, target - 1)
        position = position + vec3(table.unpack(morph.positions[i])) * weight
        normal = normal + vec3(table.unpack(morph.normals[i])) * weight
    end

    local sum, total = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, 0
    for set, joints in ipairs(cloud.joints) do
        for slot, weight in ipairs(cloud.weights[set][i]) do
            local joint = joints[i][slot] + 1
            local skin = world_of(cloud.bones[joint]) * mat4(table.unpack(cloud.binds[joint]))
            for k = 1, 16 do
                sum[k] = sum[k] + skin[k] * weight
            end
            total = total + weight
        end
    end
    for k = 1, 16 do
        sum[k] = sum[k] / total
    end
    local blended = mat4(table.unpack(sum))
    return blended:transform_point(position),
        blended:inverse():transpose():transform_direction(normal):normalize()
end

t.test("deformed vertices and normals are where the CPU puts them, within their bounds", function()
    math.randomseed(8)
    for round = 1, 4 do
        local count = round == 4 and 400 or 24 -- The last fills more than a row of its texture.
        local cloud = make_cloud(count, 1 + round % 2)
        entity.set_position(cloud.root, WORLD, table.unpack(random_triple(5)))
        entity.set_scale(cloud.root, round == 2 and -1 or 1, 1.5, 1)
        t.equal(model.get_morph_name(cloud.node, 1), "frown")
        model.set_morph(cloud.node, 1, (round - 1) * -0.4)

        local positions, normals =
            read_vertices(cloud.node, count), read_vertices(cloud.node, count, true)
        local x0, y0, z0, x1, y1, z1 = natiny.entity.get_bounds(cloud.node)
        for i = 1, count do
            local p, n = pose_vertex(cloud, i)
            positions:check(i - 1, 0, { p.x, p.y, p.z }, 1e-3)
            normals:check(i - 1, 0, { n.x, n.y, n.z }, 1e-3)
            assert(p.x >= x0 and p.y >= y0 and p.z >= z0 and p.x <= x1 and p.y <= y1 and p.z <= z1)
        end
    end
end)

t.test("a clip that holds the rest pose draws the same as no clip", function()
    math.randomseed(9)
    local cloud = make_cloud(24, 1)
    local still = read_vertices(cloud.node, 24)
    entity.set_position(cloud.bones[3], LOCAL, 9, 9, 9) -- For the clip to put back.
    assert(read_vertices(cloud.node, 24).data ~= still.data)
    assert(animation.play(cloud.root, "rest"))
    animation.seek(cloud.root, 0.4)
    read_vertices(cloud.node, 24):expect(function(x)
        return { still:at(math.floor(x), 0) }
    end, 1e-4)
end)

-- ---- Pictures

---A square from -1 to 1 that follows the node "bone", which "slide" moves 10 to the right in a
---second. The plain square "badge" hangs from the bone, 2 above.
local function make_puppet()
    local file = gltf.new()
    local corners = file:accessor({ { -1, -1, 0 }, { 1, -1, 0 }, { -1, 1, 0 }, { 1, 1, 0 } })
    local first, whole = { 0, 0, 0, 0 }, { 1, 0, 0, 0 }
    return t.spawn(file, {
        nodes = {
            { name = "body", mesh = 0, skin = 0 },
            { name = "bone", children = { 2 } },
            { name = "badge", mesh = 1, translation = { 0, 2, 0 } },
        },
        skins = { { joints = { 1 } } },
        materials = { { emissiveFactor = { 1, 1, 1 } } },
        meshes = {
            {
                primitives = {
                    {
                        mode = 5,
                        material = 0,
                        attributes = {
                            POSITION = corners,
                            JOINTS_0 = file:accessor({ first, first, first, first }, true),
                            WEIGHTS_0 = file:accessor({ whole, whole, whole, whole }),
                        },
                    },
                },
            },
            { primitives = { { mode = 5, material = 0, attributes = { POSITION = corners } } } },
        },
        animations = {
            file:animation(
                "slide",
                { { 1, "translation", { 0, 1 }, { { 0, 0, 0 }, { 10, 0, 0 } } } }
            ),
        },
    })
end

t.test("copies at their own times share a draw, and culling follows the pose", function()
    local root, puppet = make_puppet()
    entity.destroy(root)
    natiny.camera.set_orthographic(t.camera, 2)
    t.put(t.camera, 7, 0, 5) -- It sees x from 3 to 11, which no copy reaches at rest.
    for _, time in ipairs({ 0, 0.4, 0.8 }) do
        root = natiny.prefab.spawn(puppet, t.root)
        model.set_visible(entity.find(root, "badge"), false)
        animation.play(root, "slide")
        animation.seek(root, time)
    end
    local function expected(x)
        return x // 1 % 2 == 0 and t.WHITE or t.BLACK
    end
    local singly = t.material("void fragment() { COLOR = vec4(mtx_worldviewproj[3].w); }")
    for _, used in ipairs({ 0, natiny.preset.flat(), singly }) do
        local picture, calls = t.draw(4, 1, function()
            natiny.camera.bind(t.camera)
            natiny.material.bind(used)
            natiny.render.tag("model")
            natiny.material.unbind()
        end)
        picture:expect(expected)
        t.equal(calls, used == singly and 2 or 1)
    end
    t.draw(4, 1, function()
        natiny.render.scene(t.camera)
    end):expect(expected)
end)

t.test("a pose that changes between two draws affects only the second", function()
    local root = make_puppet()
    natiny.camera.set_orthographic(t.camera, 2)
    t.put(t.camera, 5, 0, 5)
    animation.play(root)
    t.draw(6, 1, function()
        natiny.camera.bind(t.camera)
        for i = 0, 19 do -- More passes than the first texture of poses has room for.
            animation.seek(root, i < 10 and 0.2 or 0.8)
            natiny.render.model(entity.find(root, "body"))
        end
    end):expect(function(x)
        return (x == 1.5 or x == 4.5) and t.WHITE or t.BLACK
    end)
end)

t.test("a skin's shadow follows the pose, and so does that of a mesh on a bone", function()
    local root = make_puppet()
    entity.set_position(root, WORLD, -5, -1, 20) -- Behind the camera, towards the sun.
    local wall = t.model(natiny.mesh.plane(20), natiny.preset.lit())
    entity.set_rotation(wall, WORLD, 90, 0, 0)
    natiny.light.set_intensity(t.sun, math.pi)
    natiny.camera.set_orthographic(t.camera, 8)
    animation.play(root)
    animation.seek(root, 0.6)
    t.expect_light(t.shoot(4, 4), function(x, y)
        return t.within(x, y, 2, 1, 1, 2) and 0 or 1
    end)
end)

t.test("a destroyed bone or prefab does no harm", function()
    local root, puppet = make_puppet()
    natiny.camera.set_orthographic(t.camera, 2)
    animation.play(root)
    entity.destroy(entity.find(root, "bone"))
    animation.seek(root, 0.5)
    t.shoot(1, 1):expect({ 1, 1, 1 }, 0.003)
    natiny.prefab.destroy(puppet)
    t.shoot(1, 1):expect({ 0, 0, 0 }, 0.003)
    t.equal(animation.play(root), false)
end)

-- ---- Keys and time

local function make_mover()
    local file = gltf.new()
    local function along_x(...)
        local values = {}
        for i, x in ipairs({ ... }) do
            values[i] = { x, 0, 0 }
        end
        return values
    end
    local point = file:accessor({ { 0, 0, 0 } })
    local root = t.spawn(file, {
        nodes = { { name = "it", mesh = 0, translation = { 100, 0, 0 } } },
        meshes = {
            {
                primitives = {
                    {
                        mode = 0,
                        attributes = { POSITION = point },
                        targets = { { POSITION = point }, { POSITION = point } },
                    },
                },
            },
        },
        animations = {
            file:animation("linear", { { 0, "translation", { 1, 2, 4 }, along_x(1, 3, -1) } }),
            file:animation(
                "step",
                { { 0, "translation", { 1, 2, 4 }, along_x(1, 3, -1), "STEP" } }
            ),
            file:animation(
                "cubic",
                { { 0, "translation", { 0, 2 }, along_x(9, 1, 2, -3, 5, 9), "CUBICSPLINE" } }
            ),
            file:animation(
                "turn",
                { { 0, "rotation", { 0, 1, 2 }, { about_z(10), about_z(170), about_z(-170) } } }
            ),
            file:animation("grow", { { 0, "scale", { 0, 1 }, { { 1, 1, 1 }, { 3, 5, 1 } } } }),
            file:animation(nil, { { 0, "weights", { 0, 1 }, { 0, 1, 1, 0.5 } } }),
        },
    })
    return root, entity.find(root, "it")
end

t.test("step, linear and cubic keys follow the specification", function()
    local root, it = make_mover()
    local function check(name, read, expected, ...)
        animation.play(root, name, 0, false)
        for _, time in ipairs({ ... }) do
            animation.seek(root, time)
            t.near(read(), expected(time), 2e-4)
        end
    end
    local function x()
        return (entity.get_position(it))
    end
    check("linear", x, function(time)
        return time < 1 and 1 or time < 2 and 2 * time - 1 or math.max(7 - 2 * time, -1)
    end, 0, 1, 1.25, 2, 3.5, 4, 9)
    check("step", x, function(time)
        return time < 2 and 1 or time < 4 and 3 or -1
    end, 0, 1.99, 2, 3.99, 4)
    check("cubic", x, function(time)
        local s = time / 2
        return (2 * s ^ 3 - 3 * s ^ 2 + 1) * 1
            + 2 * (s ^ 3 - 2 * s ^ 2 + s) * 2
            + (3 * s ^ 2 - 2 * s ^ 3) * 5
            + 2 * (s ^ 3 - s ^ 2) * -3
    end, 0, 0.3, 1, 1.7, 2)
    check("turn", function()
        return select(3, entity.get_rotation(it, LOCAL)) % 360
    end, function(time) -- At an even speed, and the short way round.
        return time < 1 and 10 + 160 * time or 150 + 20 * time
    end, 0, 0.1, 0.37, 0.9, 1.25, 1.75)
    t.equal(x(), 100.0) -- What the last animation moved is back at rest.
    check("grow", function()
        return (select(2, entity.get_scale(it)))
    end, function(time)
        return 1 + 4 * time
    end, 0.25)
    check("5", function()
        return model.get_morph(it, 0) * 10 + model.get_morph(it, 1)
    end, function(time)
        return 10 * time + 1 - time / 2
    end, 0, 0.4, 1)
end)

t.test("animations are listed, and a wrong name says what there is", function()
    local root, it = make_mover()
    t.equal(animation.get_count(root), 6)
    t.equal(animation.get_name(root, 2), "cubic")
    t.equal(animation.get_duration(root, "step"), 4.0)
    t.equal(
        t.logs('no animation "walk"; the prefab has "linear", ', animation.play, root, "walk"),
        false
    )
    t.logs("argument 1 is a model, not a spawned prefab", animation.play, it)
    t.logs("the fade is -1", animation.play, root, "step", -1)
    t.logs("no animation has been played", animation.seek, root, 1)
    t.logs("there is no morph target 2", model.set_morph, it, 2, 1)
    t.equal(model.get_morph_count(root), 0)
end)

---Runs the loop, calling `check` with the time so far, until it returns true.
local function run(check)
    local window, time, done = natiny.window.create("test", 1, 1), 0, false
    natiny.backend.loop(function(dt)
        time = time + dt
        done = check(time)
        if done then
            natiny.window.destroy(window)
        end
    end)
    assert(done)
end

t.test("time passes at the speed, and loops or ends", function()
    local root, it = make_mover()
    animation.play(root, "grow")
    animation.set_speed(root, 40)
    run(function(time)
        t.near(math.sin((animation.get_time(root) - time * 40) * math.pi), 0, 1e-3)
        t.near(entity.get_scale(it), 1 + 2 * animation.get_time(root), 1e-4)
        animation.play(root, "grow") -- Playing it again does not restart it.
        return time > 0.06
    end)

    animation.set_speed(root, -100)
    animation.play(root, "linear", 0, false)
    t.equal(animation.get_time(root), 4.0)
    run(function(time)
        t.near(animation.get_time(root), math.max(4 - 100 * time, 0), 1e-3)
        return not animation.get_playing(root)
    end)
    t.equal(entity.get_position(it), 1.0)
    t.equal(animation.get_current(root), "linear")
end)

t.test("a cross-fade is even, can be interrupted, and a stop fades to rest", function()
    local root, it = make_mover()
    animation.set_speed(root, 0)
    animation.play(root, "step")
    animation.play(root, "turn", 0.1)
    local share
    run(function(time)
        share = math.min(time / 0.1, 1)
        t.near(entity.get_position(it), 1 + 99 * share, 1e-2)
        t.near(select(3, entity.get_rotation(it)), 10 * share, 0.01)
        return time > 0.04
    end)

    animation.play(root, "linear", 0.05)
    animation.seek(root, 2)
    run(function(time)
        local from = 1 + 99 * share
        t.near(entity.get_position(it), from + (3 - from) * math.min(time / 0.05, 1), 1e-2)
        return time > 0.05
    end)
    t.near(select(3, entity.get_rotation(it)), 0)

    animation.stop(root, 0.05)
    run(function(time)
        t.near(entity.get_position(it), 3 + 97 * math.min(time / 0.05, 1), 1e-2)
        return time > 0.05
    end)
    t.equal(animation.get_current(root), "")

    for i = 0, 11 do -- More at once than there are tracks.
        animation.play(root, animation.get_name(root, i % 6), 5)
    end
    animation.stop(root)
    t.equal(entity.get_position(it), 100.0)
end)

t.finish()
