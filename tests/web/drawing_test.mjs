// Both backends draw what the native ones draw.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { decode, difference } from "./pictures.mjs";
import { backendTest, native, pageTest, play, ROOT, runPlayer, scratch, site } from "./rig.mjs";

backendTest("every case of the NSL corpus gives its numbers", async (page, backend) => {
    writeFileSync(
        join(scratch, "corpus.html"),
        `<!DOCTYPE html><body><script>
        Module = { arguments: ["${backend === "webgpu" ? "wgsl" : "glsl-es"}"] };
    </script><script src="/build/tests/nsl_gpu_test.js"></script>`,
    );
    await page.go(`${site}/corpus.html`);
    assert.match(await page.line(/PASSED/), / 2 test/, page.lines.join("\n"));
    assert.deepEqual(page.complaints(), []);
});

const nativePictures = new Map();

function drawNatively(example, words) {
    if (!nativePictures.has(example)) {
        native(
            "--headless",
            "--frames",
            "2",
            "--fixed-dt",
            "0.1",
            "--seed",
            "1",
            "--screenshot",
            "native.png",
            join(ROOT, "examples", example),
            ...words,
        );
        nativePictures.set(example, decode(readFileSync(join(scratch, "native.png"))));
    }
    return nativePictures.get(example);
}

for (const [example, ...words] of [
    ["courtyard", "--low"],
    ["starfall"],
    ["bloom"],
    ["deferred"],
    ["viewer"],
]) {
    backendTest(`the example ${example} looks as it does natively`, async (page, backend) => {
        const expected = drawNatively(example, words);
        await page.resize(expected.width, expected.height);
        await runPlayer(page, [`/examples/${example}/main.lua`, ...words], {
            NATINY_BACKEND: backend,
            NATINY_FRAMES: "2",
            NATINY_FIXED_DT: "0.1",
            NATINY_SEED: "1",
            NATINY_VALIDATE: "1",
        });
        await page.line("exit 0");
        assert.deepEqual(page.complaints(), []);
        // Drivers differ on the pixels at edges, and a little in how they filter.
        const share = difference(expected, decode(await page.screenshot()), 24);
        assert.ok(share < 0.02, `${(100 * share).toFixed(1)}% of the pixels differ`);
    });
}

const NAME_BACKEND = `
    assert(natiny.backend.init(), natiny.get_error())
    print(natiny.backend.get_name(natiny.backend.get_current()))`;

function removeWebgpu() {
    delete Navigator.prototype.gpu;
}

pageTest("AUTO is WebGPU", async (page) => {
    await play(page, NAME_BACKEND);
    await page.line("WebGPU");
});

pageTest("without WebGPU, AUTO says why and is WebGL 2", async (page) => {
    await page.prepare(removeWebgpu);
    await play(page, NAME_BACKEND);
    await page.line(/WebGPU cannot start: this browser lacks it; trying OpenGL/);
    await page.line("OpenGL");
});

pageTest("with neither, the page says so", async (page) => {
    page.mayFail = true;
    await page.prepare(removeWebgpu);
    await page.prepare(() => {
        HTMLCanvasElement.prototype.getContext = () => null;
    });
    await play(page, NAME_BACKEND);
    await page.until(() => document.body.innerText.includes("needs WebGPU or WebGL 2"));
});

/** Draws a texture, a mesh and text. Each key press makes a texture of another colour. */
const SCENE = `
    assert(natiny.backend.init())
    local window = natiny.window.create("scene", 640, 480)
    local function make_texture(r, g, b)
        local image = natiny.image.create(1, 1)
        natiny.image.set_pixel(image, 0, 0, r, g, b, 1)
        return natiny.texture.from_image(image)
    end
    local old, new = make_texture(1, 0, 0), nil
    local camera, cube = natiny.camera.create(), natiny.mesh.cube(1, 1, 1, 1)
    natiny.entity.set_position(camera, natiny.entity.SPACE_WORLD, 0, 0, 4)
    natiny.backend.loop(function()
        if natiny.input.get_key_pressed(natiny.input.KEY_N) then
            new = make_texture(0, 0, 1)
            print("made")
        end
        natiny.window.bind(window, function()
            natiny.render.clear(0, 1, 0, 1)
            natiny.camera.bind(camera, function() natiny.render.mesh(cube) end)
            natiny.render.texture(old, 0, 0, 100, 100)
            if new then natiny.render.texture(new, 100, 0, 100, 100) end
        end)
    end)`;

backendTest("a game outlives its device", async (page, backend) => {
    await play(page, SCENE, { backend });
    const spots = [
        [50, 50, [255, 0, 0]],
        [600, 400, [0, 255, 0]],
        [320, 240, [255, 255, 255]],
    ];
    await page.shows("the scene", spots);

    await page.run(() => {
        const canvas = document.querySelector("canvas");
        window.loser = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
        if (!window.loser) return canvas.getContext("webgpu").getConfiguration().device.destroy();
        window.loser.loseContext();
        return new Promise((resolve) =>
            canvas.addEventListener("webglcontextlost", () => resolve()),
        );
    });
    await page.press("KeyN", "n");
    await page.line("made");
    await page.run(() => window.loser?.restoreContext());
    await page.shows("the scene again", [...spots, [150, 50, [0, 0, 255]]]);
    assert.deepEqual(
        page.complaints().map((line) => /device was lost and is back/.test(line)),
        [true],
    );
});
