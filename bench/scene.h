// The facts of the drawing workloads that are written in C.
#pragma once

#include "settings.h"

#include <stddef.h>
#include <stdint.h>

enum { WIDTH = 1280, HEIGHT = 720, SKIPPED = 5 };

/// The cubes stand in a wall, 2 units apart, which just fills a view 60 degrees high from here.
enum { CUBE_COLUMNS = 200, CUBE_ROWS = 100, CUBES = CUBE_COLUMNS * CUBE_ROWS, CUBE_DISTANCE = 200 };

static inline float cube_x(int cube)
{
    return (float)(cube % CUBE_COLUMNS * 2 - CUBE_COLUMNS + 1);
}

static inline float cube_y(int cube)
{
    int row = cube / CUBE_COLUMNS % CUBE_ROWS;
    return (float)(row * 2 - CUBE_ROWS + 1);
}

/// About Y.
static inline float cube_degrees(int cube, int frame)
{
    return (float)((cube + frame * 3) % 360);
}

/// Adds up the red of a frame's RGBA bytes, in whole pixels, as proof of what was drawn.
static inline double sum_red(const uint8_t* pixels)
{
    double red = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        red += pixels[i * 4] / 255.0;
    return red;
}
