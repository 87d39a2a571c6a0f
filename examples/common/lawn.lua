-- Endless chequered ground for the 3D examples, on a bright, hazy day.
local natiny = require("natiny")

local SIDE, TEXELS = 1000, 64

---@param tile number The side of a square.
---@param r number
---@param g number
---@param b number
---@return NatinyModel
return function(tile, r, g, b)
    local image = natiny.image.create(TEXELS, TEXELS)
    for y = 0, TEXELS - 1 do
        for x = 0, TEXELS - 1 do
            local tone = (x < TEXELS / 2) == (y < TEXELS / 2) and 1 or 0.89
            natiny.image.set_pixel(image, x, y, r * tone, g * tone, b * tone, 1)
        end
    end
    local grass = natiny.preset.lit(natiny.texture.from_image(image))
    natiny.image.destroy(image)
    natiny.material.set_constant(grass, "uv_scale", SIDE / tile / 2, SIDE / tile / 2)
    natiny.lighting.set_fog(450)
    natiny.post.set_exposure(1.25)

    local lawn = natiny.model.create(natiny.mesh.plane(SIDE, SIDE), grass)
    natiny.model.set_shadows(lawn, false)
    return lawn
end
