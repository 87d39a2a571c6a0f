// A draw's state and textures, and recording it.
#include "render/draw.h"

#include "base/log.h"
#include "render/lights.h"

_Static_assert(GPU_BLEND_NONE == NATINY_BLEND_NONE && GPU_BLEND_ADD == NATINY_BLEND_ADD &&
                   GPU_BLEND_PREMULTIPLIED == NATINY_BLEND_PREMULTIPLIED &&
                   GPU_BLEND_MULTIPLY == NATINY_BLEND_MULTIPLY,
               "blend modes pass between the two unchanged");

bool draw_find_target(Target* target, const Material* material, GpuDepth depth,
                      const char* function)
{
    if (!target_resolve(target, depth != GPU_DEPTH_OFF, function) || target->scissor.width == 0 ||
        target->scissor.height == 0)
        return false;
    // WebGPU and Metal refuse a shader that writes DEPTH unless there is somewhere for it to go.
    bool writes_depth = material && material->values.interface->writes_depth;
    return !writes_depth || target->textures.depth || target_attach_stencil(target, function);
}

GpuState draw_get_state(const Material* material, bool mesh)
{
    const GpuCull culls[] = {
        [NATINY_CULL_DEFAULT] = mesh ? GPU_CULL_BACK : GPU_CULL_NONE,
        [NATINY_CULL_NONE] = GPU_CULL_NONE,
        [NATINY_CULL_BACK] = GPU_CULL_BACK,
        [NATINY_CULL_FRONT] = GPU_CULL_FRONT,
    };
    const GpuDepth depths[] = {
        [NATINY_DEPTH_DEFAULT] = mesh ? GPU_DEPTH_ON : GPU_DEPTH_OFF,
        [NATINY_DEPTH_OFF] = GPU_DEPTH_OFF,
        [NATINY_DEPTH_ON] = GPU_DEPTH_ON,
        [NATINY_DEPTH_TEST] = GPU_DEPTH_TEST,
    };
    NatinyMaterialState state = material ? material->state : (NatinyMaterialState){0};
    return (GpuState){(GpuBlend)state.blend, culls[state.cull], depths[state.depth]};
}

bool draw_check_texture(const Target* target, const GpuTexture* texture, bool cube,
                        const char* function)
{
    if (texture->info.cube != cube)
        return log_error(function, "a cube map can only be sampled by a material's samplerCube");
    if (!texture->info.target)
        return true;
    if (texture->info.samples > 1)
        return log_error(function, "the depth of a multisampled surface cannot be sampled");

    const GpuTargets* targets = &target->textures;
    bool is_target = texture == targets->depth;
    for (size_t slot = 0; slot < NSL_MAX_TARGETS; slot++)
        is_target |= texture == targets->colors[slot] || texture == targets->resolves[slot];
    return !is_target ||
           log_error(function,
                     "a surface cannot be sampled while it is being drawn into; unbind it first");
}

/// Only the samplers that the shader really reads are checked. The rest are left white.
bool draw_bind_textures(const Material* material, const Target* target, GpuBinding own,
                        GpuWrap usual_wrap, GpuBinding* bindings, const char* function)
{
    const NslInterface* interface = material->values.interface;
    GpuBinding wanted[NSL_MAX_SAMPLERS];
    material_get_bindings(material, own, usual_wrap, wanted, function);
    if (material->values.lit)
        lights_bind(material, target, wanted);
    for (uint32_t i = 0; i < interface->sampler_count; i++)
        bindings[i] = (GpuBinding){gpu_get_white(interface->samplers[i].cube), 0};

    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        for (uint32_t i = 0; i < interface->stages[stage].sampler_count; i++) {
            uint8_t sampler = interface->stages[stage].samplers[i];
            if (!draw_check_texture(target, wanted[sampler].texture,
                                    interface->samplers[sampler].cube, function))
                return false;
            bindings[sampler] = wanted[sampler];
        }
    }
    return true;
}

void draw_record(const Target* target, GpuDraw* draw, const GpuQuads* quads,
                 const GpuMeshes* meshes, const char* function)
{
    if (!draw->shader)
        return;

    Error error;
    draw->viewport = target->viewport;
    draw->scissor = target->scissor;
    draw->stencil = target->stencil;
    draw->stencil_level = target->stencil_level;
    if (!target->canvas->depth) // The depth beside a stencil does not make a flat surface deep.
        draw->state.depth = GPU_DEPTH_OFF;
    bool recorded = quads ? gpu_draw_quads(&target->textures, draw, quads, &error)
                          : gpu_draw_meshes(&target->textures, draw, meshes, &error);
    if (!recorded)
        log_error(function, "%s", error.message);
    else if (target->window)
        target->window->draws++;
}
