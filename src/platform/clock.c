// The clock, on SDL's.
#include "platform/clock.h"

#include <SDL3/SDL_timer.h>

double clock_now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void clock_sleep(double seconds)
{
    if (seconds > 0)
        SDL_DelayNS((Uint64)(seconds * 1e9));
}
