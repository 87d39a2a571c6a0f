// The parts of disk.h that need the system's own calls, on Windows.
#include "platform/disk.h"

#include "platform/file.h"
#include "platform/windows/win32.h"

#include <wchar.h>

static void append_path(const wchar_t* wide, Buffer* path)
{
    size_t start = path->size;
    win32_narrow(wide, path);
    file_use_slashes(path, start);
}

static bool is_link(DWORD attributes)
{
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

bool disk_is_link(const char* path)
{
    WidePath wide;
    return win32_widen(path, &wide) && is_link(GetFileAttributesW(wide.text));
}

bool disk_resolve(const char* path, Buffer* resolved, Error* error)
{
    WidePath given;
    WidePath full;
    DWORD length = 0;
    if (win32_widen(path, &given))
        length = GetFullPathNameW(given.text, WIDE_PATH_SIZE, full.text, NULL);
    if (length == 0 || length >= WIDE_PATH_SIZE)
        return win32_fail(error, "reach", path);

    // Links can be only in the part that exists.
    WidePath existing = full;
    size_t kept = length;
    while (!win32_follow_links(&existing, &existing) && kept > 0) {
        do {
            kept--;
        } while (kept > 0 && full.text[kept] != L'\\');
        existing.text[kept > 0 ? kept + 1 : 0] = L'\0';
    }
    append_path(existing.text, resolved);
    if (resolved->size > 0 && resolved->data[resolved->size - 1] == '/')
        buffer_shorten(resolved, resolved->size - 1);
    append_path(full.text + kept, resolved);
    if (resolved->failed)
        return error_out_of_memory(error);

    if (resolved->data[resolved->size - 1] == '/')
        buffer_shorten(resolved, resolved->size - 1);
    if (resolved->data[resolved->size - 1] == ':')
        buffer_print(resolved, "/");
    return !resolved->failed || error_out_of_memory(error);
}

static void remove_tree(WidePath* path);

static void remove_children(WidePath* path)
{
    size_t length = wcslen(path->text);
    if (length + MAX_PATH + 2 > WIDE_PATH_SIZE)
        return;
    wmemcpy(path->text + length, L"\\*", 3);
    WIN32_FIND_DATAW child;
    HANDLE search = FindFirstFileW(path->text, &child);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &child)) {
        wmemcpy(path->text + length + 1, child.cFileName, wcslen(child.cFileName) + 1);
        if (wcscmp(child.cFileName, L".") != 0 && wcscmp(child.cFileName, L"..") != 0)
            remove_tree(path);
    }
    if (search != INVALID_HANDLE_VALUE)
        FindClose(search);
    path->text[length] = L'\0';
}

/// Allocates nothing of the engine's, since it tidies up after memory has run out.
static void remove_tree(WidePath* path)
{
    DWORD attributes = GetFileAttributesW(path->text);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return;
    if (attributes & FILE_ATTRIBUTE_READONLY)
        SetFileAttributesW(path->text, FILE_ATTRIBUTE_NORMAL);
    if (!(attributes & FILE_ATTRIBUTE_DIRECTORY)) {
        DeleteFileW(path->text);
        return;
    }
    if (!is_link(attributes))
        remove_children(path);
    RemoveDirectoryW(path->text);
}

void disk_remove(const char* path)
{
    WidePath wide;
    if (win32_widen(path, &wide))
        remove_tree(&wide);
}

// A symbolic link takes a privilege, and a hard one shares its file's attributes and locks.
bool disk_link(const char* path, const char* target, Error* error)
{
    WidePath wide_path;
    WidePath wide_target;
    return file_make_parent(path, error) &&
           ((win32_widen(path, &wide_path) && win32_widen(target, &wide_target) &&
             CopyFileW(wide_target.text, wide_path.text, TRUE)) ||
            win32_fail(error, "copy", target));
}

bool disk_make_executable(const char* path, Error* error)
{
    (void)path;
    (void)error;
    return true;
}

bool disk_make_temporary(Buffer* folder, Error* error)
{
    size_t length = folder->size;
    for (unsigned serial = 0;; serial++) {
        buffer_printf(folder, "/.natiny-%lu-%u", GetCurrentProcessId(), serial);
        if (folder->failed)
            return error_out_of_memory(error);
        WidePath wide;
        if (win32_widen(folder->data, &wide) && CreateDirectoryW(wide.text, NULL))
            return true;
        buffer_shorten(folder, length);
        if (GetLastError() != ERROR_ALREADY_EXISTS)
            return win32_fail(error, "write in", folder->data);
    }
}

const char* disk_get_program(void)
{
    static char path[3 * WIDE_PATH_SIZE];
    WidePath wide = {{0}};
    GetModuleFileNameW(NULL, wide.text, WIDE_PATH_SIZE - 1);
    WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, path, sizeof path, NULL, NULL);
    return path;
}
