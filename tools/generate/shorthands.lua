-- Finds the arguments that a script can give in a shorter way: one vector for its numbers, one
-- colour for its channels, and a path for a resource.

local text = require("text")

---@class VectorArgument
---@field index integer Of the first number among the Lua arguments.
---@field least integer How many of the numbers a call must have.
---@field most integer

local AXES = { "x", "y", "z", "w" }

---Counts the numbers from `first` on whose names differ only in their axis, as in dx, dy and dz.
---@param arguments LuaValue[]
---@param first integer
---@return integer
local function count_axes(arguments, first)
    local third = arguments[first + 2]
    if arguments[first].name == "w" and third and third.name == "d" then
        return 3 -- A width, a height and a depth.
    end
    local before, after = arguments[first].name:match("^(.*)x(%d?)$")
    for i, axis in ipairs(AXES) do
        local argument = before and arguments[first + i - 1] or {}
        if argument.type ~= "number" or argument.name ~= before .. axis .. after then
            return i - 1
        end
        if axis == "w" and (arguments[first + i] or {}).name == "h" then
            return i - 1 -- It is a width.
        end
    end
    return #AXES
end

---@param fn Function
---@return VectorArgument[]
local function find_vectors(fn)
    local vectors = {}
    for index in ipairs(fn.arguments) do
        local most = count_axes(fn.arguments, index)
        local least = most
        while least > 2 and fn.arguments[index + least - 1].optional do
            least = least - 1
        end
        vectors[#vectors + 1] = most > 1 and { index = index, least = least, most = most } or nil
    end
    return vectors
end

---@param fn Function
---@return integer?
local function find_color(fn)
    local list = text.join(fn.arguments, function(argument)
        return argument.name .. ": " .. argument.type
    end)
    local rest = list:match("%f[%w_]r: number, g: number, b: number(.*)$")
    return rest == "" and #fn.arguments - 2 or rest == ", a: number" and #fn.arguments - 3 or nil
end

---@param api Api
---@param fn Function
return function(api, fn)
    fn.vectors = api.values.NatinyVec3 and find_vectors(fn) or {}
    fn.color_index = api.values.NatinyColor and not fn.manual and find_color(fn) or nil
    for index, argument in ipairs(fn.arguments) do
        if argument.type == "NatinyResource" and fn.module ~= "resource" then
            fn.file_index, argument.type = index, "NatinyResource|string"
        end
    end
end
