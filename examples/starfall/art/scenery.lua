-- The sky, the logo, and the white shapes that the game tints to make light and fire.
local Canvas = require("canvas")
local shapes = require("shapes")

local noise = shapes.noise

local WARM = { { 0.1, 0.04, 0.28 }, { 0.36, 0.08, 0.42 }, { 0.7, 0.2, 0.42 }, { 1, 0.56, 0.45 } }
local COLD = { { 0.03, 0.06, 0.24 }, { 0.04, 0.2, 0.42 }, { 0.08, 0.42, 0.56 }, { 0.2, 0.6, 0.7 } }
local BANDS = { { 0.3, 0.2, 0.5 }, { 0.72, 0.4, 0.52 }, { 0.95, 0.66, 0.55 }, { 1, 0.88, 0.74 } }
local CHROME = { { 1, 1, 0.92 }, { 1, 0.86, 0.35 }, { 1, 0.5, 0.2 }, { 0.95, 0.16, 0.5 } }

---@type table<string, fun(): Canvas>
local scenery = {}

---Rises smoothly from 0 at `from` to 1 at `to`.
local function ramp(from, to, value)
    local t = math.max(0, math.min(1, (value - from) / (to - from)))
    return t * t * (3 - 2 * t)
end

---Picks a colour between those of a list, with `t` from 0 to 1.
---@param colors Color[]
local function gradient(colors, t)
    local position = 1 + math.max(0, math.min(0.9999, t)) * (#colors - 1)
    local a, b, mix = colors[position // 1], colors[position // 1 + 1], position % 1
    return a[1] + (b[1] - a[1]) * mix, a[2] + (b[2] - a[2]) * mix, a[3] + (b[3] - a[3]) * mix
end

---It repeats from top to bottom, and stays dark enough for shots to stand out.
function scenery.nebula()
    local art = Canvas.new(960, 720, 0.4)
    local function cloud(colors, centre, seed)
        art:paint(function(x, y)
            local u, v = x / 240 + seed, y / 240
            local swirl_u, swirl_v = noise(u + 31, v, 3, 3), noise(u + 57, v, 3, 3)
            local spine = centre + 110 * math.sin(v / 3 * 2 * math.pi + seed)
            local body = math.exp(-((x + 150 * swirl_u - spine) / 250) ^ 2)
            local density = body * (0.5 + 0.62 * noise(u + 0.5 * swirl_u, v + 0.5 * swirl_v, 5, 3))
            local r, g, b = gradient(colors, density * density * 1.25)
            return r, g, b, ramp(0, 0.5, density)
        end)
    end
    art:paint(function()
        return 0.015, 0.015, 0.06, 1
    end)
    cloud(COLD, 330, 11)
    cloud(WARM, -300, 4)
    art:paint(function(x, y)
        return 0.02, 0.015, 0.07, 0.7 * ramp(0, 0.5, noise(x / 180 + 80, y / 180, 5, 4))
    end)
    return art
end

function scenery.planet()
    local art = Canvas.new(440, 240, 1.125)
    local radius, tilt, flatness = 104, -0.32, 0.24
    local function untilt(x, y)
        return x * math.cos(tilt) + y * math.sin(tilt), y * math.cos(tilt) - x * math.sin(tilt)
    end
    local function rings(side)
        art:paint(function(x, y)
            local u, v = untilt(x, y)
            local out = math.sqrt(u * u + (v / flatness) ^ 2) / radius
            local alpha = ramp(1.28, 1.4, out) * ramp(2.1, 1.98, out) * (v * side > 0 and 1 or 0)
            local gap = ramp(0.01, 0.05, math.abs(out - 1.76))
            local r, g, b = gradient(BANDS, 0.5 - u / 520)
            return r * 0.8, g * 0.8, b * 0.9, alpha * gap * (0.6 + 0.5 * noise(out * 9, 0.5, 2))
        end)
    end
    rings(-1)
    art:paint(function(x, y)
        local height = math.sqrt(x * x + y * y) - radius
        return 0.6, 0.6, 1, 0.55 * ramp(14, -2, height) ^ 3 * ramp(70, -120, x + y)
    end)
    art:paint(function(x, y)
        local u, v = untilt(x / radius, y / radius)
        local z = math.sqrt(math.max(0, 1 - u * u - v * v))
        local latitude = v - flatness * z + 0.07 * noise(u * 3 / (1 + z), v * 7, 3)
        local r, g, b = gradient(BANDS, 0.52 + 0.9 * noise(0.4, latitude * 4, 3))
        local day = 0.9 * ramp(-0.25, 1, (-0.72 * x - 0.5 * y) / radius + 0.42 * z)
        local air = (1 - z) ^ 3 * (0.15 + day)
        return 0.03 + r * day + 0.2 * air,
            0.025 + g * day + 0.35 * air,
            0.09 + b * day + 0.8 * air,
            art:coverage(math.sqrt(x * x + y * y) - radius)
    end)
    rings(1)
    return art
end

---The strokes of each letter, on a grid 8 wide and 10 high.
local LETTERS = {
    S = { { 8, 0, 1.5, 0, 0, 1.5, 0, 3.7, 1.3, 5, 6.7, 5, 8, 6.3, 8, 8.5, 6.5, 10, 0, 10 } },
    T = { { 0, 0, 8, 0 }, { 4, 0, 4, 10 } },
    A = { { 0, 10, 0, 3, 3, 0, 8, 0, 8, 10 }, { 0, 6.3, 8, 6.3 } },
    R = { { 0, 10, 0, 0, 6.5, 0, 8, 1.5, 8, 4.3, 6.5, 5.8, 0, 5.8 }, { 4.5, 5.8, 8, 10 } },
    F = { { 0, 10, 0, 1.5, 1.5, 0, 8, 0 }, { 0, 5.3, 6, 5.3 } },
    L = { { 0, 0, 0, 8.5, 1.5, 10, 8.4, 10 } },
}

function scenery.logo()
    local art = Canvas.new(640, 112, 1.5)
    local word, unit, advance, slant = "STARFALL", 6, 12, 0.25
    local function letters(x, y)
        local u, v = (x + slant * y) / unit + (#word * advance - 4) / 2, y / unit + 5
        local nearest, first = math.huge, math.floor((u - 4) / advance) + 1
        for i = math.max(1, first), math.min(#word, first + 1) do
            for _, points in ipairs(LETTERS[word:sub(i, i)]) do
                nearest = math.min(nearest, shapes.stroke(2.5, points)(u - (i - 1) * advance, v))
            end
        end
        return nearest * unit
    end
    art:paint(function(x, y)
        return 1, 0.15, 0.55, 0.5 * ramp(18, -4, letters(x, y)) ^ 2
    end)
    art:paint(function(x, y)
        return 0.13, 0.02, 0.2, art:coverage(letters(x - 0.5, y - 2) - 3)
    end)
    art:paint(function(x, y)
        local distance = letters(x, y)
        local r, g, b = gradient(CHROME, 0.5 + y / 76)
        local bevel = ramp(-2.6, -1.6, distance) * (letters(x, y - 0.5) - letters(x, y + 0.5)) * 0.3
        return r + bevel, g + bevel, b + bevel, art:coverage(distance)
    end)
    return art
end

---@param opacity fun(x: number, y: number, radius: number): number Takes -1 to 1 on both axes.
local function white(size, opacity)
    local art = Canvas.new(2, 2, size / 2)
    art:paint(function(x, y)
        return 1, 1, 1, opacity(x, y, math.sqrt(x * x + y * y))
    end)
    return art
end

function scenery.glow()
    return white(64, function(_, _, radius)
        return math.exp(-4.5 * radius * radius) * ramp(1, 0.6, radius)
    end)
end

function scenery.ring()
    return white(160, function(_, _, radius)
        local haze = 0.45 * ramp(0.55, 1, radius) ^ 2
        return ramp(0.98, 0.94, radius) * (haze + ramp(0.88, 0.96, radius))
    end)
end

function scenery.flare()
    return white(96, function(x, y, radius)
        local rays = math.exp(-45 * math.min(math.abs(x), math.abs(y))) * ramp(1, 0, radius)
        return rays + 1.6 * math.exp(-9 * radius) * ramp(1, 0.5, radius)
    end)
end

function scenery.puff()
    return white(64, function(x, y, radius)
        local billow = noise(x * 2.2 + 3, y * 2.2, 3)
        local body = ramp(0.85, 0.1, radius + 0.35 * billow) * ramp(1, 0.8, radius)
        return body * (0.85 + 0.6 * billow)
    end)
end

function scenery.bolt()
    local art = Canvas.new(20, 48)
    art:lamp({ 0.15, 0.85, 1 }, 7, shapes.hull({ 0, -17, 2.6, -11, 0, 17 }))
    return art
end

function scenery.orb()
    local art = Canvas.new(32, 32)
    art:lamp({ 1, 0.2, 0.55 }, 10, shapes.oval(0, 0, 5.5))
    return art
end

return scenery
