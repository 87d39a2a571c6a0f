-- Each level of Crates can be solved, and the game in C follows a recording of the one in Lua to
-- the same picture.
-- Usage: lua crates.lua PLAYER FOLDER C_GAME

local suite = require("suite")
local quote = suite.quote

local player, folder, c_game = quote(arg[1]), arg[2], quote(arg[3])

-- The shortest solutions, from a breadth-first search. Before the first, a walk into a wall and a
-- push are taken back (z), and another push is forgotten (a). Enter is n.
local KEYS = "rlzzla" .. "luldululd" .. "n" .. "dddrluuurrrrddllldrr" .. "n"
    .. "lllurruuulldrurdrrurrdlldddrruldlu" .. "n"
    .. "llluururdllddrrrdrurruullllduulldrurdllddrrrr"

local SCRIPT = [[
local natiny = require("natiny")
local test, input, render = natiny.test, natiny.input, natiny.render
local keys = { l = "LEFT", r = "RIGHT", u = "UP", d = "DOWN", z = "Z", a = "R", n = "ENTER" }

local text_box, shown = render.text_box, {}
function render.text_box(font, x, y, w, h, text, align)
    shown = { shown[2] or "", text }
    text_box(font, x, y, w, h, text, align)
end

test.run(function()
    for letter in arg[2]:gmatch(".") do
        test.press(input["KEY_" .. keys[letter] ])
        test.release(input["KEY_" .. keys[letter] ])
        test.wait()
    end
    test.wait(2)
    print(table.concat(shown, " "))
end)
dofile(arg[1] .. "/main.lua")
]]

local function succeed(command)
    local status, output, errors = suite.run("export NATINY_HEADLESS=1; " .. command)
    suite.equal(errors, "")
    suite.equal(status, 0)
    return output
end

suite.test("both games end with the last level solved", function()
    suite.write("play.lua", SCRIPT)
    local play = "%s --backend none --fixed-dt 0.25 --record run play.lua %s %s"
    local shown = succeed(play:format(player, quote(folder), KEYS))
    suite.contains(shown, "Level 4 of 4")
    suite.contains(shown, "Moves: 45 Solved!")

    succeed(("%s --replay run --screenshot lua.png %s"):format(player, quote(folder)))
    succeed("NATINY_REPLAY=run NATINY_SCREENSHOT=c.png " .. c_game)
    assert(assert(suite.read("lua.png")) == suite.read("c.png"), "the pictures differ")
end)

suite.finish()
