-- Paints a tile of ground to suit its neighbours.
--
-- The stones repeat every two tiles across and are shifted by one in each row, so a tile has two
-- variants, which are laid like the squares of a chessboard.
local natiny = require("natiny")
local Pixels = require("pixels")

local terrain = {}

---The eight neighbours, as the bits of a mask from the lowest: the sides, and then the corners.
terrain.AROUND =
    { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 }, { 1, -1 }, { 1, 1 }, { -1, 1 }, { -1, -1 } }

local PEBBLES =
    { { 3, 3 }, { 12, 1 }, { 20, 5 }, { 28, 2 }, { 7, 11 }, { 15, 10 }, { 24, 13 }, { 31, 9 } }

---Returns how light a bed of round stones is at a pixel, from -1 in a crack to 1.
local function cobbles(x, y)
    local nearest, second, light = 99, 99, 0
    for i, pebble in ipairs(PEBBLES) do
        for row = -1, 1 do
            local dx = (x - pebble[1] + 16 * row + 16) % 32 - 16
            local dy = y - pebble[2] - 16 * row
            local distance = math.sqrt(dx * dx + 1.5 * dy * dy)
            if distance < nearest then
                nearest, second, light = distance, nearest, i % 3 / 5 - dy / 6 - dx / 14
            else
                second = math.min(second, distance)
            end
        end
    end
    return second - nearest < 1.3 and -1 or light
end

local function bricks(x, y)
    local across, down = (x + y // 8 * 8) % 16, y % 8
    if across == 0 or down == 7 then
        return -1
    end
    local wear = natiny.noise.tiling(x / 4 + 0.5, y / 4 + 0.5, 8, 4)
    return (down == 0 or across == 1) and 0.9 or 0.1 + wear * 0.7
end

---@type table<string, {pattern: function, rock: string[], top: string[], thickness: number}>
terrain.KINDS = {
    earth = {
        pattern = cobbles,
        rock = { "#1f1730", "#2b1d38", "#432843", "#63384a", "#8a5050", "#b3745a" },
        top = { "#1f5049", "#2f7d4f", "#5cb04f", "#b4de62" },
        thickness = 4.5,
    },
    cave = {
        pattern = cobbles,
        rock = { "#14142b", "#1c1e3d", "#2a3159", "#3e4c7a", "#5a70a0", "#86a0c7" },
        top = { "#1c4a63", "#23808a", "#48bfad", "#a5f2d2" },
        thickness = 3,
    },
    ruin = {
        pattern = bricks,
        rock = { "#1a1830", "#262340", "#3b3659", "#585178", "#7d7499", "#aaa1bd" },
        top = { "#7d86b8", "#a9b8e0", "#dbe6fa", "#ffffff" },
        thickness = 3.5,
    },
}

---Returns how far a pixel is inside the ground, whose outer corners are round.
local function find_depth(mask, x, y)
    local depth, gaps = 16, { 99, 99 }
    for i, step in ipairs(terrain.AROUND) do
        if mask >> (i - 1) & 1 == 0 then
            local dx = step[1] == 0 and 0 or 8 - step[1] * (x - 7.5)
            local dy = step[2] == 0 and 0 or 8 - step[2] * (y - 7.5)
            depth = math.min(depth, math.sqrt(dx * dx + dy * dy))
            if i <= 4 then
                gaps[i % 2 + 1] = math.min(gaps[i % 2 + 1], dx + dy)
            end
        end
    end
    if gaps[1] < 4 and gaps[2] < 4 then
        return 4 - math.sqrt((4 - gaps[1]) ^ 2 + (4 - gaps[2]) ^ 2)
    end
    return depth
end

---@param name string A key of `terrain.KINDS`.
---@param mask integer Which neighbours are ground.
---@param variant 0|1
---@return Pixels
function terrain.paint(name, mask, variant)
    local kind = terrain.KINDS[name]
    return Pixels.new(16, 16, function(x, y)
        local depth, across = find_depth(mask, x, y), x + 16 * variant
        local fringe = kind.thickness + 3.5 * natiny.noise.tiling(across / 2.667, 0.5, 12, 0)
        if depth < 0 then
            return nil
        elseif mask & 1 == 0 and y < fringe then
            return Pixels.pick(kind.top, 1 - (y + 0.5) / fringe * 0.85 - (depth < 1 and y / 6 or 0))
        elseif depth < 1 or mask & 1 == 0 and y < fringe + 1 then
            return kind.rock[depth < 1 and 1 or 2]
        end
        local near = math.max(1 - depth / 15, 0)
        local relief = kind.pattern(across, y) * (0.1 + 0.22 * near)
        return Pixels.pick(kind.rock, 0.15 + 0.52 * near + relief)
    end)
end

---Returns a tile of the wall behind a kind of ground.
---@return Pixels
function terrain.paint_wall(name, variant)
    local kind = terrain.KINDS[name]
    return Pixels.new(16, 16, function(x, y)
        return Pixels.pick(kind.rock, 0.36 + kind.pattern(x + 16 * variant, y) * 0.14)
    end)
end

---Clears the corners that make no difference, which leaves 47 masks.
---@param mask integer
---@return integer
function terrain.simplify(mask)
    for side = 0, 3 do
        if mask >> side & mask >> (side + 1) % 4 & 1 == 0 then
            mask = mask & ~(16 << side)
        end
    end
    return mask
end

return terrain
