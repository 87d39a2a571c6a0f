// Which frame of an animation shows when.
//
// Going back and forth, as in Aseprite, the frame at a turn shows once: 0 1 2 1 0 1 2. So after the
// first frame such an animation is made of passes that each leave out the frame that they start on.
#include "sprites/sheet.h"

#include <math.h>

/// So that the sum of six steps of 1 / 60 is the start of the second frame of 0.1 seconds.
static const double slack = 1e-5;

static uint32_t count_steps(const SheetAnimation* animation)
{
    return MAX(animation->first, animation->last) - MIN(animation->first, animation->last);
}

static bool turns_round(const SheetAnimation* animation)
{
    return animation->back_and_forth && count_steps(animation) > 0;
}

static uint32_t frame_at_step(const SheetAnimation* animation, uint32_t step)
{
    uint32_t steps = count_steps(animation);
    step = step > steps ? 2 * steps - step : step;
    return animation->first < animation->last ? animation->first + step : animation->first - step;
}

static double seconds_at_step(const SheetData* sheet, const SheetAnimation* animation,
                              uint32_t step)
{
    return animation->seconds_each > 0 ? animation->seconds_each
                                       : sheet->frames[frame_at_step(animation, step)].seconds;
}

static double add_seconds(const SheetData* sheet, const SheetAnimation* animation, uint32_t steps)
{
    double sum = 0;
    for (uint32_t step = 0; step < steps; step++)
        sum += seconds_at_step(sheet, animation, step);
    return sum;
}

static double find_period(const SheetData* sheet, const SheetAnimation* animation)
{
    uint32_t steps = count_steps(animation);
    return add_seconds(sheet, animation, turns_round(animation) ? 2 * steps : steps + 1);
}

double sheet_find_duration(const SheetData* sheet, const SheetAnimation* animation)
{
    double period = find_period(sheet, animation);
    if (!turns_round(animation) || animation->plays == 0)
        return period * MAX(animation->plays, 1);
    uint32_t rounds = animation->plays / 2;
    uint32_t rest = animation->plays % 2 ? count_steps(animation) + 1 : 1;
    return period * rounds + add_seconds(sheet, animation, rest);
}

uint32_t sheet_find_frame(const SheetData* sheet, const SheetAnimation* animation, double time)
{
    time = MAX(time, 0) + slack;
    if (animation->plays > 0 && time >= sheet_find_duration(sheet, animation))
        return turns_round(animation) && animation->plays % 2 == 0 ? animation->first
                                                                   : animation->last;

    time = fmod(time, find_period(sheet, animation));
    uint32_t last_step = count_steps(animation) * (turns_round(animation) ? 2 : 1), step = 0;
    for (; step < last_step; step++) {
        time -= seconds_at_step(sheet, animation, step);
        if (time < 0)
            break;
    }
    return frame_at_step(animation, step);
}

void sheet_free(SheetData* sheet)
{
    arena_free(&sheet->arena);
    array_free(&sheet->animations);
    array_free(&sheet->slices);
    *sheet = (SheetData){0};
}
