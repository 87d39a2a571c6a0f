-- The unlit presets, and what a shader can be asked.

local natiny = require("natiny")
local t = require("studio")
local entity, material, preset = natiny.entity, natiny.material, natiny.preset
local render, shader, WORLD = natiny.render, natiny.shader, natiny.SPACE_WORLD

local floor = natiny.mesh.plane(2)
local halves = t.texture(1, 2, function(_, y)
    return y == 0 and t.RED or t.GREEN
end)
natiny.texture.set_filter(halves, natiny.texture.FILTER_NEAREST)

t.test("flat, textured and tinted show their colours on meshes and in 2D", function()
    t.look_down(2)
    local model = t.model(floor)
    for _, case in ipairs({
        { preset.flat(0.2, 0.4, 0.6), { 0.2, 0.4, 0.6 }, { 0.2, 0.4, 0.6 } },
        { preset.textured(halves), { 1, 0, 0 }, { 0, 1, 0 } },
        { preset.tinted(halves, 0.5, 0.25, 1), { 0.5, 0, 0 }, { 0, 0.25, 0 } },
    }) do
        natiny.model.set_material(model, case[1])
        local flat = t.shoot(4, 4, function()
            material.bind(case[1])
            render.rectangle(0, 0, 4, 4)
        end)
        for _, picture in ipairs({ t.shoot_plainly(4, 4), flat }) do
            picture:expect(function(_, y)
                return y < 2 and case[2] or case[3]
            end, 1e-4)
        end
    end
end)

t.test("uv_scale repeats a texture, and a lit one is sRGB", function()
    t.look_down(2)
    t.light(natiny.light.AMBIENT, 0.5)
    local used = preset.lit(t.texture(1, 2, function(_, y)
        return { 128, 255 * y, 0, 255 }
    end))
    material.set_constant(used, "uv_scale", 1, 2)
    t.model(floor, used)
    t.expect_light(t.shoot(4, 4), function(_, y)
        return { 0.5 * t.linear(128 / 255), y // 1 % 2 * 0.5, 0 }
    end)
end)

t.test("fog is even with distance", function()
    local used = preset.fog(0, 8)
    material.set_constant(used, "fog_color", 0, 0, 1)
    t.model(natiny.mesh.plane(100), used)
    entity.look_at(t.put(t.camera, 0, 3, 0), 0, 0, -3)
    local picture = t.shoot_plainly(8, 8)
    picture:expect(function(x, y)
        local clear =
            math.max(1 - (t.ground_at(picture, x, y) - natiny.vec3(0, 3, 0)):length() / 8, 0)
        return { clear, clear, 1 }
    end, t.SNAP / 5)
end)

t.test("normals are those of the world, under any scale", function()
    t.look_down(0.5)
    local stretched = t.put(natiny.pivot.create())
    entity.set_scale(stretched, 2, 1, 1)
    local slope = t.model(floor, preset.normals())
    entity.set_parent(slope, stretched)
    entity.set_rotation(slope, natiny.SPACE_LOCAL, 0, 0, 45)
    t.shoot_plainly(2, 2):expect({ 0.5 - 0.5 / 5 ^ 0.5, 0.5 + 1 / 5 ^ 0.5, 0.5 }, 1e-4)
end)

t.test("billboards face the camera, upright, in one draw", function()
    local used, card = preset.billboard(halves), natiny.mesh.plane()
    natiny.camera.set_orthographic(t.camera, 4)
    entity.look_at(t.put(t.camera, 5, 0, 0), 0, 0, 0)
    for _, z in ipairs({ -2, 2 }) do
        local model = t.model(card, used, 0, 0, z)
        entity.set_scale(model, 1, 2, 7)
        entity.set_rotation(model, WORLD, 30 * z, 50, 10)
    end
    local picture, calls = t.draw(16, 8, function()
        natiny.camera.bind(t.camera)
        render.tag("model")
    end)
    t.equal(calls, 1)
    picture:expect(function(x, y)
        local inside = t.within(x, y, 3, 2, 2, 4) or t.within(x, y, 11, 2, 2, 4)
        return inside and (y < 4 and t.RED or t.GREEN) or t.BLACK
    end)
end)

t.test("the depth preset hides what is behind it, and fills a depth surface", function()
    t.look_down(2)
    natiny.camera.set_clip(t.camera, 10, 30)
    local unseen = preset.depth()
    local function draw()
        natiny.camera.bind(t.camera)
        material.bind(unseen)
        render.mesh(floor, -1, 5, 0)
        material.unbind()
        render.mesh(floor)
    end
    t.draw(2, 2, function()
        render.clear(0, 0, 1)
        draw()
    end):expect(function(x)
        return x < 1 and t.BLUE or t.WHITE
    end)

    local depth = natiny.surface.create(2, 2, natiny.surface.DEPTH)
    natiny.surface.bind(depth, 0, draw)
    t.take(natiny.surface.read_pixels(depth)):expect(function(x)
        return { x < 1 and 0.25 or 0.5 }
    end, 1e-5)
end)

t.test("a lit material is solid until it is told to blend", function()
    t.look_down(2)
    t.light(natiny.light.AMBIENT, 1)
    local used = preset.lit()
    natiny.model.set_color(t.model(floor, used), 1, 1, 1, 0.25)
    t.shoot_plainly(1, 1):expect({ 1, 1, 1, 1 }, 1e-4)
    material.set_state(used, { blend = material.BLEND_ALPHA })
    t.expect_light(t.shoot(1, 1), function()
        return 0.25
    end)
end)

t.test("a shader tells its uniforms and its log", function()
    local own = material.get_shader(preset.pbr())
    t.equal(shader.has_uniform(own, "roughness"), true)
    t.equal(shader.has_uniform(own, "normal_map"), true)
    t.equal(shader.has_uniform(own, "rough"), false)

    local good, bad = "void fragment() { COLOR = color; }", "void fragment() { COLOR = colour; }"
    t.raises("unknown name", shader.load, t.source(bad))
    t.contains(shader.get_log(), "unknown name 'colour'")
    local loaded = shader.load(t.source(good))
    t.equal(shader.get_log(), "")
    t.raises("unknown name", shader.reload, loaded, t.source(bad))
    t.contains(shader.get_log(loaded), "unknown name 'colour'")
    shader.reload(loaded, t.source(good))
    t.equal(shader.get_log(loaded), "")
end)

t.test("presets refuse bad arguments, and outlive their shader", function()
    t.raises("argument 3 is", preset.pbr, 0, 1, t.camera)
    t.raises("NaN or infinite", preset.flat, 0 / 0)
    local first = preset.flat()
    shader.destroy(material.get_shader(first))
    t.equal(material.get_shader(first), nil)
    assert(material.get_shader(preset.flat()))
end)

t.finish()
