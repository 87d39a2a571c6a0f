-- Games built outside the checkout against an installation, which is moved first.

local suite = require("suite")
local user = require("user")

local test, equal, quote, succeed = suite.test, suite.equal, suite.quote, user.succeed

local function symbols(options, file)
    return "\n" .. succeed(("nm --defined-only --portability %s %s"):format(options, file))
end

local function same_lines(actual, expected)
    suite.write("actual", actual .. "\n")
    suite.write("expected", expected .. "\n")
    assert(expected ~= "")
    succeed("diff expected actual")
end

test("an installation has everything, and names no path of the build", function()
    succeed(("%s --install %s --prefix \"$PWD/first\" && mv first usr"):format(
        user.cmake, quote(user.build)))
    succeed("cd usr && ls bin/natiny include/natiny.h lib*/libnatiny.a lib*/libnatiny.so "
        .. "share/doc/natiny/NOTICES.txt share/natiny/stubs/natiny.lua")
    local texts = succeed("cat usr/lib*/cmake/natiny/* usr/lib*/pkgconfig/natiny.pc")
    for _, path in ipairs({ user.root, user.build, suite.scratch() }) do
        -- At the start of a word, since a checkout in /natiny is also the end of lib/cmake/natiny.
        suite.equal(texts:match('[%s"=;]' .. path:gsub("%p", "%%%0")), nil)
    end
end)

test("it has the manual, and the examples that the manual links to run from there", function()
    succeed("cd usr/share/doc/natiny/docs && ls README.md reference/render.md ../examples/crates")
    succeed("usr/bin/natiny --backend none --frames 2 usr/share/doc/natiny/examples/walk")
end)

test("natiny.h is one file, which C and C++ both take", function()
    succeed("mkdir alone && cp usr/include/natiny.h alone")
    suite.write("alone/twice.c", '#include "natiny.h"\n#include "natiny.h"\nNatinyFont font;\n')
    for _, language in ipairs({ "c -std=c99", "c++" }) do
        succeed(("%s -x %s -Wall -Wextra -Wpedantic -Werror -fsyntax-only alone/twice.c"):format(
            user.cc, language))
    end
end)

test("the shared library exports what natiny.h declares, and nothing else", function()
    local declared = user.sorted_matches(suite.read("usr/include/natiny.h"),
        "\n%a[%w_ *]*[ *](natiny_[%w_]+)%(")
    local exported = symbols("--dynamic", "usr/lib*/libnatiny.so")
    same_lines(user.sorted_matches(exported, "\n(%S+) "), declared)
    equal(user.needed("usr/lib*/libnatiny.so"), "libc.so.6 libm.so.6")
end)

test("the player exports Lua's C API and no other library's; natiny_lua.h renames it", function()
    local exported = symbols("--dynamic", "usr/bin/natiny")
    local in_archive = user.sorted_matches(symbols("--extern-only", "usr/lib*/libnatiny.a"),
        "\nnatiny__(lua[Lopen]*_[%w_]+) T")
    same_lines(user.sorted_matches(exported, "\n(lua[%w_]+) T"), in_archive)
    same_lines(user.sorted_matches(suite.read("usr/include/natiny/lua/names.h"), "define (%S+)"),
        in_archive)
    for name in exported:gmatch("\n(%S+) T") do
        assert(name:find("^lua") or name:find("^natiny_%l"), name)
    end
end)

test("the project from natiny new --c finds the installation that made it", function()
    succeed("usr/bin/natiny new --c 'my game'")
    user.build_project("my game", "-DCMAKE_C_FLAGS='-Wall -Wextra -Wpedantic -Werror'")
    user.play_starter("'my game/build/game'")
    equal(user.needed("'my game/build/game'"), "libc.so.6 libm.so.6")
end)

test("a C project's title and its engine's path stay text", function()
    local name = 'a "b" é ??! \\n ${x} @TITLE@\n1'
    succeed(("mkdir -p %s && cp usr/bin/natiny %s"):format(quote(name .. "!"), quote(name .. "!")))
    succeed(quote(name .. "!/natiny") .. " new --c " .. quote(name))
    succeed("mv " .. quote(name) .. " odd")

    local title = suite.read("odd/main.c"):match("static const char title.-;\n")
    suite.write("title.c",
        "#include <stdio.h>\n" .. title .. 'int main(void) { printf("%s", title); }')
    equal(succeed(user.cc .. " -std=c11 title.c -o title && ./title"), name)

    local hint = suite.read("odd/CMakeLists.txt"):match("set%(made_by .-\"%)\n")
    suite.write("hint.cmake", hint .. 'file(WRITE hint "${made_by}")')
    succeed(user.cmake .. " -P hint.cmake")
    suite.contains(suite.read("hint"), "/" .. name .. "!/")
end)

test("the CMake package has a version, the shared library and the player", function()
    suite.write("shared/CMakeLists.txt", [[
        cmake_minimum_required(VERSION 3.16)
        project(game C)
        find_package(natiny 0.1 REQUIRED)
        find_package(natiny REQUIRED)
        add_executable(game "../my game/main.c")
        target_link_libraries(game natiny::shared)
        add_custom_target(starter ALL COMMAND natiny::player new starter)]])
    user.build_project("shared", '-DCMAKE_PREFIX_PATH="$PWD/../usr"')
    suite.contains(user.needed("shared/build/game"), "libnatiny.so.0")
    user.play_starter("shared/build/game")
    user.play_starter("usr/bin/natiny shared/build/starter")
end)

test("pkg-config links a game", function()
    -- Its output is for a shell to split, so it gets a path with nothing to escape.
    local flags = "$(PKG_CONFIG_PATH=$(echo usr/lib*/pkgconfig) pkg-config --cflags --libs natiny)"
    succeed(("%s 'my game/main.c' %s -o by-pkg-config"):format(user.cc, flags))
    user.play_starter("LD_LIBRARY_PATH=$(echo usr/lib*) ./by-pkg-config")
end)

test("a C program embeds the binding, and adds a module", function()
    local source = quote(user.root .. "/tests/products/embedder/main.c")
    succeed(user.cc .. " -Wall -Werror -Iusr/include " .. source
        .. " usr/lib*/libnatiny.a -lm -lpthread -ldl -o embedder")
    suite.write("scripts/prize.lua", "return 'gold'")
    suite.write("scripts/main.lua", [[
        local natiny = require("natiny")
        assert(natiny.backend.init("none"))
        natiny.backend.loop(function()
            require("store").unlock(require("prize"))
            natiny.backend.quit()
        end)]])
    equal(succeed("./embedder main.lua"), "unlocked gold\n")

    suite.write("scripts/broken.lua", "\nlocal = 1")
    local failures = { ["absent.lua"] = "absent.lua", ["broken.lua"] = "broken.lua:2:" }
    for script, message in pairs(failures) do
        local status, _, errors = suite.run("./embedder " .. script)
        suite.contains(errors, message)
        equal(status, 1)
    end
end)

test("a native module builds with the installed headers, for the player or an embedder", function()
    local module = "-Iusr/include -Iusr/include/natiny/lua "
        .. quote(user.root .. "/tests/cli/native/module.c")
    suite.write("modular/main.lua", 'io.write(type(require("net.probe").measure))')
    succeed(("mkdir modular/net && %s -shared -fPIC %s -o modular/net/probe.so"):format(
        user.cc, module))
    equal(succeed("usr/bin/natiny modular"), "function")
    suite.contains(succeed(user.cc .. " -include natiny_lua.h -c " .. module .. " && nm module.o"),
        "U natiny__lua_pushinteger")
end)

test("the build folder is a package too", function()
    succeed(quote(user.build .. "/natiny") .. " new --c uninstalled")
    user.build_project("uninstalled")
    user.play_starter("uninstalled/build/game")
end)

suite.finish()
