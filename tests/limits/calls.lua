-- The limits that a game's own calls can pass. main.lua says what a case is.

local natiny = require("natiny")
local make = require("make")

local render, physics, ui = natiny.render, natiny.physics, natiny.ui

local function nothing() end

---Returns a `prepare` that calls `use(count, input)` in a window. The input is made beforehand.
local function calling(use, make_input)
    return function(count)
        local window = natiny.window.create("Limits", 64, 64)
        natiny.window.bind(window)
        local input = make_input and make_input(count)
        return function()
            use(count, input, window)
        end
    end
end

---The same, for `step(i, input, window)` with each i up to the count.
local function stacking(step, make_input)
    return calling(function(count, input, window)
        for i = 1, count do
            step(i, input, window)
        end
    end, make_input)
end

local function filled(value)
    return function(count)
        local items = {}
        for i = 1, count do
            items[i] = value
        end
        return items
    end
end

local function circle(count)
    local points = {}
    for i = 1, count do
        points[2 * i - 1] = 32 + 30 * math.cos(2 * math.pi * i / count)
        points[2 * i] = 32 + 30 * math.sin(2 * math.pi * i / count)
    end
    return points
end

local function zigzag(count)
    local points = {}
    for i = 1, count do
        points[2 * i - 1], points[2 * i] = i % 2 * 60, i / count * 60
    end
    return points
end

local function words(size)
    return ("limit \n"):rep(size // 7 + 1):sub(1, size)
end

local function in_panel(use, make_input)
    return calling(function(count, input)
        ui.panel_begin("", 0, 0, 64, 64)
        use(count, input)
    end, make_input)
end

local function with_physics(use, make_input)
    return calling(use, function(count)
        physics.init()
        return make_input and make_input(count)
    end)
end

---Calls `enter(count)` as the first state starts. The loop ends when a state is drawn.
local function in_state(enter)
    return calling(function(count, _, window)
        natiny.window.unbind()
        natiny.state.run(window, {
            init = function()
                enter(count)
            end,
            draw = natiny.backend.quit,
        })
    end)
end

local function nested_tables(depth)
    return depth == 1 and {} or { nested_tables(depth - 1) }
end

return {
    -- Everywhere
    { "States", 64, "state", in_state(function(count)
        for _ = 2, count do
            natiny.state.push({ draw = natiny.backend.quit })
        end
    end) },
    { "States", 256, "state_switch", in_state(function(count)
        for _ = 1, count do
            natiny.state.switch({ draw = natiny.backend.quit })
        end
    end) },
    { "Speed of timers", 100, "timer_set_time_scale", calling(natiny.timer.set_time_scale) },
    { "Speed of timers", 100, "tween_set_time_scale", calling(natiny.tween.set_time_scale) },
    { "Speed of timers", 100, "debug_set_time_scale", calling(natiny.debug.set_time_scale) },

    -- Drawing
    { "A side of a window", 16384, "window_create", calling(function(side)
        natiny.window.create("Wide", side, 1)
    end) },
    { "A side of a window", 16384, "surface_create", calling(function(side)
        natiny.surface.create(1, side)
    end) },
    { "A side of an icon", 1024, "window_set_icon", calling(function(side, _, window)
        natiny.window.set_icon(window, natiny.image.create(side, 1))
    end) },
    { "Nested windows", 64, "window_bind", stacking(function(i, _, window)
        return i > 1 and natiny.window.bind(window)
    end) },
    { "Nested windows", 64, "surface_bind", stacking(function()
        natiny.surface.bind(natiny.surface.create(1, 1), 0)
    end) },
    { "Surfaces drawn into", 4, "surface_bind", says = "from 0 to 3", stacking(function(i)
        natiny.surface.bind(natiny.surface.create(1, 1), i - 1)
    end) },
    { "Nested scissors", 16, "scissor_begin", stacking(function()
        render.scissor_begin(0, 0, 9, 9)
    end) },
    { "Nested scissors", 255, "mask_begin", stacking(function()
        render.mask_begin()
        return natiny.get_error() == "" and render.mask_apply()
    end) },
    { "Nested scissors", 256, "render_push", stacking(function()
        render.push()
    end) },
    { "A viewport's", 16384, "viewport_begin", calling(function(side)
        render.viewport_begin(0, 0, side, 1)
    end) },
    { "Points of a filled", 8192, "render_polygon", calling(function(_, points)
        render.polygon(points)
    end, circle) },
    { "Points along one side", 1 << 20, "render_polyline", at = 1 << 18, mib = 128,
      calling(function(_, points)
        render.polyline(points, 1)
    end, zigzag) },

    -- Input
    { "Gamepads", 8, "action_bind", says = "0 to 7", calling(function(count)
        natiny.action.bind("jump", natiny.input.KEY_A, count - 1)
    end) },
    { "Gamepads", 8, "set_gamepad", says = "0 to 7", calling(function(count)
        natiny.action.set_gamepad(count - 1)
    end) },
    { "Controls of one action", 16, "action_bind", stacking(function(i)
        natiny.action.bind("jump", natiny.input["KEY_" .. string.char(64 + i)])
    end) },
    { "Controls of one action", 63, "action_bind", calling(function(size)
        natiny.action.bind(("a"):rep(size), natiny.input.KEY_A)
    end) },
    { "Saved bindings", 8192, "set_bindings", calling(function(_, text)
        natiny.action.set_bindings(text)
    end, function(count)
        return "natiny-actions 1\n" .. make.list("0 :a@", count, "\n")
    end) },

    -- Text and widgets
    { "Font size", 4096, "font_create_builtin", calling(natiny.font.create_builtin) },
    { "One text", 4 << 20, "measure_text", written = "4 MiB", slow = "at", calling(function(_, text)
        natiny.font.measure_text(natiny.font.create_builtin(9), text)
    end, words) },
    { "One text", 4 << 20, "render_text", written = "4 MiB", at = false, calling(function(_, text)
        render.text(natiny.font.create_builtin(9), 0, 0, text)
    end, words) },
    { "One text", 4 << 20, "text_add", written = "4 MiB", calling(function(_, text)
        natiny.text.add(natiny.text.create(natiny.font.create_builtin(9)), text)
    end, words) },
    { "Nested containers", 64, "group_begin", in_panel(function(count)
        for _ = 2, count do
            ui.group_begin("group")
        end
    end) },
    { "Items in a list", 500000, "ui_list", in_panel(function(_, items)
        ui.list("list", items)
    end, filled("item")) },
    { "A widget's positions", 10000000, "ui_space", written = "10 million", says = "10 million",
      in_panel(ui.space) },

    -- The 2D kit
    { "A sheet's frames", 65536, "create_grid", past = 65536 + 256, calling(function(count)
        local texture = natiny.texture.from_image(natiny.image.create(256, count // 256))
        natiny.sheet.create_grid(texture, 1, 1)
    end) },
    { "Particles in a system", 1000000, "particles_create_2d", calling(function(count)
        natiny.particles.create_2d({ limit = count })
    end) },
    { "Particles in a system", 16, "particles_set_sizes", calling(function(_, sizes)
        natiny.particles.set_sizes(natiny.particles.create_2d({}), sizes)
    end, filled(1)) },
    { "Particles in a system", 4096, "particles_create_2d", calling(function(count)
        natiny.particles.create_2d({ columns = count })
    end) },

    -- 3D
    { "A mesh's vertices", 1 << 24, "mesh_plane", past = 4097 * 4096, slow = "at",
      calling(function(count)
        natiny.mesh.plane(1, 1, 4095, count // 4096 - 1)
    end) },
    { "Tags in one pass", 8, "render_tags", calling(function(_, tags)
        natiny.camera.bind(natiny.camera.create())
        render.tags(tags)
    end, filled("tag")) },
    { "Cells along a side", 10000, "render_grid", calling(function(count)
        natiny.camera.bind(natiny.camera.create())
        render.grid(1, count)
    end) },

    -- Physics
    { "Sizes; coordinates", 1000000, "physics_sphere", written = "1,000 km", says = "1e+06",
      with_physics(physics.sphere) },
    { "Ticks a second", 1000, "set_tick_rate", with_physics(function(rate)
        physics.set_tick_rate(rate, 1)
    end) },
    { "Ticks a second", 64, "set_tick_rate", with_physics(function(count)
        physics.set_tick_rate(60, count)
    end) },
    { "A hinge's", 180, "set_limits", with_physics(function(degrees)
        natiny.joint.set_limits(natiny.joint.hinge(0, physics.cube(), 0, 0, 0, 0, 1, 0), 0, degrees)
    end) },
    { "A hinge's", 180, "set_cone", with_physics(function(degrees)
        natiny.joint.set_cone(natiny.joint.ball(0, physics.cube(), 0, 0, 0), degrees)
    end) },
    { "Ticks in one", 1000000, "physics_step", slow = "at", with_physics(physics.step) },
    { "Triangles in a mesh", 1 << 23, "height_field", past = (1 << 23) + 4096, at = false, mib = 32,
      with_physics(function(_, heights)
        physics.height_field(heights, 2049, 100, 100)
    end, function(count)
        return filled(0)(2049 * (count // 4096 + 1))
    end) },

    -- Sound
    { "Sources", 1024, "create_source", stacking(function(_, clip)
        natiny.audio.create_source(clip)
    end, function()
        natiny.audio.init()
        return natiny.clip.from_samples({ 0 }, 1, 48000)
    end) },
    { "Sample rate", 1536000, "clip_from_samples", written = "1.536 MHz", calling(function(rate)
        natiny.clip.from_samples({ 0 }, 1, rate)
    end) },
    { "Volume groups", 32, "set_group_volume", says = "0 to 31", calling(function(count)
        natiny.audio.set_group_volume(count - 1, 1)
    end, natiny.audio.init) },

    -- Files
    { "A side of an image", 16384, "image_create", calling(function(side)
        natiny.image.create(side, 1)
    end) },
    { "Parts of a path", 200, "save_write", at = 150, calling(function(count)
        natiny.save.set_game("Limits")
        natiny.save.write(("a"):rep(count, "/"), "")
    end) },
    { "A save", 4095, "'write'", written = "4 GiB", says = "4 GiB", at = 6, mib = 16,
      calling(function(count, value)
        assert(natiny.save.write("long", value))
        local read = natiny.save.read("long")
        assert(#read == count and read[1] == value[1] and read[count] == value[1])
    end, function(mib)
        natiny.save.set_game("Limits")
        return filled(("a"):rep(1 << 20))(mib)
    end) },
    { "Nested tables in a save", 200, "'write'", calling(function(_, value)
        assert(natiny.save.write("deep", value))
        assert(natiny.save.read("deep"))
    end, function(depth)
        natiny.save.set_game("Limits")
        return nested_tables(depth)
    end) },

    -- Debugging
    { "Nested zones", 64, "zone_begin", calling(function(depth)
        for _ = 1, depth do
            natiny.debug.zone_begin("zone")
        end
        for _ = 1, depth do
            natiny.debug.zone_end()
        end
    end) },
    { "Console commands", 31, "console_register", calling(function(size)
        natiny.console.register(("a"):rep(size), "", nothing)
    end) },
    { "Console commands", 1023, "console_run", calling(function(size)
        natiny.console.run((" "):rep(size))
    end) },
    { "Console commands", 16, "console_run", calling(function(depth)
        natiny.console.register("again", "", function()
            depth = depth - 1
            return depth > 0 and natiny.console.run("again") or nil
        end)
        natiny.console.run("again")
    end) },
}
