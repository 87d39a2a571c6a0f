// What the browser's tests share: a plain static server on localhost, a browser, and games to open.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join, normalize } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { Browser } from "./browser.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = join(ROOT, "build/web");
export const BACKENDS = ["webgpu", "opengl"];
export const scratch = mkdtempSync(join(tmpdir(), "natiny web "));

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** From the start of a URL's path to the folder that it stands for. The longest wins. */
export const folders = new Map([
    ["/", scratch],
    ["/build/", BUILD],
    ["/tests/", join(ROOT, "tests")],
    ["/examples/", join(ROOT, "examples")],
    ["/usr/share/fonts/", "/usr/share/fonts"],
]);

/** From a URL's path to a function that runs before it is served. It may return a status. */
export const hooks = new Map();

/** Lists a folder as `python3 -m http.server` does. Like most hosts, the others are not listed. */
async function list(path, response) {
    if (!path.endsWith("/")) return response.writeHead(301, { Location: `${path}/` }).end();
    const links = (await readdir(join(ROOT, path))).map((name) => `<a href="${name}">${name}</a>`);
    return response.writeHead(200, { "Content-Type": "text/html" }).end(links.join(""));
}

async function serve(request, response) {
    const path = normalize(decodeURIComponent(request.url.split("?")[0]));
    if (/^\/tests\/api\/?$/.test(path)) return list(path, response);
    const status = await hooks.get(path)?.();
    const [prefix] = [...folders.keys()]
        .filter((start) => path.startsWith(start))
        .sort()
        .slice(-1);
    const name = path.endsWith("/") ? `${path}index.html` : path;
    const bytes = status
        ? null
        : await readFile(join(folders.get(prefix), name.slice(prefix.length)))
              // Every folder seems to hold the runtime, unless it has its own.
              .catch(() => readFile(join(BUILD, /\/(natiny\.\w+)$/.exec(path)?.[1] ?? "")))
              .catch(() => null);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(status ?? (bytes ? 200 : 404), { "Content-Type": type }).end(bytes);
}

const server = createServer(serve).listen(0, "127.0.0.1");
await once(server, "listening");
export const site = `http://127.0.0.1:${server.address().port}`;
export const browser = new Browser();

after(async () => {
    await browser.close();
    server.closeAllConnections();
    server.close();
    rmSync(scratch, { recursive: true });
});

/** A test that gets a tab of its own. */
export function pageTest(name, body) {
    test(name, async () => {
        const page = await browser.newPage();
        try {
            await body(page);
        } finally {
            await page.close();
        }
    });
}

export function backendTest(name, body) {
    for (const backend of BACKENDS)
        pageTest(`${name}, on ${backend}`, (page) => body(page, backend));
}

/** Runs the native player, and returns what it prints. */
export function native(...words) {
    return execFileSync(join(ROOT, "build/natiny"), words, {
        cwd: scratch,
        encoding: "utf8",
        stdio: "pipe",
    });
}

let gameCount = 0;

/** Writes a game whose main.lua has `natiny` at hand, and returns its folder's name. */
export function writeGame(script, files = {}) {
    const folder = `game ${++gameCount} é`;
    const all = { "main.lua": `local natiny = require("natiny") ${script}`, ...files };
    for (const [name, contents] of Object.entries(all)) {
        const path = join(scratch, folder, "data", name);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, contents);
    }
    return folder;
}

/** Opens a game as the Lua bundle runs it. */
export async function play(page, script, { backend = "auto", files } = {}) {
    const folder = writeGame(script, files);
    await page.go(`${site}/${folder}/natiny.html?backend=${backend}&validate=1`);
    return folder;
}

/** Runs the player with these words and variables, and has it print "exit" and its status. */
export async function runPlayer(page, words, environment, url = "/build/natiny.html") {
    await page.prepare(
        (settings) => {
            window.natinyGame = { ...settings, onExit: (status) => console.log(`exit ${status}`) };
        },
        { arguments: words, environment, forgetful: true },
    );
    await page.go(site + url);
}
