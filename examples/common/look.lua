-- Daylight for the 3D examples: a sky, a sun that casts shadows, and haze. To use it:
--
--     natiny.resource.mount((arg[0]:gsub("main%.lua$", "../common")))
--     local look = require("look") -- After natiny.backend.init.

local natiny = require("natiny")
local camera, entity, material = natiny.camera, natiny.entity, natiny.material

local SHADOW_SIDE = 2048 -- Pixels.
local SUN = { 0.45, 0.72, 0.53 } -- The unit vector towards it.

local look = {}

---@param path string
---@return NatinyShader
function look.load_shader(path)
    local source = natiny.resource.load(path)
    local shader = natiny.shader.load(source)
    natiny.resource.destroy(source)
    return shader
end

local lit = look.load_shader("lit.nsl")
local caster = material.create(look.load_shader("caster.nsl"))
local sky = material.create(look.load_shader("sky.nsl"))
material.set_vertex_constant(sky, "clip_to_world", material.INV_VIEWPROJ)
material.set_constant(sky, "sun", table.unpack(SUN))
material.set_state(sky, { depth = material.DEPTH_TEST, blend = material.BLEND_NONE })

local shadow_map = natiny.surface.create(SHADOW_SIDE, SHADOW_SIDE, natiny.surface.DEPTH)
local sun_camera = camera.create()
entity.look_at(sun_camera, -SUN[1], -SUN[2], -SUN[3])

---@type NatinyMaterial[]
local materials = {}

---Makes a sunlit material with the tag "lit". A model's own colour and texture show through it.
---@param options? { checker?: number, gloss?: number } A chequer's tile size; shine, 0 to 1.
---@return NatinyMaterial
function look.material(options)
    options = options or {}
    local made = material.create(lit, "lit")
    material.set_constant(made, "sun", table.unpack(SUN))
    material.set_constant(made, "checker", options.checker or 0)
    material.set_constant(made, "gloss", options.gloss or 0.25)
    material.set_texture(made, "shadow_map", natiny.surface.get_depth(shadow_map))
    materials[#materials + 1] = made
    return made
end

---Renders the shadows of everything within `radius` of a point. Call it before `look.draw`, and
---outside any viewport.
---@param x number
---@param y number
---@param z number
---@param radius number
function look.cast_shadows(x, y, z, radius)
    local reach = radius * 2 -- The sun's camera stands this far off, and sees twice as deep.
    local texel = 2 * radius / SHADOW_SIDE

    -- Moving by whole texels keeps the shadows' edges from crawling.
    for _, get_axis in ipairs({ entity.get_right, entity.get_up }) do
        local ax, ay, az = get_axis(sun_camera)
        local excess = (x * ax + y * ay + z * az) % texel
        x, y, z = x - ax * excess, y - ay * excess, z - az * excess
    end
    x, y, z = x + SUN[1] * reach, y + SUN[2] * reach, z + SUN[3] * reach
    entity.set_position(sun_camera, entity.SPACE_WORLD, x, y, z)
    camera.set_orthographic(sun_camera, 2 * radius)
    camera.set_clip(sun_camera, 0, 2 * reach)

    for _, each in ipairs(materials) do
        material.set_matrix(each, "sun_frame", entity.get_matrix(sun_camera))
        material.set_constant(each, "shadow_size", radius, 2 * reach, texel)
    end
    natiny.surface.bind(shadow_map, function()
        natiny.render.clear_depth()
        camera.bind(sun_camera)
        material.bind(caster)
        natiny.render.tag("lit")
    end)
end

---Draws the models that have a lit material, and the sky behind them, onto a cleared target.
---@param eye NatinyCamera
function look.draw(eye)
    camera.bind(eye, function()
        natiny.render.tag("lit")
        material.bind(sky, natiny.render.cover)
    end)
end

return look
