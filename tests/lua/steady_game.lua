-- The game that steady_test.c runs. Each part makes what it needs and returns its work in a frame.

local count_allocations, tests = ...
local natiny = require("natiny")
local render, WORLD = natiny.render, natiny.SPACE_WORLD

assert(natiny.backend.init("none"))
local window = natiny.window.create("steady", 320, 240)
natiny.window.set_vsync(window, false)
local texture = natiny.texture.from_image(natiny.image.create(8, 8))
local font, camera = natiny.font.create_builtin(12), natiny.camera.create()
local function nothing() end

local parts = {}

function parts.drawing()
    local points, sprites = { 0, 0, 9, 1, 5, 8 }, { x = { 1, 2 }, y = { 3, 4 } }
    local view, red, blue = { x = 4, y = 4, zoom = 2 }, { 1, 0, 0, 1 }, { 0, 0, 1, 1 }
    return function()
        render.set_color(red)
        render.push(nothing)
        render.scissor_begin(0, 0, 9, 9, nothing)
        natiny.camera2d.bind(view, nothing)
        render.texture(texture, 1, 2, 8, 8)
        render.region(texture, 0, 0, 4, 4, 1, 2)
        render.sprites(texture, sprites)
        render.circle_gradient(9, 9, 5, red, blue)
        render.polygon(points)
        render.polyline(points, 2)
        render.get_visible_area()
    end
end

function parts.text()
    local rich = natiny.text.create(font)
    return function()
        natiny.text.clear(rich)
        natiny.text.add(rich, "Score")
        render.rich_text(rich, 0, 0)
        render.text(font, 0, 0, "Natiny")
        render.text_box(font, 0, 0, 40, 90, "A few words that wrap")
        natiny.font.measure_text(font, "Natiny")
    end
end

function parts.ui()
    local ui, items = natiny.ui, { "one", "two" }
    local long = ("longer than the strings that Lua keeps only once "):rep(2)
    local function widgets()
        ui.button("Play")
        ui.checkbox("Sound", true)
        ui.slider("Volume", 0.5, 0, 1)
        ui.choice("Level", items, 1)
        ui.list("Saves", items, 1, 2)
        ui.text_field("Name", "Ada")
        ui.text_field("Story", long)
    end
    return function() ui.panel_begin("Menu", 0, 0, 200, 230, widgets) end
end

function parts.input()
    local input = natiny.input
    natiny.action.bind("jump", input.KEY_SPACE)
    return function()
        input.get_key_down(input.KEY_SPACE)
        input.get_mouse_x()
        natiny.action.get_pressed("jump")
        natiny.action.get_vector("jump", "jump", "jump", "jump")
        natiny.gamepad.get_count()
        natiny.event.get_count()
    end
end

function parts.scene()
    local cube, model = natiny.mesh.cube(1, 1, 1), natiny.model.create()
    natiny.model.set_mesh(model, cube)
    local function extras() render.mesh(cube, 1, 0, -5) end
    return function()
        natiny.entity.set_position(model, WORLD, 0, 0, -5)
        natiny.entity.rotate(model, WORLD, 0, 1, 0)
        natiny.entity.get_position(model, WORLD)
        render.scene_begin(camera, extras)
    end
end

function parts.physics()
    local physics = natiny.physics
    assert(physics.init())
    physics.set_type(physics.cube(9, 1, 9), physics.BODY_STATIC)
    local ball = physics.sphere(0.5)
    natiny.entity.set_position(ball, WORLD, 0, 1, 0)
    physics.set_tick_callback(nothing)
    return function()
        physics.apply_force(ball, 0, -1, 0)
        physics.step(1)
        physics.get_velocity(ball)
        physics.raycast(0, 5, 0, 0, 1, 0, 9) -- A hit is a new table, so this misses.
        physics.next_event()
    end
end

function parts.sound()
    assert(natiny.audio.init())
    local source = natiny.audio.create_source(natiny.clip.from_samples({ 0, 1, 0, -1 }, 1, 8000))
    natiny.audio.create_listener()
    natiny.audio.source_set_loop(source, true)
    natiny.audio.source_play(source)
    return function()
        natiny.audio.source_set_pitch(source, 1.5)
        natiny.audio.source_get_time(source)
    end
end

function parts.kit()
    local map = natiny.tilemap.load(natiny.resource.load(tests .. "/sprites/samples/maps/zlib.tmj"))
    local sheet, stream = natiny.sheet.create_grid(texture, 4, 4), natiny.random.create(1)
    local sparks, weights = natiny.particles.create_2d({ rate = 60, life = 0.01 }), { 1, 2 }
    local hero = { x = 4, y = 50, w = 2, h = 2 }
    natiny.timer.every(0.001, nothing)
    natiny.tween.to({ glow = 0 }, { glow = 1 }, 1000)
    return function()
        natiny.slide.move(hero, 0, -1, map)
        natiny.particles.update(sparks, 0.1)
        render.tilemap(map)
        render.particles(sparks)
        render.frame(sheet, 0, 0, 0)
        natiny.random.pick(stream, weights)
        natiny.noise.simplex(1, 2, 3)
    end
end

local function run(draw, frames)
    local in_lua, in_engine, frame = 0, 0, 0
    natiny.backend.loop(function()
        frame = frame + 1
        natiny.window.bind(window, draw)
        if frame == frames // 2 then
            in_lua, in_engine = count_allocations()
        elseif frame == frames then
            local lua_now, engine_now = count_allocations()
            in_lua, in_engine = lua_now - in_lua, engine_now - in_engine
            natiny.backend.quit()
        end
    end)
    return in_lua, in_engine
end

collectgarbage("stop") -- A collection shrinks the stack, which then grows again.
local faults = {}
for _, name in ipairs({ "drawing", "text", "ui", "input", "scene", "physics", "sound", "kit" }) do
    local in_lua, in_engine = run(parts[name](), 60)
    if in_lua + in_engine > 0 then
        faults[#faults + 1] = ("%s: %d in Lua, %d in the engine"):format(name, in_lua, in_engine)
    end
end
assert(#faults == 0, table.concat(faults, "\n"))
