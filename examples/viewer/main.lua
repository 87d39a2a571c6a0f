-- Shows a glTF, GLB or OBJ model: the one named on the command line, or one dropped on the window.

local natiny = require("natiny")
local camera, entity, input = natiny.camera, natiny.entity, natiny.input
local render, WORLD = natiny.render, natiny.SPACE_WORLD

local FIELD_OF_VIEW = 35 -- Degrees.
local AIM = 0.4 -- How far up a model the camera looks; from above, the middle seems too high.
local MARGIN = 24 -- Drawing units.
local HELP = "Drag to turn, scroll to zoom, F to frame.\nDrop a glTF, GLB or OBJ file to open it."

assert(natiny.backend.init())
local window = natiny.window.create("Model viewer", 1100, 720)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
natiny.window.set_samples(window, 4)

---@param name string
---@return NatinyMaterial
local function load_material(name)
    local source = natiny.resource.load(("shaders/%s.nsl"):format(name))
    local material = natiny.material.create(natiny.shader.load(source))
    natiny.resource.destroy(source)
    return material
end

local backdrop, grid = load_material("backdrop"), load_material("grid")
natiny.material.set_state(grid, { depth = natiny.material.DEPTH_TEST })
local large, small = natiny.font.create_builtin(24), natiny.font.create_builtin(15)
local model = natiny.model.create(0, load_material("studio"))
local eye = camera.create()
camera.set_fov(eye, FIELD_OF_VIEW)

-- Every model is scaled to fit a sphere of radius 1, and stands on the middle of the floor.
local shown = { mesh = 0, name = "No model", facts = "", middle = 0, cell = 0.25 }
local problem ---@type string?

---Backs the camera away until that sphere fits the window both ways.
---@param reach number? The sphere's radius, if not 1.
local function frame(reach)
    local aspect = natiny.window.get_width(window) / math.max(natiny.window.get_height(window), 1)
    local half_view = math.atan(math.tan(math.rad(FIELD_OF_VIEW / 2)) * math.min(aspect, 1))
    entity.set_position(eye, WORLD, 0, shown.middle, 0)
    entity.set_rotation(eye, WORLD, -17, 30, 0)
    local x, y, z = entity.get_forward(eye)
    local distance = (reach or 1) / math.sin(math.max(half_view, 0.01))
    entity.move(eye, WORLD, -x * distance, -y * distance, -z * distance)
end

---@param mesh NatinyMesh
---@param name string
local function show(mesh, name)
    local left, bottom, back, right, top, front = natiny.mesh.get_bounds(mesh)
    local width, height, depth = right - left, top - bottom, front - back
    local radius = math.sqrt((width / 2) ^ 2 + ((1 - AIM) * height) ^ 2 + (depth / 2) ^ 2)
    radius = radius > 0 and radius or 1
    local cell = 10 ^ math.floor(math.log(radius * 0.8, 10))

    natiny.model.set_mesh(model, mesh)
    entity.set_scale(model, 1 / radius, 1 / radius, 1 / radius)
    local x, z = (left + right) / 2, (back + front) / 2
    entity.set_position(model, WORLD, -x / radius, -bottom / radius, -z / radius)
    if shown.mesh ~= 0 then
        natiny.mesh.destroy(shown.mesh)
    end

    local parts = natiny.mesh.get_part_count(mesh)
    local facts = ("%.4g × %.4g × %.4g   ·   %d %s   ·   grid of %g")
        :format(width, height, depth, parts, parts == 1 and "part" or "parts", cell)
    shown = { mesh = mesh, name = name, facts = facts }
    shown.middle, shown.cell = AIM * height / radius, cell / radius
    frame()
end

---Shows a file, or says why not and keeps what was there.
---@param path string
local function open(path)
    local found, file = pcall(natiny.resource.load, path)
    local mesh = found and natiny.mesh.load(file) or 0
    problem = mesh == 0 and natiny.get_error():gsub("^[%w_.]+: ", "") or nil
    if found then
        natiny.resource.destroy(file)
    else
        io.stderr:write(file, "\n")
    end
    if mesh ~= 0 then
        show(mesh, path:match("[^/\\]*$"))
    end
end

local function draw_scene()
    -- The clipping planes follow the zoom, which keeps the depth buffer fine.
    local x, y, z = entity.get_position(eye, WORLD)
    local distance = math.sqrt(x ^ 2 + (y - shown.middle) ^ 2 + z ^ 2)
    camera.set_clip(eye, distance / 50, distance + 5)

    render.clear()
    natiny.material.bind(backdrop, render.cover)
    camera.bind(eye, function()
        natiny.material.bind(grid, function()
            local cells = 2 * math.ceil(3 / shown.cell)
            render.set_color(0.75, 0.82, 1, 0.22)
            render.grid(cells * shown.cell, cells)
        end)
        render.model(model)
    end)
end

---@param message string
local function draw_problem(message)
    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    local text_width = math.min(width - 4 * MARGIN, 640)
    local _, text_height = natiny.font.measure_wrapped(small, message, text_width)
    local left, top = (width - text_width) / 2, (height - text_height - 72) / 2
    render.set_color(0.45, 0.11, 0.12, 0.95)
    render.rounded_rectangle(left - MARGIN, top, text_width + 2 * MARGIN, text_height + 72, 10)
    render.set_color(1, 1, 1)
    render.text(large, left, top + 16, "That file cannot be shown")
    render.text_box(small, left, top + 52, text_width, text_height, message)
end

local function draw_caption()
    render.set_color(0.95, 0.96, 1)
    render.text(large, MARGIN, MARGIN, shown.name)
    render.set_color(0.72, 0.77, 0.86)
    render.text(small, MARGIN, MARGIN + 34, shown.facts)
    render.set_color(0.55, 0.6, 0.69)
    local bottom = natiny.window.get_height(window) - MARGIN
    render.text_box(small, MARGIN, bottom, 0, 0, HELP, render.ALIGN_BOTTOM)
end

frame()
local path = ...
open(path or "lighthouse.glb")
if not path then
    frame(0.71) -- The lighthouse leaves the corners of its box empty.
end

natiny.backend.loop(function()
    if input.get_dropped_count() > 0 then
        open(input.get_dropped_at(0))
    end
    if input.get_key_pressed(input.KEY_F) then
        frame()
    elseif input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    if input.get_mouse_button_pressed(input.MOUSE_BUTTON_LEFT) and shown.mesh ~= 0 then
        problem = nil
    end
    camera.orbit(eye, 0, shown.middle, 0)

    natiny.window.bind(window, function()
        draw_scene()
        draw_caption()
        if problem then
            draw_problem(problem)
        end
    end)
end)
