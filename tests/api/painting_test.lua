-- Filling and pasting images, and uploading them to textures whole or in part.

local natiny = require("natiny")
local support = require("support")
local test, image, texture, render = support.test, natiny.image, natiny.texture, natiny.render
local RED, GREEN, BLUE, within = support.RED, support.GREEN, support.BLUE, support.within

local function charted(x, y)
    return { x // 1 * 20, y // 1 * 20, 5, 255 }
end

test("a fill replaces a rectangle, cut to the image", function()
    local canvas = image.create(8, 6)
    image.clear(canvas, natiny.color(0, 0, 1))
    image.fill(canvas, -3, 4, 5, 0x7FFFFFFF, 1, 0, 0, 0.5)
    image.fill(canvas, 4, 4, -2, 2, 0, 1, 0)
    image.fill(canvas, 0x7FFFFFFF, 0, 0x7FFFFFFF, 2, 0, 1, 0)
    support.logs("NaN", image.fill, canvas, 0, 0, 8, 8, 0 / 0, 0, 0)
    support.take(canvas):expect(function(x, y)
        return x < 2 and y > 4 and { 255, 0, 0, 128 } or BLUE
    end)
end)

test("a paste moves just the pixels that are in both images, even within one", function()
    math.randomseed(3)
    for case = 1, 200 do
        local to = support.image(9, 7, case % 2 == 0 and charted or RED)
        local from = case % 2 == 0 and to or support.image(9, 7, charted)
        local x, y, left, top = math.random(-4, 9), math.random(-4, 7), math.random(-3, 6), case % 5
        local width, height = math.random(-1, 12), math.random(-1, 12)
        local copy = case % 4 < 2 and image.paste or image.blend
        copy(to, from, x, y, left, top, width, height)
        support.take(to):expect(function(at_x, at_y)
            local source_x, source_y = at_x - x + left, at_y - y + top
            local pasted = within(at_x, at_y, x, y, width, height)
            if pasted and within(source_x, source_y, 0, 0, 9, 7) then
                return charted(source_x, source_y)
            end
            return from == to and charted(at_x, at_y) or RED
        end)
    end
end)

test("a blend lays one image over another, and a paste replaces", function()
    local under = { BLUE, { 0, 0, 255, 128 }, { 0, 0, 255, 0 }, BLUE }
    local canvas = support.image(4, 1, function(x)
        return under[x + 1]
    end)
    local veil = support.image(3, 1, { 255, 0, 0, 128 })
    image.blend(canvas, veil, 0, 0)
    image.paste(canvas, veil, 3, 0)
    local picture = support.take(canvas)
    picture:check(0, 0, { 128, 0, 127, 255 })
    picture:check(1, 0, { 170, 0, 85, 192 })
    picture:check(2, 0, { 255, 0, 0, 128 })
    picture:check(3, 0, { 255, 0, 0, 128 })
end)

test("all pixels can be set from a string of the right size", function()
    local canvas = image.create(2, 1)
    image.set_data(canvas, "\1\2\3\4\5\6\7\8")
    support.logs("takes 8 bytes, but 3", image.set_data, canvas, "abc")
    support.take(canvas):check(1, 0, { 5, 6, 7, 8 })
end)

test("an upload affects only later draws, and may change the size", function()
    local changing = support.texture(2, 2, RED)
    support.draw(8, 2, function()
        render.texture(changing, 0, 0, 2, 2)
        assert(texture.upload(changing, support.image(2, 2, GREEN)))
        render.texture(changing, 2, 0, 2, 2)
        texture.upload_part(changing, support.image(1, 9, BLUE), 1, -3)
        render.texture(changing, 4, 0, 2, 2)
        texture.upload(changing, support.image(5, 3, RED))
        render.texture(changing, 6, 0, 2, 2)
    end):expect(function(x)
        return (x < 2 or x > 6) and RED or x < 5 and GREEN or BLUE
    end)
    support.equal(texture.get_width(changing), 5)
end)

---Returns the bytes of each of a texture's mipmaps, more or less, side by side.
local function at_all_sizes(picture, width, height)
    return support.draw(2 * width + 9, height, function()
        local x = 0
        for level = 0, 9 do
            local w, h = math.max(width >> level, 1), math.max(height >> level, 1)
            render.texture(picture, x, 0, w, h)
            x = x + w
        end
    end).data
end

test("after uploads in part, every mipmap is as if the whole had been uploaded", function()
    math.randomseed(8)
    for _, size in ipairs({ { 32, 16 }, { 37, 21 }, { 601, 3 }, { 1, 9 } }) do
        local width, height = table.unpack(size)
        local whole = support.image(width, height, BLUE)
        local patched = texture.from_image(whole)
        local noise = support.image(12, 12, function()
            return { math.random(0, 255), math.random(0, 255), math.random(0, 255), 255 }
        end)
        for _ = 1, 12 do
            local x, y = math.random(-3, width), math.random(-3, height)
            local left, top = math.random(-2, 9), math.random(-2, 9)
            image.paste(whole, noise, x, y, left, top, 5, 6)
            texture.upload_part(patched, noise, x, y, left, top, 5, 6)
        end
        local wanted = at_all_sizes(texture.from_image(whole), width, height)
        assert(at_all_sizes(patched, width, height) == wanted)
    end
end)

test("floats and bytes mix", function()
    local surface = natiny.surface.create(2, 1, natiny.surface.RGBA16F)
    natiny.surface.bind(surface, 0, function()
        render.clear(4, 0.5, 0, 1)
    end)
    local bright = natiny.surface.read_pixels(surface)
    local floats, bytes = texture.from_image(bright), support.texture(2, 1, BLUE)
    texture.upload_part(floats, support.image(1, 1, GREEN), 1, 0)
    texture.upload_part(bytes, bright, 1, 0)
    support.take(texture.read_pixels(floats)):expect(function(x)
        return x < 1 and { 4, 0.5, 0, 1 } or { 0, 1, 0, 1 }
    end)
    support.take(texture.read_pixels(bytes)):expect(function(x)
        return x < 1 and BLUE or { 255, 128, 0, 255 }
    end)
end)

test("what cannot be uploaded to says why", function()
    local dot = support.image(1, 1, RED)
    local owned = natiny.surface.get_texture(natiny.surface.create(1, 1))
    local cube = texture.create_cube({ dot, dot, dot, dot, dot, dot })
    support.raises("belongs to", texture.upload, owned, dot)
    support.raises("cube map", texture.upload_part, cube, dot, 0, 0)
    support.raises("not an image", texture.upload, texture.from_image(dot), cube)
end)

support.finish()
