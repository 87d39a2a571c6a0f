-- Writes a file's bytes as a C array. Usage: lua embed.lua SYMBOL INPUT OUTPUT

---@type string, string, string
local symbol, input, output = ...

local source <close> = assert(io.open(input, "rb"))
local bytes = source:read("a")

local lines = {
    "#include <stddef.h>",
    ("const size_t %s_size = %d;"):format(symbol, #bytes),
    ("const unsigned char %s[] = {"):format(symbol),
}
for first = 1, #bytes, 32 do
    lines[#lines + 1] = table.concat({ bytes:byte(first, first + 31) }, ",") .. ","
end
lines[#lines + 1] = "0};\n"

local file <close> = assert(io.open(output, "wb"))
assert(file:write(table.concat(lines, "\n")))
