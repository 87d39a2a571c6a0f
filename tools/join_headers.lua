-- Joins a header and those that it includes with quotes into one file.
-- Usage: lua join_headers.lua INPUT OUTPUT

---@type string, string
local input, output = ...

---@type string[]
local lines = {}
---@type table<string, boolean>
local seen = {}

---Adds a line, unless it would be a second blank one.
---@param line string
local function add(line)
    if line ~= "" or lines[#lines] ~= "" then
        lines[#lines + 1] = line
    end
end

---@param path string
local function join(path)
    if seen[path] then
        return
    end
    seen[path] = true
    for line in io.lines(path) do
        line = line:gsub("\r$", "")
        local included = line:match('^#include "(.+)"$')
        if included then
            add("")
            join((path:match("^.*/") or "") .. included)
        elseif line ~= "#pragma once" or path == input then
            add(line)
        end
    end
end

join(input)
local file <close> = assert(io.open(output, "wb"))
assert(file:write(table.concat(lines, "\n"), "\n"))
