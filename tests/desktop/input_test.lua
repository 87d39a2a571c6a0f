-- The keyboard and the mouse.

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, equal, input = support.test, support.equal, natiny.input
local run, await = desktop.run, desktop.await

local _, id = desktop.open("input", 200, 100)
desktop.focus(id)

local function key_state(key)
    local function flag(on, letter)
        return on and letter or "-"
    end
    return flag(input.get_key_pressed(key), "p")
        .. flag(input.get_key_down(key), "d")
        .. flag(input.get_key_released(key), "r")
end

local function await_key(key, state)
    await(("key %d to be %s"):format(key, state), function()
        return key_state(key) == state
    end)
end

local function point_at(x, y)
    run("xdotool mousemove --window %s %d %d", id, x, y)
    await("the pointer", function()
        return input.get_mouse_x() == x and input.get_mouse_y() == y
    end)
end

test("a key is pressed once, held through its repeats, and released once", function()
    run("xdotool keydown w")
    await_key(input.KEY_W, "pd-")
    local typed = 0
    await("repeats", function()
        equal(key_state(input.KEY_W), "-d-")
        typed = typed + input.get_char_count()
        return typed >= 2
    end)
    run("xdotool keyup w")
    await_key(input.KEY_W, "--r")
    desktop.frames(1)
    equal(key_state(input.KEY_W), "---")
end)

test("a key and a button that go down and up between two frames report both, once", function()
    point_at(20, 20)
    -- The last command waits for the X server, which has by then sent the events before it.
    run("xdotool key space click 3 getmouselocation && sleep 0.1")
    desktop.frames(1)
    equal(key_state(input.KEY_SPACE), "p-r")
    equal(input.get_mouse_button_pressed(input.MOUSE_BUTTON_RIGHT), true)
    equal(input.get_mouse_button_released(input.MOUSE_BUTTON_RIGHT), true)
    equal(input.get_mouse_button_down(input.MOUSE_BUTTON_RIGHT), false)
    desktop.frames(1)
    equal(key_state(input.KEY_SPACE), "---")
    equal(input.get_mouse_button_pressed(input.MOUSE_BUTTON_RIGHT), false)
end)

test("keys by their Linux codes, to which X adds 8", function()
    local codes = {
        ESCAPE = 1,
        ["1"] = 2,
        ["9"] = 10,
        ["0"] = 11,
        MINUS = 12,
        EQUAL = 13,
        BACKSPACE = 14,
        TAB = 15,
        Q = 16,
        P = 25,
        LEFT_BRACKET = 26,
        RIGHT_BRACKET = 27,
        ENTER = 28,
        LEFT_CONTROL = 29,
        A = 30,
        SEMICOLON = 39,
        APOSTROPHE = 40,
        GRAVE_ACCENT = 41,
        LEFT_SHIFT = 42,
        BACKSLASH = 43,
        Z = 44,
        COMMA = 51,
        PERIOD = 52,
        SLASH = 53,
        RIGHT_SHIFT = 54,
        KP_MULTIPLY = 55,
        LEFT_ALT = 56,
        F1 = 59,
        F10 = 68,
        KP_9 = 73,
        KP_SUBTRACT = 74,
        KP_ADD = 78,
        KP_1 = 79,
        KP_0 = 82,
        KP_DECIMAL = 83,
        WORLD_1 = 86,
        F12 = 88,
        KP_ENTER = 96,
        RIGHT_CONTROL = 97,
        KP_DIVIDE = 98,
        RIGHT_ALT = 100,
        HOME = 102,
        UP = 103,
        PAGE_UP = 104,
        LEFT = 105,
        RIGHT = 106,
        END = 107,
        DOWN = 108,
        PAGE_DOWN = 109,
        INSERT = 110,
        DELETE = 111,
        PAUSE = 119,
        LEFT_SUPER = 125,
    }
    for name, code in pairs(codes) do
        run("xdotool key --delay 0 %03d", code + 8)
        await(name, function()
            return input.get_key_released(input["KEY_" .. name])
        end)
    end
    equal(input.get_key_down(100000), false)
end)

local function await_text(expected)
    local typed = ""
    await("the text " .. expected, function()
        for index = 0, input.get_char_count() - 1 do
            typed = typed .. utf8.char(input.get_char_at(index))
        end
        return #typed >= #expected
    end)
    equal(typed, expected)
end

test("typing gives text, and editing keys give none", function()
    run("xdotool type 'Hi, 5!' && xdotool key BackSpace Return x")
    await_text("Hi, 5!x")
    equal(input.get_char_at(input.get_char_count()), 0)
    equal(input.get_char_at(-1), 0)
end)

test("keys are places, and text follows the layout", function()
    run("setxkbmap fr")
    desktop.frames(3)
    run("xdotool keydown 024") -- Q on a US keyboard.
    await_text("a")
    equal(input.get_key_down(input.KEY_Q), true)
    run("xdotool keyup 024 key 011")
    await_text("é")
    run("setxkbmap us")
end)

test("the pointer's place, speed and buttons", function()
    point_at(30, 40)
    point_at(45, 33)
    equal(input.get_mouse_x_speed(), 15)
    equal(input.get_mouse_y_speed(), -7)
    desktop.frames(1)
    equal(input.get_mouse_x_speed(), 0)
    for x_button, name in pairs({
        [1] = "LEFT",
        [2] = "MIDDLE",
        [3] = "RIGHT",
        [8] = "4",
        [9] = "5",
    }) do
        for _, action in ipairs({ "down", "up" }) do
            run("xdotool mouse%s %d", action, x_button)
            await(name, function()
                return input.get_mouse_button_down(input["MOUSE_BUTTON_" .. name])
                    == (action == "down")
            end)
        end
    end
end)

test("the wheel", function()
    run("xdotool click 4 click 4 click 5 click 7")
    local x, y, turns = 0, 0, 0
    await("the wheel", function()
        x, y = x + input.get_wheel_x(), y + input.get_wheel_y()
        turns = turns + math.abs(input.get_wheel_x())
        return turns > 0
    end)
    equal(x, 1.0)
    equal(y, 1.0)
end)

test("the ready-made cameras follow the keys and the mouse", function()
    local camera, entity = natiny.camera.create(), natiny.entity
    local function await_camera(what, control, condition)
        await(what, function()
            control()
            return condition(entity.get_position(camera))
        end)
    end

    entity.set_rotation(camera, entity.SPACE_WORLD, -30, 90, 0) -- Ahead is -x, whatever the pitch.
    run("xdotool keydown w")
    await_camera("a step", function()
        natiny.camera.first_person(camera, 0.5, 4)
    end, function(x)
        return x ~= 0
    end)
    run("xdotool keyup w")
    local x, y, z = entity.get_position(camera)
    support.near(math.abs(x + 2) + math.abs(y) + math.abs(z), 0)

    entity.set_position(camera, entity.SPACE_WORLD, 0, 0, 10)
    point_at(50, 50)
    run("xdotool mousedown 1 mousemove --window %s 150 50", id) -- 35 degrees.
    local function orbit()
        natiny.camera.orbit(camera)
    end
    await_camera("a drag", orbit, function(across)
        return across < -1
    end)
    run("xdotool mouseup 1 click 4")
    await_camera("a zoom", orbit, function(a, _, c)
        return a * a + c * c < 99
    end)
    x, y, z = entity.get_position(camera)
    support.near(math.abs(x + 8.8 * math.sin(math.rad(35))) + math.abs(y), 0, 1e-3)
    support.near(select(3, entity.get_forward(camera)), -z / 8.8, 1e-3)
end)

local function pointer_is_confined()
    run("xdotool mousemove 5 5")
    return not run("xdotool getmouselocation"):find("^x:5 y:5 ")
end

test("a captured mouse travels past the edges", function()
    point_at(100, 50)
    input.set_mouse_capture(true)
    equal(input.get_mouse_captured(), true)
    desktop.frames(3)
    local travelled = 0
    for step = 1, 5 do
        run("xdotool mousemove_relative 90 0")
        await("movement", function()
            travelled = travelled + input.get_mouse_x_speed()
            return travelled >= step * 90
        end)
    end
    equal(travelled, 450)
    equal(pointer_is_confined(), true)
end)

test("losing the focus releases keys and suspends capture", function()
    run("xdotool keydown d")
    await_key(input.KEY_D, "pd-")
    run("xlogo >/dev/null 2>&1 & echo $! >xlogo.pid")
    await_key(input.KEY_D, "--r")
    run("xdotool keyup d")
    await("the pointer's release", function()
        return not pointer_is_confined()
    end)
    equal(input.get_mouse_captured(), true)

    run("kill $(cat xlogo.pid)")
    desktop.focus(id)
    await("capture to resume", pointer_is_confined)
    input.set_mouse_capture(false)
    equal(input.get_mouse_x_speed(), 0)
    await("the pointer's release", function()
        return not pointer_is_confined()
    end)
end)

support.finish()
