-- Courtyard's rules: a bot plays it, with nothing but the intents that a player has.
-- Usage: natiny --backend none --fixed-dt SECONDS courtyard_rules.lua GAME_FOLDER
package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)
local t = require("support")
local natiny = require("natiny")
local entity, vec3 = natiny.entity, natiny.vec3

assert(natiny.resource.mount(arg[1]) and natiny.physics.init())
local window = natiny.window.create("Rules", 333, 777)
local bindings, fox, rules = require("bindings"), require("fox"), require("rules")
local heads_up, player, clutter = require("heads_up"), require("player"), require("clutter")
local quality, yard = require("quality"), require("yard")

---Plays one frame.
local function act(intent)
    for _, axis in ipairs({ "ahead", "aside", "turn", "tilt", "yaw", "pitch" }) do
        intent[axis] = intent[axis] or 0
    end
    local dt = coroutine.yield()
    rules.update(dt, intent)
    return dt
end

---Plays until `done` holds, and tells whether that was within some seconds.
local function play(seconds, done, get_intent)
    while seconds > 0 and not (done and done()) do
        seconds = seconds - act(get_intent and get_intent() or {})
    end
    return seconds > 0
end

local function facing(target)
    local way = (vec3(target) - player.get_position()):normalize()
    local pitch, yaw = entity.get_rotation(player.eye)
    return {
        yaw = yaw - math.deg(math.atan(-way.x, -way.z)),
        pitch = pitch - math.deg(math.asin(way.y)),
    }
end

local function walk_to(x, z, seconds)
    return play(seconds or 10, function()
        local at = player.get_position()
        return math.abs(at.x - x) + math.abs(at.z - z) < 0.6
    end, function()
        local intent = facing({ x, player.get_position().y, z })
        intent.ahead, intent.run = 1, true
        return intent
    end)
end

local function throw_at(target)
    local intent = facing(target)
    intent.throw = true
    act(intent)
end

local function count(kind)
    local found = 0
    for _, each in pairs(clutter.kinds) do
        found = found + (each == kind and 1 or 0)
    end
    return found
end

local function await_fires(lit)
    assert(play(8, function()
        return rules.lit >= lit
    end), ("%d braziers burn, not %d"):format(rules.lit, lit))
end

local function test(name, body)
    t.test(name, function()
        local bot = coroutine.create(function()
            play(0.1)
            body()
        end)
        math.randomseed(1)
        rules.start()
        assert(coroutine.resume(bot))
        natiny.backend.loop(function(dt)
            local succeeded, problem = coroutine.resume(bot, dt)
            assert(succeeded, debug.traceback(bot, problem))
            if coroutine.status(bot) == "dead" then
                natiny.backend.quit()
            end
        end)
        natiny.window.bind(window, function()
            heads_up.draw(window, false)
        end)
    end)
end

test("left alone, nothing falls, and the rope goes on swinging", function()
    play(20, nil, function()
        return { idle = true }
    end)
    t.equal(count("jar"), 6)
    assert(rules.time < 0.2, "the clock runs before the player does anything")
    assert(natiny.physics.get_awake(rules.jars[3]))
    t.near(vec3(entity.get_position(rules.jars[3])):distance({ -9, 3.75, -1.5 }), 1.85, 0.02)
end)

test("the gate stays shut until the braziers burn", function()
    assert(walk_to(-3.2, -3) and walk_to(0, -5.5) and walk_to(0, -13))
    assert(not walk_to(0, -19, 3))
    t.equal(rules.stage, "seeking")
end)

test("it can be won, and started again", function()
    local ROUTE = { -- Where to stand, and which jar to throw at from there.
        { -3.5, 6, 1 }, { -3.5, 6, 4 }, { -4, -1.5, 3 }, { 0, -4, 5 }, { 0, -4, 6 }, { 0, -4, 2 },
    }
    for _, stop in ipairs(ROUTE) do
        assert(walk_to(stop[1], stop[2]), "the way is blocked")
        for _ = 1, 12 do
            if rules.jars[stop[3]] then
                throw_at({ entity.get_position(rules.jars[stop[3]]) })
                play(1.1)
            end
        end
        assert(not rules.jars[stop[3]], ("jar %d cannot be hit"):format(stop[3]))
    end
    await_fires(6)
    t.equal(rules.stage, "open")
    assert(play(15, function()
        return fox.get_position().z < -19
    end), "the fox does not lead the way")
    assert(walk_to(0, -19))
    t.equal(rules.stage, "won")
    local time = rules.time
    play(2)
    t.equal(rules.time, time)
    t.near(yard.evening, 1)

    act({ restart = true })
    play(5)
    t.equal(rules.stage, "seeking")
    t.equal(rules.lit + count("shard") + count("orange"), 0)
    t.equal(count("jar"), 6)
    t.equal(yard.evening + yard.gate, 0)
end)

test("the first domino brings down the jar on the last", function()
    assert(walk_to(-0.5, 6.8))
    throw_at(natiny.quat.from_euler(0, 24, 0) * vec3(0, 1, 4.8) + vec3(0, 0, 1))
    await_fires(1)
    t.equal(rules.jars[2], nil)
end)

test("an ember in flight does not reach the next game", function()
    throw_at({ entity.get_position(rules.jars[1]) })
    assert(play(2, function()
        return not rules.jars[1]
    end))
    act({ restart = true })
    play(3)
    t.equal(rules.lit, 0)
end)

test("the fox fetches an orange, from the terrace too", function()
    for fetched = 1, 2 do
        if fetched == 1 then
            throw_at({ 0, 0, 11.9 })
        else
            assert(walk_to(-3.2, -3))
            fox.fetch(clutter.add("orange", { 6, 1.3, -11 }))
        end
        local mouth = entity.find(fox.body, "mouth")
        assert(play(8, function()
            return entity.find(mouth, "orange")
        end), "it did not pick the orange up")
        assert(play(20, function()
            return fox.fetched == fetched
        end), "it did not come back")
        t.equal(count("orange"), 0)
        t.equal(entity.find(mouth, "orange"), nil)
        t.equal(natiny.animation.get_current(entity.get_first_child(fox.body)), "cheer")
    end
end)

test("a gamepad walks, looks and throws", function()
    local pad, start = natiny.gamepad, player.get_position()
    local function push(axis, value)
        local event = natiny.event
        event.push({ type = event.GAMEPAD_AXIS, gamepad = 2, code = axis, value = value })
    end
    push(pad.AXIS_LEFT_Y, -1)
    push(pad.AXIS_RIGHT_X, 0.6)
    push(pad.AXIS_RIGHT_TRIGGER, 1)
    play(0.6, nil, bindings.read)
    assert(player.get_position().z < start.z - 1 and entity.get_forward(player.eye) > 0.5)
    t.equal(rules.thrown, 1)
end)

t.test("slow frames lower the quality unless the player chose it; a hitch does not", function()
    local function run(frames, dt)
        for _ = 1, frames do
            quality.update(dt, false, window)
        end
        return quality.low
    end
    quality.start()
    t.equal(run(3, 0.25) or run(60, 1 / 60) or run(3, 0.25), false)
    t.equal(run(20, 0.1), true)
    t.equal(run(60, 1 / 60), true)
    quality.update(0.1, true, window)
    t.equal(run(60, 0.1), false)
    quality.start("--low")
    t.equal(run(1, 1 / 60), true)
    quality.start("--high")
    t.equal(run(60, 0.1), false)
end)

t.finish()
