// The overlay, the profiler, time control and crash reports.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Turns the tools' keys on or off: F2 shows the overlay, F9 saves the log, and Shift+F9 has
/// RenderDoc capture a frame. They start on in the player, and off in a C game or a shipped one.
/// Turning them on also starts crash reports.
void natiny_debug_set_enabled(bool enabled);

/// Tells whether the tools' keys are on.
bool natiny_debug_get_enabled(void);

/// Shows or hides the overlay, on the first window. Showing it enables the tools.
void natiny_debug_set_visible(bool visible);

/// Tells whether the overlay is showing.
bool natiny_debug_get_visible(void);

/// Turns the overlay to "frame", "objects", "entities", "textures" or "console".
void natiny_debug_set_page(const char* name);

/// Starts timing a part of the game, for the overlay and for traces. Zones nest 64 deep. There can
/// be 512 names, of up to 47 bytes. While nothing is measuring, a zone is only counted.
/// @scope natiny_debug_zone_end
void natiny_debug_zone_begin(const char* name);

/// Ends the innermost zone.
void natiny_debug_zone_end(void);

/// Starts to record every frame, engine phase and zone, up to a million of them. A shutdown drops
/// what has not been written.
void natiny_debug_trace_begin(void);

/// Writes what was recorded as JSON that Perfetto opens, and stops. Returns false on failure.
/// @as path=path
bool natiny_debug_trace_end(const char* path);

/// Multiplies each later frame's `dt`, which is still at most 0.25, by a number from 0 to 100.
void natiny_debug_set_time_scale(float scale);

/// Returns the time scale, which starts as 1.
float natiny_debug_get_time_scale(void);

/// While paused, frames go on with a `dt` of 0, and states draw but do not tick.
void natiny_debug_set_paused(bool paused);

/// Tells whether the game is paused.
bool natiny_debug_get_paused(void);

/// Pauses, and gives the next frame alone a `dt`: the fixed one, or else a sixtieth of a second.
void natiny_debug_step(void);

/// Draws meshes as the edges of their triangles. OpenGL ES and the browser cannot, and say so.
void natiny_debug_set_wireframe(bool enabled);

/// Outlines the colliders over each frame, through the camera that last drew the scene.
void natiny_debug_set_colliders(bool enabled);

/// Has RenderDoc capture the next frame. Returns false if it did not start this program.
bool natiny_debug_capture(void);

/// Has a native crash or a panic write a report, with the last lines of the log, into `folder`.
/// NULL means the working directory. If the folder cannot be written, the temporary one is used.
/// The player does this for every game, shipped ones too.
/// @default folder=NULL
/// @as folder=path
void natiny_debug_report_crashes(const char* folder);

/// Stops the game for good: writes a report, shows `message` until the window is closed if there is
/// a display, and exits with status 1.
void natiny_debug_panic(const char* message);

#ifdef __cplusplus
}
#endif
