// A file's version on Windows, from its time, its size and its identity.
#include "platform/watch.h"

#include "platform/windows/win32.h"

uint64_t watch_get_version(const char* path)
{
    WidePath wide;
    HANDLE handle = win32_widen(path, &wide) ? win32_open_to_look(wide.text) : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE)
        return 0;
    BY_HANDLE_FILE_INFORMATION file = {0};
    GetFileInformationByHandle(handle, &file);
    CloseHandle(handle);

    DWORD facts[] = {file.ftLastWriteTime.dwLowDateTime, file.ftLastWriteTime.dwHighDateTime,
                     file.nFileSizeLow, file.nFileIndexLow};
    return hash_bytes(facts, sizeof facts) | 1;
}
