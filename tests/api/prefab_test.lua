-- Prefabs: the tree that a glTF becomes, and its materials, lights and cameras.

local natiny = require("natiny")
local t = require("studio")
local gltf = require("gltf")
local entity, light, prefab = natiny.entity, natiny.light, natiny.prefab
local PI = math.pi

---Returns a mesh of one square from -1 to 1 that faces +Z. Its second coordinates are mirrored.
local function square(file)
    return {
        primitives = {
            {
                mode = 5,
                material = 0,
                attributes = {
                    POSITION = file:accessor({
                        { -1, -1, 0 },
                        { 1, -1, 0 },
                        { -1, 1, 0 },
                        { 1, 1, 0 },
                    }),
                    TEXCOORD_0 = file:accessor({ { 0, 1 }, { 1, 1 }, { 0, 0 }, { 1, 0 } }),
                    TEXCOORD_1 = file:accessor({ { 1, 1 }, { 0, 1 }, { 1, 0 }, { 0, 0 } }),
                },
            },
        },
    }
end

---Spawns the square with a material. Each of `textures` is the pixels of its left and right halves.
local function show(material, textures, nodes)
    local file = gltf.new()
    local document = {
        meshes = { square(file) },
        materials = { material },
        nodes = nodes or { { mesh = 0 } },
        samplers = { { magFilter = 9728, minFilter = 9728 } },
    }
    for i, pixels in ipairs(textures or {}) do
        document.images, document.textures = document.images or {}, document.textures or {}
        document.textures[i] = { source = i - 1, sampler = 0 }
        document.images[i] = {
            bufferView = file:view(t.png(2, 1, function(x)
                return pixels[x + 1]
            end)),
        }
    end
    natiny.camera.set_orthographic(t.camera, 2)
    return t.spawn(file, document)
end

local function expect_halves(left, right, tolerance)
    t.expect_light(t.shoot(4, 2), function(x)
        return x > 1 and x < 2 and left or x > 2 and x < 3 and right or 0
    end, tolerance)
end

t.test("a file becomes a tree with its names, places, lights and cameras", function()
    local file = gltf.new()
    local root, loaded = t.spawn(file, {
        meshes = { square(file) },
        materials = { { name = "paint" } },
        cameras = { { type = "perspective", perspective = { yfov = PI / 2, znear = 0.5 } } },
        extensions = {
            KHR_lights_punctual = {
                lights = {
                    { type = "spot", color = { 1, 0.5, 0 }, intensity = 7, range = 9, spot = {} },
                },
            },
        },
        nodes = {
            { name = "arm", translation = { 1, 0, 0 }, scale = { 2, 2, 2 }, children = { 1, 2 } },
            {
                name = "lamp",
                translation = { 0, 1, 0 },
                extensions = { KHR_lights_punctual = { light = 0 } },
            },
            { name = "sign", mesh = 0, camera = 0 },
            { name = "elsewhere" },
        },
        scenes = { { nodes = { 0 } }, { nodes = { 3 } } },
    })
    local lamp, sign = entity.find(root, "lamp"), entity.find(root, "sign")
    t.equal(entity.get_parent(lamp), entity.find(root, "arm"))
    t.equal(entity.find(root, "elsewhere"), nil)
    t.equal(natiny.vec3(entity.get_position(lamp)), natiny.vec3(1, 2, 0))
    t.equal(
        table.concat(
            {
                light.get_type(lamp),
                light.get_intensity(lamp),
                light.get_range(lamp),
                light.get_color(lamp),
            },
            " "
        ),
        light.SPOT .. " 7.0 9.0 1.0 0.5 0.0"
    )
    t.equal(table.concat({ entity.get_bounds(root) }, " "), "-1.0 -2.0 0.0 3.0 2.0 0.0")
    t.near(natiny.camera.world_to_screen(entity.get_first_child(sign), 2, 2, 2, 0, -2), 1.5)
    assert(prefab.get_material(loaded, "paint") and not prefab.get_material(loaded, "rust"))

    t.equal(natiny.mesh.get_part_count(natiny.model.get_mesh(sign)), 1)

    local second = prefab.spawn(loaded)
    assert(entity.find(second, "sign") ~= sign)
    prefab.destroy(loaded)
    t.equal(table.concat({ entity.get_bounds(sign) }, " "), "1.0 0.0 0.0 1.0 0.0 0.0")
    t.equal(natiny.animation.get_count(second), 0)
    t.equal(natiny.model.get_mesh(sign), nil)
    entity.destroy(second)
    t.raises("destroyed", prefab.spawn, loaded)
    t.raises('cannot load "', prefab.load, natiny.resource.from_data("glTF"))
end)

t.test("a file's light lights its surface", function()
    local file = gltf.new()
    natiny.camera.set_orthographic(t.camera, 0.01)
    t.spawn(file, {
        meshes = { square(file) },
        materials = {
            { pbrMetallicRoughness = { metallicFactor = 0, baseColorFactor = { 1, 0.5, 0, 1 } } },
        },
        extensions = { KHR_lights_punctual = { lights = { { type = "point", intensity = 8 } } } },
        nodes = {
            { mesh = 0 },
            { translation = { 0, 0, 2 }, extensions = { KHR_lights_punctual = { light = 0 } } },
        },
    })
    t.expect_light(
        t.shoot(1, 1),
        function() -- Head on and fully rough, the highlight is 1 / (4 pi).
            return { 2 / PI * (0.96 + 0.01), 2 / PI * (0.48 + 0.01), 2 / PI * 0.01 }
        end
    )
end)

local GREY, DARK = { 188, 188, 188, 255 }, { 64, 64, 64, 255 }

t.test("colour and emission are sRGB times linear factors, and unlit ignores the lights", function()
    local root = show(
        { emissiveFactor = { 1, 0.5, 0 }, emissiveTexture = { index = 0 } },
        { { GREY, DARK } }
    )
    local grey, dark = t.linear(188 / 255), t.linear(64 / 255)
    expect_halves({ grey, grey / 2, 0 }, { dark, dark / 2, 0 })
    entity.destroy(root)

    show({
        pbrMetallicRoughness = {
            baseColorFactor = { 0.5, 1, 0, 1 },
            baseColorTexture = { index = 0 },
        },
        extensions = { KHR_materials_unlit = {} },
    }, { { GREY, DARK } })
    t.light(light.AMBIENT, 5)
    expect_halves({ grey / 2, grey, 0 }, { dark / 2, dark, 0 })
end)

t.test("occlusion dims ambient light by its strength, on its own coordinates", function()
    t.light(light.AMBIENT, 0.8)
    local left, right = 0.8 * (1 - 0.5 * (1 - 188 / 255)), 0.8 * (1 - 0.5 * (1 - 64 / 255))
    local shifted = { KHR_texture_transform = { offset = { 0.5, 0 } } }
    for _, case in ipairs({
        { {}, left, right },
        { { texCoord = 1 }, right, left },
        { { extensions = shifted }, right, left },
        { {}, left, right, { index = 1, extensions = shifted } },
    }) do
        case[1].index, case[1].strength = 0, 0.5
        local root = show(
            { occlusionTexture = case[1], pbrMetallicRoughness = { baseColorTexture = case[4] } },
            { { GREY, DARK }, { t.WHITE, t.WHITE } }
        )
        expect_halves(case[2], case[3])
        entity.destroy(root)
    end
end)

t.test("the metallic-roughness and normal maps reach the shading", function()
    light.set_intensity(t.sun, 1)
    local root = show(
        {
            pbrMetallicRoughness = {
                baseColorFactor = { 0.5, 0.5, 0.5, 1 },
                metallicRoughnessTexture = { index = 0 },
            },
        },
        { { { 0, 255, 0, 255 }, { 0, 204, 255, 255 } } }
    )
    expect_halves((0.48 + 0.01) / PI, 0.5 / (4 * PI * 0.8 ^ 4))
    entity.destroy(root)

    -- The sun is to the right. A scale of 1000 lays the normals flat: away from it, and to it.
    entity.set_rotation(t.sun, natiny.SPACE_WORLD, 0, 60, 0)
    show(
        {
            normalTexture = { index = 0, scale = 1000 },
            pbrMetallicRoughness = { metallicFactor = 0 },
        },
        { { { 0, 128, 255, 255 }, { 255, 128, 255, 255 } } }
    )
    local picture = t.shoot(4, 2)
    t.near(picture:at(1, 0), 0, 0.003)
    t.near(t.linear(picture:at(2, 0)), math.sin(PI / 3) / PI, 0.015)
end)

t.test("alpha is ignored, cut or blended, as the mode says", function()
    t.light(light.AMBIENT, 1)
    for mode, expected in pairs({ OPAQUE = { 1, 1 }, MASK = { 0, 1 }, BLEND = { 0.2, 0.4 } }) do
        local root = show({
            alphaMode = mode,
            alphaCutoff = 0.3,
            pbrMetallicRoughness = {
                baseColorFactor = { 1, 1, 1, 0.5 },
                baseColorTexture = { index = 0 },
            },
        }, { { { 255, 255, 255, 102 }, { 255, 255, 255, 204 } } })
        expect_halves(expected[1], expected[2])
        entity.destroy(root)
    end
end)

t.test(
    "a mirrored copy shows its outside, lit from the right side, single- or double-sided",
    function()
        light.set_intensity(t.sun, 2)
        for _, double in ipairs({ false, true }) do
            local root = show(
                { doubleSided = double, pbrMetallicRoughness = { metallicFactor = 0 } },
                nil,
                {
                    { mesh = 0, translation = { -2, 0, 0 } },
                    { mesh = 0, translation = { 0, 0, 0 }, scale = { -1, 1, 1 } },
                    { mesh = 0, translation = { 2, 0, 0 }, rotation = { 0, 1, 0, 0 } },
                }
            )
            t.expect_light(t.shoot(3, 1), function(x)
                return (x < 2 or double) and 2 / PI * 0.97 or 0
            end)
            entity.destroy(root)
        end
    end
)

---Returns a mesh of a cube from -1 to 1, with normals.
local function cube(file)
    local positions, normals = {}, {}
    local corners = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, -1 }, { 1, 1 }, { -1, 1 } }
    for axis = 1, 3 do
        for side = -1, 1, 2 do
            for _, corner in ipairs(corners) do
                local position, normal = { 0, 0, 0 }, { 0, 0, 0 }
                position[axis], normal[axis] = side, side
                position[axis % 3 + 1], position[(axis + 1) % 3 + 1] = corner[1] * side, corner[2]
                positions[#positions + 1], normals[#normals + 1] = position, normal
            end
        end
    end
    local attributes = { POSITION = file:accessor(positions), NORMAL = file:accessor(normals) }
    return { primitives = { { material = 0, attributes = attributes } } }
end

t.test("a cube and its mirror image are lit on the sun's side, as nodes or instances", function()
    -- Each shows an edge to the camera, and the sun faces the side to the right of that.
    local turn = { 0, math.sin(PI / 8), 0, math.cos(PI / 8) }
    local places, scales = { { 0, 1, 0 }, { 0, -1, 0 } }, { { 1, 1, 1 }, { -1, 1, 1 } }
    natiny.camera.set_orthographic(t.camera, 4)
    entity.set_rotation(t.sun, natiny.SPACE_WORLD, 0, 45, 0)
    light.set_intensity(t.sun, 2)
    for way = 0, 3 do
        local file, nodes = gltf.new(), {}
        for i = 1, 2 do
            nodes[i] = { mesh = 0, translation = places[i], rotation = turn, scale = scales[i] }
        end
        if way >= 2 then
            local copies = { attributes = {
                TRANSLATION = file:accessor(places),
                ROTATION = file:accessor({ turn, turn }),
                SCALE = file:accessor(scales),
            } }
            nodes = { { mesh = 0, extensions = { EXT_mesh_gpu_instancing = copies } } }
        end
        local matte = { doubleSided = way % 2 == 1, pbrMetallicRoughness = { metallicFactor = 0 } }
        local document = { meshes = { cube(file) }, materials = { matte }, nodes = nodes }
        local root = t.spawn(file, document)
        t.expect_light(t.shoot(2, 2), function(x)
            return x > 1 and 2 / PI * 0.97 or 0
        end, 0.01)
        entity.destroy(root)
    end
end)

t.test("a node's instances become models, and a game's material replaces the file's", function()
    local file = gltf.new()
    natiny.camera.set_orthographic(t.camera, 2)
    local root = t.spawn(file, {
        meshes = { square(file) },
        materials = {
            {
                emissiveFactor = { 1, 1, 1 },
                pbrMetallicRoughness = { baseColorFactor = { 0, 1, 0, 1 } },
            },
        },
        nodes = {
            {
                name = "row",
                mesh = 0,
                extensions = {
                    EXT_mesh_gpu_instancing = {
                        attributes = {
                            TRANSLATION = file:accessor({ { -2, 0, 0 }, { 2, 0, 0 } }),
                        },
                    },
                },
            },
        },
    })
    natiny.model.set_material(
        entity.get_first_child(entity.find(root, "row")),
        natiny.preset.flat()
    )
    t.expect_light(t.shoot(3, 1), function(x)
        return x < 1 and { 0, 1, 0 } or x > 2 and 1 or 0
    end)
end)

t.finish()
