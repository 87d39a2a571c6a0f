-- Who flies the ship: the player, with keys, mouse or finger, or the title screen's autopilot.
local natiny = require("natiny")
local view = require("view")

local input = natiny.input

local controls = {}

local function held(key, other_key)
    return (input.get_key_down(key) or input.get_key_down(other_key)) and 1 or 0
end

---Steers at full speed, easing off over the last few units.
local function steer_to(ship, x, y)
    local dx, dy = x - ship.x, y - ship.y
    local distance = math.max(60, math.sqrt(dx * dx + dy * dy))
    return dx / distance, dy / distance
end

---@return boolean
function controls.start_pressed()
    return input.get_key_pressed(input.KEY_ENTER)
        or input.get_key_pressed(input.KEY_SPACE)
        or input.get_mouse_button_pressed(input.MOUSE_BUTTON_LEFT)
end

---@return boolean
function controls.pause_pressed()
    return input.get_key_pressed(input.KEY_P)
end

---@type Pilot
function controls.player(world)
    -- The first touch acts as the left button. The ship flies ahead of it, clear of the finger.
    if input.get_mouse_button_down(input.MOUSE_BUTTON_LEFT) then
        local x, y = view.get_pointer()
        local steer_x, steer_y = steer_to(world.ship, x, y - 40)
        return steer_x, steer_y, true
    end
    return held(input.KEY_RIGHT, input.KEY_D) - held(input.KEY_LEFT, input.KEY_A),
        held(input.KEY_DOWN, input.KEY_S) - held(input.KEY_UP, input.KEY_W),
        input.get_key_down(input.KEY_SPACE) or input.get_key_pressed(input.KEY_SPACE)
end

---Lines up under the lowest enemy that is still ahead.
---@type Pilot
function controls.autopilot(world)
    local x, lowest = view.WIDTH / 2, 150
    for _, enemy in ipairs(world.enemies) do
        local y = enemy.y + enemy.radius
        if y > lowest and y < world.ship.y - 60 then
            x, lowest = enemy.x, y
        end
    end
    local steer_x, steer_y = steer_to(world.ship, x, 440 + 16 * math.sin(world.time))
    return steer_x * 0.7, steer_y, lowest > 150
end

return controls
