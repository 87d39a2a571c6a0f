-- Parts of buildings. Each stands at the origin, runs along X and faces +Z.
local Shape, s = require("shape"), require("stock")
local at, shade = Shape.at, Shape.shade

local masonry = {}

---A box that is solid as well as seen.
---@param shape Solid
---@param color Paint
---@param base Point
---@param size Point
---@param hidden string?
function masonry.block(shape, color, base, size, hidden)
    shape:box(color, base, size, hidden or "-y")
    s.walls:box(s.WHITE, base, size)
end

---@param height number
function masonry.column(height)
    local neck = height - 0.42
    s.paint:box(s.CREAM, { 0, 0, 0 }, { 0.56, 0.2, 0.56 }, "-y")
    s.paint:lathe(s.CREAM, 10, {
        0.26, 0.2, 0.26, 0.28, 0.195, 0.33, 0.19, height * 0.4, 0.155, neck - 0.06,
        0.2, neck - 0.03, 0.165, neck, 0.19, neck + 0.15, 0.3, neck + 0.28,
    })
    s.paint:box(s.CREAM, { 0, height - 0.14, 0 }, { 0.64, 0.14, 0.64 })
    s.walls:prism(s.WHITE, 6, { 0.23, 0, 0.23, height })
end

---The wall above a round arch that springs from the origin's height, with its striped stones.
---@param shape Solid
---@param color Pigment
---@param radius number
---@param height number
---@param depth number
function masonry.arch(shape, color, radius, height, depth)
    local stones, ring = 13, 0.17 + 0.09 * radius
    local function point(reach, stone, z)
        local angle = math.pi * stone / stones
        return { -reach * math.cos(angle), reach * math.sin(angle), z }
    end
    for stone = 1, stones do
        local tint = shade(stone % 2 == 0 and s.CLAY or s.CREAM, 1 + Shape.jitter(0.03))
        local out, left, right = depth / 2 + 0.03, stone - 1, stone
        s.paint:face(tint, point(radius, left, -out), point(radius, right, -out),
            point(radius, right, out), point(radius, left, out))
        for turn = 0, 180, 180 do
            at({ 0, 0, 0 }, turn, function()
                local a, b = point(radius, left, depth / 2), point(radius, right, depth / 2)
                local c, d = { b[1], height, b[3] }, { a[1], height, a[3] }
                shape:face(color, a, b, c, d)
                s.walls:face(s.WHITE, a, b, c, d)
                s.paint:face(tint, point(radius, left, out), point(radius, right, out),
                    point(radius + ring, right, out), point(radius + ring, left, out))
            end)
        end
    end
end

---A row of arches on columns, 3 m apart and 4.5 m high.
---@param bays integer
---@param color Pigment
function masonry.arcade(bays, color)
    for i = 0, bays do
        local x = (i - bays / 2) * 3
        at({ x, 0, 0 }, 0, masonry.column, 2.5)
        local inner = (i > 0 and "-x" or "") .. (i < bays and "+x" or "")
        masonry.block(s.plaster, color, { x, 2.5, 0 }, { 0.5, 2, 0.5 }, "-y +y" .. inner)
        if i > 0 then
            at({ x - 1.5, 2.5, 0 }, 0, masonry.arch, s.plaster, color, 1.25, 2, 0.5)
        end
        at({ x, 3.85, 0.25 }, { 90, 0, 0 }, function()
            s.glaze:lathe(s.BLUE, 10, { 0.2, 0, 0.17, 0.04, 0, 0.05 })
        end)
    end
    s.paint:box(s.CREAM, { 0, 4.4, 0 }, { bays * 3 + 0.6, 0.1, 0.62 })
    masonry.block(s.paint, s.CREAM, { 0, 4.5, 0 }, { bays * 3 + 0.8, 0.12, 0.8 }, "")
end

---A rail 0.95 m high, on balusters.
---@param length number
function masonry.balustrade(length)
    local count = math.floor(length / 0.36)
    for i = 1, count do
        at({ length * ((i - 0.5) / count - 0.5), 0, 0 }, 0, function()
            s.paint:lathe(s.CREAM, 5, { 0.05, 0.12, 0.105, 0.32, 0.045, 0.62, 0.07, 0.83 })
        end)
    end
    s.paint:box(s.CREAM, { 0, 0, 0 }, { length, 0.12, 0.28 }, "-y")
    s.paint:box(s.CREAM, { 0, 0.83, 0 }, { length, 0.12, 0.32 })
    s.walls:box(s.WHITE, { 0, 0, 0 }, { length, 0.95, 0.32 })
end

---@param height number
function masonry.pedestal(height)
    masonry.block(s.ashlar, s.CREAM, { 0, 0, 0 }, { 0.56, height - 0.12, 0.56 }, "-y +y")
    masonry.block(s.paint, s.CREAM, { 0, height - 0.12, 0 }, { 0.7, 0.12, 0.7 }, "")
end

---A round-headed panel in a stone frame, flat on a wall: a window or a door.
---@param shape Solid
---@param color Pigment
---@param width number
---@param height number
function masonry.opening(shape, color, width, height)
    local function outline(radius, z)
        local corners = { { -radius, 0, z }, { radius, 0, z } }
        for i = 0, 8 do
            local angle = math.pi * i / 8
            local y = height - width / 2 + radius * math.sin(angle)
            corners[#corners + 1] = { radius * math.cos(angle), y, z }
        end
        return corners
    end
    local back, inner = outline(width / 2, 0.02), outline(width / 2, 0.1)
    local outer = outline(width / 2 + 0.14, 0.08)
    shape:face(color, table.unpack(back))
    for i = 2, #back do
        local next_one = i % #back + 1
        s.paint:face(s.CREAM, inner[i], outer[i], outer[next_one], inner[next_one])
        s.paint:face(s.SAND, back[i], inner[i], inner[next_one], back[next_one])
    end
end

---A window with its shutters open.
function masonry.window()
    masonry.opening(s.glaze, { 0.1, 0.15, 0.22 }, 0.9, 1.7)
    s.paint:box(s.CREAM, { 0, 0, 0.03 }, { 0.05, 1.7, 0.03 }, "-y +y -z")
    s.paint:box(s.CREAM, { 0, 1.2, 0.03 }, { 0.9, 0.05, 0.035 }, "-x +x -z")
    s.paint:box(s.CREAM, { 0, -0.1, 0.1 }, { 1.3, 0.1, 0.24 }, "-z")
    for side = -1, 1, 2 do
        at({ 0.58 * side, 0.02, 0.1 }, -side * math.random(5, 25), function()
            s.wood:box(s.TEAL, { 0.22 * side, 0, 0 }, { 0.44, 1.4, 0.05 })
        end)
    end
end

---A tiled roof with four slopes, whose ridge runs along X.
---@param length number
---@param depth number
function masonry.roof(length, depth)
    local x, z, ridge = length / 2, depth / 2, (length - depth) / 2
    s.paint:box(s.CREAM, { 0, -0.25, 0 }, { length - 0.7, 0.17, depth - 0.7 }, "+y")
    s.paint:box(shade(s.CLAY, 0.9), { 0, -0.08, 0 }, { length, 0.08, depth }, "+y")
    for turn = 0, 180, 180 do
        at({ 0, 0, 0 }, turn, function()
            local left, right = { -ridge, z * 0.62, 0 }, { ridge, z * 0.62, 0 }
            s.roof:face(s.WHITE, { -x, 0, z }, { x, 0, z }, right, left)
            s.roof:face(s.WHITE, { x, 0, z }, { x, 0, -z }, right)
            for i = 0, length // 0.5 - 1 do
                s.paint:rod(s.CLAY, { 0.25 - x + i / 2, 0, z + 0.08 },
                    { 0.25 - x + i / 2, 0.22, z - 0.3 }, 0.07, 3)
            end
        end)
    end
end

---A row of pointed battlements.
---@param length number
function masonry.battlements(length)
    local count = math.floor(length / 1.05)
    s.paint:box(s.CREAM, { 0, -0.16, 0 }, { length + 0.16, 0.16, 0.76 })
    for i = 0, count do
        at({ (length - 0.55) * (i / count - 0.5), 0, 0 }, 0, function()
            s.ashlar:prism(s.SAND, 4, { 0.38, 0, 0.38, 0.6 })
            s.paint:prism(s.CLAY, 4, { 0.44, 0.6, 0, 0.95 })
        end)
    end
end

---A bell tower with a tiled dome.
---@param height number To the floor of its belfry.
function masonry.tower(height)
    masonry.block(s.ashlar, s.SAND, { 0, 0, 0 }, { 4, height, 4 }, "-y +y -z +x")
    s.walls:box(s.WHITE, { 0, height + 3, 0 }, { 3.6, 1, 3.6 })
    s.paint:box(s.SAND, { 0, 0, 0 }, { 3.9, height, 3.9 }, "-y +y +z -x")
    for turn = 0, 270, 90 do
        at({ 0, height, 0 }, turn, function()
            s.plaster:box(s.OCHRE, { 1.3, 0, 1.3 }, { 1, 3.2, 1 }, "-y +y")
            at({ 0, 1.6, 1.55 }, 0, masonry.arch, s.plaster, s.OCHRE, 0.8, 1.6, 0.5)
            s.tiles:box(s.WHITE, { 0, -0.75, 2.01 }, { 4.04, 0.6, 0.02 }, "-z")
            at({ 0, -3.4, 2 }, 0, masonry.opening, s.glaze, { 0.1, 0.15, 0.22 }, 0.6, 1.7)
            at({ 1.75, 3.4, 1.75 }, 0, function()
                s.paint:lathe(s.CREAM, 6, { 0.2, 0, 0.1, 0.2, 0.2, 0.4, 0, 0.95 })
            end)
        end)
    end
    at({ 0, height, 0 }, 0, function()
        masonry.block(s.paint, s.CREAM, { 0, -0.15, 0 }, { 4.4, 0.25, 4.4 }, "")
        s.paint:box(s.CREAM, { 0, 3.15, 0 }, { 4.1, 0.25, 4.1 })
        s.paint:prism(s.CREAM, 8, { 1.75, 3.4, 1.75, 3.85, 0, 3.9 })
        s.glaze:lathe(s.TEAL, 20, {
            1.5, 3.85, 1.64, 4.3, 1.58, 4.8, 1.33, 5.3, 0.9, 5.72, 0.4, 6.02, 0.1, 6.35,
        })
        s.brass:ball(s.GOLD, { 0, 6.5, 0 }, 0.2, 8)
        s.brass:lathe(s.GOLD, 5, { 0.06, 6.6, 0, 7.5 })
        s.brass:lathe(s.GOLD, 12, { 0, 1.5, 0.6, 1.2, 0.42, 1.5, 0.33, 2, 0.06, 2.3, 0.05, 3.2 })
    end)
end

return masonry
