// The sandbox runs its examples and what is typed into it, points at mistakes, and shares by link.
import assert from "node:assert/strict";

import { backendTest, browser, pageTest, site } from "./rig.mjs";

const SANDBOX = `${site}/build/sandbox/`;

const logHas = (text) => document.getElementById("log").innerText.includes(text);
const statusHas = (text) => document.getElementById("status").value.includes(text);
const editorHas = (text) => document.querySelector("textarea").value.includes(text);

function isRunning(title) {
    const game = document.querySelector("iframe")?.contentDocument;
    return (
        game?.title === title &&
        game.getElementById("loading").hidden &&
        game.getElementById("failure").hidden
    );
}

async function open(page, ending = "") {
    await page.resize(1000, 600);
    await page.go(SANDBOX + ending);
    await page.until(editorHas, "natiny");
}

async function type(page, text) {
    await page.clickOn("textarea");
    await page.run(() => document.querySelector("textarea").select());
    await page.send("Input.insertText", { text });
}

function choose(page, id, value) {
    return page.run(
        (menu, wanted) => {
            Object.assign(document.getElementById(menu), { value: wanted }).dispatchEvent(
                new Event("change"),
            );
        },
        id,
        value,
    );
}

const forgetDrafts = () => location.protocol === "http:" && localStorage.clear();

backendTest("the sandbox runs code that was edited", async (page, backend) => {
    await page.prepare(forgetDrafts);
    await open(page, `?backend=${backend}`);
    await page.until(isRunning, "Hello, Natiny");
    await type(
        page,
        `local natiny = require("natiny")
        assert(natiny.backend.init())
        local window = natiny.window.create("mine", 800, 600)
        print("<b>" .. natiny.backend.get_name(natiny.backend.get_current()):lower())
        natiny.backend.loop(function()
            natiny.window.bind(window, function() natiny.render.clear(1, 0, 1, 1) end)
        end)`,
    );
    await page.clickOn("#run");
    await page.until(logHas, `<b>${backend}`);
    await page.shows("the game", [[750, 250, [255, 0, 255]]]);
});

pageTest("the sandbox points at the line of a mistake, in another file too", async (page) => {
    const faultyLine = () =>
        [...document.querySelector("pre").children].findIndex((line) => line.className) + 1;
    page.mayFail = true;
    await page.prepare(forgetDrafts);
    await open(page);
    await type(page, "local a = 1\n\nlocal b = = 2\n");
    await page.press("Enter", "Enter", { modifiers: 2 });
    await page.until(logHas, "main.lua:3:");
    assert.equal(await page.until(faultyLine), 3);

    await choose(page, "example", "starfall");
    await page.until(editorHas, "Starfall, an arcade");
    await page.clickOn("#stop");
    await choose(page, "file", "examples/starfall/sky.lua");
    await page.until(
        () => !document.querySelector("textarea").value.includes("Starfall, an arcade"),
    );
    await type(page, '\nerror("no sky")');
    await choose(page, "file", "examples/starfall/main.lua");
    await page.clickOn("#run");
    await page.until(logHas, "sky.lua:2: no sky");
    await page.until(editorHas, "no sky");
    assert.equal(await page.until(faultyLine), 2);
});

pageTest("a link carries the code, which waits for Run", async (page) => {
    await page.prepare(forgetDrafts);
    await open(page);
    await type(page, 'print("natiny 日本 " .. 6 * 7)');
    await page.clickOn("#share");
    await page.until(statusHas, "The link is");
    const other = await browser.newPage();
    try {
        await open(other, await page.run(() => location.hash));
        await other.until(statusHas, "Press Run");
        assert.equal(await other.run(() => document.querySelector("iframe")), null);
        await other.clickOn("#run");
        await other.until(logHas, "natiny 日本 42");
    } finally {
        await other.close();
    }
});

pageTest("a link of version 1 opens, and a damaged one says so", async (page) => {
    const link =
        "#1.eJyrVkqtSMwtyElVslLKSM3JyVfSUUpNySwpVrKqhkkV64Nl9HMTM_P0ckoTgUoLijLzSjTU8xJLMvMq1TWVamsBrowZfQ";
    await open(page, link);
    await page.until(editorHas, "print('natiny')");
    await open(page, link.slice(0, -9));
    await page.until(statusHas, "The link cannot be opened");
});
