// The byte buffer.
#include "base/buffer.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

char* buffer_extend(Buffer* buffer, size_t size)
{
    if (!buffer->failed && size >= buffer->capacity - buffer->size)
        buffer->failed =
            !array_grow((void*)&buffer->data, &buffer->capacity, buffer->size + 1, size, 1);
    if (buffer->failed)
        return NULL;

    char* added = buffer->data + buffer->size;
    buffer->size += size;
    added[size] = '\0';
    return added;
}

void buffer_append(Buffer* buffer, const void* bytes, size_t size)
{
    char* added = buffer_extend(buffer, size);
    if (added && size)
        memcpy(added, bytes, size);
}

void buffer_print(Buffer* buffer, const char* text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer* buffer, const char* format, va_list arguments)
{
    char small[256]; // Most pieces fit, and are then formatted only once.
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, arguments);
    char* added = length >= 0 ? buffer_extend(buffer, (size_t)length) : NULL;
    if (added && (size_t)length < sizeof small)
        memcpy(added, small, (size_t)length);
    else if (added)
        vsnprintf(added, (size_t)length + 1, format, again);
    va_end(again);
}

void buffer_printf(Buffer* buffer, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char* buffer_text(const Buffer* buffer)
{
    return buffer->data ? buffer->data : "";
}

void buffer_shorten(Buffer* buffer, size_t size)
{
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = '\0';
}

void buffer_clear(Buffer* buffer)
{
    buffer_shorten(buffer, 0);
    buffer->failed = false;
}

void buffer_free(Buffer* buffer)
{
    memory_free(buffer->data);
    *buffer = (Buffer){0};
}
