-- The music and the effects, which are all struck, plucked or blown as the game starts.
local natiny = require("natiny")

local audio = natiny.audio

local RATE = 24000
local BEAT = 0.3 -- Seconds.

local chance = natiny.random.create(1)

local function hertz(note)
    return 440 * 2 ^ ((note - 69) / 12)
end

---Each returns the samples of a MIDI note.
---@type table<string, fun(note: number): number[]>
local instruments = {}

---A music box's tine, with one overtone that dies sooner.
function instruments.bell(note)
    local samples, step = {}, 2 * math.pi * hertz(note) / RATE
    for i = 1, RATE * 1.2 do
        local left = 1 - i / (RATE * 1.2)
        local overtone = 0.3 * left ^ 12 * math.sin(4 * step * i)
        samples[i] = math.min(i / 40, 1) * left ^ 4 * (math.sin(step * i) + overtone)
    end
    return samples
end

---A string (Karplus and Strong, 1983), which starts as a triangle and so has a soft tone.
function instruments.harp(note)
    local samples, period, length = {}, RATE / hertz(note) - 0.5, RATE * 1.5
    local whole, part = math.floor(period), period % 1
    for i = 1, length do
        local at = i - whole
        samples[i] = at <= 2 and math.min(i / whole * 8, 2 - 2 * i / whole) - 0.8
            or 0.495 * ((1 - part) * samples[at] + samples[at - 1] + part * samples[at - 2])
    end
    for i = 1, length do
        samples[i] = samples[i] * math.min(i / 60, 1) * (1 - i / length) ^ 2
    end
    return samples
end

---Returns a tone that glides between two notes, with some breath in it.
local function whistle(from, to, seconds, breath)
    local samples, phase, air = {}, 0, 0
    for i = 1, seconds * RATE do
        local t = i / (seconds * RATE)
        local step = hertz(from + (to - from) * t) / RATE
        phase = phase + 2 * math.pi * step
        air = air + math.min(step * 12, 1) * (natiny.random.number(chance, -1, 1) - air)
        local loudness = math.min(i / 50, 1) * (1 - t) ^ 2 / 2
        samples[i] = (math.sin(phase) * (1 - breath) + air * breath * 1.5) * loudness
    end
    return samples
end

local struck = {}

---Adds notes to a track, `gap` seconds apart, where 0 is a rest. What passes its end comes round.
local function play(track, instrument, notes, start, gap, gain)
    for index, note in ipairs(notes) do
        if note > 0 then
            local key, offset = instrument .. note, math.floor((start + (index - 1) * gap) * RATE)
            struck[key] = struck[key] or instruments[instrument](note)
            local samples, length = struck[key], #track
            for i = 1, #samples do
                local at = (offset + i) % length + 1
                track[at] = track[at] + samples[i] * gain
            end
        end
    end
    return track
end

local function silence(seconds)
    local track = {}
    for i = 1, seconds * RATE do
        track[i] = 0.0
    end
    return track
end

local function chime(notes, gap)
    return play(silence(1.2 + gap * #notes), "bell", notes, 0, gap, 0.22)
end

---A lullaby in six-eight. Each bar is a chord's root and third, and six beats of the tune.
local BARS = {
    { 50, 4, { 78, 0, 81, 86, 0, 81 } }, { 47, 3, { 83, 0, 81, 78, 0, 0 } },
    { 43, 4, { 79, 0, 83, 86, 0, 83 } }, { 45, 4, { 81, 0, 0, 76, 0, 0 } },
    { 50, 4, { 78, 0, 81, 86, 0, 88 } }, { 47, 3, { 90, 0, 88, 86, 0, 83 } },
    { 43, 4, { 83, 0, 86, 81, 0, 79 } }, { 45, 4, { 76, 0, 0, 0, 0, 0 } },
    { 43, 4, { 83, 81, 79, 74, 0, 79 } }, { 42, 3, { 81, 0, 78, 73, 0, 0 } },
    { 52, 3, { 79, 78, 76, 71, 0, 76 } }, { 47, 3, { 78, 0, 0, 74, 0, 0 } },
    { 43, 4, { 71, 74, 79, 83, 0, 81 } }, { 45, 4, { 81, 0, 79, 76, 0, 73 } },
    { 50, 4, { 74, 0, 0, 0, 0, 0 } }, { 45, 4, { 0, 0, 0, 69, 73, 76 } },
}

local function compose()
    local track = silence(#BARS * 6 * BEAT)
    for index, bar in ipairs(BARS) do
        local root, third, start = bar[1], bar[1] + bar[2] + 12, (index - 1) * 6 * BEAT
        local arpeggio = { root, root + 7, root + 12, third, root + 12, root + 7 }
        play(track, "harp", arpeggio, start, BEAT, 0.2)
        play(track, "bell", bar[3], start, BEAT, 0.2)
    end
    return track
end

local clips = {}
for _, effect in ipairs({
    { "jump", whistle(62, 77, 0.14, 0.1) },
    { "land", whistle(48, 36, 0.09, 0.6) },
    { "spring", whistle(48, 84, 0.35, 0) },
    { "stomp", whistle(67, 40, 0.16, 0.3) },
    { "hurt", whistle(72, 36, 0.5, 0.35) },
    { "splash", whistle(84, 55, 0.6, 1) },
    { "click", whistle(81, 86, 0.06, 0) },
    { "firefly", chime({ 86, 93 }, 0.06) },
    { "revive", chime({ 69, 74 }, 0.08) },
    { "lamp", chime({ 74, 78, 81, 86 }, 0.07) },
    { "beacon", chime({ 62, 69, 74, 78, 81, 86, 90, 93 }, 0.11) },
    { "music", compose() },
}) do
    clips[effect[1]] = natiny.clip.from_samples(effect[2], 1, RATE)
end
struck = {}

audio.init() -- With no device, the rest goes on in silence.
audio.set_reverb(2.4)
local music = audio.create_source(clips.music)
audio.source_set_spatial(music, false)
audio.source_set_loop(music, true)
audio.source_set_group(music, audio.GROUP_MUSIC)
audio.source_set_reverb(music, 0.35)
audio.source_play(music)

local tunes = {}

---@param name string
function tunes.play(name)
    local is_step = name == "jump" or name == "land" -- These come so often that they must vary.
    local pitch = is_step and natiny.random.number(chance, 0.93, 1.07) or 1
    audio.source_set_reverb(audio.play(clips[name], 1, pitch), 0.15)
end

---@param muffled boolean
function tunes.set_muffled(muffled)
    audio.source_set_low_pass(music, muffled and 500 or 0)
end

return tunes
