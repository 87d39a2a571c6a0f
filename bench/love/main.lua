-- The drawing workloads in LÖVE. It prints the milliseconds a frame and the red in the last one.

local graphics = love.graphics
local scene = dofile("bench/scene.lua")
local WIDTH, HEIGHT, SIDE = scene.WIDTH, scene.HEIGHT, scene.SIDE

local function make_sprite(red)
    local pixels = love.image.newImageData(SIDE, SIDE)
    pixels:mapPixel(function(x, y)
        return red, x / SIDE, y / SIDE, 1
    end)
    return graphics.newImage(pixels)
end

local function use_font()
    local bytes = assert(io.open(scene.FONT, "rb")):read("*a")
    graphics.setFont(graphics.newFont(love.filesystem.newFileData(bytes, "font.ttf"), 12))
end

local workloads = {}

function workloads.sprites()
    local sprite = make_sprite(1)
    local xs, ys, vxs, vys = scene.scatter(100000)
    return function()
        local draw = graphics.draw
        for i = 1, #xs do
            local x, y = xs[i] + vxs[i], ys[i] + vys[i]
            xs[i], ys[i] = x, y
            if x < 0 or x > WIDTH then
                vxs[i] = -vxs[i]
            end
            if y < 0 or y > HEIGHT then
                vys[i] = -vys[i]
            end
            draw(sprite, x, y)
        end
    end
end

function workloads.mixed()
    use_font()
    local sprites = {}
    for i = 1, 8 do
        sprites[i] = make_sprite(i / 8)
    end
    local xs, ys = scene.scatter(20000)
    return function()
        local draw = graphics.draw
        for i = 1, #xs do
            draw(sprites[i % 8 + 1], xs[i], ys[i])
            if i % 10 == 0 then
                graphics.rectangle("fill", xs[i], ys[i] - 4, 16, 2)
                graphics.print("label", xs[i], ys[i] + SIDE)
            end
        end
    end
end

function workloads.text()
    use_font()
    local number = 100000
    return function()
        for line = 0, 199 do
            number = number + 1
            graphics.print(scene.LINE .. number, math.floor(line / 100) * 640, line % 100 * 7)
        end
    end
end

local function frame(draw)
    love.event.pump()
    graphics.clear(0, 0, 0, 1)
    draw()
    graphics.present()
end

-- LÖVE's own loop sleeps for a millisecond in every frame, which would count against it.
function love.run()
    return function()
        if arg[2] == "hello" then
            if arg[3] == "proof" then
                graphics.captureScreenshot(function(pixels)
                    print(scene.sum_red(pixels:getString()))
                end)
            end
            frame(function()
                graphics.rectangle("fill", 600, 320, 80, 80)
            end)
            return 0
        end

        local draw = workloads[arg[2]]()
        for _ = 1, scene.SKIPPED do
            frame(draw)
        end
        local start = love.timer.getTime()
        for _ = 1, scene.TIMED do
            frame(draw)
        end
        local elapsed = love.timer.getTime() - start

        graphics.captureScreenshot(function(pixels)
            print(elapsed * 1000 / scene.TIMED, scene.sum_red(pixels:getString()))
        end)
        frame(draw)
        return 0
    end
end
