-- Writes a GLB from a Lua table in glTF's own layout. Indices count from 0, as in the format.

local gltf = {}

local function encode(value)
    if type(value) == "string" then
        return '"' .. value .. '"'
    elseif type(value) ~= "table" then
        return math.type(value) == "float" and ("%.9g"):format(value) or tostring(value)
    end
    local parts = {}
    for key, item in pairs(value) do
        parts[#parts + 1] = (#value > 0 and "" or encode(key) .. ":") .. encode(item)
    end
    return (#value > 0 and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

local Builder = {}
Builder.__index = Builder

function gltf.new()
    return setmetatable({ binary = "", views = {}, accessors = {} }, Builder)
end

---Returns the index of a new buffer view.
function Builder:view(bytes)
    self.views[#self.views + 1] = { buffer = 0, byteOffset = #self.binary, byteLength = #bytes }
    self.binary = self.binary .. bytes .. ("\0"):rep(-#bytes % 4)
    return #self.views - 1
end

local TYPES = { [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4" }

---Returns the index of an accessor for a list of numbers, or of lists of them.
function Builder:accessor(items, whole)
    local packed = {}
    for i, item in ipairs(items) do
        item = type(item) == "table" and item or { item }
        packed[i] = string.pack("<" .. (whole and "I2" or "f"):rep(#item), table.unpack(item))
    end
    self.accessors[#self.accessors + 1] = {
        bufferView = self:view(table.concat(packed)),
        componentType = whole and 5123 or 5126,
        count = #items,
        type = TYPES[type(items[1]) == "table" and #items[1] or 1],
    }
    return #self.accessors - 1
end

---Returns an animation. Each channel is { node, path, times, values, interpolation }.
function Builder:animation(name, channels)
    local animation = { name = name, channels = {}, samplers = {} }
    for i, channel in ipairs(channels) do
        animation.channels[i] =
            { sampler = i - 1, target = { node = channel[1], path = channel[2] } }
        animation.samplers[i] = {
            input = self:accessor(channel[3]),
            output = self:accessor(channel[4]),
            interpolation = channel[5],
        }
    end
    return animation
end

---Returns the bytes of the file.
function Builder:finish(document)
    document.asset = { version = "2.0" }
    if #self.views > 0 then
        document.buffers = { { byteLength = #self.binary } }
        document.bufferViews, document.accessors = self.views, self.accessors
    end
    local json = encode(document)
    local chunks = string.pack("<I4c4", #json + -#json % 4, "JSON")
        .. json
        .. (" "):rep(-#json % 4)
        .. string.pack("<I4c4", #self.binary, "BIN\0")
        .. self.binary
    return string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks
end

return gltf
