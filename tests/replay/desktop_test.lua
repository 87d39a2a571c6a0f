-- A run in a real window, with real input, replays without a display. Usage: lua FILE PLAYER

local suite = require("suite")
local quote = suite.quote

local diary = quote((arg[0]:gsub("[^/]*$", "samples/diary.lua", 1)))
local player = 'XDG_DATA_HOME="$PWD/saves" ' .. quote(arg[1])

-- Each step waits until the game has printed what the one before caused.
local SESSION = [[
    await() {
        tries=1500
        until grep -q "$1" played.txt; do
            tries=$((tries - 1))
            [ $tries -gt 0 ] || { echo "the game never printed $1" >&2; exit 1; }
            sleep 0.02
        done
    }
    setxkbmap fr
    printf 'copié' | xclip -selection clipboard >/dev/null 2>&1
    : >played.txt
    SDL_VIDEO_X11_SCALING_FACTOR=2 %s --record run --screenshot played.png %s >played.txt &
    game=$!
    trap 'kill $game 2>/dev/null' EXIT
    await '^.19'
    id=$(xdotool search --sync --onlyvisible --name '^diary$')
    xdotool windowsize "$id" 300 200
    await '^.21.0.0.300'
    xdotool mousemove --window "$id" 70 50 click 4 key v
    await 'copié.A'
    wmctrl -i -c "$id"
    trap - EXIT
    wait $game
]]

suite.test("the same words and the same picture", function()
    local status, _, errors = suite.run(SESSION:format(player, diary))
    suite.equal(status .. errors, "0")

    local replay = "%s --headless --replay run --screenshot replayed.png %s"
    local _, replayed = suite.run("DISPLAY= " .. replay:format(player, diary))
    suite.equal(replayed, suite.read("played.txt"))
    assert(suite.read("played.png") == suite.read("replayed.png"), "the pictures differ")
    suite.equal(string.unpack(">I4", suite.read("replayed.png"), 17), 300)
end)

suite.test("on a display, the window takes its recorded size and the same words come", function()
    suite.write("open.lua", 'dofile(arg[1]) os.execute("xwininfo -name diary >&2")')
    -- The last frame closes the window, so this stops just before it.
    local _, frames = suite.read("played.txt"):gsub("\n0x", "")
    local command = ("%s --replay run --frames %d open.lua %s"):format(player, frames, diary)
    local _, words, report = suite.run(command)
    suite.equal(words, suite.read("played.txt"))
    suite.contains(report, "Width: 300")
end)

suite.finish()
