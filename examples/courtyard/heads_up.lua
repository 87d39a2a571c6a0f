-- What is written over the picture. It is laid out for a window 720 units high.
local natiny = require("natiny")
local fox, rules = require("fox"), require("rules")
local quality, yard = require("quality"), require("yard")
local render = natiny.render

local HEIGHT = 720
local INK, PAPER = natiny.color(0.12, 0.08, 0.14, 0.72), natiny.color(1, 0.96, 0.88)
local GOLD, ASH = natiny.color(1, 0.76, 0.25), natiny.color(0.52, 0.48, 0.52)
local GOALS = {
    seeking = "Break the six jars, and their embers will light the braziers",
    open = "The gate is open. Follow the fox!",
}
local KEYS = "Click to play   ·   WASD walk   ·   Click or F throw   ·   Space jump   ·   "
    .. "R restart   ·   G graphics: %s   ·   Esc quit"
local SCORE = "%s   ·   %d oranges thrown   ·   %d fetched   ·   Press R to play again"

local small, large = natiny.font.create_builtin(17), natiny.font.create_builtin(54)
natiny.font.set_outline(large, 3, 0.2, 0.07, 0.14, 1)
local heads_up = {}

---Writes text with its middle at a point.
local function write(font, color, x, y, text)
    render.set_color(color)
    render.text_box(font, x, y, 0, 0, text, render.ALIGN_CENTER + render.ALIGN_MIDDLE)
end

local function panel(x, y, width, height)
    render.set_color(INK)
    render.rounded_rectangle(x - width / 2, y - height / 2, width, height, 18)
end

local function notice(x, y, text)
    panel(x, y, natiny.font.measure_text(small, text) + 40, 36)
    write(small, PAPER, x, y, text)
end

---A flame for each brazier, and the clock.
---@param clock string
local function draw_progress(clock)
    panel(138, 38, 236, 36)
    for i = 1, #yard.braziers do
        local x = 18 + i * 26
        render.set_color(i <= rules.lit and GOLD or ASH)
        render.circle(x, 42, 7)
        render.triangle(x - 5, 38, x + 6.7, 40, x + 2, 26)
        render.triangle(x - 7, 42, x, 38, x - 6, 32)
    end
    write(small, PAPER, 220, 38, clock)
end

---@param window NatinyWindow
---@param idle boolean?
function heads_up.draw(window, idle)
    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    local scale = math.min(height / HEIGHT, width / 1000)
    local middle, bottom = width / scale / 2, height / scale
    local clock = ("%d:%02d"):format(rules.time // 60, math.floor(rules.time % 60))
    render.push()
    render.scale(scale, scale)
    draw_progress(clock)
    if rules.stage == "won" then
        write(large, GOLD, middle, 110, "The lights are lit!")
        notice(middle, bottom - 38, SCORE:format(clock, rules.thrown, fox.fetched))
    elseif idle then
        notice(middle, bottom - 38, KEYS:format(quality.low and "low" or "high"))
    else
        render.set_color(INK)
        render.circle(middle, bottom / 2, 4.5)
        render.set_color(PAPER)
        render.circle(middle, bottom / 2, 3)
        if rules.stage == "open" or rules.lit == 0 then
            notice(middle, bottom - 38, GOALS[rules.stage])
        end
    end
    render.pop()
end

return heads_up
