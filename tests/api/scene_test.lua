-- Cameras, meshes and passes, against projections worked out here.

local natiny = require("natiny")
local support = require("support")
local test, equal, logs, near, within =
    support.test, support.equal, support.logs, support.near, support.within
local camera, entity, material, mesh = natiny.camera, natiny.entity, natiny.material, natiny.mesh
local model, render = natiny.model, natiny.render
local WORLD, BLACK, WHITE = natiny.SPACE_WORLD, support.BLACK, support.WHITE

local stage, eye -- Everything in a test hangs from the stage, and goes with it.

local function scene(name, body)
    test(name, function()
        if stage then
            entity.destroy(stage)
        end
        stage, eye = natiny.pivot.create(), camera.create()
        entity.set_parent(eye, stage)
        body()
    end)
end

local function place(shape, used, x, y, z, ...)
    local placed = model.create(shape, used)
    entity.set_parent(placed, stage)
    entity.set_position(placed, WORLD, x, y, z)
    model.set_color(placed, ...)
    return placed
end

local function shoot(width, height, draw)
    return support.draw(width, height, function()
        camera.bind(eye, draw or function()
            render.tag("model")
        end)
    end)
end

---Has the camera show x from 0 to `width` and y from 0 down to -`height`, a unit to the pixel.
local function flatten(width, height)
    camera.set_orthographic(eye, height)
    entity.set_position(eye, WORLD, width / 2, -height / 2, 50)
end

local function tagged(source, state)
    local made = material.create(natiny.shader.load(natiny.resource.from_data(source)), "model")
    material.set_state(made, state or {})
    return made
end

local function with_fragment(rest, state)
    local made = support.material(rest, state)
    material.add_tag(made, "model")
    return made
end

local cube = mesh.cube()
local card = mesh.create(
    {
        { -1, 1, 0, 0, 0, 0, 0, 0 },
        { -1, -1, 0, 0, 0, 0, 0, 1 },
        { 1, -1, 0, 0, 0, 0, 1, 1 },
        { 1, 1, 0, 0, 0, 0, 1, 0 },
    },
    { 0, 1, 2, 0, 2, 3 }
)

scene("perspective is 60 degrees high by default, and fits the target's shape", function()
    local distance = 1 / math.tan(math.rad(30)) * 4 -- From here, the picture is 8 units high.
    place(card, 0, 2, 1, -distance)
    shoot(64, 32):expect(function(x, y)
        return within(x, y, 36, 8, 8, 8) and WHITE or BLACK
    end)
    camera.set_fov(eye, 90)
    entity.set_position(eye, WORLD, 0, 0, 8 - distance)
    shoot(64, 32):expect(function(x, y)
        return within(x, y, 34, 12, 4, 4) and WHITE or BLACK
    end)
end)

scene("a camera is fitted to the viewport, and stays as it was when bound", function()
    camera.set_fov(eye, 90)
    place(card, 0, 0, 0, -4)
    support
        .draw(48, 16, function()
            render.viewport_begin(32, 0, 16, 16, function()
                camera.bind(eye)
                entity.move(eye, WORLD, 100, 0, 0)
                render.tag("model")
                render.rectangle(0, 0, 1, 1) -- 2D stays on the screen.
            end)
        end)
        :expect(function(x, y)
            return (within(x, y, 38, 6, 4, 4) or within(x, y, 32, 0, 1, 1)) and WHITE or BLACK
        end)
end)

scene("the clip planes, and depth", function()
    flatten(8, 2)
    camera.set_clip(eye, 10, 20)
    for i, distance in ipairs({ 9.9, 10.1, 19.9, 20.1 }) do
        place(card, 0, 2 * i - 1, -1, 50 - distance, 1, 0, 0)
    end
    place(card, 0, 4, -1, 35, 0, 1, 0)
    shoot(8, 2):expect(function(x)
        return (
            { BLACK, BLACK, support.RED, support.RED, support.GREEN, support.RED, BLACK, BLACK }
        )[math.ceil(x)]
    end)
end)

scene("world_to_screen and screen_to_ray agree with the picture and with each other", function()
    math.randomseed(4)
    for round = 1, 12 do
        local function any()
            return math.random() * 4 - 2
        end
        if round % 2 == 0 then
            camera.set_orthographic(eye, 9)
        else
            camera.set_fov(eye, 40 + 4 * round)
        end
        entity.set_position(eye, WORLD, any() * 5, any() * 5, 12)
        entity.look_at(eye, 0, 0, 0, any(), 2, any())
        local px, py, pz = any(), any(), any()
        local x, y, distance = camera.world_to_screen(eye, 96, 64, px, py, pz)
        shoot(96, 64, function()
            render.billboard(0, px, py, pz, 0.7)
        end):check(math.floor(x), math.floor(y), WHITE)

        local ox, oy, oz, dx, dy, dz = camera.screen_to_ray(eye, 96, 64, x, y)
        local fx, fy, fz = entity.get_forward(eye)
        local along = (distance - 0.1) / (dx * fx + dy * fy + dz * fz)
        near(ox + dx * along, px, 1e-3)
        near(oy + dy * along, py, 1e-3)
        near(oz + dz * along, pz, 1e-3)
    end
    equal(camera.world_to_screen(eye, 96, 64, 0, 0, 500), nil)
end)

scene("frustum tests", function()
    camera.set_fov(eye, 90) -- At 10 ahead it sees 20 to each side and 10 up; the sides lean.
    local gap = 1 / math.sqrt(2)
    equal(camera.sees_sphere(eye, 2, 1, 0, 11, -10, gap + 0.01), true)
    equal(camera.sees_sphere(eye, 2, 1, 0, 11, -10, gap - 0.01), false)
    equal(camera.sees_sphere(eye, 2, 1, 19.9, 0, -10, 0), true)
    equal(camera.sees_sphere(eye, 2, 1, 0, 0, -102, 1.9), false)
    equal(camera.sees_box(eye, 2, 1, 19.9, -1, -10, 30, 1, -9), true)
    equal(camera.sees_box(eye, 2, 1, 20.1, -1, -10, 30, 1, -9), false)
    equal(camera.sees_box(eye, 2, 1, -1, -1, 0, 1, 1, 9), false)
    logs("between 0 and 180", camera.set_fov, eye, 180)
    logs("argument 1 is a pivot, not a camera", camera.set_clip, stage, 1, 2)
end)

scene("back faces are dropped, and a mirrored model still shows its outside", function()
    flatten(8, 2)
    local facing =
        with_fragment("void fragment() { COLOR = FRONT_FACING ? color : vec4(0, 0, 1, 1); }")
    place(card, facing, 1, -1, 0)
    entity.set_rotation(place(card, facing, 3, -1, 0), WORLD, 0, 180, 0)
    local mirror = place(card, facing, 5, -1, 0)
    entity.set_scale(mirror, -1, 1, 1)
    entity.set_parent(place(card, facing, -2, 0, 0), mirror)
    shoot(8, 2):expect(function(x)
        return (x < 2 or x > 4) and WHITE or BLACK
    end)
    material.set_state(facing, { cull = material.CULL_NONE })
    shoot(8, 2):check(2, 0, support.BLUE)
end)

scene("color0 is the vertex's times the model's or the draw's; textures repeat", function()
    flatten(8, 2)
    local wide = mesh.create({
        { -2, 1, 0, 0, 0, 1, 0, 0, 1, 0.5, 1 },
        { -2, -1, 0, 0, 0, 1, 0, 1, 1, 0.5, 1 },
        { 2, -1, 0, 0, 0, 1, 2, 1, 1, 0.5, 1 },
        { 2, 1, 0, 0, 0, 1, 2, 0, 1, 0.5, 1 },
    }, { 0, 1, 2, 0, 2, 3 })
    local striped = place(wide, 0, 2, -1, 0, 0.5, 1, 1)
    model.set_part_texture(
        striped,
        0,
        support.texture(2, 2, function(x)
            return x == 0 and WHITE or BLACK
        end)
    )
    logs("there is no part 1", model.set_part_texture, striped, 1)
    shoot(8, 2, function()
        render.set_color(1, 1, 0.2)
        render.tag("model")
        render.mesh(wide, 6, -1, 0)
    end):expect(function(x)
        return x > 4 and { 255, 128, 51 } or x % 2 < 1 and { 128, 128, 255 } or BLACK
    end, 1)
end)

scene("tags select by the model's own material; a bound or a part's material draws", function()
    flatten(6, 2)
    local function solid(color, ...)
        local made = support.material(("void fragment() { COLOR = vec4(%s, 1); }"):format(color))
        for _, tag in ipairs({ ... }) do
            material.add_tag(made, tag)
        end
        return made
    end
    local red, green, blue =
        solid("1, 0, 0", "a"), solid("0, 1, 0", "a", "b"), solid("0, 0, 1", "c")
    local first = place(card, red, 1, -1, 0)
    local second = place(card, green, 3, -1, 0)
    place(card, 0, 5, -1, 0)
    local function check(tags, ...)
        local colors = { ... }
        shoot(6, 2, function()
            render.tag(tags)
        end):expect(function(x)
            return support[colors[math.ceil(x / 2)]]
        end)
    end
    check("a", "RED", "GREEN", "BLACK")
    check({ "a", "b" }, "BLACK", "GREEN", "BLACK")
    check("model", "BLACK", "BLACK", "WHITE")
    check({}, "BLACK", "BLACK", "BLACK")
    model.set_part_material(first, 0, blue)
    check("c", "BLACK", "BLACK", "BLACK")
    check("a", "BLUE", "GREEN", "BLACK")
    model.set_visible(second, false)
    material.bind(green)
    check("a", "GREEN", "BLACK", "BLACK")
    material.unbind()
    shoot(1, 1, function()
        logs("the most is 8", render.tag, { "1", "2", "3", "4", "5", "6", "7", "8", "9" })
        logs("not a NATINY_SORT_", render.tag, "a", 4)
    end)
end)

scene("each sort mode draws in its order", function()
    -- With depth off, the top one shows. Model i covers pixel (i, j) and pixel (j, i) for every j.
    local COUNT = 12
    flatten(COUNT, COUNT)
    math.randomseed(9)
    local source = "void fragment() { COLOR = color; }"
    local materials = {
        with_fragment(source, { depth = material.DEPTH_OFF }),
        with_fragment(source, { depth = material.DEPTH_OFF }),
    }
    local depths, groups = {}, {}
    for i = 1, COUNT do
        local vertices = {}
        for _, box in ipairs({ { i - 1, 0, 1, COUNT }, { 0, i - 1, COUNT, 1 } }) do
            local corners = { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 1, 0 } }
            for _, corner in ipairs(corners) do
                vertices[#vertices + 1] =
                    { box[1] + corner[1] * box[3], -box[2] - corner[2] * box[4], 0 }
            end
        end
        depths[i], groups[i] = math.random() * 80 - 40, math.random(2)
        place(mesh.create(vertices), materials[groups[i]], 0, 0, depths[i], i / 255, 0, 0)
    end
    local ranks = {
        NONE = function(i)
            return i
        end,
        BACK_TO_FRONT = function(i)
            return depths[i]
        end,
        FRONT_TO_BACK = function(i)
            return -depths[i]
        end,
    }
    for sort, rank in pairs(ranks) do
        shoot(COUNT, COUNT, function()
            render.tag("model", render["SORT_" .. sort])
        end):expect(function(x, y)
            local i, j = math.ceil(x), math.ceil(y)
            return { rank(i) > rank(j) and i or j }
        end)
    end

    -- By material, one of the two is wholly on top.
    local picture, winner = shoot(COUNT, COUNT), nil
    for i = 1, COUNT do
        for j = 1, COUNT do
            if groups[i] ~= groups[j] then
                winner = winner or groups[picture:at(i - 1, j - 1)]
                equal(groups[picture:at(i - 1, j - 1)], winner)
            end
        end
    end
end)

local LIT = [[
    attribute vec3 position; attribute vec3 normal; attribute vec4 color0, instance_value;
    uniform mat4 mtx_world, mtx_viewproj, mtx_normal;
    varying vec4 color;
    void vertex() {
        vec4 world = mtx_world * vec4(position, 1.0);
        vec3 n = normalize((mtx_normal * vec4(normal, 0.0)).xyz);
        color = color0 * vec4(n * 0.5 + 0.5, 1.0) + instance_value + %s;
        POSITION = mtx_viewproj * world;
    }
    void fragment() { COLOR = color; }
]]

scene(
    "instanced drawing gives the picture of drawing each model alone with plain uniforms",
    function()
        local together, alone =
            tagged(LIT:format("0.0")), tagged(LIT:format("float(INSTANCE_INDEX)"))
        math.randomseed(5)
        entity.set_position(eye, WORLD, 3, 4, 14)
        entity.look_at(eye, 0, 0, 0)
        local function any(size)
            return (math.random() * 2 - 1) * size
        end
        for i = 1, 60 do
            local one = place(cube, together, any(5), any(4), any(4), 1, math.random(), 1, 0.7)
            entity.set_rotation(one, WORLD, any(180), any(180), any(180))
            entity.set_scale(one, i > 50 and -2 or 2, 1 + math.random(), 0.5)
            model.set_value(one, 0, 0, math.random() * 0.2)
        end
        for _, sort in ipairs({ "MATERIAL", "NONE", "BACK_TO_FRONT", "FRONT_TO_BACK" }) do
            local function draw()
                render.tag("model", render["SORT_" .. sort])
            end
            local fast, few = shoot(96, 96, draw)
            local slow, many = shoot(96, 96, function()
                material.bind(alone, draw)
            end)
            equal(many, 60)
            assert(few == 2 or few <= 21 and sort:find("_TO_"), few)
            local drawn, differing = 0, 0
            for i = 1, #fast.data, 4 do
                local a, b = { fast.data:byte(i, i + 2) }, { slow.data:byte(i, i + 2) }
                drawn = drawn + (a[1] + a[2] + a[3] > 0 and 1 or 0)
                local difference = math.abs(a[1] - b[1])
                    + math.abs(a[2] - b[2])
                    + math.abs(a[3] - b[3])
                differing = differing + (difference > 3 and 1 or 0)
            end
            assert(drawn > 2000 and differing <= 2, differing) -- An edge may round the other way.
        end
    end
)

scene(
    "normals are right under a stretch, and a fragment stage can read the world matrix",
    function()
        flatten(2, 2)
        local slope =
            mesh.create({ { -9, 9, 0, 1, 0, 1 }, { -9, -9, 0, 1, 0, 1 }, { 9, 0, 0, 1, 0, 1 } })
        local stretched = place(slope, tagged(LIT:format("0.0")), 1, -1, 0)
        entity.set_scale(stretched, 4, 1, 3) -- Normal: (1/4, 0, 1/3), or (0.6, 0, 0.8).
        shoot(2, 2):expect({ 204, 128, 230 }, 1)

        local reads = with_fragment(
            "uniform mat4 mtx_world;"
                .. "void fragment() { COLOR = vec4(mtx_world[3].z / 255.0, 0, 0, 1); }"
        )
        model.set_material(stretched, reads)
        entity.set_scale(place(card, reads, 0, -1, 7), 1)
        shoot(2, 2):expect(function(x)
            return { x < 1 and 7 or 0 }
        end)
    end
)

scene("20,000 cubes cost at most 4 calls, and all are drawn", function()
    flatten(200, 100)
    for i = 0, 19999 do
        place(cube, 0, i % 200 + 0.5, -(i // 200) - 0.5, 0, i % 200 / 255, i // 200 / 255, 1)
    end
    local picture, calls = shoot(200, 100)
    assert(calls <= 4, calls)
    picture:expect(function(x, y)
        return { x // 1, y // 1, 255 }
    end)
end)

scene("models out of view are culled, unless their shader may move them into it", function()
    flatten(2, 2)
    local far = place(card, 0, 101, -1, 0)
    equal(select(2, shoot(2, 2)), 0)
    local function calls_with(statement)
        local made = tagged(([[
            attribute vec3 position;
            uniform mat4 mtx_world, mtx_view, mtx_proj, mtx_worldviewproj, own;
            varying vec3 place;
            void nudge(inout vec4 p) { p.x -= 100.0; }
            void vertex() { vec4 p = vec4(position, 1.0); %s; }
            void fragment() { COLOR = vec4(1.0); }
        ]]):format(statement))
        model.set_material(far, made)
        local picture, calls = shoot(2, 2)
        return calls, picture, made
    end
    for _, still in ipairs({
        "POSITION = mtx_worldviewproj * p",
        "POSITION = mtx_proj * mtx_view * mtx_world * vec4(position, 1)",
        "place = (mtx_world * p).xyz; POSITION = mtx_proj * (mtx_view * vec4(place, 1.0))",
    }) do
        equal(calls_with(still), 0)
    end
    for _, moving in ipairs({
        "p.x -= 100.0; POSITION = mtx_worldviewproj * p",
        "nudge(p); POSITION = mtx_worldviewproj * p",
        "POSITION = mtx_worldviewproj * vec4(position - vec3(100, 0, 0), 1.0)",
        "POSITION = mtx_worldviewproj * p; POSITION.x -= 100.0",
        "POSITION = p + vec4(0, 0, .5, 0); if (p.w > 0) return; POSITION = mtx_worldviewproj * p",
    }) do
        select(2, calls_with(moving)):expect(WHITE)
    end
    equal(calls_with("POSITION = mtx_worldviewproj * own * p"), 1)
    equal(calls_with("POSITION = mtx_proj * mtx_world * mtx_view * p"), 1)

    local made = select(3, calls_with("p.x -= 100.0; POSITION = mtx_worldviewproj * p"))
    for margin, calls in pairs({ [97] = 0, [99] = 1, [-1] = 1 }) do
        material.set_frustum_margin(made, margin)
        equal(select(2, shoot(2, 2)), calls)
    end
end)

scene("a surface starts with no camera, and gives the window's back", function()
    flatten(2, 2)
    place(card, 0, 1, -1, 0)
    local other, target = camera.create(), natiny.surface.create(2, 2)
    entity.set_parent(other, stage)
    shoot(2, 2, function()
        natiny.surface.bind(target, function()
            camera.bind(other)
        end)
        render.tag("model")
    end):expect(WHITE)
end)

scene("a full-screen effect is told of the camera", function()
    entity.set_position(eye, WORLD, 10, 20, 30)
    local effect = support.material([[
        uniform vec4 camera_pos; uniform mat4 mtx_view;
        void fragment() { COLOR = vec4(camera_pos.xy, -mtx_view[3].z, 255.0) / 255.0; }
    ]])
    shoot(4, 4, function()
        material.bind(effect, render.cover)
    end):expect({ 10, 20, 30, 255 })
end)

scene("instances have their own place, colour and value", function()
    flatten(6, 2)
    local shows = tagged([[
        attribute vec3 position; attribute vec4 color0; attribute vec4 instance_value;
        uniform mat4 mtx_worldviewproj; varying vec4 color;
        void vertex() {
            color = color0 - instance_value;
            POSITION = mtx_worldviewproj * vec4(position, 1);
        }
        void fragment() { COLOR = color; }
    ]])
    local picture, calls = shoot(6, 2, function()
        material.bind(shows, function()
            render.mesh_instances(
                card,
                {
                    { x = 1, y = -1, g = 0, b = 0 },
                    { x = 4, y = -1, sy = 2, rz = 90, value_x = 1, value_z = 1 },
                }
            )
            logs("NaN", render.mesh_instances, card, { { x = 0 / 0 } })
        end)
    end)
    equal(calls, 1)
    picture:expect(function(x)
        return x < 2 and support.RED or support.GREEN
    end)
end)

scene("lines, points, boxes and the grid", function()
    flatten(12, 12)
    local dots = mesh.create({ { 1.5, -10.5, 0 }, { 3.5, -10.5, 0 } }, nil, mesh.PRIMITIVE_POINTS)
    local picture = shoot(12, 12, function()
        render.line_3d(-1, -0.5, 0, 13, -0.5, 0)
        render.mesh(dots)
        render.box_outline(2.5, -8.5, -1, 8.5, -2.5, 1)
    end)
    picture:expect(function(x, y)
        local on_x, on_y = x == 2.5 or x == 8.5, y == 2.5 or y == 8.5
        if not (on_x and on_y) then -- Which line owns a corner is the driver's choice.
            local box = within(x, y, 2, 2, 7, 7) and (on_x or on_y)
            return (box or y < 1 or y == 10.5 and (x == 1.5 or x == 3.5)) and WHITE or BLACK
        end
    end)

    entity.set_position(eye, WORLD, 0.5, 9, 0.5)
    entity.set_rotation(eye, WORLD, -90, 0, 0)
    local grid, calls = shoot(12, 12, function()
        render.grid(16, 4)
    end)
    equal(calls, 1)
    grid:expect(function(x, y)
        return (x % 4 == 1.5 or y % 4 == 1.5) and WHITE or BLACK
    end)
end)

scene("a model whose material is gone is not drawn with the next one made", function()
    flatten(8, 4)
    local RED = "void fragment() { COLOR = vec4(1.0, 0.0, 0.0, 1.0); }"
    local gone = with_fragment(RED)
    place(cube, gone, 1.5, -1.5, 0, 1, 1, 1)
    material.destroy(gone)
    place(cube, with_fragment(RED), 5.5, -1.5, 0, 1, 1, 1)
    local picture = shoot(8, 4, function()
        render.tag("model", render.SORT_MATERIAL)
    end)
    picture:check(1, 1, WHITE)
    picture:check(5, 1, support.RED)
end)

scene("an update or a destroy in mid-frame affects only later draws", function()
    flatten(8, 2)
    local function triangle(x, r, g, b)
        local function at(dx, y)
            return { x + dx, y, 0, 0, 0, 0, 0, 0, r, g, b }
        end
        return { at(0, 9), at(0, -9), at(2, -9), at(0, 9), at(2, -9), at(2, 9) }
    end
    for _, dynamic in ipairs({ false, true }) do
        local changing = mesh.create(triangle(0, 1, 0, 0))
        mesh.set_dynamic(changing, dynamic)
        for round = 1, 3 do
            mesh.upload(changing, triangle(0, 1, 0, 0))
            shoot(8, 2, function()
                for i, color in ipairs({ { 0, 1, 0 }, { 0, 0, 1 }, { 1, 1, 1 } }) do
                    render.mesh(changing)
                    mesh.upload(changing, triangle(2 * i, table.unpack(color)))
                end
                support.raises(
                    "an index is 6",
                    mesh.upload,
                    changing,
                    triangle(0, 0, 0, 0),
                    { 0, 1, 6 }
                )
                render.mesh(changing)
                if round == 3 then
                    mesh.destroy(changing)
                end
            end):expect(function(x)
                return ({ support.RED, support.GREEN, support.BLUE, WHITE })[math.ceil(x / 2)]
            end)
        end
    end
    support.raises(
        "4 vertices are not a multiple of 3",
        mesh.create,
        { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 } }
    )
    support.raises("entry 1 has nil where a number belongs", mesh.create, { { 0, 0 } })
end)

scene("a light that changes does not part copies that it does not shine on", function()
    local lamp = natiny.light.create(natiny.light.POINT)
    entity.set_parent(lamp, stage)
    local _, calls = shoot(4, 4, function()
        for i = 1, 3 do
            natiny.light.set_intensity(lamp, i)
            render.mesh(cube, i, 0, -5)
        end
    end)
    equal(calls, 1)
end)

---Returns a red square of 2 by 2 with a green one in front of it, as the two parts of a mesh.
local function load_two_parts()
    support.write("two.mtl", "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n")
    local lines = {
        "mtllib two.mtl",
        "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nusemtl red\nf 1 2 3 4",
        "v -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nusemtl green\nf 5 6 7 8",
    }
    support.write("two.obj", table.concat(lines, "\n"))
    return mesh.load(natiny.resource.load(support.scratch() .. "/two.obj"))
end

scene("solid models of several parts share a draw for each; see-through ones keep order", function()
    flatten(2, 2)
    local two_parts, models = load_two_parts(), {}
    for i = 1, 3 do
        models[i] = place(two_parts, 0, 1, -1, 2 * i)
    end
    local function expect(color, calls)
        local picture, counted = shoot(2, 2)
        picture:expect(color, 1)
        equal(counted, calls)
    end
    expect(support.GREEN, 2)

    -- Over green go half of red and half of green, twice.
    model.set_color(models[2], 1, 1, 1, 0.5)
    model.set_color(models[3], 1, 1, 1, 0.5)
    expect({ 255 * 5 / 16, 255 * 11 / 16, 0 }, 6)

    model.destroy(models[2])
    model.set_visible(models[3], false)
    equal(model.get_visible(models[3]), false)
    expect(support.GREEN, 2)
end)

scene("models share a draw only if their parts have the same textures", function()
    flatten(6, 2)
    local red, blue = support.texture(1, 1, support.RED), support.texture(1, 1, support.BLUE)
    for i, texture in ipairs({ red, red, blue }) do
        model.set_part_texture(place(card, 0, 2 * i - 1, -1, 0), 0, texture)
    end
    local picture, calls = shoot(6, 2)
    picture:expect(function(x)
        return x < 4 and support.RED or support.BLUE
    end)
    equal(calls, 2)
end)

scene("the inverse matrices lead from the screen back to the world", function()
    entity.set_position(eye, WORLD, 10, 20, 30)
    camera.set_orthographic(eye, 8)
    camera.set_clip(eye, 1, 9)
    local effect = support.material([[
        uniform mat4 to_world, to_camera;
        void fragment() {
            COLOR = vec4((to_world * to_camera * vec4(1.0, -1.0, 0.5, 1.0)).xyz / 255.0, 1.0);
        }
    ]])
    material.set_vertex_constant(effect, "to_world", material.INV_VIEW)
    material.set_vertex_constant(effect, "to_camera", material.INV_PROJECTION)
    shoot(4, 2, function()
        material.bind(effect, render.cover)
    end):expect({ 10 + 8, 20 - 4, 30 - 5, 255 })
end)

support.finish()
