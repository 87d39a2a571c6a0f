// Runs the corpus on a device and compares what it draws with the numbers worked out in C.
//
// The argument is the language: spirv or hlsl, which glslang turns into SPIR-V, on Vulkan; glsl or
// glsl-es on OpenGL; wgsl on WebGPU.
#include "corpus.h"
#include "tools.h"

#include "gpu/device.h"
#include "support/scratch.h"

enum { CASES_A_PROGRAM = 24, HEIGHT = 2 };

static const struct {
    const char* name;
    GpuApi api;
    NslTarget target;
} languages[] = {
    {"spirv", GPU_API_VULKAN, NSL_TARGET_SPIRV}, {"hlsl", GPU_API_VULKAN, NSL_TARGET_HLSL},
    {"glsl", GPU_API_OPENGL, NSL_TARGET_GLSL},   {"glsl-es", GPU_API_OPENGL, NSL_TARGET_GLSL_ES},
    {"wgsl", GPU_API_WEBGPU, NSL_TARGET_WGSL},
};

static size_t language;
static const GpuBackend* real_backend;
static GpuBackend backend;
static GpuTexture *image, *sky;
static Error error;

static void assert_ok(bool succeeded)
{
    if (!succeeded) {
        fail_msg("%s", error.message);
        abort(); // Not reached, which the analyser cannot tell.
    }
}

static bool create_from_hlsl(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* cause)
{
    Buffer spirv[NSL_STAGE_COUNT] = {0};
    tools_hlsl_to_spirv(&code[NSL_STAGE_VERTEX], "vert", &spirv[NSL_STAGE_VERTEX]);
    tools_hlsl_to_spirv(&code[NSL_STAGE_FRAGMENT], "frag", &spirv[NSL_STAGE_FRAGMENT]);
    bool created = real_backend->shader_create(shader, spirv, cause);
    buffer_free(&spirv[NSL_STAGE_VERTEX]);
    buffer_free(&spirv[NSL_STAGE_FRAGMENT]);
    return created;
}

static GpuTexture* create_texture(uint32_t width, uint32_t height, uint32_t levels, bool cube)
{
    GpuTexture* texture = gpu_texture_create(
        (GpuTextureInfo){width, height, GPU_FORMAT_RGBA8, levels, 1, cube}, &error);
    assert_ok(texture);
    for (uint32_t face = 0; face < (cube ? 6U : 1U); face++) {
        for (uint32_t level = 0; level < levels; level++) {
            uint8_t texels[CORPUS_IMAGE_WIDTH * CORPUS_IMAGE_HEIGHT * 4];
            GpuRect rect = {0, 0, MAX(width >> level, 1), MAX(height >> level, 1)};
            corpus_fill_level(texels, rect.width, rect.height, level, face);
            assert_ok(gpu_texture_upload(
                texture, &(GpuUpload){rect, level, face, texels, rect.width * 4}, &error));
        }
    }
    return texture;
}

static int start(void** state)
{
    assert_ok(platform_start(PLATFORM_OFFSCREEN, &error));
    GpuOptions options = {.validate = true,
                          .opengl_es = languages[language].target == NSL_TARGET_GLSL_ES};
    assert_ok(gpu_start(languages[language].api, options, &error));
    real_backend = gpu_device.backend;
    backend = *real_backend;
    backend.language = languages[language].target;
    if (backend.language == NSL_TARGET_HLSL)
        backend.shader_create = create_from_hlsl;
    gpu_device.backend = &backend;

    image = create_texture(CORPUS_IMAGE_WIDTH, CORPUS_IMAGE_HEIGHT, CORPUS_IMAGE_LEVELS, false);
    sky = create_texture(1, 1, 1, true);
    return backend.language == NSL_TARGET_HLSL ? scratch_enter(state) : 0;
}

static int stop(void** state)
{
    gpu_texture_destroy(image);
    gpu_texture_destroy(sky);
    gpu_stop();
    platform_stop();
    return backend.language == NSL_TARGET_HLSL ? scratch_leave(state) : 0;
}

static GpuTexture* create_target(uint32_t width, GpuFormat format)
{
    GpuTexture* target =
        gpu_texture_create((GpuTextureInfo){width, HEIGHT, format, 1, 1, .target = true}, &error);
    assert_ok(target);
    return target;
}

static void draw(const char* source, const GpuTargets* targets)
{
    GpuShader* shader = gpu_shader_create(corpus_compile(source), &error);
    assert_ok(shader);
    GpuVertex* vertices = gpu_take_block(&error);
    assert_ok(vertices);
    const uint32_t color = 0xFF0033FF;
    const GpuVertex quad[] = {{-1, 1, 0, 0, 0, color},
                              {-1, -1, 0, 0, 1, color},
                              {1, -1, 0, 1, 1, color},
                              {1, 1, 0, 1, 0, color}};
    memcpy(vertices, quad, sizeof quad);

    const GpuBinding bindings[] = {{gpu_get_white(false), GPU_SAMPLER_NEAREST},
                                   {image, GPU_SAMPLER_NEAREST},
                                   {sky, GPU_SAMPLER_NEAREST}};
    GpuRect whole = {0, 0, targets->colors[0]->info.width, HEIGHT};
    GpuDraw call = {
        .shader = shader,
        .state = {GPU_BLEND_NONE, GPU_CULL_NONE, targets->depth ? GPU_DEPTH_SET : GPU_DEPTH_OFF},
        .uniforms = gpu_shader_get_interface(shader)->initial_data,
        .bindings = bindings,
        .viewport = whole,
        .scissor = whole,
    };
    assert_ok(gpu_clear(targets, (const float[]){-9, -9, -9, -9}, targets->depth, &error));
    assert_ok(gpu_draw_quads(targets, &call, &(GpuQuads){vertices, 1}, &error));
    gpu_shader_destroy(shader);
}

static Image read_and_destroy(GpuTexture* target)
{
    Image result;
    assert_ok(gpu_texture_read(target, &result, &error));
    gpu_texture_destroy(target);
    return result;
}

TEST(every_case_gives_its_numbers)
{
    Corpus corpus = corpus_create(CASES_A_PROGRAM);
    assert_true(corpus.cases.count >= 200);
    int wrong = 0;
    for (size_t i = 0; i < corpus.programs.count; i++) {
        const Program* program = &corpus.programs.items[i];
        GpuTargets targets = {{create_target(2 * program->count, GPU_FORMAT_RGBA32F)}};
        draw(program->source.data, &targets);
        Image result = read_and_destroy(targets.colors[0]);
        wrong += corpus_count_wrong(program, result.pixels);
        image_free(&result);
    }
    print_message("%zu cases in %zu programs\n", corpus.cases.count, corpus.programs.count);
    corpus_free(&corpus);
    assert_int_equal(wrong, 0);
}

static void assert_first_channel(GpuTexture* target, const float expected[4])
{
    Image result = read_and_destroy(target);
    for (size_t column = 0; column < 4; column++)
        assert_float_equal(((const float*)result.pixels)[4 * column], expected[column], 1e-5F);
    image_free(&result);
}

// The columns are: DEPTH left alone, discarded, DEPTH written, DEPTH written out of range.
TEST(depth_discard_and_four_targets)
{
    GpuTargets targets = {.depth = create_target(4, GPU_FORMAT_DEPTH)};
    for (int i = 0; i < NSL_MAX_TARGETS; i++)
        targets.colors[i] = create_target(4, GPU_FORMAT_RGBA32F);
    draw(corpus_outputs_shader, &targets);
    for (int i = 0; i < NSL_MAX_TARGETS; i++)
        assert_first_channel(targets.colors[i], (const float[]){i + 1, -9, i + 1, i + 1});
    assert_first_channel(targets.depth, (const float[]){0.25F, 1, 0.75F, 0});
}

int main(int count, char** arguments)
{
    while (count > 1 && strcmp(languages[language].name, arguments[1]) != 0) {
        if (++language == COUNT_OF(languages))
            return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_gives_its_numbers),
        cmocka_unit_test(depth_discard_and_four_targets),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
