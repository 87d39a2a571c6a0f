-- The materials and colours that everything is built from, and a shape in the making for each
-- material.
local Glb, Shape = require("glb"), require("shape")

---@class StockMaterial
---@field tile number? Metres to its texture.
---@field step number? Metres between the vertices that carry its shading.
---@field color string? The names of its textures.
---@field bumps string?
---@field rough number?
---@field metal number?

---@type table<string, StockMaterial>
local MATERIALS = {
    paving = { tile = 4.5, step = 0.5, color = "paving", bumps = "paving", rough = 0.7 },
    ashlar = { tile = 2.4, step = 0.9, color = "ashlar", bumps = "ashlar" },
    plaster = { tile = 3, step = 0.8, color = "plaster", bumps = "plaster" },
    roof = { tile = 2, step = 3, color = "roof", bumps = "roof", rough = 0.7 },
    tiles = { tile = 0.6, step = 1.5, color = "tiles", rough = 0.25 },
    wood = { tile = 1.2, step = 1.5, color = "wood", rough = 0.7 },
    leaves = { tile = 1, color = "leaves" },
    water = { tile = 2, step = 9, bumps = "water", rough = 0.1 },
    sea = { tile = 24, step = 900, bumps = "water", rough = 0.28 },
    paint = { step = 1.5 },
    glaze = { rough = 0.25 },
    brass = { rough = 0.35, metal = 0.8 },
    cloth = {},
}

---@class Stock
---@field paving Solid
---@field ashlar Solid
---@field plaster Solid
---@field roof Solid
---@field tiles Solid
---@field wood Solid
---@field leaves Solid
---@field water Solid
---@field sea Solid
---@field paint Solid
---@field glaze Solid
---@field brass Solid
---@field cloth Solid
---@field walls Solid What bodies collide with.
local stock = {
    WHITE = { 1, 1, 1 }, CREAM = { 0.95, 0.89, 0.77 }, SAND = { 0.94, 0.82, 0.63 },
    OCHRE = { 0.97, 0.76, 0.42 }, CLAY = { 0.8, 0.42, 0.27 }, RED = { 0.78, 0.2, 0.17 },
    BLUE = { 0.14, 0.38, 0.7 }, TEAL = { 0.15, 0.58, 0.62 }, GOLD = { 1, 0.8, 0.36 },
    OAK = { 0.56, 0.37, 0.22 }, PINE = { 0.86, 0.66, 0.42 }, IRON = { 0.2, 0.18, 0.18 },
    ORANGE = { 1, 0.56, 0.08 }, LEAF = { 0.42, 0.62, 0.22 }, PINK = { 0.98, 0.3, 0.6 },
}

---Empties the shapes, and returns what they held.
---@return table<string, Solid>
function stock.take()
    local taken = {}
    for name, material in pairs(MATERIALS) do
        taken[name] = stock[name] and stock[name].indices[1] and stock[name] or nil
        stock[name] = Shape.new(material.tile, material.step)
    end
    return taken
end

---Returns the index of a material, which is added to a file when it is first asked for.
---@param glb Glb
---@param name string
---@return integer
local function find_material(glb, name)
    for i, known in ipairs(glb.json.materials or {}) do
        if known.name == name then
            return i - 1
        end
    end
    local function texture(file)
        return { index = glb:add("textures", { source = glb:add("images", { uri = file }) }) }
    end
    local material = MATERIALS[name]
    return glb:add_material(name, {
        baseColorTexture = material.color and texture(material.color .. ".png"),
        roughnessFactor = material.rough,
        metallicFactor = material.metal,
    }, {
        normalTexture = material.bumps and texture(material.bumps .. "_normal.png"),
        alphaMode = name == "leaves" and "MASK" or nil,
        doubleSided = (name == "leaves" or name == "cloth") or nil,
    })
end

---Adds a node whose mesh has a part for each shape. Returns the node's index, and the mesh.
---@param glb Glb
---@param name string
---@param shapes table<string, Solid> By material.
---@param position Point?
---@return integer, table
function stock.add_node(glb, name, shapes, position)
    local names, mesh = {}, { primitives = {} }
    for material in pairs(shapes) do
        names[#names + 1] = material
    end
    table.sort(names)
    for i, material in ipairs(names) do
        mesh.primitives[i] = glb:primitive(shapes[material], find_material(glb, material))
    end
    local node = { name = name, mesh = glb:add("meshes", mesh), translation = position }
    return glb:add("nodes", node), mesh
end

---Writes a file of one node.
---@param folder string
---@param name string
---@param shapes table<string, Solid>
function stock.save(folder, name, shapes)
    local glb = Glb.new()
    stock.add_node(glb, name, shapes)
    glb:save(("%s/%s.glb"):format(folder, name))
end

stock.walls = Shape.new()
stock.take()
return stock
