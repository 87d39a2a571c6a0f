-- Colours and matrices, handed to the functions that draw.

local natiny = require("natiny")
local support = require("support")

local color, render = natiny.color, natiny.render

support.test("one colour stands for r, g, b and a", function()
    local picture = support.draw(3, 1, function()
        render.clear(color.parse("#123"))
        render.clear_region(1, 0, 1, 1, { 0, 1, 0, 1 })
        render.set_color(color.parse("tomato"))
        render.rectangle(2, 0, 1, 1)
    end)
    picture:check(0, 0, { 0x11, 0x22, 0x33, 255 })
    picture:check(1, 0, support.GREEN)
    picture:check(2, 0, { 255, 99, 71, 255 })
end)

support.test("a shader applies a matrix as mat4 does", function()
    local material = support.material([[
        uniform mat4 place;
        void fragment() { COLOR = place * vec4(0.2, 0.0, 0.0, 1.0); }
    ]])
    local turn = natiny.quat.from_euler(0, 0, 90)
    local place = natiny.mat4.compose({ 1, 0, 0.4 }, turn, { 3, 1, 1 })
    natiny.material.set_matrix(material, "place", place)
    local picture = support.draw(1, 1, function()
        natiny.material.bind(material, function()
            render.rectangle(0, 0, 1, 1)
        end)
    end)
    picture:check(0, 0, { 255, 153, 102, 255 }, 1)
end)

support.finish()
