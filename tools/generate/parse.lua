-- Reads a header and those that it includes into declarations. It knows only the few forms of C
-- that the public headers use, and refuses the rest.

local text = require("text")

---@class Variable A parameter or a field.
---@field type string As in C, with any star attached: "const char*".
---@field name string
---@field note? string
---@field length? integer|string Of an array in a struct.

---@class Annotation
---@field value string
---@field place string

---@class Declaration
---@field kind "function"|"callback"|"handle"|"struct"|"value"|"constants"
---@field place string
---@field doc string[]
---@field annotations table<string, Annotation>
---@field name? string
---@field result? string The C type that a function or callback returns.
---@field variables? Variable[]
---@field constants? Constant[]

---@class Constant
---@field name string
---@field value string
---@field note? string
---@field lua_names? string[] Filled in by describe.lua.

---@class Header
---@field name string Without folder or extension.
---@field path string
---@field intro string[]
---@field declarations Declaration[]

---@param source string Such as "const char* name".
---@param place string
---@return Variable
local function parse_variable(source, place)
    local type, name = source:match("^([%w_ *]-[ *])([%a_][%w_]*)$")
    if not type then
        text.fail(place, 'expected a type and a name, not "%s"', source)
    end
    return { type = text.trim(type:gsub(" %*", "*")), name = name }
end

---@param list string
---@param place string
---@return Variable[]
local function parse_parameters(list, place)
    if text.trim(list) == "" then
        text.fail(place, "write (void) for a function without parameters")
    end
    local parameters = {}
    for i, source in ipairs(list == "void" and {} or text.split(list)) do
        parameters[i] = source == "..." and { type = "", name = "..." }
            or parse_variable(source, place)
    end
    return parameters
end

---Fills in a declaration from one C statement.
---@param declaration Declaration
---@param statement string
local function parse_statement(declaration, statement)
    local place = declaration.place
    local handle = statement:match("^typedef uint64_t (Natiny%w+);$")
    local result, callback, list = statement:match("^typedef (.-) ?%(%*([%w_]+)%)%((.*)%);$")
    local head, parameters = statement:match("^([^()]+)%((.*)%);$")

    if handle then
        declaration.kind, declaration.name = "handle", handle
    elseif callback then
        declaration.kind, declaration.name, declaration.result = "callback", callback, result
        declaration.variables = parse_parameters(list, place)
    elseif head then
        local named = parse_variable(head, place)
        declaration.kind, declaration.name, declaration.result = "function", named.name, named.type
        declaration.variables = parse_parameters(parameters, place)
    else
        text.fail(place, 'cannot parse "%s"', statement)
    end
end

---Walks through one header's lines.
---@class Reader
---@field header Header
---@field lines string[]
---@field number integer Of the current line.
local Reader = {}
Reader.__index = Reader

---@return string
function Reader:place()
    return self.header.path .. ":" .. self.number
end

---Steps past the current line if it matches, and returns the captures.
---@param pattern string
---@return string? ...
function Reader:take(pattern)
    local captures = { (self.lines[self.number] or "\n"):match(pattern) }
    if captures[1] and self.number <= #self.lines then
        self.number = self.number + 1
        return table.unpack(captures)
    end
end

---Takes a line of code, and the `///<` note that may follow it.
---@return string code
---@return string? note
function Reader:take_noted()
    local line = self:take("^.*$") or text.fail(self:place(), "the file ends too early")
    local code, note = line:match("^(.-)%s*///<%s*(.*)$")
    while note do
        local more = self:take("^///<%s*(.*)$")
        if not more then
            break
        end
        note = note .. " " .. more
    end
    return code or line, note
end

---Takes the `///` lines that open a declaration.
---@return Declaration
function Reader:take_comment()
    local declaration = { doc = {}, annotations = {} }
    while true do
        local place = self:place()
        local line = self:take("^/// ?(.*)$")
        if not line then
            declaration.place = place
            return declaration
        end

        local name, value = line:match("^@(%S*)%s*(.*)$")
        if name and declaration.annotations[name] then
            text.fail(place, "@%s is given twice", name)
        elseif name then
            declaration.annotations[name] = { value = value, place = place }
        elseif next(declaration.annotations) then
            text.fail(place, "text must come before the annotations, and each of them fit one line")
        else
            table.insert(declaration.doc, line)
        end
    end
end

---@param declaration Declaration
function Reader:take_constants(declaration)
    declaration.kind, declaration.constants = "constants", {}
    while (self.lines[self.number] or ""):match("^#define") do
        local place = self:place()
        local code, note = self:take_noted()
        local name, value = code:match("^#define (NATINY_[%u%d_]+) +(.+)$")
        local integer = value and tonumber(value:match("^%((%-%d+)%)$") or value)
        if not (math.type(integer) == "integer" or value and value:match('^"[^"]*"$')) then
            text.fail(place, "a constant must be NATINY_NAME and a plain integer or string")
        end
        table.insert(declaration.constants, { name = name, value = value, note = note })
    end
end

---@param declaration Declaration
function Reader:take_fields(declaration)
    declaration.kind = declaration.annotations.value and "value" or "struct"
    declaration.variables = {}
    while not self:take("^} " .. declaration.name .. ";$") do
        local place = self:place()
        local code, note = self:take_noted()
        local length = declaration.kind == "value" and code:match("^float [%w_]+%[(%d+)%];$")
        code = length and code:gsub("%b[]", "") or code
        local names = text.split(code:match("^(.*);$") or "")
        local type = parse_variable(names[1] or code .. ";", place).type
        for i, name in ipairs(names) do
            local field = parse_variable(i == 1 and name or type .. " " .. name, place)
            field.note, field.length = note, tonumber(length)
            table.insert(declaration.variables, field)
        end
    end
end

---@param declaration Declaration
function Reader:take_statement(declaration)
    local parts = {}
    repeat
        local part = self:take("^[^/#].*$")
            or text.fail(declaration.place, "expected a declaration that ends with a semicolon")
        table.insert(parts, part)
    until part:find("[;{]")
    parse_statement(declaration, (table.concat(parts, " "):gsub("%( ", "(")))
end

---@return Declaration
function Reader:take_declaration()
    local declaration = self:take_comment()
    declaration.name = self:take("^typedef struct (Natiny%w+) {$")
    if declaration.name then
        self:take_fields(declaration)
    elseif (self.lines[self.number] or ""):match("^#define") then
        self:take_constants(declaration)
    else
        self:take_statement(declaration)
    end
    if #declaration.doc == 0 then
        text.fail(declaration.place, "a public declaration needs a /// comment")
    end
    return declaration
end

---Takes a line that declares nothing.
---@return boolean
function Reader:skip_scaffolding()
    if self:take("^#ifdef __cplusplus$") then
        if not ((self:take('^extern "C" {$') or self:take("^}$")) and self:take("^#endif$")) then
            text.fail(self:place(), 'only extern "C" may depend on __cplusplus')
        end
        return true
    end
    if self:take("^#if defined%(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__%)$") then
        return self:take("^#define main natiny_main$") ~= nil and self:take("^#endif$") ~= nil
    end
    local skipped = self:take("^$")
        or self:take("^// .*")
        or self:take("^#pragma once$")
        or self:take("^#include <.+>$")
    return skipped ~= nil
end

---@param path string
---@param source string
---@return Reader
local function open_reader(path, source)
    local lines = {}
    for line in source:gsub("^\239\187\191", ""):gmatch("([^\n]*)\n?") do
        table.insert(lines, text.trim(line))
    end
    local header = { name = path:match("([%w_]+)%.h$"), path = path, intro = {}, declarations = {} }
    return setmetatable({ header = header, lines = lines, number = 1 }, Reader)
end

---Returns the header at `root`, then all that it includes, in the order of their names.
---@param root string
---@param read fun(path: string): string?
---@return Header[]
return function(root, read)
    local headers, seen = {}, {}

    local function visit(path, place)
        if seen[path] then
            return
        end
        seen[path] = true
        local reader = open_reader(path, read(path) or text.fail(place, "cannot read %s", path))
        local header = reader.header
        table.insert(headers, header)

        repeat
            local line = reader:take("^// (.*)$")
            header.intro[#header.intro + 1] = line
        until not line
        if #header.intro == 0 then
            text.fail(reader:place(), "a header must open with a // comment on its job")
        end
        while reader.number <= #reader.lines do
            local here = reader:place()
            local included = reader:take('^#include "(.+)"$')
            if included then
                visit(path:gsub("[^/\\]*$", "") .. included, here)
            elseif not reader:skip_scaffolding() then
                table.insert(header.declarations, reader:take_declaration())
            end
        end
    end

    visit(root, root)
    local first = table.remove(headers, 1)
    table.sort(headers, function(a, b)
        return a.name < b.name
    end)
    table.insert(headers, 1, first)
    return headers
end
