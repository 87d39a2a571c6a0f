-- Stacks, ragdolls, a bridge and a car, to drive through, drag about and throw balls at.
local natiny = require("natiny")
local camera, entity, input = natiny.camera, natiny.entity, natiny.input
local joint, physics, render = natiny.joint, natiny.physics, natiny.render

assert(natiny.backend.init(), natiny.get_error())
assert(physics.init(), natiny.get_error())
local window = natiny.window.create("Playground", 1280, 720)
assert(window ~= 0, natiny.get_error())
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)

natiny.resource.mount((arg[0]:gsub("main%.lua$", "../common")))
local make_lawn = require("lawn")
local Car, parts, stacks = require("car"), require("parts"), require("stacks")
local make_bridge, make_ragdoll = require("bridge"), require("ragdoll")

local HELP = "Arrows drive, Space brakes     Left button drags, right button throws     "
    .. "Hold R to rewind     Tab shows the colliders"
local HISTORY = 180 -- Ticks that can be rewound.

entity.set_parent(make_lawn(2, 0.56, 0.68, 0.5), physics.plane(1000))

stacks.pyramid(-4, -9, 9)
stacks.tower(5, -9, 18)
stacks.barrels(8.5, 1.5)
make_bridge(-4, -2)
make_ragdoll(0, 2.6, -2, parts.GOLD)
make_ragdoll(3.5, 1, 5, parts.TEAL)
local car = Car.new(-3, 4.5)

-- The balls are made once and used in turn, as a snapshot needs the same bodies to come back to.
local balls = {}
for i = 1, 6 do
    local color = i % 2 == 0 and parts.GOLD or parts.TEAL
    local at = { 2 + 0.9 * i, 0.35 + i, 3 - i % 2 }
    balls[i] = parts.add({
        shape = "sphere",
        size = { 0.35 },
        at = at,
        color = color,
        mass = 25,
        bounce = 0.5,
    })
end

local eye = camera.create()
camera.set_fov(eye, 45)
camera.set_clip(eye, 0.5, 800)

---@return number, number, number, number, number, number
local function mouse_ray()
    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    return camera.screen_to_ray(eye, width, height, input.get_mouse_x(), input.get_mouse_y())
end

local grab, reach
local function use_mouse()
    local x, y, z, dx, dy, dz = mouse_ray()
    local clicked = input.get_mouse_button_pressed(input.MOUSE_BUTTON_LEFT)
    local hit = clicked and physics.raycast(x, y, z, dx, dy, dz)
    if hit and not grab then
        grab, reach = joint.grab(hit.body, hit.x, hit.y, hit.z), hit.distance
    elseif grab and input.get_mouse_button_down(input.MOUSE_BUTTON_LEFT) then
        joint.set_target(grab, x + dx * reach, y + dy * reach, z + dz * reach)
    elseif grab then
        joint.destroy(grab)
        grab = nil
    end
    if input.get_mouse_button_pressed(input.MOUSE_BUTTON_RIGHT) then
        local ball = table.remove(balls, 1)
        table.insert(balls, ball)
        entity.set_position(ball, entity.SPACE_WORLD, x + dx, y + dy, z + dz)
        physics.set_velocity(ball, 45 * dx, 45 * dy + 2, 45 * dz)
    end
end

---@param plus integer
---@param minus integer
---@return integer
local function key_axis(plus, minus)
    return (input.get_key_down(plus) and 1 or 0) - (input.get_key_down(minus) and 1 or 0)
end

local snapshots, newest, saved = {}, 0, 0
physics.set_tick_callback(function(dt)
    local throttle = key_axis(input.KEY_UP, input.KEY_DOWN)
    local turn = key_axis(input.KEY_LEFT, input.KEY_RIGHT)
    car:drive(throttle, turn, input.get_key_down(input.KEY_SPACE), dt)
    if not grab then
        newest, saved = newest % HISTORY + 1, math.min(saved + 1, HISTORY)
        snapshots[newest] = physics.save_snapshot(snapshots[newest])
    end
end)

local function rewind()
    local rewinding = input.get_key_down(input.KEY_R) and not grab
    physics.set_paused(rewinding)
    if rewinding and saved > 0 then
        physics.restore_snapshot(snapshots[newest])
        newest, saved = (newest - 2) % HISTORY + 1, saved - 1
    end
end

local font, outlines = natiny.font.create_builtin(16), false
local focus_x, focus_z = 1, -2
natiny.backend.loop(function(dt)
    if input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    outlines = outlines ~= input.get_key_pressed(input.KEY_TAB)
    rewind()

    local car_x, _, car_z = entity.get_position(car.body)
    focus_x = focus_x + (car_x + 4 - focus_x) * math.min(2 * dt, 1)
    focus_z = focus_z + (car_z - 6.5 - focus_z) * math.min(2 * dt, 1)
    entity.set_position(eye, entity.SPACE_WORLD, focus_x + 5, 7, focus_z + 19)
    entity.look_at(eye, focus_x, 1.8, focus_z)
    use_mouse()

    natiny.window.bind(window, function()
        render.scene(eye)
        if outlines then
            render.clear_depth()
            camera.bind(eye, render.physics)
        end
        render.set_color(0.1, 0.14, 0.2, 0.85)
        render.text(font, 20, natiny.window.get_height(window) - 36, HELP)
    end)
end)
natiny.backend.shutdown()
