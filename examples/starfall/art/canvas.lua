-- A picture that is painted in layers, in the game's units, with (0, 0) at its centre.
local natiny = require("natiny")
local shapes = require("shapes")

---@alias Color number[] Red, green and blue, from 0 to 1.

---@class Canvas
---@field columns integer
---@field rows integer
---@field density number Pixels to a unit.
---@field pixels number[][] Red, green and blue already multiplied by alpha, and then alpha.
local Canvas = {}
Canvas.__index = Canvas

local function clamp(value)
    return math.max(0, math.min(1, value))
end

---@param density? number The default of 2 stays sharp in a window 1920 pixels wide.
---@return Canvas
function Canvas.new(width, height, density)
    density = density or 2
    local columns, rows = math.floor(width * density), math.floor(height * density)
    local pixels = {}
    for i = 1, columns * rows do
        pixels[i] = { 0, 0, 0, 0 }
    end
    return setmetatable(
        { columns = columns, rows = rows, density = density, pixels = pixels },
        Canvas
    )
end

---Lays colour over the picture. `brush` also gets the alpha that is there already.
---@param brush fun(x: number, y: number, below: number): number, number, number, number
function Canvas:paint(brush)
    for i, pixel in ipairs(self.pixels) do
        local x = ((i - 1) % self.columns + 0.5 - self.columns / 2) / self.density
        local y = ((i - 1) // self.columns + 0.5 - self.rows / 2) / self.density
        local r, g, b, a = brush(x, y, pixel[4])
        a = clamp(a)
        pixel[1] = clamp(r) * a + pixel[1] * (1 - a)
        pixel[2] = clamp(g) * a + pixel[2] * (1 - a)
        pixel[3] = clamp(b) * a + pixel[3] * (1 - a)
        pixel[4] = a + pixel[4] * (1 - a)
    end
end

---How much of the pixel at `distance` from an outline is inside it.
---@return number
function Canvas:coverage(distance)
    return clamp(0.5 - distance * self.density)
end

---Lights a surface whose normal leans by (x, y): a white sun from the upper left, and the nebula's
---violet from the lower right.
---@param color Color
---@return number, number, number
function Canvas.shade(color, x, y, gloss)
    local z = math.sqrt(math.max(0, 1 - x * x - y * y))
    local sun = 0.2 + 0.98 * clamp(-0.55 * x - 0.55 * y + 0.63 * z)
    local shine = gloss * clamp(-0.3 * x - 0.3 * y + 0.905 * z) ^ 40
    local bounce = 0.55 * clamp(0.8 * x + 0.6 * y) ^ 3
    return color[1] * sun + shine + 0.7 * bounce,
        color[2] * sun + shine + 0.3 * bounce,
        color[3] * (sun + 0.08) + shine + bounce
end

---A piece of metal that rises over `bevel` units from its edge, and shades what lies under it.
---@param color Color
---@param shape Shape
function Canvas:plate(color, bevel, shape)
    self:paint(function(x, y, below)
        return 0.01, 0.01, 0.05, 0.65 * below * clamp(1 - shape(x - 0.5, y - 0.7) / 1.8) ^ 2
    end)
    self:paint(function(x, y)
        local distance = shape(x, y)
        if distance > 1 then
            return 0, 0, 0, 0
        end
        local lean = 0.9 * clamp(1 + distance / bevel)
        local slope_x = (shape(x + 0.25, y) - shape(x - 0.25, y)) * 2
        local slope_y = (shape(x, y + 0.25) - shape(x, y - 0.25)) * 2
        local r, g, b = Canvas.shade(color, slope_x * lean, slope_y * lean, 0.45)
        local wear = 1 + 0.14 * shapes.noise(x / 9, y / 14, 1)
        return r * wear, g * wear, b * wear, self:coverage(distance)
    end)
end

---A dark seam on what is already painted.
---@param shape Shape
function Canvas:seam(shape)
    self:paint(function(x, y, below)
        return 0.02, 0.02, 0.08, 0.6 * below * self:coverage(shape(x, y))
    end)
end

---A lamp that is white in the middle and glows for `reach` units around.
---@param color Color
---@param shape Shape
function Canvas:lamp(color, reach, shape)
    self:paint(function(x, y)
        local distance = shape(x, y)
        local heat = 0.9 * clamp(0.15 - distance / reach * 2)
        local halo = 0.7 * clamp(1 - distance / reach) ^ 3
        local alpha = math.max(halo, self:coverage(distance))
        return color[1] + heat, color[2] + heat, color[3] + heat, alpha
    end)
end

---Returns each pixel's own colour. A clear pixel takes that of the nearest one that shows, since
---filtering mixes it in, and black would leave a dark fringe.
---@return Color[]
function Canvas:bleed()
    local colors, queue = {}, {}
    for i, pixel in ipairs(self.pixels) do
        if pixel[4] >= 0.5 / 255 then
            colors[i] = { pixel[1] / pixel[4], pixel[2] / pixel[4], pixel[3] / pixel[4] }
            queue[#queue + 1] = i
        end
    end
    for _, i in ipairs(queue) do
        local left = (i - 1) % self.columns > 0 and i - 1 or i
        local right = i % self.columns > 0 and i + 1 or i
        for _, neighbour in ipairs({ i - self.columns, i + self.columns, left, right }) do
            if self.pixels[neighbour] and not colors[neighbour] then
                colors[neighbour] = colors[i]
                queue[#queue + 1] = neighbour
            end
        end
    end
    return colors
end

---@param path string
function Canvas:save(path)
    local image = natiny.image.create(self.columns, self.rows)
    for i, color in ipairs(self:bleed()) do
        local x, y = (i - 1) % self.columns, (i - 1) // self.columns
        natiny.image.set_pixel(image, x, y, color[1], color[2], color[3], self.pixels[i][4])
    end
    assert(natiny.image.save(image, path), natiny.get_error())
    natiny.image.destroy(image)
end

return Canvas
