// Works out what kind of thing is being mounted, and opens it.
#include "platform/file.h"
#include "resource/mount.h"
#include "resource/pack_files.h"
#include "resource/path.h"

#include <string.h>

static bool open_on_disk(Mount* mount, const char* passphrase, Error* error)
{
    FileKind kind = file_get_kind(mount->folder);
    if (kind == FILE_SPECIAL)
        return error_set(error, "it is neither a folder nor a zip");
    if (kind == FILE_REGULAR) {
        mount->bundle = bundle_open_zip(mount->folder, error);
        return mount->bundle;
    }

    Buffer index = {0};
    buffer_printf(&index, "%s/" PACK_INDEX_NAME, mount->folder);
    if (index.failed)
        return error_out_of_memory(error);
    bool packed = file_get_kind(index.data) != FILE_MISSING;
    buffer_free(&index);
    if (packed)
        mount->bundle = bundle_open_pack(mount->folder, passphrase, error);
    return !packed || mount->bundle;
}

static bool borrow_folder(Mount* mount, Mount* game, const char* name, Error* error)
{
    Buffer prefix = {0};
    buffer_printf(&prefix, "%s/", name);
    if (prefix.failed)
        return error_out_of_memory(error);
    memory_free(mount->prefix);
    mount->prefix = prefix.data;
    mount->lender = mount_retain(game);
    mount->bundle = game->bundle;

    Lookup index = mount_read_bundled(mount, PACK_INDEX_NAME, NULL, error);
    if (index == LOOKUP_FOUND)
        error_set(error, "it is a pack inside the game's pack; keep it outside the game's folder");
    return index == LOOKUP_ABSENT;
}

/// A folder or a zip that the game's folder held when it was loose can still be mounted.
static Lookup open_in_game(Mount* mount, Mount* game, Error* error)
{
    const char* name = game ? path_after(mount->folder, game->folder) : NULL;
    if (!name || !*name)
        return LOOKUP_ABSENT;

    Lookup lookup = mount_find_bundled_folder(game, name, strlen(name));
    if (lookup == LOOKUP_FAILED)
        error_out_of_memory(error);
    if (lookup == LOOKUP_FOUND && !borrow_folder(mount, game, name, error))
        return LOOKUP_FAILED;
    if (lookup != LOOKUP_ABSENT)
        return lookup;

    Buffer bytes = {0};
    lookup = mount_read_bundled(game, name, &bytes, error);
    if (lookup == LOOKUP_FOUND)
        mount->bundle = bundle_open_zip_bytes(&bytes, error);
    buffer_free(&bytes);
    return lookup == LOOKUP_FOUND && !mount->bundle ? LOOKUP_FAILED : lookup;
}

Mount* mount_open(const char* label, const char* folder, const char* passphrase, Mount* game,
                  Error* error)
{
    Mount* mount = memory_alloc(sizeof *mount);
    if (mount)
        *mount = (Mount){.references = 1,
                         .label = memory_copy(label, strlen(label)),
                         .folder = memory_copy(folder, strlen(folder)),
                         .prefix = memory_copy("", 0)};
    Lookup lookup = LOOKUP_FAILED;
    if (mount && mount->label && mount->folder && mount->prefix)
        lookup = open_in_game(mount, game, error);
    else
        error_out_of_memory(error);

    if (lookup == LOOKUP_FOUND ||
        (lookup == LOOKUP_ABSENT && open_on_disk(mount, passphrase, error)))
        return mount;
    mount_release(mount);
    return NULL;
}
