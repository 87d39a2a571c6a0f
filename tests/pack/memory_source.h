// A buffer as the source of an archive's bytes.
#pragma once

#include "pack/archive.h"

#include <string.h>

static inline bool read_from_buffer(void* userdata, uint64_t position, void* bytes, size_t size,
                                    Error* error)
{
    const Buffer* buffer = userdata;
    if (position > buffer->size || size > buffer->size - position)
        return error_set(error, "it has become shorter");
    memcpy(bytes, buffer_text(buffer) + position, size);
    return true;
}

static inline ArchiveSource source_of(Buffer* buffer)
{
    return (ArchiveSource){read_from_buffer, buffer};
}
