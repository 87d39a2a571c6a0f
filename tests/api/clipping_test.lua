-- Scissors, the viewport and clearing.

local natiny = require("natiny")
local support = require("support")
local test, render, within = support.test, natiny.render, support.within

local function only(left, top, width, height)
    return function(x, y)
        return within(x, y, left, top, width, height) and support.WHITE or support.BLACK
    end
end

local function flood()
    render.rectangle(-999, -999, 9999, 9999)
end

test("a scissor confines drawing, also where it hangs over the edge", function()
    local rectangles = { { 3, 5, 10, 7 }, { -4, -4, 9, 9 }, { 20, 10, 99, 99 }, { 40, 0, 5, 5 } }
    for _, r in ipairs(rectangles) do
        support
            .draw(32, 24, function()
                render.scissor_begin(r[1], r[2], r[3], r[4], flood)
            end)
            :expect(only(table.unpack(r)))
    end
end)

test("an empty or huge scissor", function()
    support
        .draw(8, 8, function()
            render.scissor_begin(4, 4, 0, 3, flood)
            render.scissor_begin(4, 4, -3, -3, flood)
            render.scissor_begin(0x7fffffff, 0, 0x7fffffff, 8, flood)
        end)
        :expect(support.BLACK)
    support
        .draw(8, 8, function()
            render.scissor_begin(-0x40000000, 2, 0x7fffffff, 0x7fffffff, flood)
        end)
        :expect(only(0, 2, 8, 6))
end)

test("nested scissors intersect, and an end restores the parent", function()
    support
        .draw(32, 24, function()
            render.scissor_begin(2, 2, 20, 10)
            render.set_color(1, 0, 0)
            render.scissor_begin(10, 6, 20, 20, flood)
            render.set_color(0, 0, 1)
            render.rectangle(0, 0, 32, 4)
            render.scissor_end()
            render.set_color(0, 1, 0)
            render.rectangle(0, 22, 32, 2)
        end)
        :expect(function(x, y)
            return within(x, y, 10, 6, 12, 6) and support.RED
                or within(x, y, 2, 2, 20, 2) and support.BLUE
                or y > 22 and support.GREEN
                or support.BLACK
        end)
end)

test("the seventeenth scissor is refused, and its end keeps the rest in step", function()
    support
        .draw(32, 4, function()
            for depth = 1, 16 do
                render.scissor_begin(depth, 0, 99, 4)
            end
            support.logs("at most 16 deep", render.scissor_begin, 0, 0, 1, 1)
            render.scissor_end()
            flood()
            for _ = 1, 16 do
                render.scissor_end()
            end
            support.logs("no scissor is open", render.scissor_end)
        end)
        :expect(only(16, 0, 16, 4))
end)

test("a viewport moves the origin and clips", function()
    support
        .draw(32, 24, function()
            render.viewport_begin(6, 4, 10, 12, function()
                render.rectangle(2, 3, 99, 4)
            end)
        end)
        :expect(only(8, 7, 8, 4))
    support
        .draw(32, 24, function()
            render.viewport_begin(-6, 14, 16, 40, function()
                render.rectangle(4, 1, 5, 99)
            end)
        end)
        :expect(only(0, 15, 3, 9))
end)

test("cover fills the viewport, and a scissor is placed within it", function()
    support
        .draw(32, 24, function()
            render.viewport_begin(6, 4, 10, 12, render.cover)
        end)
        :expect(only(6, 4, 10, 12))
    support
        .draw(32, 24, function()
            render.viewport_begin(6, 4, 10, 12, function()
                render.scissor_begin(1, 2, 99, 3, flood)
            end)
        end)
        :expect(only(7, 6, 9, 3))
end)

test("viewports do not nest, and an impossible one hides its draws", function()
    support
        .draw(16, 16, function()
            render.viewport_begin(2, 2, 4, 4)
            support.logs("do not nest", render.viewport_begin, 8, 8, 4, 4)
            render.cover()
            render.viewport_end()
            support.logs("no viewport is open", render.viewport_end)
            render.viewport_begin(0, 0, 0, 16, flood)
            support.logs("must be within", render.viewport_begin, 0, 0, 99999, 16, flood)
        end)
        :expect(only(2, 2, 4, 4))
end)

test("a viewport is right at any size that the device allows, and refused at others", function()
    for _, size in ipairs({ 2048, 4096, 8192, 16384 }) do
        local refused
        local picture = support.draw(16, 16, function()
            render.viewport_begin(8 - size, 0, size, 16)
            refused = natiny.get_error():find("must be within")
            natiny.clear_error()
            render.rectangle(size - 4, 0, 100, 16)
            render.viewport_end()
            render.rectangle(8, 0, 2, 16)
        end)
        assert(size > 4096 or not refused)
        picture:expect(refused and only(8, 0, 2, 16) or only(4, 0, 6, 16))
    end
end)

test("clear ignores the scissor, the viewport and the draw colour", function()
    support
        .draw(16, 16, function()
            flood()
            render.set_color(1, 0, 0, 0.5)
            render.viewport_begin(2, 2, 4, 4, function()
                render.scissor_begin(0, 0, 1, 1, function()
                    render.clear(0, 0, 1)
                end)
            end)
        end)
        :expect(support.BLUE)
end)

test("clear_region overwrites, in the viewport, whatever the scissor", function()
    support
        .draw(16, 16, function()
            flood()
            render.viewport_begin(2, 2, 8, 8, function()
                render.scissor_begin(0, 0, 1, 1, function()
                    render.clear_region(3, 1, 99, 4, 0.5, 0, 0, 0.25)
                end)
            end)
            render.set_color(0, 1, 0)
            render.rectangle(9, 0, 1, 16)
        end)
        :expect(function(x, y)
            return x == 9.5 and support.GREEN
                or within(x, y, 5, 3, 5, 4) and { 128, 0, 0, 64 }
                or support.WHITE
        end)
end)

local at_depth = support.material(
    "uniform float depth; void fragment() { COLOR = color; DEPTH = depth; }",
    { depth = natiny.material.DEPTH_ON }
)

local function layer(depth, r, g, b)
    natiny.material.set_constant(at_depth, "depth", depth)
    render.set_color(r, g, b)
    natiny.material.bind(at_depth, render.cover)
end

test("clear_depth keeps the colour and lets farther things be drawn", function()
    support
        .draw(8, 8, function()
            layer(0.25, 1, 0, 0)
            layer(0.5, 0, 1, 0)
            render.clear_depth()
            render.scissor_begin(0, 0, 4, 8, function()
                layer(0.75, 0, 0, 1)
            end)
        end)
        :expect(function(x)
            return x < 4 and support.BLUE or support.RED
        end)
end)

test("clear and clear_region reset the depth too", function()
    support
        .draw(8, 8, function()
            layer(0.1, 1, 1, 1)
            render.clear()
            layer(0.25, 1, 0, 0)
            render.clear_region(2, 2, 3, 3)
            layer(0.5, 0, 1, 0)
        end)
        :expect(function(x, y)
            return within(x, y, 2, 2, 3, 3) and support.GREEN or support.RED
        end)
end)

support.finish()
