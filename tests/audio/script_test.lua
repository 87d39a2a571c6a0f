-- Sound as a script and the command line see it. Usage: natiny script_test.lua PLAYER EXAMPLES
package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../support/?.lua", 1)
local suite = require("suite")

local test, equal, quote = suite.test, suite.equal, suite.quote
local player, examples = quote(arg[1]), arg[2]

local function succeed(command)
    local status, output, errors = suite.run(command)
    assert(status == 0, command .. ": " .. errors)
    return output, errors
end

local function run(options, script)
    suite.write("game.lua", [[
        local natiny = require("natiny")
        local audio, clip = natiny.audio, natiny.clip
        assert(natiny.backend.init())
    ]] .. script)
    return succeed(("SDL_AUDIO_DRIVER=dummy %s %s game.lua"):format(player, options))
end

---Returns one of the figures that sox finds in mix.wav after some effects.
local function measure(effects, figure)
    local _, report = succeed("sox mix.wav -n " .. effects .. " stat")
    return assert(tonumber(report:match(figure:gsub(" ", " +") .. ": +(%S+)")))
end

local STEADY = [[
    assert(audio.init())
    audio.source_set_loop(audio.play(clip.from_samples({ 0.25, -0.5 }, 2)), true)
]]

test("the file holds dt seconds for each frame, with or without a device", function()
    for _, mode in ipairs({ "--headless", "" }) do
        run(mode .. " --audio-out mix.wav --frames 25 --fixed-dt 0.01001", STEADY .. [[
            natiny.backend.loop(function() end)
        ]])
        equal(succeed("for o in r c b s; do soxi -$o mix.wav; done"), "48000\n2\n16\n12012\n")
        equal(measure("trim 0.1 remix 1", "Mean amplitude"), 0.25)
        equal(measure("trim 0.1 remix 2", "Mean amplitude"), -0.5)
    end
end)

test("the file starts with the first frame, however late the first sound comes", function()
    local options = "--headless --audio-out mix.wav --frames 8 --fixed-dt 0.125"
    run(options, "natiny.backend.loop(function() end)")
    equal(succeed("soxi -s mix.wav"), "48000\n")
    equal(measure("", "RMS amplitude"), 0.0)

    run(options, "natiny.backend.loop(function() if natiny.backend.get_time() == 0.625 then "
        .. STEADY .. " end end)")
    equal(succeed("soxi -s mix.wav"), "48000\n")
    equal(measure("trim 0 0.5", "RMS amplitude"), 0.0)
    equal(measure("trim 0.55 remix 1", "Mean amplitude"), 0.25)
end)

test("a fixed dt sets the pace even with a device", function()
    equal(run("--frames 8 --fixed-dt 0.25", [[
        assert(audio.init())
        local silence = { string.byte(("\0"):rep(3000), 1, -1) }
        local source = audio.play(clip.from_samples(silence, 1, 1000))
        natiny.backend.loop(function() end)
        io.write(("%.2f"):format(audio.source_get_time(source)))
    ]]), "2.00")
end)

test("the file is whole even if the game is killed", function()
    suite.write("kill.lua", 'local natiny = require("natiny") natiny.backend.init() '
        .. "local audio, clip = natiny.audio, natiny.clip " .. STEADY .. [[
        natiny.backend.loop(function()
            if natiny.backend.get_time() > 1 then os.execute("kill -KILL $PPID") end
        end)
    ]])
    assert(suite.run(player .. " --headless --audio-out mix.wav --fixed-dt 0.25 kill.lua") ~= 0)
    equal(succeed("soxi -s mix.wav"), "48000\n")
    equal(#suite.read("mix.wav"), 44 + 4 * 48000)
end)

test("a file that cannot be written is named", function()
    local _, errors = run("--headless --audio-out missing/mix.wav", "audio.init()")
    suite.contains(errors, 'NATINY_AUDIO_OUT: "missing/mix.wav" could not be written')
end)

test("failures raise, and dead handles give defaults", function()
    suite.write("empty.ogg", "")
    local output = run("--headless", [[
        local sound = clip.from_samples({ 0, 1 })
        local source = audio.create_source(sound)
        print(pcall(clip.load, natiny.resource.load("empty.ogg")))
        print(pcall(clip.reload, sound, natiny.resource.from_data("some text")))
        print(pcall(audio.create_source, 0))
        print(pcall(audio.source_set_clip, source, 0))
        print(pcall(audio.listener_set_active, 0, true))
        clip.destroy(sound)
        print(pcall(audio.create_source, sound))
        audio.source_destroy(source)
        print(clip.get_channels(sound), clip.get_duration(sound), audio.source_get_playing(source))
    ]])
    suite.contains(output, 'cannot decode "empty.ogg": the file is empty')
    suite.contains(output, "the file is not Ogg Vorbis, WAV, FLAC or MP3")
    equal(select(2, output:gsub("expected, got 0", "")), 3)
    suite.lacks(output, "true")
    suite.contains(output, "\n0\t0.0\tfalse\n")
end)

test("playing with no listener warns once", function()
    local _, errors = run("--headless", [[
        audio.init()
        local sound = clip.from_samples({ 0, 1 })
        audio.source_play(audio.create_source(sound))
        audio.play_at(sound, 1, 2, 3)
    ]])
    equal(select(2, errors:gsub("\n", "")), 1)
    suite.contains(errors, "until there is an active listener")
end)

test("playing with no audio.init warns once", function()
    local _, errors = run("--headless", [[
        local sound = clip.from_samples({ 0, 1 })
        audio.play(sound)
        audio.source_play(audio.play(sound))
    ]])
    equal(select(2, errors:gsub("\n", "")), 1)
    suite.contains(errors, "nothing is heard until")
end)

local function record_example(name, seconds)
    local _, errors = succeed(("%s --headless --audio-out mix.wav --fixed-dt 0.025 --frames %d %s")
        :format(player, seconds * 40, quote(examples .. "/" .. name)))
    equal(errors, "")
    assert(measure("", "Maximum amplitude") < 0.99 and measure("", "Minimum amplitude") > -0.99)
end

test("the orbit passes the right ear and then the left", function()
    record_example("orbit", 8)
    local function balance(time)
        local part = ("trim %g 1 remix "):format(time - 0.5)
        return measure(part .. 2, "RMS amplitude") / measure(part .. 1, "RMS amplitude")
    end
    assert(balance(2) > 1.5 and balance(6) < 1 / 1.5, balance(2) .. " " .. balance(6))
end)

test("Starfall has music, and effects that stand out from it", function()
    record_example("starfall", 3)
    local music = measure("trim 1", "RMS amplitude")
    assert(music > 0.02, music)

    local _, errors = run("--headless --audio-out mix.wav --fixed-dt 0.025 --frames 400", ([[
        assert(natiny.resource.mount(%q))
        local sound, controls = require("sound"), require("controls")
        local world = require("world").new()
        sound.start()
        natiny.backend.loop(function(dt) world:update(dt, controls.autopilot) end)
    ]]):format(examples .. "/starfall"))
    equal(errors, "")
    equal(measure("trim 0 1", "Maximum amplitude"), 0.0)
    assert(measure("", "Maximum amplitude") > 5 * music)
end)

test("Starfall runs with no sound device, and says so once", function()
    local _, errors = succeed(("SDL_AUDIO_DRIVER=absent %s --frames 20 %s")
        :format(player, quote(examples .. "/starfall")))
    suite.contains(errors, "no sound device could be opened")
    equal(select(2, errors:gsub("\n", "")), 1)
end)

suite.finish()
