// What bench/main.lua tells a workload through the environment.
#pragma once

#include <stdlib.h>

enum { MOST_SCALE = 10 };

static inline int read_setting(const char* name, int usual, int most)
{
    const char* text = getenv(name);
    long value = text ? strtol(text, NULL, 10) : 0;
    return value >= 1 && value <= most ? (int)value : usual;
}

/// How many times its usual size the workload is to be.
static inline int get_scale(void)
{
    return read_setting("BENCH_SCALE", 1, MOST_SCALE);
}

/// How many frames a drawing workload times.
static inline int get_timed_frames(void)
{
    return read_setting("BENCH_FRAMES", 40, 100000);
}
