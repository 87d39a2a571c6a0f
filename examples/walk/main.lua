-- A walk in the first person over a mesh: stairs, a ramp, crates to push and a lift to ride.
local natiny = require("natiny")
local camera, character, entity = natiny.camera, natiny.character, natiny.entity
local input, model, physics, render = natiny.input, natiny.model, natiny.physics, natiny.render
local WORLD = entity.SPACE_WORLD

assert(natiny.backend.init(), natiny.get_error())
assert(physics.init(), natiny.get_error())
local window = natiny.window.create("Walk", 1280, 720)
assert(window ~= 0, natiny.get_error())
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)

local SPEED, JUMP = 4.5, 5 -- Metres a second.
local START = { 3, 1.1, 11 }
local TEAL, NAVY = { 0.25, 0.7, 0.68 }, { 0.24, 0.36, 0.58 }
local CORAL, GOLD = { 0.93, 0.42, 0.36 }, { 0.98, 0.78, 0.34 }
local HELP = "Click to look around     W, A, S and D walk     Space jumps     Shift runs"

local matte, glossy = natiny.preset.lit(), natiny.preset.pbr(0, 0.4)
natiny.lighting.set_fog(450)
natiny.post.set_exposure(1.25)

---Puts a body somewhere, with a model.
---@param body NatinyBody
---@param mesh NatinyMesh
---@param at number[]
---@param color number[]
---@return NatinyBody
local function show(body, mesh, at, color)
    local shown = model.create(mesh, glossy)
    model.set_color(shown, natiny.color(table.unpack(color)):to_linear())
    entity.set_parent(shown, body)
    entity.set_position(body, WORLD, table.unpack(at))
    physics.set_interpolation(body, true)
    return body
end

local level = require("terrace")
entity.set_parent(model.create(level, matte), physics.mesh(level))

local cube = natiny.mesh.cube(0.9)
local places = { { -3, 0.55, 3 }, { -1.9, 0.55, 2.8 }, { -2.5, 1.45, 2.9 }, { 4.2, 0.55, 2 } }
for i, at in ipairs(places) do
    local crate = show(physics.cube(0.9), cube, at, i % 2 == 0 and TEAL or NAVY)
    entity.set_rotation(crate, WORLD, 0, 7 * i, 0)
    physics.set_mass(crate, 30)
end
local ball = show(physics.sphere(0.6), natiny.mesh.sphere(0.6), { 1.5, 0.7, 4 }, CORAL)
physics.set_mass(ball, 10)
physics.set_damping(ball, 0.1, 0.5)

local slab = natiny.mesh.cube(3, 0.2, 3)
local lift = show(physics.hull(slab), slab, { -11.25, 0.1, -2.95 }, GOLD)
physics.set_type(lift, physics.BODY_KINEMATIC)

local player, eye = character.create(0.35, 1.8), camera.create()
entity.set_position(player, WORLD, table.unpack(START))
physics.set_interpolation(player, true)
entity.set_parent(eye, player)
entity.set_position(eye, entity.SPACE_LOCAL, 0, 0.75, 0)
entity.set_rotation(eye, entity.SPACE_LOCAL, 3, 14, 0)

local time = 0
physics.set_tick_callback(function(dt)
    time = time + dt
    local wanted = 0.1 + 6.5 * math.min(math.max(0.5 - 0.6 * math.cos(time * 0.5), 0), 1)
    physics.set_velocity(lift, 0, (wanted - select(2, entity.get_position(lift))) / dt, 0)
end)

---@param plus integer
---@param minus integer
---@return integer
local function key_axis(plus, minus)
    return (input.get_key_down(plus) and 1 or 0) - (input.get_key_down(minus) and 1 or 0)
end

local function steer()
    local ahead, aside = key_axis(input.KEY_W, input.KEY_S), key_axis(input.KEY_D, input.KEY_A)
    local speed = SPEED * (input.get_key_down(input.KEY_LEFT_SHIFT) and 1.8 or 1)
    speed = speed / math.max(math.sqrt(ahead * ahead + aside * aside), 1)
    local right_x, _, right_z = entity.get_right(eye)
    local x, z = right_x * aside + right_z * ahead, right_z * aside - right_x * ahead
    character.walk(player, x * speed, z * speed)
    if input.get_key_pressed(input.KEY_SPACE) and character.get_ground(player) then
        character.jump(player, JUMP)
    end
end

local font = natiny.font.create_builtin(16)
natiny.backend.loop(function(dt)
    if input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    elseif input.get_mouse_button_pressed(input.MOUSE_BUTTON_LEFT) then
        input.set_mouse_capture(true)
    end
    camera.first_person(eye, dt, 0)
    steer()
    if select(2, entity.get_position(player)) < -20 then -- Off the edge of the world.
        entity.set_position(player, WORLD, table.unpack(START))
    end

    natiny.window.bind(window, function()
        render.scene(eye)
        render.set_color(0.1, 0.14, 0.2, 0.85)
        render.text(font, 20, natiny.window.get_height(window) - 36, HELP)
    end)
end)
natiny.backend.shutdown()
