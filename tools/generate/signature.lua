-- Works out a function's Lua form from its C prototype and its annotations.

local find_shorthands = require("shorthands")
local kinds = require("kinds")
local text = require("text")

---@class Parameter : Variable One parameter of the C function, and where its value comes from.
---@field role "value"|"struct"|"list"|"bytes"|"count"|"out"
---@field kind? Kind Of the value, of a list's entries, or of what an output points to.
---@field struct? Declaration
---@field as_table? boolean An output struct becomes one table rather than a result for each field.
---@field length? string A list's or string's count parameter, or a list's fixed length.
---@field default? string A C expression.
---@field index? integer Its position among the Lua arguments.

---@class LuaValue
---@field name? string
---@field type string
---@field optional? boolean
---@field default? string

---@class Function : Declaration
---@field module string "" for a function of `natiny` itself.
---@field lua_name string Within its module.
---@field parameters Parameter[]
---@field arguments LuaValue[]
---@field results LuaValue[]
---@field result_kind? Kind Set if Lua gets the C result.
---@field result_length? string A C expression, if the result is bytes.
---@field guarded? boolean The C result only says whether the outputs were filled.
---@field raises? boolean
---@field scope? string The function that ends what this one begins.
---@field manual? boolean
---@field operator? string A key of `values.symbols`.
---@field color_index? integer The argument from which on one colour can stand for its channels.
---@field vectors VectorArgument[]
---@field file_index? integer The argument for which a path can stand.

---Lua's keywords that C allows as names, and the generated code's own variables.
local reserved = " and elseif end function in local nil not or repeat then until "
    .. "L misfit result scoped "

---Returns the words of an annotation as a map from each parameter's name to what follows its "=".
---@param fn Function
---@param annotation_name string
---@param pattern string
---@param takes_result? boolean Whether "return" may stand for the result.
---@return table<string, string>
local function read_settings(fn, annotation_name, pattern, takes_result)
    local known = { ["return"] = takes_result }
    for _, variable in ipairs(fn.variables) do
        known[variable.name] = true
    end

    local settings = {}
    local annotation = fn.annotations[annotation_name] or { value = "" }
    for word in annotation.value:gmatch("%S+") do
        local name, value = word:match(pattern)
        if not name then
            text.fail(annotation.place, '@%s cannot take "%s"', annotation_name, word)
        elseif not known[name] then
            text.fail(annotation.place, '%s has no parameter "%s"', fn.name, name)
        end
        settings[name] = value or name
    end
    return settings
end

---@param api Api
---@param fn Function
---@param type string
---@param chosen? string What @as says.
---@param use "read"|"push"|"entry"
---@return Kind
local function find_kind(api, fn, type, chosen, use)
    local kind = api.kinds[type]
    if chosen == "optional" and kind and kind.entry == "handle" then
        kind = kinds.optional(type)
    elseif chosen then
        kind = kinds.named[chosen]
        kind = kind and kind.fits[type] and kind
    end
    if chosen and not (kind and kind[use]) then
        text.fail(fn.annotations.as.place, '"%s" is no kind for this %s', chosen, type)
    elseif not (kind and kind[use]) then
        text.fail(fn.place, "cannot bind %s here; it may need @out, @length or @manual", type)
    end
    return kind
end

---@param api Api
---@param fn Function
---@param parameter Parameter
---@param chosen? string
local function describe_output(api, fn, parameter, chosen)
    local type = parameter.type:match("^([%w_]+)%*$")
    if not type then
        text.fail(fn.annotations.out.place, '"%s" is not a pointer to write to', parameter.name)
    end
    parameter.role, parameter.struct = "out", api.structs[type]
    if parameter.length and (parameter.struct or not tonumber(parameter.length)) then
        text.fail(fn.annotations.length.place, "a list of results has a fixed number of values")
    end
    if parameter.struct and (chosen or "table") == "table" then
        parameter.as_table = chosen ~= nil
        for _, field in ipairs(parameter.struct.variables) do
            find_kind(api, fn, field.type, nil, "push")
        end
    else
        parameter.kind = find_kind(api, fn, type, chosen, "push")
    end
end

---Returns the parameter's Lua type.
---@param api Api
---@param fn Function
---@param parameter Parameter
---@param chosen? string
---@return string
local function describe_input(api, fn, parameter, chosen)
    local target = not chosen and parameter.type:match("^const ([%w_]+)%*$")
    if parameter.length and not target then
        text.fail(fn.annotations.length.place, '"%s" is not a const pointer', parameter.name)
    elseif parameter.length and target == "uint8_t" and not tonumber(parameter.length) then
        parameter.role = "bytes"
        return "string"
    elseif parameter.length then
        parameter.role, parameter.kind = "list", find_kind(api, fn, target, nil, "entry")
        return parameter.kind.lua .. "[]"
    elseif api.structs[target] then
        parameter.role, parameter.struct = "struct", api.structs[target]
        for _, field in ipairs(parameter.struct.variables) do
            find_kind(api, fn, field.type, nil, "entry")
        end
        return target
    end
    parameter.role, parameter.kind = "value", find_kind(api, fn, parameter.type, chosen, "read")
    return parameter.kind.lua
end

---Tells whether an expression is an earlier parameter, a multiple of one, or a call on one.
---@param api Api
---@param expression string
---@param earlier table<string, true>
---@return boolean
local function is_derived(api, expression, earlier)
    local callee, argument = expression:match("^([%w_]+)%(([%w_]+)%)$")
    local base = expression:gsub("%*%d+$", "")
    return earlier[base] or api.functions[callee] and earlier[argument] or false
end

---@param api Api
---@param fn Function
local function check_defaults(api, fn)
    local literals = { ["true"] = true, ["false"] = true, NULL = true }
    local earlier, first_optional = {}, nil
    for _, parameter in ipairs(fn.parameters) do
        local default = parameter.default
        local place = fn.annotations.default and fn.annotations.default.place
        if default and (parameter.role ~= "value" or parameter.kind == kinds.named.degrees) then
            text.fail(place, '"%s" is not of a kind that can have a default', parameter.name)
        elseif default then
            local literal = tonumber(default) or literals[default] or api.constants[default]
            if not (literal or is_derived(api, default, earlier)) then
                text.fail(place, 'the default "%s" means nothing here', default)
            end
            first_optional = first_optional or parameter.name
        elseif first_optional and parameter.index then
            text.fail(place, '"%s" needs a default, as "%s" has', parameter.name, first_optional)
        end
        earlier[parameter.name] = parameter.role == "value" or nil
    end
end

---Returns the set of parameters that hold the length of another.
---@param fn Function
---@param lengths table<string, string>
---@return table<string, true>
local function find_counts(fn, lengths)
    local types, counts = {}, {}
    for _, variable in ipairs(fn.variables) do
        types[variable.name] = variable.type
    end
    for name, length in pairs(lengths) do
        if types[length] == "uint32_t" and not counts[length] then
            counts[length] = true
        elseif name ~= "return" and not length:match("^[1-9]%d*$") then
            text.fail(fn.annotations.length.place, "a length is a number or a uint32_t of its own")
        end
    end
    return counts
end

---@param api Api
---@param fn Function
---@param chosen table<string, string>
---@param lengths table<string, string>
local function describe_parameters(api, fn, chosen, lengths)
    local defaults = read_settings(fn, "default", "^([%w_]+)=(.+)$")
    local outputs = read_settings(fn, "out", "^([%w_]+)$")
    local counts = find_counts(fn, lengths)

    for i, variable in ipairs(fn.variables) do
        local name = variable.name
        if reserved:find(" " .. name .. " ", 1, true) then
            text.fail(fn.place, 'a parameter cannot be called "%s"', name)
        end
        local parameter =
            { name = name, type = variable.type, length = lengths[name], default = defaults[name] }
        fn.parameters[i] = parameter

        if counts[name] then
            parameter.role = "count"
        elseif outputs[name] then
            describe_output(api, fn, parameter, chosen[name])
        else
            local type, default = describe_input(api, fn, parameter, chosen[name]), defaults[name]
            local argument = { name = name, type = type, optional = default ~= nil }
            argument.default = default ~= "NULL" and default or nil
            table.insert(fn.arguments, argument)
            parameter.index = #fn.arguments
        end
    end
    check_defaults(api, fn)
end

---@param api Api
---@param fn Function
local function list_outputs(api, fn)
    local mark = fn.guarded and not fn.raises and "?" or ""
    for _, output in ipairs(fn.parameters) do
        if output.as_table then
            table.insert(fn.results, { name = output.name, type = output.struct.name .. mark })
        elseif output.role == "out" then
            for _, value in ipairs(output.struct and output.struct.variables or { output }) do
                local type = (output.kind or api.kinds[value.type]).lua:gsub("%?$", "")
                type = output.length and type .. "[]" or type
                table.insert(fn.results, { name = value.name, type = type .. mark })
            end
        end
    end
end

---@param api Api
---@param fn Function
---@param chosen? string
---@param length? string
local function describe_result(api, fn, chosen, length)
    if length then
        local names = {}
        for _, parameter in ipairs(fn.parameters) do
            names[parameter.name] = true
        end
        if fn.result ~= "const uint8_t*" or not is_derived(api, length, names) then
            text.fail(fn.annotations.length.place, "only bytes have a length, given by a call")
        end
        fn.result_length = length
        fn.results[1] = { type = "string?" }
    elseif fn.result == "bool" and fn.annotations.out then
        fn.guarded = true
    elseif fn.result ~= "void" or chosen then
        fn.result_kind = find_kind(api, fn, fn.result, chosen, "push")
        fn.results[1] = { type = fn.result_kind.lua }
    end
    list_outputs(api, fn)
end

---@param api Api
---@param fn Function
local function describe_scope(api, fn)
    local annotation = fn.annotations.scope
    local closer = api.functions[annotation.value]
    if not closer or closer.result ~= "void" or #closer.variables > 0 or #fn.results > 0 then
        text.fail(annotation.place, "@scope names a void(void), on a function without results")
    end
    fn.scope = closer.name
    table.insert(fn.arguments, { name = "fn", type = "fun()", optional = true })
end

---Reads "name: type, name?: type -> name: type, type".
---@param fn Function
local function describe_manual(fn)
    local annotation = fn.annotations.manual
    for name in pairs(fn.annotations) do
        if name ~= "manual" and name ~= "raises" then
            text.fail(fn.annotations[name].place, "@%s has no effect beside @manual", name)
        end
    end
    fn.manual = true

    local arguments, results = annotation.value:match("^(.-)%->(.*)$")
    for i, item in ipairs(text.split(arguments or annotation.value)) do
        local name, mark, type = item:match("^([%w_.]+)(%??): (.+)$")
        if not name then
            text.fail(annotation.place, 'expected "name: type", not "%s"', item)
        end
        fn.arguments[i] = { name = name, type = type, optional = mark == "?" }
    end
    for i, item in ipairs(text.split(results or "")) do
        local name, type = item:match("^([%w_]+): (.+)$")
        fn.results[i] = { name = name, type = type or item }
    end
end

---@param api Api
---@param fn Function
return function(api, fn)
    fn.parameters, fn.arguments, fn.results = {}, {}, {}
    local raises = fn.annotations.raises
    if raises and (raises.value ~= "" or fn.result == "void" or api.values[fn.result]) then
        text.fail(raises.place, "@raises stands alone, on a function whose result tells of failure")
    end
    fn.raises = raises ~= nil
    if fn.annotations.manual then
        describe_manual(fn)
        return find_shorthands(api, fn)
    end

    local chosen = read_settings(fn, "as", "^([%w_]+)=(.+)$", true)
    local lengths = read_settings(fn, "length", "^([%w_]+)=(.+)$", true)
    describe_parameters(api, fn, chosen, lengths)
    describe_result(api, fn, chosen["return"], lengths["return"])
    if fn.annotations.scope then
        describe_scope(api, fn)
    end
    find_shorthands(api, fn)
end
