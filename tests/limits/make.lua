-- Makes files of each format, whose headers may say whatever a case wants.

local natiny = require("natiny")
local suite = require("suite")

local make = {}

---Joins `count` copies of a text, in which @ is the copy's number, from 1, and $ the one before.
function make.list(text, count, separator)
    local items = {}
    for i = 1, count do
        items[i] = text:gsub("[@$]", { ["@"] = i, ["$"] = i - 1 })
    end
    return table.concat(items, separator or ",")
end

function make.nested(open, middle, close, depth)
    return open:rep(depth) .. middle .. close:rep(depth)
end

---Writes a file after `gap` zeros that take no room on the disk, and returns its name.
function make.file(name, bytes, gap)
    local file <close> = assert(io.open(suite.scratch() .. "/" .. name, "wb"))
    assert(file:seek("set", gap or 0) and file:write(bytes))
    return name
end

---Returns a case's `prepare`, which hands `load` the file that `write(count)` gives.
function make.loading(load, name, write)
    return function(count)
        local resource = natiny.resource.load(make.file(name, write(count)))
        return function()
            load(resource)
        end
    end
end

-- ---- Encodings

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

function make.base64(bytes)
    return (
        bytes:gsub("..?.?", function(group)
            local bits, text = (">I3"):unpack(group .. "\0\0"), ""
            for i = 0, #group do
                local digit = (bits >> 18 - 6 * i & 63) + 1
                text = text .. DIGITS:sub(digit, digit)
            end
            return text .. ("="):rep(3 - #group)
        end)
    )
end

---The checksums of FLAC and Ogg, which take the highest bit first.
local function crc_of(bytes, width, polynomial)
    local crc = 0
    for byte in bytes:gmatch(".") do
        crc = crc ~ byte:byte() << width - 8
        for _ = 1, 8 do
            crc = crc << 1 ~ (1 << width | polynomial) * (crc >> width - 1)
        end
    end
    return crc
end

local function crc32(bytes)
    local crc = 0xFFFFFFFF
    for i = 1, #bytes do
        crc = crc ~ bytes:byte(i)
        for _ = 1, 8 do
            crc = crc >> 1 ~ 0xEDB88320 * (crc & 1)
        end
    end
    return crc ~ 0xFFFFFFFF
end

---Deflates (RFC 1951) at least `size` zeros: one, and then fixed codes for "the last, 258 times".
function make.deflated_zeros(size)
    local eight_matches = "\x05\xa3\x60\x14\x8c\x82\x51\x30\x0a\x46\xc1\x28\x18"
    return "\x63\x18" .. eight_matches:rep(size // (8 * 258) + 1) .. "\x05\x00"
end

---A Zstandard frame (RFC 8878) of `size` zeros, in blocks that each repeat one byte.
function make.zstd_zeros(size)
    local BLOCK, RLE = 1 << 17, 2
    local whole = (size - 1) // BLOCK
    return ("<I4BB"):pack(0xFD2FB528, 0, 7 << 3)
        .. ("<I3B"):pack(BLOCK << 3 | RLE, 0):rep(whole)
        .. ("<I3B"):pack(size - whole * BLOCK << 3 | RLE | 1, 0)
end

-- ---- Pictures

local function png_chunk(kind, bytes)
    return (">I4"):pack(#bytes) .. kind .. bytes .. (">I4"):pack(crc32(kind .. bytes))
end

---A grey picture of up to 65,534 pixels is whole. A larger one has no more data than that.
function make.png(width, height, chunk_kind, chunk)
    local size = math.min((width + 1) * height, 65535)
    local stored = ("<BI2I2"):pack(1, size, size ~ 65535) .. ("\0"):rep(size)
    return "\x89PNG\r\n\x1a\n"
        .. png_chunk("IHDR", (">I4I4BBxxx"):pack(width, height, 8, 0))
        .. (chunk and png_chunk(chunk_kind, chunk) or "")
        .. png_chunk("IDAT", "\x78\x01" .. stored .. (">I2I2"):pack(size % 65521, 1))
        .. png_chunk("IEND", "")
end

---Each frame is one pixel in the corner.
function make.gif(width, height, frames)
    local frame = "," .. ("<I2I2I2I2B"):pack(0, 0, 1, 1, 0) .. "\2\2\x44\1\0"
    local screen = ("<I2I2Bxx"):pack(width, height, 0x80) .. "\0\0\0\255\255\255"
    return "GIF89a" .. screen .. frame:rep(frames) .. ";"
end

---A grey progressive JPEG, whose scans have data for its first block only.
function make.jpeg(width, height, scans)
    local function segment(marker, bytes)
        return (">BBI2"):pack(0xFF, marker, #bytes + 2) .. bytes
    end
    local one_code = "\1" .. ("\0"):rep(16)
    local function scan(first, last, bits)
        return segment(0xDA, string.char(1, 1, 0, first, last, bits)) .. "\x7F"
    end

    -- Each coefficient comes as its top bits, and then as five refinements.
    local parts = { scan(0, 0, 0) }
    for i = 0, scans - 2 do
        local coefficient, low = i // 6 + 1, 5 - i % 6
        parts[#parts + 1] = scan(coefficient, coefficient, low == 5 and low or (low + 1) << 4 | low)
    end
    return "\xFF\xD8"
        .. segment(0xDB, "\0" .. ("\1"):rep(64))
        .. segment(0xC2, (">BI2I2BBBB"):pack(8, height, width, 1, 1, 0x11, 0))
        .. segment(0xC4, "\0" .. one_code .. "\x10" .. one_code)
        .. table.concat(parts)
        .. "\xFF\xD9"
end

function make.hdr(width, height, size)
    return ("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n"):format(height, width)
        .. ("\0"):rep(size)
end

-- ---- Sounds

---One frame of 8-bit samples.
function make.wav(rate, channels)
    local format = ("<I2I2I4I4I2I2"):pack(1, channels, rate, rate * channels, channels, 8)
    local chunks = ("<c4s4c4s4"):pack("fmt ", format, "data", ("\x80"):rep(channels))
    return ("<c4s4"):pack("RIFF", "WAVE" .. chunks)
end

---A header for so many frames of 16-bit stereo, and none of them.
function make.flac(frames)
    local format = 48000 << 44 | 1 << 41 | 15 << 36 | frames
    return "fLaC" .. (">BI3I2I2I3I3I8c16"):pack(0x80, 34, 65535, 65535, 0, 0, format, "")
end

---Silence, in blocks of 65,535 frames, that does not state its length.
function make.flac_from_pipe(blocks)
    local header = "\xFF\xF8\x70\x18\0\xFF\xFE"
    local block = header .. string.char(crc_of(header, 8, 7)) .. ("\0"):rep(6)
    return make.flac(0) .. (block .. (">I2"):pack(crc_of(block, 16, 0x8005))):rep(blocks)
end

---A few pages of a buzz from oggenc, whose last page says that there are so many frames.
function make.ogg(frames)
    local _, bytes = suite.run("seq 50000 | oggenc -Q -r -")
    local start = assert(bytes:match("^.*()OggS"), "oggenc is missing")
    local head = bytes:sub(start, start + 5) .. ("<I8"):pack(frames)
        .. bytes:sub(start + 14, start + 21)
    local tail = bytes:sub(start + 26)
    local crc = crc_of(head .. "\0\0\0\0" .. tail, 32, 0x04C11DB7)
    return bytes:sub(1, start - 1) .. head .. ("<I4"):pack(crc) .. tail
end

-- ---- Archives

function make.zip_end(count, size, position)
    return "PK\5\6" .. ("<I4I2I2I4I4I2"):pack(0, count, count, size, position, 0)
end

---A zip of one deflated file, "member", which it says has `size` bytes.
function make.zip(deflated, size)
    local fields = ("<I2I2I2I4I4I4I4I2I2"):pack(20, 0, 8, 0, 0, #deflated, size, #"member", 0)
    local member = "PK\3\4" .. fields .. "member" .. deflated
    local record = "PK\1\2\20\0" .. fields .. ("\0"):rep(14) .. "member"
    return member .. record .. make.zip_end(1, #record, #member)
end

-- ---- Maps, sheets and models

function make.map(layers, tilesets)
    local map = '{"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[%s],"tilesets":[%s]}'
    return map:format(layers, tilesets or "")
end

function make.tile_layer(width, height, compression, bytes)
    return ('{"type":"tilelayer","width":%d,"height":%d,"encoding":"base64",'):format(width, height)
        .. ('"compression":"%s","data":"%s"}'):format(compression, make.base64(bytes))
end

function make.sheet(frames, tags)
    return ('{"frames":[%s],"meta":{"image":"%s","frameTags":[%s]}}'):format(
        ('{"frame":{"w":1,"h":1}}'):rep(frames, ","),
        make.file("dot.png", make.png(1, 1)),
        make.list('{"name":"@"}', tags)
    )
end

---An accessor of zeros, which needs no buffer.
function make.accessor(count, type, component)
    return ('{"count":%d,"type":"%s","componentType":%d}'):format(count, type, component or 5126)
end

make.PRIMITIVE = '{"attributes":{"POSITION":0}}'

---A triangle, unless `members` replaces its accessors or meshes. Each member is an array's items.
function make.gltf(members)
    members.accessors = members.accessors or make.accessor(3, "VEC3")
    members.meshes = members.meshes or ('{"primitives":[%s]}'):format(make.PRIMITIVE)
    local parts = { '"asset":{"version":"2.0"}' }
    for key, items in pairs(members) do
        parts[#parts + 1] = ('"%s":[%s]'):format(key, items)
    end
    return "{" .. table.concat(parts, ",") .. "}"
end

---Members for a model with a primitive for each of `count` images, each of which is `image`.
function make.textured(image, count)
    return {
        images = make.list(image, count),
        textures = make.list('{"source":$}', count),
        materials = make.list('{"pbrMetallicRoughness":{"baseColorTexture":{"index":$}}}', count),
        meshes = ('{"primitives":[%s]}'):format(
            make.list('{"attributes":{"POSITION":0},"material":$}', count)
        ),
    }
end

make.STAGES = "\nvoid vertex() { POSITION = vec4(0); } void fragment() { COLOR = vec4(0); }\n"

return make
