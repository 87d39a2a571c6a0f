-- The lit scene as a whole: its order of drawing, its viewport, and its post effects.

local natiny = require("natiny")
local t = require("studio")
local entity, lighting, material = natiny.entity, natiny.lighting, natiny.material
local post, preset, render = natiny.post, natiny.preset, natiny.render

local square = natiny.mesh.create(
    { { -1, -1, 0 }, { 1, -1, 0 }, { 1, 1, 0 }, { -1, 1, 0 } },
    { 0, 1, 2, 0, 2, 3 }
)

local function fill_sky(r, g, b)
    local color = natiny.color(r, g or r, b or r)
    lighting.set_sky(color, color, color)
    lighting.set_sky_intensity(1)
end

local function glowing(strength, z)
    local used = preset.pbr()
    material.set_constant(used, "emissive", strength, strength, strength)
    return t.model(square, used, 0, 0, z or 0)
end

---Khronos PBR Neutral, from the equations of its specification.
local function neutral(color)
    local x = math.min(table.unpack(color))
    local offset = x <= 0.08 and x - x * x / 0.16 or 0.04
    local peak = math.max(table.unpack(color)) - offset
    local squeezed = peak <= 0.76 and peak or 1 - 0.24 ^ 2 / (peak + 1 - 1.52)
    local kept = 1 / (0.15 * (peak - squeezed) + 1)
    local result = {}
    for i = 1, 3 do
        result[i] = (color[i] - offset) * squeezed / peak * kept + squeezed * (1 - kept)
    end
    return result
end

t.test(
    "exposure scales light, and tone mapping squeezes it, in the scene and outside it",
    function()
        post.set_exposure(2)
        post.set_tone_mapping(post.TONE_NEUTRAL)
        t.model(natiny.mesh.cube(), preset.sky())
        for _, color in ipairs({ { 0.02, 0.1, 0.3 }, { 0.2, 0.3, 0.25 }, { 3, 1, 0.2 } }) do
            fill_sky(table.unpack(color))
            for _, picture in ipairs({ t.shoot(3, 3), t.shoot_plainly(3, 3) }) do
                t.expect_light(picture, function()
                    return neutral({ color[1] * 2, color[2] * 2, color[3] * 2 })
                end)
            end
        end

        post.set_tone_mapping(post.TONE_FILMIC)
        local before = 0
        for _, value in ipairs({ 0.05, 0.2, 0.8, 2 }) do
            fill_sky(value)
            local shown = t.shoot(1, 1):at(0, 0)
            assert(shown > before and shown < 1)
            before = shown
        end
    end
)

t.test("an unlit colour comes through the scene as it was given", function()
    natiny.camera.set_orthographic(t.camera, 1)
    natiny.model.set_color(t.model(square), 51 / 255, 128 / 255, 230 / 255)
    t.draw(8, 8, function()
        render.scene(t.camera)
    end):expect({ 51, 128, 230, 255 }, 1)
end)

t.test("transparent parts blend in linear light, from back to front, over the sky", function()
    fill_sky(0, 0, 0.8)
    natiny.camera.set_orthographic(t.camera, 1)
    natiny.model.set_color(t.model(square, nil, 0, 0, 1), 1, 0, 0, 0.5)
    natiny.model.set_color(t.model(square, nil, 0, 0, 0), 0, 1, 0, 0.5)
    t.expect_light(t.shoot(2, 2), function()
        return { 0.5, 0.25, 0.2 }
    end)
end)

t.test("draws between begin and end join the scene, behind what is nearer", function()
    natiny.camera.set_orthographic(t.camera, 2)
    entity.set_position(glowing(0.25, 1), natiny.SPACE_WORLD, -1, 0, 1)
    t.expect_light(
        t.shoot(4, 4, function()
            render.scene_begin(t.camera, function()
                render.mesh(square)
            end)
        end),
        function(x)
            return x < 2 and 0.25 or 1
        end
    )
end)

t.test("split screen: each scene keeps to its viewport, which is still open after it", function()
    post.set_bloom(0.5)
    post.set_fxaa(true)
    t.draw(48, 20, function()
        render.clear(0, 1, 0)
        for i, width in ipairs({ 16, 20 }) do
            fill_sky(2 - i, 0, i - 1)
            render.viewport_begin(i * 24 - 22, 2, width, 16)
            render.scene(t.camera)
            render.rectangle(0, 0, 100, 2)
            render.viewport_end()
        end
    end):expect(function(x, y)
        local left, right = t.within(x, y, 2, 2, 16, 16), t.within(x, y, 26, 2, 20, 16)
        return not (left or right) and t.GREEN or y < 4 and t.WHITE or left and t.RED or t.BLUE
    end)
end)

local function total(picture)
    local sum = 0
    for i = 0, picture.width * picture.height - 1 do
        sum = sum + t.linear(picture:at(i % picture.width, i // picture.width))
    end
    return sum
end

t.test("bloom spreads the light above its threshold, and only that", function()
    natiny.camera.set_orthographic(t.camera, 16) -- The square is 8 by 8 pixels.
    local lamp = glowing(0.75)
    post.set_bloom(0.2, 0.8)
    t.near(total(t.shoot(64, 64)), 64 * 0.75, 0.2)

    post.set_bloom(0.25, 0)
    local picture = t.shoot(64, 64)
    t.near(total(picture), 64 * 0.75 * 1.25, 0.5)
    assert(picture:at(38, 32) > picture:at(44, 32) and picture:at(44, 32) > 0.01)
    t.near(picture:at(38, 32), picture:at(25, 31), 0.005)

    fill_sky(0.75)
    entity.destroy(lamp)
    post.set_bloom(0.4, 0.5)
    t.expect_light(t.shoot(16, 16), function()
        return 0.75 + 0.4 * 0.25
    end)
end)

t.test("the vignette leaves the middle, and takes its share from the corners", function()
    fill_sky(0.8)
    post.set_vignette(0.5)
    local picture = t.shoot(101, 101)
    t.near(t.linear(picture:at(50, 50)), 0.8, 0.005)
    t.near(t.linear(picture:at(0, 100)), 0.4, 0.02)
end)

t.test("FXAA and supersampling bring a slanted edge nearer to its true coverage", function()
    natiny.camera.set_orthographic(t.camera, 1)
    local wall = glowing(1)
    entity.set_rotation(wall, natiny.SPACE_WORLD, 0, 0, 20)
    entity.move(wall, natiny.SPACE_LOCAL, 0, -1, 0)
    local function measure_error()
        local picture, sum = t.shoot(32, 32), 0
        for y = 2, 29 do
            for x = 2, 29 do
                local depth = (y - 15.5) + (x - 15.5) * math.tan(math.rad(20))
                sum = sum + (picture:at(x, y) - natiny.math.clamp(depth + 0.5, 0, 1)) ^ 2
            end
        end
        return sum
    end
    local jagged = measure_error()
    post.set_fxaa(true)
    assert(measure_error() < jagged * 0.6)
    post.set_fxaa(false)
    post.set_resolution_scale(2)
    assert(measure_error() < jagged * 0.6)
end)

t.test("like models share their draw calls", function()
    local used, calls = preset.lit(), {}
    natiny.light.set_intensity(t.sun, 1)
    for _, count in ipairs({ 1, 200 }) do
        for _ = 1, count do
            t.model(square, used)
        end
        calls[#calls + 1] = select(
            2,
            t.draw(4, 4, function()
                render.scene(t.camera)
            end)
        )
    end
    t.equal(calls[2], calls[1])
end)

t.test("mistakes are reported, and the next scene is right", function()
    fill_sky(1, 0, 0)
    t.logs("nothing is bound", render.scene, t.camera)
    t.draw(2, 2, function()
        t.logs("no scene has begun", render.scene_end)
        t.logs("argument 1 is a light, not a camera", render.scene, t.sun)
        render.scene_begin(t.camera)
        t.logs("a scene has begun already", render.scene, t.camera)
        natiny.surface.bind(natiny.surface.create(1, 1))
        t.logs("a surface bind was still open", render.scene_end)
    end):expect(t.RED)
    t.logs("still open", t.draw, 2, 2, function()
        render.scene_begin(t.camera)
    end)
    t.draw(2, 2, function()
        render.scene(t.camera)
    end):expect(t.RED)
end)

t.finish()
