-- Paints the textures, which all tile. Most are near white, for vertex colours to tint.
local natiny = require("natiny")
local ramp = require("shape").ramp

local TAU = 2 * math.pi

---Noise with `period` features across the texture, from about -0.7 to 0.7.
---@return number
local function noise(u, v, period, octaves)
    local sum = 0
    for octave = 0, octaves - 1 do
        local cells = period << octave
        sum = sum + natiny.noise.tiling(u * cells, v * cells, cells, cells, octave) * 0.55 ^ octave
    end
    return sum
end

---A number from 0 to 1 that belongs to a cell.
---@return number
local function chance(column, row)
    return math.sin(column * 127.1 + row * 311.7 + 1) * 43758.5453 % 1
end

---Lays courses of blocks, whose lengths vary by `uneven`. Returns the distance to the nearest joint
---and two of the block's own random numbers.
---@return number, number, number
local function courses(u, v, columns, rows, uneven)
    local row = math.floor(v * rows)
    local along = u * columns + row % 2 / 2 + uneven * chance(0, row % rows)
    local function joint(column)
        return column + uneven * (chance(column % columns + 1, row % rows) - 0.5)
    end
    local column = math.floor(along + 0.5)
    column = along < joint(column) and column - 1 or column
    local x = math.min(along - joint(column), joint(column + 1) - along) / columns
    local y = (0.5 - math.abs(v * rows % 1 - 0.5)) / rows
    local corner = 0.012 -- The radius to which corners are worn.
    local edge = corner - math.sqrt(math.max(corner - x, 0) ^ 2 + math.max(corner - y, 0) ^ 2)
    return edge, chance(column % columns, row % rows + 9), chance(column % columns + 7, row % rows)
end

---Each gives red, green, blue, and a height in texture widths or else an alpha.
---@type table<string, fun(u: number, v: number): number, number, number, number>
local paint = {}

function paint.paving(u, v)
    local wobble = 0.004 * noise(u, v, 12, 2)
    local edge, tone, warmth = courses(u + wobble, v - wobble, 5, 8, 0.6)
    local stone, mottle = ramp(0.001, 0.005, edge), noise(u, v, 10, 3)
    local light = 0.62 + stone * (0.22 + 0.14 * tone + 0.06 * mottle)
    local height = 0.003 * ramp(0, 0.011, edge) + 0.0012 * mottle
    return light, light * (0.99 - 0.07 * warmth ^ 2), light * (0.95 - 0.13 * warmth ^ 2), height
end

function paint.ashlar(u, v)
    local edge, tone, warmth = courses(u, v + 0.003 * noise(u, v, 8, 1), 3, 6, 0.4)
    local mottle = noise(u, v, 8, 3)
    local light = 0.72 + ramp(0.001, 0.008, edge) * (0.15 + 0.11 * tone + 0.06 * mottle)
    local height = 0.004 * ramp(0, 0.012, edge) + 0.003 * mottle
    return light, light * (1 - 0.04 * warmth), light * (1 - 0.1 * warmth), height
end

function paint.plaster(u, v)
    local light = 0.95 + 0.04 * noise(u, v, 3, 4)
    return light, light, light, 0.0016 * noise(u, v, 8, 3)
end

function paint.roof(u, v)
    local round, down = math.sin(u * 8 % 1 * math.pi), v * 5
    down = down - 0.15 * round
    local tone = chance(math.floor(u * 8), math.floor(down) % 5)
    local light = (0.5 + 0.5 * round ^ 0.6) * (0.6 + 0.4 * ramp(0, 0.25, down % 1))
    return light * (0.86 + 0.1 * tone), light * (0.42 + 0.16 * tone), light * (0.26 + 0.1 * tone),
        0.035 * round + 0.012 * (down % 1)
end

function paint.wood(u, v)
    local plank = math.floor(u * 6)
    local gap = ramp(0.5, 0.45, math.abs(u * 6 % 1 - 0.5))
    local grain = natiny.noise.tiling(u * 72, v * 3 + plank * 0.37, 72, 3, plank)
    local light = (0.5 + 0.5 * gap) * (0.84 + 0.12 * chance(plank, 0) + 0.09 * grain)
    return light, light, light, 0
end

---Glazed tiles: a star of eight points in each, and a flower where four meet.
function paint.tiles(u, v)
    local x, y = math.abs(u * 2 % 1 - 0.5), math.abs(v * 2 % 1 - 0.5)
    local star = math.min(math.max(x, y), (x + y) * 0.7071)
    local corner = math.sqrt((x - 0.5) ^ 2 + (y - 0.5) ^ 2)
    local color = natiny.vec3(0.96, 0.95, 0.9)
    for _, glaze in ipairs({
        { star - 0.31, { 0.1, 0.27, 0.62 } }, { star - 0.2, { 0.96, 0.95, 0.9 } },
        { star - 0.15, { 0.1, 0.62, 0.68 } }, { corner - 0.19, { 0.1, 0.5, 0.66 } },
        { corner - 0.1, { 0.96, 0.7, 0.2 } }, { 0.492 - math.max(x, y), { 0.75, 0.73, 0.68 } },
    }) do
        color = color:lerp(glaze[2], ramp(0.007, -0.007, glaze[1]))
    end
    return color.x, color.y, color.z, 0
end

function paint.water(u, v)
    return 1, 1, 1, 0.012 * noise(u, v, 5, 3)
end

---A spray of leaves, in a spiral.
function paint.leaves(u, v)
    local light, cover = 0.8, 0
    for leaf = 22, 1, -1 do
        local angle, reach = leaf * 0.382 * TAU, 0.078 * math.sqrt(leaf)
        local x, y = u - 0.5 - reach * math.cos(angle), v - 0.5 - reach * math.sin(angle)
        local turn = angle + 1.4 * (chance(leaf, 0) - 0.5)
        local along = x * math.cos(turn) + y * math.sin(turn)
        local across = y * math.cos(turn) - x * math.sin(turn)
        local inside = 0.058 * (1 - (along / 0.125) ^ 2) - math.abs(across)
        if inside > 0 then
            light = 0.7 + 0.2 * chance(leaf, 1) + 0.4 * along + (across > 0 and 0.05 or 0)
        end
        cover = math.max(cover, ramp(-0.006, 0.006, inside))
    end
    return light, light, light, cover
end

local SIDES = { paving = 512, water = 128, leaves = 128, tiles = 128 } -- Pixels, if not 256.
local BUMPY = { paving = true, ashlar = true, plaster = true, roof = true, water = true }

---Saves a picture with 64 levels to a channel, which packs twice as well as 256.
---@param path string
---@param side integer
---@param pixel fun(x: integer, y: integer): number, number, number, number
local function save(path, side, pixel)
    local function coarse(value)
        return math.min(math.floor(value * 63.75 + 0.5) * 4 / 255, 1)
    end
    local image = natiny.image.create(side, side)
    for y = 0, side - 1 do
        for x = 0, side - 1 do
            local r, g, b, a = pixel(x, y)
            natiny.image.set_pixel(image, x, y, coarse(r), coarse(g), coarse(b), a)
        end
    end
    assert(natiny.image.save(image, path), natiny.get_error())
end

---@param folder string
return function(folder)
    for name, painter in pairs(paint) do
        local side, pixels = SIDES[name] or 256, {}
        local function at(x, y)
            local i = y % side * side + x % side
            pixels[i] = pixels[i] or { painter((x % side + 0.5) / side, (y % side + 0.5) / side) }
            return pixels[i]
        end
        if name ~= "water" then
            save(("%s/%s.png"):format(folder, name), side, function(x, y)
                local r, g, b, a = table.unpack(at(x, y))
                return r, g, b, name == "leaves" and a or 1
            end)
        end
        if BUMPY[name] then
            save(("%s/%s_normal.png"):format(folder, name), side, function(x, y)
                local right = at(x - 1, y)[4] - at(x + 1, y)[4]
                local up = at(x, y + 1)[4] - at(x, y - 1)[4]
                local n = natiny.vec3(right, up, 2 / side):normalize()
                return 0.5 + n.x / 2, 0.5 + n.y / 2, 0.5 + n.z / 2, 1
            end)
        end
    end
end
