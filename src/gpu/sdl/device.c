// The SDL_GPU backend: its device, its windows and its command buffers.
#include "gpu/sdl/sdlgpu.h"

#include "platform/renderdoc.h"

#include <SDL3/SDL_vulkan.h>

Sdlgpu sdlgpu;

bool sdlgpu_fail(Error* error)
{
    return error_set(error, "the graphics device failed: %s", SDL_GetError());
}

static void end_copy_pass(void)
{
    if (sdlgpu.copy_pass)
        SDL_EndGPUCopyPass(sdlgpu.copy_pass);
    sdlgpu.copy_pass = NULL;
}

SDL_GPUCommandBuffer* sdlgpu_get_commands(void)
{
    end_copy_pass();
    if (!sdlgpu.commands)
        sdlgpu.commands = SDL_AcquireGPUCommandBuffer(sdlgpu.device);
    return sdlgpu.commands;
}

SDL_GPUCopyPass* sdlgpu_get_copy_pass(void)
{
    if (!sdlgpu.copy_pass && sdlgpu_get_commands())
        sdlgpu.copy_pass = SDL_BeginGPUCopyPass(sdlgpu.commands);
    return sdlgpu.copy_pass;
}

static SDL_GPUFence* submit_commands(void)
{
    SDL_GPUCommandBuffer* commands = sdlgpu_get_commands();
    sdlgpu.commands = NULL;
    return commands ? SDL_SubmitGPUCommandBufferAndAcquireFence(commands) : NULL;
}

static bool wait_and_release(SDL_GPUFence** fence)
{
    if (!*fence)
        return true;
    bool passed = SDL_WaitForGPUFences(sdlgpu.device, true, fence, 1);
    SDL_ReleaseGPUFence(sdlgpu.device, *fence);
    *fence = NULL;
    return passed;
}

bool sdlgpu_finish(Error* error)
{
    SDL_GPUFence* fence = submit_commands();
    sdlgpu.large_upload_bytes = 0;
    return (fence && wait_and_release(&fence)) || sdlgpu_fail(error);
}

/// SDL bounds the frames in flight only through a swapchain, so we keep fences of our own.
static bool submit(uint32_t slot, Error* error)
{
    sdlgpu.fences[slot] = submit_commands();
    sdlgpu.slot = (slot + 1) % GPU_FRAME_SLOTS;
    sdlgpu.staging_used = 0;
    sdlgpu.large_upload_bytes = 0;
    bool waited = wait_and_release(&sdlgpu.fences[sdlgpu.slot]);
    return (sdlgpu.fences[slot] && waited) || sdlgpu_fail(error);
}

static bool create_vulkan_device(Error* error)
{
    // Loading the library first gives the real reason for a failure, which SDL_GPU would hide.
    if (!SDL_Vulkan_LoadLibrary(NULL))
        return error_set(error, "no Vulkan driver was found (%s)", SDL_GetError());
    bool debug = sdlgpu.options.validate || renderdoc_is_attached(); // Labels need it.
    sdlgpu_listen_for_name(true);
    sdlgpu.device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, debug, "vulkan");
    sdlgpu_listen_for_name(false);
    if (!sdlgpu.device)
        error_set(error, "no Vulkan device has the features that are needed (%s)", SDL_GetError());
    SDL_Vulkan_UnloadLibrary();
    return sdlgpu.device != NULL;
}

static GpuLimits find_limits(void)
{
    // SDL has no query for the rest. Every desktop device has them.
    GpuLimits limits = {IMAGE_MAX_SIDE, 2 | 4 | 8, true, true, true};
    SDL_strlcpy(limits.device_name, sdlgpu.device_name, sizeof limits.device_name);
    for (uint32_t samples = 2; samples <= 8; samples *= 2)
        for (int format = GPU_FORMAT_RGBA8; format < GPU_FORMAT_COUNT; format++)
            if (!SDL_GPUTextureSupportsSampleCount(sdlgpu.device, sdlgpu_format(format),
                                                   sdlgpu_sample_count(samples)))
                limits.sample_counts &= ~samples;
    return limits;
}

static bool start(GpuOptions options, GpuLimits* limits, Error* error)
{
    sdlgpu = (Sdlgpu){.options = options};
    if (!create_vulkan_device(error))
        return false;
    bool has_small_stencil = SDL_GPUTextureSupportsFormat(
        sdlgpu.device, SDL_GPU_TEXTUREFORMAT_D24_UNORM_S8_UINT, SDL_GPU_TEXTURETYPE_2D,
        SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
    sdlgpu.stencil_format = has_small_stencil ? SDL_GPU_TEXTUREFORMAT_D24_UNORM_S8_UINT
                                              : SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT;
    *limits = find_limits();
    return sdlgpu_get_sampler(0) || sdlgpu_fail(error);
}

static void stop(void)
{
    SDL_GPUDevice* device = sdlgpu.device;
    if (!device)
        return;

    sdlgpu_finish(&(Error){0});
    for (size_t slot = 0; slot < GPU_FRAME_SLOTS; slot++) {
        wait_and_release(&sdlgpu.fences[slot]);
        SDL_ReleaseGPUTransferBuffer(device, sdlgpu.staging[slot]);
    }
    for (size_t i = 0; i < GPU_SAMPLER_COUNT; i++)
        SDL_ReleaseGPUSampler(device, sdlgpu.samplers[i]);
    SDL_DestroyGPUDevice(device);
    sdlgpu = (Sdlgpu){0};
}

static bool window_attach(PlatformWindow* window, Error* error)
{
    return SDL_ClaimWindowForGPUDevice(sdlgpu.device, platform_window_get_native(window)) ||
           error_set(error, "Vulkan cannot draw to the window: %s", SDL_GetError());
}

/// A change makes a new swapchain, so the window remembers what it has.
static void set_vsync(SDL_Window* native, bool vsync)
{
    static const char property[] = "natiny.vsync";
    static const SDL_GPUPresentMode modes[] = {
        SDL_GPU_PRESENTMODE_IMMEDIATE, SDL_GPU_PRESENTMODE_MAILBOX, SDL_GPU_PRESENTMODE_VSYNC};
    SDL_PropertiesID properties = SDL_GetWindowProperties(native);
    if (SDL_GetBooleanProperty(properties, property, true) == vsync)
        return;
    SDL_SetBooleanProperty(properties, property, vsync);
    for (size_t i = vsync ? COUNT_OF(modes) - 1 : 0; i < COUNT_OF(modes); i++)
        if (SDL_WindowSupportsGPUPresentMode(sdlgpu.device, native, modes[i]) &&
            SDL_SetGPUSwapchainParameters(sdlgpu.device, native, SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
                                          modes[i]))
            break;
}

static void window_detach(PlatformWindow* window)
{
    SDL_ReleaseWindowFromGPUDevice(sdlgpu.device, platform_window_get_native(window));
}

static void present(const GpuPresent* shown, bool paced)
{
    (void)paced; // Swapchains queue their images, so they all wait for the same refresh.
    set_vsync(platform_window_get_native(shown->window), shown->vsync && sdlgpu.options.vsync);
    const GpuTextureInfo* info = &shown->texture->info;
    SDL_GPUBlitInfo blit = {
        .source = {.texture = shown->texture->native, .w = info->width, .h = info->height},
        .load_op = SDL_GPU_LOADOP_DONT_CARE,
    };
    SDL_GPUBlitRegion* screen = &blit.destination;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(sdlgpu.commands,
                                               platform_window_get_native(shown->window),
                                               &screen->texture, &screen->w, &screen->h) ||
        !screen->texture)
        return;

    GpuRect area = gpu_present_area(shown, screen->w, screen->h);
    if ((Uint32)area.width != screen->w || (Uint32)area.height != screen->h) {
        blit.load_op = SDL_GPU_LOADOP_CLEAR;
        blit.clear_color.a = 1;
    }
    *screen = (SDL_GPUBlitRegion){screen->texture, .x = (Uint32)area.x, .y = (Uint32)area.y,
                                  .w = (Uint32)area.width, .h = (Uint32)area.height};
    bool stretched = screen->w != info->width || screen->h != info->height;
    blit.filter = stretched && !shown->nearest ? SDL_GPU_FILTER_LINEAR : SDL_GPU_FILTER_NEAREST;
    SDL_BlitGPUTexture(sdlgpu.commands, &blit);
}

const GpuBackend gpu_backend_vulkan = {
    .language = NSL_TARGET_SPIRV,
    .start = start,
    .stop = stop,
    .window_attach = window_attach,
    .window_detach = window_detach,
    .texture_create = sdlgpu_texture_create,
    .texture_destroy = sdlgpu_texture_destroy,
    .texture_upload = sdlgpu_texture_upload,
    .texture_read = sdlgpu_texture_read,
    .shader_create = sdlgpu_shader_create,
    .shader_destroy = sdlgpu_shader_destroy,
    .pipeline_create = sdlgpu_pipeline_create,
    .pipeline_destroy = sdlgpu_pipeline_destroy,
    .buffer_create = sdlgpu_buffer_create,
    .buffer_destroy = sdlgpu_buffer_destroy,
    .buffer_upload = sdlgpu_buffer_upload,
    .block_map = sdlgpu_block_map,
    .block_free_staging = sdlgpu_block_free_staging,
    .begin = sdlgpu_begin,
    .pass_begin = sdlgpu_pass_begin,
    .draw = sdlgpu_draw,
    .pass_end = sdlgpu_pass_end,
    .present = present,
    .submit = submit,
    .texture_label = sdlgpu_texture_label,
    .buffer_label = sdlgpu_buffer_label,
    .group = sdlgpu_group,
};
