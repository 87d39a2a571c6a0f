// Starting the engine on a graphics API, running frames, and stopping it.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The graphics APIs. Lua also takes their names as strings: "auto", "d3d12", "vulkan", "opengl",
/// "metal", "webgpu" and "none".
#define NATINY_BACKEND_AUTO 0   ///< The best one that starts, or what $NATINY_BACKEND names.
#define NATINY_BACKEND_D3D12 1  ///< Direct3D 12.
#define NATINY_BACKEND_VULKAN 2 ///< Vulkan.
#define NATINY_BACKEND_OPENGL 3 ///< OpenGL.
#define NATINY_BACKEND_METAL 4  ///< Metal.
#define NATINY_BACKEND_WEBGPU 5 ///< WebGPU.
#define NATINY_BACKEND_NONE 6   ///< Draws nothing and needs no driver; for servers and tests.

/// Runs one frame. `dt` is the time since the frame before, in seconds, and at most 0.25.
typedef void (*natiny_loop_fn)(float dt, void* userdata);

/// Starts the engine on a backend. Returns 0, and logs why, if that backend cannot start here.
/// Lua's default is `NATINY_BACKEND_AUTO`.
/// @manual backend?: integer|string -> boolean
int natiny_backend_init(int backend);

/// Destroys every object that is left and stops the engine. It is safe to call at any time;
/// from within the loop, it ends the loop and takes effect then.
/// @manual
void natiny_backend_shutdown(void);

/// Calls `fn` once a frame, and returns when the last window is gone or `natiny_backend_quit` is
/// called. In Lua, an error in `fn` or in a load's callback ends the loop and is raised from here.
/// @manual fn: fun(dt: number)
void natiny_backend_loop(natiny_loop_fn fn, void* userdata);

/// Makes `natiny_backend_loop` return once the current frame is done.
void natiny_backend_quit(void);

/// Returns the seconds since `natiny_backend_init`, read from a clock that never goes back.
/// Under $NATINY_FIXED_DT it is the sum of the frames' `dt` instead.
double natiny_backend_get_time(void);

/// Keeps the loop to at most `rate` frames a second, by sleeping. 0, as at the start, is no cap.
/// A headless run ignores it if it is a replay or has a fixed `dt`.
void natiny_backend_set_frame_cap(float rate);

/// Tells whether `natiny_backend_init` accepts `backend` on this platform.
/// @as backend=backend return=boolean
int natiny_backend_get_available(int backend);

/// Returns the backend in use, or `NATINY_BACKEND_AUTO` while the engine is not running.
/// Lua gets its display name as well.
/// @manual -> backend: integer, name: string
int natiny_backend_get_current(void);

/// Returns a backend's display name, such as "Vulkan"; the string is never freed.
/// `NATINY_BACKEND_AUTO` gives the name of the backend that it stands for.
/// @as backend=backend
const char* natiny_backend_get_name(int backend);

#ifdef __cplusplus
}
#endif
