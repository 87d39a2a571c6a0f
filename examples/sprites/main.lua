-- A sprite stress test: a shoal of turning, tinted, animated fish.
-- Up and Down double and halve it. Space switches between one call for all and a call for each.

local natiny = require("natiny")
local render, input, color = natiny.render, natiny.input, natiny.color

local WIDTH, HEIGHT = 1280, 720
local FRAMES, FRAME_W, FRAME_H = 8, 64, 32
local FEWEST, MOST = 125, 512000

assert(natiny.backend.init())
local window = natiny.window.create("Sprites", WIDTH, HEIGHT)
natiny.window.set_resolution(window, WIDTH, HEIGHT)
local font = natiny.font.create_builtin(18)

---Draws a white fish in each frame of one beat of its tail.
---@return NatinyTexture
local function make_sheet()
    local surface = natiny.surface.create(FRAMES * FRAME_W, FRAME_H)
    natiny.surface.bind(surface, 0, function()
        render.clear(1, 1, 1, 0)
        render.set_smooth(true)
        render.translate(0, FRAME_H / 2)
        for frame = 1, FRAMES do
            local beat = math.sin(frame / FRAMES * 2 * math.pi) * 5
            render.set_color(0.7, 0.7, 0.7)
            render.polygon({ 24, 0, 3, beat - 9, 9, beat, 3, beat + 9 })
            render.polygon({ 46, 0, 33, -14, 37, 0, 33, 14 })
            render.set_color(1, 1, 1)
            render.ellipse(39, 0, 22, 7)
            render.translate(FRAME_W, 0)
        end
    end)
    local image = natiny.surface.read_pixels(surface)
    local texture = natiny.texture.from_image(image) -- Unlike a surface, it has mipmaps.
    natiny.image.destroy(image)
    natiny.surface.destroy(surface)
    return texture
end

local sheet = make_sheet()
local fish = { x = {}, y = {}, rotation = {}, scale = {}, color = {}, frame = {} }
fish.frame_w, fish.frame_h = FRAME_W, FRAME_H
local radii, angles = {}, {}
local count, in_bulk, time, frame_time = 0, true, 0, 1 / 60

---Makes a shoal of three spiral arms. The more fish it has, the smaller they are.
---@param wanted integer
local function hatch(wanted)
    count = wanted
    for i = 1, count do
        local near, out = i / count, math.random() -- Later fish are drawn over earlier ones.
        local stray = (math.random() - math.random()) * (math.random() < 0.2 and 3 or 0.55)
        local hue = math.random() < 0.04 and 25 or 165 + out * 70 + stray * 20
        local tint = color.from_hsv(hue, 0.85 - near * 0.45, 0.3 + near * 0.7)
        radii[i], angles[i] = 50 + out * 700, i % 3 * 2 * math.pi / 3 - out * 4.5 + stray
        fish.scale[i] = (0.4 + near ^ 3) * (0.6 + out) * 4 / count ^ 0.33
        fish.color[i] = math.floor(tint.r * 255) << 24
            | math.floor(tint.g * 255) << 16
            | math.floor(tint.b * 255) << 8
            | 255
    end
end

local function swim()
    local xs, ys, rotations, frames = fish.x, fish.y, fish.rotation, fish.frame
    local sin, cos, beat = math.sin, math.cos, math.floor(time * 14)
    for i = 1, count do
        local angle = angles[i] + time * 0.22
        local sway = angle * 5 + time + radii[i] * 0.02
        local radius = radii[i] * (1 + 0.04 * sin(sway))
        xs[i], ys[i] = cos(angle) * radius, sin(angle) * radius
        rotations[i], frames[i] = angle * 57.3 + 90 - 20 * cos(sway), beat + i
    end
end

local function draw_one_by_one()
    for i = 1, count do
        local rgb, left = fish.color[i], fish.frame[i] % FRAMES * FRAME_W
        local x, y, turn = fish.x[i], fish.y[i], fish.rotation[i]
        local w, h = FRAME_W * fish.scale[i], FRAME_H * fish.scale[i]
        render.set_color((rgb >> 24) / 255, (rgb >> 16 & 255) / 255, (rgb >> 8 & 255) / 255)
        render.region(sheet, left, 0, FRAME_W, FRAME_H, x, y, w, h, w / 2, h / 2, turn)
    end
end

local function draw_figures()
    local calls = natiny.window.get_render_calls(window)
    local figures = "%d sprites   %.1f ms   draw calls: %d"
    render.set_color(0, 0.02, 0.06, 0.8)
    render.rounded_rectangle(16, 16, 420, 68, 10)
    render.set_color(1, 1, 1)
    render.text(font, 32, 26, figures:format(count, frame_time * 1000, calls))
    render.set_color(0.55, 0.75, 0.85)
    local way = in_bulk and "one call for all" or "a call for each"
    render.text(font, 32, 52, "Up, Down: how many   Space: " .. way)
end

hatch(8000)

natiny.backend.loop(function(dt)
    time, frame_time = time + dt, frame_time + (dt - frame_time) * 0.1
    if input.get_key_pressed(input.KEY_UP) then
        hatch(math.min(count * 2, MOST))
    elseif input.get_key_pressed(input.KEY_DOWN) then
        hatch(math.max(count // 2, FEWEST))
    elseif input.get_key_pressed(input.KEY_SPACE) then
        in_bulk = not in_bulk
    end
    swim()

    natiny.window.bind(window, function()
        natiny.camera2d.bind({ screen_x = WIDTH / 2, screen_y = HEIGHT / 2 }, function()
            render.circle_gradient(0, 0, 760, color(0.04, 0.24, 0.34), color(0, 0.02, 0.08))
            if in_bulk then
                render.sprites(sheet, fish, count)
            else
                draw_one_by_one()
            end
        end)
        draw_figures()
    end)
end)
