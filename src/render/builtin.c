// The engine's own shaders, from shaders/, in the forms that have been needed so far.
#include "render/draw.h"

#include <stdio.h>
#include <string.h>

extern const unsigned char batch_shader_source[], clear_shader_source[], mesh_shader_source[];

static struct {
    GpuShader* batch[NSL_MAX_SAMPLERS + 1][2];
    GpuShader* clear[NSL_MAX_TARGETS + 1];
    GpuShader* mesh[MESH_ALPHA_MASK + 1];
} shaders;

/// Returns `*shader`, compiling it first, with some lines before its text, if it is NULL.
PRINTF_LIKE(4, 5)
static GpuShader* get_form(GpuShader** shader, const unsigned char* text, const char* function,
                           const char* format, ...)
{
    if (*shader)
        return *shader;

    char prelude[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prelude, sizeof prelude, format, arguments);
    va_end(arguments);
    NslSource source = {"a built-in shader", (const char*)text, strlen((const char*)text), prelude};
    *shader = shader_compile(&source, function);
    return *shader;
}

GpuShader* builtin_get_batch_shader(uint32_t textures, bool some_bare, const char* function)
{
    // Powers of two keep the forms few. Once a shader chooses at all, "none" is one more choice.
    uint32_t slots = MIN(textures, 1);
    while (slots < textures)
        slots *= 2;
    bool bare = some_bare || slots != 1;

    return get_form(&shaders.batch[slots][bare], batch_shader_source, function,
                    "#define SLOTS %u\n#define BARE %d\n", slots, bare);
}

GpuShader* builtin_get_clear_shader(uint32_t targets, const char* function)
{
    return get_form(&shaders.clear[targets], clear_shader_source, function, "#define TARGETS %u\n",
                    targets);
}

GpuShader* builtin_get_mesh_shader(MeshAlpha alpha, const char* function)
{
    return get_form(&shaders.mesh[alpha], mesh_shader_source, function,
                    "#define BLEND %d\n#define MASK %d\n", alpha == MESH_ALPHA_BLEND,
                    alpha == MESH_ALPHA_MASK);
}

void builtin_release_all(void)
{
    for (size_t slots = 0; slots < COUNT_OF(shaders.batch); slots++) {
        gpu_shader_destroy(shaders.batch[slots][false]);
        gpu_shader_destroy(shaders.batch[slots][true]);
    }
    for (size_t targets = 0; targets < COUNT_OF(shaders.clear); targets++)
        gpu_shader_destroy(shaders.clear[targets]);
    for (size_t alpha = 0; alpha < COUNT_OF(shaders.mesh); alpha++)
        gpu_shader_destroy(shaders.mesh[alpha]);
    memset(&shaders, 0, sizeof shaders);
}
