-- Images: their pixels, and their way to a file and back.
local natiny = require("natiny")
local test = require("support")

local image, resource = natiny.image, natiny.resource

test.test("a new image is clear, and a pixel keeps the nearest byte", function()
    local picture = image.create(3, 2)
    test.equal(image.get_width(picture), 3)
    test.equal(image.get_height(picture), 2)
    test.equal(image.get_data_size(picture), 24)
    test.equal(image.get_data(picture), ("\0"):rep(24))

    image.set_pixel(picture, 2, 0, 0.5, -3, 9)
    test.equal(image.get_data(picture), ("\0"):rep(8) .. "\128\0\255\255" .. ("\0"):rep(12))
    local r, g, b, a = image.get_pixel(picture, 2, 0)
    test.near(r, 128 / 255)
    test.equal(table.concat({ g, b, a }, " "), "0.0 1.0 1.0")
    image.destroy(picture)
end)

test.test("every byte survives a save and a load, whatever the file is called", function()
    local path = test.scratch() .. "/picture.JPG"
    local picture = test.image(16, 16, function(x, y)
        return { x * 16 + y, 255 - x, y, y * 16 + x }
    end)
    test.equal(image.save(picture, path), true)
    test.equal(test.read("picture.JPG"):sub(1, 4), "\x89PNG")

    local file = resource.load(path)
    local loaded = image.load(file)
    resource.destroy(file)
    test.equal(image.get_data(loaded), image.get_data(picture))
end)

test.test("an HDR image holds floats", function()
    local hdr = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\128\64\32\132"
    local picture = image.load(resource.from_data(hdr))
    test.equal(image.get_data(picture), string.pack("ffff", 8, 4, 2, 1))
    image.set_pixel(picture, 0, 0, 100, -1, 0.25, 0.5)
    test.equal(table.concat({ image.get_pixel(picture, 0, 0) }, " "), "100.0 -1.0 0.25 0.5")
end)

test.test("a bad file is named, with the cause", function()
    test.write("cut.png", "\x89PNG\r\n\x1A\n\0\0")
    local file = resource.load(test.scratch() .. "/cut.png")
    test.raises('cut.png": the PNG file is truncated', image.load, file)
    test.raises("the file is empty", image.load, resource.from_data(""))
end)

test.test("bad arguments change nothing", function()
    test.raises("each side must be from 1 to 16384", image.create, 0, 1)
    test.raises("each side must be from 1 to 16384", image.create, 1, 16385)

    local picture = image.create(2, 2)
    test.logs("(2, 0) is outside the image of 2 x 2", image.set_pixel, picture, 2, 0, 1, 1, 1)
    test.logs("NaN", image.set_pixel, picture, 0, 0, 1, 0 / 0, 1)
    test.equal(test.logs("outside the image", image.get_pixel, picture, 0, -1), 0.0)
    test.equal(image.get_data(picture), ("\0"):rep(16))
    local nowhere = test.scratch() .. "/missing/picture.png"
    test.equal(test.logs("its folder does not exist", image.save, picture, nowhere), false)
    test.raises("is an image, not a resource", image.load, picture)

    image.destroy(picture)
    test.equal(test.logs("argument 1", image.get_width, picture), 0)
    test.logs("argument 1", image.destroy, picture)
end)

test.test("images end with a shutdown, and need no backend", function()
    local before = image.create(1, 1)
    natiny.backend.shutdown()
    test.equal(image.get_width(image.create(5, 1)), 5)
    test.equal(test.logs("argument 1", image.get_width, before), 0)
end)

test.finish()
