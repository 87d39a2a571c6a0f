// Runs the audio module frame by frame, with no device, and reads back what it wrote to its file.
#pragma once

#include "mixer/measure.h"
#include "natiny.h"
#include "support/test.h"

#include <math.h>

enum { FRAME = 800 }; // Samples in a frame of 1/60 s.

typedef struct {
    Signal left, right;
} Take;

int rig_start(void** state);

/// Also fails the test if it leaked, or left an error that it did not expect.
int rig_stop(void** state);

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_start, rig_stop)

/// Runs frames and returns their sound, which lasts until the test ends.
Take rig_run(int frames);

/// The same, after two frames for changes to take full effect.
Take rig_listen(int frames);

/// All of the test's sound so far.
Take rig_all(void);

/// Checks and clears the latest error.
void rig_expect_error(const char* part);

/// One second of a cosine at half of full scale. At 0 Hz that is a constant.
NatinyClip rig_tone(double hertz, uint32_t rate);

/// One second of white noise.
NatinyClip rig_noise(void);

/// Runs a command that makes the file "out", and loads that.
NatinyResource rig_file(const char* command);

/// Plays a clip in a loop: not spatially, or at a place.
NatinyAudioSource rig_loop(NatinyClip clip);
NatinyAudioSource rig_loop_at(NatinyClip clip, float x, float y, float z);

void rig_move(NatinyEntity entity, float x, float y, float z);
