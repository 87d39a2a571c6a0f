// Draws each of `programs`, which webgpu_test.c defines, as gpu_test.c does, and logs its top row.

const BLOCK_SIZE = 4096;
const ROW_BYTES = 1024;

// x y z, u v, colour, normal
const quad = [[-1, 1, 0, 0, 0], [-1, -1, 0, 0, 1], [1, -1, 0, 1, 1], [1, 1, 0, 1, 0]];
const indices = new Uint16Array([0, 1, 2, 0, 2, 3]);
const vertexData = new Float32Array(quad.flatMap(corner => [...corner, 1, 0.2, 0, 1, 0, 0, 1]));
const vertexLayout = {
    arrayStride: 48,
    attributes: [[3, 0], [2, 12], [4, 20], [3, 36]].map(([size, offset], shaderLocation) =>
        ({ format: `float32x${size}`, offset, shaderLocation })),
};

function createBuffer(device, usage, data, size = data.byteLength) {
    const buffer = device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
}

function createTexture(device, [width, height, faces], mipLevelCount, texel) {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const size = [width, height, faces];
    const texture = device.createTexture({ size, mipLevelCount, format: "rgba8unorm", usage });
    for (let mipLevel = 0; mipLevel < mipLevelCount; mipLevel++) {
        const w = Math.max(width >> mipLevel, 1), h = Math.max(height >> mipLevel, 1);
        const bytes = Array.from({ length: w * h * faces }, (_, i) =>
            texel(i % w, Math.floor(i / w) % h, mipLevel, Math.floor(i / (w * h))));
        device.queue.writeTexture({ texture, mipLevel }, new Uint8Array(bytes.flat()),
            { bytesPerRow: 4 * w, rowsPerImage: h }, [w, h, faces]);
    }
    const viewDimension = faces > 1 ? "cube" : "2d";
    return { viewDimension, view: texture.createView({ dimension: viewDimension }) };
}

// Returns the layout and the resource of each binding in a stage's two groups.
function listBindings(device, textures, stage, uniforms) {
    const samplers = stage.samplers.flatMap(index => [
        [{ texture: { viewDimension: textures[index].viewDimension } }, textures[index].view],
        [{ sampler: {} }, device.createSampler()],
    ]);
    const blocks = Array.from({ length: stage.blocks }, (_, block) =>
        [{ buffer: {} }, { buffer: uniforms, offset: block * BLOCK_SIZE, size: BLOCK_SIZE }]);
    return [samplers, blocks];
}

async function compile(device, code) {
    const module = device.createShaderModule({ code });
    for (const { type, lineNum, message } of (await module.getCompilationInfo()).messages) {
        if (type === "error")
            throw new Error(`${message}\n${code.split("\n")[lineNum - 1]}`);
    }
    return module;
}

async function draw(device, textures, program, modules) {
    const uniforms = createBuffer(device, GPUBufferUsage.UNIFORM, new Uint8Array(program.uniforms),
        4 * BLOCK_SIZE);
    const groups = program.stages.flatMap(stage => listBindings(device, textures, stage, uniforms));
    const layouts = groups.map((group, index) => device.createBindGroupLayout({
        entries: group.map(([layout], binding) => ({
            binding, visibility: index < 2 ? GPUShaderStage.VERTEX : GPUShaderStage.FRAGMENT, ...layout,
        })),
    }));
    const format = "rgba32float";
    const pipeline = await device.createRenderPipelineAsync({
        layout: device.createPipelineLayout({ bindGroupLayouts: layouts }),
        vertex: { module: modules[0], buffers: [vertexLayout] },
        fragment: { module: modules[1], targets: [{ format }] },
    });

    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [program.width, 2], format, usage });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }],
    });
    pass.setPipeline(pipeline);
    groups.forEach((group, index) => pass.setBindGroup(index, device.createBindGroup({
        layout: layouts[index],
        entries: group.map(([, resource], binding) => ({ binding, resource })),
    })));
    pass.setVertexBuffer(0, createBuffer(device, GPUBufferUsage.VERTEX, vertexData));
    pass.setIndexBuffer(createBuffer(device, GPUBufferUsage.INDEX, indices), "uint16");
    pass.drawIndexed(indices.length);
    pass.end();

    const buffer = createBuffer(device, GPUBufferUsage.MAP_READ, new Uint8Array(ROW_BYTES));
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: ROW_BYTES }, [program.width, 1]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return new Float32Array(buffer.getMappedRange(), 0, program.width * 4);
}

async function main() {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    device.pushErrorScope("validation");
    const numbered = (...numbers) => numbers.map(number => 10 * number);
    const textures = [
        createTexture(device, [1, 1, 1], 1, () => [255, 255, 255, 255]),
        createTexture(device, [4, 2, 1], 3, numbered),
        createTexture(device, [1, 1, 6], 1, numbered),
    ];
    for (const program of programs) {
        const modules = await Promise.all(program.stages.map(stage => compile(device, stage.code)));
        if (program.width > 0)
            console.log("pixels " + (await draw(device, textures, program, modules)).join(" "));
    }
    const error = await device.popErrorScope();
    console.log(error ? error.message : "all drawn");
}

main().catch(error => console.log(error.message)).finally(() => window.close());
