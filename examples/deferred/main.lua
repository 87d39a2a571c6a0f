-- Deferred lighting: one pass fills several surfaces at once, and a second lights what they hold.
-- Drag to look around.

local natiny = require("natiny")
local camera, entity, material = natiny.camera, natiny.entity, natiny.material
local mesh, render, surface = natiny.mesh, natiny.render, natiny.surface

assert(natiny.backend.init())
local window = natiny.window.create("Deferred lighting", 1280, 720)
natiny.resource.mount((arg[0]:gsub("main%.lua$", "../common")))

local LAMPS = 12 -- As in lighting.nsl.

local colors = surface.create(1, 1, surface.RGBA8)
local normals = surface.create(1, 1, surface.RGBA16F, false)
local font = natiny.font.create_builtin(14)

local solid = material.create(natiny.shader.load("geometry.nsl"), "solid")
material.set_state(solid, { blend = material.BLEND_NONE })

local lighting = material.create(natiny.shader.load("lighting.nsl"))
material.set_texture(lighting, "colors", surface.get_texture(colors))
material.set_texture(lighting, "normals", surface.get_texture(normals))
material.set_texture(lighting, "depths", surface.get_depth(colors))
material.set_vertex_constant(lighting, "clip_to_world", material.INV_VIEWPROJ)

---@param shape NatinyMesh
---@param x number
---@param y number
---@param z number
---@param shade number
local function add(shape, x, y, z, shade)
    local model = natiny.model.create(shape, solid)
    entity.set_position(model, entity.SPACE_WORLD, x, y, z)
    natiny.model.set_color(model, shade, shade * 0.96, shade * 0.9)
end

local tile, plinth = mesh.cube(1.94, 0.2, 1.94), mesh.cube(1.1, 0.3, 1.1)
local column, jewel = mesh.cylinder(0.36, 1.5, 20), mesh.sphere(0.6, 4, 2)
for x = -16, 16, 2 do
    for z = -16, 16, 2 do
        add(tile, x, -0.1, z, (x + z) % 4 == 0 and 0.75 or 0.45)
        if x % 4 == 0 and z % 4 == 0 and math.max(math.abs(x), math.abs(z)) <= 12 then
            add(plinth, x, 0.15, z, 0.6)
            add(column, x, 1.05, z, 0.85)
            add(plinth, x, 1.95, z, 0.6)
            add(jewel, x, 2.8, z, 1)
        end
    end
end

local eye = camera.create()
camera.set_fov(eye, 45)
camera.set_clip(eye, 1, 200)
entity.set_position(eye, entity.SPACE_WORLD, 9, 9.5, 16)

---Sends the lamps up and down the aisles between the columns.
---@param time number
local function move_lamps(time)
    for i = 0, LAMPS - 1 do
        local aisle, along = i % 6 * 4 - 10, math.sin(time * (0.25 + i * 0.02) + i * 2.3) * 10
        local x, z = aisle, along
        if i >= 6 then
            x, z = along, aisle
        end
        local function channel(offset)
            return (0.5 + 0.5 * math.cos(i * 2.4 + offset)) ^ 2 + 0.04
        end
        local lamp = ("lamps[%d]."):format(i)
        material.set_constant(lighting, lamp .. "position", x, 1.5 + 0.6 * math.sin(time + i), z)
        material.set_constant(lighting, lamp .. "color", channel(0), channel(2.1), channel(4.2))
    end
end

natiny.backend.loop(function()
    if natiny.input.get_key_pressed(natiny.input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    surface.resize(colors, width, height)
    surface.resize(normals, width, height)
    camera.orbit(eye)
    move_lamps(natiny.backend.get_time())

    natiny.window.bind(window, function()
        surface.bind(colors, 0)
        surface.bind(normals, 1)
        render.clear()
        camera.bind(eye)
        render.tag("solid")
        surface.unbind()

        camera.bind(eye) -- So that the effect can find each pixel's place in the world.
        material.bind(lighting, render.cover)

        local w, h = width / 7, height / 7
        local insets = { { colors, "TARGET0: colour" }, { normals, "TARGET1: normal" } }
        for index, shown in ipairs(insets) do
            local x, y = 16 + (index - 1) * (w + 12), height - h - 16
            render.surface(shown[1], x, y, w, h)
            render.rectangle_outline(x, y, w, h)
            render.text(font, x, y - 22, shown[2])
        end
    end)
end)
