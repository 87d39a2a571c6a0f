// Materials behind handles: their lifetimes, state and tags.
#include "assets/material.h"

#include "base/log.h"

#include <string.h>

Pool material_pool = {.kind = HANDLE_MATERIAL};

Material* material_get(Handle handle, const char* function)
{
    return pool_get(&material_pool, handle, function, 1);
}

static void release(Material* material)
{
    gpu_settle();
    for (size_t i = 0; i < material->tags.count; i++)
        memory_free(material->tags.items[i]);
    array_free(&material->tags);
    material_values_free(&material->values);
    shader_let_go(material->shader);
    pool_remove(&material_pool, material->handle);
    memory_free(material);
}

void material_release_all(void)
{
    POOL_EACH (Material, material, &material_pool)
        release(material);
    pool_free(&material_pool);
}

bool material_follow_reload(const Shader* shader, const NslInterface* interface)
{
    MaterialValues* moved = memory_zeroed(shader->users, sizeof *moved);
    size_t count = 0;
    bool ready = moved != NULL;
    POOL_EACH (Material, material, &material_pool)
        if (ready && material->shader == shader)
            ready = material_values_create(&moved[count++], interface, &material->values);

    // Swap them in if all are ready; either way, `moved` is left with what must be freed.
    size_t next = 0;
    POOL_EACH (Material, material, &material_pool) {
        if (ready && material->shader == shader) {
            MaterialValues old = material->values;
            material->values = moved[next];
            moved[next++] = old;
        }
    }
    for (size_t i = 0; i < count; i++)
        material_values_free(&moved[i]);
    memory_free(moved);
    return ready;
}

NatinyMaterial natiny_material_create(NatinyShader shader_handle)
{
    Shader* shader = gpu_check_started(__func__) ? shader_get(shader_handle, __func__) : NULL;
    if (!shader)
        return 0;
    Handle handle;
    Material* material = pool_create(&material_pool, sizeof *material, &handle);
    if (!material)
        return log_error(__func__, "out of memory");

    *material = (Material){handle, shader};
    shader->users++;
    if (material_values_create(&material->values, gpu_shader_get_interface(shader->compiled), NULL))
        return handle;
    release(material);
    return log_error(__func__, "out of memory");
}

void natiny_material_destroy(NatinyMaterial handle)
{
    Material* material = material_get(handle, __func__);
    if (material)
        release(material);
}

NatinyShader natiny_material_get_shader(NatinyMaterial handle)
{
    const Material* material = material_get(handle, __func__);
    return material && shader_find(material->shader->handle) ? material->shader->handle : 0;
}

void natiny_material_set_state(NatinyMaterial handle, const NatinyMaterialState* state)
{
    Material* material = material_get(handle, __func__);
    if (!material)
        return;

    if (!state) {
        log_error(__func__, "the state is NULL");
    } else if (state->blend > NATINY_BLEND_MULTIPLY) {
        log_error(__func__, "%u is not a NATINY_BLEND_* constant", state->blend);
    } else if (state->cull > NATINY_CULL_FRONT) {
        log_error(__func__, "%u is not a NATINY_CULL_* constant", state->cull);
    } else if (state->depth > NATINY_DEPTH_TEST) {
        log_error(__func__, "%u is not a NATINY_DEPTH_* constant", state->depth);
    } else {
        gpu_settle();
        material->state = *state;
    }
}

bool material_has_tag(const Material* material, const char* tag)
{
    for (size_t i = 0; i < material->tags.count; i++)
        if (strcmp(material->tags.items[i], tag) == 0)
            return true;
    return false;
}

void natiny_material_add_tag(NatinyMaterial handle, const char* tag)
{
    Material* material = material_get(handle, __func__);
    if (!material)
        return;
    if (!tag || !*tag) {
        log_error(__func__, "the tag is %s", tag ? "empty" : "NULL");
        return;
    }
    if (material_has_tag(material, tag))
        return;

    char* copy = memory_copy(tag, strlen(tag));
    if (!copy || !array_push(&material->tags, copy)) {
        memory_free(copy);
        log_error(__func__, "out of memory");
    }
}

bool natiny_material_has_tag(NatinyMaterial handle, const char* tag)
{
    const Material* material = material_get(handle, __func__);
    return material && tag && material_has_tag(material, tag);
}
