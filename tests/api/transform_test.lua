-- The transform stack, the 2D camera, the value for shaders, and many sprites in one call.

local natiny = require("natiny")
local support = require("support")
local test, render, draw, near = support.test, natiny.render, support.draw, support.near
local BLACK, WHITE, within = support.BLACK, support.WHITE, support.within

local function box(left, top, width, height)
    return function(x, y)
        return within(x, y, left, top, width, height) and WHITE or BLACK
    end
end

local function check_pair(wanted_x, wanted_y, x, y)
    near(x, wanted_x, 1e-3)
    near(y, wanted_y, 1e-3)
end

local function charted(x, y)
    return { x // 1 * 30, y // 1 * 60, 255, 255 }
end

local chart = support.texture(8, 4, charted)

test("the latest step happens first, and none costs a draw call", function()
    local picture, calls = draw(32, 32, function()
        render.push(function()
            render.translate(20, 4)
            render.rotate(90)
            render.scale(2, 3)
            render.rectangle(1, 1, 4, 2)
            check_pair(17, 6, render.local_to_screen(1, 1))
            check_pair(1, 1, render.screen_to_local(17, 6))
            render.shear(2, 0)
            check_pair(17, 10, render.local_to_screen(1, 1))
        end)
        render.rectangle(11, 14, 6, 2)
    end)
    picture:expect(box(11, 6, 6, 10))
    support.equal(calls, 1)
end)

test("every kind of draw follows the transform", function()
    local font = natiny.font.create_builtin(12)
    local surface = natiny.surface.create(4, 4)
    natiny.surface.bind(surface, 0, function()
        render.clear(0, 1, 0)
    end)
    local function picture(x, y, shift_x, shift_y)
        return draw(64, 48, function()
            render.translate(shift_x, shift_y)
            render.circle(x + 6, y + 6, 5)
            render.line(x, y + 14, x + 20, y + 19, 2)
            render.polygon({ x + 14, y, x + 24, y + 3, x + 17, y + 9 })
            render.texture(chart, x + 30, y, 8, 4)
            render.sprite(chart, x + 34, y + 10)
            render.sprites(chart, { x = { x + 44 }, y = { y + 10 } })
            render.region(chart, 1, 1, 3, 2, x + 40, y)
            render.surface(surface, x + 46, y)
            render.text(font, x, y + 22, "moved")
        end).data
    end
    assert(picture(0, 0, 8, 4) == picture(8, 4, 0, 0))
end)

test("cover, scissors and clears ignore the transform", function()
    draw(16, 16, function()
        render.translate(100, 100)
        render.scissor_begin(2, 2, 8, 4, render.cover)
        render.clear_region(2, 6, 8, 3, 1, 1, 1)
    end):expect(box(2, 2, 8, 7))
end)

test("a surface starts with no transform, and the window's comes back", function()
    local surface = natiny.surface.create(4, 4)
    draw(16, 16, function()
        render.push()
        render.translate(5, 6)
        natiny.surface.bind(surface, 0, function()
            support.logs("no transform has been pushed", render.pop)
            render.rectangle(0, 0, 2, 3)
            render.push()
            render.scale(9)
        end)
        render.surface(surface, 0, 0)
        render.pop()
        check_pair(1, 2, render.local_to_screen(1, 2))
        render.scale(3) -- The next bind forgets it.
    end):expect(box(5, 6, 2, 3))
    check_pair(1, 2, render.local_to_screen(1, 2))
end)

test("a camera puts its point where it says, and its inverse undoes it", function()
    local camera = { x = 100, y = 50, screen_x = 16, screen_y = 8, zoom = 2, rotation = 90 }
    check_pair(16, 8, natiny.camera2d.world_to_screen(camera, 100, 50))
    check_pair(16, 2, natiny.camera2d.world_to_screen(camera, 103, 50))
    check_pair(103, 50, natiny.camera2d.screen_to_world(camera, 16, 2))
    check_pair(7, 9, natiny.camera2d.screen_to_world({}, 7, 9))
    draw(32, 16, function()
        natiny.camera2d.bind(camera, function()
            render.rectangle(100, 50, 3, 5)
            local x, y, w, h = render.get_visible_area()
            check_pair(96, 42, x, y)
            check_pair(8, 16, w, h)
        end)
        render.viewport_begin(4, 4, 20, 10)
        render.scissor_begin(2, 3, 50, 5)
        local x, y, w, h = render.get_visible_area()
        check_pair(2, 3, x, y)
        check_pair(18, 5, w, h)
    end):expect(box(16, 2, 10, 6))
end)

test("bad transforms are reported and change nothing", function()
    support.logs("nothing is bound", render.translate, 1, 1)
    draw(8, 8, function()
        support.logs("NaN", render.rotate, 0 / 0)
        support.logs("NaN", natiny.camera2d.bind, { zoom = math.huge }, render.get_visible_area)
        render.push(function()
            render.scale(1e30)
            support.logs("too large", render.scale, 1e30)
            render.scale(0)
            check_pair(0, 0, render.screen_to_local(3, 3))
            render.circle(1, 1, 5)
            render.region(chart, 1, 1, 2, 2, 0, 0)
        end)
        for _ = 1, 256 do
            render.push()
            render.translate(1, 0)
        end
        support.logs("at most 256", render.push)
        for _ = 1, 255 do
            render.pop()
        end
        render.rectangle(0, 0, 2, 2)
    end):expect(box(2, 0, 2, 2))
end)

local valued = natiny.material.create(natiny.shader.load(natiny.resource.from_data([[
    attribute vec3 position;
    attribute vec3 normal;
    attribute vec4 instance_value;
    uniform mat4 mtx_worldviewproj;
    varying vec4 shown;
    void vertex() {
        shown = vec4(instance_value.xy / instance_value.w, normal.z - normal.x - normal.y, 1.0);
        POSITION = mtx_worldviewproj * vec4(position, 1.0);
    }
    void fragment() { COLOR = shown; }
]])))

test("each sprite has its own value within one draw call", function()
    local picture, calls = draw(24, 4, function()
        natiny.material.bind(valued)
        for x = 0, 15 do
            render.set_value(x * 10, 40, 0, 255)
            render.texture(chart, x, 0, 1, 4)
        end
        render.sprites(chart, { x = { 20 }, y = { 2 }, value = { 200 } })
        natiny.material.unbind()
    end)
    picture:expect(function(x)
        return { x < 16 and x // 1 * 10 or 200, 40, 255, 255 }
    end)
    support.equal(calls, 1)
end)

test("values go on across full blocks", function()
    draw(16, 1, function()
        natiny.material.bind(valued)
        for i = 0, 39999 do
            render.set_value(i // 2500, 0, 0, 255)
            render.rectangle(i // 2500, i % 2500 == 1382 and 0 or 5, 1, 1)
        end
        natiny.material.unbind()
    end):expect(function(x)
        return { x // 1, 0, 255, 255 }
    end)
end)

test("many sprites in one call are the same as a call for each", function()
    math.randomseed(5)
    local list = { x = {}, y = {}, rotation = {}, scale = {}, color = {}, frame = {} }
    for i = 1, 700 do
        list.x[i], list.y[i] = math.random(0, 63), math.random(0, 63) + 0.0
        list.rotation[i], list.scale[i] = math.random(0, 3) * 90, math.random(0, 2)
        list.color[i], list.frame[i] = math.random(0, 0xFFFFFF) << 8 | 0xFF, math.random(0, 9)
    end
    local function same(bulk, each)
        local picture, calls = draw(64, 64, bulk)
        local wanted = draw(64, 64, function()
            for i = 1, 700 do
                each(i)
            end
        end)
        assert(picture.data == wanted.data)
        support.equal(calls, 1)
    end

    same(function()
        render.sprites(chart, { x = list.x, y = list.y })
    end, function(i)
        render.sprite(chart, list.x[i], list.y[i])
    end)
    list.frame_w, list.frame_h = 4, 2
    same(function()
        render.sprites(chart, list)
        support.equal(select(2, render.get_color()), 1.0)
    end, function(i)
        local color, frame, scale = list.color[i], list.frame[i] % 4, list.scale[i]
        render.set_color((color >> 24) / 255, (color >> 16 & 255) / 255, (color >> 8 & 255) / 255)
        render.push()
        render.translate(list.x[i], list.y[i])
        render.rotate(list.rotation[i])
        render.scale(scale)
        render.region(chart, frame % 2 * 4, frame // 2 * 2, 4, 2, -2, -1)
        render.pop()
    end)
end)

test("a bad sprite is left out, and bad lists are reported", function()
    local white = support.texture(2, 2, WHITE)
    draw(8, 8, function()
        support.logs("NaN", render.sprites, white, { x = { 1, 0 / 0, 3 }, y = { 1, 5, 1 } })
        render.sprites(white, { x = { [1] = 5, [2] = 5 }, y = { 1, 7 } }, 1)
        render.sprites(white, { x = {}, y = {} })
        support.logs("does not fit", render.sprites, white, { x = { 5 }, y = { 5 }, frame_w = 3 })
        support.raises("field 'y'", render.sprites, white, { x = {} })
        support.raises("entry 2 of 'y'", render.sprites, white, { x = { 5, 5 }, y = { 5 } })
        local negative = { x = { 5 }, y = { 5 }, color = { -1 } }
        support.raises("0xFFFFFFFF", render.sprites, white, negative)
    end):expect(box(0, 0, 6, 2))
end)

support.finish()
