// The lines, words and numbers of OBJ and MTL text.
#pragma once

#include "base/base.h"

typedef struct {
    const char* start;
    const char* end;
} Words;

static inline size_t words_length(Words words)
{
    return (size_t)(words.end - words.start);
}

/// Takes the first line off `text`, with those that backslashes join to it. Adds them to `number`.
Words words_take_line(Words* text, size_t* number);

/// Takes the first word off a line. It is empty at the end of the line or at a comment.
Words words_take(Words* line);

/// Returns a line without the space around it, for a name, which may hold spaces and #.
Words words_trim(Words line);

/// Compares with a word in lower case, ignoring the case of ASCII letters.
bool words_equal(Words word, const char* lower);

/// Reads a whole word as a number, in any locale. A comma may stand for the point. The spellings
/// that C libraries give NaN and infinity are read as NaN.
bool words_to_number(Words word, float* number);
