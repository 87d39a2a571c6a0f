-- Finds a way through a level of Lamplighter, past every firefly and to the beacon, that touches
-- nothing harmful. It tries the game's own moves, best first (Hart, Nilsson and Raphael, 1968).

local natiny = require("natiny")
local things = require("things")

local HOLD = 8 -- Frames for which a move is held: no faster than fingers.
local MOVES = { { move = 0, jump = false, drop = true } }
for move = -1, 1 do
    table.insert(MOVES, { move = move, jump = false, drop = false })
    table.insert(MOVES, { move = move, jump = true, drop = false })
end

local route = { DT = 1 / 64, HOLD = HOLD, MOVES = MOVES }

local function cell_of(x, y)
    return math.max(y, 0) // 16 * 1000 + x // 16
end

---Returns for each open cell how many others lie between it and a thing.
local function measure_distances(level, goal)
    local queue = { cell_of(goal.object.x, goal.object.y - 8) }
    local distances, probe = { [queue[1]] = 0 }, { w = 2, h = 2, drop = true }
    for _, cell in ipairs(queue) do
        for _, other in ipairs({ cell - 1, cell + 1, cell - 1000, cell + 1000 }) do
            probe.x, probe.y = other % 1000 * 16 + 7, other // 1000 * 16 + 7
            local inside = probe.x < level.width and probe.y > 0 and probe.y < level.height
            if inside and not distances[other] and not natiny.slide.overlaps(probe, level.map) then
                distances[other], queue[#queue + 1] = distances[cell] + 1, other
            end
        end
    end
    return distances
end

---Returns the things near the hero that move or can be stood on.
local function find_near(level, hero)
    local near, floors, moving = {}, {}, false
    for _, thing in ipairs(level.things) do
        local object = thing.object
        local close = hero.x > object.x - 40 and hero.x < object.x + object.w + 40
        if close and (thing.harmful or thing.one_way) then
            near[#near + 1], floors[#floors + 1] = thing, thing.one_way and thing or nil
            moving = moving or thing.kind ~= "mushroom"
        end
    end
    return near, floors, moving
end

---Returns where a move leads, or nil if that is to harm.
local function try(level, from, move, goal)
    local hero = setmetatable({}, getmetatable(from.hero))
    for key, value in pairs(from.hero) do
        hero[key] = value
    end
    local near, floors, moving = find_near(level, hero)
    local world = { map = level.map, width = level.width, height = level.height, floors = floors }
    local node = { hero = hero, from = from, move = move, reached = from.reached }
    for frame = 0, HOLD do
        node.time = from.time + frame * route.DT
        for _, thing in ipairs(near) do
            things.place(thing, node.time)
        end
        if frame > 0 then
            hero:step(world, MOVES[move], route.DT)
            node.reached = node.reached or hero:touches(goal)
            for _, thing in ipairs(near) do
                node.harmed = node.harmed or thing.harmful and hero:touches(thing)
            end
            local too_soon = goal ~= level.beacon and hero:touches(level.beacon)
            if node.harmed or too_soon or hero:find_danger(world) then
                return nil
            end
        end
    end
    -- States that are nearly alike count as one, but waiting for something to move is progress.
    local waits = hero.airborne == 0 and hero.speed_x == 0
    local phase = not moving and 0 or node.time % 8 // (waits and 0.125 or 1)
    local speeds = (hero.speed_x + 168) // 112 * 10 + (hero.speed_y + 500) // 110
    local flags = (hero.held and 1 or 0) + (node.reached and 2 or 0) + (waits and 4 or 0)
    node.key = ((hero.x // 8 * 100 + hero.y // 10) * 100 + speeds) * 1000 + phase * 8 + flags
    return node
end

---Returns the first state that has met the goal and stands still on firm ground again.
local function search(level, start, goal)
    local distances, seen = measure_distances(level, goal), {}
    local buckets, best = { { start } }, 1
    for _ = 1, 60000 do
        while best < 9999 and not (buckets[best] and buckets[best][1]) do
            best = best + 1
        end
        local from = table.remove(buckets[best] or {}) or error("no way to " .. goal.object.id)
        for move = 1, #MOVES do
            local node = try(level, from, move, goal)
            local hero = node and node.hero
            local rests = hero and hero.airborne == 0 and hero.speed_x == 0 and not hero.floor
            if rests and node.reached then
                node.reached = nil
                return node
            elseif node and not seen[node.key] then
                local left = node.reached and 0 or distances[cell_of(hero.x + 4, hero.y + 7)] or 999
                local plunge = hero.speed_y > 300 and 20 or 0
                local cost = 1 + math.floor(2 * (left + node.time - start.time)) + plunge
                seen[node.key], buckets[cost] = true, buckets[cost] or {}
                table.insert(buckets[cost], node)
                best = math.min(best, cost)
            end
        end
    end
    error("no way was found to " .. goal.object.id)
end

---Returns a digit for each move, from the level's present state on. The level is not changed.
function route.find(level)
    local goals, world = {}, setmetatable({}, { __index = level })
    for _, thing in ipairs(level.things) do
        goals[#goals + 1] = thing.kind == "firefly" and not thing.used and thing or nil
        world.beacon = thing.kind == "beacon" and thing or world.beacon
    end
    table.insert(goals, world.beacon)

    local node = { hero = level.hero, time = level.time }
    for _, goal in ipairs(goals) do
        node = search(world, node, goal)
    end
    local moves = ""
    while node.from do
        moves, node = node.move .. moves, node.from
    end
    for _, thing in ipairs(level.things) do
        things.place(thing, level.time)
    end
    return moves
end

return route
