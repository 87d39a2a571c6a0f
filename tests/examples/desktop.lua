-- Works a program from the outside, as a person does: keys through the X server, and pixels back.
local suite = require("suite")

local PATIENCE = 90 -- Seconds for any one thing to happen, on a machine that may be very busy.

local desktop = {}

---Runs xdotool, and returns what it prints.
function desktop.tool(arguments, ...)
    local status, output, errors = suite.run("xdotool " .. arguments:format(...))
    assert(status == 0, errors)
    return output
end

---Calls `check` until it gives something, and returns that.
function desktop.await(what, check)
    local deadline = os.time() + PATIENCE
    repeat
        local result = check()
        if result then
            return result
        end
        os.execute("sleep 0.05")
    until os.time() > deadline
    error("gave up waiting for " .. what, 2)
end

local Program = {}
Program.__index = Program

---Starts a program in the scratch folder. Closing the result ends it, if it still runs.
function desktop.launch(command)
    suite.run(("(%s >log 2>&1 & echo $! >pid; wait $!; echo $? >status) &"):format(command))
    return setmetatable({}, Program)
end

function Program.get_status()
    return tonumber(suite.read("status") or "")
end

function Program:__close()
    if not self.get_status() then
        suite.run("kill -KILL $(cat pid)")
    end
end

---Raises the program's output as an error if it has ended.
function Program:check_running()
    if self.get_status() then
        error(("the program ended with %d:\n%s"):format(self.get_status(), suite.read("log")), 2)
    end
end

---Waits for the program's window, and gives it the keyboard.
function Program:find_window(title)
    self.window = desktop.await("a window named " .. title, function()
        self:check_running()
        local status, id = suite.run(("xdotool search --onlyvisible --name '^%s$'"):format(title))
        return status == 0 and id:match("%d+")
    end)
    desktop.await("the focus", function()
        self:check_running()
        local _, focused = suite.run(("xdotool windowfocus %s getwindowfocus"):format(self.window))
        return focused:match("%d+") == self.window
    end)
end

---Returns the window as the X server shows it: `width`, `height` and `pixel(x, y)`, which gives
---red, green and blue from 0 to 255. The layout of the dump is that of X11/XWDFile.h.
function Program:grab()
    self:check_running()
    local status, dump = suite.run("xwd -silent -nobdrs -id " .. self.window)
    if status ~= 0 then -- The window changed size in the meantime.
        return { width = 0, height = 0 }
    end
    local header = { string.unpack(">" .. ("I4"):rep(20), dump) }
    local pixel_size, row_size, colors = header[12] // 8, header[13], header[20]
    local layout = (header[8] == 0 and "<I" or ">I") .. pixel_size
    local start = header[1] + 12 * colors + 1
    assert(header[15] == 0xFF0000, "the screen must have 24-bit colour")
    return {
        width = header[5],
        height = header[6],
        pixel = function(x, y)
            local value = string.unpack(layout, dump, start + y * row_size + x * pixel_size)
            return value >> 16 & 255, value >> 8 & 255, value & 255
        end,
    }
end

return desktop
