// Whole games, from the bundles and through `natiny ship`, and what they weigh.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";

import { decode } from "./pictures.mjs";
import {
    BUILD,
    backendTest,
    hooks,
    native,
    pageTest,
    play,
    ROOT,
    scratch,
    site,
    writeGame,
} from "./rig.mjs";

const BUNDLE = join(BUILD, "dist/natiny-lua-web");

function ship(folder, out, ...options) {
    native("ship", folder, "-o", out, "--platform", BUNDLE, "--force", ...options);
    return `${site}/${out}/`;
}

for (const [what, stem, most] of [
    ["the Lua runtime", "natiny", 1.2e6],
    ["a C hello", "tests/web_hello", 400e3],
]) {
    test(`${what} is at most ${most} bytes after Brotli`, (context) => {
        const size = ["html", "js", "wasm"].reduce(
            (sum, ending) =>
                sum + brotliCompressSync(readFileSync(join(BUILD, `${stem}.${ending}`))).length,
            0,
        );
        context.diagnostic(`${size} bytes`);
        assert.ok(size <= most, `it is ${size}`);
    });
}

backendTest("a C game runs in Emscripten's own page", async (page, backend) => {
    if (backend === "opengl")
        await page.prepare(() => {
            delete Navigator.prototype.gpu;
        });
    await page.resize(1000, 900);
    await page.go(`${site}/build/tests/web_hello.html`);
    await page.shows("the background", [[500, 200, [18, 23, 33]]]);
});

pageTest("a C game is shipped", async (page) => {
    await page.go(ship(writeGame(""), "c", "--program", join(BUILD, "tests/web_hello.wasm")));
    await page.shows("the background", [[320, 20, [18, 23, 33]]]);
});

pageTest("the Lua bundle's own game runs", async (page) => {
    await page.go(`${site}/build/dist/natiny-lua-web/natiny.html`);
    await page.until(() => document.getElementById("loading").hidden);
    assert.deepEqual(page.complaints(), []);
});

pageTest(
    "a shipped game has a loading bar, its title as text, and errors on the page",
    async (page) => {
        const title = '</title><script>console.log("uncaught: ran")</script> & "é"';
        const folder = writeGame('print((require("part")))\nerror("<i>gone wrong")', {
            "part.lua": "return 'unpacked'",
        });
        copyFileSync(
            join(ROOT, "examples/starfall/sprites/ship.png"),
            join(scratch, folder, "data/icon.png"),
        );
        const url = ship(folder, "shipped", "--title", title, "--passphrase", "secret");
        assert.deepEqual(
            execFileSync("unzip", ["-Z1", join(scratch, "shipped.zip")], { encoding: "utf8" })
                .split("\n")
                .filter((name) => name && !name.endsWith("/")),
            [
                "NOTICES.txt",
                "data/0000.pack",
                "data/index.pack",
                "icon.png",
                "index.html",
                "natiny.js",
                "natiny.wasm",
            ],
        );

        let release;
        hooks.set(
            "/shipped/data/0000.pack",
            () =>
                new Promise((resolve) => {
                    release = resolve;
                }),
        );
        page.mayFail = true;
        await page.go(url);
        await page.until(() => document.querySelector("progress").position > 0.9);
        assert.deepEqual(await page.run(() => [document.title, document.body.innerText.trim()]), [
            title,
            title,
        ]);
        release();
        await page.line("unpacked");
        await page.until(() => document.body.innerText.includes("main.lua:2: <i>gone wrong"));
        assert.deepEqual(page.complaints(), ["natiny: /shipped/data/main.lua:2: <i>gone wrong"]);

        hooks.set("/shipped/data/0000.pack", () => 500);
        await page.go(url);
        await page.until(() =>
            document.body.innerText.includes("0000.pack: the server answered 500"),
        );
    },
);

// ---- Starfall is judged by what is on the screen. It draws in 960 by 540 units.

const SCALE = 0.5;

/** Returns the x of each pixel in a rectangle that passes a check, in order. */
function find(picture, [left, top, right, bottom], check) {
    const found = [];
    for (let x = left; x < right; x += 1 / SCALE)
        for (let y = top; y < bottom; y += 1 / SCALE)
            if (check(...picture.at(x * SCALE, y * SCALE))) found.push(x);
    return found;
}

const isHeading = (found, width) => found.length > 300 && found.at(-50) - found[50] > width;
const isGold = (r, g, b) => r > 235 && g > 150 && g < 235 && b < 120;
const showsTitle = (picture) => isHeading(find(picture, [160, 140, 800, 240], isGold), 400);
const showsGameOver = (picture) =>
    isHeading(
        find(
            picture,
            [250, 154, 710, 214],
            (r, g, b) => r === 255 && Math.abs(g - 64) + Math.abs(b - 89) < 5,
        ),
        250,
    );

function findShip(picture) {
    const wings = find(
        picture,
        [0, 464, 960, 500],
        (r, g, b) => b > 170 && r < b / 4 && g > b / 4 && g < b / 2,
    );
    return wings.length > 10 ? wings[wings.length >> 1] : 480;
}

function scoreWidth(picture) {
    const ink = find(picture, [20, 34, 150, 54], (...color) => Math.min(...color) > 150);
    return ink[0] < 36 ? ink.at(-1) - ink[0] : 0;
}

backendTest("Starfall, once shipped, is played with keys", async (page, backend) => {
    const look = async () => decode(await page.screenshot());

    /** Holds a key until a check passes. On a slow machine the ship may be lost first. */
    async function hold(code, what, check) {
        await page.key("keyDown", code);
        await page.patiently(what, async () => {
            const picture = await look();
            if (showsGameOver(picture)) await page.press("Enter");
            return !showsGameOver(picture) && check(picture);
        });
        await page.key("keyUp", code);
    }

    await page.resize(960 * SCALE, 540 * SCALE);
    await page.go(`${ship(join(ROOT, "examples/starfall"), "starfall")}?backend=${backend}`);
    await page.patiently("the title", async () => showsTitle(await look()));
    await hold("Enter", "a new game", (picture) => !showsTitle(picture) && scoreWidth(picture) > 0);
    await hold("ArrowLeft", "the ship to fly left", (picture) => findShip(picture) < 330);
    await hold("ArrowRight", "the ship to fly right", (picture) => findShip(picture) > 630);
    await hold("Space", "a score of two digits", (picture) => scoreWidth(picture) > 18);
    assert.deepEqual(page.complaints(), []);
});

pageTest("physics gives the same bits as it does natively", async (page) => {
    const folder = await play(
        page,
        `
        local physics, entity, crates, bits = natiny.physics, natiny.entity, {}, {}
        assert(natiny.backend.init(natiny.backend.NONE))
        assert(physics.init())
        physics.plane(50)
        for i = 1, 60 do
            crates[i] = i % 3 == 0 and physics.sphere(0.5) or physics.cube(1)
            entity.set_position(crates[i], entity.SPACE_WORLD, i % 4 * 0.7, i * 0.6, i % 3 * 0.4)
        end
        physics.step(180)
        for i, crate in ipairs(crates) do
            local x, y, z = entity.get_position(crate, entity.SPACE_WORLD)
            bits[i] = ("%x,%x,%x"):format(string.unpack("I4I4I4", string.pack("fff", x, y, z)))
        end
        print("rest " .. table.concat(bits, " "))`,
    );
    assert.equal(await page.line(/^rest /), native("--headless", folder).trim());
});
