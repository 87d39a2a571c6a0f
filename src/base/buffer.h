// Builds text or binary data piece by piece. A zeroed Buffer is empty.
#pragma once

#include "base/base.h"

#include <stdarg.h>

typedef struct {
    char* data; ///< NULL until the first append; after it, always followed by a zero byte.
    size_t size;
    size_t capacity;
    bool failed; ///< Memory ran out. Later appends do nothing, so check once, at the end.
} Buffer;

/// Lengthens the buffer and returns the new bytes for the caller to fill, or NULL.
char* buffer_extend(Buffer* buffer, size_t size);

void buffer_append(Buffer* buffer, const void* bytes, size_t size);
void buffer_print(Buffer* buffer, const char* text);
void buffer_printf(Buffer* buffer, const char* format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer* buffer, const char* format, va_list arguments) PRINTF_LIKE(2, 0);

/// Returns the contents as a C string, which is empty rather than NULL.
const char* buffer_text(const Buffer* buffer);

/// Keeps the first `size` bytes, which it must have.
void buffer_shorten(Buffer* buffer, size_t size);

/// Empties the buffer and forgets a failure, keeping its memory.
void buffer_clear(Buffer* buffer);

void buffer_free(Buffer* buffer);
