// Windows of the platform that stay open while a game restarts, for it to take over.
#pragma once

#include "platform/window.h"

/// Keeps a window that was opened at this size, or closes it if too many are kept.
void spares_keep(PlatformWindow* window, uint32_t width, uint32_t height);

/// Like gpu_window_open, but takes the oldest spare if there is one. That stays the size that the
/// user made it, unless the game asks for another size than before.
PlatformWindow* spares_take_or_open(const char* title, uint32_t width, uint32_t height,
                                    Error* error);

void spares_close(void);
