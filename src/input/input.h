// The user's input as it stands in one frame. Every event, whether it is live, scripted or
// replayed, takes one path: into the inbox, through the journal, to its device, and from there into
// the queue.
#pragma once

#include "base/buffer.h"
#include "natiny/event.h"
#include "platform/events.h"
#include "window/window.h"

/// Opens a frame in the journal, takes the waiting events, and brings the windows up to date.
/// Returns false if a replay is over, or the user has closed a window to stop it.
bool input_begin_frame(void);

/// The same for a game that runs a loop of its own. The end of a replay closes its windows.
void input_update(void);

/// Forgets everything but the filter and, for a restart, where the pointer is.
void input_stop(bool restarting);

/// Counts the frames of input.
uint64_t input_get_frame(void);

/// Has `swallow` see each live or scripted event before it is recorded, and live ones even during a
/// replay. The game never learns of those for which it returns true. NULL stops that.
void input_set_filter(bool (*swallow)(const Event* event));

/// The frame's queue. Unlike natiny_event_get_at, this does not start the gamepads.
const NatinyEvent* input_get_events(size_t* count);

/// Does the work of natiny_event_push for `function`.
bool event_push(const NatinyEvent* scripted, const char* function);

/// Frees the cursor for the debug tools, though the game still counts it as captured.
void mouse_suspend_capture(bool suspended);

bool mouse_set_cursor_picture(PlatformPicture picture, int hot_x, int hot_y, Error* error);

// ---- Shared within the module

/// A key, button or finger. One that went down and up in a frame is pressed and released, not down.
typedef struct {
    bool down, pressed, released;
} Switch;

/// Returns whether that was a change.
bool switch_set(Switch* state, bool down);

/// A place in drawing units. Games get it in whole units.
typedef struct {
    double x, y;
} Spot;

/// Convert an event's place, and its movement, from pixels to its window's drawing units.
Spot spot_from_place(const Event* event);
Spot spot_from_movement(const Event* event);

/// Rounds down, staying within an int.
int spot_whole(double coordinate);

/// How many whole units lie between two coordinates. Over many frames the fractions add up.
int spot_travel(double from, double to);

/// Adds what came of `cause` to the frame's queue, with the window, modifiers and a copy of the
/// text.
void input_announce(const Event* cause, NatinyEvent event);

// ---- inbox.c

/// Collects the frame's events. Returns false if the user stops a replay.
bool inbox_gather(void);

/// Hands them to `handle`.
void inbox_deliver(void (*handle)(const Event* event));

/// Keeps a scripted event for the next frame. Returns false if memory ran out.
bool inbox_post(const Event* event);

void inbox_stop(void);

/// Appends an event in the form that recordings have.
void inbox_pack(Buffer* packed, const Event* event);

/// Hands each of the packed events to `handle`, but for those that are damaged.
void inbox_unpack(const Buffer* packed, void (*handle)(const Event* event));

// ---- keyboard.c

enum { KEY_COUNT = 512 };

void keyboard_begin_frame(void);
void keyboard_handle(const Event* event);
void keyboard_release_all(const Event* cause);
void keyboard_stop(void);
Switch keyboard_get_key(uint32_t key);

/// Returns the Buffer that holds the clipboard's text for the game, which goes at the stop.
Buffer* keyboard_get_clipboard(void);

// ---- key_names.c

/// Whether there is a NATINY_INPUT_KEY_* of this value.
bool key_exists(uint32_t key);

// ---- mouse.c

enum { MOUSE_BUTTON_COUNT = 8 };

void mouse_begin_frame(void);
void mouse_end_frame(void);
void mouse_handle(const Event* event);

/// Puts the pointer somewhere without counting that as movement.
void mouse_jump(const Event* event);

void mouse_release_all(const Event* cause);
void mouse_stop(bool restarting);
Switch mouse_get_button(uint32_t button);

// ---- touch.c

void touch_begin_frame(void);
void touch_handle(const Event* event);
void touch_release_all(const Event* cause);
void touch_stop(void);
