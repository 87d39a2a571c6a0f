-- A small picture to paint pixel art on. A colour is a text such as "#ffcc66"; nil is clear.
local natiny = require("natiny")
local files = require("files")

---@class Pixels
---@field width integer
---@field height integer
---@field colors table<integer, string>
local Pixels = {}
Pixels.__index = Pixels

Pixels.INK = "#1a1428"

---@param width integer
---@param height integer
---@param shade? fun(x: integer, y: integer): string? Gives each pixel its first colour.
---@return Pixels
function Pixels.new(width, height, shade)
    local self = setmetatable({ width = width, height = height, colors = {} }, Pixels)
    for index = 0, shade and width * height - 1 or -1 do
        self.colors[index] = shade and shade(index % width, index // width)
    end
    return self
end

---Returns the shade of a ramp, dark to light, that is nearest to a brightness from 0 to 1.
---@param ramp string[]
---@param brightness number
---@return string
function Pixels.pick(ramp, brightness)
    return ramp[math.max(1, math.min(#ramp, math.floor(brightness * #ramp) + 1))]
end

---@return string?
function Pixels:get(x, y)
    return x >= 0 and x < self.width and self.colors[y * self.width + x] or nil
end

function Pixels:set(x, y, color)
    x, y = math.floor(x), math.floor(y)
    if color and x >= 0 and x < self.width and y >= 0 and y < self.height then
        self.colors[y * self.width + x] = color
    end
end

---Paints rows of letters, each of which `palette` turns into a colour.
---@param text string
---@param palette table<string, string>
---@return Pixels self
function Pixels:stamp(text, palette, left, top)
    for row in text:gmatch("%S+") do
        for column, letter in row:gmatch("()(.)") do
            self:set(left + column - 1, top, palette[letter])
        end
        top = top + 1
    end
    return self
end

---@param other Pixels
function Pixels:paste(other, left, top)
    for index, color in pairs(other.colors) do
        self:set(left + index % other.width, top + index // other.width, color)
    end
end

---Paints an ellipse that is lit from the top left, with an edge and shades as rough as asked.
---@param ramp string[]
function Pixels:blob(center_x, center_y, radius_x, radius_y, ramp, roughness)
    for y = math.floor(center_y - radius_y - 3), center_y + radius_y + 3 do
        for x = math.floor(center_x - radius_x - 3), center_x + radius_x + 3 do
            local u, v = (x + 0.5 - center_x) / radius_x, (y + 0.5 - center_y) / radius_y
            local rough = roughness * (natiny.noise.cellular(x / 4, y / 3, center_x) - 0.5)
            if u * u + v * v + rough < 1 then
                self:set(x, y, Pixels.pick(ramp, 0.45 - 0.16 * u - 0.4 * v - 0.6 * rough))
            end
        end
    end
end

---Returns a copy with a line around all that is painted.
---@return Pixels
function Pixels:outlined()
    return Pixels.new(self.width, self.height, function(x, y)
        local beside = self:get(x - 1, y) or self:get(x + 1, y)
        return self:get(x, y) or (beside or self:get(x, y - 1) or self:get(x, y + 1)) and Pixels.INK
    end)
end

---Returns pictures of one size as one, in rows.
---@param pictures Pixels[]
---@param columns integer
---@return Pixels
function Pixels.join(pictures, columns)
    local width, height = pictures[1].width, pictures[1].height
    local all = Pixels.new(columns * width, (#pictures + columns - 1) // columns * height)
    for i, picture in ipairs(pictures) do
        all:paste(picture, (i - 1) % columns * width, (i - 1) // columns * height)
    end
    return all
end

---@param name string
function Pixels:save(name)
    local image = natiny.image.create(self.width, self.height)
    for index, text in pairs(self.colors) do
        local x, y = index % self.width, index // self.width
        natiny.image.set_pixel(image, x, y, text)
    end
    assert(natiny.image.save(image, files.folder .. "/" .. name))
    natiny.image.destroy(image)
end

return Pixels
