// Lights behind handles.
#include "scene/light.h"

#include "base/log.h"
#include "natiny/light.h"

Lights lights;

static void destroy(void* part)
{
    Light* light = part;
    *(light->previous ? &light->previous->next : &lights.first) = light->next;
    *(light->next ? &light->next->previous : &lights.last) = light->previous;
    memory_free(light);
    lights.changes++;
}

static void note_move(void* part, unsigned changes)
{
    (void)part;
    (void)changes;
    lights.changes++;
}

static const EntityClass light_class = {"a light", destroy, note_move};

NatinyLight natiny_light_create(uint32_t kind)
{
    static const float intensities[] = {[NATINY_LIGHT_AMBIENT] = 0.2F,
                                        [NATINY_LIGHT_DIRECTIONAL] = 3,
                                        [NATINY_LIGHT_POINT] = 20,
                                        [NATINY_LIGHT_SPOT] = 20};
    if (kind >= COUNT_OF(intensities))
        return log_error(__func__, "%u is not a NATINY_LIGHT_* constant", kind);
    Light* light = memory_alloc(sizeof *light);
    if (!light)
        return log_error(__func__, "out of memory");
    Handle handle = entity_create(&light_class, light, __func__);
    if (!handle) {
        memory_free(light);
        return 0;
    }

    *light = (Light){
        .previous = lights.last,
        .node = entity_index(handle),
        .kind = kind,
        .color = {1, 1, 1},
        .intensity = intensities[kind],
        .inner = 20,
        .outer = 30,
        .shadows = kind == NATINY_LIGHT_DIRECTIONAL,
    };
    *(lights.last ? &lights.last->next : &lights.first) = light;
    lights.last = light;
    lights.changes++;
    return handle;
}

static Light* light_get(Handle handle, const char* function)
{
    return entity_get_part(handle, &light_class, function, 1);
}

/// Returns a light that is about to be given `values`, or logs why it cannot be.
static Light* light_change(Handle handle, Vec3 values, const char* function)
{
    const float most = 1e12F; // Far above the sun's 100,000 lux, and products stay finite.
    Light* light = light_get(handle, function);
    if (light && !(values.x >= 0 && values.y >= 0 && values.z >= 0 &&
                   values.x + values.y + values.z <= most)) {
        log_error(function, "an argument is negative, NaN or over %g", most);
        return NULL;
    }
    lights.changes++;
    return light;
}

void natiny_light_destroy(NatinyLight handle)
{
    const Light* light = light_get(handle, __func__);
    if (light)
        entity_destroy(light->node);
}

int natiny_light_get_type(NatinyEntity node)
{
    const Light* light = entity_find_part(node, &light_class);
    return entity_get(node, __func__, 1) != ENTITY_NONE && light ? (int)light->kind : -1;
}

void natiny_light_set_color(NatinyLight handle, float r, float g, float b)
{
    Light* light = light_change(handle, (Vec3){r, g, b}, __func__);
    if (light)
        light->color = (Vec3){r, g, b};
}

void natiny_light_get_color(NatinyLight handle, float* r, float* g, float* b)
{
    const Light* light = light_get(handle, __func__);
    vec3_store(light ? light->color : (Vec3){0, 0, 0}, r, g, b);
}

void natiny_light_set_intensity(NatinyLight handle, float intensity)
{
    Light* light = light_change(handle, (Vec3){intensity}, __func__);
    if (light)
        light->intensity = intensity;
}

float natiny_light_get_intensity(NatinyLight handle)
{
    const Light* light = light_get(handle, __func__);
    return light ? light->intensity : 0;
}

void natiny_light_set_range(NatinyLight handle, float range)
{
    Light* light = light_change(handle, (Vec3){range}, __func__);
    if (light)
        light->range = range;
}

float natiny_light_get_range(NatinyLight handle)
{
    const Light* light = light_get(handle, __func__);
    return light ? light->range : 0;
}

void natiny_light_set_cone(NatinyLight handle, float inner, float outer)
{
    Light* light = light_change(handle, (Vec3){inner, outer}, __func__);
    if (light && inner <= outer && outer <= 90) {
        light->inner = inner;
        light->outer = outer;
    } else if (light) {
        log_error(__func__, "the angles are %g and %g degrees; they must rise, and to at most 90",
                  inner, outer);
    }
}

void natiny_light_set_shadows(NatinyLight handle, bool shadows)
{
    Light* light = light_change(handle, (Vec3){0, 0, 0}, __func__);
    if (light)
        light->shadows = shadows;
}
