// A file's version, from its times, its size and its identity.
#include "platform/watch.h"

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
    uint64_t version = 0;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        version = (version ^ version >> 29) * 0x9e3779b97f4a7c15 + facts[i];
    return version ? version : 1;
}
