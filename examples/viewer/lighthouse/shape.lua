-- Builds coloured geometry. One shape is either all facets or all smooth.

---@alias Point number[] x, y and z.
---@alias Pigment number[] Red, green and blue in sRGB, from 0 to 1.

---@class Solid
---@field positions Point[]
---@field colors integer[][]
---@field normals Point[]
---@field uvs number[][]
---@field indices integer[][]
local Shape = {}
Shape.__index = Shape

---@return Solid
function Shape.new()
    local shape = { positions = {}, colors = {}, normals = {}, uvs = {}, indices = {} }
    return setmetatable(shape, Shape)
end

---@param point Point
---@param color Pigment
function Shape:vertex(point, color)
    local bytes = { 255, 255, 255, 255 }
    for i = 1, 3 do
        bytes[i] = math.floor(math.min(color[i], 1) ^ 2.2 * 255 + 0.5)
    end
    table.insert(self.positions, point)
    table.insert(self.colors, bytes)
end

---Adds a flat, convex face whose corners run anticlockwise.
---@param color Pigment
---@param ... Point
function Shape:face(color, ...)
    local corners = { ... }
    for i = 3, #corners do
        self:vertex(corners[1], color)
        self:vertex(corners[i - 1], color)
        self:vertex(corners[i], color)
    end
end

---Adds a box from the middle of its base and its size.
---@param color Pigment
---@param base Point
---@param size Point
function Shape:box(color, base, size)
    local function at(x, y, z)
        return { base[1] + x * size[1] / 2, base[2] + y * size[2], base[3] + z * size[3] / 2 }
    end
    self:face(color, at(-1, 1, 1), at(1, 1, 1), at(1, 1, -1), at(-1, 1, -1))
    self:face(color, at(-1, 0, -1), at(1, 0, -1), at(1, 0, 1), at(-1, 0, 1))
    for s = -1, 1, 2 do
        self:face(color, at(-s, 0, s), at(s, 0, s), at(s, 1, s), at(-s, 1, s))
        self:face(color, at(s, 0, s), at(s, 0, -s), at(s, 1, -s), at(s, 1, s))
    end
end

---@param radius number
---@param y number
---@param turns number
---@return Point
function Shape.around(radius, y, turns)
    return { radius * math.sin(turns * 2 * math.pi), y, radius * math.cos(turns * 2 * math.pi) }
end

---Turns an outline of radii and heights, from the bottom up, about the Y axis, into facets.
---@param color Pigment
---@param sides integer
---@param outline number[]
function Shape:prism(color, sides, outline)
    for i = 1, #outline - 2, 2 do
        local r0, y0, r1, y1 = table.unpack(outline, i)
        for side = 1, sides do
            local from, to = (side - 0.5) / sides, (side + 0.5) / sides
            local a, b = Shape.around(r0, y0, from), Shape.around(r0, y0, to)
            local c, d = Shape.around(r1, y1, to), Shape.around(r1, y1, from)
            if r0 > 0 then
                self:face(color, a, b, c)
            end
            if r1 > 0 then
                self:face(color, a, c, d)
            end
        end
    end
end

---Like `prism`, but round, and wrapped in a texture whose top is at `height`, if that is given.
---@param color Pigment
---@param sides integer
---@param outline number[]
---@param height number?
function Shape:lathe(color, sides, outline, height)
    for i = 1, #outline - 2, 2 do
        local r0, y0, r1, y1 = table.unpack(outline, i)
        local slant = math.sqrt((r1 - r0) ^ 2 + (y1 - y0) ^ 2)
        for side = 0, sides do
            local first = #self.positions
            for _, ring in ipairs({ { r0, y0 }, { r1, y1 } }) do
                self:vertex(Shape.around(ring[1], ring[2], side / sides), color)
                local normal = Shape.around((y1 - y0) / slant, (r0 - r1) / slant, side / sides)
                table.insert(self.normals, normal)
                self.uvs[#self.uvs + 1] = height and { side / sides, 1 - ring[2] / height }
            end
            for _, step in ipairs(side < sides and { 0, 2, 3, 0, 3, 1 } or {}) do
                table.insert(self.indices, { first + step })
            end
        end
    end
end

return Shape
