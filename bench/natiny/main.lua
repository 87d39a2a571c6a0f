-- The drawing workloads in Natiny. It prints the milliseconds a frame and the red in the last one.

local natiny = require("natiny")
local render = natiny.render
local scene = dofile("bench/scene.lua")
local WIDTH, HEIGHT, SIDE = scene.WIDTH, scene.HEIGHT, scene.SIDE

assert(natiny.backend.init())
local window = natiny.window.create("benchmark", WIDTH, HEIGHT)

---@param red number
---@return NatinyTexture
local function make_sprite(red)
    local image = natiny.image.create(SIDE, SIDE)
    for i = 0, SIDE * SIDE - 1 do
        natiny.image.set_pixel(image, i % SIDE, i // SIDE, red, i % SIDE / SIDE, i // SIDE / SIDE)
    end
    return natiny.texture.from_image(image)
end

---@return NatinyFont
local function make_font()
    return natiny.font.create(natiny.resource.load(scene.FONT), 12)
end

---Each sets its scene up and returns a function that draws a frame of it.
---@type table<string, fun(): function>
local workloads = {}

function workloads.sprites()
    local sprite = make_sprite(1)
    local all_xs, all_ys, all_vxs, all_vys = scene.scatter(100000)
    return function()
        local draw, xs, ys, vxs, vys = render.texture, all_xs, all_ys, all_vxs, all_vys
        local texture, width, height, side = sprite, WIDTH + 0.0, HEIGHT + 0.0, SIDE
        for i = 1, #xs do
            local x, y = xs[i] + vxs[i], ys[i] + vys[i]
            xs[i], ys[i] = x, y
            if x < 0 or x > width then
                vxs[i] = -vxs[i]
            end
            if y < 0 or y > height then
                vys[i] = -vys[i]
            end
            draw(texture, x, y, side, side)
        end
    end
end

---@param xs number[]
---@param ys number[]
---@param vxs number[]
---@param vys number[]
local function move(xs, ys, vxs, vys)
    local width, height = WIDTH + 0.0, HEIGHT + 0.0
    for i = 1, #xs do
        local x, y = xs[i] + vxs[i], ys[i] + vys[i]
        xs[i], ys[i] = x, y
        if x < 0 or x > width then
            vxs[i] = -vxs[i]
        end
        if y < 0 or y > height then
            vys[i] = -vys[i]
        end
    end
end

---The same sprites through one call.
function workloads.bulk()
    local sprite = make_sprite(1)
    local xs, ys, vxs, vys = scene.scatter(100000)
    local sprites = { x = xs, y = ys }
    return function()
        move(xs, ys, vxs, vys)
        render.sprites(sprite, sprites)
    end
end

---That call without Lua's arithmetic: the sprites go to and fro between two prepared places.
function workloads.bulk_alone()
    local sprite = make_sprite(1)
    local xs, ys, vxs, vys = scene.scatter(100000)
    local shown = { x = table.move(xs, 1, #xs, 1, {}), y = table.move(ys, 1, #ys, 1, {}) }
    local other = { x = xs, y = ys }
    move(xs, ys, vxs, vys)
    return function()
        shown, other = other, shown
        render.sprites(sprite, shown)
    end
end

function workloads.mixed()
    local font, sprites = make_font(), {}
    for i = 1, 8 do
        sprites[i] = make_sprite(i / 8)
    end
    local xs, ys = scene.scatter(20000)
    return function()
        local draw = render.texture
        for i = 1, #xs do
            draw(sprites[i % 8 + 1], xs[i], ys[i], SIDE, SIDE)
            if i % 10 == 0 then
                render.rectangle(xs[i], ys[i] - 4, 16, 2)
                render.text(font, xs[i], ys[i] + SIDE, "label")
            end
        end
    end
end

function workloads.text()
    local font, number = make_font(), 100000
    return function()
        for line = 0, 200 * scene.SCALE - 1 do
            number = number + 1
            render.text(font, line // 100 % 2 * 640, line % 100 * 7, scene.LINE .. number)
        end
    end
end

function workloads.crowd()
    local count, camera = 500 * scene.SCALE, natiny.camera.create()
    local prefab = natiny.prefab.load(natiny.resource.from_data((require("crowd"))))
    local columns = math.ceil(math.sqrt(count * 3.2))
    natiny.camera.set_clip(camera, 1, 1000)
    natiny.entity.set_position(camera, natiny.SPACE_WORLD, columns, columns / 2, columns * 1.1)
    for i = 0, count - 1 do
        local dancer = natiny.prefab.spawn(prefab)
        local x, y = i % columns * 2, i // columns * 3.2
        natiny.entity.set_position(dancer, natiny.SPACE_WORLD, x, y, 0)
        natiny.animation.play(dancer)
        natiny.animation.seek(dancer, i * 0.618)
    end
    return function()
        natiny.camera.bind(camera)
        render.tag("model")
    end
end

if arg[1] == "hello" then
    natiny.window.bind(window, function()
        render.clear()
        render.rectangle(600, 320, 80, 80)
    end)
    if arg[2] == "proof" then
        print(scene.sum_red(natiny.image.get_data(natiny.window.read_pixels(window))))
    end
    return
end

local draw_frame = workloads[arg[1]]()
local frame, start = 0, 0.0
natiny.backend.loop(function()
    if frame == scene.SKIPPED then
        start = natiny.backend.get_time()
    elseif frame == scene.SKIPPED + scene.TIMED then
        local elapsed = natiny.backend.get_time() - start
        local pixels = natiny.image.get_data(natiny.window.read_pixels(window))
        print(elapsed * 1000 / scene.TIMED, scene.sum_red(pixels))
        return natiny.backend.quit()
    end
    frame = frame + 1
    natiny.window.bind(window)
    render.clear()
    draw_frame()
    natiny.window.unbind()
end)
