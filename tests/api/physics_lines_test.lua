-- The debug drawing of the physics world.

local natiny = require("natiny")
local support = require("support")
local physics, entity, camera = natiny.physics, natiny.entity, natiny.camera

support.test("a collider is outlined in its colour, and the draw colour stays", function()
    physics.init()
    physics.cube(21)
    local eye = camera.create()
    camera.set_orthographic(eye, 40)
    entity.set_position(eye, entity.SPACE_WORLD, 0, 0, 50)
    local picture = support.draw(40, 40, function()
        natiny.render.set_color(1, 0, 0, 1)
        camera.bind(eye, natiny.render.physics)
        natiny.render.rectangle(0, 0, 2, 2)
    end)
    for _, edge in ipairs({ { 9, 20 }, { 30, 20 }, { 20, 9 }, { 20, 30 } }) do
        picture:check(edge[1], edge[2], { 51, 255, 77 }, 1)
    end
    picture:check(20, 20, support.BLACK)
    picture:check(1, 1, support.RED)
end)

support.finish()
