// The three APIs that SDL_GPU drives: how each starts, what it can do, and the shaders it takes.
#include "gpu/sdl/sdlgpu.h"

#include "platform/renderdoc.h"

#include <SDL3/SDL_vulkan.h>

static bool create_device(Error* error)
{
    const SdlgpuDriver* driver = sdlgpu.driver;
    bool debug = sdlgpu.options.validate || renderdoc_is_attached(); // Labels need it.
    sdlgpu_listen_for_name(true);
    sdlgpu.device = SDL_CreateGPUDevice(driver->format, debug, driver->word);
    sdlgpu_listen_for_name(false);
    return sdlgpu.device || error_set(error, "no %s device has the features that are needed (%s)",
                                      driver->name, SDL_GetError());
}

static bool create_vulkan_device(Error* error)
{
    // Loading the library first gives the real reason for a failure, which SDL_GPU would hide.
    if (!SDL_Vulkan_LoadLibrary(NULL))
        return error_set(error, "no Vulkan driver was found (%s)", SDL_GetError());
    bool created = create_device(error);
    SDL_Vulkan_UnloadLibrary();
    return created;
}

const SdlgpuDriver sdlgpu_vulkan = {"Vulkan",
                                    "vulkan",
                                    SDL_GPU_SHADERFORMAT_SPIRV,
                                    "main",
                                    SDLGPU_ROW_ALIGNMENT,
                                    create_vulkan_device};

// SDL 3.2.10 uploads to Metal as if rows had no gaps, whatever it is told of their length.
const SdlgpuDriver sdlgpu_metal = {"Metal", "metal", SDL_GPU_SHADERFORMAT_MSL,
                                   "main0", 1,       create_device};

#if defined(_WIN32)
static bool create_direct3d_device(Error* error)
{
    return sdlgpu_load_hlsl_compiler(error) && create_device(error);
}

const SdlgpuDriver sdlgpu_direct3d = {
    "Direct3D 12",        "direct3d12",           SDL_GPU_SHADERFORMAT_DXBC, "main",
    SDLGPU_ROW_ALIGNMENT, create_direct3d_device, sdlgpu_compile_hlsl};
#endif

static bool has_depth_format(SDL_GPUTextureFormat format, SDL_GPUTextureUsageFlags more)
{
    return SDL_GPUTextureSupportsFormat(sdlgpu.device, format, SDL_GPU_TEXTURETYPE_2D,
                                        SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | more);
}

bool sdlgpu_find_formats(Error* error)
{
    sdlgpu.stencil_format = has_depth_format(SDL_GPU_TEXTUREFORMAT_D24_UNORM_S8_UINT, 0)
                                ? SDL_GPU_TEXTUREFORMAT_D24_UNORM_S8_UINT
                                : SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT;
    // SDL promises our colour formats on every device, but of depths only that of 16 bits.
    return has_depth_format(sdlgpu_format(GPU_FORMAT_DEPTH), SDL_GPU_TEXTUREUSAGE_SAMPLER) ||
           error_set(error, "the device has no depth buffers of 32-bit floats");
}

GpuLimits sdlgpu_find_limits(void)
{
    // SDL has no query for these, so they are what every device of the kind has.
#if defined(SDL_PLATFORM_ANDROID)
    GpuLimits limits = {4096, 2 | 4 | 8, .float32_single_sample = true};
#elif defined(SDL_PLATFORM_IOS)
    GpuLimits limits = {8192, 2 | 4 | 8, .wireframe = true, .float32_single_sample = true};
#else
    GpuLimits limits = {IMAGE_MAX_SIDE, 2 | 4 | 8, true, true, true};
#endif
    SDL_strlcpy(limits.device_name, sdlgpu.device_name, sizeof limits.device_name);
    for (uint32_t samples = 2; samples <= 8; samples *= 2) {
        for (int format = GPU_FORMAT_RGBA8; format < GPU_FORMAT_COUNT; format++) {
            bool exempt = limits.float32_single_sample && gpu_format_is_float32(format);
            if (!exempt && !SDL_GPUTextureSupportsSampleCount(sdlgpu.device, sdlgpu_format(format),
                                                              sdlgpu_sample_count(samples)))
                limits.sample_counts &= ~samples;
        }
    }
    return limits;
}
