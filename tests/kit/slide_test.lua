-- Move-and-slide among boxes. Those of a map are in tests/api/tilemap_test.lua.

local natiny = require("natiny")
local checks = require("checks")

local slide = natiny.slide
local test, equal, near = checks.test, checks.equal, checks.near

local function box(x, y, w, h, one_way)
    return { x = x, y = y, w = w, h = h, one_way = one_way }
end

local function check(mover, dx, dy, boxes, expected)
    local x, y, normal_x, normal_y, box_x, box_y = slide.move(mover, dx, dy, nil, boxes)
    near({ x, y, normal_x, normal_y }, expected)
    return box_x, box_y
end

test("a box slides along a floor into a corner, and says what it met", function()
    local hero, floor, wall = box(0, 0, 2, 2), box(-50, 10, 100, 1), box(20, -50, 1, 100)
    check(hero, 3, 4, nil, { 3, 4, 0, 0 })
    check(hero, 15, 20, { floor, wall }, { 15, 8, 0, -1 })
    local box_x, box_y = check(hero, 1e6, 1e6, { hero, floor, wall }, { 18, 8, -1, -1 })
    assert(box_x == wall and box_y == floor)
    check(box(30, 20, 2, 2), -99, -99, { floor, wall }, { 21, 11, 1, 1 })
end)

test("the path is straight, and not one axis after the other", function()
    check(box(0, 0, 1, 1), 10, 10, { box(8, -1, 2, 3), box(-1, 8, 3, 2) }, { 10, 10, 0, 0 })
    check(box(0, 0, 1, 1), 10, 10, { box(5, 5, 1, 1) }, { 10, 4, 0, -1 })
end)

test("a box fits through a gap of its own size", function()
    check(box(0.1, 0, 0.3, 1), 0, 9, { box(-0.9, 3, 1, 1), box(0.4, 3, 1, 1) }, { 0.1, 9, 0, 0 })
end)

test("a one-way box stops only a landing", function()
    local ledge = { box(0, 10, 10, 4, true) }
    check(box(4, 0, 2, 2), 0, 50, ledge, { 4, 8, 0, -1 })
    check(box(4, 20, 2, 2), 0, -20, ledge, { 4, 0, 0, 0 })
    check(box(-5, 11, 2, 2), 20, 0, ledge, { 15, 11, 0, 0 })
    check(box(4, 9, 2, 2), 0, 9, ledge, { 4, 18, 0, 0 })
    check({ x = 4, y = 8, w = 2, h = 2, drop = true }, 0, 9, ledge, { 4, 17, 0, 0 })
end)

test("a box that starts within another is pushed out, but not through a wall", function()
    local tiles = { box(0, 10, 8, 8), box(8, 10, 8, 8) }
    check(box(7.5, 8, 4, 4), 1, 1, tiles, { 8.5, 6, 0, -1 })
    local x = slide.move(box(10, 0, 4, 4), 0, 0, nil, { box(5, -9, 8, 20), box(15, -9, 0.1, 20) })
    near(x, 11)
end)

checks.property("nothing snags on the seams of a floor or a wall, anywhere", function()
    local size, origin = 0.1 + math.random() * 30, checks.number(1e4)
    for along, across in pairs({ x = "y", y = "x" }) do
        local tiles = {}
        for i = 1, 12 do
            tiles[i] = { [along] = origin + (i - 1) * size, [across] = origin, w = size, h = size }
        end
        local side = size * (0.3 + math.random())
        local mover = { [along] = origin, [across] = origin - side - size, w = side, h = side }
        local step = { [along] = size / 2, [across] = size * (1 + math.random()) }
        for _ = 1, 20 do
            mover.x, mover.y = slide.move(mover, step.x, step.y, nil, tiles)
        end
        near({ mover[along], mover[across] }, { origin + 10 * size, origin - side }, 0.02)
    end
end)

checks.property("a box that starts clear never ends within anything", function()
    local boxes = { box(-60, -60, 120, 1), box(-60, 60, 121, 1), box(-60, -60, 1, 120) }
    boxes[4] = box(60, -60, 1, 120)
    for i = 5, 20 do
        boxes[i] = box(checks.number(50), checks.number(50), math.random(0, 15), math.random() * 15)
    end
    local mover = box(checks.number(50), checks.number(50), 3.3, 4.7)
    for _ = 1, slide.overlaps(mover, nil, boxes) and 0 or 20 do
        mover.x, mover.y = slide.move(mover, checks.number(300), checks.number(300), nil, boxes)
        assert(math.abs(mover.x) < 60 and math.abs(mover.y) < 60)
        assert(not slide.overlaps(mover, nil, boxes))
    end
end)

test("mistakes are named, and the box stays", function()
    check(box(1, 2, 1, 1), checks.NAN, 0, nil, { 1, 2, 0, 0 })
    checks.contains(natiny.get_error(), "the move is NaN")
    check(box(1, 2, 1, 1), 1, 0, { box(0, 0, -1, 1) }, { 1, 2, 0, 0 })
    checks.contains(natiny.get_error(), "negative size")
    equal(slide.overlaps(box(0, 0, 1, 1), 5), false)
    checks.contains(natiny.get_error(), "argument 2 is 5, not a tile map")
    checks.raises("needs the number 'h'", slide.move, { x = 0, y = 0, w = 1 }, 0, 0)
end)

checks.finish()
