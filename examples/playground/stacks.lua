-- Things to knock over.
local parts = require("parts")

local COLORS = { parts.NAVY, parts.TEAL, parts.CREAM, parts.GOLD, parts.CORAL }

local stacks = {}

---@param x number
---@param z number
---@param rows integer
function stacks.pyramid(x, z, rows)
    for row = 0, rows - 1 do
        for column = 0, rows - row - 1 do
            parts.add({
                shape = "cube",
                size = { 0.8 },
                at = { x + 0.84 * (column - (rows - row - 1) / 2), 0.4 + 0.8 * row, z },
                color = COLORS[row * #COLORS // rows + 1],
                mass = 15,
            })
        end
    end
end

---Planks in pairs, each layer turned a little further.
---@param x number
---@param z number
---@param layers integer
function stacks.tower(x, z, layers)
    for layer = 0, layers - 1 do
        local angle = layer * 94
        for side = -0.6, 0.6, 1.2 do
            local dx, dz = side * math.sin(math.rad(angle)), side * math.cos(math.rad(angle))
            parts.add({
                shape = "cube",
                size = { 2, 0.4, 0.4 },
                at = { x + dx, 0.2 + 0.4 * layer, z + dz },
                turn = { 0, angle, 0 },
                color = layer % 2 == 0 and parts.WOOD or parts.CREAM,
                mass = 10,
            })
        end
    end
end

---@param x number
---@param z number
function stacks.barrels(x, z)
    for row = 0, 2 do
        for column = 0, 2 - row do
            local at = { x + column + row / 2, 0.55 + 1.1 * row, z }
            local color = COLORS[(column + 2 * row) % #COLORS + 1]
            parts.add({
                shape = "cylinder",
                size = { 0.45, 1.1 },
                at = at,
                color = color,
                mass = 20,
            })
        end
    end
end

return stacks
