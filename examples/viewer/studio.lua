-- What surrounds the model: a sun, a sky or a panorama, a floor, and the exposure.
local natiny = require("natiny")
local light, lighting, material = natiny.light, natiny.lighting, natiny.material

local SUNLIGHT = 2.6
local FILL = 0.25 -- The share of the sky's light that remains beside a file's own lights.

local studio = {
    stops = 0, -- Added to the exposure.
    own_lights = true, -- Whether a file's lights are used, if it has any.
    floor = true,
    panorama = false,
}

local sun = light.create(light.DIRECTIONAL)
natiny.entity.set_rotation(sun, natiny.SPACE_WORLD, -48, -20, 0)
light.set_color(sun, 1, 0.94, 0.85)
lighting.set_sky({ 0.6, 0.68, 0.85, 1 }, { 0.5, 0.56, 0.72, 1 }, { 0.2, 0.21, 0.28, 1 })
natiny.post.set_vignette(0.35)

local grid = material.create(natiny.shader.load("floor.nsl"), "model")
material.set_state(grid, { blend = material.BLEND_ALPHA, depth = material.DEPTH_TEST })
local floor = natiny.model.create(natiny.mesh.plane(6, 6), grid)
natiny.model.set_shadows(floor, false)
natiny.entity.set_position(floor, natiny.SPACE_WORLD, 0, -0.002, 0) -- Clear of a flat model.

---Raises an error if the file is not a picture.
---@param path string
function studio.set_panorama(path)
    local image = natiny.image.load(path)
    local succeeded, problem = pcall(lighting.set_environment, image)
    natiny.image.destroy(image)
    if not succeeded then
        error(problem, 0)
    end
    studio.panorama = true
end

---Returns the side of the grid's cells, in the file's units.
---@param exhibit Exhibit
---@return number
function studio.get_cell(exhibit)
    return 10 ^ math.floor(math.log(0.8 / exhibit.scale, 10))
end

---A file's lights may be in candela and lux, so the exposure brings them to the studio's level.
---@param exhibit Exhibit?
function studio.update(exhibit)
    local own = exhibit and studio.own_lights and exhibit.illuminance > 0
    local level = exhibit and own and exhibit.illuminance / SUNLIGHT or 1
    for node, intensity in pairs(exhibit and exhibit.lights or {}) do
        light.set_intensity(node, own and intensity or 0)
    end
    light.set_intensity(sun, (own or studio.panorama) and 0 or SUNLIGHT)
    lighting.set_sky_intensity(level * (own and FILL or 1), level * (studio.panorama and 1 or 0.24))
    natiny.post.set_exposure(2 ^ studio.stops / level)

    natiny.model.set_visible(floor, studio.floor and not studio.panorama)
    if exhibit then
        material.set_constant(grid, "cell", studio.get_cell(exhibit) * exhibit.scale)
    end
end

return studio
