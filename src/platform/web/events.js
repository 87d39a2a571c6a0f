// Turns the page's keyboard, pointer and text events into a queue of the engine's.

const NatinyEvents = {
    TYPES: [
        "key",
        "text",
        "composition",
        "button",
        "move",
        "wheel",
        "touch",
        "touchMove",
        "drop",
        "focus",
        "blur",
    ], // As EventType has them.
    BUTTON_BITS: [1, 2, 4, 8, 16], // Of MouseEvent.buttons, by NATINY_INPUT_MOUSE_BUTTON_*.
    NOTCH: [100, 3, 1], // How far a wheel's notch scrolls, by WheelEvent.deltaMode.
    MOST_QUEUED: 65536,

    /** From KeyboardEvent.code, which is a place on the keyboard, to NATINY_INPUT_KEY_*. */
    keys: (() => {
        const numbered = (prefix, first, count) =>
            Array.from({ length: count }, (_, i) => prefix + (first + i)).join(" ");
        const runs = {
            32: "Space",
            39: "Quote",
            44: `Comma Minus Period Slash ${numbered("Digit", 0, 10)}`,
            59: "Semicolon",
            61: "Equal",
            96: "Backquote",
            161: "IntlBackslash IntlRo",
            65: [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`).join(" "),
            91: "BracketLeft Backslash BracketRight",
            256: "Escape Enter Tab Backspace Insert Delete ArrowRight ArrowLeft ArrowDown ArrowUp",
            266: "PageUp PageDown Home End",
            280: "CapsLock ScrollLock NumLock PrintScreen Pause",
            290: numbered("F", 1, 24),
            320: `${numbered("Numpad", 0, 10)} NumpadDecimal NumpadDivide NumpadMultiply`,
            333: "NumpadSubtract NumpadAdd NumpadEnter NumpadEqual",
            340: "ShiftLeft ControlLeft AltLeft MetaLeft",
            344: "ShiftRight ControlRight AltRight MetaRight ContextMenu",
        };
        return new Map(
            Object.entries(runs).flatMap(([first, names]) =>
                names.split(" ").map((name, i) => [name, Number(first) + i]),
            ),
        );
    })(),

    queue: [],
    held: new Set(),
    symbols: new Map(), // From a key to what the layout prints on it.
    buttons: 0,
    places: new Map(), // From a pointer to where it was last.
    field: null, // An unseen text field, through which input methods and phones type.
    listening: null,

    add(type, fields = {}) {
        if (this.queue.length < this.MOST_QUEUED) this.queue.push({ type, ...fields });
    },

    next(numbers, address, room) {
        const event = this.queue.shift();
        if (!event) return false;
        const fields = ["code", "down", "repeat", "x", "y", "dx", "dy"].map(
            (name) => event[name] ?? 0,
        );
        HEAPF64.set([this.TYPES.indexOf(event.type), ...fields], numbers >> 3);
        NatinyWeb.writeText(event.text ?? "", address, room);
        return true;
    },

    listen() {
        this.listening = new AbortController();
        const { canvas } = NatinyPage;
        const refuse = (event) => event.preventDefault();
        this.on(window, "keydown keyup", this.onKey);
        this.on(window, "focus", () => this.add("focus"));
        this.on(window, "blur", this.onBlur);
        this.on(window, "paste", this.onPaste);
        this.on(document, "fullscreenchange", () => NatinyPage.onFullscreenChange());
        this.on(canvas, "pointerdown pointermove pointerup pointercancel", this.onPointer);
        this.on(canvas, "wheel", this.onWheel);
        this.on(canvas, "contextmenu dragover mousedown mouseup", refuse);
        this.on(canvas, "drop", this.onDrop);
        navigator.keyboard?.getLayoutMap?.().then(
            (layout) => {
                layout.forEach((symbol, code) => this.symbols.set(this.keys.get(code), symbol));
            },
            () => {},
        );
        if (document.hasFocus()) this.add("focus");
    },

    on(target, types, handle) {
        const options = { signal: this.listening.signal, passive: false };
        for (const type of types.split(" "))
            target.addEventListener(type, handle.bind(this), options);
    },

    stop() {
        this.listening.abort();
        this.field?.remove();
        this.field = null;
        this.queue = [];
        this.onBlur();
    },

    onBlur() {
        this.held.clear();
        this.buttons = 0;
        this.add("blur");
    },

    // ---- Keys and text

    setKey(code, down, repeat) {
        if (!code || (!down && !this.held.delete(code))) return;
        if (down) this.held.add(code);
        this.add("key", { code, down, repeat });
    },

    addText(text) {
        for (const character of text) this.add("text", { code: character.codePointAt(0) });
    },

    onKey(event) {
        const code = this.keys.get(event.code || event.key); // A phone's keyboard has no places.
        if (event.type === "keyup") {
            this.setKey(code, false);
            // macOS reports no release of the keys that went down while Command was held.
            if (event.key === "Meta" && /^Mac|^iP/.test(navigator.platform))
                for (const other of this.held) if (other < 340) this.setKey(other, false);
            return;
        }
        const inField = event.target === this.field;
        const isControl =
            event.target.matches?.("input, textarea, select, button, a[href]") ||
            event.target.isContentEditable;
        if ((isControl && !inField) || event.isComposing || event.keyCode === 229) return;

        this.setKey(code, true, event.repeat);
        if (event.key !== "Escape") NatinyPage.askForWishes(false);
        const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
        const types = [...event.key].length === 1 && !isShortcut;
        if (types && !event.shiftKey && !event.altKey) this.symbols.set(code, event.key);
        if (types && !inField) this.addText(event.key);

        const isBrowsers = isShortcut || ["F5", "F11", "F12"].includes(event.key);
        if (!isBrowsers && !(inField && (types || event.key === "Dead"))) event.preventDefault();
    },

    symbol(key) {
        const symbol = this.symbols.get(key) ?? "";
        return key > 32 && key < 256 && symbol ? symbol.toUpperCase().codePointAt(0) : 0;
    },

    onPaste(event) {
        NatinyWeb.clipboard = event.clipboardData.getData("text/plain");
        if (event.target === this.field) event.preventDefault(); // The game pastes, if it wants to.
    },

    makeField() {
        this.field = document.body.appendChild(document.createElement("textarea"));
        Object.assign(this.field, {
            autocapitalize: "off",
            autocomplete: "off",
            spellcheck: false,
        });
        // iOS zooms in on a field with smaller letters.
        this.field.style.cssText =
            "position: fixed; opacity: 0; pointer-events: none; font-size: 16px";
        const commit = (event) => {
            if (event.isComposing) return;
            this.addText(this.field.value.replace(/\n/g, ""));
            this.field.value = "";
        };
        const compose = (text) =>
            this.add("composition", { text, code: NatinyWeb.encoder.encode(text).length });
        this.on(this.field, "compositionupdate", (event) => compose(event.data));
        this.on(this.field, "compositionend", () => compose(""));
        this.on(this.field, "input compositionend", commit);
    },

    setTextArea(area) {
        if (!area) {
            if (this.field === document.activeElement) NatinyPage.focus();
            this.field?.remove();
            return;
        }
        if (!this.field) this.makeField();
        const box = NatinyPage.canvas.getBoundingClientRect();
        const [x, y, width, height] = HEAPF32.slice(area >> 2, (area >> 2) + 4).map(
            (length) => (length * box.width) / NatinyPage.pixels[0],
        );
        Object.assign(this.field.style, {
            left: `${box.left + x}px`,
            top: `${box.top + y}px`,
            width: `${width}px`,
            height: `${height}px`,
        });
        if (this.field.isConnected && this.field === document.activeElement) return;
        document.body.append(this.field);
        if (document.hasFocus()) this.field.focus({ preventScroll: true });
    },

    // ---- Pointers

    /** Returns where a pointer is and how far it has moved, in the window's pixels. */
    locate(event) {
        const box = NatinyPage.canvas.getBoundingClientRect();
        const scaleX = NatinyPage.pixels[0] / box.width;
        const scaleY = NatinyPage.pixels[1] / box.height;
        const x = (event.clientX - box.left) * scaleX;
        const y = (event.clientY - box.top) * scaleY;
        const before = this.places.get(event.pointerId) ?? { x, y };
        this.places.set(event.pointerId, { x, y });
        return document.pointerLockElement
            ? { x, y, dx: event.movementX * scaleX, dy: event.movementY * scaleY }
            : { x, y, dx: x - before.x, dy: y - before.y };
    },

    onPointer(event) {
        const place = this.locate(event);
        const down = event.type === "pointerdown";
        const moved = event.type === "pointermove";
        if (down) {
            (this.field?.isConnected ? this.field : NatinyPage.canvas).focus({
                preventScroll: true,
            });
            // A drag that leaves the canvas goes on being reported.
            if (event.isTrusted && !document.pointerLockElement)
                NatinyPage.canvas.setPointerCapture(event.pointerId);
        }
        if (!moved) NatinyPage.askForWishes(event.pointerType === "mouse");

        if (event.pointerType === "touch") {
            this.add(moved ? "touchMove" : "touch", {
                code: event.pointerId >>> 0,
                down,
                ...place,
            });
            if (!moved && !down) this.places.delete(event.pointerId);
            return;
        }
        this.add("move", place);
        if (moved && event.button < 0) return; // A second button comes as a move that names it.
        this.BUTTON_BITS.forEach((bit, code) => {
            if ((event.buttons ^ this.buttons) & bit)
                this.add("button", { code, down: Boolean(event.buttons & bit) });
        });
        this.buttons = event.buttons;
    },

    onWheel(event) {
        if (event.ctrlKey) return; // That zooms the page.
        event.preventDefault();
        const notch = this.NOTCH[event.deltaMode];
        this.add("wheel", { dx: event.deltaX / notch, dy: -event.deltaY / notch });
    },

    async onDrop(event) {
        event.preventDefault();
        for (const file of [...event.dataTransfer.files]) {
            const bytes = await file.arrayBuffer().catch(() => null); // A folder has none.
            if (bytes) this.add("drop", { text: await NatinyFiles.receive(file.name, bytes) });
        }
    },
};
