-- Shapes, against their geometry. They are drawn at half alpha, so a pixel covered twice shows.

local natiny = require("natiny")
local support = require("support")
local test, render = support.test, natiny.render

local SIZE = 72
local GREY, BLACK = { 128, 128, 128, 255 }, support.BLACK

-- Signed distances, negative inside. For a polygon, the distance to its farthest side's line.

local function disc(cx, cy, radius)
    return function(x, y)
        return math.sqrt((x - cx) ^ 2 + (y - cy) ^ 2) - radius
    end
end

local function polygon(points)
    local a, b, c = points[1], points[2], points[3]
    local turn = (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1]) > 0 and 1 or -1
    return function(x, y)
        local farthest = -math.huge
        for i, from in ipairs(points) do
            local to = points[i % #points + 1]
            local dx, dy = to[1] - from[1], to[2] - from[2]
            local side = ((x - from[1]) * dy - (y - from[2]) * dx) / math.sqrt(dx * dx + dy * dy)
            farthest = math.max(farthest, side * turn)
        end
        return farthest
    end
end

local function regular(cx, cy, sides, radius, degrees)
    local points = {}
    for i = 1, sides do
        local angle = math.rad(degrees) + (i - 1) * 2 * math.pi / sides
        points[i] = { cx + radius * math.cos(angle), cy + radius * math.sin(angle) }
    end
    return polygon(points)
end

local function rounded(left, top, w, h, tl, tr, br, bl)
    local right, bottom = left + w, top + h
    local corners = {
        { left + tl, top + tl, tl, -1, -1 },
        { right - tr, top + tr, tr, 1, -1 },
        { right - br, bottom - br, br, 1, 1 },
        { left + bl, bottom - bl, bl, -1, 1 },
    }
    return function(x, y)
        local distance = math.max(left - x, x - right, top - y, y - bottom)
        for _, c in ipairs(corners) do
            if (x - c[1]) * c[4] > 0 and (y - c[2]) * c[5] > 0 then
                distance = math.max(distance, disc(c[1], c[2], c[3])(x, y))
            end
        end
        return distance
    end
end

---Checks a draw against a shape, or against the band of `thickness` inside its edge. Pixel centres
---within `margin` of an edge may go either way.
local function check(distance, thickness, margin, draw, ...)
    local arguments = { ... }
    local picture = support.draw(SIZE, SIZE, function()
        render.set_color(1, 1, 1, 0.5)
        draw(table.unpack(arguments))
    end)
    picture:expect(function(x, y)
        local outside = distance(x, y)
        outside = math.max(outside, -outside - thickness)
        if math.abs(outside) >= margin then
            return outside < 0 and GREY or BLACK
        end
    end, 1)
end

local FILLED = math.huge
local STRAIGHT, CURVED = support.SNAP, support.SNAP + 0.1 -- Chords may fall 0.1 short.

local function between(low, high)
    return low + math.random() * (high - low)
end

math.randomseed(2)

test("a rectangle on whole coordinates covers exactly its pixels", function()
    check(rounded(3, 5, 20, 11, 0, 0, 0, 0), FILLED, 0, render.rectangle, 3, 5, 20, 11)
    check(rounded(0, 0, 1, 1, 0, 0, 0, 0), FILLED, 0, render.rectangle, 0, 0, 1, 1)
    check(rounded(-9, 60, 99, 99, 0, 0, 0, 0), FILLED, 0, render.rectangle, -9, 60, 99, 99)
end)

test("a negative size extends left and up", function()
    check(rounded(10, 15, 20, 5, 0, 0, 0, 0), FILLED, 0, render.rectangle, 30, 20, -20, -5)
end)

test("an edge through pixel centres takes the top and left ones", function()
    support
        .draw(8, 8, function()
            render.rectangle(1.5, 2.5, 3, 2)
        end)
        :expect(function(x, y)
            return support.within(x, y, 1, 2, 3, 2) and support.WHITE or BLACK
        end)
end)

test("rectangle outlines lie inside the edge", function()
    local box = rounded(4, 6, 40, 30, 0, 0, 0, 0)
    check(box, 1, 0, render.rectangle_outline, 4, 6, 40, 30)
    for _, thickness in ipairs({ 3, 14, 15, 500 }) do
        check(box, thickness, 0, render.rectangle_outline, 4, 6, 40, 30, thickness)
    end
end)

test("circles", function()
    for _ = 1, 8 do
        local x, y, radius, thickness =
            between(20, 50), between(20, 50), between(1, 40), between(1, 9)
        check(disc(x, y, radius), FILLED, CURVED, render.circle, x, y, radius)
        check(disc(x, y, radius), thickness, CURVED, render.circle_outline, x, y, radius, thickness)
    end
    check(disc(36, 5030, 5000), FILLED, CURVED, render.circle, 36, 5030, 5000)
end)

test("regular polygons start at +x and turn clockwise", function()
    for sides = 3, 9 do
        local radius, turn, thickness = between(10, 35), between(-400, 400), between(1, 8)
        local shape = regular(36, 35, sides, radius, turn)
        check(shape, FILLED, STRAIGHT, render.poly, 36, 35, sides, radius, turn)
        check(
            shape,
            thickness,
            STRAIGHT,
            render.poly_outline,
            36,
            35,
            sides,
            radius,
            turn,
            thickness
        )
    end
    check(disc(36, 36, 30), FILLED, CURVED, render.poly, 36, 36, 4000000000, 30)
end)

test("triangles of either winding", function()
    for _ = 1, 10 do
        local p = {}
        for i = 1, 6 do
            p[i] = between(-5, SIZE + 5)
        end
        local shape = polygon({ { p[1], p[2] }, { p[3], p[4] }, { p[5], p[6] } })
        check(shape, FILLED, STRAIGHT, render.triangle, table.unpack(p))
        p[7] = between(0.5, 6)
        check(shape, p[7], STRAIGHT, render.triangle_outline, table.unpack(p))
    end
end)

test("rounded rectangles, with radii in the order tl, tr, br, bl", function()
    for _ = 1, 8 do
        local p = { between(0, 9), between(0, 9), between(50, 60), between(50, 60) }
        for i = 5, 8 do
            p[i] = math.max(between(-5, 24), 0)
        end
        local shape = rounded(table.unpack(p))
        check(shape, FILLED, CURVED, render.rounded_rectangle, table.unpack(p))
        p[9] = between(1, 10)
        check(shape, p[9], CURVED, render.rounded_rectangle_outline, table.unpack(p))
    end
end)

test("radii that do not fit shrink together, and negative ones are 0", function()
    local draw = render.rounded_rectangle
    check(rounded(4, 4, 60, 20, 10, 10, 10, 10), FILLED, CURVED, draw, 4, 4, 60, 20, 999)
    check(rounded(4, 4, 60, 40, 30, 0, 5, 10), FILLED, CURVED, draw, 4, 4, 60, 40, 60, -3, 10, 20)
end)

test("lines have square ends and are centred", function()
    check(rounded(5, 9, 40, 2, 0, 0, 0, 0), FILLED, 0, render.line, 5, 10, 45, 10, 2)
    check(rounded(7, 3, 1, 20, 0, 0, 0, 0), FILLED, 0, render.line, 7.5, 23, 7.5, 3)
    -- Along (3, 4), with half its thickness along (-4, 3).
    local slanted = polygon({ { 14, 7 }, { 44, 47 }, { 36, 53 }, { 6, 13 } })
    check(slanted, FILLED, STRAIGHT, render.line, 10, 10, 40, 50, 10)
end)

test("shapes with no area draw nothing", function()
    support
        .draw(16, 16, function()
            render.circle(8, 8, 0)
            render.circle(8, 8, -5)
            render.circle_outline(8, 8, 5, 0)
            render.poly(8, 8, 2, 5)
            render.rectangle(2, 2, 0, 9)
            render.rectangle_outline(2, 2, 9, 9, -1)
            render.rounded_rectangle(12, 2, -9, 9, 2)
            render.rounded_rectangle_outline(2, 2, 9, 9, 1, 1, 1, 1, 0)
            render.triangle(1, 1, 5, 5, 9, 9)
            render.line(4, 4, 4, 4, 6)
        end)
        :expect(BLACK)
end)

test("colours pass through untouched, and are clamped", function()
    local picture = support.draw(3, 1, function()
        render.clear(0.5, 0.25, 0.2)
        render.set_color(0.5, 0.25, 0.2)
        render.rectangle(1, 0, 1, 1)
        render.set_color(7, -1, 1, 3)
        render.rectangle(2, 0, 1, 1)
    end)
    picture:check(0, 0, { 128, 64, 51, 255 })
    picture:check(1, 0, { 128, 64, 51, 255 })
    picture:check(2, 0, { 255, 0, 255, 255 })
end)

test("later draws blend over earlier ones", function()
    support
        .draw(4, 4, function()
            render.set_color(1, 0, 0)
            render.cover()
            render.set_color(0, 0, 1, 0.2)
            render.cover()
        end)
        :expect({ 204, 0, 51, 255 }, 1)
end)

test("a NaN or an infinity in any argument is reported and draws nothing", function()
    local counts = {
        rectangle = 4,
        rectangle_outline = 5,
        rounded_rectangle = 8,
        rounded_rectangle_outline = 9,
        circle = 3,
        circle_outline = 4,
        triangle = 6,
        triangle_outline = 7,
        line = 5,
        set_color = 4,
        clear = 4,
    }
    support
        .draw(16, 16, function()
            for name, count in pairs(counts) do
                for bad = 1, count do
                    for _, value in ipairs({ 0 / 0, math.huge, -math.huge }) do
                        local arguments = { 1, 2, 14, 3, 7, 15, 2, 2, 2 }
                        arguments[bad] = value
                        local message = ("render_%s: an argument is NaN"):format(name)
                        support.logs(message, render[name], table.unpack(arguments, 1, count))
                    end
                end
            end
            support.logs("NaN", render.poly, 8, 8, 5, 6, 0 / 0)
            support.logs("NaN", render.poly_outline, 8, 8, 5, 6, 0, 0 / 0)
        end)
        :expect(BLACK)
end)

support.finish()
