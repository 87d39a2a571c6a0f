-- A round of Minigolf can be played to its end with the mouse, and its score is kept. The game in
-- C follows a recording of that round, and makes the same sounds at the same times.
-- Usage: lua minigolf.lua PLAYER FOLDER C_GAME

local suite = require("suite")
local quote = suite.quote

local player, folder, c_game = quote(arg[1]), quote(arg[2]), quote(arg[3])

-- The golfer looks where the ball lies, and putts to the cup, or to the next place on the way.
local SCRIPT = [[
local natiny = require("natiny")
local test, state, vec3 = natiny.test, natiny.state, natiny.vec3
local BUTTON = natiny.input.MOUSE_BUTTON_LEFT

local made = {}
for module, maker in pairs({ physics = "sphere", camera = "create" }) do
    local make = natiny[module][maker]
    natiny[module][maker] = function(...)
        made[module] = make(...)
        return made[module]
    end
end

local ROUTES = {
    function(ball) return ball.z > -7 and vec3(-13, 0, -7.9) or vec3(-10, 0, -7.5) end,
    function(ball) return ball.z > -1.1 and vec3(-0.8, 0, -2.6) or vec3(-2, 0, -2.5) end,
    function(ball)
        local lined_up = math.abs(ball.x - 12) < 0.25
        return ball.z < -6 and vec3(14, 0, -7.5) or vec3(12, 0, lined_up and -7.5 or -3.5)
    end,
}

local function putt(route)
    local ball = vec3(natiny.entity.get_position(made.physics))
    local target = route(ball)
    test.move_mouse(natiny.camera.world_to_screen(made.camera, 960, 540, target))
    test.press(BUTTON)
    test.wait(math.floor(4 + ball:distance(target) * 2.6))
    test.release(BUTTON)
    repeat
        test.wait(10)
    until vec3(natiny.physics.get_velocity(made.physics)):length() < 0.01 or state.get_count() > 1
end

test.run(function()
    test.wait(3)
    test.move_mouse(1, 1)
    test.press(natiny.input.KEY_ENTER)
    local total = 0
    for _, route in ipairs(ROUTES) do
        test.wait(45)
        repeat
            putt(route)
            total = total + 1
        until state.get_name(1) == "holed"
        assert(select(2, natiny.entity.get_position(made.physics)) < 0, "it is not in the cup")
        repeat
            test.wait()
        until state.get_count() == 1
    end
    assert(state.get_name(0) == "card")
    assert(natiny.save.read("best") == total)
end)
dofile(arg[1] .. "/main.lua")
]]

local function succeed(command)
    local status, _, errors = suite.run('export XDG_DATA_HOME="$PWD" NATINY_HEADLESS=1 '
        .. "NATINY_BACKEND=none NATINY_FRAMES=5000; " .. command)
    suite.equal(errors, "")
    suite.equal(status, 0)
end

local function loudest(input)
    local _, _, report = suite.run("sox " .. input .. " -n stat")
    return assert(tonumber(report:match("Maximum amplitude: +(%S+)")))
end

suite.test("the ball ends in each cup, and the best score is the number of putts", function()
    suite.write("play.lua", SCRIPT)
    succeed(player .. " --fixed-dt 0.05 --record run --audio-out lua.wav play.lua " .. folder)
end)

suite.test("the game in C sounds the same", function()
    succeed("NATINY_REPLAY=run NATINY_AUDIO_OUT=c.wav " .. c_game)
    assert(loudest("lua.wav") > 0.2)
    local difference = loudest("-m -v 1 lua.wav -v -1 c.wav")
    assert(difference < 0.02, difference)
end)

suite.finish()
