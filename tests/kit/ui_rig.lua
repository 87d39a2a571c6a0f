-- Shows a user interface frame by frame, and plays its user.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../support/?.lua", 1)

local natiny = require("natiny")
local suite = require("suite")
local event, input, ui = natiny.event, natiny.input, natiny.ui

local rig = {}

local scene, places

---Notes where the latest widget is and whether it has the focus, and passes on its results.
function rig.mark(name, ...)
    places[name] = { ui.get_bounds() }
    if ui.get_focused() then
        rig.focus = name
    end
    return ...
end

---Returns a point of a marked widget: its centre, or at shares of its width and height.
function rig.at(name, across, down)
    local x, y, w, h = table.unpack(places[name])
    return x + w * (across or 0.5), y + h * (down or 0.5)
end

function rig.bounds(name)
    return ("%g %g %g %g"):format(table.unpack(places[name]))
end

rig.wait = natiny.test.wait

---Shows a scene from now on, and lets it settle.
function rig.show(fn)
    scene = fn
    rig.wait(3)
end

---Shows widgets in an untitled panel that is 332 wide, so that they start at (16, 16).
function rig.panel(fn, height)
    rig.show(function()
        ui.panel_begin("##" .. tostring(fn), 0, 0, 332, height or 0, fn)
    end)
end

---Presses and releases each key or button in turn.
function rig.tap(...)
    for _, control in ipairs({ ... }) do
        natiny.test.press(control)
        rig.wait(1)
        natiny.test.release(control)
        rig.wait(1)
    end
end

function rig.chord(modifier, ...)
    natiny.test.press(modifier)
    rig.tap(...)
    natiny.test.release(modifier)
    rig.wait(1)
end

function rig.type(text)
    natiny.test.type(text)
    rig.wait(1)
end

function rig.click(x, y)
    natiny.test.move_mouse(x, y)
    rig.tap(input.MOUSE_BUTTON_LEFT)
end

function rig.drag(x, y, to_x, to_y)
    natiny.test.move_mouse(x, y)
    natiny.test.press(input.MOUSE_BUTTON_LEFT)
    rig.wait(1)
    natiny.test.move_mouse(to_x, to_y)
    rig.wait(1)
    natiny.test.release(input.MOUSE_BUTTON_LEFT)
    rig.wait(2)
end

function rig.wheel(x, y, notches)
    natiny.test.move_mouse(x, y)
    event.push({ type = event.WHEEL, dy = notches })
    rig.wait(2)
end

---Moves a finger in five frames, rests it for `rest` more, and lifts it.
function rig.swipe(x, y, dx, dy, rest)
    event.push({ type = event.TOUCH_DOWN, code = 1, x = x, y = y })
    for step = 1, 5 do
        rig.wait(1)
        local share = step / 5
        event.push({ type = event.TOUCH_MOVE, code = 1, x = x + dx * share, y = y + dy * share })
    end
    rig.wait(1 + rest)
    event.push({ type = event.TOUCH_UP, code = 1, x = x + dx, y = y + dy })
    rig.wait(2)
end

---A test starts with nothing shown and the default theme, and fails if it leaves an error.
function rig.test(name, body)
    suite.test(name, function()
        rig.show(function() end)
        ui.set_theme(ui.THEME_DARK)
        ui.set_devices(ui.ALL_DEVICES)
        natiny.clear_error()
        body()
        suite.equal(natiny.get_error(), "")
    end)
end

function rig.run(tests)
    assert(natiny.backend.init())
    local window = natiny.window.create("ui", 640, 480)
    natiny.test.run(tests)
    natiny.backend.loop(function()
        places, rig.focus = {}, nil
        natiny.window.bind(window, scene)
    end)
    natiny.backend.shutdown()
    suite.finish()
end

return rig
