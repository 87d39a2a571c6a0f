-- The products for Windows, under Wine, as their users meet them. The arguments are the checkout,
-- the build folder, the C compiler and objdump.

local suite = require("suite")

local test, equal, contains, quote = suite.test, suite.equal, suite.contains, suite.quote
local root, build, compiler, objdump = quote(arg[1]), quote(arg[2]), quote(arg[3]), quote(arg[4])

local function succeed(command)
    local status, output, errors = suite.run(command)
    assert(status == 0, ("%s\nexited with %s\n%s%s"):format(command, status, output, errors))
    return output
end

local SYSTEM = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 "
    .. "version winmm "

local function check_imports(program)
    local listing = succeed(objdump .. " -p " .. program):lower()
    contains(listing, "dll name: kernel32.dll")
    for name in listing:gmatch("dll name: (%S+)%.dll") do
        contains(SYSTEM, name .. " ")
    end
end

succeed(("cp %s/natiny.exe %s/natiny.dll ."):format(build, build))

suite.write("données 日本/data/main.lua", [[
    local natiny = require("natiny")
    local resource = natiny.resource
    print(table.concat(resource.list("é"), " "), resource.get_data(resource.load("é/語.txt")), ...)
    print(select(2, pcall(resource.load, "é/Hero.txt")):match("there is a .*"))
    assert(natiny.save.set_game("données 日本") and natiny.save.write("語", { 7 }))
    print(natiny.save.read("語")[1], natiny.save.remove("語"))]])
suite.write("données 日本/data/é/語.txt", "word")
suite.write("données 日本/data/é/hero.txt", "")

local PLAYED = 'hero.txt 語.txt\tword\t🙂 "a"\t*\nthere is a "é/hero.txt"\n7\ttrue\n'
local WORDS = [[ '🙂 "a"' '*']]

test("the player and the DLL import only what Windows has", function()
    check_imports("natiny.exe")
    check_imports("natiny.dll")
end)

test("a script that is dropped on the player runs, whatever the names on its way", function()
    local path = "Z:" .. suite.scratch():gsub("/", "\\") .. "\\données 日本\\data\\main.lua"
    local player = quote(suite.scratch() .. "/natiny.exe")
    equal(succeed(("cd / && wine %s %s%s"):format(player, quote(path), WORDS)), PLAYED)
end)

test("the player ships a game with its icon, and that plays", function()
    succeed("convert -size 64x64 xc:red red.png")
    succeed("wine natiny.exe ship 'données 日本' -o 'out é' --icon red.png --passphrase clé --zip")
    succeed("wine natiny.exe ship 'données 日本' -o 'out é' --icon red.png --zip --force")
    equal(succeed("ls -A | grep -c '^.natiny' || true"), "0\n")
    succeed("unzip -q 'out é.zip' -d unzipped")
    equal(succeed("wine unzipped/*/*.exe" .. WORDS), PLAYED)
end)

-- Its names are some that the engine has inside it too.
suite.write("names.c", "int app = 1, gpu_device = 2; int lua_gettop(void) { return 3; }")
suite.write("game.c", [[
    #include "natiny.h"
    extern int app, gpu_device;
    int lua_gettop(void);
    int main(void) {
        if (!natiny_backend_init(NATINY_BACKEND_AUTO)) return 1;
        int width = natiny_window_get_width(natiny_window_create("names", 64, 48));
        natiny_backend_shutdown();
        return width != 64 || app + gpu_device + lua_gettop() != 6;
    }]])

local function link(sources, libraries)
    succeed(("%s -O2 -I%s/include %s %s -o app.exe"):format(compiler, build, sources, libraries))
end

local GUIDE = "-static " .. build .. "/libnatiny.a -ld3d12 -ldxgi -ld3dcompiler -ldxguid "
    .. "-lopengl32 -lgdi32 -luser32 -lshell32 -ldwmapi -lpthread"

test("a C game links the archive or the DLL, and keeps its own names", function()
    for _, libraries in ipairs({ GUIDE, build .. "/libnatiny.dll.a" }) do
        link("game.c names.c", libraries)
        succeed("NATINY_BACKEND=none wine app.exe")
    end
end)

test("a C game draws in a real window, on the first backend that can start", function()
    link(root .. "/examples/hello/main.c", GUIDE)
    check_imports("app.exe")
    succeed("NATINY_FRAMES=3 NATINY_SCREENSHOT=hello.png wine app.exe")
    assert(tonumber(succeed("identify -format %k hello.png")) > 1)
end)

suite.finish()
