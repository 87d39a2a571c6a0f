// Drives headless Chromium through the DevTools protocol, over a pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { decode } from "./pictures.mjs";

const FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
    "--disable-dev-shm-usage",
    "--autoplay-policy=document-user-activation-required",
    "--mute-audio",
    "--disable-audio-output",
    // Software drivers for both WebGPU and WebGL 2. They are slow, which must not pass for a hang.
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--disable-gpu-watchdog",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** Only a failure waits this long, in milliseconds. */
const PATIENCE = Number(process.env.NATINY_PATIENCE ?? 180_000);

/** Asks until the answer is truthy, and returns it. */
export async function until(what, ask) {
    for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(30)) {
        const answer = await ask();
        if (answer) return answer;
    }
    throw new Error(`gave up waiting for ${what}`);
}

class Page {
    /** All that it has printed to the console. */
    lines = [];
    seen = 0;

    constructor(browser, session, target) {
        Object.assign(this, { browser, session, target });
    }

    send(method, params) {
        return this.browser.send(method, params, this.session);
    }

    hear(method, params) {
        if (method === "Runtime.consoleAPICalled")
            this.lines.push(params.args.map((value) => value.value ?? value.description).join(" "));
        if (method === "Runtime.exceptionThrown")
            this.lines.push(`uncaught: ${params.exceptionDetails.exception?.description}`);
        if (method === "Inspector.targetCrashed") this.lines.push("uncaught: the page has crashed");
    }

    /** Runs a function in the page, as no gesture of the user's, and returns its result. */
    async run(code, ...values) {
        const expression = `(${code})(...${JSON.stringify(values)})`;
        const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
            expression,
            awaitPromise: true,
            returnByValue: true,
        });
        if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
        return result.value;
    }

    /** Has a function run in each document from now on, before the document's own scripts. */
    prepare(code, ...values) {
        const source = `(${code})(...${JSON.stringify(values)})`;
        return this.send("Page.addScriptToEvaluateOnNewDocument", { source });
    }

    async go(url) {
        await this.send("Page.navigate", { url: "about:blank" });
        await this.send("Page.navigate", { url });
        await this.until(() => document.readyState === "complete" && location.protocol === "http:");
    }

    /** Like the plain `until`, but gives up as soon as the game has failed. */
    async patiently(what, ask) {
        try {
            return await until(what, async () => {
                const failure = this.lines
                    .slice(this.seen)
                    .find((line) => /^(uncaught|natiny): /.test(line));
                const answer = await ask();
                if (!answer && failure && !this.mayFail)
                    throw new Error(`a failure came before ${what}`);
                return answer;
            });
        } catch (failure) {
            throw new Error(
                `${failure.message}; the page said:\n${this.lines.slice(-40).join("\n")}`,
                { cause: failure },
            );
        }
    }

    until(code, ...values) {
        return this.patiently(String(code), () => this.run(code, ...values));
    }

    /** Waits for a line after the one that was last waited for, and returns it. */
    async line(wanted) {
        const matches = (line) => (wanted.test ? wanted.test(line) : line === wanted);
        this.seen = await this.patiently(
            `the line ${wanted}`,
            () => this.lines.findIndex((line, i) => i >= this.seen && matches(line)) + 1,
        );
        return this.lines[this.seen - 1];
    }

    /** What the engine has logged, and errors that nothing caught. */
    complaints() {
        return this.lines.filter((line) => /^(\[natiny\]|natiny:|uncaught:)/.test(line));
    }

    resize(width, height, deviceScaleFactor = 1) {
        return this.send("Emulation.setDeviceMetricsOverride", {
            width,
            height,
            deviceScaleFactor,
            mobile: false,
        });
    }

    key(type, code, key = code, more = {}) {
        const text = type === "keyDown" && [...key].length === 1 ? key : undefined;
        return this.send("Input.dispatchKeyEvent", { type, code, key, text, ...more });
    }

    async press(code, key, more) {
        await this.key("keyDown", code, key, more);
        await this.key("keyUp", code, key, more);
    }

    mouse(type, x, y, more = {}) {
        return this.send("Input.dispatchMouseEvent", { type, x, y, ...more });
    }

    async click(x, y, button = "left") {
        await this.mouse("mouseMoved", x, y);
        await this.mouse("mousePressed", x, y, { button, clickCount: 1 });
        await this.mouse("mouseReleased", x, y, { button, clickCount: 1 });
    }

    async clickOn(selector) {
        await this.click(
            ...(await this.run((wanted) => {
                const { x, y, width, height } = document
                    .querySelector(wanted)
                    .getBoundingClientRect();
                return [x + width / 2, y + height / 2];
            }, selector)),
        );
    }

    /** Returns the screen as a PNG. */
    async screenshot() {
        return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
    }

    /** Waits until each [x, y, [r, g, b]] is on the screen. */
    shows(what, spots) {
        return this.patiently(what, async () => {
            const picture = decode(await this.screenshot());
            return spots.every(([x, y, color]) => picture.at(x, y).join() === color.join());
        });
    }

    close() {
        return this.browser.send("Target.closeTarget", { targetId: this.target });
    }
}

export class Browser {
    lastId = 0;
    waiting = new Map();
    pages = new Map();

    constructor() {
        this.profile = mkdtempSync(join(tmpdir(), "natiny-chromium-"));
        this.process = spawn(
            process.env.CHROMIUM ?? "chromium",
            [...FLAGS, `--user-data-dir=${this.profile}`],
            { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] },
        );
        this.exited = once(this.process, "exit");
        this.exited.then(() =>
            this.waiting.forEach(({ reject }) => reject(new Error("Chromium has ended"))),
        );

        let rest = "";
        this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
            const messages = (rest + text).split("\0");
            rest = messages.pop();
            messages.forEach((message) => this.receive(JSON.parse(message)));
        });
    }

    receive({ id, result, error, sessionId, method, params }) {
        const call = this.waiting.get(id);
        this.waiting.delete(id);
        if (!call) this.pages.get(sessionId)?.hear(method, params);
        else if (error) call.reject(new Error(`${call.method}: ${error.message}`));
        else call.resolve(result);
    }

    send(method, params = {}, sessionId = undefined) {
        const id = ++this.lastId;
        this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
        return new Promise((resolve, reject) => {
            this.waiting.set(id, { method, resolve, reject });
            setTimeout(() => reject(new Error(`${method} was not answered`)), PATIENCE).unref();
        });
    }

    async newPage() {
        const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
        const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
        const page = new Page(this, sessionId, targetId);
        this.pages.set(sessionId, page);
        await Promise.all([
            page.send("Runtime.enable"),
            page.send("Page.enable"),
            page.resize(640, 480),
        ]);
        return page;
    }

    async close() {
        await this.send("Browser.close").catch(() => {}); // It may end before it answers.
        await this.exited;
        rmSync(this.profile, { recursive: true, force: true, maxRetries: 20 });
    }
}
