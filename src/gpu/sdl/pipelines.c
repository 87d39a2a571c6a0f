// SDL_GPU's shaders and pipelines.
#include "gpu/sdl/sdlgpu.h"

static bool create_stage(GpuShader* shader, NslStage stage, const Buffer* code, Error* error)
{
    const NslBindings* bindings = &shader->interface->stages[stage];
    SDL_GPUShaderCreateInfo create = {
        .code = (const Uint8*)code->data,
        .code_size = code->size,
        .entrypoint = sdlgpu.driver->entry_point,
        .format = sdlgpu.driver->format,
        .stage =
            stage == NSL_STAGE_VERTEX ? SDL_GPU_SHADERSTAGE_VERTEX : SDL_GPU_SHADERSTAGE_FRAGMENT,
        .num_samplers = bindings->sampler_count,
        .num_uniform_buffers = bindings->block_count,
        .props = sdlgpu_name_property(SDL_PROP_GPU_SHADER_CREATE_NAME_STRING, shader->label),
    };
    shader->stages[stage] = SDL_CreateGPUShader(sdlgpu.device, &create);
    SDL_DestroyProperties(create.props);
    return shader->stages[stage] || sdlgpu_fail(error);
}

bool sdlgpu_shader_create(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* error)
{
    const SdlgpuDriver* driver = sdlgpu.driver;
    bool created = true;
    for (NslStage stage = 0; created && stage < NSL_STAGE_COUNT; stage++) {
        Buffer compiled = {0};
        created = (!driver->compile || driver->compile(&code[stage], stage, &compiled, error)) &&
                  create_stage(shader, stage, driver->compile ? &compiled : &code[stage], error);
        buffer_free(&compiled);
    }
    return created;
}

void sdlgpu_shader_destroy(GpuShader* shader)
{
    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++)
        SDL_ReleaseGPUShader(sdlgpu.device, shader->stages[stage]);
}

/// Lists the attributes that the shader reads, and returns how many there are.
static Uint32 describe_attributes(const GpuPipeline* pipeline, SDL_GPUVertexAttribute* used)
{
    static const SDL_GPUVertexElementFormat formats[] = {
        [0] = SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM,
        [2] = SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2,
        [3] = SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3,
        [4] = SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4,
    };
    const GpuAttribute* all = gpu_layout(pipeline->key.layout)->attributes;
    Uint32 count = 0;
    for (Uint32 i = 0; i < NSL_ATTRIBUTE_COUNT; i++)
        if (pipeline->shader->interface->attributes & 1U << i)
            used[count++] =
                (SDL_GPUVertexAttribute){i, all[i].buffer, formats[all[i].floats], all[i].offset};
    return count;
}

/// Metal aborts if a buffer that no attribute reads is given a stride.
static SDL_GPUVertexBufferDescription describe_buffer(const GpuPipeline* pipeline, Uint32 slot)
{
    const GpuLayout* layout = gpu_layout(pipeline->key.layout);
    SDL_GPUVertexInputRate rate = slot == 0 || layout->both_per_vertex
                                      ? SDL_GPU_VERTEXINPUTRATE_VERTEX
                                      : SDL_GPU_VERTEXINPUTRATE_INSTANCE;
    for (Uint32 i = 0; i < NSL_ATTRIBUTE_COUNT; i++)
        if (pipeline->shader->interface->attributes & 1U << i &&
            layout->attributes[i].buffer == slot)
            return (SDL_GPUVertexBufferDescription){slot, layout->strides[slot], rate};
    return (SDL_GPUVertexBufferDescription){slot};
}

/// Lists the colour targets, and returns how many there are.
static Uint32 describe_targets(const GpuPipeline* pipeline, SDL_GPUColorTargetDescription* targets)
{
    static const SDL_GPUBlendFactor factors[GPU_FACTOR_COUNT] = {
        [GPU_FACTOR_ZERO] = SDL_GPU_BLENDFACTOR_ZERO,
        [GPU_FACTOR_ONE] = SDL_GPU_BLENDFACTOR_ONE,
        [GPU_FACTOR_SOURCE_ALPHA] = SDL_GPU_BLENDFACTOR_SRC_ALPHA,
        [GPU_FACTOR_ONE_MINUS_SOURCE_ALPHA] = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        [GPU_FACTOR_TARGET_COLOR] = SDL_GPU_BLENDFACTOR_DST_COLOR,
    };
    const GpuPipelineKey* key = &pipeline->key;
    GpuBlendFactors blend = gpu_blend_factors(key->blend);
    Uint32 count = 0;
    for (; count < NSL_MAX_TARGETS && key->formats[count] != GPU_FORMAT_NONE; count++) {
        bool written = gpu_pipeline_targets(pipeline) & 1U << count;
        targets[count].format = sdlgpu_format(key->formats[count]);
        targets[count].blend_state = (SDL_GPUColorTargetBlendState){
            .src_color_blendfactor = factors[blend.source_color],
            .dst_color_blendfactor = factors[blend.target_color],
            .color_blend_op = SDL_GPU_BLENDOP_ADD,
            .src_alpha_blendfactor = factors[blend.source_alpha],
            .dst_alpha_blendfactor = factors[blend.target_alpha],
            .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
            .enable_blend = written && key->blend != GPU_BLEND_NONE,
            .enable_color_write_mask = !written, // With an empty mask.
        };
    }
    return count;
}

static SDL_GPUDepthStencilState describe_depth(const GpuPipelineKey* key)
{
    static const SDL_GPUStencilOp changes[] = {
        [GPU_STENCIL_OFF] = SDL_GPU_STENCILOP_KEEP,
        [GPU_STENCIL_TEST] = SDL_GPU_STENCILOP_KEEP,
        [GPU_STENCIL_RAISE] = SDL_GPU_STENCILOP_INCREMENT_AND_CLAMP,
        [GPU_STENCIL_LOWER] = SDL_GPU_STENCILOP_DECREMENT_AND_CLAMP,
    };
    SDL_GPUStencilOpState stencil = {
        .fail_op = SDL_GPU_STENCILOP_KEEP,
        .pass_op = changes[key->stencil],
        .depth_fail_op = SDL_GPU_STENCILOP_KEEP,
        .compare_op = SDL_GPU_COMPAREOP_EQUAL,
    };
    return (SDL_GPUDepthStencilState){
        .compare_op = key->depth == GPU_DEPTH_SET ? SDL_GPU_COMPAREOP_ALWAYS
                                                  : SDL_GPU_COMPAREOP_LESS_OR_EQUAL,
        .back_stencil_state = stencil,
        .front_stencil_state = stencil,
        .compare_mask = 0xFF,
        .write_mask = 0xFF,
        .enable_depth_test = key->depth != GPU_DEPTH_OFF,
        .enable_depth_write = key->depth == GPU_DEPTH_ON || key->depth == GPU_DEPTH_SET,
        .enable_stencil_test = key->stencil != GPU_STENCIL_OFF,
    };
}

bool sdlgpu_pipeline_create(GpuPipeline* pipeline, Error* error)
{
    static const SDL_GPUPrimitiveType primitives[] = {
        [GPU_TRIANGLES] = SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        [GPU_LINES] = SDL_GPU_PRIMITIVETYPE_LINELIST,
        [GPU_POINTS] = SDL_GPU_PRIMITIVETYPE_POINTLIST,
    };
    static const SDL_GPUCullMode culls[] = {
        [GPU_CULL_NONE] = SDL_GPU_CULLMODE_NONE,
        [GPU_CULL_BACK] = SDL_GPU_CULLMODE_BACK,
        [GPU_CULL_FRONT] = SDL_GPU_CULLMODE_FRONT,
    };
    const GpuPipelineKey* key = &pipeline->key;
    const SDL_GPUVertexBufferDescription buffers[] = {describe_buffer(pipeline, 0),
                                                      describe_buffer(pipeline, 1)};
    SDL_GPUVertexAttribute attributes[NSL_ATTRIBUTE_COUNT];
    SDL_GPUColorTargetDescription targets[NSL_MAX_TARGETS];
    SDL_GPUGraphicsPipelineCreateInfo create = {
        .vertex_shader = pipeline->shader->stages[NSL_STAGE_VERTEX],
        .fragment_shader = pipeline->shader->stages[NSL_STAGE_FRAGMENT],
        .vertex_input_state = {buffers, COUNT_OF(buffers), attributes,
                               describe_attributes(pipeline, attributes)},
        .primitive_type = primitives[key->primitive],
        .rasterizer_state.fill_mode =
            key->wireframe ? SDL_GPU_FILLMODE_LINE : SDL_GPU_FILLMODE_FILL,
        .rasterizer_state.cull_mode = culls[key->cull],
        .rasterizer_state.front_face =
            key->mirrored ? SDL_GPU_FRONTFACE_CLOCKWISE : SDL_GPU_FRONTFACE_COUNTER_CLOCKWISE,
        .rasterizer_state.enable_depth_clip = true,
        .multisample_state.sample_count = sdlgpu_sample_count(key->samples),
        .depth_stencil_state = describe_depth(key),
        .target_info = {targets, describe_targets(pipeline, targets),
                        sdlgpu_format(key->has_stencil ? GPU_FORMAT_STENCIL : GPU_FORMAT_DEPTH),
                        key->has_depth},
    };
    pipeline->native = SDL_CreateGPUGraphicsPipeline(sdlgpu.device, &create);
    return pipeline->native || sdlgpu_fail(error);
}

void sdlgpu_pipeline_destroy(GpuPipeline* pipeline)
{
    SDL_ReleaseGPUGraphicsPipeline(sdlgpu.device, pipeline->native);
}
