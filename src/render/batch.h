// Gathers 2D quads into as few draws as their state allows.
#pragma once

#include "gpu/gpu.h"
#include "render/transform.h"

#include <string.h>

/// The part of the batcher that every quad touches, exposed so that the common case is inlined.
typedef struct {
    GpuVertex* next;
    GpuVertex* end;        ///< Equal to `next` whenever no batch is open.
    GpuBinding binding;    ///< That of the latest quad.
    float slot;            ///< Where the open batch holds `binding`.
    uint32_t color;        ///< The draw colour.
    Transform2D transform; ///< From the game's coordinates to drawing units; see transform_set.
    bool transformed;      ///< Whether that is anything but the identity.
    float area_scale;      ///< How many times it enlarges an area.
    float pixels;          ///< The fewest pixels that a length of 1 covers, whichever way it lies.
} BatchCursor;

extern BatchCursor batch_cursor;

/// Why a batch of quads ended.
typedef enum {
    BATCH_BREAK_TARGET,   ///< A window or surface was bound or unbound.
    BATCH_BREAK_CLIP,     ///< A scissor, viewport or mask began or ended.
    BATCH_BREAK_MATERIAL, ///< Another material was bound.
    BATCH_BREAK_CHANGE,   ///< A uniform, texture or other object was changed or destroyed.
    BATCH_BREAK_TEXTURES, ///< There was no slot left for a texture.
    BATCH_BREAK_LARGE,    ///< A large shape keeps clear of many textures; see batch_reserve_area.
    BATCH_BREAK_FULL,     ///< The block of vertices was full.
    BATCH_BREAK_OTHER,    ///< A clear, a mesh or a 3D camera.
    BATCH_BREAK_COUNT,
} BatchBreak;

/// How many batches have ended for each reason. They only ever count up, and wrap.
extern uint32_t batch_breaks[BATCH_BREAK_COUNT];

/// A bit for a reservation's sampler, which promises that no texel will be smaller than a pixel. A
/// batch of only such quads is drawn without mipmaps, which saves software rasterisers much work.
enum { BATCH_UNSHRUNK = GPU_SAMPLER_COUNT };

/// Returns the binding with which to draw the whole of a texture at some size.
static inline GpuBinding batch_bind_sized(GpuBinding binding, float width, float height)
{
    const GpuTextureInfo* info = &binding.texture->info;
    if (width * batch_cursor.pixels >= (float)(int32_t)info->width &&
        height * batch_cursor.pixels >= (float)(int32_t)info->height)
        binding.sampler |= BATCH_UNSHRUNK;
    return binding;
}

/// The slow half of batch_reserve.
bool batch_prepare(GpuBinding hinted, uint32_t quads, const char* function);

/// Returns the vertices of `quads` new quads, at most GPU_BLOCK_QUADS, that sample `binding`, or
/// nothing if its texture is NULL. Fill them all before any other call into the engine. Returns
/// NULL if there is nothing to draw on, having logged that for `function` if it is a mistake.
static inline GpuVertex* batch_reserve(GpuBinding binding, uint32_t quads, const char* function)
{
    BatchCursor* cursor = &batch_cursor;
    if (UNLIKELY(binding.texture != cursor->binding.texture ||
                 binding.sampler != cursor->binding.sampler ||
                 (uintptr_t)cursor->end - (uintptr_t)cursor->next <
                     sizeof(GpuVertex) * 4 * quads) &&
        !batch_prepare(binding, quads, function))
        return NULL;

    GpuVertex* vertices = cursor->next;
    cursor->next += (size_t)4 * quads;
    return vertices;
}

static inline bool batch_is_large(float area)
{
    const float large = 96 * 96; // Sampling this much for nothing costs more than another draw.
    return area * batch_cursor.area_scale > large;
}

/// The slow half of batch_reserve_area.
GpuVertex* batch_reserve_large(GpuBinding binding, uint32_t quads, const char* function);

/// Like batch_reserve, for a shape that may cover up to `area` square units.
///
/// Software rasterisers sample every texture of a batch at every pixel. So on one, a large shape
/// shares a batch with at most two, which still lets shapes, text and a sprite sheet go together.
static inline GpuVertex* batch_reserve_area(GpuBinding binding, uint32_t quads, float area,
                                            const char* function)
{
    return UNLIKELY(batch_is_large(area)) ? batch_reserve_large(binding, quads, function)
                                          : batch_reserve(binding, quads, function);
}

/// Added to the slot of a quad from batch_reserve_clamped.
#define BATCH_SLOT_CLAMPED 0.25F

/// Like batch_reserve_area for one quad whose texture coordinates are clamped at each pixel. Fill
/// the four `*limits` with the least u and v and the greatest. Only for the built-in material.
GpuVertex* batch_reserve_clamped(GpuBinding binding, float area, GpuValue** limits,
                                 const char* function);

/// Says that the latest reservation has quads whose vertices differ in colour.
void batch_note_shaded(void);

/// Returns a vertex in the draw colour for the latest reservation, at a point that has been
/// transformed already. Quads go anticlockwise on screen.
static inline GpuVertex batch_screen_vertex(Point point, float u, float v)
{
    return (GpuVertex){point.x, point.y, batch_cursor.slot, u, v, batch_cursor.color};
}

/// Like batch_screen_vertex, for a point in the game's coordinates.
static inline GpuVertex batch_vertex(float x, float y, float u, float v)
{
    return batch_screen_vertex(transform_point(&batch_cursor.transform, x, y), u, v);
}

/// Sixteen bytes of vertices, which may hold a colour's bits where a float would be.
typedef uint32_t BatchWords __attribute__((vector_size(16), aligned(4), may_alias));

static inline uint32_t batch_word(float number)
{
    uint32_t word;
    memcpy(&word, &number, sizeof word);
    return word;
}

/// Fills in two vertices with three wide stores, in order. Left to themselves, compilers scatter
/// narrow ones, which is slow in main memory and slower in a device's.
static inline void batch_put_pair(GpuVertex* restrict pair, GpuVertex a, GpuVertex b)
{
    BatchWords* words = (BatchWords*)pair;
    const uintptr_t ahead = 1024; // Bytes; about what is written while memory answers once.
    __builtin_prefetch((void*)((uintptr_t)pair + ahead), 1); // NOLINT(performance-no-int-to-ptr)
    words[0] = (BatchWords){batch_word(a.x), batch_word(a.y), batch_word(a.slot), batch_word(a.u)};
    words[1] = (BatchWords){batch_word(a.v), a.color, batch_word(b.x), batch_word(b.y)};
    words[2] = (BatchWords){batch_word(b.slot), batch_word(b.u), batch_word(b.v), b.color};
}

/// Fills in a quad that shows the part `uv` of its texture. Its top left, bottom left, bottom right
/// and top right go to these corners, which have been transformed already.
static inline void batch_put_corners(GpuVertex* restrict quad, const Point corners[4], Box uv)
{
    batch_put_pair(quad, batch_screen_vertex(corners[0], uv.left, uv.top),
                   batch_screen_vertex(corners[1], uv.left, uv.bottom));
    batch_put_pair(quad + 2, batch_screen_vertex(corners[2], uv.right, uv.bottom),
                   batch_screen_vertex(corners[3], uv.right, uv.top));
}

/// Fills in one upright quad that shows the part `uv` of its texture, ignoring the transform.
static inline void batch_put_screen_box(GpuVertex* restrict quad, Box box, Box uv)
{
    const Point corners[] = {
        {box.left, box.top}, {box.left, box.bottom}, {box.right, box.bottom}, {box.right, box.top}};
    batch_put_corners(quad, corners, uv);
}

/// Like batch_put_screen_box, for a box in the game's coordinates.
static inline void batch_put_box(GpuVertex* restrict quad, Box box, Box uv)
{
    if (LIKELY(!batch_cursor.transformed)) {
        batch_put_screen_box(quad, box, uv);
        return;
    }
    Point corners[4];
    transform_box(&batch_cursor.transform, box, corners);
    batch_put_corners(quad, corners, uv);
}

/// Closes the open batch and returns room for one quad that the caller will record, or NULL.
GpuVertex* batch_take_quad(const char* function);

/// Records the open batch, of quads or of meshes. Call it before changing anything that a batch
/// depends on.
void batch_break(BatchBreak reason);

/// Like batch_break, for BATCH_BREAK_OTHER.
void batch_close(void);

/// Returns the most that the transform stretches a length, whichever way it lies.
float batch_get_zoom(void);

/// Sets the value that a material's shader gets for later quads.
void batch_set_value(GpuValue value);
GpuValue batch_get_value(void);

/// Logs that an argument of `function` is NaN or infinite.
COLD void batch_report_not_finite(const char* function);

/// Checks a draw's numbers all at once, given their sum: it is finite only if they all are.
static inline bool batch_check_finite(float sum, const char* function)
{
    if (LIKELY(sum - sum == 0))
        return true;
    batch_report_not_finite(function);
    return false;
}

void batch_start(void);
void batch_stop(void);
