-- Live reload of each kind of asset, through real changes to real files.

local natiny = require("natiny")
local files = require("files")
local support = require("support")
local test, equal = support.test, support.equal

assert(natiny.resource.mount(support.scratch()))
natiny.reload.set_enabled(true)
local window = natiny.window.create("reload", 200, 200)

---Runs two frames, 50 ms apart: all that a save may need, however busy the machine is.
local function settle(draw)
    local frames = 0
    os.execute("sleep 0.05")
    natiny.backend.loop(function()
        frames = frames + 1
        natiny.window.bind(window, draw or natiny.render.clear)
        if frames == 2 then
            return natiny.backend.quit()
        end
        os.execute("sleep 0.05")
    end)
    return support.take(natiny.window.read_pixels(window))
end

local function make(create, path, ...)
    local resource = natiny.resource.load(path)
    local object = create(resource, ...)
    natiny.resource.destroy(resource)
    return object
end

local function expect_fault(part)
    support.contains(natiny.get_error(), part)
    natiny.clear_error()
end

local function pixels(texture)
    return support.take(natiny.texture.read_pixels(texture))
end

test("a texture follows a save in place, by renaming, and by deleting first", function()
    files.picture("a.png", 1, "red")
    local texture, twin = make(natiny.texture.create, "a.png"), make(natiny.texture.create, "a.png")
    files.picture("a.png", 2, "lime")
    settle()
    pixels(texture):expect(support.GREEN)
    equal(natiny.texture.get_width(twin), 2)

    files.picture("a.tmp", 2, "blue")
    support.run("touch -r a.png a.tmp && mv a.tmp a.png")
    settle()
    pixels(texture):expect(support.BLUE)

    support.run("mv a.png a.png~")
    settle()
    pixels(texture):expect(support.BLUE)
    files.picture("a.png", 2, "white")
    settle()
    pixels(texture):expect(support.WHITE)
end)

test("a broken save keeps the last good picture, until it is fixed", function()
    files.picture("b.png", 1, "red")
    local texture = make(natiny.texture.create, "b.png")
    support.run("head -c 30 b.png >cut && cat cut >b.png")
    settle()
    expect_fault('cannot decode "b.png"')
    pixels(texture):expect(support.RED)
    files.picture("b.png", 1, "blue")
    settle()
    pixels(texture):expect(support.BLUE)
end)

test("an object that was destroyed, or filled from elsewhere, no longer follows", function()
    files.picture("c.png", 1, "red")
    files.picture("d.png", 1, "lime")
    natiny.texture.destroy(make(natiny.texture.create, "c.png"))
    local in_its_slot = support.texture(1, 1, support.WHITE)
    local moved = make(natiny.texture.create, "c.png")
    natiny.texture.update(moved, natiny.resource.load("d.png"))
    files.picture("c.png", 1, "blue")
    settle()
    pixels(in_its_slot):expect(support.WHITE)
    pixels(moved):expect(support.GREEN)
end)

test("a shader follows its file and its includes, even one that it has only just named", function()
    support.write("tint.nsl", "const vec4 tint = vec4(1, 0, 0, 1);")
    files.shader("a.nsl", "COLOR = tint;", '#include "tint.nsl"')
    local material = natiny.material.create(make(natiny.shader.load, "a.nsl"))
    local function draw()
        natiny.material.bind(material, natiny.render.cover)
    end
    support.write("tint.nsl", "const vec4 tint = vec4(0, 1, 0, 1);")
    settle(draw):expect(support.GREEN)

    files.shader("a.nsl", "COLOR = tint;", '#include "new.nsl"')
    settle(draw):expect(support.GREEN)
    expect_fault("new.nsl")
    support.write("new.nsl", "const vec4 tint = vec4(0, 0, 1, 1);")
    settle(draw):expect(support.BLUE)
end)

test("a mesh follows its file, and the picture that its material names", function()
    files.picture("paint.png", 1, "red")
    support.write("card.mtl", "newmtl paint\nmap_Kd paint.png\n")
    files.triangle("card.obj", 1)
    local mesh = make(natiny.mesh.load, "card.obj")
    files.triangle("card.obj", 5)
    settle()
    equal(select(5, natiny.mesh.get_bounds(mesh)), 5.0)
    files.picture("paint.png", 1, "blue")
    settle()
    pixels(natiny.mesh.get_part_texture(mesh, 0)):expect(support.BLUE)
end)

test("a clip follows its file, decoded or streamed", function()
    files.sound("a.wav", 1)
    local clips = { make(natiny.clip.load, "a.wav"), make(natiny.clip.load_streamed, "a.wav") }
    files.sound("a.wav", 2)
    settle()
    equal(natiny.clip.get_duration(clips[1]), 2.0)
    equal(natiny.clip.get_duration(clips[2]), 2.0)
end)

test("a font follows its file, and keeps its size", function()
    files.font("a.ttf")
    local font = make(natiny.font.create, "a.ttf", 40)
    local before = natiny.font.measure_text(font, "Natiny")
    files.font("a.ttf", true)
    settle()
    support.near(natiny.font.measure_text(font, "Natiny"), before / 2, 0.1)
    equal(natiny.font.get_size(font), 40.0)
end)

test("what a state preloaded follows too", function()
    files.picture("e.png", 1, "red")
    local level, saved = {}, nil
    function level:preload()
        natiny.state.load_texture(self, "texture", "e.png")
    end
    function level:tick()
        saved = saved or files.picture("e.png", 3, "red") or 0
        saved = saved + 1
        self.width = natiny.texture.get_width(self.texture)
        local next_step = saved == 3 and natiny.backend.quit or os.execute
        next_step("sleep 0.05")
    end
    natiny.state.run(window, level)
    equal(level.width, 3)
end)

test("a game hears once of each save of a file that it watches, while reloading is on", function()
    local heard = {}
    support.write("level.txt", "one")
    natiny.reload.watch("level.txt", function(path)
        heard[#heard + 1] = natiny.resource.get_data(natiny.resource.load(path))
    end)
    settle()
    support.write("level.txt", "two")
    settle()
    settle()
    natiny.reload.set_enabled(false)
    support.write("level.txt", "three")
    settle()
    equal(table.concat(heard, " "), "two")
end)

support.finish()
