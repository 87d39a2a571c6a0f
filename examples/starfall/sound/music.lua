-- The music: sixteen bars in A minor, as three loops that play in step.
local synth = require("sound.synth")

local STEP = 3600 -- Samples in a sixteenth note, which makes 133 beats a minute.
local BAR = 16 * STEP

---A bar each: Am, F, C, G, Am, F, Dm, E. As MIDI notes, the bass and then the chord.
local CHORDS = {
    { 33, 57, 60, 64 }, { 29, 57, 60, 65 }, { 36, 55, 60, 64 }, { 31, 55, 59, 62 },
    { 33, 57, 60, 64 }, { 29, 57, 60, 65 }, { 38, 57, 62, 65 }, { 28, 56, 59, 64 },
}

---A bar each, for the second time through the chords: notes, each with its length in sixteenths.
local MELODY = {
    { 76, 6, 74, 2, 72, 4, 69, 4 }, { 72, 6, 74, 2, 77, 8 },
    { 76, 6, 79, 2, 76, 4, 72, 4 }, { 74, 12, 71, 4 },
    { 76, 6, 74, 2, 72, 4, 81, 4 }, { 81, 6, 79, 2, 77, 8 },
    { 77, 4, 76, 4, 74, 4, 77, 4 }, { 76, 8, 71, 4, 68, 4 },
}

---@type table<string, Patch>
local PATCHES = {
    pad = { wave = "saw", seconds = 2.3, cutoff = 700, sweep = 2, attack = 0.6, decay = 0.7 },
    pluck = { wave = "square", seconds = 0.26, cutoff = 4500, sweep = 0.15 },
    bass = { wave = "saw", seconds = 0.2, cutoff = 1100, sweep = 0.2, decay = 0.7 },
    kick = { wave = "sine", seconds = 0.2, hertz = 130, slide = 0.25 },
    snare = { wave = "noise", seconds = 0.2, cutoff = 7000, sweep = 0.4, decay = 3 },
    hat = { wave = "noise", seconds = 0.04, decay = 3 },
}
for length = 2, 12, 2 do
    local seconds = length * STEP / synth.RATE
    PATCHES["lead" .. length] =
        { wave = "saw", seconds = seconds, cutoff = 4000, sweep = 0.5, attack = 0.015, decay = 0.5 }
end

local ARPEGGIO = { 2, 3, 4, 3, 2, 4, 3, 4 } -- Places in the chord.

---For each sixteenth, how hard a drum is struck, from 1 to 9.
local DRUMS = {
    { "kick", 0.3, "9...9...9...9..5" },
    { "snare", 0.3, "....9.......9..." },
    { "hat", 0.07, "4.9.4.934.9.4.95" },
}

---Returns the loops: `pad` and `stars` are calm, and `drive` is for the fight.
---@return table<string, number[]>
return function()
    local rendered = {}
    local function play(track, patch, note, bar, step, gain)
        local key = patch .. (note or "")
        rendered[key] = rendered[key] or synth.render(PATCHES[patch], note and synth.hertz(note))
        synth.add(track, rendered[key], (bar - 1) * BAR + step * STEP, gain)
    end

    local pad, stars, drive = synth.silence(8 * BAR), synth.silence(8 * BAR), synth.silence(8 * BAR)
    for bar, chord in ipairs(CHORDS) do
        for voice = 2, 4 do
            play(pad, "pad", chord[voice], bar, 0, 0.11)
        end
        for eighth = 0, 7 do
            play(stars, "pluck", chord[ARPEGGIO[eighth + 1]] + 12, bar, 2 * eighth, 0.08)
            play(drive, "bass", chord[1] + 12 + eighth % 2 * 12, bar, 2 * eighth, 0.2)
        end
        for _, drum in ipairs(DRUMS) do
            for place, force in drum[3]:gmatch("()(%d)") do
                play(drive, drum[1], nil, bar, place - 1, drum[2] * tonumber(force) / 9)
            end
        end
    end

    table.move(drive, 1, 8 * BAR, 8 * BAR + 1)
    for bar, notes in ipairs(MELODY) do
        local step = 0
        for i = 1, #notes, 2 do
            play(drive, "lead" .. notes[i + 1], notes[i], 8 + bar, step, 0.14)
            step = step + notes[i + 1]
        end
    end
    return { pad = pad, stars = stars, drive = drive }
end
