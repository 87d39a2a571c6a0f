-- The tour of tour.h as a script takes it, with every kind of handle and callback that the binding
-- keeps. Each part makes its objects, gives them to `own`, and returns its work in a frame.

local natiny = require("natiny")
local render, resource, entity = natiny.render, natiny.resource, natiny.entity

local SAMPLES = ...
local SHADER = [[
    attribute vec3 position; uniform mat4 mtx_worldviewproj; uniform vec4 %s;
    void vertex() { POSITION = mtx_worldviewproj * vec4(position, 1); }
    void fragment() { COLOR = vec4(1); }
]]

local function nothing() end

local function load(own, path)
    return own(resource.destroy, resource.load(path))
end

local function create_texture(own)
    local image = own(natiny.image.destroy, natiny.image.create(2, 2))
    return own(natiny.texture.destroy, natiny.texture.from_image(image))
end

local function create_mesh(own)
    local corners = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } }
    return own(natiny.mesh.destroy, natiny.mesh.create(corners, { 0, 1, 2 }))
end

local light, heavy = {}, {}

function light.files(_, name)
    resource.load_async("box.mtl", function(file)
        return file and resource.destroy(file), name
    end)
    return nothing
end

function light.materials(own, name)
    local code = own(resource.destroy, resource.from_data(SHADER:format(name)))
    local shader = own(natiny.shader.destroy, natiny.shader.load(code))
    local material = own(natiny.material.destroy, natiny.material.create(shader, { name }))
    local surface = own(natiny.surface.destroy, natiny.surface.create(4, 4))
    return function()
        natiny.surface.bind(surface, 0, function()
            natiny.material.bind(material, render.cover)
        end)
    end
end

function light.shapes(own)
    local texture = create_texture(own)
    local sheet = own(natiny.sheet.destroy, natiny.sheet.create_grid(texture, 1))
    local sparks = own(natiny.particles.destroy, natiny.particles.create_2d({ limit = 4 }))
    natiny.particles.set_colors(sparks, { "red", { 0, 1, 0 } })
    return function()
        render.frame(sheet, 0, 0, 0)
        render.sprites(texture, { x = { 1, 2 }, y = { 3, 4 } })
        render.polygon({ natiny.vec2(0, 0), natiny.vec2(9, 1), natiny.vec2(5, 8) })
    end
end

function light.models(own, name)
    local pivot = own(entity.destroy, natiny.pivot.create())
    local camera = own(entity.destroy, natiny.camera.create())
    local mesh = create_mesh(own)
    entity.set_parent(own(entity.destroy, natiny.model.create(mesh)), pivot)
    entity.set_name(pivot, name)
    return function()
        natiny.camera.bind(camera, function()
            render.tags({ "model" })
            render.mesh_instances(mesh, { { z = -3 } })
        end)
    end
end

function light.physics(own, name)
    local physics = natiny.physics
    local ball = own(physics.destroy, physics.sphere(1))
    own(natiny.joint.destroy, natiny.joint.grab(ball, 0, 0, 0))
    own(physics.destroy_snapshot, physics.save_snapshot())
    physics.set_tick_callback(function()
        return physics.overlap_sphere(1, 0, 0, 0), name
    end)
    return physics.step
end

function light.sound(own)
    local audio = natiny.audio
    audio.init()
    local clip = own(natiny.clip.destroy, natiny.clip.from_samples({ 0, 1, 0, -1 }))
    own(audio.listener_destroy, audio.create_listener())
    audio.source_play(own(audio.source_destroy, audio.create_source(clip)))
    return nothing
end

function light.schedule(own, name)
    local timer, tween, object = natiny.timer, natiny.tween, { [name] = 0 }
    local function remember()
        return object
    end
    timer.after(0, remember)
    own(timer.cancel, timer.every(0.01, remember))
    tween.set_done_callback(tween.call(0, 1, 0.01, 0, remember), remember)
    own(tween.cancel, tween.to(object, { [name] = 1 }, 9))
    natiny.random.shuffle(own(natiny.random.destroy, natiny.random.create(1)), { 1, 2, 3 })
    return nothing
end

function light.states(_, name)
    natiny.state.push({
        name = name,
        preload = function(self)
            natiny.state.load_resource(self, name, "box.mtl")
        end,
        init = function()
            natiny.state.pop()
        end,
    })
    return nothing
end

function light.tools(own, name)
    own(natiny.window.destroy, natiny.window.create(name, 4, 4))
    if natiny.console.register(name, "", nothing) then
        own(natiny.console.unregister, name)
    end
    natiny.reload.watch(own(natiny.reload.watch, "box.mtl"), nothing)
    return function()
        natiny.console.run(name .. " a b")
        natiny.event.push({ type = natiny.event.TEXT, text = name })
        natiny.ui.panel_begin(name, 0, 0, 99, 99, function()
            natiny.ui.text_field(name, name)
            natiny.ui.list("list", { name })
        end)
    end
end

function heavy.text(own, name)
    local font = own(natiny.font.destroy, natiny.font.create_builtin(9))
    local text = own(natiny.text.destroy, natiny.text.create(font))
    natiny.text.add(text, name)
    return function()
        render.rich_text(text, 0, 0)
    end
end

function heavy.levels(own)
    local map = own(natiny.tilemap.destroy, natiny.tilemap.load(load(own, "maps/zlib.tmj")))
    local prefab = own(natiny.prefab.destroy, natiny.prefab.load(load(own, "rig.glb")))
    natiny.animation.play(own(entity.destroy, natiny.prefab.spawn(prefab)))
    return function()
        natiny.tilemap.get_objects(map)
        natiny.slide.move({ x = 4, y = 4, w = 2, h = 2 }, 0, 90, map)
    end
end

-- What follows leads the tour.

local HEAVY_RARITY = 40

local parts, rota = {}, {}
for _, group in ipairs({ light, heavy }) do
    local names = {}
    for name in pairs(group) do
        names[#names + 1] = name
    end
    table.sort(names)
    for _, name in ipairs(names) do
        parts[#parts + 1] = group[name]
    end
    for _ = 1, group == light and HEAVY_RARITY or 1 do
        table.move(parts, #parts - #names + 1, #parts, #rota + 1, rota)
    end
end

local tour, serial, window = { part_count = #parts, period = #rota }, 0, nil

function tour.start()
    assert(natiny.backend.init() and resource.mount(SAMPLES))
    assert(natiny.physics.init())
    window = natiny.window.create("tour", 64, 48)
end

---Makes a part in each frame, and destroys it in the next. It takes them all in turn, or just one.
function tour.run(frames, only)
    local owned = {}
    local function own(destroy, object)
        owned[#owned + 1] = { destroy, object }
        return object
    end
    local function destroy_all()
        while #owned > 0 do
            local last = table.remove(owned)
            last[1](last[2])
        end
    end
    natiny.state.run(window, {
        destroy = destroy_all,
        draw = function()
            destroy_all()
            serial, frames = parts[only] and serial or serial + 1, frames - 1
            local part = parts[only] or rota[serial % #rota + 1]
            part(own, ("n%06d"):format(serial))()
            if frames == 0 then
                natiny.backend.quit()
            end
        end,
    })
end

return tour
