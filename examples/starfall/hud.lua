-- What each screen writes over the game.
local natiny = require("natiny")
local enemies = require("enemies")
local view = require("view")

local WIDTH, HEIGHT = view.WIDTH, view.HEIGHT
local CENTRE = WIDTH / 2
local NIGHT, MIST, WHITE = { 0.03, 0.02, 0.1 }, { 0.66, 0.7, 0.92 }, { 1, 1, 1 }
local GOLD, RED = { 1, 0.8, 0.35 }, { 1, 0.25, 0.35 }
local HINTS = {
    { x = 268, keys = "ARROWS, WASD", action = "fly" },
    { x = 376, keys = "SPACE", action = "fire" },
    { x = 492, keys = "DRAG", action = "fly and fire" },
    { x = 636, keys = "P", action = "pause" },
    { x = 748, keys = "ESC", action = "quit" },
}

local hud = {}

local function prompt(text, y)
    local width = #text * 13.5 + 44
    view.panel(CENTRE - width / 2, y - 19, width, 38, 19, NIGHT, 0.75)
    view.text(text, 18, CENTRE, y, WHITE, 0.9 + 0.3 * math.cos(natiny.backend.get_time() * 4))
end

local function counter(label, value, x, tint)
    view.panel(x, 12, 150, 46, 10, NIGHT, 0.75)
    view.text(label, 10, x + 14, 24, MIST, 1, 0)
    view.text(tostring(value), 22, x + 14, 43, tint, 1, 0)
end

---@param world World
local function draw_status(world, best)
    counter("SCORE", world.score, 12, WHITE)
    counter("BEST", math.max(best, world.score), WIDTH - 162, GOLD)
    for life = 1, world.lives do
        view.sprite("ship", life * 30 + 2, 78, 28, 28)
    end
    for _, enemy in ipairs(world.enemies) do
        if enemy.kind == enemies.BOSS then
            view.panel(CENTRE - 203, 20, 406, 12, 6, NIGHT, 0.75)
            view.panel(CENTRE - 200, 23, 400 * enemy.health / enemy.kind.health, 6, 3, RED, 1)
        end
    end
end

---@param best integer
function hud.title(_, best)
    local time = natiny.backend.get_time()
    local y = 190 + 4 * math.sin(time * 1.3)
    view.sprite("logo", CENTRE, y, 640, 112)

    -- A glint runs along the tops of the letters.
    local sweep = time / 4 % 1
    local glint = 130 * math.sin(sweep * math.pi)
    view.sprite("flare", CENTRE - 270 + 540 * sweep, y - 36, glint * 1.4, glint)

    view.text("M A D E    W I T H    N A T I N Y", 13, CENTRE, 256, WHITE)
    prompt("PRESS SPACE OR CLICK", 316)
    if best > 0 then
        view.text("BEST  " .. best, 13, CENTRE, 352, GOLD)
    end

    view.panel(0, HEIGHT - 32, WIDTH, 32, 0, NIGHT, 0.7)
    for _, hint in ipairs(HINTS) do
        view.text(hint.keys, 12, hint.x - 4, HEIGHT - 16, GOLD, 1, 1)
        view.text(hint.action, 12, hint.x + 4, HEIGHT - 16, MIST, 1, 0)
    end
end

---@param world World
---@param best integer
function hud.playing(world, best)
    draw_status(world, best)
    if world.wave_time < 0.5 then
        local alpha = math.min(world.wave_time + 1.5, 0.5 - world.wave_time) * 2.5
        view.text("WAVE " .. world.wave, 40, CENTRE, 210, WHITE, alpha)
        view.sprite("glow", CENTRE, 240, 420, 4, GOLD, alpha)
    end
end

---@param world World
---@param best integer
function hud.paused(world, best)
    view.panel(0, 0, WIDTH, HEIGHT, 0, NIGHT, 0.6)
    draw_status(world, best)
    view.text("PAUSED", 56, CENTRE, 235, GOLD)
    prompt("PRESS P TO GO ON", 300)
end

---@param world World
---@param best integer
function hud.over(world, best)
    local alpha = math.min(1, world.time_over * 1.5)
    view.panel(0, 0, WIDTH, HEIGHT, 0, NIGHT, 0.6 * alpha)
    view.text("GAME OVER", 56, CENTRE, 185, RED, alpha)
    view.sprite("glow", CENTRE, 226, 620, 4, RED, alpha)
    view.text(tostring(world.score), 40, CENTRE, 268, WHITE, alpha)
    local record = world.score == best and best > 0 and "A NEW BEST" or "BEST  " .. best
    view.text(("WAVE  %d   ·   %s"):format(world.wave, record), 13, CENTRE, 308, GOLD, alpha)
    if world.time_over > 1 then
        prompt("PRESS SPACE OR CLICK TO FLY AGAIN", 370)
    end
end

return hud
