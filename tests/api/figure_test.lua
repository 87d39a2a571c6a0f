-- Curves, paths, gradients, raw triangles and smooth edges, against their geometry. Shapes are
-- drawn at half alpha, so a pixel covered twice shows.

local natiny = require("natiny")
local support = require("support")
local test, render, draw = support.test, natiny.render, support.draw

local SIZE = 72
local GREY, BLACK, WHITE = { 128, 128, 128, 255 }, support.BLACK, support.WHITE

---`distance` is negative inside the shape. Pixels within a sixth of its edge may go either way.
local function check(paint, distance)
    draw(SIZE, SIZE, function()
        render.set_color(1, 1, 1, 0.5)
        paint()
    end):expect(function(x, y)
        local away = distance(x, y)
        return away < -0.16 and GREY or away > 0.16 and BLACK or nil
    end, 1)
end

local function length(x, y)
    return math.sqrt(x * x + y * y)
end

---The distance to the nearest of a list's segments.
local function to_path(points, closed, x, y)
    local least = math.huge
    for i = 1, #points - (closed and 0 or 2), 2 do
        local ax, ay = points[i], points[i + 1]
        local dx, dy = (points[i + 2] or points[1]) - ax, (points[i + 3] or points[2]) - ay
        local t = ((x - ax) * dx + (y - ay) * dy) / math.max(dx * dx + dy * dy, 1e-9)
        t = math.max(0, math.min(t, 1))
        least = math.min(least, length(x - ax - dx * t, y - ay - dy * t))
    end
    return least
end

---The same, negative where a ray to the right crosses an odd number of sides.
local function to_polygon(points, x, y)
    local sign = 1
    for i = 1, #points, 2 do
        local ax, ay = points[i], points[i + 1]
        local bx, by = points[i + 2] or points[1], points[i + 3] or points[2]
        if (ay > y) ~= (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax) then
            sign = -sign
        end
    end
    return sign * to_path(points, true, x, y)
end

local function polygon_distance(points)
    return function(x, y)
        return to_polygon(points, x, y)
    end
end

local function reversed(points)
    local result = {}
    for i = #points - 1, 1, -2 do
        table.move(points, i, i + 1, #result + 1, result)
    end
    return result
end

---Points about the middle, at the radii that a function of the angle gives.
local function around(count, radii)
    local points = {}
    for i = 1, count do
        local angle = i / count * 2 * math.pi
        local x, y = radii(angle)
        points[2 * i - 1], points[2 * i] = 36 + x * math.cos(angle), 36 + y * math.sin(angle)
    end
    return points
end

test("an ellipse, and its outline of even thickness", function()
    local edge = around(120, function()
        return 33, 12
    end)
    check(function()
        render.ellipse(36, 36, 33, 12)
    end, polygon_distance(edge))
    for _, thickness in ipairs({ 2, 8, 30 }) do
        check(function()
            render.ellipse_outline(36, 36, 33, 12, thickness)
        end, function(x, y)
            local away = to_polygon(edge, x, y)
            return math.max(away, -away - thickness)
        end)
    end
end)

test("arcs and slices go clockwise from the right, whichever angle comes first", function()
    local cases = { { 0, 90, 6 }, { 300, 45, 5 }, { -30, 200, 99 }, { 10, 400, 4 } }
    for _, case in ipairs(cases) do
        local from, to, thickness = table.unpack(case)
        check(function()
            local paint = thickness == 99 and render.pie or render.arc
            paint(36, 36, 30, from, to, thickness)
        end, function(x, y)
            local radius = length(x - 36, y - 36)
            local angle = math.deg(math.atan(y - 36, x - 36))
            local off_middle = math.abs((angle - (from + to) / 2 + 180) % 360 - 180)
            local beyond = math.rad(off_middle - math.abs(to - from) / 2) * radius
            return math.max(radius - 30, 30 - thickness - radius, beyond)
        end)
    end
end)

test("a round line is all that lies within half its thickness", function()
    local points = { 8, 10, 60, 14, 60, 14, 20, 34, 40, 44, 62, 40, 50, 64, 10, 60 }
    for _, path in ipairs({ points, reversed(points) }) do
        check(function()
            render.polyline(path, 6, render.JOIN_ROUND | render.CAP_ROUND)
        end, function(x, y)
            return to_path(path, false, x, y) - 3
        end)
    end
    local loop = { 10, 10, 60, 20, 36, 36, 50, 62, 12, 50, 10, 10 }
    check(function()
        render.polyline(loop, 7, render.JOIN_ROUND | render.LINE_CLOSED)
    end, function(x, y)
        return to_path(loop, true, x, y) - 3.5
    end)
    check(function()
        render.polyline({ 30, 30 }, 20, render.CAP_ROUND)
    end, function(x, y)
        return length(x - 30, y - 30) - 10
    end)
end)

test("a round line too thick for its bends still covers just that", function()
    math.randomseed(4)
    for _ = 1, 6 do
        local points = {}
        for i = 1, 12 do
            points[i] = 24 + math.random() * 24
        end
        draw(SIZE, SIZE, function()
            render.polyline(points, 22, render.JOIN_ROUND | render.CAP_ROUND)
        end):expect(function(x, y)
            local away = to_path(points, false, x, y) - 11
            return away < -0.16 and WHITE or away > 0.16 and BLACK or nil
        end)
    end
end)

test("mitres, bevels and square caps", function()
    local corner = { 10, 20, 50, 20, 50, 60 }
    check(function()
        render.polyline(corner, 10)
    end, polygon_distance({ 10, 15, 55, 15, 55, 60, 45, 60, 45, 25, 10, 25 }))
    check(function()
        render.polyline(corner, 10, render.JOIN_BEVEL | render.CAP_SQUARE)
    end, polygon_distance({ 5, 15, 50, 15, 55, 20, 55, 65, 45, 65, 45, 25, 5, 25 }))
    local spike = draw(SIZE, SIZE, function()
        render.polyline({ 0, 30, 40, 36, 0, 42 }, 6)
    end)
    spike:check(39, 36, WHITE)
    spike:check(42, 36, BLACK)
end)

test("points may be numbers, pairs or vectors", function()
    local function picture(points)
        return draw(16, 16, function()
            render.polygon(points)
        end).data
    end
    local wanted = picture({ 1, 2, 14, 3, 6, 15 })
    assert(wanted:find("\255\255\255\255"))
    assert(wanted == picture({ { 1, 2 }, { x = 14, y = 3 }, natiny.vec2(6, 15) }))
end)

test("concave polygons, wound either way", function()
    math.randomseed(2)
    local shapes = {
        -- A spiral with points in line, and a frame whose hole is reached by a cut.
        { 4, 4, 9, 4, 68, 4, 68, 68, 9, 68, 9, 30, 50, 30, 20, 40, 20, 58, 58, 58, 58, 14, 4, 14 },
        { 5, 5, 65, 5, 65, 65, 5, 65, 5, 5, 20, 20, 20, 50, 50, 50, 50, 20, 20, 20 },
    }
    for count = 9, 39, 10 do
        shapes[#shapes + 1] = around(count, function()
            local radius = 6 + math.random() * 29
            return radius, radius
        end)
    end
    for _, points in ipairs(shapes) do
        for _, path in ipairs({ points, reversed(points) }) do
            check(function()
                render.polygon(path)
            end, polygon_distance(points))
        end
    end
end)

test("a polygon's outline lies inside it", function()
    local outer = { 6, 6, 66, 6, 66, 30, 36, 30, 36, 66, 6, 66 }
    local inner = { 10, 10, 62, 10, 62, 26, 32, 26, 32, 62, 10, 62 }
    for _, path in ipairs({ outer, reversed(outer) }) do
        check(function()
            render.polygon_outline(path, 4)
        end, function(x, y)
            return math.max(to_polygon(outer, x, y), -to_polygon(inner, x, y))
        end)
    end
end)

test("a gradient spans each shape, and is tinted", function()
    local red, blue = natiny.color(1, 0, 0), natiny.color(0, 0, 1)
    local picture, calls = draw(32, 40, function()
        render.gradient_begin(red, blue, function()
            render.rectangle(0, 0, 32, 16)
        end)
        render.set_color(1, 1, 0.5)
        render.gradient_begin(red, blue, 180)
        render.line(0, 24, 32, 24, 16)
        render.gradient_end()
        render.rectangle(0, 32, 32, 8)
    end)
    picture:expect(function(x, y)
        return y < 16 and { 255 * (1 - y / 16), 0, 255 * y / 16, 255 }
            or y < 32 and { 255 * x / 32, 0, 128 * (1 - x / 32), 255 }
            or { 255, 255, 128, 255 }
    end, 1)
    support.equal(calls, 1)
end)

test("a circle's gradient follows the radius", function()
    draw(SIZE, SIZE, function()
        render.circle_gradient(36, 36, 30, natiny.color(1, 1, 1), natiny.color(1, 1, 1, 0))
    end):expect(function(x, y)
        return { 255 * math.max(1 - length(x - 36, y - 36) / 30, 0) }
    end, 2)
end)

test("raw triangles blend their colours and read their texture", function()
    draw(16, 16, function()
        render.triangles(nil, {
            { x = 0, y = 0, r = 0, g = 0 },
            { 32, 0, 0, 0, 1, 0 },
            { x = 0, y = 32, r = 0 },
        })
    end):expect(function(x, y)
        return { 255 * x / 32, 255 * y / 32, 255, 255 }
    end, 1)

    local function chart(x, y)
        return { x // 1 * 60, y // 1 * 60, 7, 255 }
    end
    local corners = { { 0, 0, 0, 0 }, { 4, 0, 0, 1 }, { 4, 4, 1, 1 }, { 0, 4, 1, 0 } }
    draw(4, 4, function()
        render.triangles(support.texture(4, 4, chart), corners, { 0, 1, 2, 0, 2, 3 })
    end):expect(function(x, y)
        return chart(y, x)
    end)
end)

---Returns how much white a picture holds, in pixels.
local function ink(picture)
    local sum = 0
    for i = 1, #picture.data, 4 do
        sum = sum + picture.data:byte(i) / 255
    end
    return sum
end

local function smoothly(paint)
    return draw(SIZE, SIZE, function()
        render.set_smooth(true)
        paint()
    end)
end

test("a smooth edge fades over one pixel, under any transform", function()
    for _, zoom in ipairs({ 1, 10, -0.1 }) do
        smoothly(function()
            render.translate(36.3, 35.6)
            render.scale(zoom, math.abs(zoom))
            render.circle_outline(0, 0, 30 / math.abs(zoom), 9 / math.abs(zoom))
        end):expect(function(x, y)
            local away = math.abs(length(x - 36.3, y - 35.6) - 25.5) - 4.5
            return { 255 * math.max(0, math.min(0.5 - away, 1)) }
        end, 28) -- Chords lie up to a tenth of a pixel inside the circle.
    end
end)

test("smooth shapes hold as much ink as their area, even under a pixel thick", function()
    local cases = {
        { 20.5 * 30.25, render.rectangle, 10.3, 10.6, 20.5, 30.25 },
        { 50 * 0.25, render.line, 10, 10, 50, 40, 0.25 },
        { 50 * 3, render.line, 10, 10, 50, 40, 3 },
        { 80 * 4, render.polyline, { 10, 10, 50, 40, 20, 40 }, 4 },
        { 1200 - 300, render.polygon, { 10, 10, 50.2, 10, 50.2, 40, 30, 25, 10.2, 40 } },
        { math.pi * 900 / 3, render.pie, 36, 36, 30, 10, 130 },
        { math.pi * (900 - 625) / 2, render.arc, 36, 36, 30, 10, 190, 5 },
        { 1600 - 1296, render.rectangle_outline, 5.5, 5.2, 40, 40, 2 },
    }
    for _, case in ipairs(cases) do
        local picture = smoothly(function()
            case[2](table.unpack(case, 3))
        end)
        support.near(ink(picture), case[1], case[1] * 0.03)
        assert(picture.data:find("[\20-\235]"), "no pixel is partly covered")
    end
end)

test("a smooth rectangle on whole coordinates is exact, and the next bind is hard", function()
    smoothly(function()
        render.rectangle(3, 4, 20, 9)
    end):expect(function(x, y)
        return support.within(x, y, 3, 4, 20, 9) and WHITE or BLACK
    end)
    local hard = draw(16, 16, function()
        render.circle(8, 8, 6)
    end)
    assert(not hard.data:find("[\1-\254]"))
end)

test("tangled and flat paths end, and bad ones are reported", function()
    math.randomseed(1)
    local tangle = {}
    for i = 1, 4000 do
        tangle[i] = math.random(-9, -1)
    end
    local too_many = around(8193, function()
        return 1, 1
    end)
    draw(8, 8, function()
        render.polygon(tangle)
        render.set_smooth(true)
        render.polygon({ 1, 1, 1, 1, 1, 1 })
        render.polygon_outline({ 1, 1, 5, 5, 3, 3 })
        render.polyline({})
        render.polyline({ 2, 2, 2, 2 }, 4, render.LINE_CLOSED)
        render.arc(4, 4, 3, 20, 20)
        render.ellipse(4, 4, 0, 3)
        support.logs("NaN", render.polyline, { 0, 0, 0 / 0, 1 })
        support.logs("NaN", render.polygon, { 0, 0, 3e38, 1, -3e38, 5 })
        support.logs("NaN", render.pie, 0, 0, 9, 0, math.huge)
        support.logs("style", render.polyline, { 0, 0, 8, 8 }, 1, 3)
        support.logs("the most is 8192", render.polygon, too_many)
        support.logs("multiple of 3", render.triangles, 0, { { 0, 0 }, { 8, 8 } })
        support.logs("names none", render.triangles, 0, { { 0, 0 } }, { 0, 0, 1 })
        support.raises("multiple of 2", render.polygon, { 1, 2, 3 })
        support.raises("entry 2", render.polygon, { { 1, 2 }, { 3 } })
    end):expect(BLACK)
end)

support.finish()
