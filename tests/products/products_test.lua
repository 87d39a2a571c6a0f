-- The archive and the player as a user gets them, and the variables that every program obeys.

local suite = require("suite")
local user = require("user")

local test, equal, quote = suite.test, suite.equal, suite.quote

local root, build, cc, succeed, pixel = user.root, user.build, user.cc, user.succeed, user.pixel
local archive, player = quote(build .. "/libnatiny.a"), quote(build .. "/natiny")

local function link(source, program, libraries)
    succeed(("%s -I%s %s %s -o %s %s"):format(cc, quote(root .. "/include"), quote(source), archive,
        program, libraries or "-lm -lpthread -ldl"))
end

test("every global symbol starts with natiny_", function()
    local listing = succeed("nm --defined-only --extern-only --portability " .. archive)
    suite.contains(listing, "\nnatiny__SDL_CreateWindow ")
    for name in listing:gmatch("\n(%S+) %a ") do
        assert(name:find("^natiny_"), name)
    end
end)

test("hello links with either documented line, and needs only libc and libm", function()
    link(root .. "/examples/hello/main.c", "hello", "-lGL -lX11 -ldl -lpthread -lm")
    link(root .. "/examples/hello/main.c", "hello")
    for _, program in ipairs({ "hello", player }) do
        equal(user.needed(program), "libc.so.6 libm.so.6")
    end
end)

test("hello links no physics, sound, text, Lua or image decoder", function()
    local listing = succeed("nm hello")
    suite.contains(listing, "natiny_render_rectangle")
    -- SDL's own sound drivers do come along, as its start-up and its event loop name them.
    for _, absent in ipairs({ "FT_", "hb_", "lua_", "jpeg_", "stbi_", "image_decode",
        "dynamics_", "mixer_", "vorbis_", "gltf_", "yyjson_", "ZSTD_" }) do
        suite.lacks(listing, "natiny__" .. absent)
    end
    for _, tool in ipairs({ "state_run", "debug_", "reload_", "console_", "log_info" }) do
        suite.lacks(listing, " natiny_" .. tool)
    end
end)

test("a game links gamepads only if it uses them, and runs in a window either way", function()
    suite.write("pads.c", [[
        #include <natiny.h>
        static void frame(float dt, void* userdata) { natiny_gamepad_get_count(); }
        int main(void)
        {
            if (!natiny_backend_init(NATINY_BACKEND_AUTO))
                return 1;
            natiny_backend_loop(frame, 0);
            natiny_backend_shutdown();
        }
    ]])
    link("pads.c", "pads")
    suite.contains(succeed("nm pads"), "natiny__SDL_OpenJoystick")
    suite.lacks(succeed("nm hello"), "natiny__SDL_OpenJoystick")
    local x11 = quote(root .. "/tests/support/with-x11")
    succeed(("NATINY_FRAMES=3 %s --bare sh -c './hello && ./pads'"):format(x11))
end)

test("stripped, the player is under 6 MB and hello under 3", function()
    succeed(("strip -o small-player %s && strip -o small-hello hello"):format(player))
    assert(#suite.read("small-player") <= 6e6, #suite.read("small-player"))
    assert(#suite.read("small-hello") <= 3e6, #suite.read("small-hello"))
end)

test("a game may define the names that our libraries and internals use", function()
    suite.write("own.c", [[
        #include "natiny.h"
        int SDL_CreateWindow = 1, deflate = 2, memory_alloc = 3, FT_Init_FreeType = 4, app = 5;
        int main(void) {
            if (!natiny_backend_init(NATINY_BACKEND_NONE)) return 1;
            return natiny_font_get_size(natiny_font_create_builtin(20)) == 20 ? 0 : 2;
        }
    ]])
    link("own.c", "own")
    succeed("./own")
end)

test("both hellos draw the same frame, where its arithmetic puts the square", function()
    local programs = { "./hello", player .. " " .. quote(root .. "/examples/hello") }
    for _, backend in ipairs({ "vulkan", "opengl" }) do
        for _, program in ipairs(programs) do
            succeed(("rm -f shot.png; NATINY_BACKEND=%s NATINY_HEADLESS=1 NATINY_FRAMES=10 "
                .. "NATINY_FIXED_DT=0.1 NATINY_SCREENSHOT=shot.png %s"):format(backend, program))
            equal(succeed("identify -format '%wx%h %z' shot.png"), "800x600 8")
            -- After one second it spans x from 260 to 340, and y from 208.4 to 288.4.
            equal(pixel("shot.png", 260, 250), "\168\194\56")
            equal(pixel("shot.png", 339, 250), "\168\194\56")
            equal(pixel("shot.png", 259, 250), "\18\23\33")
            equal(pixel("shot.png", 300, 288), "\18\23\33")
        end
    end
end)

local NO_VULKAN = "NATINY_HEADLESS=1 VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none "

local function ask(environment, script)
    suite.write("ask.lua",
        'local natiny = require("natiny") local backend = natiny.backend ' .. script)
    return succeed(("env -u NATINY_BACKEND %s %s ask.lua"):format(environment, player))
end

test("AUTO is Vulkan, and with no Vulkan driver says so and is OpenGL", function()
    local script = "backend.init() io.write(select(2, backend.get_current()), backend.get_name(0))"
    equal(ask("NATINY_HEADLESS=1", script), "VulkanVulkan")
    local output, errors = ask(NO_VULKAN, script)
    equal(output, "OpenGLOpenGL")
    suite.contains(errors, "Vulkan cannot start: no Vulkan driver was found")
    suite.contains(errors, "trying OpenGL")
end)

test("a backend that is asked for and cannot start fails with the reason", function()
    for environment, argument in pairs({ [""] = '"vulkan"', ["NATINY_BACKEND=Vulkan"] = "" }) do
        local output, errors = ask(NO_VULKAN .. environment,
            ("print(backend.init(%s))"):format(argument))
        equal(output, "false\n")
        suite.contains(errors, "no Vulkan driver")
    end
    local output, errors = ask("", 'print(backend.init("metal"), backend.get_available("metal"))')
    equal(output, "false\tfalse\n")
    suite.contains(errors, "this build has vulkan, opengl and none")
end)

test("with no display, the message says how to go on", function()
    local _, errors =
        ask("-u DISPLAY -u WAYLAND_DISPLAY XDG_RUNTIME_DIR=/none", "assert(not backend.init())")
    suite.contains(errors, "set NATINY_HEADLESS=1")
end)

test("a variable that makes no sense is named", function()
    local settings = { "FRAMES=ten", "FIXED_DT=0", "HEADLESS=2", "THREADS=0", "BACKEND=glide" }
    for _, setting in ipairs(settings) do
        local name, value = setting:match("(.*)=(.*)")
        local _, errors = ask("NATINY_" .. setting, "assert(not backend.init())")
        suite.contains(errors, ('NATINY_%s is "%s"'):format(name, value))
    end
end)

test("a fixed dt is every frame's, and the clock follows it", function()
    local script = "backend.init() backend.loop(function(dt) print(dt, backend.get_time()) end)"
    equal(ask("NATINY_BACKEND=none NATINY_FRAMES=2 NATINY_FIXED_DT=0.125", script),
        "0.125\t0.125\n0.125\t0.25\n")
end)

test("the screenshot is the first window's last frame, even if it has closed", function()
    ask("NATINY_HEADLESS=1 NATINY_FRAMES=3 NATINY_SCREENSHOT=first.png", [[
        backend.init()
        local first, second = natiny.window.create("a", 4, 4), natiny.window.create("b", 9, 9)
        backend.loop(function()
            natiny.window.bind(second, natiny.render.cover)
            if natiny.window.get_alive(first) then
                natiny.window.bind(first, function() natiny.render.clear(1, 0, 0, 0) end)
                natiny.window.destroy(first)
            end
        end)
    ]])
    equal(succeed("convert first.png -depth 8 rgba:-"), ("\255\0\0\255"):rep(16))
end)

test("a mistake in every frame is folded", function()
    local _, errors = ask("NATINY_BACKEND=none NATINY_HEADLESS=1 NATINY_FRAMES=150", [[
        backend.init()
        backend.loop(function() natiny.window.unbind() natiny.texture.destroy(7) end)
    ]])
    equal(select(2, errors:gsub("\n", "")), 4)
    suite.contains(errors, "(100 times)")
end)

test("the notices hold every library's licence", function()
    local notices = succeed("cat " .. quote(build .. "/NOTICES.txt"))
    for _, holder in ipairs({ "Sam Lantinga", "PUC-Rio", "Mark Adler", "Independent JPEG Group",
        "FreeType Project", "Behdad Esfahbod", "Sean Barrett", "Wu Yongwei",
        "Braille Institute", "UNICODE, INC. LICENSE AGREEMENT" }) do
        suite.contains(notices, holder)
    end
end)

suite.finish()
