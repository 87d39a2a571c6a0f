-- What the tests of the public API share: a running engine, pictures, and checks on them.
-- Everything in tests/support/suite.lua is available here too.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../support/?.lua", 1)

local natiny = require("natiny")
local suite = require("suite")

local support = setmetatable({}, { __index = suite })

assert(natiny.backend.init())

---How far a rasteriser may move a vertex, in pixels. Most snap to 1/256, but some to 1/16.
support.SNAP = suite.COARSE_SNAP and 0.06 or 0.01
local SLACK = suite.COARSE_SNAP and 2 or 1 -- That shows in what is interpolated, too.

support.BLACK = { 0, 0, 0, 255 }
support.WHITE = { 255, 255, 255, 255 }
support.RED = { 255, 0, 0, 255 }
support.GREEN = { 0, 255, 0, 255 }
support.BLUE = { 0, 0, 255, 255 }

---Like suite.test, but it also fails if the engine logs an error outside `support.logs`.
function support.test(name, body)
    suite.test(name, function()
        natiny.clear_error()
        body()
        suite.equal(natiny.get_error(), "")
    end)
end

---Checks that a call logs an error containing `part`, and returns what the call returned.
function support.logs(part, fn, ...)
    suite.equal(natiny.get_error(), "")
    local results = table.pack(fn(...))
    local message = natiny.get_error()
    natiny.clear_error()
    if not message:find(part, 1, true) then
        error(("expected a logged error with %q, got %q"):format(part, message), 2)
    end
    return table.unpack(results, 1, results.n)
end

---Checks that a call raises an error containing `part`.
function support.raises(part, fn, ...)
    suite.raises(part, fn, ...)
    natiny.clear_error()
end

function support.near(actual, expected, tolerance)
    local close = math.abs(actual - expected) <= (tolerance or 1e-5)
    if not close then
        error(("expected %s within %s, got %s"):format(expected, tolerance or 1e-5, actual), 2)
    end
end

local Picture = {}
Picture.__index = Picture

---Returns the bytes r, g, b, a of a pixel; or floats, for a float image.
function Picture:at(x, y)
    local index = y * self.width + x
    if self.floats then
        local r, g, b, a = string.unpack("ffff", self.data, index * 16 + 1)
        return r, g, b, a
    end
    return self.data:byte(index * 4 + 1, index * 4 + 4)
end

---Checks one pixel against { r, g, b, a }.
function Picture:check(x, y, color, tolerance)
    local got = { self:at(x, y) }
    for channel = 1, #color do
        local close = math.abs(got[channel] - color[channel]) <= (tolerance or 0) * SLACK
        if not close then
            local wanted, actual = table.concat(color, " "), table.concat(got, " ")
            error(("pixel %d, %d: expected %s, got %s"):format(x, y, wanted, actual), 2)
        end
    end
end

---Checks every pixel against a colour, or against what a function gives for the pixel's centre.
---The function returns nil where either outcome is right, which must be for few pixels.
function Picture:expect(expected, tolerance)
    local skipped = 0
    for y = 0, self.height - 1 do
        for x = 0, self.width - 1 do
            local color = type(expected) == "table" and expected or expected(x + 0.5, y + 0.5)
            if color then
                self:check(x, y, color, tolerance)
            else
                skipped = skipped + 1
            end
        end
    end
    assert(skipped < self.width * self.height / 5, "too few pixels were checked")
end

---Copies an image into a Picture, and destroys it.
function support.take(image)
    local width, height = natiny.image.get_width(image), natiny.image.get_height(image)
    local data = natiny.image.get_data(image)
    natiny.image.destroy(image)
    local picture = { width = width, height = height, data = data }
    picture.floats = #data == width * height * 16
    return setmetatable(picture, Picture)
end

---Draws into a new window, which starts black. Returns its Picture and how many draw calls it took.
function support.draw(width, height, fn)
    local window = natiny.window.create("test", width, height)
    natiny.window.bind(window, function()
        fn(window)
    end)
    local calls = natiny.window.get_render_calls(window)
    local picture = support.take(natiny.window.read_pixels(window))
    natiny.window.destroy(window)
    return picture, calls
end

---Makes an image whose pixel x, y has the bytes { r, g, b, a } that `paint` gives, or is.
function support.image(width, height, paint)
    local image = natiny.image.create(width, height)
    for y = 0, height - 1 do
        for x = 0, width - 1 do
            local c = type(paint) == "table" and paint or paint(x, y)
            natiny.image.set_pixel(image, x, y, c[1] / 255, c[2] / 255, c[3] / 255, c[4] / 255)
        end
    end
    return image
end

function support.texture(width, height, paint)
    local image = support.image(width, height, paint)
    local texture = natiny.texture.from_image(image)
    natiny.image.destroy(image)
    return texture
end

---Returns NSL with the usual vertex stage, which hands on `uv` and `color`, and then `rest`.
function support.source(rest)
    return natiny.resource.from_data([[
        attribute vec3 position;
        attribute vec2 texcoord0;
        attribute vec4 color0;
        uniform mat4 mtx_worldviewproj;
        varying vec2 uv;
        varying vec4 color;
        void vertex() {
            uv = texcoord0;
            color = color0;
            POSITION = mtx_worldviewproj * vec4(position, 1.0);
        }
    ]] .. rest)
end

---Returns a material and its shader, made from support.source(rest).
function support.material(rest, state)
    local shader = natiny.shader.load(support.source(rest))
    local material = natiny.material.create(shader)
    natiny.material.set_state(material, state or {})
    return material, shader
end

function support.within(x, y, left, top, width, height)
    return x >= left and x < left + width and y >= top and y < top + height
end

function support.finish()
    natiny.backend.shutdown()
    suite.finish()
end

return support
