-- Runs the Lua monkey in a folder of its own. The arguments are those of tests.cmake.

package.path = arg[1] .. "/?.lua"
local suite = require("suite")

local player, source, samples = suite.quote(arg[-1]), suite.quote(arg[1] .. "/../.."), arg[2]

suite.test("nothing that a script does through the binding crashes the player", function()
    local status, output, errors = suite.run(table.concat({
        ("cp -R %s/. %s/tests/lua/monkey/. . &&"):format(suite.quote(samples), source),
        'HOME="$PWD" XDG_DATA_HOME="$PWD" TMPDIR="$PWD"',
        player,
        "--headless --backend none --frames 3 --fixed-dt 0.02 --seed 1 main.lua",
        source,
        os.getenv("MONKEY_SEEDS") or "0 6",
    }, " "))
    if status ~= 0 or output ~= "survived\n" then
        error(("%s ended with:\n%s"):format(errors:match(".*(seed %d+)\n"), errors:sub(-6000)))
    end
end)

suite.finish()
