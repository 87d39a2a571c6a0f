-- The scene from above: a head, the source on its orbit, and the notes spreading from it as rings.
local natiny = require("natiny")

local render = natiny.render

local NIGHT, MIST, WHITE = { 0.035, 0.04, 0.09 }, { 0.55, 0.62, 0.85 }, { 0.95, 0.96, 1 }
local INDIGO, SLATE = { 0.2, 0.2, 0.55 }, { 0.16, 0.19, 0.34 }
local AMBER, TEAL = { 1, 0.68, 0.3 }, { 0.25, 0.9, 0.85 }

local picture = {}
local fonts, spot = {}, nil
local centre_x, centre_y, metre = 0, 0, 0 -- In drawing units; they follow the window.

local function tint(color, alpha)
    render.set_color(color[1], color[2], color[3], alpha or 1)
end

local function label(text, size, x, y, color, align)
    fonts[size] = fonts[size] or natiny.font.create_builtin(size)
    local width, height = natiny.font.measure_text(fonts[size], text)
    tint(color)
    render.text(fonts[size], math.floor(x - width * (align or 0.5)), y - height // 2, text)
end

---A white spot that fades to nothing at its edge.
local function make_spot()
    local image = natiny.image.create(128, 128)
    for y = 0, 127 do
        for x = 0, 127 do
            local inside = math.max(0, 1 - math.sqrt((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 64)
            natiny.image.set_pixel(image, x, y, 1, 1, 1, inside ^ 2.2)
        end
    end
    local texture = natiny.texture.from_image(image)
    natiny.image.destroy(image)
    return texture
end

local function glow(x, y, radius, color, alpha)
    spot = spot or make_spot()
    tint(color, alpha)
    render.texture(spot, x - radius, y - radius, 2 * radius, 2 * radius)
end

local function draw_dial()
    for ring = 1, 5 do
        tint(MIST, ring == 4 and 0.3 or 0.08)
        render.circle_outline(centre_x, centre_y, ring * metre / 2, 1.5)
    end
    for tick = 0, 71 do
        local x, y = math.sin(tick * math.pi / 36), math.cos(tick * math.pi / 36)
        local from, to = 2.5 * metre - (tick % 6 == 0 and 14 or 6), 2.5 * metre
        tint(MIST, 0.4)
        render.line(centre_x + x * from, centre_y + y * from, centre_x + x * to, centre_y + y * to)
    end
    label("AHEAD", 14, centre_x, centre_y - 2.65 * metre, MIST)
    label("BEHIND", 14, centre_x, centre_y + 2.65 * metre, MIST)
    label("LEFT", 14, centre_x - 2.65 * metre, centre_y, MIST, 1)
    label("RIGHT", 14, centre_x + 2.65 * metre, centre_y, MIST, 0)
end

---@param rightward number From -1 to 1: which side the sound is on.
local function draw_head(rightward)
    tint(SLATE)
    render.rounded_rectangle(centre_x - 74, centre_y - 12, 148, 50, 25)
    for side = -1, 1, 2 do
        glow(centre_x + side * 42, centre_y, 90, TEAL, (1 + side * rightward) ^ 2 / 4)
    end
    tint({ 0.72, 0.77, 0.94 })
    local brow = centre_y - 32
    render.triangle(centre_x - 10, brow, centre_x + 10, brow, centre_x, brow - 16)
    render.circle(centre_x, centre_y, 36)
    tint(NIGHT)
    render.rounded_rectangle(centre_x - 40, centre_y - 5, 80, 10, 4)
    for side = -1, 1, 2 do
        tint(NIGHT)
        render.rounded_rectangle(centre_x + side * 41 - 8, centre_y - 19, 16, 38, 7)
        tint(TEAL, 0.6 + 0.4 * side * rightward)
        render.rounded_rectangle(centre_x + side * 43 - 3, centre_y - 13, 6, 26, 3)
    end
end

---@param window NatinyWindow
---@param place_at fun(time: number): number, number
---@param time number
---@param beats number How far the tune has come.
---@param hrtf boolean
function picture.draw(window, place_at, time, beats, hrtf)
    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    centre_x, centre_y, metre = width / 2, height / 2, math.min(width, height) / 5.8
    local function on_screen(seconds_ago)
        local x, z = place_at(time - seconds_ago)
        return centre_x + x * metre, centre_y + z * metre
    end

    render.clear(NIGHT[1], NIGHT[2], NIGHT[3], 1)
    glow(centre_x, centre_y, 6 * metre, INDIGO, 0.7)
    draw_dial()
    for note = 0, 7 do
        local age = (note + beats % 1) / 8
        local x, y = on_screen(2 * age)
        tint(AMBER, 0.8 * (1 - age) ^ 2.5)
        render.circle_outline(x, y, 14 + 2.6 * metre * age, 3 - 1.5 * age)
    end
    for step = 120, 1, -1 do
        local x, y = on_screen(step / 90)
        tint(AMBER, 0.3 * (1 - step / 120) ^ 2)
        render.circle(x, y, 7 * (1 - step / 130))
    end

    local x, y = on_screen(0)
    draw_head((x - centre_x) / (2 * metre))
    glow(x, y, 120 - 30 * (beats % 1), AMBER, 1)
    tint(WHITE)
    render.circle(x, y, 9)

    label("Orbit", 44, 48, 62, WHITE, 0)
    label("Best heard on headphones", 17, 50, 104, MIST, 0)
    label(hrtf and "Binaural" or "Plain stereo", 24, 50, height - 80, hrtf and TEAL or AMBER, 0)
    label("Space switches", 17, 50, height - 50, MIST, 0)
end

return picture
