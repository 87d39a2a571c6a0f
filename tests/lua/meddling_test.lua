-- Scripts that reach into the binding's workings, or call the engine where it least expects that.

package.path = arg[1] .. "/?.lua"
local suite = require("suite")

local test, equal, contains, raises = suite.test, suite.equal, suite.contains, suite.raises

---Runs `finaliser` from the collector, during one of the calls of `allocate`.
local function collect_within(allocate, finaliser)
    local done = false
    setmetatable({}, {
        __gc = function()
            done = true
            finaliser()
        end,
    })
    repeat
        allocate()
    until done
end

test("the module cannot first be opened by a finaliser", function()
    local message
    collect_within(collectgarbage, function()
        message = select(2, pcall(require, "natiny"))
    end)
    contains(message, "cannot be opened from a finaliser")
end)

local natiny = require("natiny")
local backend, console, physics = natiny.backend, natiny.console, natiny.physics
assert(backend.init("none"))

test("the module can be required again, even from the console", function()
    local again
    console.register("again", "", function()
        coroutine.wrap(function()
            package.loaded.natiny = nil
            again = require("natiny")
            collectgarbage()
            collectgarbage()
        end)()
    end)
    equal(console.run("again"), true)
    equal(again, natiny)
    equal(console.run("again"), true)
end)

test("the console outlasts what a line does to its scope", function()
    equal(console.run("setmetatable(_ENV, { __index = _G })"), true)
    collectgarbage()
    collectgarbage()
    equal(console.run("return table.unpack({ {} }, 1, 200)"), true)
end)

test("a completion cannot start another", function()
    local inner
    _G.nosy = setmetatable({}, {
        __index = function()
            inner = console.complete("natiny.vec")
            return { outer = true }
        end,
    })
    equal(console.complete("nosy.a.o"), "nosy.a.outer")
    equal(inner, "")
end)

test("a value's metatable holds nothing that the engine trusts", function()
    for key in pairs(getmetatable(natiny.vec3(1, 2, 3))) do
        equal(type(key), "string")
    end
    raises("value expected", getmetatable(natiny.vec3).__call)
end)

test("a list with a hole is not shuffled, however long it seems", function()
    local long = setmetatable({ 1, 2 }, {
        __len = function()
            return 500000000
        end,
    })
    raises("entry 3 is nil", natiny.random.shuffle, natiny.random.create(), long)
end)

test("a fraction is rounded down by the functions that are bound by hand too", function()
    local frames = 0
    natiny.test.run(function()
        natiny.test.wait(2.9)
    end)
    backend.loop(function()
        frames = frames + 1
    end)
    equal(frames, 2)
    equal(natiny.ui.choice("a", { "x", "y" }, 2.5), 2)
    equal(natiny.ui.text_field("b", "text", 10.5), "text")
end)

test("a tick's error goes to the innermost of step and loop", function()
    physics.init()
    physics.set_tick_callback(function()
        physics.shutdown()
        physics.init()
        physics.set_tick_callback(function()
            error("in the loop")
        end)
        raises("in the loop", backend.loop, function() end)
        error("in the step")
    end)
    raises("in the step", physics.step)
    physics.shutdown()
end)

test("an event's text is copied before a finaliser can free it", function()
    natiny.event.push({ type = natiny.event.DROP, text = "dropped.txt" })
    backend.loop(backend.quit)
    collect_within(function()
        equal(natiny.event.get_at(0).text, "dropped.txt")
    end, backend.shutdown)
end)

test("a path of a million folders is refused at once", function()
    local folder = suite.scratch() .. "/game"
    suite.write("game/main.lua", "")
    equal(natiny.resource.pack(folder, suite.scratch() .. ("/a"):rep(1000000)), false)
    contains(natiny.get_error(), "has over 200 parts")
end)

suite.finish()
