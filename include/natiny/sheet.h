// Sprite sheets: frames on one texture, and named animations of them. A sheet has no clock. Each
// sprite keeps its own time and asks for the frame, so any number can share a sheet. Frames count
// from 0, in Lua too. Where an animation is wanted, NULL or nil means all the frames in order.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Frames and their animations.
typedef uint64_t NatinySheet;

/// Cuts a texture, which stays yours, into frames of 0.1 seconds, row after row. `margin` is the
/// pixels around the grid, and `spacing` those between frames.
/// @default frame_height=frame_width margin=0 spacing=0
/// @raises
NatinySheet natiny_sheet_create_grid(NatinyTexture texture, uint32_t frame_width,
                                     uint32_t frame_height, uint32_t margin, uint32_t spacing);

/// Loads an animated GIF, or the JSON that Aseprite exports with a sheet, whose tags become
/// animations. Its picture is looked for beside it. The texture starts with the nearest filter.
/// @raises
NatinySheet natiny_sheet_load(NatinyResource resource);

/// Loads a sheet again. It keeps its origin, its texture's filter, and the animations that you have
/// added or changed, if their frames are still there. On failure it returns 0 and stays as it was.
/// @as return=boolean
/// @raises
int natiny_sheet_reload(NatinySheet sheet, NatinyResource resource);

/// Frees a sheet, and its texture if it was loaded.
void natiny_sheet_destroy(NatinySheet sheet);

/// Adds or replaces an animation that loops over the frames from `first` to `last`, backwards if
/// `last` is the lower. An `fps` of 0 keeps the frames' own durations.
/// @default fps=0
/// @raises
bool natiny_sheet_add_animation(NatinySheet sheet, const char* name, uint32_t first, uint32_t last,
                                float fps);

/// Has an animation play `plays` times and then hold its last frame, or loop if that is 0. With
/// `back_and_forth`, every other play runs backwards.
/// @default back_and_forth=false
/// @as animation=nullable
void natiny_sheet_set_repeat(NatinySheet sheet, const char* animation, uint32_t plays,
                             bool back_and_forth);

/// Tells whether a sheet has an animation of this name.
bool natiny_sheet_has_animation(NatinySheet sheet, const char* name);

/// Returns the frame that shows `time` seconds into an animation, or 0 on failure.
/// @as animation=nullable
uint32_t natiny_sheet_get_frame(NatinySheet sheet, const char* animation, double time);

/// Returns the seconds until an animation ends or, if it loops, until it repeats.
/// @default animation=NULL
double natiny_sheet_get_duration(NatinySheet sheet, const char* animation);

/// Returns how many frames a sheet has.
uint32_t natiny_sheet_get_frame_count(NatinySheet sheet);

/// Gives a frame's size in pixels, before any trimming.
/// @default frame=0
/// @out width height
void natiny_sheet_get_frame_size(NatinySheet sheet, uint32_t frame, int* width, int* height);

/// Returns a sheet's texture. That of a loaded sheet lasts until it is reloaded or destroyed.
/// @as return=optional
NatinyTexture natiny_sheet_get_texture(NatinySheet sheet);

/// Gives the part of the texture that holds a frame, and where that lies within the untrimmed one.
/// @out x y w h offset_x offset_y
bool natiny_sheet_get_region(NatinySheet sheet, uint32_t frame, int* x, int* y, int* w, int* h,
                             int* offset_x, int* offset_y);

/// Gives one of Aseprite's slices, such as a hit box, as it is in a frame. It and its pivot are in
/// pixels from the frame's top left. False if the frame has no such slice.
/// @out x y w h pivot_x pivot_y
bool natiny_sheet_get_slice(NatinySheet sheet, const char* name, uint32_t frame, int* x, int* y,
                            int* w, int* h, int* pivot_x, int* pivot_y);

/// Sets the point by which frames are placed, turned and scaled, in pixels from their top left.
void natiny_sheet_set_origin(NatinySheet sheet, float x, float y);

/// Draws a frame with the sheet's origin at (`x`, `y`). A negative scale mirrors it.
/// @default rotation=0 scale_x=1 scale_y=scale_x
void natiny_render_frame(NatinySheet sheet, uint32_t frame, float x, float y, float rotation,
                         float scale_x, float scale_y);

#ifdef __cplusplus
}
#endif
