// The WebGPU backend. It describes objects to webgpu.js, which knows each by a number. Blocks are
// staged by gpu/web/keeper.c, through which it always runs.
#include "gpu/backend.h"

#include "platform/web/script.h"

WEB_SCRIPT(webgpu) = {WEB_SCRIPT_START,
#embed "webgpu.js"
                      , 0};

// clang-format off
WEB_WAITING_FUNCTION(bool, webgpu_start, NatinyWebgpu.start, bool shown, Error* error);
WEB_FUNCTION(void, webgpu_stop, NatinyWebgpu.stop, void);
WEB_FUNCTION(uint32_t, webgpu_describe, NatinyWebgpu.describe, char* name, size_t room);
WEB_FUNCTION(bool, webgpu_has, NatinyWebgpu.has, const char* feature);
WEB_FUNCTION(void, webgpu_destroy, NatinyWebgpu.destroy, uint32_t name);
WEB_FUNCTION(uint32_t, webgpu_texture, NatinyWebgpu.createTexture, const char* format, uint32_t width, uint32_t height, uint32_t levels, uint32_t samples, bool cube, bool target);
WEB_FUNCTION(void, webgpu_write_texture, NatinyWebgpu.writeTexture, uint32_t name, uint32_t level, uint32_t face, const GpuRect* rect, const void* pixels, size_t pitch);
WEB_WAITING_FUNCTION(bool, webgpu_read_texture, NatinyWebgpu.readTexture, uint32_t name, void* pixels, size_t pitch, Error* error);
WEB_FUNCTION(uint32_t, webgpu_shader, NatinyWebgpu.createShader, const char* vertex, const char* fragment, const char* bindings);
WEB_FUNCTION(uint32_t, webgpu_pipeline, NatinyWebgpu.createPipeline, uint32_t shader, const char* state);
WEB_FUNCTION(uint32_t, webgpu_buffer, NatinyWebgpu.createBuffer, size_t size, bool indices, Error* error);
WEB_FUNCTION(void, webgpu_write_buffer, NatinyWebgpu.writeBuffer, uint32_t name, const void* bytes, size_t size);
WEB_FUNCTION(void, webgpu_begin, NatinyWebgpu.begin, const void* uniforms, size_t size);
WEB_FUNCTION(void, webgpu_add_color, NatinyWebgpu.addColor, uint32_t name, uint32_t resolve, const float* clear);
WEB_FUNCTION(void, webgpu_begin_pass, NatinyWebgpu.beginPass, uint32_t depth, bool clear_depth, bool clear_stencil);
WEB_FUNCTION(void, webgpu_set_pipeline, NatinyWebgpu.setPipeline, uint32_t name, const uint32_t* bindings);
WEB_FUNCTION(void, webgpu_set_uniforms, NatinyWebgpu.setUniforms, uint32_t offset);
WEB_FUNCTION(void, webgpu_set_viewport, NatinyWebgpu.setViewport, const GpuRect* rect);
WEB_FUNCTION(void, webgpu_set_scissor, NatinyWebgpu.setScissor, const GpuRect* rect);
WEB_FUNCTION(void, webgpu_set_stencil, NatinyWebgpu.pass.setStencilReference, uint32_t level);
WEB_FUNCTION(void, webgpu_set_vertices, NatinyWebgpu.setVertices, uint32_t slot, uint32_t name, size_t offset);
WEB_FUNCTION(void, webgpu_set_indices, NatinyWebgpu.setIndices, uint32_t name, uint32_t size);
WEB_FUNCTION(void, webgpu_draw, NatinyWebgpu.pass.drawIndexed, uint32_t count, uint32_t instances, uint32_t first);
WEB_FUNCTION(void, webgpu_end_pass, NatinyWebgpu.pass.end, void);
WEB_FUNCTION(void, webgpu_present, NatinyWebgpu.present, uint32_t name, uint32_t width, uint32_t height, const GpuRect* area, bool nearest);
WEB_FUNCTION(void, webgpu_submit, NatinyWebgpu.submit, void);
// clang-format on

_Static_assert(GPU_SAMPLER_WRAP_U_SHIFT == 2 && GPU_SAMPLER_WRAP_V_SHIFT == 4 &&
                   GPU_SAMPLER_LEVELS_SHIFT == 6 && NSL_BLOCK_SIZE == 4096,
               "webgpu.js knows these");

static const char* const formats[GPU_FORMAT_COUNT] = {
    [GPU_FORMAT_RGBA8] = "rgba8unorm",    [GPU_FORMAT_RGBA16F] = "rgba16float",
    [GPU_FORMAT_RGBA32F] = "rgba32float", [GPU_FORMAT_R32F] = "r32float",
    [GPU_FORMAT_DEPTH] = "depth32float",  [GPU_FORMAT_STENCIL] = "depth24plus-stencil8",
};

static bool start(GpuOptions options, GpuLimits* limits, Error* error)
{
    (void)options; // A browser always validates, and always waits for the display.
    if (!webgpu_start(platform_has_display(), error))
        return false;
    *limits = (GpuLimits){
        .sample_counts = 4,
        .float32_filter = webgpu_has("float32-filterable"),
        .float32_blend = webgpu_has("float32-blendable"),
        .float32_single_sample = true,
    };
    limits->texture_side = webgpu_describe(limits->device_name, sizeof limits->device_name);
    return true;
}

// ---- Textures and buffers

static bool texture_create(GpuTexture* texture, Error* error)
{
    (void)error;
    const GpuTextureInfo* info = &texture->info;
    texture->name = webgpu_texture(formats[info->format], info->width, info->height, info->levels,
                                   info->samples, info->cube, info->target);
    return true;
}

static void texture_destroy(GpuTexture* texture)
{
    webgpu_destroy(texture->name);
}

static bool texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error)
{
    (void)error;
    webgpu_write_texture(texture->name, upload->level, upload->face, &upload->rect, upload->pixels,
                         upload->pitch);
    return true;
}

static bool texture_read(GpuTexture* texture, void* pixels, Error* error)
{
    size_t pitch = texture->info.width * gpu_format_size(texture->info.format);
    return webgpu_read_texture(texture->name, pixels, pitch, error);
}

static bool buffer_create(GpuBuffer* buffer, Error* error)
{
    buffer->name = webgpu_buffer(align_up(buffer->capacity, 4), buffer->use.indices, error);
    return buffer->name != 0;
}

static void buffer_destroy(GpuBuffer* buffer)
{
    webgpu_destroy(buffer->name);
}

static bool buffer_upload(GpuBuffer* buffer, const void* bytes, size_t size, Error* error)
{
    (void)error;
    webgpu_write_buffer(buffer->name, bytes, align_up(size, 4));
    return true;
}

// ---- Shaders and pipelines, which are described in JSON

static void print_bindings(Buffer* json, const NslInterface* interface, const NslBindings* stage)
{
    buffer_print(json, "{\"blocks\":[");
    for (uint32_t i = 0; i < stage->block_count; i++)
        buffer_printf(json, "%s%u", i ? "," : "", interface->block_sizes[i]);
    buffer_print(json, "],\"samplers\":[");
    for (uint32_t i = 0; i < stage->sampler_count; i++)
        buffer_printf(json, "%s{\"index\":%u,\"dimension\":\"%s\"}", i ? "," : "",
                      stage->samplers[i],
                      interface->samplers[stage->samplers[i]].cube ? "cube" : "2d");
    buffer_print(json, "]}");
}

static bool shader_create(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* error)
{
    Buffer json = {0};
    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        buffer_print(&json, stage ? "," : "[");
        print_bindings(&json, shader->interface, &shader->interface->stages[stage]);
    }
    buffer_print(&json, "]");
    shader->name = json.failed ? 0
                               : webgpu_shader(buffer_text(&code[NSL_STAGE_VERTEX]),
                                               buffer_text(&code[NSL_STAGE_FRAGMENT]), json.data);
    buffer_free(&json);
    return shader->name || error_out_of_memory(error);
}

static void shader_destroy(GpuShader* shader)
{
    webgpu_destroy(shader->name);
}

static void print_buffers(Buffer* json, const GpuPipeline* pipeline)
{
    static const char* const kinds[] = {"unorm8x4", "float32", "float32x2", "float32x3",
                                        "float32x4"};
    const GpuLayout* layout = gpu_layout(pipeline->key.layout);
    for (uint32_t buffer = 0; buffer < 2; buffer++) {
        buffer_printf(json, "%s{\"arrayStride\":%u,\"stepMode\":\"%s\",\"attributes\":[",
                      buffer ? "," : "\"buffers\":[", layout->strides[buffer],
                      buffer && !layout->both_per_vertex ? "instance" : "vertex");
        const char* comma = "";
        for (uint32_t i = 0; i < NSL_ATTRIBUTE_COUNT; i++) {
            GpuAttribute attribute = layout->attributes[i];
            if (attribute.buffer != buffer || !(pipeline->shader->interface->attributes & 1U << i))
                continue;
            buffer_printf(json, "%s{\"shaderLocation\":%u,\"offset\":%u,\"format\":\"%s\"}", comma,
                          i, attribute.offset, kinds[attribute.floats]);
            comma = ",";
        }
        buffer_print(json, "]}");
    }
    buffer_print(json, "],");
}

static void print_targets(Buffer* json, const GpuPipeline* pipeline)
{
    static const char* const factors[GPU_FACTOR_COUNT] = {
        [GPU_FACTOR_ZERO] = "zero",
        [GPU_FACTOR_ONE] = "one",
        [GPU_FACTOR_SOURCE_ALPHA] = "src-alpha",
        [GPU_FACTOR_ONE_MINUS_SOURCE_ALPHA] = "one-minus-src-alpha",
        [GPU_FACTOR_TARGET_COLOR] = "dst",
    };
    const GpuPipelineKey* key = &pipeline->key;
    GpuBlendFactors blend = gpu_blend_factors(key->blend);
    buffer_print(json, "\"targets\":[");
    for (uint32_t i = 0; i < NSL_MAX_TARGETS && key->formats[i]; i++) {
        bool written = gpu_pipeline_targets(pipeline) & 1U << i;
        buffer_printf(json, "%s{\"format\":\"%s\",\"writeMask\":%d", i ? "," : "",
                      formats[key->formats[i]], written ? 15 : 0);
        if (written && key->blend != GPU_BLEND_NONE)
            buffer_printf(json,
                          ",\"blend\":{\"color\":{\"srcFactor\":\"%s\",\"dstFactor\":\"%s\"},"
                          "\"alpha\":{\"srcFactor\":\"%s\",\"dstFactor\":\"%s\"}}",
                          factors[blend.source_color], factors[blend.target_color],
                          factors[blend.source_alpha], factors[blend.target_alpha]);
        buffer_print(json, "}");
    }
    buffer_print(json, "],");
}

static void print_depth(Buffer* json, const GpuPipelineKey* key)
{
    static const char* const changes[] = {"keep", "keep", "increment-clamp", "decrement-clamp"};
    bool tests = key->depth == GPU_DEPTH_ON || key->depth == GPU_DEPTH_TEST;
    bool writes = key->depth == GPU_DEPTH_ON || key->depth == GPU_DEPTH_SET;
    buffer_printf(json,
                  "\"depthStencil\":{\"format\":\"%s\",\"depthCompare\":\"%s\","
                  "\"depthWriteEnabled\":%s",
                  formats[key->has_stencil ? GPU_FORMAT_STENCIL : GPU_FORMAT_DEPTH],
                  tests ? "less-equal" : "always", writes ? "true" : "false");
    for (int face = 0; face < 2 && key->has_stencil && key->stencil != GPU_STENCIL_OFF; face++)
        buffer_printf(json, ",\"stencil%s\":{\"compare\":\"equal\",\"passOp\":\"%s\"}",
                      face ? "Back" : "Front", changes[key->stencil]);
    buffer_print(json, "},");
}

static bool pipeline_create(GpuPipeline* pipeline, Error* error)
{
    static const char* const topologies[] = {
        [GPU_TRIANGLES] = "triangle", [GPU_LINES] = "line", [GPU_POINTS] = "point"};
    static const char* const culls[] = {
        [GPU_CULL_NONE] = "none", [GPU_CULL_BACK] = "back", [GPU_CULL_FRONT] = "front"};
    const GpuPipelineKey* key = &pipeline->key;

    Buffer json = {0};
    buffer_print(&json, "{");
    print_buffers(&json, pipeline);
    print_targets(&json, pipeline);
    if (key->has_depth)
        print_depth(&json, key);
    buffer_printf(&json,
                  "\"primitive\":{\"topology\":\"%s-list\",\"cullMode\":\"%s\",\"frontFace\":"
                  "\"%s\"},\"multisample\":{\"count\":%u}}",
                  topologies[key->primitive], culls[key->cull], key->mirrored ? "cw" : "ccw",
                  key->samples);
    pipeline->name = json.failed ? 0 : webgpu_pipeline(pipeline->shader->name, json.data);
    buffer_free(&json);
    return pipeline->name || error_out_of_memory(error);
}

static void pipeline_destroy(GpuPipeline* pipeline)
{
    webgpu_destroy(pipeline->name);
}

// ---- Submissions

static uint32_t name_of(const GpuTexture* texture)
{
    return texture ? texture->name : 0;
}

static bool begin(const GpuStream* stream, Error* error)
{
    (void)error;
    webgpu_begin(stream->uniforms.items, stream->uniforms.count);
    return true;
}

static void pass_begin(const GpuPass* pass)
{
    const GpuTargets* targets = &pass->targets;
    for (size_t i = 0; i < NSL_MAX_TARGETS && targets->colors[i]; i++)
        webgpu_add_color(targets->colors[i]->name, name_of(targets->resolves[i]),
                         pass->clear_colors ? pass->colors[i] : NULL);
    webgpu_begin_pass(name_of(targets->depth), pass->clear_depth, pass->clear_stencil);
}

/// A pipeline's layout depends on whether its textures can be filtered, so the two go together.
static void set_pipeline(const GpuPipeline* pipeline, const GpuBinding* bindings)
{
    uint32_t pairs[2 * NSL_MAX_SAMPLERS];
    for (size_t i = 0; i < pipeline->shader->interface->sampler_count; i++) {
        pairs[2 * i] = bindings[i].texture->name;
        pairs[2 * i + 1] = bindings[i].sampler;
    }
    webgpu_set_pipeline(pipeline->name, pairs);
}

static void draw(const GpuStream* stream, const GpuCommand* command, unsigned changed)
{
    const GpuPipeline* pipeline = command->pipeline;
    if (changed & GPU_CHANGED_BINDINGS)
        set_pipeline(pipeline, stream->bindings.items + command->first_binding);
    if (changed & GPU_CHANGED_UNIFORMS)
        webgpu_set_uniforms(command->uniform_offset);
    if (changed & GPU_CHANGED_VIEWPORT)
        webgpu_set_viewport(&command->viewport);
    if (changed & GPU_CHANGED_SCISSOR)
        webgpu_set_scissor(&command->scissor);
    if (changed & GPU_CHANGED_STENCIL_LEVEL && pipeline->key.stencil != GPU_STENCIL_OFF)
        webgpu_set_stencil(command->stencil_level);
    if (changed & GPU_CHANGED_BUFFERS) {
        for (uint32_t i = 0; i < 2; i++)
            webgpu_set_vertices(i, command->sources[i].buffer->name, command->sources[i].offset);
        webgpu_set_indices(command->indices->name, gpu_layout(pipeline->key.layout)->index_size);
    }
    webgpu_draw(command->index_count, command->instance_count, command->first_index);
}

static void pass_end(const GpuPass* pass)
{
    (void)pass;
    webgpu_end_pass();
}

static void present(const GpuPresent* shown, bool paced)
{
    (void)paced;
    PlatformMetrics metrics = platform_window_get_metrics(shown->window);
    GpuRect area = gpu_present_area(shown, metrics.width, metrics.height);
    webgpu_present(shown->texture->name, metrics.width, metrics.height, &area, shown->nearest);
}

static bool submit(uint32_t slot, Error* error)
{
    (void)slot, (void)error;
    webgpu_submit();
    return true;
}

const GpuBackend gpu_backend_webgpu = {
    .language = NSL_TARGET_WGSL,
    .start = start,
    .stop = webgpu_stop,
    .texture_create = texture_create,
    .texture_destroy = texture_destroy,
    .texture_upload = texture_upload,
    .texture_read = texture_read,
    .shader_create = shader_create,
    .shader_destroy = shader_destroy,
    .pipeline_create = pipeline_create,
    .pipeline_destroy = pipeline_destroy,
    .buffer_create = buffer_create,
    .buffer_destroy = buffer_destroy,
    .buffer_upload = buffer_upload,
    .begin = begin,
    .pass_begin = pass_begin,
    .draw = draw,
    .pass_end = pass_end,
    .present = present,
    .submit = submit,
};
