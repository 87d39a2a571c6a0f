-- Shading, against the formulas of glTF and of physics.

local natiny = require("natiny")
local t = require("studio")
local entity, light, lighting = natiny.entity, natiny.light, natiny.lighting
local material, preset, vec3 = natiny.material, natiny.preset, natiny.vec3
local WORLD, PI, UP = natiny.SPACE_WORLD, math.pi, natiny.vec3(0, 1, 0)

local floor, ball = natiny.mesh.plane(100), natiny.mesh.sphere(1, 96, 48)
local matte = preset.lit()

---Has the camera look along -Z at a unit ball that just fills the picture. Returns a function
---from a point of that picture to the ball's normal there.
local function show_ball(used, side)
    natiny.camera.set_orthographic(t.camera, 1.4)
    t.model(ball, used)
    return function(x, y)
        x, y = (x / side - 0.5) * 1.4, (0.5 - y / side) * 1.4
        return vec3(x, y, math.sqrt(1 - x * x - y * y))
    end
end

local function aim_sun(towards, intensity)
    light.set_intensity(t.sun, intensity)
    light.set_shadows(t.sun, false)
    entity.look_at(t.sun, -towards.x, -towards.y, -towards.z)
end

t.test("a matte ball follows Lambert's cosine, in the scene and outside it", function()
    local normal_at, towards = show_ball(matte, 24), vec3(2, 1, 1):normalize()
    aim_sun(towards, 2)
    light.set_color(t.sun, 1, 0.5, 0.25)
    for _, picture in ipairs({ t.shoot(24, 24), t.shoot_plainly(24, 24) }) do
        t.expect_light(picture, function(x, y)
            local value = 2 / PI * math.max(normal_at(x, y):dot(towards), 0)
            return { value, value / 2, value / 4 }
        end, 0.01)
    end
end)

local function from_lamp(point, place, intensity)
    local apart = place - point
    return intensity / PI * apart.y / apart:length() ^ 3
end

t.test("a point light falls with the square of the distance, and ends at its range", function()
    t.look_down(8)
    t.model(floor, matte)
    local lamp, place = t.light(light.POINT, 5, 1, 1.5, -1), vec3(1, 1.5, -1)
    for _, range in ipairs({ 0, 4 }) do
        light.set_range(lamp, range)
        local picture = t.shoot(24, 24)
        t.expect_light(picture, function(x, y)
            local point = t.ground_at(picture, x, y)
            local window = range > 0 and math.max(1 - ((place - point):length() / range) ^ 4, 0)
                or 1
            return from_lamp(point, place, 5) * window
        end)
    end
end)

t.test("a spot light fades between its angles", function()
    t.look_down(8)
    t.model(floor, matte)
    local spot, place = t.light(light.SPOT, 20, 0, 3, 0), vec3(0, 3, 0)
    entity.look_at(spot, 1, 0, 0)
    light.set_cone(spot, 15, 40)
    local axis, picture = vec3(1, -3, 0):normalize(), t.shoot(24, 24)
    local inner, outer = math.cos(math.rad(15)), math.cos(math.rad(40))
    t.expect_light(picture, function(x, y)
        local point = t.ground_at(picture, x, y)
        local within = ((point - place):normalize():dot(axis) - outer) / (inner - outer)
        return from_lamp(point, place, 20) * natiny.math.clamp(within, 0, 1) ^ 2
    end)
end)

t.test("64 lights and an ambient one add up, and those out of view take no place", function()
    t.look_down(8)
    t.model(floor, matte)
    t.light(light.AMBIENT, 0.05)
    local places = {}
    for i = 0, 63 do
        light.set_range(t.light(light.POINT, 1000, 100 + i, 1, 0), 5)
        places[i + 1] = vec3(i % 8 - 3.5, 0.7, i // 8 - 3.5)
        t.light(light.POINT, 0.1 + i / 500, places[i + 1].x, 0.7, places[i + 1].z)
    end
    local picture = t.shoot(12, 12)
    t.expect_light(picture, function(x, y)
        local sum = 0.05
        for i, place in ipairs(places) do
            sum = sum + from_lamp(t.ground_at(picture, x, y), place, 0.1 + (i - 1) / 500)
        end
        return sum
    end)
end)

t.test("low quality keeps the four lights that matter most, and makes everything matte", function()
    t.look_down(8)
    t.model(floor, preset.pbr(1, 0.3))
    lighting.set_quality(lighting.QUALITY_LOW)
    for i, intensity in ipairs({ 0.5, 2, 0.4, 1.5, 2.5, 1 }) do
        t.light(light.POINT, intensity, i - 3, 1, 0)
    end
    local picture = t.shoot(8, 8)
    t.expect_light(picture, function(x, y)
        local sum = 0
        for i, intensity in pairs({ [2] = 2, [4] = 1.5, [5] = 2.5, [6] = 1 }) do
            sum = sum + from_lamp(t.ground_at(picture, x, y), vec3(i - 3, 1, 0), intensity)
        end
        return sum
    end)
end)

t.test("a light that moves between two draws affects only the second", function()
    t.look_down(2)
    local lamp = t.light(light.POINT, 1, -0.5, 1, 0)
    local picture = t.shoot(2, 2, function()
        natiny.camera.bind(t.camera)
        material.bind(matte)
        natiny.render.mesh(floor, -50)
        entity.set_position(lamp, WORLD, 0.5, 2, 0)
        natiny.render.mesh(floor, 50)
    end)
    t.expect_light(picture, function(x)
        return from_lamp(vec3(0, 0, 0.5), vec3(0, x < 1 and 1 or 2, 0), 1)
    end)
end)

---The BRDF of the glTF 2.0 specification's appendix B, times the cosine, for one channel.
local function reflected(color, metallic, roughness, n, l, v)
    local h, a2 = (l + v):normalize(), roughness ^ 4
    local nl, nv, nh = math.max(n:dot(l), 0), n:dot(v), n:dot(h)
    local distribution = a2 / (PI * (nh * nh * (a2 - 1) + 1) ^ 2)
    local visibility = 0.5
        / (nl * math.sqrt(a2 + (1 - a2) * nv * nv) + nv * math.sqrt(a2 + (1 - a2) * nl * nl))
    local specular, grazing = distribution * visibility, (1 - v:dot(h)) ^ 5
    local fresnel = 0.04 + 0.96 * grazing
    local dielectric = (1 - fresnel) * color / PI + fresnel * specular
    return nl
        * (dielectric * (1 - metallic) + (color + (1 - color) * grazing) * specular * metallic)
end

t.test("the PBR preset has glTF's highlights", function()
    local used, towards = preset.pbr(), vec3(-1, 1, 0.6):normalize()
    local normal_at = show_ball(used, 24)
    material.set_constant(used, "tint", 0.9, 0.5, 0.1, 1)
    aim_sun(towards, 1)
    for _, case in ipairs({ { 0, 0.9 }, { 0, 0.4 }, { 1, 0.6 }, { 0.5, 0.5 } }) do
        material.set_constant(used, "metallic", case[1])
        material.set_constant(used, "roughness", case[2])
        t.expect_light(t.shoot(24, 24), function(x, y)
            local value = {}
            for i, color in ipairs({ 0.9, 0.5, 0.1 }) do
                value[i] =
                    reflected(color, case[1], case[2], normal_at(x, y), towards, vec3(0, 0, 1))
            end
            return value
        end, 0.012)
    end
end)

local function panorama(width, paint)
    local image = natiny.surface.read_pixels( -- That makes one of floats.
        natiny.surface.create(width, width // 2, natiny.surface.RGBA32F, false)
    )
    for y = 0, width // 2 - 1 do
        for x = 0, width - 1 do
            local turn, down = ((x + 0.5) / width - 0.5) * 2 * PI, (y + 0.5) / width * 2 * PI
            local out = math.sin(down)
            natiny.image.set_pixel(
                image,
                x,
                y,
                paint(vec3(out * math.sin(turn), math.cos(down), -out * math.cos(turn)))
            )
        end
    end
    assert(lighting.set_environment(image))
    natiny.image.destroy(image)
end

t.test("in a white furnace, a white ball cannot be seen", function()
    local used, grey = preset.pbr(), natiny.color(0.5, 0.5, 0.5)
    natiny.camera.set_orthographic(t.camera, 2.2)
    t.model(ball, used)
    lighting.set_sky_intensity(1)
    lighting.set_sky(grey, grey, grey)
    for _, from_panorama in ipairs({ false, true }) do
        if from_panorama then
            panorama(8, function()
                return 0.5, 0.5, 0.5, 1
            end)
        end
        for _, case in ipairs({ { 0, 0 }, { 0, 0.5 }, { 0, 1 }, { 1, 0 }, { 1, 0.5 }, { 1, 1 } }) do
            material.set_constant(used, "metallic", case[1])
            material.set_constant(used, "roughness", case[2])
            t.expect_light(t.shoot(16, 16), function()
                return 0.5
            end)
        end
    end
end)

t.test("a panorama lights a matte ball, shows in a mirror, and is the background", function()
    local function sky(d)
        return 0.4 + 0.3 * d.x + 0.2 * d.y * d.z, 0.4 + 0.3 * d.y, 0.1 + 0.6 * d.z * d.z, 1
    end
    panorama(128, sky)
    lighting.set_sky_intensity(1)
    local behind = t.shoot(12, 12)
    t.expect_light(behind, function(x, y)
        return { sky(select(2, t.ray(behind, x, y))) }
    end)

    -- A cosine lobe keeps 2/3 of what is linear in the direction, and 1/4 of what is quadratic.
    local normal_at = show_ball(matte, 16)
    t.expect_light(t.shoot(16, 16), function(x, y)
        local n = normal_at(x, y)
        return {
            0.4 + 0.2 * n.x + 0.05 * n.y * n.z,
            0.4 + 0.2 * n.y,
            0.3 + 0.15 * (n.z ^ 2 - 1 / 3),
        }
    end)

    material.bind(preset.pbr(1, 0))
    t.expect_light(t.shoot(16, 16), function(x, y)
        local n = normal_at(x, y)
        return { sky(n * (2 * n.z) - vec3(0, 0, 1)) }
    end, 0.02)
end)

t.test("the procedural sky gives the light that it shows", function()
    lighting.set_sky(
        natiny.color(0.1, 0.3, 0.9),
        natiny.color(0.8, 0.7, 0.6),
        natiny.color(0.2, 0.1, 0)
    )
    lighting.set_sky_intensity(1)
    natiny.camera.set_fov(t.camera, 1)
    local seen, steps = {}, 40 -- Bands of equal area, from the nadir to the zenith.
    for i = 1, steps do
        local y = (i - 0.5) / steps * 2 - 1
        entity.set_rotation(t.camera, WORLD, math.deg(math.asin(y)), 0, 0)
        seen[i] = { y = y, t.shoot(1, 1):at(0, 0) }
    end

    t.look_down(1)
    t.model(floor, matte)
    local lit = { t.shoot(1, 1):at(0, 0) }
    for channel = 1, 3 do
        local sum = 0
        for _, band in ipairs(seen) do
            sum = sum + t.linear(band[channel]) * math.max(band.y, 0) * 4 / steps
        end
        t.near(t.linear(lit[channel]), sum, 0.02)
    end
end)

t.test(
    "a normal map tilts a mesh with no tangents, however it is turned or mirrored",
    function()
        t.look_down(1)
        local towards = vec3(1, 2, -0.5):normalize()
        aim_sun(towards, 2)
        local bumps = t.texture(1, 1, { 204, 77, 217, 255 })
        local right, up, out = 204 / 127.5 - 1, 77 / 127.5 - 1, 217 / 127.5 - 1
        local ground = t.model(floor, preset.normal_mapped(0, bumps))
        for _, case in ipairs({ -- The yaw and X scale, then the texture's right and top.
            { 0, 1, vec3(1, 0, 0), vec3(0, 0, -1) },
            { 90, 1, vec3(0, 0, -1), vec3(-1, 0, 0) },
            { 0, -3, vec3(-1, 0, 0), vec3(0, 0, -1) },
        }) do
            entity.set_rotation(ground, WORLD, 0, case[1], 0)
            entity.set_scale(ground, case[2], 1, 1)
            t.expect_light(t.shoot(4, 4), function()
                return 2 / PI * (case[3] * right + case[4] * up + UP * out):normalize():dot(towards)
            end)
        end
    end
)

t.test("fog halves a surface's light at each distance", function()
    t.light(light.AMBIENT, 0.8)
    t.model(floor, matte)
    lighting.set_fog(3, 0, 0.2, 0.4)
    entity.look_at(t.put(t.camera, 0, 2, 5), 0, 0, 3)
    local picture = t.shoot(12, 12)
    t.expect_light(picture, function(x, y)
        local clear = 0.5 ^ ((t.ground_at(picture, x, y) - vec3(0, 2, 5)):length() / 3)
        return { 0.8 * clear, 0.2 + 0.6 * clear, 0.4 + 0.4 * clear }
    end)
end)

t.test("a game's own shader can include the lighting", function()
    local shader = natiny.shader.load(natiny.resource.from_data([[
        #include <lighting.nsl>
        attribute vec3 position;
        uniform mat4 mtx_world, mtx_viewproj;
        varying vec3 place;
        void vertex() {
            place = (mtx_world * vec4(position, 1.0)).xyz;
            POSITION = mtx_viewproj * vec4(place, 1.0);
        }
        void fragment() {
            vec3 towards, sum;
            for (int i = 0; i < light_count(); i++)
                sum += light_arriving(i, place, vec3(0, 1, 0), towards);
            COLOR = light_finish(step(0.3, sum) * 0.5, 1.0);
        }
    ]]))
    t.look_down(8)
    t.model(floor, material.create(shader))
    t.light(light.POINT, 4, 0, 1, 0)
    local picture = t.shoot(16, 16)
    t.expect_light(picture, function(x, y)
        return from_lamp(t.ground_at(picture, x, y), UP, 4) * PI > 0.3 and 0.5 or 0
    end)
    t.raises(
        "the engine has no <lights.nsl>",
        natiny.shader.load,
        t.source("\n#include <lights.nsl>\n")
    )
end)

t.test("the built-in sun shines until there is a directional light", function()
    t.look_down(1)
    t.model(floor, matte)
    t.shoot(1, 1):check(0, 0, { 0, 0, 0 }, 0.002)
    light.destroy(t.sun)
    assert(t.shoot(1, 1):at(0, 0) > 0.7)
end)

t.test("bad settings are refused, and change nothing", function()
    t.raises("4 is not a NATINY_LIGHT_* constant", light.create, 4)
    t.logs("negative, NaN or over", light.set_intensity, t.sun, -1)
    t.logs("negative, NaN or over", light.set_color, t.sun, 1, 0 / 0, 1)
    t.logs("they must rise", light.set_cone, t.sun, 40, 20)
    t.logs("argument 1 is a camera, not a light", light.set_range, t.camera, 1)
    t.logs("the exposure is -1", natiny.post.set_exposure, -1)
    t.logs("the distance is 0", lighting.set_shadow_distance, 0)
    t.logs("3 is not a NATINY_LIGHTING_QUALITY_* constant", lighting.set_quality, 3)
    t.raises("not an image", lighting.set_environment, t.camera)
    t.equal(light.get_intensity(t.sun), 0.0)
    t.equal(select(2, light.get_color(t.sun)), 1.0)
    t.equal(light.get_type(t.sun), light.DIRECTIONAL)
    t.equal(light.get_type(t.camera), -1)
    light.set_color(t.sun, "#ff00ff")
    t.equal(natiny.color(light.get_color(t.sun)), natiny.color(1, 0, 1))
end)

t.finish()
