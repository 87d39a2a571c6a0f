// Builds the kernels. The loop that runs them interpolates between neighbouring phases.
#include "mixer/resampler.h"

#include "base/memory.h"

#include <math.h>

enum { FEWEST_TAPS = 16, MOST_PHASE_BITS = 6, WIDEST_VECTOR = 8 };

/// Puts the stop band 77 dB down. With 16 taps that is for tones up to 0.35 of the sample rate.
static const double kaiser_beta = 7.6;

static const double pi = 3.14159265358979323846;

/// The modified Bessel function I0, by its series.
static double bessel(double x)
{
    double sum = 1, term = 1;
    for (int k = 1; term > 1e-9; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

/// Writes one phase's taps, scaled so that they add up to 1.
static void make_phase(const Kernel* kernel, double fraction, float* taps)
{
    double sum = 0;
    for (int tap = 0; tap < kernel->width; tap++) {
        double across = (tap - kernel->history - fraction) * 2 / kernel->width;
        double angle = across * pi * FEWEST_TAPS / 2;
        double sinc = angle == 0 ? 1 : sin(angle) / angle;
        taps[tap] = (float)(sinc * bessel(kaiser_beta * sqrt(fmax(1 - across * across, 0))));
        sum += taps[tap];
    }
    for (int tap = 0; tap < kernel->width; tap++)
        taps[tap] = (float)(taps[tap] / sum);
}

static Kernel describe_kernel(int index)
{
    int octave = index / 4, width = (FEWEST_TAPS + FEWEST_TAPS / 4 * (index % 4)) << octave;
    // A wider kernel is as much smoother, and needs fewer phases.
    return (Kernel){width, (int)align_up(width, WIDEST_VECTOR), width / 2 - 1,
                    MOST_PHASE_BITS - octave};
}

/// In floats. The last phase is only there to be the one after the others.
static size_t size_of_rows(const Kernel* kernel)
{
    return (((size_t)2 << kernel->phase_bits) + 1) * kernel->taps;
}

static void fill_rows(const Kernel* kernel)
{
    int phases = 1 << kernel->phase_bits, taps = kernel->taps;
    for (int phase = 0; phase <= phases; phase++) {
        float* row = kernel->rows + 2 * phase * taps;
        make_phase(kernel, (double)phase / phases, row);
        for (int tap = 0; tap < taps && phase > 0; tap++)
            row[tap - taps] = row[tap] - row[tap - 2 * taps];
    }
}

bool resampler_init(Resampler* resampler)
{
    size_t size = WIDEST_VECTOR;
    for (int index = 0; index < RESAMPLER_KERNELS; index++) {
        resampler->kernels[index] = describe_kernel(index);
        size += size_of_rows(&resampler->kernels[index]);
    }
    float* rows = resampler->table = memory_zeroed(size, sizeof(float));
    if (!rows)
        return false;

    rows += -(uintptr_t)rows / sizeof(float) % WIDEST_VECTOR; // No load then spans a cache line.
    for (Kernel* kernel = resampler->kernels; kernel < resampler->kernels + RESAMPLER_KERNELS;
         kernel++) {
        kernel->rows = rows;
        fill_rows(kernel);
        rows += size_of_rows(kernel);
    }
    return true;
}

void resampler_free(Resampler* resampler)
{
    memory_free(resampler->table);
}

const Kernel* resampler_choose(const Resampler* resampler, uint64_t step)
{
    // A kernel serves a step up to 3% beyond its own, so that a waver about 1 stays on one.
    uint64_t needed = (step - step / 32) * FEWEST_TAPS;
    const Kernel* kernel = resampler->kernels;
    while (kernel->width * RESAMPLER_ONE < needed && kernel->width < RESAMPLER_MOST_TAPS)
        kernel++;
    return kernel;
}
