-- The facts of the drawing workloads, which Natiny and LÖVE both read. Lua 5.1 must accept it.

local scene = {
    WIDTH = 1280,
    HEIGHT = 720,
    SKIPPED = 5, -- Frames before the clock starts.
    TIMED = tonumber(os.getenv("BENCH_FRAMES") or 40),
    SCALE = tonumber(os.getenv("BENCH_SCALE") or 1), -- Times the usual size.
    SIDE = 8, -- Of a sprite.
    FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    LINE = "The quick brown fox jumps over the lazy dog while five boxing wizards jump fast ",
}

local state = 1

---Park and Miller's generator, which doubles compute exactly, so that every Lua agrees.
---@return number
local function random()
    state = state * 16807 % 2147483647
    return state / 2147483647
end

---Returns the places and velocities of `count` sprites, at the usual size.
---@param count integer
---@return number[] xs, number[] ys, number[] vxs, number[] vys
function scene.scatter(count)
    local xs, ys, vxs, vys = {}, {}, {}, {}
    for i = 1, count * scene.SCALE do
        xs[i] = random() * scene.WIDTH
        ys[i] = random() * scene.HEIGHT
        vxs[i] = random() * 4 - 2
        vys[i] = random() * 4 - 2
    end
    return xs, ys, vxs, vys
end

---Adds up the red of RGBA bytes, in whole pixels, as proof of what was drawn.
---@param bytes string
---@return number
function scene.sum_red(bytes)
    local sum = 0
    for i = 1, #bytes, 4 do
        sum = sum + bytes:byte(i)
    end
    return sum / 255
end

return scene
