// Changes and copies the stack of mounts.
#include "resource/mount_stack.h"

#include "platform/file.h"
#include "resource/path.h"

#include <string.h>

/// Takes a mount off the stack, and returns the reference that the stack held.
static Mount* take(MountStack* stack, size_t index)
{
    Mount** mounts = stack->mounts.items;
    Mount* mount = mounts[index];
    for (size_t i = index + 1; i < stack->mounts.count; i++)
        mounts[i - 1] = mounts[i];
    stack->mounts.count--;
    return mount;
}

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

static bool push(MountStack* stack, const char* label, const char* folder, Error* error)
{
    if (!array_reserve(&stack->mounts, 1))
        return error_out_of_memory(error);
    Mount* mount = mount_open(*label ? label : ".", folder, error);
    if (!mount)
        return false;

    size_t index = find(stack, folder, NULL);
    if (index < stack->mounts.count)
        mount_release(take(stack, index));
    if (stack->game && strcmp(stack->game->folder, folder) == 0) {
        mount_release(stack->game);
        stack->game = mount_retain(mount);
    }
    return array_push(&stack->mounts, mount);
}

/// The label counts too, as the same path may lead elsewhere since it was mounted.
static bool pull(MountStack* stack, const char* label, const char* folder, Error* error)
{
    size_t index = find(stack, folder, label);
    if (index == stack->mounts.count)
        return error_set(error, "it is not mounted");
    mount_release(take(stack, index));
    return true;
}

/// Works out which folder `path` means, and hands it to `change`.
static bool with_folder(MountStack* stack, const char* path,
                        bool (*change)(MountStack*, const char* label, const char* folder, Error*),
                        Error* error)
{
    Buffer label = {0};
    Buffer folder = {0};
    path_simplify(&label, path);
    bool changed = label.failed ? error_out_of_memory(error)
                                : mount_stack_find_folder(stack, path, &folder, error) &&
                                      change(stack, label.data, folder.data, error);
    buffer_free(&label);
    buffer_free(&folder);
    return changed;
}

bool mount_stack_push(MountStack* stack, const char* path, Error* error)
{
    return with_folder(stack, path, push, error) ||
           error_set(error, "cannot mount \"%s\": %s", path, error->message);
}

bool mount_stack_remove(MountStack* stack, const char* path, Error* error)
{
    return with_folder(stack, path, pull, error) ||
           error_set(error, "cannot unmount \"%s\": %s", path, error->message);
}

bool mount_stack_push_game(MountStack* stack, const char* path, Error* error)
{
    if (!mount_stack_push(stack, path, error))
        return false;
    mount_release(stack->game);
    stack->game = mount_retain(*array_last(&stack->mounts));
    return true;
}

void mount_stack_reset(MountStack* stack)
{
    for (size_t i = stack->mounts.count; i-- > 0;)
        if (stack->mounts.items[i] != stack->game)
            mount_release(take(stack, i));
    if (stack->mounts.count == 0)
        array_free(&stack->mounts);
}

bool mount_stack_set_plain_root(MountStack* stack, const char* folder, Error* error)
{
    Buffer root = {0};
    if (!mount_stack_find_folder(&(MountStack){0}, folder, &root, error)) {
        buffer_free(&root);
        return false;
    }
    memory_free(stack->plain_root);
    stack->plain_root = root.data;
    return true;
}

bool mount_stack_copy(const MountStack* stack, MountStack* copy, Error* error)
{
    *copy = (MountStack){0};
    if (!mount_stack_set_plain_root(copy, stack->plain_root ? stack->plain_root : ".", error))
        return false;
    if (!array_reserve(&copy->mounts, stack->mounts.count)) {
        mount_stack_free(copy);
        return error_out_of_memory(error);
    }
    for (size_t i = 0; i < stack->mounts.count; i++)
        copy->mounts.items[copy->mounts.count++] = mount_retain(stack->mounts.items[i]);
    copy->game = mount_retain(stack->game);
    return true;
}

void mount_stack_free(MountStack* stack)
{
    for (size_t i = 0; i < stack->mounts.count; i++)
        mount_release(stack->mounts.items[i]);
    array_free(&stack->mounts);
    mount_release(stack->game);
    memory_free(stack->plain_root);
    *stack = (MountStack){0};
}
