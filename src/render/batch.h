// Gathers 2D quads into as few draws as their state allows.
#pragma once

#include "gpu/gpu.h"

/// The part of the batcher that every quad touches, exposed so that the common case is inlined.
typedef struct {
    GpuVertex* next;
    GpuVertex* end;     ///< Equal to `next` whenever no batch is open.
    GpuBinding binding; ///< That of the latest quad.
    float slot;         ///< Where the open batch holds `binding`.
    uint32_t color;     ///< The draw colour.
} BatchCursor;

extern BatchCursor batch_cursor;

/// The slow half of batch_reserve.
bool batch_prepare(GpuBinding binding, uint32_t quads, const char* function);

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

/// The slow half of batch_reserve_area.
GpuVertex* batch_reserve_large(GpuBinding binding, uint32_t quads, const char* function);

/// Like batch_reserve, for a shape that may cover up to `area` square units.
///
/// Software rasterisers sample every texture of a batch at every pixel. So a large shape shares a
/// batch with at most two textures, which still lets shapes, text and a sprite sheet go together.
static inline GpuVertex* batch_reserve_area(GpuBinding binding, uint32_t quads, float area,
                                            const char* function)
{
    const float large = 96 * 96; // A GPU takes longer to fill this than to start another draw.
    return UNLIKELY(area > large) ? batch_reserve_large(binding, quads, function)
                                  : batch_reserve(binding, quads, function);
}

/// Returns a vertex in the draw colour for the latest reservation. Quads go anticlockwise on
/// screen.
static inline GpuVertex batch_vertex(float x, float y, float u, float v)
{
    return (GpuVertex){x, y, batch_cursor.slot, u, v, batch_cursor.color};
}

typedef struct {
    float left, top, right, bottom;
} Box;

/// Fills in one upright quad that shows the part `uv` of its texture.
static inline void batch_put_box(GpuVertex* restrict quad, Box box, Box uv)
{
    quad[0] = batch_vertex(box.left, box.top, uv.left, uv.top);
    quad[1] = batch_vertex(box.left, box.bottom, uv.left, uv.bottom);
    quad[2] = batch_vertex(box.right, box.bottom, uv.right, uv.bottom);
    quad[3] = batch_vertex(box.right, box.top, uv.right, uv.top);
}

/// Closes the open batch and returns room for one quad that the caller will record, or NULL.
GpuVertex* batch_take_quad(const char* function);

/// Records the open batch, of quads or of meshes. Call it before changing anything that a batch
/// depends on.
void batch_close(void);

/// Returns the pixels in a drawing unit on the bound target, or 1 if there is none.
float batch_get_scale(void);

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
