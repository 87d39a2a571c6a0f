// Checked reading of JSON, on yyjson.
#include "sprites/reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH = 1024 };

bool reader_fail(Reader* reader, const char* format, ...)
{
    if (reader->failed)
        return false;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    reader->failed = true;
    return error_set(reader->error, "\"%s\"%s: %s", reader->path, reader->place, cause);
}

void reader_enter(Reader* reader, const char* kind, const char* name)
{
    snprintf(reader->place, sizeof reader->place, ", %s \"%.64s\"", kind, name);
}

void* reader_alloc(Reader* reader, Arena* arena, size_t count, size_t size)
{
    void* items =
        reader->failed || count > SIZE_MAX / size ? NULL : arena_alloc(arena, count * size);
    if (!items)
        reader_fail(reader, "out of memory");
    return items;
}

// ---- Parsing

static void* take(void* arena, size_t size)
{
    return arena_alloc(arena, size);
}

static void* take_more(void* arena, void* block, size_t old_size, size_t size)
{
    void* larger = arena_alloc(arena, size);
    return larger ? memcpy(larger, block, MIN(old_size, size)) : NULL;
}

static void leave(void* arena, void* block)
{
    (void)arena, (void)block;
}

static bool skip(const uint8_t** bytes, size_t* size, const char* start)
{
    size_t length = strlen(start);
    if (*size < length || memcmp(*bytes, start, length) != 0)
        return false;
    *bytes += length;
    *size -= length;
    return true;
}

Json* reader_parse(Reader* reader, const uint8_t* bytes, size_t size)
{
    skip(&bytes, &size, "\xef\xbb\xbf");
    if (skip(&bytes, &size, "\xff\xfe") || skip(&bytes, &size, "\xfe\xff"))
        reader_fail(reader, "UTF-16 is not supported; save the file as UTF-8");
    if (skip(&bytes, &size, "<"))
        reader_fail(reader, "XML is not supported; export the data as JSON");
    if (size == 0)
        reader_fail(reader, "the file is empty");
    if (reader->failed)
        return NULL;

    const yyjson_alc allocator = {take, take_more, leave, &reader->scratch};
    yyjson_read_err problem;
    yyjson_doc* document = yyjson_read_opts((char*)bytes, size, 0, &allocator, &problem);
    if (document && yyjson_is_obj(yyjson_doc_get_root(document)))
        return yyjson_doc_get_root(document);

    size_t line = 1;
    for (size_t i = 0; !document && i < MIN(problem.pos, size); i++)
        line += bytes[i] == '\n';
    if (document)
        reader_fail(reader, "the JSON is not an object");
    else if (problem.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION)
        reader_fail(reader, "out of memory");
    else
        reader_fail(reader, "line %zu is not valid JSON: %s", line, problem.msg);
    return NULL;
}

// ---- Members

Json* reader_member(Json* object, const char* key)
{
    Json* member = object ? yyjson_obj_get(object, key) : NULL;
    return yyjson_is_null(member) ? NULL : member;
}

bool reader_require(Reader* reader, Json* object, const char* key)
{
    return reader_member(object, key) || reader_fail(reader, "there is no \"%s\"", key);
}

static Json* find(Reader* reader, Json* object, const char* key, yyjson_type type)
{
    static const char* const names[] = {
        [YYJSON_TYPE_BOOL] = "true or false", [YYJSON_TYPE_NUM] = "a number",
        [YYJSON_TYPE_STR] = "a text",         [YYJSON_TYPE_ARR] = "an array",
        [YYJSON_TYPE_OBJ] = "an object",
    };
    if (object && !yyjson_is_obj(object))
        reader_fail(reader, "what should hold \"%s\" is not an object", key);
    Json* member = reader_member(object, key);
    if (member && yyjson_get_type(member) != type)
        reader_fail(reader, "\"%s\" is not %s", key, names[type]);
    return reader->failed ? NULL : member;
}

Json* reader_object(Reader* reader, Json* object, const char* key)
{
    return find(reader, object, key, YYJSON_TYPE_OBJ);
}

Json* reader_array(Reader* reader, Json* object, const char* key)
{
    return find(reader, object, key, YYJSON_TYPE_ARR);
}

bool reader_flag(Reader* reader, Json* object, const char* key, bool fallback)
{
    Json* member = find(reader, object, key, YYJSON_TYPE_BOOL);
    return member ? yyjson_get_bool(member) : fallback;
}

float reader_number(Reader* reader, Json* object, const char* key, float fallback)
{
    Json* member = find(reader, object, key, YYJSON_TYPE_NUM);
    double number = member ? yyjson_get_num(member) : fallback;
    if (!member || fabs(number) <= READER_LARGEST)
        return (float)number;
    reader_fail(reader, "\"%s\" is %g, which is beyond the limit of %d", key, number,
                READER_LARGEST);
    return fallback;
}

int32_t reader_whole(Reader* reader, Json* object, const char* key, int32_t low, int32_t high)
{
    Json* member = find(reader, object, key, YYJSON_TYPE_NUM);
    double number = yyjson_get_num(member);
    if (number >= low && number <= high && number == floor(number))
        return (int32_t)number;
    if (reader_require(reader, object, key))
        reader_fail(reader, "\"%s\" is %g; it must be a whole number from %d to %d", key, number,
                    (int)low, (int)high);
    return low;
}

const char* reader_peek(Reader* reader, Json* object, const char* key)
{
    Json* member = find(reader, object, key, YYJSON_TYPE_STR);
    return member ? yyjson_get_str(member) : "";
}

const char* reader_keep(Reader* reader, const char* text)
{
    size_t size = strlen(text) + 1;
    char* copy = *text ? reader_alloc(reader, reader->kept, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

int reader_choice(Reader* reader, Json* object, const char* key, const char* feature,
                  const char* const* choices)
{
    const char* text = reader_peek(reader, object, key);
    for (int i = 0; choices[i]; i++)
        if (!*text || strcmp(text, choices[i]) == 0)
            return i;
    return reader_fail(reader, "the %s \"%.64s\" is not supported%s%s%s", feature, text,
                       choices[1] ? "" : "; it must be \"", choices[1] ? "" : choices[0],
                       choices[1] ? "" : "\"");
}

const char* reader_locate(Reader* reader, const char* name)
{
    bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    size_t folder = absolute || !*name ? 0 : strlen(reader->path);
    while (folder > 0 && reader->path[folder - 1] != '/' && reader->path[folder - 1] != '\\')
        folder--;

    size_t size = folder + strlen(name) + 1;
    if (size > LONGEST_PATH)
        reader_fail(reader, "a path has more than %d bytes", LONGEST_PATH - 1);
    char* path = *name ? reader_alloc(reader, reader->kept, size, 1) : NULL;
    if (!path)
        return "";
    memcpy(path + folder, name, size - folder);
    return memcpy(path, reader->path, folder);
}
