// What the engine's scripts share: the page's settings, text in memory, and waiting.

const NatinyWeb = {
    decoder: new TextDecoder(),
    encoder: new TextEncoder(),

    clipboard: "",

    /** Called with the size of each file that is read, before the game works on it. */
    onLoad: null,

    /** The running backend's { isLost(), catchUp() }. */
    device: null,

    deviceIsLost() {
        return this.device?.isLost() ?? true;
    },

    /** What the page asks of the engine; docs/web.md lists the fields. */
    settings() {
        return Module.natiny ?? {};
    },

    readText(address) {
        return this.decoder.decode(HEAPU8.subarray(address, HEAPU8.indexOf(0, address)));
    },

    /** Writes as much as fits, with a zero after it. Returns the length of the whole, in bytes. */
    writeText(text, address, capacity) {
        if (capacity > 0) {
            const space = HEAPU8.subarray(address, address + capacity - 1);
            HEAPU8[address + this.encoder.encodeInto(text, space).written] = 0;
        }
        return this.encoder.encode(text).length;
    },

    /** Fills in an Error of the engine's and returns false, as error_set does. */
    fail(error, cause) {
        this.writeText(String(cause?.message || cause), error, 1024);
        return false;
    },

    warn(text) {
        err(`[natiny] ${text}`);
    },

    start() {
        // The locals of every suspended call go here. Emscripten's 4 KiB hold few of Lua's.
        Asyncify.StackSize = Math.max(Asyncify.StackSize, 1 << 19);
    },

    /** Suspends the program until the promise that `start` returns has settled. */
    wait(start) {
        return Asyncify.handleAsync(async () => start());
    },
};
