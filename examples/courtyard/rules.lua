-- The rules. Each jar holds an ember, each ember lights a brazier, and six braziers open the gate.
local natiny = require("natiny")
local assets, emitters, fox = require("assets"), require("emitters"), require("fox")
local player, clutter, yard = require("player"), require("clutter"), require("yard")
local entity, physics, timer, tween = natiny.entity, natiny.physics, natiny.timer, natiny.tween
local vec3 = natiny.vec3

local FATAL_FALL = 0.5 -- Metres, for a jar. The touch of an orange breaks one too.
local CHIMES = { 0, 3, 5, 7, 10, 12 } -- Semitones: each brazier rings higher.
local LOOKOUT = yard.locate("lookout1")

---@class CourtyardRules
---@field stage "seeking"|"open"|"won"
---@field jars table<integer, NatinyBody> Those that are whole, by their brazier's number.
---@field lit integer
---@field thrown integer
---@field time number Seconds of play.
local rules = {}

local perches = {} -- The height at which each jar starts.

function rules.start()
    timer.cancel_all()
    tween.cancel_all()
    rules.stage, rules.jars = "seeking", clutter.arrange()
    rules.lit, rules.thrown, rules.time = 0, 0, 0
    yard.evening, yard.gate = 0, 0
    for number, jar in ipairs(rules.jars) do
        yard.braziers[number].burning, perches[number] = false, select(2, entity.get_position(jar))
    end
    player.start()
    fox.start()
end

---@param body NatinyBody
---@param seconds number
local function remove_later(body, seconds)
    timer.after(seconds, function()
        if clutter.kinds[body] then
            clutter.remove(body)
        end
    end)
end

---@param brazier Fire
local function kindle(brazier)
    brazier.burning, rules.lit = true, rules.lit + 1
    natiny.particles.burst(emitters.sparks, 60, brazier.at)
    assets.play("chime", brazier.at, 2, 2 ^ (CHIMES[rules.lit] / 12))
    local evening = (rules.lit / #yard.braziers) ^ 1.6
    tween.to(yard, { evening = evening }, 4, tween.EASE_SINE_IN_OUT)
    if rules.lit == #yard.braziers then
        rules.stage = "open"
        tween.to(yard, { gate = 1 }, 3, tween.EASE_SINE_IN_OUT)
        assets.play("gate", yard.locate("door1"), 3)
        fox.cheer()
    end
end

---Breaks a jar, and sends its ember in an arc to its brazier.
---@param number integer
local function smash(number)
    local at, brazier = vec3(entity.get_position(rules.jars[number])), yard.braziers[number]
    clutter.remove(rules.jars[number])
    rules.jars[number] = nil
    assets.play("smash", at)
    natiny.particles.burst(emitters.sparks, 50, at)
    for i = 1, 10 do
        local way = vec3(math.sin(i * 2.4), i / 5 - 1, math.cos(i * 2.4))
        local shard = clutter.add("shard", at + way * 0.18, i * 50)
        physics.set_velocity(shard, way.x * 2, way.y + 2, way.z * 2)
        physics.set_angular_velocity(shard, way * 1500)
        remove_later(shard, 6 + i / 5)
    end

    local flight = tween.call(0, 1, 1.6, tween.EASE_SINE_IN_OUT, function(t)
        local place = at:lerp(brazier.at, t) + vec3(0, 12 * t * (1 - t), 0)
        natiny.particles.burst(emitters.embers, 6, place)
    end)
    tween.set_done_callback(flight, function()
        kindle(brazier)
    end)
end

local function hear_collisions()
    local knocks = 0
    for event in physics.next_event do
        local a, b = clutter.kinds[event.a], clutter.kinds[event.b]
        if event.type == physics.CONTACT_BEGIN and (a or b) then
            local by_orange = a == "orange" or b == "orange"
            for number, jar in pairs(rules.jars) do
                if by_orange and (jar == event.a or jar == event.b) then
                    smash(number)
                end
            end
            if event.impulse > 1.5 and knocks < 3 then
                knocks = knocks + 1
                local at, volume = vec3(event.x, event.y, event.z), math.min(event.impulse / 10, 1)
                assets.play("knock", at, volume, (by_orange and 0.6 or 1) + 0.3 * math.random())
            end
        end
    end
end

local function launch_firework()
    local at = LOOKOUT + vec3(math.random(-22, 22), math.random(8, 15), -36)
    natiny.particles.burst(emitters.fireworks[math.random(#emitters.fireworks)], 140, at)
    assets.play("boom", at, 4, 0.8 + 0.4 * math.random())
end

---@param dt number
---@param intent CourtyardIntent
function rules.update(dt, intent)
    if intent.restart then
        rules.start()
    end
    emitters.update(dt)
    hear_collisions()
    local orange = player.update(dt, intent)
    if orange then
        rules.thrown = rules.thrown + (rules.stage == "won" and 0 or 1)
        fox.fetch(orange)
        remove_later(orange, 15)
    end

    for number, jar in pairs(rules.jars) do
        local at = vec3(entity.get_position(jar))
        emitters.emit(emitters.embers, at + vec3(0, 0.3, 0), 16, dt)
        local landed = select(2, physics.get_velocity(jar)) > -1 or at.y < -3 -- Or over the cliff.
        if landed and at.y < perches[number] - FATAL_FALL then
            smash(number)
        end
    end

    local viewer = player.get_position()
    if viewer.y < -10 then
        player.start()
    elseif rules.stage == "open" and viewer:distance(LOOKOUT) < 4 then
        rules.stage = "won"
        timer.every(0.6, launch_firework)
        timer.every(3, fox.cheer)
    end
    rules.time = rules.time + ((intent.idle or rules.stage == "won") and 0 or dt)
    fox.update(dt, viewer, yard.gate > 0.5 and LOOKOUT + vec3(-1.3, 0, -1.6) or nil)
    yard.update(dt)
end

return rules
