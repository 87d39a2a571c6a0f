// Shaders behind handles: loading them, and reloading them under their materials.
#include "assets/shader.h"

#include "assets/material.h"
#include "base/log.h"
#include "natiny/shader.h"
#include "resource/origin.h"
#include "resource/resource.h"

static Pool pool = {.kind = HANDLE_SHADER};

GpuShader* shader_compile(const NslSource* source, const char* function)
{
    Buffer diagnostics = {0};
    NslProgram* program = nsl_compile(source, &diagnostics);
    if (!program) {
        size_t length = diagnostics.size;
        while (length && diagnostics.data[length - 1] == '\n')
            length--;
        if (length)
            log_error(function, "%.*s", (int)length, diagnostics.data);
        else
            log_error(function, "%s: out of memory", source->name);
    }
    buffer_free(&diagnostics);

    Error error;
    GpuShader* compiled = program ? gpu_shader_create(program, &error) : NULL;
    if (program && !compiled)
        log_error(function, "%s: %s", source->name, error.message);
    return compiled;
}

static bool read_include(const char* path, Buffer* contents, void* userdata, Error* error)
{
    (void)userdata;
    return resource_read(path, contents, error);
}

static GpuShader* compile_resource(NatinyResource handle, const char* function, int argument)
{
    const Resource* resource = resource_get(handle, function, argument);
    if (!resource)
        return NULL;

    NslSource source = {
        .name = resource->path ? resource->path : "shader",
        .text = (const char*)resource->data,
        .size = resource->size,
        .read = read_include,
    };
    return shader_compile(&source, function);
}

Shader* shader_get(Handle handle, const char* function)
{
    return pool_get(&pool, handle, function, 1);
}

void shader_let_go(Shader* shader)
{
    if (--shader->users)
        return;
    gpu_shader_destroy(shader->compiled);
    memory_free(shader);
}

void shader_release_all(void)
{
    POOL_EACH (Shader, shader, &pool)
        shader_let_go(shader);
    pool_free(&pool);
}

NatinyShader natiny_shader_load(NatinyResource nsl_source)
{
    GpuShader* compiled =
        gpu_check_started(__func__) ? compile_resource(nsl_source, __func__, 1) : NULL;
    if (!compiled)
        return 0;

    Shader* shader = memory_alloc(sizeof *shader);
    Handle handle = shader ? pool_add(&pool, shader) : 0;
    if (!handle) {
        memory_free(shader);
        gpu_shader_destroy(compiled);
        return log_error(__func__, "out of memory");
    }
    *shader = (Shader){handle, compiled, .users = 1};
    return origin_note(handle, nsl_source);
}

int natiny_shader_reload(NatinyShader handle, NatinyResource nsl_source)
{
    Shader* shader = shader_get(handle, __func__);
    GpuShader* compiled = shader ? compile_resource(nsl_source, __func__, 2) : NULL;
    if (!compiled)
        return 0;

    gpu_settle();
    if (!material_follow_reload(shader, gpu_shader_get_interface(compiled))) {
        gpu_shader_destroy(compiled);
        return log_error(__func__, "out of memory");
    }
    gpu_shader_destroy(shader->compiled);
    shader->compiled = compiled;
    origin_note(handle, nsl_source);
    return 1;
}

void natiny_shader_destroy(NatinyShader handle)
{
    Shader* shader = shader_get(handle, __func__);
    if (!shader)
        return;
    pool_remove(&pool, handle);
    shader_let_go(shader);
}
