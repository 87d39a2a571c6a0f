-- Plays the game's effects and music, which are all synthesised as it starts.
local natiny = require("natiny")
local make_music = require("sound.music")
local make_noises = require("sound.noises")
local synth = require("sound.synth")
local view = require("view")

local audio = natiny.audio

local SHORTEST_GAP = 0.05 -- Seconds between two of one effect. Together, they would only be loud.

---For each screen, the volume of the fight's loop, and a filter over all of the music.
local MOODS = {
    title = { drive = 0, cutoff = 0 },
    playing = { drive = 1, cutoff = 0 },
    paused = { drive = 0.5, cutoff = 500 },
    over = { drive = 0, cutoff = 900 },
}

local sound = {}

local clips, loops, last_played = {}, {}, {}
local screen = "title"

function sound.start()
    audio.init() -- With no device, the rest goes on in silence.
    audio.set_master_volume(0.8)
    audio.set_reverb(2.2)
    for name, samples in pairs(make_noises()) do
        clips[name] = natiny.clip.from_samples(samples, 1, synth.RATE)
    end
    for name, samples in pairs(make_music()) do
        local loop = audio.create_source(natiny.clip.from_samples(samples, 1, synth.RATE))
        audio.source_set_spatial(loop, false)
        audio.source_set_loop(loop, true)
        audio.source_set_group(loop, audio.GROUP_MUSIC)
        audio.source_set_reverb(loop, name == "drive" and 0.08 or 0.4)
        loops[name] = loop
    end
    audio.source_set_volume(loops.drive, 0)
    audio.source_set_pan(loops.stars, 0.3)
    audio.source_set_pan(loops.pad, -0.3)
    collectgarbage() -- The lists of samples are large, and the clips have their own copies.
end

---Plays an effect, once `sound.start` has made them.
---@param name string
---@param x? number Where on the screen it comes from.
---@param size? number Larger is louder and lower; 1 if not given.
function sound.play(name, x, size)
    local now = natiny.backend.get_time()
    size = size or 1
    if not clips[name] or size <= 1 and now < (last_played[name] or -1) + SHORTEST_GAP then
        return
    end
    last_played[name] = now
    local pan = x and 1.4 * (x / view.WIDTH - 0.5) or 0
    local source = audio.play(clips[name], size ^ 0.25, size ^ -0.6, pan)
    audio.source_set_reverb(source, 0.12)
end

---Call it every frame.
---@param new_screen string
function sound.follow(new_screen)
    -- Loops that start within one frame start on the same sample.
    for _, loop in pairs(loops) do
        audio.source_play(loop)
        audio.source_set_low_pass(loop, MOODS[new_screen].cutoff)
    end
    if new_screen ~= screen then
        screen = new_screen
        audio.source_fade(loops.drive, MOODS[screen].drive, 0.6)
        if screen == "over" then
            sound.play("over")
        end
    end
end

return sound
