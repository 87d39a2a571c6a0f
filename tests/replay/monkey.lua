-- Plays the game in its folder at random. Usage: natiny monkey.lua FRAMES

local natiny = require("natiny")
local test, input, gamepad = natiny.test, natiny.input, natiny.gamepad

local WIDTH, HEIGHT = 256, 144 -- Small, for a software rasteriser's sake.

local CONTROLS = {
    input.KEY_W,
    input.KEY_A,
    input.KEY_S,
    input.KEY_D,
    input.KEY_LEFT,
    input.KEY_RIGHT,
    input.KEY_SPACE,
    input.MOUSE_BUTTON_LEFT,
    input.MOUSE_BUTTON_RIGHT,
    natiny.action.WHEEL_UP,
    natiny.action.WHEEL_DOWN,
    gamepad.BUTTON_SOUTH,
    gamepad.BUTTON_LEFT_STICK_RIGHT,
}

local frames = math.tointeger(table.remove(arg, 1))
arg[0] = arg[0]:gsub("monkey%.lua$", "main.lua") -- luacheck: ignore 122

-- The replay has no monkey, so it must leave the game's random numbers alone.
local state = 1
local function below(limit)
    state = state * 48271 % 0x7FFFFFFF
    return state % limit
end

test.run(function()
    natiny.window.set_size(test.get_window(), WIDTH, HEIGHT)
    test.press(input.KEY_ENTER) -- Past any title screen.
    test.release(input.KEY_ENTER)
    for _ = 1, frames do
        test.wait()
        local control = CONTROLS[below(#CONTROLS) + 1]
        local act = below(2) == 0 and test.press or test.release
        act(control)
        if input.get_mouse_captured() then
            test.move_mouse(below(21) - 10, below(5) - 2)
        else
            test.move_mouse(below(WIDTH), below(HEIGHT))
        end
    end
end)

dofile(arg[0])
