-- Small helpers for lists, text and error messages.

local text = {}

---Stops the generator with a message that starts with "file:line".
---@param place string
---@param pattern string
---@return string never So that it can follow an `or`.
function text.fail(place, pattern, ...)
    error(place .. ": error: " .. pattern:format(...), 0)
end

---@param value string
---@return string
function text.trim(value)
    return value:match("^%s*(.-)%s*$")
end

---Splits at the commas that are outside parentheses.
---@param list string
---@return string[]
function text.split(list)
    local items = {}
    local masked = list:gsub("%b()", function(group)
        return ("_"):rep(#group)
    end)
    for first, after in masked:gmatch("()[^,]+()") do
        local item = text.trim(list:sub(first --[[@as integer]], after - 1))
        items[#items + 1] = item ~= "" and item or nil
    end
    return items
end

---@generic T
---@param items T[]
---@param convert fun(item: T): string
---@return string
function text.join(items, convert)
    local parts = {}
    for i, item in ipairs(items) do
        parts[i] = convert(item)
    end
    return table.concat(parts, ", ")
end

---Collects the lines of an output file.
---@class Writer
---@field lines string[]
local Writer = {}
Writer.__index = Writer

---Adds a line. With more arguments, `line` is a pattern for string.format.
---@param line string
function Writer:add(line, ...)
    table.insert(self.lines, select("#", ...) > 0 and line:format(...) or line)
end

---@return string
function Writer:finish()
    return table.concat(self.lines, "\n") .. "\n"
end

---@return Writer
function text.writer()
    return setmetatable({ lines = {} }, Writer)
end

return text
