// Writes files. To replace one atomically, it writes another beside it, syncs that and renames it.
//
// This uses POSIX, as SDL cannot create a file exclusively, copy permissions or read a link. Each
// step returns 0 or an errno value.
#include "platform/file.h"

#include "base/memory.h"
#include "platform/app_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,         ///< As many as Linux follows.
    MOST_NAME_TRIES = 100,   ///< A name is taken only if a crash left it behind.
    LARGEST_WRITE = 1 << 30, ///< Some systems refuse 2 GiB in one call.
};

/// The length of the folder part of a path, with its slash.
static size_t folder_length(const char* path)
{
    const char* slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/// Follows symbolic links to the file itself, which need not exist yet.
static int follow_links(const char* path, char target[PATH_MAX])
{
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;

    for (int i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            return 0;
        size_t kept = link[0] == '/' ? 0 : folder_length(target);
        if (kept + (size_t)length >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(target + kept, link, (size_t)length);
        target[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

static int write_all(int file, const char* bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, bytes, MIN(size, LARGEST_WRITE));
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return written < 0 ? errno : EIO;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

/// Closes a file, and returns the first of the failures so far.
static int finish(int file, int failure)
{
    return close(file) != 0 && !failure ? errno : failure;
}

static int write_special(const char* path, const void* bytes, size_t size)
{
    // Without O_NONBLOCK, opening a pipe that nobody reads would wait for ever.
    int file = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return errno;
    return finish(file, fcntl(file, F_SETFL, 0) != 0 ? errno : write_all(file, bytes, size));
}

static int create_temporary(const char* target, mode_t mode, char name[PATH_MAX], int* file)
{
    static atomic_uint serial;
    for (int i = 0; i < MOST_NAME_TRIES; i++) {
        if (snprintf(name, PATH_MAX, "%.*s.natiny-%ld-%u.tmp", (int)folder_length(target), target,
                     (long)getpid(), serial++) >= PATH_MAX)
            return ENAMETOOLONG;
        *file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (*file >= 0 || errno != EEXIST)
            break;
    }
    return *file >= 0 ? 0 : errno;
}

/// Both may be refused, by FAT or for want of privilege, and the contents matter more.
static void copy_ownership(int file, const struct stat* old)
{
    (void)!fchown(file, old->st_uid, old->st_gid);
    (void)fchmod(file, old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

bool file_is_too_large(uint64_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur;
}

static int sync_file(int file)
{
    return fsync(file) != 0 && errno != EINVAL ? errno : 0; // EINVAL: this disk has no sync.
}

static int fill(int file, const void* bytes, size_t size)
{
    int failure = file_is_too_large(size) ? EFBIG : write_all(file, bytes, size);
    return failure ? failure : sync_file(file);
}

/// Makes the rename last through a power cut. The file is whole whether or not this works.
static void sync_folder(const char* target)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", (int)folder_length(target), target);
    int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/// `old` describes the file that is there now, or is NULL.
static int replace(const char* path, const struct stat* old, const void* bytes, size_t size)
{
    char target[PATH_MAX];
    int failure = follow_links(path, target);
    if (failure)
        return failure;
    if (old && access(target, W_OK) != 0) // A rename would ignore that the file is read-only.
        return errno;

    char temporary[PATH_MAX];
    int file = -1;
    failure = create_temporary(target, old ? 0600 : 0666, temporary, &file);
    if (failure)
        return failure;
    if (old)
        copy_ownership(file, old);

    failure = finish(file, fill(file, bytes, size));
    if (!failure && rename(temporary, target) != 0)
        failure = errno;
    if (failure)
        unlink(temporary);
    else
        sync_folder(target);
    return failure;
}

static bool report(const char* path, int failure, Error* error)
{
    if (!failure)
        return true;
    const char* reason = failure == ENOENT ? "its folder does not exist" : strerror(failure);
    return error_set(error, "cannot write \"%s\": %s", path, reason);
}

bool file_write(const char* path, const void* bytes, size_t size, Error* error)
{
    app_files_get_home(); // It decides where a relative path starts.
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int failure = exists && !S_ISREG(old.st_mode)
                      ? write_special(path, bytes, size)
                      : replace(path, exists ? &old : NULL, bytes, size);
    return report(path, failure, error);
}

struct FileWriter {
    int file;
    uint64_t size;
    char path[];
};

FileWriter* file_create(const char* path, Error* error)
{
    FileWriter* writer = memory_zeroed(1, sizeof *writer + strlen(path) + 1);
    if (!writer) {
        error_out_of_memory(error);
        return NULL;
    }
    memcpy(writer->path, path, strlen(path) + 1);
    bool vacant = unlink(path) == 0 || errno == ENOENT;
    writer->file = vacant ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (writer->file >= 0)
        return writer;
    report(path, errno, error);
    memory_free(writer);
    return NULL;
}

bool file_append(FileWriter* writer, const void* bytes, size_t size, Error* error)
{
    writer->size += size;
    int failure = file_is_too_large(writer->size) ? EFBIG : write_all(writer->file, bytes, size);
    return report(writer->path, failure, error);
}

bool file_finish(FileWriter* writer, Error* error)
{
    bool finished = report(writer->path, finish(writer->file, sync_file(writer->file)), error);
    memory_free(writer);
    return finished;
}

void file_abandon(FileWriter* writer)
{
    if (writer)
        close(writer->file);
    memory_free(writer);
}

bool file_rename(const char* from, const char* to, Error* error)
{
    if (rename(from, to) != 0)
        return report(to, errno, error);
    sync_folder(to);
    return true;
}

bool file_is_same(const char* first, const char* second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

int file_lock_folder(const char* folder)
{
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return lock;
}

void file_unlock_folder(int lock)
{
    if (lock >= 0)
        close(lock);
}

bool file_errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

// SDL's own function would shut other users out, whatever the umask.
bool file_make_folders(const char* path, Error* error)
{
    if (file_get_kind(path) == FILE_FOLDER)
        return true;
    if (!file_make_parent(path, error))
        return false;
    int failure = mkdir(path, 0777) == 0 ? 0 : errno;
    return !failure || file_get_kind(path) == FILE_FOLDER ||
           error_set(error, "cannot make the folder \"%s\": %s", path, strerror(failure));
}
