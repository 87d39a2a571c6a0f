// The functions of a Loops, in the vector extension of GCC and Clang. The file that includes this
// defines LANES, the type Lanes, the attribute TARGET, and these:
//
//   Lanes multiply_add(Lanes a, Lanes b, Lanes c)                 a * b + c
//   void store_sums(float* sums, Lanes, Lanes, Lanes, Lanes)      the sum of each one's lanes

#define INLINE TARGET __attribute__((always_inline)) static inline

enum { PARTS = BLOCK_MULTIPLE / LANES };

INLINE Lanes load(const float* samples)
{
    Lanes lanes;
    memcpy(&lanes, samples, sizeof lanes);
    return lanes;
}

INLINE void store(float* samples, Lanes lanes)
{
    memcpy(samples, &lanes, sizeof lanes);
}

INLINE Lanes repeat(float value)
{
    return value - (Lanes){0};
}

/// How far through a block the samples from `first` on are; 1 for the last.
INLINE Lanes progress_at(int first, int count)
{
    static const float steps[] = {1, 2, 3, 4, 5, 6, 7, 8};
    return (load(steps) + (float)first) * (1 / (float)count);
}

/// One output sample, still spread over the lanes, from a row of the kernel and the way to the
/// next.
INLINE Lanes interpolate(const float* input, const float* row, float onward, int taps)
{
    Lanes between = repeat(onward);
    Lanes sum = load(input) * multiply_add(between, load(row + taps), load(row));
#pragma GCC unroll 5
    for (int tap = LANES; tap < taps; tap += LANES) {
        Lanes weights = multiply_add(between, load(row + taps + tap), load(row + tap));
        sum = multiply_add(load(input + tap), weights, sum);
    }
    return sum;
}

INLINE void resample_with(Kernel kernel, int taps, const float* input, uint64_t position,
                          uint64_t step, int count, float* output)
{
    // On its own, this first loop is vectorised.
    uint32_t rows[LONGEST_BLOCK], fraction = (uint32_t)position;
    float onward[LONGEST_BLOCK];
    for (int i = 0; i < count; i++, fraction += (uint32_t)step) {
        rows[i] = (fraction >> 1 >> (31 - kernel.phase_bits)) * 2 * taps;
        onward[i] = (float)(int32_t)(fraction << kernel.phase_bits >> 1) * 0x1p-31F;
    }

    for (int first = 0; first < count; first += 4) {
        Lanes sums[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, position += step)
            sums[i] = interpolate(input + (position >> 32), kernel.rows + rows[first + i],
                                  onward[first + i], taps);
        store_sums(output + first, sums[0], sums[1], sums[2], sums[3]);
    }
}

TARGET static void resample(const Kernel* kernel, const float* input, uint32_t fraction,
                            uint64_t step, int count, float* output)
{
    // Nearly every voice uses one of the two narrowest sizes, so those get unrolled code.
    if (step == RESAMPLER_ONE && fraction == 0)
        memcpy(output, input + kernel->history, count * sizeof *output);
    else if (kernel->taps == 16)
        resample_with(*kernel, 16, input, fraction, step, count, output);
    else if (kernel->taps == 24)
        resample_with(*kernel, 24, input, fraction, step, count, output);
    else
        resample_with(*kernel, kernel->taps, input, fraction, step, count, output);
}

TARGET static void add(const float* signal, float from, float to, int count, float* channel)
{
    for (int i = 0; i < count && (from != 0 || to != 0); i += LANES) {
        Lanes gain = multiply_add(progress_at(i, count), repeat(to - from), repeat(from));
        store(channel + i, multiply_add(gain, load(signal + i), load(channel + i)));
    }
}

INLINE Lanes read_delay(const Delay* tap, int first)
{
    Lanes sum = tap->weights[0] * load(tap->oldest + first);
    for (int i = 1; i < 4; i++)
        sum = multiply_add(repeat(tap->weights[i]), load(tap->oldest + first + i), sum);
    return sum;
}

TARGET static void delay(const Delay* from, const Delay* to, int count, float* output)
{
    Delay old = *from, new = *to;
    for (int i = 0; i < count; i += LANES) {
        Lanes before = read_delay(&old, i), after = read_delay(&new, i);
        store(output + i, multiply_add(progress_at(i, count), after - before, before));
    }
}

TARGET static void spread(const Arrival* arrivals, int arrival_count, int count,
                          BusChannel* channels)
{
    for (int first = 0; first < count; first += LANES) {
        // A vector of each channel stays in a register while every arrival is added to it.
        Lanes sums[KEMAR_CHANNELS], progress = progress_at(first, count);
        for (int channel = 0; channel < KEMAR_CHANNELS; channel++)
            sums[channel] = load(channels[channel] + KEMAR_TAPS + first);

        for (const Arrival* arrival = arrivals; arrival < arrivals + arrival_count; arrival++) {
            Lanes signal = load(arrival->signal + first);
            Lanes late = signal * progress, early = signal - late;
#pragma GCC unroll 9
            for (int channel = 0; channel < KEMAR_CHANNELS; channel++) {
                Lanes sum = multiply_add(repeat(arrival->from[channel]), early, sums[channel]);
                sums[channel] = multiply_add(repeat(arrival->to[channel]), late, sum);
            }
        }
        for (int channel = 0; channel < KEMAR_CHANNELS; channel++)
            store(channels[channel] + KEMAR_TAPS + first, sums[channel]);
    }
}

TARGET static void convolve(const BusChannel channel, const float* filter, int count, float* output)
{
    // Odd and even taps have sums of their own, so that the processor need not wait on one.
    for (int first = 0; first < count; first += BLOCK_MULTIPLE) {
        const float* now = channel + KEMAR_TAPS + first;
        Lanes sums[2][PARTS] = {0};
        for (int tap = 0; tap < KEMAR_TAPS; tap += 2) {
#pragma GCC unroll 8
            for (int i = 0; i < 2 * PARTS; i++) {
                int odd = i / PARTS, part = i % PARTS;
                Lanes samples = load(now + part * LANES - tap - odd);
                sums[odd][part] = multiply_add(repeat(filter[tap + odd]), samples, sums[odd][part]);
            }
        }
        for (int part = 0; part < PARTS; part++) {
            float* place = output + first + part * LANES;
            store(place, load(place) + sums[0][part] + sums[1][part]);
        }
    }
}
