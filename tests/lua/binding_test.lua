-- The real API's Lua forms and its callbacks, run by the player on the backend that draws nothing.

package.path = arg[1] .. "/?.lua"
local natiny = require("natiny")
local suite = require("suite")

local test, equal, contains, raises = suite.test, suite.equal, suite.contains, suite.raises
local backend, font, image = natiny.backend, natiny.font, natiny.image
local render, resource, window = natiny.render, natiny.resource, natiny.window

---Runs frames until `done` says so. The limit only keeps a failure from hanging the test.
local function loop_until(done)
    local deadline = os.time() + 60
    backend.loop(function()
        if done() or os.time() > deadline then
            backend.quit()
        end
    end)
end

test("the module adds no globals", function()
    equal(rawget(_G, "natiny"), nil)
    local parts = { natiny.VERSION_MAJOR, natiny.VERSION_MINOR, natiny.VERSION_PATCH }
    equal(natiny.VERSION, table.concat(parts, "."))
end)

test("backends go by constant or by name", function()
    equal(backend.get_current(), backend.AUTO)
    for _, name in ipairs({ "d3d12", "vulkan", "opengl", "metal", "webgpu", "none" }) do
        equal(backend.get_name(name), backend.get_name(backend[name:upper()]))
        equal(backend.get_available(name), backend.get_available(backend[name:upper()]))
    end
    equal(backend.get_name("vulkan"), "Vulkan")
    equal(backend.get_available("glide"), false)
    equal(natiny.get_error(), "")
    equal(backend.init("glide"), false)
    contains(natiny.get_error(), 'backend_init: "glide" is not a backend')
    raises("number or string expected", backend.init, {})

    equal(backend.init("none"), true)
    local current, name = backend.get_current()
    equal(current, backend.NONE)
    equal(name, backend.get_name(current))
end)

test("making something raises on failure, except for a window", function()
    local junk = resource.from_data("junk")
    raises("resource_load: ", resource.load, "absent.png")
    raises("texture_create: ", natiny.texture.create, junk)
    raises("image_load: ", image.load, junk)
    raises("font_create: ", font.create, junk, 12)
    raises("texture_update: ", natiny.texture.update, 0, junk)
    equal(window.create("Bad", -1, 10), 0)
    equal(window.create("Bad", 0 / 0, 10), 0)
    equal(resource.save(junk, "/absent/folder/file"), false)
end)

test("getters on a dead handle give their defaults", function()
    local dead = font.create_builtin()
    equal(font.get_size(dead), 16.0)
    font.destroy(dead)
    equal(font.get_size(dead), 0.0)
    equal(font.get_atlas(dead), nil)
    equal(font.get_fallback(dead), nil)
    equal(select("#", font.get_glyph(dead, "A")), 1)
    equal(font.get_glyph(dead, "A"), nil)
    equal(window.get_alive(dead), false)
    equal(resource.get_data(dead), nil)
    equal(resource.get_size(-1), 0)
end)

test("fonts take characters as strings, and nil for no fallback", function()
    local first, second = font.create_builtin(20), font.create_builtin(30)
    equal(font.has_glyph(first, "é"), true)
    equal(font.has_glyph(first, "中"), false)
    equal(select("#", font.get_glyph(first, "Wide")), 10)
    equal(font.get_glyph(first, "Wide"), (font.get_glyph(first, 87)))
    equal(select(3, font.measure_wrapped(first, "one two\nthree")), 2)
    font.set_fallback(first, second)
    equal(font.get_fallback(first), second)
    font.set_fallback(first, nil)
    equal(font.get_fallback(first), nil)
end)

test("pixels and bytes come back as they went in", function()
    local picture = image.create(2, 1)
    image.set_pixel(picture, 1.9, 0.9, 1, 0, 1)
    equal(image.get_data(picture), "\0\0\0\0\255\0\255\255")
    equal(table.concat({ image.get_pixel(picture, 1, 0) }, " "), "1.0 0.0 1.0 1.0")
    equal(resource.get_data(resource.from_data("a\0b")), "a\0b")
    equal(resource.get_data(resource.from_data("")), "")
end)

local screen = window.create("Binding", 64, 64)

test("callback forms leave nothing bound after an error", function()
    natiny.clear_error()
    for _ = 1, 100 do
        raises("deep", window.bind, screen, function()
            render.viewport_begin(0.5, 0.5, 32, 32, function()
                render.scissor_begin(1, 1, 8.5, 8.5, function()
                    error("deep")
                end)
            end)
        end)
    end
    window.set_scale_mode(screen, window.SCALE_MODE_PIXELS)
    equal(natiny.get_error(), "")
end)

test("an error ends the loop, is raised from it, and the loop can run again", function()
    local thrown, frames = {}, 0
    local _, caught = pcall(backend.loop, function(dt)
        equal(math.type(dt), "float")
        frames = frames + 1
        if frames == 3 then
            window.bind(screen)
            error(thrown)
        end
    end)
    equal(caught, thrown)
    equal(frames, 3)
    loop_until(function()
        frames = frames + 1
        return frames == 5
    end)
    equal(frames, 5)
end)

test("the loop's error has the traceback of where it happened", function()
    local function culprit()
        error("mistake")
    end
    local _, traceback = xpcall(backend.loop, debug.traceback, function()
        culprit()
    end)
    contains(traceback, "in upvalue 'culprit'")
    equal(select(2, traceback:gsub("stack traceback", "")), 1)
end)

test("coroutines run inside frames and can hold the loop, but cannot yield out of it", function()
    local steps = 0
    local step = coroutine.wrap(function()
        for _ = 1, 3 do
            window.bind(screen, render.clear)
            steps = steps + 1
            coroutine.yield(false)
        end
        return true
    end)
    coroutine.wrap(loop_until)(step)
    equal(steps, 3)
    raises("attempt to yield", coroutine.wrap(backend.loop), coroutine.yield)
end)

test("a loop inside the loop is refused, and the outer one carries on", function()
    local inner, loaded = 0, false
    loop_until(function()
        backend.loop(function()
            inner = inner + 1
        end)
        resource.load_async("binding_test.lua", function()
            loaded = true
        end)
        return loaded
    end)
    equal(inner, 0)
    equal(loaded, true)
end)

test("a load's callback gets a resource or nil, even if its coroutine is gone", function()
    local results = {}
    coroutine.wrap(function()
        for i, path in ipairs({ "binding_test.lua", "absent", "", "a\0b" }) do
            resource.load_async(path, function(...)
                results[i] = table.pack(...)
            end)
        end
    end)()
    collectgarbage()
    loop_until(function()
        return results[1] and results[2] and results[3] and results[4]
    end)
    contains(resource.get_data(results[1][1]), "this very sentence")
    for i = 2, 4 do
        equal(results[i].n, 1)
        equal(results[i][1], nil)
    end
end)

---Starts a load. Returns a table that says if its callback has run, and holds that weakly.
local function watch_load()
    local watch = setmetatable({ called = false }, { __mode = "v" })
    local function callback()
        watch.called = true
    end
    watch.callback = callback
    resource.load_async("binding_test.lua", callback)
    return watch
end

test("a callback is released once it has run", function()
    local watch = watch_load()
    collectgarbage()
    equal(type(watch.callback), "function")
    loop_until(function()
        return watch.called
    end)
    collectgarbage()
    equal(watch.callback, nil)
end)

test("an error in a load's callback ends the loop before the frame", function()
    local failed, late = false, false
    resource.load_async("binding_test.lua", function()
        failed = true
        error("in the callback")
    end)
    raises("in the callback", loop_until, function()
        late = failed
    end)
    equal(late, false)
end)

test("a shutdown releases the callbacks that are pending, and never calls them", function()
    for _, shutdown in ipairs({ resource.shutdown, backend.shutdown }) do
        local dropped = watch_load()
        shutdown()
        collectgarbage()
        equal(dropped.callback, nil)

        assert(backend.init("none"))
        local later = watch_load()
        loop_until(function()
            return later.called
        end)
        equal(dropped.called, false)
    end
end)

suite.finish()
