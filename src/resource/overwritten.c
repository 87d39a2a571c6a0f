// The journal's notes of overwritten files. The key is the path, with a zero byte. The value is
// empty if there was no such file, and otherwise "y" and the contents.
#include "resource/overwritten.h"

#include "platform/journal.h"
#include "resource/path.h"

/// Appends what a note of this path starts with. A game's files answer to two spellings.
static void write_key(Buffer* key, const char* path)
{
    Buffer simple = {0};
    path_simplify(&simple, path);
    const char* inner = path_after(buffer_text(&simple), "data");
    buffer_print(key, inner ? inner : buffer_text(&simple));
    buffer_append(key, "", 1);
    key->failed |= simple.failed;
    buffer_free(&simple);
}

void overwritten_note(const MountStack* stack, const char* path)
{
    if (!journal_is_active())
        return;
    Buffer key = {0};
    write_key(&key, path);
    if (!key.failed && !journal_has_kept(&key)) {
        Buffer old = {0};
        buffer_print(&old, "y");
        if (!overwritten_read(stack, path, &old, &(Error){0}))
            buffer_clear(&old);
        journal_keep(&key, &old);
        buffer_free(&old);
    }
    buffer_free(&key);
}

bool overwritten_read(const MountStack* stack, const char* path, Buffer* contents, Error* error)
{
    Note old;
    bool kept = false;
    if (journal_is_replaying()) {
        Buffer key = {0};
        write_key(&key, path);
        kept = !key.failed && !journal_has_kept(&key) && journal_foresee(&key, &old);
        buffer_free(&key);
    }
    if (!kept)
        return mount_stack_read(stack, path, contents, error);
    if (old.size == 0)
        return error_set(error, "\"%s\" was not there yet when this run was recorded", path);
    buffer_append(contents, old.data + 1, old.size - 1);
    return !contents->failed || error_out_of_memory(error);
}
