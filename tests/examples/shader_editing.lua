-- The shader playground follows a file through a change, a mistake and its repair.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local natiny = require("natiny")
local support = require("support")

local folder = arg[1] .. "/shaders/"

local function save(color)
    support.write(
        "mine.nsl",
        ('#include "stage.nsl"\r\nvoid fragment() { COLOR = vec4(%s, 1); }'):format(color)
    )
end

support.test("editing", function()
    -- What is saved, and then the red, green and blue of the picture and whether the message is up.
    local steps = {
        { "1, 0, 0", 255, 0, 0 },
        { "0, 1, 0", 0, 255, 0 },
        { "oops", 0, 255, 0, true },
        { "0, 0, 1", 0, 0, 255 },
    }
    local window, create, loop = nil, natiny.window.create, natiny.backend.loop
    function natiny.window.create(...)
        window = create(...)
        return window
    end
    function natiny.backend.loop(frame)
        local deadline = natiny.backend.get_time() + 60
        loop(function(dt)
            frame(dt)
            local step, picture = steps[1], support.take(natiny.window.read_pixels(window))
            local r, g, b = picture:at(900, 10)
            local message_up = picture:at(20, 465) ~= r
            if
                r == step[2]
                and g == step[3]
                and b == step[4]
                and message_up == (step[5] or false)
            then
                table.remove(steps, 1)
                save(steps[1] and steps[1][1])
            end
            if #steps == 0 or natiny.backend.get_time() > deadline then
                natiny.backend.quit()
            end
        end)
    end

    save(steps[1][1])
    natiny.resource.mount(folder)
    natiny.resource.mount(support.scratch())
    local path = folder .. "main.lua"
    assert(loadfile(path, "t", setmetatable({ arg = { [0] = path } }, { __index = _G })))(
        "mine.nsl"
    )
    support.equal(#steps, 0)
    support.contains(natiny.get_error(), "mine.nsl:2:")
    natiny.clear_error()
end)

support.finish()
