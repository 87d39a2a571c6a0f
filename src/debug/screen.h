// Shows errors in the game's window.
#pragma once

#include "base/base.h"

typedef struct {
    const char* title;
    const char* message;
    const char* traceback; ///< May be NULL.
    const char* source;    ///< The text of the file with the mistake, or NULL.
    uint32_t line;         ///< Of the mistake, from 1.
    bool fixable;          ///< Whether saving a file that the game has read ends the screen.
} Screen;

/// Shows a screen in place of the game, and waits. It returns true once a file was saved, and false
/// when the window is closed or if there is no display. Only live reload waits without one.
bool screen_show(const Screen* screen);

/// Draws a message over the top of the first window, after the game has drawn its frame.
void screen_draw_banner(const char* message);

/// Has crashes reported, in the folder that was last chosen (crashes.c).
void crashes_start(void);
