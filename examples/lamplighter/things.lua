-- What the objects of a map become. Where each one is depends on the time alone.

---@class PlacedObject : NatinyTilemapObject
---@field properties table<string, any>

---@class Thing
---@field kind string
---@field object PlacedObject
---@field x number
---@field y number
---@field w number
---@field h number
---@field facing integer
---@field moved number How far it went across in the latest step.
---@field one_way? boolean Whether it can be stood on.
---@field harmful? boolean
---@field text? string
---@field used? number The time at which it was caught, lit, squashed or last bounced on.

local things = {}

---The size of each kind's box. One with a speed goes back and forth within its object's rectangle.
local KINDS = {
    firefly = { w = 14, h = 16 },
    lamp = { w = 16, h = 160 }, -- Too tall to jump over.
    beacon = { w = 20, h = 96 },
    sign = { w = 56, h = 40 },
    mushroom = { w = 18, h = 11, one_way = true },
    raft = { w = 30, h = 8, one_way = true, speed = 36, eases = true },
    beetle = { w = 12, h = 9, harmful = true, speed = 24 },
    bat = { w = 10, h = 7, harmful = true, speed = 34, eases = true, flies = true },
}

---@param object PlacedObject
---@return Thing?
function things.make(object)
    local kind = KINDS[object.type]
    return kind and {
        kind = object.type, object = object, w = kind.w, h = kind.h, facing = 1, moved = 0,
        x = object.x + (object.w - kind.w) / 2,
        y = object.type == "raft" and object.y or object.y + object.h - kind.h,
        one_way = kind.one_way,
        harmful = kind.harmful,
        text = object.properties.text,
    }
end

---@param thing Thing
---@param time number
function things.place(thing, time)
    local kind, object = KINDS[thing.kind], thing.object
    local length = kind.flies and object.h - thing.h or object.w - thing.w
    if not kind.speed or thing.used or length <= 0 then
        return
    end
    local turns = (time * kind.speed / length + object.id * 0.37) % 2
    local along = kind.eases and (1 - math.cos(turns * math.pi)) / 2 or 1 - math.abs(turns - 1)
    if kind.flies then
        thing.y = object.y + along * length
    else
        local x = object.x + along * length
        thing.x, thing.moved, thing.facing = x, x - thing.x, turns < 1 and 1 or -1
    end
end

return things
