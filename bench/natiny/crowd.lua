-- The model of the crowd workload: a tube that 30 bones bend, each with keys for its rotation and
-- its translation 30 times a second.

package.path = package.path .. ";tests/support/?.lua"
local gltf = require("gltf")

local BONES, SIDES, KEYS, STEP = 30, 8, 60, 0.1

local file = gltf.new()
local positions, normals, joints, weights, indices = {}, {}, {}, {}, {}
for ring = 0, BONES do
    for side = 0, SIDES - 1 do
        local x, z = math.cos(side / SIDES * 2 * math.pi), math.sin(side / SIDES * 2 * math.pi)
        table.insert(positions, { x * 0.3, ring * STEP, z * 0.3 })
        table.insert(normals, { x, 0, z })
        table.insert(joints, { math.max(ring - 1, 0), math.min(ring, BONES - 1), 0, 0 })
        table.insert(weights, { 0.5, 0.5, 0, 0 })
        local a, b = ring * SIDES + side, ring * SIDES + (side + 1) % SIDES
        if ring < BONES then
            table.move({ a, a + SIDES, b, b, a + SIDES, b + SIDES }, 1, 6, #indices + 1, indices)
        end
    end
end

local nodes, bones, binds, channels = { { mesh = 0, skin = 0 } }, {}, {}, {}
for bone = 1, BONES do
    local times, turns, places = {}, {}, {}
    for key = 0, KEYS do
        local wave = math.sin(key / KEYS * 2 * math.pi + bone / 4)
        times[key + 1] = key / 30
        turns[key + 1] = { 0, 0, math.sin(wave * 0.06), math.cos(wave * 0.06) }
        places[key + 1] = { 0, bone > 1 and STEP * (1 + wave / 10) or 0, 0 }
    end
    nodes[bone + 1] = { children = bone < BONES and { bone + 1 } or nil }
    bones[bone] = bone
    binds[bone] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, (1 - bone) * STEP, 0, 1 }
    table.insert(channels, { bone, "translation", times, places })
    table.insert(channels, { bone, "rotation", times, turns })
end

local attributes = {
    POSITION = file:accessor(positions),
    NORMAL = file:accessor(normals),
    JOINTS_0 = file:accessor(joints, true),
    WEIGHTS_0 = file:accessor(weights),
}
local primitive = { attributes = attributes, indices = file:accessor(indices, true) }
return file:finish({
    nodes = nodes,
    meshes = { { primitives = { primitive } } },
    skins = { { joints = bones, inverseBindMatrices = file:accessor(binds) } },
    animations = { file:animation("sway", channels) },
})
