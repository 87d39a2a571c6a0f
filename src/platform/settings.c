// Reads and checks the environment variables.
#include "platform/settings.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_THREADS = 1024 };

static const char* read_text(const char* variable)
{
    const char* text = getenv(variable);
    return text && *text ? text : NULL;
}

/// Leaves `*on` alone if the variable is unset.
static bool read_switch(const char* variable, bool* on, Error* error)
{
    static const char* const words[] = {"0", "1", "false", "true", "off", "on", "no", "yes"};
    const char* text = read_text(variable);
    if (!text)
        return true;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *on = i % 2;
            return true;
        }
    }
    return error_set(error, "%s is \"%s\"; it must be 0 or 1", variable, text);
}

static bool read_count(const char* variable, int64_t least, int64_t most, int64_t* count,
                       Error* error)
{
    const char* text = read_text(variable);
    if (!text)
        return true;
    char* end;
    long long value = strtoll(text, &end, 10);
    if (*end || value < least || value > most)
        return error_set(error, "%s is \"%s\"; it must be a whole number from %lld to %lld",
                         variable, text, (long long)least, (long long)most);
    *count = value;
    return true;
}

static bool read_seconds(const char* variable, double* seconds, Error* error)
{
    const char* text = read_text(variable);
    if (!text)
        return true;
    char local[64]; // A game may have chosen a locale in which strtod wants a comma.
    bool whole = snprintf(local, sizeof local, "%s", text) < (int)sizeof local;
    char* point = strchr(local, '.');
    if (point)
        *point = *localeconv()->decimal_point;
    char* end;
    double value = strtod(local, &end);
    if (!whole || *end || !isfinite(value) || value <= 0)
        return error_set(error, "%s is \"%s\"; it must be a time in seconds, such as 0.0166667",
                         variable, text);
    *seconds = value;
    return true;
}

bool settings_read(Settings* settings, Error* error)
{
    *settings = (Settings){
        .backend = read_text("NATINY_BACKEND"),
        .screenshot = read_text("NATINY_SCREENSHOT"),
        .audio_out = read_text("NATINY_AUDIO_OUT"),
        .record = read_text("NATINY_RECORD"),
        .replay = read_text("NATINY_REPLAY"),
        .seed = -1,
        .vsync = true,
        .frames = -1,
    };
    int64_t threads = 0;
    bool valid = read_switch("NATINY_HEADLESS", &settings->headless, error);
    valid &= read_switch("NATINY_VSYNC", &settings->vsync, error);
    valid &= read_switch("NATINY_VALIDATE", &settings->validate, error);
    valid &= read_switch("NATINY_OPENGL_ES", &settings->opengl_es, error);
    valid &= read_count("NATINY_FRAMES", 0, INT32_MAX, &settings->frames, error);
    valid &= read_count("NATINY_THREADS", 1, MOST_THREADS, &threads, error);
    valid &= read_count("NATINY_SEED", 0, INT64_MAX, &settings->seed, error);
    valid &= read_seconds("NATINY_FIXED_DT", &settings->fixed_dt, error);
    settings->threads = (uint32_t)threads;
    return valid;
}

bool settings_override(const char* variable, const char* value)
{
#if defined(_WIN32)
    return _putenv_s(variable, value) == 0;
#else
    return setenv(variable, value, 1) == 0;
#endif
}
