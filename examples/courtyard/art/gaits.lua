-- The fox's animations. Each is a pose for any moment of its cycle; the legs reach for their paws.
local natiny = require("natiny")
local ramp = require("shape").ramp

local KEYS = 33

---@class FoxPose
---@field turns table<string, number[]> Degrees about X, Y and Z, by bone. X lowers the nose.
---@field paws table<string, number[]> How far each is ahead of its place, and above it.
---@field lift number Of the hips.
---@field hop number? Of the whole fox.
---@field eyes number? How far they are open.

---@return number
local function wave(t)
    return math.sin(2 * math.pi * t)
end

---1 at `moment`, and 0 from `width` either side of it.
---@return number
local function pulse(t, moment, width)
    return ramp(width, 0, math.abs(t - moment))
end

---A paw pushes back along the ground for the share `down` of a cycle, and then swings forward.
---@return number[]
local function stride(t, reach, height, down)
    t = t % 1
    if t < down then
        return { reach * (1 - 2 * t / down), 0 }
    end
    local swing = (t - down) / (1 - down)
    return { -reach * math.cos(swing * math.pi), height * math.sin(swing * math.pi) }
end

---Sends a wave down the tail, which is raised by `raise` and curled by `curl` degrees.
---@param pose FoxPose
---@return FoxPose
local function wag(pose, t, degrees, raise, curl)
    for i = 1, 3 do
        pose.turns["tail" .. i] = { i == 1 and raise or curl, degrees * wave(t - i * 0.13), 0 }
    end
    return pose
end

---@type { name: string, seconds: number, pose: fun(t: number): FoxPose }[]
local GAITS = {
    { name = "idle", seconds = 4, pose = function(t)
        return wag({
            turns = {
                neck = { 0, 16 * wave(t), 0 }, head = { -4, 18 * wave(t + 0.04), 0 },
                earR = { 0, 0, 25 * pulse(t, 0.375, 0.04) },
            },
            paws = {}, lift = -0.008 + 0.004 * wave(3 * t), eyes = 1 - 0.9 * pulse(t, 0.5, 0.03),
        }, 2 * t, 14, -8, 12)
    end },
    { name = "sit", seconds = 4, pose = function(t)
        local tilt = 16 * ramp(0.15, 0.28, t) * ramp(0.65, 0.52, t)
        local fore, hind = { -0.05, 0 }, { 0.11, 0 }
        local pose = wag({
            turns = {
                hips = { -44, 0, 0 }, chest = { 2 + wave(2 * t), 0, 0 }, neck = { 18, 0, 0 },
                head = { 12, 0, tilt }, earL = { 0, 0, -tilt - 25 * pulse(t, 0.875, 0.04) },
            },
            paws = { foreL = fore, foreR = fore, hindL = hind, hindR = hind },
            lift = -0.205, eyes = 1 - 0.9 * pulse(t, 0.625, 0.03),
        }, 4 * t, 13, 52, 24)
        pose.turns.tail1[2] = pose.turns.tail1[2] + 40
        return pose
    end },
    { name = "trot", seconds = 0.42, pose = function(t)
        local first, second = stride(t, 0.13, 0.07, 0.42), stride(t + 0.5, 0.13, 0.07, 0.42)
        return wag({
            turns = {
                neck = { 10, 0, 0 }, head = { -10 + 3 * wave(2 * t), 0, 0 },
                earL = { -8 + 6 * wave(2 * t), 0, 0 }, earR = { -8 + 6 * wave(2 * t), 0, 0 },
            },
            paws = { foreL = first, hindR = first, foreR = second, hindL = second },
            lift = -0.03 - 0.01 * wave(2 * t - 0.15),
        }, t, 9, 8, 4)
    end },
    { name = "run", seconds = 0.38, pose = function(t)
        local rock, ears = 12 * wave(t + 0.15), { -35 + 10 * wave(t - 0.2), 0, 0 }
        return wag({
            turns = {
                hips = { rock, 0, 0 }, chest = { -6 * wave(t + 0.4), 0, 0 },
                neck = { 26 - rock / 2, 0, 0 }, head = { -24 - rock / 3, 0, 0 },
                earL = ears, earR = ears,
            },
            paws = {
                foreL = stride(t, 0.2, 0.15, 0.25), foreR = stride(t + 0.08, 0.2, 0.15, 0.25),
                hindL = stride(t + 0.55, 0.2, 0.15, 0.25), hindR = stride(t + 0.6, 0.2, 0.15, 0.25),
            },
            lift = -0.03 + 0.035 * wave(t + 0.15),
        }, t, 0, 4 - rock, 9 * wave(t - 0.1))
    end },
    { name = "cheer", seconds = 1, pose = function(t)
        local flight = math.min(math.max((t - 0.2) / 0.6, 0), 1)
        local air = 4 * flight * (1 - flight)
        local fore, hind = { 0.02 * air, 0.26 * air }, { -0.05 * air, 0.04 * air }
        return wag({
            turns = {
                root = { 0, 360 * ramp(0.15, 0.85, t), 0 }, hips = { -28 * air, 0, 0 },
                earL = { 0, 0, -25 * air }, earR = { 0, 0, 25 * air },
            },
            paws = { foreL = fore, foreR = fore, hindL = hind, hindR = hind },
            lift = -0.09 * (pulse(t, 0.14, 0.14) + pulse(t, 0.86, 0.14)),
            hop = 0.45 * air, eyes = 1 - 0.75 * air,
        }, 3 * t, 16, 20 + 30 * air, 14)
    end },
}

---The pitch of an offset that lies in the fox's middle plane, in degrees.
---@param offset NatinyVec3
---@return number
local function pitch_of(offset)
    return math.deg(math.atan(offset.z, offset.y))
end

---Returns where a bone's joint is, and how far its parent is pitched.
---@param bone FoxBone
---@param pose FoxPose
---@return NatinyVec3, number
local function locate(bone, pose)
    local parent = bone.parent
    if bone.name == "hips" or not parent then
        return bone.at + natiny.vec3(0, pose.lift, 0), 0
    end
    local at, pitch = locate(parent, pose)
    pitch = pitch + (pose.turns[parent.name] or { 0 })[1]
    return at + natiny.quat.from_euler(pitch, 0, 0) * (bone.at - parent.at), pitch
end

---Bends a leg so that its paw lands flat on its target, by the law of cosines.
---@param bones table<string|integer, FoxBone>
---@param pose FoxPose
---@param leg string
local function reach(bones, pose, leg)
    local top, knee, ankle = bones[leg .. 1], bones[leg .. 2], bones[leg .. 3]
    local paw = pose.paws[leg] or { 0, 0 }
    local from, body_pitch = locate(top, pose)
    local to = ankle.at + natiny.vec3(0, paw[2], paw[1]) - from
    local upper, lower = knee.at - top.at, ankle.at - knee.at
    local a, b = upper:length(), lower:length()
    local c = math.min(to:length(), a + b - 0.001)
    local upper_pitch = pitch_of(to) + math.deg(math.acos((a * a + c * c - b * b) / (2 * a * c)))
    local lower_pitch = pitch_of(to) - math.deg(math.acos((b * b + c * c - a * a) / (2 * b * c)))
    upper_pitch, lower_pitch = upper_pitch - pitch_of(upper), lower_pitch - pitch_of(lower)
    pose.turns[top.name] = { upper_pitch - body_pitch, 0, 0 }
    pose.turns[knee.name] = { lower_pitch - upper_pitch, 0, 0 }
    pose.turns[ankle.name] = { 300 * paw[2] - lower_pitch, 0, 0 } -- A lifted paw droops.
end

---@param glb Glb
---@param bones table<string|integer, FoxBone>
return function(glb, bones)
    for _, gait in ipairs(GAITS) do
        local tracks, by_name = {}, {}
        local function key(bone, path, value)
            if not by_name[bone.name .. path] then
                tracks[#tracks + 1] = { node = bone.index, path = path, values = {} }
                by_name[bone.name .. path] = tracks[#tracks].values
            end
            table.insert(by_name[bone.name .. path], value)
        end
        for i = 0, KEYS - 1 do
            local pose = gait.pose(i / (KEYS - 1))
            for _, leg in ipairs({ "foreL", "foreR", "hindL", "hindR" }) do
                reach(bones, pose, leg)
            end
            for _, bone in ipairs(bones) do
                local turn = pose.turns[bone.name]
                if turn then
                    key(bone, "rotation", { natiny.quat.from_euler(table.unpack(turn)):unpack() })
                end
            end
            key(bones.root, "translation", { 0, pose.hop or 0, 0 })
            key(bones.hips, "translation", { locate(bones.hips, pose):unpack() })
            key(bones.eyes, "scale", { 1, pose.eyes or 1, 1 })
        end
        glb:add_animation(gait.name, gait.seconds, KEYS, tracks)
    end
end
