-- Saved Lua values. The test's definition gives it a data folder of its own.
package.path = arg[0]:gsub("[^/]*$", "../support/?.lua", 1)

local natiny = require("natiny")
local test = require("suite")

local save = natiny.save
assert(os.getenv("XDG_DATA_HOME"), "run this through ctest, to spare your own saves")
assert(save.set_game("données 日本"))
local folder = save.get_folder()

local function round_trip(value)
    test.equal(save.write("slot", value), true)
    return save.read("slot")
end

local function check_same(got, expected)
    if type(expected) ~= "table" then
        return test.equal(got, expected)
    end
    for key, value in pairs(expected) do
        check_same(got[key], value)
    end
    for key in pairs(got) do
        assert(expected[key] ~= nil, "a key has appeared")
    end
end

local function random_value(depth)
    local kind = math.random(depth > 0 and 7 or 5)
    local leaves = {
        math.random(2) == 1,
        math.random(0) >> math.random(0, 63),
        -math.random(1000),
        (math.random() - 0.5) * 2.0 ^ math.random(-1000, 1000),
        string.pack("i8", math.random(0)):rep(math.random(0, 20)),
    }
    if kind <= #leaves then
        return leaves[kind]
    end
    local made = {}
    for i = 1, math.random(0, 8) do
        local key = i
        if kind == 7 then
            key = random_value(0)
        end
        made[key] = random_value(depth - 1)
    end
    return made
end

local function write_file(name, bytes)
    local file <close> = assert(io.open(folder .. "/" .. name, "wb"))
    file:write(bytes)
end

---Writes a save with a right checksum around any contents.
local function forge(contents)
    local bytes = "NatinySv" .. string.pack("<I4I4", 1, 1) .. contents
    local hash = 0xcbf29ce484222325
    for i = 1, #bytes do
        hash = (hash ~ bytes:byte(i)) * 0x100000001b3
    end
    write_file("slot", bytes .. string.pack("<i8", hash))
end

test.test("random tables come back the same", function()
    math.randomseed(7)
    for _ = 1, 20 do
        local value = {}
        for i = 1, 20 do
            value[i] = random_value(4)
        end
        check_same(round_trip(value), value)
    end
end)

test.test("numbers keep their kind and every bit", function()
    local values = { 0, 1.0, 0.1, math.mininteger, math.maxinteger, -math.huge, false, "" }
    for _, value in ipairs(values) do
        test.equal(round_trip(value), value)
    end
    test.equal(1 / round_trip(-0.0), -math.huge)
    local nan = round_trip(0 / 0)
    assert(nan ~= nan)
end)

test.test("shared tables and cycles stay so, and metatables play no part", function()
    local shared = setmetatable({ 1 }, { __pairs = error, __index = error })
    local value = { a = shared, b = shared, [shared] = "by key" }
    value.self = value
    local got = round_trip(value)
    assert(got.a == got.b and got.self == got and got.a ~= shared)
    test.equal(got[got.a], "by key")
    test.equal(getmetatable(got.a), nil)
end)

test.test("what cannot be saved is named, and the old save stays", function()
    round_trip("old")
    local items = { 1, { use = print } }
    test.raises("value.items[2].use is a function", save.write, "slot", { items = items })
    test.raises("a key of value.by is a userdata", save.write, "slot", { by = { [io.stdout] = 1 } })
    test.raises("a value expected", save.write, "slot", nil)
    local deep = {}
    for _ = 2, 200 do
        deep = { deep }
    end
    test.raises("more than 200 deep", save.write, "slot", { deep })
    test.equal(save.write("slot\0other", 1), false)
    test.equal(save.read("slot"), "old")
    check_same(round_trip(deep), deep)
end)

test.test("a missing save is nil, a bad one has a message, and none is run", function()
    test.equal(select("#", save.read("absent")), 1)
    test.equal(save.read("absent"), nil)
    write_file("slot", "os.exit(3) return { level = 3 } -- Lua, and long enough")
    local value, message = save.read("slot")
    test.equal(value, nil)
    test.contains(message, "is not a save")
end)

test.test("wrong contents under a right checksum are refused", function()
    local nan_key = "\6\4" .. string.pack("<d", 0 / 0) .. "\1\0"
    local wrong = { "", "\0", "\8", "\6", "\6\1\0", "\7\1", "\1\1", "\4abc",
        "\5\255\255\255\255\15", "\3" .. ("\128"):rep(11), ("\6"):rep(100000), nan_key }
    for _, contents in ipairs(wrong) do
        forge(contents)
        local value, message = save.read("slot")
        test.equal(value, nil)
        test.contains(message, 'cannot read "slot"')
    end
    forge("\2")
    test.equal(save.read("slot"), true)
end)

test.test("a table of the first format still opens", function()
    write_file("sample", natiny.resource.get_data(natiny.resource.load("samples/saves/table")))
    local got = save.read("sample")
    test.equal(got.self, got)
    got.self = nil
    check_same(got, { name = "Zoé", gold = -300, x = 0.5, flags = { true, false } })
end)

test.test("saves are listed and removed", function()
    test.equal(save.write("auto/1", 1), true)
    check_same(save.list(), { "auto/", "sample", "slot" })
    check_same(save.list("auto"), { "1" })
    test.raises("leaves the saves' folder", save.list, "..")
    test.equal(save.remove("slot"), true)
    test.equal(save.exists("slot"), false)
end)

os.execute("rm -r " .. test.quote(folder))
test.finish()
