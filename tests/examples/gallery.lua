-- Every example starts, runs, says nothing, and shows a picture with something in it.

local suite = require("suite")
local quote = suite.quote

local player, examples = quote(arg[1]), arg[2]

for name in select(2, suite.run("ls " .. quote(examples))):gmatch("[^\n]+") do
    local script = io.open(("%s/%s/main.lua"):format(examples, name))
    if script then
        script:close()
        suite.test(name, function()
            local status, output, errors = suite.run(
                ("%s --headless --frames 2 --fixed-dt 0.1 --screenshot %s.png %s"):format(
                    player,
                    name,
                    quote(examples .. "/" .. name)
                )
            )
            suite.equal(output .. errors, "")
            suite.equal(status, 0)
            local _, spread = suite.run(
                ("convert %s.png -scale 64x -format '%%[fx:standard_deviation]' info:"):format(name)
            )
            assert(tonumber(spread) > 0.02, spread)
        end)
    end
end

suite.finish()
