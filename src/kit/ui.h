// The user interface, as the debug tools and the Lua binding see it beyond natiny/ui.h.
#pragma once

#include "natiny/ui.h"
#include "platform/events.h"

/// Each layer has its own input, focus and theme.
typedef enum { UI_LAYER_GAME, UI_LAYER_TOOLS, UI_LAYER_COUNT } UiLayerIndex;

/// Sends the following natiny_ui_* calls to a layer. Go back to the game's afterwards.
void ui_set_layer(UiLayerIndex index);

/// Gives the tools' layer an event for its next frame; it has no other input. Positions are taken
/// as they are if the event has no window.
void ui_feed(const Event* event);

/// Forgets, silently, the containers that a script left open when it failed.
void ui_abandon(void);

/// Strings that are fetched only when they are shown. One lasts until the next is fetched.
typedef struct {
    const char* (*get)(const void* source, uint32_t index); ///< NULL stands for a wrong item.
    const void* source;
    uint32_t count;
} UiItems;

int ui_list(const char* name, UiItems items, int selected, uint32_t rows);
int ui_tabs(const char* name, UiItems items, int selected);
int ui_choice(const char* label, UiItems items, int selected);

/// Returns the text, of at most `most` bytes, if the user changed it; otherwise NULL. It lasts
/// until the next widget.
const char* ui_text_field(const char* label, const char* text, size_t most, bool* entered);
