// A file's version: a hash of its times, its size and its identity.
#include "platform/watch.h"

static uint64_t combine(const uint64_t* facts, size_t count)
{
    uint64_t version = 0;
    for (size_t i = 0; i < count; i++)
        version = (version ^ version >> 29) * 0x9e3779b97f4a7c15 + facts[i];
    return version ? version : 1;
}

#if defined(_WIN32)
#include <windows.h>

uint64_t watch_get_version(const char* path)
{
    wchar_t wide[4096];
    WIN32_FILE_ATTRIBUTE_DATA file;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, (int)COUNT_OF(wide)) ||
        !GetFileAttributesExW(wide, GetFileExInfoStandard, &file))
        return 0;
    uint64_t facts[] = {file.ftLastWriteTime.dwLowDateTime, file.ftLastWriteTime.dwHighDateTime,
                        file.ftCreationTime.dwLowDateTime, file.nFileSizeLow};
    return combine(facts, COUNT_OF(facts));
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
    return combine(facts, COUNT_OF(facts));
}
#endif
