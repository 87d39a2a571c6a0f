-- The user interface's widgets, with each kind of device.

local natiny = require("natiny")
local rig = require("ui_rig")
local suite = require("suite")
local test, equal, mark, at, tap = rig.test, suite.equal, rig.mark, rig.at, rig.tap
local input, pad, ui = natiny.input, natiny.gamepad, natiny.ui

local UP, DOWN, LEFT, RIGHT = input.KEY_UP, input.KEY_DOWN, input.KEY_LEFT, input.KEY_RIGHT
local TAB, ENTER = input.KEY_TAB, input.KEY_ENTER

---Shows buttons, and returns the list of those that get pressed.
local function show_buttons(...)
    local labels, pressed = { ... }, {}
    rig.panel(function()
        for index, label in ipairs(labels) do
            pressed[#pressed + 1] = mark(index, ui.button(label)) and index or nil
        end
    end)
    return pressed, labels
end

local function test_buttons()
    test("a button is pressed once by each device", function()
        local pressed = show_buttons("one", "two")
        rig.click(at(2))
        tap(UP, ENTER, input.KEY_SPACE)
        tap(pad.BUTTON_DPAD_DOWN, pad.BUTTON_SOUTH, pad.BUTTON_LEFT_STICK_UP, pad.BUTTON_SOUTH)
        local x, y = at(2)
        rig.swipe(x, y, 2, 2, 0)
        equal(table.concat(pressed, " "), "2 1 1 2 1 2")
    end)

    test("only the widget under the pointer is hovered", function()
        local hovered
        rig.panel(function()
            mark(1, ui.button("one"))
            hovered = tostring(ui.get_hovered())
            mark(2, ui.label("two"))
            hovered = hovered .. " " .. tostring(ui.get_hovered())
        end)
        for place, expected in ipairs({ "true false", "false true" }) do
            natiny.test.move_mouse(at(place))
            rig.wait(2)
            equal(hovered, expected)
        end
    end)

    test("a click counts within one frame, but not if it starts or ends elsewhere", function()
        local pressed = show_buttons("one", "two")
        local x, y = at(1)
        rig.drag(x, y, at(2))
        rig.drag(500, 400, x, y)
        equal(#pressed, 0)
        natiny.test.press(input.MOUSE_BUTTON_LEFT)
        natiny.test.release(input.MOUSE_BUTTON_LEFT)
        rig.wait(2)
        equal(#pressed, 1)
    end)

    test("losing the window's focus, or a repeating Enter, presses nothing", function()
        local pressed = show_buttons("one")
        natiny.test.move_mouse(at(1))
        natiny.test.press(input.MOUSE_BUTTON_LEFT)
        rig.wait(1)
        natiny.event.push({ type = natiny.event.FOCUS_LOST })
        natiny.event.push({ type = natiny.event.FOCUS_GAINED })
        rig.wait(2)
        equal(#pressed, 0)
        natiny.test.press(ENTER)
        rig.wait(1)
        natiny.event.push({ type = natiny.event.KEY_REPEAT, code = ENTER })
        natiny.test.release(ENTER)
        rig.wait(1)
        equal(#pressed, 1)
    end)

    test("equal labels are different widgets, and one with ## may change", function()
        local pressed, labels = show_buttons("same", "same", "old##id")
        tap(TAB, TAB, ENTER, TAB)
        labels[3] = "new##id"
        tap(ENTER)
        equal(table.concat(pressed, " "), "2 3")
    end)

    test("a held direction on a gamepad repeats after a pause", function()
        show_buttons("a", "b", "c", "d", "e", "f")
        natiny.test.press(pad.BUTTON_DPAD_DOWN)
        rig.wait(35)
        equal(rig.focus, 1)
        rig.wait(17)
        natiny.test.release(pad.BUTTON_DPAD_DOWN)
        equal(rig.focus, 3)
    end)

    test("a checkbox flips, and says so for one frame", function()
        local on, changes = false, 0
        rig.panel(function()
            on = mark("box", ui.checkbox("box", on))
            changes = changes + (ui.get_changed() and 1 or 0)
        end)
        rig.click(at("box"))
        equal(on, true)
        tap(pad.BUTTON_SOUTH)
        equal(on, false)
        equal(changes, 2)
    end)
end

local function test_sliders()
    test("a slider follows the pointer to its ends and lands on its steps", function()
        local value = 0.55
        rig.panel(function()
            value = mark("slider", ui.slider("##slider", value, 0, 1, 0.1))
        end)
        equal(value, 0.55)
        local x, y = at("slider")
        rig.drag(x, y, 900, 400)
        equal(value, 1.0)
        rig.drag(x, y, -50, y)
        equal(value, 0.0)
        tap(LEFT, RIGHT, RIGHT, pad.BUTTON_DPAD_RIGHT)
        equal(value, 0.3)
        rig.swipe(x, y, 400, 0, 0)
        equal(value, 1.0)
    end)

    test("a slider may run backwards, or have no range", function()
        local value, fixed = 10, 3
        rig.panel(function()
            value = ui.slider("backwards", value, 10, -10)
            fixed = ui.slider("fixed", fixed, 3, 3)
        end)
        tap(TAB, RIGHT, DOWN, RIGHT)
        equal(value, 9.0)
        equal(fixed, 3.0)
    end)

    test("a number is dragged, stepped or typed", function()
        local value = 1
        rig.panel(function()
            value = mark("number", ui.number("##number", value, 0.5))
            ui.button("other")
        end)
        local x, y = at("number")
        rig.drag(x, y, x + 40, y)
        equal(value, 6.0)
        tap(pad.BUTTON_DPAD_LEFT)
        equal(value, 5.5)
        for _, case in ipairs({
            { "-2e3", ENTER, -2000.0 },
            { "7", input.KEY_ESCAPE, -2000.0 },
            { "7 dwarfs", ENTER, -2000.0 },
            { "inf", ENTER, -2000.0 },
            { " 8 ", TAB, 8.0 },
        }) do
            rig.click(x, y)
            rig.type(case[1])
            tap(case[2])
            equal(value, case[3])
        end
        rig.click(x, y)
        rig.type("9")
        rig.click(600, 400)
        equal(value, 9.0)
    end)
end

local function test_lists()
    local items = {}
    for index = 1, 100000 do
        items[index] = "item " .. index
    end

    test("a list opens at its selection, and picks the row that is clicked", function()
        local selected = 70000
        rig.panel(function()
            selected = mark("list", ui.list("list", items, selected, 4))
        end)
        tap(TAB)
        rig.click(at("list", 0.5, 0.25))
        equal(selected, 69997)
        local x, y = at("list", 0.5, 0.1)
        rig.wheel(x, y, -1)
        rig.click(x, y)
        equal(selected, 69999)
        rig.swipe(x, y + 70, 0, -64, 30)
        equal(selected, 69999)
        rig.click(x, y)
        equal(selected, 70001)
    end)

    test("keys pass through a list without selecting, and Enter selects", function()
        local selected
        rig.panel(function()
            selected = mark("list", ui.list("list", { "a", "b", "c" }, selected, 2))
            mark("after", ui.button("after"))
        end)
        tap(DOWN, DOWN, DOWN)
        equal(rig.focus, "list")
        tap(DOWN)
        equal(rig.focus, "after")
        equal(selected, nil)
        tap(UP, pad.BUTTON_DPAD_DOWN, pad.BUTTON_SOUTH)
        equal(selected, 2)
    end)

    test("tabs and choices step round, and may be empty", function()
        local tab, choice = 1, nil
        rig.panel(function()
            tab = mark("tabs", ui.tabs("tabs", { "a", "b", "c" }, tab))
            choice = mark("choice", ui.choice("##choice", { "a", "b", "c" }, choice))
            equal(ui.choice("none", {}, 1), nil)
            equal(ui.tabs("none", {}, 1), nil)
            equal(ui.list("none", {}, 1), nil)
        end)
        rig.click(at("tabs", 0.9))
        equal(tab, 3)
        tap(RIGHT, DOWN, RIGHT, LEFT)
        equal(tab, 1)
        equal(choice, 3)
        rig.click(at("choice", 0.05))
        equal(choice, 2)
        tap(DOWN, RIGHT, ENTER, DOWN, RIGHT, ENTER, DOWN, RIGHT, ENTER)
    end)
end

local function test_anything()
    test("any widgets, at any sizes and with any input, give sound values", function()
        local stream = natiny.random.create(5)
        local function pick(list)
            return list[natiny.random.integer(stream, 1, #list)]
        end
        local lengths, words = { 0, 0.3, 1, 7, 40, 300, -5, 4000 }, { "a", "", "long\nשלום##x" }
        local text, value, index = "", 0, 1
        local function make(depth)
            local label, length, inside = pick(words), pick(lengths), {}
            for i = 1, depth > 0 and 3 or 0 do
                inside[i] = make(depth - 1)
            end
            local function contents()
                for _, show in ipairs(inside) do
                    show()
                end
            end
            return pick({
                function() ui.scroll_begin(label, length, length > 9, contents) end,
                function() ui.row_begin(2, contents) end,
                function() return ui.tree_begin(label, true) and (contents() or ui.tree_end()) end,
                function() ui.set_width(length) end,
                function() ui.label(label) end,
                function() ui.checkbox(label, true) end,
                function() text = ui.text_field(label, text, 20) end,
                function() value = ui.slider(label, value, -3, length, 0.25) end,
                function() value = ui.number(label, value, 1e-3) end,
                function() index = ui.list(label, words, index, length) end,
                function() index = ui.tabs(label, words, index) end,
            })
        end

        local controls =
            { UP, DOWN, LEFT, RIGHT, TAB, ENTER, input.KEY_PAGE_DOWN, pad.BUTTON_SOUTH }
        for _ = 1, 150 do
            local first, second = make(3), make(3)
            ui.set_size(pick({ 0, 1, 2, 3, 4 }), pick({ 0, 0.5, 6, 30, 30, 200 }))
            rig.panel(function()
                first()
                second()
            end, pick(lengths))
            for _ = 1, 4 do
                local x, y = pick({ 20, 150, 310, 326 }), pick({ 20, 45, 70, 120 })
                tap(pick(controls), pick(controls))
                rig.type(pick({ "1", "é" }))
                rig.drag(x, y, x + pick(lengths), y + pick(lengths))
                rig.swipe(x, y, pick(lengths), pick(lengths), 0)
                assert(value == value and words[index] and utf8.len(text))
            end
        end
    end)
end

rig.run(function()
    test_buttons()
    test_sliders()
    test_lists()
    test_anything()
end)
