-- `natiny ship` for Windows, Android and Apple's systems, read back with each format's own tools.
-- This machine's player stands in for theirs, so what is unpacked can be run.

local suite = require("suite")
local tool = require("tool")

local test, equal, contains, quote = suite.test, suite.equal, suite.contains, suite.quote
local write, succeed, refuses = suite.write, tool.succeed, tool.refuses

local TITLE = [[@Tom & "Jerry's"  <b>\n 100%s 日本 @BUILD@]]
local DETAILS = "--title " .. quote(TITLE) .. " --version 1.2.0 --build 7 --orientation landscape"

write("comet/main.lua", [[
    local resource = require("natiny").resource
    local runs = resource.exists("runs") and resource.get_data(resource.load("runs")) or ""
    assert(resource.save(resource.from_data(runs .. "x"), "runs"))
    print(resource.get_data(resource.load("data/art/é.txt")), #runs)]])
write("comet/art/é.txt", "art")
-- Red on the left; on the right, clear pixels whose green must not show.
succeed("convert -size 150x300 xc:red 'xc:rgba(0,255,0,0)' +append PNG32:comet/icon.png")

local MACH_O = [[printf '\317\372\355\376'; ]]

local function make_bundle(platform, name, header, other)
    local folder = "natiny-lua-" .. platform
    write(folder .. "/NOTICES.txt", "theirs")
    write(folder .. "/" .. other, other)
    succeed(("{ %s cat %s; } >%s/%s"):format(header, tool.player, folder, name))
end
make_bundle("android-arm64", "libmain.so", "", "classes.dex")
make_bundle("macos-arm64", "natiny", MACH_O, "MACOS.txt")
make_bundle("ios-arm64", "natiny.ios", MACH_O, "README.md")

---Ships with a home of its own, no SDK, and any stand-ins for Apple's tools that are in bin.
local function ship_command(words)
    local settings = 'LC_ALL=C HOME="$PWD/home" ANDROID_HOME= PATH="$PWD/bin:$PATH"'
    return ("%s %s ship %s"):format(settings, tool.player, words)
end

local function ship(words)
    return succeed(ship_command(words))
end

local function check_icon(path, side)
    local format = "'%w %[hex:p{0,0}] %[fx:p{w-1,0}.a] %[fx:maxima.g]'"
    local facts = succeed(("convert %s -depth 8 -format %s info:"):format(quote(path), format))
    equal(facts, side .. " FF0000FF 0 0")
end

---Runs a player among an app's files, twice, and checks that it saves only in its private folder.
local function check_plays(folder, identifier)
    succeed(("chmod +x %s/player"):format(folder))
    local before = tool.list(folder)
    local run = ('XDG_DATA_HOME="$PWD/private" %s/player'):format(folder)
    equal(succeed(run) .. succeed(run), "art\t0\nart\t1\n")
    equal(tool.list(folder), before)
    equal(tool.list("private"), identifier .. "/runs")
    succeed("rm -r private")
end

test("a Windows program loses its console, and gains the icon and a manifest", function()
    write("natiny-lua-windows-amd64/NOTICES.txt", "theirs")
    write("natiny-lua-windows-amd64/natiny.exe", "")
    write("start.c", "int start(void) { return 0; }")
    for _, processor in ipairs({ "x86_64", "i686" }) do
        succeed(("clang --target=%s-windows-gnu -fuse-ld=lld -nostdlib start.c -o start.exe %s")
            :format(processor, "-Wl,-e," .. (processor == "i686" and "_start" or "start")))
        ship("comet --program start.exe --platform windows -o windows --force")
        equal(tool.list("windows"),
            "NOTICES.txt comet.exe data/.natiny data/art/é.txt data/icon.png data/main.lua")
        assert(succeed("objdump -p windows/comet.exe"):find("Subsystem%s+00000002"))
        contains(succeed("wrestool -x --raw -t 24 windows/comet.exe"), ">UTF-8</activeCodePage>")
        succeed("wrestool -x -t 14 windows/comet.exe >comet.ico 2>/dev/null")
        succeed("icotool -x comet.ico")
        check_icon("comet_4_48x48x32.png", 48)
        check_icon("comet_6_256x256x32.png", 256)
    end
    for _, size in ipairs({ 0, 2, 70, 200, 300 }) do
        write("cut.exe", suite.read("start.exe"):sub(1, size))
        refuses("ship comet --program cut.exe --platform windows -o never", 1, "for Windows")
    end
end)

local function certificate(apk)
    return succeed("LC_ALL=C.UTF-8 apksigner verify --print-certs " .. apk)
        :match("DN: ([^\n]*)\n.-digest: (%x+)")
end

test("an APK is aligned and signed, says what it was told, and plays", function()
    ship("comet --platform android -o comet.apk --id com.example.my_game " .. DETAILS)
    succeed("zipalign -c 4 comet.apk")
    local badging = succeed("aapt dump badging comet.apk 2>/dev/null")
    contains(badging, "package: name='com.example.my_game' versionCode='7' versionName='1.2.0'")
    contains(badging, "application-label:'" .. TITLE:gsub('[\\"]', "\\%0") .. "'")
    contains(badging, "launchable-activity: name='org.natiny.GameActivity'")
    local manifest = succeed("aapt dump xmltree comet.apk AndroidManifest.xml")
    assert(manifest:find("screenOrientation%S*=%(type 0x10%)0xb\n")) -- userLandscape
    assert(succeed("unzip -v comet.apk"):find("Stored[^\n]*resources.arsc"))

    succeed("unzip -q comet.apk -d apk && cp apk/lib/*/libmain.so apk/assets/player")
    equal(suite.read("apk/classes.dex"), "classes.dex")
    check_icon("apk/" .. badging:match("application%-icon%-640:'(.-)'"), 192)
    check_plays("apk/assets", "com.example.my_game")
end)

test("the debug key lasts, and a release key takes its place", function()
    write("plain/main.lua", "")
    ship("plain --platform android -o plain-out")
    equal(tool.list("plain-out"), "NOTICES.txt plain.apk")
    equal(select(2, certificate("plain-out/plain.apk")), select(2, certificate("comet.apk")))

    succeed("LC_ALL=C.UTF-8 keytool -genkeypair -keystore 'my key' -storepass 'pass word' "
        .. "-alias mine -keyalg EC -dname CN=Release 2>/dev/null")
    local words = "plain --platform android -o plain-out --force --keystore 'my key' "
    tool.fails(ship_command(words), 1, "needs its password")
    ship(words .. "--key-alias mine --key-pass 'pass word'")
    equal(certificate("plain-out/plain.apk"), "CN=Release")
end)

---Returns a property list as libplist writes it, with no white space between its tags.
local function read_properties(path)
    return (succeed("plistutil -f xml -i " .. path):gsub(">%s+<", "><"))
end

local ESCAPED = TITLE:gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" })

test("a Mac app has its properties and icons, and plays", function()
    local output = ship("comet --platform macos -o Comet.app --id com.example.my-game " .. DETAILS)
    contains(output, "the app is unsigned")
    succeed("plistutil -f bin -i Comet.app/Contents/Info.plist -o binary.plist")
    local properties = read_properties("binary.plist")
    contains(properties, "<key>CFBundleName</key><string>" .. ESCAPED .. "</string>")
    contains(properties, "<key>CFBundleVersion</key><string>7</string>")
    contains(properties, "<key>CFBundleIconFile</key><string>icon</string>")
    -- It complains of the small sizes, whose types are newer than it is.
    suite.run("icns2png -x -s 512x512 Comet.app/Contents/Resources/icon.icns")
    check_icon("icon_512x512x32.png", 512)
    succeed("test -x Comet.app/Contents/MacOS/game")
    succeed("cd Comet.app/Contents && tail -c +5 MacOS/game >Resources/player")
    check_plays("Comet.app/Contents/Resources", "com.example.my-game")
end)

test("an iOS app is signed with its profile's entitlements, and then archived", function()
    write("bin/security", '#!/bin/sh\necho "decoded $(cat "$4")" >"$6"')
    write("bin/plutil", '#!/bin/sh\necho "$2 of $(cat "$6")" >"$5.new" && mv "$5.new" "$5"')
    write("bin/codesign", '#!/bin/sh\necho "$3: $(cat "$5")" >"$6/signature"')
    write("my profile", "profile")
    succeed("chmod +x bin/*")
    ship("comet --platform ios -o ios --identity 'A: b' --profile 'my profile' " .. DETAILS)
    succeed("unzip -q ios/comet.ipa -d ipa && diff -r ios/comet.app ipa/Payload/comet.app")
    succeed("test -x ipa/Payload/comet.app/game && rm -r bin")
    equal(suite.read("ios/comet.app/signature"), "A: b: Entitlements of decoded profile\n")
    equal(suite.read("ios/comet.app/embedded.mobileprovision"), "profile")
    check_icon("ios/comet.app/Icon60@3x.png", 180)

    succeed("plistutil -f bin -i ios/comet.app/Info.plist -o binary.plist")
    local properties = read_properties("binary.plist")
    contains(properties, "<string>org.natiny.comet</string>")
    contains(properties, "<array><string>UIInterfaceOrientationLandscapeLeft</string>")
    suite.lacks(properties, "Portrait")
end)

test("a C game's files are loose, and an app's are listed along with its saves", function()
    write("reader.lua", [[
        local resource = require("natiny").resource
        assert(resource.save(resource.from_data("new"), "data/art/a.txt"))
        print(table.concat(resource.list("data/art"), " "))
        assert(resource.save(resource.from_data("changed"), "data/art/é.txt"))
        print(table.concat(resource.list("./data//art/"), " "))
        print(resource.get_data(resource.load("data/art/../art/é.txt")))
        print(resource.exists("data/main.lua"), resource.exists("data/Main.lua"))]])
    ship("comet --program natiny-lua-ios-arm64/natiny.ios --platform ios -o c.app")
    succeed(("cp %s c.app/player"):format(tool.player))
    equal(succeed('XDG_DATA_HOME="$PWD/private" c.app/player "$PWD/reader.lua"'),
        "a.txt é.txt\na.txt é.txt\nchanged\ntrue\tfalse\n")
    equal(suite.read("c.app/data/art/é.txt"), "art")
end)

test("what a manifest could not hold is refused", function()
    succeed("convert -size 3x2 xc:red wide.png")
    for words, message in pairs({
        ["--id game"] = "--id must be",
        ["--id com.1example"] = "--id must be",
        ["--id com.example."] = "--id must be",
        ["--id com.my_game"] = "--id must be",
        ["--id 'com.a</string>'"] = "--id must be",
        ["--title 'two\nlines'"] = "--title must be",
        ["--title '\255'"] = "--title must be",
        ["--version 1.2.3.4"] = "--version must be",
        ["--version v1"] = "--version must be",
        ["--build 0"] = "--build must be",
        ["--build 2100000001"] = "--build must be",
        ["--orientation up"] = "--orientation must be",
        ["--icon wide.png"] = "must be square",
        ["--icon comet/main.lua"] = "cannot be used",
        ["--identity me"] = "both --identity and --profile",
        ["--program comet/main.lua"] = "not one for ios",
    }) do
        refuses("ship comet --platform ios -o never " .. words, 1, message)
    end
    refuses("ship comet --platform android -o never --id com.my-game", 1, "--id must be")
    refuses("ship comet --platform macos -o never --identity me", 1, "codesign was not found")
    tool.fails(("PATH=/none ANDROID_HOME= %s ship comet --platform android -o never")
        :format(tool.player), 1, "cannot find the Android SDK")
end)

test("the newest of an SDK's build tools is used, by number and not by spelling", function()
    for _, version in ipairs({ "9.0.0", "35.0.10", "35.0.2" }) do
        write(("sdk/build-tools/%s/aapt2"):format(version), "#!/bin/sh\necho $0; exit 1\n")
    end
    write("sdk/build-tools/36.0.0/NOTICE", "This one has no tool.")
    write("sdk/platforms/android-35/android.jar", "")
    succeed("chmod +x sdk/build-tools/*/aapt2")
    local command = "ANDROID_HOME=sdk %s ship comet --platform android -o never"
    tool.fails(command:format(tool.player), 1, "35.0.10/aapt2 failed")
end)

suite.finish()
