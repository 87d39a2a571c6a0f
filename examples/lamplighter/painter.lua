-- Draws a level: the sky, the map with the actors between its layers, and then the light.
local natiny = require("natiny")
local feedback = require("feedback")

local render, sheet, tilemap = natiny.render, natiny.sheet, natiny.tilemap
local color, noise, clamp = natiny.color, natiny.noise, natiny.math.clamp

local WIDTH, HEIGHT, ZOOM = 384, 216, 3 -- What is seen of the map, in its own pixels.
local FLAME, FIREFLY = color.parse("#ffe2ad"), color.parse("#fff59a")
local MENACE = color.parse("#ff9ad5")

local actors = sheet.load("assets/actors.json")
sheet.set_origin(actors, 16, 40)

local light_map = natiny.surface.create(WIDTH, HEIGHT)
local multiply = natiny.material.create(natiny.shader.load("shade.nsl"))
natiny.material.set_state(multiply, { blend = natiny.material.BLEND_MULTIPLY })

local painter = { actors = actors, camera = { x = 0, y = 0 } }
local camera = painter.camera
local glowing_tiles = {}

-- The camera

---@param level Stage
---@param dt number
function painter.follow(level, dt)
    local hero = level.hero
    local x = clamp(hero.x + hero.facing * 26, WIDTH / 2, level.width - WIDTH / 2)
    local y = clamp(hero.y - 14, HEIGHT / 2, level.height - HEIGHT / 2)
    camera.x = natiny.math.lerp(x, camera.x, math.exp(-4.5 * dt))
    camera.y = natiny.math.lerp(y, camera.y, math.exp(-4.5 * dt))
end

---@param level Stage
function painter.enter(level)
    painter.follow(level, math.huge)
    glowing_tiles = {}
    for row = 0, level.height // 16 - 1 do
        for column = 0, level.width // 16 - 1 do
            local tile = tilemap.get_tile(level.map, "plants", column, row)
            local glow = tilemap.get_tile_property(level.map, tile, "glow")
            if glow then
                local tint = color.parse(tostring(glow))
                table.insert(glowing_tiles, { 16 * column + 8, 16 * row + 11, tint })
            end
        end
    end
end

local function look(level, zoom, draw)
    natiny.camera2d.bind({
        x = camera.x + feedback.shake * noise.perlin(level.time * 25, 0.5),
        y = camera.y + feedback.shake * noise.perlin(level.time * 25, 9.5),
        screen_x = WIDTH * zoom / 2,
        screen_y = HEIGHT * zoom / 2,
        zoom = zoom,
    }, draw)
end

-- The sky and the actors

local function draw_glow(x, y, radius, tint, strength)
    render.circle_gradient(x, y, radius, tint:with_alpha(strength), tint:with_alpha(0))
end

local function draw_sky(level)
    render.scale(ZOOM)
    local top = color.parse(level.property("sky"))
    render.gradient_begin(top, color.parse(level.property("horizon")))
    render.rectangle(0, 0, WIDTH, HEIGHT * 0.6)
    render.gradient_end()
    for star = 1, level.property("stars") and 90 or 0 do
        render.set_color(1, 1, 1, 0.5 + noise.perlin(star * 3.7, level.time))
        render.rectangle(star * star * 37 % WIDTH, star * 53 % 130, 1, 1)
    end
    render.set_color()
    if level.property("sun") then
        local tint = color.parse(level.property("sun"))
        local y = level.property("stars") and 42 or 72
        draw_glow(276, y, 90, tint, 0.45)
        render.set_color(tint)
        render.circle(276, y, 17)
        render.set_color()
    end
end

local function draw_actor(animation, time, x, y, scale_x, scale_y)
    local frame = sheet.get_frame(actors, animation, time)
    render.frame(actors, frame, x, y, 0, scale_x or 1, scale_y or 1)
end

local function flutter(level, thing)
    local time, object = level.time * 0.8, thing.object
    return object.x + 5 * noise.perlin(time, object.id + 0.5),
        object.y - 4 + 6 * noise.perlin(object.id + 0.5, time)
end

---@param level Stage
---@param thing Thing
local function draw_thing(level, thing)
    local x, y, kind = thing.x + thing.w / 2, thing.y + thing.h, thing.kind
    local since = math.min(level.time - (thing.used or -math.huge), 99)
    if kind == "mushroom" then
        draw_actor(kind, since, x, y)
    elseif kind == "lamp" then
        draw_actor(thing.used and "lit" or kind, level.time, x, y)
    elseif kind == "beetle" and since < 0.6 then
        draw_actor("squashed", since, x, y, thing.facing, 1 - (since / 0.6) ^ 4)
    elseif kind == "beacon" or kind ~= "sign" and kind ~= "firefly" and not thing.used then
        draw_actor(kind, level.time, x, y + (kind == "bat" and 3 or 0), thing.facing)
    end
end

---@param level Stage
local function draw_hero(level)
    local hero = level.hero
    local x, y = hero:feet()
    local on_ground = math.abs(hero.speed_x) > 8 and "run" or "idle"
    local animation = hero.airborne == 0 and on_ground or hero.speed_y < 0 and "jump" or "fall"
    draw_actor(animation, level.time, x, y, hero.facing * level.squash, 1 / level.squash)
end

local function draw_scene(level)
    render.tilemap(level.map, "far")
    render.tilemap(level.map, "behind")
    for _, thing in ipairs(level.things) do
        draw_thing(level, thing)
    end
    if level.state ~= "fallen" then
        draw_hero(level)
    end
    render.tilemap(level.map, "front")
    feedback.draw(false)
end

-- The light

---Calls `shine` with the place, reach and colour of each light that is in view.
local function each_light(level, shine)
    local function light(x, y, reach, tint)
        if math.abs(x - camera.x) < WIDTH / 2 + reach then
            shine(x, y, reach * (1 + 0.1 * noise.perlin(level.time * 5, 0.5)), tint)
        end
    end
    for _, tile in ipairs(glowing_tiles) do
        light(tile[1], tile[2], 34, tile[3])
    end
    for _, thing in ipairs(level.things) do
        local x, y, kind = thing.object.x, thing.object.y, thing.kind
        if kind == "firefly" and not thing.used then
            x, y = flutter(level, thing)
            light(x, y - 4, 36, FIREFLY)
        elseif thing.harmful and not thing.used then
            light(thing.x + thing.w / 2, thing.y + 4, 30, MENACE)
        elseif thing.used and (kind == "lamp" or kind == "beacon") then
            local grown = natiny.tween.ease(natiny.tween.EASE_BACK_OUT, level.time - thing.used)
            light(x, y - 29, grown * (kind == "lamp" and 100 or 260), FLAME)
        end
    end
    if level.state ~= "fallen" then
        local x, y = level.hero:feet()
        light(x + 6 * level.hero.facing, y - 5, 88, FLAME)
    end
end

local function draw_light(level)
    natiny.surface.bind(light_map, function()
        render.clear(color.parse(level.property("ambient")))
        look(level, 1, function()
            each_light(level, function(x, y, reach, tint)
                draw_glow(x, y, reach, tint:lerp(color(1, 1, 1), 0.4), 1)
            end)
        end)
    end)
    natiny.material.bind(multiply, function()
        render.surface(light_map, 0, 0, WIDTH * ZOOM, HEIGHT * ZOOM)
    end)
end

local function draw_shining(level)
    each_light(level, function(x, y, reach, tint)
        draw_glow(x, y, reach * 0.4, tint, 0.14)
        draw_glow(x, y, reach * 0.15, tint, 0.25)
    end)
    for _, thing in ipairs(level.things) do
        if thing.kind == "firefly" and not thing.used then
            draw_actor("firefly", level.time, flutter(level, thing))
        end
    end
    feedback.draw(true)
end

---@param level Stage
function painter.draw(level)
    render.clear(color.parse(level.property("horizon")))
    render.push(function()
        draw_sky(level)
    end)
    look(level, ZOOM, function()
        draw_scene(level)
    end)
    draw_light(level)
    look(level, ZOOM, function()
        draw_shining(level)
    end)
end

return painter
