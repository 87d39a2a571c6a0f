-- Minigolf: three holes on three islands. Aim, hold a button until the swing is strong enough, and
-- let go. main.c is the same game in C.

local natiny = require("natiny")
local action, input, gamepad, ui = natiny.action, natiny.input, natiny.gamepad, natiny.ui
local entity, mesh, physics, render = natiny.entity, natiny.mesh, natiny.physics, natiny.render
local state, tween, vec3 = natiny.state, natiny.tween, natiny.vec3
local LOCAL, WORLD = entity.SPACE_LOCAL, entity.SPACE_WORLD

local COLUMNS, ROWS = 5, 6
local BALL, CUP = 0.1, 0.22 -- Radii, in metres.
local FULL_SPEED = 8 -- Metres a second.
local MOST_STROKES = 8

---@class GolfHole: string[]
---@field name string
---@field par integer
---@field middle? NatinyVec3
---@field tee? NatinyVec3
---@field cup? NatinyVec3

-- A sign is a square metre of green. T is the tee, O the cup, B a bumper, H a hump and M a mill.
---@type GolfHole[]
local HOLES = {
    { name = "The Bend", par = 2, "....O", "..B..", "..   ", "..   ", "..   ", "T.   " },
    { name = "Humps", par = 3, "O.B..", "B....", " HHH ", " ... ", " HHH ", " ..T " },
    { name = "The Mill", par = 3, " B..O", " ....", "  M  ", " ... ", " ... ", " .T. " },
}
local SIDES = { vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1) }
local CHEERS = { [-1] = "Birdie!", [0] = "Par", [1] = "Bogey" }

assert(natiny.backend.init())
natiny.audio.init()
physics.init()
physics.set_bounce_threshold(0.1) -- Or a slow ball would stick to a cushion.
natiny.save.set_game("Minigolf")
local window = natiny.window.create("Minigolf", 960, 540)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)

-- ---- The course

local paint = natiny.preset.pbr(0, 0.8)
local cube, sphere = mesh.cube(), mesh.sphere(0.5, 16, 8)
local cylinder, cone = mesh.cylinder(0.5, 1, 64), mesh.cone(0.5, 1, 8)

---@param shape NatinyMesh
---@param color string
---@param at NatinyVec3
---@param size NatinyVec3
---@param parent? NatinyEntity
local function show(shape, color, at, size, parent)
    local model = natiny.model.create(shape, paint)
    natiny.model.set_color(model, natiny.color.parse(color):to_linear())
    entity.set_parent(model, parent)
    entity.set_position(model, LOCAL, at)
    entity.set_scale(model, size)
end

---Makes a body part of the course. What bounces is slippery too, or the ball would climb it.
---@param body NatinyBody
---@param at NatinyVec3
---@param bounce number
---@return NatinyBody body
local function fix(body, at, bounce)
    physics.set_type(body, physics.BODY_STATIC)
    physics.set_material(body, bounce > 0 and 0 or 0.6, bounce)
    entity.set_position(body, WORLD, at)
    return body
end

---@param color string
---@param at NatinyVec3
---@param size NatinyVec3
---@param bounce number
local function build_block(color, at, size, bounce)
    show(cube, color, vec3(), size, fix(physics.cube(size), at, bounce))
end

---Builds a square with a round hole, from three rings: the square's edge, the rim and the bottom.
---@param at NatinyVec3
---@param green string
local function build_cup(at, green)
    local vertices, indices = {}, {}
    for i = 0, 23 do
        local x, z = math.cos(math.rad(i * 15)), math.sin(math.rad(i * 15))
        local edge = 0.5 / math.max(math.abs(x), math.abs(z))
        table.insert(vertices, { x * edge, 0, z * edge, 0, 1, 0 })
        table.insert(vertices, { x * CUP, 0, z * CUP, 0, 1, 0 })
        table.insert(vertices, { x * CUP, -0.3, z * CUP, 0, -1, 0 })
        for ring = 0, 1 do
            local a, b = i * 3 + ring, (i + 1) % 24 * 3 + ring
            table.move({ a, a + 1, b, b, a + 1, b + 1 }, 1, 6, #indices + 1, indices)
        end
    end
    local shape = mesh.create(vertices, indices)
    show(shape, green, vec3(), vec3(1, 1, 1), fix(physics.mesh(shape), at, 0))
    build_block("#10200f", at + vec3(0, -0.34, 0), vec3(1, 0.1, 1), 0)
    show(cylinder, "#ffffff", at + vec3(0, 0.4, 0), vec3(0.03, 1.4, 0.03))
    show(cube, "#ff4a3d", at + vec3(0.2, 0.95, 0), vec3(0.4, 0.28, 0.02))
end

---@param at NatinyVec3
local function build_mill(at)
    build_block("#fff3dc", at + vec3(-0.45, 0.2, 0), vec3(0.3, 0.4, 0.8), 0.7)
    build_block("#fff3dc", at + vec3(0.45, 0.2, 0), vec3(0.3, 0.4, 0.8), 0.7)
    build_block("#fff3dc", at + vec3(0, 0.8, 0), vec3(1.2, 0.8, 0.8), 0.7)
    show(cone, "#e0584c", at + vec3(0, 1.5, 0), vec3(1.7, 0.6, 1.2))

    local sails = fix(physics.cube(1.9, 0.3, 0.06), at + vec3(0, 1, 0.7), 0.5)
    physics.add_cube(sails, 0.3, 1.9, 0.06)
    physics.set_type(sails, physics.BODY_KINEMATIC)
    physics.set_angular_velocity(sails, 0, 0, 45)
    physics.set_interpolation(sails, true)
    show(cube, "#ffd25e", vec3(), vec3(1.9, 0.3, 0.06), sails)
    show(cube, "#ffd25e", vec3(), vec3(0.3, 1.9, 0.06), sails)
    show(sphere, "#e0584c", vec3(0, 0, -0.1), vec3(0.3, 0.3, 0.5), sails)
end

---@param hole GolfHole
---@param sign string
---@param at NatinyVec3
---@param green string
local function build_square(hole, sign, at, green)
    if sign == "O" then
        hole.cup = at
        build_cup(at, green)
        return
    end
    build_block(green, at + vec3(0, -0.2, 0), vec3(1, 0.4, 1), 0)
    if sign == "T" then
        hole.tee = at
    elseif sign == "B" then
        local bumper = fix(physics.cylinder(0.25, 0.6), at, 1)
        show(cylinder, "#ff7a59", vec3(), vec3(0.5, 0.6, 0.5), bumper)
        show(sphere, "#ffffff", vec3(0, 0.3, 0), vec3(0.4, 0.2, 0.4), bumper)
    elseif sign == "H" then
        local drum = fix(physics.cylinder(1.5, 1), at + vec3(0, -1.42, 0), 0)
        entity.set_rotation(drum, WORLD, 0, 0, 90)
        show(cylinder, "#8fd45a", vec3(), vec3(3, 1, 3), drum)
    elseif sign == "M" then
        build_mill(at)
    end
end

---@param middle NatinyVec3
local function build_island(middle)
    show(cylinder, "#7fdde6", middle + vec3(0, -1.05, 0), vec3(12.4, 0.6, 12.4))
    show(cylinder, "#ffe6ab", middle + vec3(0, -0.9, 0), vec3(10.8, 0.6, 10.8))
    show(cylinder, "#a9d46c", middle + vec3(0, -0.7, 0), vec3(9.6, 0.6, 9.6))
    for i = 0, 9 do
        local angle, size = i * 0.46 - 0.5, 0.95 + math.sin(i * 2.4 + middle.x) * 0.25
        local at = middle + vec3(math.cos(angle), 0, -math.sin(angle)) * 4.35
        show(cone, "#8a5a3b", at, vec3(0.25, 0.8, 0.25))
        show(cone, "#2f8a57", at + vec3(0, size * 0.4, 0), vec3(size, size, size))
        show(cone, "#3fa565", at + vec3(0, size * 0.9, 0), vec3(size, size, size) * 0.75)
    end
end

---@param hole GolfHole
---@param column number
---@param row number
---@return string? sign None where there is no green.
local function sign_at(hole, column, row)
    return hole[row] and hole[row]:sub(column, column):match("%S")
end

---@param hole GolfHole
local function build_hole(hole)
    for square = 0, COLUMNS * ROWS - 1 do
        local column, row = square % COLUMNS + 1, square // COLUMNS + 1
        local sign, at = sign_at(hole, column, row), hole.middle + vec3(column - 3, 0, row - 3.5)
        if sign then
            build_square(hole, sign, at, square % 2 == 0 and "#5cbd4a" or "#50ae42")
            for _, side in ipairs(SIDES) do
                if not sign_at(hole, column + side.x, row + side.z) then
                    local size = vec3(1.14 - math.abs(side.x), 0.6, 1.14 - math.abs(side.z))
                    build_block("#fff3dc", at + side * 0.5 + vec3(0, -0.1, 0), size, 0.75)
                end
            end
        end
    end
end

for number, hole in ipairs(HOLES) do
    hole.middle = vec3(number * 12 - 24, 0, number % 2 * -5)
    build_island(hole.middle)
    build_hole(hole)
end
show(cube, "#3fb4d8", vec3(0, -1.3, 0), vec3(200, 1, 200))

local sun = natiny.light.create(natiny.light.DIRECTIONAL)
entity.look_at(sun, 3, -4, -2.5)
natiny.light.set_color(sun, 1, 0.93, 0.8)
natiny.lighting.set_shadow_distance(40)
natiny.post.set_vignette(0.25)

-- ---- The ball, and what is seen and heard of it

local ball = physics.sphere(BALL)
physics.set_interpolation(ball, true)
show(sphere, "#ffffff", vec3(), vec3(2, 2, 2) * BALL, ball)

---@return number # Metres a second.
local function get_speed()
    return vec3(physics.get_velocity(ball)):length()
end

-- Damping alone would let the ball creep on for ever, so the grass holds a slow one harder.
physics.set_tick_callback(function()
    local damping = 0.4 + 0.4 / (get_speed() + 0.05)
    physics.set_damping(ball, damping, damping)
end)

---@param at NatinyVec3
local function place_ball(at)
    entity.set_position(ball, WORLD, at + vec3(0, BALL, 0))
    physics.set_velocity(ball, 0, 0, 0)
    physics.set_angular_velocity(ball, 0, 0, 0)
end

---@param seconds number
---@param notes number[] In hertz, struck one after another.
---@return NatinyClip
local function make_chime(seconds, notes)
    local samples = {}
    for i = 1, math.floor(seconds * 48000) do
        samples[i] = 0
        for note, hertz in ipairs(notes) do
            local time = math.max((i - 1) / 48000 - (note - 1) * 0.09, 0)
            local wave = math.sin(time * hertz * 2 * math.pi)
            samples[i] = samples[i] + wave * 0.3 * math.exp(-8 * time / seconds)
        end
    end
    return natiny.clip.from_samples(samples)
end

local tock, fanfare = make_chime(0.125, { 700 }), make_chime(1.25, { 523, 659, 784, 1047 })
local confetti = natiny.particles.create_3d({
    life = 1.6, size = 0.14, speed = 5, speed_variation = 2,
    direction_y = 1, spread = 35, gravity_y = -6, drag = 1,
})
natiny.particles.set_colors(confetti, { "white", "gold", "hotpink", "#00bfff00" })

local font = natiny.font.create_builtin()
local camera = natiny.camera.create()
natiny.camera.set_fov(camera, 40)
local view = { x = 0, z = -2, distance = 40 }
local width, height, lag = 0, 0, 0

---@param at NatinyVec3
---@param distance number
local function fly_to(at, distance)
    tween.to(view, { x = at.x, z = at.z, distance = distance }, 1.5, tween.EASE_CUBIC_IN_OUT)
end

---@param dt number
local function update_world(dt)
    width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    entity.set_position(camera, WORLD, view.x, view.distance * 0.8, view.z + view.distance * 0.6)
    entity.look_at(camera, view.x, 0, view.z)
    natiny.particles.update(confetti, dt)

    lag = math.max(lag + dt - 1 / 20, 0)
    if lag > 1 then -- A machine that cannot keep up gets a plainer picture.
        natiny.lighting.set_quality(natiny.lighting.QUALITY_LOW)
        natiny.post.set_resolution_scale(0.6)
    end
end

local function draw_world()
    render.scene_begin(camera, function()
        render.particles(confetti)
    end)
end

---@param text string
---@param y number A share of the window's height.
---@param size number
local function caption(text, y, size)
    natiny.font.set_size(font, size)
    natiny.font.set_outline(font, size / 12, "#17384a")
    render.text_box(font, 0, height * y, width, 0, text, render.ALIGN_CENTER | render.ALIGN_MIDDLE)
end

-- ---- The states

local title, play = { name = "title" }, { name = "play", aim = 0 }
local holed, card = { name = "holed" }, { name = "card" }
local strokes = {} ---@type integer[] For each hole so far.
local best = natiny.save.read("best")

function title.init()
    fly_to(vec3(0, 0, -3), 29)
end

function title.tick(_, dt)
    update_world(dt)
end

function title.draw()
    draw_world()
    caption("Minigolf", 0.14, 72)
    ui.panel_begin("", width / 2 - 110, height - 110, 220, 0, function()
        ui.label(best and ("Best: %d strokes"):format(best) or "Par 8", render.ALIGN_CENTER)
        if ui.button("Play") then
            strokes = {}
            state.switch(play)
        end
        ui.focus_by_default()
    end)
end

function play:init()
    table.insert(strokes, 0)
    self.hole = HOLES[#strokes]
    self.spot, self.aim, self.swing = self.hole.tee, 0, nil
    place_ball(self.spot)
    fly_to(self.hole.middle, 10.5)
end

---@return NatinyVec3 # The velocity that the ball would get. It rises and falls with the swing.
function play:get_putt()
    local power = 0.54 - 0.46 * math.cos((self.swing or 0) * 2.2)
    return vec3(math.sin(self.aim), 0, -math.cos(self.aim)) * (power * FULL_SPEED)
end

---@param at NatinyVec3
function play:aim_at(at)
    local x, _, z = entity.get_position(ball)
    self.aim = math.atan(at.x - x, z - at.z)
end

---@param dt number
function play:take_turn(dt)
    local turn = action.get_axis("left", "right")
    self.aim = self.aim + turn * dt
    self.pointing = turn == 0 and (self.pointing or input.get_mouse_x_speed() ~= 0)
    if self.pointing then
        local x, y = input.get_mouse_x(), input.get_mouse_y()
        local ray = natiny.ray(natiny.camera.screen_to_ray(camera, width, height, x, y))
        self:aim_at(ray:at(ray:hit_plane(natiny.plane(vec3(0, 1, 0), 0)) or 100))
    end

    self.swing = action.get_pressed("putt") and 0 or self.swing and self.swing + dt
    if self.swing and not action.get_down("putt") then
        self.spot = vec3(entity.get_position(ball))
        physics.set_velocity(ball, self:get_putt())
        natiny.audio.play(tock, 0.5 + get_speed() / FULL_SPEED)
        strokes[#strokes], self.swing = strokes[#strokes] + 1, nil
    end
end

---@param dt number
function play:tick(dt)
    update_world(dt)
    for event in physics.next_event do
        if event.type == physics.CONTACT_BEGIN and math.abs(event.ny) < 0.5 then
            natiny.audio.play(tock, math.min(event.impulse / 20, 1), 0.6)
        end
    end

    local at = vec3(entity.get_position(ball))
    self.resting = get_speed() < 0.05
    if action.get_pressed("back") then
        state.switch(title)
    elseif at.y < -1 then
        place_ball(self.spot)
    elseif at.y < -BALL and at:distance(self.hole.cup) < 0.3
        or self.resting and strokes[#strokes] == MOST_STROKES then
        self.resting = false
        state.push(holed)
    elseif self.resting then
        self:take_turn(dt)
    else
        self.swing = nil
        self:aim_at(self.hole.cup)
    end
end

---The dots are drawn over the scene, so that they show a ball that is behind the mill.
function play:draw_aim()
    local at, putt = vec3(entity.get_position(ball)), self:get_putt()
    local step = putt:normalize() * 0.15 + putt * 0.05
    render.set_smooth(true)
    render.set_color(1, 1.1 - putt:length() / FULL_SPEED, 0.2)
    for dot = 1, 6 do
        at = at + step
        local x, y = natiny.camera.world_to_screen(camera, width, height, at)
        render.circle(x or 0, y or 0, height * (0.009 - dot * 0.0007))
    end
    render.set_color()
end

function play:draw()
    draw_world()
    if self.resting then
        self:draw_aim()
    end
    local score = "%s  ·  Par %d  ·  Strokes %d"
    caption(score:format(self.hole.name, self.hole.par, strokes[#strokes]), 0.05, 24)
    if strokes[1] == 0 then
        caption("Aim, then hold and release the mouse button, Space or South", 0.95, 20)
    end
end

function holed:init()
    local count = strokes[#strokes]
    self.cheer = count == 1 and "Hole in one!" or CHEERS[count - play.hole.par] or "Oh dear"
    self.size = 1
    tween.to(self, { size = 72 }, 0.5, tween.EASE_BACK_OUT)
    if count < MOST_STROKES then
        natiny.audio.play(fanfare)
        natiny.particles.burst(confetti, 150, play.hole.cup)
    end
    natiny.timer.after(2, function()
        state.switch(#strokes < #HOLES and play or card)
    end)
end

function holed:draw()
    caption(self.cheer, 0.5, self.size)
end

function card:init()
    self.total = strokes[1] + strokes[2] + strokes[3]
    best = math.min(best or self.total, self.total)
    natiny.save.write("best", best)
    title.init()
end

function card:draw()
    draw_world()
    caption(("%d strokes"):format(self.total), 0.14, 72)
    ui.panel_begin("", width / 2 - 130, height - 180, 260, 0, function()
        for number, hole in ipairs(HOLES) do
            local line = ("%s: %d, par %d"):format(hole.name, strokes[number], hole.par)
            ui.label(line, render.ALIGN_CENTER)
        end
        if ui.button("Done") then
            state.switch(title)
        end
        ui.focus_by_default()
    end)
end

holed.tick, card.tick = title.tick, title.tick

for name, controls in pairs({
    left = { input.KEY_LEFT, gamepad.BUTTON_LEFT_STICK_LEFT },
    right = { input.KEY_RIGHT, gamepad.BUTTON_LEFT_STICK_RIGHT },
    putt = { input.KEY_SPACE, gamepad.BUTTON_SOUTH, input.MOUSE_BUTTON_LEFT },
    back = { input.KEY_ESCAPE, gamepad.BUTTON_EAST },
}) do
    for _, control in ipairs(controls) do
        action.bind(name, control)
    end
end

state.run(window, title)
