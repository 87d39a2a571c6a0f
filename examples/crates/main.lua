-- Crates, a puzzle: push each crate onto a light. main.c is the same game in C.

local natiny = require("natiny")
local action, input, gamepad = natiny.action, natiny.input, natiny.gamepad
local render, tween, particles = natiny.render, natiny.tween, natiny.particles

local WIDTH, HEIGHT, CELL = 800, 600, 64
local COLUMNS, ROWS = 9, 7
local STEP = 0.2 -- Seconds.

-- # is a wall, - floor, . a light, $ a crate and @ the porter.
local LEVELS = {
    {
        "  ###### ",
        "###----# ",
        "#-.$-#-##",
        "#-#--$--#",
        "#--.#-$@#",
        "##---.--#",
        " ########",
    },
    {
        " ####### ",
        "##-----##",
        "#-@-$--.#",
        "#--#-#--#",
        "#-.--$--#",
        "##-$--.##",
        " ####### ",
    },
    {
        "#########",
        "#---#---#",
        "#-$-.-$-#",
        "##-.#.-##",
        "#-$-.-$-#",
        "#---@---#",
        "#########",
    },
    {
        "#####    ",
        "#---#####",
        "#-$---$-#",
        "#-#.#.#-#",
        "#---@$.-#",
        "####---##",
        "   ##### ",
    },
}

local WAYS = {
    { name = "left", x = -1, y = 0, key = input.KEY_LEFT, pad = gamepad.BUTTON_DPAD_LEFT },
    { name = "right", x = 1, y = 0, key = input.KEY_RIGHT, pad = gamepad.BUTTON_DPAD_RIGHT },
    { name = "up", x = 0, y = -1, key = input.KEY_UP, pad = gamepad.BUTTON_DPAD_UP },
    { name = "down", x = 0, y = 1, key = input.KEY_DOWN, pad = gamepad.BUTTON_DPAD_DOWN },
}

assert(natiny.backend.init())
natiny.audio.init()
local window = natiny.window.create("Crates", WIDTH, HEIGHT)
natiny.window.set_resolution(window, WIDTH, HEIGHT)
local font = natiny.font.create_builtin(20)
local sparks = particles.create_2d({
    life = 0.6, speed = 220, speed_variation = 120, drag = 4, size = 12,
    blend = natiny.material.BLEND_ADD,
})

local samples = {}
for i = 0, 23999 do
    samples[i + 1] = math.sin(i * 0.0685) * math.min(i / 100, 1) * (1 - i / 24000) ^ 4
end
local chime = natiny.clip.from_samples(samples)

for _, way in ipairs(WAYS) do
    action.bind(way.name, way.key)
    action.bind(way.name, way.pad)
end
action.bind("undo", input.KEY_Z)
action.bind("undo", gamepad.BUTTON_EAST)
action.bind("again", input.KEY_R)
action.bind("again", gamepad.BUTTON_NORTH)
action.bind("next", input.KEY_ENTER)
action.bind("next", gamepad.BUTTON_SOUTH)

-- The porter and each crate have a cell, and a place on the screen that glides after it.
local level, porter, crates, moves

local function tile(column, row)
    return LEVELS[level][row + 1]:sub(column + 1, column + 1)
end

local function start(number)
    level, crates, moves = number, {}, {}
    for row = 0, ROWS - 1 do
        for column = 0, COLUMNS - 1 do
            local piece = { column = column, row = row, x = column * CELL, y = row * CELL }
            if tile(column, row) == "@" then
                porter = piece
            elseif tile(column, row) == "$" then
                crates[#crates + 1] = piece
            end
        end
    end
end

local function crate_at(column, row)
    for _, crate in ipairs(crates) do
        if crate.column == column and crate.row == row then
            return crate
        end
    end
end

local function count_lit()
    local lit = 0
    for _, crate in ipairs(crates) do
        lit = lit + (tile(crate.column, crate.row) == "." and 1 or 0)
    end
    return lit
end

local function shift(piece, x, y)
    piece.column, piece.row = piece.column + x, piece.row + y
    local place = { x = piece.column * CELL, y = piece.row * CELL }
    piece.glide = tween.to(piece, place, STEP, tween.EASE_QUAD_OUT)
end

local function walk(way)
    local column, row = porter.column + way.x, porter.row + way.y
    local crate = crate_at(column, row)
    if crate then
        column, row = column + way.x, row + way.y
    end
    if tile(column, row) == "#" or crate_at(column, row) then
        return
    end
    moves[#moves + 1] = { way = way, crate = crate }
    shift(porter, way.x, way.y)
    if crate then
        shift(crate, way.x, way.y)
        if tile(column, row) == "." then
            particles.burst(sparks, 40, (column + 0.5) * CELL, (row + 0.5) * CELL)
            natiny.audio.play(chime, 0.4, 0.75 + count_lit() / 4)
        end
    end
end

local function undo()
    local move = table.remove(moves)
    shift(porter, -move.way.x, -move.way.y)
    if move.crate then
        shift(move.crate, -move.way.x, -move.way.y)
    end
end

---A press counts at once, and a held control again whenever the porter has arrived.
local function wanted(name)
    local arrived = not tween.get_active(porter.glide or 0)
    return action.get_pressed(name) or action.get_down(name) and arrived
end

local function update()
    if action.get_pressed("again") then
        start(level)
    elseif count_lit() == #crates then
        if action.get_pressed("next") then
            start(level % #LEVELS + 1)
        end
    elseif wanted("undo") and #moves > 0 then
        undo()
    else
        for _, way in ipairs(WAYS) do
            if wanted(way.name) then
                walk(way)
                break
            end
        end
    end
end

local function block(x, y, w, h, radius, color)
    render.set_color(color)
    render.rounded_rectangle(x, y, w, h, radius)
end

local function draw_tile(kind, x, y)
    if kind == "#" then
        block(x + 1, y + 4, 62, 59, 8, "#2f4468")
        block(x + 1, y - 4, 62, 54, 8, "#52709f")
    elseif kind ~= " " then
        block(x + 1, y + 1, 62, 62, 6, "#1d2840")
    end
    if kind == "." then
        block(x + 12, y + 12, 40, 40, 20, "#5ee6b830")
        block(x + 23, y + 23, 18, 18, 9, "#5ee6b8")
    end
end

local function draw_crate(crate)
    local x, y, lit = crate.x, crate.y, tile(crate.column, crate.row) == "."
    local dark, light = lit and "#27997a" or "#a8652a", lit and "#5ee6b8" or "#f0ad55"
    block(x + 7, y + 10, 50, 48, 6, dark)
    block(x + 7, y + 4, 50, 46, 6, light)
    for plank = 0, 2 do
        block(x + 14, y + 11 + plank * 12, 36, 8, 2, dark .. "80")
    end
end

local function draw_porter()
    local way = #moves > 0 and moves[#moves].way or WAYS[4]
    block(porter.x + 10, porter.y + 12, 44, 46, 20, "#b8405e")
    block(porter.x + 10, porter.y + 6, 44, 44, 20, "#ff7a90")
    for eye = 0, 1 do
        local x, y = porter.x + 18 + eye * 15 + way.x * 4, porter.y + 18 + way.y * 4
        block(x, y, 13, 15, 6, "white")
        block(x + 3 + way.x * 2, y + 4 + way.y * 2, 7, 7, 3, "#1d2840")
    end
end

local function draw_board()
    render.translate((WIDTH - COLUMNS * CELL) / 2, (HEIGHT - ROWS * CELL) / 2)
    for row = 0, ROWS - 1 do
        for column = 0, COLUMNS - 1 do
            draw_tile(tile(column, row), column * CELL, row * CELL)
        end
    end
    for _, crate in ipairs(crates) do
        draw_crate(crate)
    end
    draw_porter()
    render.set_color(0.6, 1, 0.8)
    render.particles(sparks)
end

local function draw()
    render.clear(0.05, 0.07, 0.12)
    render.set_smooth(true)
    render.push(draw_board)

    local title = ("Level %d of %d   ·   Moves: %d"):format(level, #LEVELS, #moves)
    local hint = count_lit() == #crates and "Solved! Enter goes on."
        or "Arrows push   ·   Z takes back   ·   R starts again"
    render.set_color(0.85, 0.9, 1)
    render.text_box(font, 0, 24, WIDTH, 0, title, render.ALIGN_CENTER)
    render.text_box(font, 0, HEIGHT - 52, WIDTH, 0, hint, render.ALIGN_CENTER)
end

start(1)
natiny.backend.loop(function(dt)
    update()
    particles.update(sparks, dt)
    natiny.window.bind(window, draw)
end)
