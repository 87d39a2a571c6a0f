// Runs the OpenGL backend on WebGL 2. Emscripten's own bridge needs a flag that a game's link line
// may lack, so webgl.js is ours. Blocks are staged by keeper.c, through which it always runs.
#include "gpu/opengl/opengl.h"

#include "platform/web/script.h"

WEB_SCRIPT(webgl) = {WEB_SCRIPT_START,
#embed "webgl.js"
                     , 0};

WEB_FUNCTION(bool, webgl_start, NatinyWebgl.start, bool shown, bool validate, Error* error);
WEB_FUNCTION(void, webgl_stop, NatinyWebgl.stop, void);
WEB_FUNCTION(bool, webgl_enable_extension, NatinyWebgl.enableExtension, const char* name);
WEB_FUNCTION(void, webgl_describe, NatinyWebgl.describe, char* name, size_t room);
WEB_FUNCTION(void, webgl_size_canvas, NatinyPage.sizeCanvas, uint32_t width, uint32_t height);

#define IMPORT(Result, name, ...) WEB_FUNCTION(Result, webgl_##name, NatinyWebgl.name, __VA_ARGS__);
OPENGL_FUNCTIONS(IMPORT)
OPENGL_ES_FUNCTIONS(IMPORT)

static bool start(GpuOptions options, GpuLimits* limits, Error* error)
{
#define ENTRY(Result, name, ...) .name = webgl_##name,
    gl = (OpenglFunctions){OPENGL_FUNCTIONS(ENTRY) OPENGL_ES_FUNCTIONS(ENTRY)};
    if (!webgl_start(platform_has_display(), options.validate, error) ||
        !opengl_prepare(true, webgl_enable_extension, limits, error))
        return false;
    webgl_describe(limits->device_name, sizeof limits->device_name);
    return true;
}

static void present(const GpuPresent* shown, bool paced)
{
    (void)paced;
    PlatformMetrics metrics = platform_window_get_metrics(shown->window);
    webgl_size_canvas(metrics.width, metrics.height);
    opengl_show(shown, metrics.width, metrics.height);
}

static bool submit(uint32_t slot, Error* error)
{
    (void)slot;
    return opengl_check(error);
}

void opengl_label(GLenum kind, GLuint name, const char* label)
{
    (void)kind, (void)name, (void)label; // WebGL has no labels.
}

GpuBackend gpu_backend_opengl = {
    OPENGL_BACKEND_FUNCTIONS, .language = NSL_TARGET_GLSL_ES,
    .start = start,           .stop = webgl_stop,
    .present = present,       .submit = submit,
};
