// Plays passes and draws to SDL_GPU.
#include "gpu/sdl/sdlgpu.h"

SDL_GPUSampler* sdlgpu_get_sampler(GpuSampler sampler)
{
    static const SDL_GPUSamplerAddressMode wraps[] = {
        [GPU_WRAP_CLAMP] = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        [GPU_WRAP_REPEAT] = SDL_GPU_SAMPLERADDRESSMODE_REPEAT,
        [GPU_WRAP_MIRROR] = SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT,
    };
    if (sdlgpu.samplers[sampler])
        return sdlgpu.samplers[sampler];

    bool min_nearest = sampler & GPU_SAMPLER_MIN_NEAREST;
    SDL_GPUSamplerCreateInfo create = {
        .min_filter = min_nearest ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR,
        .mag_filter =
            sampler & GPU_SAMPLER_MAG_NEAREST ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR,
        .mipmap_mode =
            min_nearest ? SDL_GPU_SAMPLERMIPMAPMODE_NEAREST : SDL_GPU_SAMPLERMIPMAPMODE_LINEAR,
        .address_mode_u = wraps[gpu_sampler_wrap(sampler, GPU_SAMPLER_WRAP_U_SHIFT)],
        .address_mode_v = wraps[gpu_sampler_wrap(sampler, GPU_SAMPLER_WRAP_V_SHIFT)],
        .address_mode_w = wraps[GPU_WRAP_CLAMP],
        .max_lod = gpu_sampler_last_level(sampler),
    };
    sdlgpu.samplers[sampler] = SDL_CreateGPUSampler(sdlgpu.device, &create);
    return sdlgpu.samplers[sampler] ? sdlgpu.samplers[sampler] : sdlgpu.samplers[0];
}

/// SDL 3.2.10's Vulkan backend counts resolves among the targets, and so looks for the clear colour
/// of multisampled target N in entry 2N.
static void spread_clear_colors(SDL_GPUColorTargetInfo colors[2 * NSL_MAX_TARGETS], size_t count)
{
    for (size_t i = count; i-- > 1;) {
        colors[2 * i].clear_color = colors[i].clear_color;
        colors[2 * i].store_op = colors[i].store_op;
    }
}

void sdlgpu_pass_begin(const GpuPass* pass)
{
    const GpuTargets* targets = &pass->targets;
    SDL_GPUColorTargetInfo colors[2 * NSL_MAX_TARGETS];
    Uint32 count = 0;
    for (; count < NSL_MAX_TARGETS && targets->colors[count]; count++) {
        const float* color = pass->colors[count];
        const GpuTexture* resolve = targets->resolves[count];
        colors[count] = (SDL_GPUColorTargetInfo){
            .texture = targets->colors[count]->native,
            .clear_color = {color[0], color[1], color[2], color[3]},
            .load_op = pass->clear_colors ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD,
            .store_op = resolve ? SDL_GPU_STOREOP_RESOLVE_AND_STORE : SDL_GPU_STOREOP_STORE,
            .resolve_texture = resolve ? resolve->native : NULL,
        };
    }
    if (targets->resolves[0] && sdlgpu.driver == &sdlgpu_vulkan)
        spread_clear_colors(colors, count);

    SDL_GPUDepthStencilTargetInfo depth = {
        .texture = targets->depth ? targets->depth->native : NULL,
        .clear_depth = 1,
        .load_op = pass->clear_depth ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD,
        .store_op = SDL_GPU_STOREOP_STORE,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
    if (targets->depth && targets->depth->info.format == GPU_FORMAT_STENCIL) {
        depth.stencil_load_op = pass->clear_stencil ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD;
        depth.stencil_store_op = SDL_GPU_STOREOP_STORE;
    }
    sdlgpu.render_pass =
        SDL_BeginGPURenderPass(sdlgpu.commands, colors, count, depth.texture ? &depth : NULL);
}

static void set_buffers(const GpuCommand* command)
{
    // Always both, from slot 0: SDL 3.2.10's Vulkan backend mishandles any other first slot.
    SDL_GPUBufferBinding sources[2];
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        sources[i] = (SDL_GPUBufferBinding){command->sources[i].buffer->native,
                                            (Uint32)command->sources[i].offset};
    SDL_BindGPUVertexBuffers(sdlgpu.render_pass, 0, sources, COUNT_OF(sources));

    bool narrow = gpu_layout(command->pipeline->key.layout)->index_size == 2;
    SDL_BindGPUIndexBuffer(sdlgpu.render_pass, &(SDL_GPUBufferBinding){command->indices->native, 0},
                           narrow ? SDL_GPU_INDEXELEMENTSIZE_16BIT
                                  : SDL_GPU_INDEXELEMENTSIZE_32BIT);
}

static void set_bindings(const NslInterface* interface, const GpuBinding* bindings)
{
    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        const NslBindings* needed = &interface->stages[stage];
        SDL_GPUTextureSamplerBinding pairs[NSL_MAX_SAMPLERS];
        for (uint32_t i = 0; i < needed->sampler_count; i++) {
            const GpuBinding* binding = &bindings[needed->samplers[i]];
            pairs[i] = (SDL_GPUTextureSamplerBinding){binding->texture->native,
                                                      sdlgpu_get_sampler(binding->sampler)};
        }
        if (needed->sampler_count)
            (stage == NSL_STAGE_VERTEX ? SDL_BindGPUVertexSamplers : SDL_BindGPUFragmentSamplers)(
                sdlgpu.render_pass, 0, pairs, needed->sampler_count);
    }
}

static void set_uniforms(const NslInterface* interface, const GpuStream* stream, size_t offset)
{
    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++)
        for (Uint32 block = 0; block < interface->stages[stage].block_count; block++)
            (stage == NSL_STAGE_VERTEX ? SDL_PushGPUVertexUniformData
                                       : SDL_PushGPUFragmentUniformData)(
                sdlgpu.commands, block,
                &stream->uniforms.items[offset + (size_t)block * NSL_BLOCK_SIZE],
                interface->block_sizes[block]);
}

void sdlgpu_draw(const GpuStream* stream, const GpuCommand* command, unsigned changed)
{
    SDL_GPURenderPass* pass = sdlgpu.render_pass;
    const NslInterface* interface = command->pipeline->shader->interface;
    const GpuRect* viewport = &command->viewport;
    const GpuRect* scissor = &command->scissor;
    if (changed & GPU_CHANGED_PIPELINE)
        SDL_BindGPUGraphicsPipeline(pass, command->pipeline->native);
    if (changed & GPU_CHANGED_VIEWPORT)
        SDL_SetGPUViewport(pass, &(SDL_GPUViewport){(float)viewport->x, (float)viewport->y,
                                                    (float)viewport->width, (float)viewport->height,
                                                    0, 1});
    if (changed & GPU_CHANGED_SCISSOR)
        SDL_SetGPUScissor(pass,
                          &(SDL_Rect){scissor->x, scissor->y, scissor->width, scissor->height});
    if (changed & GPU_CHANGED_STENCIL_LEVEL && command->pipeline->key.stencil)
        SDL_SetGPUStencilReference(pass, command->stencil_level);
    if (changed & GPU_CHANGED_BUFFERS)
        set_buffers(command);
    if (changed & GPU_CHANGED_BINDINGS)
        set_bindings(interface, stream->bindings.items + command->first_binding);
    if (changed & GPU_CHANGED_UNIFORMS)
        set_uniforms(interface, stream, command->uniform_offset);

    SDL_DrawGPUIndexedPrimitives(pass, command->index_count, command->instance_count,
                                 command->first_index, 0, 0);
}

void sdlgpu_pass_end(const GpuPass* pass)
{
    (void)pass;
    SDL_EndGPURenderPass(sdlgpu.render_pass);
    sdlgpu.render_pass = NULL;
}
