-- Masks of any shape.

local natiny = require("natiny")
local support = require("support")
local render, test, draw, within = natiny.render, support.test, support.draw, support.within
local BLACK, WHITE, RED = support.BLACK, support.WHITE, support.RED

local function mask_box(inverted, x, y, w, h)
    render.mask_begin(inverted)
    render.rectangle(x, y, w, h)
    render.rectangle(x, y, w, h) -- Covering a pixel twice changes nothing.
    render.mask_apply()
end

test("what is drawn through a mask is the mask's shapes", function()
    local function shapes()
        render.circle(12, 12, 9)
        render.triangle(8, 30, 31, 2, 30, 28)
    end
    local wanted = draw(32, 32, shapes)
    local masked = draw(32, 32, function()
        render.mask_begin()
        shapes()
        render.mask_apply(render.cover)
    end)
    assert(masked.data == wanted.data)
end)

test("a mask's shapes are not seen, and it stops at its end", function()
    draw(8, 8, function()
        mask_box(false, 0, 0, 4, 4)
        render.mask_end()
        render.rectangle(3, 3, 4, 4)
    end):expect(function(x, y)
        return within(x, y, 3, 3, 4, 4) and WHITE or BLACK
    end)
end)

test("nested masks intersect, either may be inverted, and the outer one comes back", function()
    for case = 0, 3 do
        local outer, inner = case & 1 == 1, case & 2 == 2
        draw(12, 12, function()
            mask_box(outer, 1, 1, 7, 7)
            mask_box(not inner, 0, 6, 12, 1)
            render.mask_end()
            render.set_color(1, 0, 0)
            render.cover()
            mask_box(inner, 4, 4, 7, 7)
            render.set_color(1, 1, 1)
            render.cover()
            render.mask_end()
            render.mask_end()
        end):expect(function(x, y)
            if within(x, y, 1, 1, 7, 7) == outer then
                return BLACK
            end
            return within(x, y, 4, 4, 7, 7) ~= inner and WHITE or RED
        end)
    end
end)

test("a later mask owes nothing to an earlier one", function()
    draw(8, 8, function()
        mask_box(false, 0, 0, 4, 8)
        render.mask_end()
        mask_box(false, 0, 0, 8, 4)
        render.cover()
        render.mask_end()
    end):expect(function(_, y)
        return y < 4 and WHITE or BLACK
    end)
end)

test("a texture masks by its alpha, under the transform", function()
    local ramp = support.texture(4, 1, function(x)
        return { 9, 9, 9, ({ 255, 127, 128, 0 })[x + 1] }
    end)
    draw(8, 1, function()
        render.translate(2, 0)
        render.mask_begin()
        render.texture(ramp, 0, 0, 4, 1)
        render.mask_apply(render.cover)
    end):expect(function(x)
        return (x == 2.5 or x == 4.5) and WHITE or BLACK
    end)
end)

test("clears ignore a mask and keep it", function()
    draw(8, 8, function()
        mask_box(false, 2, 2, 3, 3)
        render.clear(1, 0, 0)
        render.clear_region(0, 0, 8, 4, 0, 0, 0)
        render.cover()
        render.mask_end()
    end):expect(function(x, y)
        return within(x, y, 2, 2, 3, 3) and WHITE or y < 4 and BLACK or RED
    end)
end)

test("each target has its own masks, multisampled or not", function()
    local surface = natiny.surface.create(8, 8)
    natiny.surface.set_samples(surface, 4)
    draw(8, 8, function()
        mask_box(false, 0, 0, 5, 8)
        natiny.surface.bind(surface, 0)
        render.rectangle(0, 7, 8, 1)
        mask_box(false, 0, 0, 8, 3)
        render.cover()
        natiny.surface.unbind() -- Which ends its mask.
        render.surface(surface, 0, 0)
        render.mask_end()
    end):expect(function(x, y)
        return x < 5 and (y < 3 or y > 7) and WHITE or BLACK
    end)
end)

test("materials and meshes are masked too, and keep their depth order", function()
    local camera = natiny.camera.create()
    local cube = natiny.mesh.cube(30, 30, 1)
    draw(8, 8, function()
        natiny.material.bind((support.material("void fragment() { COLOR = color; }")))
        mask_box(false, 2, 2, 3, 3)
        natiny.material.unbind()
        natiny.camera.bind(camera)
        render.mesh(cube, 0, 0, -3)
        render.set_color(1, 0, 0)
        render.mesh(cube, 0, 0, -9)
        render.mask_end()
    end):expect(function(x, y)
        return within(x, y, 2, 2, 3, 3) and WHITE or BLACK
    end)
end)

test("masks out of order are reported", function()
    support.logs("nothing is bound", render.mask_begin)
    draw(4, 4, function()
        support.logs("no mask is open", render.mask_end)
        support.logs("no mask is being drawn", render.mask_apply)
        render.mask_begin()
        support.logs("being drawn already", render.mask_begin)
        render.mask_end()
        for _ = 1, 255 do
            mask_box(false, 0, 0, 2, 4)
        end
        support.logs("at most 255", render.mask_begin)
        render.cover()
    end):expect(function(x)
        return x < 2 and WHITE or BLACK
    end)
end)

support.finish()
