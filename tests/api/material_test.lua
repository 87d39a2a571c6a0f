-- Shaders and materials: uniforms, textures, state and reloading.

local natiny = require("natiny")
local support = require("support")
local test, equal, logs = support.test, support.equal, support.logs
local material, render, shader, surface =
    natiny.material, natiny.render, natiny.shader, natiny.surface

local OVERWRITE = { blend = material.BLEND_NONE }

---Returns the picture that a material leaves on a float surface.
local function floats(used, width, height, draw)
    local target = surface.create(width, height, surface.RGBA32F, false)
    surface.bind(target, function()
        material.bind(used, draw or render.cover)
    end)
    local picture = support.take(surface.read_pixels(target))
    surface.destroy(target)
    return picture
end

local function value(used, expected)
    floats(used, 1, 1):check(0, 0, expected, 1e-5)
end

test("uniforms start at their initialiser, or zero", function()
    value(
        support.material(
            [[
        uniform vec2 given = vec2(3.0, -4.5);
        uniform float unset;
        uniform int whole = 7;
        void fragment() { COLOR = vec4(given, unset, float(whole)); }
    ]],
            OVERWRITE
        ),
        { 3, -4.5, 0, 7 }
    )
end)

test("set_constant converts to each type and leaves the neighbours alone", function()
    local used = support.material(
        [[
        uniform float a; uniform int b; uniform uint c; uniform bool d;
        uniform vec3 e; uniform float f = 9.0;
        void fragment() { COLOR = vec4(a + e.x + e.z, float(b), float(c), d ? f : 0.0); }
    ]],
        OVERWRITE
    )
    material.set_constant(used, "b", -3.9)
    material.set_constant(used, "c", 12)
    material.set_constant(used, "d", 0.5)
    material.set_constant(used, "e", 10, 20, 30, 40)
    material.set_constant(used, "a", 0.5, 99, 99, 99)
    value(used, { 40.5, -3, 12, 9 })
end)

test("integers keep all 32 bits", function()
    local used = support.material(
        [[
        uniform uint big; uniform ivec2 pair;
        void fragment() {
            COLOR = vec4(float(big >> 16u), float(big & 65535u),
                         float(pair.x + 2147483000), float(pair.y));
        }
    ]],
        OVERWRITE
    )
    material.set_uints(used, "big", { 0xFFFE0003 })
    material.set_ints(used, "pair", { -2147483001, 5 })
    value(used, { 65534, 3, -1, 5 })
end)

test("matrices are column-major, in every size", function()
    local used = support.material(
        [[
        uniform mat2 two; uniform mat3 three; uniform mat4 four;
        void fragment() {
            COLOR = vec4(two[1][0], (three * vec3(0.0, 1.0, 0.0)).z, four[3][1], four[0][2]);
        }
    ]],
        OVERWRITE
    )
    local counting = {}
    for i = 1, 16 do
        counting[i] = i
    end
    material.set_floats(used, "two", { 1, 2, 3, 4 })
    material.set_floats(used, "three", { table.unpack(counting, 1, 9) })
    material.set_matrix(used, "four", counting)
    value(used, { 3, 6, 14, 3 })
    logs('"two" is not a mat4', material.set_matrix, used, "two", counting)
    logs('"four" is a matrix', material.set_constant, used, "four", 1)
end)

test("arrays and structs, across several uniform blocks", function()
    local used = support.material(
        [[
        struct Light { vec3 color; float power; };
        uniform float first[250]; uniform vec3 second[250]; uniform Light lights[3];
        void fragment() {
            int i = int(FRAGCOORD.x);
            COLOR = vec4(first[i], second[i].z, lights[2].color.g, lights[1].power);
        }
    ]],
        OVERWRITE
    )
    local numbers = {}
    for i = 1, 750 do
        numbers[i] = i
    end
    material.set_floats(used, "first", { table.unpack(numbers, 1, 250) })
    material.set_floats(used, "second", numbers)
    material.set_floats(used, "first[248]", { -1, -2 })
    material.set_constant(used, "second[7]", 0, 0, -7)
    material.set_constant(used, "lights[2].color", 1, 2, 3)
    material.set_constant(used, "lights[1].power", 60)
    logs(
        '3 values were given, but "first" has room for 2',
        material.set_floats,
        used,
        "first[248]",
        { 0, 0, 0 }
    )
    logs('"first" has 250 elements', material.set_constant, used, "first[250]", 1)
    logs('value 2 for "first" is NaN', material.set_floats, used, "first", { 0, 0 / 0 })
    floats(used, 250, 1):expect(function(x)
        local i = math.floor(x)
        return { i < 248 and i + 1 or 247 - i, i == 7 and -7 or 3 * i + 3, 2, 60 }
    end)
end)

test("what is declared but unused can be set; what is not declared is reported", function()
    local used = support.material(
        [[
        uniform vec4 idle; uniform sampler2D spare;
        void fragment() { COLOR = vec4(1.0); }
    ]],
        OVERWRITE
    )
    material.set_constant(used, "idle", 1)
    material.set_texture(used, "spare", support.texture(1, 1, support.RED))
    value(used, { 1, 1, 1, 1 })
    logs('declares no uniform "idel"', material.set_constant, used, "idel", 1)
    logs('declares no sampler "idle"', material.set_texture, used, "idle")
    logs('"spare" is a sampler', material.set_constant, used, "spare", 1)
end)

test("the engine's uniforms, under their own names and others", function()
    local used = support.material(
        [[
        uniform vec4 target_size; uniform vec4 camera_pos;
        uniform mat4 back; uniform mat4 mtx_world;
        void fragment() {
            vec2 corner = (mtx_world * back * vec4(1.0, -1.0, 0.0, 1.0)).xy;
            COLOR = vec4(corner, target_size.x + target_size.w, camera_pos.w);
        }
    ]],
        OVERWRITE
    )
    material.set_vertex_constant(used, "back", material.INV_VIEWPROJ)
    material.set_constant(used, "target_size", 5, 5, 5, 5)
    floats(used, 8, 4):expect({ 8, 4, 8.25, 1 }, 1e-5)
    material.set_vertex_constant(used, "target_size", material.USER)
    floats(used, 8, 4):expect({ 8, 4, 10, 1 }, 1e-5)
    logs("must be a vec4", material.set_vertex_constant, used, "back", material.CAMERA_POS)
end)

test("2D geometry has z 0, a normal of +z and coordinates across its bounds", function()
    local used = material.create(shader.load(natiny.resource.from_data([[
        attribute vec3 position; attribute vec2 texcoord0; attribute vec3 normal;
        uniform mat4 mtx_worldviewproj; varying vec4 seen;
        void vertex() {
            seen = vec4(texcoord0, position.z, dot(normal, vec3(100.0, 10.0, 1.0)));
            POSITION = mtx_worldviewproj * vec4(position, 1.0);
        }
        void fragment() { COLOR = seen; }
    ]])))
    material.set_state(used, OVERWRITE)
    local function expected(x, y)
        return { x / 16, y / 8, 0, 1 }
    end
    floats(used, 16, 8):expect(expected, 1e-3)
    floats(used, 16, 8, function()
        render.rounded_rectangle(0, 0, 16, 8, 1)
    end):expect(expected, support.SNAP / 10)
end)

test("FRAGCOORD starts at the top left, and shapes face the front", function()
    local used = support.material(
        "void fragment() { COLOR = vec4(FRAGCOORD.xy, FRONT_FACING ? 1.0 : 0.0, dFdy(uv.y)); }",
        OVERWRITE
    )
    floats(used, 4, 8):expect(function(x, y)
        return { x, y, 1, 1 / 8 }
    end, 1e-4)
end)

test("culling follows the winding on screen", function()
    for cull, expected in pairs({
        DEFAULT = { 255, 255 },
        NONE = { 255, 255 },
        BACK = { 255, 0 },
        FRONT = { 0, 255 },
    }) do
        local used = support.material(
            "void fragment() { COLOR = color; }",
            { cull = material["CULL_" .. cull] }
        )
        local picture = support.draw(32, 8, function()
            material.bind(used, function()
                render.triangle(0, 0, 0, 8, 8, 0)
                render.triangle(8, 0, 16, 0, 8, 8)
                render.circle(20, 4, 3)
                render.rounded_rectangle_outline(24, 0, 8, 8, 1, 1, 1, 1, 2)
            end)
        end)
        picture:check(1, 1, { expected[1] })
        picture:check(9, 1, { expected[2] })
        picture:check(20, 4, { expected[1] })
        picture:check(24, 4, { expected[1] })
    end
end)

test("each blend mode, against its formula", function()
    local source, below, alpha = { 0.8, 0.4, 0.2 }, { 0.2, 0.4, 0.6 }, 0.4
    local formulas = {
        ALPHA = function(s, d)
            return s * alpha + d * (1 - alpha)
        end,
        NONE = function(s)
            return s
        end,
        ADD = function(s, d)
            return s * alpha + d
        end,
        PREMULTIPLIED = function(s, d)
            return s + d * (1 - alpha)
        end,
        MULTIPLY = function(s, d)
            return s * d
        end,
    }
    for name, formula in pairs(formulas) do
        local used = support.material(
            "void fragment() { COLOR = color; }",
            { blend = material["BLEND_" .. name] }
        )
        local expected = { [4] = name == "NONE" and alpha * 255 or 255 }
        for i = 1, 3 do
            expected[i] = formula(source[i], below[i]) * 255
        end
        support
            .draw(2, 2, function()
                render.clear(table.unpack(below))
                render.set_color(source[1], source[2], source[3], alpha)
                material.bind(used, render.cover)
            end)
            :expect(expected, 1)
    end
end)

test("each depth mode", function()
    local source = "uniform float depth; void fragment() { COLOR = color; DEPTH = depth; }"
    local function layer(mode, depth, x, r, g, b)
        local used = support.material(source, { depth = material["DEPTH_" .. mode] })
        material.set_constant(used, "depth", depth)
        render.set_color(r, g, b)
        material.bind(used, function()
            render.rectangle(x, 0, 1, 1)
        end)
    end
    -- Over a layer at 0.5, green goes behind, then blue in front, then white between them.
    local outcomes = {
        DEFAULT = { "GREEN", "WHITE" },
        OFF = { "GREEN", "WHITE" },
        ON = { "RED", "BLUE" },
        TEST = { "RED", "WHITE" },
    }
    for mode, colors in pairs(outcomes) do
        support
            .draw(2, 1, function()
                layer("ON", 0.5, 0, 1, 0, 0)
                layer(mode, 0.7, 0, 0, 1, 0)
                layer(mode, 0.2, 1, 0, 0, 1)
                layer("ON", 0.3, 1, 1, 1, 1)
            end)
            :expect(function(x)
                return support[colors[math.ceil(x)]]
            end)
    end
end)

local SAMPLES_TWO = [[
    uniform sampler2D other; uniform sampler2D tex0;
    void fragment() { COLOR = vec4(texture(tex0, uv).r, texture(other, uv).g, color.b, 1.0); }
]]

test("tex0 is the draw's texture until it is assigned; other samplers start white", function()
    local used = support.material(SAMPLES_TWO)
    local dim, dark =
        support.texture(1, 1, { 50, 60, 0, 255 }), support.texture(1, 1, { 10, 20, 0, 255 })
    local picture = support.draw(5, 1, function()
        material.bind(used)
        render.rectangle(0, 0, 1, 1)
        render.texture(dim, 1, 0, 1, 1)
        render.texture(dark, 2, 0, 1, 1)
        material.set_texture(used, "other", dim)
        material.set_texture(used, "tex0", dark)
        render.texture(dim, 3, 0, 1, 1)
        material.set_texture(used, "tex0", 0)
        render.texture(dim, 4, 0, 1, 1)
        material.unbind()
    end)
    local reds_and_greens = { { 255, 255 }, { 50, 255 }, { 10, 255 }, { 10, 60 }, { 255, 60 } }
    for x, expected in ipairs(reds_and_greens) do
        picture:check(x - 1, 0, expected)
    end
end)

test("filters and wrap modes", function()
    local ramp = support.texture(2, 1, function(x)
        return x == 0 and support.BLACK or support.WHITE
    end)
    local used = support.material(
        [[
        uniform sampler2D ramp;
        void fragment() { COLOR = texture(ramp, uv * vec2(3.0, 1.0) - vec2(1.0, 0.0)); }
    ]],
        OVERWRITE
    )
    material.set_texture(used, "ramp", ramp, material.FILTER_NEAREST)
    for wrap, cells in pairs({
        DEFAULT = "000111",
        CLAMP = "000111",
        REPEAT = "010101",
        MIRROR = "100110",
    }) do
        material.set_wrap(used, "ramp", material["WRAP_" .. wrap])
        floats(used, 24, 1):expect(function(x)
            return { cells:byte(math.ceil(x / 4)) - 48 }
        end)
    end
    material.set_texture(used, "ramp", ramp, material.FILTER_NEAREST, material.FILTER_LINEAR)
    floats(used, 24, 1):check(11, 0, { 0.375 }, 0.01)
end)

test("a cube map's faces are +X, -X, +Y, -Y, +Z, -Z", function()
    local faces = {}
    for i = 1, 6 do
        faces[i] = support.image(4, 4, { i * 40, 0, 0, 255 })
    end
    local cube = natiny.texture.create_cube(faces)
    local used = support.material(
        [[
        uniform samplerCube sky;
        void fragment() {
            int face = int(FRAGCOORD.x);
            vec3 direction = vec3(0.0);
            direction[face / 2] = face % 2 == 0 ? 1.0 : -1.0;
            COLOR = textureLod(sky, direction, 0.0);
        }
    ]],
        OVERWRITE
    )
    floats(used, 6, 1):expect({ 1, 1, 1, 1 }, 1e-4)
    material.set_texture(used, "sky", cube)
    floats(used, 6, 1):expect(function(x)
        return { math.ceil(x) * 40 / 255 }
    end, 1e-3)
    logs("is a samplerCube", material.set_texture, used, "sky", support.texture(1, 1, support.RED))
    support.draw(1, 1, function()
        logs("a cube map can only be sampled by a material", render.texture, cube, 0, 0, 1, 1)
    end)
    faces[4] = support.image(4, 2, support.RED)
    support.raises("face 4 is 4 by 2", natiny.texture.create_cube, faces)
end)

test(
    "1,000 draws that alternate two materials of three textures, each with its own uniform",
    function()
        local materials = {}
        for m = 0, 1 do
            materials[m] = support.material(
                [[
            uniform sampler2D a; uniform sampler2D b; uniform sampler2D c; uniform float level;
            void fragment() {
                COLOR = vec4(texture(a, uv).r, texture(b, uv).r, texture(c, uv).r, level);
            }
        ]],
                OVERWRITE
            )
            for i, name in ipairs({ "a", "b", "c" }) do
                material.set_texture(
                    materials[m],
                    name,
                    support.texture(1, 1, { m * 100 + i, 0, 0, 255 })
                )
            end
        end
        local picture, calls = support.draw(1000, 1, function()
            for x = 0, 999 do
                material.bind(materials[x % 2])
                material.set_constant(materials[x % 2], "level", x % 256 / 255)
                render.rectangle(x, 0, 1, 1)
            end
            material.unbind()
        end)
        equal(calls, 1000)
        picture:expect(function(x)
            local base = math.floor(x) % 2 * 100
            return { base + 1, base + 2, base + 3, math.floor(x) % 256 }
        end)
    end
)

test("a reload keeps the values whose name and type remain, and takes new initialisers", function()
    local used, code = support.material(
        [[
        uniform float kept; uniform float retyped; uniform float untouched = 1.0;
        uniform sampler2D image;
        void fragment() { COLOR = vec4(kept, retyped, untouched, 0.0); }
    ]],
        OVERWRITE
    )
    material.set_constant(used, "kept", 5)
    material.set_constant(used, "retyped", 6)
    material.set_texture(used, "image", support.texture(1, 1, { 51, 0, 0, 255 }))
    local edited = support.source([[
        uniform sampler2D first; uniform sampler2D image; uniform mat3 added;
        uniform float untouched = 2.0; uniform vec2 retyped; uniform float kept;
        void fragment() { COLOR = vec4(kept, retyped.x, untouched, texture(image, uv).r); }
    ]])
    local picture = floats(used, 2, 1, function()
        render.rectangle(0, 0, 1, 1)
        shader.reload(code, edited)
        render.rectangle(1, 0, 1, 1)
    end)
    picture:check(0, 0, { 5, 6, 1, 0 })
    picture:check(1, 0, { 5, 0, 2, 0.2 }, 1e-3)

    support.raises(
        "missing",
        shader.reload,
        code,
        support.source("void fragment() { COLOR = missing; }")
    )
    value(used, { 5, 0, 2 })
end)

test("diagnostics name the file, line and column, and includes go through the mounts", function()
    support.write("shaders/parts/tint.nsl", "vec4 tint() { return vec4(0.25); }\n")
    support.write(
        "shaders/good.nsl",
        '#include "parts/tint.nsl"\nattribute vec3 position;\n'
            .. "void vertex() { POSITION = vec4(position.xy * 4.0 - 2.0, 0.0, 1.0); }\n"
            .. "void fragment() { COLOR = tint(); }\n"
    )
    support.write("shaders/bad.nsl", "void vertex() {\n    POSITION = nothing;\n}\n")
    assert(natiny.resource.mount(support.scratch()))
    local used = material.create(shader.load(natiny.resource.load("shaders/good.nsl")))
    material.set_state(used, OVERWRITE)
    value(used, { 0.25, 0.25, 0.25, 0.25 })
    support.raises("shaders/bad.nsl:2:16", shader.load, natiny.resource.load("shaders/bad.nsl"))
    support.write("shaders/case.nsl", '#include "parts/Tint.nsl"\n')
    support.raises("parts/tint.nsl", shader.load, natiny.resource.load("shaders/case.nsl"))
end)

test("a material outlives its shader, and destroying it unbinds it", function()
    local used, code = support.material("void fragment() { COLOR = vec4(1.0, 0.0, 0.0, 1.0); }")
    shader.destroy(code)
    support.raises("a shader that was destroyed", material.create, code)
    support
        .draw(2, 1, function()
            material.bind(used)
            render.rectangle(0, 0, 1, 1)
            material.destroy(used)
            render.rectangle(1, 0, 1, 1)
        end)
        :expect(function(x)
            return x < 1 and support.RED or support.WHITE
        end)
end)

test("tags, and states that are not constants", function()
    local _, code = support.material("void fragment() { COLOR = color; }")
    local tagged = material.create(code, { "world", "glass" })
    material.add_tag(tagged, "données")
    for tag, expected in pairs({ world = true, glass = true, ["données"] = true, model = false }) do
        equal(material.has_tag(tagged, tag), expected)
    end
    logs("9 is not a NATINY_BLEND_", material.set_state, tagged, { blend = 9 })
    logs("4 is not a NATINY_CULL_", material.set_state, tagged, { cull = 4 })
    logs("4 is not a NATINY_DEPTH_", material.set_state, tagged, { depth = 4 })
end)

test("a texture that was destroyed under a material is white", function()
    local used =
        support.material("uniform sampler2D map; void fragment() { COLOR = texture(map, uv); }")
    local texture = support.texture(1, 1, support.RED)
    material.set_texture(used, "map", texture)
    support
        .draw(2, 1, function()
            material.bind(used, function()
                render.rectangle(0, 0, 1, 1)
                natiny.texture.destroy(texture)
                render.rectangle(1, 0, 1, 1)
            end)
        end)
        :expect(function(x)
            return x < 1 and support.RED or support.WHITE
        end)
end)

support.finish()
