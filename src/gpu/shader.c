// Shaders on the device, and the pipelines that are made from them as draws need them.
#include "gpu/device.h"

#include <string.h>

GpuBlendFactors gpu_blend_factors(GpuBlend blend)
{
    // Only GPU_BLEND_NONE can lower the target's alpha, so an opaque target stays opaque.
    static const GpuBlendFactors factors[GPU_BLEND_COUNT] = {
        [GPU_BLEND_ALPHA] = {GPU_FACTOR_SOURCE_ALPHA, GPU_FACTOR_ONE_MINUS_SOURCE_ALPHA,
                             GPU_FACTOR_ONE, GPU_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        [GPU_BLEND_NONE] = {GPU_FACTOR_ONE, GPU_FACTOR_ZERO, GPU_FACTOR_ONE, GPU_FACTOR_ZERO},
        [GPU_BLEND_ADD] = {GPU_FACTOR_SOURCE_ALPHA, GPU_FACTOR_ONE, GPU_FACTOR_ZERO,
                           GPU_FACTOR_ONE},
        [GPU_BLEND_PREMULTIPLIED] = {GPU_FACTOR_ONE, GPU_FACTOR_ONE_MINUS_SOURCE_ALPHA,
                                     GPU_FACTOR_ONE, GPU_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        [GPU_BLEND_MULTIPLY] = {GPU_FACTOR_TARGET_COLOR, GPU_FACTOR_ZERO, GPU_FACTOR_ZERO,
                                GPU_FACTOR_ONE},
    };
    return factors[blend];
}

/// Frees a shader and the variants that follow it.
static void free_shader(GpuShader* shader)
{
    for (GpuShader* next; shader; shader = next) {
        while (shader->pipelines) {
            GpuPipeline* pipeline = shader->pipelines;
            shader->pipelines = pipeline->next;
            if (gpu_device.backend->pipeline_destroy)
                gpu_device.backend->pipeline_destroy(pipeline);
            memory_free(pipeline);
        }
        next = shader->next_variant;
        gpu_device.backend->shader_destroy(shader);
        nsl_free(shader->program);
        memory_free(shader);
    }
}

bool gpu_shader_hand_over(GpuShader* shader, const GpuBackend* backend, Error* error)
{
    Buffer code[NSL_STAGE_COUNT] = {0};
    bool emitted = true;
    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++)
        emitted = emitted && nsl_emit(shader->program, backend->language, stage, &code[stage]);

    bool created =
        emitted ? backend->shader_create(shader, code, error) : error_out_of_memory(error);
    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++)
        buffer_free(&code[stage]);
    return created;
}

GpuShader* gpu_shader_create(NslProgram* program, Error* error)
{
    GpuShader* shader = memory_alloc(sizeof *shader);
    if (!shader) {
        nsl_free(program);
        error_out_of_memory(error);
        return NULL;
    }
    *shader = (GpuShader){program, nsl_get_interface(program), nsl_get_name(program)};
    if (gpu_shader_hand_over(shader, gpu_device.backend, error))
        return shader;
    free_shader(shader);
    return NULL;
}

GpuShader* gpu_shader_get_variant(GpuShader* shader, const NslVariant* wanted, Error* error)
{
    NslTarget language = gpu_device.backend->language;
    NslVariant fitted = *wanted;
    const NslVariant* variant = &fitted;
    fitted.sets_point_size &= language != NSL_TARGET_WGSL && language != NSL_TARGET_HLSL;
    for (GpuShader* known = shader->next_variant; known; known = known->next_variant)
        if (memcmp(&known->variant, variant, sizeof *variant) == 0)
            return known;

    Buffer diagnostics = {0};
    NslProgram* program = nsl_compile_variant(shader->program, variant, &diagnostics);
    if (!program)
        error_set(error, "%s", diagnostics.size ? diagnostics.data : "out of memory");
    buffer_free(&diagnostics);

    GpuShader* made = program ? gpu_shader_create(program, error) : NULL;
    if (made) {
        made->variant = *variant;
        made->next_variant = shader->next_variant;
        shader->next_variant = made;
    }
    return made;
}

void gpu_shader_destroy(GpuShader* shader)
{
    if (!shader)
        return;
    gpu_settle();
    shader->next_retired = gpu_device.retired_shaders;
    gpu_device.retired_shaders = shader;
    gpu_note_retired(0);
}

void gpu_free_retired_shaders(void)
{
    while (gpu_device.retired_shaders) {
        GpuShader* shader = gpu_device.retired_shaders;
        gpu_device.retired_shaders = shader->next_retired;
        free_shader(shader);
    }
}

const NslInterface* gpu_shader_get_interface(const GpuShader* shader)
{
    return shader->interface;
}

const GpuPipeline* gpu_shader_get_pipeline(GpuShader* shader, GpuPipelineKey key, Error* error)
{
    for (const GpuPipeline* known = shader->pipelines; known; known = known->next)
        if (memcmp(&known->key, &key, sizeof key) == 0)
            return known;

    GpuPipeline* pipeline = memory_alloc(sizeof *pipeline);
    if (!pipeline) {
        error_out_of_memory(error);
        return NULL;
    }
    *pipeline = (GpuPipeline){.shader = shader, .key = key, .next = shader->pipelines};
    if (gpu_device.backend->pipeline_create &&
        !gpu_device.backend->pipeline_create(pipeline, error)) {
        memory_free(pipeline);
        return NULL;
    }
    shader->pipelines = pipeline;
    return pipeline;
}
