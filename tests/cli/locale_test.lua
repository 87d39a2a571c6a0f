-- A game may choose a locale that writes numbers with a comma. The engine must not mind.

local suite = require("suite")
local tool = require("tool")

suite.test("settings, shaders, models and saves read the same in a German locale", function()
    suite.equal(suite.run("localedef -i de_DE -f ISO-8859-1 ./comma"), 0)
    suite.write("wedge.obj", "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n")
    suite.write("blue.nsl", [[
attribute vec3 position;
void vertex() { POSITION = vec4(position.xy * 2.5 - 1.0, 0.5, 1.0); }
void fragment() { COLOR = vec4(0.2, 0.4, 0.6, 1.0); }
]])
    suite.write("game.lua", [[
assert(os.setlocale("comma") and tostring(0.5) == "0,5")
local natiny = require("natiny")
assert(natiny.backend.init() and natiny.save.set_game("Comma") and natiny.save.write("n", 0.25))
local window = natiny.window.create("", 8, 8)
local wedge = natiny.mesh.load("wedge.obj")
local blue = natiny.material.create(natiny.shader.load("blue.nsl"))
natiny.backend.loop(function(dt)
    natiny.window.bind(window, function()
        natiny.camera.bind(natiny.camera.create())
        natiny.material.bind(blue, function() natiny.render.mesh(wedge) end)
    end)
    local _, green = natiny.image.get_pixel(natiny.window.read_pixels(window), 1, 6)
    print(dt, select(4, natiny.mesh.get_bounds(wedge)), natiny.save.read("n"), green * 255 // 1)
end)
]])
    local variables = 'LOCPATH="$PWD" XDG_DATA_HOME="$PWD" NATINY_BACKEND=opengl '
    local options = " --headless --frames 1 --fixed-dt 0.125 game.lua"
    local _, output, errors = suite.run(variables .. tool.player .. options)
    suite.equal(errors .. output, "0,125\t1,5\t0,25\t102,0\n")
end)

suite.finish()
