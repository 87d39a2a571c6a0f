// What SDL's other backends and real drivers ask of us, checked on the way to Vulkan. The linker
// sends the engine's calls of some SDL functions through those here.
#include "support/test.h"

#include "gpu/inspect.h"
#include "gpu/sdl/sdlgpu.h"
#include "natiny.h"

static struct {
    int uploads, unaligned_uploads, uploads_with_gaps;
    int pipelines, needless_strides;
    int claims;
} seen;

static bool lacks_deep_depth, lacks_next_image;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names.
__typeof__(SDL_UploadToGPUTexture) __real_SDL_UploadToGPUTexture, __wrap_SDL_UploadToGPUTexture;
__typeof__(SDL_CreateGPUGraphicsPipeline) __real_SDL_CreateGPUGraphicsPipeline,
    __wrap_SDL_CreateGPUGraphicsPipeline;
__typeof__(SDL_GPUTextureSupportsFormat) __real_SDL_GPUTextureSupportsFormat,
    __wrap_SDL_GPUTextureSupportsFormat;
__typeof__(SDL_WaitAndAcquireGPUSwapchainTexture) __real_SDL_WaitAndAcquireGPUSwapchainTexture,
    __wrap_SDL_WaitAndAcquireGPUSwapchainTexture;
__typeof__(SDL_ClaimWindowForGPUDevice) __real_SDL_ClaimWindowForGPUDevice,
    __wrap_SDL_ClaimWindowForGPUDevice;

void __wrap_SDL_UploadToGPUTexture(SDL_GPUCopyPass* pass, const SDL_GPUTextureTransferInfo* source,
                                   const SDL_GPUTextureRegion* region, bool cycle)
{
    seen.uploads++;
    seen.unaligned_uploads += source->pixels_per_row * 4 % 256 != 0 || source->offset % 512 != 0;
    seen.uploads_with_gaps += source->pixels_per_row != region->w;
    __real_SDL_UploadToGPUTexture(pass, source, region, cycle);
}

SDL_GPUGraphicsPipeline*
__wrap_SDL_CreateGPUGraphicsPipeline(SDL_GPUDevice* device,
                                     const SDL_GPUGraphicsPipelineCreateInfo* create)
{
    const SDL_GPUVertexInputState* input = &create->vertex_input_state;
    for (Uint32 slot = 0; slot < input->num_vertex_buffers; slot++) {
        bool read = false;
        for (Uint32 i = 0; i < input->num_vertex_attributes; i++)
            read |= input->vertex_attributes[i].buffer_slot == slot;
        seen.needless_strides += !read && input->vertex_buffer_descriptions[slot].pitch != 0;
    }
    seen.pipelines++;
    return __real_SDL_CreateGPUGraphicsPipeline(device, create);
}

bool __wrap_SDL_GPUTextureSupportsFormat(SDL_GPUDevice* device, SDL_GPUTextureFormat format,
                                         SDL_GPUTextureType type, SDL_GPUTextureUsageFlags usage)
{
    return !(lacks_deep_depth && format == SDL_GPU_TEXTUREFORMAT_D32_FLOAT) &&
           __real_SDL_GPUTextureSupportsFormat(device, format, type, usage);
}

bool __wrap_SDL_WaitAndAcquireGPUSwapchainTexture(SDL_GPUCommandBuffer* commands,
                                                  SDL_Window* window, SDL_GPUTexture** texture,
                                                  Uint32* width, Uint32* height)
{
    *texture = NULL;
    return lacks_next_image ||
           __real_SDL_WaitAndAcquireGPUSwapchainTexture(commands, window, texture, width, height);
}

bool __wrap_SDL_ClaimWindowForGPUDevice(SDL_GPUDevice* device, SDL_Window* window)
{
    seen.claims++;
    return __real_SDL_ClaimWindowForGPUDevice(device, window);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static int start(void** state)
{
    (void)state;
    bool started = natiny_backend_init(NATINY_BACKEND_VULKAN);
    memset(&seen, 0, sizeof seen);
    return !started;
}

static int stop(void** state)
{
    (void)state;
    natiny_backend_shutdown();
    return 0;
}

static void upload_and_compare(void)
{
    uint8_t bytes[33 * 17 * 4];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_next(&seed);
    NatinyImage image = natiny_image_create(33, 17);
    natiny_image_set_data(image, bytes, sizeof bytes);
    NatinyImage back = natiny_texture_read_pixels(natiny_texture_from_image(image));
    assert_memory_equal(natiny_image_get_data(back), bytes, sizeof bytes);
    assert_int_equal(seen.uploads, 6); // One for each mipmap.
}

TEST(rows_and_offsets_are_aligned_as_direct3d_wants_them)
{
    upload_and_compare();
    assert_int_equal(seen.unaligned_uploads, 0);
}

TEST(rows_have_no_gaps_on_metal)
{
    sdlgpu.driver = &sdlgpu_metal;
    upload_and_compare();
    assert_int_equal(seen.uploads_with_gaps, 0);
}

TEST(a_long_label_is_cut_between_characters)
{
    GpuTexture* texture = gpu_get_white(false);
    gpu_texture_set_label(texture, "日本語日本語日本語日本語日本語日本語");
    assert_string_equal(texture->label, "日本語日本語日本語日本語日本語");
}

static void show_rectangle(NatinyWindow window)
{
    natiny_window_bind(window);
    natiny_render_rectangle(0, 0, 4, 4);
    natiny_window_unbind();
}

TEST(only_a_buffer_that_is_read_has_a_stride)
{
    show_rectangle(natiny_window_create("strides", 8, 8));
    assert_int_equal(seen.pipelines, 1);
    assert_int_equal(seen.needless_strides, 0);
}

TEST(a_window_that_had_no_image_gets_a_new_swapchain_once)
{
    NatinyWindow window = natiny_window_create("swapchain", 8, 8);
    for (int frame = 0; frame < 4; frame++) {
        lacks_next_image = frame == 1;
        show_rectangle(window);
        assert_int_equal(seen.claims, frame < 2 ? 1 : 2);
    }
    assert_string_equal(natiny_get_error(), "");
}

TEST(a_device_without_our_depth_format_is_passed_over)
{
    lacks_deep_depth = true;
    assert_false(natiny_backend_init(NATINY_BACKEND_VULKAN));
    assert_contains(natiny_get_error(), "no depth buffers of 32-bit floats");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(rows_and_offsets_are_aligned_as_direct3d_wants_them, start,
                                        stop),
        cmocka_unit_test_setup_teardown(rows_have_no_gaps_on_metal, start, stop),
        cmocka_unit_test_setup_teardown(a_long_label_is_cut_between_characters, start, stop),
        cmocka_unit_test_setup_teardown(only_a_buffer_that_is_read_has_a_stride, start, stop),
        cmocka_unit_test_setup_teardown(a_window_that_had_no_image_gets_a_new_swapchain_once, start,
                                        stop),
        cmocka_unit_test(a_device_without_our_depth_format_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
