-- Playing games from the command line. The argument is the player's path.

local suite = require("suite")

local test, equal, contains, write = suite.test, suite.equal, suite.contains, suite.write
local player = suite.quote(arg[1])

local prelude = 'local natiny = require("natiny") '
local windowed = prelude
    .. 'assert(natiny.backend.init()) local window = natiny.window.create("", 24, 16) '

local function natiny(words)
    return suite.run(player .. " " .. words)
end

---Checks that a run succeeds without complaint, and returns what it printed.
local function output_of(words)
    local status, output, errors = natiny(words)
    equal(errors, "")
    equal(status, 0)
    return output
end

---Checks a run's exit status and that it gave a message, and returns all of its messages.
local function fails(words, expected_status, message)
    local status, _, errors = natiny(words)
    contains(errors, message)
    equal(status, expected_status)
    return errors
end

local function describe_png(name)
    local file = suite.read(name)
    return file and ("%dx%d"):format(string.unpack(">I4 I4", file, 17)) or "missing"
end

test("--help and --version", function()
    contains(output_of("--help"), "--fixed-dt")
    equal(output_of("-h"), output_of("--help"))
    write("version.lua", prelude .. 'print("natiny " .. natiny.VERSION)')
    equal(output_of("--version"), output_of("version.lua"))
end)

test("a wrong option stops the game from starting", function()
    write("ran.lua", 'io.stderr:write("ran")')
    suite.lacks(fails("--frmaes 3 ran.lua", 2, "no option --frmaes"), "ran")
    suite.lacks(fails("--frames many ran.lua", 2, '"many"'), "ran")
    fails("--fixed-dt=-1 ran.lua", 2, '"-1"')
    fails("--headless=1 ran.lua", 2, "no option")
    fails("--screenshot", 2, "--screenshot needs a value")
end)

test("each option sets its variable", function()
    write("env.lua", [[
        for _, name in ipairs(arg) do io.write(os.getenv("NATINY_" .. name), " ") end]])
    equal(
        output_of(
            "--backend=opengl --headless --frames 3 --fixed-dt 0.5 --screenshot 'a b.png' --vsync "
                .. "--no-vsync --threads=2 --validate env.lua "
                .. "BACKEND HEADLESS FRAMES FIXED_DT SCREENSHOT VSYNC THREADS VALIDATE"
        ),
        "opengl 1 3 0.5 a b.png 0 2 1 "
    )
    write("frames.lua", windowed .. "natiny.backend.loop(print)")
    equal(output_of("--frames 2 --fixed-dt 0.125 frames.lua"), "0.125\n0.125\n")
end)

test("the words after the game are its own", function()
    write("-args.lua", 'print(arg[-1], arg[0], #arg, arg[2], select("#", ...), ...)')
    equal(output_of("-- -args.lua --help 'é b' ''"), "--\t-args.lua\t3\té b\t3\t--help\té b\t\n")
end)

test("a folder is played by its main.lua", function()
    write("flat/main.lua", "print(arg[0], ...)")
    write("bundle/data/main.lua", "print(arg[0])")
    write("empty/readme", "")
    equal(output_of("flat x"), "flat/main.lua\tx\n")
    equal(output_of("flat/"), "flat/main.lua\n")
    equal(output_of("bundle"), "bundle/data/main.lua\n")
    fails("empty", 1, '"empty" has no main.lua')
    fails("absent.lua", 1, "absent.lua")
    fails("run flat", 1, 'no game or tool called "run"; see natiny --help')
end)

local reader = prelude
    .. [[
    for _, path in ipairs({ "art.txt", "data/art.txt", "plain.txt" }) do
        io.write(natiny.resource.get_data(natiny.resource.load(path)), " ")
    end]]

test("paths are the game's first, and then the working directory's", function()
    write("paths/main.lua", reader)
    write("paths/art.txt", "game")
    write("art.txt", "working")
    write("plain.txt", "working")
    equal(output_of("paths/main.lua"), "game game working ")
    equal(output_of(suite.quote(suite.scratch() .. "/paths")), "game game working ")
end)

test("with no game named, data/main.lua and plain paths are beside the program", function()
    write("shipped/plain.txt", "beside")
    equal(suite.run("cp " .. player .. " shipped/game"), 0)
    local status, _, errors = suite.run("shipped/game")
    equal(status, 1)
    contains(errors, "shipped/data/main.lua")

    write("shipped/data/main.lua", reader .. " print(#arg, ...)")
    write("shipped/data/art.txt", "game")
    equal(select(2, suite.run("shipped/game --headless")), "game game beside 0\n")
end)

test("require searches the mounts, the latest first", function()
    write("modular/a/b.lua", "return table.concat({ ... }, ' ')")
    write("modular/c/init.lua", "return 'game'")
    write("modular/d.lua", "return 'game'")
    write("modular/lib/e.lua", "return 'lib'")
    write("mod/d.lua", "\239\187\191return 'mod'\r\n")
    write("modular/main.lua", prelude .. [[
        natiny.resource.mount("mod")
        package.path = "lib/?.lua;;" .. package.path
        print((require("a.b")), (require("c")), (require("d")), (require("e")))]])
    equal(output_of("modular"), "a.b a/b.lua\tgame\tmod\tlib\n")
end)

test("a module that is missing or broken is named", function()
    write("broken/Hero.lua", "")
    write("broken/bad.lua", "\nlocal = 1")
    write("broken/main.lua", "require(...)")
    local errors = fails("broken hero", 1, "broken/main.lua:1: module 'hero' not found")
    contains(errors, "hero/init.lua")
    contains(errors, "Hero.lua")
    fails("broken bad", 1, "bad.lua:2:")
end)

test("scripts run as editors save them, with their line numbers", function()
    for _, mark in ipairs({ "", "\239\187\191" }) do
        for _, first in ipairs({ "", "#!/usr/bin/env natiny" }) do
            for _, newline in ipairs({ "\n", "\r\n", "\r" }) do
                write("SAVED.LUA", mark .. first .. newline .. newline .. 'error("here")')
                fails("SAVED.LUA", 1, "SAVED.LUA:3: here")
            end
        end
    end
    for _, text in ipairs({ "", "#", "\239\187\191" }) do
        write("nothing.lua", text)
        equal(output_of("nothing.lua"), "")
    end
    write("wide.lua", "\255\254a\0=\0001\0")
    fails("wide.lua", 1, "wide.lua: the file is UTF-16")
end)

test("compiled chunks are refused", function()
    write("compiled.lua", string.dump(load("")))
    write("user.lua", 'require("compiled")')
    fails("compiled.lua", 1, "only source text")
    fails("user.lua", 1, "only source text")
end)

test("an uncaught error prints one traceback, down to the line", function()
    write("crash.lua", windowed .. [[

        local function draw() local hero = nil; return hero.x end
        natiny.backend.loop(function()
            natiny.window.bind(window)
            natiny.render.scissor_begin(0, 0, 1, 1, function() draw() end)
        end)]])
    local errors = fails("crash.lua", 1, "natiny: crash.lua:2: attempt to index a nil value")
    contains(errors, "crash.lua:2: in upvalue 'draw'")
    contains(errors, "crash.lua:3: in main chunk")
    equal(select(2, errors:gsub("stack traceback", "")), 1)
    suite.lacks(errors, "[natiny]")
end)

test("any error value is reported", function()
    for source, message in pairs({
        ["error()"] = "a nil value",
        ["error({})"] = "a table value",
        ["error(7)"] = "natiny: 7",
        ["error(setmetatable({}, { __tostring = function() return 'told' end }))"] = "told",
        ["error(setmetatable({}, { __tostring = error }))"] = "natiny: ",
        ["local function f() return 1 + f() end f()"] = "stack overflow",
        ["x = = 1"] = "odd.lua:1:",
    }) do
        write("odd.lua", source)
        fails("odd.lua", 1, message)
    end
end)

test("a raised failure is not logged as well", function()
    write("raise.lua", prelude .. 'pcall(natiny.resource.load, "absent")')
    equal(output_of("raise.lua"), "")
    write("raise.lua", prelude .. 'natiny.resource.load("absent")')
    local errors = fails("raise.lua", 1, "raise.lua:1: resource_load: ")
    equal(select(2, errors:gsub("resource_load", "")), 1)
end)

test("a logged failure names its line, inside coroutines too", function()
    write("log.lua", prelude .. [[pcall(natiny.resource.load, "absent")
        natiny.resource.destroy(2)
        coroutine.wrap(function()
            pcall(natiny.resource.destroy, 4)
            coroutine.resume(coroutine.create(function()
                natiny.resource.destroy(6)
            end))
        end)()]])
    local errors = fails("log.lua", 0, "is 2, not a resource (at log.lua:2)")
    contains(errors, "is 4, not a resource (at log.lua:4)")
    contains(errors, "is 6, not a resource (at log.lua:6)")
end)

test("the screenshot is written on every way out", function()
    local frame = "natiny.backend.loop(function() natiny.window.bind(window, os.time) %s end)"
    local endings = {
        ["natiny.backend.quit()"] = 0,
        ["natiny.backend.shutdown()"] = 0,
        ["error()"] = 1,
        ["os.exit()"] = 0,
        ["os.exit(false)"] = 1,
        ["os.exit(7, true)"] = 7,
        ["natiny.window.bind(window, function() os.exit(3) end)"] = 3,
        ["coroutine.wrap(os.exit)(4, true)"] = 4,
    }
    for ending, status in pairs(endings) do
        write("exit.lua", windowed .. frame:format(ending))
        suite.run("rm -f shot.png")
        local outcome = natiny("--screenshot shot.png exit.lua")
        equal(ending .. " " .. outcome, ending .. " " .. status)
        equal(ending .. " " .. describe_png("shot.png"), ending .. " 24x16")
    end
end)

test("finalizers can use the engine, and pending loads are dropped", function()
    write("close.lua", windowed .. [[
        natiny.resource.load_async("close.lua", error)
        KEPT = setmetatable({}, { __gc = function() print(natiny.window.get_width(window)) end })]])
    equal(output_of("close.lua"), "24\n")
end)

suite.finish()
