-- Writes a binary glTF file from meshes of plain Lua tables.

local FLOAT, UNSIGNED_BYTE, UNSIGNED_SHORT = 5126, 5121, 5123

---@class Glb
---@field json table<string, any> The document so far.
---@field binary string
local Glb = {}
Glb.__index = Glb

---@param value any
---@return string
local function encode(value)
    if type(value) ~= "table" then
        local formats = { number = "%.9g", string = "%q", boolean = "%s" }
        return formats[type(value)]:format(value)
    end
    local items = {}
    for key, item in pairs(value) do
        items[#value > 0 and key or #items + 1] =
            (#value > 0 and "" or ("%q:"):format(key)) .. encode(item)
    end
    if #value > 0 then
        return "[" .. table.concat(items, ",") .. "]"
    end
    table.sort(items)
    return "{" .. table.concat(items, ",") .. "}"
end

---@param text string
---@param filler string
---@return string
local function pad(text, filler)
    return text .. filler:rep(-#text % 4)
end

---@return Glb
function Glb.new()
    return setmetatable({ json = { asset = { version = "2.0" } }, binary = "" }, Glb)
end

---Adds an item to one of the document's lists, and returns its index.
---@param list string
---@param item table
---@return integer
function Glb:add(list, item)
    self.json[list] = self.json[list] or {}
    table.insert(self.json[list], item)
    return #self.json[list] - 1
end

---@param bytes string
---@return integer
function Glb:add_view(bytes)
    local view = { buffer = 0, byteOffset = #self.binary, byteLength = #bytes }
    self.binary = self.binary .. pad(bytes, "\0")
    return self:add("bufferViews", view)
end

---@param elements number[][]
---@param component integer
---@return integer
function Glb:add_accessor(elements, component)
    local width = #elements[1]
    local letter = ({ [FLOAT] = "f", [UNSIGNED_BYTE] = "B", [UNSIGNED_SHORT] = "H" })[component]
    local bytes, low, high = {}, {}, {}
    for i, element in ipairs(elements) do
        bytes[i] = string.pack("<" .. letter:rep(width), table.unpack(element))
        for j = 1, width do
            local stored = string.unpack(letter, string.pack(letter, element[j]))
            low[j] = math.min(low[j] or stored, stored)
            high[j] = math.max(high[j] or stored, stored)
        end
    end
    return self:add("accessors", {
        bufferView = self:add_view(table.concat(bytes)),
        componentType = component,
        normalized = component == UNSIGNED_BYTE or nil,
        type = width == 1 and "SCALAR" or "VEC" .. width,
        count = #elements,
        min = low,
        max = high,
    })
end

---@param shape Solid
---@param material integer
---@return integer
function Glb:add_mesh(shape, material)
    local attributes = { POSITION = self:add_accessor(shape.positions, FLOAT) }
    attributes.COLOR_0 = self:add_accessor(shape.colors, UNSIGNED_BYTE)
    attributes.NORMAL = shape.normals[1] and self:add_accessor(shape.normals, FLOAT)
    attributes.TEXCOORD_0 = shape.uvs[1] and self:add_accessor(shape.uvs, FLOAT)
    local indices = shape.indices[1] and self:add_accessor(shape.indices, UNSIGNED_SHORT)
    local primitive = { attributes = attributes, indices = indices, material = material }
    return self:add("meshes", { primitives = { primitive } })
end

---Returns the file, whose scene holds every node.
---@return string
function Glb:finish()
    local roots = {}
    for i = 1, #self.json.nodes do
        roots[i] = i - 1
    end
    self.json.scene = self:add("scenes", { nodes = roots })
    self:add("buffers", { byteLength = #self.binary })

    local json = pad(encode(self.json), " ")
    local chunks = string.pack("<I4c4", #json, "JSON") .. json
        .. string.pack("<I4c4", #self.binary, "BIN\0") .. self.binary
    return string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks
end

return Glb
