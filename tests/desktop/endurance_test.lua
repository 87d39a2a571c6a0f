-- Memory stays flat over 10,000 frames with no vsync, whether the window is seen or not.

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, render, window = support.test, natiny.render, natiny.window

local HEADLESS = os.getenv("NATINY_HEADLESS")
local main, id = (HEADLESS and window.create or desktop.open)("endurance", 32, 32)

local function resident_kilobytes()
    local status <close> = assert(io.open("/proc/self/status"))
    return tonumber(status:read("a"):match("VmRSS:%s*(%d+)"))
end

local function run(frames, red)
    natiny.backend.loop(function()
        window.bind(main)
        render.clear(red, 0, 0)
        render.rectangle(40, 0, 1, 1)
        window.unbind()
        frames = frames - 1
        if frames == 0 then
            natiny.backend.quit()
        end
    end)
end

local function check_flat()
    run(500, 0)
    local before = resident_kilobytes()
    run(10000, 0)
    local growth = resident_kilobytes() - before
    assert(growth < 2000, ("memory grew by %d KB"):format(growth))
end

test(HEADLESS and "headless" or "shown", check_flat)

if not HEADLESS then
    test("minimised, after which drawing resumes", function()
        window.set_state(main, window.STATE_MINIMIZED)
        desktop.await("minimising", function()
            return window.get_state(main) == window.STATE_MINIMIZED
        end)
        check_flat()
        window.set_state(main, window.STATE_NORMAL)
        run(1, 1)
        desktop.await_picture(id, 32, 32, support.RED)
    end)
end

support.finish()
