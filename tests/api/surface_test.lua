-- Surfaces, several targets at once, and the bind stack.

local natiny = require("natiny")
local support = require("support")
local test, equal, logs, within = support.test, support.equal, support.logs, support.within
local material, render, surface = natiny.material, natiny.render, natiny.surface

local OVERWRITE = { blend = material.BLEND_NONE }

local function read(handle)
    return support.take(surface.read_pixels(handle))
end

test("a new surface is transparent black, and keeps what is drawn, upright", function()
    local target = surface.create(6, 4)
    equal(surface.get_width(target), 6)
    equal(surface.get_height(target), 4)
    read(target):expect({ 0, 0, 0, 0 })
    support
        .draw(1, 1, function()
            surface.bind(target, function()
                render.rectangle(1, 0, 2, 1)
            end)
        end)
        :expect(support.BLACK)
    support
        .draw(10, 10, function()
            render.surface(target, 3, 2)
        end)
        :expect(function(x, y)
            return within(x, y, 4, 2, 2, 1) and support.WHITE or support.BLACK
        end)
end)

test("half alpha on an opaque surface stays opaque, and matches drawing directly", function()
    local function scene()
        render.clear(0.2, 0.4, 0.8)
        render.set_color(1, 0.5, 0, 0.5)
        render.circle(8, 8, 6)
        render.set_color(1, 1, 1)
    end
    local target = surface.create(16, 16)
    local through = support.draw(16, 16, function()
        surface.bind(target, scene)
        render.surface(target, 0, 0)
    end)
    equal(select(4, read(target):at(8, 8)), 255)
    assert(through.data == support.draw(16, 16, scene).data)
end)

test("each format keeps what it can of a value", function()
    local used =
        support.material("void fragment() { COLOR = vec4(1000.1, -2.0, 0.2, 1.0); }", OVERWRITE)
    local kept = {
        COLOR = { 255, 0, 51, 255 },
        RGBA8 = { 255, 0, 51, 255 },
        RGBA16F = { 1000, -2, 0.2, 1 }, -- Halves are 0.5 apart near 1000.
        RGBA32F = { 1000.1, -2, 0.2, 1 },
        R32F = { 1000.1, 0, 0, 1 },
    }
    for format, expected in pairs(kept) do
        local target = surface.create(3, 3, surface[format])
        surface.bind(target, function()
            material.bind(used, render.cover)
        end)
        read(target):expect(expected, 1e-4)
        surface.bind(target, function()
            render.clear(0.2, 0, 0, 1)
        end)
        read(target):check(1, 1, { expected[4] == 255 and 51 or 0.2 }, 1e-4)
    end
end)

local sloped = support.material(
    "void fragment() { COLOR = color; DEPTH = uv.x; }",
    { depth = material.DEPTH_ON }
)

test("depth is a texture that samples nearest, with or without colour", function()
    for _, format in ipairs({ surface.COLOR, surface.DEPTH }) do
        local target = surface.create(4, 2, format)
        equal(surface.get_texture(target) ~= 0, format == surface.COLOR)
        local shown =
            support.material("uniform sampler2D far; void fragment() { COLOR = texture(far, uv); }")
        material.set_texture(shown, "far", surface.get_depth(target))
        support
            .draw(16, 2, function()
                surface.bind(target, function()
                    material.bind(sloped, function()
                        render.rectangle(0, 0, 4, 1)
                    end)
                end)
                material.bind(shown, render.cover)
            end)
            :expect(function(x, y)
                return { y < 1 and (x // 4 + 0.5) / 4 * 255 or 255, 0, 0, 255 }
            end, 1)
        support
            .take(natiny.texture.read_pixels(surface.get_depth(target)))
            :check(2, 0, { 0.625 }, 1e-5)
    end
    equal(surface.get_depth(surface.create(1, 1, surface.COLOR, false)), 0)
end)

test(
    "one draw fills four targets of different formats; one it does not write is left alone",
    function()
        local formats = { surface.RGBA8, surface.RGBA16F, surface.RGBA32F, surface.R32F }
        local set = {}
        for slot, format in ipairs(formats) do
            set[slot] = surface.create(4, 1, format, false)
        end
        local all = support.material(
            [[void fragment() {
        TARGET0 = vec4(0.2); TARGET1 = vec4(11.0); TARGET2 = vec4(22.0); TARGET3 = vec4(33.0);
    }]],
            OVERWRITE
        )
        local some = support.material(
            "void fragment() { COLOR = vec4(1.0); TARGET2 = vec4(-1.0); }",
            OVERWRITE
        )
        for _, slot in ipairs({ 0, 3, 1, 2 }) do
            surface.bind(set[slot + 1], slot)
        end
        render.clear(0.4, 0.4, 0.4, 0.4)
        material.bind(all)
        render.rectangle(1, 0, 3, 1)
        material.bind(some)
        render.rectangle(2, 0, 1, 1)
        render.clear_region(3, 0, 1, 1, 0.5)
        surface.unbind()

        local reds = {
            { 102, 51, 255, 128 },
            { 0.4, 11, 11, 0.5 },
            { 0.4, 22, -1, 0.5 },
            { 0.4, 33, 33, 0.5 },
        }
        for slot, expected in ipairs(reds) do
            read(set[slot]):expect(function(x)
                return { expected[math.ceil(x)] }
            end, 1e-3)
        end
    end
)

test("a shader may write more targets than are bound", function()
    local two = support.material(
        "void fragment() { COLOR = vec4(0.0, 1.0, 0.0, 1.0); TARGET1 = vec4(1.0); }"
    )
    support
        .draw(2, 2, function()
            material.bind(two, render.cover)
        end)
        :expect(support.GREEN)
end)

test("sets of targets that cannot work are refused", function()
    local first, other, small = surface.create(4, 4), surface.create(4, 4), surface.create(2, 4)
    logs("slot 1 needs a surface in slot 0", surface.bind, other, 1)
    surface.bind(first, function()
        logs("is 2 by 4, but the one in slot 0 is 4 by 4", surface.bind, small, 1)
        logs("in slot 0 already", surface.bind, first, 1)
        logs("must be from 0 to 3", surface.bind, other, 4)
        surface.bind(other, 2)
        logs("slot 1 has none", render.cover)
    end)
    logs("no surface is bound", surface.unbind)
    support.raises("0 by 4", surface.create, 0, 4)
    support.raises("6 is not a NATINY_FORMAT_", surface.create, 4, 4, 6)
end)

test("a surface cannot be sampled while it is a target, but can while it is suspended", function()
    local outer, inner = surface.create(2, 2), surface.create(2, 2)
    local reader =
        support.material("uniform sampler2D image; void fragment() { COLOR = texture(image, uv); }")
    material.set_texture(reader, "image", surface.get_depth(outer))
    surface.bind(outer, function()
        render.clear(0, 0, 1)
        logs("cannot be sampled while", render.surface, outer, 0, 0)
        logs("cannot be sampled while", material.bind, reader, render.cover)
        surface.bind(inner, function()
            render.surface(outer, 0, 0)
        end)
    end)
    read(inner):expect(support.BLUE)
end)

test(
    "colour and material carry in and come back; scissors only come back; the viewport ends",
    function()
        local inner = surface.create(4, 4)
        local swapped = support.material("void fragment() { COLOR = color.bgra; }")
        support
            .draw(8, 8, function()
                render.set_color(1, 0, 0)
                material.bind(swapped)
                render.scissor_begin(1, 1, 5, 5)
                render.viewport_begin(4, 4, 1, 1)
                surface.bind(inner, function()
                    render.cover()
                    render.set_color(0, 1, 0)
                    material.unbind()
                    render.scissor_begin(0, 0, 1, 1)
                end)
                render.cover()
                render.scissor_end()
                material.unbind()
            end)
            :expect(function(x, y)
                return within(x, y, 1, 1, 5, 5) and support.BLUE or support.BLACK
            end)
        read(inner):expect(support.BLUE)
    end
)

test("64 binds nest, and the 65th is refused", function()
    local nest = {}
    support
        .draw(1, 1, function()
            for depth = 1, 64 do
                nest[depth] = surface.create(1, 1)
                surface.bind(nest[depth])
                render.set_color(depth / 255, 0, 0)
            end
            logs("at most 64 deep", surface.bind, nest[1])
            render.clear(1, 1, 1)
            for _ = 1, 65 do
                surface.unbind()
                render.cover()
            end
        end)
        :expect(support.WHITE)
    for depth = 1, 64 do
        read(nest[depth]):expect({ depth, 0, 0, 255 })
    end
end)

test("surfaces left bound are dropped with their window, and counted", function()
    local one = natiny.window.create("one", 2, 2)
    natiny.window.bind(one)
    surface.bind(surface.create(1, 1))
    surface.bind(surface.create(1, 1))
    logs(
        "window_unbind: 2 surface bind(s) were still open and have been dropped",
        natiny.window.unbind
    )
    logs("nothing is bound", render.cover)
end)

test("a resize keeps the handles and earlier draws; a failed one keeps the pixels", function()
    local target = surface.create(2, 2)
    local color, depth = surface.get_texture(target), surface.get_depth(target)
    support
        .draw(2, 1, function()
            surface.bind(target, render.cover)
            render.texture(color, 0, 0, 1, 1)
            surface.resize(target, 5, 7)
            surface.bind(target, function()
                render.clear(0, 1, 0)
            end)
            logs("0 by 7", surface.resize, target, 0, 7)
            render.texture(color, 1, 0, 1, 1)
        end)
        :expect(function(x)
            return x < 1 and support.WHITE or support.GREEN
        end)
    equal(surface.get_texture(target), color)
    equal(natiny.texture.get_height(depth), 7)
    logs("belongs to a surface", natiny.texture.destroy, color)
    surface.destroy(target)
    equal(logs("was destroyed", natiny.texture.get_width, color), 0)
end)

test("a surface destroyed while bound takes no more draws", function()
    local target = surface.create(2, 2)
    support
        .draw(2, 2, function()
            surface.bind(target, function()
                render.cover()
                surface.destroy(target)
                logs("destroyed while it was bound", render.cover)
            end)
        end)
        :expect(support.BLACK)
end)

test("multisampling averages coverage, across passes and with depth", function()
    local target, between = surface.create(4, 2), surface.create(1, 1)
    logs("depth-only", surface.set_samples, surface.create(1, 1, surface.DEPTH), 4)
    surface.set_samples(target, 4)
    equal(surface.get_samples(target), 4)
    surface.bind(target, function()
        render.clear()
        material.bind(sloped, function()
            render.rectangle(0, 0, 1.5, 2)
        end)
        surface.bind(between, render.cover)
        render.rectangle(1.5, 1, 1, 1) -- Its samples are the other half of pixel 1.
    end)
    local levels = { { 255, 128, 0, 0 }, { 255, 255, 128, 0 } }
    read(target):expect(function(x, y)
        return { levels[math.ceil(y)][math.ceil(x)] }
    end, 1)
    support.draw(1, 1, function()
        logs(
            "multisampled surface cannot be sampled",
            render.texture,
            surface.get_depth(target),
            0,
            0,
            1,
            1
        )
    end)
end)

test("a clear reaches every one of several multisampled surfaces", function()
    for count = 2, 4 do
        local set = {}
        for slot = 1, count do
            set[slot] = surface.create(2, 2, slot % 2 == 1 and surface.RGBA8 or surface.RGBA16F)
            surface.set_samples(set[slot], 4)
            surface.bind(set[slot], slot - 1)
        end
        render.clear(2, 0.2, 0, 1)
        surface.unbind()
        for slot, target in ipairs(set) do
            read(target):expect(slot % 2 == 1 and { 255, 51, 0, 255 } or { 2, 0.2, 0, 1 }, 1e-3)
        end
    end
end)

test("a shader that writes DEPTH draws in order where there is no depth", function()
    local source = "void fragment() { COLOR = color; DEPTH = color.g; }"
    local tested = support.material(source, { depth = material.DEPTH_ON })
    local untested = support.material(source)
    local function near_then_far()
        render.set_color(1, 0, 0)
        render.cover()
        render.set_color(0, 1, 0)
        render.cover()
    end
    local flat = surface.create(2, 2, surface.COLOR, false)
    support
        .draw(2, 2, function()
            surface.bind(flat, function()
                material.bind(tested, near_then_far)
            end)
            material.bind(untested, near_then_far)
        end)
        :expect(support.GREEN)
    read(flat):expect(support.GREEN)
end)

support.finish()
