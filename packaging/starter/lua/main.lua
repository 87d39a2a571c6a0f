-- Steer the comet into the stars, with the arrow keys, WASD, the mouse or a finger.

local natiny = require("natiny")
local input, render = natiny.input, natiny.render

local TITLE = "@TITLE@"
local THRUST = 1800 -- Drawing units a second, each second.
local DRAG = 3 -- How fast the comet slows, a second.
local RADIUS = 18 -- Drawing units.
local TAIL_LENGTH = 40 -- Circles.

assert(natiny.backend.init())
local width, height = 960, 540
local window = natiny.window.create(TITLE, width, height)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
natiny.window.set_samples(window, 4)
local large, small = natiny.font.create_builtin(44), natiny.font.create_builtin(20)

local comet = { x = width * 0.2, y = height * 0.7, dx = 800, dy = -240 }
local tail = {}
local star = { x = 0.72, y = 0.45 } -- As parts of the window, which can change size.
local score = 0

local dust = {}
for i = 1, 120 do
    dust[i] = { x = math.random(), y = math.random(), size = 0.6 + math.random() }
end

---@return integer # 1 while either key is down, and otherwise 0.
local function held(key, other_key)
    return (input.get_key_down(key) or input.get_key_down(other_key)) and 1 or 0
end

---@return number x, number y # Where the player wants to go.
local function steering()
    if input.get_mouse_button_down(input.MOUSE_BUTTON_LEFT) then
        return input.get_mouse_x() - comet.x, input.get_mouse_y() - comet.y
    end
    return held(input.KEY_RIGHT, input.KEY_D) - held(input.KEY_LEFT, input.KEY_A),
        held(input.KEY_DOWN, input.KEY_S) - held(input.KEY_UP, input.KEY_W)
end

---@param dt number
local function update(dt)
    local x, y = steering()
    local push = THRUST * dt / math.max(math.sqrt(x * x + y * y), 1)
    local slowing = math.exp(-DRAG * dt)
    comet.dx, comet.dy = (comet.dx + x * push) * slowing, (comet.dy + y * push) * slowing
    comet.x, comet.y = (comet.x + comet.dx * dt) % width, (comet.y + comet.dy * dt) % height

    table.insert(tail, 1, { x = comet.x, y = comet.y })
    tail[TAIL_LENGTH + 1] = nil

    if (comet.x - star.x * width) ^ 2 + (comet.y - star.y * height) ^ 2 < (RADIUS * 2) ^ 2 then
        score = score + 1
        star = { x = 0.1 + math.random() * 0.8, y = 0.25 + math.random() * 0.6 }
    end
end

---@param time number
local function draw_star(time)
    local x, y = star.x * width, star.y * height
    render.set_color(1, 0.8, 0.3, 0.025)
    for ring = 1, 16 do
        render.circle(x, y, RADIUS + ring * (2.5 + math.sin(time * 3) * 0.4))
    end
    render.set_color(1, 0.85, 0.4)
    render.poly(x, y, 3, RADIUS * 1.2, time * 40)
    render.poly(x, y, 3, RADIUS * 1.2, time * 40 + 60)
end

local function draw_comet()
    for i, point in ipairs(tail) do
        local life = 1 - i / TAIL_LENGTH
        render.set_color(0.55 - life * 0.3, 0.4 + life * 0.45, 1, life * 0.3)
        render.circle(point.x, point.y, RADIUS * (0.3 + life * 0.9))
    end
    render.set_color(0.9, 0.98, 1)
    render.circle(comet.x, comet.y, RADIUS * 0.8)
end

local function draw()
    local time = natiny.backend.get_time()
    render.clear(0.05, 0.06, 0.13)
    for i, speck in ipairs(dust) do
        render.set_color(0.7, 0.8, 1, 0.4 + math.sin(time * 2 + i) * 0.25)
        render.circle(speck.x * width, speck.y * height, speck.size)
    end
    draw_star(time)
    draw_comet()

    render.set_color(1, 1, 1)
    render.text(large, 32, 24, TITLE)
    render.set_color(1, 0.85, 0.4)
    render.text(small, 34, 82, "Stars: " .. score)
    render.set_color(0.55, 0.62, 0.8)
    render.text(small, 34, height - 48, "Steer with the arrow keys, or hold the mouse button")
end

natiny.backend.loop(function(dt)
    if input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    update(dt)
    natiny.window.bind(window, draw)
end)
