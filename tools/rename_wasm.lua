-- Renames symbols in an archive of WebAssembly objects, as objcopy does for other formats:
--
--   lua rename_wasm.lua --redefine-syms=FILE INPUT.a OUTPUT.a
--
-- The output has no index. The format is that of "WebAssembly Object File Linking".

local IMPORT_SECTION, COMDATS, SYMBOL_TABLE = 2, 7, 8
local FUNCTION_IMPORT, TABLE_IMPORT, MEMORY_IMPORT = 0, 1, 2
local DATA_SYMBOL, SECTION_SYMBOL = 1, 3
local LOCAL, UNDEFINED, EXPLICIT_NAME = 0x02, 0x10, 0x40

---@type table<string, string>
local renames = {}
for line in io.lines((arg[1]:gsub("^%-%-redefine%-syms=", ""))) do
    local old, new = line:match("^(%S+) (%S+)$")
    if old and not old:find("^__em_js") then -- Emscripten finds scripts by these names.
        renames[old] = new
    end
end

---Returns a number in unsigned LEB128.
---@param value integer
local function encode(value)
    local rest = value >> 7
    return rest == 0 and string.char(value) or string.char(value & 0x7F | 0x80) .. encode(rest)
end

---Reads bytes, and writes each thing that it reads to its output.
---@class WasmCopier
---@field input string
---@field at integer
---@field output string[]
local Copier = {}
Copier.__index = Copier

---Runs `copy` over the start of `input`, and returns the output with the rest after it.
---@param input string
---@param copy fun(copier: WasmCopier)
local function rewrite(input, copy)
    local copier = setmetatable({ input = input, at = 1, output = {} }, Copier)
    copy(copier)
    return table.concat(copier.output) .. input:sub(copier.at)
end

---Reads a number without copying it.
function Copier:take()
    local value, shift = 0, 0
    repeat
        local byte = self.input:byte(self.at)
        value, shift, self.at = value | (byte & 0x7F) << shift, shift + 7, self.at + 1
    until byte < 0x80
    return value
end

function Copier:number()
    local value = self:take()
    table.insert(self.output, encode(value))
    return value
end

---Copies bytes that have their count before them, through `change` if there is one.
---@param change? fun(bytes: string): string?
function Copier:sized(change)
    local size = self:take()
    local bytes = self.input:sub(self.at, self.at + size - 1)
    self.at = self.at + size
    local changed = change and change(bytes) or bytes
    table.insert(self.output, encode(#changed) .. changed)
    return bytes
end

function Copier:symbol_name()
    self:sized(function(name)
        return renames[name]
    end)
end

---Copies sections to the end. `choose` gives the function that rewrites one with an id, if any.
---@param choose table<integer, fun(copier: WasmCopier)>
function Copier:sections(choose)
    while self.at <= #self.input do
        local copy = choose[self:number()]
        self:sized(copy and function(bytes)
            return rewrite(bytes, copy)
        end)
    end
end

---An undefined function takes its name from its import.
---@param copier WasmCopier
local function copy_imports(copier)
    for _ = 1, copier:number() do
        copier:sized()
        copier:symbol_name()
        local kind = copier:number()
        if kind ~= MEMORY_IMPORT then
            copier:number()
        end
        if kind == TABLE_IMPORT or kind == MEMORY_IMPORT then
            for _ = 0, copier:number() & 1 do -- The least size, and perhaps the most.
                copier:number()
            end
        elseif kind ~= FUNCTION_IMPORT then
            copier:number()
        end
    end
end

---@param copier WasmCopier
local function copy_symbols(copier)
    for _ = 1, copier:number() do
        local kind, flags = copier:number(), copier:number()
        local defined = flags & UNDEFINED == 0
        if kind ~= DATA_SYMBOL then
            copier:number()
        end
        local named = kind == DATA_SYMBOL or defined or flags & EXPLICIT_NAME ~= 0
        if named and kind ~= SECTION_SYMBOL then
            (flags & LOCAL == 0 and copier.symbol_name or copier.sized)(copier)
        end
        for _ = 1, kind == DATA_SYMBOL and defined and 3 or 0 do -- Its segment, offset and size.
            copier:number()
        end
    end
end

---@param copier WasmCopier
local function copy_comdats(copier)
    for _ = 1, copier:number() do
        copier:symbol_name()
        copier:number()
        for _ = 1, 2 * copier:number() do
            copier:number()
        end
    end
end

---@param copier WasmCopier
local function copy_custom(copier)
    if copier:sized() == "linking" then
        copier:number()
        copier:sections({ [COMDATS] = copy_comdats, [SYMBOL_TABLE] = copy_symbols })
    end
end

---@param object string
local function rename_in(object)
    return object:sub(1, 8) .. rewrite(object:sub(9), function(copier)
        copier:sections({ [0] = copy_custom, [IMPORT_SECTION] = copy_imports })
    end)
end

local input <close> = assert(io.open(arg[2], "rb"))
local output <close> = assert(io.open(arg[3], "wb"))
assert(output:write(input:read(8)))
for header in input:lines(60) do
    local size = assert(math.tointeger(tonumber(header:sub(49, 58))))
    local member = input:read(size + size % 2):sub(1, size)
    if member:find("^\0asm") then
        member = rename_in(member)
    end
    if not header:find("^/ ") then
        local padding = ("\n"):rep(#member % 2)
        assert(output:write(header:sub(1, 48), ("%-10d`\n"):format(#member), member, padding))
    end
end
