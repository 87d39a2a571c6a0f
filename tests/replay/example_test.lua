-- An example is played and recorded. Its replay ends on the same picture and makes the same sound.
-- Usage: lua example_test.lua PLAYER FOLDER SECONDS FRAME_RATE

local suite = require("suite")
local quote = suite.quote

local player, seconds, rate = quote(arg[1]), tonumber(arg[3]), tonumber(arg[4])
local examples, name = arg[2]:match("^(.*)/(.+)$")

local function succeed(command)
    local status, _, errors = suite.run(command)
    assert(status == 0, command .. ": " .. errors)
end

local function play(label, words)
    local outputs = ("--screenshot %s.png --audio-out %s.wav"):format(label, label)
    succeed(('XDG_DATA_HOME="$PWD/saves" %s --headless %s %s'):format(player, outputs, words))
end

suite.test(name, function()
    -- A copy, since a game may write into its folder.
    succeed(("cp -R %s examples"):format(quote(examples)))
    succeed(("cp %s examples/%s"):format(quote((arg[0]:gsub("[^/]*$", "monkey.lua", 1))), name))

    local options = ("--record run --seed 2718 --fixed-dt %.9f"):format(1 / rate)
    play("played", ("%s examples/%s/monkey.lua %d"):format(options, name, seconds * rate))
    play("replayed", "--replay run examples/" .. name)
    assert(assert(suite.read("played.png")) == suite.read("replayed.png"), "the pictures differ")
    assert(assert(suite.read("played.wav")) == suite.read("replayed.wav"), "the sounds differ")
end)

suite.finish()
