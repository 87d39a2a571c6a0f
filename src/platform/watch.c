// A file's version: a hash of its times, its size and its identity.
#include "platform/watch.h"

#if defined(_WIN32)
#include <windows.h>

uint64_t watch_get_version(const char* path)
{
    wchar_t wide[4096];
    WIN32_FILE_ATTRIBUTE_DATA file;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, (int)COUNT_OF(wide)) ||
        !GetFileAttributesExW(wide, GetFileExInfoStandard, &file))
        return 0;
    DWORD facts[] = {file.ftLastWriteTime.dwLowDateTime, file.ftLastWriteTime.dwHighDateTime,
                     file.ftCreationTime.dwLowDateTime, file.nFileSizeLow};
    return hash_bytes(facts, sizeof facts) | 1;
}

#else
#include <sys/stat.h>

uint64_t watch_get_version(const char* path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return 0;
#if defined(__APPLE__)
    struct timespec changed = file.st_ctimespec;
#else
    struct timespec changed = file.st_ctim; // Unlike st_mtim, no copy or checkout can set it back.
#endif
    uint64_t facts[] = {(uint64_t)changed.tv_sec, (uint64_t)changed.tv_nsec,
                        (uint64_t)file.st_mtime, (uint64_t)file.st_size, (uint64_t)file.st_ino};
    return hash_bytes(facts, sizeof facts) | 1;
}
#endif
