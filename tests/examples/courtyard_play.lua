-- Plays Courtyard in a real window with real keys and a mouse, and judges it by what is on screen.
-- Usage: lua courtyard_play.lua PLAYER GAME_FOLDER, on an X display of its own.
package.path = arg[0]:gsub("[^/]*$", "?.lua;", 1) .. package.path
local desktop = require("desktop")
local suite = require("suite")

local WIDTH, HEIGHT = 500, 360 -- Small, to be quick. The HUD is then at half its size.
local TO_THE_CRATES = "-228 -13" -- The mouse's way from the first view to the jar on the crates.

---Counts the pixels in a rectangle that pass a test.
local function count(frame, left, top, right, bottom, test)
    local found = 0
    for x = left, right do
        for y = top, bottom do
            found = found + (test(frame.pixel(x, y)) and 1 or 0)
        end
    end
    return found
end

local function shows_crosshair(frame)
    local r, g, b = frame.pixel(WIDTH // 2, HEIGHT // 2)
    return r == 255 and math.abs(g - 245) <= 1 and math.abs(b - 224) <= 1
end

local function shows_first_flame(frame)
    local r, g, b = frame.pixel(22, 21)
    return r == 255 and math.abs(g - 194) <= 1 and b < 70
end

---Whether the blue gate is where it is at the start.
local function shows_gate(frame)
    return count(frame, 210, 150, 240, 190, function(r, g, b)
        return b > 80 and r < 0.5 * b and g < 0.7 * b
    end) > 800
end

suite.test("from the first view to a lit brazier, a restart and Escape", function()
    local command = ("SDL_AUDIO_DRIVER=dummy %s %s --low")
    local game <close> = desktop.launch(command:format(suite.quote(arg[1]), suite.quote(arg[2])))
    game:find_window("Courtyard")
    desktop.tool("windowmove %s 0 0 windowsize %s %d %d", game.window, game.window, WIDTH, HEIGHT)

    local function see(what, check, wanted)
        desktop.await(what, function()
            local frame = game:grab()
            return frame.width == WIDTH and frame.height == HEIGHT and check(frame) == wanted
        end)
    end

    see("the gate", shows_gate, true)
    desktop.tool("mousemove --window %s 250 180 click 1", game.window)
    see("the crosshair", shows_crosshair, true)
    desktop.tool("mousemove_relative -- %s", TO_THE_CRATES)
    see("the view to turn", shows_gate, false)
    desktop.tool("click 1")
    see("the first flame", shows_first_flame, true)

    desktop.tool("key r")
    see("a new game", shows_first_flame, false)
    see("the gate again", shows_gate, true)
    desktop.tool("keydown a")
    see("a step aside", shows_gate, false)
    desktop.tool("keyup a key Escape")
    see("the mouse to be let go", shows_crosshair, false)
    desktop.tool("key Escape")

    local status = desktop.await("the program to end", game.get_status)
    io.write(suite.read("log")) -- For CTest, which looks for words from the validation layers.
    suite.equal(status, 0)
    suite.lacks(suite.read("log"), "[natiny]")
end)

suite.finish()
