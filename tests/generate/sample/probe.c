// Implements the sample API, and runs a script on its generated binding.
#include "sample_api.h"

#include "base/log.h"
#include "lua/binding.h"

#include <lualib.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const NatinyReading example = {1.5F, 2.5F, -3, 4000000000, 5};

static char recorded[1024];

PRINTF_LIKE(1, 2) static void record(const char* format, ...)
{
    size_t length = strlen(recorded);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(recorded + length, sizeof recorded - length, format, arguments);
    va_end(arguments);
}

const char* natiny_take_record(void)
{
    static char copy[sizeof recorded];
    memcpy(copy, recorded, sizeof copy);
    recorded[0] = '\0';
    return copy;
}

const char* natiny_take_error(void)
{
    static char copy[1024];
    snprintf(copy, sizeof copy, "%s", log_get_error());
    log_clear_error();
    return copy;
}

void natiny_probe_plain(NatinyProbe probe, float a, double b, int c, uint32_t d, bool e,
                        const char* f)
{
    record("%" PRIu64 " %g %.17g %d %" PRIu32 " %d %s", probe, a, b, c, d, e, f);
}

void natiny_probe_defaults(NatinyProbe probe, float a, float b, int c, uint32_t d, bool e,
                           const char* f)
{
    natiny_probe_plain(probe, a, b, c, d, e, f ? f : "NULL");
}

uint32_t natiny_probe_get_size(NatinyProbe probe)
{
    return probe ? (uint32_t)probe : log_error(__func__, "no probe");
}

const uint8_t* natiny_probe_get_data(NatinyProbe probe)
{
    return probe ? (const uint8_t*)"a\0bc" : NULL;
}

void natiny_probe_kinds(uint32_t character, const char* file, float angle, int api)
{
    record("%" PRIX32 " %s %.5f %d", character, file, angle, api);
}

void natiny_probe_bytes(const uint8_t* data, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        record("%02x", data[i]);
}

void natiny_probe_lists(const NatinyProbe* pair, const int32_t* values, uint32_t count, int last)
{
    int64_t weighted = 0;
    for (uint32_t i = 0; i < count; i++)
        weighted += (int64_t)values[i] * (i + 1);
    record("%" PRIu64 " %" PRIu64 " %" PRIu32 " %" PRId64 " %d", pair[0], pair[1], count, weighted,
           last);
}

void natiny_probe_set(const NatinyReading* reading)
{
    record("%g %g %d %" PRIu32 " %" PRIu64, reading->x, reading->y, reading->offset, reading->mask,
           reading->source);
}

void natiny_probe_tune(const NatinyTuning* tuning)
{
    record("%g %g", tuning->gain, tuning->pitch);
}

bool natiny_probe_spread(NatinyProbe probe, NatinyReading* reading)
{
    *reading = example;
    return probe != 0;
}

bool natiny_probe_table(NatinyProbe probe, NatinyReading* reading)
{
    return natiny_probe_spread(probe, reading);
}

void natiny_probe_outputs(int number, float* angle, int* twice)
{
    *angle = 3.14159265F;
    *twice = 2 * number;
}

NatinyProbe natiny_probe_optional(NatinyProbe probe)
{
    return probe;
}

NatinyProbe natiny_probe_create(uint32_t size)
{
    return size ? size : log_error(__func__, "100%% empty");
}

void natiny_probe_enter(NatinyProbe probe, uint32_t slot)
{
    record("(%" PRIu64 ",%" PRIu32, probe, slot);
}

void natiny_probe_leave(void)
{
    record(")");
}

int main(int argc, char** argv)
{
    lua_State* L = luaL_newstate();
    luaL_openlibs(L);
    luaL_requiref(L, "natiny", binding_open, false);
    bool failed = argc != 2 || luaL_dofile(L, argv[1]);
    if (failed)
        fprintf(stderr, "%s\n", argc == 2 ? lua_tostring(L, -1) : "name one script");
    lua_close(L);
    return failed;
}

NatinySpan natiny_span_shift(NatinySpan span, float by)
{
    return (NatinySpan){span.start + by, span.size};
}
