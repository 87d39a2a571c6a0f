-- Shows glTF, GLB and OBJ models, lit and animated: one that is named on the command line, or one
-- that is dropped on the window.

local natiny = require("natiny")
local camera, entity, input = natiny.camera, natiny.entity, natiny.input
local render, WORLD = natiny.render, natiny.SPACE_WORLD

local FIELD_OF_VIEW = 35 -- Degrees.
local MARGIN = 24 -- Drawing units.
local HELP = "Drag to turn, scroll to zoom, F to frame, H to hide the controls.\n"
    .. "Drop a glTF, GLB or OBJ file to open it, or an HDR panorama to light it."

assert(natiny.backend.init())
local window = natiny.window.create("Model viewer", 1100, 720)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
local Exhibit, panel, studio = require("exhibit"), require("panel"), require("studio")

local large, small = natiny.font.create_builtin(24), natiny.font.create_builtin(15)
natiny.font.set_outline(large, 1.5, 0.1, 0.11, 0.16, 0.6) -- For the sake of a bright panorama.
natiny.font.set_outline(small, 1.5, 0.1, 0.11, 0.16, 0.6)
local eye = camera.create()
camera.set_fov(eye, FIELD_OF_VIEW)

local shown ---@type Exhibit?
local problem ---@type string?
local controls_hidden = false

---@return number
local function get_middle()
    return shown and shown.middle or 0
end

---Backs the camera away until the sphere around the model fits the window both ways.
---@param reach number? The sphere's radius, if not 1.
local function frame(reach)
    local aspect = natiny.window.get_width(window) / math.max(natiny.window.get_height(window), 1)
    local half_view = math.atan(math.tan(math.rad(FIELD_OF_VIEW / 2)) * math.min(aspect, 1))
    entity.set_position(eye, WORLD, 0, get_middle(), 0)
    entity.set_rotation(eye, WORLD, -17, 30, 0)
    local x, y, z = entity.get_forward(eye)
    local distance = (reach or 1) / math.sin(math.max(half_view, 0.01))
    entity.move(eye, WORLD, -x * distance, -y * distance, -z * distance)
end

---@param path string
local function load(path)
    if path:lower():match("%.hdr$") then
        return studio.set_panorama(path)
    end
    local exhibit = Exhibit.new(path, path:match("[^/\\]*$"))
    if shown then
        shown:destroy()
    end
    shown = exhibit
    frame()
end

---Shows a file, or says why not and keeps what was there.
---@param path string
local function open(path)
    local loaded, message = pcall(load, path)
    problem = nil
    if not loaded then
        problem = tostring(message):gsub("^.-%.lua:%d+: ", ""):gsub("^[%w_.]+: ", "")
        io.stderr:write(problem, "\n")
    end
end

local function draw_scene()
    -- The clipping planes follow the zoom, which keeps the depth buffer and the shadows fine.
    local distance = natiny.vec3(entity.get_position(eye)):distance({ 0, get_middle(), 0 })
    camera.set_clip(eye, math.max(distance / 50, distance - 4), distance + 5)
    natiny.lighting.set_shadow_distance(distance + 3)
    studio.update(shown)
    render.scene(eye)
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
    render.text(large, MARGIN, MARGIN, shown and shown.name or "No model")
    render.set_color(0.72, 0.77, 0.86)
    if shown then
        local size, cell = shown.size, studio.get_cell(shown)
        local facts = ("%.4g × %.4g × %.4g   ·   grid of %g"):format(size.x, size.y, size.z, cell)
        render.text(small, MARGIN, MARGIN + 34, facts)
    end
    local bottom = natiny.window.get_height(window) - MARGIN
    render.text_box(small, MARGIN, bottom, 0, 0, HELP, render.ALIGN_BOTTOM)
end

frame()
for _, path in ipairs({ ... }) do
    open(path)
end
if not shown and not problem then
    open("lighthouse.glb")
    frame(0.75) -- The lighthouse leaves the corners of its box empty.
end

natiny.backend.loop(function()
    for i = 0, input.get_dropped_count() - 1 do
        open(input.get_dropped_at(i))
    end
    if input.get_key_pressed(input.KEY_F) then
        frame()
    elseif input.get_key_pressed(input.KEY_H) then
        controls_hidden = not controls_hidden
    elseif input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    if input.get_mouse_button_pressed(input.MOUSE_BUTTON_LEFT) and shown then
        problem = nil
    end
    if not natiny.ui.get_wants_pointer() then
        camera.orbit(eye, 0, get_middle(), 0)
    end

    natiny.window.bind(window, function()
        draw_scene()
        draw_caption()
        if problem then
            draw_problem(problem)
        elseif shown and not controls_hidden then
            panel.draw(shown, natiny.window.get_width(window) - panel.WIDTH - MARGIN, MARGIN)
        end
    end)
end)
