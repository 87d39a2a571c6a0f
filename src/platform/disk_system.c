// The parts of disk.h that need the system's own calls, with POSIX.
#include "platform/disk.h"

#include "platform/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

static bool refused(Error* error, const char* verb, const char* path)
{
    return error_set(error, "cannot %s \"%s\": %s", verb, path, strerror(errno));
}

static int is_child(const struct dirent* entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

bool disk_is_link(const char* path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

/// Takes one step from the resolved `path`, which has room for PATH_MAX bytes.
static bool resolve_part(char* path, const char* part, size_t length)
{
    char next[PATH_MAX];
    size_t kept = strcmp(path, "/") == 0 ? 0 : strlen(path);
    if (kept + 1 + length >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(next, path, kept);
    next[kept] = '/';
    memcpy(next + kept + 1, part, length);
    next[kept + 1 + length] = '\0';
    if (realpath(next, path))
        return true;
    if (errno != ENOENT || (length == 2 && memcmp(part, "..", 2) == 0))
        return false;

    if (length == 1 && *part == '.')
        next[kept] = '\0';
    memcpy(path, next, strlen(next) + 1);
    return true;
}

bool disk_resolve(const char* path, Buffer* resolved, Error* error)
{
    char real[PATH_MAX];
    bool found = realpath(*path == '/' ? "/" : ".", real) != NULL;
    for (const char* part = path; found && *(part += strspn(part, "/"));) {
        size_t length = strcspn(part, "/");
        found = resolve_part(real, part, length);
        part += length;
    }
    if (!found)
        return refused(error, "reach", path);
    buffer_print(resolved, real);
    return !resolved->failed || error_out_of_memory(error);
}

/// Allocates nothing of the engine's, since it tidies up after memory has run out.
static void remove_at(int parent, const char* name)
{
    int file = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR* folder = file >= 0 ? fdopendir(file) : NULL;
    if (folder) {
        for (const struct dirent* entry = readdir(folder); entry; entry = readdir(folder))
            if (is_child(entry))
                remove_at(file, entry->d_name);
        closedir(folder);
    } else if (file >= 0) {
        close(file);
    }
    if (unlinkat(parent, name, 0) != 0)
        unlinkat(parent, name, AT_REMOVEDIR);
}

void disk_remove(const char* path)
{
    remove_at(AT_FDCWD, path);
}

bool disk_link(const char* path, const char* target, Error* error)
{
    return file_make_parent(path, error) &&
           (symlink(target, path) == 0 || refused(error, "make the link", path));
}

bool disk_make_executable(const char* path, Error* error)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return refused(error, "read", path);
    // FAT refuses this, and lets every file run.
    (void)chmod(path, info.st_mode | (info.st_mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2);
    return true;
}

bool disk_make_temporary(Buffer* folder, Error* error)
{
    size_t length = folder->size;
    buffer_print(folder, "/.natiny-XXXXXX");
    if (folder->failed)
        return error_out_of_memory(error);
    if (mkdtemp(folder->data))
        return true;
    buffer_shorten(folder, length);
    return refused(error, "write in", length ? folder->data : "/");
}

const char* disk_get_program(void)
{
#if defined(__APPLE__)
    static char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path : "";
#else
    return "/proc/self/exe";
#endif
}
