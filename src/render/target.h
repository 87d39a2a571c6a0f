// The bind stack: what is being drawn into, and the state that nests with it.
#pragma once

#include "assets/material.h"
#include "render/figure.h"
#include "scene/view.h"
#include "window/window.h"

enum { MOST_SCISSORS = 16, MOST_MASKS = 255 };

/// The state of 2D drawing that waits while a surface is bound above its target.
typedef struct {
    uint32_t color;
    GpuValue value;
    Transform2D transform;
    FigureStyle style;
} Suspended;

/// One entry of the stack. One with nothing to draw into stands for a bind that failed: it swallows
/// draws, which have been reported once already, and keeps the matching unbind balanced.
typedef struct {
    Window* window; ///< The window itself, or the one that the surfaces were bound within.
    bool is_surface;
    Handle surfaces[NSL_MAX_TARGETS];
    Handle material;
    bool has_camera;
    View camera;
    Suspended suspended;
    uint32_t pushed, pushed_below; ///< Transforms saved on this target, and on all below it.
    uint32_t mask_count;
    GpuStencil mask_stage;           ///< What draws do with the innermost mask.
    GpuRect scissors[MOST_SCISSORS]; ///< In pixels, each already cut to the one before.
    uint32_t scissor_count;          ///< Refused ones past MOST_SCISSORS count too.
} Level;

/// The top of the stack, resolved for drawing.
typedef struct {
    GpuTargets textures;
    GpuRect bounds;     ///< All of it, in pixels.
    GpuRect viewport;   ///< It may reach past `bounds`.
    GpuRect scissor;    ///< What may be drawn on: within the bounds, the viewport and the scissors.
    float scale;        ///< Pixels in a drawing unit.
    Window* window;     ///< Whose draw calls these are, or NULL.
    const View* camera; ///< NULL if none is bound.
    GpuStencil stencil; ///< While it is on, `textures.depth` is the mask's own.
    uint8_t stencil_level;
    Canvas* canvas; ///< That of the window or of slot 0. Its `depth` is the target's own, or NULL.
} Target;

// ---- stack.c

/// With nothing bound, this is a level that only holds the material.
Level* stack_get_top(void);

/// Returns the top level if something is bound; otherwise logs and returns NULL.
Level* stack_get_bound(const char* function);

/// Whether a surface is in slot 0 of the top level or of one below it.
bool stack_holds(Handle surface);

/// Unbinds whatever the game left bound, and reports it.
void stack_end_frame(void);

/// Unbinds everything, silently, and forgets the material.
void stack_reset(void);

/// The camera that was bound or drew a scene most recently, which may have gone since (world.c).
extern Handle stack_last_camera;

// ---- target.c

/// Returns false if there is nothing to draw into, having logged if that is news. A window gets its
/// depth buffer the first time that `needs_depth`.
bool target_resolve(Target* target, bool needs_depth, const char* function);

/// Attaches the depth buffer that is kept for masks in place of the target's own; or logs why not.
bool target_attach_stencil(Target* target, const char* function);

/// Checks that a surface can be drawn into together with the one in slot 0; logs if not.
bool target_check_match(const Canvas* first, const Canvas* other, uint32_t slot,
                        const char* function);

/// Returns the pixels in a drawing unit on the bound target, or 1 if there is none.
float target_get_scale(void);

bool target_is_multisampled(void);

/// Converts a rectangle in the viewport's drawing units to the pixels that a draw of it would
/// cover.
GpuRect target_to_pixels(int x, int y, int width, int height);

GpuRect rect_intersect(GpuRect a, GpuRect b);

/// Returns whether a viewport is open, and gives it in pixels.
bool target_get_viewport(GpuRect* rect);

/// Opens again a viewport that binding a surface ended.
void target_resume_viewport(GpuRect rect);

/// Ends the viewport, and tells whether there was one.
bool target_end_viewport(void);
