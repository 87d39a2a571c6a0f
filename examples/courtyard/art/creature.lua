-- The fox: a skeleton, flesh that is blended from tapered capsules, and a skin that follows them.
local natiny = require("natiny")
local Glb, Shape = require("glb"), require("shape")
local add_gaits = require("gaits")
local vec3, ramp = natiny.vec3, Shape.ramp

local CELL = 0.016 -- Metres between the skin's vertices.
local BLEND, BEND = 0.011, 0.014 -- Metres over which capsules merge, and over which bones do.
local FUR, CREAM = vec3(0.96, 0.48, 0.12), vec3(1, 0.96, 0.88)
local SOOT, PINK = vec3(0.24, 0.15, 0.13), vec3(0.98, 0.76, 0.68)
local SCARF = { 0.1, 0.62, 0.66 }

---@class FoxBone
---@field name string
---@field at NatinyVec3
---@field parent FoxBone?
---@field index integer From 0. It is also the bone's node.

---@type table<string|integer, FoxBone>
local bones = {}

local function bone(name, parent, x, y, z)
    bones[name] = { name = name, parent = bones[parent], at = vec3(x, y, z), index = #bones }
    bones[#bones + 1] = bones[name]
end

-- Each of these colours a capsule, from a point on the skin and its normal.
local function coat(p, n)
    local bib = 1.15 * math.max(n.z, 0) * ramp(0.1, 0.2, p.z)
    return FUR:lerp(CREAM, ramp(-0.45, -0.65, n.y - bib))
end
local function face(p)
    local line = 0.578 + 0.35 * math.min(0.4 - p.z, 0.04) * ramp(0.22, 0.3, p.z)
    return FUR:lerp(CREAM, ramp(line + 0.006, line - 0.006, p.y) * ramp(0.2, 0.23, p.z))
end
local function ear(p, n)
    local inside = ramp(0.8, 0.93, n.z) * ramp(0.7, 0.73, p.y)
    return FUR:lerp(SOOT, ramp(0.79, 0.83, p.y)):lerp(PINK, inside)
end
local function sock(p)
    return FUR:lerp(SOOT, ramp(0.19, 0.13, p.y))
end
local function brush(p)
    local tufts = 0.015 * math.cos(math.atan(p.x, p.y - 0.45) * 6)
    return FUR:lerp(CREAM, ramp(-0.58, -0.61, p.z + tufts))
end

local flesh = {}

---@param squash number? How many times thinner it is along Z.
local function capsule(name, from, from_radius, to, to_radius, color, squash)
    local along = vec3.subtract(to, from)
    flesh[#flesh + 1] = {
        bone = bones[name], from = vec3(from), along = along, square = along:dot(along),
        radius = from_radius, taper = to_radius - from_radius, color = color, squash = squash or 1,
    }
end

bone("root", nil, 0, 0, 0)
bone("hips", "root", 0, 0.38, -0.16)
bone("chest", "hips", 0, 0.39, 0.04)
bone("neck", "chest", 0, 0.45, 0.17)
bone("head", "neck", 0, 0.57, 0.24)
bone("mouth", "head", 0, 0.49, 0.45)
bone("eyes", "head", 0, 0.635, 0.36)
bone("tail1", "hips", 0, 0.42, -0.24)
bone("tail2", "tail1", 0, 0.43, -0.39)
bone("tail3", "tail2", 0, 0.45, -0.54)
capsule("hips", { 0, 0.38, -0.17 }, 0.088, { 0, 0.38, -0.04 }, 0.085, coat)
capsule("chest", { 0, 0.38, 0.02 }, 0.09, { 0, 0.38, 0.13 }, 0.1, coat)
capsule("neck", { 0, 0.43, 0.18 }, 0.082, { 0, 0.52, 0.22 }, 0.058, coat)
capsule("head", { 0, 0.62, 0.26 }, 0.108, { 0, 0.615, 0.28 }, 0.104, face)
capsule("head", { 0, 0.58, 0.36 }, 0.048, { 0, 0.572, 0.465 }, 0.02, face)
capsule("tail1", { 0, 0.42, -0.26 }, 0.03, { 0, 0.43, -0.38 }, 0.075, brush)
capsule("tail2", { 0, 0.43, -0.43 }, 0.088, { 0, 0.445, -0.52 }, 0.102, brush)
capsule("tail3", { 0, 0.45, -0.58 }, 0.094, { 0, 0.48, -0.78 }, 0.012, brush)
for _, side in ipairs({ "L", "R" }) do
    local x = side == "L" and 1 or -1
    bone("ear" .. side, "head", 0.07 * x, 0.7, 0.25)
    local ear_tip = { 0.145 * x, 0.86, 0.25 }
    capsule("ear" .. side, { 0.08 * x, 0.735, 0.25 }, 0.066, ear_tip, 0.02, ear, 1.8)
    capsule("head", { 0.06 * x, 0.58, 0.27 }, 0.058, { 0.165 * x, 0.56, 0.24 }, 0.012, face)
    for _, leg in ipairs({ { "fore", "chest", 0.14, 0.04 }, { "hind", "hips", -0.18, 0.066 } }) do
        local name, z = leg[1] .. side, leg[3]
        local top, knee = { 0.06 * x, 0.34, z }, { 0.066 * x, 0.185, z - 0.035 }
        local ankle, toes = { 0.066 * x, 0.035, z }, { 0.066 * x, 0.026, z + 0.035 }
        bone(name .. 1, leg[2], table.unpack(top))
        bone(name .. 2, name .. 1, table.unpack(knee))
        bone(name .. 3, name .. 2, table.unpack(ankle))
        capsule(name .. 1, top, leg[4], knee, 0.027, sock)
        capsule(name .. 2, knee, 0.026, ankle, 0.023, sock)
        capsule(name .. 3, { ankle[1], 0.028, z + 0.01 }, 0.022, toes, 0.025, sock)
    end
end

---@return number
local function distance_to(part, x, y, z)
    local along = part.along
    x, y, z = x - part.from.x, y - part.from.y, z - part.from.z
    local t = math.min(math.max((x * along.x + y * along.y + z * along.z) / part.square, 0), 1)
    x, y, z = x - along.x * t, y - along.y * t, (z - along.z * t) * part.squash
    return math.sqrt(x * x + y * y + z * z) - part.radius - part.taper * t
end

---The distance to the skin, by an exponential smooth minimum.
---@return number
local function field(x, y, z)
    local sum = 0
    for _, part in ipairs(flesh) do
        sum = sum + math.exp(-distance_to(part, x, y, z) / BLEND)
    end
    return -BLEND * math.log(sum)
end

---@param p NatinyVec3
---@return NatinyVec3
local function gradient(p)
    local x, y, z, e = p.x, p.y, p.z, 0.002
    return vec3(field(x + e, y, z) - field(x - e, y, z), field(x, y + e, z) - field(x, y - e, z),
        field(x, y, z + e) - field(x, y, z - e)) / (2 * e)
end

local body, joints, weights = Shape.new(), {}, {}

---Adds the point of the skin that is nearest to `p`, with its colour and its four closest bones.
---@param p NatinyVec3
---@return integer
local function add_vertex(p)
    for _ = 1, 3 do
        local slope = gradient(p)
        p = p - slope * (field(p:unpack()) / math.max(slope:dot(slope), 0.5))
    end
    local normal, color, total, pulls = gradient(p):normalize(), vec3(), 0, {}
    for i, each in ipairs(bones) do
        pulls[i] = { joint = each.index, pull = 0 }
    end
    for _, part in ipairs(flesh) do
        local distance = distance_to(part, p:unpack())
        local share, entry = math.exp(-distance / BLEND * 2), pulls[part.bone.index + 1]
        color, total = color + part.color(p, normal) * share, total + share
        entry.pull = entry.pull + math.exp(-distance / BEND)
    end
    table.sort(pulls, function(a, b)
        return a.pull > b.pull or a.pull == b.pull and a.joint < b.joint
    end)

    local index = body:vertex(p, { (color / total):unpack() }, normal)
    local sum = pulls[1].pull + pulls[2].pull + pulls[3].pull + pulls[4].pull
    local own, shares = {}, {}
    for i = 1, 4 do
        shares[i] = i > 1 and math.floor(pulls[i].pull / sum * 255) / 255 or 1
        shares[1] = shares[1] - (i > 1 and shares[i] or 0) -- As bytes, they add up to 255 exactly.
        own[i] = shares[i] > 0 and pulls[i].joint or 0
    end
    joints[index + 1], weights[index + 1] = own, shares
    return index
end

---Wraps the field in quadrilaterals (Gibson, "Constrained Elastic Surface Nets", 1998).
local function add_skin()
    local inside, vertices = {}, {}
    local function key(cell)
        return (cell.x * 1000 + cell.y) * 1000 + cell.z
    end
    local function is_inside(cell)
        local k = key(cell)
        if inside[k] == nil then
            inside[k] = field((cell * CELL):unpack()) < 0
        end
        return inside[k]
    end
    local queue = { vec3(0, 0.38 // CELL, 0) } -- A flood fill, from within the belly.
    local seen = { [key(queue[1])] = true }
    local axes = { vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1) }
    local function corner(middle)
        local k = key(middle)
        vertices[k] = vertices[k] or add_vertex(middle * CELL)
        return vertices[k]
    end
    for _, cell in ipairs(queue) do
        for way = 0, 5 do
            local sign = way < 3 and 1 or -1
            local step = axes[way % 3 + 1] * sign
            local neighbour, middle = cell + step, cell + step / 2
            if not is_inside(neighbour) then
                local u, v = axes[(way + 1) % 3 + 1] * (sign / 2), axes[(way + 2) % 3 + 1] / 2
                body:join(corner(middle - u - v), corner(middle + u - v), corner(middle + u + v),
                    corner(middle - u + v))
            elseif not seen[key(neighbour)] then
                seen[key(neighbour)], queue[#queue + 1] = true, neighbour
            end
        end
    end
end

---Has the vertices that were added last follow one bone.
local function fix_to(name)
    for i = #joints + 1, #body.positions do
        joints[i], weights[i] = { bones[name].index, 0, 0, 0 }, { 1, 0, 0, 0 }
    end
end

local function add_details()
    body:ball({ 0.1, 0.07, 0.08 }, { 0, 0.582, 0.482 }, { 0.021, 0.016, 0.016 }, 10)
    fix_to("head")
    for x = -1, 1, 2 do
        Shape.at({ 0.058 * x, 0.638, 0.367 }, 30 * x, function()
            body:ball({ 0.1, 0.06, 0.06 }, { 0, 0, 0 }, { 0.019, 0.025, 0.013 }, 12)
            body:ball({ 1, 1, 1 }, { -0.005, 0.009, 0.01 }, 0.006, 6)
        end)
    end
    fix_to("eyes")
    Shape.at({ 0, 0.495, 0.208 }, { 28, 0, 0 }, function()
        body:lathe(SCARF, 16, { 0.08, -0.03, 0.102, -0.018, 0.104, 0, 0.092, 0.02, 0.07, 0.026 })
        body:sheet(SCARF, 6, 4, function(u, v)
            return Shape.around(0.122 - 0.02 * v, 0.1 * v - 0.11, (u - 0.5) * 0.36 * (v + 0.02))
        end)
    end)
    fix_to("neck")
end

---@param folder string
return function(folder)
    add_skin()
    add_details()

    local glb, nodes, inverses = Glb.new(), {}, {}
    for i, each in ipairs(bones) do
        local offset = each.parent and each.at - each.parent.at or each.at
        nodes[i] = glb:add("nodes", { name = each.name, translation = { offset:unpack() } })
        inverses[i] = { natiny.mat4.translation(each.at:negate()):unpack() }
        if each.parent then
            local parent = glb.json.nodes[each.parent.index + 1]
            parent.children = parent.children or {}
            table.insert(parent.children, each.index)
        end
    end
    local primitive = glb:primitive(body, glb:add_material("fur", {}))
    primitive.attributes.JOINTS_0 = glb:add_accessor(joints, "byte")
    primitive.attributes.WEIGHTS_0 = glb:add_accessor(weights, "fraction")
    local skin = { joints = nodes, inverseBindMatrices = glb:add_accessor(inverses, "float") }
    local mesh = glb:add("meshes", { primitives = { primitive } })
    glb:add("nodes", { name = "fox", mesh = mesh, skin = glb:add("skins", skin) })
    add_gaits(glb, bones)
    glb:save(folder .. "/fox.glb")
end
