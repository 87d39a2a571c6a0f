// Mounts and unmounts. A program that does neither links no reader of packs or zips.
#include "base/log.h"
#include "natiny/resource.h"
#include "resource/mount_stack.h"
#include "resource/path.h"
#include "resource/resource.h"

#include <string.h>

/// Returns the index of the mount with this folder or else this label, or the count if none has.
static size_t find(const MountStack* stack, const char* folder, const char* label)
{
    size_t found = stack->mounts.count;
    for (size_t i = 0; i < stack->mounts.count; i++) {
        if (strcmp(stack->mounts.items[i]->folder, folder) == 0)
            return i;
        if (label && strcmp(stack->mounts.items[i]->label, label) == 0)
            found = i;
    }
    return found;
}

static bool push(MountStack* stack, const char* label, const char* folder, const char* passphrase,
                 Error* error)
{
    if (!array_reserve(&stack->mounts, 1))
        return error_out_of_memory(error);
    Mount* game = stack->game;
    bool is_game = game && strcmp(game->folder, folder) == 0;
    // A script cannot know the passphrase that its own game was shipped with.
    Mount* mount = is_game && game->bundle && !passphrase
                       ? mount_retain(game)
                       : mount_open(*label ? label : ".", folder, passphrase, game, error);
    if (!mount)
        return false;

    size_t index = find(stack, folder, NULL);
    if (index < stack->mounts.count)
        mount_stack_drop(stack, index);
    if (is_game) {
        stack->game = mount_retain(mount);
        mount_release(game);
    }
    return array_push(&stack->mounts, mount);
}

/// The label counts too, as the same path may lead elsewhere since it was mounted.
static bool pull(MountStack* stack, const char* label, const char* folder, Error* error)
{
    size_t index = find(stack, folder, label);
    if (index == stack->mounts.count)
        return error_set(error, "it is not mounted");
    mount_stack_drop(stack, index);
    return true;
}

/// Works out which folder `path` means, and mounts or unmounts it.
static bool change(bool mounting, const char* path, const char* passphrase, Error* error)
{
    if (!path)
        return error_set(error, "the path is NULL");
    MountStack* stack = resource_get_stack();
    Buffer label = {0};
    Buffer folder = {0};
    path_simplify(&label, path);
    bool changed = (!label.failed || error_out_of_memory(error)) &&
                   mount_stack_find_folder(stack, path, &folder, error) &&
                   (mounting ? push(stack, label.data, folder.data, passphrase, error)
                             : pull(stack, label.data, folder.data, error));
    buffer_free(&label);
    buffer_free(&folder);
    return changed || error_set(error, "cannot %s \"%s\": %s", mounting ? "mount" : "unmount", path,
                                error->message);
}

bool resource_mount_packed_game(const char* folder, const char* passphrase, Error* error)
{
    if (!change(true, folder, passphrase, error))
        return false;
    MountStack* stack = resource_get_stack();
    mount_release(stack->game);
    stack->game = mount_retain(*array_last(&stack->mounts));
    return true;
}

bool resource_mount_game(const char* folder, Error* error)
{
    return resource_mount_packed_game(folder, NULL, error);
}

int natiny_resource_mount(const char* path, const char* passphrase)
{
    Error error;
    return change(true, path, passphrase, &error) || log_error(__func__, "%s", error.message);
}

int natiny_resource_unmount(const char* path)
{
    Error error;
    return change(false, path, NULL, &error) || log_error(__func__, "%s", error.message);
}
