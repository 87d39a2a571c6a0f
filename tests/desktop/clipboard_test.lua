-- The clipboard, shared with other X clients that may be slow, or may copy at the same time.

local natiny = require("natiny")
local desktop = require("desktop")
local support = require("support")
local test, equal, run, await = support.test, support.equal, desktop.run, desktop.await
local input = natiny.input

desktop.open("clipboard", 200, 100)

---Has another program copy a text while no frames run, and returns that program's process id.
local function copy_elsewhere(text)
    support.write("copied", text)
    local id = run("xclip -quiet -selection clipboard copied >xclip.log 2>&1 & echo $!")
    run("until timeout 0.2 xclip -o -selection clipboard | cmp -s copied; do sleep 0.01; done")
    return math.tointeger(tonumber(id))
end

---Returns what another program gets by pasting, which is answered only while frames run.
local function paste_elsewhere()
    desktop.frames(2)
    run("rm -f pasted; (xclip -o -selection clipboard >part; mv part pasted) >/dev/null 2>&1 &")
    await("a paste", function()
        return support.run("test -f pasted") == 0
    end)
    return support.read("pasted")
end

test("text goes both ways", function()
    copy_elsewhere("their ç")
    equal(input.get_clipboard(), "their ç")
    equal(input.set_clipboard("our\n日本"), true)
    equal(paste_elsewhere(), "our\n日本")
end)

test("a copy outlasts late word from the former owner", function()
    local owner = copy_elsewhere("slow")
    run("kill -STOP %d", owner)
    desktop.frames(2)
    input.set_clipboard("ours")
    run("kill -CONT %d", owner)
    await("its end", function()
        return support.run(("grep -qs '^State:.[^Z]' /proc/%d/status"):format(owner)) ~= 0
    end)
    equal(paste_elsewhere(), "ours")
end)

test("a copy outlasts the loss of an earlier one in the same frame", function()
    input.set_clipboard("first")
    desktop.frames(2)
    copy_elsewhere("between")
    input.set_clipboard("second")
    equal(paste_elsewhere(), "second")
    equal(input.get_clipboard(), "second")
end)

test("a paste waits for a slow owner's text", function()
    copy_elsewhere("old")
    equal(input.get_clipboard(), "old")
    local owner = copy_elsewhere("new")
    run("kill -STOP %d", owner)
    desktop.frames(2)
    run("kill -CONT %d", owner)
    equal(input.get_clipboard(), "new")
end)

support.finish()
