// The GPU as the engine sees it: objects, and one stream of passes and draws that is recorded and
// later submitted. Nothing here logs, except about a failure that has no caller to go back to.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/vectors.h"
#include "image/image.h"
#include "nsl/nsl.h"
#include "platform/window.h"

// ---- The device

typedef enum {
    GPU_API_NONE,
    GPU_API_VULKAN,
    GPU_API_OPENGL,
    GPU_API_WEBGPU,
    GPU_API_DIRECT3D,
    GPU_API_METAL,
    GPU_API_COUNT
} GpuApi;

typedef struct {
    bool vsync;
    bool validate;
    bool opengl_es; ///< Whether OpenGL is to be ES 3.0 even where there is 3.3.
} GpuOptions;

typedef struct {
    uint32_t texture_side;
    uint32_t sample_counts;     ///< The sum of those of 2, 4 and 8 that targets can have.
    bool float32_filter;        ///< Whether textures of 32-bit floats can be sampled linearly.
    bool float32_blend;         ///< Whether they can be blended into.
    bool wireframe;             ///< Whether triangles can be drawn as their edges.
    bool float32_single_sample; ///< Whether targets of 32-bit floats cannot be multisampled.
    bool float16_single_sample;
    char device_name[96]; ///< Empty if the API does not tell.
    bool software; ///< Whether the CPU draws. It follows from the name; backends leave it alone.
} GpuLimits;

/// Whether this build has an API. It may still fail to start.
bool gpu_has_api(GpuApi api);

bool gpu_start(GpuApi api, GpuOptions options, Error* error);

/// Every object must have been destroyed first.
void gpu_stop(void);

/// Whether the device is running; if not, logs that `function` was called too early.
bool gpu_check_started(const char* function);

const GpuLimits* gpu_get_limits(void);

// ---- Textures

typedef enum {
    GPU_FORMAT_NONE,
    GPU_FORMAT_RGBA8,
    GPU_FORMAT_RGBA16F,
    GPU_FORMAT_RGBA32F,
    GPU_FORMAT_R32F,
    GPU_FORMAT_DEPTH,
    GPU_FORMAT_STENCIL, ///< Depth of any precision with 8 bits of stencil. Only ever a target.
    GPU_FORMAT_COUNT,
} GpuFormat;

static inline bool gpu_format_is_float32(GpuFormat format)
{
    return format == GPU_FORMAT_RGBA32F || format == GPU_FORMAT_R32F;
}

typedef struct {
    uint32_t width, height;
    GpuFormat format;
    uint32_t levels;  ///< Mipmap levels, at least 1.
    uint32_t samples; ///< At least 1. With more, it can only be a target.
    bool cube;
    bool target;
} GpuTextureInfo;

typedef struct GpuTexture {
    GpuTextureInfo info;
    void* native;
    uint32_t name;        ///< For a backend whose objects are numbers.
    uint64_t last_stream; ///< The latest stream that samples it, counting from 1.
    struct GpuTexture* next_retired;
    char label[48]; ///< Empty unless the debug tools have named it.
} GpuTexture;

typedef struct {
    int32_t x, y, width, height;
} GpuRect;

typedef struct {
    GpuRect rect;
    uint32_t level;
    uint32_t face;
    const void* pixels; ///< In the texture's format.
    size_t pitch;       ///< Bytes from one row to the next.
} GpuUpload;

typedef enum { GPU_WRAP_CLAMP, GPU_WRAP_REPEAT, GPU_WRAP_MIRROR } GpuWrap;

/// Bits. 0 filters linearly and clamps at the edges.
typedef uint32_t GpuSampler;
enum {
    GPU_SAMPLER_MIN_NEAREST = 1,
    GPU_SAMPLER_MAG_NEAREST = 2,
    GPU_SAMPLER_NEAREST = GPU_SAMPLER_MIN_NEAREST | GPU_SAMPLER_MAG_NEAREST,
    GPU_SAMPLER_WRAP_U_SHIFT = 2, ///< Two bits hold a GpuWrap.
    GPU_SAMPLER_WRAP_V_SHIFT = 4,
    GPU_SAMPLER_LEVELS_SHIFT = 6, ///< Three bits hold how many mipmap levels to use, or 0 for all.
    GPU_SAMPLER_MOST_LEVELS = 7,
    GPU_SAMPLER_COUNT = 512,
};

#define GPU_SAMPLER_WRAPS(u, v) ((u) << GPU_SAMPLER_WRAP_U_SHIFT | (v) << GPU_SAMPLER_WRAP_V_SHIFT)

static inline GpuSampler gpu_sampler_with_levels(GpuSampler sampler, uint32_t levels)
{
    return (sampler & ~((GpuSampler)GPU_SAMPLER_MOST_LEVELS << GPU_SAMPLER_LEVELS_SHIFT)) |
           levels << GPU_SAMPLER_LEVELS_SHIFT;
}

typedef struct {
    GpuTexture* texture;
    GpuSampler sampler;
} GpuBinding;

/// The texture's pixels start undefined.
GpuTexture* gpu_texture_create(GpuTextureInfo info, Error* error);

/// Makes a texture with mipmaps from one image, or a cube from six. Floats become RGBA16F.
GpuTexture* gpu_texture_from_images(const Image* images, bool cube, Error* error);

/// Draws that are already recorded may go on using the texture. NULL is ignored.
void gpu_texture_destroy(GpuTexture* texture);

/// Writes pixels ahead of the whole stream, even of the draws that are already recorded. To change
/// pixels that those draws read, call gpu_texture_prepare_change first.
bool gpu_texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error);

/// Like gpu_texture_upload, for a part of an image that is the size of the level. Floats need
/// RGBA16F.
bool gpu_texture_upload_image(GpuTexture* texture, const Image* image, ImageRect part,
                              uint32_t level, uint32_t face, Error* error);

/// Uploads `count` pixels to an RGBA32F texture, filling its rows from the start of `first_row`.
bool gpu_texture_upload_vectors(GpuTexture* texture, uint32_t first_row, const void* vectors,
                                size_t count, Error* error);

/// Whether a draw that is recorded and not yet submitted samples the texture.
bool gpu_texture_is_recorded(const GpuTexture* texture);

/// Flushes if a recorded draw samples the texture, so that an upload affects only later draws.
void gpu_texture_prepare_change(const GpuTexture* texture);

/// Flushes, waits, and reads the largest level: RGBA8 as it is and any other format as RGBA32F.
bool gpu_texture_read(GpuTexture* texture, Image* image, Error* error);

/// Returns an opaque white texture or cube that the device owns.
GpuTexture* gpu_get_white(bool cube);

// ---- Shaders

typedef struct GpuShader GpuShader;

/// Takes over `program`, even on failure.
GpuShader* gpu_shader_create(NslProgram* program, Error* error);

/// Draws that are already recorded may go on using the shader. NULL is ignored.
void gpu_shader_destroy(GpuShader* shader);

/// Returns a form of a shader for drawing meshes, which lives as long as the shader does.
GpuShader* gpu_shader_get_variant(GpuShader* shader, const NslVariant* variant, Error* error);

const NslInterface* gpu_shader_get_interface(const GpuShader* shader);

// ---- Meshes

typedef enum { GPU_TRIANGLES, GPU_LINES, GPU_POINTS } GpuPrimitive;

typedef struct {
    Vec3 position;
    Vec3 normal;
    float u, v;
    uint8_t color[4];
    float u1, v1; ///< A second set of texture coordinates, which only files give.
} GpuMeshVertex;

/// What an instanced variant reads for each copy of a mesh.
typedef struct {
    float rows[3][4]; ///< Of its world matrix.
    float color[4];
    float value[4];
} GpuInstance;

typedef struct GpuBuffer GpuBuffer;

typedef struct {
    bool indices;        ///< Whether it holds indices and not vertices.
    bool dynamic;        ///< Whether it will be written often.
    uint8_t corner_size; ///< The bytes of an index if they are triangles' corners, and else 0.
} GpuBufferUse;

/// Gives `*buffer`, which may be NULL, new contents. Recorded draws keep the old ones: if there are
/// any, or the size does not fit, it becomes another buffer. On failure it is as it was.
bool gpu_buffer_write(GpuBuffer** buffer, GpuBufferUse use, const void* bytes, size_t size,
                      Error* error);

/// Draws that are already recorded may go on using the buffer. NULL is ignored.
void gpu_buffer_destroy(GpuBuffer* buffer);

// ---- Recording

typedef enum {
    GPU_BLEND_ALPHA,
    GPU_BLEND_NONE,
    GPU_BLEND_ADD,
    GPU_BLEND_PREMULTIPLIED,
    GPU_BLEND_MULTIPLY,
    GPU_BLEND_COUNT,
} GpuBlend;

typedef enum { GPU_CULL_NONE, GPU_CULL_BACK, GPU_CULL_FRONT } GpuCull;

typedef enum {
    GPU_DEPTH_OFF,
    GPU_DEPTH_ON,   ///< Keep what is at least as near, and write its depth.
    GPU_DEPTH_TEST, ///< The same without writing.
    GPU_DEPTH_SET,  ///< Write without testing.
} GpuDepth;

typedef struct {
    GpuBlend blend;
    GpuCull cull;
    GpuDepth depth;
    bool mirrored; ///< Whether clockwise triangles are the front ones.
} GpuState;

/// Each but the first touches only the pixels whose stencil equals the draw's `stencil_level`.
typedef enum {
    GPU_STENCIL_OFF,
    GPU_STENCIL_TEST,
    GPU_STENCIL_RAISE, ///< Adds 1 to their stencil, and leaves colour and depth alone.
    GPU_STENCIL_LOWER, ///< The same, taking 1 away.
} GpuStencil;

/// The vertex of all 2D drawing. Four make a quad, with triangles 0 1 2 and 0 2 3.
typedef struct {
    float x, y;
    float slot; ///< Which of a batch's textures to sample. The built-in shader reads it as z.
    float u, v;
    uint32_t color; ///< Red in the first byte.
} GpuVertex;

/// Four more numbers for a 2D vertex, which a shader reads as `instance_value`.
typedef struct {
    float x, y, z, w;
} GpuValue;

/// A block holds as many vertices as 16-bit indices can name, less the quad that would use 65535,
/// which restarts the primitive on WebGL 2.
enum { GPU_BLOCK_QUADS = 16383, GPU_BLOCK_BYTES = GPU_BLOCK_QUADS * 4 * sizeof(GpuVertex) };

/// The images that a pass draws into. A gap in `colors` is not allowed.
typedef struct {
    GpuTexture* colors[NSL_MAX_TARGETS];
    GpuTexture* resolves[NSL_MAX_TARGETS]; ///< Where each multisampled colour is averaged into.
    GpuTexture* depth;
} GpuTargets;

/// All of a draw but its geometry.
typedef struct {
    GpuShader* shader; ///< One that writes DEPTH needs a depth target, whatever the state is.
    GpuState state;
    const void* uniforms;       ///< The shader's uniform data; copied.
    const GpuBinding* bindings; ///< One for each sampler that the shader declares; copied.
    GpuRect viewport;           ///< Its size and edges are within the limits' `texture_side`.
    GpuRect scissor;            ///< Within the targets.
    GpuStencil stencil; ///< Any but GPU_STENCIL_OFF needs a depth target of GPU_FORMAT_STENCIL.
    uint8_t stencil_level;
} GpuDraw;

typedef struct {
    const GpuVertex* vertices; ///< Within a block.
    uint32_t count;
    bool reads_slot; ///< Whether `position.z` is the vertex's slot and not 0.
    /// NULL, or one for each vertex, at the same index in a block of their own. With these, the
    /// four bytes of each vertex's slot are read as its `normal`.
    const GpuValue* values;
} GpuQuads;

typedef struct {
    GpuBuffer* vertices; ///< Of GpuMeshVertex.
    GpuBuffer* indices;  ///< Of uint32_t.
    GpuPrimitive primitive;
    uint32_t first_index, index_count;
    const GpuInstance* instances; ///< Within a block.
    uint32_t instance_count;
} GpuMeshes;

/// Returns GPU_BLOCK_BYTES for quads or instances, which last until the next flush; or NULL. It may
/// flush first. The memory may be the device's own: write it in order and never read it.
void* gpu_take_block(Error* error);

/// Gives each colour target its own copy of `color`, and returns how many there are. A copy for 8
/// bits is already rounded, because drivers differ on which way a half goes.
uint32_t gpu_fit_clear_color(const GpuTargets* targets, const float color[4],
                             float fitted[NSL_MAX_TARGETS][4]);

/// Records a clear of the whole of `targets`. A NULL `color` leaves the colours alone.
bool gpu_clear(const GpuTargets* targets, const float color[4], bool depth, Error* error);

/// Records a clear of the stencil to 0, and of the depth beside it.
bool gpu_clear_stencil(const GpuTargets* targets, Error* error);

bool gpu_draw_quads(const GpuTargets* targets, const GpuDraw* draw, const GpuQuads* quads,
                    Error* error);

/// The shader must be a variant.
bool gpu_draw_meshes(const GpuTargets* targets, const GpuDraw* draw, const GpuMeshes* meshes,
                     Error* error);

/// Names the function that records whatever geometry is still being gathered. If `flushing`, it
/// must also let go of its block.
void gpu_set_gatherer(void (*settle)(bool flushing));

/// Has gathered geometry recorded now. Call it before changing anything that a draw may depend on.
void gpu_settle(void);

/// Submits the stream. It waits if the device is too far behind.
void gpu_flush(void);

// ---- Showing

/// A texture to be stretched over a window, or over a part of it with black all around.
typedef struct {
    PlatformWindow* window;
    GpuTexture* texture;
    bool vsync;   ///< Whether to wait for the display, unless the options forbid that.
    GpuRect area; ///< In the window's pixels from its top left. An empty one is the whole window.
    bool nearest; ///< Whether it is enlarged without smoothing.
} GpuPresent;

/// Opens and shows a window that the device can present to.
PlatformWindow* gpu_window_open(const char* title, uint32_t width, uint32_t height, Error* error);

void gpu_window_close(PlatformWindow* window);

/// Like gpu_flush, and then shows each texture in its window.
void gpu_present(const GpuPresent* presents, size_t count);
