-- Writes the reference: a Markdown page for each header, with the C and Lua forms side by side.

local text = require("text")
local values = require("values")

---@param variables Variable[]
---@return string
local function c_parameters(variables)
    local list = text.join(variables, function(variable)
        return variable.type .. " " .. variable.name
    end)
    return list == "" and "void" or list
end

---@param api Api
---@param fn Function
---@return string
local function lua_form(api, fn)
    local arguments = text.join(fn.arguments, function(argument)
        local optional = argument.optional and not argument.default and "?" or ""
        local default = argument.default and argument.default:gsub("[%w_]+", api.lua_names)
        return ("%s%s: %s%s"):format(
            argument.name,
            optional,
            argument.type,
            default and " = " .. default or ""
        )
    end)
    local results = text.join(fn.results, function(result)
        return (result.name and result.name .. ": " or "") .. result.type
    end)
    local arrow = results == "" and "" or " --> "
    return ("%s(%s)%s%s"):format(api.lua_names[fn.name], arguments, arrow, results)
end

---For each kind of declaration, writes its section.
---@type table<string, fun(page: Writer, declaration: any, api: Api)>
local write = {}

---@param page Writer
---@param declaration Declaration
local function write_doc(page, declaration)
    page:add("\n%s", table.concat(declaration.doc, "\n"))
end

write["function"] = function(page, fn, api)
    page:add("\n## %s", fn.name)
    page:add("\n```c\n%s %s(%s);\n```", fn.result, fn.name, c_parameters(fn.variables))
    page:add("```lua\n%s\n```", lua_form(api, fn))
    write_doc(page, fn)
    if fn.operator then
        local symbol, left, right = values.symbols[fn.operator], fn.arguments[1], fn.arguments[2]
        local form = right and ("%s %s %s"):format(left.name, symbol, right.name)
        page:add("\nIn Lua it is also `%s`.", form or symbol .. left.name)
    elseif fn.color_index then
        page:add("\nIn Lua one [colour](color.md) can stand for the channels.")
    end
    if fn.raises then
        page:add("\nIn Lua a failure raises an error.")
    elseif fn.guarded then
        page:add("\nIn Lua a failure gives a single nil.")
    elseif fn.scope then
        local closer = api.lua_names[fn.scope]
        page:add("\nGiven `fn`, Lua calls it and then `%s`, even after an error.", closer)
    end
end

function write.callback(page, callback)
    local parameters = c_parameters(callback.variables)
    page:add("\n## %s", callback.name)
    page:add("\n```c\ntypedef %s (*%s)(%s);\n```", callback.result, callback.name, parameters)
    write_doc(page, callback)
end

function write.handle(page, handle)
    page:add("\n## %s", handle.name)
    write_doc(page, handle)
end

function write.struct(page, struct)
    page:add("\n## %s", struct.name)
    write_doc(page, struct)
    if struct.annotations.settings then
        page:add("\nIn Lua a key that is not one of these fields raises an error.")
    end
    page:add("\n| field | type | meaning |\n|---|---|---|")
    for _, field in ipairs(struct.variables) do
        local type = field.type .. (field.length and "[" .. field.length .. "]" or "")
        page:add("| `%s` | `%s` | %s |", field.name, type, field.note or "")
    end
end

function write.value(page, value, api)
    write.struct(page, value, api)
    page:add("\n```lua")
    for _, form in ipairs(values.constructors(api, value)) do
        local shown = form:gsub("(%w+)%?: number", function(name)
            return name .. ": number = " .. value.defaults[name]
        end)
        page:add("natiny.%s(%s) --> %s", value.module, shown, value.name)
    end
    page:add("natiny.%s.unpack(value: %s) --> %d numbers", value.module, value.name, value.count)
    page:add("```\n\nIn Lua it has `==` and `tostring`, and the functions below are its methods.")
end

---Returns the words that all names of a group start with, or its only name.
---@param constants Constant[]
---@return string
local function group_title(constants)
    local prefix = constants[1].name
    for _, constant in ipairs(constants) do
        while (constant.name .. "_"):sub(1, #prefix + 1) ~= prefix .. "_" do
            prefix = prefix:match("^(.*)_")
        end
    end
    return #constants == 1 and prefix or prefix .. "_*"
end

function write.constants(page, group)
    page:add("\n## %s", group_title(group.constants))
    write_doc(page, group)
    page:add("\n| C | Lua | value | meaning |\n|---|---|---|---|")
    for _, constant in ipairs(group.constants) do
        local names = table.concat(constant.lua_names, "`, `")
        local note = (constant.note or ""):gsub("|", "\\|")
        page:add("| `%s` | `%s` | %s | %s |", constant.name, names, constant.value, note)
    end
end

---@param page Writer
---@param headers Header[]
local function write_index(page, headers)
    page:add("\n| page | about |\n|---|---|")
    for i = 2, #headers do
        local summary = (table.concat(headers[i].intro, " ") .. " "):match("^(.-%.) ") or ""
        page:add("| [%s](%s.md) | %s |", headers[i].name, headers[i].name, summary)
    end
end

---@param api Api
---@return { name: string, text: string }[]
return function(api)
    local pages = {}
    for i, header in ipairs(api.headers) do
        local page = text.writer()
        page:add("<!-- Made by tools/generate from %s.h. Edit that, not this. -->", header.name)
        page:add("# %s\n", i == 1 and "Reference" or header.name)
        page:add(table.concat(header.intro, "\n"))
        if i == 1 then
            write_index(page, api.headers)
        end
        for _, declaration in ipairs(header.declarations) do
            write[declaration.kind](page, declaration, api)
        end
        pages[i] = { name = (i == 1 and "README" or header.name) .. ".md", text = page:finish() }
    end
    return pages
end
