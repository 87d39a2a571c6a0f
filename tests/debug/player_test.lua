-- Restarts, recovery from errors, reports and replays, in a player of its own. The games here save
-- their own files, so nothing depends on when another process gets to run.

local suite = require("suite")
local test, equal, contains = suite.test, suite.equal, suite.contains

local player = suite.quote(arg[1]) .. " --headless --backend none "

local PRELUDE = [[
local natiny = require("natiny")
natiny.backend.init()
local window = natiny.window.create("game", 64, 64)
local function save(name, text)
    assert(io.open("game/saving", "w")):write(text):close()
    assert(os.rename("game/saving", "game/" .. name))
end
]]

local function play(options, main, module)
    suite.run("rm -rf game natiny-*")
    suite.write("game/main.lua", PRELUDE .. main)
    suite.write("game/rules.lua", module or "")
    return suite.run("timeout 100 " .. player .. options .. " game")
end

test("saving a module restarts the game, which keeps what it asked to", function()
    local status, output = play("--watch", [[
        local kept = natiny.reload.keep("game", { runs = 0, added = require("rules"), deep = {} })
        kept.runs, kept.deep[#kept.deep + 1] = kept.runs + 1, require("rules")
        local texture = natiny.texture.from_image(natiny.image.create(1, 1))
        natiny.timer.every(0.001, function() assert(texture) end)
        print(kept.runs, table.concat(kept.deep), kept.texture ~= texture)
        kept.texture = texture
        if kept.runs < 3 then
            save("rules.lua", "return " .. kept.runs + 1)
            natiny.backend.loop(function() end)
            print("the script went on")
        end
    ]], "return 1")
    equal(output, "1\t1\ttrue\n2\t12\ttrue\n3\t123\ttrue\n")
    equal(status, 0)
end)

test("the main script restarts too, whether it is named or its folder is", function()
    local main = [[save("main.lua", "print('new')") natiny.backend.loop(function() end)]]
    equal(select(2, play("--watch", main)), "new\n")
    suite.write("game/main.lua", PRELUDE .. main)
    equal(select(2, suite.run(player .. "--watch game/main.lua")), "new\n")
end)

test("a save that does not compile is reported, and the old game goes on", function()
    local status, output, errors = play("--watch", [[
        print(require("rules"))
        if require("rules") == "first" then
            save("rules.lua", "return return")
            natiny.backend.loop(function()
                if natiny.get_error() ~= "" then
                    natiny.clear_error()
                    print("still running")
                    save("rules.lua", "return 'second'")
                end
            end)
        end
    ]], "return 'first'")
    equal(output, "first\trules.lua\nstill running\nsecond\trules.lua\n")
    contains(errors, "rules.lua:1:")
    equal(status, 0)
end)

test("after an error the game waits for a fix, and comes back with its state", function()
    local status, output, errors = play("--watch", [[
        local kept = natiny.reload.keep("game", { score = 0 })
        local step = require("rules")
        kept.score = kept.score + 5
        natiny.backend.loop(function() step(save) print(kept.score) natiny.backend.quit() end)
    ]], [[return function(save) save("rules.lua", "return type") error("oops") end]])
    contains(errors, "rules.lua:1: oops")
    contains(errors, "stack traceback:")
    equal(output, "10\n")
    equal(status, 0)
end)

test("a missing file that appears is a fix too", function()
    local status, output = play("--watch", [[
        local found, message = pcall(natiny.resource.load, "level.txt")
        save("level.txt", "")
        assert(found, message)
        print("found")
    ]])
    equal(output, "found\n")
    equal(status, 0)
end)

test("saving a prefab's file restarts the game, once it can be loaded", function()
    local _, output = play("--watch", [[
        local triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
        local kept = natiny.reload.keep("game", {})
        print(kept.saved)
        if not kept.saved then
            save("thing.obj", triangle)
            natiny.prefab.load(natiny.resource.load("thing.obj"))
            save("thing.obj", "f 1 2 3\n")
            natiny.backend.loop(function()
                if natiny.get_error() ~= "" and not kept.saved then
                    kept.saved = true
                    save("thing.obj", triangle)
                end
            end)
        end
    ]])
    equal(output, "nil\ntrue\n")
end)

test("without --watch nothing reloads, and a headless error exits with 1", function()
    local status, output = play("--frames 3", [[
        save("main.lua", "print('new')")
        natiny.backend.loop(function() os.execute("sleep 0.05") end)
        error("the end")
    ]])
    equal(output, "")
    equal(status, 1)
    equal(play("--watch --frames 3", "error('never fixed')"), 1)
end)

test("a table that cannot be kept says why, and starts afresh", function()
    local status, output, errors = play("", [[
        local count = natiny.reload.keep("count", { 0 })
        count[1] = count[1] + 1
        local odd = natiny.reload.keep("odd", {})
        print(odd.fn)
        odd.fn = print
        if count[1] == 1 then
            natiny.console.run("restart")
            pcall(natiny.backend.loop, print)
            os.exit(3)
        end
    ]])
    contains(errors, '"odd" starts afresh')
    equal(output, "nil\nnil\n")
    equal(status, 0)
end)

local function read_report()
    return select(2, suite.run("cat natiny-crash-*.txt"))
end

test("a panic exits with 1, and writes a report with the last lines of the log", function()
    local status, _, errors = play("", [[
        for i = 1, 300 do natiny.log.debug("line", i) end
        natiny.state.run(window, { draw = function() natiny.debug.panic("no dragons") end })
    ]])
    equal(status, 1)
    contains(errors, "panic: no dragons")
    contains(read_report(), "Panic: no dragons")
    contains(read_report(), "debug   line 300\n")
    suite.lacks(read_report(), "line 50\n")
end)

test("a native crash writes one too, and still ends by its signal", function()
    local status, _, errors = play("", [[
        print("last words")
        io.popen("kill -ABRT $PPID"):close()
    ]])
    equal(status, 134)
    contains(errors, "a report is in ./natiny-crash-")
    contains(read_report(), "Crash: a call to abort")
    contains(read_report(), "last words")
end)

test("what the overlay did to time is replayed, and what was typed into it is not", function()
    local main = [[
        if ... then
            natiny.test.run(function()
                natiny.test.type("a")
                natiny.test.wait()
                natiny.debug.set_page("console")
                natiny.debug.set_visible(true)
                for _, line in ipairs({ "timescale 0.5", "pause", "step" }) do
                    natiny.test.wait(3)
                    natiny.test.type(line)
                    natiny.test.press(natiny.input.KEY_ENTER)
                    natiny.test.release(natiny.input.KEY_ENTER)
                end
                natiny.test.wait(3)
            end)
        end
        natiny.backend.loop(function(dt)
            io.write(dt * 8, ":", natiny.input.get_char_count(), " ")
        end)
    ]]
    play("--frames 1", main)
    local _, recorded = suite.run(player .. "--fixed-dt 0.125 --record run game drive")
    equal(recorded, "1:1 1:0 1:0 1:0 1:0 0.5:0 0.5:0 0.5:0 0:0 0:0 0:0 1:0 0:0 ")
    equal(select(2, suite.run(player .. "--replay run game")), recorded)
end)

test("preloads finish on the same frames in a replay", function()
    local _, recorded = play("--record run", [[
        local level = { init = natiny.backend.quit }
        function level:preload()
            for i = 1, 40 do natiny.state.load_resource(self, i, "rules.lua") end
        end
        function level:loading(progress) print(progress) end
        natiny.state.run(window, level)
    ]], ("-"):rep(1000000))
    assert(select(2, recorded:gsub("\n", "")) >= 5) -- A frame takes on 8 MB.
    equal(select(2, suite.run(player .. "--threads 1 --replay run game")), recorded)
end)

test("the tools are on in the player, and off once shipped but for crash reports", function()
    play("", [[
        print(natiny.debug.get_enabled())
        if ... then io.popen("kill -ABRT $PPID"):close() end
    ]])
    equal(select(2, suite.run(player .. "game")), "true\n")
    equal(suite.run(suite.quote(arg[1]) .. " ship game -o shipped"), 0)
    equal(select(2, suite.run("shipped/game --headless --backend none")), "false\n")
    suite.run("shipped/game --headless --backend none crash")
    contains(read_report(), "Crash: ")
end)

test("every example can be paused, inspected and restarted without a complaint", function()
    suite.write("tour.lua", [[
        local natiny = require("natiny")
        local runs = natiny.reload.keep("tour", { 0 })
        runs[1] = runs[1] + 1
        natiny.resource.mount(arg[1] .. "/../common")
        natiny.resource.mount(arg[1])
        natiny.test.run(function()
            natiny.debug.set_visible(true)
            natiny.debug.set_colliders(true)
            natiny.debug.set_paused(runs[1] == 2)
            for _, page in ipairs({ "frame", "objects", "entities", "textures", "console" }) do
                natiny.debug.set_page(page)
                natiny.test.wait()
            end
            io.write(runs[1])
            return runs[1] == 1 and natiny.reload.restart()
        end)
        arg = { [0] = arg[1] .. "/main.lua" }
        dofile(arg[0])
    ]])
    local _, scripts = suite.run("ls " .. suite.quote(arg[2]) .. "/*/main.lua")
    assert(scripts ~= "")
    for folder in scripts:gmatch("([^\n]+)/main%.lua") do
        local _, output, errors = suite.run(player .. "tour.lua " .. suite.quote(folder))
        equal(folder .. output .. errors, folder .. "12")
    end
end)

suite.finish()
