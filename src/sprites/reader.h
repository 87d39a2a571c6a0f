// Checked reading of JSON into an arena.
//
// The first failure sticks: later steps do no harm and give their fallbacks, so callers look at
// `failed` only where they are about to trust a value. A member that is null counts as absent.
#pragma once

#include "base/arena.h"
#include "base/error.h"

#include <yyjson.h>

typedef yyjson_val Json;

/// No number that is read is larger, so that sums of them fit an int32_t.
enum { READER_LARGEST = 100000000 };

typedef struct {
    Arena* kept;   ///< For the result.
    Arena scratch; ///< For the JSON. The caller frees it.
    Error* error;
    bool failed;
    const char* path; ///< Of the file that is being read.
    char place[96];   ///< Within it, for messages; or empty.
} Reader;

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have them.
/// Visits the items of an array, which may be NULL, until a failure.
#define READER_EACH(reader, item, array)                                   \
    for (yyjson_arr_iter item##_iterator = yyjson_arr_iter_with(array);    \
         !(reader)->failed && yyjson_arr_iter_has_next(&item##_iterator);) \
        for (Json* item = yyjson_arr_iter_next(&item##_iterator); item; item = NULL)
// NOLINTEND(bugprone-macro-parentheses)

/// Keeps the file, the place and the cause, unless there already is a failure. Returns false.
bool reader_fail(Reader* reader, const char* format, ...) PRINTF_LIKE(2, 3);

/// Sets the place to a kind of thing and its name, as in `layer "Sky"`.
void reader_enter(Reader* reader, const char* kind, const char* name);

/// Returns zeroed items in `arena`, or NULL after any failure.
void* reader_alloc(Reader* reader, Arena* arena, size_t count, size_t size);

/// Returns the object that a file holds, or NULL.
Json* reader_parse(Reader* reader, const uint8_t* bytes, size_t size);

/// Returns a member of any type, or NULL.
Json* reader_member(Json* object, const char* key);

/// Fails unless the member is there.
bool reader_require(Reader* reader, Json* object, const char* key);

/// These two give NULL for a member that is absent.
Json* reader_object(Reader* reader, Json* object, const char* key);
Json* reader_array(Reader* reader, Json* object, const char* key);

bool reader_flag(Reader* reader, Json* object, const char* key, bool fallback);
float reader_number(Reader* reader, Json* object, const char* key, float fallback);

/// Reads a whole number from `low` to `high`. One that is absent counts as 0; a failure gives
/// `low`.
int32_t reader_whole(Reader* reader, Json* object, const char* key, int32_t low, int32_t high);

/// Returns a text that lasts as long as the JSON, or "".
const char* reader_peek(Reader* reader, Json* object, const char* key);

/// Returns a kept copy of a text, which is "" after any failure.
const char* reader_keep(Reader* reader, const char* text);

/// Returns the place of a text among `choices`, which end with NULL, or 0 if it is absent or empty.
/// Any other is refused as a `feature` that is not supported.
int reader_choice(Reader* reader, Json* object, const char* key, const char* feature,
                  const char* const* choices);

/// Returns the kept path of a file that the one being read refers to; "" stays "".
const char* reader_locate(Reader* reader, const char* name);
