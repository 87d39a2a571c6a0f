// Finds and reads files, with SDL.
#include "platform/file.h"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

#include <string.h>

/// How much to read at a time past a file's stated size. Those under /proc all state 0.
enum { EXTRA_READ_SIZE = 4096 };

/// SDL's messages read "what it tried: the system's reason". Ours say the first part themselves.
static const char* system_reason(void)
{
    const char* message = SDL_GetError();
    const char* colon = strrchr(message, ':');
    return colon && colon[1] == ' ' ? colon + 2 : message;
}

FileKind file_get_kind(const char* path)
{
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info))
        return FILE_MISSING;
    return info.type == SDL_PATHTYPE_FILE        ? FILE_REGULAR
           : info.type == SDL_PATHTYPE_DIRECTORY ? FILE_FOLDER
                                                 : FILE_SPECIAL;
}

static void shorten(Buffer* buffer, size_t size)
{
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = '\0';
}

static bool read_stream(SDL_IOStream* stream, uint64_t stated_size, Buffer* contents, Error* error)
{
    size_t start = contents->size;
    // Asking for one byte more than there should be finds the end with a single allocation.
    for (uint64_t wanted = stated_size + 1;; wanted = EXTRA_READ_SIZE) {
        if (MAX(stated_size, contents->size - start) > FILE_MAX_SIZE)
            return error_set(error, "it is 4 GiB or larger");
        char* space = wanted <= SIZE_MAX ? buffer_extend(contents, (size_t)wanted) : NULL;
        if (!space)
            return error_out_of_memory(error);

        size_t got = SDL_ReadIO(stream, space, (size_t)wanted);
        shorten(contents, contents->size - (size_t)wanted + got);
        if (got < wanted)
            break;
    }
    // SDL tells an error from the end only on a read that gives nothing.
    char extra;
    if (SDL_ReadIO(stream, &extra, 1) != 0)
        return error_set(error, "it changed while it was being read");
    return SDL_GetIOStatus(stream) == SDL_IO_STATUS_EOF || error_set(error, "%s", system_reason());
}

static bool read_regular(const char* path, Buffer* contents, Error* error)
{
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info))
        return error_set(error, "%s", system_reason());
    if (info.type == SDL_PATHTYPE_DIRECTORY)
        return error_set(error, "it is a folder");
    if (info.type != SDL_PATHTYPE_FILE) // Opening a pipe may block, and a device may never end.
        return error_set(error, "it is not a regular file");

    SDL_IOStream* stream = SDL_IOFromFile(path, "rb");
    if (!stream)
        return error_set(error, "%s", system_reason());
    bool read = read_stream(stream, info.size, contents, error);
    SDL_CloseIO(stream);
    return read;
}

bool file_read(const char* path, Buffer* contents, Error* error)
{
    size_t start = contents->size;
    if (read_regular(path, contents, error))
        return true;
    shorten(contents, start);
    return error_set(error, "cannot read \"%s\": %s", path, error->message);
}

bool file_get_program_folder(Buffer* folder, Error* error)
{
    const char* path = SDL_GetBasePath();
    if (!path)
        return error_set(error, "cannot find the program's folder: %s", system_reason());
    buffer_print(folder, path);
    return !folder->failed || error_out_of_memory(error);
}

bool file_get_working_folder(Buffer* folder, Error* error)
{
    char* path = SDL_GetCurrentDirectory();
    if (!path)
        return error_set(error, "cannot find the working directory: %s", system_reason());
    buffer_print(folder, path);
    SDL_free(path);
    return !folder->failed || error_out_of_memory(error);
}

bool file_is_absolute(const char* path)
{
#if defined(_WIN32)
    if (path[0] == '\\' || (SDL_isalpha(path[0]) && path[1] == ':'))
        return true;
#endif
    return path[0] == '/';
}

bool file_names_ignore_case(void)
{
#if defined(_WIN32) || defined(__APPLE__)
    return true;
#else
    return false;
#endif
}

typedef struct {
    Buffer wanted;
    Buffer found;
} Search;

static SDL_EnumerationResult compare_entry(void* userdata, const char* folder, const char* entry)
{
    (void)folder;
    Search* search = userdata;
    bool exact = strcmp(entry, buffer_text(&search->wanted)) == 0;
    if (exact || SDL_strcasecmp(entry, buffer_text(&search->wanted)) == 0) {
        shorten(&search->found, 0);
        buffer_print(&search->found, entry);
    }
    return exact ? SDL_ENUM_SUCCESS : SDL_ENUM_CONTINUE;
}

bool file_find_spelling(const char* folder, const char* name, Buffer* spelling)
{
    Search search = {0};
    Buffer path = {0};
    buffer_print(&path, folder);
    size_t name_start = path.size + 1;

    bool found = *name;
    while (found && *name) {
        size_t length = strcspn(name, "/");
        shorten(&search.wanted, 0);
        shorten(&search.found, 0);
        buffer_append(&search.wanted, name, length);
        name += length + (name[length] == '/');

        buffer_print(&path, "/");
        SDL_EnumerateDirectory(buffer_text(&path), compare_entry, &search);
        buffer_print(&path, buffer_text(&search.found));
        found = search.found.size > 0 && !path.failed;
    }
    if (found)
        buffer_print(spelling, path.data + name_start);
    spelling->failed |= path.failed || search.wanted.failed || search.found.failed;

    buffer_free(&search.wanted);
    buffer_free(&search.found);
    buffer_free(&path);
    return found && !spelling->failed;
}
