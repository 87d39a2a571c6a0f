// The OpenGL backend on SDL: its context, of OpenGL 3.3 or else ES 3.0, its windows and its pacing.
#include "gpu/opengl/opengl.h"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_video.h>

#if defined(__ANDROID__)
static const bool only_es = true;
#else
static const bool only_es = false;
#endif

static struct {
    GpuOptions options;
    SDL_Window* hidden_window; ///< Holds the context while the game has no window.
    SDL_GLContext context;
    SDL_Window* paced_window; ///< The one whose swap interval was set last, and to what.
    int swap_interval;
    GLsync fences[GPU_FRAME_SLOTS];
} driver;

static bool load_functions(bool es, Error* error)
{
#define LOAD(Result, name, ...)                                                  \
    gl.name = (Result(APIENTRY*)(__VA_ARGS__))SDL_GL_GetProcAddress("gl" #name); \
    missing = gl.name ? missing : "gl" #name;

    const char* missing = NULL;
    OPENGL_FUNCTIONS(LOAD)
    OPENGL_NATIVE_FUNCTIONS(LOAD)
    if (es) {
        OPENGL_ES_FUNCTIONS(LOAD)
    } else {
        OPENGL_DESKTOP_FUNCTIONS(LOAD)
    }
#undef LOAD
    return !missing || error_set(error, "the driver lacks %s", missing);
}

static bool create_context(bool es)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    // A window only ever receives a finished picture.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);

    if (driver.hidden_window) // It may have loaded the other kind's library.
        SDL_DestroyWindow(driver.hidden_window);
    driver.hidden_window = SDL_CreateWindow("", 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    driver.context = driver.hidden_window ? SDL_GL_CreateContext(driver.hidden_window) : NULL;
    return driver.context != NULL;
}

static bool start(GpuOptions options, GpuLimits* limits, Error* error)
{
    driver.options = options;
    bool es = only_es || options.opengl_es || !create_context(false);
    if (es && !create_context(true))
        return error_set(error, "no driver for OpenGL 3.3 or ES 3.0 was found (%s)",
                         SDL_GetError());
    if (!load_functions(es, error) || !opengl_prepare(es, SDL_GL_ExtensionSupported, limits, error))
        return false;

    gpu_backend_opengl.language = es ? NSL_TARGET_GLSL_ES : NSL_TARGET_GLSL;
    opengl_labels_start();
    const char* name = (const char*)gl.GetString(GL_RENDERER);
    SDL_strlcpy(limits->device_name, name ? name : "", sizeof limits->device_name);
    return true;
}

static void stop(void)
{
    if (driver.context) { // Its objects go with it.
        SDL_GL_MakeCurrent(driver.hidden_window, driver.context);
        SDL_GL_DestroyContext(driver.context);
    }
    if (driver.hidden_window)
        SDL_DestroyWindow(driver.hidden_window);
    SDL_zero(driver);
}

static bool window_attach(PlatformWindow* window, Error* error)
{
    return SDL_GL_MakeCurrent(platform_window_get_native(window), driver.context) ||
           error_set(error, "OpenGL cannot draw to the window: %s", SDL_GetError());
}

static void window_detach(PlatformWindow* window)
{
    if (SDL_GL_GetCurrentWindow() == platform_window_get_native(window))
        SDL_GL_MakeCurrent(driver.hidden_window, driver.context);
    driver.paced_window = NULL;
}

static void present(const GpuPresent* shown, bool paced)
{
    SDL_Window* window = platform_window_get_native(shown->window);
    if (!SDL_GL_MakeCurrent(window, driver.context))
        return;

    int interval = paced && shown->vsync && driver.options.vsync;
    if (window != driver.paced_window || interval != driver.swap_interval)
        SDL_GL_SetSwapInterval(interval);
    driver.paced_window = window;
    driver.swap_interval = interval;

    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    opengl_show(shown, (uint32_t)width, (uint32_t)height);
    SDL_GL_SwapWindow(window);
}

static bool submit(uint32_t slot, Error* error)
{
    driver.fences[slot] = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);

    GLsync* next = &driver.fences[(slot + 1) % GPU_FRAME_SLOTS];
    if (*next) {
        const GLuint64 second = 1000000000;
        while (gl.ClientWaitSync(*next, GL_SYNC_FLUSH_COMMANDS_BIT, second) == GL_TIMEOUT_EXPIRED)
            continue;
        gl.DeleteSync(*next);
        *next = NULL;
    }
    // Asked even if not reported, or the next texture to be made would be blamed.
    return opengl_check(error) || !driver.options.validate;
}

GpuBackend gpu_backend_opengl = {
    OPENGL_BACKEND_FUNCTIONS,
    .opengl = true,
    .start = start,
    .stop = stop,
    .window_attach = window_attach,
    .window_detach = window_detach,
    .block_map = opengl_block_map,
    .present = present,
    .submit = submit,
    .texture_label = opengl_texture_label,
    .buffer_label = opengl_buffer_label,
    .group = opengl_group,
};
