-- The log, the console and traces, from Lua.

local natiny = require("natiny")
local files = require("files")
local support = require("support")
local test, equal = support.test, support.equal
local log, console = natiny.log, natiny.console

log.set_level(log.ERROR)

local function last(back)
    return log.get_line(log.get_count() - (back or 1))
end

test("the log keeps every level, splits messages between characters, and is bounded", function()
    log.clear()
    log.debug("score", 12, nil, true)
    log.warning("two\nlines")
    log.info(("é"):rep(150))
    equal(log.get_count(), 5)
    equal(log.get_line(0), "score 12 nil true")
    equal(log.get_line(2), "lines")
    equal(last(2), ("é"):rep(119))
    equal(last(), ("é"):rep(31))
    equal(log.get_line(5), "")
    for i = 1, 2000 do
        log.info(i)
    end
    equal(log.get_count(), 1024)
    equal(log.get_line(0), "977")
end)

test("the saved log has times and levels, and the engine's own lines", function()
    log.clear()
    log.warning("100%s")
    support.logs("not a NATINY_LOG", log.set_level, 9)
    assert(log.save(support.scratch() .. "/log.txt"))
    local time = " +%d+%.%d%d%d "
    assert(support.read("log.txt"):find(time .. "warning 100%%s\n" .. time .. "error   log_set"))
    equal(support.logs("nowhere", log.save, support.scratch() .. "/nowhere/log.txt"), false)
end)

test("a command gets its words, with quotes obeyed, and its results are logged", function()
    console.register("give", "gives things", function(...)
        return select("#", ...), table.concat({ ... }, "|")
    end)
    assert(console.run([[  give 3 "red gem" 'it"s'  ]]))
    equal(last(), [[3  3|red gem|it"s]])
    console.run("help")
    local lines = {}
    for back = 1, 14 do
        lines[back] = last(back)
    end
    support.contains(table.concat(lines, "\n"), "give: gives things")
    assert(console.unregister("give") and not console.unregister("give"))
    equal(support.logs("letters, digits", console.register, "two words", "", print), false)
end)

test("other lines are Lua, which sees globals and the engine", function()
    assert(console.run("1 + 2, 'x'"))
    equal(last(), "3  x")
    assert(console.run("step = {4, 5, name = 'n'}")) -- Though there is such a command.
    equal(rawget(_G, "step").name, "n")
    assert(console.run("_G.step") and not natiny.debug.get_paused())
    equal(last(), "{4, 5, name = n}")
    assert(console.run("natiny.VERSION"))
    equal(last(), natiny.VERSION)
    equal(rawget(_G, "natiny"), nil)
    assert(console.run("natiny.input"))
    support.contains(table.concat({ last(2), last() }), ", ...}")
end)

test("mistakes are logged and not raised, even a command that runs itself", function()
    equal(console.run("nothing.here"), false)
    support.contains(last(), "nil value")
    equal(console.run("if"), false)
    equal(console.run("error({})"), false)
    equal(support.logs("not a number", console.run, "timescale fast"), false)
    console.register("again", "", function()
        assert(console.run("again"))
    end)
    equal(support.logs("16 deep", console.run, "again"), false)
    equal(support.logs("at most 1023 bytes", console.run, ("x"):rep(1024)), false)
end)

test("commands that run each other from coroutines share Lua's limit on nested C calls", function()
    local runs = 0
    local function dive(depth)
        string.gsub("a", "a", function()
            return depth > 1 and dive(depth - 1) or console.run("dive") and nil
        end)
        return ""
    end
    console.register("dive", "", function()
        runs = runs + 1
        coroutine.wrap(dive)(60)
    end)
    console.run("dive")
    equal(runs, 200 // 60 + 1)
end)

test("the built-in commands save the log and a trace, and refuse extra words", function()
    log.error("worth keeping")
    assert(console.run(('savelog "%s/kept.txt"'):format(support.scratch())))
    support.contains(support.read("kept.txt"), "worth keeping")
    assert(console.run("trace") and console.run(('trace "%s/run.json"'):format(support.scratch())))
    support.contains(support.read("run.json"), '"traceEvents"')
    equal(console.run("pause now"), false)
    support.contains(last(), "too many words")
    equal(natiny.debug.get_paused(), false)
end)

test("completion knows commands, globals and fields", function()
    equal(console.complete("wiref"), "wireframe")
    equal(console.complete("x = natiny.rend"), "x = natiny.render")
    equal(console.complete("natiny.debug.zone"), "natiny.debug.zone_")
    assert(last():find("zone_begin") and last():find("zone_end"))
    equal(console.complete("tostr"), "tostring")
    equal(console.complete("nope.nope.x"), "nope.nope.x")
    console.register("map.load", "", print)
    equal(console.complete("map.l"), "map.load")
end)

test("time is scaled, up to the longest dt", function()
    local seen = {}
    natiny.debug.set_time_scale(0.5)
    natiny.backend.loop(function(dt)
        seen[#seen + 1] = dt
        natiny.debug.set_time_scale(#seen == 1 and 100 or 1)
        return #seen == 3 and natiny.backend.quit()
    end)
    equal(table.concat(seen, " "), "0.0625 0.25 0.125")
    support.logs("from 0 to 100", natiny.debug.set_time_scale, 0 / 0)
end)

test("a trace is JSON whose phases fill their frames and whose zones nest", function()
    local frames = 0
    natiny.debug.trace_begin()
    natiny.backend.loop(function()
        natiny.debug.zone_begin("outer", function()
            natiny.debug.zone_begin('"odd" \\ 名 😀 \255\n', natiny.get_error)
        end)
        frames = frames + 1
        return frames == 4 and natiny.backend.quit()
    end)
    assert(natiny.debug.trace_end(support.scratch() .. "/trace.json"))
    local function ask(query)
        local prelude = [[def ns: . * 1000 | round; def stop: (.ts | ns) + (.dur | ns);
            def named(n): [.traceEvents[] | select(.name == n)]; ]]
        local _, answer = support.run("jq -c " .. support.quote(prelude .. query) .. " trace.json")
        return answer
    end
    equal(ask('[("frame", "game", "outer") as $n | named($n) | length]'), "[3,4,4]\n")
    equal(ask('named("present")[0] as $p | named("frame")[0] | stop == ($p | stop)'), "true\n")
    local odd = [[named("\"odd\" \\ 名 😀 \ufffd\n")[0] as $z]]
    equal(ask(odd .. ' | named("outer")[0] | .ts <= $z.ts and stop >= ($z | stop)'), "true\n")
    support.logs("nothing is being traced", natiny.debug.trace_end, "unwritten.json")
    support.logs("no zone is open", natiny.debug.zone_end)
end)

test("a wireframe leaves a triangle's inside empty, and 2D drawing alone", function()
    files.triangle("card.obj", 2)
    support.write("card.mtl", "newmtl paint\nKd 1 0 0\n")
    local mesh = natiny.mesh.load(natiny.resource.load(support.scratch() .. "/card.obj"))
    local camera = natiny.camera.create()
    natiny.entity.set_position(camera, natiny.SPACE_LOCAL, 0.7, 0.7, 4)
    natiny.model.create(mesh)
    local function count_red(wireframe)
        natiny.debug.set_wireframe(wireframe)
        local count = 0
        local picture = support.draw(64, 64, function()
            natiny.render.rectangle(0, 0, 8, 8)
            natiny.camera.bind(camera)
            natiny.render.tag("model")
        end)
        picture:check(2, 5, support.WHITE)
        picture:check(32, 32, wireframe and support.BLACK or support.RED)
        for i = 0, 64 * 64 - 1 do
            local red, green = picture:at(i % 64, i // 64)
            count = count + (red - green) // 255
        end
        return count
    end
    assert(count_red(true) > 50 and count_red(false) > 300)
end)

support.finish()
