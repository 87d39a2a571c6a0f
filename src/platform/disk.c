// Walks, builds and deletes trees of files, with POSIX.
#include "platform/disk.h"

#include "base/memory.h"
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

/// The folders that lead to the one being walked, so that a link back to one of them is noticed.
typedef struct Ancestor {
    const struct Ancestor* parent;
    dev_t device;
    ino_t inode;
} Ancestor;

typedef struct {
    Buffer path;
    size_t name_start;
    DiskVisitor* visit;
    void* userdata;
} Walk;

static bool refused(Error* error, const char* verb, const char* path)
{
    return error_set(error, "cannot %s \"%s\": %s", verb, path, strerror(errno));
}

static int is_child(const struct dirent* entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int compare_names(const struct dirent** a, const struct dirent** b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool walk_folder(Walk* walk, const Ancestor* parent, Error* error);

static bool walk_child(Walk* walk, const char* leaf, const Ancestor* parent, Error* error)
{
    buffer_printf(&walk->path, "/%s", leaf);
    if (walk->path.failed)
        return error_out_of_memory(error);

    const char* path = walk->path.data;
    struct stat info;
    DiskEntry entry = {path, path + walk->name_start, leaf,
                       stat(path, &info) == 0 && S_ISDIR(info.st_mode)};
    DiskStep step = walk->visit(&entry, walk->userdata, error);
    if (step == DISK_CONTINUE && entry.is_folder)
        return walk_folder(walk, parent, error);
    return step != DISK_FAIL;
}

static bool walk_folder(Walk* walk, const Ancestor* parent, Error* error)
{
    struct stat info;
    if (stat(walk->path.data, &info) != 0)
        return refused(error, "read", walk->path.data);
    for (const Ancestor* above = parent; above; above = above->parent)
        if (above->device == info.st_dev && above->inode == info.st_ino)
            return error_set(error, "\"%s\" is a link to a folder that holds it", walk->path.data);

    struct dirent** children;
    int count = scandir(walk->path.data, &children, is_child, compare_names);
    if (count < 0)
        return refused(error, "read", walk->path.data);

    Ancestor self = {parent, info.st_dev, info.st_ino};
    size_t length = walk->path.size;
    bool walked = true;
    for (int i = 0; i < count; i++) {
        walked = walked && walk_child(walk, children[i]->d_name, &self, error);
        buffer_shorten(&walk->path, length);
        free(children[i]);
    }
    free((void*)children);
    return walked;
}

bool disk_walk(const char* root, DiskVisitor* visit, void* userdata, Error* error)
{
    Walk walk = {.name_start = strlen(root) + 1, .visit = visit, .userdata = userdata};
    buffer_print(&walk.path, root);
    bool walked = walk.path.failed ? error_out_of_memory(error) : walk_folder(&walk, NULL, error);
    buffer_free(&walk.path);
    return walked;
}

bool disk_is_occupied(const char* path)
{
    struct stat info;
    DIR* folder = opendir(path);
    if (!folder)
        return lstat(path, &info) == 0;

    const struct dirent* entry = readdir(folder);
    while (entry && !is_child(entry))
        entry = readdir(folder);
    bool occupied = entry != NULL;
    closedir(folder);
    return occupied;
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

bool disk_contains(const char* folder, const char* path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(folder, path, length) == 0 && (path[length] == '/' || path[length] == '\0');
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

bool disk_copy(const char* path, const char* source, Error* error)
{
    Buffer bytes = {0};
    bool copied = file_read(source, &bytes, error) && file_make_parent(path, error) &&
                  file_write(path, bytes.data, bytes.size, error);
    buffer_free(&bytes);
    return copied;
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

const char* disk_get_program(void)
{
#if defined(__APPLE__)
    static char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path : "";
#else
    return "/proc/self/exe";
#endif
}
