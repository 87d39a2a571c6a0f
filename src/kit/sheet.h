// A sprite sheet, as its two files share it.
#pragma once

#include "assets/texture.h"
#include "sprites/sheet.h"

typedef struct {
    SheetData data;
    SheetAnimation whole; ///< Of all the frames.
    Handle texture;
    bool owns_texture;
    float origin_x, origin_y;
} Sheet;

/// Returns the sheet given as argument 1, or logs why not and returns NULL.
Sheet* sheet_get(Handle handle, const char* function);

/// Gives a sheet a handle and takes over what it holds, even on failure, when it logs and returns
/// 0.
Handle sheet_adopt(Sheet* sheet, const char* function);

/// Frees what a sheet holds.
void sheet_release(Sheet* sheet);

/// Adds an animation with a copy of its name, or replaces the one of that name.
bool sheet_put_animation(Sheet* sheet, SheetAnimation animation, Error* error);

/// Makes `count` frames of one size, in rows of `columns`; `first` is the top left one.
bool sheet_cut_grid(Sheet* sheet, SheetRect first, uint32_t spacing, uint32_t columns,
                    uint32_t count, Error* error);
