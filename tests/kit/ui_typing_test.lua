-- Typing into a text field.

local natiny = require("natiny")
local rig = require("ui_rig")
local suite = require("suite")
local test, equal, tap, chord = rig.test, suite.equal, rig.tap, rig.chord
local event, input, pad, ui = natiny.event, natiny.input, natiny.gamepad, natiny.ui

local LEFT, RIGHT, BACKSPACE = input.KEY_LEFT, input.KEY_RIGHT, input.KEY_BACKSPACE
local SHIFT, CONTROL = input.KEY_LEFT_SHIFT, input.KEY_LEFT_CONTROL

local function show_field(text, max_bytes)
    local field = { text = text, entries = 0 }
    rig.panel(function()
        local entered
        field.text, entered = rig.mark("field", ui.text_field("##field", field.text, max_bytes))
        field.entries = field.entries + (entered and 1 or 0)
        field.back = field.back or ui.get_back_pressed()
        rig.mark("button", ui.button("button"))
    end)
    return field
end

local function edit(text, max_bytes)
    local field = show_field(text, max_bytes)
    tap(input.KEY_TAB)
    return field
end

local function test_keys()
    test("a field takes typing only while it is being edited", function()
        local field = show_field("a")
        rig.type("x")
        equal(ui.get_wants_keyboard(), false)
        rig.click(rig.at("field"))
        rig.type("b é漢")
        tap(input.KEY_ENTER)
        equal(field.entries, 1)
        equal(ui.get_wants_keyboard(), true)
        tap(input.KEY_ESCAPE)
        rig.type("x")
        equal(field.text, "ab é漢")
        equal(field.back, false)
        tap(input.KEY_ESCAPE)
        equal(field.back, true)
    end)

    test("keys and characters of one frame act in their order", function()
        local field = edit("")
        natiny.test.type("ab")
        natiny.test.press(BACKSPACE)
        event.push({ type = event.KEY_REPEAT, code = BACKSPACE })
        natiny.test.release(BACKSPACE)
        rig.type("c")
        equal(field.text, "c")
    end)

    test("the caret steps over whole graphemes and words", function()
        local field = edit("one twe\u{301}👩🏽‍🚀 end")
        chord(CONTROL, BACKSPACE)
        tap(LEFT, BACKSPACE, LEFT, input.KEY_DELETE)
        equal(field.text, "one tw ")
        tap(input.KEY_HOME)
        chord(CONTROL, RIGHT)
        chord(SHIFT, input.KEY_END)
        rig.type("!")
        equal(field.text, "one!")
    end)

    test("arrows go the way that they point in right-to-left text", function()
        local field = edit("אבג")
        tap(RIGHT, BACKSPACE)
        equal(field.text, "אג")
    end)

    test("cut, copy and paste use the clipboard, and keep to one line", function()
        local field = edit("abc")
        chord(SHIFT, LEFT, LEFT)
        chord(CONTROL, input.KEY_X, input.KEY_V, input.KEY_V)
        equal(field.text, "abcbc")
        chord(CONTROL, input.KEY_A, input.KEY_C)
        equal(input.get_clipboard(), "abcbc")
        input.set_clipboard("1\r\n2\t3\xFF")
        chord(CONTROL, input.KEY_V)
        equal(field.text, "1 2 3\u{FFFD}")
    end)

    test("a full field refuses whole characters, and one too long can be shortened", function()
        local field = edit("abcdefg", 5)
        rig.type("x")
        tap(BACKSPACE, BACKSPACE, BACKSPACE)
        rig.type("éx")
        equal(field.text, "abcdx")
    end)

    test("the game may replace the text, which puts the caret at its end", function()
        local field = edit("abc")
        tap(input.KEY_HOME)
        field.text = "x"
        rig.type("y")
        equal(field.text, "xy")
    end)

    test("a composition is no part of the text until it is accepted", function()
        local field = edit("a")
        event.push({ type = event.COMPOSITION, text = "かん", code = 6 })
        rig.wait(2)
        equal(field.text, "a")
        event.push({ type = event.COMPOSITION, text = "" })
        rig.type("漢")
        equal(field.text, "a漢")
    end)
end

local function test_other_devices()
    test("the pointer places the caret and selects where the font measures", function()
        local font = natiny.font.create_builtin(16)
        local field = show_field("Wide illusions")
        local left, y = rig.at("field", 0)
        local function x_of(offset)
            return left + 10 + natiny.font.caret_at(font, field.text, offset)
        end
        rig.drag(x_of(9), y, x_of(2), y)
        rig.type("-")
        equal(field.text, "Wi-sions")
        rig.swipe(x_of(1), y, 0, 0, 0)
        rig.type("+")
        equal(field.text, "W+i-sions")
    end)

    test("a gamepad passes over a field, or picks letters in it", function()
        local field = show_field("")
        tap(pad.BUTTON_DPAD_DOWN)
        equal(ui.get_wants_keyboard(), false)
        local down, up, right = pad.BUTTON_DPAD_DOWN, pad.BUTTON_DPAD_UP, pad.BUTTON_DPAD_RIGHT
        tap(pad.BUTTON_SOUTH, down, down, down, up, right, down, right, pad.BUTTON_DPAD_LEFT)
        tap(pad.BUTTON_SOUTH, down)
        equal(field.text, "Bb")
        equal(field.entries, 1)
        equal(rig.focus, "button")
    end)

    test("typing ends when the field is no longer shown", function()
        edit("")
        rig.show(function() end)
        equal(ui.get_wants_keyboard(), false)
    end)

    test("random editing keeps the text valid and within its limit", function()
        local field = edit("", 40)
        local keys = { LEFT, RIGHT, BACKSPACE, input.KEY_DELETE, input.KEY_HOME, input.KEY_END }
        table.move({ input.KEY_A, input.KEY_X, input.KEY_C, input.KEY_V }, 1, 4, #keys + 1, keys)
        local pieces =
            { "a", " ", "fi", "\u{301}", "של", "لا", "\u{200D}", "🚀", "\u{202E}", "क्षि" }
        local random = natiny.random.create(9)
        local function pick(list)
            return list[natiny.random.integer(random, 1, #list)]
        end
        for _ = 1, 1500 do
            chord(pick({ SHIFT, CONTROL, input.KEY_F1 }), pick(keys), pick(keys))
            rig.type(pick(pieces))
            assert(utf8.len(field.text) and #field.text <= 40, field.text)
        end
    end)
end

rig.run(function()
    test_keys()
    test_other_devices()
end)
