-- A harp circles the listener. Wear headphones: it passes behind you as well as beside you.
local natiny = require("natiny")
local picture = require("picture")

local audio, entity, input = natiny.audio, natiny.entity, natiny.input

local RATE = 48000
local NOTES = { 0, 7, 12, 16, 19, 16, 12, 7, -3, 4, 9, 12, 16, 12, 9, 4 } -- From middle C.
local BEAT = 0.25 -- Seconds a note.
local LAP, RADIUS = 8, 2 -- Seconds, and metres.

---Plucked strings, by Karplus and Strong's method. Their hiss of treble is what an ear can place.
---@return NatinyClip
local function make_tune()
    local samples, length = {}, #NOTES * BEAT * RATE
    for i = 1, length do
        samples[i] = 0
    end
    for beat, note in ipairs(NOTES) do
        local wire, period = {}, math.floor(RATE / (261.63 * 2 ^ (note / 12)) + 0.5)
        local sum = 0
        for i = 1, period do
            wire[i] = math.random() - 0.5
            sum = sum + wire[i]
        end
        for i = 0, RATE - 1 do
            local here, ahead = i % period + 1, (i + 1) % period + 1
            local at = ((beat - 1) * BEAT * RATE + i) % length + 1 -- The last notes ring round.
            samples[at] = samples[at] + (wire[here] - sum / period) * (1 - i / RATE) ^ 2
            wire[here] = 0.8 * wire[here] + 0.2 * wire[ahead]
        end
    end
    return natiny.clip.from_samples(samples, 1, RATE)
end

assert(natiny.backend.init(), natiny.get_error())
local window = natiny.window.create("Orbit", 1280, 720)
assert(window ~= 0, natiny.get_error())
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
natiny.window.set_samples(window, 4)

audio.init() -- With no device, all that follows still works, silently.
audio.create_listener() -- At the origin, facing -Z.

math.randomseed(1)
local source = audio.create_source(make_tune())
audio.source_set_attenuation(source, audio.ATTENUATION_INVERSE, 0.75 * RADIUS)
audio.source_set_reverb(source, 0.15)
audio.source_set_loop(source, true)
audio.source_play(source)

---@param time number
---@return number x, number z
local function place_at(time)
    local angle = 2 * math.pi * time / LAP
    return RADIUS * math.sin(angle), -RADIUS * math.cos(angle)
end

local time, hrtf = 0, true
natiny.backend.loop(function(dt)
    if input.get_key_pressed(input.KEY_ESCAPE) then
        natiny.backend.quit()
    elseif input.get_key_pressed(input.KEY_SPACE) then
        hrtf = not hrtf
        audio.set_hrtf(hrtf)
    end

    time = time + dt
    local x, z = place_at(time)
    entity.set_position(source, entity.SPACE_LOCAL, x, 0, z)

    natiny.window.bind(window, function()
        picture.draw(window, place_at, time, audio.source_get_time(source) / BEAT, hrtf)
    end)
end)
natiny.backend.shutdown()
