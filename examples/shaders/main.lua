-- A shader playground. Edit an effect's file while it runs: saving shows the change, or the
-- compiler's message. The arrow keys choose an effect; more can be named on the command line.

local natiny = require("natiny")
local input, material, render, resource =
    natiny.input, natiny.material, natiny.render, natiny.resource

assert(natiny.backend.init())
local window = natiny.window.create("Shader playground", 960, 540)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
resource.mount((arg[0]:gsub("main%.lua$", "../common")))

local CHECK_INTERVAL = 0.25 -- Seconds between looks at the file.

local paths = { "silk.nsl", "julia.nsl", "blobs.nsl", ... }
local chosen = #paths > 3 and 4 or 1
local font = natiny.font.create_builtin(16)

local shader = natiny.shader.load(paths[1])
local effect = material.create(shader)

local known_text, problem, next_check = nil, nil, 0

---Reloads the shader if the chosen file has changed. A mistake leaves the last good effect running.
local function refresh()
    local found, source = pcall(resource.load, paths[chosen])
    if not found then
        known_text, problem = nil, tostring(source)
        return
    end
    local text = resource.get_data(source)
    if text ~= known_text then
        local compiled, message = pcall(natiny.shader.reload, shader, source)
        known_text, problem = text, not compiled and tostring(message) or nil
    end
    resource.destroy(source)
end

---@param text string
---@param x number
---@param bottom number
---@param red number
local function draw_label(text, x, bottom, red)
    local width, height = natiny.font.measure_text(font, text)
    render.set_color(red, 0.02, 0.06, 0.8)
    render.rounded_rectangle(x, bottom - height - 16, width + 28, height + 16, 10)
    render.set_color(1, 1, 1)
    render.text(font, x + 14, bottom - height - 8, text)
end

natiny.backend.loop(function()
    local time = natiny.backend.get_time()
    local step = (input.get_key_pressed(input.KEY_RIGHT) and 1 or 0)
        - (input.get_key_pressed(input.KEY_LEFT) and 1 or 0)
    chosen = (chosen - 1 + step) % #paths + 1
    if step ~= 0 or time >= next_check then
        next_check = time + CHECK_INTERVAL
        refresh()
    end
    if input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    end

    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    local x, y = input.get_mouse_x(), input.get_mouse_y()
    material.set_constant(effect, "time", time)
    material.set_constant(effect, "mouse", (2 * x - width) / height, 1 - 2 * y / height)
    natiny.window.bind(window, function()
        material.bind(effect, render.cover)
        draw_label(
            ("‹  %s  ›     %d of %d"):format(paths[chosen], chosen, #paths),
            16,
            height - 16,
            0.02
        )
        if problem then
            draw_label(problem, 16, height - 62, 0.45)
        end
    end)
end)
