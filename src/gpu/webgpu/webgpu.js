// The browser's half of the WebGPU backend.

const NatinyWebgpu = {
    FEATURES: ["float32-filterable", "float32-blendable"],
    LIMITS: ["maxTextureDimension2D", "maxBufferSize", "maxColorAttachmentBytesPerSample"],
    MOST_GROUPS: 8192, // Bind groups that are kept for another draw.
    MOST_COMPLAINTS: 8, // One mistake is reported again in every frame.

    PRESENT_SHADER: `
        @group(0) @binding(0) var picture: texture_2d<f32>;
        @group(0) @binding(1) var picture_sampler: sampler;
        struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }
        @vertex fn vertex(@builtin(vertex_index) index: u32) -> Corner {
            let uv = vec2f(f32(index & 1) * 2, f32(index & 2));
            return Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv);
        }
        @fragment fn fragment(corner: Corner) -> @location(0) vec4f {
            return vec4f(textureSample(picture, picture_sampler, corner.uv).rgb, 1);
        }`,

    device: null,
    context: null, // The canvas's, unless the game is headless.
    objects: new Map(),
    lastName: 0,
    samplers: [],
    groups: new Map(),
    uniforms: null,
    presenter: null,

    // The submission being made.
    encoder: null,
    colors: [],
    pass: null,
    shader: null,
    pipeline: null,

    async start(shown, error) {
        try {
            if (!navigator.gpu)
                throw new Error(isSecureContext ? "this browser lacks it" : "it needs HTTPS");
            const adapter = await navigator.gpu.requestAdapter({
                powerPreference: "high-performance",
            });
            if (!adapter) throw new Error("the browser offers no adapter");
            this.device = await adapter.requestDevice({
                requiredFeatures: this.FEATURES.filter((feature) => adapter.features.has(feature)),
                requiredLimits: Object.fromEntries(
                    this.LIMITS.map((limit) => [limit, adapter.limits[limit]]),
                ),
            });
            this.watchDevice();
            if (shown) this.prepareCanvas();
            return true;
        } catch (failure) {
            return NatinyWeb.fail(error, failure);
        }
    },

    watchDevice() {
        let lost = false;
        let complaints = 0;
        let earlier = null;
        this.device.lost.then(() => {
            lost = true;
        });
        this.device.onuncapturederror = ({ error }) => {
            if (complaints++ < this.MOST_COMPLAINTS)
                NatinyWeb.warn(`WebGPU error: ${error.message}`);
        };
        NatinyWeb.device = {
            isLost: () => lost,
            catchUp: async () => {
                await earlier;
                earlier = this.device?.queue.onSubmittedWorkDone().catch(() => {});
            },
        };
    },

    prepareCanvas() {
        const format = navigator.gpu.getPreferredCanvasFormat();
        const module = this.device.createShaderModule({ code: this.PRESENT_SHADER });
        this.context = NatinyPage.takeCanvas("webgpu").getContext("webgpu");
        this.context.configure({ device: this.device, format, alphaMode: "opaque" });
        this.presenter = this.device.createRenderPipeline({
            layout: "auto",
            vertex: { module },
            fragment: { module, targets: [{ format }] },
        });
    },

    stop() {
        // Destroying the device would blank the canvas, where the last frame should stay.
        for (const name of this.objects.keys()) this.destroy(name);
        this.uniforms?.destroy();
        this.samplers = [];
        this.device = this.context = this.uniforms = this.presenter = NatinyWeb.device = null;
    },

    describe(name, room) {
        const { vendor, architecture, description } = this.device.adapterInfo ?? {};
        NatinyWeb.writeText(description || [vendor, architecture].join(" ").trim(), name, room);
        return this.device.limits.maxTextureDimension2D;
    },

    has(feature) {
        return this.device.features.has(NatinyWeb.readText(feature));
    },

    // ---- Objects

    add(object) {
        this.objects.set(++this.lastName, object);
        return this.lastName;
    },

    destroy(name) {
        const object = this.objects.get(name);
        (object?.texture ?? object?.buffer)?.destroy();
        if (object?.texture || object?.stages) this.groups.clear();
        this.objects.delete(name);
    },

    createTexture(formatName, width, height, mipLevelCount, sampleCount, cube, target) {
        const { COPY_SRC, COPY_DST, TEXTURE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
        const format = NatinyWeb.readText(formatName);
        const texture = this.device.createTexture({
            format,
            mipLevelCount,
            sampleCount,
            size: [width, height, cube ? 6 : 1],
            usage:
                (target ? RENDER_ATTACHMENT : 0) |
                (sampleCount > 1 ? 0 : COPY_SRC | COPY_DST | TEXTURE_BINDING),
        });
        const filters =
            !format.startsWith("depth") &&
            (!format.includes("32") || this.device.features.has("float32-filterable"));
        const view = texture.createView({ dimension: cube ? "cube" : "2d" });
        return this.add({ texture, view, filters });
    },

    rectAt(address) {
        return HEAP32.subarray(address >> 2, (address >> 2) + 4);
    },

    writeTexture(name, mipLevel, face, rect, pixels, bytesPerRow) {
        const [x, y, width, height] = this.rectAt(rect);
        const { texture } = this.objects.get(name);
        this.device.queue.writeTexture(
            { texture, mipLevel, origin: [x, y, face] },
            HEAPU8.subarray(pixels, pixels + bytesPerRow * height),
            { bytesPerRow },
            [width, height],
        );
    },

    async readTexture(name, pixels, pitch, error) {
        const { texture } = this.objects.get(name);
        const bytesPerRow = Math.ceil(pitch / 256) * 256;
        const buffer = this.device.createBuffer({
            size: bytesPerRow * texture.height,
            usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
        });
        try {
            const encoder = this.device.createCommandEncoder();
            encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [
                texture.width,
                texture.height,
            ]);
            this.device.queue.submit([encoder.finish()]);
            await buffer.mapAsync(GPUMapMode.READ);
            const bytes = new Uint8Array(buffer.getMappedRange());
            for (let y = 0; y < texture.height; y++)
                HEAPU8.set(
                    bytes.subarray(y * bytesPerRow, y * bytesPerRow + pitch),
                    pixels + y * pitch,
                );
            return true;
        } catch (failure) {
            return NatinyWeb.fail(error, failure);
        } finally {
            buffer.destroy();
        }
    },

    createBuffer(size, indices, error) {
        const { COPY_DST, INDEX, VERTEX } = GPUBufferUsage;
        if (size > this.device.limits.maxBufferSize)
            return NatinyWeb.fail(error, "the mesh is larger than the device's largest buffer");
        const usage = COPY_DST | (indices ? INDEX : VERTEX);
        return this.add({ buffer: this.device.createBuffer({ size, usage }) });
    },

    writeBuffer(name, bytes, size) {
        this.device.queue.writeBuffer(
            this.objects.get(name).buffer,
            0,
            HEAPU8.subarray(bytes, bytes + size),
        );
    },

    /** Takes the bits of a GpuSampler. */
    getSampler(bits) {
        const wraps = ["clamp-to-edge", "repeat", "mirror-repeat"];
        const minFilter = bits & 1 ? "nearest" : "linear";
        return (this.samplers[bits] ??= this.device.createSampler({
            minFilter,
            mipmapFilter: minFilter,
            magFilter: bits & 2 ? "nearest" : "linear",
            addressModeU: wraps[(bits >> 2) & 3],
            addressModeV: wraps[(bits >> 4) & 3],
            // At 0, Vulkan could not tell minifying from magnifying.
            lodMaxClamp: bits >> 6 ? Math.max((bits >> 6) - 1, 1 / 256) : 32,
        }));
    },

    // ---- Shaders. Stage N has its textures in group 2N and its uniform blocks in group 2N + 1.

    createShader(vertexCode, fragmentCode, bindings) {
        const stages = JSON.parse(NatinyWeb.readText(bindings));
        [vertexCode, fragmentCode].forEach((code, index) => {
            const stage = stages[index];
            const visibility = index ? GPUShaderStage.FRAGMENT : GPUShaderStage.VERTEX;
            stage.visibility = visibility;
            stage.module = this.device.createShaderModule({ code: NatinyWeb.readText(code) });
            stage.offsets = new Uint32Array(stage.blocks.length);
            stage.textureLayouts = [];
            stage.blockLayout = this.device.createBindGroupLayout({
                entries: stage.blocks.map((_, binding) => ({
                    binding,
                    visibility,
                    buffer: { hasDynamicOffset: true },
                })),
            });
        });
        return this.add({ stages });
    },

    createPipeline(shader, state) {
        const forms = new Map(); // By which of its textures cannot be filtered.
        return this.add({ shader, forms, state: JSON.parse(NatinyWeb.readText(state)) });
    },

    /** `unfiltered` has a bit for each of the shader's samplers. */
    getTextureLayout(stage, unfiltered) {
        const { visibility } = stage;
        return (stage.textureLayouts[unfiltered] ??= this.device.createBindGroupLayout({
            entries: stage.samplers.flatMap(({ index, dimension }, i) => {
                const plain = unfiltered & (1 << index);
                const sampleType = plain ? "unfilterable-float" : "float";
                const type = plain ? "non-filtering" : "filtering";
                return [
                    {
                        binding: 2 * i,
                        visibility,
                        texture: { sampleType, viewDimension: dimension },
                    },
                    { binding: 2 * i + 1, visibility, sampler: { type } },
                ];
            }),
        }));
    },

    createForm(state, stages, unfiltered) {
        const bindGroupLayouts = stages.flatMap((stage) => [
            this.getTextureLayout(stage, unfiltered),
            stage.blockLayout,
        ]);
        return this.device.createRenderPipeline({
            ...state,
            layout: this.device.createPipelineLayout({ bindGroupLayouts }),
            vertex: { module: stages[0].module, buffers: state.buffers },
            fragment: { module: stages[1].module, targets: state.targets },
        });
    },

    /** `pairs` is where the name and sampler of each of the shader's textures are in HEAPU32. */
    getTextureGroup(shader, stageIndex, unfiltered, pairs) {
        const stage = this.shader.stages[stageIndex];
        let key = `${shader} ${stageIndex} ${unfiltered}`;
        for (const { index } of stage.samplers)
            key += ` ${HEAPU32[pairs + 2 * index]} ${HEAPU32[pairs + 2 * index + 1]}`;
        let group = this.groups.get(key);
        if (group) return group;

        group = this.device.createBindGroup({
            layout: this.getTextureLayout(stage, unfiltered),
            entries: stage.samplers.flatMap(({ index }, i) => [
                { binding: 2 * i, resource: this.objects.get(HEAPU32[pairs + 2 * index]).view },
                { binding: 2 * i + 1, resource: this.getSampler(HEAPU32[pairs + 2 * index + 1]) },
            ]),
        });
        if (this.groups.size >= this.MOST_GROUPS) this.groups.clear();
        this.groups.set(key, group);
        return group;
    },

    // ---- Submissions

    begin(uniforms, size) {
        if (size > (this.uniforms?.size ?? -1)) {
            const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
            this.uniforms?.destroy();
            this.uniforms = this.device.createBuffer({ size: Math.max(2 * size, 65536), usage });
        }
        this.device.queue.writeBuffer(this.uniforms, 0, HEAPU8.subarray(uniforms, uniforms + size));
        this.encoder = this.device.createCommandEncoder();
    },

    addColor(name, resolve, clear) {
        this.colors.push({
            view: this.objects.get(name).view,
            resolveTarget: this.objects.get(resolve)?.view,
            clearValue: clear ? [...HEAPF32.subarray(clear >> 2, (clear >> 2) + 4)] : undefined,
            loadOp: clear ? "clear" : "load",
            storeOp: "store",
        });
    },

    beginPass(depthName, clearDepth, clearStencil) {
        const depth = this.objects.get(depthName);
        const stencil = depth?.texture.format.includes("stencil") && {
            stencilLoadOp: clearStencil ? "clear" : "load",
            stencilStoreOp: "store",
        };
        this.pass = this.encoder.beginRenderPass({
            colorAttachments: this.colors.splice(0),
            depthStencilAttachment: depth && {
                view: depth.view,
                depthClearValue: 1,
                depthLoadOp: clearDepth ? "clear" : "load",
                depthStoreOp: "store",
                ...stencil,
            },
        });
        this.pipeline = null;
    },

    setPipeline(name, bindings) {
        const { shader, forms, state } = this.objects.get(name);
        const pairs = bindings >> 2;
        this.shader = this.objects.get(shader);
        let unfiltered = 0;
        for (const stage of this.shader.stages)
            for (const { index } of stage.samplers)
                if (!this.objects.get(HEAPU32[pairs + 2 * index]).filters) unfiltered |= 1 << index;

        if (!forms.has(unfiltered))
            forms.set(unfiltered, this.createForm(state, this.shader.stages, unfiltered));
        if (this.pipeline !== forms.get(unfiltered))
            this.pass.setPipeline((this.pipeline = forms.get(unfiltered)));
        for (let stage = 0; stage < 2; stage++)
            this.pass.setBindGroup(
                2 * stage,
                this.getTextureGroup(shader, stage, unfiltered, pairs),
            );
    },

    setUniforms(offset) {
        this.shader.stages.forEach((stage, index) => {
            if (stage.uniforms !== this.uniforms) {
                const buffer = (stage.uniforms = this.uniforms);
                stage.blockGroup = this.device.createBindGroup({
                    layout: stage.blockLayout,
                    entries: stage.blocks.map((size, binding) => ({
                        binding,
                        resource: { buffer, offset: 4096 * binding, size },
                    })),
                });
            }
            const offsets = stage.offsets.fill(offset);
            this.pass.setBindGroup(2 * index + 1, stage.blockGroup, offsets, 0, offsets.length);
        });
    },

    setViewport(rect) {
        this.pass.setViewport(...this.rectAt(rect), 0, 1);
    },

    setScissor(rect) {
        this.pass.setScissorRect(...this.rectAt(rect));
    },

    setVertices(slot, name, offset) {
        this.pass.setVertexBuffer(slot, this.objects.get(name).buffer, offset);
    },

    setIndices(name, size) {
        this.pass.setIndexBuffer(this.objects.get(name).buffer, size === 2 ? "uint16" : "uint32");
    },

    present(name, width, height, area, nearest) {
        NatinyPage.sizeCanvas(width, height);
        const view = this.context.getCurrentTexture().createView();
        const pass = this.encoder.beginRenderPass({
            colorAttachments: [
                { view, loadOp: "clear", storeOp: "store", clearValue: [0, 0, 0, 1] },
            ],
        });
        pass.setPipeline(this.presenter);
        pass.setViewport(...this.rectAt(area), 0, 1);
        pass.setBindGroup(
            0,
            this.device.createBindGroup({
                layout: this.presenter.getBindGroupLayout(0),
                entries: [
                    { binding: 0, resource: this.objects.get(name).view },
                    { binding: 1, resource: this.getSampler(nearest ? 3 : 0) },
                ],
            }),
        );
        pass.draw(3);
        pass.end();
    },

    submit() {
        if (this.encoder) this.device.queue.submit([this.encoder.finish()]);
        this.encoder = this.pass = null;
    },
};
