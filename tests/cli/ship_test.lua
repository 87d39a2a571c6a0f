-- `natiny pack` and `natiny ship`. The arguments are the player's path and a native module's.

local suite = require("suite")
local tool = require("tool")

local test, equal, contains, quote = suite.test, suite.equal, suite.contains, suite.quote
local write, succeed, natiny, refuses = suite.write, tool.succeed, tool.natiny, tool.refuses

local function write_game(folder, word)
    write(folder .. "/main.lua", [[
        local resource = require("natiny").resource
        local function read(path) return resource.get_data(resource.load(path)) end
        print(require("lib.word"), read("art/é.txt"), read("data/art/é.txt"), ...)]])
    write(folder .. "/lib/word.lua", ("return %q"):format(word or "secret-word"))
    write(folder .. "/art/é.txt", "art")
end

local PLAYED = "secret-word\tart\tart\n"

---Runs a program from the root folder, with no variable but the backend's.
local function run_elsewhere(program, words)
    local path = quote(suite.scratch() .. "/" .. program)
    return succeed(("cd / && env -i NATINY_BACKEND=none %s %s"):format(path, words or ""))
end

test("pack writes into the folder, or where -o says, and the player plays either", function()
    write_game("loose")
    succeed(("umask 022 && %s pack loose -o packed"):format(tool.player))
    equal(succeed("stat -c %a packed"), "755\n")
    equal(tool.list("packed"), "0000.pack index.pack")
    equal(natiny("packed"), PLAYED)
    natiny("pack loose")
    succeed("cmp loose/index.pack packed/index.pack && cmp loose/0000.pack packed/0000.pack")
end)

test("pack encrypts, and the player needs the passphrase", function()
    natiny("pack --passphrase 'é b' loose -o locked")
    equal(natiny("--passphrase 'é b' locked"), PLAYED)
    refuses("locked", 1, "passphrase")
    refuses("--passphrase other locked", 1, "passphrase")
end)

test("a pack with no script is not a game", function()
    natiny("pack loose/art -o scriptless")
    tool.fails(("cd loose && %s ../scriptless"):format(tool.player), 1, "has no main.lua")
end)

test("pack explains what it cannot do", function()
    refuses("pack", 2, "pack needs a folder")
    refuses("pack loose -o", 2, "-o needs a value")
    refuses("pack loose --passphrase ''", 2, "--passphrase needs a value")
    refuses("pack absent -o out", 1, "absent")
end)

test("a shipped folder holds the program, packs and notices, and runs from anywhere", function()
    write_game("it's a \"game\" é")
    natiny([[ship "it's a \"game\" é/" -o new/out && rm -r it*]])
    equal(tool.list("new/out"), [[NOTICES.txt data/0000.pack data/index.pack it's a "game" é]])
    equal(run_elsewhere([[new/out/it's a "game" é]]), PLAYED)
    succeed(("cmp new/out/NOTICES.txt %s"):format(quote(arg[1]:match("^.*/") .. "NOTICES.txt")))
end)

test("other users can run a shipped game", function()
    succeed(("umask 022 && %s ship loose -o public/out"):format(tool.player))
    equal(succeed("find public ! -perm 755 ! -perm 644 -o ! -perm 755 -type d"), "")
    equal(succeed("find public -type f -perm 755"), "public/out/loose\n")
end)

test("a game in data/ is named after the folder above, however it is given", function()
    write_game("hero/data")
    write("hero/notes.txt", "not for players")
    natiny("ship hero -o a")
    natiny("ship hero/data -o b")
    succeed(("cd hero && %s ship . -o ../c"):format(tool.player))
    equal(run_elsewhere("a/hero"), PLAYED)
    succeed("diff -r a b && diff -r a c")
end)

test("a C project ships its program and its data, and not its source", function()
    natiny("new --c pong")
    write("pong/build/game", "program")
    refuses("ship pong -o never", 1, "with --program")
    natiny("ship pong --program pong/build/game -o pong-out")
    equal(tool.list("pong-out"), "NOTICES.txt data/.natiny pong")
    write("pong/data/ball.png", "ball")
    for _, folder in ipairs({ "pong", "pong/data" }) do
        natiny("ship " .. folder .. " --program pong/build/game -o pong-out --force")
        equal(tool.list("pong-out"), "NOTICES.txt data/.natiny data/ball.png pong")
    end
end)

test("a shipped program gives its game every word after the engine's options", function()
    local before = PLAYED:sub(1, -2)
    equal(run_elsewhere("a/hero", "new x.lua"), before .. "\tnew\tx.lua\n")
    equal(run_elsewhere("a/hero", "--headless --help +lobby"), before .. "\t--help\t+lobby\n")
    equal(run_elsewhere("a/hero", "-- --headless"), before .. "\t--headless\n")
    write("args/main.lua",
        "print(arg[-2]:match('%a+$'), arg[-1], arg[0]:match('data.*'), arg[1], #arg)")
    natiny("ship args -o args-out")
    equal(run_elsewhere("args-out/args", "--headless x"), "args\t--headless\tdata/main.lua\tx\t1\n")
end)

test("a shipped program without its files says so", function()
    succeed("mkdir alone && cp a/hero alone")
    tool.fails("alone/hero", 1, "the game's files are missing")
end)

test("with a passphrase the game runs unaided, stripped too, and nothing is readable", function()
    for _, passphrase in ipairs({ "open sesame é", ("long "):rep(51) }) do
        natiny("ship hero -o locked-out --force --passphrase " .. quote(passphrase))
        succeed("strip locked-out/hero")
        equal(run_elsewhere("locked-out/hero"), PLAYED)
        equal(suite.run("grep -rE 'secret-word|word[.]lua|sesame|long long long' locked-out"), 1)
        refuses("locked-out", 1, "passphrase")
    end
    refuses("ship hero -o never --passphrase " .. ("x"):rep(256), 1, "over 255 bytes")
end)

test("--zip makes an archive that unzip restores, the same each time", function()
    write_game("zé")
    natiny("ship zé -o zipped/ --zip")
    succeed("LC_ALL=C.UTF-8 unzip -q zipped.zip -d unzipped && diff -r zipped unzipped/zé")
    equal(run_elsewhere("unzipped/zé/zé"), PLAYED)
    assert(#suite.read("zipped.zip") < #suite.read("zipped/zé"))
    natiny("ship zé -o only/game.zip --zip")
    equal(tool.list("only"), "game.zip")
    succeed("cmp zipped.zip only/game.zip")
end)

test("only --force replaces, and only what ship made", function()
    refuses("ship hero -o a", 1, "add --force")
    refuses("ship hero -o only/game.zip --zip", 1, "add --force")
    refuses("ship hero -o only/game --zip", 1, "add --force")
    write("mine/letter.txt", "keep")
    for _, out in ipairs({ "mine", "mine/letter.txt", "hero", "hero/data", "." }) do
        refuses("ship hero --force -o " .. out, 1, "is not a shipped game")
    end
    write_game("c/inner")
    refuses("ship c/inner --force -o c", 1, "is not a shipped game")

    write_game("hero/data", "newer")
    natiny("ship hero -o a --force")
    contains(run_elsewhere("a/hero"), "newer")
    succeed("mkdir empty")
    natiny("ship hero -o empty")
    succeed("diff -r a empty")
end)

test("hidden files, old packs and earlier shipments are left out", function()
    write_game("tidy")
    natiny("ship tidy -o clean")
    write("tidy/.git/config", "private")
    write("tidy/art/.DS_Store", "private")
    natiny("pack tidy")
    for _, out in ipairs({ "dist --zip", "dist --force", "second" }) do
        natiny("ship tidy -o tidy/" .. out)
        succeed("diff -r clean tidy/" .. out:match("%w+"))
    end
end)

test("a shipped game saves into a folder that was empty", function()
    write("saver/saves/.gitkeep", "")
    write("saver/main.lua", [[
        local resource = require("natiny").resource
        assert(resource.save(resource.from_data("9"), "data/saves/best"))]])
    natiny("ship saver -o saver-out")
    run_elsewhere("saver-out/saver")
    equal(suite.read("saver-out/data/saves/best"), "9")
end)

test("links are followed, and a bad one stops the shipment", function()
    write_game("linked")
    succeed("mv linked/art real-art && ln -s ../real-art linked/art")
    natiny("ship linked -o linked-out")
    equal(run_elsewhere("linked-out/linked"), PLAYED)
    succeed("ln -s .. linked/lib/loop")
    refuses("ship linked -o not/yet --zip", 1, 'linked/lib/loop" is a link to a folder')
    succeed("rm linked/lib/loop && ln -s gone linked/hero.png")
    refuses("ship linked -o linked-out --force", 1, 'linked/hero.png" is a broken link')
end)

test("native libraries ship beside the packs, and load", function()
    write("native/main.lua", 'print(type(require("net.probe").measure))')
    write("native/net/libsteam.so.1", "needed by a module")
    write("native/a.so.txt", "an ordinary file")
    succeed(("cp %s native/net/probe.so"):format(quote(arg[2])))
    natiny("ship native -o native-out")
    equal(tool.list("native-out/data"), "0000.pack index.pack net/libsteam.so.1 net/probe.so")
    equal(run_elsewhere("native-out/native"), "function\n")
end)

test("--platform takes the player and the notices from a bundle", function()
    -- This machine's player stands in for the other platform's.
    write("natiny-lua-linux-riscv/NOTICES.txt", "theirs")
    succeed(("{ cat %s; echo theirs; } >natiny-lua-linux-riscv/natiny"):format(tool.player))
    natiny("ship hero -o by-name --platform linux-riscv --passphrase key")
    equal(tool.list("by-name"), "NOTICES.txt data/0000.pack data/index.pack hero")
    equal(suite.read("by-name/NOTICES.txt"), "theirs")
    equal(suite.read("by-name/hero"):sub(-7), "theirs\n")
    contains(run_elsewhere("by-name/hero"), "newer")
    succeed("mv natiny-lua-linux-riscv bundle")
    natiny("ship hero -o by-path --platform bundle --passphrase key")
    succeed("diff -r by-name by-path")

    refuses("ship hero -o never --platform amiga", 1, "a folder natiny-lua-amiga")
    refuses("ship hero -o never --platform mine", 1, "not a Lua bundle")
    write("bundle/natiny", "some other program")
    refuses("ship hero -o never --platform bundle", 1, "is not that of Natiny")
end)

test("a failure leaves nothing, and keeps the earlier shipment", function()
    refuses("ship hero", 2, "ship needs -o")
    refuses("ship absent -o never", 1, '"absent" is not a folder')
    refuses("ship mine -o never", 1, "has no main.lua")
    refuses("ship hero -o mine/letter.txt/out", 1, "Not a directory")
    tool.fails(suite.capped(32768) .. tool.player .. " ship hero -o a --force", 1, "too large")
end)

test("killing ship half-way leaves nothing either", function()
    write_game("large")
    succeed("truncate -s 3G large/zeros && mkdir killed")
    for _, signal in ipairs({ "TERM", "KILL" }) do
        -- The pipe closes only when every process of the command has ended.
        suite.run(([[{
            %s ship large -o killed/out --zip &
            while kill -0 $! && ! ls killed/.natiny-*/new/data; do sleep 0.01; done
            kill -%s $!
        } | cat]]):format(tool.player, signal))
        equal(succeed("ls -A killed"), "")
    end
end)

suite.finish()
