// Makes things in a hidden folder on their target's disk, and renames them into place.
#include "platform/draft.h"

#include "platform/disk.h"
#include "platform/file.h"

#include <string.h>

#if !defined(_WIN32)
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

/// Cuts a resolved path back to the nearest folder above it that exists.
static void climb_to_folder(Buffer* path)
{
    do {
        buffer_shorten(path, (size_t)(strrchr(path->data, '/') - path->data));
    } while (strchr(path->data, '/') && file_get_kind(path->data) != FILE_FOLDER);
}

static void tidy_up(const Draft* draft)
{
    // A replacement that stopped half-way is undone. If even that fails, the old one is kept.
    bool displaced = draft->old.data && !draft->old.failed &&
                     file_get_kind(draft->old.data) != FILE_MISSING &&
                     file_get_kind(draft->target.data) == FILE_MISSING;
    if (!displaced || file_rename(draft->old.data, draft->target.data, &(Error){0}))
        disk_remove(draft->workshop.data);
}

#if defined(_WIN32)

/// Windows cannot fork, so an interruption leaves the workshop behind.
static void hire_janitor(Draft* draft)
{
    (void)draft;
}

static void dismiss_janitor(const Draft* draft)
{
    (void)draft;
}

#else

/// Shipping a large game is slow enough to be interrupted, and a signal handler cannot safely walk
/// a folder. So a child waits for a pipe to close, which it does however this process ends.
static void hire_janitor(Draft* draft)
{
    int ends[2];
    if (pipe(ends) != 0)
        return;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before); // Ctrl-C goes to the child too.
    pid_t child = fork();
    if (child == 0) {
        close(ends[1]);
        if (read(ends[0], &(char){0}, 1) == 0)
            tidy_up(draft);
        _exit(0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    if (child < 0)
        close(ends[1]);
    draft->janitor = MAX(child, 0);
    draft->lifeline = ends[1];
}

static void dismiss_janitor(const Draft* draft)
{
    kill(draft->janitor, SIGKILL);
    waitpid(draft->janitor, NULL, 0);
    close(draft->lifeline);
}

#endif

bool draft_begin(Draft* draft, const char* target, Error* error)
{
    if (!disk_resolve(target, &draft->target, error))
        return false;
    draft->fills = file_get_kind(target) == FILE_FOLDER && !disk_is_occupied(target);

    Buffer workshop = {0};
    buffer_print(&workshop, draft->target.data);
    if (!workshop.failed && !draft->fills)
        climb_to_folder(&workshop);
    if (!disk_make_temporary(&workshop, error)) {
        error_set(error, "cannot make \"%s\": %s", target, error->message);
        buffer_free(&workshop);
        return false;
    }
    draft->workshop = workshop;
    buffer_printf(&draft->path, "%s/new", workshop.data);
    buffer_printf(&draft->old, "%s/old", workshop.data);
    if (draft->path.failed || draft->old.failed)
        return error_out_of_memory(error);
    hire_janitor(draft);
    return true;
}

bool draft_write(const Draft* draft, const char* name, const void* bytes, size_t size,
                 bool executable, Error* error)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", draft->path.data, name);
    bool written = (!path.failed || error_out_of_memory(error)) &&
                   file_make_parent(path.data, error) &&
                   file_write(path.data, bytes, size, error) &&
                   (!executable || disk_make_executable(path.data, error));
    buffer_free(&path);
    return written;
}

bool draft_look_inside(const Draft* draft, const char* name, Draft* part, Error* error)
{
    buffer_printf(&part->path, "%s/%s", draft->path.data, name);
    return !part->path.failed || error_out_of_memory(error);
}

static DiskStep move_child(const DiskEntry* entry, void* folder, Error* error)
{
    Buffer to = {0};
    buffer_printf(&to, "%s/%s", (const char*)folder, entry->leaf);
    bool moved = to.failed ? error_out_of_memory(error) : file_rename(entry->path, to.data, error);
    buffer_free(&to);
    return moved ? DISK_SKIP : DISK_FAIL;
}

bool draft_publish(const Draft* draft, bool replace, Error* error)
{
    const char* target = draft->target.data;
    if (draft->fills)
        return disk_walk(draft->path.data, move_child, draft->target.data, error);
    if (!disk_is_occupied(target))
        return file_make_parent(target, error) && file_rename(draft->path.data, target, error);
    if (!replace)
        return error_set(error, "\"%s\" already exists", target);
    return file_rename(target, draft->old.data, error) &&
           file_rename(draft->path.data, target, error);
}

void draft_end(Draft* draft)
{
    if (draft->workshop.data)
        tidy_up(draft);
    if (draft->janitor)
        dismiss_janitor(draft);
    buffer_free(&draft->old);
    buffer_free(&draft->path);
    buffer_free(&draft->target);
    buffer_free(&draft->workshop);
}
