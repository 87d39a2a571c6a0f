// Plays the mix through Web Audio, as short buffers that are scheduled end to end. Unlike a worklet
// this needs no HTTPS. The mixer shares the game's thread, so it works ahead: further when frames
// are slow, and further still before a load.

const NatinySound = {
    LEAST_LEAD: 0.05, // Seconds, as are all times here.
    MOST_LEAD: 0.4,
    MOST_LEAD_FOR_LOAD: 2,
    LOAD_RATE: 1e6, // The bytes of a file that a slow machine decodes in a second.
    LEAD_DECAY: 0.995, // At each top-up, so that a stall is forgotten in a few seconds.

    context: null,
    pulls: false,
    next: 0, // The frame of the context's clock at which the queue ends.
    lead: 0,
    lastTopUp: 0,
    loadedBytes: 0, // Since the browser last had a turn.
    timer: 0,
    listening: null,

    open(rate, pulls, error) {
        try {
            this.context = new AudioContext({ sampleRate: rate });
        } catch (failure) {
            return NatinyWeb.fail(error, failure);
        }
        Object.assign(this, { pulls, next: 0, lead: 0, lastTopUp: 0 });
        this.timer = setInterval(() => this.takeTurn(), 10);
        NatinyWeb.onLoad = (size) => {
            this.loadedBytes += size;
            this.topUp();
        };

        // A browser lets sound start, or come back after a phone call, only upon a gesture.
        this.listening = new AbortController();
        const options = { capture: true, signal: this.listening.signal };
        for (const type of ["pointerdown", "pointerup", "touchend", "keydown", "visibilitychange"])
            addEventListener(type, () => this.context.resume().catch(() => {}), options);
        return true;
    },

    close() {
        if (!this.context) return;
        clearInterval(this.timer);
        this.listening.abort();
        this.context.close();
        this.context = NatinyWeb.onLoad = null;
    },

    isLive() {
        return this.context?.state === "running";
    },

    queued() {
        return this.next / this.context.sampleRate - this.context.currentTime;
    },

    takeTurn() {
        this.loadedBytes = 0;
        this.topUp();
    },

    topUp() {
        if (!this.pulls || !this.isLive() || ABORT) return;
        const now = this.context.currentTime;
        const gap = Math.min(2 * (now - this.lastTopUp), this.MOST_LEAD);
        this.lead = Math.max(this.lead * this.LEAD_DECAY, gap, this.LEAST_LEAD);
        this.lastTopUp = now;

        const wanted =
            this.lead + Math.min(this.loadedBytes / this.LOAD_RATE, this.MOST_LEAD_FOR_LOAD);
        // Counted beforehand, or a machine that mixes slower than it plays would never return.
        const end = Math.max(this.next, now * this.context.sampleRate);
        const chunks = (now + wanted - end / this.context.sampleRate) / this.chunkSeconds();
        for (let i = 0; i < chunks; i++) _natiny__sound_mix();
    },

    chunkSeconds() {
        return 1024 / this.context.sampleRate;
    },

    push(address, frames) {
        if (!this.isLive() || (!this.pulls && this.queued() > this.MOST_LEAD)) return;
        const { context } = this;
        const rate = context.sampleRate;
        if (this.queued() < context.baseLatency)
            this.next = Math.ceil((context.currentTime + this.LEAST_LEAD / 2) * rate);

        const buffer = context.createBuffer(2, frames, rate);
        for (let channel = 0; channel < 2; channel++) {
            const samples = buffer.getChannelData(channel);
            for (let i = 0; i < frames; i++) samples[i] = HEAPF32[(address >> 2) + 2 * i + channel];
        }
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(context.destination);
        source.onended = () => this.takeTurn(); // A hidden tab's timers are slowed down.
        source.start(this.next / rate);
        this.next += frames;
    },
};
