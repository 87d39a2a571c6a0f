-- Describes the structs that are marked @value, and the operators that functions give them.

local kinds = require("kinds")
local text = require("text")

---@class Value : Declaration
---@field module string The module that is its constructor and holds its methods.
---@field count integer Of its floats, nested ones included.
---@field is_list boolean It is one array, and so a list in Lua.
---@field defaults table<string, string> For the constructor, by field.
---@field operators Function[]

local values = {}

---How Lua writes each operator that @operator can name.
values.symbols = { add = "+", sub = "-", mul = "*", div = "/", unm = "-" }

local most_numbers = 16 -- VALUE_MOST_NUMBERS in src/lua/values.h.

---@param api Api
---@param value Value
---@param depth integer
---@return integer
local function count_numbers(api, value, depth)
    local count = 0
    for _, field in ipairs(value.variables) do
        local nested = depth == 0 and api.values[field.type]
        if not (nested or field.type == "float") or field.length and #value.variables > 1 then
            text.fail(value.place, "a value holds floats and flat values, or one array of floats")
        end
        count = count + (nested and count_numbers(api, nested, 1) or field.length or 1)
    end
    return count
end

---@param value Value
local function read_defaults(value)
    local annotation = value.annotations.default or { value = "" }
    local words = text.split((annotation.value:gsub("%s+", ",")))
    for i, word in ipairs(words) do
        local field = value.variables[#value.variables - #words + i]
        local name, number = word:match("^([%w_]+)=(%-?%d+)$")
        if not (field and field.name == name and value.count == #value.variables) then
            text.fail(annotation.place, "defaults are integers, for a flat value's last fields")
        end
        value.defaults[name] = number
    end
end

---@param api Api
---@param value Value
---@param header Header
function values.declare(api, value, header)
    if value.name:lower() ~= "natiny" .. header.name then
        text.fail(value.place, "a value has a header of its own name")
    end
    value.module, value.defaults, value.operators = header.name, {}, {}
    value.is_list = value.variables[1].length ~= nil
    api.values[value.name] = value
    api.kinds[value.name] = kinds.value(value.name, header.name)
end

---Call it once every function is described.
---@param api Api
---@param value Value
---@param module Module
function values.complete(api, value, module)
    value.count = count_numbers(api, value, 0)
    if value.count > most_numbers then
        text.fail(value.place, "a value has at most %d numbers", most_numbers)
    end
    read_defaults(value)

    local taken = { unpack = true }
    for _, field in ipairs(value.variables) do
        taken[field.name] = true
    end
    for _, fn in ipairs(module.functions) do
        if taken[fn.lua_name] then
            text.fail(fn.place, 'a %s already has something called "%s"', module.name, fn.lua_name)
        end
    end
    module.value = value
end

---@param api Api
---@param fn Function
function values.add_operator(api, fn)
    local annotation = fn.annotations.operator
    local left, right = fn.variables[1] or {}, fn.variables[#fn.variables] or {}
    local fits = values.symbols[annotation.value]
        and #fn.variables == (annotation.value == "unm" and 1 or 2)
        and #fn.results == 1
        and api.values[left.type]
        and (api.values[right.type] or right.type == "float")
    if not fits then
        text.fail(annotation.place, "@operator is add, sub, mul, div or unm, on a value's function")
    end
    fn.operator = annotation.value
    table.insert(api.values[left.type].operators, fn)
end

---Returns the parameter lists that a value's constructor takes, in LuaLS's notation.
---@param api Api
---@param value Value
---@return string[]
function values.constructors(api, value)
    local forms = { ("other: %s|number[]"):format(value.name) }
    if not value.is_list then
        local fields = text.join(value.variables, function(field)
            local mark = value.defaults[field.name] and "?" or ""
            return ("%s%s: %s"):format(field.name, mark, values.accepted(api, field.type))
        end)
        table.insert(forms, 1, fields)
    end
    forms[#forms + 1] = value.count > #value.variables and "...: number" or nil
    return forms
end

---Returns the Lua type of an argument whose C type is a value or a float.
---@param api Api
---@param type string
---@return string
function values.accepted(api, type)
    local others = type == "NatinyColor" and "|number[]|string" or "|number[]"
    return api.values[type] and type .. others or "number"
end

return values
