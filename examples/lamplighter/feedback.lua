-- What makes a moment felt: particles, a sound, a shake of the screen and of the gamepad.
local natiny = require("natiny")
local buttons = require("buttons")
local settings = require("settings")
local tunes = require("tunes")

local particles, tween = natiny.particles, natiny.tween
local ADD = natiny.material.BLEND_ADD

local feedback = { shake = 0 } -- In pixels.

local white = natiny.image.create(1, 1)
natiny.image.set_pixel(white, 0, 0, 1, 1, 1)
local SQUARE = natiny.texture.from_image(white)

local function system(options, colors, sizes)
    local made = particles.create_2d(options)
    particles.set_colors(made, colors)
    particles.set_sizes(made, sizes or { 1 })
    return made
end

local dust = system({
    texture = SQUARE, life = 0.35, life_variation = 0.12, size = 2.5, size_variation = 1,
    direction_y = -1, spread = 88, speed = 45, speed_variation = 20, drag = 7, box_w = 6,
}, { "#fdf3e1c0", "#d1bba880" }, { 1, 0.2 })

local shreds = system({
    texture = SQUARE, life = 0.7, life_variation = 0.2, size = 3, size_variation = 1, spin = 400,
    speed = 100, speed_variation = 50, gravity_y = 300, drag = 2,
}, { "#fdf3e1", "#d63e4c", "#8f2347" }, { 1, 1, 0 })

local drops = system({
    texture = SQUARE, life = 0.6, life_variation = 0.15, size = 2, box_w = 8,
    direction_y = -1, spread = 25, speed = 140, speed_variation = 60, gravity_y = 520,
}, { "#d6f7ff", "#5cb8e000" })

local sparks = system({
    blend = ADD, life = 0.7, life_variation = 0.3, size = 4, stretch = 0.06,
    speed = 90, speed_variation = 70, drag = 4, gravity_y = 40,
}, { "#ffffff", "#ffd24d", "#ff7a1f00" })

local fireworks = system({
    blend = ADD, life = 1.3, life_variation = 0.4, size = 4, stretch = 0.1,
    speed = 110, speed_variation = 45, drag = 2.5, gravity_y = 45,
}, { "#ffffff", "#ffd24d", "#ff5fa8", "#7f5bd600" })

local flames = system({
    blend = ADD, life = 0.75, life_variation = 0.25, size = 15, size_variation = 4, box_w = 12,
    direction_y = -1, spread = 12, speed = 22, gravity_y = -60, turbulence = 90,
}, { "#ffe9a800", "#ffb03ad0", "#f2541ea0", "#8f234700" }, { 0.8, 1, 0.15 })

---Each weather fills a box around the camera.
local WEATHERS = {
    leaves = system({
        texture = SQUARE, rate = 9, life = 7, size = 2.2, size_variation = 0.6, spin_variation = 99,
        box_w = 720, box_h = 340, gravity_x = -16, gravity_y = 14, drag = 1, turbulence = 45,
    }, { "#ffb84f00", "#ffb84f", "#e87a3a", "#e87a3a", "#b8433f", "#b8433f00" }),
    spores = system({
        blend = ADD, rate = 22, life = 6, size = 4, size_variation = 2,
        box_w = 720, box_h = 340, gravity_y = -4, drag = 1, turbulence = 22,
    }, { "#3fd6c000", "#a5ffe0", "#3fd6c060", "#a27bff", "#a27bff00" }),
    snow = system({
        rate = 130, life = 5, size = 3, size_variation = 1.5,
        box_w = 760, box_h = 380, gravity_x = -30, gravity_y = 48, drag = 2, turbulence = 60,
    }, { "#ffffff00", "white", "white", "white", "#ffffff00" }),
}

local SOLID, GLOWING = { dust, shreds, drops }, { flames, sparks, fireworks }
local weather = WEATHERS.leaves

---For each moment: which particles, how many, how far above the feet, and how hard it shakes.
local MOMENTS = {
    jump = { dust, 5, 0 },
    land = { dust, 9, 0 },
    spring = { sparks, 8, 0, 0.15 },
    stomp = { dust, 18, 0, 0.3 },
    hurt = { shreds, 26, 7, 0.8 },
    splash = { drops, 36, 3, 0.4 },
    revive = { sparks, 18, 7 },
    firefly = { sparks, 16, 8 },
    lamp = { sparks, 36, 6, 0.2 },
    beacon = { fireworks, 140, 6, 0.7 },
}

---@param name string
---@param x number
---@param y number
function feedback.play(name, x, y)
    local kind, count, height, strength = table.unpack(MOMENTS[name])
    particles.burst(kind, count, x, y - height)
    tunes.play(name)
    if strength and settings.shake then
        feedback.shake = 6 * strength
        tween.to(feedback, { shake = 0 }, 0.4, tween.EASE_QUAD_OUT)
    end
    if strength and settings.rumble then
        buttons.rumble(strength)
    end
    if name == "beacon" then
        particles.set_position(flames, x, y - 4)
        particles.set_rate(flames, 70)
    end
end

local chance = natiny.random.create()

---@param camera NatinyCamera2D
function feedback.celebrate(camera)
    local x, y = natiny.random.number(chance, -170, 170), natiny.random.number(chance, -90, -10)
    particles.burst(fireworks, 90, camera.x + x, camera.y + y)
    tunes.play("firefly")
end

---Clears the air for a new level.
---@param name string Of its weather.
---@param camera NatinyCamera2D
function feedback.enter(name, camera)
    weather, feedback.shake = WEATHERS[name] or weather, 0
    particles.set_rate(flames, 0)
    for _, each in ipairs({ weather, dust, shreds, drops, flames, sparks, fireworks }) do
        particles.clear(each)
    end
    particles.set_position(weather, camera.x, camera.y)
    particles.update(weather, 10)
end

---@param camera NatinyCamera2D
---@param dt number
function feedback.update(camera, dt)
    particles.move_to(weather, camera.x, camera.y)
    particles.update(weather, dt)
    for i = 1, #SOLID do
        particles.update(SOLID[i], dt)
        particles.update(GLOWING[i], dt)
    end
end

---@param glowing boolean Whether to draw those that shine by themselves, or the rest.
function feedback.draw(glowing)
    for _, each in ipairs(glowing and GLOWING or SOLID) do
        natiny.render.particles(each)
    end
    if glowing then
        natiny.render.particles(weather)
    end
end

return feedback
