// Streams of random numbers behind handles, and the distributions drawn from them.
#include "natiny/random.h"

#include "base/hooks.h"
#include "base/log.h"
#include "base/pool.h"
#include "kit/generator.h"
#include "platform/journal.h"

#include <math.h>
#include <string.h>

/// A saved state is this, whose number is the format's version, and the four words in hexadecimal.
static const char state_prefix[] = "random1:";
static const char hex_digits[] = "0123456789abcdef";

enum { PREFIX_LENGTH = sizeof state_prefix - 1, STATE_DIGITS = 64 };

typedef struct {
    Generator generator;
    char state[PREFIX_LENGTH + STATE_DIGITS + 1];
} Stream;

static Pool streams = {.kind = HANDLE_RANDOM};
static uint64_t seeds_taken; ///< From the run's seed, since the engine last shut down.

static void shut_down(void)
{
    POOL_EACH (Stream, stream, &streams)
        memory_free(stream);
    pool_free(&streams);
    seeds_taken = 0;
}

Generator generator_from_seed(int64_t seed)
{
    const uint64_t golden_step = 0x9e3779b97f4a7c15;
    hooks_set(HOOK_RANDOM, (Hooks){.shutdown = shut_down});
    uint64_t counter = (uint64_t)seed;
    if (seed == NATINY_RANDOM_UNSEEDED)
        counter = scramble_bits(journal_get_seed() + ++seeds_taken * golden_step);

    Generator generator;
    for (size_t i = 0; i < COUNT_OF(generator.words); i++)
        generator.words[i] = scramble_bits(counter += golden_step);
    return generator;
}

static Generator* get_generator(NatinyRandom handle, const char* function)
{
    Stream* stream = pool_get(&streams, handle, function, 1);
    return stream ? &stream->generator : NULL;
}

NatinyRandom natiny_random_create(int64_t seed)
{
    Generator generator = generator_from_seed(seed);
    Handle handle;
    Stream* stream = pool_create(&streams, sizeof *stream, &handle);
    if (!stream)
        return log_error(__func__, "out of memory");
    stream->generator = generator;
    return handle;
}

void natiny_random_destroy(NatinyRandom handle)
{
    Stream* stream = pool_get(&streams, handle, __func__, 1);
    pool_remove(&streams, handle);
    memory_free(stream);
}

void natiny_random_set_seed(NatinyRandom handle, int64_t seed)
{
    Generator* generator = get_generator(handle, __func__);
    if (generator)
        *generator = generator_from_seed(seed);
}

// ---- Distributions

double natiny_random_number(NatinyRandom handle, double low, double high)
{
    Generator* generator = get_generator(handle, __func__);
    if (!generator)
        return 0;
    if (!(low <= high && isfinite(high - low)))
        return log_error(__func__, "there are no numbers from %g to %g to pick from", low, high);
    double number = low + (high - low) * generator_unit(generator);
    return number < high ? number : low; // Rounding can carry it up to `high`.
}

/// From 0 to `most`. A draw that is too large is thrown away, since folding it in would be biased.
static uint64_t draw_up_to(Generator* generator, uint64_t most)
{
    uint64_t mask = most;
    for (int shift = 1; shift < 64; shift *= 2)
        mask |= mask >> shift;

    uint64_t drawn;
    do
        drawn = generator_next(generator) & mask;
    while (drawn > most);
    return drawn;
}

int64_t natiny_random_integer(NatinyRandom handle, int64_t low, int64_t high)
{
    Generator* generator = get_generator(handle, __func__);
    if (!generator)
        return 0;
    if (low > high)
        return log_error(__func__, "there are no numbers from %.0f to %.0f to pick from",
                         (double)low, (double)high);
    return (int64_t)((uint64_t)low + draw_up_to(generator, (uint64_t)high - (uint64_t)low));
}

bool natiny_random_chance(NatinyRandom handle, double probability)
{
    Generator* generator = get_generator(handle, __func__);
    return generator && generator_unit(generator) < probability;
}

/// The ratio of uniforms (Kinderman and Monahan, 1977). The logarithm, whose last bit depends on
/// the C library, only accepts or rejects, so the numbers themselves are the same everywhere.
double natiny_random_normal(NatinyRandom handle, double mean, double deviation)
{
    const double reach = 0.857763884960707; // The square root of 2 / e.
    Generator* generator = get_generator(handle, __func__);
    if (!generator)
        return 0;
    for (;;) {
        double u = 1 - generator_unit(generator);
        double x = (2 * generator_unit(generator) - 1) * reach / u;
        if (x * x <= -4 * log(u))
            return mean + deviation * x;
    }
}

int natiny_random_pick(NatinyRandom handle, const float* weights, uint32_t count)
{
    Generator* generator = get_generator(handle, __func__);
    if (!generator)
        return -1;
    double total = 0;
    int last = -1;
    for (uint32_t i = 0; weights && i < MIN(count, INT32_MAX); i++) {
        total += weights[i] >= 0 ? weights[i] : NAN;
        last = weights[i] > 0 ? (int)i : last;
    }
    if (last < 0 || !isfinite(total)) {
        log_error(__func__, "the weights must be finite and not negative, and one must be over 0");
        return -1;
    }

    double left = total * generator_unit(generator);
    for (int i = 0; i < last; i++) {
        left -= weights[i];
        if (left < 0)
            return i;
    }
    return last;
}

/// Fisher and Yates, as Durstenfeld gave it (1964).
void natiny_random_shuffle(NatinyRandom handle, void* items, uint32_t count, uint32_t size)
{
    Generator* generator = get_generator(handle, __func__);
    if (generator && count && !items)
        log_error(__func__, "the items are NULL");
    for (size_t left = generator && items ? count : 0; left > 1; left--) {
        uint8_t* last = (uint8_t*)items + (left - 1) * size;
        uint8_t* picked = (uint8_t*)items + (size_t)draw_up_to(generator, left - 1) * size;
        for (uint32_t i = 0; i < size; i++) {
            uint8_t kept = last[i];
            last[i] = picked[i];
            picked[i] = kept;
        }
    }
}

// ---- Saving

const char* natiny_random_get_state(NatinyRandom handle)
{
    Stream* stream = pool_get(&streams, handle, __func__, 1);
    if (!stream)
        return "";
    memcpy(stream->state, state_prefix, PREFIX_LENGTH);
    for (int i = 0; i < STATE_DIGITS; i++)
        stream->state[PREFIX_LENGTH + i] =
            hex_digits[stream->generator.words[i / 16] >> (60 - i % 16 * 4) & 15];
    return stream->state;
}

static bool parse_state(const char* text, Generator* generator)
{
    if (!text || strlen(text) != PREFIX_LENGTH + STATE_DIGITS ||
        strncmp(text, state_prefix, PREFIX_LENGTH) != 0)
        return false;
    bool any_set = false; // From all zeros the generator would give only zeros.
    for (int i = 0; i < STATE_DIGITS; i++) {
        const char* digit = strchr(hex_digits, text[PREFIX_LENGTH + i]);
        if (!digit)
            return false;
        generator->words[i / 16] = generator->words[i / 16] << 4 | (uint64_t)(digit - hex_digits);
        any_set |= digit != hex_digits;
    }
    return any_set;
}

bool natiny_random_set_state(NatinyRandom handle, const char* state)
{
    Generator* generator = get_generator(handle, __func__);
    Generator parsed = {0};
    if (!generator)
        return false;
    if (state && strncmp(state, "random", 6) == 0 && state[6] > '1' && state[6] <= '9')
        return log_error(__func__, "the state was saved by a newer Natiny");
    if (!parse_state(state, &parsed))
        return log_error(__func__, "the text is not a state that random_get_state gave");
    *generator = parsed;
    return true;
}
