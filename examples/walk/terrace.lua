-- A terrace among hills, as one mesh with coloured corners.
local natiny = require("natiny")

local SAND, STONE, CLAY = { 0.9, 0.82, 0.66 }, { 0.93, 0.9, 0.84 }, { 0.82, 0.5, 0.38 }

local vertices = {}

---Two flat triangles. The corners go counter-clockwise.
---@param color number[]
---@param ... number[] Four corners.
local function quad(color, ...)
    local corners, linear = { ... }, natiny.color(table.unpack(color)):to_linear()
    for _, corner in ipairs({ 1, 2, 3, 1, 3, 4 }) do
        local x, y, z = table.unpack(corners[corner])
        vertices[#vertices + 1] = { x, y, z, 0, 0, 0, 0, 0, linear:unpack() }
    end
end

---A block between two corners. With `near_top`, its top slopes to that height at its +Z end.
---@param color number[]
---@param low number[]
---@param high number[]
---@param near_top? number
local function block(color, low, high, near_top)
    local x0, y0, z0 = table.unpack(low)
    local x1, y1, z1 = table.unpack(high)
    local base = { { x0, y0, z1 }, { x1, y0, z1 }, { x1, y0, z0 }, { x0, y0, z0 } }
    local near = near_top or y1
    local top = { { x0, near, z1 }, { x1, near, z1 }, { x1, y1, z0 }, { x0, y1, z0 } }
    quad(color, table.unpack(top))
    quad(color, base[4], base[3], base[2], base[1])
    for i = 1, 4 do
        quad(color, base[i], base[i % 4 + 1], top[i % 4 + 1], top[i])
    end
end

---@param x number
---@param z number
---@return number[]
local function ground_point(x, z)
    local wildness = math.min(math.max(math.sqrt(x * x + z * z) - 22, 0) / 30, 1)
    local bumps = math.sin(x * 0.31 + z * 0.27)
    local hills = 7 + 4 * math.sin(x * 0.11 + 1) * math.cos(z * 0.09) + bumps
    return { x, wildness * wildness * (3 - 2 * wildness) * hills, z }
end

for x = -75, 72, 3 do
    for z = -75, 72, 3 do
        local corner = ground_point(x, z)
        local shade = 0.012 * corner[2] + 0.015 * math.sin(x * 7.3 + z * 3.1)
        local color = { 0.5 + 2 * shade, 0.66 + shade, 0.42 + shade }
        local left, right = ground_point(x, z + 3), ground_point(x + 3, z + 3)
        quad(color, left, right, ground_point(x + 3, z), corner)
    end
end

for x = -9, 7, 2 do
    for z = -4, 10, 2 do
        local shade = 0.95 + 0.05 * math.sin(x * 5.1 + z * z)
        local color = { SAND[1] * shade, SAND[2] * shade, SAND[3] * shade }
        block(color, { x + 0.02, 0, z + 0.02 }, { x + 1.98, 0.1, z + 1.98 })
    end
end
block(SAND, { -9, 0, -4 }, { 9, 0.07, 12 }) -- The mortar between the slabs.
block(CLAY, { -9, 0, -16 }, { 9, 2, -4 })
block(STONE, { -9.2, 2, -16.2 }, { 9.2, 2.1, -4 })
for step = 1, 8 do
    local z = -4 + 0.4 * (8 - step)
    block(step % 2 == 0 and STONE or SAND, { -2.5, 0.1, z }, { 2.5, 0.1 + 0.25 * step, z + 0.4 })
end
block(STONE, { 6, 0.1, -4 }, { 9, 2.1, 3 }, 0.1)

for x = -7.5, 7.5, 3 do
    for z = -14, -7, 7 do
        block(SAND, { x - 0.5, 2.1, z - 0.5 }, { x + 0.5, 2.35, z + 0.5 })
        block(STONE, { x - 0.35, 2.35, z - 0.35 }, { x + 0.35, 5.85, z + 0.35 })
        block(SAND, { x - 0.5, 5.85, z - 0.5 }, { x + 0.5, 6.1, z + 0.5 })
    end
    block(CLAY, { x - 0.2, 6.7, -15 }, { x + 0.2, 7, -6 })
end
block(STONE, { -8.5, 6.1, -7.5 }, { 8.5, 6.7, -6.5 })
block(STONE, { -8.5, 6.1, -14.5 }, { 8.5, 6.7, -13.5 })
block(CLAY, { -13, 0, -8.5 }, { -9.5, 6.7, -4.5 }) -- The lift's tower.

return natiny.mesh.create(vertices)
