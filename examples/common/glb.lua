-- Writes a binary glTF file from meshes of plain Lua tables.

local FORMS = {
    float = { letter = "<f", component = 5126 },
    byte = { letter = "B", component = 5121 },
    fraction = { letter = "B", component = 5121, unit = 255 },
    direction = { letter = "b", component = 5120, unit = 127, stride = 4 },
    short = { letter = "<H", component = 5123 },
}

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
---@param stride integer?
---@return integer
function Glb:add_view(bytes, stride)
    local view = { buffer = 0, byteOffset = #self.binary, byteLength = #bytes, byteStride = stride }
    self.binary = self.binary .. pad(bytes, "\0")
    return self:add("bufferViews", view)
end

---@param elements number[][]
---@param form "float"|"byte"|"fraction"|"direction"|"short" A fraction, from 0 to 1, and each part
---of a direction are packed into a byte.
---@return integer
function Glb:add_accessor(elements, form)
    local width, letter = #elements[1], FORMS[form].letter
    local unit, stride = FORMS[form].unit, FORMS[form].stride
    local bytes, low, high = {}, {}, {}
    for _, element in ipairs(elements) do
        for j, value in ipairs(element) do
            value = unit and math.floor(math.min(value, 1) * unit + 0.5) or value
            bytes[#bytes + 1] = string.pack(letter, value)
            local stored = string.unpack(letter, bytes[#bytes])
            low[j] = math.min(low[j] or stored, stored)
            high[j] = math.max(high[j] or stored, stored)
        end
        bytes[#bytes + 1] = stride and ("\0"):rep(stride - width)
    end
    return self:add("accessors", {
        bufferView = self:add_view(table.concat(bytes), stride),
        componentType = FORMS[form].component,
        normalized = unit and true,
        type = width == 1 and "SCALAR" or width == 16 and "MAT4" or "VEC" .. width,
        count = #elements,
        min = low,
        max = high,
    })
end

---Adds a material that is rough and not metal, unless `pbr` says otherwise.
---@param name string
---@param pbr table
---@param more table? Its other properties.
---@return integer
function Glb:add_material(name, pbr, more)
    local item = more or {}
    pbr.metallicFactor, pbr.roughnessFactor = pbr.metallicFactor or 0, pbr.roughnessFactor or 0.85
    item.name, item.pbrMetallicRoughness = name, pbr
    return self:add("materials", item)
end

---Returns a primitive, for a mesh. Readers work out the normals of plain facets for themselves.
---@param shape Solid
---@param material integer
---@return table
function Glb:primitive(shape, material)
    local attributes = { POSITION = self:add_accessor(shape.positions, "float") }
    attributes.COLOR_0 = self:add_accessor(shape.colors, "fraction")
    if shape.smooth or shape.step then
        attributes.NORMAL = self:add_accessor(shape.normals, "direction")
        self.json.extensionsUsed = { "KHR_mesh_quantization" }
        self.json.extensionsRequired = self.json.extensionsUsed
    end
    attributes.TEXCOORD_0 = shape.uvs[1] and self:add_accessor(shape.uvs, "float")
    local indices = self:add_accessor(shape.indices, "short")
    return { attributes = attributes, indices = indices, material = material }
end

---@param shape Solid
---@param material integer
---@return integer
function Glb:add_mesh(shape, material)
    return self:add("meshes", { primitives = { self:primitive(shape, material) } })
end

---@class GlbTrack
---@field node integer
---@field path "translation"|"rotation"|"scale"|"weights"
---@field values number[][] Its keys, which are evenly spaced. A key's weights follow one another.

---@param name string
---@param seconds number
---@param keys integer How many each track has.
---@param tracks GlbTrack[]
function Glb:add_animation(name, seconds, keys, tracks)
    local times, samplers, channels = {}, {}, {}
    for i = 1, keys do
        times[i] = { seconds * (i - 1) / (keys - 1) }
    end
    local input = self:add_accessor(times, "float")
    for i, track in ipairs(tracks) do
        samplers[i] = { input = input, output = self:add_accessor(track.values, "float") }
        channels[i] = { sampler = i - 1, target = { node = track.node, path = track.path } }
    end
    self:add("animations", { name = name, samplers = samplers, channels = channels })
end

---Writes the file, whose scene holds every node.
---@param path string
function Glb:save(path)
    local is_child, roots = {}, {}
    for _, node in ipairs(self.json.nodes) do
        for _, child in ipairs(node.children or {}) do
            is_child[child] = true
        end
    end
    for node = 0, #self.json.nodes - 1 do
        roots[#roots + 1] = not is_child[node] and node or nil
    end
    self.json.scene = self:add("scenes", { nodes = roots })
    self:add("buffers", { byteLength = #self.binary })

    local json = pad(encode(self.json), " ")
    local chunks = string.pack("<I4c4", #json, "JSON") .. json
        .. string.pack("<I4c4", #self.binary, "BIN\0") .. self.binary
    local file <close> = assert(io.open(path, "wb"))
    assert(file:write(string.pack("<c4I4I4", "glTF", 2, 12 + #chunks), chunks))
end

return Glb
