// Shaders behind handles: loading them, and reloading them under their materials.
#include "assets/shader.h"

#include "assets/material.h"
#include "base/log.h"
#include "natiny/shader.h"
#include "resource/origin.h"
#include "resource/resource.h"

#include <string.h>

static Pool pool = {.kind = HANDLE_SHADER};

static char* load_log; ///< What the compiler said of the latest load, or NULL.

/// On failure it logs, and leaves the reason in `message`.
static GpuShader* compile(const NslSource* source, Buffer* message, const char* function)
{
    Error error;
    NslProgram* program = nsl_compile(source, message);
    GpuShader* compiled = program ? gpu_shader_create(program, &error) : NULL;
    if (compiled)
        return compiled;

    if (program || !message->size)
        buffer_printf(message, "%s: %s", source->name, program ? error.message : "out of memory");
    while (message->size && message->data[message->size - 1] == '\n')
        buffer_shorten(message, message->size - 1);
    log_error(function, "%s", message->size ? message->data : "out of memory");
    return NULL;
}

GpuShader* shader_compile(const NslSource* source, const char* function)
{
    Buffer message = {0};
    GpuShader* compiled = compile(source, &message, function);
    buffer_free(&message);
    return compiled;
}

static bool read_include(const char* path, Buffer* contents, void* userdata, Error* error)
{
    (void)userdata;
    return shader_is_library(path) ? shader_read_library(path, contents, error)
                                   : resource_read(path, contents, error);
}

/// Replaces `*log`.
static GpuShader* compile_resource(NatinyResource handle, char** log, const char* function,
                                   int argument)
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
    Buffer message = {0};
    GpuShader* compiled = compile(&source, &message, function);
    memory_free(*log);
    *log = message.data;
    return compiled;
}

Shader* shader_find(Handle handle)
{
    return pool_find(&pool, handle);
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
    memory_free(shader->log);
    memory_free(shader);
}

void shader_release_all(void)
{
    POOL_EACH (Shader, shader, &pool)
        shader_let_go(shader);
    pool_free(&pool);
    memory_free(load_log);
    load_log = NULL;
}

/// Gives `compiled`, which may be NULL, a handle. It takes it over even on failure.
static Handle adopt(GpuShader* compiled, const char* function)
{
    if (!compiled)
        return 0;
    Handle handle;
    Shader* shader = pool_create(&pool, sizeof *shader, &handle);
    if (!shader) {
        gpu_shader_destroy(compiled);
        return log_error(function, "out of memory");
    }
    *shader = (Shader){handle, compiled, .users = 1};
    return handle;
}

Handle shader_from_text(const char* name, const unsigned char* text, const char* prelude,
                        const char* function)
{
    NslSource source = {name, (const char*)text, strlen((const char*)text), prelude, read_include};
    return adopt(shader_compile(&source, function), function);
}

NatinyShader natiny_shader_load(NatinyResource nsl_source)
{
    if (!gpu_check_started(__func__))
        return 0;
    return origin_note(adopt(compile_resource(nsl_source, &load_log, __func__, 1), __func__),
                       nsl_source);
}

int natiny_shader_reload(NatinyShader handle, NatinyResource nsl_source)
{
    Shader* shader = shader_get(handle, __func__);
    GpuShader* compiled = shader ? compile_resource(nsl_source, &shader->log, __func__, 2) : NULL;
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

bool natiny_shader_has_uniform(NatinyShader handle, const char* name)
{
    const Shader* shader = shader_get(handle, __func__);
    if (!shader || !name)
        return false;
    const NslInterface* interface = gpu_shader_get_interface(shader->compiled);
    return material_find_uniform(interface, name) || material_find_sampler(interface, name) >= 0;
}

const char* natiny_shader_get_log(NatinyShader handle)
{
    const Shader* shader = handle ? shader_get(handle, __func__) : NULL;
    const char* log = shader ? shader->log : handle ? NULL : load_log;
    return log ? log : "";
}

void natiny_shader_destroy(NatinyShader handle)
{
    Shader* shader = shader_get(handle, __func__);
    if (!shader)
        return;
    pool_remove(&pool, handle);
    shader_let_go(shader);
}
