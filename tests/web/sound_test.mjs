// Sound waits for a gesture, comes back after an interruption, and has no gap at a load.
import assert from "node:assert/strict";

import { pageTest, play } from "./rig.mjs";

/** Loops a steady level. L loads 1 MB, and works on it for half a second by the sound's clock. */
const MUSIC = `
    assert(natiny.backend.init())
    natiny.window.create("music", 64, 64)
    assert(natiny.audio.init())
    local wave = string.pack("<c4I4c8I4I2I2I4I4I2I2c4I4", "RIFF", 9636, "WAVEfmt ", 16, 1, 1, 48000, 96000, 2, 16,
        "data", 9600) .. string.pack("<i2", 8192):rep(4800)
    local source = natiny.audio.play(natiny.clip.load_streamed(natiny.resource.from_data(wave)))
    natiny.audio.source_set_loop(source, true)
    local frames = 0
    natiny.backend.loop(function()
        frames = frames + 1
        if frames % 5 == 0 then print("running") end
        if natiny.input.get_key_pressed(natiny.input.KEY_L) then
            natiny.resource.load("level")
            print("decoding")
        end
    end)`;

/**
 * Stops the context's clock, so that the test moves it and no stall of the machine matters. Notes
 * the start, the length and the last sample of each buffer that is played.
 */
function listen() {
    window.clock = 0;
    window.played = [];
    Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => window.clock });
    AudioBufferSourceNode.prototype.start = function (time) {
        window.context = this.context;
        const { length } = this.buffer;
        window.played.push([
            Math.round(time * 48000),
            length,
            this.buffer.getChannelData(1)[length - 1],
        ]);
    };
    const { log } = console;
    console.log = (line) => {
        if (line === "decoding") window.clock += 0.5;
        log(line);
    };
}

const isQueued = () => window.played.length > 0 && window.played.at(-1)[0] / 48000 > window.clock;

pageTest("music starts at the first click, has no gap at a load, and comes back", async (page) => {
    await page.prepare(listen);
    await play(page, MUSIC, { files: { level: Buffer.alloc(1e6) } });
    await page.line("running");
    assert.deepEqual(await page.run(() => window.played), []);

    await page.click(320, 240);
    await page.until(isQueued);
    await page.press("KeyL", "l");
    await page.line("decoding");
    await page.until(isQueued);
    const played = await page.run(() => window.played);
    assert.ok(played.length * 1024 > 24000);
    played.slice(1).forEach(([start, , level], i) => {
        assert.equal(start, played[i][0] + played[i][1]);
        assert.ok(Math.abs(level - 0.25) < 1e-3, `buffer ${i} ends at ${level}`);
    });

    await page.run(async () => {
        await window.context.suspend();
        window.clock += 10;
        console.log("suspended");
    });
    await page.line("suspended");
    await page.line("running");
    assert.ok(!(await page.run(isQueued)));
    await page.click(320, 240);
    await page.until(isQueued);
    assert.deepEqual(page.complaints(), []);
});
