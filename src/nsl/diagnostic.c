// Error messages: their place in the source, the line with a caret, and suggestions for typos.
#include "nsl/compiler.h"

#include "base/spelling.h"

#include <string.h>

enum { EXCERPT_REACH = 100 }; // Bytes of a long line shown on either side of the caret.

typedef struct {
    const File* file;
    const char* at;
    const char* line_start;
    uint32_t line;
} Position;

static bool is_continuation_byte(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static Position locate(const Compiler* compiler, Location where)
{
    const File* file = compiler->files;
    while (file->start > where)
        file = file->older;

    Position position = {file, file->text + MIN(where - file->start, file->size), file->text, 1};
    for (const char* at = file->text; at < position.at; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            position.line++;
            position.line_start = at + 1;
        }
    }
    return position;
}

uint32_t nsl_line_of(const Compiler* compiler, Location where)
{
    return locate(compiler, where).line;
}

static uint32_t column_of(Position position)
{
    uint32_t column = 1;
    for (const char* at = position.line_start; at < position.at; at++)
        column += !is_continuation_byte(*at);
    return column;
}

static void print_excerpt(Buffer* out, Position position)
{
    const char* first = position.at - MIN(position.at - position.line_start, EXCERPT_REACH);
    while (first < position.at && is_continuation_byte(*first))
        first++;
    const char* last = position.at + MIN(strcspn(position.at, "\r\n"), EXCERPT_REACH);
    while (last > position.at && is_continuation_byte(*last))
        last--;

    for (const char* at = first; at < last; at++) {
        bool is_control = ((uint8_t)*at < ' ' && *at != '\t') || *at == 0x7F;
        buffer_append(out, is_control ? "?" : at, 1);
    }
    buffer_print(out, "\n");
    for (const char* at = first; at < position.at; at++) {
        if (!is_continuation_byte(*at))
            buffer_print(out, *at == '\t' ? "\t" : " ");
    }
    buffer_print(out, "^\n");
}

void nsl_fail(Compiler* compiler, Location where, const char* format, ...)
{
    Buffer* out = compiler->diagnostics;
    Position position = locate(compiler, where);
    buffer_printf(out, "%s:%u:%u: error: ", position.file->name, position.line,
                  column_of(position));

    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(out, format, arguments);
    va_end(arguments);

    buffer_print(out, "\n");
    print_excerpt(out, position);
    longjmp(*compiler->failure, 1);
}

void nsl_fail_out_of_memory(Compiler* compiler)
{
    buffer_printf(compiler->diagnostics, "%s: error: out of memory\n", compiler->source->name);
    longjmp(*compiler->failure, 1);
}

void nsl_enter(Compiler* compiler, Location where)
{
    if (++compiler->nesting > MAX_NESTING)
        nsl_fail(compiler, where, "this is nested more than %d levels deep", MAX_NESTING);
}

const char* nsl_format(Compiler* compiler, const char* format, ...)
{
    Buffer* text = &compiler->scratch;
    buffer_clear(text);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(text, format, arguments);
    va_end(arguments);
    if (text->failed)
        nsl_fail_out_of_memory(compiler);
    return nsl_copy(compiler, text->data, text->size);
}

void nsl_suggest(Suggestion* suggestion, const char* candidate)
{
    size_t wrong_length = strlen(suggestion->wrong);
    size_t length = strlen(candidate);
    size_t longer = MAX(wrong_length, length);
    size_t allowed = MIN(longer / 3, 3);
    if (longer > SPELLING_LONGEST || longer - MIN(wrong_length, length) > allowed)
        return;

    uint32_t distance = spelling_distance(suggestion->wrong, candidate);
    if (distance > allowed)
        return;
    if (!suggestion->best || distance < suggestion->distance ||
        (distance == suggestion->distance && strcmp(candidate, suggestion->best) < 0)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char* nsl_suggestion_text(Compiler* compiler, const Suggestion* suggestion)
{
    return suggestion->best ? nsl_format(compiler, "; did you mean '%s'?", suggestion->best) : "";
}
