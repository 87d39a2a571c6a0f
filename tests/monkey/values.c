// The monkey's arguments: mostly plausible ones, so that calls get somewhere, and some of the
// worst.
#include "monkey/monkey.h"

#include "base/pool.h"
#include "natiny/backend.h"
#include "support/test.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { KEPT = 24, LONGEST = 64, KEPT_STRINGS = 32 };

static struct {
    uint64_t seed;
    uint32_t malice;
    bool tame;
    uint64_t handles[MONKEY_KINDS][KEPT];
    uint32_t counts[MONKEY_KINDS];
    uint64_t insisted[MONKEY_KINDS];
    char strings[KEPT_STRINGS][200];
    uint32_t string_count;
} monkey;

void monkey_seed(uint64_t seed)
{
    memset(&monkey, 0, sizeof monkey);
    monkey.seed = seed;
}

void monkey_set_malice(uint32_t percent)
{
    monkey.malice = percent;
}

void monkey_set_tame(bool tame)
{
    monkey.tame = tame;
}

uint32_t monkey_below(uint32_t limit)
{
    return random_below(&monkey.seed, limit);
}

static bool is_malicious(void)
{
    return monkey_below(100) < monkey.malice;
}

bool monkey_omits(void)
{
    return is_malicious() && monkey_below(2);
}

float monkey_float(void)
{
    static const float worst[] = {NAN,    INFINITY, -INFINITY, FLT_MAX, -FLT_MAX,
                                  1e30F,  -1e19F,   3e9F,      -3e9F,   1e7F,
                                  1e-20F, 1e-42F,   -0.0F,     0,       -1};
    if (is_malicious())
        return worst[monkey_below(COUNT_OF(worst))];
    float unit = (float)(1 + monkey_below(16)) / 16;
    if (monkey.tame || monkey_below(2))
        return unit;
    return unit * (float)monkey_below(40) - (monkey_below(4) ? 0.0F : 10.0F);
}

double monkey_double(void)
{
    return is_malicious() ? 1e300 * monkey_float() : monkey_float();
}

/// What is huge is past every limit, since a size that is allowed but large only takes time.
int64_t monkey_integer(void)
{
    static const int64_t worst[] = {-1,      -2,        INT32_MAX, INT32_MIN,
                                    1 << 30, INT64_MAX, INT64_MIN, 0x7FFFFFF0};
    if (is_malicious())
        return worst[monkey_below(COUNT_OF(worst))];
    if (monkey.tame)
        return monkey_below(2 + monkey_below(2));
    return monkey_below(monkey_below(4) ? 8 : 350);
}

uint32_t monkey_length(void)
{
    if (monkey.tame)
        return 1 + monkey_below(4);
    return monkey_below(2) ? 3 * monkey_below(5) : monkey_below(LONGEST + 1);
}

int monkey_backend(void)
{
    int backend = (int)monkey_integer();
    bool real = backend != NATINY_BACKEND_NONE && natiny_backend_get_available(backend);
    return real ? NATINY_BACKEND_AUTO : backend;
}

// ---- Handles

static uint64_t pick_handle(uint32_t kind)
{
    uint32_t count = MIN(monkey.counts[kind], KEPT);
    return count ? monkey.handles[kind][monkey_below(count)] : 0;
}

static bool is_live(uint64_t handle)
{
    return handle && pool_find(pool_of_kind(handle_get_kind(handle)), handle);
}

static uint64_t pick_live_handle(uint32_t kind)
{
    uint64_t handle = 0;
    for (int i = 0; i < KEPT && !is_live(handle); i++)
        handle = pick_handle(kind);
    return handle;
}

uint64_t monkey_handle(int kind)
{
    if (monkey.insisted[kind])
        return monkey.insisted[kind];
    if (!is_malicious())
        return monkey.malice || monkey_below(4) ? pick_live_handle((uint32_t)kind) : 0;

    // A neighbour of a real handle may be one that the engine made for itself.
    const uint64_t worst[] = {0, pick_handle(monkey_below(MONKEY_KINDS)), random_next(&monkey.seed),
                              pick_handle((uint32_t)kind),
                              pick_handle((uint32_t)kind) + monkey_below(4)};
    return worst[monkey_below(COUNT_OF(worst))];
}

void monkey_keep(int kind, uint64_t handle)
{
    if (handle) {
        uint32_t count = monkey.counts[kind]++;
        monkey.handles[kind][count < KEPT ? count : monkey_below(KEPT)] = handle;
    }
}

void monkey_insist(int kind, uint64_t handle)
{
    monkey.insisted[kind] = handle;
}

// ---- Strings and arrays

const char* monkey_string(void)
{
    static const char* const usual[] = {
        "a",         "b",        "model",    "tint",     "tex0",       "weights[1]",
        "mtx_world", "bone",     "wave",     "rig.glb",  "tone.wav",   "actors.png",
        "plain.zip", "maps",     "folder",   "folder/a", "shader.nsl", "help",
        "console",   "entities", "textures", "objects",  "#ff8000",    "Two words\nand a line",
        "a##b",
    };
    static const char* const worst[] = {
        NULL,
        "",
        " ",
        "%s%n%d",
        "\xFF\xC0\x80\xED\xA0\x80\xF0",
        "a/",
        "a//b\\c",
        ".",
        "a[-1]",
        "weights[4294967297]",
        "\r\n\t\x01",
        "\"'",
        "e\xCC\x81\xCC\x81 \xD8\xB3\xD9\x84 \xE2\x80\xAE\xF0\x9F\x91\xA9",
    };
    static char long_text[5000];
    if (is_malicious())
        return monkey_below(8) ? worst[monkey_below(COUNT_OF(worst))]
                               : memset(long_text, 'w', sizeof long_text - 1);
    if (monkey.string_count && monkey_below(4) == 0)
        return monkey.strings[monkey_below(MIN(monkey.string_count, KEPT_STRINGS))];
    return usual[monkey_below(monkey_below(2) ? 3 : COUNT_OF(usual))];
}

const char* monkey_word(const char* const* words, uint32_t count)
{
    return is_malicious() || monkey_below(8) == 0 ? monkey_string() : words[monkey_below(count)];
}

void monkey_keep_string(const char* text)
{
    if (text && strlen(text) < sizeof *monkey.strings && !strpbrk(text, "/\\:."))
        memmove(monkey.strings[monkey.string_count++ % KEPT_STRINGS], text, strlen(text) + 1);
}

const void* monkey_numbers(void)
{
    static float numbers[4 * LONGEST];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = monkey_float();
    return monkey_below(3) ? numbers : NULL;
}

void* monkey_array(size_t count, size_t size)
{
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): an empty array is a case to try.
    return monkey_omits() ? NULL : calloc(count, size);
}

void monkey_free_array(void* array)
{
    free(array);
}

void monkey_fill_text(char* text, size_t capacity)
{
    const char* start = monkey_string();
    if (text && start)
        snprintf(text, capacity, "%s", start);
}
