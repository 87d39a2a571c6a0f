// The canvas as a window: its size, its states, its cursor and the pace of its frames.

const NatinyPage = {
    NORMAL: 0, // As PlatformState has them.
    MINIMIZED: 1,
    MAXIMIZED: 2,
    FULLSCREEN: 3,
    CURSORS: [
        "default",
        "text",
        "pointer",
        "crosshair",
        "wait",
        "not-allowed",
        "move",
        "ew-resize",
        "ns-resize",
        "nwse-resize",
        "nesw-resize",
        "none",
    ], // By NATINY_INPUT_CURSOR_*.
    LONGEST_FRAME: 250, // Milliseconds. A hidden page gets no animation frames, but a game goes on.

    canvas: null,
    contextKind: null,
    hasShown: false,
    window: null, // What the game has asked for.
    pixels: [1, 1],
    layout: "", // The styles that were set last.
    orientation: "any",
    channel: null,

    exists() {
        return typeof document === "object";
    },

    /** A canvas is bound for good to the first kind of context that it gives. */
    takeCanvas(kind) {
        this.canvas ??=
            Module.canvas ?? document.body.appendChild(document.createElement("canvas"));
        if (this.contextKind && this.contextKind !== kind) {
            const fresh = this.canvas.cloneNode();
            this.canvas.replaceWith(fresh);
            this.canvas = fresh;
        }
        this.contextKind = kind;
        return this.canvas;
    },

    /** Tells the player why there will be no game, unless the page does that itself. */
    announce(text) {
        const { onFailure } = NatinyWeb.settings();
        if (onFailure) return onFailure(text);
        const notice = Object.assign(document.createElement("p"), {
            textContent: text,
            role: "alert",
        });
        this.canvas.before(notice);
    },

    open(width, height) {
        this.window = { size: [width, height], least: [1, 1], resizable: true, state: this.NORMAL };
        this.canvas.tabIndex = 0;
        Object.assign(this.canvas.style, { touchAction: "none", outline: "none" });
    },

    close() {
        this.captureMouse(false);
        this.setState(this.NORMAL);
        this.window = null;
    },

    // ---- Size

    /** Fits the canvas to the page, and returns the window's size in CSS pixels. */
    fit() {
        const { size, least, resizable, state } = this.window;
        const fills = state === this.MAXIMIZED || Boolean(document.fullscreenElement);
        const { layout } = NatinyWeb.settings();
        if (layout === "page" && !fills) {
            this.setLayout({ width: "", height: "", position: "", inset: "", margin: "" });
            return [this.canvas.clientWidth, this.canvas.clientHeight];
        }

        // A window that cannot be as small as the page keeps its size, and is shown scaled.
        const room = [innerWidth || size[0], innerHeight || size[1]];
        const follows = resizable && (layout !== "scaled" || fills);
        const sides = size.map((side, axis) =>
            Math.max(least[axis], follows ? Math.min(fills ? Infinity : side, room[axis]) : side),
        );
        const scale = Math.min(fills ? Infinity : 1, room[0] / sides[0], room[1] / sides[1]);
        this.setLayout({
            width: `${sides[0] * scale}px`,
            height: `${sides[1] * scale}px`,
            position: fills ? "fixed" : "",
            inset: fills ? "0" : "",
            margin: fills ? "auto" : "",
        });
        return sides;
    },

    setLayout(styles) {
        const layout = Object.values(styles).join();
        if (layout !== this.layout) Object.assign(this.canvas.style, styles);
        this.layout = layout;
    },

    measure(sizes) {
        this.pixels = this.fit().map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
        HEAPF32.set([...this.pixels, devicePixelRatio], sizes >> 2);
        if (document.hidden) return this.MINIMIZED;
        if (document.fullscreenElement) return this.FULLSCREEN;
        return this.window.state === this.MAXIMIZED ? this.MAXIMIZED : this.NORMAL;
    },

    /** It clears the canvas, so it waits until a frame is about to be shown. */
    sizeCanvas(width, height) {
        if (!this.hasShown) NatinyWeb.settings().onShow?.();
        this.hasShown = true;
        if (this.canvas.width !== width || this.canvas.height !== height)
            Object.assign(this.canvas, { width, height });
    },

    setSize(width, height, least) {
        this.window[least ? "least" : "size"] = [width, height];
    },

    setResizable(resizable) {
        this.window.resizable = Boolean(resizable);
    },

    // ---- What a browser grants only soon after a gesture

    setState(state) {
        if (state === this.MINIMIZED) return;
        this.window.state = state;
        if (state !== this.FULLSCREEN && document.fullscreenElement) document.exitFullscreen();
        this.askForWishes(false);
    },

    captureMouse(captured) {
        if (this.window.captured === Boolean(captured)) return;
        this.window.captured = Boolean(captured);
        if (!captured && document.pointerLockElement === this.canvas) document.exitPointerLock();
        this.askForWishes(captured);
    },

    /** Called again upon each gesture. Only a click takes back a mouse that Escape has freed. */
    askForWishes(mayCapture) {
        const ignore = () => {};
        if (mayCapture && this.window.captured && !document.pointerLockElement)
            this.canvas.requestPointerLock?.()?.catch(ignore);
        if (this.window.state === this.FULLSCREEN && !document.fullscreenElement)
            document.documentElement.requestFullscreen?.().catch(ignore);
    },

    onFullscreenChange() {
        if (document.fullscreenElement)
            screen.orientation?.lock?.(this.orientation).catch(() => {});
        else if (this.window.state === this.FULLSCREEN) this.window.state = this.NORMAL;
    },

    setOrientations(allowed) {
        const names = { 1: "portrait-primary", 2: "portrait-secondary", 3: "portrait" };
        this.orientation = names[allowed] ?? (allowed & 3 || !allowed ? "any" : "landscape");
    },

    focus() {
        this.canvas.focus({ preventScroll: true });
    },

    // ---- Looks

    setTitle(title) {
        document.title = NatinyWeb.readText(title);
    },

    pictureUrl(pixels, width, height) {
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        const bytes = new Uint8ClampedArray(HEAPU8.subarray(pixels, pixels + 4 * width * height));
        canvas.getContext("2d").putImageData(new ImageData(bytes, width), 0, 0);
        return canvas.toDataURL();
    },

    setIcon(pixels, width, height) {
        const link =
            document.querySelector("link[rel=icon]") ??
            document.head.appendChild(
                Object.assign(document.createElement("link"), { rel: "icon" }),
            );
        link.href = this.pictureUrl(pixels, width, height);
    },

    setCursor(shape) {
        this.canvas.style.cursor = this.CURSORS[shape];
    },

    setCursorPicture(pixels, width, height, x, y) {
        this.canvas.style.cursor = `url(${this.pictureUrl(pixels, width, height)}) ${x} ${y}, auto`;
    },

    // ---- Frames

    async nextFrame(paced) {
        const shown = await new Promise((resolve) => {
            if (!paced) {
                // Unlike a timer, a message is not held back for 4 ms.
                this.channel ??= new MessageChannel();
                this.channel.port1.onmessage = () => resolve(false);
                this.channel.port2.postMessage(null);
                return;
            }
            const timer = setTimeout(() => {
                cancelAnimationFrame(frame);
                resolve(false);
            }, this.LONGEST_FRAME);
            const frame = requestAnimationFrame(() => {
                clearTimeout(timer);
                resolve(true);
            });
        });
        if (!shown) await NatinyWeb.device?.catchUp();
    },
};
