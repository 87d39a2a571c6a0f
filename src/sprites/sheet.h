// A sprite sheet's frames and animations as plain data: reading Aseprite's JSON, and playing them.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

enum { SHEET_MOST_FRAMES = 65536, SHEET_MOST_ANIMATIONS = 4096 };

typedef struct {
    int32_t x, y, width, height;
} SheetRect;

typedef struct {
    SheetRect region;                ///< Of the picture.
    int32_t offset_x, offset_y;      ///< Where that lies in the whole frame, if it was trimmed.
    int32_t full_width, full_height; ///< Of the whole frame.
    float seconds;
} SheetFrame;

typedef struct {
    const char* name;
    uint32_t first, last; ///< It runs backwards if `last` is the lower.
    uint32_t plays;       ///< 0 for ever. With `back_and_forth`, each direction counts as one.
    bool back_and_forth;
    float seconds_each; ///< 0 for the frames' own.
    bool adjusted;      ///< For the sheet's user to note that it has made or changed this one.
} SheetAnimation;

/// A named rectangle, from one frame on.
typedef struct {
    const char* name;
    uint32_t frame;
    SheetRect bounds;
    int32_t pivot_x, pivot_y; ///< From the corner of the bounds.
} SheetSlice;

typedef struct {
    Arena arena;
    const char* image; ///< The picture's path.
    SheetFrame* frames;
    uint32_t frame_count;
    ARRAY(SheetAnimation) animations;
    ARRAY(SheetSlice) slices;
} SheetData;

/// Reads the file `path`, whose frames may be a hash or an array. It has at least one. The error
/// names the file, and after one there is nothing to free.
bool sheet_read_aseprite(SheetData* sheet, const char* path, const uint8_t* bytes, size_t size,
                         Error* error);

void sheet_free(SheetData* sheet);

/// Returns the frame that shows at a finite time. Before the start that is the first, and after the
/// end the last to be shown.
uint32_t sheet_find_frame(const SheetData* sheet, const SheetAnimation* animation, double time);

/// Returns the seconds until an animation ends, or else until it repeats.
double sheet_find_duration(const SheetData* sheet, const SheetAnimation* animation);
