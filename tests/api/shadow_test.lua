-- Shadows, against rays cast at the same boxes.

local natiny = require("natiny")
local t = require("studio")
local entity, light, lighting = natiny.entity, natiny.light, natiny.lighting
local preset, vec3 = natiny.preset, natiny.vec3
local WORLD = natiny.SPACE_WORLD

local floor, cube, matte = natiny.mesh.plane(400), natiny.mesh.cube(), preset.lit()

---Whether the way from a point, for `length` times `step`, crosses a unit box grown by `margin`.
local function crosses(point, step, length, center, margin)
    local enter, leave = 0, length
    for _, axis in ipairs({ "x", "y", "z" }) do
        local a = (center[axis] - 0.5 - margin - point[axis]) / step[axis]
        local b = (center[axis] + 0.5 + margin - point[axis]) / step[axis]
        enter, leave = math.max(enter, math.min(a, b)), math.min(leave, math.max(a, b))
    end
    return enter < leave
end

---Checks the ground in a picture: it is black where boxes that are `margin` smaller hide the light,
---and as with no shadows at all where boxes that much larger do not.
---Returns how many pixels are black.
local function check_ground(source, boxes, margin, side)
    local far = light.get_type(source) == light.DIRECTIONAL
    light.set_shadows(source, false)
    local plain = t.shoot(side, side)
    light.set_shadows(source, true)
    local picture, dark = t.shoot(side, side), 0
    picture:expect(function(x, y)
        local point, hidden, clear = t.ground_at(picture, x, y), false, true
        local step = far and -vec3(entity.get_forward(source))
            or vec3(entity.get_position(source)) - point
        local origin, direction = t.ray(picture, x, y)
        for _, box in ipairs(boxes) do
            if crosses(origin, direction, 1000, box, 0.01) then
                return nil
            end
            hidden = hidden or crosses(point, step, far and 1000 or 1, box, -margin)
            clear = clear and not crosses(point, step, far and 1000 or 1, box, margin)
        end
        dark = dark + (hidden and plain:at(x // 1, y // 1) > 0.05 and 1 or 0)
        return hidden and { 0, 0, 0 } or clear and { plain:at(x // 1, y // 1) } or nil
    end, 0.004)
    return dark
end

local function place(boxes)
    t.model(floor, matte)
    for _, box in ipairs(boxes) do
        t.model(cube, matte, box.x, box.y, box.z)
    end
    return boxes
end

t.test(
    "the sun's shadows have the edges of their casters, and touch them, at each quality",
    function()
        local boxes = place({ vec3(-1, 0.5, 0), vec3(1.5, 1.5, -3), vec3(-6, 30, 4) })
        entity.look_at(t.put(t.camera, 0, 5, 4), 0, 0, -0.5)
        light.set_intensity(t.sun, 3)
        for quality, margin in pairs({ [0] = 0.16, 0.1, 0.05 }) do
            lighting.set_quality(quality)
            entity.set_rotation(t.sun, WORLD, -40, -110, 0)
            assert(check_ground(t.sun, boxes, margin, 48) > 25)
        end

        lighting.set_quality(lighting.QUALITY_MEDIUM)
        entity.look_at(t.put(t.sun, -6, 30, 4), 2, 0, 1) -- A caster far outside the view.
        assert(check_ground(t.sun, boxes, 0.1, 48) > 15)
    end
)

t.test("no surface shadows itself, at any slope or distance", function()
    t.model(floor, matte)
    entity.look_at(t.put(t.camera, 0, 6, 0), 0, 0, -9)
    local lamp = t.light(light.POINT, 0, 3, 0.4, -7)
    for _, pitch in ipairs({ -90, -45, -15, -3 }) do
        light.set_intensity(t.sun, 1 / math.sin(math.rad(-pitch)))
        entity.set_rotation(t.sun, WORLD, pitch, 37 + pitch, 0)
        check_ground(t.sun, {}, 0, 32)
    end
    light.set_intensity(t.sun, 0)
    light.set_intensity(lamp, 300)
    check_ground(lamp, {}, 0, 32)
end)

t.test("nor does the lit side of a ball", function()
    t.model(natiny.mesh.sphere(2, 48, 24), matte)
    light.set_intensity(t.sun, 3)
    entity.set_rotation(t.sun, WORLD, -30, 60, 0)
    local shadowed = t.shoot(48, 48)
    light.set_shadows(t.sun, false)
    local plain = t.shoot(48, 48)
    shadowed:expect(function(x, y)
        local color = { plain:at(x // 1, y // 1) }
        return (color[1] > 0.3 or color[1] < 0.01) and color or nil
    end, 0.004)
end)

t.test("a spot light, a wide one and a point light cast shadows all around them", function()
    local boxes = place({
        vec3(2, 0.5, 0),
        vec3(-2, 0.5, 0.3),
        vec3(0.2, 0.5, 2.2),
        vec3(0, 0.5, -2),
        vec3(2, 0.5, 2),
    })
    t.look_down(12)
    local spot = t.light(light.SPOT, 60, 0.3, 4, 0.2)
    entity.set_rotation(spot, WORLD, -90, 20, 0)
    for _, outer in ipairs({ 55, 90 }) do
        light.set_cone(spot, 50, outer)
        assert(check_ground(spot, boxes, 0.1, 48) > 20)
    end
    light.destroy(spot)
    assert(check_ground(t.light(light.POINT, 30, 0.1, 1.6, 0.1), boxes, 0.06, 48) > 300)
end)

t.test("the shadows of several lights stay apart", function()
    place({ vec3(0, 0.5, 0) })
    t.look_down(8)
    local sources = { t.sun, t.light(light.POINT, 0, 2, 2, 1), t.light(light.SPOT, 0, -2, 3, 1) }
    entity.set_rotation(t.sun, WORLD, -35, 170, 0)
    entity.look_at(sources[3], 0, 0, 0)
    local alone = {}
    for i, source in ipairs(sources) do
        light.set_shadows(source)
        light.set_color(source, i == 1 and 1 or 0, i == 2 and 1 or 0, i == 3 and 1 or 0)
        light.set_intensity(source, i == 1 and 3 or 15)
        alone[i] = t.shoot(32, 32)
        light.set_intensity(source, 0)
    end
    for i, source in ipairs(sources) do
        light.set_intensity(source, i == 1 and 3 or 15)
    end
    t.shoot(32, 32):expect(function(x, y)
        x, y = x // 1, y // 1
        return {
            (alone[1]:at(x, y)),
            (select(2, alone[2]:at(x, y))),
            (select(3, alone[3]:at(x, y))),
        }
    end, 0.01)
end)

t.test("an edge is soft, and does not shimmer as the camera moves and turns", function()
    t.model(cube, matte, 0, 3, 0)
    light.set_intensity(t.sun, 3)
    entity.set_rotation(t.sun, WORLD, -50, 25, 0)
    natiny.camera.set_fov(t.camera, 20)

    -- The camera is always aimed at one point of the shadow's edge, which the middle pixel shows.
    local edge = vec3(0.5, 2.5, 0)
        + vec3(entity.get_forward(t.sun)) * (2.5 / math.sin(math.rad(50)))
    -- A rasteriser snaps vertices, which on a large floor would move the point that a pixel shows.
    t.model(natiny.mesh.plane(0.5), matte, edge.x, 0, edge.z)
    local first
    for i = 0, 7 do
        entity.set_position(t.camera, WORLD, edge.x + 2 * math.sin(i / 5), 1.5 + i / 70, edge.z - 2)
        entity.look_at(t.camera, edge.x, edge.y, edge.z)
        local value = t.linear(t.shoot(255, 255):at(127, 127))
        first = first or value
        t.near(value, first, 0.01)
    end
    local full = 3 / math.pi * math.sin(math.rad(50))
    assert(first > 0.02 and first < full - 0.02, first)
end)

t.test("a cut-out's shadow has its holes, and a model can cast none", function()
    t.model(floor, matte)
    local stripes = t.texture(2, 1, function(x)
        return { 255, 255, 255, x * 255 }
    end)
    natiny.texture.set_filter(stripes, natiny.texture.FILTER_NEAREST)
    local roof = t.model(natiny.mesh.plane(4), preset.cutout(stripes), 0, 30, 0)
    t.look_down(4)
    light.set_intensity(t.sun, math.pi / 2)
    entity.set_rotation(t.sun, WORLD, -90, 0, 0)
    t.expect_light(t.shoot(4, 4), function(x)
        return x < 2 and 0.5 or 0
    end)
    natiny.model.set_shadows(roof, false)
    t.expect_light(t.shoot(4, 4), function()
        return 0.5
    end)
end)

t.test("a shader that moves its vertices moves its shadow", function()
    t.model(floor, matte)
    local shifted = natiny.material.create(natiny.shader.load(natiny.resource.from_data([[
        attribute vec3 position;
        uniform mat4 mtx_worldviewproj;
        void vertex() { POSITION = mtx_worldviewproj * vec4(position + vec3(-51, 0, 0), 1.0); }
        void fragment() { COLOR = vec4(1.0); }
    ]])))
    t.model(natiny.mesh.plane(2, 8), shifted, 50, 30, 0)
    t.look_down(4)
    light.set_intensity(t.sun, math.pi / 2)
    entity.set_rotation(t.sun, WORLD, -90, 0, 0)
    t.expect_light(t.shoot(4, 4), function(x)
        return x < 2 and 0 or 0.5
    end)
end)

t.finish()
