// The measurements.
#include "measure.h"

#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

Signal signal_after(Signal signal, size_t skipped)
{
    assert_true(skipped < signal.count);
    return (Signal){signal.samples + skipped, signal.count - skipped};
}

Tone signal_tone(Signal signal, double hertz)
{
    double step = 2 * M_PI * hertz / 48000;
    double ss = 0, cc = 0, sc = 0, xs = 0, xc = 0, xx = 0;
    for (size_t i = 0; i < signal.count; i++) {
        double s = sin(step * (double)i), c = cos(step * (double)i), x = signal.samples[i];
        ss += s * s, cc += c * c, sc += s * c, xs += x * s, xc += x * c, xx += x * x;
    }
    double determinant = ss * cc - sc * sc;
    double a = (xs * cc - xc * sc) / determinant, b = (xc * ss - xs * sc) / determinant;
    double explained = a * xs + b * xc;
    return (Tone){hypot(a, b), 10 * log10(explained / fmax(xx - explained, 1e-30))};
}

double signal_rms(Signal signal)
{
    double power = 0;
    for (size_t i = 0; i < signal.count; i++)
        power += (double)signal.samples[i] * signal.samples[i];
    return sqrt(power / (double)signal.count);
}

double signal_roughness(Signal signal)
{
    double most = 0;
    for (const float* x = signal.samples + 2; x < signal.samples + signal.count; x++)
        most = fmax(most, fabsf(x[0] - 2 * x[-1] + x[-2]));
    return most;
}

int signal_lag(Signal early, Signal late)
{
    enum { REACH = 64 };
    int best = 0;
    double peak = -INFINITY;
    for (int lag = -REACH; lag <= REACH; lag++) {
        double sum = 0;
        for (int i = REACH; i + REACH < (int)early.count; i++)
            sum += (double)early.samples[i] * late.samples[i + lag];
        if (sum > peak)
            peak = sum, best = lag;
    }
    return best;
}

Buffer make_file(const char* command, const char* path)
{
    if (system(command) != 0)
        fail_msg("%s failed", command);
    Buffer contents = {0};
    FILE* file = fopen(path, "rb");
    assert_non_null(file);
    char chunk[4096];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_append(&contents, chunk, size);
    fclose(file);
    return contents;
}
