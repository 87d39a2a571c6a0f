-- The far layers, which repeat sideways. They are grey, and each map tints them.
local natiny = require("natiny")
local Pixels = require("pixels")

local WIDTH, HEIGHT = 512, 288
local GREYS = { "#b4b4b4", "#c3c3c3", "#d2d2d2", "#e1e1e1", "#f0f0f0", "#ffffff" }

---Octaves of noise that repeats across the picture, the first with `period` humps.
local function rolling(x, y, period, seed)
    local sum = 0
    for octave = 0, 3 do
        local cells = period << octave
        local wave = natiny.noise.tiling(x / WIDTH * cells, y / WIDTH * cells + 0.4, cells, 0, seed)
        sum = sum + wave / 2 ^ octave
    end
    return sum
end

---Mist gathers towards the bottom, in dithered bands.
local function misty(x, y, top)
    return Pixels.pick(GREYS, (y - top) / 90 + (x + y) % 2 * 0.04)
end

local painters = {}

function painters.clouds(x, y)
    local thickness = rolling(x, y * 6, 3, 5) - ((y - 85) / 75) ^ 2
    return thickness > 0.2 and "#ffffff70" or thickness > 0.08 and "#ffffff38" or nil
end

function painters.peaks(x, y)
    local function ridge(at)
        local crest = math.abs(natiny.noise.tiling(at / 128, 0.4, 4, 0, 6))
        return 106 + 110 * crest + 22 * rolling(at, 0, 8, 2)
    end
    local top = ridge(x)
    if y > top then
        local slope = x + (y - top) * 0.5 + 9 * rolling(x, y, 24, 3)
        local lit = ridge(slope + 9) > ridge(slope - 9) and y < top + 26 + 30 * rolling(x, y, 16, 4)
        return lit and GREYS[6] or misty(x, y, 112)
    end
end

---Returns a painter of a hill with a fir about every `gap` pixels.
local function firs(ground, gap, tallest, seed)
    return function(x, y)
        local inside = y > ground + 26 * rolling(x, 0, 3, seed)
        for index = x // gap - 2, x // gap + 2 do
            local chance = natiny.noise.perlin(index % (WIDTH // gap) * 7.31, 0.5, 0.5, seed)
            local trunk = math.floor((index + chance) * gap)
            local down = y - ground - 26 * rolling(trunk, 0, 3, seed) + tallest * (0.65 + chance)
            local tier = tallest / 8
            inside = inside or math.abs(x - trunk) < down * 0.17 + down % tier * 0.45 and down > 0
        end
        return inside and misty(x, y, ground - 25) or nil
    end
end

painters.woods = firs(196, 8, 28, 7)
painters.firs = firs(232, 32, 72, 11)

function painters.cavern(x, y)
    local spikes = (1 - math.abs(rolling(x, 0, 12, 8))) ^ 5
    local open = 105 - 80 * spikes + 60 * rolling(x, y / 2, 4, 9) - math.abs(y - 150)
    return open < 0 and Pixels.pick(GREYS, 1 + open / 45 + (x + y) % 2 * 0.04) or nil
end

return function()
    for name, paint in pairs(painters) do
        Pixels.new(WIDTH, HEIGHT, paint):save(name .. ".png")
    end
end
