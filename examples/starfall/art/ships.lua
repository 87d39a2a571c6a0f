-- The player's ship, its enemies and its pickups, each built up from plates and lamps.
local Canvas = require("canvas")
local shapes = require("shapes")

local around, hull, outline, oval = shapes.around, shapes.hull, shapes.outline, shapes.oval
local pair, polygon, stroke = shapes.pair, shapes.polygon, shapes.stroke

local WHITE = { 0.95, 0.97, 1 }
local STEEL = { 0.56, 0.58, 0.7 }
local IRON = { 0.25, 0.25, 0.36 }
local BLUE = { 0.1, 0.42, 1 }
local CYAN = { 0.2, 0.85, 1 }
local RED = { 1, 0.16, 0.3 }
local AMBER = { 1, 0.6, 0.12 }
local GREEN = { 0.15, 0.8, 0.5 }
local LIME = { 0.65, 1, 0.2 }
local VIOLET = { 0.55, 0.25, 0.85 }
local PINK = { 1, 0.2, 0.65 }

---@type table<string, fun(): Canvas>
local ships = {}

function ships.ship()
    local art = Canvas.new(72, 72)
    art:plate(STEEL, 1.2, pair(stroke(2.4, { 20, -13, 20, 8 })))
    art:plate(WHITE, 4, pair(polygon({ 3, -12, 14, 0, 29, 11, 31, 23, 15, 17, 3, 20 })))
    art:plate(BLUE, 1.2, pair(polygon({ 14, 3, 23, 9.5, 24, 18, 14, 14.5 })))
    art:plate(BLUE, 2, pair(polygon({ 29.5, -2, 32.5, 10, 32.5, 27, 27, 20, 27, 9 })))
    art:plate(IRON, 3, pair(stroke(6, { 8.5, 10, 8.5, 23 })))
    art:plate(STEEL, 3, pair(polygon({ 5, -4, 10, -1, 12.5, 8, 12.5, 19, 5, 21 })))
    art:plate(BLUE, 2, pair(polygon({ 2, -22, 11, -11, 11, -8, 2, -11 })))
    art:plate(WHITE, 7, hull({ 0, -33, 3, -25, 6.5, -6, 6.5, 10, 3, 22, 0, 24 }))
    art:seam(stroke(0.5, { -6, 6, 0, 9, 6, 6 }))
    art:plate(BLUE, 1.5, hull({ 0, 9, 1.8, 13, 1.2, 24, 0, 28 }))
    art:plate({ 0.05, 0.2, 0.4 }, 3.5, oval(0, -7, 3.6, 9))
    art:lamp(CYAN, 3, oval(-0.6, -9, 1, 4))
    art:lamp(CYAN, 4, pair(stroke(2, { 7.5, 25, 9.5, 25 })))
    art:lamp(CYAN, 3, pair(oval(20, -13, 1)))
    return art
end

function ships.dart()
    local art = Canvas.new(52, 56)
    art:plate(IRON, 3, pair(polygon({ 0, -10, 10, -17, 17, -6, 14, 5, 0, 8 })))
    art:plate(RED, 5, pair(polygon({ 16, -25, 23, -8, 20, 7, 12, 20, 13, 2, 9, -10 })))
    art:seam(pair(stroke(0.6, { 11, -7, 22, -3 })))
    art:plate(STEEL, 2, pair(stroke(3.5, { 4.5, -19, 4.5, -10 })))
    art:plate(RED, 7, hull({ 0, -16, 8, -10, 7, 4, 0, 26 }))
    art:plate(IRON, 2, hull({ 0, -8, 4.5, -4, 0, 12 }))
    art:lamp(AMBER, 6, hull({ 0, -4.5, 2.4, -2.5, 0, 7 }))
    art:lamp(AMBER, 4, pair(oval(4.5, -20.5, 1.3)))
    return art
end

function ships.manta()
    local art = Canvas.new(68, 56)
    art:plate(STEEL, 2, hull({ 0, -27, 2.5, -8, 0, 0 }))
    art:plate(IRON, 3, pair(polygon({ 0, -10, 14, -18, 16, -7, 25, -11, 22, 4, 0, 8 })))
    art:plate(GREEN, 6, pair(polygon({ 2, -8, 17, -7, 32, -17, 29, 1, 16, 12, 2, 14 })))
    art:seam(pair(stroke(0.6, { 13, -7, 15, 3, 12, 13 })))
    art:seam(pair(stroke(0.6, { 22, -10, 23, 0, 21, 8 })))
    art:plate(STEEL, 2, pair(polygon({ 4, 10, 10, 10, 9, 18, 3.5, 26, 5, 17 })))
    art:plate(GREEN, 8, oval(0, 2, 8.5, 14))
    art:plate(IRON, 2, oval(0, 5, 5.5))
    art:lamp(LIME, 7, oval(0, 5, 3.2))
    art:lamp(LIME, 3, pair(stroke(1, { 17, 7.5, 26, 0, 28, -9 })))
    return art
end

function ships.saucer()
    local art = Canvas.new(72, 72)
    art:plate(STEEL, 2, pair(stroke(4, { 5, 15, 5, 32 })))
    art:plate(IRON, 8, oval(0, 0, 26))
    art:plate(AMBER, 3.5, around(6, polygon({ 16, -6.5, 26, -11, 32, 0, 26, 11, 16, 6.5 })))
    art:seam(outline(0.6, oval(0, 0, 21)))
    art:lamp(PINK, 3.5, around(6, oval(25.5, 0, 1.3)))
    art:plate(STEEL, 5, oval(0, 0, 15))
    art:seam(around(12, stroke(0.6, { 11, 0, 15, 0 })))
    art:plate({ 0.35, 0.04, 0.25 }, 9, oval(0, 0, 10))
    art:lamp(PINK, 10, oval(0, 0, 5))
    return art
end

function ships.mothership()
    local art = Canvas.new(232, 144, 1.375)
    art:plate(STEEL, 5, pair(stroke(12, { 20, -58, 20, -30 })))
    art:lamp(PINK, 7, pair(stroke(3, { 17, -63, 23, -63 })))
    art:plate(STEEL, 2.5, pair(stroke(5, { 52, 0, 52, 42 })))
    art:plate(IRON, 8, hull({ 0, -46, 40, -48, 84, -30, 90, 6, 60, 22, 0, 30 }))
    for x = 34, 76, 7 do
        art:seam(pair(stroke(2, { x, -44, x, -20 })))
    end
    art:plate(VIOLET, 9, pair(polygon({ 22, -34, 60, -26, 86, -10, 74, 14, 44, 26, 22, 18 })))
    art:seam(pair(stroke(0.9, { 38, -31, 42, -16, 66, -12, 70, 15 })))
    art:plate(VIOLET, 11, pair(polygon({ 88, -60, 110, -24, 108, 18, 84, 66, 86, 16, 76, -22 })))
    art:plate(STEEL, 3, pair(polygon({ 91, -34, 100, -18, 99, 12, 92, 28, 92, 8, 87, -18 })))
    art:lamp(PINK, 6, pair(stroke(1.8, { 93, -19, 95.5, -8, 95.5, 10 })))
    art:plate(STEEL, 8, pair(oval(52, 5, 10)))
    art:lamp(AMBER, 8, pair(oval(52, 5, 3.5)))
    art:plate(STEEL, 5, pair(polygon({ 10, 20, 28, 16, 26, 44, 11, 68, 14, 44 })))
    art:plate(VIOLET, 16, hull({ 0, -56, 14, -48, 31, -16, 27, 18, 10, 42, 0, 46 }))
    art:seam(pair(stroke(0.9, { 0, -34, 10, -32, 19, -38 })))
    art:plate(IRON, 4, oval(0, 2, 19))
    art:plate(STEEL, 2, around(8, polygon({ 14, -3, 21, -4, 21, 4, 14, 3 })))
    art:lamp(PINK, 22, oval(0, 2, 10))
    return art
end

function ships.rock()
    local art = Canvas.new(72, 72, 1.5)
    local craters = { oval(-9, -7, 8), oval(12, 6, 6), oval(-3, 16, 4.5), oval(9, -16, 3.5) }
    local function edge(x, y)
        return math.sqrt(x * x + y * y) - 29 - 9 * shapes.noise(x / 24 + 5, y / 24, 3)
    end
    local function height(x, y)
        local level = 4.6 * math.sqrt(math.max(0, 1 - edge(x, y)))
        for _, crater in ipairs(craters) do
            level = level + 1.3 * math.atan(crater(x, y) * 0.7)
        end
        return level + 2 * shapes.noise(x / 9, y / 9, 3)
    end
    art:paint(function(x, y)
        local dx = height(x - 0.5, y) - height(x + 0.5, y)
        local dy = height(x, y - 0.5) - height(x, y + 0.5)
        local size = math.sqrt(dx * dx + dy * dy + 1)
        local r, g, b = Canvas.shade({ 0.58, 0.49, 0.47 }, dx / size, dy / size, 0)
        return r, g, b, art:coverage(edge(x, y))
    end)
    return art
end

local function pickup(color, ...)
    local art = Canvas.new(44, 44)
    local frame = hull({ 0, -15, 13, -7.5, 13, 7.5, 0, 15 })
    art:plate({ color[1] * 0.3, color[2] * 0.3, color[3] * 0.3 }, 12, frame)
    art:lamp(color, 6, outline(1.8, frame))
    for _, mark in ipairs({ ... }) do
        art:lamp(color, 3, mark)
    end
    return art
end

function ships.power()
    return pickup(AMBER, polygon({ 3, -9, 1.5, -2, 5.5, -2, -3, 9, -1.5, 2, -5.5, 2 }))
end

function ships.shield()
    return pickup(CYAN, hull({ 0, -7.5, 6, -5, 5, 3, 0, 8 }))
end

function ships.life()
    return pickup(LIME, stroke(3.5, { -5, 0, 5, 0 }), stroke(3.5, { 0, -5, 0, 5 }))
end

return ships
