-- The user interface's widgets, dressing a small creature. Use the mouse, a finger, the keyboard
-- (arrows, Tab, Enter) or a gamepad.
local natiny = require("natiny")
local ui, render = natiny.ui, natiny.render

assert(natiny.backend.init())
local window = natiny.window.create("Widgets", 960, 600)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
local name_font = natiny.font.create_builtin(36)

local themes = { "Dark", "Light" }
local moods = { "Cheerful", "Sleepy", "Startled" }
local snacks = { "Acorns", "Blueberries", "Clover", "Dew", "Figs", "Honey", "Moss", "Plums" }
local pet = { name = "Pip", hue = 170, size = 110, eyes = 2, bounces = true, mood = 1, snack = 2 }
local theme, tab = 1, 1
local diary = { "Pip hatched.", "Pip looked around, and seemed to like the place." }

local function show_looks()
    pet.name = ui.text_field("Name", pet.name, 24)
    pet.hue = ui.slider("Colour", pet.hue, 0, 360, 5)
    pet.size = ui.slider("Size", pet.size, 60, 140, 5)
    pet.eyes = math.max(1, math.min(5, ui.number("Eyes", pet.eyes) // 1))
    pet.mood = ui.choice("Mood", moods, pet.mood) or 1
    pet.bounces = ui.checkbox("Bounces", pet.bounces)
    ui.separator()
    ui.note("Favourite snack")
    pet.snack = ui.list("snacks", snacks, pet.snack, 4) or 1
end

local function show_style()
    theme = ui.choice("Theme", themes, theme) or 1
    if ui.get_changed() then
        ui.set_theme(theme == 1 and ui.THEME_DARK or ui.THEME_LIGHT)
    end
    ui.set_size(ui.SIZE_RADIUS, ui.slider("Corners", ui.get_size(ui.SIZE_RADIUS), 0, 16, 1))
    ui.set_size(ui.SIZE_GAP, ui.slider("Gaps", ui.get_size(ui.SIZE_GAP), 4, 16, 1))
    if ui.button("Match the accent to " .. pet.name .. "##accent") then
        ui.set_color(ui.COLOR_ACCENT, natiny.color.from_hsv(pet.hue, 0.6, theme == 1 and 1 or 0.6))
    end
end

local function show_diary()
    ui.scroll_begin("entries", 110, true, function()
        for i, entry in ipairs(diary) do
            (i == #diary and ui.label or ui.note)(entry)
        end
    end)
    ui.row_begin(2, function()
        if ui.button("Feed") then
            diary[#diary + 1] = ("%s had some %s."):format(pet.name, snacks[pet.snack]:lower())
        end
        ui.set_enabled(#diary > 0)
        if ui.button("Forget it all") then
            diary = {}
        end
    end)
end

local function draw_pet(x, ground, time)
    local size = pet.size
    local hop = pet.bounces and math.abs(math.sin(time * 3)) or 0
    render.set_smooth(true)
    render.set_color(0, 0, 0, 0.25)
    render.ellipse(x, ground, size * (0.8 - hop / 5), 9)

    render.push(function()
        render.translate(x, ground - hop * 30)
        render.scale(size / 100 * (1.04 - hop / 12), size / 100 * (0.96 + hop / 12))
        render.set_color(natiny.color.from_hsv(pet.hue, 0.55, 0.9))
        render.rounded_rectangle(-85, -150, 170, 150, 85, 85, 45, 45)
        for eye = 1, pet.eyes do
            local eye_x = (eye - (pet.eyes + 1) / 2) * 120 / (pet.eyes + 0.5)
            local height = ({ 24, 5, 32 })[pet.mood]
            render.set_color(0.08, 0.1, 0.16)
            render.rounded_rectangle(eye_x - 8, -88 - height / 2, 16, height, 8)
        end
        if moods[pet.mood] == "Cheerful" then
            render.rounded_rectangle(-18, -60, 36, 20, 2, 2, 18, 18)
        else
            render.circle(0, -50, pet.mood * 8 - 11)
        end
    end)
    render.set_color(ui.get_color(ui.COLOR_TEXT))
    render.text_box(name_font, x, ground + 10, 0, 0, pet.name, render.ALIGN_CENTER)
end

natiny.backend.loop(function()
    local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
    natiny.window.bind(window, function()
        render.clear(natiny.color.from_hsv(pet.hue + 50, 0.45 / theme ^ 2, theme * 0.62 - 0.32))
        draw_pet((width + 400) / 2, height - 330, natiny.backend.get_time())

        ui.panel_begin("Your creature", 30, 30, 370, 0, function()
            tab = ui.tabs("pages", { "Looks", "Style" }, tab) or 1
            ui.focus_by_default()
            if tab == 1 then
                show_looks()
            else
                show_style()
            end
        end)
        ui.panel_begin("Diary", 430, height - 256, width - 460, 0, show_diary)
    end)
end)
natiny.backend.shutdown()
