-- The controls for the lighting, the animations and the morph targets.
local natiny = require("natiny")
local studio = require("studio")
local animation, model, ui = natiny.animation, natiny.model, natiny.ui

local FADE = 0.3 -- Seconds from one animation to the next.
local MORPH_ROWS = 5 -- More than this scroll.

local panel = { WIDTH = 290 }

---@param exhibit Exhibit
local function show_animations(exhibit)
    local root, names, current = exhibit.root, exhibit.animations, nil
    for i, name in ipairs(names) do
        current = current or name == animation.get_current(root) and i or nil
    end
    local chosen = ui.list("animations", names, current, math.min(#names, 5))
    if chosen ~= current then
        animation.play(root, names[chosen], FADE)
    end

    local time = ui.slider("Time", animation.get_time(root), 0, animation.get_duration(root), 0.01)
    if ui.get_changed() then
        animation.set_speed(root, 0)
        animation.seek(root, time)
    end
    local playing = ui.checkbox("Play", animation.get_speed(root) ~= 0)
    animation.set_speed(root, playing and 1 or 0)
end

---@param exhibit Exhibit
local function show_morphs(exhibit)
    for _, morph in ipairs(exhibit.morphs) do
        local weight = ui.slider(morph.label, model.get_morph(morph.model, morph.index), 0, 1, 0.01)
        if ui.get_changed() then
            animation.stop(exhibit.root) -- Or it would set the weight again.
            model.set_morph(morph.model, morph.index, weight)
        end
    end
end

---@param exhibit Exhibit
---@param x number
---@param y number
function panel.draw(exhibit, x, y)
    ui.panel_begin("##controls", x, y, panel.WIDTH, 0, function()
        studio.stops = ui.slider("Exposure", studio.stops, -5, 5, 0.25)
        if exhibit.illuminance > 0 then
            studio.own_lights = ui.checkbox("The file's lights", studio.own_lights)
        end
        if not studio.panorama then
            studio.floor = ui.checkbox("Floor", studio.floor)
        elseif ui.button("Remove the panorama") then
            studio.panorama = not natiny.lighting.set_environment()
        end
        if exhibit.animations[1] then
            ui.separator()
            show_animations(exhibit)
        end
        if exhibit.morphs[1] then
            ui.separator()
            local row = ui.get_size(ui.SIZE_ROW) + ui.get_size(ui.SIZE_GAP)
            ui.scroll_begin("morphs", row * math.min(#exhibit.morphs, MORPH_ROWS), false, function()
                show_morphs(exhibit)
            end)
        end
    end)
end

return panel
