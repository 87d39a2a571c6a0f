-- Writes the C side of the binding: a wrapper for each public function, and the modules' tables.

local text = require("text")

---@param parameter Parameter
---@return string
local function target_type(parameter)
    return (parameter.type:gsub("^const ", ""):gsub("%*$", ""))
end

---For each role, writes the statements that give a parameter its value.
---@type table<string, fun(body: Writer, parameter: Parameter, api: Api, fn: Function)>
local declare = {}

function declare.value(body, parameter)
    local type, name, default = parameter.type, parameter.name, parameter.default
    local read = parameter.kind.read:gsub("INDEX", parameter.index)
    local given = ("vm_has_argument(L, %d)"):format(parameter.index)
    if not default then
        body:add("%s %s = %s;", type, name, read)
    elseif not default:find("(", 1, true) then
        body:add("%s %s = %s ? %s : %s;", type, name, given, read, default)
    else
        -- If the getter fails, so will the call itself, and one message is enough.
        body:add("%s %s;", type, name)
        body:add("if (%s) {", given)
        body:add("    %s = %s;", name, read)
        body:add("} else {")
        body:add("    log_set_muted(true);")
        body:add("    %s = (%s)%s;", name, type, default)
        body:add("    log_set_muted(false);")
        body:add("}")
    end
end

function declare.bytes(body, parameter)
    body:add("uint32_t %s;", parameter.length)
    local read = ("argument_bytes(L, %d, &%s, &misfit)"):format(parameter.index, parameter.length)
    body:add("%s %s = %s;", parameter.type, parameter.name, read)
end

function declare.list(body, parameter)
    local name, fixed = parameter.name, tonumber(parameter.length)
    local count = fixed and name .. "_count" or parameter.length
    local entry = "ENTRY_" .. parameter.kind.entry:upper()
    body:add("uint32_t %s = %d;", count, fixed or 0)
    body:add("ListSpace %s_space;", name)
    body:add("%s %s =", parameter.type, name)
    body:add("    table_read_list(L, %d, %s, &%s, &%s_space);", parameter.index, entry, count, name)
end

function declare.struct(body, parameter, api, fn)
    if parameter.struct.annotations.settings then
        local names = text.join(parameter.struct.variables, function(field)
            return ('"%s"'):format(field.name)
        end)
        local name, short_name = parameter.name, fn.name:gsub("^natiny_", "")
        body:add("static const char* const %s_keys[] = {%s, NULL};", name, names)
        body:add('table_check_keys(L, %d, %s_keys, "%s");', parameter.index, name, short_name)
    end
    body:add("%s %s;", target_type(parameter), parameter.name)
    for _, field in ipairs(parameter.struct.variables) do
        local entry = assert(api.kinds[field.type].entry)
        local read = ('table_read_field(L, %d, ENTRY_%s, "%s").as_%s'):format(
            parameter.index,
            entry:upper(),
            field.name,
            entry
        )
        body:add("%s.%s = %s;", parameter.name, field.name, read)
    end
end

function declare.out(body, parameter)
    local name = parameter.name .. (parameter.length and "[" .. parameter.length .. "]" or "")
    local zero = (parameter.struct or parameter.length) and "{0}" or parameter.kind.zero or 0
    body:add("%s %s = %s;", target_type(parameter), name, zero)
end

function declare.count() end

---@param body Writer
---@param fn Function
local function write_vectors(body, fn)
    for _, vector in ipairs(fn.vectors) do
        body:add("shorthand_vector(L, %d, %d, %d);", vector.index, vector.least, vector.most)
    end
end

---@param body Writer
---@param fn Function
---@param api Api
local function write_arguments(body, fn, api)
    write_vectors(body, fn)
    if fn.file_index then
        body:add("shorthand_file(L, %d, %d);", fn.file_index, #fn.arguments)
    end
    if fn.scope then
        local first = 1
        while not fn.arguments[first].optional do
            first = first + 1
        end
        body:add("bool scoped = argument_callback(L, %d, %d);", first, #fn.arguments)
    end
    if fn.color_index then
        body:add("if (vm_is_table_or_word(L, %d))", fn.color_index)
        body:add("    value_spread(L, %d, &color_type);", fn.color_index)
    end
    for _, parameter in ipairs(fn.parameters) do
        if parameter.role == "list" and fn.arguments[#fn.arguments].optional then
            body:add("lua_settop(L, %d); // A long list goes on top.", #fn.arguments)
        end
        declare[parameter.role](body, parameter, api, fn)
    end
end

---@param body Writer
---@param fn Function
---@param can_misfit boolean
local function write_call(body, fn, can_misfit)
    local call = ("%s(%s)"):format(
        fn.name,
        text.join(fn.parameters, function(parameter)
            local by_address = parameter.role == "out" and not parameter.length
                or parameter.role == "struct"
            return (by_address and "&" or "") .. parameter.name
        end)
    )
    local fit = ('arguments_fit(L, misfit, "%s")'):format(fn.name)

    if fn.result ~= "void" then
        if fn.raises then
            body:add("log_set_muted(true);")
        end
        local zero = fn.result_kind and fn.result_kind.zero or "0"
        local value = can_misfit and fit .. " ? " .. call .. " : " .. zero or call
        body:add("%s result = %s;", fn.result, value)
        if fn.raises then
            body:add("log_set_muted(false);")
            body:add("if (!result)")
            body:add("    return binding_raise(L);")
        end
    elseif can_misfit and #fn.results > 0 then
        body:add("if (%s)", fit)
        body:add("    %s;", call)
    elseif can_misfit then
        body:add("if (!%s)", fit)
        body:add("    return 0;")
        body:add("%s;", call)
    else
        body:add("%s;", call)
    end
end

---@param body Writer
---@param kind Kind
---@param value string
local function write_push(body, kind, value)
    body:add("%s;", (kind.push:gsub("VALUE", value)))
end

---The table is made last, since that may run a finaliser, which may free a text of the engine's.
---@param body Writer
---@param output Parameter
---@param api Api
local function write_table(body, output, api)
    local fields = assert(output.struct.variables)
    body:add("luaL_checkstack(L, %d + LUA_MINSTACK, NULL);", #fields)
    for _, field in ipairs(fields) do
        write_push(body, api.kinds[field.type], output.name .. "." .. field.name)
    end
    body:add("lua_createtable(L, 0, %d);", #fields)
    body:add("lua_insert(L, %d);", -1 - #fields)
    for i = #fields, 1, -1 do
        body:add('lua_setfield(L, %d, "%s");', -1 - i, fields[i].name)
    end
end

---@param body Writer
---@param output Parameter
---@param api Api
local function write_output(body, output, api)
    if output.length then
        body:add("lua_createtable(L, %s, 0);", output.length)
        body:add("for (int i = 0; i < %s; i++) {", output.length)
        body:add("    %s;", (output.kind.push:gsub("VALUE", output.name .. "[i]")))
        body:add("    lua_rawseti(L, -2, i + 1);")
        return body:add("}")
    elseif not output.struct then
        return write_push(body, output.kind, output.name)
    end
    if output.as_table then
        return write_table(body, output, api)
    end
    for _, field in ipairs(output.struct.variables) do
        write_push(body, api.kinds[field.type], output.name .. "." .. field.name)
    end
end

---@param body Writer
---@param fn Function
---@param api Api
local function write_results(body, fn, api)
    local lua_minstack = 20
    if #fn.results >= lua_minstack - #fn.arguments then
        body:add("luaL_checkstack(L, %d, NULL);", #fn.results + 1)
    end
    if fn.result_length or fn.guarded and not fn.raises then
        body:add("if (!result) {")
        body:add("    lua_pushnil(L);")
        body:add("    return 1;")
        body:add("}")
    end
    if fn.result_length then
        body:add("lua_pushlstring(L, (const char*)result, %s);", fn.result_length)
    elseif fn.result_kind then
        write_push(body, fn.result_kind, "result")
    end
    for _, parameter in ipairs(fn.parameters) do
        if parameter.role == "out" then
            write_output(body, parameter, api)
        end
    end

    if fn.scope then
        body:add("return scoped ? binding_run_scope(L, %d, %s) : 0;", #fn.arguments, fn.scope)
    else
        body:add("return %d;", #fn.results)
    end
end

---@param fn Function
---@return string
local function wrapper_name(fn)
    return (fn.name:gsub("^natiny_", fn.manual and #fn.vectors == 0 and "manual_" or "bind_"))
end

---@param body Writer
---@param fn Function
---@param api Api
local function write_body(body, fn, api)
    write_arguments(body, fn, api)
    local can_misfit = body:finish():find("&misfit") ~= nil
    if can_misfit then
        table.insert(body.lines, 1, "Misfit misfit = {0};")
    elseif #fn.arguments + #fn.results == 0 then
        body:add("(void)L;")
    end
    write_call(body, fn, can_misfit)
    write_results(body, fn, api)
end

---@param file Writer
---@param fn Function
---@param api Api
local function write_wrapper(file, fn, api)
    local body = text.writer()
    if fn.manual then
        write_vectors(body, fn)
        body:add("return %s(L);", (fn.name:gsub("^natiny_", "manual_")))
    else
        write_body(body, fn, api)
    end
    file:add("\nstatic int %s(lua_State* L)\n{", wrapper_name(fn))
    file:add("    " .. table.concat(body.lines, "\n    "))
    file:add("}")
end

---@param module Module
---@return string
local function table_prefix(module)
    return module.name == "" and "root" or module.name
end

---@param file Writer
---@param module Module
local function write_tables(file, module)
    file:add("\nstatic const luaL_Reg %s_functions[] = {", table_prefix(module))
    for _, fn in ipairs(module.functions) do
        file:add('    {"%s", %s},', fn.lua_name, wrapper_name(fn))
    end
    file:add("    {NULL, NULL},\n};")

    file:add("\nstatic const BindingConstant %s_constants[] = {", table_prefix(module))
    for _, entry in ipairs(module.constants) do
        local field = entry.constant.value:match('^"') and "text" or "value"
        file:add('    {"%s", .%s = %s},', entry.name, field, entry.constant.name)
    end
    file:add("    {NULL},\n};")
end

---Returns the address of a C type's ValueType, or NULL for a float.
---@param api Api
---@param type string
---@return string
local function value_type(api, type)
    return api.values[type] and "&" .. api.values[type].module .. "_type" or "NULL"
end

---@param file Writer
---@param value Value
---@param api Api
local function write_value(file, value, api)
    local name, fields, required = value.module, "NULL", value.count
    if not value.is_list then
        fields = name .. "_fields"
        file:add("\nstatic const ValueField %s[] = {", fields)
        for _, field in ipairs(value.variables) do
            file:add('    {"%s", %s},', field.name, value_type(api, field.type))
            required = required - (value.defaults[field.name] and 1 or 0)
        end
        file:add("    {NULL, NULL},\n};")
    end
    local defaults = text.join(value.variables, function(field)
        return value.defaults[field.name] or "0"
    end)
    file:add("\nstatic const ValueType %s_type =", name)
    file:add('    {"%s", %d, %s, %d,', name, value.count, fields, required)
    file:add("     %s, {%s}};", tostring(value.name == "NatinyColor"), defaults)
    file:add('_Static_assert(sizeof(%s) == %d * sizeof(float), "padded");', value.name, value.count)

    file:add("\nstatic const ValueOperator %s_operators[] = {", name)
    for _, fn in ipairs(value.operators) do
        local right = value_type(api, fn.variables[#fn.variables].type)
        file:add('    {"__%s", %s, %s},', fn.operator, right, wrapper_name(fn))
    end
    file:add("    {NULL, NULL, NULL},\n};")
end

---@param file Writer
---@param api Api
local function write_opener(file, api)
    file:add("\nvoid binding_push_api(lua_State* L)\n{")
    for _, module in ipairs(api.modules) do
        local prefix = table_prefix(module)
        local size = #module.functions + #module.constants
        size = module.name == "" and size + #api.modules or size
        -- A sparse table has few collisions, so looking a function up mostly takes one probe.
        file:add("    lua_createtable(L, 0, %d);", 4 * size)
        file:add("    binding_fill(L, %s_functions, %s_constants);", prefix, prefix)
        if module.value then
            file:add("    value_register(L, &%s_type, %s_operators);", prefix, prefix)
        end
        if module.name ~= "" then
            file:add('    lua_setfield(L, -2, "%s");', module.name)
        end
    end
    file:add("}")
end

---@param api Api
---@return string
return function(api)
    local file = text.writer()
    file:add("// Made by tools/generate from the public headers. Edit those, not this file.")
    file:add('#include "base/log.h"')
    for _, name in ipairs({ "arguments", "binding", "manual", "shorthand", "tables", "values" }) do
        file:add('#include "lua/%s.h"', name)
    end
    file:add('#include "%s.h"', api.headers[1].name)

    for _, module in ipairs(api.modules) do
        if module.value then
            file:add("static const ValueType %s_type;", module.name)
        end
    end
    for _, module in ipairs(api.modules) do
        for _, fn in ipairs(module.functions) do
            if not fn.manual or #fn.vectors > 0 then
                write_wrapper(file, fn, api)
            end
        end
        write_tables(file, module)
    end
    for _, module in ipairs(api.modules) do
        if module.value then
            write_value(file, module.value, api)
        end
    end
    write_opener(file, api)
    return file:finish()
end
