-- Plays through a PulseAudio server of its own, on a socket in a temporary folder, and records what
-- reaches the server's null sink. Usage: natiny pulse_test.lua PLAYER
package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../support/?.lua", 1)
local natiny = require("natiny")
local suite = require("suite")

local audio, test, quote = natiny.audio, suite.test, suite.quote
local home = os.getenv("PULSE_TEST_HOME")

-- The sound libraries read their addresses from the environment, so it runs itself again in one.
if not home then
    local _, _, status = os.execute(([[
        home=$(mktemp -d /tmp/natiny-pulse-XXXXXX) || exit 1
        PULSE_TEST_HOME=$home HOME=$home XDG_RUNTIME_DIR=$home XDG_CONFIG_HOME=$home \
        PULSE_SERVER=unix:$home/socket DBUS_SESSION_BUS_ADDRESS=unix:path=$home/no-bus \
        SDL_AUDIO_DRIVER=pulseaudio NATINY_HEADLESS=0 timeout 200 %s %s
        status=$?
        [ ! -f "$home/server" ] || kill "$(cat "$home/server")"
        rm -rf "$home"
        exit $status
    ]]):format(quote(arg[1]), quote(arg[0])))
    os.exit(status)
end

local SINK = "module-null-sink rate=48000 norewinds=1 sink_name="

local function succeed(command)
    local status, output, errors = suite.run(command)
    assert(status == 0, command .. ": " .. errors)
    return output
end

---Runs frames until `condition` holds.
local function await(what, condition)
    local deadline, met = os.time() + 30, false
    natiny.backend.loop(function()
        met = condition()
        if met or os.time() > deadline then
            natiny.backend.quit()
        end
        os.execute("sleep 0.01")
    end)
    assert(met, "waited in vain for " .. what)
end

local function server_answers()
    return suite.run("pactl info") == 0
end

local function start_server()
    succeed(([[pulseaudio -n --use-pid-file=no --exit-idle-time=-1 \
        --realtime=no --high-priority=no \
        -L "module-native-protocol-unix socket=$HOME/socket auth-anonymous=1" -L "%sfirst" \
        >"$HOME/log" 2>&1 & echo $! >"$HOME/server"]]):format(SINK))
    await("the server", server_answers)
end

local function stop_server()
    succeed([[kill "$(cat "$HOME/server")" && rm "$HOME/server"]])
    await("the server to end", function()
        return not server_answers()
    end)
end

---Records a sink, and returns the share of 10 ms pieces that hold the music and nothing else:
---500 Hz at half of full scale, on the right.
local function hear(sink, seconds)
    local bytes = succeed(("timeout 30 parec --raw --format=s16le --rate=48000 --channels=2 "
        .. "--latency-msec=50 -d %s.monitor | head -c %d"):format(sink, seconds * 48000 * 4))
    local good, pieces = 0, #bytes // (480 * 4)
    for piece = 0, pieces - 1 do
        local sine, cosine, power = 0, 0, 0
        for i = 0, 479 do
            local left, right = string.unpack("<i2i2", bytes, (piece * 480 + i) * 4 + 1)
            local angle = 2 * math.pi * i / 96
            sine, cosine = sine + right * math.sin(angle), cosine + right * math.cos(angle)
            power = power + left * left + right * right
        end
        local tone = (sine * sine + cosine * cosine) / 240
        local amplitude = math.sqrt(tone / 240) / 32768
        good = good + (math.abs(amplitude - 0.5) < 0.005 and tone > 0.9999 * power and 1 or 0)
    end
    return good / math.max(pieces, 1)
end

local function await_music(sink)
    await("the music on " .. sink, function()
        return hear(sink, 0.1) == 1
    end)
end

assert(natiny.backend.init("none"))
succeed("sox -r 44100 -n -b 16 music.flac synth 5 sine 500 vol 0.5")
local file = natiny.resource.load(suite.scratch() .. "/music.flac")
local music = audio.create_source(natiny.clip.load_streamed(file))
audio.source_set_spatial(music, false)
audio.source_set_loop(music, true)
audio.source_set_pan(music, 1)

local function check_one_shot_ends()
    local shot = audio.play(natiny.clip.from_samples({ 0, 0 }, 1, 20))
    await("a sound to end", function()
        return not natiny.entity.get_alive(shot)
    end)
end

test("with no server, init fails and the game goes on", function()
    suite.equal(audio.init(), false)
    suite.contains(natiny.get_error(), "no sound device could be opened")
    audio.source_play(music)
    check_one_shot_ends()
    assert(audio.source_get_time(music) > 0)
end)

test("a stream reaches the server, and goes on through a callback of three seconds", function()
    start_server()
    suite.equal(audio.init(), true)
    await_music("first")
    await("one long frame", function()
        hear("first", 3) -- Twice what a stream holds.
        for _ = 1, 50 do -- A busy machine spoils some pieces.
            if hear("first", 0.1) == 1 then
                return true
            end
        end
        error("the music ran out")
    end)
end)

test("it follows the default device, and comes back when that is unplugged", function()
    local module = succeed("pactl load-module " .. SINK .. "second")
    succeed("pactl set-default-sink second")
    await_music("second")
    succeed("pactl unload-module " .. module)
    await_music("first")
end)

test("sounds end while the server is gone, and loops come back with it", function()
    stop_server()
    check_one_shot_ends()
    start_server()
    await_music("first")
end)

natiny.backend.shutdown()
suite.finish()
