-- How many draw calls things cost, and that batching never changes the picture.

local natiny = require("natiny")
local support = require("support")
local test, equal, render = support.test, support.equal, natiny.render

local function shade(i)
    return { i * 6 % 256, 255 - i * 5 % 256, i * 41 % 256, 255 }
end

local textures = {}
for i = 1, 40 do
    textures[i] = support.texture(2, 2, shade(i))
end

test("100,000 sprites of one texture cost at most 10 calls, and all arrive", function()
    local white = support.texture(1, 1, support.WHITE)
    local picture, calls = support.draw(400, 251, function()
        for i = 0, 99999 do
            render.set_color(i % 256 / 255, i // 400 / 255, 1)
            render.texture(white, i % 400, i // 400, 1, 1)
        end
    end)
    assert(calls >= 1 and calls <= 10, calls)
    picture:expect(function(x, y)
        local i = math.floor(y) * 400 + math.floor(x)
        return i < 100000 and { i % 256, i // 400, 255, 255 } or support.BLACK
    end)
end)

test("shapes, text and a texture in any order cost one call", function()
    local font = natiny.font.create_builtin(12)
    local draws = {
        function()
            render.rectangle(1, 1, 5, 5)
        end,
        function()
            render.circle_outline(9, 9, 3)
        end,
        function()
            render.line(0, 0, 9, 9)
        end,
        function()
            render.rectangle(31, 31, 500, 500)
        end,
        function()
            render.texture(textures[1], 31, 31, 500, 500)
        end,
        function()
            render.text(font, 2, 2, "Ab" .. math.random(99))
        end,
        function()
            render.texture(textures[1], 3, 3, 8, 8)
        end,
        function()
            render.set_color(math.random(), 1, 1, 0.5)
        end,
    }
    math.randomseed(1)
    local _, calls = support.draw(32, 32, function()
        for _ = 1, 2000 do
            draws[math.random(#draws)]()
        end
    end)
    equal(calls, 1)
end)

test("every number of textures, with shapes among them, draws each as itself", function()
    for _, count in ipairs({ 1, 2, 3, 5, 9, 16, 17, 40 }) do
        local picture, calls = support.draw(count, 2, function()
            for i = 1, count do
                render.texture(textures[i], i - 1, 0, 1, 2)
                render.rectangle(i - 1, 1, 1, 1)
            end
        end)
        equal(calls, (count + 15) // 16)
        picture:expect(function(x, y)
            return y < 1 and shade(math.ceil(x)) or support.WHITE
        end)
    end
end)

test("large shapes keep their order among many textures", function()
    local picture = support.draw(4, 1, function()
        for i = 1, 4 do
            render.texture(textures[i], i - 1, 0, i == 1 and 9999 or 1, 1)
        end
        render.texture(textures[5], 0, 0, 1, 1)
        render.rectangle(3, 0, 9999, 1)
    end)
    picture:expect(function(x)
        return ({ shade(5), shade(2), shade(3), support.WHITE })[math.ceil(x)]
    end)
end)

test("random overlapping draws land in call order, through flushes", function()
    math.randomseed(7)
    local expected = {}
    support
        .draw(24, 24, function(window)
            for step = 1, 1500 do
                local x, y, w, h =
                    math.random(0, 20), math.random(0, 20), math.random(4), math.random(4)
                local which = math.random(0, #textures)
                if which == 0 then
                    render.rectangle(x, y, w, h)
                else
                    render.texture(textures[which], x, y, w, h)
                end
                for i = 0, w * h - 1 do
                    expected[(y + i // w) * 24 + x + i % w] = which == 0 and support.WHITE
                        or shade(which)
                end
                if step % 400 == 0 then
                    natiny.image.destroy(natiny.window.read_pixels(window))
                end
            end
        end)
        :expect(function(x, y)
            return expected[math.floor(y) * 24 + math.floor(x)] or support.BLACK
        end)
end)

test("a frame too long for one submission loses nothing", function()
    support
        .draw(600, 1, function()
            for i = 0, 599999 do
                render.rectangle(i // 1000, i % 1000 == 999 and 0 or -9, 1, 1)
            end
        end)
        :expect(support.WHITE)
end)

test("a frame that only clears has no draw calls", function()
    equal(
        select(
            2,
            support.draw(4, 4, function()
                render.clear(1, 0, 0)
            end)
        ),
        0
    )
end)

support.finish()
