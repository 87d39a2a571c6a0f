-- The overlay and its console on a real display, worked with real keys and clicks.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../desktop/?.lua", 1)

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, equal = support.test, support.equal

local window, id = desktop.open("overlay", 500, 360)
desktop.focus(id)

local typed, clicks = "", 0

local function game()
    for i = 0, natiny.input.get_char_count() - 1 do
        typed = typed .. utf8.char(natiny.input.get_char_at(i))
    end
    if natiny.input.get_mouse_button_pressed(natiny.input.MOUSE_BUTTON_LEFT) then
        clicks = clicks + 1
    end
    natiny.window.bind(window, function()
        natiny.render.clear(0, 1, 0)
    end)
end

---Sends input, and runs frames until the last of it has been through the overlay.
local function xdotool(words, ...)
    desktop.run("xdotool " .. words, ...)
    desktop.run("xdotool key F7")
    desktop.await("the input", function()
        return natiny.input.get_key_released(natiny.input.KEY_F7)
    end, game)
    desktop.frames(2, game)
end

local function click(x, y)
    xdotool("mousemove --window %s %d %d", id, x, y)
    xdotool("click 1")
end

local function await_screen(what, x, y, matches)
    desktop.await(what, function()
        return matches(desktop.grab(id):at(x, y))
    end, game)
end

local function is_green(r, g, b)
    return r == 0 and g == 255 and b == 0
end

test("F2 shows the overlay on the screen but not in the game's picture, and hides it", function()
    await_screen("the game", 12, 200, is_green)
    xdotool("key F2")
    await_screen("the panel", 12, 200, function(_, g)
        return g < 80
    end)
    desktop.grab(id):check(450, 200, { 0, 255, 0 })
    support.take(natiny.window.read_pixels(window)):expect(support.GREEN)
    xdotool("key F2")
    await_screen("the game again", 12, 200, is_green)
end)

test("a click on the overlay works it, and a click or a key beside it reaches the game", function()
    xdotool("key F2")
    click(70, 140)
    equal(natiny.debug.get_paused(), true)
    xdotool("type 'w '")
    equal(natiny.debug.get_paused(), true)
    click(70, 140)
    equal(natiny.debug.get_paused(), false)
    equal(clicks, 0)
    click(450, 140)
    equal(clicks, 1)
    equal(typed, "w ")
end)

test("an entity's position can be typed in", function()
    local pivot = natiny.pivot.create()
    click(190, 30)
    click(100, 58)
    click(150, 275)
    xdotool("key ctrl+a")
    xdotool("type 12.5")
    xdotool("key Return")
    equal(natiny.entity.get_position(pivot, natiny.SPACE_LOCAL), 12.5)
end)

test("the console completes, runs and recalls lines, which the game does not see", function()
    local sums = {}
    natiny.console.register("addition", "", function(a, b)
        sums[#sums + 1] = a + b
    end)
    typed = ""
    xdotool("key shift+F2")
    xdotool("type add")
    xdotool("key Tab")
    xdotool("type ' 2 3'")
    xdotool("key Return")
    xdotool("type 'answer = 6 * 7'")
    xdotool("key Return")
    xdotool("key Up Up")
    xdotool("key BackSpace 9 Return")
    equal(table.concat(sums, " "), "5 11")
    equal(rawget(_G, "answer"), 42)
    equal(typed, "")
    xdotool("key Escape")
    equal(natiny.debug.get_visible(), false)
end)

test("a broken save shows a banner until it is fixed", function()
    local path = support.scratch() .. "/a.png"
    support.run("convert xc:red a.png")
    natiny.reload.set_enabled(true)
    natiny.texture.create(natiny.resource.load(path))
    support.write("a.png", "broken")
    await_screen("the banner", 495, 3, function(r, g)
        return r > g
    end)
    natiny.clear_error()
    support.run("convert xc:blue a.png")
    await_screen("the game", 495, 3, is_green)
end)

test("colliders are outlined through the scene's camera, over the picture", function()
    natiny.physics.init()
    natiny.physics.set_gravity(0, 0, 0)
    natiny.physics.cube(2)
    local camera = natiny.camera.create()
    natiny.entity.set_position(camera, natiny.SPACE_LOCAL, 0, 0, 5)
    local function draw()
        natiny.window.bind(window, function()
            natiny.camera.bind(camera)
            natiny.render.clear(0, 1, 0)
        end)
    end
    natiny.debug.set_colliders(true)
    local edge = math.floor(250 + 180 / 4 / math.tan(math.rad(30))) -- Of the face 4 units away.
    desktop.await("the outline", function()
        local picture = desktop.grab(id)
        local lined = not (is_green(picture:at(edge, 170)) and is_green(picture:at(edge + 1, 170)))
        return lined and is_green(picture:at(edge + 5, 170))
    end, draw)
    natiny.debug.set_colliders(false)
end)

test("with the tools off, F2 does nothing", function()
    natiny.debug.set_enabled(false)
    xdotool("key F2")
    equal(natiny.debug.get_visible(), false)
end)

support.finish()
