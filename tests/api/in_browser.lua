-- Runs one script of this folder in a browser, where there are no commands and no packer. A test
-- that comes to one of those ends there.
package.path = "/tests/support/?.lua;" .. package.path

local natiny = require("natiny")
local suite = require("suite")

assert(natiny.save.set_game("scratch 日本"))
local SCRATCH, ENOUGH = natiny.save.get_folder(), {}

local function cut_short()
    error(ENOUGH)
end

local test = suite.test
function suite.test(name, body)
    test(name, function()
        local passed, message = xpcall(body, debug.traceback)
        if message == ENOUGH then
            print("cut short: " .. name)
        else
            assert(passed, message)
        end
    end)
end

function suite.scratch()
    return SCRATCH
end

function suite.write(name, contents)
    assert(natiny.save.write(name, "")) -- This makes its folders.
    local file <close> = assert(io.open(SCRATCH .. "/" .. name, "wb"))
    assert(file:write(contents))
end

suite.COARSE_SNAP = true -- As SwiftShader has.
suite.run, natiny.resource.pack = cut_short, cut_short

function os.execute(command) -- luacheck: ignore 122
    local finish = os.clock() + (tonumber(command:match("^sleep (.*)")) or cut_short())
    repeat
    until os.clock() > finish
end

-- luacheck: ignore 121
arg = { [-2] = "natiny", [-1] = "--headless", [0] = "/tests/api/" .. arg[1] }
dofile(arg[0])
