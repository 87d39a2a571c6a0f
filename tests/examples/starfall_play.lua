-- Plays Starfall in a real window with real key presses, and judges it only by what is on screen.
-- Usage: lua starfall_play.lua PLAYER GAME_FOLDER, on an X display of its own.
package.path = arg[0]:gsub("[^/]*$", "?.lua;", 1) .. package.path
local desktop = require("desktop")
local suite = require("suite")

local player, folder = arg[1], arg[2]

-- The window is made small, to be quick, and of another shape, so the game has to fit itself in.
local WIDTH, HEIGHT = 640, 400
local SCALE, TOP = WIDTH / 960, 20

---Returns the x of each pixel that passes `test` in a rectangle, sorted; all in the game's units.
local function find(frame, left, top, right, bottom, test)
    local found = {}
    for x = math.floor(left * SCALE), math.floor(right * SCALE) - 1 do
        for y = math.floor(top * SCALE), math.floor(bottom * SCALE) - 1 do
            if test(frame.pixel(x, y + TOP)) then
                found[#found + 1] = x / SCALE
            end
        end
    end
    return found
end

---Whether there are many pixels, spread wider than any explosion.
local function is_heading(found, width)
    return #found > 500 and found[#found - 100] - found[100] > width
end

local function is_gold(r, g, b)
    return r > 235 and g > 150 and g < 235 and b < 120
end

local function is_heading_red(r, g, b)
    return r == 255 and math.abs(g - 64) <= 2 and math.abs(b - 89) <= 2
end

local function is_white(r, g, b)
    return math.min(r, g, b) > 190
end

local function is_wing_blue(r, g, b)
    return b > 170 and r < 0.25 * b and g > 0.25 * b and g < 0.5 * b
end

local function shows_title(frame)
    return is_heading(find(frame, 160, 140, 800, 240, is_gold), 400)
end

local function shows_pause(frame)
    return is_heading(find(frame, 330, 205, 630, 265, is_gold), 150) and not shows_title(frame)
end

local function shows_game_over(frame)
    return is_heading(find(frame, 250, 155, 710, 215, is_heading_red), 250)
end

---Where the ship is along the bottom of the screen, or nil.
local function find_ship(frame)
    local wings = find(frame, 0, 465, 960, 500, is_wing_blue)
    return #wings > 25 and wings[#wings // 2]
end

---How many digits wide the score is, or 0 if it is not shown.
local function count_digits(frame)
    local ink = find(frame, 20, 33, 150, 54, is_white)
    return #ink > 10 and ink[1] < 34 and math.ceil((ink[#ink] - ink[1]) / 16) or 0
end

local function shows_new_game(frame)
    local x = find_ship(frame)
    return x and math.abs(x - 480) < 40 and count_digits(frame) == 1 and not shows_title(frame)
end

suite.test("a game from the title to Escape", function()
    -- A copy, so that the best score is not saved in the source tree.
    suite.equal(suite.run(("cp -R %s game && rm -f game/best.txt"):format(suite.quote(folder))), 0)
    local game <close> = desktop.launch("SDL_AUDIO_DRIVER=dummy " .. suite.quote(player) .. " game")
    game:find_window("Starfall")
    desktop.tool("windowmove %s 0 0 windowsize %s %d %d", game.window, game.window, WIDTH, HEIGHT)

    local function see(what, check)
        return desktop.await(what, function()
            local frame = game:grab()
            return frame.width == WIDTH and frame.height == HEIGHT and check(frame) and frame
        end)
    end

    ---Holds a key until `check` passes. Whenever the game is over, it starts another: on a slow
    ---machine the ship may be lost first, and that screen ignores keys for a second.
    local function hold(key, what, check)
        desktop.tool("keydown %s", key)
        see(what, function(frame)
            if shows_game_over(frame) then
                desktop.tool("keyup %s key Return keydown %s", key, key)
                return false
            end
            return check(frame)
        end)
        desktop.tool("keyup %s", key)
    end

    see("the title, between black bars", function(frame)
        local bars = math.max(frame.pixel(320, TOP - 1)) + math.max(frame.pixel(320, HEIGHT - TOP))
        return shows_title(frame) and bars == 0
    end)
    hold("Return", "a new game", shows_new_game)

    hold("p", "the pause", shows_pause)
    hold("p", "the game to go on", function(frame)
        return not shows_pause(frame)
    end)
    hold("Left", "the ship to fly left", function(frame)
        return (find_ship(frame) or 480) < 330
    end)
    hold("Right", "the ship to fly right", function(frame)
        return (find_ship(frame) or 480) > 630
    end)
    hold("space", "a score of 100 or more", function(frame)
        return count_digits(frame) >= 3
    end)

    see("the end of a ship that is left alone", shows_game_over)
    local best = tonumber(suite.read("game/best.txt"))
    assert(best and best >= 100, "the best score was not saved")

    hold("Return", "another game", shows_new_game)

    desktop.tool("key Escape")
    local status = desktop.await("the program to end", game.get_status)
    io.write(suite.read("log")) -- For CTest, which looks for words from the validation layers.
    suite.equal(status, 0)
    suite.lacks(suite.read("log"), "[natiny]")
end)

suite.finish()
