-- Calls all of `natiny` at random, from callbacks, metamethods, coroutines and finalisers too.
-- Nothing that it does may crash or hang the player. It writes files where it runs.
--
-- Usage: natiny main.lua SOURCE_FOLDER FIRST_SEED ROUNDS. MONKEY_TRACE=1 prints each call.

package.path = package.path .. ";" .. arg[1] .. "/tools/generate/?.lua"

local arguments = require("arguments")
local natiny = require("natiny")

local backend, random = natiny.backend, math.random

local api = require("describe")(require("parse")(arg[1] .. "/include/natiny.h", function(path)
    local file <close> = io.open(path, "rb")
    return file and file:read("a")
end))

local LEFT_OUT = {
    natiny_backend_init = true, -- The monkey calls it, so as to stay on one backend.
    natiny_debug_panic = true, -- These two end the script, as they say.
    natiny_reload_restart = true,
    natiny_system_open_url = true, -- It starts another program.
}
local CALLS_A_ROUND, DEEPEST = 6000, 3
local SAMPLES = "rig.glb box.obj tone.wav actors.png actors.json maps/csv.tmj shader.nsl font.ttf"
local TRACING = os.getenv("MONKEY_TRACE")

local all, makers, by_module = {}, {}, {}
for _, module in ipairs(api.modules) do
    by_module[module.name] = {}
    for _, fn in ipairs(module.functions) do
        if not LEFT_OUT[fn.name] then
            fn.call = assert((natiny[module.name] or natiny)[fn.lua_name], fn.name)
            table.insert(by_module[module.name], fn)
            -- What is bound by hand is likelier to be wrong.
            for _ = 1, fn.manual and 5 or 1 do
                table.insert(all, fn)
            end
            local result = fn.results[1] and api.kinds[fn.results[1].type]
            makers[#makers + 1] = result and result.entry == "handle" and fn or nil
        end
    end
end

local depth, calls_left, latest = 0, 0, all[1]

local function call(fn)
    local list, count = arguments.make(fn)
    if TRACING then
        io.stderr:write(("  "):rep(depth), fn.name, "\n")
    end
    fn.was_called = true
    local run = random(8) == 1 and coroutine.wrap(fn.call) or fn.call
    local _, result = pcall(run, table.unpack(list, 1, count))
    arguments.keep(fn.results[1] and fn.results[1].type or "", result)
end

---It tends to stay in one module, which is how an object gets into its odder states.
local function play(count)
    for _ = 1, math.min(count, calls_left) do
        local choices = random(4) > 1 and by_module[latest.module] or all
        latest, calls_left = choices[random(#choices)], calls_left - 1
        if not latest.name:find("shutdown") or random(8) == 1 then
            call(latest)
        end
    end
end

local function meddle()
    if depth < DEEPEST then
        depth = depth + 1
        pcall(play, random(0, 4))
        depth = depth - 1
    end
    local mischief = random(100) <= arguments.malice and random(3)
    if mischief == 1 then
        error(random(2) == 1 and "on purpose" or {})
    elseif mischief == 2 then
        coroutine.yield()
    end
    return mischief and meddle or nil
end

local FINALISED = { __gc = meddle }

---Hands each sample to each function that makes a handle of a resource, and then tries the others.
local function populate()
    arguments.malice = 0
    natiny.physics.init()
    local window = natiny.window.create("Monkey", 48, 32)
    arguments.keep("NatinyWindow", window)
    for path in SAMPLES:gmatch("%S+") do
        local _, resource = pcall(natiny.resource.load, path)
        arguments.keep("NatinyResource", resource)
        for _, fn in ipairs(makers) do
            if fn.arguments[1] and fn.arguments[1].type == "NatinyResource" then
                local list, count = arguments.make(fn)
                local _, made = pcall(fn.call, resource, table.unpack(list, 2, count))
                arguments.keep(fn.results[1].type, made)
            end
        end
    end
    for i = 0, 2 * #makers - 1 do
        call(makers[i % #makers + 1])
    end
    return window
end

local function play_frame(window)
    for _ = 1, 10 do
        setmetatable({}, FINALISED)
        pcall(natiny.window.bind, window, function()
            play(20)
        end)
    end
end

---Whatever came before, the engine can start afresh.
local function check_recovery()
    calls_left, arguments.malice = 0, 0
    backend.shutdown()
    assert(backend.init())
    natiny.test.run(function()
        natiny.test.wait(100)
    end)
    local frames = 0
    pcall(backend.loop, function()
        frames = frames + 1
    end)
    assert(frames == 3, "the loop no longer runs")
    backend.shutdown()
end

local function play_round(seed)
    io.stderr:write("seed ", seed, "\n")
    math.randomseed(seed)
    collectgarbage(seed % 2 == 0 and "incremental" or "generational", seed % 2 == 0 and 105 or 1)
    arguments.start(api)
    calls_left, arguments.malice = CALLS_A_ROUND, 25
    play(60)

    backend.init()
    local window = populate()
    arguments.malice = ({ 2, 8, 25 })[seed % 3 + 1]
    while calls_left > 0 do
        play(60)
        local function frame()
            play_frame(window)
        end
        if random(2) == 1 then
            pcall(backend.loop, frame)
        else
            pcall(natiny.state.run, window, { tick = frame, init = meddle, destroy = meddle })
        end
    end
    check_recovery()
end

-- What lines in the console use.
arguments.meddle, _G.meddle, _G.hostile = meddle, meddle, arguments.disguise({})
function _G.unpack_many()
    return table.unpack({ {} }, 1, 100)
end

local first_seed, rounds = math.tointeger(arg[2]), math.tointeger(arg[3])
for seed = first_seed, first_seed + rounds - 1 do
    play_round(seed)
end
assert(backend.init())
for _, fn in ipairs(all) do
    if not fn.was_called then
        call(fn)
    end
end
print("survived")
