-- The limits that a shader can pass. main.lua says what a case is.

local natiny = require("natiny")
local make = require("make")

local list, nested = make.list, make.nested

---Makes a case from its options and a writer of what comes before the two stages.
local function shader(case)
    local write = case[3]
    case[3] = "shader.nsl"
    case[4] = make.loading(case.load or natiny.shader.load, case[3], function(count)
        return write(count) .. make.STAGES
    end)
    return case
end

local function lines(line)
    return function(count)
        return list(line, count, "\n")
    end
end

local function draw_on_mesh(source)
    natiny.window.bind(natiny.window.create("Limits", 64, 64))
    natiny.camera.bind(natiny.camera.create())
    natiny.material.bind(natiny.material.create(natiny.shader.load(source)))
    natiny.render.mesh(natiny.mesh.cube(1), 0, 0, -5)
    natiny.window.unbind()
end

return {
    shader { "Uniforms", 4, says = "4 blocks", lines("uniform vec4 u@[256];") },
    shader { "Uniforms", 256, function(count)
        return ("uniform vec4 u[%d];"):format(count)
    end },
    shader { "Samplers", 16, lines("uniform sampler2D s@;") },
    shader { "Varyings", 15, lines("varying vec4 v@;") },

    shader { "A shader's source", 1 << 20, written = "1 MiB", says = "1 MiB", load = draw_on_mesh,
      function(size)
        return (" "):rep(size - #make.STAGES)
    end },
    shader { "A shader's source", 1024, says = "1024 includes", function(count)
        return lines(('#include "%s"'):format(make.file("empty.nsl", "")))(count)
    end },
    shader { "A shader's source", 1024, says = "1024 bytes", function(size)
        return ('#include "%s%s"'):format(("./"):rep(500), make.file(("a"):rep(size - 1000), ""))
    end },
    shader { "A shader's source", 255, function(size)
        return "int " .. ("a"):rep(size) .. ";"
    end },
    shader { "A shader's source", 255, function(size)
        return "int a = " .. ("0"):rep(size) .. ";"
    end },
    shader { "A shader's source", 500000, past = 501000, mib = 64, function(count)
        return "#define A " .. (";"):rep(500) .. "\n" .. ("A "):rep(count // 1000)
    end },

    shader { "Nesting", 256, function(depth)
        return "void f() {" .. nested("{", "", "}", depth) .. "}"
    end },
    shader { "Nesting", 256, function(depth)
        return nested("#if 1\n", "", "#endif\n", depth)
    end },
    shader { "Nesting", 512, function(count)
        return "float f(float x) { return x" .. (" + x"):rep(count) .. "; }"
    end },
    shader { "Nesting", 64, function(depth)
        return "void f0() {}\n" .. lines("void f@() { f$(); }")(depth)
    end },
    shader { "Nesting", 12, function(depth)
        return "struct S0 { int m; };\n" .. lines("struct S@ { S$ m; };")(depth - 1)
    end },

    shader { "Sizes in a shader", 16384, function(count)
        return ("float a[%d];"):format(count)
    end },
    shader { "Sizes in a shader", 262144, at = 262144 - 64, function(count)
        return lines("float a@[16384];")(15) .. ("float b[%d], c;"):format(count - 15 * 16384 - 1)
    end },
    shader { "Sizes in a shader", 256, function(count)
        return "struct S { int " .. list("m@", count) .. "; };"
    end },
    shader { "Sizes in a shader", 64, says = "64 parameters", function(count)
        return "void f(" .. list("int p@", count) .. ") {}"
    end },
    shader { "Sizes in a shader", 64, says = "64 parameters", function(count)
        return "#define F(" .. list("p@", count) .. ")"
    end },
    shader { "Sizes in a shader", 64, says = "64 overloads", lines("void f(int p[@]) {}") },
    shader { "Sizes in a shader", 1024, function(count)
        return "void f(int n) { switch (n) {" .. lines("case @:")(count) .. "} }"
    end },

    shader { "Work", 1 << 22, at = (1 << 22) - 4096, past = (1 << 22) + 4096, function(count)
        return "void f() {" .. (";"):rep(4094) .. "}"
            .. "void g() {" .. ("f();"):rep(count // 4096) .. "}"
    end },
    shader { "Work", 64, written = "64 MiB", at = 50, mib = 160, function(mib)
        return "const float a[16384] = float[](" .. ("0"):rep(16384, ",") .. ");"
            .. "void f() {" .. ("true ? a : a;"):rep(16 * mib) .. "}"
    end },
}
