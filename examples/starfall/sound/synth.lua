-- A small subtractive synthesiser. A sound is a list of samples from -1 to 1.
local synth = { RATE = 32000 }

local RATE = synth.RATE

---@class Patch
---@field wave "sine"|"saw"|"square"|"noise"
---@field seconds number
---@field hertz? number
---@field slide? number How many times higher it ends than it starts.
---@field cutoff? number Of a low-pass filter, in Hz.
---@field sweep? number How many times higher that ends than it starts.
---@field attack? number Seconds.
---@field decay? number The power by which it dies away: 0.5 lingers, and 4 is a tap.

---A sawtooth with its corner rounded, so that high notes do not alias (Valimaki's polyBLEP).
local function saw(phase, step)
    if phase < step then
        return 2 * phase - 1 + (1 - phase / step) ^ 2
    elseif phase > 1 - step then
        return 2 * phase - 1 - (1 + (phase - 1) / step) ^ 2
    end
    return 2 * phase - 1
end

local seed = 1 -- math.random belongs to the game, whose title screen must always play the same.

---@type table<string, fun(phase: number, step: number): number>
local WAVES = {
    sine = function(phase)
        return math.sin(2 * math.pi * phase)
    end,
    saw = saw,
    square = function(phase, step)
        return saw(phase, step) - saw((phase + 0.5) % 1, step)
    end,
    noise = function()
        seed = seed * 48271 % 2147483647
        return seed / 1073741823.5 - 1
    end,
}

---@param note number A MIDI note: 69 is the A at 440 Hz.
---@return number
function synth.hertz(note)
    return 440 * 2 ^ ((note - 69) / 12)
end

---@param patch Patch
---@param hertz? number In place of the patch's own.
---@return number[]
function synth.render(patch, hertz)
    local samples, length, wave = {}, math.floor(patch.seconds * RATE), WAVES[patch.wave]
    local step, slide = (hertz or patch.hertz or 0) / RATE, (patch.slide or 1) ^ (1 / length)
    local corner = 2 * math.pi * (patch.cutoff or RATE) / RATE
    local sweep = (patch.sweep or 1) ^ (1 / length)
    local attack, decay = (patch.attack or 0.002) * RATE, patch.decay or 2
    local phase, first_pole, second_pole = 0, 0, 0
    for i = 1, length do
        local follow = corner / (1 + corner)
        first_pole = first_pole + follow * (wave(phase, step) - first_pole)
        second_pole = second_pole + follow * (first_pole - second_pole)
        samples[i] = second_pole * (i < attack and i / attack or 1) * (1 - i / length) ^ decay
        phase, step, corner = (phase + step) % 1, step * slide, corner * sweep
    end
    return samples
end

---@param length integer
---@return number[]
function synth.silence(length)
    local samples = {}
    for i = 1, length do
        samples[i] = 0.0
    end
    return samples
end

---Adds a sound to a track after `offset` samples. What passes the end comes round to the start.
---@param track number[]
---@param sound number[]
---@param offset integer
---@param gain number
function synth.add(track, sound, offset, gain)
    local length = #track
    for i = 1, #sound do
        local at = (offset + i - 1) % length + 1
        track[at] = track[at] + sound[i] * gain
    end
end

return synth
