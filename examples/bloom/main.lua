-- Bloom: a picture is halved again and again, and then summed back up through a chain of surfaces.
-- Hold Space to see it without.

local natiny = require("natiny")
local input, material, render, surface =
    natiny.input, natiny.material, natiny.render, natiny.surface

assert(natiny.backend.init())
local window = natiny.window.create("Bloom", 1280, 720)
natiny.resource.mount((arg[0]:gsub("main%.lua$", "../common")))

local LEVELS = 6
local PINK, CYAN, AMBER = { 1, 0.08, 0.45 }, { 0.05, 0.6, 1 }, { 1, 0.42, 0.06 }

---@param path string
---@return NatinyMaterial
local function load_effect(path)
    return material.create(natiny.shader.load(path))
end

local shrink, grow, show =
    load_effect("shrink.nsl"), load_effect("grow.nsl"), load_effect("show.nsl")
local font = natiny.font.create_builtin(92)
natiny.font.set_letter_spacing(font, 26)

-- Level 0 is the sharp picture. Half floats keep the faint edge of a glow from banding.
local chain = {}
for level = 0, LEVELS do
    chain[level] = surface.create(1, 1, surface.RGBA16F, false)
end
material.set_texture(show, "blur", surface.get_texture(chain[1]))

---@param color number[]
---@param brightness? number
local function set_neon(color, brightness)
    render.set_color(color[1], color[2], color[3], brightness)
end

---@param width number
---@param height number
---@param time number
local function draw_signs(width, height, time)
    local middle, horizon, unit = width / 2, height * 0.62, height / 720
    for ring = 0, 4 do
        set_neon(ring % 2 == 0 and AMBER or PINK, 1 - ring * 0.17)
        local radius, turn = (60 + ring * 34) * unit, time * (14 - ring * 5)
        render.poly_outline(middle, height * 0.3, ring + 3, radius, turn - 90, 4 * unit)
    end

    for side = -1, 1, 2 do
        for bar = 1, 14 do
            local level = 30
                + 130 * math.abs(math.sin(time * 1.7 + bar * 0.9) * math.sin(bar * 0.37 + time))
            local x = middle + side * (230 + bar * 27) * unit
            set_neon(bar % 3 == 0 and AMBER or PINK)
            render.rounded_rectangle(
                x - 3 * unit,
                horizon - (level + 8) * unit,
                6 * unit,
                level * unit,
                3
            )
        end
    end

    for row = 0, 11 do
        local depth = ((row + time % 1) / 12) ^ 2.2
        local y = horizon + depth * (height - horizon)
        set_neon(CYAN, 0.15 + depth * 0.5)
        render.line(0, y, width, y, 2)
    end
    set_neon(CYAN, 0.3)
    for column = -14, 14 do
        render.line(middle + column * 48 * unit, horizon, middle + column * 210 * unit, height, 2)
    end
    render.set_color(0.75, 0.95, 1)
    render.text_box(
        font,
        13,
        horizon,
        width,
        height - horizon,
        "BLOOM",
        render.ALIGN_CENTER | render.ALIGN_MIDDLE
    )
end

---Draws one level of the chain over another, through an effect.
---@param effect NatinyMaterial
---@param from integer
---@param to integer
local function pass(effect, from, to)
    surface.bind(chain[to], function()
        material.bind(effect)
        render.surface(
            chain[from],
            0,
            0,
            surface.get_width(chain[to]),
            surface.get_height(chain[to])
        )
    end)
end

natiny.backend.loop(function()
    if input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    for level = 0, LEVELS do
        surface.resize(chain[level], math.max(width >> level, 1), math.max(height >> level, 1))
    end

    natiny.window.bind(window, function()
        surface.bind(chain[0], function()
            render.clear()
            draw_signs(width, height, natiny.backend.get_time())
        end)
        for level = 1, LEVELS do
            pass(shrink, level - 1, level)
        end
        for level = LEVELS, 2, -1 do
            pass(grow, level, level - 1)
        end
        material.set_constant(show, "strength", input.get_key_down(input.KEY_SPACE) and 0 or 2.4)
        material.bind(show, function()
            render.surface(chain[0], 0, 0)
        end)
    end)
end)
