-- High or low graphics. The game drops to low by itself if frames are slow.
local natiny = require("natiny")
local lighting, post = natiny.lighting, natiny.post

local SLOW = 1 / 20 -- Seconds that make a frame slow.
local PATIENCE = 0.9 -- Seconds that it may fall behind that pace. A hitch or two take less.
local LOW_PIXELS = 512 * 288

local quality = { low = false }
local chosen, lag = false, 0

---@param option string? "--low" or "--high", from the command line.
function quality.start(option)
    quality.low, chosen = option == "--low", option == "--low" or option == "--high"
    post.set_vignette(0.25)
end

---It goes by `dt` alone, so that a replay switches at the same frame.
---@param dt number
---@param switch boolean?
---@param window NatinyWindow
function quality.update(dt, switch, window)
    lag = math.max(lag + dt - SLOW, 0)
    if switch or not chosen and lag > PATIENCE then
        quality.low, chosen = not quality.low, true
    end

    local low = quality.low
    local pixels = natiny.window.get_width(window) * natiny.window.get_height(window)
        * natiny.window.get_scale(window) ^ 2
    local reduced = natiny.math.clamp(math.sqrt(LOW_PIXELS / pixels), 0.1, 1)
    post.set_resolution_scale(low and reduced or 1)
    post.set_fxaa(not low)
    post.set_bloom(low and 0 or 0.2)
    lighting.set_quality(low and lighting.QUALITY_LOW or lighting.QUALITY_HIGH)
    lighting.set_shadow_distance(low and 30 or 40)
end

return quality
