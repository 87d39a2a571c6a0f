-- A game that gets the engine with FetchContent, from a git repository of the tracked files. The
-- fifth argument is the library cache.

local suite = require("suite")
local user = require("user")

local quote, succeed = suite.quote, user.succeed

suite.test("FetchContent builds the engine into a game", function()
    succeed(("mkdir engine && (cd %s && git ls-files -z | tar --null --ignore-failed-read -cT -) "
        .. "| tar -xC engine"):format(quote(user.root)))
    succeed("cd engine && git init -q -b main && git add -Af && git -c user.name=Test "
        .. "-c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Engine")

    succeed(quote(user.build .. "/natiny") .. " new --c game")
    suite.write("game/CMakeLists.txt", [[
        cmake_minimum_required(VERSION 3.25)
        project(game C)
        include(FetchContent)
        FetchContent_Declare(natiny GIT_REPOSITORY "${URL}" GIT_TAG main)
        FetchContent_MakeAvailable(natiny)
        add_executable(game main.c)
        target_link_libraries(game PRIVATE natiny::natiny)]])
    user.build_project("game",
        '"-DURL=file://$PWD/../engine" -DCMAKE_BUILD_TYPE=None -DNATINY_CACHE=' .. quote(arg[5]))
    user.play_starter("game/build/game")
    succeed("test ! -e game/build/_deps/natiny-build/natiny")
end)

suite.finish()
