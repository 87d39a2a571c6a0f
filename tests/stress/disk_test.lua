-- Everything that writes a file meets a full disk, and a folder that is read-only. It says so once,
-- with the file and the cause, keeps the old file whole, and leaves nothing behind.
--
-- Usage: lua disk_test.lua PLAYER

local suite = require("suite")

local PLAYER = 'XDG_DATA_HOME="$PWD" ' .. suite.quote(arg[1])
local PLAY = " --backend none --headless --frames 30 --fixed-dt 0.1 "

local function succeed(command)
    local status, output, errors = suite.run(command)
    assert(status == 0, command .. ": " .. errors)
    return output
end

---The superuser may write anywhere, unless it gives that up.
local AS_ANYONE = succeed("id -u") == "0\n"
        and "setpriv --bounding-set=-dac_override --inh-caps=-dac_override "
    or ""

local HARDSHIPS = {
    {
        name = "a full disk",
        cause = "No space left",
        prepare = "ln -sf /dev/full out/file",
        device = true,
    },
    { name = "a limit on sizes", cause = "too large", prefix = suite.capped(4) },
    { name = "a read-only folder", cause = "Permission denied", prepare = "chmod -R a-w out" },
}

---`call` is Lua that writes out/file and tells whether it could; `words` are for the player. A
---`stream` replaces its file as it starts. One that is `regular` would not write to a device.
local WRITERS = {
    { call = "save.write('file', ('x'):rep(99))" },
    { call = "resource.save(resource.from_data(('x'):rep(99)), 'out/file')" },
    { call = "image.save(image.create(9, 9), 'out/file')" },
    { call = "log.debug('A line that is long enough') or log.save('out/file')" },
    { call = "debug.trace_begin() or debug.trace_end('out/file')" },
    { words = "--screenshot out/file game" },
    { words = "--audio-out out/file game", stream = true, regular = true },
    { words = "--record out/file game", stream = true, regular = true },
    { call = "resource.pack('game', 'out')", file = "out", regular = true },
    { words = "pack game -o out", file = "out", regular = true, tool = true },
    { words = "ship game -o out/file.zip", file = "out", regular = true, tool = true },
    { words = "ship game -o out/new", file = "out", regular = true, tool = true },
    { words = "new out/new", file = "out", regular = true, tool = true },
}

suite.write("game/main.lua", [[
    local natiny = require("natiny")
    assert(natiny.backend.init() and natiny.save.set_game("out"))
    natiny.window.create("game", 9, 9)
    if ... then
        print("returned", load("return " .. ..., "call", "t", natiny)())
    end
    natiny.backend.loop(function() end)
    natiny.backend.shutdown()
    assert(natiny.backend.init())
    print("the game went on")
]])

local function list_files()
    return succeed([[find out -printf '%p %i %s\n' -type f -exec cksum {} + | sort]])
end

---Returns all that the player printed, through a pipe, which no limit on sizes applies to.
local function play(writer, prefix)
    local words = writer.words or "game " .. suite.quote(writer.call)
    local player = AS_ANYONE .. (prefix or "") .. "env " .. PLAYER .. (writer.tool and " " or PLAY)
    return succeed(("{ %s%s; echo status $?; } 2>&1 | cat"):format(player, words))
end

local function check(writer, hardship)
    succeed("chmod -R u+w .; rm -rf out; mkdir out; echo old >out/file")
    succeed(PLAYER .. " pack game -o out; " .. (hardship.prepare or ""))
    local before = list_files()

    local output = play(writer, hardship.prefix)
    local _, complaints = output:gsub(hardship.cause, "")
    assert(complaints == 1, "expected one complaint: " .. output)
    suite.contains(output:match("[^\n]*" .. hardship.cause), writer.file or "out/file")
    suite.lacks(output, "returned\ttrue")
    if writer.tool then
        suite.contains(output, "status 1\n")
    elseif not (writer.stream and output:find("status 1\n")) then -- That one may refuse to start.
        suite.contains(output, "the game went on\nstatus 0\n")
    end
    if not (writer.stream and hardship.prefix) then
        suite.equal(list_files(), before)
    end
end

for _, hardship in ipairs(HARDSHIPS) do
    for _, writer in ipairs(WRITERS) do
        if not (writer.regular and hardship.device) then
            suite.test((writer.call or writer.words) .. " meets " .. hardship.name, function()
                check(writer, hardship)
            end)
        end
    end
end

suite.test("a crash report goes where it can, and is not claimed where it cannot", function()
    succeed("chmod -R u+w .; rm -rf out; mkdir out spare; chmod a-w out")
    local panic = { call = "debug.report_crashes('out') or debug.panic('Stop')" }
    local output = play(panic, "env --ignore-signal=XFSZ TMPDIR=spare " .. suite.capped(0))
    suite.lacks(output, "a report is in")
    suite.equal(succeed("ls spare"), "")
    suite.contains(play(panic, "env TMPDIR=spare "), "a report is in spare/")
    suite.contains(succeed("cat spare/*"), "Panic: Stop\n")
end)

suite.test("a tool whose own output cannot be written fails", function()
    suite.write("a.nsl", "void vertex() { POSITION = vec4(0); }\n"
        .. "void fragment() { COLOR = vec4(1); }")
    local status, _, errors = suite.run(PLAYER .. " check --emit glsl a.nsl >/dev/full")
    suite.contains(errors, "No space left")
    suite.equal(status, 1)
end)

succeed("chmod -R u+w .")
suite.finish()
