-- Works the X display from inside a test, and runs frames until it has had its effect.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local natiny = require("natiny")
local support = require("support")

local desktop = {}

local PATIENCE = 30 -- Seconds; only a failing test waits this long.

function desktop.run(format, ...)
    local command = format:format(...)
    local status, output, errors = support.run(command)
    assert(status == 0, command .. ": " .. errors)
    return output
end

---Runs frames that call `draw`, until one in which `condition` holds.
function desktop.await(what, condition, draw)
    local deadline, met = natiny.backend.get_time() + PATIENCE, false
    natiny.backend.loop(function()
        met = condition()
        if draw then
            draw()
        end
        if met or natiny.backend.get_time() > deadline then
            natiny.backend.quit()
        end
    end)
    if not met then
        error("waited in vain for " .. what, 2)
    end
end

function desktop.frames(count, draw)
    desktop.await("frames", function()
        count = count - 1
        return count == 0
    end, draw)
end

---Opens a window, and returns its handle and X's id for it.
function desktop.open(title, width, height)
    local window = natiny.window.create(title, width, height)
    local id
    desktop.await("the window manager to list " .. title, function()
        for line in desktop.run("LC_ALL=C.UTF-8 wmctrl -l"):gmatch("[^\n]+") do
            id = line:sub(-#title - 1) == " " .. title and line:match("^%S+") or id
        end
        return id
    end)
    return window, id
end

function desktop.focus(id)
    desktop.run("xdotool windowactivate --sync %s", id)
    desktop.frames(3)
end

---Returns what an X window, or "root", shows.
function desktop.grab(id)
    local file = natiny.resource.from_data(desktop.run("import -silent -window %s bmp3:-", id))
    local picture = support.take(natiny.image.load(file))
    natiny.resource.destroy(file)
    return picture
end

---Waits until the screen shows what Picture.expect would accept.
function desktop.await_picture(id, width, height, expected, draw, tolerance)
    local fault
    local passed, message = pcall(desktop.await, "", function()
        local mapped, picture = pcall(desktop.grab, id)
        if not mapped then
            fault = picture
            return false
        end
        fault = picture.width ~= width or picture.height ~= height
        fault = fault and ("the window is %d by %d"):format(picture.width, picture.height)
            or select(2, pcall(picture.expect, picture, expected, tolerance))
        return not fault
    end, draw)
    if not passed then
        error("on screen: " .. (fault or message), 2)
    end
end

return desktop
