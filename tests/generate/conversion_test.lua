-- What the generated binding hands to C, and gives back, for each annotation. It runs on sample/.

local natiny = require("natiny")
local suite = require("suite")

local probe, record, last_error = natiny.probe, natiny.take_record, natiny.take_error
local test, equal, contains, raises = suite.test, suite.equal, suite.contains, suite.raises

local function joined(...)
    local words = table.pack(...)
    for i = 1, words.n do
        words[i] = tostring(words[i])
    end
    return table.concat(words, " ")
end

test("constants go where the annotations say", function()
    equal(natiny.TITLE, "sample")
    equal(probe.FAST, 7)
    equal(joined(probe.LEFT, probe.RIGHT, natiny.LEFT, natiny.RIGHT), "-1 16 -1 16")
    equal(natiny.FAST, nil)
end)

test("a value has a constructor, methods and operators", function()
    equal(joined(natiny.span(2) + 3, natiny.span(2, 4):shift(1).start), "span(5, 1) 3.0")
    equal(joined(natiny.span.shift({ 1, 2 }, 3):unpack()), "4.0 2.0")
    raises("number expected", natiny.span)
end)

test("plain values arrive whole", function()
    probe.plain((1 << 53) - 1, 0.25, 0.1, -2147483648, 4294967295, true, "é")
    equal(record(), "9007199254740991 0.25 0.10000000000000001 -2147483648 4294967295 1 é")
    probe.plain(3.0, 1, "2", 7.0, "8", false, 12, "ignored")
    equal(record(), "3 1 2 7 8 0 12")
    probe.plain(1, 1e300, 0, 0, 0, false, "")
    equal(record(), "1 inf 0 0 0 0 ")
end)

test("a wrong type or a missing argument raises, in every position", function()
    local good = { 1, 2, 3, 4, 5, true, "text" }
    for position = 1, #good do
        for _, bad in ipairs({ {}, print, position < 7 and "text" or true }) do
            local arguments = { table.unpack(good) }
            arguments[position] = bad
            raises("bad argument #" .. position, probe.plain, table.unpack(arguments))
        end
        raises("bad argument #" .. position, probe.plain, table.unpack(good, 1, position - 1))
    end
    raises("handle expected, got 1.5", probe.get_size, 1.5)
    raises("handle expected, got string", probe.get_size, "1")
    equal(record(), "")
end)

test("values that an earlier call left on the stack are not taken for arguments", function()
    probe.defaults(1, 2, 3, 4, 5, false, "stale")
    record()
    probe.defaults(1)
    equal(record(), "1 2.5 2.5 7 1 1 NULL")
end)

test("any number in range is rounded down", function()
    math.randomseed(1)
    for _ = 1, 2000 do
        local signed = (math.random() - 0.5) * 2 ^ math.random(0, 32)
        local unsigned = math.random() * 2 ^ math.random(0, 32)
        probe.plain(0, 0, 0, signed, unsigned, false, "")
        equal(record(), ("0 0 0 %d %d 0 "):format(math.floor(signed), math.floor(unsigned)))
    end
end)

test("a number that does not fit is logged, and the call is not made", function()
    for _, number in ipairs({ 0 / 0, 1 / 0, -1 / 0, 1e300, 1 << 31, -2147483648.5, 1 << 62 }) do
        probe.plain(0, 0, 0, number, 0, false, "")
        contains(last_error(), "probe_plain: argument 4 is ")
    end
    for _, number in ipairs({ 0 / 0, -1, -0.5, 1 << 32, math.mininteger }) do
        probe.plain(0, 0, 0, 0, number, false, "")
        contains(last_error(), "; it must be from 0 to 4294967295")
    end
    equal(record(), "")
    equal(joined(probe.outputs(0 / 0)), "0.0 0")
    contains(last_error(), "argument 1 is NaN")
    raises("probe_create: argument 1 is -1", probe.create, -1)
end)

test("defaults fill in for nil and for nothing", function()
    probe.defaults(3, 4, nil, 0, nil, false)
    equal(record(), "3 4 4 0 3 0 NULL")
end)

test("characters, paths, angles and backends are converted", function()
    probe.kinds("🚀!", "a b", 90, "opengl")
    equal(record(), "1F680 a b 1.57080 3")
    probe.kinds("7", "", -180, "glide")
    equal(record(), "37  -3.14159 -1")
    probe.kinds(7, "", 0, 0 / 0)
    equal(record(), "7  0.00000 -1")
    probe.kinds("\xff", "", 0, 6)
    equal(record(), "FFFD  0.00000 6")

    probe.kinds("", "", 0, 0)
    contains(last_error(), "argument 1 must hold a character")
    probe.kinds(1, "a\0b", 0, 0)
    contains(last_error(), "argument 2 must not contain a zero byte")
    equal(record(), "")
end)

test("bytes keep their zeros, both ways", function()
    probe.bytes("\0\255\0")
    equal(record(), "00ff00")
    equal(probe.get_data(3), "a\0b")
    equal(joined(probe.get_data(0)), "nil")
end)

test("lists of any length arrive in order", function()
    for _, length in ipairs({ 0, 1, 1024, 1025, 50000 }) do
        local values = {}
        for i = 1, length do
            values[i] = -i
        end
        probe.lists({ 1 << 52, 2 }, values)
        local squares = length * (length + 1) * (2 * length + 1) // 6
        equal(record(), ("%d 2 %d %d 9"):format(1 << 52, length, -squares))
    end
end)

test("a bad list raises and names the entry", function()
    raises("2 entries expected, got 3", probe.lists, { 1, 2, 3 }, {})
    raises("entry 2 must be a handle, got 0.5", probe.lists, { 1, 0.5 }, {})
    raises("entry 1 must be a number from", probe.lists, { 1, 2 }, { 0 / 0 })
    raises("got string", probe.lists, { 1, 2 }, { 1, "2" })
    raises("table expected", probe.lists, { 1, 2 }, 3)
    for _, length in ipairs({ -1, math.maxinteger }) do
        local liar = setmetatable({}, {
            __len = function()
                return length
            end,
        })
        raises("bad argument #2", probe.lists, { 1, 2 }, liar)
    end
end)

test("a table becomes a struct, with zeros for what it lacks", function()
    probe.set({ x = 0.5, y = 2, offset = -1.5, mask = 4294967295, source = 1 << 40 })
    equal(record(), "0.5 2 -2 4294967295 1099511627776")
    probe.set({})
    equal(record(), "0 0 0 0 0")
    raises("field 'mask' must be a number from 0", probe.set, { mask = -1 })
    raises("table expected", probe.set)
end)

test("only a table of settings refuses keys that are not its fields", function()
    probe.set({ x = 1, own = true })
    equal(record(), "1 0 0 0 0")
    probe.tune(setmetatable({ pitch = 2 }, { __index = { gain = 3 } }))
    equal(record(), "3 2")
    for key, nearest in pairs({ ptich = "pitch", Gain = "gain", [("p"):rep(999)] = "pitch" }) do
        local message = "probe_tune: there is no field '%s'; the nearest is '%s'"
        raises(message:format(key, nearest), probe.tune, { gain = 1, [key] = 2 })
    end
    raises("probe_tune: a key of the table is a number", probe.tune, { 3, 2 })
    equal(record(), "")
end)

test("outputs become results", function()
    equal(joined(probe.spread(1)), "1.5 2.5 -3 4000000000 5")
    equal(joined(probe.spread(0)), "nil")
    local reading = probe.table(1)
    equal(joined(reading.x, reading.y, reading.offset, reading.source), "1.5 2.5 -3 5")
    equal(joined(probe.table(0)), "nil")
    equal(("%.4f %d"):format(probe.outputs(21)), "180.0000 42")
    equal(joined(probe.optional(4), probe.optional(0)), "4 nil")
end)

test("a failure is raised with the engine's message and the caller's line", function()
    equal(probe.create(5), 5)
    local line = debug.getinfo(1, "l").currentline + 2
    local _, message = pcall(function()
        probe.create(0)
    end)
    contains(message, "conversion_test.lua:" .. line .. ": probe_create: 100% empty")
end)

test("a scope ends after its callback, which can take an optional argument's place", function()
    probe.enter(1)
    probe.enter(2, 3, nil)
    equal(record(), "(1,0(2,3")
    probe.enter(1, function(...)
        equal(select("#", ...), 0)
        probe.enter(2, 3, function() end)
        probe.enter(4, nil, function() end)
    end)
    equal(record(), "(1,0(2,3)(4,0))")
    raises("bad argument #3", probe.enter, 1, 2, 3)
    equal(record(), "")
end)

test("a scope ends on an error, and passes the same value on", function()
    for _, thrown in ipairs({ {}, "text", 12, false }) do
        local _, caught = pcall(probe.enter, 1, function()
            probe.enter(2, function()
                error(thrown, 0)
            end)
        end)
        equal(caught, thrown)
        equal(record(), "(1,0(2,0))")
    end
end)

test("a message handler runs once, where the error happened", function()
    local function culprit()
        error("mistake")
    end
    local calls = 0
    local function handler(message)
        calls = calls + 1
        return debug.traceback(message)
    end
    local _, traceback = xpcall(function()
        equal(pcall(probe.enter, 0, culprit), false)
        probe.enter(1, function()
            probe.enter(2, function()
                culprit()
            end)
        end)
    end, handler)
    equal(calls, 1)
    contains(traceback, "in upvalue 'culprit'")
    equal(record(), "(0,0)(1,0(2,0))")
end)

test("a scope ends when a coroutine fails or tries to yield in it", function()
    local _, message = coroutine.resume(coroutine.create(probe.enter), 1, coroutine.yield)
    contains(message, "attempt to yield across a C-call boundary")
    equal(record(), "(1,0)")

    local results = {}
    coroutine.wrap(function()
        xpcall(function()
            results[1] = select(2, xpcall(probe.enter, function()
                return "inner"
            end, 1, error))
            error("later")
        end, function()
            results[2] = "outer"
        end)
    end)()
    equal(table.concat(results, " "), "inner outer")
    equal(record(), "(1,0)")
end)

test("endless recursion through scopes is an error, and ends them all", function()
    local function descend()
        probe.enter(1, descend)
    end
    raises("stack overflow", descend)
    local text = record()
    equal(select(2, text:gsub("%(", "")), select(2, text:gsub("%)", "")))
end)

test("calls allocate nothing", function()
    local pair, values, reading = { 1, 2 }, { 1, 2, 3 }, { x = 1 }
    local function nothing() end
    local function calls()
        probe.plain(1, 2, 3, 4, 5, true, "text")
        probe.lists(pair, values)
        probe.set(reading)
        probe.spread(1)
        probe.enter(1, nothing)
    end
    collectgarbage("stop")
    calls()
    local before = collectgarbage("count")
    for _ = 1, 100 do
        calls()
    end
    equal(collectgarbage("count"), before)
    collectgarbage("restart")
    record()
end)

suite.finish()
