-- Checks that the headers still declare all that promised.txt lists: each function's C and Lua
-- form, each constant's value and each struct's fields, in order.
--
-- Usage: lua promise_test.lua HEADER LIST [--add]

package.path = arg[0]:gsub("[^/\\]*$", "") .. "../../tools/generate/?.lua"

local join = require("text").join

local function read(path)
    local file <close> = io.open(path, "rb")
    return file and file:read("a")
end

local function type_of(variable)
    return variable.type
end

local function lua_argument(argument)
    return argument.type .. (argument.optional and " = " .. (argument.default or "nil") or "")
end

local api = require("describe")(require("parse")(arg[1], read))
local declared = {}

local function declare(format, ...)
    declared[format:format(...)] = true
end

for _, header in ipairs(api.headers) do
    for _, each in ipairs(header.declarations) do
        if each.result then
            declare("%s(%s) %s", each.name, join(each.variables, type_of), each.result)
        elseif each.kind == "handle" then
            declare("%s", each.name)
        end
        if each.kind == "function" then
            local arguments, results =
                join(each.arguments, lua_argument), join(each.results, type_of)
            declare("%s(%s) {%s}", api.lua_names[each.name], arguments, results)
        end
        for place, field in ipairs(not each.result and each.variables or {}) do
            declare("%s.%s %s, field %d", each.name, field.name, field.type, place)
        end
        for _, constant in ipairs(each.constants or {}) do
            local value = constant.name:match("^NATINY_VERSION") and "any" or constant.value
            declare("%s = %s, %s", constant.name, value, table.concat(constant.lua_names, ", "))
        end
    end
end

local broken = {}
for line in assert(read(arg[2])):gmatch("[^\r\n]+") do
    broken[#broken + 1] = not declared[line] and line or nil
    declared[line] = nil
end
if #broken > 0 then
    error("programs rely on these, which have gone or changed:\n" .. table.concat(broken, "\n"), 0)
end

local added = {}
for line in pairs(declared) do
    added[#added + 1] = line .. "\n"
end
table.sort(added)
if arg[3] == "--add" then
    local file <close> = assert(io.open(arg[2], "ab"))
    assert(file:write(table.concat(added)))
else
    print(#added .. " declarations are not promised yet")
end
