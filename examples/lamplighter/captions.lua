-- The words over the picture: the title, the count of fireflies, signs, and the fade to black.
local natiny = require("natiny")
local buttons = require("buttons")
local painter = require("painter")

local render = natiny.render

local WIDTH, HEIGHT = 1152, 648

local captions = {}

local function make_font(size, outline)
    local font = natiny.font.create_builtin(size)
    natiny.font.set_outline(font, outline, 0.1, 0.08, 0.16, 1)
    return font
end

local huge, large, small = make_font(104, 5), make_font(56, 4), make_font(24, 2.5)

---@param journey Journey
---@return integer
function captions.count_fireflies(journey)
    local count = 0
    for _ in pairs(journey.caught) do
        count = count + 1
    end
    return count
end

local function write(font, text, y, alpha)
    render.set_color(1, 0.93, 0.76, alpha or 1)
    render.text_box(font, 0, y, WIDTH, 0, text, render.ALIGN_CENTER)
end

---@param game Lamplighter
local function draw_playing(game)
    local level, actors = game.level, painter.actors
    render.set_color()
    render.frame(actors, natiny.sheet.get_frame(actors, "firefly", level.time), 40, 56, 0, 4)
    render.set_color(1, 0.93, 0.76)
    render.text(small, 64, 26, captions.count_fireflies(game.journey) .. " / " .. game.FIREFLIES)

    write(large, level.property("title"), 84 - 16 * game.banner, game.banner)
    if level.sign and level.sign.text then
        write(small, level.sign.text:gsub("{(%a+)}", buttons.describe), HEIGHT - 100)
    end
end

---@param game Lamplighter
function captions.draw(game)
    if game.screen == "title" then
        write(huge, "Lamplighter", 62 + 4 * math.sin(game.level.time))
    elseif game.screen == "playing" then
        draw_playing(game)
    elseif game.screen == "ending" then
        write(large, "The beacons are lit", 90)
    end
    local dim = math.max(game.curtain, game.screen == "paused" and 0.55 or 0)
    if dim > 0 then
        render.set_color(0.05, 0.04, 0.1, dim)
        render.cover()
    end
end

return captions
