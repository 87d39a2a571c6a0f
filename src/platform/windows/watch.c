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

    uint64_t time = (uint64_t)file.ftLastWriteTime.dwHighDateTime << 32;
    time |= file.ftLastWriteTime.dwLowDateTime;
    uint64_t rest = (uint64_t)file.nFileIndexLow << 32 | file.nFileSizeLow;
    return (hash_bytes(&time, sizeof time) * 31 + hash_bytes(&rest, sizeof rest)) | 1;
}
