// Measurements of signals at 48 kHz, and sound files made by other people's tools.
#pragma once

#include "base/buffer.h"

typedef struct {
    const float* samples;
    size_t count;
} Signal;

typedef struct {
    double amplitude;
    double clarity; ///< The tone against everything else in the signal, in dB.
} Tone;

Signal signal_after(Signal signal, size_t skipped);

/// Fits a sine of a known frequency by least squares.
Tone signal_tone(Signal signal, double hertz);

double signal_rms(Signal signal);

/// The largest second difference. A step of any size shows in full; a low tone barely does.
double signal_roughness(Signal signal);

/// By how many samples `late` follows `early`, at the peak of their cross-correlation.
int signal_lag(Signal early, Signal late);

/// Runs a shell command that must succeed, and returns the contents of the file that it makes.
Buffer make_file(const char* command, const char* path);

#define assert_between(value, low, high)                                                         \
    do {                                                                                         \
        double got = (value);                                                                    \
        if (!(got >= (low) && got <= (high)))                                                    \
            fail_msg("%s is %g, not from %g to %g", #value, got, (double)(low), (double)(high)); \
    } while (0)

#define assert_near(value, expected, tolerance) \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
