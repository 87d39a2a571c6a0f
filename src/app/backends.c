// The graphics backends by name, and the choice among them.
#include "app/app.h"

#include "base/log.h"
#include "gpu/gpu.h"
#include "natiny/backend.h"
#include "platform/graphics_card.h"

#include <ctype.h>

static const struct {
    const char* word; ///< For NATINY_BACKEND.
    const char* name;
    GpuApi api;
} backends[] = {
    [NATINY_BACKEND_AUTO] = {"auto", NULL},
    [NATINY_BACKEND_D3D12] = {"d3d12", "Direct3D 12", GPU_API_DIRECT3D},
    [NATINY_BACKEND_VULKAN] = {"vulkan", "Vulkan", GPU_API_VULKAN},
    [NATINY_BACKEND_OPENGL] = {"opengl", "OpenGL", GPU_API_OPENGL},
    [NATINY_BACKEND_METAL] = {"metal", "Metal", GPU_API_METAL},
    [NATINY_BACKEND_WEBGPU] = {"webgpu", "WebGPU", GPU_API_WEBGPU},
    [NATINY_BACKEND_NONE] = {"none", "None", GPU_API_NONE},
};

/// NATINY_BACKEND_AUTO tries those of these that the build has, in order.
static const int preferred[] = {NATINY_BACKEND_D3D12, NATINY_BACKEND_METAL, NATINY_BACKEND_WEBGPU,
                                NATINY_BACKEND_VULKAN, NATINY_BACKEND_OPENGL};

static bool is_built(int backend)
{
    return gpu_has_api(backends[backend].api);
}

static int first_preferred(void)
{
    const int* backend = preferred;
    while (!is_built(*backend))
        backend++;
    return *backend;
}

/// Adds the words for this build's backends to an error.
static bool offer_choices(Error* error)
{
    const char* joint = "; this build has";
    for (size_t i = 0; i < COUNT_OF(preferred); i++) {
        if (is_built(preferred[i])) {
            error_set(error, "%s%s %s", error->message, joint, backends[preferred[i]].word);
            joint = ",";
        }
    }
    return error_set(error, "%s and none", error->message);
}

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
    GpuOptions options = {settings->vsync, settings->validate, settings->opengl_es};
    return gpu_start(backends[backend].api, options, error) ||
           error_set(error, "%s cannot start: %s", backends[backend].name, error->message);
}

static bool choose(int* backend, const Settings* settings, Error* error)
{
    if (!is_known(*backend))
        return error_set(error, "%d is not a backend", *backend) || offer_choices(error);
    if (*backend == NATINY_BACKEND_AUTO)
        *backend = find_by_word(settings->backend);
    if (*backend < 0)
        return error_set(error, "NATINY_BACKEND is \"%s\"", settings->backend) ||
               offer_choices(error);
    return is_built(*backend) ||
           error_set(error, "%s is not available here", natiny_backend_get_name(*backend)) ||
           offer_choices(error);
}

/// An old GPU may have a driver for a later API only, while the CPU stands in for the preferred
/// one. `rank` is the place in `preferred` of the backend that is running.
static bool prefer_hardware(int* backend, size_t rank, const Settings* settings, Error* error)
{
    if (!gpu_get_limits()->software || rank + 1 == COUNT_OF(preferred) ||
        !graphics_card_may_exist())
        return true;
    while (++rank < COUNT_OF(preferred)) {
        gpu_stop();
        if (is_built(preferred[rank]) && start_device(preferred[rank], settings, error) &&
            !gpu_get_limits()->software) {
            *backend = preferred[rank];
            return true;
        }
    }
    gpu_stop();
    return start_device(*backend, settings, error);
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
        if (!is_built(*backend))
            continue;
        if (*backend != first_preferred())
            log_warning(function, "%s; trying %s", error->message, backends[*backend].name);
        if (start_device(*backend, settings, error))
            return prefer_hardware(backend, i, settings, error);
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
    return is_known(backend) && is_built(backend);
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
    return named > NATINY_BACKEND_AUTO ? named : first_preferred();
}

const char* natiny_backend_get_name(int backend)
{
    if (!is_known(backend))
        return "Unknown";
    return backends[backend == NATINY_BACKEND_AUTO ? resolve_auto() : backend].name;
}
