-- A solar system as a hierarchy: a turning pivot carries a planet, which carries its moons.
-- Drag to look around, and turn the wheel to come closer.

local natiny = require("natiny")
local camera, entity, mesh, model = natiny.camera, natiny.entity, natiny.mesh, natiny.model
local render = natiny.render
local LOCAL = entity.SPACE_LOCAL

assert(natiny.backend.init())
local window = natiny.window.create("Solar system", 1280, 720)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
natiny.window.set_samples(window, 4)

---@class Planet
---@field name? string
---@field size number
---@field orbit number
---@field start? number Degrees around its orbit.
---@field color number[]
---@field kind? number[] Bands, sea and shine; see planet.nsl.
---@field rings? boolean
---@field moons? Planet[]

---@param size number
---@param orbit number
---@return Planet
local function moon(size, orbit)
    return { size = size, orbit = orbit, color = { 0.75, 0.73, 0.7 } }
end

---@type Planet
local SUN = { size = 3.2, orbit = 0, color = { 1, 0.5, 0.1 }, kind = { 0, 0, 1 } }
SUN.moons = {
    { name = "Mercury", size = 0.42, orbit = 5.5, start = 330, color = { 0.7, 0.62, 0.55 } },
    {
        name = "Venus",
        size = 0.8,
        orbit = 8,
        start = 170,
        color = { 0.93, 0.76, 0.48 },
        kind = { 0.6, 0, 0 },
    },
    {
        name = "Earth",
        size = 0.95,
        orbit = 11.5,
        start = 355,
        color = { 0.36, 0.62, 0.32 },
        kind = { 0, 0.7, 0 },
        moons = { moon(0.24, 1.6) },
    },
    { name = "Mars", size = 0.6, orbit = 15, start = 215, color = { 0.85, 0.42, 0.25 } },
    {
        name = "Jupiter",
        size = 2.1,
        orbit = 23,
        start = 140,
        color = { 0.86, 0.7, 0.52 },
        kind = { 1, 0, 0 },
        moons = { moon(0.2, 2.8), moon(0.28, 3.6) },
    },
    {
        name = "Saturn",
        size = 1.7,
        orbit = 31,
        start = 48,
        color = { 0.9, 0.8, 0.56 },
        kind = { 1, 0, 0 },
        rings = true,
    },
}

---Makes a flat ring of `circles` strips from `inner` out to 1, or with none just its outline.
---@param inner number
---@param circles integer
---@return NatinyMesh
local function make_ring(inner, circles)
    local STEPS = 128
    local vertices, indices = {}, {}
    for circle = 0, circles do
        local radius = 1 - (1 - inner) * circle / math.max(circles, 1)
        local alpha = circles == 0 and 1
            or circle % circles == 0 and 0
            or 0.25 + math.random() * 0.7
        for step = 0, STEPS - 1 do
            local angle, first = step / STEPS * 2 * math.pi, circle * STEPS
            local x, z = math.cos(angle) * radius, math.sin(angle) * radius
            vertices[#vertices + 1] = { x, 0, z, 0, 1, 0, 0, 0, 1, 1, 1, alpha }
            local a, b = first + step, first + (step + 1) % STEPS
            local c, d = a + STEPS, b + STEPS
            local joins = circles == 0 and { a, b }
                or circle < circles and { a, b, d, a, d, c, a, d, b, a, c, d } -- Both sides.
                or {}
            table.move(joins, 1, #joins, #indices + 1, indices)
        end
    end
    return mesh.create(vertices, indices, circles == 0 and mesh.PRIMITIVE_LINES or nil)
end

---@return NatinyMesh
local function make_stars()
    local stars = {}
    for i = 1, 5000 do
        local y, angle, glow = math.random() * 2 - 1, math.random() * 2 * math.pi, math.random() ^ 3
        local across = math.sqrt(1 - y * y) * 400
        local x, z = math.cos(angle) * across, math.sin(angle) * across
        stars[i] = { x, y * 400, z, 0, 0, 0, 0, 0, 0.85, 0.9, 1, 0.4 + glow }
    end
    return mesh.create(stars, nil, mesh.PRIMITIVE_POINTS)
end

---@return NatinyTexture
local function make_glow()
    local image = natiny.image.create(128, 128)
    for i = 0, 128 * 128 - 1 do
        local x, y = i % 128, i // 128
        local fade = math.max(1 - math.sqrt((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 64, 0)
        natiny.image.set_pixel(
            image,
            x,
            y,
            1,
            0.45 + fade * 0.5,
            0.1 + fade * 0.4,
            1.6 * fade ^ 3.2
        )
    end
    return natiny.texture.from_image(image)
end

math.randomseed(11)
local rock = natiny.material.create(natiny.shader.load("planet.nsl"), "world")
local globe, track, glow = mesh.sphere(1, 48, 24), make_ring(1, 0), make_glow()
local font = natiny.font.create_builtin(15)
local turning, named = {}, {} -- Entities with their degrees a second; and with their bodies.

---Builds pivot > anchor > globe under `parent`, and the same for each moon under the anchor.
---@param body Planet
---@param parent? NatinyEntity
local function build(body, parent)
    local pivot = natiny.pivot.create(parent)
    local anchor = natiny.pivot.create(pivot)
    entity.set_rotation(pivot, LOCAL, 0, body.start or math.random(360), 0)
    entity.set_position(anchor, LOCAL, body.orbit, 0, 0)

    local surface, kind = model.create(globe, rock), body.kind or { 0, 0, 0 }
    entity.set_parent(surface, anchor)
    entity.set_scale(surface, body.size)
    model.set_color(surface, table.unpack(body.color))
    model.set_value(surface, kind[1], kind[2], kind[3], body.orbit)
    turning[#turning + 1] = { surface, 20 / body.size }

    if body.orbit > 0 then
        local outline = model.create(track)
        entity.set_parent(outline, parent)
        entity.set_scale(outline, body.orbit)
        model.set_color(outline, 0.45, 0.6, 1, 0.45)
        turning[#turning + 1] = { pivot, 300 / body.orbit ^ 1.5 } -- Kepler's third law.
    end
    if body.rings then
        local rings = model.create(make_ring(0.55, 14))
        entity.set_parent(rings, anchor)
        entity.set_scale(rings, body.size * 2.4)
        entity.set_rotation(rings, LOCAL, 0, 0, 22)
        model.set_color(rings, 0.85, 0.77, 0.6)
    end
    if body.name then
        named[#named + 1] = { anchor, body }
    end
    for _, each in ipairs(body.moons or {}) do
        build(each, anchor)
    end
end

model.create(make_stars())
build(SUN)

local belt, pebble = natiny.pivot.create(), mesh.sphere(1, 5, 3)
turning[#turning + 1] = { belt, 4 }
for _ = 1, 900 do
    local asteroid = model.create(pebble, rock)
    entity.set_parent(asteroid, belt)
    entity.set_rotation(asteroid, LOCAL, math.random() * 2 - 1, math.random() * 360, 0)
    entity.move(asteroid, LOCAL, 0, 0, 17 + math.random() + math.random())
    entity.set_scale(asteroid, 0.03 + math.random() ^ 3 * 0.1)
    model.set_color(asteroid, 0.6, 0.55, 0.5)
end

local eye = camera.create()
camera.set_fov(eye, 40)
camera.set_clip(eye, 0.5, 2000)
entity.set_position(eye, LOCAL, 0, 15, 43)

natiny.backend.loop(function(dt)
    if natiny.input.get_key_pressed(natiny.input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    for _, each in ipairs(turning) do
        entity.rotate(each[1], LOCAL, 0, each[2] * dt, 0)
    end
    camera.orbit(eye, 0, -1.5, 0)

    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    natiny.window.bind(window, function()
        render.clear(0.02, 0.025, 0.07)
        camera.bind(eye)
        render.tag("world")
        render.tag("model", render.SORT_NONE)
        render.billboard(glow, 0, 0, 0, 30)

        render.set_color(0.75, 0.83, 1, 0.9)
        for _, each in ipairs(named) do
            local x, y, z = entity.get_position(each[1])
            local across, down =
                camera.world_to_screen(eye, width, height, x, y + each[2].size * 1.1, z)
            if across and down then
                render.text_box(
                    font,
                    across - 50,
                    down - 24,
                    100,
                    20,
                    each[2].name,
                    render.ALIGN_CENTER
                )
            end
        end
    end)
end)
