// The physics workloads, which each engine's program builds and runs through four functions.
// Usage: PROGRAM pile|pyramid|field|sleepers [BODIES], which $BENCH_SCALE multiplies.
//
// It prints the milliseconds of a tick by the clock and in processor time, and the bodies' mean and
// greatest height at the end. All have a friction of 0.6, no bounce and no damping.
#pragma once

#include "../settings.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TICKS = 300, PYRAMID_BOXES = 465 };

#define GROUND_SIZE 1000.0F // A static box, 2 thick, with its top at 0.

static void engine_start(int count, bool may_sleep);
static void engine_add(int index, bool is_ball, float x, float y, float z);
static void engine_tick(void);
static float engine_get_height(int index);

static float jitter(void)
{
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return 0.1F * ((float)(seed >> 8) / (1 << 23) - 1);
}

/// Heaps of 2,000, side by side. A box and a ball take turns.
static void add_pile(int count)
{
    for (int i = 0; i < count; i++) {
        int heap = i / 2000 * 60, column = i % 10, row = i / 10 % 10, layer = i / 100 % 20;
        float x = 1.5F * (float)column + jitter(), y = 1 + 1.5F * (float)layer + jitter();
        engine_add(i, (column + row + layer) % 2, x + (float)(heap % 240), y,
                   1.5F * (float)row + jitter() + (float)(heap - heap % 240) / 4);
    }
}

static void add_pyramid(int number)
{
    for (int row = 0, i = number * PYRAMID_BOXES; row < 30; row++)
        for (int column = 0; column < 30 - row; column++)
            engine_add(i++, false, (float)column + (float)row / 2 - 15, 0.5F + (float)row,
                       5 * (float)number);
}

/// Stacks of two that do not touch each other.
static void add_field(int count)
{
    for (int i = 0; i < count; i++) {
        int column = i / 2 % 160, row = i / 320;
        engine_add(i, false, 2 * (float)column - 160, 0.5F + (float)(i % 2), 2 * (float)row - 160);
    }
}

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(int argc, char** argv)
{
    const char* name = argc > 1 ? argv[1] : "pile";
    bool pyramid = !strcmp(name, "pyramid"), pile = !strcmp(name, "pile"),
         sleepers = !strcmp(name, "sleepers");
    int count = pyramid ? PYRAMID_BOXES : argc > 2 ? (int)strtol(argv[2], NULL, 10) : 2000;
    count = count <= 100000 ? count * get_scale() : 0;
    if (count < 1 || count > 100000 || !(pyramid || pile || sleepers || !strcmp(name, "field"))) {
        (void)fprintf(stderr, "usage: %s pile|pyramid|field|sleepers [BODIES, up to 100000]\n",
                      argv[0]);
        return 2;
    }
    engine_start(count, pile || sleepers);
    if (pyramid)
        for (int i = 0; i < get_scale(); i++)
            add_pyramid(i);
    else if (pile)
        add_pile(count);
    else
        add_field(count);
    for (int tick = 0; sleepers && tick < 60; tick++)
        engine_tick();

    double clock = milliseconds(CLOCK_MONOTONIC),
           processor = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    for (int tick = 0; tick < TICKS; tick++)
        engine_tick();
    clock = milliseconds(CLOCK_MONOTONIC) - clock;
    processor = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - processor;

    double sum = 0, top = 0;
    for (int i = 0; i < count; i++) {
        double height = engine_get_height(i);
        sum += height;
        top = height > top ? height : top;
    }
    printf("%.7f %.7f %.3f %.3f\n", clock / TICKS, processor / TICKS, sum / count, top);
    return 0;
}
