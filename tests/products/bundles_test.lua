-- What ./dev dist makes, unpacked and used outside the checkout.

local suite = require("suite")
local user = require("user")

local test, equal, quote, succeed = suite.test, suite.equal, suite.quote, user.succeed

local platform, library

test("dist makes two bundles and a Debian package", function()
    succeed(("%s -DBUILD=%s -DOUTPUT=dist -P %s"):format(
        user.cmake, quote(user.build), quote(user.root .. "/cmake/dist.cmake")))
    platform = succeed("ls dist"):match("natiny%-sdk%-(%w+%-%w+)%.zip")
    library = "natiny_" .. platform:gsub("-", "_")
    succeed("unzip dist/natiny-sdk-*.zip -d sdk && unzip dist/natiny-lua-*.zip -d lua")
    succeed("ls dist/natiny_*.deb sdk/NOTICES.txt lua/NOTICES.txt && test ! -e dist.work")
    succeed("ls sdk/docs/README.md lua/docs/first-game.md lua/examples/crates/main.lua")
end)

test("the Lua bundle runs as it comes, and ships a game", function()
    user.play_starter("lua/natiny")
    succeed("lua/natiny new comet && lua/natiny ship comet -o out")
    user.play_starter("out/comet")
    equal(suite.read("out/NOTICES.txt"), suite.read("lua/NOTICES.txt"))
    assert(#suite.read("lua/natiny") <= 6e6)
end)

test("each line of the SDK's README builds a game, and so does the one with GL and X11", function()
    succeed("lua/natiny new --c project && cp project/main.c sdk")
    local archive = "lib/lib" .. library .. ".a"
    local lines = { "-Iinclude main.c " .. archive .. " -o app -lGL -lX11 -ldl -lpthread -lm" }
    for line in suite.read("sdk/README.md"):gmatch("\ncc ([^\n]+)") do
        lines[#lines + 1] = line
    end
    equal(#lines, 3)
    for _, line in ipairs(lines) do
        succeed(("cd sdk && rm -f app && %s %s"):format(user.cc, line))
        user.play_starter("sdk/app")
    end
    suite.contains(user.needed("sdk/app"), "lib" .. library .. ".so")
end)

test("the SDK is a CMake package", function()
    user.build_project("project", '-DCMAKE_PREFIX_PATH="$PWD/../sdk"')
    suite.contains(suite.read("project/build/CMakeCache.txt"), "sdk/lib/cmake/natiny")
    user.play_starter("project/build/game")
end)

test("the Debian package needs only libc, and its files belong to root", function()
    assert(succeed("dpkg-deb --field dist/*.deb Depends"):find("^libc6 %(>= 2%.%d+%)\n$"))
    for owner in succeed("dpkg-deb --contents dist/*.deb"):gmatch("%S+ (%S+)[^\n]*\n") do
        equal(owner, "root/root")
    end
    succeed("dpkg-deb --extract dist/*.deb root && ls root/usr/share/doc/natiny/copyright")
    user.play_starter("root/usr/bin/natiny comet")
end)

suite.finish()
