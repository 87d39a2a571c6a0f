// What the page's window, its events and its gamepads know of each other.
#pragma once

#include "platform/events.h"

/// Returns the window that is the canvas, or NULL.
PlatformWindow* page_get_window(void);

/// Starts to queue the events of the page and its canvas.
void page_listen(void);

void page_stop_listening(void);

/// Has events_poll call a function that reports more events. NULL stops that.
void page_set_poller(void (*poll)(void (*handle)(const Event* event)));
