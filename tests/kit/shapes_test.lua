-- Rays and shapes, against distance functions that share no algorithm with the engine's tests.

local checks = require("checks")
local natiny = require("natiny")

local test, property, equal, near = checks.test, checks.property, checks.equal, checks.near
local number, vector, NAN = checks.number, checks.vector, checks.NAN
local vec3, ray = natiny.vec3, natiny.ray
local box, sphere, plane = natiny.box, natiny.sphere, natiny.plane
local X, Y, ZERO = vec3(1, 0, 0), vec3(0, 1, 0), vec3()
local unit_box, ball, floor = box(0, 0, 0, 1, 1, 1), sphere(ZERO, 1), plane(Y, 0)

local function random_box()
    local low = vector(2)
    return box(low, low + vec3(2, 2, 2) + vector(2))
end

local function gap_to_box(b, x, y, z)
    local dx, dy = math.max(b.min.x - x, 0, x - b.max.x), math.max(b.min.y - y, 0, y - b.max.y)
    return math.sqrt(dx ^ 2 + dy ^ 2 + math.max(b.min.z - z, 0, z - b.max.z) ^ 2)
end

local function gap_to_sphere(s, x, y, z)
    local c = s.center
    return math.sqrt((x - c.x) ^ 2 + (y - c.y) ^ 2 + (z - c.z) ^ 2) - s.radius
end

local function corners(b)
    local list = {}
    for i = 0, 7 do
        local ends = { [0] = b.min, b.max }
        list[i + 1] = vec3(ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z)
    end
    return list
end

---Steps along a ray by the gap to a shape until it arrives or is far away.
local function march(r, gap, shape)
    local o, d, t = r.origin, r.direction, 0
    local length = math.sqrt(d.x ^ 2 + d.y ^ 2 + d.z ^ 2)
    while t < 50 do
        local f = t / length
        local step = gap(shape, o.x + d.x * f, o.y + d.y * f, o.z + d.z * f)
        if step < 1e-9 then
            return t
        end
        t = t + step
    end
end

local outcomes = {}

local function same_hit(kind, actual, expected)
    outcomes[kind] = (outcomes[kind] or 0) + (expected and 1 or 0)
    equal(actual ~= nil, expected ~= nil)
    near(actual or 0, expected or 0)
end

property("rays meet boxes and spheres where marching does", function()
    local origin, b, s = vector(4), random_box(), sphere(vector(2), 1.5 + number(1))
    local r = ray(origin, vector(3) - origin)
    same_hit("box", r:hit_box(b), march(r, gap_to_box, b))
    same_hit("sphere", r:hit_sphere(s), march(r, gap_to_sphere, s))
end)

property("rays meet triangles and planes at the point that they were aimed at", function()
    local a, b, c, origin = vector(3), vector(3), vector(3), vector(6)
    local u, v = 0.4 + number(0.6), 0.4 + number(0.6)
    local point, surface = a + (b - a) * u + (c - a) * v, plane.from_triangle(a, b, c)
    local r, away = ray(origin, point - origin), ray(origin, origin - point)
    if math.abs(surface:distance(origin)) > 0.5 then
        local inside = u >= 0 and v >= 0 and u + v <= 1
        same_hit("triangle", r:hit_triangle(a, b, c), inside and origin:distance(point) or nil)
        near(r:at(r:hit_plane(surface)), point, 1e-3)
        equal(away:hit_triangle(a, b, c) or away:hit_plane(surface), nil)
    end
end)

test("those trials had many hits and many misses", function()
    for _, kind in ipairs({ "box", "sphere", "triangle" }) do
        near(outcomes[kind], 250, 200)
    end
end)

property("no ray slips between two triangles", function()
    local a, b = vec3(-3, 0, 0) + vector(1), vec3(3, 0, 0) + vector(1)
    local origin = vec3(0, 0, 50) + vector(1)
    local r = ray(origin, a:lerp(b, 0.5 + number(0.4)) - origin)
    assert(r:hit_triangle(a, b, vec3(0, 5, 0)) or r:hit_triangle(b, a, vec3(0, -5, 0)))
end)

property("boxes, spheres and planes overlap when the gap between them closes", function()
    local a, b, s, point = random_box(), random_box(), sphere(vector(3), 1.5 + number(1)), vector(3)
    equal(a:contains(point), gap_to_box(a, point:unpack()) == 0)
    near(a:closest_point(point):distance(point), gap_to_box(a, point:unpack()))
    equal(a:overlaps(b), gap_to_box(box(a.min - b.max, a.max - b.min), 0, 0, 0) == 0)
    equal(s:contains(point), gap_to_sphere(s, point:unpack()) <= 0)
    equal(s:overlaps(sphere(point, 1)), gap_to_sphere(s, point:unpack()) <= 1)
    equal(s:overlaps_box(a), gap_to_box(a, s.center:unpack()) <= s.radius)

    local normal, ahead = vector(3), 0
    local p, unit = plane(normal, normal:dot(point)), normal:normalize()
    for _, corner in ipairs(corners(a)) do
        ahead = ahead + (normal:dot(corner - point) > 0 and 1 or 0)
    end
    local height = unit:dot(s.center - point)
    equal(p:overlaps_box(a), ahead > 0 and ahead < 8)
    equal(p:overlaps_sphere(s), math.abs(height) <= s.radius)
    near(plane.from_point(point, normal):distance(s.center), height)
    near(p:closest_point(s.center), s.center - unit * height)
end)

property("a transformed box has the extents that Arvo's method gives", function()
    local b = random_box()
    local turn = natiny.quat.from_euler(vector(180):unpack())
    local m = natiny.mat4.compose(vector(5), turn, vector(2))
    local size, expected = b.max - b.min, {}
    for i = 1, 3 do
        local x, y, z = math.abs(m[i]), math.abs(m[4 + i]), math.abs(m[8 + i])
        expected[i] = x * size.x + y * size.y + z * size.z
    end
    near(b:transform(m):size(), expected)
    near(b:transform(m):center(), m * ((b.min + b.max) / 2))
end)

test("touching counts", function()
    assert(unit_box:contains(vec3(1, 0, 1)) and unit_box:overlaps(box(1, 1, 1, 2, 2, 2)))
    assert(ball:contains(X) and ball:overlaps(sphere(3, 4, 0, 4)))
    assert(sphere(4, 5, 0, 5):overlaps_box(unit_box))
    assert(floor:overlaps_box(unit_box) and floor:overlaps_sphere(sphere(Y, 1)))
    equal(ray(-2, 1, 1, 1, 0, 0):hit_box(unit_box), 2.0)
    near(ray(-3, -6, 0, 3, 7, 0):hit_box(unit_box), math.sqrt(58))
    equal(ray(-2, 1, 0, 3, 0, 0):hit_sphere(ball), 2.0)
    equal(ray(1, 0, 2, 0, 0, -1):hit_triangle(ZERO, X, Y), 2.0)
    equal(ray(0.5, 0.5, -2, 0, 0, 1):hit_triangle(ZERO, X, Y), 2.0)
    equal(ray(X, X):hit_plane(floor), 0.0)
    equal(ray(X, X):hit_sphere(ball), 0.0)
    equal(ray(X, X):hit_box(unit_box), 0.0)
end)

test("a small sphere far away is hit, and only just missed", function()
    near(ray(0, 0.009, 1e5, 0, 0, -1):hit_sphere(sphere(ZERO, 0.01)), 1e5, 0.01)
    equal(ray(0, 0.011, 1e5, 0, 0, -1):hit_sphere(sphere(ZERO, 0.01)), nil)
end)

test("what is empty, flat or not finite meets nothing", function()
    local down = ray(0, 2, 0, 0, -1, 0)
    for _, r in ipairs({ ray(ZERO, ZERO), ray(NAN, 0, 0, X), ray(ZERO, 0, math.huge, NAN) }) do
        equal(r:hit_box(unit_box) or r:hit_sphere(ball) or r:hit_plane(floor), nil)
        equal(r:hit_triangle(ZERO, X, Y), nil)
    end
    for _, b in ipairs({ box.empty(), box(0, 1, 0, 1, 0, 1), box(NAN, 0, 0, 1, 1, 1) }) do
        assert(b:is_empty() and b:transform(natiny.mat4.identity()):is_empty())
        equal(b:contains(ZERO) or b:overlaps(unit_box) or unit_box:overlaps(b), false)
        equal(ball:overlaps_box(b) or floor:overlaps_box(b) or down:hit_box(b), nil)
        equal(b:size() + b:center() + b:closest_point(X), X)
        equal(b:include(X):include(vec3(NAN, 9, 9)):include(Y), box(0, 0, 0, 1, 1, 0))
    end
    for _, s in ipairs({ sphere(ZERO, -0.5), sphere(ZERO, NAN), sphere(NAN, 0, 0, 1) }) do
        equal(s:contains(ZERO) or s:overlaps(ball) or s:overlaps_box(unit_box), false)
        equal(floor:overlaps_sphere(s) or down:hit_sphere(s), nil)
    end
    for _, p in ipairs({ plane.from_triangle(ZERO, X, 2 * X), plane(0, math.huge, 0, 0) }) do
        equal(p:overlaps_box(unit_box) or p:overlaps_sphere(ball) or down:hit_plane(p), nil)
        assert(p:distance(X) ~= p:distance(X))
    end
    equal(ray(Y, X):hit_plane(floor), nil)
    equal(down:hit_triangle(ZERO, X, Y) or down:hit_triangle(-X, ZERO, X), nil)
    equal(ray(X, ZERO):at(5), X)
    equal(plane.from_triangle(ZERO, X, Y), plane(0, 0, 1, 0))
end)

checks.finish()
