-- Holds the engine to docs/limits.md: each row of the page needs a case here, each case's number
-- must stand in its row, and input past that number must be refused with little memory and time.
--
-- Usage: capped main.lua ROOT quick|slow [PART OF A NAME]

local root, pace, only = arg[1], arg[2], arg[3] or ""
package.path = ("%s/tests/limits/?.lua;%s/tests/support/?.lua"):format(root, root)

local natiny = require("natiny")
local suite = require("suite")
local page = require("page").read(root .. "/docs/limits.md")

local MIB = 1 << 20
local USUAL_MIB = 8 -- For a refusal, unless its case says otherwise.
local ACCEPTING_MIB = 2048
local SECONDS = pace == "slow" and 300 or 20 -- Far more than any needs, even with sanitizers.

natiny.log.set_level(natiny.log.ERROR)

---Calls what `prepare` returns in a fresh engine. Returns the refusal, or "".
local function attempt(name, mib, prepare, count)
    assert(natiny.backend.init())
    local _ <close> = setmetatable({}, { __close = natiny.backend.shutdown })
    assert(natiny.resource.mount(suite.scratch()))
    local body = prepare(count)
    natiny.clear_error()
    collectgarbage()
    local started = os.clock()
    local peak, raised = _G.capped(name, mib * MIB, SECONDS, body)
    print(("%7.1f MiB %5.2f s  %s"):format(peak / MIB, os.clock() - started, name))
    assert(peak <= mib * MIB, ("it wanted %.1f MiB, over %d"):format(peak / MIB, mib))
    return tostring(raised or natiny.get_error())
end

local function test(name, is_slow, body)
    if (pace == "slow") == (is_slow or false) and name:find(only, 1, true) then
        suite.test(name, function()
            body(name)
        end)
    end
end

local function check_refusal(case, message, says)
    suite.contains(message, case.names)
    suite.contains(message, case.says or says)
end

-- A limit's case is { row, limit, names, prepare }, where prepare(count) returns the function that
-- uses that many, and `names` is the function or file that a refusal must name. It may also have:
--
--   past     the least count that is refused, if not limit + 1
--   at       the count that must work, if not the limit; false if that would cost too much
--   written  how the page writes the limit, if not in plain figures
--   says     how the refusal does
--   mib      the memory that the refusal may take
--   slow     "at" or "both", for the halves that take much time or memory
for _, module in ipairs({ "calls", "files", "shaders" }) do
    for _, case in ipairs(require(module)) do
        local row, limit, prepare = case[1], case[2], case[4]
        local name = ("%s, %s, %s"):format(row, case.written or limit, case[3])
        case.names = case[3]
        test(name .. ": on the page", false, function()
            page:claim(row, case.written or limit)
        end)
        test(name .. ": past it", case.slow == "both", function(title)
            local message = attempt(title, case.mib or USUAL_MIB, prepare, case.past or limit + 1)
            check_refusal(case, message, tostring(limit))
        end)
        if case.at ~= false then
            test(name .. ": at it", case.slow ~= nil, function(title)
                suite.equal(attempt(title, ACCEPTING_MIB, prepare, case.at or limit), "")
            end)
        end
    end
end

-- A bomb is { what it is, prepare }. With `names` and `says` it must be refused; else it must work.
local bombs, stored = require("bombs"), require("stored")
for _, case in ipairs(table.move(stored, 1, #stored, #bombs + 1, bombs)) do
    test(case[1], case.slow, function(title)
        local message = attempt(title, case.mib or USUAL_MIB, case[2])
        if case.says then
            check_refusal(case, message)
        else
            suite.equal(message, "")
        end
    end)
end

local constants = require("constants")
for _, case in ipairs(constants.cases) do
    test(("%s, %s: on the page"):format(case[1], case[3]), false, function()
        page:claim(case[1], constants.evaluate(root, case[2], case[3]))
    end)
end

test("every row of the page has a case", false, function()
    page:claim("Depth of nodes", "None") -- The bombs go 100,000 deep.
    suite.equal(table.concat(page:unclaimed(), "\n"), "")
end)

suite.finish()
