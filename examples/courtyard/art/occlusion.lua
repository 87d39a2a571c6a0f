-- Darkens vertex colours where little of the sky can be seen, by casting rays with the physics.
local natiny = require("natiny")
local garden = require("garden")
local physics, vec3 = natiny.physics, natiny.vec3

local RAYS, REACH = 128, 2.2 -- Rays over the whole sphere; metres.
local DARKEST = { 0.36, 0.27, 0.22 } -- Warm, as light is that has come off sunlit stone.

---@param shape Solid
---@return NatinyBody
local function make_obstacle(shape)
    local vertices, indices = {}, {}
    for i, p in ipairs(shape.positions) do
        vertices[i] = { p[1], p[2], p[3], 0, 1, 0, 0, 0, 1, 1, 1, 1 }
    end
    for i, index in ipairs(shape.indices) do
        indices[i] = index[1]
    end
    return physics.mesh(natiny.mesh.create(vertices, indices))
end

---Returns a place for each vertex to look from: a little way into one of its triangles and off it,
---since a corner often lies exactly on a neighbouring wall.
---@param shape Solid
---@return NatinyVec3[]
local function find_lookouts(shape)
    local pulls, lookouts = {}, {}
    for i, index in ipairs(shape.indices) do
        local own, first = index[1] + 1, i - (i - 1) % 3
        for corner = first, first + 2 do
            local edge = vec3.subtract(shape.positions[shape.indices[corner][1] + 1],
                shape.positions[own])
            pulls[own] = edge:normalize() + (pulls[own] or vec3())
        end
    end
    for i, position in ipairs(shape.positions) do
        lookouts[i] = (vec3(pulls[i] or vec3()):normalize() + shape.normals[i]) * 0.03 + position
    end
    return lookouts
end

---@param shapes table<string, Solid> By material. Foliage and cloth are left as they are.
return function(shapes)
    local solid, obstacles, directions = {}, {}, {}
    for name, shape in pairs(shapes) do
        if name ~= "leaves" and name ~= "cloth" then
            solid[#solid + 1], obstacles[#obstacles + 1] = shape, make_obstacle(shape)
        end
    end
    for i = 1, RAYS do
        directions[i] = garden.spread(i, RAYS)
    end

    for _, shape in ipairs(solid) do
        for i, from in ipairs(find_lookouts(shape)) do
            local n, open, total = shape.normals[i], 0, 0
            for _, d in ipairs(directions) do
                local weight = d.x * n[1] + d.y * n[2] + d.z * n[3]
                if weight > 0 then
                    local hit = physics.raycast(from.x, from.y, from.z, d.x, d.y, d.z, REACH)
                    open = open + weight * (hit and hit.distance / REACH or 1)
                    total = total + weight
                end
            end
            for channel, darkest in ipairs(DARKEST) do
                local light = darkest + (1 - darkest) * (open / total) ^ 1.5
                shape.colors[i][channel] = shape.colors[i][channel] * light
            end
        end
    end
    for _, obstacle in ipairs(obstacles) do
        physics.destroy(obstacle)
    end
end
