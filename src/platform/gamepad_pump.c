// The one call into SDL's gamepads that its event loop makes whether or not they were started. In
// libnatiny.a it is led here (see cmake/join_archives.cmake), so that it links none of them.
#include "platform/gamepads.h"

void (*gamepads_updater)(void);

void gamepads_pump(void)
{
    if (gamepads_updater)
        gamepads_updater();
}
