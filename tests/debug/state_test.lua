-- States: the order of their functions, changes at the frame's end, and preloading.

local natiny = require("natiny")
local files = require("files")
local support = require("support")
local test, equal, state = support.test, support.equal, natiny.state

local window = natiny.window.create("states", 30, 20)
local calls

---Returns a state that notes each call, and then does what `extra` has under that name.
local function noisy(name, extra)
    local made = { name = name }
    for _, method in ipairs({ "preload", "init", "event", "tick", "draw", "loaded", "destroy" }) do
        made[method] = function(self, argument)
            calls[#calls + 1] = name .. "." .. method
            return extra and extra[method] and extra[method](self, argument)
        end
    end
    return made
end

---Runs states under a script, and returns the calls that were noted.
local function play(first, script)
    calls = {}
    natiny.test.run(script)
    state.run(window, first)
    return table.concat(calls, " ")
end

local function frame()
    calls = {}
    natiny.test.wait()
    return table.concat(calls, " ")
end

local function await(condition)
    while not condition() do
        natiny.test.wait()
    end
end

test("a state preloads, starts, ticks and draws in each frame, and is destroyed", function()
    local all = play(noisy("a"), function()
        natiny.test.wait(2)
    end)
    equal(all, "a.preload a.init a.tick a.draw a.tick a.draw a.destroy")
    equal(state.get_count(), 0)
end)

test("events and ticks go down the stack as far as is allowed, and drawing comes up", function()
    for below = 0, 7 do
        play(noisy("a"), function()
            state.push(noisy("b"), below)
            state.push(noisy("c"), 7)
            equal(frame(), "a.tick a.draw b.preload b.init c.preload c.init")
            natiny.test.type("x")
            local function only(bit, text)
                return below & bit > 0 and text or ""
            end
            equal(
                frame(),
                ("c.event b.event %sc.tick b.tick %s%sb.draw c.draw"):format(
                    only(state.EVENTS_BELOW, "a.event "),
                    only(state.TICK_BELOW, "a.tick "),
                    only(state.DRAW_BELOW, "a.draw ")
                )
            )
        end)
    end
end)

test("events come in order, as event.get_at gives them, and can be kept from below", function()
    local heard = ""
    local function pick(_, event)
        for key, value in pairs(natiny.event.get_at(#heard)) do
            equal(event[key], value)
        end
        heard = heard .. event.text
        return event.text == "y"
    end
    play(noisy("a"), function()
        state.push(noisy("b", { event = pick }), state.EVENTS_BELOW)
        frame()
        natiny.test.type("xyz")
        equal(frame(), "b.event a.event b.event b.event a.event b.tick b.draw")
    end)
    equal(heard, "xyz")
end)

test("changes wait for the end of the frame, and are made in order", function()
    local ending = play(noisy("a"), function()
        state.push(noisy("b", { tick = state.pop }))
        frame()
        equal(frame(), "b.tick a.draw b.draw b.destroy")
        state.push(noisy("c"))
        state.swap(noisy("d"))
        equal(frame(), "a.tick a.draw c.preload c.init d.preload c.destroy d.init")
        equal(state.get_name(1), "d")
        state.switch(noisy("e"))
        state.push(noisy("f"))
        equal(
            frame(),
            "d.tick a.draw d.draw e.preload d.destroy a.destroy e.init f.preload f.init"
        )
        calls = {}
    end)
    equal(ending, "f.destroy e.destroy")
end)

test("a pause stops ticks but not drawing, and a step is one tick", function()
    play(noisy("a"), function()
        natiny.debug.set_paused(true)
        equal(frame(), "a.draw")
        natiny.debug.step()
        equal(frame(), "a.tick a.draw")
        equal(frame(), "a.draw")
        natiny.debug.set_paused(false)
    end)
end)

test("mistakes are reported, and the stack stays whole", function()
    support.logs("no states are running", state.push, {})
    play({}, function()
        support.logs("not a mask", state.push, {}, 8)
        support.logs("running already", state.run, window, {})
        state.pop()
        frame()
        support.contains(natiny.get_error(), "there is no sub-state")
        for _ = 1, 64 do
            state.push({})
        end
        frame()
        support.contains(natiny.get_error(), "at most 64 states")
        equal(state.get_count(), 64)
        natiny.clear_error()
    end)
    support.raises("boom", state.run, window, { tick = load("error('boom')") })
    support.raises('"draw" must be a function', state.run, window, { draw = 1 })
    equal(state.get_count(), 0)
end)

-- ---- Preloading

files.picture("red.png", 1, "red")
files.picture("large.png", 1500, "lime")
files.shader("flat.nsl", "COLOR = color;")
files.sound("second.wav", 1)
files.triangle("card.obj", 3)
files.font("font.ttf")
support.write("card.mtl", "newmtl paint\nmap_Kd red.png\n")
support.write("note.txt", "hello")
support.write("broken.png", "not a picture")
assert(natiny.resource.mount(support.scratch()))

test("every kind of file is there by init, and goes after destroy", function()
    local level = {}
    function level:preload()
        state.load_texture(self, "texture", "red.png")
        state.load_mesh(self, "mesh", "card.obj")
        state.load_clip(self, "clip", "second.wav")
        state.load_shader(self, "shader", "flat.nsl")
        state.load_font(self, "font", "font.ttf", 31)
        state.load_resource(self, "note", "note.txt")
        equal(self.texture, nil)
    end
    function level:init()
        support.take(natiny.texture.read_pixels(self.texture)):expect(support.RED)
        equal(select(5, natiny.mesh.get_bounds(self.mesh)), 3.0)
        equal(natiny.clip.get_duration(self.clip), 1.0)
        natiny.material.destroy(natiny.material.create(self.shader))
        equal(natiny.font.get_size(self.font), 31.0)
        natiny.backend.quit()
    end
    function level:destroy()
        self.text = natiny.resource.get_data(self.note)
    end
    state.run(window, level)
    equal(level.text, "hello")
    support.logs("was destroyed", natiny.texture.get_width, level.texture)
end)

test("the old state stands still behind a loading screen whose progress rises to 1", function()
    local seen = {}
    local level = noisy("b", {
        preload = function(self)
            for i = 1, 3 do -- Each is more than a frame takes on.
                state.load_texture(self, i, "large.png")
            end
        end,
    })
    function level.loading(_, progress)
        local thirds = math.floor(progress * 3 + 0.5)
        seen[#seen + 1] = thirds > 0 and thirds ~= seen[#seen] and thirds or nil
    end
    play(noisy("a"), function()
        state.switch(level)
        frame()
        calls = {}
        await(function()
            return state.get_name(0) == "b"
        end)
        equal(table.concat(calls, " "), "a.destroy b.init")
    end)
    equal(table.concat(seen, " "), "1 2 3")
end)

test("the built-in loading screen is a bar across the middle third", function()
    local level = {}
    function level:preload()
        state.load_texture(self, 1, "red.png")
    end
    level.init = natiny.backend.quit
    state.run(window, level)
    local picture = support.take(natiny.window.read_pixels(window))
    picture:check(10, 10, support.WHITE)
    picture:check(19, 10, support.WHITE)
    assert(picture:at(20, 10) < 40)
end)

test("files asked for later arrive in the background, and a failure is only logged", function()
    local level = noisy("a", {
        init = function(self)
            state.load_texture(self, "bad", "broken.png")
            state.load_texture(self, "good", "red.png")
        end,
    })
    local all = play(level, function()
        await(function()
            return level.good
        end)
    end)
    support.contains(all, "a.loaded a.tick")
    equal(select(2, all:gsub("loaded", "")), 1)
    equal(level.bad, nil)
    support.contains(natiny.get_error(), 'state_load_texture: cannot decode "broken.png"')
    natiny.clear_error()
end)

test("a preload that fails is raised, and its state never starts", function()
    calls = {}
    local level = noisy("a", {
        preload = function(self)
            state.load_texture(self, 1, "red.png")
            state.load_clip(self, 2, "missing.ogg")
        end,
    })
    support.raises('"missing.ogg" was not found', state.run, window, level)
    equal(table.concat(calls, " "), "a.preload")
    equal(level[1], nil)
end)

test("a state that switches to itself is destroyed with its old files", function()
    local level, seen = {}, {}
    function level:preload()
        state.load_texture(self, "texture", "red.png")
    end
    function level:init()
        seen[#seen + 1] = self.texture
        local next_step = #seen == 1 and state.switch or natiny.backend.quit
        next_step(self)
    end
    level.destroy = function(self)
        seen[#seen + 1] = self.texture
    end
    state.run(window, level)
    assert(seen[1] == seen[2] and seen[2] ~= seen[3] and seen[3] == seen[4])
end)

support.finish()
