// The picture tests of tests/api pass in a browser.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { backendTest, ROOT, runPlayer } from "./rig.mjs";

const GPU_COMPLAINT = /WebGPU error|OpenGL error|a frame was lost|^uncaught/;

// These check pixels against the same numbers as they do on Vulkan and OpenGL.
for (const script of readdirSync(join(ROOT, "tests/api")).filter((name) =>
    name.endsWith("_test.lua"),
)) {
    backendTest(`api/${script} passes`, async (page, backend) => {
        await runPlayer(page, ["/tests/api/in_browser.lua", script], {
            NATINY_BACKEND: backend,
            NATINY_HEADLESS: "1",
            NATINY_VALIDATE: "1",
        });
        const exit = await page.line(/^exit /);
        assert.equal(
            exit,
            "exit 0",
            page.lines.filter((line) => !line.startsWith("[natiny]")).join("\n"),
        );
        assert.deepEqual(
            page.lines.filter((line) => GPU_COMPLAINT.test(line)),
            [],
        );
    });
}
