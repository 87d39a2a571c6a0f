// Finds and reads files, with SDL.
#include "platform/file.h"

#include "base/memory.h"
#include "platform/app_files.h"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// How much to read at a time past a file's stated size. Those under /proc all state 0.
enum { EXTRA_READ_SIZE = 4096 };

#if defined(_WIN32)
enum { SEPARATOR = '\\' };
#else
enum { SEPARATOR = '/' };
#endif

/// SDL's messages read "what it tried: the system's reason". Ours say the first part themselves.
static const char* system_reason(void)
{
    const char* message = SDL_GetError();
    const char* colon = strrchr(message, ':');
    return colon && colon[1] == ' ' ? colon + 2 : message;
}

FileKind file_get_kind(const char* path)
{
    uint64_t size;
    return file_get_size(path, &size);
}

FileKind file_get_size(const char* path, uint64_t* size)
{
    SDL_PathInfo info;
    *size = 0;
    app_files_get_home(); // It decides where a relative path starts.
    if (!SDL_GetPathInfo(path, &info))
        return app_files_find(path, size) ? FILE_REGULAR : FILE_MISSING;
    *size = info.size;
    return info.type == SDL_PATHTYPE_FILE        ? FILE_REGULAR
           : info.type == SDL_PATHTYPE_DIRECTORY ? FILE_FOLDER
                                                 : FILE_SPECIAL;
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
        buffer_shorten(contents, contents->size - (size_t)wanted + got);
        if (got < wanted)
            break;
    }
    // SDL tells an error from the end only on a read that gives nothing.
    char extra;
    if (SDL_ReadIO(stream, &extra, 1) != 0)
        return error_set(error, "it changed while it was being read");
    return SDL_GetIOStatus(stream) == SDL_IO_STATUS_EOF || error_set(error, "%s", system_reason());
}

static SDL_IOStream* open_regular(const char* path, uint64_t* size, Error* error)
{
    FileKind kind = file_get_size(path, size);
    // Opening a pipe may block, and a device may never end.
    SDL_IOStream* stream = kind == FILE_REGULAR ? SDL_IOFromFile(path, "rb") : NULL;
    if (!stream && kind == FILE_REGULAR)
        stream = app_files_open(path);
    if (!stream)
        error_set(error, "%s",
                  kind == FILE_FOLDER    ? "it is a folder"
                  : kind == FILE_SPECIAL ? "it is not a regular file"
                                         : system_reason());
    return stream;
}

bool file_read(const char* path, Buffer* contents, Error* error)
{
    size_t start = contents->size;
    uint64_t size;
    SDL_IOStream* stream = open_regular(path, &size, error);
    bool read = stream && read_stream(stream, size, contents, error);
    if (stream)
        SDL_CloseIO(stream);
    if (read)
        return true;
    buffer_shorten(contents, start);
    return error_set(error, "cannot read \"%s\": %s", path, error->message);
}

bool file_try(void (*work)(void* userdata), void* userdata)
{
    work(userdata);
    return true;
}

struct FileReader {
    SDL_IOStream* stream;
    char path[];
};

FileReader* file_open(const char* path, uint64_t* size, Error* error)
{
    FileReader* reader = memory_alloc(sizeof *reader + strlen(path) + 1);
    if (!reader) {
        error_out_of_memory(error);
        return NULL;
    }
    memcpy(reader->path, path, strlen(path) + 1);
    reader->stream = open_regular(path, size, error);
    if (reader->stream)
        return reader;
    memory_free(reader);
    error_set(error, "cannot read \"%s\": %s", path, error->message);
    return NULL;
}

bool file_read_at(FileReader* reader, uint64_t position, void* bytes, size_t size, Error* error)
{
    bool sought = SDL_SeekIO(reader->stream, (Sint64)position, SDL_IO_SEEK_SET) >= 0;
    if (sought && SDL_ReadIO(reader->stream, bytes, size) == size)
        return true;
    char extra;
    bool ended = sought && SDL_ReadIO(reader->stream, &extra, 1) == 0 &&
                 SDL_GetIOStatus(reader->stream) == SDL_IO_STATUS_EOF;
    return error_set(error, "cannot read \"%s\": %s", reader->path,
                     ended ? "it has become shorter" : system_reason());
}

void file_close(FileReader* reader)
{
    if (reader)
        SDL_CloseIO(reader->stream);
    memory_free(reader);
}

/// Like SDL's function, with an app's own files after those on the disk.
static bool enumerate(const char* folder, SDL_EnumerateDirectoryCallback visit, void* userdata)
{
    bool in_app = app_files_get_home();
    if (!SDL_EnumerateDirectory(folder, visit, userdata))
        return false;
    size_t cursor = 0;
    for (const char* name; in_app && (name = app_files_next(folder, &cursor));) {
        char path[2 * FILENAME_MAX];
        SDL_snprintf(path, sizeof path, "%s/%s", folder, name);
        if (!SDL_GetPathInfo(path, NULL) && visit(userdata, folder, name) != SDL_ENUM_CONTINUE)
            break;
    }
    return true;
}

static SDL_EnumerationResult append_entry(void* names, const char* folder, const char* entry)
{
    (void)folder;
    buffer_append(names, entry, strlen(entry) + 1);
    return SDL_ENUM_CONTINUE;
}

bool file_list(const char* folder, Buffer* names, Error* error)
{
    if (!enumerate(folder, append_entry, names))
        return error_set(error, "cannot list \"%s\": %s", folder, system_reason());
    return !names->failed || error_out_of_memory(error);
}

bool file_remove(const char* path, Error* error)
{
    return SDL_RemovePath(path) ||
           error_set(error, "cannot remove \"%s\": %s", path, system_reason());
}

void file_use_slashes(Buffer* path, size_t start)
{
    for (size_t i = start; i < path->size; i++)
        if (path->data[i] == SEPARATOR)
            path->data[i] = '/';
}

static bool append_system_path(Buffer* folder, const char* path, size_t length, Error* error)
{
    size_t start = folder->size;
    buffer_append(folder, path, length);
    file_use_slashes(folder, start);
    return !folder->failed || error_out_of_memory(error);
}

bool file_get_user_folder(const char* program, Buffer* folder, Error* error)
{
#if defined(__linux__) && !defined(__ANDROID__)
    // The XDG Base Directory Specification has an empty or relative value ignored; SDL does not.
    const char* data = getenv("XDG_DATA_HOME");
    const char* home = getenv("HOME");
    if (data && file_is_absolute(data))
        buffer_printf(folder, "%s/%s", data, program);
    else if (home && file_is_absolute(home))
        buffer_printf(folder, "%s/.local/share/%s", home, program);
    else
        return error_set(error, "neither XDG_DATA_HOME nor HOME is set to a folder");
#elif defined(__ANDROID__) // There SDL gives every name the same folder, which holds data/ too.
    if (!file_get_program_folder(folder, error))
        return false;
    buffer_printf(folder, "saves/%s", program);
#else
    char* path = SDL_GetPrefPath("", program);
    if (!path)
        return error_set(error, "cannot find the user's folder: %s", system_reason());
    append_system_path(folder, path, strlen(path) - 1, error);
    SDL_free(path);
#endif
    return !folder->failed || error_out_of_memory(error);
}

bool file_get_program_folder(Buffer* folder, Error* error)
{
    const char* path = app_files_get_home() ? app_files_get_home() : SDL_GetBasePath();
    if (!path)
        return error_set(error, "cannot find the program's folder: %s", system_reason());
    return append_system_path(folder, path, strlen(path), error);
}

bool file_get_working_folder(Buffer* folder, Error* error)
{
    if (app_files_get_home())
        return file_get_program_folder(folder, error);
    char* path = SDL_GetCurrentDirectory();
    if (!path)
        return error_set(error, "cannot find the working directory: %s", system_reason());
    bool appended = append_system_path(folder, path, strlen(path), error);
    SDL_free(path);
    return appended;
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

bool file_names_match(const char* first, const char* second)
{
    return SDL_strcasecmp(first, second) == 0;
}
