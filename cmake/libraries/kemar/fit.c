// Turns measured head responses into one short filter for each ambisonic channel.
// Usage: fit RESPONSES.sofa TABLE.inc
//
// Each response is divided by the mean of all, which takes out the loudspeaker and the ear canal,
// and made minimum-phase, which takes out its delay (Kistler and Wightman, 1992). The mixer gives
// each voice that delay itself. What is left changes slowly with direction, so few channels can
// follow it; they are fitted by least squares.
#include "harmonics.h"

#include <mysofa.h>

#include <complex.h>
#include <math.h>
#include <stdio.h>

enum { SIZE = 256, BINS = SIZE / 2 + 1, CHANNELS = KEMAR_CHANNELS, MOST_DIRECTIONS = 1024 };

static const double turn = 6.283185307179586;
static const double lowest_measured = 400;    // Hz. The loudspeaker was too small for less.
static const double highest_measured = 18000; // Hz.

typedef struct {
    float shares[CHANNELS];
    double weight;          ///< The part of the sphere that it stands for.
    double magnitude[BINS]; ///< At the left ear, like `phase`.
    double phase[BINS];
    double solver[CHANNELS]; ///< Its column of the least-squares inverse.
} Direction;

static Direction directions[MOST_DIRECTIONS];
static int count;

static double frequency_of(int bin)
{
    return (double)bin * KEMAR_RATE / SIZE;
}

static void add_direction(const float* response, double rate, double azimuth, double elevation,
                          double weight)
{
    Direction* direction = &directions[count++];
    double around = azimuth * turn / 360, up = elevation * turn / 360;
    kemar_encode(cos(around) * cos(up), sin(around) * cos(up), sin(up), direction->shares);
    direction->weight = weight;

    for (int bin = 0; bin < BINS; bin++) {
        double frequency = fmin(fmax(frequency_of(bin), lowest_measured), highest_measured);
        double complex step = cexp(-I * turn * frequency / rate), sum = 0;
        for (int i = SIZE - 1; i >= 0; i--)
            sum = sum * step + response[i];
        direction->magnitude[bin] = cabs(sum);
    }
}

/// The measurements lie on rings 10 degrees apart, and stop at -40. The lowest ring stands in for
/// what is below it, lightly, so that the fit stays tame there.
static void read_directions(const struct MYSOFA_HRTF* file)
{
    const float* places = file->SourcePosition.values;
    for (unsigned i = 0; i < file->M; i++) {
        double azimuth = places[3 * i], elevation = places[3 * i + 1];
        int on_ring = 0;
        for (unsigned other = 0; other < file->M; other++)
            on_ring += places[3 * other + 1] == elevation;

        const float* response = file->DataIR.values + i * file->R * file->N;
        double rate = file->DataSamplingRate.values[0];
        double area = sin(fmin(elevation + 5, 90) * turn / 360) - sin((elevation - 5) * turn / 360);
        add_direction(response, rate, azimuth, elevation, area / on_ring);
        if (elevation == -40)
            add_direction(response, rate, azimuth, -70, area / on_ring / 2);
    }
}

/// Makes the weights add up to 1, and the mean power 1 at each frequency.
static void normalise(void)
{
    double total = 0, power[BINS] = {0};
    for (Direction* d = directions; d < directions + count; d++)
        total += d->weight;
    for (Direction* d = directions; d < directions + count; d++) {
        d->weight /= total;
        for (int bin = 0; bin < BINS; bin++)
            power[bin] += d->weight * d->magnitude[bin] * d->magnitude[bin];
    }
    for (Direction* d = directions; d < directions + count; d++) {
        for (int bin = 0; bin < BINS; bin++) {
            // A head casts no shadow in the bass.
            double shadow = fmin(frequency_of(bin) / lowest_measured, 1);
            d->magnitude[bin] = pow(fmax(d->magnitude[bin] / sqrt(power[bin]), 0.02), shadow);
        }
    }
}

/// One sample of the real signal that has this half of a spectrum.
static double sample_of(const double complex spectrum[BINS], int time)
{
    double complex step = cexp(I * turn * time / SIZE), sum = 0;
    for (int bin = BINS - 1; bin >= 0; bin--)
        sum = sum * step + spectrum[bin] * (bin == 0 || bin == BINS - 1 ? 1 : 2);
    return creal(sum) / SIZE;
}

/// By folding the real cepstrum.
static void find_minimum_phase(Direction* direction)
{
    double complex logarithm[BINS];
    for (int bin = 0; bin < BINS; bin++)
        logarithm[bin] = log(direction->magnitude[bin]);
    for (int time = 1; time < SIZE / 2; time++) {
        double cepstrum = sample_of(logarithm, time);
        for (int bin = 0; bin < BINS; bin++)
            direction->phase[bin] -= 2 * cepstrum * sin(turn * bin * time / SIZE);
    }
}

/// Solves the normal equations by Gauss-Jordan elimination, with each direction as a right side.
static void prepare_least_squares(void)
{
    double normal[CHANNELS][CHANNELS] = {{0}};
    for (Direction* d = directions; d < directions + count; d++) {
        for (int row = 0; row < CHANNELS; row++) {
            d->solver[row] = d->weight * d->shares[row];
            for (int column = 0; column < CHANNELS; column++)
                normal[row][column] += d->solver[row] * d->shares[column];
        }
    }
    for (int pivot = 0; pivot < CHANNELS; pivot++) {
        for (int row = 0; row < CHANNELS; row++) {
            double factor = (normal[row][pivot] - (row == pivot)) / normal[pivot][pivot];
            for (Direction* d = directions; d < directions + count; d++)
                d->solver[row] -= factor * d->solver[pivot];
            for (int column = 0; column < CHANNELS; column++)
                normal[row][column] -= factor * normal[pivot][column];
        }
    }
}

static void fit(double complex spectra[][BINS])
{
    for (int bin = 0; bin < BINS; bin++) {
        for (const Direction* d = directions; d < directions + count; d++) {
            double complex target = d->magnitude[bin] * cexp(I * d->phase[bin]);
            for (int channel = 0; channel < CHANNELS; channel++)
                spectra[channel][bin] += d->solver[channel] * target;
        }
    }
}

/// Each ear gets half of the power, as it does from a stereo pan. The end is tapered.
static void write_table(double complex spectra[][BINS], FILE* table)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        fputs("{", table);
        for (int tap = 0; tap < KEMAR_TAPS; tap++) {
            double inside = fmin((KEMAR_TAPS - tap) / 24.0, 1);
            double taper = 0.5 - 0.5 * cos(inside * turn / 2);
            fprintf(table, "%.7fF,", sample_of(spectra[channel], tap) * taper * sqrt(0.5));
        }
        fputs("},\n", table);
    }
}

int main(int argc, char** argv)
{
    int failure = 0;
    struct MYSOFA_HRTF* file = argc == 3 ? mysofa_load(argv[1], &failure) : NULL;
    if (!file || failure || file->N < SIZE || file->M > MOST_DIRECTIONS * 3 / 4) {
        fprintf(stderr, "fit: the responses could not be read (%d)\n", failure);
        return 1;
    }
    read_directions(file);
    mysofa_free(file);

    normalise();
    for (int i = 0; i < count; i++)
        find_minimum_phase(&directions[i]);
    prepare_least_squares();
    static double complex spectra[CHANNELS][BINS];
    fit(spectra);

    FILE* table = fopen(argv[2], "w");
    if (table)
        write_table(spectra, table);
    if (table && fclose(table) == 0)
        return 0;
    perror(argv[2]);
    return 1;
}
