// The OpenGL ES 3.0 functions that the OpenGL backend calls, on WebGL 2. Those that start with a
// capital are OpenGL's, without their prefix.

const NatinyWebgl = {
    /** Those whose arguments WebGL takes as they are. */
    PLAIN: `ActiveTexture BlendFuncSeparate BlitFramebuffer CullFace DepthFunc DepthMask Disable
        DisableVertexAttribArray DrawArrays DrawElementsInstanced Enable EnableVertexAttribArray
        FrontFace PixelStorei ReadBuffer RenderbufferStorageMultisample Scissor StencilFunc StencilOp
        TexParameteri VertexAttribDivisor VertexAttribPointer Viewport`,

    /** Those that take objects, with the places of these among their arguments. */
    WITH_OBJECTS: {
        AttachShader: [0, 1],
        BindBuffer: [1],
        BindBufferRange: [2],
        BindFramebuffer: [1],
        BindRenderbuffer: [1],
        BindSampler: [1],
        BindTexture: [1],
        BindVertexArray: [0],
        CompileShader: [0],
        FramebufferRenderbuffer: [3],
        FramebufferTexture2D: [3],
        SamplerParameterf: [0],
        SamplerParameteri: [0],
        UniformBlockBinding: [0],
        UseProgram: [0],
    },

    KINDS: [
        "Buffer",
        "Framebuffer",
        "Program",
        "Renderbuffer",
        "Sampler",
        "Shader",
        "Texture",
        "VertexArray",
    ],

    gl: null,
    validates: false,
    wasLost: false,
    objects: new Map(), // From OpenGL's number to { object, kind }.
    lastName: 0,
    location: null, // The uniform that was looked up last.

    start(shown, validates, error) {
        const canvas = shown ? NatinyPage.takeCanvas("webgl2") : document.createElement("canvas");
        const gl = canvas.getContext("webgl2", {
            alpha: false,
            antialias: false,
            depth: false,
            powerPreference: "high-performance",
        });
        if (!gl) {
            if (shown)
                NatinyPage.announce(
                    "This game needs WebGPU or WebGL 2, and the browser offers neither.",
                );
            return NatinyWeb.fail(error, "this browser offers no WebGL 2");
        }
        if (gl.isContextLost()) return NatinyWeb.fail(error, "the context is lost");

        Object.assign(this, { gl, validates, wasLost: false });
        canvas.addEventListener("webglcontextlost", this.onLost);
        NatinyWeb.device = { isLost: () => this.wasLost || gl.isContextLost(), catchUp() {} };
        this.bindFunctions(gl);
        const provoking = gl.getExtension("WEBGL_provoking_vertex");
        provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
        return true;
    },

    onLost(event) {
        event.preventDefault(); // Or the browser would never restore it.
        NatinyWebgl.wasLost = true;
    },

    stop() {
        // The canvas gives the same context to the next start.
        for (const name of this.objects.keys()) this.remove(name);
        this.gl = NatinyWeb.device = null;
    },

    bindFunctions(gl) {
        const method = (name) => gl[name[0].toLowerCase() + name.slice(1)].bind(gl);
        for (const name of this.PLAIN.split(/\s+/)) this[name] = method(name);
        for (const [name, places] of Object.entries(this.WITH_OBJECTS)) {
            const call = method(name);
            this[name] = (...values) => {
                for (const place of places) values[place] = this.get(values[place]);
                call(...values);
            };
        }
        for (const kind of this.KINDS) {
            this[`Create${kind}`] = (...values) => this.add(kind, gl[`create${kind}`](...values));
            this[`Delete${kind}`] = (name) => this.remove(name);
            this[`Gen${kind}s`] = (count, names) => {
                for (let i = 0; i < count; i++) HEAPU32[(names >> 2) + i] = this[`Create${kind}`]();
            };
            this[`Delete${kind}s`] = (count, names) => {
                for (let i = 0; i < count; i++) this.remove(HEAPU32[(names >> 2) + i]);
            };
        }
        for (const kind of ["Program", "Shader"]) {
            this[`Get${kind}iv`] = (name, what, result) => {
                HEAP32[result >> 2] = gl[`get${kind}Parameter`](this.get(name), what);
            };
            this[`Get${kind}InfoLog`] = (name, room, _length, text) =>
                NatinyWeb.writeText(gl[`get${kind}InfoLog`](this.get(name)) ?? "", text, room);
        }
    },

    add(kind, object) {
        this.objects.set(++this.lastName, { kind, object });
        return this.lastName;
    },

    get(name) {
        return this.objects.get(name)?.object ?? null;
    },

    remove(name) {
        const entry = this.objects.get(name);
        if (entry && !NatinyWeb.deviceIsLost()) this.gl[`delete${entry.kind}`](entry.object);
        this.objects.delete(name);
    },

    enableExtension(name) {
        return Boolean(this.gl.getExtension(NatinyWeb.readText(name).replace("GL_", "")));
    },

    describe(name, room) {
        NatinyWeb.writeText(this.gl.getParameter(this.gl.RENDERER) ?? "", name, room);
    },

    /** WebGL wants the kind of array that goes with a type of pixel. */
    pixelsAt(type, address) {
        if (type === this.gl.FLOAT) return [HEAPF32, address >> 2];
        return type === this.gl.HALF_FLOAT ? [HEAPU16, address >> 1] : [HEAPU8, address];
    },

    BufferData(target, size, bytes, usage) {
        this.gl.bufferData(target, bytes ? HEAPU8.subarray(bytes, bytes + size) : size, usage);
    },

    BufferSubData(target, offset, size, bytes) {
        this.gl.bufferSubData(target, offset, HEAPU8, bytes, size);
    },

    ClearBufferfv(kind, index, values) {
        this.gl.clearBufferfv(kind, index, HEAPF32, values >> 2);
    },

    ClearBufferiv(kind, index, values) {
        this.gl.clearBufferiv(kind, index, HEAP32, values >> 2);
    },

    DrawBuffers(count, buffers) {
        this.gl.drawBuffers([...HEAPU32.subarray(buffers >> 2, (buffers >> 2) + count)]);
    },

    /** Asking waits for the browser's GPU process, so it is done only when validating. */
    GetError() {
        if (this.gl.isContextLost()) return this.gl.CONTEXT_LOST_WEBGL;
        return this.validates ? this.gl.getError() : 0;
    },

    /** The backend waits for the result, which takes about as long as loading a picture does. */
    LinkProgram(program) {
        NatinyWeb.onLoad?.(100e3);
        this.gl.linkProgram(this.get(program));
    },

    GetIntegerv(what, result) {
        HEAP32[result >> 2] = this.gl.getParameter(what);
    },

    /** The backend asks only for the first value. */
    GetInternalformativ(target, format, what, _count, result) {
        HEAP32[result >> 2] = this.gl.getInternalformatParameter(target, format, what)?.[0] ?? 0;
    },

    GetUniformBlockIndex(program, name) {
        return this.gl.getUniformBlockIndex(this.get(program), NatinyWeb.readText(name));
    },

    /** The backend sets each uniform as soon as it has looked it up. */
    GetUniformLocation(program, name) {
        this.location = this.gl.getUniformLocation(this.get(program), NatinyWeb.readText(name));
        return 0;
    },

    Uniform1i(_location, value) {
        this.gl.uniform1i(this.location, value);
    },

    ReadPixels(x, y, width, height, layout, type, pixels) {
        this.gl.readPixels(x, y, width, height, layout, type, ...this.pixelsAt(type, pixels));
    },

    ShaderSource(shader, _count, texts) {
        this.gl.shaderSource(this.get(shader), NatinyWeb.readText(HEAPU32[texts >> 2]));
    },

    /** The backend passes no pixels to this one. */
    TexImage2D(...values) {
        this.gl.texImage2D(...values.slice(0, 8), null);
    },

    TexSubImage2D(...values) {
        this.gl.texSubImage2D(...values.slice(0, 8), ...this.pixelsAt(values[7], values[8]));
    },
};
