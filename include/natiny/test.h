// Testing a game: a script that plays it, and pictures to compare its window with.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Takes a script's turn before the frame `frame`, counted from 0, and returns false when it is
/// done. If the loop ends before that, it is called once more, with -1.
typedef bool (*natiny_test_fn)(int frame, void* userdata);

/// Has a script play the game once the loop starts, and ends the loop when the script is done. The
/// input that it gives arrives in the frame that follows. In Lua the script is one function, which
/// pauses in `natiny_test_wait`; the loop raises its errors, and one of its own if it ends first.
/// @manual script: fun()
void natiny_test_run(natiny_test_fn script, void* userdata);

/// Lets so many frames run before the script's next turn. Lua's default is 1.
/// @manual frames?: integer
void natiny_test_wait(int frames);

/// Presses a key, a mouse button or a gamepad's button, or turns the wheel by a notch. A stick's
/// direction or a trigger is pushed all the way.
/// @default gamepad=0
/// @raises
bool natiny_test_press(int control, int gamepad);

/// Lets go of one.
/// @default gamepad=0
/// @raises
bool natiny_test_release(int control, int gamepad);

/// Types characters, without pressing any keys.
/// @raises
bool natiny_test_type(const char* text);

/// Moves the pointer to a place in drawing units or, while the mouse is captured, by that much.
/// @raises
bool natiny_test_move_mouse(float x, float y);

/// Returns the window that a script's input goes to: the one with the focus, or else the oldest.
/// @as return=optional
NatinyWindow natiny_test_get_window(void);

/// Returns how many pixels of two images differ by more than `tolerance`, from 0 to 1, in some
/// channel. It is -1 if the sizes differ or the call fails.
/// @default tolerance=0
int natiny_test_compare_images(NatinyImage first, NatinyImage second, float tolerance);

/// Checks that at most `allowed` pixels of that window differ so from the picture in the file
/// `path`. If more do, or there is no such file, it fails, and saves what it saw: "a.png" gives
/// "a.new.png".
/// @default tolerance=0 allowed=0
/// @as path=path
/// @raises
bool natiny_test_expect_picture(const char* path, float tolerance, uint32_t allowed);

#ifdef __cplusplus
}
#endif
