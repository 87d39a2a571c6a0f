// The inner loops, at each width that this processor has, against plain arithmetic.
#include "measure.h"

#include "mixer/loops.h"
#include "support/test.h"

#include <math.h>

enum { COUNT = 208 };

static const Loops* loops;

static void fill_with_noise(float* samples, size_t count)
{
    static uint64_t seed = 1;
    for (size_t i = 0; i < count; i++)
        samples[i] = (float)random_below(&seed, 2001) / 1000 - 1;
}

static double line_at(double from, double to, int i)
{
    return from + (to - from) * (i + 1) / COUNT;
}

/// Resamples a cosine of `frequency` cycles an input frame, and returns how far the result strays
/// from that cosine times `gain`.
static double stray(const Resampler* resampler, double step, double frequency, double gain)
{
    static float input[COUNT * RESAMPLER_LONGEST_STEP + RESAMPLER_MOST_TAPS];
    uint64_t fixed = (uint64_t)(step * RESAMPLER_ONE);
    const Kernel* kernel = resampler_choose(resampler, fixed);
    for (int i = 0; i < (int)(COUNT * step) + kernel->taps; i++)
        input[i] = (float)cos(2 * M_PI * frequency * (i - kernel->history));
    float output[COUNT];
    loops->resample(kernel, input, 1U << 30, fixed, COUNT, output);

    double most = 0;
    for (int i = 0; i < COUNT; i++)
        most = fmax(most, fabs(output[i] - gain * cos(2 * M_PI * frequency * (0.25 + i * step))));
    return most;
}

TEST(at_every_step_low_tones_pass_and_those_that_would_alias_do_not)
{
    Resampler resampler;
    assert_true(resampler_init(&resampler));
    for (int i = 0; i <= 100; i++) {
        double step = RESAMPLER_LONGEST_STEP * pow(0.92, i);
        for (int part = 1; part <= 9; part++) {
            assert_between(stray(&resampler, step, 0.03 * part / fmax(step, 1), 1), 0, 5e-4);
            double too_high = (0.65 + 0.05 * part) / step;
            if (too_high < 0.5)
                assert_between(stray(&resampler, step, too_high, 0), 0, 5e-4);
        }
    }
    resampler_free(&resampler);
}

TEST(adding_and_delaying_move_in_lines)
{
    float signal[COUNT + 16], output[COUNT];
    fill_with_noise(signal, COUNT_OF(signal));
    Delay from = {signal, {0.1F, 0.2F, 0.3F, 0.4F}}, to = {signal + 9, {0, 0, 1, 0}};
    loops->delay(&from, &to, COUNT, output);
    loops->add(signal, 2, -1, COUNT, output);
    for (int i = 0; i < COUNT; i++) {
        const float* x = signal + i;
        double delayed = line_at(0.1 * x[0] + 0.2 * x[1] + 0.3 * x[2] + 0.4 * x[3], x[11], i);
        assert_near(output[i], delayed + line_at(2, -1, i) * x[0], 1e-5);
    }
}

TEST(spreading_adds_every_arrival_to_every_channel)
{
    Arrival arrivals[3];
    BusChannel channels[KEMAR_CHANNELS] = {0};
    fill_with_noise((float*)arrivals, sizeof arrivals / (sizeof(float)));
    loops->spread(arrivals, 2, COUNT, channels);
    loops->spread(arrivals + 2, 1, COUNT, channels);
    for (int channel = 0; channel < KEMAR_CHANNELS; channel++) {
        for (int i = 0; i < COUNT; i++) {
            double sum = 0;
            for (const Arrival* one = arrivals; one < arrivals + 3; one++)
                sum += one->signal[i] * line_at(one->from[channel], one->to[channel], i);
            assert_near(channels[channel][KEMAR_TAPS + i], sum, 1e-5);
        }
    }
}

TEST(convolution_is_the_sum_of_products)
{
    BusChannel channel;
    float filter[KEMAR_TAPS], output[COUNT] = {0};
    fill_with_noise(channel, COUNT_OF(channel));
    fill_with_noise(filter, KEMAR_TAPS);
    loops->convolve(channel, filter, COUNT, output);
    for (int i = 0; i < COUNT; i++) {
        double sum = 0;
        for (int tap = 0; tap < KEMAR_TAPS; tap++)
            sum += (double)filter[tap] * channel[KEMAR_TAPS + i - tap];
        assert_near(output[i], sum, 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_every_step_low_tones_pass_and_those_that_would_alias_do_not),
        cmocka_unit_test(adding_and_delaying_move_in_lines),
        cmocka_unit_test(spreading_adds_every_arrival_to_every_channel),
        cmocka_unit_test(convolution_is_the_sum_of_products),
    };
    loops = &loops_narrow;
    int failures = cmocka_run_group_tests_name("narrow", tests, NULL, NULL);
    loops = loops_get_wide();
    return failures + (loops ? cmocka_run_group_tests_name("wide", tests, NULL, NULL) : 0);
}
