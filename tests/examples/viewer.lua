-- Runs the model viewer, drops files on it, and looks at what it shows.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local t = require("support")
local natiny = require("natiny")

local folder = arg[1]
local window, run_frame, dropped

-- The viewer's loop and its dropped files come from here; all else is the real engine.
local create = natiny.window.create
function natiny.window.create(title)
    window = create(title, 330, 360)
    return window
end
function natiny.backend.init()
    return true
end
function natiny.backend.loop(callback)
    run_frame = callback
end
function natiny.input.get_dropped_count()
    return dropped and 1 or 0
end
function natiny.input.get_dropped_at()
    return dropped
end

local function start(path)
    natiny.resource.mount(folder)
    assert(loadfile(folder .. "/main.lua"))(path)
end

local function look(path)
    dropped = path
    run_frame(0)
    natiny.clear_error()
    return t.take(natiny.window.read_pixels(window))
end

---Returns how many pixels have one channel far above the others, and the box around them.
local function find(picture, channel)
    local count, left, top, right, bottom = 0, math.huge, math.huge, 0, 0
    for y = 0, picture.height - 1 do
        for x = 0, picture.width - 1 do
            local c = { picture:at(x, y) }
            if c[channel] > 60 + math.max(c[channel % 3 + 1], c[(channel + 1) % 3 + 1]) then
                count, left, top = count + 1, math.min(left, x), math.min(top, y)
                right, bottom = math.max(right, x), math.max(bottom, y)
            end
        end
    end
    return count, left, top, right, bottom
end

local RED, GREEN = 1, 2

---Writes a green box with one corner at (x, x, x).
local function box(x, width, height, depth)
    local text = ""
    for i = 0, 7 do
        text = text .. ("v %.9g %.9g %.9g 0 1 0\n")
            :format(x + width * (i & 1), x + height * (i >> 1 & 1), x + depth * (i >> 2))
    end
    t.write("box.obj", text .. "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n")
    return t.scratch() .. "/box.obj"
end

local function expect_framed(picture)
    local _, left, top, right, bottom = find(picture, GREEN)
    assert(left > 0 and top > 0, "the model is cut off")
    assert(right < picture.width - 1 and bottom < picture.height - 1, "the model is cut off")
    assert(math.max(right - left, bottom - top) > picture.width / 2, "the model is too small")
end

t.test("with no file it shows the lighthouse", function()
    start()
    local picture = look()
    assert(find(picture, RED) > 200, "the tower has no red bands")
end)

t.test("a model of any size, shape and place is framed", function()
    start(box(0, 1, 1, 1))
    expect_framed(look())
    expect_framed(look(box(-1e-9, 1e-9, 1e-9, 1e-9)))
    expect_framed(look(box(5e11, 1e10, 2e11, 1e10)))
    expect_framed(look(box(1000, 30, 0, 2)))
end)

t.test("a bad file shows a message over the old model, until the next good one", function()
    start(box(0, 0.2, 1, 0.2))
    t.write("bad.glb", "glTF")
    for _, name in ipairs({ "bad.glb", "missing.obj" }) do
        local picture = look(t.scratch() .. "/" .. name)
        assert(find(picture, RED) > 10000, "there is no message")
        expect_framed(picture)
        t.equal(find(look(t.scratch() .. "/box.obj"), RED), 0)
    end
end)

t.finish()
