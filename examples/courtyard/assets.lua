-- Loads each model and sound when it is first used.
local natiny = require("natiny")
local audio, entity = natiny.audio, natiny.entity

audio.init() -- With no device, the rest goes on in silence.
audio.set_reverb(1.4)

local assets, loaded = { ears = audio.create_listener() }, {}

---@param name string
---@param decode fun(path: string): integer
---@return integer
function assets.get(name, decode)
    if not loaded[name] then
        loaded[name] = decode("assets/" .. name)
    end
    return loaded[name]
end

---@param name string
---@param parent NatinyEntity?
---@return NatinyEntity
function assets.spawn(name, parent)
    return natiny.prefab.spawn(assets.get(name .. ".glb", natiny.prefab.load), parent)
end

---Plays a sound once, at a place.
---@param name string
---@param at NatinyVec3
---@param volume number?
---@param pitch number?
function assets.play(name, at, volume, pitch)
    local clip = assets.get(name .. ".wav", natiny.clip.load)
    local source = audio.play_at(clip, at.x, at.y, at.z, volume, pitch)
    audio.source_set_attenuation(source, audio.ATTENUATION_INVERSE, 4)
    audio.source_set_reverb(source, 0.2)
end

---Plays a sound over and over, from an entity. It is at full volume within `reach`.
---@param name string
---@param node NatinyEntity
---@param reach number
---@return NatinyAudioSource
function assets.loop(name, node, reach)
    local clip = assets.get(name .. ".wav", natiny.clip.load)
    local source = audio.create_source(clip)
    entity.set_parent(source, node)
    audio.source_set_attenuation(source, audio.ATTENUATION_INVERSE, reach)
    audio.source_set_reverb(source, 0.2)
    audio.source_set_loop(source, true)
    audio.source_play(source)
    return source
end

return assets
