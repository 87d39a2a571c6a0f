// A material's samplers: which texture each reads, and how.
#include "assets/material.h"

#include "assets/texture.h"
#include "base/log.h"

#include <string.h>

int material_find_sampler(const NslInterface* interface, const char* name)
{
    for (uint32_t i = 0; i < interface->sampler_count; i++)
        if (strcmp(interface->samplers[i].name, name) == 0)
            return (int)i;
    return -1;
}

bool material_reads_draw_texture(const Material* material)
{
    const MaterialValues* values = &material->values;
    return values->draw_sampler >= 0 && !values->samplers[values->draw_sampler].assigned;
}

void material_get_bindings(const Material* material, GpuBinding draw, GpuWrap usual_wrap,
                           GpuBinding* bindings, const char* function)
{
    const MaterialValues* values = &material->values;
    GpuSampler usual = GPU_SAMPLER_WRAPS(usual_wrap, usual_wrap);
    for (uint32_t i = 0; i < values->interface->sampler_count; i++) {
        const NslSampler* declared = &values->interface->samplers[i];
        const MaterialSampler* sampler = &values->samplers[i];
        const Texture* texture = pool_find(&texture_pool, sampler->texture);
        if (sampler->texture && !texture)
            log_warning(function, "the material's texture \"%s\" was destroyed, so it is white",
                        declared->name);

        GpuBinding binding = {texture ? texture->binding.texture : NULL, sampler->filter | usual};
        if ((int)i == values->draw_sampler && !sampler->assigned)
            binding = draw;
        if (!binding.texture)
            binding.texture = gpu_get_white(declared->cube);
        binding.sampler =
            texture_sampler_with_wraps(binding.sampler, sampler->wrap_u, sampler->wrap_v);
        bindings[i] = binding;
    }
}

/// Returns the index of the sampler that a game names, or logs and returns -1.
static int get_sampler(const Material* material, const char* name, const char* function)
{
    int index = material && name ? material_find_sampler(material->values.interface, name) : -1;
    if (material && !name)
        log_error(function, "the name is NULL");
    else if (material && index < 0)
        log_error(function, "the shader declares no sampler \"%s\"", name);
    return index;
}

void natiny_material_set_texture(NatinyMaterial handle, const char* texture_name,
                                 NatinyTexture texture_handle, uint32_t min_filter,
                                 uint32_t mag_filter)
{
    Material* material = material_get(handle, __func__);
    int index = get_sampler(material, texture_name, __func__);
    if (index < 0)
        return;
    const Texture* texture = texture_handle ? texture_get(texture_handle, __func__, 3) : NULL;
    if (texture_handle && !texture)
        return;
    bool cube = material->values.interface->samplers[index].cube;
    if (texture && texture->binding.texture->info.cube != cube) {
        log_error(__func__, "\"%s\" is a %s, but the texture is %s", texture_name,
                  cube ? "samplerCube" : "sampler2D", cube ? "not a cube map" : "a cube map");
        return;
    }

    gpu_settle();
    MaterialSampler* sampler = &material->values.samplers[index];
    sampler->assigned = true;
    sampler->texture = texture_handle;
    sampler->filter = texture_sampler_from_filters(min_filter, mag_filter);
}

void natiny_material_set_wrap(NatinyMaterial handle, const char* texture_name, uint32_t wrap_u,
                              uint32_t wrap_v)
{
    Material* material = material_get(handle, __func__);
    int index = get_sampler(material, texture_name, __func__);
    if (index < 0)
        return;
    if (MAX(wrap_u, wrap_v) > NATINY_WRAP_MIRROR) {
        log_error(__func__, "%u is not a NATINY_WRAP_* constant", MAX(wrap_u, wrap_v));
        return;
    }

    gpu_settle();
    material->values.samplers[index].wrap_u = wrap_u;
    material->values.samplers[index].wrap_v = wrap_v;
}
