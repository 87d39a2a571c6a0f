-- Split screen: one world, seen through two cameras in two viewports.
-- Each sled steers itself until its player does: A and D on the left, the arrows on the right.

local natiny = require("natiny")
local entity, input, mesh, render = natiny.entity, natiny.input, natiny.mesh, natiny.render
local LOCAL, WORLD = entity.SPACE_LOCAL, entity.SPACE_WORLD

assert(natiny.backend.init())
local window = natiny.window.create("Split screen", 1280, 720)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
natiny.resource.mount((arg[0]:gsub("main%.lua$", "../common")))
local make_lawn = require("lawn")

local FIELD = 34 -- The radius within which gems lie.
local SPEED, TURN = 11, 130 -- Units and degrees a second.

local font = natiny.font.create_builtin(26)
local matte, glossy = natiny.preset.lit(), natiny.preset.pbr(0, 0.25)
local box, ball, cone = mesh.cube(), mesh.sphere(0.5, 20, 10), mesh.cone(0.5, 1, 7)

---Makes a model with a place, a size and a colour, each given as three numbers.
---@param shape NatinyMesh
---@param finish NatinyMaterial
---@param place number[]
---@param size number[]
---@param color number[]
---@param parent? NatinyEntity
---@return NatinyModel
local function add(shape, finish, place, size, color, parent)
    local model = natiny.model.create(shape, finish)
    entity.set_parent(model, parent)
    entity.set_position(model, LOCAL, table.unpack(place))
    entity.set_scale(model, table.unpack(size))
    natiny.model.set_color(model, natiny.color(table.unpack(color)):to_linear())
    return model
end

---@param nearest number
---@param farthest number
---@return number x, number z
local function scatter(nearest, farthest)
    local angle, distance =
        math.random() * 2 * math.pi, nearest + math.random() * (farthest - nearest)
    return math.cos(angle) * distance, math.sin(angle) * distance
end

math.randomseed(7)
make_lawn(4, 0.5, 0.68, 0.36)
for _ = 1, 260 do -- Hundreds of trees, and still one draw call for each kind of part.
    local x, z = scatter(FIELD + 8, FIELD + 50)
    local size, green = 3 + math.random() * 3, 0.38 + math.random() * 0.2
    add(box, matte, { x, size / 4, z }, { size / 7, size / 2, size / 7 }, { 0.45, 0.32, 0.22 })
    for tier = 1, 3 do
        local width = size * (1.25 - tier / 4)
        add(
            cone,
            matte,
            { x, size * (0.4 + tier * 0.4), z },
            { width, size, width },
            { 0.18, green, 0.28 }
        )
    end
end

local gems, gem_shape = {}, mesh.sphere(0.6, 4, 2)
for i = 1, 24 do
    local x, z = scatter(4, FIELD)
    gems[i] = add(gem_shape, glossy, { x, 1.2, z }, { 1, 1.4, 1 }, { 1, 0.8, 0.15 })
end

---@class Player
---@field sled NatinyPivot
---@field camera NatinyCamera
---@field color number[]
---@field keys integer[] Left and right.
---@field score integer
---@field steered? boolean

---@param x number
---@param color number[]
---@param keys integer[]
---@return Player
local function make_player(x, color, keys)
    local sled, camera = natiny.pivot.create(), natiny.camera.create()
    entity.set_position(sled, WORLD, x, 0.7, 20)
    add(ball, glossy, { 0, 0, 0 }, { 1.3, 0.55, 3 }, color, sled)
    add(ball, glossy, { 0, 0.25, 0.1 }, { 0.7, 0.6, 1.3 }, { 0.1, 0.16, 0.25 }, sled)
    add(box, matte, { 0, 0, 0.8 }, { 2.4, 0.08, 0.6 }, { 0.95, 0.95, 0.95 }, sled)
    for side = -1, 1, 2 do
        add(ball, glossy, { side * 1.2, 0, 0.7 }, { 0.45, 0.45, 1.6 }, color, sled)
    end
    entity.set_position(camera, WORLD, x, 4, 28)
    natiny.camera.set_clip(camera, 0.5, 600)
    natiny.camera.set_fov(camera, 70)
    return { sled = sled, camera = camera, color = color, keys = keys, score = 0 }
end

local players = {
    make_player(-12, { 0.95, 0.25, 0.2 }, { input.KEY_A, input.KEY_D }),
    make_player(12, { 0.2, 0.5, 1 }, { input.KEY_LEFT, input.KEY_RIGHT }),
}

---Collects any gem that the sled touches, and returns the way to turn for the best one left.
---@param player Player
---@return number turn From -1, right, to 1, left.
local function seek_gems(player)
    local x, _, z = entity.get_position(player.sled)
    local right_x, _, right_z = entity.get_right(player.sled)
    local best, turn = math.huge, 0
    for _, gem in ipairs(gems) do
        local gem_x, _, gem_z = entity.get_position(gem)
        local across = (gem_x - x) * right_x + (gem_z - z) * right_z
        local ahead = (gem_x - x) * right_z - (gem_z - z) * right_x
        local distance, bearing = math.sqrt(across ^ 2 + ahead ^ 2), math.atan(across, ahead)
        if distance < 2 then
            player.score = player.score + 1
            gem_x, gem_z = scatter(4, FIELD)
            entity.set_position(gem, WORLD, gem_x, 1.2, gem_z)
        elseif distance + 9 * math.abs(bearing) < best then
            best, turn = distance + 9 * math.abs(bearing), math.max(-1, math.min(-3 * bearing, 1))
        end
    end
    return turn
end

---@param player Player
---@param dt number
local function drive(player, dt)
    local left, right = input.get_key_down(player.keys[1]), input.get_key_down(player.keys[2])
    player.steered = player.steered or left or right
    local turn = seek_gems(player)
    local x, y, z = entity.get_position(player.sled)
    if player.steered and x * x + z * z < (FIELD + 4) ^ 2 then
        turn = (left and 1 or 0) - (right and 1 or 0)
    end

    local _, yaw, roll = entity.get_rotation(player.sled)
    local ease = 1 - math.exp(-5 * dt)
    entity.set_rotation(
        player.sled,
        WORLD,
        0,
        yaw + turn * TURN * dt,
        roll + (turn * 25 - roll) * ease
    )
    entity.move(player.sled, LOCAL, 0, 0, -SPEED * dt)

    local ahead_x, _, ahead_z = entity.get_forward(player.sled)
    local eye_x, _, eye_z = entity.get_position(player.camera)
    local lag_x, lag_z = x - ahead_x * 5 - eye_x, z - ahead_z * 5 - eye_z
    entity.move(player.camera, WORLD, lag_x * ease, 0, lag_z * ease)
    entity.look_at(player.camera, x, y + 2, z)
end

natiny.backend.loop(function(dt)
    if input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    end
    for _, gem in ipairs(gems) do
        entity.rotate(gem, LOCAL, 0, 120 * dt, 0)
    end

    local half, height = natiny.window.get_width(window) // 2, natiny.window.get_height(window)
    natiny.window.bind(window, function()
        render.clear(0.05, 0.06, 0.09)
        for index, player in ipairs(players) do
            drive(player, dt)
            render.viewport_begin((index - 1) * (half + 2), 0, half - 2, height, function()
                render.scene(player.camera)
                render.set_color(table.unpack(player.color))
                render.rounded_rectangle(20, 20, 150, 46, 23)
                render.set_color(1, 1, 1)
                local label = player.score .. (player.score == 1 and " gem" or " gems")
                render.text_box(
                    font,
                    20,
                    20,
                    150,
                    46,
                    label,
                    render.ALIGN_CENTER | render.ALIGN_MIDDLE
                )
            end)
        end
    end)
end)
