// What a graphics API must provide. The code above a backend has checked every argument, keeps
// objects alive while the stream needs them, and says which state changed between two draws.
#pragma once

#include "gpu/gpu.h"

/// The device may be working on one submission while the next is recorded, and on no more.
enum { GPU_FRAME_SLOTS = 2 };

/// The strictest alignment that any API asks of a uniform block within a buffer.
enum { GPU_UNIFORM_ALIGNMENT = 256 };

/// How vertices lie in a draw's two buffers: one read for each vertex, and one for each instance.
typedef enum {
    GPU_LAYOUT_QUADS,
    GPU_LAYOUT_QUADS_WITH_SLOT,
    GPU_LAYOUT_VALUED_QUADS,
    GPU_LAYOUT_VALUED_QUADS_WITH_SLOT,
    GPU_LAYOUT_MESH,
} GpuLayoutName;

typedef struct {
    uint8_t buffer;
    uint8_t offset;
    uint8_t floats; ///< 0 for four bytes that stand for 0 to 1.
} GpuAttribute;

typedef struct {
    GpuAttribute attributes[NSL_ATTRIBUTE_COUNT];
    uint32_t strides[2];
    uint32_t index_size;
    bool both_per_vertex; ///< Whether the second buffer too is read for each vertex.
} GpuLayout;

const GpuLayout* gpu_layout(GpuLayoutName name);

/// Everything beside the shader that an API may want to know before it draws. All bytes, so that
/// memcmp can compare two.
typedef struct {
    uint8_t blend, cull, depth, mirrored;
    uint8_t layout, primitive;
    uint8_t samples;
    uint8_t has_depth;
    uint8_t has_stencil; ///< Whether the depth target is of GPU_FORMAT_STENCIL.
    uint8_t stencil;     ///< A GpuStencil.
    uint8_t wireframe;   ///< Never set unless the limits allow it.
    uint8_t formats[NSL_MAX_TARGETS];
} GpuPipelineKey;

typedef struct GpuPipeline {
    const GpuShader* shader;
    GpuPipelineKey key;
    void* native;
    uint32_t name;
    struct GpuPipeline* next; ///< Of the same shader.
} GpuPipeline;

struct GpuShader {
    NslProgram* program;
    const NslInterface* interface;
    const char* label; ///< The name of its source.
    GpuPipeline* pipelines;
    void* stages[NSL_STAGE_COUNT];
    uint32_t name;
    NslVariant variant;
    GpuShader* next_variant; ///< The original heads the list of its variants.
    GpuShader* next_retired;
};

struct GpuBuffer {
    GpuBufferUse use;
    size_t capacity;
    void* native;
    uint32_t name;
    uint64_t last_stream; ///< The latest stream that draws from it, counting from 1.
    GpuBuffer* next_retired;
};

typedef struct {
    GpuBuffer buffer;
    char* bytes; ///< Where to write, between map and unmap.
    size_t used;
    void* staging;
} GpuBlock;

typedef struct {
    const GpuBuffer* buffer;
    size_t offset;
} GpuSlice;

typedef struct {
    GpuTargets targets;
    bool clear_colors, clear_depth, clear_stencil;
    float colors[NSL_MAX_TARGETS][4];
    size_t draw_count;
} GpuPass;

typedef struct {
    const GpuPipeline* pipeline;
    GpuRect viewport, scissor;
    uint8_t stencil_level;
    GpuSlice sources[2]; ///< Of vertices and of instances.
    const GpuBuffer* indices;
    uint32_t first_index, index_count, instance_count;
    uint32_t first_binding;  ///< An index into GpuStream.bindings.
    uint32_t uniform_offset; ///< Where its uniform data starts in GpuStream.uniforms.
} GpuCommand;

/// Which parts of a command differ from the one before it in its pass.
enum {
    GPU_CHANGED_PIPELINE = 1,
    GPU_CHANGED_VIEWPORT = 2,
    GPU_CHANGED_SCISSOR = 4,
    GPU_CHANGED_BUFFERS = 8,
    GPU_CHANGED_BINDINGS = 16,
    GPU_CHANGED_UNIFORMS = 32,
    GPU_CHANGED_STENCIL_LEVEL = 64,
    GPU_CHANGED_ALL = 127,
};

typedef struct {
    ARRAY(GpuPass) passes;
    ARRAY(GpuCommand) commands;
    ARRAY(GpuBinding) bindings;
    ARRAY(uint8_t) uniforms;
    GpuBlock* blocks; ///< Those of the frame slot being recorded.
    uint32_t block_count;
    uint32_t slot;
} GpuStream;

typedef struct {
    NslTarget language;
    bool opengl; ///< Whether its windows must be made for OpenGL.

    /// On failure, `stop` cleans up.
    bool (*start)(GpuOptions options, GpuLimits* limits, Error* error);
    void (*stop)(void);

    /// Only for windows on a display.
    bool (*window_attach)(PlatformWindow* window, Error* error);
    void (*window_detach)(PlatformWindow* window);

    bool (*texture_create)(GpuTexture* texture, Error* error);
    void (*texture_destroy)(GpuTexture* texture);
    bool (*texture_upload)(GpuTexture* texture, const GpuUpload* upload, Error* error);
    /// Waits for the device, and copies the largest level in the texture's own format.
    bool (*texture_read)(GpuTexture* texture, void* pixels, Error* error);

    /// On failure, `shader_destroy` cleans up.
    bool (*shader_create)(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* error);
    void (*shader_destroy)(GpuShader* shader);
    /// NULL for an API that has no such objects.
    bool (*pipeline_create)(GpuPipeline* pipeline, Error* error);
    void (*pipeline_destroy)(GpuPipeline* pipeline);

    bool (*buffer_create)(GpuBuffer* buffer, Error* error);
    void (*buffer_destroy)(GpuBuffer* buffer);
    /// Earlier submissions keep the old contents. `size` is not 0.
    bool (*buffer_upload)(GpuBuffer* buffer, const void* bytes, size_t size, Error* error);

    /// Sets `bytes`. The block's buffer has been made, and the device has finished with it.
    bool (*block_map)(GpuBlock* block, Error* error);
    /// Frees `staging`, which is not NULL.
    void (*block_free_staging)(GpuBlock* block);

    /// A submission is `begin`, any passes with their draws, any presents, and `submit`.
    /// `begin` unmaps the blocks; if it fails, the passes and presents are skipped.
    bool (*begin)(const GpuStream* stream, Error* error);
    void (*pass_begin)(const GpuPass* pass);
    void (*draw)(const GpuStream* stream, const GpuCommand* command, unsigned changed);
    void (*pass_end)(const GpuPass* pass);
    /// Only the first window of a submission is `paced`: more would each wait for the display.
    void (*present)(const GpuPresent* present, bool paced);
    /// Also waits until the device has finished with the next frame slot.
    bool (*submit)(uint32_t slot, Error* error);

    /// Names for a graphics debugger. Any of these may be NULL.
    void (*texture_label)(const GpuTexture* texture);
    void (*buffer_label)(const GpuBuffer* buffer, const char* label);
    /// Opens a named group before a pass; a NULL `label` closes it after the pass.
    void (*group)(const char* label);
} GpuBackend;

extern const GpuBackend gpu_backend_none;
extern GpuBackend gpu_backend_opengl; ///< Its language is settled when it starts.
extern const GpuBackend gpu_backend_webgpu;
extern const GpuBackend gpu_backend_vulkan, gpu_backend_direct3d, gpu_backend_metal;

typedef enum {
    GPU_FACTOR_ZERO,
    GPU_FACTOR_ONE,
    GPU_FACTOR_SOURCE_ALPHA,
    GPU_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    GPU_FACTOR_TARGET_COLOR,
    GPU_FACTOR_COUNT,
} GpuFactor;

/// The result is the source times its factor plus the target times its factor.
typedef struct {
    GpuFactor source_color, target_color, source_alpha, target_alpha;
} GpuBlendFactors;

GpuBlendFactors gpu_blend_factors(GpuBlend blend);

static inline GpuWrap gpu_sampler_wrap(GpuSampler sampler, int shift)
{
    return (GpuWrap)(sampler >> shift & 3);
}

/// Returns the last mipmap level that a sampler may use.
static inline float gpu_sampler_last_level(GpuSampler sampler)
{
    uint32_t levels = sampler >> GPU_SAMPLER_LEVELS_SHIFT;
    return levels ? (float)(levels - 1) : 32;
}

/// Returns a bit for each colour target that a pipeline writes.
static inline uint32_t gpu_pipeline_targets(const GpuPipeline* pipeline)
{
    return pipeline->key.stencil > GPU_STENCIL_TEST ? 0 : pipeline->shader->interface->targets;
}

/// Returns where a picture goes in a window that now has this size: never outside it.
GpuRect gpu_present_area(const GpuPresent* present, uint32_t width, uint32_t height);

/// Prints a shader in a backend's language, and has that create it.
bool gpu_shader_hand_over(GpuShader* shader, const GpuBackend* backend, Error* error);

/// Bytes in a pixel.
size_t gpu_format_size(GpuFormat format);

/// Returns the texture whose size and sample count all of `targets` share.
static inline const GpuTexture* gpu_targets_first(const GpuTargets* targets)
{
    return targets->colors[0] ? targets->colors[0] : targets->depth;
}
