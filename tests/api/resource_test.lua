-- Resources and mounts, as a script sees them. tests/resource has the rules for paths.
local natiny = require("natiny")
local test = require("support")

local resource = natiny.resource

local function read(path)
    local file = resource.load(path)
    local bytes = resource.get_data(file)
    resource.destroy(file)
    return bytes
end

local function at(name)
    return test.scratch() .. "/" .. name
end

test.test("any bytes survive a save and a load", function()
    for _, bytes in ipairs({ "", "a\0b\255\r\n" }) do
        local file = resource.from_data(bytes)
        test.equal(resource.get_size(file), #bytes)
        test.equal(resource.save(file, at("save")), true)
        test.equal(test.read("save"), bytes)
        test.equal(read(at("save")), bytes)
    end
end)

test.test("the script's folder is mounted, also as data/", function()
    test.contains(read("resource_test.lua"), "this very sentence")
    test.equal(read("data/resource_test.lua"), read("resource_test.lua"))
    test.raises('there is a "support.lua"', resource.load, "Support.lua")
end)

test.test("a mod replaces a file until it is unmounted", function()
    test.write("base/hero", "base")
    test.write("mod/hero", "mod")
    test.equal(resource.mount(at("base")), true)
    test.equal(resource.mount(at("mod"), "a passphrase that loose files ignore"), true)
    test.equal(read("hero"), "mod")
    test.equal(resource.unmount(at("mod")), true)
    test.equal(read("hero"), "base")
    test.equal(resource.unmount(at("base")), true)
    test.raises('"hero" was not found', resource.load, "hero")
end)

test.test("failures give false and a message", function()
    test.write("packed/index.pack", "")
    test.equal(test.logs("the index is damaged", resource.mount, at("packed")), false)
    test.equal(test.logs("not mounted", resource.unmount, at("packed")), false)
    local file = resource.from_data("x")
    test.equal(test.logs("does not exist", resource.save, file, at("missing/save")), false)
    resource.destroy(file)
    test.equal(test.logs("argument 1", resource.get_size, file), 0)
end)

test.test("a pack answers loads, listings, require, #include and glTF", function()
    test.write("game/packed_module.lua", "return 42")
    test.write("game/shaders/tint.nsl", "const vec4 TINT = vec4(1.0);")
    test.write("game/shaders/main.nsl", [[
        #include "tint.nsl"
        attribute vec3 position;
        void vertex() { POSITION = vec4(position, 1.0); }
        void fragment() { TARGET0 = TINT; }]])
    test.write("game/models/corners.bin", string.pack("<fffffffff", 0, 0, 0, 1, 0, 0, 0, 1, 0))
    test.write("game/models/triangle.gltf", [=[{
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "corners.bin", "byteLength": 36}]}]=])
    test.equal(resource.pack(at("game"), at("out"), nil, "key"), true)
    test.equal(test.logs("the passphrase is wrong", resource.mount, at("out"), "other"), false)
    test.equal(resource.mount(at("out"), "key"), true)

    test.equal(require("packed_module"), 42)
    natiny.shader.destroy(natiny.shader.load(resource.load("shaders/main.nsl")))
    assert(natiny.mesh.load(resource.load("models/triangle.gltf")) ~= 0)
    test.equal(table.concat(resource.list("shaders"), " "), "main.nsl tint.nsl")
    test.contains(table.concat(resource.list(), " "), "resource_test.lua")
    test.equal(resource.exists("shaders/tint.nsl"), true)
    test.equal(resource.unmount(at("out")), true)
    test.equal(resource.exists("shaders/tint.nsl"), false)
    test.equal(#resource.list("shaders"), 0)
    test.equal(test.logs("does not exist", resource.pack, at("absent"), at("out")), false)
end)

test.test("background loads arrive in order, and know their file", function()
    test.write("first", "one")
    local results = {}
    for i, name in ipairs({ "first", "absent", "first" }) do
        resource.load_async(at(name), function(file)
            results[#results + 1] = file or false
            test.equal(#results, i)
        end)
    end
    test.equal(#results, 0)
    test.logs('absent" was not found', natiny.backend.loop, function()
        if #results == 3 then
            natiny.backend.quit()
        end
    end)
    test.equal(resource.get_data(results[1]), "one")
    test.equal(results[2], false)
    test.raises('first": it is not a PNG', natiny.image.load, results[3])
end)

test.test("a shutdown ends resources, and a mount made before init lasts", function()
    local file = resource.from_data("x")
    resource.shutdown()
    test.equal(test.logs("argument 1", resource.get_size, file), 0)

    natiny.backend.shutdown()
    test.write("early/note", "still here")
    resource.mount(at("early"))
    assert(natiny.backend.init())
    test.equal(read("note"), "still here")
    test.contains(read("data/resource_test.lua"), "this very sentence")
end)

test.finish()
