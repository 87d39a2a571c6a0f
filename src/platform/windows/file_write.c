// Writes files on Windows. To replace one atomically, it writes another beside it, syncs that and
// renames it. Each step leaves its reason for a failure to GetLastError.
#include "platform/file.h"

#include "base/memory.h"
#include "platform/windows/win32.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

enum {
    MOST_NAME_TRIES = 100, ///< A name is taken only if a crash left it behind.
    LARGEST_WRITE = 1 << 24,
    /// Virus scanners and the indexer open a new file for a moment, and it cannot be moved then.
    MOST_MOVE_TRIES = 20,
    MOVE_PAUSE_MILLISECONDS = 10,
};

static HANDLE create(const WidePath* path, DWORD disposition)
{
    return CreateFileW(path->text, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                       disposition, FILE_ATTRIBUTE_NORMAL, NULL);
}

static bool write_all(HANDLE file, const char* bytes, size_t size)
{
    for (DWORD written = 0; size > 0; bytes += written, size -= written)
        if (!WriteFile(file, bytes, (DWORD)MIN(size, LARGEST_WRITE), &written, NULL) || !written)
            return false;
    return true;
}

/// Syncs a file that was `written`, and closes it in any case.
static bool finish(HANDLE file, bool written)
{
    written = written && (GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file));
    DWORD reason = GetLastError();
    CloseHandle(file);
    SetLastError(reason);
    return written;
}

static bool move(const WidePath* from, const WidePath* to)
{
    for (int tries = 1;; tries++) {
        if (MoveFileExW(from->text, to->text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        DWORD reason = GetLastError();
        if (tries == MOST_MOVE_TRIES ||
            (reason != ERROR_ACCESS_DENIED && reason != ERROR_SHARING_VIOLATION))
            return false;
        Sleep(MOVE_PAUSE_MILLISECONDS);
    }
}

static HANDLE create_temporary(const WidePath* target, WidePath* name)
{
    static atomic_uint serial;
    size_t folder = wcslen(target->text);
    while (folder > 0 && !wcschr(L"/\\:", target->text[folder - 1]))
        folder--;
    wmemcpy(name->text, target->text, folder);

    HANDLE file = INVALID_HANDLE_VALUE;
    for (int i = 0; i < MOST_NAME_TRIES; i++) {
        char leaf[48];
        snprintf(leaf, sizeof leaf, ".natiny-%lu-%u.tmp", GetCurrentProcessId(), serial++);
        if (!MultiByteToWideChar(CP_UTF8, 0, leaf, -1, name->text + folder,
                                 (int)(WIDE_PATH_SIZE - folder)))
            break;
        file = create(name, CREATE_NEW);
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS)
            break;
    }
    return file;
}

static bool replace(const WidePath* target, const void* bytes, size_t size)
{
    WidePath temporary;
    HANDLE file = create_temporary(target, &temporary);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    if (finish(file, write_all(file, bytes, size)) && move(&temporary, target))
        return true;
    DWORD reason = GetLastError();
    DeleteFileW(temporary.text);
    SetLastError(reason);
    return false;
}

static bool write_to(WidePath* path, const void* bytes, size_t size)
{
    // This finds a device, and a file that may not be written, which a rename could get round.
    HANDLE old = CreateFileW(path->text, GENERIC_WRITE,
                             FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                             OPEN_EXISTING, 0, NULL);
    if (old == INVALID_HANDLE_VALUE)
        return GetLastError() != ERROR_ACCESS_DENIED && replace(path, bytes, size);
    if (GetFileType(old) != FILE_TYPE_DISK)
        return finish(old, write_all(old, bytes, size));
    CloseHandle(old);
    win32_follow_links(path, path);
    return replace(path, bytes, size);
}

bool file_write(const char* path, const void* bytes, size_t size, Error* error)
{
    if (file_get_kind(path) == FILE_FOLDER)
        return error_set(error, "cannot write \"%s\": it is a folder", path);
    WidePath wide;
    return (win32_widen(path, &wide) && write_to(&wide, bytes, size)) ||
           win32_fail(error, "write", path);
}

struct FileWriter {
    HANDLE file;
    char path[];
};

bool file_is_too_large(uint64_t size)
{
    (void)size;
    return false;
}

FileWriter* file_create(const char* path, Error* error)
{
    FileWriter* writer = memory_alloc(sizeof *writer + strlen(path) + 1);
    if (!writer) {
        error_out_of_memory(error);
        return NULL;
    }
    memcpy(writer->path, path, strlen(path) + 1);
    WidePath wide;
    if (win32_widen(path, &wide)) {
        DeleteFileW(wide.text);
        writer->file = create(&wide, CREATE_ALWAYS);
        if (writer->file != INVALID_HANDLE_VALUE)
            return writer;
    }
    win32_fail(error, "write", path);
    memory_free(writer);
    return NULL;
}

bool file_append(FileWriter* writer, const void* bytes, size_t size, Error* error)
{
    return write_all(writer->file, bytes, size) || win32_fail(error, "write", writer->path);
}

bool file_finish(FileWriter* writer, Error* error)
{
    bool finished = finish(writer->file, true) || win32_fail(error, "write", writer->path);
    memory_free(writer);
    return finished;
}

void file_abandon(FileWriter* writer)
{
    if (writer)
        CloseHandle(writer->file);
    memory_free(writer);
}

bool file_rename(const char* from, const char* to, Error* error)
{
    WidePath wide_from;
    WidePath wide_to;
    return (win32_widen(from, &wide_from) && win32_widen(to, &wide_to) &&
            move(&wide_from, &wide_to)) ||
           win32_fail(error, "write", to);
}

/// What tells a file from all others on the machine.
typedef struct {
    DWORD volume, high, low;
} Identity;

static bool identify(const char* path, Identity* identity)
{
    WidePath wide;
    HANDLE file = win32_widen(path, &wide) ? win32_open_to_look(wide.text) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    bool known = GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    *identity = (Identity){facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
    return known && (identity->high || identity->low); // Some network disks number no files.
}

bool file_is_same(const char* first, const char* second)
{
    Identity a;
    Identity b;
    if (identify(first, &a) && identify(second, &b))
        return memcmp(&a, &b, sizeof a) == 0;
    return strcmp(first, second) == 0 && file_get_kind(first) != FILE_MISSING;
}

// A folder cannot be locked, so a mutex is named after it. Handles fit in 32 bits.
int file_lock_folder(const char* folder)
{
    Identity identity;
    if (!identify(folder, &identity))
        return -1;
    char name[48];
    snprintf(name, sizeof name, "natiny-%lx-%lx-%lx", identity.volume, identity.high, identity.low);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (!mutex)
        return -1;
    WaitForSingleObject(mutex, INFINITE);
    return HandleToLong(mutex);
}

void file_unlock_folder(int lock)
{
    if (lock < 0)
        return;
    ReleaseMutex(LongToHandle(lock));
    CloseHandle(LongToHandle(lock));
}

bool file_errors_go_to_terminal(void)
{
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/// Not inlined, so that the recursion below does not pile up wide paths.
COLD static bool make_folder(const char* path, Error* error)
{
    WidePath wide;
    if (win32_widen(path, &wide) && CreateDirectoryW(wide.text, NULL))
        return true;
    win32_fail(error, "make the folder", path);
    return file_get_kind(path) == FILE_FOLDER;
}

bool file_make_folders(const char* path, Error* error)
{
    return file_get_kind(path) == FILE_FOLDER ||
           (file_make_parent(path, error) && make_folder(path, error));
}
