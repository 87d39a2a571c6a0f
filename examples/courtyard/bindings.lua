-- Turns the keyboard, the mouse and any gamepad into what the player means to do.
local natiny = require("natiny")
local action, input, pad = natiny.action, natiny.input, natiny.gamepad

local MOUSE_TURN = 0.12 -- Degrees for each pixel.

---@class CourtyardIntent
---@field ahead number From -1 to 1, as are `aside`, `turn` and `tilt`.
---@field aside number
---@field turn number Rightwards, as a share of the fastest turn.
---@field tilt number Downwards.
---@field yaw number Degrees to turn rightwards at once.
---@field pitch number
---@field run boolean?
---@field jump boolean?
---@field throw boolean?
---@field restart boolean?
---@field quality boolean?
---@field idle boolean? Whether the game is waiting for a click, to take the mouse.

local BINDINGS = {
    forward = { input.KEY_W, pad.BUTTON_LEFT_STICK_UP },
    back = { input.KEY_S, pad.BUTTON_LEFT_STICK_DOWN },
    left = { input.KEY_A, pad.BUTTON_LEFT_STICK_LEFT },
    right = { input.KEY_D, pad.BUTTON_LEFT_STICK_RIGHT },
    look_up = { input.KEY_UP, pad.BUTTON_RIGHT_STICK_UP },
    look_down = { input.KEY_DOWN, pad.BUTTON_RIGHT_STICK_DOWN },
    look_left = { input.KEY_LEFT, pad.BUTTON_RIGHT_STICK_LEFT },
    look_right = { input.KEY_RIGHT, pad.BUTTON_RIGHT_STICK_RIGHT },
    run = { input.KEY_LEFT_SHIFT, pad.BUTTON_LEFT_TRIGGER },
    jump = { input.KEY_SPACE, pad.BUTTON_SOUTH },
    throw = { input.KEY_F, pad.BUTTON_RIGHT_TRIGGER },
    restart = { input.KEY_R, pad.BUTTON_START },
    quality = { input.KEY_G, pad.BUTTON_BACK },
}
for name, both in pairs(BINDINGS) do
    action.bind(name, both[1])
    action.bind(name, both[2])
end
action.set_gamepad(pad.ANY)

local bindings = {}
local engaged = false

---@return CourtyardIntent
function bindings.read()
    local captured = input.get_mouse_captured()
    local clicked = input.get_mouse_button_pressed(input.MOUSE_BUTTON_LEFT)
    local intent = {
        ahead = action.get_axis("back", "forward"),
        aside = action.get_axis("left", "right"),
        turn = action.get_axis("look_left", "look_right"),
        tilt = action.get_axis("look_up", "look_down"),
        yaw = captured and MOUSE_TURN * input.get_mouse_x_speed() or 0,
        pitch = captured and MOUSE_TURN * input.get_mouse_y_speed() or 0,
        run = action.get_down("run"),
        jump = action.get_pressed("jump"),
        throw = action.get_pressed("throw") or clicked and captured,
        restart = action.get_pressed("restart"),
        quality = action.get_pressed("quality"),
    }

    if clicked then
        input.set_mouse_capture(true)
    end
    local moving = intent.ahead ~= 0 or intent.aside ~= 0 or intent.turn ~= 0 or intent.tilt ~= 0
    engaged = engaged or clicked or moving or intent.throw
    if input.get_key_pressed(input.KEY_ESCAPE) then
        if not engaged then
            natiny.backend.quit()
        end
        input.set_mouse_capture(false)
        engaged = false
    end
    intent.idle = not engaged
    return intent
end

return bindings
