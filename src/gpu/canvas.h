// The textures behind a window or a surface: colour, perhaps multisampled, and depth.
#pragma once

#include "gpu/gpu.h"

typedef struct {
    uint32_t width, height;
    GpuFormat format; ///< GPU_FORMAT_DEPTH for no colour at all.
    uint32_t samples;
    bool depth;
    bool opaque; ///< Whether it starts as opaque black and not as transparent black.
} CanvasInfo;

typedef struct {
    CanvasInfo info;
    GpuTexture* color;        ///< The finished picture.
    GpuTexture* multisampled; ///< If not NULL, draws go here and are averaged into `color`.
    GpuTexture* depth;
    GpuTexture* stencil; ///< Takes the place of `depth` while drawing is masked.
} Canvas;

/// Gives a canvas, which may be zeroed, new and cleared textures. On failure it keeps its old ones.
bool canvas_replace(Canvas* canvas, CanvasInfo info, Error* error);

/// Gives a canvas a cleared depth buffer if it has none.
bool canvas_add_depth(Canvas* canvas, Error* error);

/// Gives a canvas a cleared stencil if it has none.
bool canvas_add_stencil(Canvas* canvas, Error* error);

void canvas_free(Canvas* canvas);

/// Puts a canvas in one slot of `targets`. Slot 0 also brings its depth buffer.
void canvas_attach(const Canvas* canvas, uint32_t slot, GpuTargets* targets);

/// Lowers a request for 1, 2, 4 or 8 samples to what the device has. Logs and returns 0 for
/// another.
uint32_t canvas_choose_samples(uint32_t wanted, const char* function);
