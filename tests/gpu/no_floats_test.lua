-- OpenGL ES 3.0 with no extension for drawing into floats, as on older phones.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local natiny = require("natiny")
local support = require("support")
local surface = natiny.surface

support.test("a surface of floats is refused", function()
    for _, format in ipairs({ surface.RGBA16F, surface.RGBA32F, surface.R32F }) do
        support.raises("cannot draw into floats", surface.create, 2, 2, format)
    end
end)

support.test("a texture of floats can be drawn, but not read back", function()
    local half_red = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\128\0\0\128"
    local texture = natiny.texture.create(natiny.resource.from_data(half_red))
    support
        .draw(1, 1, function()
            natiny.render.texture(texture, 0, 0, 1, 1)
        end)
        :expect({ 128, 0, 0, 255 }, 1)
    support.raises("cannot read floats back", natiny.texture.read_pixels, texture)
end)

support.finish()
