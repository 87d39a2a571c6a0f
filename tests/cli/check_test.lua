-- `natiny check` from the command line. The argument is the player's path.

local suite = require("suite")

local test, equal, contains, write = suite.test, suite.equal, suite.contains, suite.write

local function check(words)
    return suite.run(suite.quote(arg[1]) .. " check " .. words)
end

local function shader(first_line, color)
    return first_line
        .. "\nattribute vec3 position;\n"
        .. "void vertex() { POSITION = vec4(position, 1.0); }\n"
        .. ("void fragment() { COLOR = %s; }\n"):format(color)
end

write("good.nsl", shader("", "vec4(1.0)"))
write("bad.nsl", shader("", "unheard_of"))

test("a valid shader passes in silence", function()
    equal(table.concat({ check("good.nsl good.nsl") }, "|"), "0||")
end)

test("every file that fails is reported", function()
    local status, output, errors = check("bad.nsl absent.nsl good.nsl")
    equal(status, 1)
    equal(output, "")
    contains(errors, "bad.nsl:4")
    contains(errors, "unheard_of")
    contains(errors, "absent.nsl")
    suite.lacks(errors, "good.nsl")
end)

test("a game is not taken for a shader", function()
    write("game/main.lua", "local natiny = require('natiny')")
    for _, path in ipairs({ "game", "game/main.lua" }) do
        local status, _, errors = check(path)
        equal(status, 1)
        contains(errors, "is not a shader")
    end
end)

test("includes start from the including file", function()
    write("deep é/main.nsl", shader('#include "lib/tint.nsl"', "tint()"))
    write("deep é/lib/tint.nsl", '#include "base.nsl"\nvec4 tint() { return base(); }\n')
    write("deep é/lib/base.nsl", "vec4 base() { return vec4(0.5); }\n")
    equal(table.concat({ check("'deep é/main.nsl'") }, "|"), "0||")
end)

test("each language is printed as asked", function()
    local marks = {
        glsl = "#version 330",
        ["glsl-es"] = "#version 300 es",
        hlsl = "SV_",
        msl = "metal",
        wgsl = "@fragment",
    }
    for language, mark in pairs(marks) do
        local status, fragment = check("--stage=fragment good.nsl --emit " .. language)
        equal(status, 0)
        contains(fragment, mark)
        local _, vertex = check("--stage=vertex good.nsl --emit " .. language)
        local _, both = check("good.nsl --emit " .. language)
        local label = "// good.nsl, %s stage\n"
        equal(both, label:format("vertex") .. vertex .. label:format("fragment") .. fragment)
    end
end)

test("SPIR-V is whole words, after its magic number", function()
    local status, code = check("good.nsl --emit spirv --stage vertex")
    equal(status, 0)
    equal(string.unpack("=I4", code), 0x07230203)
    equal(#code % 4, 0)
end)

test("a wrong command line is explained", function()
    for words, message in pairs({
        [""] = "needs a file",
        ["good.nsl --emit"] = "--emit takes",
        ["good.nsl --emit cobol"] = '"cobol"',
        ["good.nsl --emit glsl --stage geometry"] = '"geometry"',
        ["good.nsl --stage vertex"] = "needs --emit",
        ["good.nsl --emit spirv"] = "needs --stage",
        ["good.nsl --fast"] = "no option --fast",
    }) do
        local status, _, errors = check(words)
        equal(status, 2)
        contains(errors, message)
    end
end)

suite.finish()
