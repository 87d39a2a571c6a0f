-- Timers, tweens and the easing curves. Each frame is 0.01 seconds, which a float cannot hold.

local natiny = require("natiny")
local checks = require("checks")

local timer, tween = natiny.timer, natiny.tween
local equal, near, raises = checks.equal, checks.near, checks.raises

assert(natiny.backend.init())

local function run(frames)
    natiny.backend.loop(function()
        frames = frames - 1
        if frames == 0 then
            natiny.backend.quit()
        end
    end)
end

local function test(name, body)
    checks.test(name, function()
        timer.cancel_all()
        tween.cancel_all()
        natiny.clear_error()
        body()
        equal(natiny.get_error(), "")
    end)
end

local function logs(part, fn, ...)
    fn(...)
    checks.contains(natiny.get_error(), part)
    natiny.clear_error()
end

---Returns a list, and a maker of functions that add a word to it.
local function diary()
    local words = {}
    return words, function(word)
        return function()
            table.insert(words, word)
        end
    end
end

test("a timer is called once, in the frame in which its time is up", function()
    local words, note = diary()
    local handle = timer.after(1, note("up"))
    run(99)
    equal(#words, 0)
    near(timer.get_remaining(handle), 0.01)
    run(1)
    equal(#words, 1)
    assert(not timer.get_active(handle))
    run(200)
    equal(#words, 1)
    timer.cancel(handle)
    timer.cancel(nil)
end)

test("calls within a frame come in the order of their times, and then of their making", function()
    local words, note = diary()
    timer.after(0.009, note("d"))
    timer.every(0.004, note("-"))
    timer.after(0.005, note("b"))
    timer.after(0.005, note("c"))
    timer.after(0, note("a"))
    run(1)
    equal(table.concat(words), "a-bc-d")
    run(999)
    equal(#words, 4 + 2500)
end)

test("many timers are called in order", function()
    local stream, times = natiny.random.create(1), {}
    for _ = 1, 500 do
        local time = natiny.random.integer(stream, 0, 3000) / 1e5
        timer.after(time, function()
            assert(time >= (times[#times] or 0))
            table.insert(times, time)
        end)
    end
    run(3)
    equal(#times, 500)
end)

test("a timer may cancel itself and others, and start more", function()
    local calls, rounds = 0, 0
    local victim = timer.after(0.009, error)
    timer.every(0.001, function(own)
        calls = calls + 1
        timer.cancel(victim)
        timer.cancel(calls == 3 and own or nil)
    end)
    local function again()
        rounds = rounds + 1
        timer.after(0, again)
    end
    timer.after(0, again)
    run(5)
    near({ calls, rounds }, { 3, 5 })
end)

test("the time scale acts on all but the unscaled, and a pause holds one", function()
    for module, start in pairs({
        [timer] = function()
            return timer.after(0.1, tostring)
        end,
        [tween] = function()
            return tween.to({}, {}, 0.1)
        end,
    }) do
        local plain, free, held = start(), start(), start()
        module.set_unscaled(free, true)
        module.set_paused(held, true)
        module.set_time_scale(0)
        run(10)
        assert(module.get_active(plain) and not module.get_active(free))
        module.set_time_scale(2)
        run(5)
        assert(module.get_active(held) and not module.get_active(plain))
        module.set_time_scale(1)
        module.set_paused(held, false)
        run(10)
        assert(not module.get_active(held))
    end
end)

test("a tween follows its curve from where it begins, and ends exactly", function()
    local words, note = diary()
    local thing = { x = 0, y = 1 }
    local handle = tween.to(thing, { x = 100, y = 0.3 }, 1, tween.EASE_QUAD_IN)
    tween.set_delay(handle, 0.1)
    tween.set_done_callback(handle, note("done"))
    run(5)
    thing.x = 20
    run(55)
    near({ thing.x, thing.y, #words }, { 40, 0.825, 0 })
    run(50)
    equal(thing.x, 100)
    equal(thing.y, 0.3)
    equal(#words, 1)
end)

test("a later tween takes a field over, and leaves the earlier one its others", function()
    local thing = { x = 0, y = 0 }
    tween.to(thing, { x = 100, y = 100 }, 1)
    run(10)
    tween.to(thing, { x = -10 }, 0.2)
    run(10)
    near({ thing.x, thing.y }, { 0, 20 })
    run(80)
    near({ thing.x, thing.y }, { -10, 100 })
end)

test("a tween repeats, or goes back and forth", function()
    local saw, swing = { 0 }, { 0 }
    tween.set_repeat(tween.to(saw, { 1 }, 0.1))
    local handle = tween.to(swing, { 1 }, 0.1)
    tween.set_repeat(handle, 4, true)
    run(33)
    near({ saw[1], swing[1] }, { 0.3, 0.7 })
    run(9)
    near({ saw[1], swing[1] }, { 0.2, 0 })
    assert(not tween.get_active(handle))
end)

test("a chain hands on the time left over, and is cancelled as one", function()
    local value
    local function leg(from)
        return tween.call(from, from + 15, 0.015, tween.EASE_LINEAR, function(now)
            value = now
        end)
    end
    local third, second, first = leg(30), leg(15), leg(0)
    assert(tween.set_next(first, second) and tween.set_next(second, third))
    logs("wait for each other", tween.set_next, third, first)
    logs("waits for this one already", tween.set_next, first, third)
    tween.set_done_callback(third, error)
    run(2)
    near(value, 20, 1e-3)
    tween.cancel(second)
    run(5)
    near(value, 20, 1e-3)
    assert(not tween.get_active(third))
end)

test("callbacks may cancel everything, or start tweens without end", function()
    local rounds = 0
    local function again()
        rounds = rounds + 1
        tween.set_done_callback(tween.to({}, {}, 0), again)
    end
    again()
    run(4)
    equal(rounds, 5)
    tween.set_done_callback(tween.call(0, 1, 0, 0, tween.cancel_all), error)
    run(2)
    assert(rounds <= 6)
end)

test("what has ended is let go of", function()
    collectgarbage("stop")
    local kept = setmetatable({ { 0 }, { 0 } }, { __mode = "v" })
    tween.to(kept[1], { 1 }, 0.01)
    local long = tween.to(kept[2], { 1 }, 9)
    collectgarbage("restart")
    run(1)
    tween.cancel(long)
    collectgarbage()
    equal(next(kept), nil)
end)

test("an error in a callback ends the loop and is raised", function()
    timer.after(0, function()
        error("in a timer")
    end)
    raises("in a timer", run, 5)
    local thing = { x = 0 }
    tween.to(thing, { x = 1 }, 1)
    thing.x = nil
    raises("'x' cannot be tweened", run, 5)
end)

test("mistakes are named", function()
    raises("at least 0.001", timer.every, 0, print)
    raises("must be finite", timer.after, checks.NAN, print)
    raises("'size' cannot be tweened: it is nil", tween.to, {}, { size = 1 }, 1)
    raises("finite number", tween.to, { 1 }, { math.huge }, 1)
    raises("not an ease", tween.to, {}, {}, 1, 99)
    logs("from 0 to 100", timer.set_time_scale, -1)
    logs("is a timer, not a tween", tween.cancel, timer.after(1, print))
end)

test("the curves have their values, ends and symmetry", function()
    local at_three_quarters = {
        SINE = 1 - math.cos(3 * math.pi / 8),
        QUAD = 0.75 ^ 2,
        CUBIC = 0.75 ^ 3,
        QUART = 0.75 ^ 4,
        QUINT = 0.75 ^ 5,
        EXPO = 2 ^ -2.5,
        CIRC = 1 - math.sqrt(7) / 4,
        BACK = 2.70158 * 0.75 ^ 3 - 1.70158 * 0.75 ^ 2,
        ELASTIC = 2 ^ -2.5 / 2,
        BOUNCE = 1 - 7.5625 / 16,
    }
    for shape, value in pairs(at_three_quarters) do
        local name = "EASE_" .. shape
        near(tween.ease(tween[name .. "_IN"], 0.75), value, 1e-3)
        near(tween.ease(tween[name .. "_OUT"], 0.25), 1 - value, 1e-3)
        near(tween.ease(tween[name .. "_IN_OUT"], 0.375), value / 2, 1e-3)
    end
    for ease = 0, tween.EASE_BOUNCE_IN_OUT do
        near({ tween.ease(ease, checks.NAN), tween.ease(ease, 7) }, { 0, 1 }, 0)
        for step = 0, 999 do
            near(tween.ease(ease, step / 1000), tween.ease(ease, (step + 1) / 1000), 0.05)
        end
    end
end)

checks.finish()
