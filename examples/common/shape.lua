-- Builds coloured geometry, for the scripts that make the examples' models.
local natiny = require("natiny")
local mat4, quat, vec3 = natiny.mat4, natiny.quat, natiny.vec3

local CREASE = math.cos(math.rad(50)) -- A lathe's outline is smooth where it turns by less.

---@alias Point number[]|NatinyVec3 x, y and z.
---@alias Pigment number[] Red, green and blue in sRGB, from 0 to 1.
---@alias Paint Pigment|fun(point: Point): Pigment

---@class Solid
---@field positions number[][]
---@field colors number[][] In linear light.
---@field normals number[][]
---@field uvs number[][]
---@field indices integer[][]
---@field known table<string, integer> The vertices so far, so that none is stored twice.
---@field tile number? The metres after which its texture repeats, if it has one.
---@field step number? Quadrilaterals are cut up to about this size, so that they can be shaded.
---@field smooth boolean? Whether any of it is curved.
local Shape = {}
Shape.__index = Shape

local frame = mat4.identity()

---@param tile number?
---@param step number?
---@return Solid
function Shape.new(tile, step)
    local shape = { positions = {}, colors = {}, normals = {}, uvs = {}, indices = {}, known = {} }
    shape.tile, shape.step = tile, step
    return setmetatable(shape, Shape)
end

---Moves and turns whatever `build` adds to any shape.
---@param position Point
---@param degrees number|number[] About the Y axis, or about all three.
---@param build fun(...)
---@param ... any For `build`.
function Shape.at(position, degrees, build, ...)
    local outer = frame
    local angles = type(degrees) == "table" and degrees or { 0, degrees, 0 }
    ---@cast angles number[]
    frame = outer * mat4.compose(position, quat.from_euler(table.unpack(angles)), { 1, 1, 1 })
    build(...)
    frame = outer
end

---Returns where a point is, once it has been moved and turned by `Shape.at`.
---@param point Point
---@return number[]
function Shape.locate(point)
    return { frame:transform_point(point):unpack() }
end

---@param color Pigment
---@param factor number
---@return Pigment
function Shape.shade(color, factor)
    return { color[1] * factor, color[2] * factor, color[3] * factor }
end

---@param amount number
---@return number
function Shape.jitter(amount)
    return (math.random() * 2 - 1) * amount
end

---Rises smoothly from 0 to 1 as `value` goes from `from` to `to`.
---@param from number
---@param to number
---@param value number
---@return number
function Shape.ramp(from, to, value)
    local t = math.min(math.max((value - from) / (to - from), 0), 1)
    return t * t * (3 - 2 * t)
end

---@param radius number
---@param y number
---@param turns number
---@return number[]
function Shape.around(radius, y, turns)
    return { radius * math.sin(turns * 2 * math.pi), y, radius * math.cos(turns * 2 * math.pi) }
end

---Returns a vertex's index. With no `uv`, the texture lies flat on the surface, and upright.
---@param point Point
---@param paint Paint
---@param normal Point
---@param uv number[]?
---@return integer
function Shape:vertex(point, paint, normal, uv)
    local color = type(paint) == "function" and paint(point) or paint --[[@as Pigment]]
    local p, n = frame:transform_point(point), frame:transform_direction(normal):normalize()
    if self.tile and not uv then
        local right = math.abs(n.y) > 0.99 and vec3(1, 0, 0) or vec3(n.z, 0, -n.x):normalize()
        uv = { p:dot(right) / self.tile, p:dot(right:cross(n)) / self.tile }
    end
    local key = ("%.4f %.4f %.4f %.2f %.2f %.2f"):format(p.x, p.y, p.z, n.x + 2, n.y + 2, n.z + 2)
        .. table.concat(color, " ") .. (self.tile and uv and ("%.3f"):format(uv[1]) or "")
    if not self.known[key] then
        self.known[key] = #self.positions
        table.insert(self.positions, { p:unpack() })
        table.insert(self.normals, { n:unpack() })
        table.insert(self.colors, { color[1] ^ 2.2, color[2] ^ 2.2, color[3] ^ 2.2, 1 })
        self.uvs[#self.uvs + 1] = self.tile and uv or nil
    end
    return self.known[key]
end

---Joins vertices, which run anticlockwise, into a fan of triangles.
---@param ... integer
function Shape:join(...)
    local corners = { ... }
    for i = 3, #corners do
        local a, b, c = corners[1], corners[i - 1], corners[i]
        local pa, pb, pc = self.positions[a + 1], self.positions[b + 1], self.positions[c + 1]
        if vec3.subtract(pb, pa):cross(vec3.subtract(pc, pa)):length() > 1e-8 then
            table.move({ { a }, { b }, { c } }, 1, 3, #self.indices + 1, self.indices)
        end
    end
end

---Joins a grid of vertices, from its bottom left.
---@param columns integer
---@param rows integer
---@param vertex fun(u: number, v: number): integer
function Shape:grid(columns, rows, vertex)
    local below = {}
    for row = 0, rows do
        local line = {}
        for column = 0, columns do
            line[column] = vertex(column / columns, row / rows)
            if row > 0 and column > 0 then
                self:join(below[column - 1], below[column], line[column], line[column - 1])
            end
        end
        below = line
    end
end

---Adds a flat, convex face whose corners run anticlockwise.
---@param paint Paint
---@param ... Point
function Shape:face(paint, ...)
    local corners = { ... }
    local a, b, c, d = ...
    local normal = vec3.subtract(c, a):cross(vec3.subtract(d or a, b))
    if #corners == 4 and self.step then
        local columns = math.max(math.floor(vec3.distance(a, b) / self.step + 0.7), 1)
        local rows = math.max(math.floor(vec3.distance(a, d) / self.step + 0.7), 1)
        return self:grid(columns, rows, function(u, v)
            return self:vertex(vec3.lerp(a, b, u):lerp(vec3.lerp(d, c, u), v), paint, normal)
        end)
    end
    local indices = {}
    for i, corner in ipairs(corners) do
        indices[i] = self:vertex(corner, paint, normal)
    end
    self:join(table.unpack(indices))
end

---Adds a box from the middle of its base and its size.
---@param paint Paint
---@param base Point
---@param size Point
---@param hidden string? The faces to leave out, such as "-y +z".
function Shape:box(paint, base, size, hidden)
    local function at(x, y, z)
        return { base[1] + x * size[1] / 2, base[2] + y * size[2], base[3] + z * size[3] / 2 }
    end
    local function side(name, ...)
        if not (hidden or ""):find(name, 1, true) then
            self:face(paint, ...)
        end
    end
    side("+y", at(-1, 1, 1), at(1, 1, 1), at(1, 1, -1), at(-1, 1, -1))
    side("-y", at(-1, 0, -1), at(1, 0, -1), at(1, 0, 1), at(-1, 0, 1))
    for s = -1, 1, 2 do
        side(s > 0 and "+z" or "-z", at(-s, 0, s), at(s, 0, s), at(s, 1, s), at(-s, 1, s))
        side(s > 0 and "+x" or "-x", at(s, 0, s), at(s, 0, -s), at(s, 1, -s), at(s, 1, s))
    end
end

---Adds a curved surface. Seen from its front, `u` runs rightwards and `v` upwards, from 0 to 1.
---@param paint Paint
---@param columns integer
---@param rows integer
---@param point_at fun(u: number, v: number): Point
function Shape:sheet(paint, columns, rows, point_at)
    self.smooth = true
    self:grid(columns, rows, function(u, v)
        local inside = math.min(math.max(v, 0.01), 0.99) -- A pole has no direction of its own.
        local right = vec3.subtract(point_at(u + 0.005, inside), point_at(u - 0.005, inside))
        local up = vec3.subtract(point_at(u, inside + 0.005), point_at(u, inside - 0.005))
        return self:vertex(point_at(u, v), paint, right:cross(up), { u, 1 - v })
    end)
end

---Adds a ball, or with three radii an egg.
---@param paint Paint
---@param middle Point
---@param radii number|number[]
---@param sides integer
function Shape:ball(paint, middle, radii, sides)
    local scale = type(radii) == "table" and radii or { radii, radii, radii }
    self:sheet(paint, sides, math.ceil(sides * 0.6), function(u, v)
        local direction = Shape.around(math.sin(v * math.pi), -math.cos(v * math.pi), u)
        return vec3.multiply(direction, scale) + middle
    end)
end

---Turns an outline of radii and heights, from the bottom up, about the Y axis, into facets.
---@param paint Paint
---@param sides integer
---@param outline number[]
function Shape:prism(paint, sides, outline)
    for i = 1, #outline - 2, 2 do
        local r0, y0, r1, y1 = table.unpack(outline, i)
        for side = 1, sides do
            local from, to = (side - 0.5) / sides, (side + 0.5) / sides
            local a, b = Shape.around(r0, y0, from), Shape.around(r0, y0, to)
            self:face(paint, a, b, Shape.around(r1, y1, to), Shape.around(r1, y1, from))
        end
    end
end

---Like `prism`, but round.
---@param paint Paint
---@param sides integer
---@param outline number[]
function Shape:lathe(paint, sides, outline)
    self.smooth = true
    local slopes, widest = {}, 0
    for i = 1, #outline - 2, 2 do
        local r0, y0, r1, y1 = table.unpack(outline, i)
        slopes[i], widest = vec3(y1 - y0, r0 - r1, 0):normalize(), math.max(widest, r0, r1)
    end
    local tile = self.tile or 1
    local repeats = math.max(math.floor(2 * math.pi * widest / tile + 0.5), 1)
    for i = 1, #outline - 2, 2 do
        self:grid(sides, 1, function(u, v)
            local radius, y = table.unpack(outline, v == 0 and i or i + 2)
            local slope, neighbour = slopes[i], slopes[v == 0 and i - 2 or i + 2]
            slope = neighbour and slope:dot(neighbour) > CREASE and slope + neighbour or slope
            local point, uv = Shape.around(radius, y, u % 1), { u * repeats, -y / tile }
            return self:vertex(point, paint, Shape.around(slope.x, slope.y, u % 1), uv)
        end)
    end
end

---Adds a round bar between two points.
---@param paint Paint
---@param from Point
---@param to Point
---@param radius number
---@param sides integer
function Shape:rod(paint, from, to, radius, sides)
    local along = vec3.subtract(to, from)
    Shape.at(from, { quat.between({ 0, 1, 0 }, along):to_euler():unpack() }, function()
        self:lathe(paint, sides, { radius, 0, radius, along:length() })
    end)
end

return Shape
