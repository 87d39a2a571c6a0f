-- Sorts the parsed declarations into Lua modules, and checks that they hang together.

local describe_signature = require("signature")
local kinds = require("kinds")
local text = require("text")
local values = require("values")

---@class Module
---@field name string "" for `natiny` itself.
---@field header Header
---@field functions Function[]
---@field constants { name: string, constant: Constant }[]
---@field value? Value The type that it makes when it is called.

---@class Api
---@field headers Header[]
---@field modules Module[] `natiny` itself, then those that are not empty.
---@field kinds table<string, Kind> By C type.
---@field structs table<string, Declaration>
---@field values table<string, Value>
---@field functions table<string, Function>
---@field constants table<string, Constant>
---@field lua_names table<string, string> For each C function, constant and constants' "PREFIX_*".

local known_annotations = {
    ["function"] = {
        as = true,
        default = true,
        length = true,
        manual = true,
        operator = true,
        out = true,
        raises = true,
        scope = true,
    },
    constants = { also = true, strip = true },
    struct = { settings = true },
    value = { default = true, value = true },
}

---@param module string
---@param name string
---@return string
local function qualify(module, name)
    return module == "" and "natiny." .. name or "natiny." .. module .. "." .. name
end

---Calls `visit` for each declaration of a kind, or of any kind.
---@param headers Header[]
---@param kind string?
---@param visit fun(declaration: any, header: Header)
local function each(headers, kind, visit)
    for _, header in ipairs(headers) do
        for _, declaration in ipairs(header.declarations) do
            if (kind or declaration.kind) == declaration.kind then
                visit(declaration, header)
            end
        end
    end
end

---@param api Api
local function index_declarations(api)
    local places = {}
    each(api.headers, nil, function(declaration, header)
        for name, annotation in pairs(declaration.annotations) do
            if not (known_annotations[declaration.kind] or {})[name] then
                text.fail(annotation.place, "@%s is not an annotation of this declaration", name)
            end
        end
        for _, item in ipairs(declaration.constants or { declaration }) do
            if places[item.name] then
                text.fail(declaration.place, "%s is also at %s", item.name, places[item.name])
            end
            places[item.name] = declaration.place

            if declaration.kind == "handle" then
                api.kinds[item.name] = kinds.handle(item.name)
            elseif declaration.kind == "struct" then
                api.structs[item.name] = item
            elseif declaration.kind == "value" then
                values.declare(api, item, header)
            elseif declaration.kind == "function" then
                api.functions[item.name] = item
            elseif declaration.kind == "constants" then
                api.constants[item.name] = item
            end
        end
    end)
end

---@param api Api
---@param modules table<string, Module>
---@param fn Function
local function place_function(api, modules, fn)
    local rest = fn.name:match("^natiny_([%l%d_]+)$")
    if not rest then
        text.fail(fn.place, "%s must be named natiny_<module>_<verb>", fn.name)
    end
    local word, verb = rest:match("^(%l[%l%d]*)_(.+)$")
    fn.module = modules[word] and word or ""
    fn.lua_name = modules[word] and verb or rest
    table.insert(modules[fn.module].functions, fn)
    api.lua_names[fn.name] = qualify(fn.module, fn.lua_name)
end

---Returns the other modules that @also names. One that is not included yet is passed over.
---@param modules table<string, Module>
---@param group Declaration
---@param header Header
---@return Module[]
local function find_aliases(modules, group, header)
    local found = {}
    local annotation = group.annotations.also or { value = "" }
    for word in annotation.value:gmatch("%S+") do
        local name = word == "natiny" and "" or word:match("^natiny%.(%l+)$")
        local file <close> = name and io.open(header.path:gsub("[%w_]+%.h$", name) .. ".h")
        if not (modules[name] or file) then
            text.fail(annotation.place, '"%s" is not a module', word)
        end
        found[#found + 1] = modules[name]
    end
    return found
end

---@param api Api
---@param modules table<string, Module>
---@param group Declaration
---@param header Header
local function place_constants(api, modules, group, header)
    local homes = find_aliases(modules, group, header)
    local word = group.constants[1].name:match("^NATINY_(%u+)_") or "?"
    local named = modules[word:lower()]
    table.insert(homes, 1, named or modules[header.name] or modules[""])

    local strip = group.annotations.strip
    local prefix = strip and strip.value or named and "NATINY_" .. word .. "_" or "NATINY_"
    for _, constant in ipairs(group.constants) do
        local name = constant.name:sub(#prefix + 1)
        if prefix .. name ~= constant.name or not name:match("^%u") then
            text.fail(group.place, "%s is not %s and then a Lua name", constant.name, prefix)
        end
        constant.lua_names = {}
        for i, module in ipairs(homes) do
            table.insert(module.constants, { name = name, constant = constant })
            constant.lua_names[i] = qualify(module.name, name)
        end

        api.lua_names[constant.name] = constant.lua_names[1]
        for stop in ("_" .. name):gmatch("_()") do
            local stem = name:sub(1, stop - 2)
            api.lua_names[prefix .. stem .. "*"] = qualify(homes[1].name, stem .. "*")
        end
    end
end

---Keeps the comments from naming something that was renamed or removed.
---@param api Api
---@param lines string[]
---@param place string
local function check_mentions(api, lines, place)
    for name in table.concat(lines, " "):gmatch("`([%w_*]+)`") do
        if name:lower():match("^natiny_") and not api.lua_names[name] then
            text.fail(place, "the comment mentions `%s`, which is not declared", name)
        end
    end
end

---@param headers Header[] The first is natiny.h.
---@return Api
return function(headers)
    local api = {
        headers = headers,
        modules = {},
        kinds = setmetatable({}, { __index = kinds.of_type }),
        structs = {},
        values = {},
        functions = {},
        constants = {},
        lua_names = {},
    }
    index_declarations(api)

    local modules, order = {}, {}
    for i, header in ipairs(headers) do
        local name = i == 1 and "" or header.name
        modules[name] = { name = name, header = header, functions = {}, constants = {} }
        order[i] = modules[name]
    end
    each(headers, "constants", function(group, header)
        place_constants(api, modules, group, header)
    end)
    each(headers, "function", function(fn)
        place_function(api, modules, fn)
        describe_signature(api, fn)
        if fn.annotations.operator then
            values.add_operator(api, fn)
        end
    end)
    each(headers, "value", function(value)
        values.complete(api, value, modules[value.module])
    end)
    each(headers, nil, function(declaration)
        check_mentions(api, declaration.doc, declaration.place)
    end)

    for i, module in ipairs(order) do
        if i == 1 or module.value or #module.functions + #module.constants > 0 then
            table.insert(api.modules, module)
        end
    end
    return api
end
