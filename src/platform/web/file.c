// Files in a page. A path is that of a URL on the page's site. What the game writes is kept by the
// browser, and hides the site's file of that name.
#include "platform/file.h"

#include "base/memory.h"
#include "platform/web/script.h"

#include <string.h>
#include <strings.h>

WEB_SCRIPT(file) = {WEB_SCRIPT_START,
#embed "file.js"
                    , 0};

enum { ON_ITS_WAY = -1 };

WEB_FUNCTION(int, page_file_peek, NatinyFiles.peek, const char* path, size_t* size);
WEB_WAITING_FUNCTION(void, page_file_await, NatinyFiles.arrival, const char* path);
WEB_FUNCTION(int, page_file_open, NatinyFiles.open, const char* path, bool keep, Error* error);
WEB_FUNCTION(bool, page_file_copy, NatinyFiles.copy, int file, double at, void* bytes, size_t size);
WEB_FUNCTION(void, page_file_close, NatinyFiles.close, int file);
WEB_FUNCTION(size_t, page_file_names, NatinyFiles.names, const char* path, char* text, size_t room);
WEB_FUNCTION(size_t, page_file_home, NatinyFiles.home, char* text, size_t room);
WEB_FUNCTION(void, page_file_make_folder, NatinyFiles.makeFolder, const char* path);
WEB_WAITING_FUNCTION(bool, page_file_store, NatinyFiles.store, const char* path, const void* bytes,
                     size_t size, Error* error);

/// During file_try, the first file that is not at hand makes every later one count as missing.
static struct {
    bool hasty, stalled;
} attempt;

bool file_try(void (*work)(void* userdata), void* userdata)
{
    attempt.hasty = true;
    work(userdata);
    bool finished = !attempt.stalled;
    attempt.hasty = attempt.stalled = false;
    return finished;
}

FileKind file_get_size(const char* path, uint64_t* size)
{
    size_t length = 0;
    int kind = attempt.stalled ? FILE_MISSING : page_file_peek(path, &length);
    for (; kind == ON_ITS_WAY && !attempt.hasty; kind = page_file_peek(path, &length))
        page_file_await(path);
    attempt.stalled |= kind == ON_ITS_WAY;
    *size = length;
    return kind == ON_ITS_WAY ? FILE_MISSING : (FileKind)kind;
}

FileKind file_get_kind(const char* path)
{
    uint64_t size;
    return file_get_size(path, &size);
}

/// Returns the script's number for the file, or 0. Unless `keep`, the next use fetches it again.
static int open_regular(const char* path, bool keep, uint64_t* size, Error* error)
{
    FileKind kind = file_get_size(path, size);
    int file = kind == FILE_REGULAR ? page_file_open(path, keep, error) : 0;
    if (!file)
        error_set(error, "cannot read \"%s\": %s", path,
                  kind == FILE_REGULAR  ? error->message
                  : kind == FILE_FOLDER ? "it is a folder"
                                        : "the server has no such file");
    return file;
}

bool file_read(const char* path, Buffer* contents, Error* error)
{
    uint64_t size;
    int file = open_regular(path, false, &size, error);
    if (!file)
        return false;
    char* bytes = buffer_extend(contents, (size_t)size);
    if (bytes)
        page_file_copy(file, 0, bytes, (size_t)size);
    page_file_close(file);
    return bytes || error_set(error, "cannot read \"%s\": out of memory", path);
}

struct FileReader {
    int file;
};

FileReader* file_open(const char* path, uint64_t* size, Error* error)
{
    FileReader* reader = memory_alloc(sizeof *reader);
    if (!reader) {
        error_out_of_memory(error);
        return NULL;
    }
    reader->file = open_regular(path, true, size, error);
    if (reader->file)
        return reader;
    memory_free(reader);
    return NULL;
}

bool file_read_at(FileReader* reader, uint64_t position, void* bytes, size_t size, Error* error)
{
    return page_file_copy(reader->file, (double)position, bytes, size) ||
           error_set(error, "the file is shorter than it should be");
}

void file_close(FileReader* reader)
{
    if (reader)
        page_file_close(reader->file);
    memory_free(reader);
}

// ---- Writing

bool file_write(const char* path, const void* bytes, size_t size, Error* error)
{
    return page_file_store(path, bytes ? bytes : "", size, error) ||
           error_set(error, "cannot write \"%s\": %s", path, error->message);
}

FileWriter* file_create(const char* path, Error* error)
{
    error_set(error, "cannot write \"%s\": a browser stores only whole files", path);
    return NULL;
}

bool file_append(FileWriter* writer, const void* bytes, size_t size, Error* error)
{
    (void)writer, (void)bytes, (void)size;
    return error_set(error, "the file is not open");
}

void file_abandon(FileWriter* writer)
{
    (void)writer;
}

bool file_remove(const char* path, Error* error)
{
    return page_file_store(path, NULL, 0, error) ||
           error_set(error, "cannot remove \"%s\": %s", path, error->message);
}

bool file_make_folders(const char* path, Error* error)
{
    (void)error;
    page_file_make_folder(path);
    return true;
}

// ---- Folders and names

bool file_list(const char* folder, Buffer* names, Error* error)
{
    if (file_get_kind(folder) != FILE_FOLDER)
        return error_set(error, "cannot list \"%s\": the server lists no such folder", folder);
    size_t size = page_file_names(folder, NULL, 0);
    char* text = buffer_extend(names, size);
    if (text)
        page_file_names(folder, text, size + 1);
    return text || error_out_of_memory(error);
}

bool file_get_program_folder(Buffer* folder, Error* error)
{
    web_append_text(folder, page_file_home);
    return !folder->failed || error_out_of_memory(error);
}

bool file_get_working_folder(Buffer* folder, Error* error)
{
    return file_get_program_folder(folder, error);
}

bool file_get_user_folder(const char* program, Buffer* folder, Error* error)
{
    buffer_printf(folder, "/.natiny/%s", program); // file.js never asks the server for these.
    return !folder->failed || error_out_of_memory(error);
}

bool file_is_absolute(const char* path)
{
    return path[0] == '/';
}

bool file_names_ignore_case(void)
{
    return false;
}

bool file_names_match(const char* first, const char* second)
{
    return strcasecmp(first, second) == 0;
}

bool file_errors_go_to_terminal(void)
{
    return false;
}
