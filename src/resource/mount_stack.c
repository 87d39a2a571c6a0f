// Copies and empties the stack of mounts.
#include "resource/mount_stack.h"

void mount_stack_drop(MountStack* stack, size_t index)
{
    Mount** mounts = stack->mounts.items;
    Mount* mount = mounts[index];
    for (size_t i = index + 1; i < stack->mounts.count; i++)
        mounts[i - 1] = mounts[i];
    stack->mounts.count--;
    mount_release(mount);
}

void mount_stack_reset(MountStack* stack)
{
    for (size_t i = stack->mounts.count; i-- > 0;)
        if (stack->mounts.items[i] != stack->game)
            mount_stack_drop(stack, i);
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
