-- Writes the API as annotations for the Lua language server (LuaLS).

local text = require("text")
local values = require("values")

---Replaces the C names in a comment with their Lua names.
---@param api Api
---@param line string
---@return string
local function in_lua_terms(api, line)
    return (line:gsub("[%w_]+%*?", api.lua_names))
end

---@param file Writer
---@param api Api
---@param lines string[]
local function write_comment(file, api, lines)
    for _, line in ipairs(lines) do
        file:add("---%s", in_lua_terms(api, line))
    end
end

local LIST = "^const (.*)%*$" -- A field of such a type is a list in Lua.

---@param file Writer
---@param api Api
---@param declaration Declaration
local function write_type(file, api, declaration)
    file:add("")
    write_comment(file, api, declaration.doc)
    if declaration.kind == "handle" then
        return file:add("---@alias %s integer", declaration.name)
    end

    -- A table that is passed in may leave fields out.
    local mark = ""
    for _, fn in pairs(api.functions) do
        for _, parameter in ipairs(fn.parameters) do
            mark = parameter.role == "struct" and parameter.struct == declaration and "?" or mark
        end
    end
    for _, field in ipairs(declaration.variables) do
        mark = api.kinds[field.type:match(LIST)] and "?" or mark -- Lists only ever go in.
    end
    file:add("---@class %s", declaration.name)
    for _, field in ipairs(declaration.variables) do
        local entry = api.kinds[field.type:match(LIST)]
        local kind = api.kinds[field.type]
        local type = kind and kind.lua or entry and entry.lua .. "[]" or "any"
        local note = field.note and " " .. in_lua_terms(api, field.note) or ""
        file:add("---@field %s%s %s%s", field.name, mark, type, note)
    end
end

---@param file Writer
---@param api Api
---@param value Value
local function write_value(file, api, value)
    file:add("")
    write_comment(file, api, value.doc)
    file:add("---@class %s: natiny.%s", value.name, value.module)
    for _, field in ipairs(value.variables) do
        local name = value.is_list and "[integer]" or field.name
        local note = field.note and " " .. field.note or ""
        file:add("---@field %s %s%s", name, api.kinds[field.type].lua, note)
    end
    for _, fn in ipairs(value.operators) do
        local right = fn.arguments[2] and "(" .. fn.arguments[2].type .. ")" or ""
        file:add("---@operator %s%s: %s", fn.operator, right, fn.results[1].type)
    end
end

---@param file Writer
---@param value Value
local function write_unpack(file, value)
    file:add("\n---Gives its %d numbers, for the functions that take plain numbers.", value.count)
    file:add("---@param value %s", value.name)
    file:add("---@return number%s", (", number"):rep(value.count - 1))
    file:add("function natiny.%s.unpack(value) end", value.module)
end

---Writes the form of a function in which each vector is one argument.
---@param file Writer
---@param fn Function
---@param parameters string[] Those of the long form, each as "name: type".
local function write_vector_form(file, fn, parameters)
    for i = #fn.vectors, 1, -1 do
        local vector = fn.vectors[i]
        for _ = 2, vector.most do
            table.remove(parameters, vector.index)
        end
        local first = fn.arguments[vector.index]
        parameters[vector.index] = first.name .. (first.optional and "?" or "") .. ": table"
    end
    local results = text.join(fn.results, function(result)
        return result.type
    end)
    local tail = results == "" and "" or ": " .. results
    file:add("---@overload fun(%s)%s", table.concat(parameters, ", "), tail)
end

---@param file Writer
---@param api Api
---@param fn Function
local function write_function(file, api, fn)
    file:add("")
    write_comment(file, api, fn.doc)
    if fn.raises then
        file:add("---In Lua a failure raises an error.")
    end

    local parameters, required = {}, {}
    for i, argument in ipairs(fn.arguments) do
        -- A fraction is rounded down where C wants an integer.
        local type = argument.type:gsub("^integer", "number")
        type = api.values[type] and values.accepted(api, type) or type
        type = i == fn.color_index and "number|" .. values.accepted(api, "NatinyColor") or type
        local note = argument.default and " Default: " .. in_lua_terms(api, argument.default) or ""
        local mark = (argument.optional or i > (fn.color_index or i)) and "?" or ""
        file:add("---@param %s%s %s%s", argument.name, mark, type, note)
        parameters[i] = ("%s%s: %s"):format(argument.name, mark, type)
        required[#required + 1] = not argument.optional and argument.name .. ": " .. type or nil
    end
    for _, result in ipairs(fn.results) do
        file:add("---@return %s%s", result.type, result.name and " " .. result.name or "")
    end
    if #fn.vectors > 0 then
        write_vector_form(file, fn, parameters)
    end
    if fn.scope and #fn.arguments > #required + 1 then
        table.insert(required, "fn: fun()")
        file:add("---@overload fun(%s)", table.concat(required, ", "))
    end

    local names = text.join(fn.arguments, function(argument)
        return argument.name
    end)
    file:add("function %s(%s) end", api.lua_names[fn.name], names)
end

---@param file Writer
---@param api Api
---@param module Module
local function write_module(file, api, module)
    local name = module.name == "" and "natiny" or "natiny." .. module.name
    file:add("")
    write_comment(file, api, module.header.intro)
    file:add("---@class %s", name)
    for _, form in ipairs(module.value and values.constructors(api, module.value) or {}) do
        file:add("---@overload fun(%s): %s", form, module.value.name)
    end
    file:add("%s%s = {}", module.name == "" and "local " or "", name)
    for _, entry in ipairs(module.constants) do
        write_comment(file, api, { entry.constant.note })
        file:add("%s.%s = %s", name, entry.name, entry.constant.value)
    end
    for _, fn in ipairs(module.functions) do
        write_function(file, api, fn)
    end
    if module.value then
        write_value(file, api, module.value)
        write_unpack(file, module.value)
    end
end

---@param api Api
---@return string
return function(api)
    local file = text.writer()
    file:add("---@meta natiny")
    file:add("-- Made by tools/generate from the public headers, for editors. It is never run.")
    for _, header in ipairs(api.headers) do
        for _, declaration in ipairs(header.declarations) do
            if declaration.kind == "handle" or declaration.kind == "struct" then
                write_type(file, api, declaration)
            end
        end
    end
    for _, module in ipairs(api.modules) do
        write_module(file, api, module)
    end
    file:add("\nreturn natiny")
    return file:finish()
end
