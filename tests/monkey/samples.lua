-- Writes small files of the formats that the repository has no samples of.
--
-- Usage: lua samples.lua FOLDER

package.path = arg[0]:gsub("[^/\\]*$", "") .. "../support/?.lua"
local gltf = require("gltf")

local function write(name, bytes)
    local file <close> = assert(io.open(arg[1] .. "/" .. name, "wb"))
    assert(file:write(bytes))
end

local file = gltf.new()
local corners = file:accessor({ { -1, 0, 0 }, { 1, 0, 0 }, { 0, 2, 0 }, { 0, 0, 1 } })
local halves = { 0.5, 0.5, 0, 0 }
local attributes = {
    POSITION = corners,
    TEXCOORD_0 = file:accessor({ { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }),
    JOINTS_0 = file:accessor(
        { { 0, 1, 0, 0 }, { 1, 0, 0, 0 }, { 1, 1, 0, 0 }, { 0, 0, 0, 0 } },
        true
    ),
    WEIGHTS_0 = file:accessor({ halves, halves, halves, halves }),
}
local indices = file:accessor({ 0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2 }, true)
local still, turned = { 0, 0, 0, 1 }, { 0, 0.6, 0, 0.8 }
write(
    "rig.glb",
    file:finish({
        nodes = {
            { name = "model", mesh = 0, skin = 0 },
            {
                name = "bone",
                children = { 2 },
                extensions = { KHR_lights_punctual = { light = 0 } },
            },
            { name = "a", translation = { 0, 1, 0 }, camera = 0 },
        },
        skins = { { joints = { 1, 2 } } },
        meshes = {
            {
                primitives = {
                    {
                        attributes = attributes,
                        indices = indices,
                        material = 0,
                        targets = { { POSITION = corners } },
                    },
                },
            },
        },
        images = { { uri = "actors.png" } },
        textures = { { source = 0 } },
        materials = {
            { name = "a", alphaMode = "MASK", normalTexture = { index = 0, texCoord = 1 } },
        },
        cameras = { { type = "perspective", perspective = { yfov = 1, znear = 0.1 } } },
        extensions = { KHR_lights_punctual = { lights = { { type = "spot", spot = {} } } } },
        animations = {
            file:animation("a", { { 2, "rotation", { 0, 1 }, { still, turned } } }),
            file:animation(
                "b",
                { { 0, "weights", { 0, 1 }, { 0, 0, 1, 2, 1, 0 }, "CUBICSPLINE" } }
            ),
            file:animation(
                "wave",
                { { 1, "scale", { 0, 0.1 }, { { 1, 1, 1 }, { -1, 0, 2 } }, "STEP" } }
            ),
        },
    })
)

write("box.mtl", "newmtl a\nKd 1 0.5 0\nd 0.5\nmap_Kd -s 2 2 1 actors.png\n")
write(
    "box.obj",
    [[
mtllib box.mtl
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
v 0.5 0.5 1 1 0 0
vt 0 0
vn 0 0 -1
usemtl a
f 4/1/1 3/1/1 2/1/1 1/1/1
s 1
f 1 2 5
f -4 -3 -1
]]
)

local samples = {}
for i = 1, 2000 do
    samples[i] = string.pack("<i2", math.floor(9000 * math.sin(i / 7)))
end
write(
    "tone.wav",
    string.pack(
        "<c4I4c4c4I4I2I2I4I4I2I2c4I4",
        "RIFF",
        4036,
        "WAVE",
        "fmt ",
        16,
        1,
        1,
        22050,
        44100,
        2,
        16,
        "data",
        4000
    ) .. table.concat(samples)
)

write(
    "shader.nsl",
    [[
#include <lighting.nsl>
attribute vec3 position, normal;
uniform mat4 mtx_world, mtx_viewproj, b;
uniform vec4 tint = vec4(1);
uniform float weights[3];
uniform ivec2 a;
uniform sampler2D tex0;
uniform samplerCube model;
varying vec3 place;
void vertex() {
    place = (mtx_world * vec4(position + normal * weights[a.x], 1)).xyz;
    POSITION = mtx_viewproj * vec4(place, 1);
}
void fragment() {
    vec4 color = tint * texture(tex0, place.xy) * texture(model, place);
    COLOR = light_finish(color.rgb * light_ambient(normalize(place)), color.a);
}
]]
)
