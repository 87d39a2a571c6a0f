// Reads the browser's gamepads. It shows a page none until a button of one has been pressed.

const NatinyGamepads = {
    all: [],

    read(slot, values, count, name, room) {
        try {
            if (slot === 0) this.all = navigator.getGamepads();
        } catch {
            this.all = []; // Without HTTPS, or in a frame that is not allowed them.
        }
        const gamepad = this.all[slot];
        if (!gamepad?.connected) return false;
        const sticks = [0, 1, 2, 3].map((axis) => gamepad.axes[axis] ?? 0);
        const buttons = gamepad.buttons.map((button) => button.value);
        HEAPF32.set([...sticks, ...buttons].slice(0, count), values >> 2);
        NatinyWeb.writeText(gamepad.id, name, room);
        return true;
    },

    rumble(slot, strongMagnitude, weakMagnitude, seconds) {
        const effect = { strongMagnitude, weakMagnitude, duration: 1000 * seconds };
        const playing = this.all[slot]?.vibrationActuator?.playEffect?.("dual-rumble", effect);
        return Boolean(playing?.catch(() => {}));
    },
};
