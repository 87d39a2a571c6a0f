-- Runs each workload on Natiny and on its peer in turn, checks that they did the same work, and
-- runs ours at ten times its size. A ratio is the peer's figure over ours.
-- Usage, from the repository's root and with an X display: natiny bench/main.lua [NAME...]
-- $BENCH_ROUNDS limits the rounds.

local runner = dofile("bench/runner.lua")
local measure, compare, enlarge, median = runner.measure, runner.compare, runner.enlarge,
    runner.median

local ROUNDS = 5
local FEW = 3 -- For what takes seconds.
local STARTS = 21 -- A start is short and noisy.

local LOVE = "love bench/love "
local PLAYER = "build/natiny bench/natiny "
local BUILT = "build/bench/bench_"
local OPENGL = "NATINY_VSYNC=0 NATINY_BACKEND=opengl "
local VULKAN = "NATINY_VSYNC=0 NATINY_BACKEND=vulkan "
local NOT_DRAWN = "GALLIUM_NOOP=1 " -- Mesa accepts the commands and draws nothing.

---Both sides must have put about as much on the screen. Text differs a little, by its hinting.
---@param sides BenchSide[]
local function check_pixels(sides)
    runner.check_alike("the sum of red", sides, 2, 0.1)
end

---Times OpenGL sides without their pixels, after a short run that shows what they would draw.
---@param name string
---@param sides BenchSide[]
---@return BenchSide[]
local function engine(name, sides)
    check_pixels(measure(sides, 1, OPENGL .. "BENCH_FRAMES=1"))
    for _, side in ipairs(sides) do
        side[2] = NOT_DRAWN .. OPENGL .. side[2]
    end
    sides = measure(sides, ROUNDS)
    compare(name .. ", engine, ms", sides, 1)
    return sides
end

---@param name string
---@param peer BenchSide
---@param command string
---@param rounds integer
---@param goal? number For the faster backend.
local function whole(name, peer, command, rounds, goal)
    local sides = { peer, { "OpenGL", OPENGL .. command }, { "Vulkan", VULKAN .. command } }
    sides = measure(sides, rounds, "BENCH_FRAMES=30")
    check_pixels(sides)
    sides[median(sides[2], 1) < median(sides[3], 1) and 2 or 3].goal = goal
    compare(name .. ", whole, ms", sides, 1)
end

---@type table<string, function>
local workloads = {}

function workloads.sprites()
    local sides = engine("sprites", {
        { "LÖVE", LOVE .. "sprites" },
        { "Lua", PLAYER .. "sprites", goal = 1.3 },
        { "C", BUILT .. "sprites", goal = 10 },
        { "C, in bulk", BUILT .. "sprites bulk", goal = 10 },
        { "Lua, in bulk", PLAYER .. "bulk" },
        { "Lua, that call alone", PLAYER .. "bulk_alone", goal = 10 },
    })
    enlarge("sprites, Lua", sides[2], 1)
    enlarge("sprites, C", sides[3], FEW)
    whole("sprites", { "LÖVE", LOVE .. "sprites" }, PLAYER .. "sprites", FEW, 1)

    -- Without a window: a software driver would copy each picture to it on this thread.
    local backends = measure({
        { "OpenGL", NOT_DRAWN .. OPENGL .. BUILT .. "sprites" },
        { "Vulkan", VULKAN .. BUILT .. "sprites", goal = 1 },
    }, FEW, "NATINY_HEADLESS=1 BENCH_FRAMES=30")
    compare("sprites, recording, ms", backends, 3)
    compare("sprites, submitting, ms", backends, 4)
end

---@param name string
---@param goal number
---@param whole_rounds integer
local function from_lua(name, goal, whole_rounds)
    local sides = engine(name, { { "LÖVE", LOVE .. name }, { "Lua", PLAYER .. name, goal = goal } })
    enlarge(name, sides[2], FEW)
    whole(name, { "LÖVE", LOVE .. name }, PLAYER .. name, whole_rounds)
end

function workloads.mixed()
    from_lua("mixed", 8, 1)
end

function workloads.text()
    from_lua("text", 2, FEW)
end

function workloads.cubes()
    local peer, command = "bare OpenGL", BUILT .. "bare_cubes"
    local sides = engine("cubes", { { peer, command }, { "C", BUILT .. "cubes", goal = 2 } })
    enlarge("cubes", sides[2], FEW)
    whole("cubes", { peer, command }, BUILT .. "cubes", FEW)
end

---No peer is packaged, so it is set beside our own cubes, and the backends check each other.
function workloads.crowd()
    local crowd = PLAYER .. "crowd"
    local backends = { { "OpenGL", OPENGL .. crowd }, { "Vulkan", VULKAN .. crowd } }
    check_pixels(measure(backends, 1, "BENCH_FRAMES=1"))
    local sides = measure({
        { "our cubes", NOT_DRAWN .. OPENGL .. BUILT .. "cubes" },
        { "Lua", NOT_DRAWN .. OPENGL .. crowd, goal = 0.5 },
    }, ROUNDS)
    compare("crowd, engine, ms", sides, 1)
    enlarge("crowd", sides[2], FEW)
end

---@param name "pile"|"pyramid"
---@param goals number[] By the number of threads.
local function bodies(name, goals)
    local ours = BUILT .. "physics " .. name
    local sides = measure({
        { "Bullet", BUILT .. "physics_bullet " .. name },
        { "1 thread", "NATINY_THREADS=1 " .. ours, goal = goals[1] },
        { "2 threads", "NATINY_THREADS=2 " .. ours, goal = goals[2] },
    }, ROUNDS)
    local ode = measure({ { "ODE", BUILT .. "physics_ode " .. name } }, 1)[1]
    runner.check_alike("the bodies' mean height", sides, 3, 0.2)
    assert(name ~= "pyramid" or median(sides[2], 4) > 29.4, "the pyramid fell")
    compare(name .. ", ms a tick", sides, 1)
    compare(name .. ", ms a tick", { ode, { sides[2][1], "", results = sides[2].results } }, 1)
    for threads = 1, 2 do
        local side = sides[threads + 1]
        local large = enlarge(name .. ", " .. side[1], side, 1)
        runner.check_alike("the bodies' mean height", { side, large }, 3, 0.2)
    end
end

function workloads.pile()
    bodies("pile", { 2.3, 3.5 })
end

function workloads.pyramid()
    bodies("pyramid", { 2.8, 4.5 })
end

function workloads.stacks()
    for _, work in ipairs({ "field 500", "sleepers 5000" }) do
        local side = { work, "NATINY_THREADS=1 " .. BUILT .. "physics " .. work }
        enlarge("stacks: " .. work, measure({ side }, FEW)[1], FEW)
    end
end

function workloads.voices()
    local offline = "NATINY_HEADLESS=1 NATINY_FIXED_DT=0.0166667 "
        .. "NATINY_AUDIO_OUT=build/bench/voices.wav "
    local sides = measure({
        { "OpenAL Soft", BUILT .. "voices_openal" },
        { "C", offline .. BUILT .. "voices", goal = 3 },
    }, ROUNDS)
    runner.check_alike("the level", sides, 2, 0.5)
    compare("voices, ms for 10 s", sides, 1)
    sides[2].most = 4
    local large = enlarge("voices, at four times: the limit of 1,024", sides[2], FEW)
    runner.check_alike("the level", { sides[2], large }, 2, 0.5)
end

---The program compares every byte that it reads with what it made.
function workloads.packs()
    local folder = "build/bench/packs"
    local program = ("sh -c 'cd %s && exec ../bench_packs $0' "):format(folder)
    local empty = ("rm -rf %s && mkdir %s"):format(folder, folder)
    assert(os.execute(empty))
    runner.run(program .. "make")
    assert(os.execute(("cd %s/loose && zip -qrX -n .png ../files.zip ."):format(folder)))
    local sides = measure({
        { "PhysicsFS", program .. "physfs" },
        { "plain", program .. "plain", goal = 3 },
        { "encrypted", program .. "encrypted" },
    }, FEW)
    compare("packs, ms", sides, 1)
    sides[2].goal = 1
    compare("packs, MB on disk", { sides[1], sides[2] }, 2)

    assert(os.execute(empty))
    runner.run("BENCH_SCALE=10 " .. program .. "make")
    enlarge("packs", sides[2], 1)
    os.execute("rm -rf " .. folder)
end

function workloads.shader()
    local sides = measure({
        { "glslang", BUILT .. "shader glslang" },
        { "NSL", BUILT .. "shader nsl", goal = 20 },
    }, ROUNDS)
    runner.check_alike("the words of SPIR-V", sides, 2, 0.5)
    compare("shader, ms", sides, 1)
    local large = enlarge("shader", sides[2], FEW)
    assert(median(large, 2) > 5 * median(sides[2], 2), "the larger shader lost its code")
end

function workloads.hello()
    local sides = {
        { "LÖVE", LOVE .. "hello" },
        { "Lua, OpenGL", OPENGL .. PLAYER .. "hello", goal = 1.25 },
        { "C, OpenGL", OPENGL .. BUILT .. "hello", goal = 1.25 },
        { "C, Vulkan", VULKAN .. BUILT .. "hello" },
    }
    local proofs = {}
    for i, side in ipairs(sides) do
        proofs[i] = { side[1], side[2] .. " proof" }
    end
    runner.check_alike("the sum of red", measure(proofs, 1), 1, 0.01)
    sides = measure(sides, STARTS)
    compare("hello, ms", sides, "time")
    compare("hello, peak MB", sides, "memory")
    enlarge("hello, a window or ten", sides[3], FEW, "time")

    for _, limit in ipairs({ { "player", "build/natiny", 6 }, { "C", BUILT .. "hello", 3 } }) do
        local strip = "sh -c 'strip -o $0 %s && wc -c <$0' build/bench/stripped"
        local size = runner.run(strip:format(limit[2]))[1] / 1e6
        compare("hello, stripped MB", {
            { "the limit", "", results = { { limit[3] } } },
            { limit[1], "", results = { { size } }, goal = 1 },
        }, 1)
    end
end

local ALL = {
    "sprites", "mixed", "text", "cubes", "crowd", "pile", "pyramid", "stacks",
    "voices", "shader", "hello", "packs",
}

local names = #arg > 0 and arg or ALL
for _, name in ipairs(names) do
    if not workloads[name] then
        io.stderr:write(
            ("There is no workload %q; there are %s\n"):format(name, table.concat(ALL, ", "))
        )
        os.exit(2)
    end
end

-- One that fails must not cost the figures of the others.
io.stdout:setvbuf("line")
local failures = {}
for _, name in ipairs(names) do
    local worked, reason = pcall(workloads[name])
    failures[#failures + 1] = not worked and ("\n%s FAILED: %s\n"):format(name, reason) or nil
end
runner.summarize()
io.stderr:write(table.concat(failures))
os.exit(#failures == 0)
