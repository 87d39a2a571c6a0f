// What the files of the overlay share.
#pragma once

#include "base/pool.h"
#include "natiny/types.h"
#include "platform/events.h"

// ---- debug.c

/// Fills the tools' hook slot.
void debug_join_frame(void);

bool debug_get_wireframe(void);
bool debug_get_colliders(void);

/// Saves the log under its usual name if `path` is NULL, and says where it went.
bool debug_save_log(const char* path);

/// Starts a trace, or ends it and says where it went. `path` may be NULL.
bool debug_toggle_trace(const char* path);

// ---- cover.c

/// A picture that is shown in a window's place. It has the window's full detail whatever the game's
/// resolution, and nothing drawn on it gets into the game's own canvas.
typedef struct {
    float width, height; ///< In units that follow the display scale.
    float scale;
    int x, y, w, h; ///< The pixels that show the game.
} Cover;

/// Binds the first window's cover, which starts each frame as a copy of the game's picture. Returns
/// false, with nothing bound, if there is no window or no memory.
bool cover_bind(Cover* cover);

void cover_unbind(void);

/// The tools' font, or 0.
NatinyFont cover_get_font(void);

bool cover_owns(Handle texture);
void cover_release(void);

// ---- overlay.c

/// Shows or hides the overlay.
void overlay_set_visible(bool visible);

void overlay_draw(const Cover* cover);

/// Returns whether the game should not get the event.
bool overlay_take_event(const Event* event);

/// Shows a name and a value, on one line.
void overlay_fact(const char* name, const char* format, ...) PRINTF_LIKE(2, 3);

/// Shows the title of a group of facts.
void overlay_heading(const char* title);

// ---- page_*.c

/// Takes the game's counts for this frame, before the tools draw, and again once they have.
void page_frame_count(bool tools_have_drawn);

void page_frame(void);
void page_objects(void);
void page_entities(void);
void page_textures(void);
void page_console(void);

/// Runs the line that was entered, if any. A command may draw, so nothing must be bound.
void page_console_run_line(void);

/// Handles the keys for history and completion, and tells whether it was one of them.
bool page_console_take_key(uint64_t key);

// ---- labels.c

/// Writes the file that an object came from, or else its kind and number.
void labels_describe(Handle object, char* text, size_t size);

/// Names the GPU's objects for a graphics debugger. `all` takes in those that may have a name.
void labels_apply(bool all);
