// Keeps an X server's complaint about a vanished window from ending the process.
#pragma once

/// Call it once SDL's video has started. With any other window system it does nothing.
void x11_start(void);

/// Call it before SDL's video stops.
void x11_stop(void);
