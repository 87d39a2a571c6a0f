-- Models from files, as they are drawn: parts, textures, alpha modes, references and reloading.

local t = require("support")
local natiny = require("natiny")
local mesh, render, resource = natiny.mesh, natiny.render, natiny.resource

local first = 0
while arg[first - 1] do
    first = first - 1
end
local player = arg[first]

local function png(width, paint)
    local image = t.image(width, 1, paint)
    natiny.image.save(image, t.scratch() .. "/made.png")
    natiny.image.destroy(image)
    return t.read("made.png")
end

local RED_THEN_GREEN = png(2, function(x)
    return x == 0 and t.RED or t.GREEN
end)

-- Green whose alpha is 0.2, 0.4, 0.6 and 0.8.
local FADE = png(4, function(x)
    return { 0, 255, 0, 51 * (x + 1) }
end)

---Returns the JSON and binary of a square that fills the picture. Its u runs from 0 to 1, and its
---vertices are white with an alpha of `options.alpha`.
local function square(options)
    local image = options.image or ""
    local binary = string.pack("<" .. ("f"):rep(20),
        -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0)
        .. string.char(255, 255, 255, options.alpha or 255):rep(4) .. image
    local primitive = [[{"mode":5,"material":%d,
        "attributes":{"POSITION":0,"TEXCOORD_0":1,"COLOR_0":2}}]]
    local json = ([[{"asset":{"version":"2.0"},"buffers":[{%s"byteLength":%d}],
        "bufferViews":[{"buffer":0,"byteLength":96},{"buffer":0,"byteOffset":96,"byteLength":%d}],
        "accessors":[{"bufferView":0,"count":4,"type":"VEC3","componentType":5126},
            {"bufferView":0,"byteOffset":48,"count":4,"type":"VEC2","componentType":5126},
            {"bufferView":0,"byteOffset":80,"count":4,"type":"VEC4","componentType":5121,
             "normalized":true}],
        "images":[%s],"samplers":[{"magFilter":9728,"minFilter":9728,"wrapS":%d}],
        "textures":[{"source":0,"sampler":0}],"materials":[%s],
        "meshes":[{"primitives":[%s]}],"nodes":[{"mesh":0,"scale":%s}]}]]):format(
        options.uri and ('"uri":"%s",'):format(options.uri) or "", #binary, #image,
        options.image_uri and ('{"uri":"%s"}'):format(options.image_uri) or '{"bufferView":1}',
        options.wrap or 10497, options.materials or "{}",
        primitive:format(0) .. (options.second and "," .. primitive:format(1) or ""),
        options.scale or "[1,1,1]")
    return json, binary
end

local function glb(options)
    local json, binary = square(options)
    json = json .. (" "):rep(-#json % 4)
    local chunks = string.pack("<I4c4", #json, "JSON") .. json
        .. string.pack("<I4c4", #binary, "BIN\0") .. binary
    return resource.from_data(string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks)
end

---Returns a material with the texture, a factor for alpha, and more members.
local function textured(alpha, members, transform)
    return ([[{"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,%g],"baseColorTexture":{"index":0,
        "extensions":{"KHR_texture_transform":{%s}}}}%s}]]):format(alpha, transform or "",
        members and "," .. members or "")
end

local eye = natiny.camera.create()
natiny.camera.set_orthographic(eye, 2)
natiny.entity.set_position(eye, natiny.SPACE_WORLD, 0, 0, 5)

---Checks that a mesh, on black, shows upright stripes of these colours.
local function expect(shape, ...)
    local stripes = { ... }
    t.draw(16, 16, function()
        natiny.camera.bind(eye, function()
            render.mesh(shape)
        end)
    end):expect(function(x)
        return stripes[math.ceil(x / 16 * #stripes)]
    end, 1)
end

t.test("the factor and an embedded texture colour a part", function()
    local factor = '{"pbrMetallicRoughness":{"baseColorFactor":[0.2,0.4,1,1]}}'
    expect(mesh.load(glb({ materials = factor })), { 51, 102, 255 })
    expect(mesh.load(glb({ materials = textured(1), image = RED_THEN_GREEN })), t.RED, t.GREEN)
end)

t.test("a texture follows its sampler and its transform", function()
    local function wrapped(wrap)
        local twice = textured(1, nil, '"scale":[2,1]')
        return mesh.load(glb({ materials = twice, image = RED_THEN_GREEN, wrap = wrap }))
    end
    expect(wrapped(10497), t.RED, t.GREEN, t.RED, t.GREEN)
    expect(wrapped(33071), t.RED, t.GREEN, t.GREEN, t.GREEN)
    expect(wrapped(33648), t.RED, t.GREEN, t.GREEN, t.RED)
end)

t.test("alpha is ignored, tested or blended, as the material says", function()
    local function faded(factor, vertex, members)
        local material = textured(factor, members)
        return mesh.load(glb({ materials = material, image = FADE, alpha = vertex }))
    end
    expect(faded(0, 0), t.GREEN)
    expect(faded(1, 255, '"alphaMode":"MASK"'), t.BLACK, t.GREEN)
    expect(faded(0.5, 204, '"alphaMode":"MASK","alphaCutoff":0.1'),
        t.BLACK, t.GREEN, t.GREEN, t.GREEN)
    expect(faded(0.4, 255, '"alphaMode":"MASK"'), t.BLACK)
    expect(faded(0, 0, '"alphaMode":"MASK","alphaCutoff":0'), t.GREEN)
    expect(faded(0.5, 102, '"alphaMode":"BLEND"'), { 0, 10 }, { 0, 20 }, { 0, 31 }, { 0, 41 })
end)

t.test("an opaque part is solid for any shader, though a blended one has its image", function()
    local both = textured(0) .. "," .. textured(1, '"alphaMode":"BLEND"')
    local shape = mesh.load(glb({ materials = both, image = FADE, alpha = 0, second = true }))
    local material = t.material([[uniform sampler2D tex0;
        void fragment() { COLOR = texture(tex0, uv) * color; }]])
    t.draw(4, 1, function()
        render.texture(mesh.get_part_texture(shape, 1), 0, 0, 4, 1)
    end):check(1, 0, { 0, 102, 0 }, 1)
    t.draw(16, 16, function()
        natiny.material.bind(material, function()
            natiny.camera.bind(eye, function()
                render.mesh(shape)
            end)
        end)
    end):expect(t.GREEN)
end)

t.test("a mirrored square shows its front, and only a double-sided one its back", function()
    expect(mesh.load(glb({ scale = "[-1,1,1]" })), t.WHITE)
    expect(mesh.load(glb({ scale = "[1,1,-1]" })), t.BLACK)
    expect(mesh.load(glb({ scale = "[1,1,-1]", materials = '{"doubleSided":true}' })), t.WHITE)
end)

t.test("parts share a texture, which belongs to the mesh", function()
    local both = textured(1) .. "," .. textured(1)
    local shape = mesh.load(glb({ materials = both, image = FADE, second = true }))
    local texture = mesh.get_part_texture(shape, 0)
    t.equal(mesh.get_part_count(shape), 2)
    t.equal(mesh.get_part_texture(shape, 1), texture)
    t.equal(natiny.texture.get_width(texture), 4)
    t.logs("belongs to a mesh", natiny.texture.destroy, texture)
    mesh.destroy(shape)
    t.equal(t.logs("texture", natiny.texture.get_width, texture), 0)
end)

t.test("an image that is listed twice is loaded once", function()
    t.write("twice/a.png", FADE)
    t.write("twice/a.mtl", "newmtl a\nmap_Kd a.png\nnewmtl b\nmap_Kd ./a.png\n")
    t.write("twice/a.obj", "mtllib a.mtl\nv 0 0 0\nusemtl a\np 1\nusemtl b\np 1\n")
    local shape = mesh.load(resource.load(t.scratch() .. "/twice/a.obj"))
    t.equal(natiny.texture.get_width(mesh.get_part_texture(shape, 1)), 4)
    t.equal(mesh.get_part_texture(shape, 1), mesh.get_part_texture(shape, 0))
end)

t.test("references start from the model and go through the mounts", function()
    local json, binary = square({
        uri = "sq%C3%BCare.bin", image_uri = "../art/my%20skin.png", materials = textured(1),
    })
    t.write("game/models/square.DATA", json)
    t.write("game/models/sqüare.bin", binary)
    t.write("game/art/my skin.png", RED_THEN_GREEN)
    t.write("mod/art/my skin.png", png(1, t.BLUE))
    expect(mesh.load(resource.load(t.scratch() .. "/game/models/square.DATA")), t.RED, t.GREEN)

    resource.mount(t.scratch() .. "/game")
    expect(mesh.load(resource.load("models\\square.DATA")), t.RED, t.GREEN)
    resource.mount(t.scratch() .. "/mod")
    expect(mesh.load(resource.load("models/square.DATA")), t.BLUE)
    t.equal(t.logs("a model from memory has no folder", mesh.load, resource.from_data(json)), 0)
end)

t.test("a missing or damaged texture is drawn white", function()
    local lost = glb({ materials = textured(1), image_uri = "gone.png" })
    t.write("lost.glb", resource.get_data(lost))
    local damaged = glb({ materials = textured(1), image = FADE:sub(1, 40) })
    for _, file in ipairs({ resource.load(t.scratch() .. "/lost.glb"), damaged }) do
        local shape = mesh.load(file)
        t.equal(mesh.get_part_texture(shape, 0), 0)
        expect(shape, t.WHITE)
    end

    t.write("load.lua", [[local natiny = require("natiny")
        assert(natiny.backend.init())
        assert(natiny.mesh.load(natiny.resource.load("lost.glb")) ~= 0)]])
    local status, _, errors = t.run(t.quote(player) .. " --backend none --headless load.lua")
    t.equal(status, 0)
    t.contains(errors, 'in "lost.glb": image 0 is drawn white: "gone.png" was not found')
end)

t.test("an OBJ finds its materials and their textures", function()
    t.write("obj/square.obj", "mtllib square.mtl\nusemtl skin\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\n"
        .. "v -1 1 0\nvt 0.25 0\nf 1/1 2/1 3/1 4/1\n")
    t.write("obj/square.mtl", "newmtl skin\nKd 0.4 1 1\nmap_Kd C:\\Users\\artist\\skin.png\n")
    t.write("obj/skin.png", RED_THEN_GREEN)
    expect(mesh.load(resource.load(t.scratch() .. "/obj/square.obj")), { 102, 0, 0 })
end)

t.test("a bad file is named with its cause", function()
    t.write("draco.gltf", '{"asset":{"version":"2.0"},"extensionsRequired":["KHR_draco"]}')
    local file = resource.load(t.scratch() .. "/draco.gltf")
    t.equal(t.logs('draco.gltf": it requires the extension KHR_draco', mesh.load, file), 0)
    t.equal(t.logs("not a resource", mesh.load, eye), 0)
end)

t.test("a reload keeps the handle, and a failed one keeps the mesh", function()
    local shape = mesh.load(glb({ materials = textured(1), image = RED_THEN_GREEN }))
    local texture = mesh.get_part_texture(shape, 0)
    t.raises("not a glTF, GLB or OBJ", mesh.reload, shape, resource.from_data("words"))
    t.equal(mesh.get_part_texture(shape, 0), texture)
    expect(shape, t.RED, t.GREEN)

    mesh.reload(shape, glb({ scale = "[0.5,1,1]" }))
    expect(shape, t.BLACK, t.WHITE, t.WHITE, t.BLACK)
    t.equal(t.logs("texture", natiny.texture.get_width, texture), 0)
end)

t.test("gltfpack's quantised and compressed forms draw like their source", function()
    local json, binary = square({ uri = "a.bin", image = RED_THEN_GREEN, materials = textured(1) })
    t.write("packed/a.gltf", (json:gsub('{"bufferView":1', '%0,"mimeType":"image/png"')))
    t.write("packed/a.bin", binary)
    for _, case in ipairs({ { "", "b.gltf", "KHR_mesh_quantization" },
        { "-cc", "c.glb", "EXT_meshopt_compression" }, { "-cf", "d.gltf", '"fallback":true' } }) do
        local options, name, mark = table.unpack(case)
        t.equal(t.run(("gltfpack %s -i packed/a.gltf -o packed/%s"):format(options, name)), 0)
        t.contains(t.read("packed/" .. name), mark)
        local picture = t.draw(16, 16, function()
            natiny.camera.bind(eye, function()
                render.mesh(mesh.load(resource.load(t.scratch() .. "/packed/" .. name)))
            end)
        end)
        picture:check(4, 8, t.RED, 24) -- gltfpack may drop the sampler, which blends the two.
        picture:check(11, 8, t.GREEN, 24)
    end
end)

t.finish()
