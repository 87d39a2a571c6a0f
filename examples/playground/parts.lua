-- Bodies with models that match them.
local natiny = require("natiny")
local entity, mesh, model, physics = natiny.entity, natiny.mesh, natiny.model, natiny.physics

local paint = natiny.preset.pbr(0, 0.5)
local meshes = {} -- Equal shapes share a mesh, so they are drawn together.

local parts = {
    CORAL = { 0.93, 0.42, 0.36 },
    GOLD = { 0.98, 0.78, 0.34 },
    TEAL = { 0.25, 0.7, 0.68 },
    NAVY = { 0.24, 0.36, 0.58 },
    CREAM = { 0.95, 0.92, 0.84 },
    WOOD = { 0.76, 0.57, 0.38 },
    COAL = { 0.2, 0.21, 0.24 },
}

---@class Part
---@field shape "cube"|"sphere"|"capsule"|"cylinder"
---@field size number[] The arguments for making that shape.
---@field at number[]
---@field turn? number[]
---@field color number[]
---@field mass? number Without one, it is static.
---@field friction? number
---@field bounce? number

---@param node NatinyEntity
---@param part Part
local function place(node, part)
    entity.set_position(node, entity.SPACE_LOCAL, table.unpack(part.at))
    entity.set_rotation(node, entity.SPACE_LOCAL, table.unpack(part.turn or { 0, 0, 0 }))
end

---Hangs a model with no collider from an entity.
---@param parent NatinyEntity
---@param part Part
function parts.decorate(parent, part)
    local key = part.shape .. table.concat(part.size, " ")
    meshes[key] = meshes[key] or mesh[part.shape](table.unpack(part.size))
    local shown = model.create(meshes[key], paint)
    model.set_color(shown, natiny.color(table.unpack(part.color)):to_linear())
    entity.set_parent(shown, parent)
    place(shown, part)
end

---@param part Part
---@return NatinyBody
function parts.add(part)
    local body = physics[part.shape](table.unpack(part.size))
    place(body, part)
    physics.set_material(body, part.friction or 0.6, part.bounce or 0)
    if part.mass then
        physics.set_mass(body, part.mass)
        physics.set_damping(body, 0.02, 0.2)
        physics.set_interpolation(body, true)
    else
        physics.set_type(body, physics.BODY_STATIC)
    end
    parts.decorate(body, {
        shape = part.shape,
        size = part.size,
        at = { 0, 0, 0 },
        color = part.color,
    })
    return body
end

return parts
