-- Textures: what reaches the device, and what is drawn from it.

local natiny = require("natiny")
local support = require("support")
local test, equal, render, texture = support.test, support.equal, natiny.render, natiny.texture

local function pattern(seed)
    return function(x, y)
        return { (x * 7 + seed) % 256, (y * 13 + seed // 3) % 256, (x * y + seed) % 256, 255 }
    end
end

local function by_centre(paint)
    return function(x, y)
        return paint(math.floor(x), math.floor(y))
    end
end

local function png(width, height, paint)
    local path = support.scratch() .. "/picture.DAT"
    assert(natiny.image.save(support.image(width, height, paint), path))
    return natiny.resource.load(path)
end

test("a texture drawn at its own size is exact and upright", function()
    local picture = texture.create(png(21, 13, pattern(5)))
    equal(texture.get_width(picture), 21)
    equal(texture.get_height(picture), 13)
    support
        .draw(32, 24, function()
            render.texture(picture, 4, 6, 21, 13)
        end)
        :expect(by_centre(function(x, y)
            return support.within(x, y, 4, 6, 21, 13) and pattern(5)(x - 4, y - 6) or support.BLACK
        end))
end)

test("it is tinted by the draw colour and blended by its alpha", function()
    local picture = support.texture(2, 2, { 200, 100, 50, 102 })
    support
        .draw(4, 4, function()
            render.clear(0, 0, 1)
            render.set_color(1, 0.5, 0, 0.5)
            render.texture(picture, 0, 0, 4, 4)
        end)
        :expect({ 40, 10, 204, 255 }, 1)
end)

test("enlarging is linear and clamps at the edges", function()
    local ramp = support.texture(2, 1, function(x)
        return x == 0 and support.BLACK or support.WHITE
    end)
    support
        .draw(16, 2, function()
            render.texture(ramp, 0, 0, 16, 2)
        end)
        :expect(function(x)
            local level = 255 * math.min(math.max((x - 4) / 8, 0), 1)
            return { level, level, level, 255 }
        end, 2)
end)

test("shrinking uses mipmaps", function()
    -- One column in eight is white. Without mipmaps, every sample would fall between black ones.
    local stripes = support.texture(64, 64, function(x)
        return x % 8 == 0 and support.WHITE or support.BLACK
    end)
    support
        .draw(8, 8, function()
            render.texture(stripes, 0, 0, 8, 8)
        end)
        :expect({ 32, 32, 32, 255 }, 1)
end)

test("thin and odd textures have whole mipmap chains", function()
    for _, size in ipairs({ { 1, 1 }, { 2, 1 }, { 256, 1 }, { 1, 256 }, { 5, 3 } }) do
        local thin = support.texture(size[1], size[2], { 10, 200, 90, 255 })
        support
            .draw(1, 1, function()
                render.texture(thin, 0.45, 0.45, 0.1, 0.1)
            end)
            :expect({ 10, 200, 90, 255 }, 1)
    end
end)

test("500 uploads of 33 by 17 read back exactly", function()
    local image = support.image(33, 17, pattern(0))
    local textures, expected = {}, {}
    for i = 1, 500 do
        natiny.image.set_pixel(image, i % 33, i % 17, i % 256 / 255, i // 256 / 255, 1, 0.5)
        textures[i], expected[i] = texture.from_image(image), natiny.image.get_data(image)
    end
    for i = 1, 500 do
        assert(support.take(texture.read_pixels(textures[i])).data == expected[i], i)
        texture.destroy(textures[i])
    end
end)

test("a large texture reads back exactly", function()
    local image = natiny.image.create(2050, 1100)
    for i = 0, 1099 do
        natiny.image.set_pixel(image, 2049 - i, i, 1, i % 256 / 255, 0, 1)
    end
    local read = support.take(texture.read_pixels(texture.from_image(image)))
    assert(read.data == natiny.image.get_data(image))
end)

test("an HDR file keeps values above 1", function()
    -- Each pixel is mantissas over 256, times 2 to the power of the last byte less 128.
    local file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\128\64\32\131\128\128\128\120"
    local read = support.take(texture.read_pixels(texture.create(natiny.resource.from_data(file))))
    read:check(0, 0, { 4, 2, 1, 1 })
    read:check(1, 0, { 2 ^ -9, 2 ^ -9, 2 ^ -9, 1 })
end)

test("updating or destroying in mid-frame affects only later draws", function()
    local changing = support.texture(1, 1, support.RED)
    local blue = png(3, 2, support.BLUE)
    support
        .draw(3, 1, function()
            render.texture(changing, 0, 0, 1, 1)
            texture.update(changing, blue)
            equal(texture.get_width(changing), 3)
            render.texture(changing, 1, 0, 1, 1)
            texture.destroy(changing)
            support.logs("a texture that was destroyed", render.texture, changing, 2, 0, 1, 1)
        end)
        :expect(function(x)
            return ({ support.RED, support.BLUE, support.BLACK })[math.ceil(x)]
        end)
end)

test("a failed update keeps the old image, and names the file", function()
    local kept = support.texture(2, 2, support.GREEN)
    support.write("broken.png", natiny.resource.get_data(png(9, 9, pattern(1))):sub(1, 70))
    local broken = natiny.resource.load(support.scratch() .. "/broken.png")
    support.raises("broken.png", texture.update, kept, broken)
    support.raises("broken.png", texture.create, broken)
    support.take(texture.read_pixels(kept)):expect(support.GREEN)
end)

test("sizes of zero or less draw nothing", function()
    local white = support.texture(1, 1, support.WHITE)
    support
        .draw(8, 8, function()
            render.texture(white, 4, 4, -4, 4)
            render.texture(white, 4, 4, 4, 0)
            support.logs("NaN", render.texture, white, 0, 0, 0 / 0, 4)
        end)
        :expect(support.BLACK)
end)

test("dead and wrong handles", function()
    local dead = support.texture(1, 1, support.WHITE)
    texture.destroy(dead)
    assert(support.texture(1, 1, support.WHITE) ~= dead)
    equal(support.logs("was destroyed", texture.get_width, dead), 0)
    support.logs(
        "texture_destroy: argument 1 is a texture that was destroyed",
        texture.destroy,
        dead
    )
    support.logs(
        "argument 1 is an image, not a texture",
        texture.destroy,
        natiny.image.create(1, 1)
    )
    support.raises("argument 1 is a texture, not a resource", texture.create, dead)
    local atlas = natiny.font.get_atlas(natiny.font.create_builtin())
    support.logs("belongs to a font", texture.destroy, atlas)
    assert(texture.get_width(atlas) > 0)
end)

support.finish()
