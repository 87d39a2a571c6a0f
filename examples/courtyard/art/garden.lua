-- Plants, and the fountain. Each stands at the origin.
local natiny = require("natiny")
local Shape, s = require("shape"), require("stock")
local vec3 = natiny.vec3
local at, jitter, shade = Shape.at, Shape.jitter, Shape.shade

local garden = {}

---Returns the `i`th of `count` directions that are spread evenly (a Fibonacci lattice).
---@param i integer
---@param count integer
---@return NatinyVec3
function garden.spread(i, count)
    local y = 1 - (2 * i - 1) / count
    return vec3(Shape.around(math.sqrt(1 - y * y), y, i * 0.381966))
end

---A clump of foliage: sprays of leaves that face outwards, around a dark heart.
---@param middle Point
---@param radius number
---@param bloom Pigment? The colour of most of its sprays, if it is in flower.
function garden.bush(middle, radius, bloom)
    local count, size = math.floor(12 + 52 * radius ^ 2), math.min(0.13 + radius * 0.36, 0.4)
    s.paint:ball(shade(s.LEAF, 0.62), middle, radius * 0.68, radius > 0.6 and 6 or 4)
    for i = 1, count do
        local out = garden.spread(i, count)
        local facing = (out + vec3(jitter(0.6), jitter(0.6), jitter(0.6))):normalize()
        local right = facing:cross({ jitter(1), jitter(1), jitter(1) }):normalize() * size
        local up, centre = facing:cross(right), out * radius * (0.85 + jitter(0.12)) + middle
        local color = bloom and math.random() < 0.65 and bloom or s.LEAF
        color = shade(color, 1 + 0.1 * out.y + jitter(0.1))
        s.leaves.smooth = true
        s.leaves:grid(1, 1, function(u, v)
            local corner = centre + right * (2 * u - 1) + up * (2 * v - 1)
            local normal = corner - middle + vec3(0, radius / 2, 0) -- It is lit as one soft ball.
            return s.leaves:vertex(corner, color, normal, { u, v })
        end)
    end
end

---An orange tree in a tiled planter.
function garden.orange_tree()
    s.tiles:prism(s.WHITE, 8, { 0.95, 0, 0.95, 0.3 })
    s.paint:prism(s.CREAM, 8, { 0.95, 0.3, 1.02, 0.3, 1.02, 0.4, 0.8, 0.4, 0.8, 0.33 })
    s.paint:prism(shade(s.OAK, 0.7), 8, { 0.8, 0.33, 0, 0.36 })
    s.paint:lathe(shade(s.OAK, 0.85), 7, { 0.2, 0.33, 0.11, 0.6, 0.09, 1.5, 0.12, 1.9 })
    s.walls:prism(s.WHITE, 8, { 1, 0, 1, 0.4, 0.13, 0.4, 0.13, 2 })
    for i, clump in ipairs({ { 0, 3.1, 0, 0.95 }, { 0.7, 2.5, 0.2, 0.75 },
        { -0.5, 2.55, 0.55, 0.7 }, { -0.3, 2.5, -0.65, 0.72 } }) do
        local middle = vec3(clump[1], clump[2], clump[3])
        s.paint:rod(shade(s.OAK, 0.85), { 0, 1.4 + i / 10, 0 }, middle, 0.05, 4)
        garden.bush(middle, clump[4])
        for fruit = 3, 12 do
            s.glaze:ball(s.ORANGE, middle + garden.spread(fruit, 12) * clump[4], 0.075, 5)
        end
    end
end

---@param height number
function garden.cypress(height)
    local seed = math.random(100)
    s.paint:sheet(function(point)
        return shade({ 0.2, 0.36, 0.19 }, 0.95 + 0.3 * point[2] / height + jitter(0.13))
    end, 8, 12, function(u, v)
        local x, y, z = table.unpack(Shape.around(1, v * height, u))
        local girth = height * 0.17 * math.sqrt(v) * (1 - v) ^ 0.75 * 1.15
        girth = girth * (1 + 0.2 * natiny.noise.simplex(x * 2, y, z * 2, seed))
        return { x * girth, y, z * girth }
    end)
end

---A date palm that leans towards +X.
---@param height number
function garden.palm(height)
    s.paint:prism(s.CLAY, 8, { 0.6, 0, 0.6, 0.2, 0, 0.22 })
    s.walls:prism(s.WHITE, 6, { 0.25, 0, 0.25, 2.5 })
    s.paint:sheet(function(point)
        return shade({ 0.6, 0.47, 0.33 }, 0.9 + 0.12 * math.cos(point[2] / height * 14 * math.pi))
    end, 6, 14, function(u, v)
        local point = Shape.around(0.24 - 0.08 * v, v * height, u)
        return { point[1] + v * v, point[2], point[3] }
    end)
    for frond = 1, 20 do
        local rise, color = 2.6 - frond * 0.14, shade(s.LEAF, 1.05 - frond * 0.014)
        local function spine(t, x, drop)
            return { x, rise * t - 1.5 * t * t - drop, (1.9 + frond * 0.035) * t }
        end
        at({ 1, height, 0 }, frond * 137.5, function()
            for i = 1, 9 do
                local t, width = i / 10, 0.5 * math.sin(math.pi * (i + 1.5) / 11.5)
                for side = -1, 1, 2 do
                    local tip = spine(t + 0.16, side * width, width / 2)
                    s.cloth:face(color, spine(t - 0.06, 0, 0), spine(t + 0.06, 0, 0), tip)
                end
            end
        end)
    end
end

---A clay pot of flowers.
---@param size number
---@param bloom Pigment?
function garden.pot(size, bloom)
    local outline = { 0.26, 0, 0.42, 0.4, 0.4, 0.62, 0.47, 0.64, 0.47, 0.72, 0, 0.7 }
    for i, value in ipairs(outline) do
        outline[i] = value * size
    end
    s.paint:lathe(s.CLAY, 9, outline)
    s.walls:prism(s.WHITE, 6, { 0.4 * size, 0, 0.45 * size, 0.72 * size, 0, size })
    garden.bush({ 0, size, 0 }, size * 0.5, bloom)
end

---An eight-sided basin with two bowls above it. The game adds the water.
function garden.fountain()
    s.paint:prism(s.CREAM, 8, { 2.5, 0, 2.5, 0.1, 2.1, 0.1 })
    s.tiles:prism(s.WHITE, 8, { 2.1, 0, 2.1, 0.6 })
    s.paint:prism(s.CREAM, 8, { 2.1, 0.6, 2.2, 0.6, 2.2, 0.72, 1.85, 0.72, 1.85, 0.45 })
    s.paint:lathe(s.CREAM, 16, {
        0.5, 0.45, 0.42, 0.7, 0.2, 0.85, 0.27, 1.1, 0.2, 1.3, 0.6, 1.42, 0.95, 1.62, 1.02, 1.76,
        0.92, 1.76, 0.9, 1.7,
    })
    s.paint:lathe(s.CREAM, 12, {
        0.2, 1.7, 0.1, 1.95, 0.15, 2.15, 0.1, 2.3, 0.4, 2.42, 0.5, 2.56, 0, 2.56,
    })
    s.glaze:lathe(s.TEAL, 16, { 0.92, 1.72, 0, 1.72 })
    s.walls:prism(s.WHITE, 8, {
        2.2, 0, 2.2, 0.72, 1.85, 0.72, 1.85, 0.42, 0.3, 0.42, 0.25, 1.3, 1.02, 1.76, 0.14, 1.72,
        0.14, 2.3, 0.5, 2.56, 0, 2.56,
    })
end

return garden
