-- Native modules. The arguments are the player's path, and that of native/module.c as a library.

local suite = require("suite")
local tool = require("tool")

local test, equal, quote = suite.test, suite.equal, suite.quote

local function place(path)
    suite.write(path, "")
    tool.succeed(("cp %s %s"):format(quote(arg[2]), quote(path)))
end

local user = [[
    local natiny = require("natiny")
    io.write(require(...).measure(natiny.resource.from_data("seven!!")))]]

test("require loads a library from the game's folder, whatever that is called", function()
    for _, game in ipairs({ "game", "why?; not" }) do
        suite.write(game .. "/main.lua", user)
        place(game .. "/net/probe.so")
        equal(tool.natiny(quote(game) .. " net.probe"), "7")
    end
    equal(tool.succeed(("cd game && %s main.lua net.probe"):format(tool.player)), "7")
end)

test("what follows a hyphen is not part of the opener's name", function()
    place("game/net/probe-2.so")
    equal(tool.natiny("game net.probe-2"), "7")
end)

test("package.cpath adds places, relative or absolute", function()
    suite.write("paths/main.lua", "package.cpath = arg[2] " .. user)
    place("paths/lib/net/probe.so")
    equal(tool.natiny("paths net.probe 'x/?.so;lib/?.so'"), "7")
    equal(tool.natiny('paths net.probe "$PWD/game/?.so"'), "7")
end)

test("neither the working directory nor a mod supplies a library", function()
    place("net/probe.so")
    suite.write("bare/main.lua", 'require("natiny").resource.mount("game") ' .. user)
    tool.refuses("bare net.probe", 1, 'bare/net/probe.so"')
end)

test("a library that cannot be used is named, with the reason", function()
    suite.write("game/junk.so", ("text "):rep(100))
    tool.refuses("game junk", 1, "cannot load module 'junk'")
    place("game/other.so")
    tool.refuses("game other", 1, "luaopen_other")
end)

suite.finish()
