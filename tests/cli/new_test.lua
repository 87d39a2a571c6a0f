-- `natiny new`. The argument is the player's path.

local suite = require("suite")
local tool = require("tool")

local test, equal, contains, quote = suite.test, suite.equal, suite.contains, suite.quote

test("a new game runs by the command that is printed, and draws", function()
    local command = tool.natiny("new comet"):match("\n  (.*)\n$")
    equal(tool.list("comet"), ".luarc.json .natiny/natiny.lua data/main.lua")
    tool.succeed("NATINY_BACKEND=opengl NATINY_HEADLESS=1 NATINY_FRAMES=2 NATINY_SCREENSHOT=a.png "
        .. command)
    -- The star is at 72% of 960 and 45% of 540, and its colour is (1, 0.85, 0.4).
    equal(tool.succeed("convert a.png -crop 1x1+691+243 -depth 8 rgb:-"), "\255\217\102")
end)

test("the editor's settings lead to the engine's stubs", function()
    local library = suite.read("comet/.luarc.json"):match('"workspace.library": %["(.-)"%]')
    local stubs = suite.read("comet/" .. library .. "/natiny.lua")
    contains(stubs, "---@meta")
    contains(stubs, "rounded_rectangle")
    assert(load(stubs)) -- The player holds them compressed, and they must come out whole.
end)

test("holding the mouse on the star scores", function()
    suite.write("steer.lua", [[
        local natiny = require("natiny")
        natiny.input.get_mouse_button_down = function() return true end
        natiny.input.get_mouse_x = function() return 691 end
        natiny.input.get_mouse_y = function() return 243 end
        natiny.render.text = function(_, _, _, text) print(text) end
        dofile("comet/data/main.lua")]])
    contains(tool.natiny("--frames 200 --fixed-dt 0.02 steer.lua"), "Stars: 1\n")
end)

test("any name stays text, in the title and in the command", function()
    suite.write("title.lua", [[
        require("natiny").window.create = function(title) io.write(title) os.exit() end
        dofile(...)]])
    local names =
        { 'a "b" \\n é 日本', "it's $(x) `y` %s", "@TITLE@ ]] --", "a\n1\r\t2", "-x", "ship" }
    for _, name in ipairs(names) do
        local command = tool.natiny("new -- " .. quote(name)):match("with:\n  (.*)\n$")
        equal(tool.natiny("title.lua " .. quote(name .. "/data/main.lua")), name)
        if not name:find("\\") then -- To the engine, that is a separator.
            tool.succeed("NATINY_FRAMES=1 " .. command)
        end
    end
end)

test("the folder may be empty, or lie in folders that do not exist yet", function()
    tool.succeed(("mkdir here && cd here && %s new . && test -f data/main.lua"):format(tool.player))
    equal(tool.list("here"), ".luarc.json .natiny/natiny.lua data/main.lua")
    contains(suite.read("here/data/main.lua"), 'TITLE = "here"')
    tool.natiny("new far/./away/ --c")
    equal(tool.list("far"), "away/CMakeLists.txt away/main.c")
end)

test("nothing is overwritten", function()
    tool.succeed("touch file && ln -s nowhere broken")
    for _, name in ipairs({ "comet", "comet --c", "file", "broken", "." }) do
        tool.refuses("new " .. name, 1, "already exists")
    end
end)

test("a failure leaves nothing", function()
    tool.refuses("new file/game", 1, "Not a directory")
    tool.refuses("new " .. ("x"):rep(300), 1, "too long")
    tool.fails(suite.capped(8192) .. tool.player .. " new not/yet", 1, "too large")
end)

test("a wrong command line is explained", function()
    tool.refuses("new", 2, "new needs a name")
    tool.refuses("new ''", 2, "new needs a name")
    tool.refuses("new my game", 2, 'both "my" and "game"')
    tool.refuses("new --cpp game", 2, "new has no option --cpp")
    contains(tool.natiny("new --help"), "--c ")
end)

suite.finish()
