-- Windows and the loop, with no display.

local natiny = require("natiny")
local support = require("support")
local test, equal, logs = support.test, support.equal, support.logs
local backend, render, window = natiny.backend, natiny.render, natiny.window

local function read(handle)
    return support.take(window.read_pixels(handle))
end

---Runs the loop for one frame of each function.
local function frames(...)
    local steps, count = { ... }, 0
    backend.loop(function()
        count = count + 1
        steps[count]()
        if count == #steps then
            backend.quit()
        end
    end)
    equal(count, #steps)
end

test("with no window ever made, the loop runs until quit", function()
    local count, start = 0, backend.get_time()
    backend.loop(function(dt)
        assert(dt >= 0 and dt <= 0.25)
        count = count + 1
        if count == 5 then
            backend.quit()
        end
    end)
    equal(count, 5)
    assert(backend.get_time() > start)
end)

test("a long frame is followed by a dt of 0.25", function()
    local seen = {}
    backend.loop(function(dt)
        seen[#seen + 1] = dt
        if #seen == 1 then
            local start = backend.get_time()
            repeat
            until backend.get_time() > start + 0.3
        else
            backend.quit()
        end
    end)
    equal(seen[2], 0.25)
end)

test("a new window", function()
    local wide, square = window.create("wide", 30, 20), window.create("", 9, 9)
    equal(window.get_width(wide), 30)
    equal(window.get_height(wide), 20)
    equal(window.get_scale(wide), 1.0)
    equal(window.get_state(wide), window.STATE_NORMAL)
    equal(window.get_orientation(wide), window.ORIENTATION_LANDSCAPE)
    equal(window.get_orientation(square), window.ORIENTATION_PORTRAIT)
    read(wide):expect(support.BLACK)
    window.destroy(wide)
    window.destroy(square)
end)

test("impossible windows and settings are refused", function()
    equal(logs("0 by 10", window.create, "a", 0, 10), 0)
    equal(logs("each side must be from 1 to", window.create, "a", 10, 100000), 0)
    local one = window.create("one", 8, 8)
    logs("9 is not a NATINY_SCALE_MODE_", window.set_scale_mode, one, 9)
    logs("4 is not a NATINY_WINDOW_STATE_", window.set_state, one, 4)
    logs("0 is not a mask", window.set_orientation, one, 0)
    logs("16 is not a mask", window.set_orientation, one, 16)
    logs("must be 1, 2, 4 or 8", window.set_samples, one, 3)
    window.set_orientation(one, window.ORIENTATION_ANY)
    window.bind(one, function()
        logs("the window is bound", window.set_scale_mode, one, window.SCALE_MODE_HIDPI)
    end)
    window.destroy(one)
end)

test("a destroyed window's getters give defaults", function()
    local gone = window.create("gone", 8, 8)
    window.destroy(gone)
    equal(window.get_alive(gone), false)
    for _, name in ipairs({ "width", "height", "state", "orientation", "render_calls" }) do
        equal(logs("a window that was destroyed", window["get_" .. name], gone), 0)
    end
    equal(logs("destroyed", window.get_scale, gone), 0.0)
end)

test("a failed bind is reported once, and swallows its draws", function()
    support
        .draw(4, 4, function()
            logs("argument 1 is 12345, not a window", window.bind, 12345)
            render.cover()
            render.clear(1, 0, 0)
            window.unbind()
        end)
        :expect(support.BLACK)
end)

test("drawing or unbinding with nothing bound", function()
    logs("render_circle: nothing is bound", render.circle, 1, 1, 1)
    logs("render_clear: nothing is bound", render.clear)
    logs("window_unbind: no window is bound", window.unbind)
end)

test("nested windows keep their own pictures, and each bind resets the colour", function()
    local outer, inner = window.create("outer", 4, 1), window.create("inner", 2, 2)
    frames(function()
        window.bind(outer)
        render.set_color(1, 0, 0)
        render.rectangle(0, 0, 1, 1)
        window.bind(inner, render.cover)
        render.rectangle(1, 0, 1, 1)
        render.set_color(0, 0, 1)
        window.unbind()
        window.bind(outer, function()
            render.rectangle(2, 0, 1, 1)
        end)
    end, function()
        equal(window.get_render_calls(outer), 3)
        equal(window.get_render_calls(inner), 1)
    end)
    equal(window.get_render_calls(outer), 0)
    read(inner):expect(support.WHITE)
    read(outer):expect(function(x)
        return x < 1 and support.RED or x < 3 and support.WHITE or support.BLACK
    end)
    window.destroy(outer)
    window.destroy(inner)
end)

test("a bind left open ends with the frame, scissor and all", function()
    local one = window.create("one", 4, 4)
    frames(function()
        window.bind(one)
        render.scissor_begin(0, 0, 1, 1)
        render.viewport_begin(0, 0, 2, 2)
    end, function()
        support.contains(natiny.get_error(), "1 window bind(s) were still open")
        natiny.clear_error()
        window.bind(one, render.cover)
    end)
    read(one):expect(support.WHITE)
    window.destroy(one)
end)

test("binds past the limit are refused and still balance", function()
    support
        .draw(2, 2, function(one)
            for _ = 2, 64 do
                window.bind(one)
            end
            logs("at most 64 deep", window.bind, one)
            render.clear(1, 0, 0)
            for _ = 1, 64 do
                window.unbind()
            end
            render.rectangle(0, 0, 1, 2)
        end)
        :expect(function(x)
            return x < 1 and support.WHITE or support.BLACK
        end)
end)

test("the loop ends with its last window, even one destroyed while bound", function()
    local windows, count = { window.create("a", 4, 4), window.create("b", 4, 4) }, 0
    backend.loop(function()
        count = count + 1
        window.bind(windows[count], function()
            render.cover()
            window.destroy(windows[count])
            equal(window.get_alive(windows[count]), false)
            render.cover()
        end)
    end)
    equal(count, 2)
end)

test("a multisampled window smooths edges", function()
    local smooth = window.create("smooth", 4, 4)
    window.set_samples(smooth, 4)
    equal(window.get_samples(smooth), 4)
    window.bind(smooth, function()
        render.rectangle(0, 0, 1.5, 4)
    end)
    read(smooth):expect(function(x)
        return x < 1 and support.WHITE or x < 2 and { 128, 128, 128, 255 } or support.BLACK
    end, 1)
    window.destroy(smooth)
end)

test("shutdown from within the loop waits for the frame, and handles stay dead after it", function()
    local old = window.create("old", 4, 4)
    backend.loop(function()
        backend.shutdown()
        window.bind(old, render.cover)
    end)
    equal(backend.get_current(), backend.AUTO)
    equal(logs("call natiny_backend_init first", window.create, "early", 4, 4), 0)
    assert(backend.init())
    assert(window.create("new", 4, 4) ~= old)
    equal(window.get_alive(old), false)
    support.draw(2, 2, render.cover):expect(support.WHITE)
end)

support.finish()
