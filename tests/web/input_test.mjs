// The canvas behaves as a window, and the page's events reach the game.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { backendTest, browser, pageTest, play, scratch, site, writeGame } from "./rig.mjs";

/** Prints each event, and the window's size and state as they change. `on[key]` runs at a press. */
function reporter(handlers = "") {
    return `
        local input = natiny.input
        assert(natiny.backend.init())
        local window = natiny.window.create("events", 400, 300)
        local names, on, last, frames = {}, {}, nil, 0
        for name, value in pairs(natiny.event) do names[value] = name end
        natiny.gamepad.get_count()
        ${handlers}
        natiny.backend.loop(function()
            for i = 0, natiny.event.get_count() - 1 do
                local e = natiny.event.get_at(i)
                print(("%s %d at %g,%g by %g,%g [%s]"):format(names[e.type], e.code, e.x, e.y, e.dx, e.dy, e.text))
                if e.type == natiny.event.KEY_DOWN and on[e.code] then on[e.code]() end
            end
            local now = ("window %dx%d scale %g state %d"):format(natiny.window.get_width(window),
                natiny.window.get_height(window), natiny.window.get_scale(window), natiny.window.get_state(window))
            if now ~= last then print(now) end
            last, frames = now, frames + 1
            if frames == 2 then print("ready") end
            natiny.window.bind(window, function() natiny.render.clear(0, 0, 1, 1) end)
        end)`;
}

// In a page of 640 by 480 the canvas starts at 120, 90.
async function start(page, handlers, backend) {
    await play(page, reporter(handlers), { backend });
    await page.line("ready");
}

backendTest("the canvas follows the page's size and pixel ratio", async (page, backend) => {
    const hasPixels = (width, height) => {
        const canvas = document.querySelector("canvas");
        return canvas.width === width && canvas.height === height;
    };
    await start(
        page,
        "on[input.KEY_M] = function() natiny.window.set_state(window, 2) end",
        backend,
    );
    await page.until(hasPixels, 400, 300);
    await page.resize(640, 480, 1.5);
    await page.line("window 600x450 scale 1.5 state 0");
    await page.until(hasPixels, 600, 450);
    await page.mouse("mouseMoved", 130, 110);
    await page.line(/^MOUSE_MOVE 0 at 15,30 /);
    await page.resize(200, 480);
    await page.line("window 200x300 scale 1 state 0");
    await page.press("KeyM", "m");
    await page.line("window 200x480 scale 1 state 2");
    await page.until(hasPixels, 200, 480);
    assert.deepEqual(page.complaints(), []);
});

pageTest("keys are places on the keyboard, and text is what they print", async (page) => {
    await start(page);
    await page.press("KeyQ", "a"); // As on a French keyboard.
    await page.line(/^KEY_DOWN 81 /);
    await page.line(/^TEXT 97 /);
    await page.line(/^KEY_UP 81 /);
    const keys = {
        Digit0: 48,
        Backslash: 92,
        ArrowUp: 265,
        End: 269,
        F24: 313,
        Numpad9: 329,
        NumpadEnter: 335,
        ShiftRight: 344,
    };
    for (const [code, number] of Object.entries(keys)) {
        await page.press(code);
        await page.line(new RegExp(`^KEY_DOWN ${number} `));
    }
});

pageTest("an input method composes, a key types once, and a paste arrives", async (page) => {
    await start(
        page,
        `
        on[input.KEY_F1] = function() input.start_text(10, 10, 100, 20) print("typing") end
        on[input.KEY_END] = function() print("pasted " .. input.get_clipboard()) end`,
    );
    await page.click(300, 200);
    await page.press("F1");
    await page.line("typing");
    await page.send("Input.imeSetComposition", {
        text: "にほ",
        selectionStart: 2,
        selectionEnd: 2,
    });
    await page.line(/^COMPOSITION 6 .*\[にほ\]/);
    await page.send("Input.insertText", { text: "日本" });
    await page.press("KeyX", "x");
    await page.run(() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "café");
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    });
    await page.press("End");
    await page.line("pasted café");
    assert.deepEqual(
        page.lines.flatMap((line) => /^TEXT .*\[(.*)\]/.exec(line)?.[1] ?? []),
        ["日", "本", "x"],
    );
});

pageTest("the mouse, its wheel and two fingers are reported", async (page) => {
    await start(page);
    await page.click(130, 110, "right");
    await page.line(/^MOUSE_DOWN 1 at 10,20 /);
    await page.line(/^MOUSE_UP 1 /);
    await page.mouse("mouseWheel", 130, 110, { deltaX: 0, deltaY: -200 });
    await page.line(/^WHEEL .* by 0,2 /);

    await page.mouse("mousePressed", 130, 110, { button: "left" });
    await page.mouse("mouseMoved", 20, 110, { button: "left" });
    await page.mouse("mouseReleased", 20, 110, { button: "left" });
    await page.line(/^MOUSE_UP 0 at -100,20 /);

    const touch = (type, ...touchPoints) =>
        page.send("Input.dispatchTouchEvent", { type, touchPoints });
    await page.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
    await touch("touchStart", { id: 1, x: 150, y: 100 }, { id: 2, x: 300, y: 200 });
    await page.line(/^TOUCH_DOWN \d+ at 30,10 /);
    await page.line(/^TOUCH_DOWN \d+ at 180,110 /);
    await touch("touchMove", { id: 1, x: 150, y: 100 }, { id: 2, x: 340, y: 200 });
    await page.line(/^TOUCH_MOVE \d+ at 220,110 by 40,0 /);
    await touch("touchEnd");
    await page.line(/^TOUCH_UP /);
    await page.line(/^TOUCH_UP /);
});

pageTest("a gamepad comes, is used, rumbles and goes", async (page) => {
    await page.prepare(() => {
        window.gamepads = [];
        navigator.getGamepads = () => window.gamepads;
    });
    await start(
        page,
        `on[input.KEY_R] = function()
        print(("axes %g %g"):format(natiny.gamepad.get_axis(0, 0), natiny.gamepad.get_axis(0, 5)))
        natiny.gamepad.rumble(0, 1, 0.5, 2)
    end`,
    );
    await page.run(() =>
        window.gamepads.push({
            id: "Pad (Vendor: 054c)",
            connected: true,
            axes: [-1, 0, 0, 0],
            buttons: Array.from({ length: 17 }, (_, i) => ({ value: Number(i === 7 || i === 12) })),
            vibrationActuator: {
                playEffect: async (_, effect) => console.log(Object.values(effect).join()),
            },
        }),
    );
    await page.line(/^GAMEPAD_CONNECTED 2 .*\[Pad /);
    await page.line(/^GAMEPAD_DOWN 523 /);
    await page.press("KeyR", "r");
    await page.line("axes -1 1");
    await page.line("1,0.5,2000");
    await page.run(() => window.gamepads.pop() && null);
    await page.line(/^GAMEPAD_DISCONNECTED /);
});

pageTest(
    "fullscreen and mouse capture that were asked for too early come with the first click",
    async (page) => {
        await start(
            page,
            `
        natiny.window.set_state(window, 3)
        input.set_mouse_capture(true)
        on[input.KEY_N] = function()
            input.set_mouse_capture(false)
            natiny.window.set_state(window, 0)
        end`,
        );
        await page.click(300, 200);
        await page.line(/^window \d+x\d+ scale 1 state 3$/);
        await page.until(() => document.pointerLockElement?.tagName === "CANVAS");
        await page.press("KeyN", "n");
        await page.line("window 400x300 scale 1 state 0");
        await page.until(() => !document.pointerLockElement && !document.fullscreenElement);
    },
);

for (const framed of [false, true]) {
    pageTest(
        `a key that is let go outside the ${framed ? "frame" : "canvas"} is released once`,
        async (page) => {
            const folder = writeGame(reporter());
            writeFileSync(
                join(scratch, folder, "outer.html"),
                '<iframe src="natiny.html" style="position: fixed; left: 100px" width="440" height="400"></iframe>',
            );
            await page.go(`${site}/${folder}/${framed ? "outer" : "natiny"}.html`);
            await page.line("ready");
            await page.click(300, 200);
            await page.key("keyDown", "KeyA", "a");
            await page.click(10, 10);
            await page.key("keyUp", "KeyA", "a");
            await page.line(/^KEY_UP 65 /);
            await page.click(300, 200);
            await page.key("keyDown", "KeyA", "a");
            await page.line(/^KEY_DOWN 65 /);
            assert.deepEqual(
                page.lines.flatMap((line) => /^KEY_(\w+) 65/.exec(line)?.[1] ?? []),
                ["DOWN", "UP", "DOWN"],
            );
        },
    );
}

backendTest(
    "a hidden tab's game goes on as a minimised one, and draws again",
    async (page, backend) => {
        await start(page, "", backend);
        const other = await browser.newPage();
        await other.send("Page.bringToFront");
        await page.line("window 400x300 scale 1 state 1");
        await other.close();
        await page.send("Page.bringToFront");
        await page.line("window 400x300 scale 1 state 0");
        await page.shows("the canvas", [[320, 240, [0, 0, 255]]]);
        assert.deepEqual(page.complaints(), []);
    },
);
