-- A device that draws into 32-bit floats, but does not filter, blend or multisample them.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local natiny = require("natiny")
local support = require("support")
local render, surface = natiny.render, natiny.surface

support.test("draws overwrite, with one sample, and the result samples nearest", function()
    local target = surface.create(2, 1, surface.RGBA32F)
    surface.set_samples(target, 4)
    support.equal(surface.get_samples(target), 1)
    surface.bind(target, function()
        render.clear(0, 0, 1, 1)
        render.set_color(1, 0, 0, 0.2)
        render.rectangle(0, 0, 1, 1)
        render.set_color(1, 1, 1, 1)
    end)
    support.take(surface.read_pixels(target)):check(0, 0, { 1, 0, 0, 0.2 }, 1e-6)
    support
        .draw(8, 1, function()
            render.surface(target, 0, 0, 8, 1)
        end)
        :expect(function(x)
            return x < 4 and { 51, 0, 0, 255 } or support.BLUE
        end, 1)
end)

support.finish()
