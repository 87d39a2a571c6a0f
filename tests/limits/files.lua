-- The limits that a file can pass, shaders aside. main.lua says what a case is.

local natiny = require("natiny")
local suite = require("suite")
local fonts = require("fonts")
local make = require("make")

local list, nested = make.list, make.nested

---Returns a function that makes cases for one kind of file, from their options and its writer.
local function kind(load, name)
    return function(case)
        case[3], case[4] = name, make.loading(load, name, case[3])
        return case
    end
end

local picture = kind(natiny.image.load, "picture.bin")
local sheet = kind(natiny.sheet.load, "sheet.bin")
local map = kind(natiny.tilemap.load, "map.tmj")
local model = kind(natiny.mesh.load, "model.bin")
local sound = kind(natiny.clip.load, "sound.bin")
local font = kind(function(resource)
    natiny.font.create(resource, 16)
end, "font.ttf")

local function with_property(name, value, type)
    local property = ('{"name":"%s","type":"%s","value":%s}'):format(name, type or "", value)
    return make.map(('{"type":"group","properties":[%s]}'):format(property))
end

local function with_tileset(members)
    return make.map("", ('{"firstgid":1,"tilewidth":1,%s}'):format(members))
end

---Layers that each show the picture `name` with a transparent colour of their own.
local function keyed_layers(name, count)
    local layer, layers = '{"type":"imagelayer","image":"%s","transparentcolor":"#%06x"}', {}
    for i = 1, count do
        layers[i] = layer:format(name, i)
    end
    return make.map(table.concat(layers, ","))
end

local TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

return {
    -- Sheets and maps
    sheet { "A sheet's frames", 65536, mib = 32, function(count)
        return make.sheet(count, 0)
    end },
    sheet { "A sheet's frames", 65536, slow = "at", function(count)
        return make.gif(1, 1, count)
    end },
    sheet { "A sheet's frames", 4096, function(count)
        return make.sheet(1, count)
    end },
    sheet { "Pixels in all of a GIF's", 1 << 26, past = 65 << 20, slow = "at", function(count)
        return make.gif(1024, 1024, count >> 20)
    end },
    picture { "Pixels in all of a GIF's", 1 << 26, past = 8193 * 8192, slow = "at", function(count)
        return make.gif(8192, count // 8192, 1)
    end },
    map { "Cells in all", 1 << 25, past = 4097 * 8192, slow = "at", function(count)
        return make.map(make.tile_layer(8192, count // 8192, "zstd", make.zstd_zeros(4 * count)))
    end },
    map { "Tile numbers", 1 << 20, at = (1 << 20) - 1, past = 1 << 20, function(number)
        return with_tileset(('"tiles":[{"id":%d}]'):format(number - 1))
    end },
    map { "Tile numbers", 16384, function(side)
        return (make.map(""):gsub('"tilewidth":1', '"tilewidth":' .. side))
    end },
    map { "A map's layers", 4096, says = "4096 layers", function(count)
        return make.map(('{"type":"group"}'):rep(count, ","))
    end },
    map { "A map's layers", 4096, says = "4096 tilesets", function(count)
        return make.map("", list('{"firstgid":@,"tilewidth":1}', count))
    end },
    map { "A map's layers", 4096, says = "4096 pictures", slow = "at", function(count)
        return keyed_layers(make.file("dot.png", make.png(1, 1)), count)
    end },
    map { "A map's layers", 4096, says = "4096 files", function(count)
        make.file("set.tsj", '{"tilewidth":1}')
        return make.map("", list('{"firstgid":@,"source":"set.tsj"}', count))
    end },
    map { "Tilesets and templates", 2, written = "2 MiB", says = "2 MiB", mib = 16,
      function(mib)
        make.file("set.tsj", (" "):rep((1 << 16) - 15) .. '{"tilewidth":1}')
        return make.map("", list('{"firstgid":@,"source":"set.tsj"}', 16 * mib + 1))
    end },
    map { "Pixels in all of a map's", 1 << 29, past = 33 << 24, at = false,
      slow = "both", mib = 160, function(count)
        return keyed_layers(make.file("large.gif", make.gif(4096, 4096, 1)), count >> 24)
    end },
    map { "Nested groups", 32, function(depth)
        return make.map(nested('{"type":"group","layers":[', '{"type":"imagelayer"}', "]}", depth))
    end },
    map { "Nested groups", 32, function(depth)
        return with_property("class", nested('{"a":', "1", "}", depth))
    end },
    map { "Nested groups", 128, function(depth)
        local elements = nested("<a>", "", "</a>", depth - 1)
        return '<map tilewidth="1" tileheight="1">' .. elements .. "</map>"
    end },
    map { "A property's name", 255, function(size)
        return with_property(("a"):rep(size), 1)
    end },
    map { "A property's name", 255, function(size)
        return with_property("a", ('{"%s":1}'):format(("b"):rep(size - 2)))
    end },
    map { "A property's name", 1023, function(size)
        return with_property("a", ('"%s"'):format(("a"):rep(size)), "file")
    end },
    map { "Any number in a map", 100000000, function(number)
        return make.map(('{"type":"group","offsetx":%d}'):format(-number))
    end },
    sheet { "A frame's place", 65535, at = false, function(side)
        return (make.sheet(1, 0):gsub('"w":1', '"w":' .. side))
    end },
    sheet { "A frame's place", 65535, function(count)
        return (make.sheet(1, 1):gsub('"name"', '"repeat":"' .. count .. '",%0'))
    end },

    -- Models
    model { "Memory to read a model", 256, written = "256 MiB", at = 1, past = 257, function(mib)
        return make.gltf({ accessors = make.accessor((mib << 20) // 12, "VEC3") })
    end },
    model { "Items in one glTF list", 1 << 20, mib = 64, function(count)
        return make.gltf({ samplers = ("{}"):rep(count, ",") })
    end },
    model { "Items in one glTF list", 1 << 20, slow = "both", mib = 512, function(count)
        return TRIANGLE .. ("g\np 1\n"):rep(count)
    end },
    model { "Items in one glTF list", 1 << 20, slow = "both", at = false, mib = 512,
      function(count)
        return TRIANGLE .. list("usemtl @", count, "\n")
    end },
    model { "External buffers", 4096, function(count)
        make.file("byte.bin", "\0")
        return make.gltf({ buffers = list('{"uri":"byte.bin","byteLength":1}', count) })
    end },
    model { "External buffers", 4096, mib = 16, function(count)
        make.file("dot.png", make.png(1, 1))
        return make.gltf(make.textured('{"uri":"dot.png"}', count))
    end },
    model { "Pixels in all of a mesh's", 1 << 29, past = 33 << 24, at = false,
      slow = "both", mib = 160, function(count)
        for i = 1, count >> 24 do
            make.file(i .. ".gif", make.gif(4096, 4096, 1) .. i)
        end
        return make.gltf(make.textured('{"uri":"@.gif"}', count >> 24))
    end },
    model { "Corners of an OBJ face", 65536, function(count)
        return TRIANGLE .. "l" .. (" 1"):rep(count)
    end },

    -- Fonts
    font { "Components of a glyph", 2048, function(count)
        return fonts.nested(fonts.triangle(500), 1, count)
    end },
    font { "Components of a glyph", 64, function(depth)
        return fonts.nested(fonts.triangle(500), depth, 1)
    end },

    -- Sounds
    sound { "Sample rate", 1536000, written = "1.536 MHz", function(rate)
        return make.wav(rate, 1)
    end },
    sound { "Sample rate", 255, function(count)
        return make.wav(48000, count)
    end },
    sound { "Sample rate", 255, past = 65535, at = false, function(count)
        return make.wav(8000, count)
    end },
    sound { "A clip that is decoded", 1 << 28, written = "2²⁸", at = false, make.flac },
    sound { "A clip that is decoded", 1 << 28, written = "2²⁸", at = false, make.ogg },
    sound { "A clip that is decoded", 1 << 36, written = "2³⁶", at = false, make.ogg },

    -- Pictures and plain files
    picture { "A side of an image", 16384, function(side)
        return make.png(side, 1)
    end },
    picture { "A side of an image", 16384, function(side)
        return make.gif(1, side, 1)
    end },
    picture { "A side of an image", 16384, at = false, function(side)
        return make.jpeg(side, side, 1)
    end },
    picture { "A decoded HDR", 1 << 27, written = "2 GiB", says = "2 GiB", at = false,
      past = 1 << 27, function(count)
        return make.hdr(16384, count // 16384, count // 16)
    end },
    picture { "Scans in a progressive", 256, function(count)
        return make.jpeg(8, 8, count)
    end },
    { "A file", (1 << 32) - 1, "huge.bin", written = "4 GiB", says = "4 GiB", at = false,
      function(size)
        make.file("huge.bin", "!", size - 1)
        return function()
            natiny.resource.load("huge.bin")
        end
    end },
    { "A pack", 256 << 20, "crowded.zip", written = "256 MiB", says = "256 MiB", at = false,
      function(size)
        make.file("crowded.zip", make.zip_end(1, size, 0), size)
        return function()
            natiny.resource.mount(suite.scratch() .. "/crowded.zip")
        end
    end },
    { "A pack", 128, "resource_pack", function(depth)
        local folder = ("%s/deep%d"):format(suite.scratch(), depth)
        suite.write(("deep%d/%sfile"):format(depth, ("a/"):rep(depth - 1)), "")
        return function()
            natiny.resource.pack(folder, folder .. "-packed")
        end
    end },
}
