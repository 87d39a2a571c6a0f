-- The Lua monkey's arguments: mostly what a function's signature asks for, so that calls get
-- somewhere, and some of the worst that Lua can make.

local random = math.random

local arguments = {
    malice = 0, -- The share of values that are the worst, in percent.
    meddle = nil, -- What a callback, a metamethod or a finaliser does.
}

local api, handles

local function pick(list)
    return list[random(math.max(#list, 1))]
end

local function is_malicious()
    return random(100) <= arguments.malice
end

-- None of these names a file outside the working folder.
local WORDS = {
    "a", "b", "a", "b", "model", "tint", "tex0", "wave", "x", "folder/a", "rig.glb", "tone.wav",
    "actors.png", "shader.nsl", "font.ttf", "#ff8000", "help", "Two words",
    "meddle()", "meddle(), {1, [{}] = meddle}", "hostile", "hostile.a.", "return unpack_many()",
}
local WORST = {
    0 / 0, math.huge, -math.huge, math.maxinteger, math.mininteger, 1 << 31, 1 << 32, -1, 0, 0.5,
    1e300, 1e-42, true, false, "", "12", "a\0b", "%s%n", "\xFF\xC0\x80", ("w"):rep(5000),
    io.stdout, type, coroutine.create(type), {}, { {} }, { "a", 1, {} }, n = 27,
}

local function meddle(...)
    return arguments.meddle(...)
end

---Returns a table whose every use runs the monkey. `plain` is what it then stands for.
function arguments.disguise(plain)
    local length = random(4) == 1 and pick({ -1, 0.5, 1 << 40, "a", 2000 }) or rawlen(plain)
    return setmetatable({}, {
        __index = function(_, key)
            meddle()
            return plain[key]
        end,
        __len = function()
            meddle()
            return length
        end,
        __newindex = meddle,
        __tostring = meddle,
    })
end

---Returns a table of a few entries whose length is 2^27.
local function make_sparse(entry)
    local sparse = {}
    for i = 1, 64 do
        sparse[-i] = true -- Room in the hash part, where Lua looks for a border by doubling.
    end
    for power = 0, 27 do
        sparse[1 << power] = entry
    end
    return sparse
end

local function make_worst()
    local choice = random(12)
    if choice == 1 then
        return make_sparse(pick({ 1, "a", { 1, 2, 3, x = 1, y = 1, w = 1, h = 1 } }))
    elseif choice == 2 then
        local knot = {}
        knot[1], knot.x, knot.origin, knot[knot] = knot, knot, knot, knot
        return knot
    elseif choice == 3 then
        return arguments.disguise({ 1, 2, 3, x = 1, y = 2, z = 3 })
    elseif choice == 4 then
        return pick(handles.any) -- Likely dead, or of another kind.
    elseif choice == 5 then
        return meddle
    end
    return WORST[random(WORST.n)]
end

local make

local function make_fields(fields)
    local made = {}
    for _, field in ipairs(fields) do
        local entry = field.type:match("^const (.*)%*$")
        local kind = api.kinds[field.type]
        if field.length then
            return make("number[]", field.length)
        end
        made[field.name] = make(kind and kind.lua or api.kinds[entry].lua .. "[]", 3)
    end
    return made
end

---Returns a table that can pass for a state, a box, an event, or something to tween or save.
local function make_table()
    local choice = random(4)
    if choice == 1 then
        local state = { name = make("string") }
        for method in ("preload loading init event tick draw loaded destroy"):gmatch("%a+") do
            state[method] = random(3) > 1 and make("fun()") or nil
        end
        return state
    elseif choice == 2 then
        return { type = random(22), code = make("integer"), text = make("string") }
    end
    return { x = make("number"), y = make("number"), w = make("number"), h = make("number") }
end

local makers = {
    boolean = function()
        return random(2) == 1
    end,
    integer = function()
        return random(0, random(2) == 1 and 2 or 8)
    end,
    number = function()
        return random(16) / 16 * (random(2) == 1 and 1 or random(-10, 30))
    end,
    string = function()
        return pick(WORDS)
    end,
    table = make_table,
    any = make_table,
}

local function make_usual(type, length)
    local choices = {}
    for choice in type:gsub("%?$", ""):gsub("%b()", "_"):gmatch("[^|]+") do
        choices[#choices + 1] = choice
    end
    local entry = #choices == 1 and type:match("^(.*)%[%]$")
    local struct = api.structs[type] or api.values[type]
    if type:match("^fun") then
        return meddle
    elseif entry then
        local list = {}
        for i = 1, length or pick({ 0, 1, 3, 3, 6, 12 }) do
            list[i] = make((entry:gsub("^%((.*)%)$", "%1")))
        end
        return list
    elseif #choices > 1 or choices[1] ~= type then
        return make_usual(pick(choices))
    elseif struct then
        return make_fields(struct.variables)
    elseif makers[type] then
        return makers[type]()
    end
    return pick(handles[type] or { 0 })
end

---Returns a value for a type as the language server writes it.
function make(type, length)
    if is_malicious() then
        return make_worst()
    end
    local usual = make_usual(type, length)
    return _G.type(usual) == "table" and is_malicious() and arguments.disguise(usual) or usual
end

---Returns the arguments for one call, and how many there are.
function arguments.make(fn)
    local list, count = {}, #fn.arguments
    for i, argument in ipairs(fn.arguments) do
        if not (argument.optional and random(3) == 1) then
            list[i] = make(i == fn.file_index and random(3) == 1 and "string" or argument.type)
        end
    end
    local vector = random(3) == 1 and pick(fn.vectors)
    if vector then
        list[vector.index] = make(pick({ "NatinyVec2", "NatinyVec3", "NatinyColor" }))
        table.move(list, vector.index + vector.most, count + vector.most, vector.index + 1)
    end
    return list, is_malicious() and random(0, count + 2) or count
end

local ENTITIES = " Pivot Model Camera Light Body AudioSource AudioListener "

local function add(list, handle)
    list[#list < 6 and #list + 1 or random(#list)] = handle
end

---Keeps a function's result for later calls, if it is a handle.
function arguments.keep(type, handle)
    local name = type:match("^Natiny(%w+)")
    if name and math.type(handle) == "integer" and handle ~= 0 then
        handles["Natiny" .. name] = handles["Natiny" .. name] or {}
        add(handles["Natiny" .. name], handle)
        add(handles.any, handle)
        if ENTITIES:find(" " .. name .. " ") then
            add(handles.NatinyEntity, handle)
        end
    end
end

function arguments.start(described)
    api, handles = described, { any = {}, NatinyEntity = {} }
end

return arguments
