-- The player's choices, which are saved apart from their journey.
local natiny = require("natiny")
local buttons = require("buttons")

local audio = natiny.audio

local USUAL = { music = 70, effects = 80, shake = true, rumble = true, bindings = "" }

---@class LamplighterSettings
---@field music number Per cent.
---@field effects number
---@field shake boolean
---@field rumble boolean
---@field bindings string
local settings = {}

function settings.apply()
    audio.set_group_volume(audio.GROUP_MUSIC, (settings.music / 100) ^ 2)
    audio.set_group_volume(audio.GROUP_EFFECTS, (settings.effects / 100) ^ 2)
end

function settings.load()
    local saved = natiny.save.read("settings")
    for key, usual in pairs(USUAL) do
        settings[key] = usual
        if type(saved) == "table" and type(saved[key]) == type(usual) then
            settings[key] = saved[key]
        end
    end
    buttons.reset()
    if settings.bindings ~= "" then
        natiny.action.set_bindings(settings.bindings)
    end
    settings.apply()
end

function settings.save()
    settings.bindings = natiny.action.get_bindings()
    local values = {}
    for key in pairs(USUAL) do
        values[key] = settings[key]
    end
    natiny.save.write("settings", values)
end

return settings
