-- Runs each workload on Natiny and on its peer in turn, and prints medians, spreads and ratios.
-- Usage, from the repository's root and with an X display: natiny bench/main.lua [NAME...]

local natiny = require("natiny")
assert(natiny.backend.init("none")) -- For its clock.

local ROUNDS = 5
local STARTS = 21 -- A start is short and noisy, so it gets more rounds.

local LOVE = "love bench/love "
local PLAYER = "build/natiny bench/natiny "
local OPENGL = "NATINY_VSYNC=0 NATINY_BACKEND=opengl "
local VULKAN = "NATINY_VSYNC=0 NATINY_BACKEND=vulkan "
local NOT_DRAWN = "GALLIUM_NOOP=1 " -- Mesa accepts the commands and draws nothing.

---@class Side
---@field [1] string Its name.
---@field [2] string Its shell command.
---@field results? number[][] For each figure that it prints, the value from each round.

---Returns the numbers on a command's last line, after the milliseconds that it took if `timed`.
---@param command string
---@param timed? boolean
---@return number[]
local function run(command, timed)
    local start = natiny.backend.get_time()
    local pipe = assert(io.popen(command .. " 2>&1"))
    local output = pipe:read("a")
    assert(pipe:close(), command .. " failed:\n" .. output)
    local numbers = { timed and (natiny.backend.get_time() - start) * 1000 or nil }
    for word in output:match("([^\n]*)\n?$"):gmatch("%S+") do
        numbers[#numbers + 1] = assert(tonumber(word), command .. " printed:\n" .. output)
    end
    return numbers
end

---@param values number[]
---@return number
local function median(values)
    table.sort(values)
    return values[(#values + 1) // 2]
end

---Runs the sides in alternation, so that a noisy spell hits them alike.
---@param sides Side[]
---@param rounds integer
---@param timed? boolean
local function measure(sides, rounds, timed)
    for round = 1, rounds do
        for _, side in ipairs(sides) do
            side.results = side.results or {}
            for figure, value in ipairs(run(side[2], timed)) do
                side.results[figure] = side.results[figure] or {}
                side.results[figure][round] = value
            end
        end
    end
end

---Prints one figure of each side, and how many times better it is than the first side's.
---@param title string
---@param sides Side[]
---@param figure integer
---@param scale? number
local function show(title, sides, figure, scale)
    print(title)
    local peer = median(sides[1].results[figure])
    for _, side in ipairs(sides) do
        local values = side.results[figure]
        local middle, by = median(values), scale or 1
        print(
            ("  %-22s %8.2f  (%.2f to %.2f)  %5.2fx"):format(
                side[1],
                middle * by,
                values[1] * by,
                values[#values] * by,
                peer / middle
            )
        )
    end
end

---Both sides must have put about as much on the screen. Text differs a little, by its hinting.
---@param sides Side[]
local function check_same_work(sides)
    local peer = median(sides[1].results[2])
    for _, side in ipairs(sides) do
        local red = median(side.results[2])
        assert(
            peer > 0 and math.abs(red / peer - 1) < 0.1,
            ("%s drew %.0f pixels' worth, but the peer drew %.0f"):format(side[1], red, peer)
        )
    end
end

---@param name string
---@param c_program? string
local function drawing(name, c_program)
    local engine = {
        { "LOVE", NOT_DRAWN .. LOVE .. name },
        { "Natiny, Lua", NOT_DRAWN .. OPENGL .. PLAYER .. name },
        c_program and { "Natiny, C", NOT_DRAWN .. OPENGL .. c_program },
    }
    if name == "sprites" then
        local undrawn = NOT_DRAWN .. OPENGL
        table.insert(engine, { "C, in bulk", undrawn .. c_program .. " bulk" })
        table.insert(engine, { "Lua, in bulk", undrawn .. PLAYER .. "bulk" })
        table.insert(engine, { "Lua, that call alone", undrawn .. PLAYER .. "bulk_alone" })
    end
    measure(engine, ROUNDS)
    show(name .. ": engine, ms a frame", engine, 1)

    local whole = {
        { "LOVE", LOVE .. name },
        { "Natiny, Lua, OpenGL", OPENGL .. PLAYER .. name },
        { "Natiny, Lua, Vulkan", VULKAN .. PLAYER .. name },
        c_program and { "Natiny, C, Vulkan", VULKAN .. c_program },
    }
    measure(whole, ROUNDS)
    check_same_work(whole)
    show(name .. ": whole, ms a frame", whole, 1)

    if c_program then
        -- Without a window: a software driver would copy each picture to it on this thread.
        local backends = {
            { "OpenGL", "NATINY_HEADLESS=1 " .. NOT_DRAWN .. OPENGL .. c_program },
            { "Vulkan", "NATINY_HEADLESS=1 " .. VULKAN .. c_program },
        }
        measure(backends, ROUNDS)
        show(name .. ": recording, ms of the main thread", backends, 3)
        show(name .. ": submitting, ms of the main thread", backends, 4)
    end
end

local function cubes()
    local sides = {
        { "a bare OpenGL loop", NOT_DRAWN .. "build/bench/bench_bare_cubes" },
        { "Natiny, C", NOT_DRAWN .. OPENGL .. "build/bench/bench_cubes" },
    }
    measure(sides, ROUNDS)
    show("cubes: engine, ms a frame", sides, 1)

    local whole = {
        { "a bare OpenGL loop", "build/bench/bench_bare_cubes" },
        { "Natiny, C, OpenGL", OPENGL .. "build/bench/bench_cubes" },
        { "Natiny, C, Vulkan", VULKAN .. "build/bench/bench_cubes" },
    }
    measure(whole, 3)
    check_same_work(whole)
    show("cubes: whole, ms a frame", whole, 1)
end

---No peer is packaged, so it is set beside our own cubes.
local function crowd()
    local sides = {
        { "cubes", NOT_DRAWN .. OPENGL .. "build/bench/bench_cubes" },
        { "crowd", NOT_DRAWN .. OPENGL .. PLAYER .. "crowd" },
        { "a crowd of 5,000", NOT_DRAWN .. OPENGL .. PLAYER .. "crowd 5000" },
    }
    measure(sides, ROUNDS)
    show("crowd: engine, ms a frame", sides, 1)

    local whole = {
        { "OpenGL", OPENGL .. PLAYER .. "crowd" },
        { "Vulkan", VULKAN .. PLAYER .. "crowd" },
    }
    measure(whole, 1)
    check_same_work(whole)
    show("crowd: whole, ms a frame", whole, 1)
end

local function hello()
    local peak = "/usr/bin/time --format %M "
    local sides = {
        { "LOVE", peak .. LOVE .. "hello" },
        { "Natiny, Lua, OpenGL", OPENGL .. peak .. PLAYER .. "hello" },
        { "Natiny, C, OpenGL", OPENGL .. peak .. "build/bench/bench_hello" },
        { "Natiny, C, Vulkan", VULKAN .. peak .. "build/bench/bench_hello" },
    }
    measure(sides, STARTS, true)
    show("hello: start, one frame and exit, ms", sides, 1)
    show("hello: peak memory, MB", sides, 2, 1.024e-3)
    for _, program in ipairs({ "build/natiny", "build/bench/bench_hello" }) do
        local size =
            run(("strip -o build/bench/stripped %s && wc -c <build/bench/stripped"):format(program))
        print(("  %s, stripped: %.2f MB"):format(program, size[1] / 1e6))
    end
end

local function voices()
    local offline = "NATINY_HEADLESS=1 NATINY_FIXED_DT=0.0166667 "
        .. "NATINY_AUDIO_OUT=build/bench/voices.wav "
    local sides = {
        { "OpenAL Soft, linear", "build/bench/bench_voices_openal" },
        { "OpenAL Soft, sinc", "build/bench/bench_voices_openal Sinc" },
        { "Natiny", offline .. "build/bench/bench_voices" },
    }
    measure(sides, ROUNDS)
    local level = median(sides[3].results[2]) / median(sides[1].results[2])
    assert(level > 0.5 and level < 2, ("the mix is %.2f times as loud as the peer's"):format(level))
    show("voices: ms of processor time for 10 s of sound", sides, 1)
end

local function packs()
    local program = "cd build/bench/packs && ../bench_packs "
    assert(os.execute("rm -rf build/bench/packs && mkdir build/bench/packs && " .. program
        .. "make && cd loose && zip -qrX -n .png ../files.zip ."))
    local sides = {
        { "PhysicsFS, a zip", program .. "physfs" },
        { "Natiny", program .. "plain" },
        { "Natiny, encrypted", program .. "encrypted" },
    }
    measure(sides, ROUNDS)
    show("packs: ms of processor time to mount and read 10,000 files", sides, 1)
    show("packs: MB on disk", sides, 2, 1e-6)
    os.execute("rm -rf build/bench/packs")
end

---@param name "pile"|"pyramid"
local function bodies(name)
    local sides = {
        { "Bullet", "build/bench/bench_physics_bullet " .. name },
        { "ODE", "build/bench/bench_physics_ode " .. name },
        { "Natiny, 1 thread", "NATINY_THREADS=1 build/bench/bench_physics " .. name },
        { "Natiny, 2 threads", "NATINY_THREADS=2 build/bench/bench_physics " .. name },
    }
    measure(sides, ROUNDS)
    local mean, top = median(sides[3].results[3]), median(sides[3].results[4])
    assert(math.abs(mean / median(sides[1].results[3]) - 1) < 0.2, "the bodies lie unlike Bullet's")
    assert(name ~= "pyramid" or top > 29.4, "the pyramid fell")
    show(name .. ": ms a tick", sides, 1)
    show(name .. ": ms of processor time a tick", sides, 2)
end

local function scaling()
    local sides = {}
    local works = { "pile 2000", "pile 20000", "field 500", "field 5000", "sleepers 50000" }
    for i, work in ipairs(works) do
        sides[i] = { work, "NATINY_THREADS=1 build/bench/bench_physics " .. work }
    end
    measure(sides, 3)
    show("scaling: ms of processor time a tick", sides, 2)
end

---@type table<string, function>
local workloads = {
    pile = function() bodies("pile") end,
    pyramid = function() bodies("pyramid") end,
    scaling = scaling,
    sprites = function()
        drawing("sprites", "build/bench/bench_sprites")
    end,
    mixed = function()
        drawing("mixed")
    end,
    text = function()
        drawing("text")
    end,
    cubes = cubes,
    crowd = crowd,
    hello = hello,
    voices = voices,
    packs = packs,
    shader = function()
        assert(os.execute("build/bench/bench_shader"))
    end,
}
local ALL = {
    "sprites", "mixed", "text", "cubes", "crowd", "pile", "pyramid", "scaling",
    "hello", "voices", "packs", "shader",
}

io.stdout:setvbuf("line")
for _, name in ipairs(#arg > 0 and arg or ALL) do
    if not workloads[name] then
        io.stderr:write(
            ("There is no workload %q; there are %s\n"):format(name, table.concat(ALL, ", "))
        )
        os.exit(2)
    end
    workloads[name]()
end
