-- A figure of eleven bodies, with ball joints and hinges that have a person's limits.
local natiny = require("natiny")
local parts = require("parts")
local joint = natiny.joint

local STIFFNESS = 1.5 -- Newton metres of friction in each joint.

---@param x number
---@param y number The height of its feet.
---@param z number
---@param shirt number[]
return function(x, y, z, shirt)
    local function limb(radius, height, dx, dy, mass, color)
        local at = { x + dx, y + dy, z }
        return parts.add({
            shape = "capsule",
            size = { radius, height },
            at = at,
            color = color,
            mass = mass,
        })
    end
    local function socket(a, b, dx, dy, cone)
        local made = joint.ball(a, b, x + dx, y + dy, z)
        joint.set_cone(made, cone)
        joint.set_limits(made, -30, 30)
        joint.set_motor(made, 0, STIFFNESS)
    end
    local function bend(a, b, dx, dy, lower, upper)
        local made = joint.hinge(a, b, x + dx, y + dy, z, 1, 0, 0)
        joint.set_limits(made, lower, upper)
        joint.set_motor(made, 0, STIFFNESS)
    end

    local hips = limb(0.19, 0.42, 0, 1.08, 14, parts.NAVY)
    local chest = limb(0.21, 0.56, 0, 1.42, 20, shirt)
    socket(hips, chest, 0, 1.22, 30)
    socket(chest, limb(0.15, 0.34, 0, 1.86, 5, parts.CREAM), 0, 1.7, 35)
    for side = -1, 1, 2 do
        local leg, arm = 0.12 * side, 0.3 * side
        local thigh = limb(0.1, 0.58, leg, 0.74, 8, parts.NAVY)
        local upper_arm = limb(0.075, 0.44, arm, 1.42, 3, shirt)
        socket(hips, thigh, leg, 0.96, 75)
        bend(thigh, limb(0.085, 0.56, leg, 0.28, 5, parts.NAVY), leg, 0.5, 0, 130)
        socket(chest, upper_arm, arm, 1.58, 130)
        bend(upper_arm, limb(0.065, 0.44, arm, 1.08, 2, parts.CREAM), arm, 1.25, -140, 0)
    end
end
