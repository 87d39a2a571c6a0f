-- How the user interface is drawn. Each picture is a frame, as in a game that runs its own loop.

local natiny = require("natiny")
local support = require("support")
local test, equal, within = support.test, support.equal, support.within
local render, ui = natiny.render, natiny.ui
local BLACK, RED, GREEN, BLUE = support.BLACK, support.RED, support.GREEN, support.BLUE

---Makes panels red, buttons green and the accent blue, with nothing around them.
local function use_flat_theme()
    ui.set_theme(ui.THEME_LIGHT)
    ui.set_color(ui.COLOR_PANEL, 1, 0, 0)
    ui.set_color(ui.COLOR_BUTTON, 0, 1, 0)
    ui.set_color(ui.COLOR_ACCENT, 0, 0, 1)
    ui.set_color(ui.COLOR_SHADOW, 0, 0, 0, 0)
    ui.set_color(ui.COLOR_FAINT_TEXT, 0, 0, 0, 0)
    ui.set_size(ui.SIZE_RADIUS, 0)
    ui.set_size(ui.SIZE_BORDER, 0)
    ui.set_size(ui.SIZE_PADDING, 10)
    ui.set_size(ui.SIZE_ROW, 30)
end

local function draw(widgets, height)
    local function frame()
        ui.panel_begin("##" .. tostring(widgets), 10, 10, 100, height or 0, widgets)
    end
    support.draw(120, 120, frame)
    support.draw(120, 120, frame)
    return support.draw(120, 120, frame)
end

local function blank_button()
    ui.button("")
end

test("a theme's colours and sizes are those on the screen", function()
    use_flat_theme()
    draw(blank_button):expect(function(x, y)
        local behind = within(x, y, 10, 10, 100, 50) and RED or BLACK
        return within(x, y, 20, 20, 80, 30) and GREEN or behind
    end)
    equal(natiny.color(ui.get_color(ui.COLOR_BUTTON)).g, 1.0)
    equal(ui.get_size(ui.SIZE_ROW), 30.0)
end)

test("the focus has a ring, and what is off is faded", function()
    use_flat_theme()
    local picture = draw(function()
        blank_button()
        ui.focus()
        ui.set_enabled(false)
        blank_button()
    end)
    picture:check(17, 35, BLUE)
    picture:check(19, 35, RED)
    picture:check(50, 70, { 153, 102, 0 }, 1)
end)

test("nothing leaves its panel: not custom drawing, nor a long label", function()
    use_flat_theme()
    local picture = draw(function()
        ui.button("A label that is far too long")
        assert(ui.area(500))
        render.set_color(0, 0, 1)
        render.rectangle(0, 60, 120, 500)
        equal(ui.area(10), nil)
    end, 80)
    picture:expect(function(x, y)
        if not within(x, y, 20, 20, 78, 30) then
            local behind = within(x, y, 10, 10, 100, 80) and RED or BLACK
            return within(x, y, 10, 60, 100, 30) and BLUE or behind
        end
    end)
end)

test("a skin's corners keep their size, until its texture is destroyed", function()
    use_flat_theme()
    local skin = support.texture(12, 12, function(x, y)
        return within(x, y, 4, 4, 4, 4) and support.WHITE or BLACK
    end)
    ui.set_skin(ui.COLOR_BUTTON, skin, 4)
    local picture = draw(blank_button)
    picture:check(23, 35, BLACK)
    picture:check(24, 24, GREEN)
    picture:check(96, 35, BLACK)
    natiny.texture.destroy(skin)
    draw(blank_button):check(23, 35, GREEN)
end)

test("a panel leaves the draw colour and hard edges as they were, in few draw calls", function()
    ui.set_theme(ui.THEME_DARK)
    local picture, calls = support.draw(120, 240, function()
        render.set_color(0, 1, 0)
        ui.panel_begin("Title", 20, 40, 100, 200, function()
            ui.button("button")
            ui.checkbox("box", true)
            ui.slider("", 0.5)
        end)
        render.rectangle(0, 0, 10.3, 10)
    end)
    picture:check(9, 5, GREEN)
    picture:check(10, 5, BLACK)
    assert(calls <= 3, calls)
end)

test("a larger font makes rows higher, and a destroyed one is replaced", function()
    local large = natiny.font.create_builtin(40)
    local height
    local function measure()
        ui.button("x")
        height = select(4, ui.get_bounds())
    end
    ui.set_font(large)
    draw(measure)
    equal(height, math.ceil(natiny.font.get_line_height(large)) + 0.0)
    natiny.font.destroy(large)
    draw(measure)
    equal(height, 32.0)
end)

support.finish()
