-- The error screen and restarts on a real display, watched from outside the player.

local suite = require("suite")
local test, equal, contains = suite.test, suite.equal, suite.contains

local player = suite.quote(arg[1])
local GREEN, BLUE, SCREEN, MARKED_LINE = "00FF00", "0000FF", "161720", "4D171C"

local function ask(command)
    return (select(2, suite.run(command)):gsub("\n$", ""))
end

---Repeats a command until its output has `part`. Only a failing test waits for long.
local function await(command, part)
    local deadline = os.time() + 60
    while not ask(command):find(part, 1, true) and os.time() < deadline do
        os.execute("sleep 0.03")
    end
    contains(ask(command), part)
end

local function save(draw)
    suite.write("game/saving", table.concat({
        'local natiny = require("natiny") natiny.backend.init()',
        'local window = natiny.window.create("watched", 480, 320)',
        "natiny.backend.loop(function() natiny.window.bind(window, function()",
        draw,
        "end) end) natiny.backend.shutdown()",
    }, "\r\n"))
    suite.run("mv game/saving game/main.lua")
end

---Starts the game, and returns X's id for its window.
local function start(options, title)
    local command = "rm -f status; (timeout 100 %s %s game; echo $? >status) >log 2>&1 &"
    suite.run(command:format(player, options))
    await("wmctrl -l", title)
    local id = ask("wmctrl -l"):match("^%S+")
    suite.run("xdotool windowactivate --sync " .. id)
    return id
end

local function await_color(id, color)
    await("import -silent -window " .. id .. " -depth 8 -format %c histogram:info:", "#" .. color)
end

test("an error shows its line, can be copied, and goes when it is fixed, in one window", function()
    save("error('out of cheese')")
    local id = start("", "watched")
    await_color(id, MARKED_LINE)
    suite.run("xdotool key ctrl+c")
    suite.write("paste.lua", [[
        local natiny = require("natiny")
        natiny.backend.init()
        print(natiny.input.get_clipboard())
    ]])
    await(player .. " --backend opengl paste.lua", "main.lua:4: out of cheese\nstack traceback:")
    save("natiny.render.clear(0, 1, 0)")
    await_color(id, GREEN)

    suite.run("xdotool key F9")
    await("cat natiny-log.txt", "out of cheese")
    suite.run("wmctrl -i -c " .. id)
    await("cat status", "0")
end)

test("the key that copies is the one with a C on it", function()
    save("error('out of figs')")
    suite.run("setxkbmap us dvorak && xdotool key Shift_L")
    local id = start("", "watched")
    await_color(id, MARKED_LINE)
    suite.run("xdotool key c")
    await("xclip -o -selection clipboard", "out of figs")
    suite.run("setxkbmap us -variant '' && wmctrl -i -c " .. id)
    await("cat status", "1")
end)

test("under --watch a saved script takes over the same window", function()
    save("natiny.render.clear(0, 1, 0)")
    local id = start("--watch", "watched")
    await_color(id, GREEN)
    save("natiny.render.clear(0, 0, 1)")
    await_color(id, BLUE)
    equal(ask("wmctrl -l | wc -l"), "1")
    suite.run("wmctrl -i -c " .. id)
    await("cat status", "0")
end)

test("a script that does not compile gets a window, and Escape exits with 1", function()
    save("end end end")
    local id = start("", "Natiny")
    await_color(id, MARKED_LINE)
    suite.run("xdotool key Escape")
    await("cat status", "1")
end)

test("a panic in the middle of drawing shows the screen too", function()
    save("natiny.render.scissor_begin(0, 0, 1, 1) natiny.debug.panic('no dragons')")
    local id = start("", "watched")
    await_color(id, SCREEN)
    suite.run("wmctrl -i -c " .. id)
    await("cat status", "1")
    contains(ask("cat natiny-crash-*"), "Panic: no dragons")
end)

suite.finish()
