-- The background. Nearer layers scroll faster, which gives it depth.
local view = require("view")

local WIDTH, HEIGHT = view.WIDTH, view.HEIGHT
local NEBULA_HEIGHT = 720
local STAR_TINTS = { { 1, 1, 1 }, { 0.7, 0.82, 1 }, { 1, 0.85, 0.75 } }

local sky = {}

---Spreads values from 0 to 1 with no pattern, and gives the same one for the same star.
local function scatter(star, property)
    return math.sin(star * 127.1 + property * 311.7) * 43758.5 % 1
end

local function each_star(time, first, last, speed, draw)
    for star = first, last do
        local nearness = 0.6 + 0.8 * scatter(star, 1)
        local y = (scatter(star, 2) * 700 + time * speed * nearness) % 700 - 80
        draw(scatter(star, 3) * WIDTH, y, nearness, STAR_TINTS[star % #STAR_TINTS + 1])
    end
end

---@param time number Seconds of flight.
function sky.draw(time)
    -- The two copies overlap a little, so that rounding never opens a gap between them.
    local seam = time * 9 % NEBULA_HEIGHT
    for _, y in ipairs({ seam - NEBULA_HEIGHT / 2, seam + NEBULA_HEIGHT / 2 }) do
        view.sprite("nebula", WIDTH / 2, y, WIDTH + 2, NEBULA_HEIGHT + 1)
    end

    each_star(time, 1, 260, 12, function(x, y, nearness, tint)
        local twinkle = 0.75 + 0.25 * math.sin(time * 3 + x)
        view.sprite("glow", x, y, 3.2 * nearness, 3.2 * nearness, tint, twinkle * nearness)
    end)
    each_star(time, 261, 280, 16, function(x, y, nearness, tint)
        local size = (26 + 5 * math.sin(time * 2 + x)) * nearness
        view.sprite("flare", x, y, size, size, tint)
    end)

    local pass = time * 19 + 300
    local side = pass // (HEIGHT + 500) % 2 == 0 and 0.8 or 0.2
    view.sprite("planet", WIDTH * side, pass % (HEIGHT + 500) - 130, 440, 240, { 0.85, 0.8, 0.9 })

    each_star(time, 281, 304, 330, function(x, y, nearness, tint)
        view.sprite("glow", x, y, 2.4, 46 * nearness, tint, 0.3 * nearness)
    end)
end

return sky
