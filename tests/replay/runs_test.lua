-- What a replay repeats, and how it fails. Usage: lua runs_test.lua PLAYER SAMPLES

local suite = require("suite")
local test, equal, quote = suite.test, suite.equal, suite.quote

local player, samples = quote(arg[1]), arg[2]
local diary = quote(samples .. "/diary.lua")

local function attempt(words, variables)
    local environment = 'XDG_DATA_HOME="$PWD/saves" NATINY_BACKEND=none SDL_AUDIO_DRIVER=dummy'
    return suite.run(("%s %s %s %s"):format(environment, variables or "", player, words))
end

local function run(words, variables)
    local status, output, errors = attempt(words, variables)
    equal(errors, "")
    equal(status, 0)
    return output
end

local function write_game(body)
    suite.write("game/main.lua", 'local natiny = require("natiny") natiny.backend.init() ' .. body)
end

test("clocks, random numbers, saves and the locale are as they were", function()
    local recorded = run("--frames 5 " .. diary, "NATINY_RECORD=run LANG=pt_BR.UTF-8")
    suite.contains(recorded, "1\ttrue\tpt-BR\n")
    local another = run("--frames 5 " .. diary, "LANG=C LANGUAGE=")
    suite.contains(another, "2\ttrue\ten\n")
    assert(recorded:match("\n%d+") ~= another:match("\n%d+"), "two runs had one seed")

    equal(run("--headless --fixed-dt 0.1 --seed 1 " .. diary, "NATINY_REPLAY=run"), recorded)
    suite.contains(run("--frames 0 " .. diary), "3\ttrue") -- The replay saved nothing.
end)

test("a replay can be recorded, and cut short", function()
    local recorded = run("--frames 6 --record run " .. diary)
    local shorter = run("--frames 3 --replay run --record run " .. diary)
    assert(#shorter < #recorded)
    equal(shorter, recorded:sub(1, #shorter))
    equal(run("--replay run " .. diary), shorter)
end)

test("the seed is the one named, or fixed along with dt", function()
    write_game("print(math.random(0), math.randomseed(), math.random(0))")
    equal(run("--seed 7 game"), run("--seed 7 game"))
    assert(run("--seed 7 game") ~= run("--seed 8 game"))
    equal(run("--fixed-dt 0.1 game"), run("--fixed-dt 0.1 game"))
    write_game("math.randomseed(42) print(math.random(0))")
    local _, plain = suite.run(quote(arg[-1]) .. ' -e "math.randomseed(42) print(math.random(0))"')
    equal(run("game"), plain)
end)

test("loads and sounds finish on the frames on which they did", function()
    suite.write("game/big", ("x"):rep(1 << 22))
    write_game([[
        local audio, frame, waiting = natiny.audio, 0, 8
        print(audio.init())
        local samples = {}
        for index = 1, 2400 do samples[index] = 0.1 end
        local source = audio.create_source(natiny.clip.from_samples(samples, 1))
        audio.source_set_spatial(source, false)
        audio.source_play(source)
        for index = 1, waiting do
            natiny.resource.load_async("big", function()
                waiting = waiting - 1
                print("load", index, frame)
            end)
        end
        natiny.backend.set_frame_cap(2000)
        natiny.backend.loop(function()
            frame = frame + 1
            print(audio.source_get_time(source))
            if waiting == 0 and not audio.source_get_playing(source) then natiny.backend.quit() end
        end)
    ]])
    local recorded = run("--no-vsync --record run game")
    suite.contains(recorded, "load\t8")
    equal(run("--headless --replay run game"), recorded)
    equal(run("--threads 1 --replay run game"), recorded)
end)

test("a file that the run overwrote is loaded as it was", function()
    write_game([[
        local resource = natiny.resource
        for _ = 1, 2 do
            local found, file = pcall(resource.load, "best.txt")
            local best = found and resource.get_data(file) or ""
            print(found, best)
            resource.save(resource.from_data(best .. "|"), "data/best.txt")
        end
    ]])
    equal(run("--record first game"), "false\t\ntrue\t|\n")
    equal(run("--record second game"), "true\t||\ntrue\t|||\n")
    equal(run("--replay first game"), "false\t\ntrue\t|\n")
    equal(run("--replay second game"), "true\t||\ntrue\t|||\n")
end)

test("a run that is killed replays into the frame in which it died", function()
    write_game([[
        io.stdout:setvbuf("no")
        natiny.window.create("crash", 8, 8)
        local frame = 0
        natiny.backend.loop(function(dt)
            frame = frame + 1
            print(frame, dt, natiny.input.get_char_at(0))
            if frame == 4 and arg[1] then os.execute("kill -9 $PPID") end
            natiny.test.type(arg[1] and tostring(frame) or "?")
        end)
    ]])
    local status, recorded = attempt("--record run game die")
    assert(status ~= 0)
    assert(recorded:find("\n4\t[^\n]*\t51\n$"), recorded)
    equal(run("--replay run game"), recorded)
end)

test("a game with a loop of its own replays, and then its window closes", function()
    write_game([[
        local window = natiny.window.create("own", 8, 8)
        for frame = 1, 1000 do
            natiny.window.bind(window, function() end)
            if not natiny.window.get_alive(window) then break end
            print(natiny.backend.get_time(), natiny.input.get_char_at(0))
            natiny.test.type(arg[1] or "?")
            if frame == 3 and arg[1] then break end
        end
    ]])
    local recorded = run("--record run game a")
    suite.contains(recorded, "\t97\n")
    equal(run("--replay run game"), recorded)
end)

test("a recording of version 1 still replays", function()
    local printed <close> = assert(io.open(samples .. "/version-1.txt", "rb"))
    local recording = quote(samples .. "/version-1.recording")
    equal(run(("--headless --replay %s %s"):format(recording, diary)), printed:read("a"))
end)

test("a file that cannot be used stops the game before it starts", function()
    write_game("print('started')")
    suite.write("empty", "")
    suite.write("newer", "NatinyRc" .. string.pack("<I4I8", 2, 0))
    for option, part in pairs({
        ["--replay absent"] = '"absent"',
        ["--replay empty"] = 'NATINY_REPLAY is "empty", but it is not a recording',
        ["--replay newer"] = "a recording of version 2",
        ["--record absent/run"] = "NATINY_RECORD: ",
        ["--record game"] = "not a regular file",
    }) do
        local status, output, errors = attempt(option .. " game")
        equal(status .. output, "1")
        suite.contains(errors, part)
    end
end)

test("a full disk ends the recording and not the game", function()
    write_game("natiny.backend.loop(function() end) print('over')")
    local words = "--headless --frames 200 --record run game"
    local status, output, errors = attempt(words, suite.capped(600))
    equal(status .. output, "0over\n")
    suite.contains(errors, "the recording ends here")
    equal(run("--headless --replay run game"), "over\n")
end)

suite.finish()
