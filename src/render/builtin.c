// The engine's own shaders, from shaders/, in the forms that have been needed so far.
#include "render/draw.h"

#include <stdio.h>
#include <string.h>

extern const unsigned char batch_shader_source[], clear_shader_source[], mesh_shader_source[];

static struct {
    GpuShader* batch[NSL_MAX_SAMPLERS + 1][BATCH_FEATURE_END];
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

    char prelude[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prelude, sizeof prelude, format, arguments);
    va_end(arguments);
    NslSource source = {"a built-in shader", (const char*)text, strlen((const char*)text), prelude};
    *shader = shader_compile(&source, function);
    return *shader;
}

GpuShader* builtin_get_batch_shader(uint32_t textures, uint32_t features, const char* function)
{
    // Powers of two keep the forms few, but a software rasteriser pays for every slot. Once a
    // shader chooses at all, "none" is one more choice.
    uint32_t slots = MIN(textures, 1);
    while (slots < textures)
        slots += gpu_get_limits()->software ? 1 : slots;
    features |= slots == 1 ? 0 : BATCH_FEATURE_BARE;

    return get_form(&shaders.batch[slots][features], batch_shader_source, function,
                    "#define SLOTS %u\n#define BARE %d\n#define CLAMPED %d\n#define SHADED %d\n"
                    "#define CUTOUT %d\n",
                    slots, !!(features & BATCH_FEATURE_BARE), !!(features & BATCH_FEATURE_CLAMPED),
                    !!(features & BATCH_FEATURE_SHADED), !!(features & BATCH_FEATURE_CUTOUT));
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
    for (size_t slots = 0; slots < COUNT_OF(shaders.batch); slots++)
        for (size_t features = 0; features < BATCH_FEATURE_END; features++)
            gpu_shader_destroy(shaders.batch[slots][features]);
    for (size_t targets = 0; targets < COUNT_OF(shaders.clear); targets++)
        gpu_shader_destroy(shaders.clear[targets]);
    for (size_t alpha = 0; alpha < COUNT_OF(shaders.mesh); alpha++)
        gpu_shader_destroy(shaders.mesh[alpha]);
    memset(&shaders, 0, sizeof shaders);
}
