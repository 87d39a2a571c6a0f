-- Vectors, quaternions and matrices, against textbook formulas in doubles and against the engine.

local checks = require("checks")
local natiny = require("natiny")

local test, property, equal, near = checks.test, checks.property, checks.equal, checks.near
local number, vector, NAN = checks.number, checks.vector, checks.NAN
local vec2, vec3, vec4, quat, mat4 = natiny.vec2, natiny.vec3, natiny.vec4, natiny.quat, natiny.mat4
local X, Y, Z, ZERO = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3()

assert(natiny.backend.init())

---Rodrigues' rotation formula.
local function turned(v, axis, degrees)
    local length = math.sqrt(axis.x ^ 2 + axis.y ^ 2 + axis.z ^ 2)
    local x, y, z = axis.x / length, axis.y / length, axis.z / length
    local c, s = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
    local along = (x * v.x + y * v.y + z * v.z) * (1 - c)
    return vec3(
        v.x * c + (y * v.z - z * v.y) * s + x * along,
        v.y * c + (z * v.x - x * v.z) * s + y * along,
        v.z * c + (x * v.y - y * v.x) * s + z * along
    )
end

local function random_quat()
    return quat(number(2), number(2), number(2), number(2))
end

local function random_matrix()
    local m = {}
    for i = 1, 16 do
        m[i] = number(2)
    end
    return mat4(m)
end

test("numbers", function()
    equal(natiny.math.lerp(2, 4, 1.5), 5.0)
    equal(natiny.math.lerp(1e8, 1, 1), 1.0)
    near({ natiny.math.clamp(5, 0, 1), natiny.math.clamp(0.5, 0, 1) }, { 1, 0.5 }, 0)
    near({ natiny.math.clamp(NAN, 2, 3), natiny.math.clamp(0, 3, 2) }, { 2, 3 }, 0)
    near({ natiny.math.radians(180), natiny.math.degrees(1) }, { math.pi, math.deg(1) })
end)

property("vectors of each size work component by component", function()
    for size, make in pairs({ [2] = vec2, [3] = vec3, [4] = vec4 }) do
        local p, q, t = {}, {}, number(2)
        local mixed, combined, unit, dot, square = {}, {}, {}, 0, 0
        for i = 1, size do
            p[i], q[i] = number(5), number(5)
            mixed[i] = p[i] * (1 - t) + q[i] * t
            combined[i] = p[i] * q[i] + p[i] * t - -q[i] / 3
            dot, square = dot + p[i] * q[i], square + p[i] ^ 2
        end
        for i = 1, size do
            unit[i] = p[i] / math.sqrt(square)
        end
        local a, b = make(p), make(q)
        near(a:lerp(b, t), mixed)
        near(a * b + a * t - -b / 3, combined)
        near({ a:dot(b), a:length() }, { dot, math.sqrt(square) })
        near(a:normalize(), unit)
    end
end)

property("angles, distances and reflections", function()
    local a, b, degrees = vector(5), vector(5), number(179)
    local flat = vec2(2, 0):rotate(degrees)
    near(flat, { 2 * math.cos(math.rad(degrees)), 2 * math.sin(math.rad(degrees)) })
    near({ flat:angle(), vec2(1, 0):cross(flat), flat:distance(-flat) }, { degrees, flat.y, 4 })
    near(vec2(a.x, a.y):rotate(degrees), { turned(a, Z, degrees).x, turned(a, Z, degrees).y })
    near(a:distance(b), math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 + (a.z - b.z) ^ 2))
    near(a:angle_to(turned(a, a:cross(b), degrees)), math.abs(degrees), 1e-3)
    near(a:reflect(b), -turned(a, b, 180))
end)

test("vectors that are zero, extreme or not finite", function()
    equal(X:cross(Y), Z)
    for _, bad in ipairs({ ZERO, vec3(NAN, 1, 0), vec3(math.huge, 1, 0) }) do
        equal(bad:normalize(), ZERO)
        equal(bad:angle_to(X), 0.0)
        equal(X:reflect(bad), X)
        equal(quat.from_axis_angle(bad, 90), quat())
        equal(quat.look(bad, Y), quat())
        equal(quat.between(bad, X), quat())
        equal(quat.between(X, bad), quat())
        near(quat.look(X, bad) * -Z, X)
        equal(quat(bad.x, bad.y, bad.z, 0) * X, X)
    end
    near(vec3(3e30, 4e30, 0):normalize(), { 0.6, 0.8, 0 })
    near(vec2(3e-30, 4e-30):normalize(), { 0.6, 0.8 })
    equal(vec2():angle(), 0.0)
    equal(vec2(1, 2):rotate(NAN), vec2(1, 2))
    equal(quat.from_euler(NAN, math.huge, 0), quat())
    equal(quat():slerp(quat(0, 1, 0, 0), NAN), quat())
end)

property("quaternions turn as Rodrigues' formula does", function()
    local v, axis, degrees, other = vector(5), vector(5), number(720), random_quat()
    local q = quat.from_axis_angle(axis, degrees)
    near(q * v, turned(v, axis, degrees))
    near(mat4.rotation(q) * v, turned(v, axis, degrees))
    near(q:inverse() * v, turned(v, axis, -degrees))
    near((q * other) * v, turned(other * v, axis, degrees))

    local e = vector(180) * vec3(0.49, 1, 1)
    near(quat.from_euler(e:unpack()) * v, turned(turned(turned(v, Z, e.z), X, e.x), Y, e.y))
    near(quat.from_euler(e:unpack()):to_euler(), e, 2e-3)
end)

property("slerp goes the short way at an even speed", function()
    local a, v, axis, degrees, t = random_quat(), vector(2), vector(1), number(179), number(2)
    degrees = degrees * 10 ^ -math.random(0, 6)
    local b = quat.from_axis_angle(axis, degrees + 360 * math.random(0, 1)) * a
    near(a:slerp(b, t) * v, turned(a * v, axis, degrees * t))
    near(a:angle_to(b), math.abs(degrees), 1e-3)
end)

property("look and between point true, even for nearly parallel directions", function()
    local a = vector(5)
    for _, b in ipairs({ vector(5), a, -a, vector(10 ^ -math.random(3, 7)) - a }) do
        near(quat.between(a, b) * a:normalize(), b:normalize())
        near(quat.between(a, b):angle_to(quat()), a:angle_to(b), 1e-3)
        near(quat.look(a, b) * -Z, a:normalize())
    end
    local up = vector(1)
    near(quat.look(a, up) * X, a:cross(up):normalize())
end)

property("matrices multiply, transpose and invert", function()
    local a, b, product = random_matrix(), random_matrix(), {}
    for i = 0, 15 do
        local row, column, sum = i % 4, i // 4, 0
        for k = 0, 3 do
            sum = sum + a[k * 4 + row + 1] * b[column * 4 + k + 1]
        end
        product[i + 1] = sum
        equal(a:transpose()[i + 1], a[row * 4 + column + 1])
    end
    near(a * b, product)
    near(a * vec4(b[1], b[2], b[3], b[4]), { table.unpack(product, 1, 4) })
    near((a * b):determinant(), a:determinant() * b:determinant(), 2e-3)
    near(a * a:inverse(), mat4.identity(), 1e-5 + 1e-4 / math.abs(a:determinant()))

    table.move(a, 1, 4, 4 * math.random(3) + 1)
    equal(a:inverse(), nil)
    equal(a:determinant(), 0.0)
end)

test("only a matrix with no inverse is refused one", function()
    equal(mat4.scaling(vec3(1, 0, 1)):inverse(), nil)
    equal(mat4.translation(vec3(NAN, 0, 0)):inverse(), nil)
    equal(mat4.scaling(vec3(1e-44, 1, 1)):inverse(), nil)
    near(mat4.scaling(vec3(1e-20, 1e-20, 1e-20)):inverse()[1] / 1e20, 1)
    equal(mat4.translation(vec3(1e20, 0, 0)):inverse(), mat4.translation(vec3(-1e20, 0, 0)))
    equal(mat4.scaling(vec3(2, -3, 4)):determinant(), -24.0)
end)

property("compose is what an entity does, and decompose undoes it", function()
    local position, rotation, scale, v = vector(9), random_quat(), vector(3), vector(2)
    local m = mat4.compose(position, rotation, scale)
    near(m * v, position + rotation * (scale * v))
    near(m:transform_direction(v), rotation * (scale * v))
    near(mat4.compose(m:decompose()), m)

    local pivot = natiny.pivot.create()
    natiny.entity.set_position(pivot, natiny.SPACE_WORLD, position:unpack())
    natiny.entity.set_quaternion(pivot, natiny.SPACE_WORLD, rotation:unpack())
    natiny.entity.set_scale(pivot, scale:unpack())
    near(mat4(natiny.entity.get_matrix(pivot)), m)
    natiny.pivot.destroy(pivot)

    scale[({ "x", "y", "z" })[math.random(3)]] = 0
    local flat = mat4.compose(position, rotation, scale)
    near(mat4.compose(flat:decompose()), flat)
end)

property("views and projections agree with a camera", function()
    local camera, eye, target, fov = natiny.camera.create(), vector(9), vector(9), 70 + number(40)
    natiny.entity.set_position(camera, natiny.SPACE_WORLD, eye:unpack())
    natiny.entity.look_at(camera, target:unpack())
    local point = target + vector(eye:distance(target) / 4)
    local function compare(projection)
        local clip = projection * mat4.look_at(eye, target, Y) * point
        local x, y = natiny.camera.world_to_screen(camera, 4, 2, point:unpack())
        near({ x, y }, { 2 + 2 * clip.x, 1 - clip.y })
    end
    natiny.camera.set_fov(camera, fov)
    compare(mat4.perspective(fov, 2, 0.1, 100))
    natiny.camera.set_orthographic(camera, 6)
    compare(mat4.orthographic(-6, 6, -3, 3, 0.1, 100))
    natiny.camera.destroy(camera)
end)

test("projections take their volume's corners to those of clip space", function()
    near(mat4.perspective(90, 2, 1, 10) * vec3(-2, -1, -1), { -1, -1, 0 })
    near(mat4.perspective(90, 2, 1, 10) * vec3(20, 10, -10), { 1, 1, 1 })
    near(mat4.perspective(90, 2, 1, math.huge) * vec3(0, 0, -4), { 0, 0, 0.75 })
    near(mat4.orthographic(1, 3, 4, 8, -2, 6) * vec3(1, 4, 2), { -1, -1, 0 })
    near(mat4.orthographic(1, 3, 4, 8, -2, 6) * vec3(3, 8, -6), { 1, 1, 1 })
    equal(mat4.look_at(X, X, Y), mat4.translation(-X))
end)

test("a projection of nothing is the identity, and an error", function()
    local function refused(name, ...)
        natiny.clear_error()
        equal(mat4[name](...), mat4.identity())
        checks.contains(natiny.get_error(), "mat4_" .. name)
    end
    refused("perspective", 0, 1, 1, 2)
    refused("perspective", 180, 1, 1, 2)
    refused("perspective", 60, 0, 1, 2)
    refused("perspective", 60, 1, 0, 2)
    refused("perspective", 60, 1, 2, 2)
    refused("perspective", 60, 1, 1, NAN)
    refused("orthographic", 1, 1, 0, 1, 0, 1)
    refused("orthographic", 0, 1, 0, 1, 0, math.huge)
end)

checks.finish()
