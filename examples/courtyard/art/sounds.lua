-- Synthesises the sounds, with Starfall's synthesiser and a plucked string.
local synth = require("sound.synth")

local RATE = synth.RATE

---A guitar's string (Karplus and Strong, 1983), tuned finely by reading between two samples.
---@param note number
---@return number[]
local function pluck(note)
    local period, length = RATE / synth.hertz(note), math.floor(1.8 * RATE)
    local whole, part = math.floor(period - 0.5), (period - 0.5) % 1
    local samples = {}
    for i = 1, whole + 2 do
        local along = (i - 1) / period % 1 -- It is pulled aside a fifth of the way along.
        samples[i] = math.min(along * 5, (1 - along) * 1.25) - 0.5 + 0.06 * (math.random() - 0.5)
    end
    for i = whole + 3, length do
        local a, b, c = samples[i - whole], samples[i - whole - 1], samples[i - whole - 2]
        samples[i] = 0.497 * ((a + b) * (1 - part) + (b + c) * part)
    end
    for i = 1, length do
        samples[i] = samples[i] * math.min(i / 60, 1) * (1 - i / length) ^ 1.5
    end
    return samples
end

---Eight bars over the Andalusian cadence. A bar is a bass note, a chord, and three of the tune.
local BARS = {
    { 45, 57, 60, 69, 72, 76 }, { 43, 55, 59, 74, 71, 67 }, { 41, 57, 60, 69, 72, 69 },
    { 40, 56, 59, 68, 65, 64 }, { 45, 57, 60, 76, 77, 76 }, { 43, 55, 59, 74, 76, 74 },
    { 41, 57, 60, 72, 71, 69 }, { 40, 56, 59, 68, 71, 64 },
}

---@return number[]
local function guitar()
    local eighth = math.floor(0.3 * RATE)
    local track = synth.silence(#BARS * 6 * eighth)
    for bar, notes in ipairs(BARS) do
        local start = (bar - 1) * 6 * eighth
        synth.add(track, pluck(notes[1]), start, 0.5)
        for beat = 0, 2 do
            synth.add(track, pluck(notes[4 + beat]), start + 2 * beat * eighth + 300, 0.6)
            synth.add(track, pluck(notes[2 + beat % 2]), start + (2 * beat + 1) * eighth, 0.3)
        end
    end
    return track
end

---Returns a sound of `count` layers, each of which is a start in seconds, a gain and a patch.
---@param seconds number
---@param count integer
---@param layer fun(i: integer): number, number, Patch
---@return number[]
local function mix(seconds, count, layer)
    local track = synth.silence(math.floor(seconds * RATE))
    for i = 1, count do
        local start, gain, patch = layer(i)
        synth.add(track, synth.render(patch), math.floor(start * RATE), gain)
    end
    return track
end

---@return Patch
local function tone(seconds, hertz, slide, decay, attack)
    return { wave = "sine", seconds = seconds, hertz = hertz, slide = slide, decay = decay,
        attack = attack }
end

---@return Patch
local function hiss(seconds, cutoff, sweep, decay, attack)
    return { wave = "noise", seconds = seconds, cutoff = cutoff, sweep = sweep, decay = decay,
        attack = attack }
end

local random = math.random

---A name, a length, how many layers, and what each layer is. A loop's layers wrap round its end.
local SOUNDS = {
    { "throw", 0.25, 1, function()
        return 0, 0.6, hiss(0.25, 700, 4, 2, 0.1)
    end },
    { "step", 0.1, 1, function()
        return 0, 0.6, hiss(0.1, 1200, 0.3, 4)
    end },
    { "knock", 0.16, 4, function(i)
        return 0, 0.4 / i, i < 4 and tone(0.16 / i, 170 * i ^ 1.3, 0.85, 4) or hiss(0.03, 4000)
    end },
    { "smash", 0.7, 30, function(i)
        if i == 1 then
            return 0, 0.6, hiss(0.25, 9000, 0.3, 4)
        end
        return 0.5 * random() ^ 2, 0.14, tone(0.05 + 0.14 * random(), 1500 + 4000 * random(), 1, 4)
    end },
    { "chime", 1.4, 4, function(i)
        return 0, 0.4 / i ^ 1.5, tone(1.4 / i, 880 * ({ 1, 2, 3.01, 4.2 })[i], 1, 3)
    end },
    { "yip", 0.34, 6, function(i)
        local harmonic, second = (i - 1) % 3 + 1, i // 4
        local hertz = (760 + 120 * second) * harmonic
        return 0.17 * second, 0.3 / harmonic, tone(0.13, hertz, 1.5, 1, 0.02)
    end },
    { "boom", 1.2, 2, function(i)
        return 0, 0.6, i == 1 and hiss(1.2, 1800, 0.06, 3) or tone(0.4, 90, 0.4)
    end },
    { "gate", 2.2, 70, function(i)
        return 2 * (i / 70) ^ 0.8, 0.3, tone(0.05, 210 + 70 * math.sin(i / 9) + 20 * random(), 1, 3)
    end },
    { "fire", 1.5, 30, function(i)
        if i <= 6 then
            return i / 4, 0.8, hiss(0.75, 260, 1, 1, 0.3)
        end
        return 1.5 * random(), 0.4 * random() ^ 2, hiss(0.012, 6000)
    end },
    { "water", 2, 308, function(i)
        if i <= 8 then
            return i / 4, 0.2, hiss(0.75, 4500, 1, 1, 0.3)
        end
        return 2 * random(), 0.1 * random(), tone(0.04, 500 + 2200 * random(), 1.6)
    end },
    { "bird", 0.7, 5, function(i)
        return 0.125 * (i - 1), 0.3, tone(0.09, 4300 - 200 * i, i % 2 == 0 and 1.3 or 0.7, 1, 0.02)
    end },
}

---Writes a WAV at half the synthesiser's rate, in the 8-bit mu-law of ITU-T G.711.
---@param path string
---@param samples number[]
local function save(path, samples)
    local bytes = {}
    for i = 1, #samples // 2 do
        local value = (samples[2 * i - 1] + 2 * samples[2 * i] + samples[2 * i % #samples + 1]) / 4
        assert(math.abs(value) < 0.99, path .. " is too loud")
        local size = math.floor(math.abs(value) * 32768) + 132
        local exponent = math.floor(math.log(size, 2)) - 7
        local code = (value < 0 and 128 or 0) | exponent << 4 | size >> (exponent + 3) & 15
        bytes[i] = string.char(code ~ 255)
    end
    local format = string.pack("<I2I2I4I4I2I2I2", 7, 1, RATE // 2, RATE // 2, 1, 8, 0)
    local chunks = string.pack("<c4c4s4c4s4", "WAVE", "fmt ", format, "data", table.concat(bytes))
    local file <close> = assert(io.open(path, "wb"))
    assert(file:write(string.pack("<c4s4", "RIFF", chunks)))
end

---@param folder string
return function(folder)
    save(folder .. "/guitar.wav", guitar())
    for _, sound in ipairs(SOUNDS) do
        save(("%s/%s.wav"):format(folder, sound[1]), mix(sound[2], sound[3], sound[4]))
    end
end
