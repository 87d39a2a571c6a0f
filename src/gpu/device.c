// Starts and stops the device, and opens windows for it.
#include "gpu/device.h"

#include "base/log.h"
#include "gpu/web/keeper.h"

#include <string.h>

/// A program that makes and destroys objects but never draws must not pile them up.
enum { MOST_RETIRED_BYTES = 64 << 20 };

GpuDevice gpu_device;

static const GpuBackend* const backends[GPU_API_COUNT] = {
    [GPU_API_NONE] = &gpu_backend_none,
#if defined(__EMSCRIPTEN__)
    [GPU_API_WEBGPU] = &gpu_backend_webgpu,
#elif defined(__APPLE__)
    [GPU_API_METAL] = &gpu_backend_metal,
#else
    [GPU_API_VULKAN] = &gpu_backend_vulkan,
#endif
#if defined(_WIN32)
    [GPU_API_DIRECT3D] = &gpu_backend_direct3d,
#endif
#if !defined(__APPLE__)
    [GPU_API_OPENGL] = &gpu_backend_opengl,
#endif
};

bool gpu_has_api(GpuApi api)
{
    return backends[api] != NULL;
}

static bool make_white_textures(Error* error)
{
    uint32_t white = UINT32_MAX;
    Image faces[6];
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        faces[i] = (Image){1, 1, IMAGE_RGBA8, &white};

    gpu_device.white[0] = gpu_texture_from_images(faces, false, error);
    gpu_device.white[1] = gpu_device.white[0] ? gpu_texture_from_images(faces, true, error) : NULL;
    return gpu_device.white[1] != NULL;
}

static bool is_software(const char* device_name)
{
    static const char* const names[] = {"llvmpipe", "softpipe", "SwiftShader", "swiftshader",
                                        "Basic Render"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(device_name, names[i]))
            return true;
    return false;
}

bool gpu_start(GpuApi api, GpuOptions options, Error* error)
{
    gpu_device = (GpuDevice){.backend = backends[api]};
#if defined(__EMSCRIPTEN__)
    if (api != GPU_API_NONE)
        gpu_device.backend = keeper_wrap(gpu_device.backend);
#endif
    if (!gpu_device.backend->start(options, &gpu_device.limits, error)) {
        gpu_device.backend->stop();
        gpu_device.backend = NULL;
        return false;
    }
    gpu_device.limits.texture_side = MIN(gpu_device.limits.texture_side, IMAGE_MAX_SIDE);
    gpu_device.limits.software = is_software(gpu_device.limits.device_name);
    if (make_white_textures(error) && gpu_make_quad_buffers(error))
        return true;
    gpu_stop();
    return false;
}

void gpu_stop(void)
{
    if (!gpu_device.backend)
        return;
    gpu_texture_destroy(gpu_device.white[0]);
    gpu_texture_destroy(gpu_device.white[1]);
    gpu_buffer_destroy(gpu_device.quad_indices);
    gpu_buffer_destroy(gpu_device.quad_constants);
    gpu_flush();
    gpu_stream_free();
    gpu_device.backend->stop();
    gpu_device = (GpuDevice){0};
}

bool gpu_check_started(const char* function)
{
    return gpu_device.backend ||
           log_error(function, "the engine is not running; call natiny_backend_init first");
}

const GpuLimits* gpu_get_limits(void)
{
    return &gpu_device.limits;
}

GpuTexture* gpu_get_white(bool cube)
{
    return gpu_device.white[cube];
}

void gpu_note_retired(size_t bytes)
{
    enum { LEAST_OBJECT_BYTES = 64 << 10 }; // About what a driver spends on the smallest object.
    gpu_device.retired_bytes += MAX(bytes, LEAST_OBJECT_BYTES);
    if (gpu_device.retired_bytes > MOST_RETIRED_BYTES)
        gpu_flush();
}

PlatformWindow* gpu_window_open(const char* title, uint32_t width, uint32_t height, Error* error)
{
    const GpuBackend* backend = gpu_device.backend;
    PlatformWindow* window = platform_window_open(title, width, height, backend->opengl, error);
    if (!window || !platform_has_display())
        return window;

    platform_window_show(window);
    if (backend->window_attach(window, error))
        return window;
    platform_window_close(window);
    return NULL;
}

GpuRect gpu_present_area(const GpuPresent* present, uint32_t width, uint32_t height)
{
    // A window that has just shrunk may be too small for the area, until the next frame.
    GpuRect whole = {0, 0, (int32_t)width, (int32_t)height};
    GpuRect area = present->area;
    bool fits = area.width > 0 && area.height > 0 && area.x + area.width <= whole.width &&
                area.y + area.height <= whole.height;
    return fits ? area : whole;
}

void gpu_window_close(PlatformWindow* window)
{
    if (platform_has_display())
        gpu_device.backend->window_detach(window);
    platform_window_close(window);
}
