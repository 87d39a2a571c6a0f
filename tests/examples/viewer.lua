-- Runs the model viewer, drops files on it, works its controls, and looks at what it shows.
-- Usage: natiny --fixed-dt 0.1 viewer.lua VIEWER_FOLDER

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local t = require("support")
local natiny = require("natiny")
local input, test, ui = natiny.input, natiny.test, natiny.ui

local folder = arg[1]
natiny.resource.mount(folder .. "/../common")
natiny.resource.mount(folder)
local Glb, Shape = require("glb"), require("shape")

-- The viewer starts once, in a small window, and each test runs its frames for a while.
local create, init, loop = natiny.window.create, natiny.backend.init, natiny.backend.loop
local window, run_frame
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
assert(loadfile(folder .. "/main.lua"))()
natiny.window.create, natiny.backend.init = create, init

local places = {} -- Of the widgets, by label.
for _, name in ipairs({ "slider", "checkbox", "list", "button" }) do
    local widget = ui[name]
    ui[name] = function(label, ...)
        local result = widget(label, ...)
        places[label:match("^[^#]*")] = { ui.get_bounds() }
        return result
    end
end

local function tap(control)
    test.press(control)
    test.wait()
    test.release(control)
    test.wait()
end

---Clicks a widget, some way across and down it. The panel covers the model, so it is hidden after.
local function click(label, across, down)
    tap(input.KEY_H)
    local x, y, width, height = table.unpack(places[label])
    test.move_mouse(x + width * across, y + height * (down or 0.5))
    test.wait()
    tap(input.MOUSE_BUTTON_LEFT)
    tap(input.KEY_H)
end

local function look(path)
    if path then
        natiny.event.push({ type = natiny.event.DROP, text = path })
    end
    test.wait()
    return t.take(natiny.window.read_pixels(window))
end

local function scenario(name, script)
    t.test(name, function()
        test.run(script)
        loop(run_frame)
    end)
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

local RED, GREEN, BLUE = 1, 2, 3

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

---Writes a box of one colour, after `change` has had its file and its node.
local function crate(color, change)
    local glb, shape = Glb.new(), Shape.new()
    shape:box(color, { 0, 0, 0 }, { 20, 20, 20 })
    glb:add("nodes", { mesh = glb:add_mesh(shape, glb:add_material("paint", {})) })
    change(glb, shape)
    glb:save(t.scratch() .. "/crate.glb")
    return t.scratch() .. "/crate.glb"
end

scenario("with no file it shows the lighthouse", function()
    tap(input.KEY_H)
    assert(find(look(), RED) > 200, "the tower has no red bands")
end)

scenario("a model of any size, shape and place is framed", function()
    expect_framed(look(box(0, 1, 1, 1)))
    expect_framed(look(box(-1e-9, 1e-9, 1e-9, 1e-9)))
    expect_framed(look(box(5e11, 1e10, 2e11, 1e10)))
    expect_framed(look(box(1000, 30, 0, 2)))
end)

scenario("a bad file shows a message over the old model, until the next good one", function()
    look(box(0, 0.2, 1, 0.2))
    t.write("bad.glb", "glTF")
    t.write("bad.hdr", "#?RADIANCE")
    for _, name in ipairs({ "bad.glb", "bad.hdr", "missing.obj" }) do
        local picture = t.logs(name, look, t.scratch() .. "/" .. name)
        assert(find(picture, RED) > 10000, "there is no message")
        expect_framed(picture)
        t.equal(find(look(t.scratch() .. "/box.obj"), RED), 0)
    end
end)

scenario("an animation plays within the frame, and can be scrubbed and changed", function()
    local _, start_left, start_top = find(look(crate({ 0, 1, 0 }, function(glb)
        for _, way in ipairs({ { "slide", 40, 0 }, { "rise", 0, 40 } }) do
            local values = { { 0, 0, 0 }, { way[2], way[3], 0 } }
            glb:add_animation(way[1], 2, 2, { { node = 0, path = "translation", values = values } })
        end
    end)), GREEN)
    test.wait(5)
    assert(select(2, find(look(), GREEN)) > start_left + 20, "it does not play")

    click("Time", 0.75)
    local _, left, _, right = find(look(), GREEN)
    assert(left > 150 and right < 329, "it is not near the end, or has left the frame")
    t.equal(select(2, find(look(), GREEN)), left)

    click("animations", 0.5, 0.75)
    click("Play", 0.05)
    test.wait(6)
    local _, risen_left, risen_top = find(look(), GREEN)
    assert(risen_left < start_left + 20 and risen_top < start_top - 30, "the second does not play")
end)

scenario("a morph target has a slider", function()
    local before = find(look(crate({ 0, 1, 0 }, function(glb, shape)
        local offsets, mesh = {}, glb.json.meshes[1]
        for i, position in ipairs(shape.positions) do
            offsets[i] = { 0, -0.9 * position[2], 0 }
        end
        mesh.primitives[1].targets = { { POSITION = glb:add_accessor(offsets, "float") } }
        mesh.extras = { targetNames = { "squash" } }
    end)), GREEN)
    click("squash", 0.76)
    assert(find(look(), GREEN) < 0.6 * before, "the box is not squashed")
end)

scenario("a file's own light looks the same in any units, and can be turned off", function()
    local function lit_by(lamp)
        return look(crate({ 0.8, 0.8, 0.8 }, function(glb)
            lamp.color = { 0, 0, 1 }
            glb.json.extensions = { KHR_lights_punctual = { lights = { lamp } } }
            local extensions = { KHR_lights_punctual = { light = 0 } }
            glb:add("nodes", { translation = { 0, 10, 80 }, extensions = extensions })
        end))
    end
    for _, kind in ipairs({ "point", "spot", "directional" }) do
        local spot = kind == "spot" and { outerConeAngle = 0.7 } or nil
        local dim = lit_by({ type = kind, intensity = 0.01, spot = spot })
        local bright = lit_by({ type = kind, intensity = 100000, spot = spot })
        bright:check(130, 200, { dim:at(130, 200) }, 3)
        assert(find(bright, BLUE) > 8000, "the front of the box is not blue")
    end
    click("The file's lights", 0.05)
    t.equal(find(look(), BLUE), 0)
end)

scenario("a panorama lights the model, until it is removed", function()
    look(crate({ 1, 1, 1 }, function() end))
    local header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"
    t.write("red.HDR", header .. ("\128\0\0\128"):rep(8))
    local r, g, b = look(t.scratch() .. "/red.HDR"):at(165, 200)
    assert(r > 150 and g + b < 60, "the box is not red")
    click("Remove the panorama", 0.5)
    t.equal(find(look(), RED), 0)
end)

t.finish()
