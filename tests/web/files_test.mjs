// Files come over HTTP, and what a game writes outlasts the page.
import assert from "node:assert/strict";
import { join } from "node:path";

import { hooks, native, pageTest, play, scratch, site, writeGame } from "./rig.mjs";

pageTest("loads, require and io read from the server, and say why they cannot", async (page) => {
    const folder = writeGame(
        `
        local resource = natiny.resource
        print(require("parts.answer"), resource.get_data(resource.load("data/a #1?%.txt")))
        print(io.lines("data/a #1?%.txt")(), dofile("data/parts/answer.lua"), io.open("absent"))
        print(resource.exists("absent.png"), pcall(resource.load, "absent.png"))
        print(pcall(resource.load, "busy.txt"))
        print(resource.get_data(resource.load("busy.txt")))`,
        { "parts/answer.lua": "return 42", "a #1?%.txt": "odd", "busy.txt": "at last" },
    );
    const statuses = [503];
    hooks.set(`/${folder}/data/busy.txt`, () => statuses.pop());
    await page.go(`${site}/${folder}/natiny.html`);
    await page.line("42\todd");
    await page.line(/^odd\t42\tnil\tabsent: No such file/);
    await page.line(/^false\tfalse\t.*"absent.png" was not found/);
    await page.line(/^false\t.*busy.txt.*the server answered 503/);
    await page.line("at last");
});

pageTest(
    "frames go on during asynchronous loads, which run together and end in order",
    async (page) => {
        const folder = writeGame(
            `
        assert(natiny.backend.init())
        for _, name in ipairs({ "slow", "quick", "absent" }) do
            natiny.resource.load_async(name, function(file)
                print(name, file and natiny.resource.get_data(file))
            end)
        end
        local frames = 0
        natiny.backend.loop(function()
            frames = frames + 1
            if frames == 10 then print("ten frames") end
        end)`,
            { slow: "first", quick: "second" },
        );
        const quickWasAsked = new Promise((resolve) => hooks.set(`/${folder}/data/quick`, resolve));
        let release;
        const released = new Promise((resolve) => {
            release = resolve;
        });
        hooks.set(`/${folder}/data/slow`, () => released);

        await page.go(`${site}/${folder}/natiny.html`);
        await page.line("ten frames");
        await quickWasAsked;
        release();
        await page.line("slow\tfirst");
        await page.line("quick\tsecond");
        await page.line("absent\tnil");
    },
);

pageTest("an encrypted pack on the server is mounted", async (page) => {
    const folder = writeGame(`
        assert(natiny.resource.mount("extra", "secret"))
        print(require("bonus"), table.concat(natiny.resource.list("levels"), " "))`);
    const source = writeGame("", { "bonus.lua": "return 7", "levels/1": "", "levels/2": "" });
    native(
        "pack",
        join(source, "data"),
        "-o",
        join(scratch, folder, "extra"),
        "--passphrase",
        "secret",
    );
    await page.go(`${site}/${folder}/natiny.html`);
    await page.line("7\t1 2");
});

pageTest("saves of every kind survive a reload", async (page) => {
    await play(
        page,
        `
        local save, resource = natiny.save, natiny.resource
        save.set_game("données 日本")
        local count = save.exists("slots/1") and save.read("slots/1").count or 0
        local old = resource.get_data(resource.load("note.txt"))
        local log = assert(io.open("log.txt", "a+"))
        local logged = log:read("a")
        local had = save.exists("once")

        assert(save.write("slots/1", { count = count + 1 }))
        assert(resource.save(resource.from_data(old .. "!"), "note.txt"))
        assert(log:write(count)):close()
        assert(had and save.remove("once") or save.write("once", ""))
        print(count, old, logged, had, table.concat(save.list("slots"), " "))`,
        { files: { "note.txt": "hi" } },
    );
    await page.line("0\thi\t\tfalse\t1");
    await page.send("Page.reload");
    await page.line("1\thi!\t0\ttrue\t1");
    await page.send("Page.reload");
    await page.line("2\thi!!\t01\tfalse\t1");
    assert.deepEqual(page.complaints(), []);
});

pageTest(
    "a save that the browser refuses fails with the reason, and the old one is whole",
    async (page) => {
        await page.prepare(() => {
            const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = function (bytes, path) {
                const request = put.call(this, bytes, path);
                if (bytes.length > 1000) this.transaction.abort();
                return request;
            };
        });
        await play(
            page,
            `
        natiny.save.set_game("full")
        natiny.save.write("slot", "old")
        local succeeded, saved = pcall(natiny.save.write, "slot", ("new"):rep(1000))
        print(succeeded and saved, natiny.save.read("slot"))`,
        );
        await page.line(/cannot write .*slot": the browser refused/);
        await page.line("false\told");
    },
);

pageTest("a load can wait deep in calls, in a coroutine and in an error handler", async (page) => {
    await play(
        page,
        `
        local function read(name) return natiny.resource.get_data(natiny.resource.load(name)) end
        local function descend(depth)
            if depth == 0 then return read("a") end
            return select(2, assert(pcall(descend, depth - 1)))
        end
        print(descend(180), coroutine.wrap(function() coroutine.yield(read("a")) end)())
        print(xpcall(natiny.render.rectangle, function() return read("a") end, {}))
        print(pcall(descend, 1000))`,
        { files: { a: "here" } },
    );
    await page.line("here\there");
    await page.line("false\there");
    await page.line(/^false\t.*overflow/);
});
