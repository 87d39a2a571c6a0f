// Puts C's files, and so Lua's `io` library, on the engine's: they come from the server, and what
// is written lasts. The linker sends the calls here, which also leaves Emscripten's file system
// out.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "base/memory.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
FILE* __wrap_fopen(const char* path, const char* mode);
FILE* __wrap_tmpfile(void);
int __wrap_remove(const char* path);
int __wrap_rename(const char* from, const char* to);
// NOLINTEND(bugprone-reserved-identifier)

/// Each time that this fills, the whole file is stored.
enum { WRITE_BUFFER_BYTES = 256 << 10 };

typedef struct {
    Buffer contents;
    Buffer path;
    size_t position;
    bool appends;
    bool unsaved;
    char write_buffer[];
} Stream;

static int fail(int code)
{
    errno = code;
    return -1;
}

static int store(Stream* stream)
{
    Error error;
    stream->unsaved =
        !file_write(stream->path.data, stream->contents.data, stream->contents.size, &error);
    return stream->unsaved ? fail(EIO) : 0;
}

static ssize_t read_bytes(void* cookie, char* bytes, size_t size)
{
    Stream* stream = cookie;
    size = MIN(size, stream->contents.size - MIN(stream->position, stream->contents.size));
    if (size)
        memcpy(bytes, stream->contents.data + stream->position, size);
    stream->position += size;
    return (ssize_t)size;
}

static ssize_t write_bytes(void* cookie, const char* bytes, size_t size)
{
    Stream* stream = cookie;
    if (size == 0)
        return 0;
    if (stream->appends)
        stream->position = stream->contents.size;
    size_t end = stream->position + size;
    size_t more = end - MIN(end, stream->contents.size);
    char* added = buffer_extend(&stream->contents, more);
    if (!added)
        return fail(ENOMEM);
    memset(added, 0, more);
    memcpy(stream->contents.data + stream->position, bytes, size);
    stream->position = end;
    return store(stream) == 0 ? (ssize_t)size : -1;
}

static int seek(void* cookie, off_t* offset, int origin)
{
    Stream* stream = cookie;
    off_t start = origin == SEEK_END   ? stream->contents.size
                  : origin == SEEK_CUR ? stream->position
                                       : 0;
    if (*offset < -start || *offset > INT32_MAX - start)
        return fail(EINVAL);
    *offset += start;
    stream->position = (size_t)*offset;
    return 0;
}

static int close_stream(void* cookie)
{
    Stream* stream = cookie;
    int result = stream->unsaved ? store(stream) : 0;
    buffer_free(&stream->contents);
    buffer_free(&stream->path);
    memory_free(stream);
    return result;
}

FILE* __wrap_fopen(const char* path, const char* mode)
{
    Error error;
    bool writes = *mode != 'r' || strchr(mode, '+');
    bool reads = *mode != 'w' && file_get_kind(path) == FILE_REGULAR;
    Stream* stream = memory_zeroed(1, sizeof *stream + (writes ? WRITE_BUFFER_BYTES : 0));
    if (!stream)
        return NULL;
    buffer_print(&stream->path, path);
    stream->appends = *mode == 'a';

    FILE* file = NULL;
    if (!stream->path.failed && (reads ? file_read(path, &stream->contents, &error) : *mode != 'r'))
        file = fopencookie(stream, mode,
                           (cookie_io_functions_t){read_bytes, write_bytes, seek, close_stream});
    if (!file) {
        close_stream(stream);
        fail(reads ? EIO : ENOENT);
    } else if (writes) {
        stream->unsaved = !reads;
        setvbuf(file, stream->write_buffer, _IOFBF, WRITE_BUFFER_BYTES);
    }
    return file;
}

FILE* __wrap_tmpfile(void)
{
    fail(ENOSYS);
    return NULL;
}

int __wrap_remove(const char* path)
{
    Error error;
    if (file_get_kind(path) == FILE_MISSING)
        return fail(ENOENT);
    return file_remove(path, &error) ? 0 : fail(EIO);
}

int __wrap_rename(const char* from, const char* to)
{
    Error error;
    Buffer contents = {0};
    int result = file_read(from, &contents, &error) ? 0 : fail(ENOENT);
    if (result == 0 && strcmp(from, to) != 0 &&
        !(file_write(to, contents.data, contents.size, &error) && file_remove(from, &error)))
        result = fail(EIO);
    buffer_free(&contents);
    return result;
}
