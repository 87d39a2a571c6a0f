-- Writes JSON into the folder of assets.
local natiny = require("natiny")

local files = { folder = "." }

---Keys are sorted, so that the same data always gives the same file.
local function encode(value, indent)
    if type(value) ~= "table" then
        return type(value) == "string" and ("%q"):format(value):gsub("\n", "n") or tostring(value)
    elseif type(value[1]) == "number" then
        return "[" .. table.concat(value, ",") .. "]"
    end
    local is_list, parts, flat = #value > 0 or next(value) == nil, {}, true
    for key, item in pairs(value) do
        local name = is_list and "" or ("%q: "):format(key)
        parts[is_list and key or #parts + 1] = name .. encode(item, indent .. " ")
        flat = flat and type(item) ~= "table"
    end
    if not is_list then
        table.sort(parts)
    end
    local gap = flat and " " or "\n " .. indent
    return (is_list and "[%s%s ]" or "{%s%s }"):format(gap, table.concat(parts, "," .. gap))
end

---@param name string
---@param value table
function files.save_json(name, value)
    local file = natiny.resource.from_data(encode(value, "") .. "\n")
    assert(natiny.resource.save(file, files.folder .. "/" .. name))
end

---Returns custom properties as Tiled lists them, from a table by name.
---@param values table<string, string|number|boolean>
---@return table[]
function files.properties(values)
    local list = {}
    for name, value in pairs(values) do
        local kind = ({ boolean = "bool", number = "float", string = "string" })[type(value)]
        kind = tostring(value):match("^#%x+$") and "color" or kind
        table.insert(list, { name = name, type = kind, value = value })
    end
    table.sort(list, function(a, b)
        return a.name < b.name
    end)
    return list
end

return files
