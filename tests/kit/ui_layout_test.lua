-- The user interface's containers: layout, scrolling, the focus, and sharing input with the game.

local natiny = require("natiny")
local rig = require("ui_rig")
local suite = require("suite")
local test, equal, mark, at, tap = rig.test, suite.equal, rig.mark, rig.at, rig.tap
local input, pad, ui = natiny.input, natiny.gamepad, natiny.ui

local UP, DOWN, LEFT, RIGHT = input.KEY_UP, input.KEY_DOWN, input.KEY_LEFT, input.KEY_RIGHT
local TAB, ENTER = input.KEY_TAB, input.KEY_ENTER

local function buttons(first, last)
    for index = first, last do
        mark(index, ui.button("button " .. index))
    end
end

local function top_of(name)
    return (select(2, at(name, 0, 0)))
end

local function test_layout()
    test("widgets stack, rows share their width, and a panel fits them", function()
        rig.show(function()
            ui.panel_begin("", 0, 0, 336, 0, function()
                buttons(1, 1)
                ui.row_begin(3, function()
                    buttons(2, 4)
                    ui.set_width(50)
                    buttons(5, 5)
                    ui.set_width(-40)
                    ui.group_begin("column", function()
                        buttons(6, 7)
                    end)
                    buttons(8, 8)
                end)
                ui.set_width(0.5)
                buttons(9, 9)
            end)
            mark("panel")
        end)
        for name, bounds in pairs({
            "16 16 304 32",
            "16 56 96 32",
            "120 56 96 32",
            "224 56 96 32",
            "16 96 50 32",
            "74 96 198 32",
            "74 136 198 32",
            "280 96 40 32",
            "16 176 148 32",
            panel = "0 0 336 224",
        }) do
            equal(rig.bounds(name), bounds)
        end
    end)

    test("a tree folds by the pointer and by keys, and remembers", function()
        local open
        rig.panel(function()
            open = mark("tree", ui.tree_begin("tree"))
            if open then
                buttons(1, 1)
                ui.tree_end()
            end
            buttons(2, 2)
        end)
        equal(top_of(2), 56.0)
        rig.click(at("tree"))
        equal(top_of(2), 96.0)
        tap(LEFT)
        equal(open, false)
        tap(RIGHT, RIGHT)
        equal(open, true)
    end)

    test("the pointer is mapped through the viewport and the transform", function()
        local presses = 0
        rig.show(function()
            natiny.render.viewport_begin(60, 0, 500, 400)
            natiny.render.translate(40, 0)
            natiny.render.scale(2)
            ui.panel_begin("", 0, 0, 100, 0, function()
                presses = presses + (ui.button("large") and 1 or 0)
            end)
        end)
        rig.click(50, 30)
        rig.click(260, 90)
        equal(presses, 1)
    end)
end

local function test_scrolling()
    local function show_area(count, follow)
        local area = { count = count }
        rig.panel(function()
            ui.scroll_begin("area", 112, follow, function()
                buttons(1, area.count)
            end)
            mark("area")
            mark("after", ui.button("after"))
        end)
        return area
    end

    test("the wheel and the bar scroll as far as the ends", function()
        show_area(10)
        rig.wheel(100, 50, -1)
        equal(top_of(1), 16.0 - 64)
        rig.wheel(100, 50, -100)
        equal(top_of(10), 96.0)
        rig.wheel(500, 50, 1)
        equal(top_of(10), 96.0)
        local x, y = at("area", 0.99, 0.9)
        rig.drag(x, y, x, -100)
        equal(top_of(1), 16.0)
    end)

    test("what is scrolled out of sight cannot be clicked", function()
        show_area(10)
        rig.click(at(4))
        equal(rig.focus, "after")
    end)

    test("the focus brings its widget into view, through nested areas", function()
        rig.panel(function()
            ui.space(500)
            ui.scroll_begin("inner", 72, false, function()
                buttons(1, 6)
            end)
        end, 200)
        tap(TAB, DOWN, DOWN, DOWN)
        rig.wait(1)
        equal(rig.focus, 4)
        equal(top_of(4), 200.0 - 16 - 32)
    end)

    test("a finger drags without pressing or sliding, and flings", function()
        local value, pressed = 0.5, false
        rig.panel(function()
            value = mark("slider", ui.slider("##slider", value))
            pressed = mark("button", ui.button("button")) or pressed
            ui.space(5000)
        end, 200)
        local x, y = at("slider", 0.1)
        rig.swipe(x, y, 0, -20, 30)
        equal(top_of("slider"), -4.0)
        x, y = at("button")
        rig.swipe(x, y, 0, -20, 0)
        rig.wait(200)
        local rest = top_of("slider")
        assert(rest < -60, rest)
        rig.wait(5)
        equal(top_of("slider"), rest)
        equal(value, 0.5)
        equal(pressed, false)
    end)

    test("an area follows its end until it is scrolled back", function()
        local area = show_area(10, true)
        area.count = 20
        rig.wait(2)
        equal(top_of(20), 96.0)
        rig.wheel(100, 50, 1)
        area.count = 30
        rig.wait(2)
        equal(top_of(20), 96.0 + 64)
    end)

    test("text with no widgets scrolls by keys and by the right stick", function()
        rig.panel(function()
            mark("text", ui.label(("line\n"):rep(100)))
        end, 200)
        tap(DOWN, DOWN)
        equal(top_of("text"), 16.0 - 32)
        natiny.test.press(pad.BUTTON_RIGHT_STICK_DOWN)
        rig.wait(10)
        natiny.test.release(pad.BUTTON_RIGHT_STICK_DOWN)
        rig.wait(1)
        equal(top_of("text"), 16.0 - 32 - 90)
        tap(input.KEY_PAGE_UP)
        equal(top_of("text"), 16.0)
    end)
end

local function test_focus()
    test("arrows move about a grid, Tab goes in order, and both skip what is off", function()
        rig.panel(function()
            ui.row_begin(3, function()
                buttons(1, 6)
            end)
            ui.set_enabled(false)
            buttons(7, 7)
            ui.set_enabled(true)
            buttons(8, 8)
        end)
        local path = {}
        for _, key in ipairs({ DOWN, RIGHT, RIGHT, RIGHT, DOWN, LEFT, DOWN, DOWN, UP, TAB }) do
            tap(key)
            path[#path + 1] = rig.focus
        end
        equal(table.concat(path, " "), "1 2 3 3 6 5 8 2 8 1")
        rig.chord(input.KEY_LEFT_SHIFT, TAB)
        equal(rig.focus, 8)
        rig.click(at(7))
        assert(rig.focus ~= 7)
    end)

    test("the press that opens a menu does not press its default button", function()
        local page, presses = 1, 0
        rig.panel(function()
            if page == 1 and ui.button("open") then
                page = 2
            end
            if page == 2 then
                ui.button("first")
                presses = presses + (mark("default", ui.button("default")) and 1 or 0)
            end
            ui.focus_by_default()
        end)
        tap(pad.BUTTON_SOUTH)
        rig.wait(1)
        equal(rig.focus, "default")
        equal(presses, 0)
    end)

    test("the default focus passes over a button that is off", function()
        rig.panel(function()
            for index = 1, 3 do
                ui.set_enabled(index > 1)
                buttons(index, index)
                ui.focus_by_default()
            end
        end)
        equal(rig.focus, 2)
    end)

    test("a key that is being bound does not operate the menu", function()
        local listening = false
        rig.panel(function()
            listening = listening and not input.get_key_pressed(DOWN)
            ui.set_devices(listening and 0 or ui.ALL_DEVICES)
            listening = mark("bind", ui.button("bind")) or listening
            mark("next", ui.button("next"))
        end)
        tap(TAB, ENTER, DOWN)
        equal(rig.focus, "bind")
        tap(DOWN)
        equal(rig.focus, "next")
    end)

    test("widgets for the pointer alone leave keys to the game", function()
        local presses = 0
        ui.set_devices(ui.POINTER)
        rig.panel(function()
            presses = presses + (mark(1, ui.button("map")) and 1 or 0)
        end)
        rig.click(at(1))
        tap(input.KEY_SPACE, pad.BUTTON_SOUTH)
        equal(presses, 1)
    end)

    test("a pointer in another window, or a captured one, presses nothing", function()
        local presses = 0
        rig.panel(function()
            presses = presses + (ui.button("here") and 1 or 0)
        end)
        local event, other = natiny.event, natiny.window.create("other", 100, 100)
        for _, type in ipairs({ event.MOUSE_MOVE, event.MOUSE_DOWN, event.MOUSE_UP }) do
            event.push({ type = type, window = other, x = 30, y = 30 })
        end
        rig.wait(2)
        natiny.window.destroy(other)
        equal(presses, 0)
        rig.click(31, 31)
        input.set_mouse_capture(true)
        tap(input.MOUSE_BUTTON_LEFT)
        input.set_mouse_capture(false)
        equal(presses, 1)
    end)

    test("the later panel gets the pointer, and the game is told", function()
        local pressed = ""
        rig.show(function()
            for _, name in ipairs({ "under", "over" }) do
                ui.panel_begin("##" .. name, 0, 0, 100, 100, function()
                    pressed = pressed .. (ui.button(name) and name or "")
                end)
            end
        end)
        rig.click(400, 400)
        equal(ui.get_wants_pointer(), false)
        rig.swipe(50, 30, 0, 0, 0)
        equal(pressed, "over")
        equal(ui.get_wants_pointer(), true)
    end)
end

local function test_mistakes()
    local function panel(fn)
        return function()
            ui.panel_begin("", 0, 0, 200, 200, fn)
        end
    end
    local function nest(depth)
        ui.group_begin("deep", depth > 0 and function()
            nest(depth - 1)
        end or function() end)
    end

    test("a mistake gets a message, and the next frame is sound", function()
        for message, scene in pairs({
            ["no panel is open"] = function() ui.button("alone") end,
            ["still open"] = function() ui.panel_begin("", 0, 0, 10, 10) end,
            ["do not nest"] = panel(panel(function() ui.button("inner") end)),
            ["NaN, or too large"] = function() ui.panel_begin("", 0 / 0, 0, 1, 1, ui.separator) end,
            ["row_end is missing"] = panel(function() ui.row_begin(2) end),
            ["no natiny_ui_tree_begin"] = panel(ui.tree_end),
            ["at least one column"] = panel(function() ui.row_begin(0, ui.separator) end),
            ["at most 64 deep"] = panel(function() nest(100) end),
            ["step is negative"] = panel(function() ui.slider("", 0, 0, 1, -1) end),
            ["not a string"] = panel(function() ui.list("", { {} }) end),
            ["NATINY_UI_COLOR"] = function() ui.set_color(99, 0, 0, 0) end,
            ["from 0 to 4096"] = function() ui.set_size(ui.SIZE_ROW, -1) end,
        }) do
            rig.show(scene)
            suite.contains(natiny.get_error(), message)
            natiny.clear_error()
            rig.panel(function()
                buttons(1, 1)
            end)
            equal(rig.bounds(1) .. natiny.get_error(), "16 16 300 32")
        end
    end)
end

rig.run(function()
    test_layout()
    test_scrolling()
    test_focus()
    test_mistakes()
end)
