// States: a game as a main state, such as a title or a level, under a stack of sub-states, such as
// menus. Events and ticks go from the top down, and drawing from the bottom up. A change takes
// effect at the end of the frame, in the order that it was asked for.
#pragma once

#include "event.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a sub-state lets the states below it do. Join them with `|`.
#define NATINY_STATE_TICK_BELOW 1
#define NATINY_STATE_DRAW_BELOW 2
#define NATINY_STATE_EVENTS_BELOW 4

/// One step in a state's life.
typedef void (*natiny_state_fn)(void* userdata);

/// A step that gets a number: `dt`, or the progress of loading from 0 to 1.
typedef void (*natiny_state_number_fn)(float number, void* userdata);

/// Hears of an event. Returning true keeps it from the states below.
typedef bool (*natiny_state_event_fn)(const NatinyEvent* event, void* userdata);

/// A state, whose fields may all be left out. It is copied, and its name is cut to 47 bytes. In Lua
/// it is any table, and the functions are its methods.
typedef struct NatinyState {
    const char* name;               ///< For the overlay.
    natiny_state_fn preload;        ///< Asks for files, with `natiny_state_load_texture` and so on.
    natiny_state_number_fn loading; ///< Draws a main state's loading screen, in place of a bar.
    natiny_state_fn init;           ///< Runs once all of the files have arrived.
    natiny_state_event_fn event;    ///< Gets each of a frame's events, before any state ticks.
    natiny_state_number_fn tick;    ///< Gets `dt`. A frame whose `dt` is 0 has no ticks.
    natiny_state_fn draw;           ///< Runs with the window bound.
    natiny_state_fn loaded;         ///< Runs when files that it asked for after preload are all in.
    natiny_state_fn destroy;        ///< Runs for each state that had its init, as it leaves.
    void* userdata;
} NatinyState;

/// Runs `natiny_backend_loop` with `first` as the main state, drawing into `window`, or with
/// nothing bound if that is 0. At the end it destroys every state. Returns false if `first` did not
/// start. In Lua, an error in a state or a file that a preload cannot load is raised from here.
/// @manual window: NatinyWindow, first: table
bool natiny_state_run(NatinyWindow window, const NatinyState* first);

/// Replaces the main state and all sub-states. They stand still behind the loading screen while
/// `state` preloads, and are destroyed just before its init. If a file fails, they go on instead.
/// @manual state: table
void natiny_state_switch(const NatinyState* state);

/// Puts a sub-state on top, once it has preloaded; the others run meanwhile. `below` is a mask of
/// the three constants, by default in Lua `NATINY_STATE_DRAW_BELOW`. There can be 64 states.
/// @manual state: table, below?: integer
void natiny_state_push(const NatinyState* state, uint32_t below);

/// Destroys the top sub-state.
void natiny_state_pop(void);

/// Replaces the top sub-state, as a pop and a push would, but with no frame between the two.
/// @manual state: table, below?: integer
void natiny_state_swap(const NatinyState* state, uint32_t below);

/// Returns how many states there are, the main one included.
int natiny_state_get_count(void);

/// Returns the name of a state, counting from 0 for the main one; or "".
const char* natiny_state_get_name(int index);

/// Returns the share of the files asked for that have arrived, or 1 if none is on its way.
float natiny_state_get_progress(void);

/// Reads and decodes a texture on a worker, for the state whose function is running, or else the
/// top one. `*texture` is set just before that state's init or, if that has run, ahead of a later
/// tick. The texture is destroyed after the state is. In Lua, `into[key]` is what is set.
/// @manual into: table, key: any, path: string
void natiny_state_load_texture(NatinyTexture* texture, const char* path);

/// Loads a mesh, as `natiny_state_load_texture` loads a texture.
/// @manual into: table, key: any, path: string
void natiny_state_load_mesh(NatinyMesh* mesh, const char* path);

/// Loads a clip, as `natiny_state_load_texture` loads a texture.
/// @manual into: table, key: any, path: string
void natiny_state_load_clip(NatinyClip* clip, const char* path);

/// Loads a shader, as `natiny_state_load_texture` loads a texture.
/// @manual into: table, key: any, path: string
void natiny_state_load_shader(NatinyShader* shader, const char* path);

/// Loads a font, as `natiny_state_load_texture` loads a texture.
/// @manual into: table, key: any, path: string, size?: number
void natiny_state_load_font(NatinyFont* font, const char* path, float size);

/// Loads any file as a resource, as `natiny_state_load_texture` loads a texture.
/// @manual into: table, key: any, path: string
void natiny_state_load_resource(NatinyResource* resource, const char* path);

#ifdef __cplusplus
}
#endif
