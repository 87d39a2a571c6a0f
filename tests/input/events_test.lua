-- The queue, and that the devices' state agrees with it.

local natiny = require("natiny")
local rig = require("rig")
local test, equal, frame, queue = rig.test, rig.equal, rig.frame, rig.queue
local input, event, gamepad, window = natiny.input, natiny.event, natiny.gamepad, natiny.window

test("events keep their order across devices, and last one frame", function()
    frame(
        { "KEY_DOWN", code = input.KEY_A },
        { "MOUSE_MOVE", x = 30, y = 40 },
        { "MOUSE_DOWN", code = input.MOUSE_BUTTON_RIGHT },
        { "TEXT", text = "é日😀" },
        { "KEY_UP", code = input.KEY_A },
        { "MOUSE_MOVE", x = 35, y = 38 },
        { "WHEEL", dy = -1.5 },
        { "MOUSE_UP", code = input.MOUSE_BUTTON_RIGHT },
        { "DROP", text = "/a b/ç.png" }
    )
    equal(
        queue("text x y dx dy"),
        "KEY_DOWN, MOUSE_MOVE x=30 y=40, MOUSE_DOWN x=30 y=40, TEXT é, TEXT 日, TEXT 😀, KEY_UP, "
            .. "MOUSE_MOVE x=35 y=38 dx=5 dy=-2, WHEEL x=35 y=38 dy=-1.5, MOUSE_UP x=35 y=38, "
            .. "DROP /a b/ç.png"
    )
    equal(event.get_at(0).window, rig.window)
    equal(event.get_at(4).code, utf8.codepoint("日"))
    equal(input.get_key_pressed(input.KEY_A) and input.get_key_released(input.KEY_A), true)
    equal(input.get_char_at(2), utf8.codepoint("😀"))
    equal(input.get_wheel_y(), -1.5)
    equal(input.get_dropped_at(0), "/a b/ç.png")
    equal(event.get_at(11), nil)
    equal(event.get_at(-1), nil)
    frame()
    equal(queue(), "")
    equal(input.get_dropped_count(), 0)
end)

test("a repeat is no press, and needs a held key", function()
    local key = input.KEY_LEFT
    frame({ "KEY_REPEAT", code = key })
    equal(queue(), "")
    frame({ "KEY_DOWN", code = key }, { "KEY_DOWN", code = key })
    equal(queue(), "KEY_DOWN")
    equal(input.get_key_repeated(key), true)
    frame()
    equal(input.get_key_repeated(key), false)
    frame({ "KEY_REPEAT", code = key })
    equal(queue(), "KEY_REPEAT")
    equal(input.get_key_repeated(key), true)
    equal(input.get_key_pressed(key), false)
    frame({ "KEY_UP", code = key })
end)

test("each event has the modifiers of its moment", function()
    frame(
        { "KEY_DOWN", code = input.KEY_RIGHT_CONTROL },
        { "KEY_DOWN", code = input.KEY_C },
        { "KEY_UP", code = input.KEY_RIGHT_CONTROL },
        { "KEY_DOWN", code = input.KEY_LEFT_SUPER }
    )
    equal(event.get_at(1).modifiers, input.MODIFIER_CONTROL)
    equal(input.get_modifiers(), input.MODIFIER_SUPER)
    frame({ "KEY_UP", code = input.KEY_C }, { "KEY_UP", code = input.KEY_LEFT_SUPER })
end)

test("the first touch is also the mouse, and losing the focus lets go of everything", function()
    frame({ "TOUCH_DOWN", code = 9, x = 5, y = 6 }, { "TOUCH_DOWN", code = 3, x = 50, y = 60 })
    equal(queue("x"), "TOUCH_DOWN x=5, MOUSE_MOVE x=5, MOUSE_DOWN x=5, TOUCH_DOWN x=50")
    equal(event.get_at(3).code, input.get_touch_at(1))
    frame({ "TOUCH_MOVE", code = 3, x = 52, y = 60 }, { "KEY_DOWN", code = input.KEY_W })
    equal(queue("dx"), "TOUCH_MOVE dx=2, KEY_DOWN")
    frame({ "FOCUS_LOST" })
    equal(queue(), "KEY_UP, TOUCH_UP, TOUCH_UP, MOUSE_UP, FOCUS_LOST")
    equal(window.get_focused(rig.window), false)
    frame({ "FOCUS_GAINED" })
    equal(window.get_focused(rig.window), true)
end)

test("a composition lasts until it is replaced, or its field is left", function()
    input.start_text(10, 10, 80, 20)
    frame({ "COMPOSITION", text = "にほ", code = 3 })
    frame()
    equal(input.get_composition(), "にほ")
    equal(input.get_composition_caret(), 3)
    equal(input.get_char_count(), 0)
    frame({ "COMPOSITION", text = "" }, { "TEXT", text = "日本" })
    equal(queue("text"), "COMPOSITION, TEXT 日, TEXT 本")
    frame({ "COMPOSITION", text = "ご", code = 99 })
    equal(input.get_composition_caret(), 3)
    input.stop_text()
    equal(input.get_composition(), "")
    rig.logs("not a finite number", input.start_text, 0 / 0, 0, 1, 1)
end)

test("every key has a name of its own", function()
    local seen = {}
    for constant, key in pairs(input) do
        if constant:find("^KEY_") then
            local name = input.get_key_name(key)
            assert(name ~= "" and not seen[name], constant)
            seen[name] = true
        end
    end
    equal(input.get_key_name(input.KEY_W), "W")
    equal(input.get_key_name(input.KEY_END), "End")
    equal(input.get_key_name(input.KEY_F25), "F25")
    equal(input.get_key_name(input.KEY_KP_EQUAL), "Keypad =")
    equal(input.get_key_name(input.KEY_MENU), "Menu")
    equal(input.get_key_name(0) .. input.get_key_name(58) .. input.get_key_name(1 << 31), "")
end)

test("with no display the game has a clipboard of its own", function()
    equal(input.get_clipboard(), "")
    equal(input.set_clipboard("two\nlignes ç"), true)
    equal(input.get_clipboard(), "two\nlignes ç")
end)

local function axis(code, value, pad)
    return { "GAMEPAD_AXIS", code = code, value = value, gamepad = pad }
end

test("a stick's dead zone is round, keeps the direction, and leaves the whole range", function()
    math.randomseed(5)
    for _ = 1, 200 do
        local x, y, zone = math.random() * 2 - 1, math.random() * 2 - 1, math.random() * 0.9
        gamepad.set_dead_zone(0, zone)
        frame(axis(gamepad.AXIS_RIGHT_X, x), axis(gamepad.AXIS_RIGHT_Y, y))
        local length = math.sqrt(x * x + y * y)
        local wanted = math.min(math.max(length - zone, 0) / (1 - zone), 1)
        rig.near(gamepad.get_axis(0, gamepad.AXIS_RIGHT_X), x / length * wanted)
        rig.near(gamepad.get_axis(0, gamepad.AXIS_RIGHT_Y), y / length * wanted)
    end
    frame({ "GAMEPAD_DISCONNECTED" })
    rig.logs("from 0 to under 1", gamepad.set_dead_zone, 0, 1)
    rig.logs("there is no gamepad 8", gamepad.set_dead_zone, 8, 0.1)
end)

test("a stick's direction is a button that does not chatter", function()
    gamepad.set_dead_zone(gamepad.ANY, 0)
    local states = {}
    for _, y in ipairs({ -0.45, -0.55, -0.45, -0.55, -0.35, -0.45 }) do
        frame(axis(gamepad.AXIS_LEFT_Y, y, 2))
        states[#states + 1] = rig.state(
            gamepad.get_button_pressed(2, gamepad.BUTTON_LEFT_STICK_UP),
            gamepad.get_button_down(2, gamepad.BUTTON_LEFT_STICK_UP),
            gamepad.get_button_released(2, gamepad.BUTTON_LEFT_STICK_UP)
        )
    end
    equal(table.concat(states, " "), "--- pd- -d- -d- --r ---")
    frame(axis(gamepad.AXIS_LEFT_X, 0.3, 1))
    equal(queue("gamepad value"), "GAMEPAD_CONNECTED gamepad=1, GAMEPAD_AXIS gamepad=1 value=0.3")
    equal(gamepad.get_axis(gamepad.ANY, gamepad.AXIS_LEFT_X), 0.0) -- Gamepad 2 is further out.
    equal(gamepad.get_count(), 2)
    equal(gamepad.get_connected(0), false)
    equal(gamepad.rumble(1, 1, 1, 1), false)
end)

test("a resize is announced once, in the next frame", function()
    natiny.backend.loop(function()
        window.set_size(rig.window, 320, 240)
        equal(window.get_width(rig.window), 200)
        natiny.backend.quit()
    end)
    frame()
    equal(queue("x y"), "RESIZE x=320 y=240")
    frame()
    equal(queue(), "")
    window.set_minimum_size(rig.window, 400, 0)
    equal(window.get_width(rig.window), 400)
    equal(window.get_height(rig.window), 240)
    rig.logs("each side must be from 1", window.set_size, rig.window, 0, 5)
end)

test("a request to close can be refused", function()
    local other = window.create("other", 10, 10)
    window.set_auto_close(rig.window, false)
    frame({ "CLOSE", window = rig.window })
    equal(window.get_close_requested(rig.window), true)
    equal(window.get_close_requested(other), false)
    frame({ "CLOSE", window = other }, { "CLOSE", window = other })
    equal(queue(), "CLOSE")
    equal(window.get_close_requested(rig.window), false)
    equal(window.get_alive(rig.window), true)
    equal(window.get_alive(other), false)
end)

test("an event that makes no sense is refused", function()
    for part, bad in pairs({
        ["0 is not a type"] = {},
        ["21 is not a type"] = { type = event.RESIZE },
        ["99 is not a type"] = { type = 99 },
        ["not a key"] = { type = event.KEY_DOWN, code = 4000 },
        ["not a mouse button"] = { type = event.MOUSE_DOWN, code = 8 },
        ["not a gamepad button"] = { type = event.GAMEPAD_DOWN, code = 3 },
        ["not an axis"] = axis(6, 1),
        ["no gamepad"] = { type = event.GAMEPAD_CONNECTED, gamepad = -1 },
        ["not finite"] = { type = event.MOUSE_MOVE, x = math.huge },
        ["no text"] = { type = event.DROP },
        ["window"] = { type = event.CLOSE, window = 12345 },
    }) do
        bad.type, bad[1] = bad.type or event[bad[1]], nil
        equal(rig.logs(part, event.push, bad), false)
    end
    rig.raises("event_push: there is no field 'kode'", event.push, { type = 1, kode = 65 })
    rig.raises("text must be a string", event.push, { type = event.TEXT, text = {} })
end)

test("a cursor or an icon that cannot be is refused", function()
    local small, wide = natiny.image.create(8, 8), natiny.image.create(1025, 1)
    equal(input.set_cursor_image(small, 7, 7), true)
    rig.logs("(8, 0) is not in the image", input.set_cursor_image, small, 8, 0)
    rig.logs("at most 1024", window.set_icon, rig.window, wide)
    rig.logs("is not a NATINY_INPUT_CURSOR_*", input.set_cursor, 12)
end)

test("a frame cap spaces the frames", function()
    natiny.backend.set_frame_cap(100)
    frame()
    local start = natiny.backend.get_time()
    for _ = 1, 11 do
        frame()
    end
    -- Load can only make it longer, and the first wait may be cut short by what came before.
    assert(natiny.backend.get_time() - start >= 0.09)
    natiny.backend.set_frame_cap(0)
    rig.logs("at least 1", natiny.backend.set_frame_cap, 0 / 0)
end)

rig.finish()
