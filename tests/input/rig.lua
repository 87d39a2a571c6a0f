-- A window, and frames that are run one at a time.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local natiny = require("natiny")

local rig = setmetatable({}, { __index = require("support") })

rig.window = natiny.window.create("input", 200, 100)

local type_names = {}
for name, value in pairs(natiny.event) do
    if math.type(value) then
        type_names[value] = name
    end
end

local function push(event)
    local fields = setmetatable({ type = natiny.event[event[1]] }, { __index = event })
    assert(natiny.event.push(fields), natiny.get_error())
end

---Pushes events, each `{ "TYPE", field = value }`, and runs the frame in which they arrive.
function rig.frame(...)
    for _, event in ipairs({ ... }) do
        push(event)
    end
    natiny.backend.loop(natiny.backend.quit)
end

---Describes the frame's queue: each event's type, and those of `fields` that are not empty.
function rig.queue(fields)
    local described = {}
    for index = 0, natiny.event.get_count() - 1 do
        local event = natiny.event.get_at(index)
        local words = { type_names[event.type] }
        for field in (fields or ""):gmatch("%S+") do
            local value = event[field]
            if value ~= 0 and value ~= "" then
                words[#words + 1] = math.type(value) and ("%s=%.4g"):format(field, value) or value
            end
        end
        described[index + 1] = table.concat(words, " ")
    end
    return table.concat(described, ", ")
end

---Spells out the results of three getters, as "pd-".
function rig.state(pressed, down, released)
    return (pressed and "p" or "-") .. (down and "d" or "-") .. (released and "r" or "-")
end

return rig
