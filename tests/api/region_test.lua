-- Parts of textures: placing them, flipping them, nine-slice, and that their neighbours never show.

local natiny = require("natiny")
local support = require("support")
local render, test, draw = natiny.render, support.test, support.draw
local BLACK, RED, GREEN, BLUE = support.BLACK, support.RED, support.GREEN, support.BLUE
local LINEAR, NEAREST = natiny.texture.FILTER_LINEAR, natiny.texture.FILTER_NEAREST

---Every texel of the chart says where it is.
local function charted(x, y)
    return { math.floor(x) * 16, math.floor(y) * 16, 255, 255 }
end

local chart = support.texture(16, 16, charted)
local plain = support.material([[
    uniform sampler2D tex0;
    void fragment() { COLOR = texture(tex0, uv) * color; }
]])

---Calls `body` with the built-in material, and then with one that does the same.
local function with_each_material(body)
    body()
    natiny.material.bind(plain)
    local passed, message = pcall(body)
    natiny.material.unbind()
    assert(passed, message)
end

test("a region at its own size is its texels exactly", function()
    with_each_material(function()
        draw(16, 16, function()
            render.region(chart, 3, 5, 7, 4, 2, 9)
        end):expect(function(x, y)
            return support.within(x, y, 2, 9, 7, 4) and charted(x + 1, y - 4) or BLACK
        end)
    end)
end)

test("a region turns clockwise about its origin", function()
    draw(16, 16, function()
        render.region(chart, 4, 8, 6, 3, 8, 8, 6, 3, 2, 1, 90)
    end):expect(function(x, y)
        local along, down = y - 8 + 2, 8 - x + 1
        return support.within(along, down, 0, 0, 6, 3) and charted(4 + along, 8 + down) or BLACK
    end)
end)

test("the eight flips are Tiled's", function()
    for flip = 0, 7 do
        draw(4, 4, function()
            render.region(chart, 4, 8, 4, 4, 0, 0, 4, 4, 0, 0, 0, flip)
        end):expect(function(x, y)
            x = flip & render.FLIP_X ~= 0 and 4 - x or x
            y = flip & render.FLIP_Y ~= 0 and 4 - y or y
            if flip & render.FLIP_DIAGONAL ~= 0 then
                x, y = y, x
            end
            return charted(4 + x, 8 + y)
        end)
    end
end)

test("a sprite is centred, and mirrored by a negative scale", function()
    draw(20, 20, function()
        render.sprite(chart, 10, 10, 0, -1, 1)
    end):expect(function(x, y)
        return support.within(x, y, 2, 2, 16, 16) and charted(18 - x, y - 2) or BLACK
    end)
    draw(16, 16, function()
        render.sprite(chart, 8, 8, 90)
    end):expect(function(x, y)
        return charted(y, 16 - x)
    end)
end)

test("an enlarged region looks like a texture of its own", function()
    local alone = support.texture(5, 3, function(x, y)
        return charted(x + 6, y + 2)
    end)
    local wanted = draw(40, 24, function()
        render.texture(alone, 0, 0, 40, 24)
    end)
    with_each_material(function()
        draw(40, 24, function()
            render.region(chart, 6, 2, 5, 3, 0, 0, 40, 24)
        end):expect(function(x, y)
            return { wanted:at(x // 1 | 0, y // 1 | 0) }
        end, 1)
    end)
end)

---Checks a map of one green tile, which has only red around it in its atlas.
local function check_green_map(atlas, left, side, view, samples)
    local surface = natiny.surface.create(24, 24)
    natiny.surface.set_samples(surface, samples)
    natiny.surface.bind(surface, 0)
    natiny.camera2d.bind(view)
    local x, y, w, h = render.get_visible_area()
    for row = y // side, (y + h) // side do
        for column = x // side, (x + w) // side do
            render.region(atlas, left, left, side, side, column * side, row * side)
        end
    end
    natiny.camera2d.unbind()
    natiny.surface.unbind()
    local pixels = support.take(natiny.surface.read_pixels(surface))
    natiny.surface.destroy(surface)
    if pixels.data ~= ("\0\255\0\255"):rep(24 * 24) then
        print(("tile at %d, zoom %s, rotation %s"):format(left, view.zoom, view.rotation))
        pixels:expect(GREEN, support.COARSE_SNAP and 2 or 0)
    end
end

for name, filter in pairs({ linear = LINEAR, nearest = NEAREST }) do
    test("no neighbour bleeds into a tile at any zoom: " .. name, function()
        math.randomseed(9)
        -- Tiles that line up with the mipmaps, that do so a little, and that do not.
        for _, layout in ipairs({ { 48, 16, 16 }, { 44, 12, 20 }, { 53, 19, 16 } }) do
            local size, left, side = table.unpack(layout)
            local atlas = support.texture(size, size, function(x, y)
                return support.within(x, y, left, left, side, side) and GREEN or RED
            end)
            natiny.texture.set_filter(atlas, filter)
            with_each_material(function()
                for _, zoom in ipairs({ 1, 2.2, 3.33, 0.97, 0.5, 0.3, 0.11, 0.04 }) do
                    -- On a coarse grid, the slivers of a small, turned tile can miss a pixel.
                    for turn = 0, support.COARSE_SNAP and 1 or 2 do
                        local x = turn == 0 and 0.5 or math.random() * 900
                        local view = { x = x, y = x / 3, zoom = zoom, rotation = turn // 2 * 31 }
                        check_green_map(atlas, left, side, view, turn == 1 and 4 or 1)
                    end
                end
            end)
        end
    end)
end

test("a shrunken tile that lines up with the mipmaps uses them", function()
    local stripes = support.texture(32, 32, function(x)
        return x % 4 == 0 and support.WHITE or BLACK
    end)
    draw(4, 4, function()
        render.region(stripes, 16, 16, 16, 16, 0, 0, 4, 4)
    end):expect({ 64, 64, 64, 255 }, 1)
end)

test("filter and wrap belong to a texture, and affect only later draws", function()
    local pair = support.texture(2, 1, function(x)
        return x == 0 and RED or BLUE
    end)
    support.equal(natiny.texture.get_filter(pair), LINEAR)
    local wraps = { natiny.texture.WRAP_REPEAT, natiny.texture.WRAP_MIRROR, 0 }
    local picture, calls = draw(24, 4, function()
        render.texture(pair, 0, 3, 24, 1)
        natiny.texture.set_filter(pair, NEAREST)
        for row, wrap in ipairs(wraps) do
            natiny.texture.set_wrap(pair, wrap)
            render.region(pair, 0, 0, 6, 1, 0, row - 1, 24, 1)
        end
    end)
    support.equal(natiny.texture.get_filter(pair), NEAREST)
    support.equal(calls, 1)
    for row, pattern in ipairs({ "rbrbrb", "rbbrrb", "rbbbbb" }) do
        for x = 0, 23 do
            picture:check(x, row - 1, pattern:byte(x // 4 + 1) == 114 and RED or BLUE)
        end
    end
    picture:check(11, 3, { 138, 0, 117, 255 }, 2)
end)

test("a model keeps its texture's nearest filter", function()
    local pair = support.texture(2, 1, function(x)
        return x == 0 and RED or BLUE
    end)
    natiny.texture.set_filter(pair, NEAREST)
    local model = natiny.model.create(natiny.mesh.cube(9, 9, 1))
    natiny.model.set_part_texture(model, 0, pair)
    natiny.entity.set_position(model, natiny.SPACE_WORLD, 0, 0, -3)
    draw(8, 8, function()
        natiny.camera.bind(natiny.camera.create())
        render.tag("model")
    end):expect(function(x)
        return x < 4 and RED or BLUE
    end)
end)

test("a shrunken texture keeps its mipmaps beside enlarged ones", function()
    local stripes = support.texture(8, 8, function(x)
        return x % 4 == 0 and support.WHITE or BLACK
    end)
    local picture, calls = draw(16, 8, function()
        render.texture(stripes, 0, 0, 8, 8)
        render.push()
        render.scale(0.25)
        render.texture(stripes, 32, 0, 8, 8)
        render.pop()
        render.texture(stripes, 10, 0, 8, 8)
    end)
    picture:check(0, 0, support.WHITE)
    picture:check(8, 0, { 64, 64, 64, 255 }, 1)
    support.equal(calls, 1)
end)

---Returns which of three slices a coordinate is in.
local function slice_of(at, before, size, after)
    return at < before and 0 or at < size - after and 1 or 2
end

local function patch(x, y, width, height, left, top, right, bottom)
    return { slice_of(x, left, width, right) * 100, slice_of(y, top, height, bottom) * 100, 9, 255 }
end

local frame = support.texture(12, 9, function(x, y)
    return x < 3 and RED or patch(x - 3, y, 9, 9, 2, 3, 4, 1)
end)

test("nine-slice keeps its borders, and its slices stay apart", function()
    local picture, calls = draw(40, 30, function()
        local slice = { x = 3, left = 2, top = 3, right = 4, bottom = 1, scale = 2 }
        render.nine_slice(frame, slice, 0, 0, 40, 30)
    end)
    picture:expect(function(x, y)
        return patch(x, y, 40, 30, 4, 6, 8, 2)
    end)
    support.equal(calls, 1)
end)

test("nine-slice borders that do not fit shrink in proportion", function()
    draw(3, 20, function()
        render.nine_slice(frame, { x = 3, left = 2, top = 3, right = 4, bottom = 1 }, 0, 0, 3, 20)
    end):expect(function(x, y)
        return patch(x, y, 3, 20, 1, 3, 2, 1)
    end)
end)

test("regions of several textures, shapes and whole textures share a draw", function()
    local picture, calls = draw(8, 1, function()
        render.texture(chart, 0, 0, 16, 16)
        render.region(frame, 0, 0, 1, 1, 1, 0)
        render.rectangle(2, 0, 1, 1)
        render.region(chart, 9, 9, 1, 1, 3, 0)
        render.texture(chart, 4, 0, 16, 16)
    end)
    support.equal(calls, 1)
    for x, color in ipairs({ charted(0, 0), RED, support.WHITE, charted(9, 9), charted(0, 0) }) do
        picture:check(x - 1, 0, color)
    end
    picture:check(7, 0, charted(3, 0))
end)

test("regions go on across full blocks and a flush", function()
    -- A block of rectangles decides whether the flush comes at a block of vertices or of limits.
    for _, rectangles in ipairs({ 0, 16383 }) do
        draw(16, 16, function()
            for _ = 1, rectangles do
                render.rectangle(-9, 0, 1, 1)
            end
            for i = 0, 256 * 1100 - 1 do
                local x, y = i // 1100 % 16, i // 1100 // 16
                render.region(chart, x, y, 1, 1, x, i % 1100 == 0 and y or -9)
            end
        end):expect(charted)
    end
end)

test("bad regions draw nothing", function()
    draw(8, 8, function()
        render.region(chart, 0, 0, 0, 4, 0, 0, 8, 8)
        render.region(chart, 4, 4, -2, 4, 0, 0, 8, 8)
        render.region(chart, 0, 0, 4, 4, 8, 0, -8, 8)
        support.logs("NaN", render.region, chart, 0 / 0, 0, 4, 4, 0, 0)
        support.logs("NaN", render.sprite, chart, 0, 0, math.huge)
        support.logs("FLIP", render.region, chart, 0, 0, 4, 4, 0, 0, 4, 4, 0, 0, 0, 8)
        support.logs("texture", render.region, 0, 0, 0, 4, 4, 0, 0)
        support.logs("leave a middle", render.nine_slice, chart, { left = 16 }, 0, 0, 8, 8)
        support.logs("negative", render.nine_slice, chart, { top = -1 }, 0, 0, 8, 8)
        support.logs("FILTER", natiny.texture.set_filter, chart, 2)
        support.logs("WRAP", natiny.texture.set_wrap, chart, 4)
    end):expect(BLACK)
end)

support.finish()
