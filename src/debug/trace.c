// Traces, in the JSON of Chromium's "Trace Event Format", which Perfetto opens.
#include "debug/profile.h"

#include "base/array.h"
#include "base/log.h"
#include "base/utf8.h"
#include "natiny/debug.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SPANS = 1000000 };

typedef struct {
    uint32_t entry;
    uint64_t start, end; ///< In nanoseconds since the trace began.
} Span;

static struct {
    double start_time;
    ARRAY(Span) spans;
    bool cut_short;
} trace;

static uint64_t to_nanoseconds(double time)
{
    return (uint64_t)(MAX(time - trace.start_time, 0) * 1e9);
}

void trace_add(uint32_t entry, double start, double end)
{
    Span span = {entry, to_nanoseconds(start), to_nanoseconds(end)};
    trace.cut_short |= trace.spans.count == MOST_SPANS || !array_push(&trace.spans, span);
}

void trace_start(void)
{
    trace.spans.count = 0;
    trace.cut_short = false;
    trace.start_time = clock_now();
    profile_set_user(PROFILE_FOR_TRACE, true);
}

/// Writes text as ASCII for a JSON string, whatever bytes it has.
static void write_escaped(Buffer* json, const char* text)
{
    for (const char* end = text + strlen(text); text < end;) {
        uint32_t c = utf8_next(&text, end);
        if (c >= 0x10000)
            buffer_printf(json, "\\u%04x\\u%04x", 0xD7C0 + (c >> 10), 0xDC00 + (c & 0x3FF));
        else if (c < ' ' || c > '~' || c == '"' || c == '\\')
            buffer_printf(json, "\\u%04x", c);
        else
            buffer_append(json, &(char){(char)c}, 1);
    }
}

/// In microseconds, and not with %f, which follows the locale.
static void write_time(Buffer* json, const char* key, uint64_t nanoseconds)
{
    buffer_printf(json, ",\"%s\":%" PRIu64 ".%03u", key, nanoseconds / 1000,
                  (unsigned)(nanoseconds % 1000));
}

/// Zones get a track of their own, since one may reach across phases and frames.
static void write_trace(Buffer* json)
{
    buffer_print(json, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
                       "{\"ph\":\"M\",\"pid\":1,\"tid\":1,\"name\":\"thread_name\",\"args\":{"
                       "\"name\":\"engine\"}},\n"
                       "{\"ph\":\"M\",\"pid\":1,\"tid\":2,\"name\":\"thread_name\",\"args\":{"
                       "\"name\":\"zones\"}}");
    for (size_t i = trace.spans.count; i-- > 0;) { // So that each comes before those within it.
        const Span* span = &trace.spans.items[i];
        const ProfileEntry* entry = profile_get_entry(span->entry);
        buffer_printf(json, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d", entry->is_zone ? 2 : 1);
        write_time(json, "ts", span->start);
        write_time(json, "dur", span->end - span->start);
        buffer_print(json, ",\"name\":\"");
        write_escaped(json, entry->name);
        buffer_print(json, "\"}");
    }
    buffer_print(json, "\n]}\n");
}

void trace_discard(void)
{
    array_free(&trace.spans);
    profile_set_user(PROFILE_FOR_TRACE, false);
}

bool natiny_debug_trace_end(const char* path)
{
    if (!path)
        return log_error(__func__, "the path is NULL");
    if (!profile_has_user(PROFILE_FOR_TRACE))
        return log_error(__func__, "nothing is being traced; call natiny_debug_trace_begin first");

    Buffer json = {0};
    Error error;
    write_trace(&json);
    bool written =
        json.failed ? error_out_of_memory(&error) : file_write(path, json.data, json.size, &error);
    buffer_free(&json);
    if (!written) // The trace goes on, so that another path can be tried.
        return log_error(__func__, "%s", error.message);
    if (trace.cut_short)
        log_warning(__func__, "only the first %zu spans had room", trace.spans.count);
    trace_discard();
    return true;
}
