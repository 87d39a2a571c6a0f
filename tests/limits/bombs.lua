-- Small inputs that ask for a great deal. main.lua says what a case is.

local natiny = require("natiny")
local fonts = require("fonts")
local make = require("make")

local list, nested, accessor = make.list, make.nested, make.accessor

local GIB = 1 << 30
local DEEP = 100000
local HUGE = 0xFFFFFFFF

---Returns a function that makes bombs of one kind of file, from their options and its writer.
local function kind(load, name, names)
    return function(case)
        case.names, case[2] = case.names or names or name, make.loading(load, name, case[2])
        return case
    end
end

local function spawn(resource)
    natiny.entity.destroy(natiny.prefab.spawn(natiny.prefab.load(resource)))
end

local function draw_glyph(resource)
    local font = natiny.font.create(resource, 100)
    return font and natiny.font.preload(font, "A")
end

local picture = kind(natiny.image.load, "picture.bin")
local sheet = kind(natiny.sheet.load, "sheet.bin")
local map = kind(natiny.tilemap.load, "map.tmj")
local model = kind(natiny.mesh.load, "model.bin")
local prefab = kind(spawn, "prefab.gltf")
local sound = kind(natiny.clip.load, "sound.bin")
local stream = kind(natiny.clip.load_streamed, "sound.bin")
local shader = kind(natiny.shader.load, "shader.nsl")
local font = kind(draw_glyph, "font.ttf")
local glyph = kind(draw_glyph, "font.ttf", "font_preload")

local function calling(fn, ...)
    local arguments = table.pack(...)
    return function()
        natiny.window.bind(natiny.window.create("Limits", 64, 64))
        return function()
            fn(table.unpack(arguments))
        end
    end
end

local function wrapping(text)
    return calling(function()
        natiny.render.text_box(natiny.font.create_builtin(9), 0, 0, 20, 64, text)
    end)
end

local INSTANCED = '{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":1}}}}'
local OBJECTS = '{"type":"objectgroup","objects":[%s]}'
local SMALL = fonts.triangle(500)
local GZIP_HEADER = "\x1f\x8b\8\0\0\0\0\0\0\3"

return {
    -- Pictures that claim more than they hold, or hold more than they claim
    picture { "a PNG that claims a gibibyte", says = "truncated", function()
        return make.png(16384, 16384)
    end },
    picture { "a PNG whose text inflates to 64 MiB", function()
        return make.png(1, 1, "zTXt", "key\0\0\x78\x01" .. make.deflated_zeros(64 << 20))
    end },
    picture { "a JPEG that claims a gibibyte", says = "truncated", function()
        return make.jpeg(16384, 16384, 10)
    end },
    picture { "a TGA that claims a gibibyte", says = "truncated", function()
        return ("<xxBxxxxxxxxxI2I2Bx"):pack(10, 16384, 16384, 32) .. "\xFF\0\0\0\0"
    end },
    picture { "a BMP that claims a gibibyte", says = "truncated", function()
        return "BM" .. ("<I4I4I4I4I4I4I2I2c28"):pack(58, 0, 54, 40, 16384, 16384, 1, 32, "")
    end },
    picture { "an HDR that claims four gibibytes", says = "truncated", function()
        return make.hdr(16384, 16384, 100)
    end },
    sheet { "a GIF of a thousand large frames", says = "67108864", function()
        return make.gif(16384, 16384, 1000)
    end },

    -- Sounds
    sound { "a FLAC that claims two gibibytes", says = "cut short", function()
        return make.flac(1 << 28)
    end },
    sound { "an Ogg that claims two gibibytes", says = "cut short", function()
        return make.ogg(1 << 28)
    end },
    stream { "a streamed FLAC that claims a fortnight", says = "cut short", function()
        return make.flac((1 << 36) - 1)
    end },
    stream { "a fortnight of FLAC from a pipe", says = "268435456", slow = true, function()
        return make.flac_from_pipe(1000000)
    end },
    sound { "a FLAC far smaller than its samples", function()
        return make.flac_from_pipe(4)
    end },
    stream { "a streamed Ogg that claims a fortnight", says = "cut short", function()
        return make.ogg(1 << 36)
    end },

    -- Maps and sheets
    map { "a cell that gzip inflates to 64 MiB", says = "damaged", function()
        return make.map(make.tile_layer(1, 1, "gzip", GZIP_HEADER .. make.deflated_zeros(64 << 20)))
    end },
    map { "a cell that zstd inflates to 8 GiB", says = "damaged", function()
        return make.map(make.tile_layer(1, 1, "zstd", make.zstd_zeros(8 * GIB)))
    end },
    map { "thousands of compressed layers", function()
        return make.map(make.tile_layer(1, 1, "zstd", make.zstd_zeros(4)):rep(4096, ","))
    end },
    map { "two chunks far apart", says = "33554432", function()
        local chunk = '{"x":%d,"y":%d,"width":1,"height":1,"data":[0]}'
        return make.map(('{"type":"tilelayer","chunks":[%s,%s]}'):format(
            chunk:format(0, 0), chunk:format(1000000, 1000000)))
    end },
    map { "a tileset of 268 million tiles", says = "1048576", function()
        return make.map("", '{"firstgid":1,"tilewidth":1,"tileheight":1,"image":"a.png",'
            .. '"imagewidth":16384,"imageheight":16384}')
    end },
    map { "one tileset, thousands of times", says = "2 MiB", mib = 128, function()
        make.file("set.tsj", ('{"tilewidth":1,"tiles":[%s]}'):format(('{"id":0}'):rep(20000, ",")))
        return make.map("", list('{"firstgid":@,"source":"set.tsj"}', 4096))
    end },
    map { "one template, under hundreds of paths", says = "2 MiB", mib = 128, function()
        make.file("a.tj", ('{"object":{"polygon":[%s]}}'):format(('{"x":0}'):rep(20000, ",")))
        local objects = {}
        for i = 1, 400 do
            objects[i] = ('{"template":"%sa.tj"}'):format(("./"):rep(i))
        end
        return make.map(OBJECTS:format(table.concat(objects, ",")))
    end },
    map { "a template's points, thousands of times", says = "33554432", mib = 16, function()
        make.file("a.tj", ('{"object":{"polygon":[%s]}}'):format(("{}"):rep(50000, ",")))
        return make.map(OBJECTS:format(('{"template":"a.tj"}'):rep(10000, ",")))
    end },
    map { "XML entities that multiply", says = "not valid XML", function()
        return '<!DOCTYPE map [<!ENTITY a0 "a">' .. list('<!ENTITY a@ "&a$;&a$;">', 40, "")
            .. ']><map tilewidth="&a40;"/>'
    end },
    map { "XML, deeply nested", says = "128", function()
        return nested("<map>", "", "</map>", DEEP)
    end },
    map { "a map's JSON, deeply nested", mib = 16, function()
        return make.map(('{"type":"group","unknown":%s}'):format(nested("[", "", "]", DEEP)))
    end },

    -- Models
    model { "a model's JSON, deeply nested", function()
        return make.gltf({ extras = nested("[", "", "]", DEEP) })
    end },
    model { "an accessor of four billion zeros", says = "256 MiB", function()
        return make.gltf({ accessors = accessor(HUGE - 1, "VEC3") })
    end },
    model { "a meshopt view of a terabyte", says = "256 MiB", function()
        return make.gltf({
            buffers = '{"uri":"data:,abcd","byteLength":4}',
            bufferViews = '{"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteLength":4,'
                .. '"mode":"ATTRIBUTES","byteStride":256,"count":4000000000}}}',
        })
    end },
    model { "one mesh on thousands of nodes", says = "expands", function()
        return make.gltf({ accessors = accessor(30000, "VEC3"), nodes = list('{"mesh":0}', 5000) })
    end },
    model { "one accessor in thousands of primitives", says = "expands", mib = 320, function()
        return make.gltf({
            accessors = accessor(300000, "VEC3"),
            meshes = ('{"primitives":[%s]}'):format(make.PRIMITIVE:rep(5000, ",")),
        })
    end },
    model { "one buffer, thousands of times", says = "expands", mib = 400, function()
        make.file("large.bin", "!", 200000)
        return make.gltf({ buffers = list('{"uri":"large.bin","byteLength":1}', 4096) })
    end },
    model { "a concave face of 65,536 corners", says = "expands", mib = 32, slow = true, function()
        local points = {}
        for i = 1, 65536 do
            local radius, angle = 1000 + i % 2 * 1000, 2 * math.pi * i / 65536
            points[i] = ("v %f %f 0\n"):format(radius * math.cos(angle), radius * math.sin(angle))
        end
        return table.concat(points) .. "f " .. list("@", 65536, " ")
    end },
    prefab { "a chain of 100,000 nodes", mib = 128, function()
        return make.gltf({ nodes = list('{"children":[@]}', DEEP) .. ',{"mesh":0}' })
    end },
    prefab { "a million instances", says = "256 MiB", mib = 128, function()
        return make.gltf({
            accessors = accessor(3, "VEC3") .. "," .. accessor(1000000, "VEC3"),
            nodes = INSTANCED,
        })
    end },
    prefab { "thousands of morph targets on each of 100,000 instances", says = "expands",
      mib = 16, function()
        return make.gltf({
            accessors = accessor(3, "VEC3") .. "," .. accessor(100000, "VEC3"),
            meshes = ('{"primitives":[{"attributes":{"POSITION":0},"targets":[%s]}]}'):format(
                ("{}"):rep(10000, ",")),
            nodes = INSTANCED,
        })
    end },

    -- Shaders
    shader { "macros that double", says = "500000", mib = 64, function()
        return "#define A0 ;\n" .. list("#define A@ A$ A$\n", 40, "") .. "A40"
    end },
    shader { "a long number in macros that double", says = "255", function()
        return "#define A0 " .. ("0"):rep(900000) .. ";\n" .. list("#define A@ A$ A$\n", 40, "")
            .. "void f() { A40 }"
    end },
    shader { "includes that double", names = ".nsl", says = "1024", function()
        for i = 1, 40 do
            make.file(i .. ".nsl", ('#include "%d.nsl"\n'):format(i - 1):rep(2))
        end
        make.file("0.nsl", "")
        return '#include "40.nsl"'
    end },
    shader { "calls that double", says = "4194304", function()
        return "void f0() {}" .. list("void f@() { f$(); f$(); }", 40, "")
    end },
    shader { "brackets, deeply nested", says = "256", function()
        return "int a = " .. nested("(", "1", ")", DEEP) .. ";"
    end },

    -- Text
    { "one letter under 100,000 accents", mib = 48, wrapping("a" .. ("\u{301}"):rep(DEEP)) },
    { "one word of 100,000 letters, a few to a line", mib = 48, wrapping(("a"):rep(DEEP)) },
    { "100,000 spaces", mib = 48, wrapping((" "):rep(DEEP) .. "a") },
    { "100,000 changes of direction", mib = 48, wrapping(("a\u{5D0}"):rep(DEEP // 2)) },
    { "isolates, deeply nested", mib = 48, wrapping(nested("\u{2068}", "a", "\u{2069}", DEEP)) },
    { "brackets between directions", mib = 48, wrapping(nested("\u{5D0}(", "a", "]", DEEP // 2)) },

    -- Fonts
    font { "a font that claims 65,535 glyphs", function()
        return fonts.outlined({ SMALL, SMALL }, 65535)
    end },
    font { "a font that claims 65,535 tables", says = "past its end", function()
        return "\0\1\0\0\xFF\xFF" .. fonts.outlined({ SMALL, SMALL }):sub(7)
    end },
    font { "a glyph that is part of itself", says = "64 deep", function()
        return fonts.outlined({ SMALL, fonts.composite(1, 1) })
    end },
    font { "empty components that double", says = "2048", function()
        return fonts.nested("", 60, 2)
    end },
    font { "components, deeply nested", says = "64 deep", function()
        return fonts.nested(SMALL, 65534, 1)
    end },
    glyph { "a glyph of 32 ems", says = "2040", function()
        return fonts.outlined({ SMALL, fonts.triangle(32000) })
    end },
    glyph { "a colour glyph that is honest", function()
        return fonts.painted(SMALL, fonts.layers(0, 1), { fonts.FILL })
    end },
    glyph { "a colour glyph that is its own layer", says = "too intricate", function()
        return fonts.painted(SMALL, fonts.layers(0, 1), { fonts.layers(0, 1) })
    end },
    glyph { "colour layers that double", says = "too intricate", function()
        local layers = {}
        for i = 1, 100 do
            layers[i] = fonts.layers(i + i % 2, 2)
        end
        layers[101], layers[102] = fonts.FILL, fonts.FILL
        return fonts.painted(SMALL, fonts.layers(0, 2), layers)
    end },
    glyph { "a colour glyph of 32 ems", says = "2040", function()
        return fonts.painted(fonts.triangle(32000), fonts.FILL, {})
    end },
    glyph { "a glyph's PNG that is honest", function()
        return fonts.pictured(make.png(16, 16))
    end },
    glyph { "a glyph's PNG that claims 4 GiB", says = "2040", function()
        return fonts.pictured(make.png(32767, 32767))
    end },
    font { "a glyph's bitmaps that double", says = "components", function()
        return fonts.compound(60)
    end },

    -- Counts
    { "a sphere of 2^64 vertices", names = "mesh_sphere", says = "16777216",
      calling(natiny.mesh.sphere, 1, HUGE >> 1, HUGE >> 1) },
    { "a cube of 2^64 vertices", names = "mesh_cube", says = "16777216",
      calling(natiny.mesh.cube, 1, 1, 1, HUGE >> 1) },
    { "an image of 2^64 pixels", names = "image_create", says = "16384",
      calling(natiny.image.create, HUGE, HUGE) },
    { "a polygon of two billion sides", calling(natiny.render.poly, 0, 0, HUGE >> 1, 9) },
    { "a circle as large as a planet", calling(natiny.render.circle, 0, 0, 1e7) },
    { "two billion octaves", calling(natiny.noise.fractal, 0.5, 0.5, 0.5, 0, HUGE >> 1) },
    { "a burst of two billion particles", calling(function()
        natiny.particles.burst(natiny.particles.create_2d({}), HUGE >> 1, 0, 0)
    end) },
    { "every code point, preloaded", mib = 32, calling(function()
        natiny.font.preload_range(natiny.font.create_builtin(9), 0, HUGE)
    end) },
}
