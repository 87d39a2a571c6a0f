-- The player's actions, on the keyboard and any gamepad.
local natiny = require("natiny")

local action, input, pad = natiny.action, natiny.input, natiny.gamepad

local USUAL = {
    left = { input.KEY_LEFT, input.KEY_A, pad.BUTTON_LEFT_STICK_LEFT, pad.BUTTON_DPAD_LEFT },
    right = { input.KEY_RIGHT, input.KEY_D, pad.BUTTON_LEFT_STICK_RIGHT, pad.BUTTON_DPAD_RIGHT },
    down = { input.KEY_DOWN, input.KEY_S, pad.BUTTON_LEFT_STICK_DOWN, pad.BUTTON_DPAD_DOWN },
    jump = { input.KEY_SPACE, input.KEY_UP, input.KEY_W, pad.BUTTON_SOUTH },
    pause = { input.KEY_ESCAPE, pad.BUTTON_START },
}

local buttons = {
    ---@type HeroIntent
    NOTHING = { move = 0, jump = true, drop = false },
}

local on_gamepad = false -- Whether that is what was used last.

---@param control integer
---@return boolean
function buttons.is_gamepad(control)
    return control >= pad.BUTTON_SOUTH
end

function buttons.reset()
    action.set_gamepad(pad.ANY)
    for name, list in pairs(USUAL) do
        action.bind(name, list[1])
        for index = action.get_binding_count(name) - 1, 0, -1 do
            action.unbind(name, action.get_binding_at(name, index))
        end
        for _, control in ipairs(list) do
            action.bind(name, control)
        end
    end
end

---Returns what an action's first control is called, on a gamepad or else on the keyboard.
---@param name string
---@param for_gamepad? boolean If nil, whichever was used last.
---@return string
function buttons.describe(name, for_gamepad)
    for index = 0, action.get_binding_count(name) - 1 do
        local control = action.get_binding_at(name, index)
        if buttons.is_gamepad(control) == (for_gamepad or for_gamepad == nil and on_gamepad) then
            return action.get_control_name(control)
        end
    end
    return "nothing"
end

---@return HeroIntent
function buttons.read()
    local pressed = action.get_pressed_control()
    if pressed ~= action.NO_CONTROL then
        on_gamepad = buttons.is_gamepad(pressed)
    end
    return {
        move = action.get_axis("left", "right"),
        jump = action.get_down("jump") or action.get_pressed("jump"), -- However short the tap.
        drop = action.get_value("down") > 0.8, -- A stick that runs is seldom level.
    }
end

---@return boolean
function buttons.pause_pressed()
    return action.get_pressed("pause")
end

---Shakes the gamepad, if that is what the player holds.
---@param strength number
function buttons.rumble(strength)
    if on_gamepad then
        pad.rumble(pad.ANY, strength, strength / 2, 0.1 + strength / 4)
    end
end

return buttons
