-- Lays out the courtyard. The gate is towards -Z, the house towards +X, and the sea is all around.
-- The game finds its places by the names of empty nodes.
local natiny = require("natiny")
local Glb, Shape, s = require("glb"), require("shape"), require("stock")
local garden, masonry, occlude = require("garden"), require("masonry"), require("occlusion")
local at, block, jitter, shade = Shape.at, masonry.block, Shape.jitter, Shape.shade

local TERRACE, SEA = 1.2, -14 -- Heights.
local ORIGIN = { 0, 0, 0 }

local glb = Glb.new()
local counts = {}

---Adds an empty node, such as "torch3".
---@param kind string
---@param point Point
local function mark(kind, point)
    counts[kind] = (counts[kind] or 0) + 1
    glb:add("nodes", { name = kind .. counts[kind], translation = Shape.locate(point) })
end

---@param drop number How far below the flame its bracket starts.
local function torch(drop)
    s.paint:rod(s.IRON, { 0, -drop, 0 }, { 0, -0.15, 0.3 }, 0.025, 4)
    at({ 0, 0, 0.3 }, 0, function()
        s.brass:lathe(s.GOLD, 7, { 0, -0.45, 0.04, -0.2, 0.13, -0.03, 0, -0.06 })
        mark("torch", { 0, 0.07, 0 })
    end)
end

local function brazier()
    masonry.pedestal(1.1)
    s.brass:lathe(s.GOLD, 12, { 0.2, 1.1, 0.07, 1.2, 0.1, 1.3, 0.33, 1.42, 0.41, 1.6, 0.36, 1.6 })
    s.paint:lathe(s.IRON, 12, { 0.36, 1.59, 0, 1.63 })
    mark("brazier", { 0, 1.65, 0 })
end

local function add_floor()
    local function inlay(point)
        local x, _, z = natiny.vec3(point):unpack()
        local wear = 0.97 + 0.04 * natiny.noise.simplex(x / 3, z / 3, 0, 1)
        return shade({ 0.93, 0.85, 0.72 }, wear)
    end
    block(s.paving, inlay, { 0, -1, 1.5 }, { 24, 1, 21 }, "-y -x +x -z +z")
    at({ 0, 0, 1 }, 0, function()
        s.paving:prism({ 0.85, 0.52, 0.38 }, 8, { 3.7, 0.012, 3.1, 0.012, 2.5, 0.012 })
        s.paint:prism(s.CREAM, 8, { 3.9, 0.012, 3.7, 0.012 })
        garden.fountain()
    end)
    for _, place in ipairs({ { -6, 0, -4.6 }, { 6, 0, -4.6 }, { 6.2, 0, 8.6 } }) do
        at(place, jitter(180) // 45 * 45, garden.orange_tree)
    end
end

---The house: a gallery with torches, and rooms above it. It is built facing +Z.
local function add_house()
    masonry.arcade(7, s.CREAM)
    block(s.plaster, s.CLAY, { 0, 1.2, -3.25 }, { 21, 3.2, 0.5 }, "-y +y -z -x +x")
    block(s.tiles, s.WHITE, { 0, 0, -3.22 }, { 21, 1.2, 0.5 }, "-y -z -x +x")
    s.wood:box(s.OAK, { 0, 4.3, -1.6 }, { 21, 0.1, 2.8 }, "+y -x +x -z +z")
    block(s.plaster, s.OCHRE, { 0, 4.4, -2.4 }, { 21.4, 3.8, 5.2 }, "-y +y -z")
    s.paint:box(s.OCHRE, { 0, 0, -4.2 }, { 21.3, 8.2, 1.4 }, "-y +y +z")
    at({ 0, 8.3, -2.4 }, 0, masonry.roof, 22.5, 6.4)
    for bay = -3, 3 do
        at({ bay * 3, 5.6, 0.2 }, 0, masonry.window)
        s.wood:box(shade(s.OAK, 0.8), { bay * 3 + 1.5, 4.1, -1.6 }, { 0.2, 0.2, 2.8 }, "+y")
        if bay % 2 == 0 then
            s.wood:box(s.CLAY, { bay * 3, 5.25, 0.4 }, { 1.1, 0.25, 0.3 })
            for x = -0.33, 0.34, 0.33 do
                garden.bush({ bay * 3 + x, 5.58, 0.45 }, 0.22, s.RED)
            end
            at({ bay * 3, 2.4, -3 }, 0, torch, 0.55)
        else
            at({ bay * 3, 0, -2.97 }, 0, masonry.opening, s.wood, s.TEAL, 1.4, 2.7)
        end
    end
    at({ -3, 4.62, 0.75 }, 0, function()
        block(s.paint, s.CREAM, { 0, -0.14, 0 }, { 2.4, 0.16, 1.3 }, "")
        at({ 0, 0, 0.45 }, 0, masonry.balustrade, 2.3)
        mark("guitar", { 0, 1.5, -0.5 })
    end)
    for _, x in ipairs({ -7.5, -1.5, 4.5 }) do
        at({ x, 0, 0.7 }, 0, garden.pot, 0.75, x == -1.5 and s.PINK or nil)
    end
    for i = 0, 9 do
        garden.bush({ 1.5 + jitter(0.15) + math.max(i - 6, 0) * 0.55, 0.5 + math.min(i, 7) * 0.58,
            0.4 }, 0.26 + 0.03 * i, s.PINK)
    end
end

---An open arcade with a pergola behind it, which looks over the sea. It is built facing +Z.
local function add_loggia()
    masonry.arcade(7, s.CREAM)
    block(s.ashlar, s.SAND, { 0, 0, -3 }, { 21, 0.85, 0.4 }, "-y +y")
    s.paint:box(s.CREAM, { 0, 0.85, -3 }, { 21, 0.1, 0.54 })
    s.wood:box(s.OAK, { 0, 4.2, -3 }, { 22, 0.22, 0.2 })
    for x = -10.5, 10.5, 1 do
        s.wood:box(s.OAK, { x, 4.42, -2 }, { 0.1, 0.16, 3.2 }, "+z")
    end
    for x = -10.5, 10.5, 5.25 do
        at({ x, 0.95, -3 }, 0, masonry.column, 3.25)
    end
    for _, vine in ipairs({ { 4.5, 6 }, { -4.5, 4 } }) do
        for i = -vine[2], vine[2] do
            local place = { vine[1] + i * 0.55, 4.75 + jitter(0.25) - i % 3 * 0.15, 0.25 }
            garden.bush(place, 0.62 - 0.04 * math.abs(i), s.PINK)
        end
        for y = 2.6, 4.2, 0.5 do
            garden.bush({ vine[1] + jitter(0.15), y, 0.35 }, y * 0.1, s.PINK)
        end
        at({ vine[1], 0, 0.65 }, 0, garden.pot, 0.75)
    end
end

---The raised terrace, with its stairs and six braziers.
local function add_terrace()
    block(s.paving, s.CREAM, { 0, 0, -11.5 }, { 24, TERRACE, 5 }, "-y -x +x -z +z")
    s.ashlar:box(s.SAND, { 0, 0, -9 }, { 24, TERRACE, 0.04 }, "-y -z")
    for step = 1, 6 do
        local z, top = -9 + 0.36 * (6.5 - step), 0.2 * step
        s.tiles:box(s.WHITE, { 0, top - 0.2, z }, { 5.4, 0.16, 0.36 }, "-y +y -z -x +x")
        s.paint:box(s.CREAM, { 0, top - 0.04, z + 0.02 }, { 5.4, 0.04, 0.4 }, "-y -z -x +x")
    end
    s.walls:face(s.WHITE, { -2.7, 0, -6.5 }, { 2.7, 0, -6.5 }, -- Feet find the stairs a ramp.
        { 2.7, 1.2, -8.7 }, { -2.7, 1.2, -8.7 })
    s.walls:box(s.WHITE, { 0, 0, -8.85 }, { 5.4, TERRACE, 0.3 })
    for _, place in ipairs({ { 3, 0, -6.7 }, { 3, TERRACE, -9.2 }, { 8, TERRACE, -9.2 } }) do
        for side = -1, 1, 2 do
            at({ place[1] * side, place[2], place[3] }, 0, brazier)
        end
    end
    for side = -1, 1, 2 do
        block(s.ashlar, s.SAND, { 3 * side, 0, -8 }, { 0.55, 1.3, 2.1 }, "-y +y")
        s.paint:box(s.CREAM, { 3 * side, 1.3, -8 }, { 0.66, 0.1, 2.1 })
        at({ 5.5 * side, TERRACE, -9.2 }, 0, masonry.balustrade, 4.4)
        at({ 10.15 * side, TERRACE, -9.2 }, 0, masonry.balustrade, 3.7)
        at({ 4.6 * side, TERRACE, -12.8 }, 0, garden.pot, 1.1, s.GOLD)
    end
    at({ -11.9, TERRACE, -11.4 }, 90, masonry.balustrade, 4.2)
    block(s.plaster, s.OCHRE, { 12.2, 0, -11.2 }, { 0.4, 6, 4.6 })
end

---The wall with the gate, from the terrace up.
local function add_gatehouse()
    for side = -1, 1, 2 do
        block(s.ashlar, s.SAND, { 7.9 * side, 0, 0 }, { 8.6, 4.2, 0.6 }, "-y +y")
        at({ 7.9 * side, 4.3, 0 }, 0, masonry.battlements, 8.6)
        block(s.ashlar, s.SAND, { 2.7 * side, 0, 0 }, { 2, 7, 1.6 }, "-y +y")
        s.paint:box(s.CREAM, { 2.7 * side, 2.75, 0 }, { 2.14, 0.15, 1.74 })
    end
    at({ 0, 2.9, 0 }, 0, masonry.arch, s.ashlar, s.SAND, 1.7, 4.1, 1.6)
    s.tiles:box(s.WHITE, { 0, 6.2, 0 }, { 7.44, 0.6, 1.64 }, "+y")
    at({ 0, 7.1, 0.5 }, 0, masonry.battlements, 7.5)
    s.paint:box(s.CREAM, { 0, 6.94, -0.35 }, { 7.6, 0.15, 1.1 })
    at({ 0, 5.58, 0.8 }, { 90, 0, 0 }, function() -- A sun, over the arch.
        s.brass:lathe(s.GOLD, 16, { 0.3, 0, 0.25, 0.08, 0, 0.12 })
        for ray = 1, 12 do
            at(ORIGIN, ray * 30, function()
                local tip = { 0, 0.03, 0.48 + ray % 2 * 0.1 }
                s.brass:face(s.GOLD, { 0.08, 0.03, 0.28 }, { -0.08, 0.03, 0.28 }, tip)
            end)
        end
    end)
    at({ -7.6, 0, 0.3 }, 0, masonry.opening, s.tiles, s.WHITE, 1.8, 2.9)
    at({ 8.6, 0, -1.4 }, 0, masonry.tower, 9)
end

---The round balcony beyond the gate.
local function add_lookout()
    s.paving:prism(s.CREAM, 12, { 5, 0.01, 4, 0.01, 2, 0.01, 0, 0.01 })
    s.paint:prism(s.SAND, 12, { 5.6, SEA - 2, 5, 0.01 })
    s.walls:prism(s.WHITE, 12, { 0, 0, 4.7, 0, 4.7, 0.01 })
    for turn = 60, 300, 30 do
        at(ORIGIN, turn, function()
            at({ 0, 0, 4.6 }, 0, masonry.balustrade, 2.5)
            s.walls:box(s.WHITE, { 0, 0, 4.8 }, { 2.7, 4, 0.4 })
        end)
    end
    for turn = 135, 225, 90 do
        at(Shape.around(4.76, 1.9, turn / 360), turn + 180, torch, 1)
    end
    mark("lookout", { 0, 0, -2 })
end

---The wall behind the player's start, the cliff, and unseen fences along the drop.
local function add_bounds()
    at({ 0, 0, 12.2 }, 180, function()
        block(s.plaster, s.OCHRE, { 0, 1.2, 0 }, { 24.4, 3, 0.4 }, "-y +y")
        block(s.tiles, s.WHITE, ORIGIN, { 24.4, 1.2, 0.46 })
        at({ 0, 4.3, 0 }, 0, masonry.roof, 25, 1.3)
        at({ 0, 0, 0.24 }, 0, masonry.opening, s.wood, s.TEAL, 2.2, 3.3)
        for side = -1, 1, 2 do
            at({ 2.2 * side, 0, 0.8 }, 0, garden.pot, 1, s.RED)
        end
    end)
    s.paint:box(s.SAND, { 0, SEA - 1, -0.9 }, { 24.3, 0.95 - SEA, 26.4 }, "-y +y +x")
    s.walls:box(s.WHITE, { -12.3, 0, -1 }, { 0.4, 3.6, 27 })
end

---Trees outside the walls, and islands.
local function add_distance()
    for _, tree in ipairs({ { -6.5, -17, 13 }, { -8.6, -16, 11 }, { -10.6, -17.5, 12.2 },
        { 13.5, -17, 14 }, { -4, 15, 11 }, { 3.5, 15, 12 }, { 5.6, 15.5, 10 } }) do
        at({ tree[1], -1.5, tree[2] }, 0, garden.cypress, tree[3])
    end
    at({ 0, SEA - 1, -16.8 }, 0, function()
        s.paint:box(shade(s.LEAF, 0.8), ORIGIN, { 30, -0.3 - SEA, 5.5 }, "-y")
    end)
    at({ -5.2, TERRACE, -11 }, 150, garden.palm, 6.6)
    at({ -7.8, 0, 7.8 }, 170, garden.palm, 5.6)
end

local function add_islands()
    for seed, isle in ipairs({ { -170, -40, 60, 34 }, { -150, -150, 45, 26 }, { 110, -230, 70, 36 },
        { -210, 90, 80, 45 }, { 150, 60, 130, 50 } }) do
        s.paint:sheet(function(point)
            return point[2] < SEA + 1 and s.SAND or shade({ 0.45, 0.52, 0.3 }, 1 + jitter(0.1))
        end, 20, 7, function(u, v)
            local x, _, z = table.unpack(Shape.around(1 - v, 0, u))
            local rough = 1 + 0.6 * natiny.noise.fractal(x * 1.4, z * 1.4, 0, seed, 3, 0.5)
            local y = SEA - 0.5 + isle[4] * Shape.ramp(-0.1, 1, v) * rough - isle[4] * 0.03
            return { isle[1] + x * isle[3], y, isle[2] + z * isle[3] }
        end)
    end
    s.sea:box({ 0.1, 0.42, 0.62 }, { 0, SEA - 1, 0 }, { 3000, 1, 3000 }, "-y -x +x -z +z")
end

---One leaf of the gate, with its hinge at the origin.
---@param side integer
local function add_door(side)
    for plank = 0, 5 do
        local x = (plank + 0.5) * 1.7 / 6
        local height = 2.95 + math.sqrt(1.7 ^ 2 - (1.7 - x - 0.14) ^ 2)
        s.wood:box(s.BLUE, { -side * x, 0, 0 }, { 1.7 / 6, height, 0.12 }, "-y")
        for y = 0.5, 3, 1.2 do
            s.brass:ball(s.GOLD, { -side * x, y, 0.06 }, 0.05, 5)
        end
    end
    for y = 0.42, 3, 1.2 do
        s.paint:box(s.IRON, { -side * 0.85, y, 0 }, { 1.68, 0.16, 0.14 })
    end
    s.add_node(glb, "door" .. (3 + side) // 2, s.take(), { side * 1.7, TERRACE, -14 })
end

---Banners and strings of flags. Two morph targets, a quarter of a wave apart, ripple them.
local function add_flags()
    local slack = {} -- For each vertex, how far it swings.
    local function hang(top, looseness)
        for i = #slack + 1, #s.cloth.positions do
            slack[i] = math.max(top - s.cloth.positions[i][2], 0) * looseness
        end
    end
    for side = -1, 1, 2 do
        for _, stripe in ipairs({ { s.GOLD, -0.55, 0.1 }, { s.RED, -0.45, 0.45 },
            { s.RED, 0, 0.45 }, { s.GOLD, 0.45, 0.1 } }) do
            s.cloth:sheet(stripe[1], 2, 8, function(u, v)
                local x = stripe[2] + u * stripe[3]
                local drop = (1 - v) * (2.7 - 0.8 * math.abs(x))
                return { 2.85 * side + x, 7.2 - drop, -12.98 + 0.04 * math.cos(x * 12) }
            end)
        end
        hang(7.2, 0.05)
    end
    local colors = { s.RED, s.GOLD, s.TEAL, s.CREAM, s.BLUE, s.ORANGE }
    for _, ends in ipairs({ { -1.5, 7.5 }, { 6, 11 } }) do
        s.cloth:rod(s.OAK, { -9, 4.6, ends[1] }, { -9, 5.7, ends[1] }, 0.04, 5)
        local function line(t, drop)
            local y = 5.6 + 2.4 * t - 2.6 * t * (1 - t) - drop
            return { -9 + 17.8 * t, y, ends[1] + (ends[2] - ends[1]) * t }
        end
        for i = 0, 33 do
            local from, to = i / 34, (i + 1) / 34
            s.cloth:rod(s.IRON, line(from, 0), line(to, 0), 0.008, 3)
            hang(0, 0)
            local tip = line(from + 0.011, 0.45)
            s.cloth:face(colors[i % #colors + 1], line(from, 0), tip, line(from + 0.022, 0))
            hang(line(from + 0.011, 0)[2], 0.35)
        end
    end

    local shapes, targets, weights = s.take(), {}, {}
    for phase = 1, 2 do
        local offsets = {}
        for i, p in ipairs(shapes.cloth.positions) do
            offsets[i] = { 0, 0, slack[i] * math.sin(p[1] * 1.3 + p[2] * 2 + phase * math.pi / 2) }
        end
        targets[phase] = { POSITION = glb:add_accessor(offsets, "float") }
    end
    local node, mesh = s.add_node(glb, "flags", shapes)
    mesh.primitives[1].targets = targets
    for key = 0, 16 do
        table.insert(weights, { math.cos(key * math.pi / 8) })
        table.insert(weights, { math.sin(key * math.pi / 8) })
    end
    glb:add_animation("breeze", 2.2, 17, { { node = node, path = "weights", values = weights } })
end

---@param folder string
return function(folder)
    add_floor()
    at({ 9, 0, 1.5 }, -90, add_house)
    at({ -9, 0, 1.5 }, 90, add_loggia)
    add_terrace()
    at({ 0, TERRACE, -14 }, 0, add_gatehouse)
    at({ 0, TERRACE, -17.5 }, 0, add_lookout)
    add_bounds()
    add_distance()
    local shapes = s.take()
    occlude(shapes)
    s.add_node(glb, "buildings", shapes)

    add_islands()
    s.add_node(glb, "distance", s.take())
    s.water:prism({ 0.16, 0.6, 0.66 }, 16, { 2, 0, 0, 0 })
    s.add_node(glb, "pool", s.take(), { 0, 0.55, 1 })
    add_door(-1)
    add_door(1)
    add_flags()
    glb:save(folder .. "/courtyard.glb")

    local walls = Glb.new()
    walls:add("nodes", { mesh = walls:add_mesh(s.walls, walls:add_material("walls", {})) })
    walls:save(folder .. "/walls.glb")
end
