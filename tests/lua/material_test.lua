-- Lua's forms of the shader, material and surface calls, on the backend that draws nothing.

package.path = arg[1] .. "/?.lua"
local natiny = require("natiny")
local suite = require("suite")

local test, equal, contains, raises = suite.test, suite.equal, suite.contains, suite.raises
local material, render, surface = natiny.material, natiny.render, natiny.surface

assert(natiny.backend.init("none"))
local window = natiny.window.create("Materials", 64, 64)
local shader = natiny.shader.load(natiny.resource.from_data([[
    attribute vec3 position;
    uniform mat4 turn;
    uniform vec4 tint;
    uniform float weights[3];
    uniform sampler2D pattern;
    void vertex() { POSITION = turn * vec4(position, 1.0); }
    void fragment() { COLOR = tint * weights[2] * texture(pattern, vec2(0.0)); }
]]))

test("a shader that does not compile raises the compiler's message", function()
    local broken = natiny.resource.from_data("void vertex() { POSITION = unheard_of; }")
    raises("unheard_of", natiny.shader.load, broken)
    raises("shader_reload: ", natiny.shader.reload, shader, broken)
    raises("material_create: ", material.create, 0, "tag")
    raises("surface_create: ", surface.create, 0, 0)
end)

test("a material is made with no tag, one, or a list", function()
    equal(material.has_tag(material.create(shader), "a"), false)
    equal(material.has_tag(material.create(shader, nil, "a"), "a"), false)
    equal(material.has_tag(material.create(shader, {}), "a"), false)
    equal(material.has_tag(material.create(shader, "a"), "a"), true)
    local both = material.create(shader, { "a", "b" })
    equal(material.has_tag(both, "a") and material.has_tag(both, "b"), true)
    equal(material.has_tag(both, "c"), false)
    raises("string or table expected", material.create, shader, true)
    raises("entry 2 must be a string", material.create, shader, { "a", {} })
end)

test("the setters take tables, and leave out what has a default", function()
    local made = material.create(shader)
    natiny.clear_error()
    material.set_constant(made, "tint", 1)
    material.set_matrix(made, "turn", { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 })
    material.set_floats(made, "weights", { 0.5, 1, 2 })
    material.set_texture(made, "pattern")
    material.set_wrap(made, "pattern", material.WRAP_MIRROR)
    material.set_state(made, { depth = material.DEPTH_OFF })
    equal(natiny.get_error(), "")

    material.set_ints(made, "weights", { 1, 2, 3, 4 })
    contains(natiny.get_error(), "material_set_ints: ")
    raises("16 entries expected, got 2", material.set_matrix, made, "turn", { 1, 2 })
end)

test("a surface is bound with or without a slot, and drawn at its own size", function()
    local first, second = surface.create(8, 8), surface.create(8, 8, surface.RGBA16F, false)
    equal(surface.get_depth(first) ~= 0, true)
    equal(surface.get_depth(second), 0)
    natiny.clear_error()
    natiny.window.bind(window, function()
        surface.bind(first, render.clear)
        surface.bind(first, 0, render.clear)
        surface.bind(first)
        surface.bind(second, 1, render.clear)
        raises("stop", surface.bind, first, function()
            material.bind(material.create(shader), function()
                error("stop")
            end)
        end)
        render.surface(first, 1, 2)
    end)
    equal(natiny.get_error(), "")
end)

suite.finish()
