-- Draws in the game's own units, 960 by 540, as large as they fit in the window.
local natiny = require("natiny")

local render = natiny.render

---@alias Tint number[] Red, green and blue, from 0 to 1.

local view = { WIDTH = 960, HEIGHT = 540 }

---@type Tint
local WHITE = { 1, 1, 1 }

local scale, left, top = 1, 0, 0
local shift_x, shift_y = 0, 0
local fonts = {}

---Each sprite is loaded when it is first drawn.
local textures = setmetatable({}, {
    __index = function(loaded, name)
        loaded[name] = natiny.texture.create("sprites/" .. name .. ".png")
        return loaded[name]
    end,
})

---Fonts are made at their size on screen, which keeps text sharp in any window.
local function get_font(size)
    if not fonts[size] then
        fonts[size] = natiny.font.create_builtin(size * scale)
        natiny.font.set_letter_spacing(fonts[size], size * scale * 0.12)
    end
    return fonts[size]
end

local function fit(width, height)
    local new_scale = math.max(0.05, math.min(width / view.WIDTH, height / view.HEIGHT))
    if new_scale ~= scale then
        for _, font in pairs(fonts) do
            natiny.font.destroy(font)
        end
        scale, fonts = new_scale, {}
    end
    left = math.floor((width - view.WIDTH * scale) / 2)
    top = math.floor((height - view.HEIGHT * scale) / 2)
end

---Calls `paint` to draw one frame, with black bars where the window has another shape.
---@param window NatinyWindow
---@param paint fun()
function view.draw(window, paint)
    fit(natiny.window.get_width(window), natiny.window.get_height(window))
    local width, height = math.ceil(view.WIDTH * scale), math.ceil(view.HEIGHT * scale)
    natiny.window.bind(window, function()
        render.clear(0, 0, 0)
        render.viewport_begin(left, top, width, height)
        paint()
        render.viewport_end()
    end)
end

---@return number x, number y The mouse or the first finger, in the game's units.
function view.get_pointer()
    return (natiny.input.get_mouse_x() - left) / scale, (natiny.input.get_mouse_y() - top) / scale
end

---Moves everything that is drawn from here on.
function view.shift(x, y)
    shift_x, shift_y = x, y
end

---@param tint? Tint
---@param alpha? number
local function set_color(tint, alpha)
    tint = tint or WHITE
    render.set_color(tint[1], tint[2], tint[3], math.min(alpha or 1, 1))
end

local function to_window(x, y)
    return (x + shift_x) * scale, (y + shift_y) * scale
end

---Draws a sprite with its centre at (x, y).
---@param name string
---@param tint? Tint
---@param alpha? number
function view.sprite(name, x, y, width, height, tint, alpha)
    set_color(tint, alpha)
    x, y = to_window(x - width / 2, y - height / 2)
    render.texture(textures[name], x, y, width * scale, height * scale)
end

---@param tint Tint
function view.line(x0, y0, x1, y1, thickness, tint, alpha)
    set_color(tint, alpha)
    x0, y0 = to_window(x0, y0)
    x1, y1 = to_window(x1, y1)
    render.line(x0, y0, x1, y1, thickness * scale)
end

---@param tint Tint
function view.panel(x, y, width, height, radius, tint, alpha)
    set_color(tint, alpha)
    x, y = to_window(x, y)
    render.rounded_rectangle(x, y, width * scale, height * scale, radius * scale)
end

---Draws one line of text with its middle at height `y`.
---@param text string
---@param tint? Tint
---@param alpha? number
---@param anchor? number The part of it that is left of `x`, from 0 to 1; by default half.
function view.text(text, size, x, y, tint, alpha, anchor)
    local font = get_font(size)
    local width, height = natiny.font.measure_text(font, text)
    x, y = to_window(x, y)
    x, y = math.floor(x - width * (anchor or 0.5)), math.floor(y - height / 2)
    render.set_color(0, 0, 0.05, 0.7 * math.min(alpha or 1, 1))
    render.text(font, x + 1, y + math.ceil(size * scale / 16), text)
    set_color(tint, alpha)
    render.text(font, x, y, text)
end

return view
