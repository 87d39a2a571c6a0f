-- The sound effects. Each is a list of layers: when it starts, its gain, and its patch.
local synth = require("sound.synth")

---MIDI notes, one after another.
local function jingle(wave, gain, interval, notes)
    local layers = {}
    for i, note in ipairs(notes) do
        local hertz = synth.hertz(note)
        local patch = { wave = wave, seconds = 4 * interval, hertz = hertz, cutoff = 4000 }
        layers[i] = { (i - 1) * interval, gain, patch }
    end
    return layers
end

local NOISES = {
    bolt = {
        { 0, 0.1, { wave = "square", seconds = 0.13, hertz = 1500, slide = 0.25, cutoff = 5000 } },
    },
    orb = { { 0, 0.1, { wave = "saw", seconds = 0.22, hertz = 240, slide = 2.2, cutoff = 1600 } } },
    hit = { { 0, 0.16, { wave = "noise", seconds = 0.05, cutoff = 6000, decay = 3 } } },
    blast = {
        { 0, 0.6, { wave = "noise", seconds = 0.7, cutoff = 3500, sweep = 0.04, decay = 2.5 } },
        { 0, 0.2, { wave = "sine", seconds = 0.35, hertz = 140, slide = 0.3 } },
    },
    hurt = {
        { 0, 0.6, { wave = "noise", seconds = 1.2, cutoff = 2500, sweep = 0.05 } },
        { 0, 0.22, { wave = "saw", seconds = 0.8, hertz = 520, slide = 0.1, cutoff = 2500 } },
    },
    power = jingle("square", 0.11, 0.055, { 69, 72, 76, 81, 84 }),
    shield = jingle("sine", 0.16, 0.07, { 76, 83, 88, 83, 88 }),
    life = jingle("square", 0.11, 0.09, { 72, 76, 79, 84, 79, 84, 88 }),
    wave = jingle("saw", 0.14, 0.11, { 57, 64, 69, 76 }),
    over = jingle("saw", 0.16, 0.3, { 69, 64, 60, 57, 45 }),
}

---@return table<string, number[]>
return function()
    local sounds = {}
    for name, layers in pairs(NOISES) do
        local last = 0
        for _, layer in ipairs(layers) do
            last = math.max(last, layer[1] + layer[3].seconds)
        end
        sounds[name] = synth.silence(math.ceil(last * synth.RATE))
        for _, layer in ipairs(layers) do
            local start = math.floor(layer[1] * synth.RATE)
            synth.add(sounds[name], synth.render(layer[3]), start, layer[2])
        end
    end
    return sounds
end
