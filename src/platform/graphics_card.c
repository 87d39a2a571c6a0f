// Looks for the device files that a GPU's driver would open.
#include "platform/graphics_card.h"

#if defined(__linux__)
#include <unistd.h>

bool graphics_card_may_exist(void)
{
    // Those of Mesa's drivers, of NVIDIA's, and of Windows's subsystem for Linux.
    static const char* const devices[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg"};
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (access(devices[i], F_OK) == 0)
            return true;
    return false;
}
#else
bool graphics_card_may_exist(void)
{
#if defined(_WIN32)
    return true;
#else
    return false; // Apple's systems have one API, and a page's canvas keeps the first that it gets.
#endif
}
#endif
