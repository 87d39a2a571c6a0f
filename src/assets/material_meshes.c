// What a material means for meshes: whether many can be drawn at once, and whether they can be
// culled.
#include "assets/material.h"

#include "base/log.h"

/// The steps from an object to clip space, as bits in the order that they are applied.
enum { WORLD = 1, VIEW = 2, PROJECTION = 4 };

static unsigned steps_of(uint8_t constant)
{
    static const uint8_t steps[NATINY_CONSTANT_TARGET_SIZE + 1] = {
        [NATINY_CONSTANT_WORLD] = WORLD,
        [NATINY_CONSTANT_VIEW] = VIEW,
        [NATINY_CONSTANT_PROJECTION] = PROJECTION,
        [NATINY_CONSTANT_WORLDVIEW] = WORLD | VIEW,
        [NATINY_CONSTANT_VIEWPROJ] = VIEW | PROJECTION,
        [NATINY_CONSTANT_WORLDVIEWPROJ] = WORLD | VIEW | PROJECTION,
    };
    return steps[constant];
}

bool material_get_variant(const Material* material, NslVariant* variant)
{
    const NslInterface* interface = material->values.interface;
    bool together = !interface->reads_instance_index;
    *variant = (NslVariant){0};
    for (uint32_t i = 0; together && i < interface->uniform_count; i++) {
        uint8_t constant = material->values.uniforms[i].constant;
        bool normal = constant == NATINY_CONSTANT_NORMAL;
        if (!normal && !(steps_of(constant) & WORLD))
            continue;
        together = interface->uniforms[i].can_vary && variant->count < COUNT_OF(variant->uniforms);
        if (together)
            variant->uniforms[variant->count++] = (NslVaried){i, normal};
    }
    if (!together)
        *variant = (NslVariant){0};
    return together;
}

float material_get_margin(const Material* material)
{
    if (material->has_margin)
        return material->margin;

    // The matrices that the position goes through must make up each step once, in order.
    const NslInterface* interface = material->values.interface;
    unsigned done = 0;
    for (uint32_t i = 0; i < interface->position_matrix_count; i++) {
        unsigned steps =
            steps_of(material->values.uniforms[interface->position_matrices[i]].constant);
        if ((steps & -steps) != done + 1)
            return INFINITY;
        done |= steps;
    }
    return done == (WORLD | VIEW | PROJECTION) ? 0 : INFINITY;
}

void natiny_material_set_frustum_margin(NatinyMaterial handle, float margin)
{
    Material* material = material_get(handle, __func__);
    if (material && isnan(margin)) {
        log_error(__func__, "the margin is NaN");
    } else if (material) {
        material->has_margin = true;
        material->margin = margin < 0 ? INFINITY : margin;
    }
}
