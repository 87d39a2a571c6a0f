// The graphics backends by name, and the choice among them.
#include "app/app.h"

#include "base/log.h"
#include "gpu/gpu.h"
#include "natiny/backend.h"

#include <ctype.h>

static const struct {
    const char* word; ///< For NATINY_BACKEND.
    const char* name;
    bool built;
    GpuApi api;
} backends[] = {
    [NATINY_BACKEND_AUTO] = {"auto", NULL, true},
    [NATINY_BACKEND_D3D12] = {"d3d12", "Direct3D 12"},
    [NATINY_BACKEND_VULKAN] = {"vulkan", "Vulkan", true, GPU_API_VULKAN},
    [NATINY_BACKEND_OPENGL] = {"opengl", "OpenGL", true, GPU_API_OPENGL},
    [NATINY_BACKEND_METAL] = {"metal", "Metal"},
    [NATINY_BACKEND_WEBGPU] = {"webgpu", "WebGPU"},
    [NATINY_BACKEND_NONE] = {"none", "None", true, GPU_API_NONE},
};

/// What NATINY_BACKEND_AUTO tries, in order.
static const int preferred[] = {NATINY_BACKEND_VULKAN, NATINY_BACKEND_OPENGL};

static const char built_words[] = "vulkan, opengl and none";

static bool is_known(int backend)
{
    return backend >= 0 && backend < (int)COUNT_OF(backends);
}

/// Returns the backend that a word names, in any case; -1 if none does, and AUTO for no word.
static int find_by_word(const char* word)
{
    if (!word)
        return NATINY_BACKEND_AUTO;
    for (int backend = 0; is_known(backend); backend++) {
        const char* known = backends[backend].word;
        size_t i = 0;
        while (known[i] && tolower((unsigned char)word[i]) == known[i])
            i++;
        if (!known[i] && !word[i])
            return backend;
    }
    return -1;
}

static bool start_device(int backend, const Settings* settings, Error* error)
{
    GpuOptions options = {.vsync = settings->vsync, .validate = settings->validate};
    return gpu_start(backends[backend].api, options, error) ||
           error_set(error, "%s cannot start: %s", backends[backend].name, error->message);
}

static bool choose(int* backend, const Settings* settings, Error* error)
{
    if (!is_known(*backend))
        return error_set(error, "%d is not a backend; this build has %s", *backend, built_words);
    if (*backend == NATINY_BACKEND_AUTO)
        *backend = find_by_word(settings->backend);
    if (*backend < 0)
        return error_set(error, "NATINY_BACKEND is \"%s\"; this build has %s", settings->backend,
                         built_words);
    return backends[*backend].built ||
           error_set(error, "%s is not available here; this build has %s", backends[*backend].name,
                     built_words);
}

static bool start(int* backend, const Settings* settings, const char* function, Error* error)
{
    PlatformMode mode = settings->headless ? PLATFORM_OFFSCREEN : PLATFORM_DISPLAY;
    if (!choose(backend, settings, error) ||
        !platform_start(*backend == NATINY_BACKEND_NONE ? PLATFORM_BARE : mode, error))
        return false;
    if (*backend != NATINY_BACKEND_AUTO)
        return start_device(*backend, settings, error);

    for (size_t i = 0; i < COUNT_OF(preferred); i++) {
        *backend = preferred[i];
        if (i > 0)
            log_warning(function, "%s; trying %s", error->message, backends[*backend].name);
        if (start_device(*backend, settings, error))
            return true;
    }
    return false;
}

int backends_start(int requested, const Settings* settings, const char* function)
{
    Error error;
    if (start(&requested, settings, function, &error))
        return requested;
    platform_stop();
    log_error(function, "%s", error.message);
    return NATINY_BACKEND_AUTO;
}

int natiny_backend_get_available(int backend)
{
    return is_known(backend) && backends[backend].built;
}

int natiny_backend_get_current(void)
{
    return app.backend;
}

/// What AUTO became, or else what it would try first.
static int resolve_auto(void)
{
    if (app.automatic)
        return app.backend;
    Settings settings;
    settings_read(&settings, &(Error){0});
    int named = find_by_word(settings.backend);
    return named > NATINY_BACKEND_AUTO ? named : preferred[0];
}

const char* natiny_backend_get_name(int backend)
{
    if (!is_known(backend))
        return "Unknown";
    return backends[backend == NATINY_BACKEND_AUTO ? resolve_auto() : backend].name;
}
