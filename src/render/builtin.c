// The engine's own shaders, from shaders/, in the forms that have been needed so far.
#include "render/target.h"

#include <stdio.h>
#include <string.h>

extern const unsigned char batch_shader_source[], clear_shader_source[];

static struct {
    GpuShader* batch[NSL_MAX_SAMPLERS + 1][2];
    GpuShader* clear[NSL_MAX_TARGETS + 1];
} shaders;

static GpuShader* compile(const char* name, const unsigned char* text, const char* prelude,
                          const char* function)
{
    NslSource source = {name, (const char*)text, strlen((const char*)text), prelude};
    return shader_compile(&source, function);
}

GpuShader* builtin_get_batch_shader(uint32_t textures, bool some_bare, const char* function)
{
    // Powers of two keep the forms few. Once a shader chooses at all, "none" is one more choice.
    uint32_t slots = MIN(textures, 1);
    while (slots < textures)
        slots *= 2;
    bool bare = some_bare || slots != 1;

    GpuShader** shader = &shaders.batch[slots][bare];
    if (!*shader) {
        char prelude[64];
        snprintf(prelude, sizeof prelude, "#define SLOTS %u\n#define BARE %d\n", slots, bare);
        *shader = compile("batch.nsl", batch_shader_source, prelude, function);
    }
    return *shader;
}

GpuShader* builtin_get_clear_shader(uint32_t targets, const char* function)
{
    GpuShader** shader = &shaders.clear[targets];
    if (!*shader) {
        char prelude[64];
        snprintf(prelude, sizeof prelude, "#define TARGETS %u\n", targets);
        *shader = compile("clear.nsl", clear_shader_source, prelude, function);
    }
    return *shader;
}

void builtin_release_all(void)
{
    for (size_t slots = 0; slots < COUNT_OF(shaders.batch); slots++) {
        gpu_shader_destroy(shaders.batch[slots][false]);
        gpu_shader_destroy(shaders.batch[slots][true]);
    }
    for (size_t targets = 0; targets < COUNT_OF(shaders.clear); targets++)
        gpu_shader_destroy(shaders.clear[targets]);
    memset(&shaders, 0, sizeof shaders);
}
