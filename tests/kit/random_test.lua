-- Streams of random numbers, and noise.

local natiny = require("natiny")
local checks = require("checks")

local random, noise = natiny.random, natiny.noise
local test, equal, near = checks.test, checks.equal, checks.near

local function logs(part, fn, ...)
    natiny.clear_error()
    local result = fn(...)
    checks.contains(natiny.get_error(), part)
    return result
end

local function bits(stream)
    return random.integer(stream, math.mininteger, math.maxinteger) ~ math.mininteger
end

test("the generator is xoshiro256**, as Lua's own is", function()
    -- math.randomseed(a, b) starts from the words a, 255, b and 0, and throws 16 numbers away.
    local stream = random.create(0)
    assert(random.set_state(stream, ("random1:%016x%016x%016x%016x"):format(1234, 255, 99, 0)))
    for _ = 1, 16 do
        bits(stream)
    end
    math.randomseed(1234, 99)
    for _ = 1, 1000 do
        equal(bits(stream), math.random(0))
    end
end)

test("a seed goes through SplitMix64, and its saved state stays readable", function()
    local state = "random1:e220a8397b1dcdaf6e789e6aa1b965f406c45d188009454ff88bb8a8724c81ec"
    equal(random.get_state(random.create(0)), state)
    assert(random.set_state(random.create(), state))
end)

test("streams are separate, and go on from a saved state", function()
    local a, b, other = random.create(7), random.create(7), random.create(8)
    for _ = 1, 50 do
        assert(random.number(other) ~= random.number(a))
        random.number(b)
    end
    assert(random.set_state(other, random.get_state(a)))
    local next_one = random.normal(a)
    equal(random.normal(b), next_one)
    equal(random.normal(other), next_one)
    random.set_seed(a, 8)
    equal(bits(a), bits(random.create(8)))
    assert(bits(random.create()) ~= bits(random.create()))
end)

test("the distributions have their shapes", function()
    local stream, draws = random.create(1), 60000
    local faces, picks = { 0, 0, 0, 0, 0, 0 }, { 0, 0, 0 }
    local sum, hits, within, squares = 0, 0, 0, 0
    for _ = 1, draws do
        local face, pick = random.integer(stream, -2, 3) + 3, random.pick(stream, { 1, 0, 3 })
        faces[face], picks[pick] = faces[face] + 6 / draws, picks[pick] + 1 / draws
        local number, normal = random.number(stream, 2, 4), random.normal(stream, 10, 2) - 10
        assert(number >= 2 and number < 4)
        sum, squares = sum + number, squares + normal * normal
        hits = hits + (random.chance(stream, 0.2) and 1 or 0)
        within = within + (math.abs(normal) < 2 and 1 or 0)
    end
    near(faces, { 1, 1, 1, 1, 1, 1 }, 0.04)
    near(picks, { 0.25, 0, 0.75 }, 0.01)
    near({ sum / draws, hits / draws, within / draws }, { 3, 0.2, 0.6827 }, 0.01)
    near(squares / draws, 4, 0.1)
    equal(random.integer(stream, 5, 5), 5)
end)

test("a shuffle gives each order equally often", function()
    local stream, counts = random.create(2), {}
    for _ = 1, 12000 do
        local list = { "a", "b", "c" }
        random.shuffle(stream, list)
        counts[table.concat(list)] = (counts[table.concat(list)] or 0) + 1
    end
    for _, order in ipairs({ "abc", "acb", "bac", "bca", "cab", "cba" }) do
        near(counts[order], 2000, 160)
    end
    random.shuffle(stream, {})
end)

test("mistakes are reported, and leave the stream as it was", function()
    local stream = random.create(3)
    local state = random.get_state(stream)
    logs("no numbers from 2 to 1", random.integer, stream, 2, 1)
    logs("no numbers", random.number, stream, 0, math.huge)
    logs("no numbers", random.number, stream, checks.NAN, 1)
    for _, weights in ipairs({ {}, { 0 }, { 2, -1 }, { checks.NAN, 1 }, { math.huge } }) do
        equal(logs("the weights", random.pick, stream, weights), nil)
    end
    local zeros, newer = "random1:" .. ("0"):rep(64), state:gsub("1", "2", 1)
    for _, text in ipairs({ "", state .. "0", state:sub(1, -2) .. "g", zeros }) do
        equal(logs("not a state", random.set_state, stream, text), false)
    end
    equal(logs("a newer Natiny", random.set_state, stream, newer), false)
    equal(random.get_state(stream), state)
    random.destroy(stream)
    logs("was destroyed", random.number, stream)
    equal(logs("was destroyed", random.get_state, stream), "")
end)

for name, low in pairs({ perlin = -1, simplex = -1, fractal = -1, cellular = 0 }) do
    local field = noise[name]

    test(name .. " noise is smooth, fills its range and depends on its seed", function()
        math.randomseed(5)
        local least, most, alike = math.huge, -math.huge, 0
        for _ = 1, 20000 do
            local x, y, z = checks.number(50), checks.number(50), checks.number(50)
            local value = field(x, y, z)
            least, most = math.min(least, value), math.max(most, value)
            near(field(x + 1e-3, y - 1e-3, z + 1e-3), value, 0.03)
            alike = alike + (field(x, y, z, 1) == value and 1 or 0)
        end
        assert(least >= low and least < low + 0.4 and most <= 1 and most > 0.6)
        assert(alike < 400)
    end)

    test(name .. " noise takes any number", function()
        equal(field(checks.NAN, math.huge, 0.3), field(0, 0, 0.3))
        assert(math.abs(field(1e300, -1e300, 1e18, math.mininteger)) <= 1)
    end)
end

checks.property("Perlin's noise is 0 on the lattice, and its tiling form repeats", function()
    near(noise.perlin(math.random(-99, 99), math.random(-99, 99), math.random(-99, 99)), 0, 0)
    local x, y = checks.number(20), checks.number(20)
    near(noise.tiling(x + 5, y - 6, 5, 3), noise.tiling(x, y, 5, 3), 1e-9)
    equal(noise.tiling(x, y, 0), noise.perlin(x, y))
    equal(noise.fractal(x, y, 0, 4, 1), noise.simplex(x, y, 0, 4))
end)

checks.finish()
