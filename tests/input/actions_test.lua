-- Named actions.

local natiny = require("natiny")
local rig = require("rig")
local test, equal, frame = rig.test, rig.equal, rig.frame
local input, action, gamepad = natiny.input, natiny.action, natiny.gamepad
local press, release = natiny.test.press, natiny.test.release

local function state(name, player)
    return rig.state(
        action.get_pressed(name, player),
        action.get_down(name, player),
        action.get_released(name, player)
    )
end

local function bindings(name, player)
    local names = {}
    for index = 0, action.get_binding_count(name, player) - 1 do
        names[index + 1] = action.get_control_name(action.get_binding_at(name, index, player))
    end
    return table.concat(names, ", ")
end

test("an action spans its controls: it begins with the first and ends with the last", function()
    action.bind("jump", input.KEY_SPACE)
    action.bind("jump", input.MOUSE_BUTTON_LEFT)
    action.bind("jump", gamepad.BUTTON_SOUTH)
    local states = {}
    for _, step in ipairs({
        { press, input.KEY_SPACE },
        { press, gamepad.BUTTON_SOUTH },
        { release, input.KEY_SPACE },
        { release, gamepad.BUTTON_SOUTH },
        { press, input.KEY_A },
    }) do
        step[1](step[2])
        frame()
        states[#states + 1] = state("jump")
    end
    equal(table.concat(states, " "), "pd- -d- -d- --r ---")

    press(input.MOUSE_BUTTON_LEFT)
    release(input.MOUSE_BUTTON_LEFT)
    release(input.KEY_A)
    frame()
    equal(state("jump"), "p-r")
end)

test("a turn of the wheel is a tap", function()
    action.bind("next weapon", action.WHEEL_DOWN)
    press(action.WHEEL_UP)
    frame()
    equal(state("next weapon"), "---")
    press(action.WHEEL_DOWN)
    frame()
    equal(state("next weapon"), "p-r")
    equal(action.get_pressed_control(), action.WHEEL_DOWN)
end)

test("each player has their own bindings and gamepad", function()
    action.bind("jump", gamepad.BUTTON_SOUTH, 1)
    press(gamepad.BUTTON_SOUTH, 1)
    frame()
    equal(state("jump", 0) .. state("jump", 1) .. state("jump", 2), "---pd----")
    equal(action.get_pressed_control(0), action.NO_CONTROL)
    equal(action.get_pressed_control(1), gamepad.BUTTON_SOUTH)

    action.set_gamepad(0, 1)
    action.set_gamepad(gamepad.ANY)
    equal(state("jump", 0) .. state("jump", 1), "pd----")
    equal(action.get_gamepad(), gamepad.ANY)
    action.set_gamepad(0, 0)
    frame({ "GAMEPAD_DISCONNECTED", gamepad = 1 })
end)

test("keys and a stick make one vector, which is never longer than 1", function()
    for name, controls in pairs({
        left = { input.KEY_A, gamepad.BUTTON_LEFT_STICK_LEFT },
        right = { input.KEY_D, gamepad.BUTTON_LEFT_STICK_RIGHT },
        up = { input.KEY_W, gamepad.BUTTON_LEFT_STICK_UP },
        down = { input.KEY_S, gamepad.BUTTON_LEFT_STICK_DOWN },
    }) do
        action.bind(name, controls[1])
        action.bind(name, controls[2])
    end
    frame({ "GAMEPAD_AXIS", code = gamepad.AXIS_LEFT_X, value = -0.4 })
    rig.near(action.get_axis("left", "right"), -0.25) -- A quarter of the way from 0.2 to 1.
    rig.near(action.get_value("left"), 0.25)
    equal(state("left"), "---")

    press(input.KEY_A)
    press(input.KEY_S)
    frame()
    local x, y = action.get_vector("left", "right", "up", "down")
    rig.near(x, -math.sqrt(0.5))
    rig.near(y, math.sqrt(0.5))
    frame({ "FOCUS_LOST" }, { "GAMEPAD_DISCONNECTED" })
    equal(action.get_axis("left", "right"), 0.0)
end)

test("a script reaches every button of a gamepad, and each has a name of its own", function()
    for kind = gamepad.TYPE_OTHER, gamepad.TYPE_NINTENDO do
        frame({ "GAMEPAD_CONNECTED", code = kind })
        local seen = {}
        for button = gamepad.BUTTON_SOUTH, gamepad.BUTTON_RIGHT_TRIGGER do
            press(button)
            release(button)
            frame()
            equal(action.get_pressed_control(), button)
            equal(gamepad.get_button_released(0, button), true)
            local name = action.get_control_name(button)
            assert(name ~= "" and not seen[name], name)
            seen[name] = true
        end
    end
    equal(action.get_control_name(gamepad.BUTTON_SOUTH), "B")
    equal(action.get_control_name(gamepad.BUTTON_RIGHT_TRIGGER), "ZR")
    equal(action.get_control_name(gamepad.BUTTON_RIGHT_STICK_DOWN), "Right Stick Down")
    equal(action.get_control_name(action.NO_CONTROL), "")
    frame({ "GAMEPAD_DISCONNECTED" })
end)

test("rebinding replaces the controls of one device", function()
    equal(bindings("jump"), "Space, Left Mouse, A")
    action.rebind("jump", input.KEY_UP)
    equal(bindings("jump"), "A, Up")
    action.rebind("jump", gamepad.BUTTON_LEFT_TRIGGER)
    action.bind("jump", input.KEY_UP)
    equal(bindings("jump"), "Up, LT")
    action.unbind("jump", input.KEY_UP)
    equal(bindings("jump"), "LT")
    equal(action.get_binding_at("jump", 1), action.NO_CONTROL)
end)

test("bindings come back from their text, and new actions keep theirs", function()
    action.unbind("next weapon", action.WHEEL_DOWN)
    local saved = action.get_bindings()
    action.rebind("jump", gamepad.BUTTON_NORTH)
    action.bind("next weapon", input.KEY_E)
    action.bind("dash", input.KEY_X)
    equal(action.set_bindings(saved), true)
    equal(bindings("jump") .. "/" .. bindings("next weapon") .. "/" .. bindings("dash"), "LT//X")
    equal(action.get_bindings(), saved .. "0 88:dash\n")
end)

test("the text of version 1 is read as editors save it", function()
    local sample = "natiny-actions 1\n0 32 512:saut: haut é\n7 1 17:tir\n"
    for _, text in ipairs({ sample, "\u{FEFF}" .. sample:gsub("\n", "\r\n"), sample:sub(1, -2) }) do
        equal(action.set_bindings("natiny-actions 1\n0:saut: haut é\n7:tir"), true)
        equal(action.set_bindings(text), true)
        equal(bindings("saut: haut é"), "Space, A")
        equal(bindings("tir", 7), "Right Mouse, Wheel Down")
    end
end)

test("a damaged text changes nothing", function()
    local before = action.get_bindings()
    rig.logs("does not start with", action.set_bindings, "0 32:jump\n")
    rig.logs("a newer Natiny", action.set_bindings, "natiny-actions 2\n")
    for _, line in ipairs({
        "8 32:a",
        "0 31:a",
        "0 32",
        "0 32:",
        "0 99999999999:a",
        "0 -1:a",
        "0" .. (" 32"):rep(17) .. ":a",
        "0:" .. ("a"):rep(64),
    }) do
        equal(rig.logs("entry 2", action.set_bindings, "natiny-actions 1\n0:jump\n" .. line), false)
    end
    rig.logs("more than 8192", action.set_bindings, "natiny-actions 1" .. ("\n0:jump"):rep(1e5))
    equal(action.get_bindings(), before)
end)

test("mistakes are named", function()
    equal(rig.logs('there is no action "jmup"', action.get_down, "jmup"), false)
    rig.logs("there is no player 8", action.get_down, "jump", 8)
    rig.logs("9 is not a key", action.bind, "jump", 9)
    rig.logs("on one line", action.bind, "a\nb", input.KEY_A)
    rig.logs("there is no gamepad", action.set_gamepad, 8)
    for index = 0, action.MAX_BINDINGS - 1 do
        equal(action.bind("any", input.KEY_A + index), true)
    end
    rig.logs("has 16 controls already", action.bind, "any", input.KEY_Z)
end)

rig.finish()
