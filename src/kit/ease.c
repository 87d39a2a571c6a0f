// The easing curves, after Penner (2002). Each shape is written once, as it eases in.
#include "natiny/tween.h"

#include "base/log.h"
#include "base/vectors.h"

static float sine_of(float degrees)
{
    float sine, cosine;
    sine_cosine_degrees(degrees, &sine, &cosine);
    return sine;
}

static float sine(float t)
{
    return 1 - sine_of(90 * (1 - t));
}

static float quad(float t)
{
    return t * t;
}

static float cubic(float t)
{
    return t * t * t;
}

static float quart(float t)
{
    return quad(quad(t));
}

static float quint(float t)
{
    return quart(t) * t;
}

static float expo(float t)
{
    return (exp2f(10 * t) - 1) / 1023; // Penner's starts with a jump of 1 / 1024.
}

static float circ(float t)
{
    return 1 - sqrtf(1 - t * t);
}

static float back(float t)
{
    const float pull = 1.70158F; // Overshoots by a tenth.
    return t * t * ((pull + 1) * t - pull);
}

static float elastic(float t)
{
    const float period = 0.3F;
    return expo(t) * sine_of(90 + 360 * (t - 1) / period);
}

/// A ball that keeps half its speed at each bounce, seen backwards. Time is in its first falls.
static float bounce(float t)
{
    float time = (1 - t) * 2.75F, top = 0, half = 1;
    for (int hop = 0; hop < 3 && time > top + half; hop++) {
        top += 1.5F * half;
        half /= 2;
    }
    return half * half - quad(time - top);
}

static float (*const shapes[])(float) = {sine, quad, cubic, quart,   quint,
                                         expo, circ, back,  elastic, bounce};

_Static_assert(3 * COUNT_OF(shapes) == NATINY_EASE_BOUNCE_IN_OUT, "each shape has three constants");

float natiny_tween_ease(uint32_t ease, float t)
{
    if (ease > NATINY_EASE_BOUNCE_IN_OUT)
        return log_error(__func__, "%u is not an ease", ease);
    t = CLAMP(t, 0, 1);
    if (ease == NATINY_EASE_LINEAR || t == 0 || t == 1)
        return t;

    float (*shape)(float) = shapes[(ease - 1) / 3];
    if (ease % 3 == NATINY_EASE_SINE_IN)
        return shape(t);
    if (ease % 3 == NATINY_EASE_SINE_OUT)
        return 1 - shape(1 - t);
    return t < 0.5F ? shape(2 * t) / 2 : 1 - shape(2 - 2 * t) / 2;
}
