-- Shapes as signed distance functions, and noise. The distance functions follow the derivations
-- in Inigo Quilez's articles on 2D distance fields.

---Gives a point's distance from an outline, negative inside.
---@alias Shape fun(x: number, y: number): number

local shapes = {}

local function length(x, y)
    return math.sqrt(x * x + y * y)
end

local function segment_distance(x, y, x0, y0, x1, y1)
    local dx, dy = x1 - x0, y1 - y0
    local along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)
    along = math.max(0, math.min(1, along))
    return length(x - x0 - along * dx, y - y0 - along * dy)
end

---An ellipse, or a circle if there is one radius. The distance is exact only for a circle.
---@return Shape
function shapes.oval(centre_x, centre_y, radius_x, radius_y)
    radius_y = radius_y or radius_x
    return function(x, y)
        local u, v = (x - centre_x) / radius_x, (y - centre_y) / radius_y
        local size, slope = length(u, v), length(u / radius_x, v / radius_y)
        return slope > 0 and (size - 1) * size / slope or -math.min(radius_x, radius_y)
    end
end

---A line with round ends through the points x1, y1, x2, y2...
---@param points number[]
---@return Shape
function shapes.stroke(width, points)
    return function(x, y)
        local nearest = math.huge
        for i = 1, #points - 3, 2 do
            nearest = math.min(nearest, segment_distance(x, y, table.unpack(points, i, i + 3)))
        end
        return nearest - width / 2
    end
end

---@param points number[] The corners, as x1, y1, x2, y2...
---@return Shape
function shapes.polygon(points)
    return function(x, y)
        local nearest, inside = math.huge, false
        local x0, y0 = points[#points - 1], points[#points]
        for i = 1, #points, 2 do
            local x1, y1 = points[i], points[i + 1]
            nearest = math.min(nearest, segment_distance(x, y, x0, y0, x1, y1))
            if (y0 > y) ~= (y1 > y) and x < x0 + (y - y0) / (y1 - y0) * (x1 - x0) then
                inside = not inside
            end
            x0, y0 = x1, y1
        end
        return inside and -nearest or nearest
    end
end

---A polygon from its right half, which starts and ends on the line x = 0.
---@param half number[]
---@return Shape
function shapes.hull(half)
    local points = { table.unpack(half) }
    for i = #half - 3, 3, -2 do
        table.move({ -half[i], half[i + 1] }, 1, 2, #points + 1, points)
    end
    return shapes.polygon(points)
end

---A shape and its mirror image on the left.
---@param shape Shape
---@return Shape
function shapes.pair(shape)
    return function(x, y)
        return shape(math.abs(x), y)
    end
end

---A band along a shape's outline.
---@param shape Shape
---@return Shape
function shapes.outline(width, shape)
    return function(x, y)
        return math.abs(shape(x, y)) - width / 2
    end
end

---Copies of a shape that lies to the right of the origin, spaced evenly around it.
---@param shape Shape
---@return Shape
function shapes.around(count, shape)
    local sector = 2 * math.pi / count
    return function(x, y)
        local angle = (math.atan(y, x) + sector / 2) % sector - sector / 2
        return shape(length(x, y) * math.cos(angle), length(x, y) * math.sin(angle))
    end
end

local function slope_at(column, row, dx, dy)
    local hash = (column * 0x2C1B3C6D + row * 0x297A2D39 + 0x5BD1E995) & 0xFFFFFFFF
    hash = ((hash ~ hash >> 15) * 0x45D9F3B) & 0xFFFFFFFF
    local angle = ((hash ~ hash >> 13) & 0xFFFF) / 0x10000 * 2 * math.pi
    return math.cos(angle) * dx + math.sin(angle) * dy
end

local function ease(a, b, t)
    return a + (b - a) * t * t * t * (t * (t * 6 - 15) + 10)
end

---Gradient noise (Ken Perlin, "Improving Noise", 2002).
local function gradient_noise(x, y, period)
    local column, row = math.floor(x), math.floor(y)
    local dx, dy = x - column, y - row
    local top, low = row % period, (row + 1) % period
    return ease(
        ease(slope_at(column, top, dx, dy), slope_at(column + 1, top, dx - 1, dy), dx),
        ease(slope_at(column, low, dx, dy - 1), slope_at(column + 1, low, dx - 1, dy - 1), dx),
        dy
    )
end

---Layers of ever finer noise, roughly from -0.6 to 0.6.
---@param period? integer The noise repeats this far down.
---@return number
function shapes.noise(x, y, layers, period)
    local sum = 0
    for layer = 0, layers - 1 do
        local zoom = 1 << layer
        local value = gradient_noise(x * zoom + 17.3 * layer, y * zoom, (period or 256) * zoom)
        sum = sum + value * 0.55 ^ layer
    end
    return sum
end

return shapes
