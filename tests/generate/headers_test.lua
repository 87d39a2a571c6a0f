-- What the generator accepts, refuses and writes. Arguments: the interpreter, and the generator.

local suite = require("suite")

local test, equal, contains = suite.test, suite.equal, suite.contains
local generator = suite.quote(arg[1]) .. " " .. suite.quote(arg[2])

---Runs the generator on a header whose `body` starts at line 3.
local function generate(command, body, output)
    suite.write("natiny.h", '// Root.\n#include "natiny/toy.h"\n')
    suite.write("natiny/toy.h", "// Toys.\n#pragma once\n" .. body)
    return suite.run(("%s %s natiny.h %s"):format(generator, command, output or "output"))
end

local function value(second_line, fields)
    local source = "/// A.\n/// %s\n/// @value\ntypedef struct NatinyToy {\n%s\n} NatinyToy;"
    return source:format(second_line, fields)
end

local mistakes = {
    { "void natiny_toy_a(void);", 3, "needs a /// comment" },
    { "/// A.\n\nvoid natiny_toy_a(void);", 4, "expected a declaration" },
    { "/// A.\nvoid natiny_toy_a(void)", 4, "ends with a semicolon" },
    { "/// A.\nvoid natiny_toy_a();", 4, "write (void)" },
    { "/// A.\nvoid natiny_toy_a(int);", 4, "a type and a name" },
    { "/// A.\nvoid natiny_toy_a(float m[16]);", 4, "a type and a name" },
    { "/// A.\nvoid natiny_toy_a(int end);", 4, 'cannot be called "end"' },
    { "/// A.\nvoid natiny_toy_a(long x);", 4, "cannot bind long" },
    { "/// A.\nvoid natiny_toy_a(float* x);", 4, "cannot bind float*" },
    { "/// A.\nvoid* natiny_toy_a(void);", 4, "cannot bind void*" },
    { "/// A.\nvoid toy_a(void);", 4, "must be named" },
    { "/// A.\nextern int natiny_toy_count;", 4, "cannot parse" },
    { "/// A.\nenum { A };", 4, "cannot parse" },
    { "#if 0\n#endif", 3, "expected a declaration" },
    { "#ifdef __cplusplus\nclass A;\n#endif", 4, "__cplusplus" },
    { '#include "absent.h"', 3, "cannot read natiny/absent.h" },
    { "/// A.\n#define NATINY_A (1 + 2)", 4, "plain integer" },
    { "/// A.\n#define NATINY_A 1\n#define NATINY_A 2", 4, "is also at" },
    { "/// A.\n/// @strip NATINY_B_\n#define NATINY_A 1", 5, "is not NATINY_B_" },
    { "/// A.\n/// @also natiny.absent\n#define NATINY_A 1", 4, "not a module" },
    { "/// A.\n/// @raises\n#define NATINY_A 1", 4, "not an annotation" },
    { "/// A.\ntypedef struct NatinyA {\nint a;", 6, "ends too early" },
    { "/// A.\ntypedef struct NatinyA {\nint a[2];\n} NatinyA;", 5, "a type and a name" },
    { "/// See `natiny_toy_b`.\nvoid natiny_toy_a(void);", 4, "not declared" },
    { "/// A.\n/// @defualt x=1\nvoid natiny_toy_a(int x);", 4, "not an annotation" },
    { "/// @default x=1\n/// A.\nvoid natiny_toy_a(int x);", 4, "before the annotations" },
    { "/// A.\n/// @out x\n/// @out x\nvoid natiny_toy_a(int* x);", 5, "given twice" },
    { "/// A.\n/// @default y=1\nvoid natiny_toy_a(int x);", 4, 'no parameter "y"' },
    { "/// A.\n/// @default x\nvoid natiny_toy_a(int x);", 4, "cannot take" },
    { "/// A.\n/// @default x=y y=1\nvoid natiny_toy_a(int x, int y);", 4, "means nothing" },
    { "/// A.\n/// @default x=1\nvoid natiny_toy_a(int x, int y);", 4, '"y" needs a default' },
    { "/// A.\n/// @out x\nvoid natiny_toy_a(int x);", 4, "not a pointer" },
    { "/// A.\n/// @as x=furlongs\nvoid natiny_toy_a(float x);", 4, "no kind" },
    { "/// A.\n/// @as x=degrees\nvoid natiny_toy_a(int x);", 4, "no kind" },
    { "/// A.\n/// @length x=n\nvoid natiny_toy_a(const int* x);", 4, "a length is" },
    { "/// A.\n/// @length x=2\nvoid natiny_toy_a(int x);", 4, "const pointer" },
    { "/// A.\n/// @length return=2\nint natiny_toy_a(void);", 4, "only bytes" },
    { "/// A.\n/// @raises\nvoid natiny_toy_a(void);", 4, "@raises" },
    { "/// A.\n/// @scope natiny_toy_b\nvoid natiny_toy_a(void);", 4, "@scope" },
    { "/// A.\n/// @manual x\nvoid natiny_toy_a(void);", 4, "name: type" },
    { "/// A.\n/// @manual\n/// @out x\nvoid natiny_toy_a(int* x);", 5, "no effect" },
    { "/// A.\n/// @value\ntypedef struct NatinyA {\nfloat a;\n} NatinyA;", 5, "its own name" },
    { value("", "int a;"), 6, "holds floats" },
    { value("", "float a[2];\nfloat b;"), 6, "one array" },
    { value("", "NatinyToy a;"), 6, "flat values" },
    { value("", "float a[17];"), 6, "at most 16" },
    { value("@default a=1", "float a, b;"), 4, "last fields" },
    { value("", "float a;") .. "\n/// A.\nvoid natiny_toy_a(void);", 10, "already has" },
    { "/// A.\n/// @operator add\nint natiny_toy_a(int a, int b);", 4, "@operator is" },
}

for _, mistake in ipairs(mistakes) do
    local body, line, message = table.unpack(mistake)
    test("refuses " .. body, function()
        local status, _, errors = generate("binding", body .. "\n", "refused")
        equal(status, 1)
        contains(errors, ("natiny/toy.h:%d: error: "):format(line))
        contains(errors, message)
        equal(suite.read("refused"), nil)
    end)
end

local toy = [[

/// Speeds.
#define NATINY_TOY_SPEED_LOW 1 ///< Slow,
                               ///< very.

/// Winds it to a `NATINY_TOY_SPEED_*`, as `natiny_toy_wind` does.
/// @default speed=NATINY_TOY_SPEED_LOW
/// @out turns
void natiny_toy_wind(const char* key,
                     uint32_t speed, float* turns);

/// Watches.
/// @manual fn: fun(a: integer, b: integer), name?: string -> count: integer
void natiny_toy_watch(void* anything);
]]

test("the stubs are Lua, in Lua's terms", function()
    equal(generate("stubs", toy), 0)
    local stubs = suite.read("output")
    equal(assert(load(stubs))().toy.SPEED_LOW, 1)
    contains(stubs, "---Slow, very.\n")
    contains(stubs, [[
---Winds it to a `natiny.toy.SPEED_*`, as `natiny.toy.wind` does.
---@param key string
---@param speed? number Default: natiny.toy.SPEED_LOW
---@return number turns
function natiny.toy.wind(key, speed) end
]])
    contains(stubs, "---@param fn fun(a: integer, b: integer)\n---@param name? string\n")
end)

test("a value has its constructor, methods and operators in the stubs and the reference", function()
    local header = value("@default y=1", "float x, y;") .. "\n/// Grows it.\n/// @operator mul\n"
    header = header .. "NatinyToy natiny_toy_grow(NatinyToy toy, float by);\n"
    equal(generate("stubs", header), 0)
    local stubs = suite.read("output")
    contains(stubs, "---@overload fun(x: number, y?: number): NatinyToy\n")
    contains(stubs, "---@class NatinyToy: natiny.toy\n---@field x number\n")
    contains(stubs, "---@operator mul(number): NatinyToy\n")
    contains(stubs, "---@return number, number\nfunction natiny.toy.unpack(value) end")

    equal(generate("reference", header, "."), 0)
    contains(suite.read("toy.md"), "natiny.toy(x: number, y: number = 1) --> NatinyToy")
    contains(suite.read("toy.md"), "`toy * by`")
    suite.run("rm README.md toy.md")
end)

test("a byte order mark and CRLF line ends change nothing", function()
    generate("binding", toy)
    local plain = suite.read("output")
    suite.write("natiny/toy.h", "\239\187\191" .. suite.read("natiny/toy.h"):gsub("\n", "\r\n"))
    equal(suite.run(generator .. " binding natiny.h windows"), 0)
    equal(suite.read("windows"), plain)
end)

test("a header's whole opening comment is on its page, and summed up in the index", function()
    suite.write("natiny.h", '// Root.\n#include "natiny/toy.h"\n')
    suite.write("natiny/toy.h", "// Toys (100%) that\n// wind up. They\n// run down.\n" .. toy)
    equal(suite.run(generator .. " reference natiny.h ."), 0)
    contains(suite.read("toy.md"), "Toys (100%) that\nwind up. They\nrun down.\n")
    contains(suite.read("README.md"), "| Toys (100%) that wind up. |")
    suite.run("rm toy.md README.md")
end)

test("the reference shows both languages, and is known to be stale", function()
    equal(generate("check-reference", toy, "."), 1)
    equal(generate("reference", toy, "."), 0)
    local page = suite.read("toy.md")
    contains(page, "void natiny_toy_wind(const char* key, uint32_t speed, float* turns);")
    contains(page, "wind(key: string, speed: integer = natiny.toy.SPEED_LOW) --> turns: number")
    contains(suite.read("README.md"), "[toy](toy.md)")
    equal(generate("check-reference", toy, "."), 0)

    local status, _, errors = generate("check-reference", toy:gsub("Watches", "Looks"), ".")
    equal(status, 1)
    contains(errors, "toy.md is out of date")
end)

suite.finish()
