-- A card for each of the finer kinds of 2D drawing. Space turns smooth edges off and on.

local natiny = require("natiny")
local render, color = natiny.render, natiny.color

local WIDTH, HEIGHT, CARD = 960, 640, 290
local ROSE, AMBER = color.parse("#ff5c8a"), color.parse("#ffc857")
local TEAL, VIOLET = color.parse("#3ddbc4"), color.parse("#7a6cff")

assert(natiny.backend.init())
local window = natiny.window.create("Shapes", WIDTH, HEIGHT)
natiny.window.set_resolution(window, WIDTH, HEIGHT)
local font = natiny.font.create_builtin(17)
local time, smooth = 1, true

---@param tips integer
---@param outer number
---@param inner number
---@return number[]
local function star(tips, outer, inner)
    local points = {}
    for i = 1, tips * 2 do
        local radius, angle = i % 2 == 0 and outer or inner, i / tips * math.pi
        points[2 * i - 1], points[2 * i] = radius * math.sin(angle), -radius * math.cos(angle)
    end
    return points
end

local function lines()
    local styles = {
        { ROSE, render.JOIN_MITER },
        { AMBER, render.JOIN_BEVEL | render.CAP_SQUARE },
        { TEAL, render.JOIN_ROUND | render.CAP_ROUND },
    }
    for row, style in ipairs(styles) do
        local y, rise = row * 66 - 132, 16 + 6 * math.sin(time * 2 + row)
        local zigzag = { -96, y + rise, -48, y - rise, 0, y + rise, 48, y - rise, 96, y }
        render.set_color(style[1])
        render.polyline(zigzag, 16, style[2])
    end
end

local function arcs()
    for ring, tint in ipairs({ VIOLET, TEAL, AMBER }) do
        render.set_color(tint:with_alpha(0.15))
        render.circle_outline(0, 0, 120 - ring * 20, 14)
        render.set_color(tint)
        render.arc(0, 0, 120 - ring * 20, -90, 90 + 150 * math.sin(time / ring + ring), 14)
    end
    local bite = 25 + 20 * math.sin(time * 6)
    render.set_color(ROSE)
    render.pie(0, 0, 34, bite, 360 - bite)
end

local function polygons()
    render.rotate(time * 12)
    render.gradient_begin(AMBER, ROSE, 90 - time * 12, function()
        render.polygon(star(7, 80, 40))
    end)
    render.set_color(AMBER)
    render.polygon_outline(star(7, 108, 56), 3)
end

local function ellipses()
    render.circle_gradient(0, 0, 60, TEAL, TEAL:with_alpha(0))
    render.circle(0, 0, 9)
    render.gradient_begin(VIOLET, TEAL, 0)
    for _ = 1, 6 do
        render.rotate(30)
        render.ellipse_outline(0, 0, 102, 36 + 12 * math.sin(time), 2)
    end
    render.gradient_end()
end

local function masks()
    render.mask_begin()
    render.circle(0, 0, 100)
    render.mask_apply(function()
        render.gradient_begin(VIOLET, AMBER, function()
            render.rectangle(-100, -100, 200, 140)
        end)
        render.circle(20, -10 + 20 * math.sin(time), 28)
        for layer = 1, 3 do
            local hills = { 100, 100, -100, 100 }
            for x = -100, 100, 5 do
                hills[#hills + 1] = x
                hills[#hills + 1] = layer * 22 + 11 * math.sin(x / 24 + (time + 2) * layer)
            end
            render.set_color(ROSE:lerp(color(0.12, 0.08, 0.3), layer * 0.28))
            render.polygon(hills)
        end
    end)
    render.set_color(AMBER)
    render.circle_outline(0, 0, 102, 4)
end

local function triangles()
    local vertices, indices = { { x = 0, y = 0 } }, {}
    for i = 1, 12 do
        local tint, angle = color.from_hsv(i * 30, 0.75, 1), i * math.pi / 6
        local radius = 92 + 10 * math.sin(time * 2 + i * math.pi)
        local x, y = radius * math.cos(angle), radius * math.sin(angle)
        vertices[i + 1] = { x = x, y = y, r = tint.r, g = tint.g, b = tint.b }
        table.move({ 0, i, i % 12 + 1 }, 1, 3, #indices + 1, indices)
    end
    render.triangles(nil, vertices, indices)
end

local cards = {
    { "Joins and caps", lines },
    { "Arcs and slices", arcs },
    { "Concave polygons", polygons },
    { "Ellipses and gradients", ellipses },
    { "Masks", masks },
    { "Raw triangles", triangles },
}

natiny.backend.loop(function(dt)
    time = time + dt
    smooth = smooth ~= natiny.input.get_key_pressed(natiny.input.KEY_SPACE)

    natiny.window.bind(window, function()
        render.clear(0.05, 0.05, 0.1)
        render.set_smooth(smooth)
        for i, card in ipairs(cards) do
            render.push(function()
                render.translate(170 + (i - 1) % 3 * 310, 165 + (i - 1) // 3 * 310)
                render.set_color(0.1, 0.1, 0.19)
                render.rounded_rectangle(-CARD / 2, -CARD / 2, CARD, CARD, 18)
                render.set_color(1, 1, 1)
                render.text_box(font, -CARD / 2, 108, CARD, 0, card[1], render.ALIGN_CENTER)
                render.translate(0, -16)
                card[2]()
            end)
        end
    end)
end)
