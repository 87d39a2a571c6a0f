-- The player: a character with a camera and ears, and an orange in hand.
local natiny = require("natiny")
local assets, clutter = require("assets"), require("clutter")
local character, entity, physics = natiny.character, natiny.entity, natiny.physics
local vec3, LOCAL, WORLD = natiny.vec3, natiny.SPACE_LOCAL, natiny.SPACE_WORLD

local WALK, RUN, JUMP, THROW = 3.6, 6, 4.6, 24 -- Metres a second.
local TURN = 130 -- Degrees a second, with keys or a stick.
local RELOAD, STRIDE = 0.35, 1.7 -- Seconds between throws; metres between footsteps.

local player = { body = character.create(0.3, 1.7), eye = natiny.camera.create() }
local yaw, pitch, reloading, walked = 0, 0, 0, 0

physics.set_layers(player.body, clutter.WALKER, clutter.SOLID)
physics.set_interpolation(player.body, true)
entity.set_parent(player.eye, player.body)
entity.set_position(player.eye, LOCAL, 0, 0.72, 0)
entity.set_parent(assets.ears, player.eye)
natiny.camera.set_fov(player.eye, 56)
natiny.camera.set_clip(player.eye, 0.15, 1500)
local hand = assets.spawn("orange", player.eye)
entity.set_scale(hand, 0.3, 0.3, 0.3) -- Small and near, so that it never pokes into a wall.
natiny.model.set_shadows(entity.find(hand, "orange") or hand, false)

function player.start()
    entity.set_position(player.body, WORLD, -3.2, 0.86, 10.2)
    yaw, pitch, reloading = -12, 2, RELOAD / 2
end

---@return NatinyVec3
function player.get_position()
    return vec3(entity.get_position(player.eye))
end

---@param dt number
---@param intent CourtyardIntent
local function walk(dt, intent)
    local wish = natiny.quat.from_euler(0, yaw, 0) * vec3(intent.aside, 0, -intent.ahead)
    wish = wish * ((intent.run and RUN or WALK) / math.max(wish:length(), 1))
    character.walk(player.body, wish.x, wish.z)
    if character.get_ground(player.body) then
        walked = walked + wish:length() * dt
        if intent.jump then
            character.jump(player.body, JUMP)
        end
    end
    if walked > STRIDE then
        walked = 0
        assets.play("step", player.get_position() - vec3(0, 1.5, 0), 0.5, 0.8 + 0.4 * math.random())
    end
end

---Returns an orange that flies to whatever is under the crosshair, if that is within reach.
---@return NatinyBody
local function throw()
    local eye, ahead = player.get_position(), vec3(entity.get_forward(player.eye))
    local hit = physics.cast_sphere(0.08, eye.x, eye.y, eye.z, ahead.x, ahead.y, ahead.z, 30,
        clutter.SOLID)
    local from = eye + vec3(entity.get_right(player.eye)) * 0.15 - vec3(0, 0.12, 0)
    local way = eye + ahead * math.max(hit and hit.distance or 20, 1) - from
    local seconds = way:length() / THROW
    local orange = clutter.add("orange", from)
    physics.set_velocity(orange, way / seconds + vec3(0, 9.81 * seconds / 2, 0))
    physics.set_angular_velocity(orange, 700, 300, 0)
    assets.play("throw", from + ahead, 0.6)
    return orange
end

---Returns an orange if one was thrown.
---@param dt number
---@param intent CourtyardIntent
---@return NatinyBody?
function player.update(dt, intent)
    yaw = yaw - intent.yaw - intent.turn * TURN * dt
    pitch = natiny.math.clamp(pitch - intent.pitch - intent.tilt * TURN * 0.6 * dt, -85, 85)
    entity.set_rotation(player.eye, LOCAL, pitch, yaw, 0)
    walk(dt, intent)

    reloading = intent.idle and RELOAD / 2 or math.max(reloading - dt, 0)
    local bob = 0.003 * math.sin(walked / STRIDE * 2 * math.pi)
    entity.set_position(hand, LOCAL, 0.13, bob - 0.13 - 3 * reloading ^ 2, -0.3)
    if intent.throw and reloading <= RELOAD / 2 then
        reloading = RELOAD
        return throw()
    end
end

return player
