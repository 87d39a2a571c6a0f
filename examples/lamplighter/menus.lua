-- The menus, which work with a gamepad, the keyboard, the mouse and touch.
local natiny = require("natiny")
local buttons = require("buttons")
local captions = require("captions")
local settings = require("settings")
local tunes = require("tunes")

local ui, action = natiny.ui, natiny.action

local SCALE = 1.5 -- Of the widgets, to suit a sofa.
local MIDDLE = 1152 / SCALE / 2
local ACTIONS = { { "left", "Left" }, { "right", "Right" }, { "jump", "Jump" }, { "down", "Drop" } }

for part, text in pairs({
    PANEL = "#1a1428", BORDER = "#6b608880", BUTTON = "#3d3352", FIELD = "#2a2240",
    TEXT = "#fdf3e1", FAINT_TEXT = "#aaa1bd", ACCENT = "#ffc247", ACCENT_TEXT = "#1a1428",
}) do
    ui.set_color(ui["COLOR_" .. part], natiny.color.parse(text))
end

local menus = {}

local in_settings, tab = false, 1
local rebinding = nil -- The action that waits for a control.
local doubting = false -- Whether the player is being asked before a save is replaced.

local function panel(title, top, width, contents)
    ui.panel_begin(title, MIDDLE - width / 2, top, width, 0, contents)
end

local function button(label, is_first)
    local pressed = ui.button(label)
    if is_first then
        ui.focus_by_default()
    end
    if pressed then
        tunes.play("click")
    end
    return pressed
end

local function show_options(window)
    settings.music = ui.slider("Music", settings.music, 0, 100, 10)
    settings.effects = ui.slider("Sounds", settings.effects, 0, 100, 10)
    if ui.get_changed() then
        tunes.play("firefly")
    end
    settings.apply()

    local FULLSCREEN = natiny.window.STATE_FULLSCREEN
    local wanted = ui.checkbox("Full screen", natiny.window.get_state(window) == FULLSCREEN)
    if ui.get_changed() then
        natiny.window.set_state(window, wanted and FULLSCREEN or natiny.window.STATE_NORMAL)
    end
    settings.shake = ui.checkbox("Shake the screen", settings.shake)
    settings.rumble = ui.checkbox("Rumble the gamepad", settings.rumble)
end

local function show_bindings()
    for _, entry in ipairs(ACTIONS) do
        local name = entry[1]
        local bound = buttons.describe(name, false) .. "  /  " .. buttons.describe(name, true)
        local label = rebinding == name and "Press a key or a button" or bound
        ui.row_begin(2, function()
            ui.set_width(0.2)
            ui.label(entry[2])
            ui.set_width(-0.01)
            if button(label .. "##" .. name) then
                rebinding = name
            end
        end)
    end
    if button("Use the usual controls") then
        buttons.reset()
    end
end

local function show_settings(window)
    local waiting = rebinding
    ui.set_devices(waiting and 0 or ui.ALL_DEVICES)
    panel("Settings", 36, 400, function()
        tab = ui.tabs("pages", { "Options", "Controls" }, tab) or 1
        ui.focus_by_default()
        if tab == 1 then
            show_options(window)
        else
            show_bindings()
        end
        ui.separator()
        if button("Back") or not waiting and ui.get_back_pressed() then
            in_settings = false
            settings.save()
        end
    end)

    local control = action.get_pressed_control()
    if waiting and control ~= action.NO_CONTROL then
        rebinding = nil
        if not buttons.pause_pressed() then
            action.rebind(waiting, control)
        end
    end
end

---@type table<string, fun(game: Lamplighter)>
local screens = {}

function screens.title(game)
    ui.panel_begin("##title", 540, 170, 190, 0, function()
        if game.can_continue and button("Continue", true) then
            game.start(false)
        end
        local label = doubting and "Lose your journey?" or "Begin again"
        if button((game.can_continue and label or "Begin") .. "##begin", true) then
            doubting = game.can_continue and not doubting
            if not doubting then
                game.start(true)
            end
        end
        doubting = doubting and (ui.get_focused() or ui.get_hovered())
        in_settings = button("Settings")
        if button("Quit") then
            natiny.backend.quit()
        end
    end)
end

function screens.paused(game)
    local back = not game.just_paused and (buttons.pause_pressed() or ui.get_back_pressed())
    game.just_paused = false
    panel("Paused", 110, 220, function()
        if button("Resume", true) or back then
            game.resume()
        end
        in_settings = button("Settings")
        if button("Save and leave") then
            game.leave()
        end
    end)
end

function screens.ending(game)
    local journey, caught = game.journey, captions.count_fireflies(game.journey)
    panel("##ending", 150, 240, function()
        local seconds, center = math.floor(journey.seconds), natiny.render.ALIGN_CENTER
        ui.label(("Fireflies: %d / %d"):format(caught, game.FIREFLIES), center)
        ui.label(("Time: %d:%02d"):format(seconds // 60, seconds % 60), center)
        ui.label(("Falls: %d"):format(journey.falls), center)
        if button("Good night", true) then
            game.leave()
        end
    end)
end

---@param game Lamplighter
---@param window NatinyWindow
function menus.show(game, window)
    natiny.render.push(function()
        natiny.render.scale(SCALE)
        if in_settings then
            show_settings(window)
        elseif screens[game.screen] and game.curtain < 0.5 then
            screens[game.screen](game)
        end
    end)
end

return menus
