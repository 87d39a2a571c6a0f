-- Planks hinged end to end between two piers, with a ramp up to each.
local natiny = require("natiny")
local parts = require("parts")

local PLANKS, LENGTH, WIDTH = 14, 0.7, 4
local HEIGHT, RAMP = 2, 7
local SLACK = 10 -- Degrees that the first plank dips. A straight chain needs endless tension.

---@param pier_x number The end that meets the planks.
---@param z number
---@param outward number 1 or -1.
---@return NatinyBody
local function make_pier(pier_x, z, outward)
    local slope = math.asin(HEIGHT / RAMP)
    local run = RAMP * math.cos(slope)
    parts.add({
        shape = "cube",
        size = { RAMP, 0.2, WIDTH },
        at = { pier_x + outward * (1.47 + run / 2), HEIGHT / 2 - 0.1, z },
        turn = { 0, 0, -outward * math.deg(slope) },
        color = parts.CREAM,
    })
    for side = -1, 1, 2 do
        local at = { pier_x + outward * 0.3, HEIGHT / 2 + 0.4, z + side * (WIDTH / 2 + 0.18) }
        parts.add({
            shape = "cylinder",
            size = { 0.18, HEIGHT + 0.8 },
            at = at,
            color = parts.CORAL,
        })
    end
    local at = { pier_x + outward * 0.75, HEIGHT / 2, z }
    return parts.add({
        shape = "cube",
        size = { 1.5, HEIGHT, WIDTH },
        at = at,
        color = parts.CREAM,
    })
end

---@param x number Where the planks start.
---@param z number
return function(x, z)
    local last, y = make_pier(x, z, -1), HEIGHT - 0.06
    for i = 0, PLANKS - 1 do
        local tilt = SLACK * (2 * i / (PLANKS - 1) - 1)
        local dx, dy = LENGTH * math.cos(math.rad(tilt)), LENGTH * math.sin(math.rad(tilt))
        local plank = parts.add({
            shape = "cube",
            size = { LENGTH - 0.06, 0.12, WIDTH },
            at = { x + dx / 2, y + dy / 2, z },
            turn = { 0, 0, tilt },
            color = parts.WOOD,
            mass = 60,
        })
        natiny.physics.set_damping(plank, 0.5, 0.5)
        natiny.joint.hinge(last, plank, x, y, z, 0, 0, 1)
        last, x, y = plank, x + dx, y + dy
    end
    natiny.joint.hinge(last, make_pier(x, z, 1), x, y, z, 0, 0, 1)
end
