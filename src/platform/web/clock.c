// The clock, on the browser's.
#include "platform/clock.h"

#include <emscripten/emscripten.h>

double clock_now(void)
{
    return emscripten_get_now() / 1000;
}

void clock_sleep(double seconds)
{
    if (seconds > 0)
        emscripten_sleep((unsigned)(seconds * 1000));
}
