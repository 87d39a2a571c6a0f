-- The fox, who keeps the player company, fetches oranges and at last leads the way out.
local natiny = require("natiny")
local assets, clutter = require("assets"), require("clutter")
local animation, character, entity = natiny.animation, natiny.character, natiny.entity
local physics, vec3, LOCAL = natiny.physics, natiny.vec3, natiny.SPACE_LOCAL

local TROT, RUN = 2.2, 5 -- Metres a second.
local FADE, PATIENCE = 0.25, 7 -- Seconds: between animations; before it gives up on an orange.
local STAIRS_TOP = -9 -- Along Z.

local fox = { body = character.create(0.25, 0.6), fetched = 0 }
local look = assets.spawn("fox", fox.body)
local mouth, head = assert(entity.find(look, "mouth")), assert(entity.find(look, "head"))
local heading, resting, cheering, chasing = 0, 0, 0, 0
local quarry, carried ---@type NatinyBody?, NatinyEntity?

physics.set_layers(fox.body, clutter.WALKER, clutter.SOLID)
physics.set_interpolation(fox.body, true)
character.set_strength(fox.body, 60)
entity.set_position(look, LOCAL, 0, -0.31, 0)
entity.set_scale(look, 1.2, 1.2, 1.2)

---@return NatinyVec3
function fox.get_position()
    return vec3(entity.get_position(fox.body))
end

local function let_go()
    if carried then
        entity.destroy(carried)
    end
    quarry, carried = nil, nil
end

function fox.start()
    let_go()
    entity.set_position(fox.body, LOCAL, -1.5, 0.31, 6.4)
    heading, resting, cheering, fox.fetched = -68, 9, 0, 0
    animation.play(look, "sit")
end

---@param orange NatinyBody
function fox.fetch(orange)
    if not carried then
        quarry, chasing = orange, 0
    end
end

function fox.cheer()
    cheering = animation.get_duration(look, "cheer")
    assets.play("yip", fox.get_position())
end

---Returns the direction to set off in: by the stairs if need be, and along what is in the way.
---@param at NatinyVec3
---@param goal NatinyVec3
---@return NatinyVec3
local function find_way(at, goal)
    local above = at.z < STAIRS_TOP
    if above ~= (goal.z < STAIRS_TOP) then
        local lined_up = math.abs(at.x) < 1.5 and at.z < -4 and at.z > -12
        goal = vec3(0, 0, above == lined_up and -5 or -10.5)
    end
    local way = vec3(goal.x - at.x, 0, goal.z - at.z):normalize()
    local x, y, z = at:unpack()
    local hit = physics.cast_sphere(0.2, x, y + 0.05, z, way.x, 0, way.z, 0.6, clutter.SOLID)
    if hit and hit.ny < 0.5 then
        local along = vec3(hit.nz, 0, -hit.nx):normalize()
        local facing = vec3(math.sin(math.rad(heading)), 0, math.cos(math.rad(heading)))
        return along:dot(way + facing) > 0 and along or -along
    end
    return way
end

---Returns the degrees that it must turn to face along a direction.
---@param way NatinyVec3
---@return number
local function turn_to(way)
    return (math.deg(math.atan(way.x, way.z)) - heading + 180) % 360 - 180
end

---Picks up or hands over an orange, and returns where to go and how fast.
---@return NatinyVec3, number
local function decide(dt, at, friend, lead_to)
    chasing = chasing + dt
    if quarry and clutter.kinds[quarry] and chasing < PATIENCE and not lead_to then
        local orange = vec3(entity.get_position(quarry))
        if orange:distance(at) > 0.7 then
            return orange, RUN
        end
        clutter.remove(quarry)
        quarry, carried, chasing = nil, assets.spawn("orange", mouth), 0
        entity.set_scale(carried, 0.7, 0.7, 0.7)
    end
    local goal = lead_to or friend
    local distance = vec3(goal.x - at.x, 0, goal.z - at.z):length()
    if distance > (lead_to and 0.5 or resting > 0 and not carried and 6 or 3) then
        return goal, distance > 8 and RUN or TROT
    elseif carried and chasing > 1 then -- It shows off even one that lay at the player's feet.
        let_go()
        fox.fetched = fox.fetched + 1
        fox.cheer()
    end
    return friend, 0
end

---@param dt number
---@param friend NatinyVec3 Where the player is.
---@param lead_to NatinyVec3? Where it should take them.
function fox.update(dt, friend, lead_to)
    local at = fox.get_position()
    local goal, speed = decide(dt, at, friend, lead_to)
    cheering = math.max(cheering - dt, 0)
    speed = cheering > 0 and 0 or speed
    resting = speed == 0 and cheering == 0 and resting + dt or 0

    local way = speed > 0 and find_way(at, goal) or friend - at
    local turn = turn_to(way)
    if speed > 0 or math.abs(turn) > 60 then
        heading = heading + turn * math.min(dt * (speed > 0 and 12 or 3), 1)
    end
    entity.set_rotation(look, LOCAL, 0, heading, 0)
    character.walk(fox.body, way.x * speed, way.z * speed)

    local clip = speed == RUN and "run" or speed > 0 and "trot" or resting > 1.5 and "sit" or "idle"
    animation.play(look, cheering > 0 and "cheer" or clip, FADE)
    -- On top of the animation, it turns its head to the player.
    entity.rotate(head, natiny.SPACE_WORLD, 0, turn * math.min(resting, 0.7), 0)
end

return fox
