-- What the tests of lit drawing share: a dark, empty world for each, and light as numbers.

local natiny = require("natiny")
local support = require("support")
local entity, light, lighting, post = natiny.entity, natiny.light, natiny.lighting, natiny.post
local WORLD = natiny.SPACE_WORLD

local studio = setmetatable({}, { __index = support })

---Runs a test with no light at all and no post effects. Its entities hang from `studio.root`.
function studio.test(name, body)
    support.test(name, function()
        if studio.root then
            entity.destroy(studio.root)
        end
        studio.root = natiny.pivot.create()
        studio.camera = studio.put(natiny.camera.create(), 0, 0, 5)
        studio.sun = studio.light(light.DIRECTIONAL, 0)
        natiny.material.unbind()
        lighting.set_environment()
        lighting.set_sky_intensity(0)
        lighting.set_fog(0)
        lighting.set_shadow_distance(60)
        lighting.set_quality(lighting.QUALITY_MEDIUM)
        post.set_exposure(1)
        post.set_tone_mapping(post.TONE_NONE)
        post.set_bloom(0)
        post.set_vignette(0)
        post.set_fxaa(false)
        post.set_resolution_scale(1)
        body()
    end)
end

function studio.put(node, x, y, z)
    entity.set_parent(node, studio.root)
    entity.set_position(node, WORLD, x or 0, y or 0, z or 0)
    return node
end

function studio.light(kind, intensity, x, y, z)
    local made = studio.put(light.create(kind), x, y, z)
    light.set_intensity(made, intensity)
    return made
end

function studio.model(mesh, material, x, y, z)
    return studio.put(natiny.model.create(mesh, material), x, y, z)
end

---Has the camera look straight down on a square of the ground, with -Z at the top.
function studio.look_down(side)
    natiny.camera.set_orthographic(studio.camera, side)
    entity.set_position(studio.camera, WORLD, 0, 20, 0)
    entity.set_rotation(studio.camera, WORLD, -90, 0, 0)
end

function studio.linear(value)
    return value < 0.04045 and value / 12.92 or ((value + 0.055) / 1.055) ^ 2.4
end

function studio.srgb(value)
    return value < 0.0031308 and value * 12.92 or 1.055 * value ^ (1 / 2.4) - 0.055
end

---Draws on a float surface, by default the lit scene, and returns its Picture.
function studio.shoot(width, height, draw)
    local surface = natiny.surface.create(width, height, natiny.surface.RGBA32F)
    natiny.surface.bind(surface, 0, draw or function()
        natiny.render.scene(studio.camera)
    end)
    local picture = support.take(natiny.surface.read_pixels(surface))
    natiny.surface.destroy(surface)
    return picture
end

---Draws the models with no lit scene around them.
function studio.shoot_plainly(width, height)
    return studio.shoot(width, height, function()
        natiny.camera.bind(studio.camera)
        natiny.render.tag("model")
    end)
end

---Checks every pixel against the linear light, a number or { r, g, b }, that a function gives for
---its centre, or nil where any is right. The tolerance is in sRGB, and leaves room for the dither.
function studio.expect_light(picture, expected, tolerance)
    picture:expect(function(x, y)
        local value = expected(x, y)
        value = type(value) == "number" and { value, value, value } or value
        return value
            and {
                studio.srgb(math.min(value[1], 1)),
                studio.srgb(math.min(value[2], 1)),
                studio.srgb(math.min(value[3], 1)),
            }
    end, tolerance or 0.004)
end

---Returns the ray through a point of a picture of the studio's camera.
function studio.ray(picture, x, y)
    local ox, oy, oz, dx, dy, dz =
        natiny.camera.screen_to_ray(studio.camera, picture.width, picture.height, x, y)
    return natiny.vec3(ox, oy, oz), natiny.vec3(dx, dy, dz)
end

---Returns where that ray meets the ground, or nil.
function studio.ground_at(picture, x, y)
    local origin, direction = studio.ray(picture, x, y)
    return direction.y < 0 and origin - direction * (origin.y / direction.y) or nil
end

function studio.png(width, height, paint)
    local image = support.image(width, height, paint)
    natiny.image.save(image, support.scratch() .. "/made.png")
    natiny.image.destroy(image)
    return support.read("made.png")
end

---Loads what a builder of tests/support/gltf.lua holds, and spawns it.
function studio.spawn(builder, document)
    local prefab = natiny.prefab.load(natiny.resource.from_data(builder:finish(document)))
    return natiny.prefab.spawn(prefab, studio.root), prefab
end

return studio
