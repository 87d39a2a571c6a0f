// The SDL_GPU backend: its device, its windows and its command buffers.
#include "gpu/sdl/sdlgpu.h"

#include "base/log.h"
#include "platform/phone.h"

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

/// Returns what is being recorded, for the caller to submit, or NULL.
static SDL_GPUCommandBuffer* take_commands(void)
{
    SDL_GPUCommandBuffer* commands = sdlgpu_get_commands();
    sdlgpu.commands = NULL;
    return commands;
}

static bool submit_unfenced(void)
{
    SDL_GPUCommandBuffer* commands = take_commands();
    return commands && SDL_SubmitGPUCommandBuffer(commands);
}

bool sdlgpu_finish(Error* error)
{
    sdlgpu.large_upload_bytes = 0;
    return (submit_unfenced() && SDL_WaitForGPUIdle(sdlgpu.device)) || sdlgpu_fail(error);
}

/// SDL bounds the frames in flight only through a swapchain, so we keep fences of our own.
static bool submit(uint32_t slot, Error* error)
{
    SDL_GPUCommandBuffer* commands = take_commands();
    SDL_GPUFence* fence = commands ? SDL_SubmitGPUCommandBufferAndAcquireFence(commands) : NULL;
    // Not sooner: on Metal only a submission frees finished commands, which it knows by their
    // fence.
    SDL_ReleaseGPUFence(sdlgpu.device, sdlgpu.fences[slot]);
    sdlgpu.fences[slot] = fence;
    sdlgpu.slot = (slot + 1) % GPU_FRAME_SLOTS;
    sdlgpu.staging_used = 0;
    sdlgpu.large_upload_bytes = 0;

    SDL_GPUFence* next = sdlgpu.fences[sdlgpu.slot];
    bool waited = !next || SDL_WaitForGPUFences(sdlgpu.device, true, &next, 1);
    return (fence && waited) || sdlgpu_fail(error);
}

static bool start(const SdlgpuDriver* driver, GpuOptions options, GpuLimits* limits, Error* error)
{
    sdlgpu = (Sdlgpu){.driver = driver, .options = options};
    if (!driver->create_device(error) || !sdlgpu_find_formats(error))
        return false;
    *limits = sdlgpu_find_limits();
    return sdlgpu_get_sampler(0) || sdlgpu_fail(error);
}

static void stop(void)
{
    SDL_GPUDevice* device = sdlgpu.device;
    if (!device)
        return;

    sdlgpu_finish(&(Error){0});
    for (size_t slot = 0; slot < GPU_FRAME_SLOTS; slot++) {
        SDL_ReleaseGPUFence(device, sdlgpu.fences[slot]);
        SDL_ReleaseGPUTransferBuffer(device, sdlgpu.staging[slot]);
    }
    for (size_t i = 0; i < GPU_SAMPLER_COUNT; i++)
        SDL_ReleaseGPUSampler(device, sdlgpu.samplers[i]);
    SDL_DestroyGPUDevice(device);
    sdlgpu = (Sdlgpu){0};
}

static const char vsync_property[] = "natiny.vsync";
static const char surface_property[] = "natiny.surface";

static bool window_attach(PlatformWindow* window, Error* error)
{
    SDL_Window* native = platform_window_get_native(window);
    if (!SDL_ClaimWindowForGPUDevice(sdlgpu.device, native))
        return error_set(error, "%s cannot draw to the window: %s", sdlgpu.driver->name,
                         SDL_GetError());
    SDL_PropertiesID properties = SDL_GetWindowProperties(native);
    SDL_SetBooleanProperty(properties, vsync_property, true);
    SDL_SetNumberProperty(properties, surface_property, phone_get_return_count());
    return true;
}

/// A change makes a new swapchain, so the window remembers what it has.
static void set_vsync(SDL_Window* native, bool vsync)
{
    static const SDL_GPUPresentMode modes[] = {
        SDL_GPU_PRESENTMODE_IMMEDIATE, SDL_GPU_PRESENTMODE_MAILBOX, SDL_GPU_PRESENTMODE_VSYNC};
    SDL_PropertiesID properties = SDL_GetWindowProperties(native);
    if (SDL_GetBooleanProperty(properties, vsync_property, true) == vsync)
        return;
    SDL_SetBooleanProperty(properties, vsync_property, vsync);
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

/// Claims a window again if its surface is stale. Android destroys it while the app is in the
/// background.
static bool renew_surface(PlatformWindow* window)
{
    SDL_PropertiesID properties = SDL_GetWindowProperties(platform_window_get_native(window));
    if (SDL_GetNumberProperty(properties, surface_property, 0) == phone_get_return_count())
        return true;
    window_detach(window);
    return window_attach(window, &(Error){0});
}

/// Finds the texture and the size of a window's next image. False if it has none.
static bool acquire_screen(const GpuPresent* shown, SDL_GPUBlitRegion* screen)
{
    SDL_Window* native = platform_window_get_native(shown->window);
    if (!sdlgpu_get_commands() || !renew_surface(shown->window))
        return false;
    set_vsync(native, shown->vsync && sdlgpu.options.vsync);
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(sdlgpu.commands, native, &screen->texture,
                                               &screen->w, &screen->h))
        log_warning("render", "a window missed a frame: %s", SDL_GetError());

    // SDL 3.2.10's Vulkan backend may now have destroyed the swapchain, and would go on to use it.
    if (!screen->texture)
        SDL_SetNumberProperty(SDL_GetWindowProperties(native), surface_property, -1);
    return screen->texture != NULL;
}

/// Swapchains queue their images, so they all wait for the same refresh.
static void present(const GpuPresent* shown, bool paced)
{
    // Each further window gets commands of its own: Vulkan's have room for only 16 swapchains.
    if (!paced)
        submit_unfenced();

    const GpuTextureInfo* info = &shown->texture->info;
    SDL_GPUBlitInfo blit = {
        .source = {.texture = shown->texture->native, .w = info->width, .h = info->height},
        .load_op = SDL_GPU_LOADOP_DONT_CARE,
    };
    SDL_GPUBlitRegion* screen = &blit.destination;
    if (!acquire_screen(shown, screen))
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

/// The backends differ only in their language and their start.
#define SDLGPU_FUNCTIONS                                                                    \
    .stop = stop, .window_attach = window_attach, .window_detach = window_detach,           \
    .texture_create = sdlgpu_texture_create, .texture_destroy = sdlgpu_texture_destroy,     \
    .texture_upload = sdlgpu_texture_upload, .texture_read = sdlgpu_texture_read,           \
    .shader_create = sdlgpu_shader_create, .shader_destroy = sdlgpu_shader_destroy,         \
    .pipeline_create = sdlgpu_pipeline_create, .pipeline_destroy = sdlgpu_pipeline_destroy, \
    .buffer_create = sdlgpu_buffer_create, .buffer_destroy = sdlgpu_buffer_destroy,         \
    .buffer_upload = sdlgpu_buffer_upload, .block_map = sdlgpu_block_map,                   \
    .block_free_staging = sdlgpu_block_free_staging, .begin = sdlgpu_begin,                 \
    .pass_begin = sdlgpu_pass_begin, .draw = sdlgpu_draw, .pass_end = sdlgpu_pass_end,      \
    .present = present, .submit = submit, .texture_label = sdlgpu_texture_label,            \
    .buffer_label = sdlgpu_buffer_label, .group = sdlgpu_group

static bool start_vulkan(GpuOptions options, GpuLimits* limits, Error* error)
{
    return start(&sdlgpu_vulkan, options, limits, error);
}

const GpuBackend gpu_backend_vulkan = {
    .language = NSL_TARGET_SPIRV, .start = start_vulkan, SDLGPU_FUNCTIONS};

#if defined(_WIN32)
static bool start_direct3d(GpuOptions options, GpuLimits* limits, Error* error)
{
    return start(&sdlgpu_direct3d, options, limits, error);
}

const GpuBackend gpu_backend_direct3d = {
    .language = NSL_TARGET_HLSL, .start = start_direct3d, SDLGPU_FUNCTIONS};
#elif defined(__APPLE__)
static bool start_metal(GpuOptions options, GpuLimits* limits, Error* error)
{
    return start(&sdlgpu_metal, options, limits, error);
}

const GpuBackend gpu_backend_metal = {
    .language = NSL_TARGET_MSL, .start = start_metal, SDLGPU_FUNCTIONS};
#endif
