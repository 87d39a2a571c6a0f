// Decides which file a path means: for loading, for listing, for saving and for mounting.
#include "platform/disk.h"
#include "resource/mount_stack.h"
#include "resource/path.h"

#include <string.h>

/// The ways to read one path.
typedef struct {
    /// What to ask each mount for: nothing if the path would leave it, and a second name if the
    /// path starts with the "data/" that stands for the game's folder.
    const char* names[2];
    size_t name_count;
    Buffer simple;
    Buffer plain; ///< The path as a plain file.
} Meanings;

static bool meanings_find(Meanings* meanings, const MountStack* stack, const char* path,
                          Error* error)
{
    *meanings = (Meanings){0};
    path_simplify(&meanings->simple, path);
    const char* name = buffer_text(&meanings->simple);
    if (stack->plain_root && !file_is_absolute(name))
        buffer_printf(&meanings->plain, "%s/", stack->plain_root);
    path_append(&meanings->plain, path);
    if (meanings->simple.failed || meanings->plain.failed)
        return error_out_of_memory(error);

    const char* short_name = stack->game ? path_after(name, MOUNT_GAME_FOLDER) : NULL;
    if (path_is_inside(name))
        meanings->names[meanings->name_count++] = name;
    if (short_name)
        meanings->names[meanings->name_count++] = short_name;
    return true;
}

static void meanings_free(Meanings* meanings)
{
    buffer_free(&meanings->simple);
    buffer_free(&meanings->plain);
}

typedef struct {
    Lookup lookup;
    const Mount* mount;
    const char* name;
} Answer;

/// Asks the mounts from the top down, until one has the file. `contents` may be NULL.
static Answer ask_mounts(const MountStack* stack, const Meanings* meanings, Buffer* contents,
                         Error* error)
{
    for (size_t i = stack->mounts.count; i-- > 0;) {
        for (size_t j = 0; j < meanings->name_count; j++) {
            Answer answer = {.mount = stack->mounts.items[i], .name = meanings->names[j]};
            answer.lookup = mount_read(answer.mount, answer.name, contents, error);
            if (answer.lookup != LOOKUP_ABSENT)
                return answer;
        }
    }
    return (Answer){LOOKUP_ABSENT};
}

static const char* plain_root_or_here(const MountStack* stack)
{
    return stack->plain_root ? stack->plain_root : ".";
}

/// Looks for a plain file that has the name but for its case.
static bool find_plain_spelling(const MountStack* stack, const Meanings* meanings, Buffer* spelling)
{
    const char* name = meanings->simple.data;
    return path_is_inside(name) && file_find_spelling(plain_root_or_here(stack), name, spelling) &&
           strcmp(spelling->data, name) != 0;
}

/// Reports a file in a mount that has the name but for its case, if there is one.
static bool report_misspelling(const MountStack* stack, const Meanings* meanings, const char* path,
                               Error* error)
{
    Buffer spelling = {0};
    bool found = false;
    for (size_t i = stack->mounts.count; i-- > 0 && !found;) {
        const Mount* mount = stack->mounts.items[i];
        for (size_t j = 0; j < meanings->name_count && !found; j++) {
            buffer_clear(&spelling);
            found = mount_find_other_spelling(mount, meanings->names[j], &spelling);
            if (found)
                error_set(error, "\"%s\" was not found in %s/; there is a \"%s%s\"", path,
                          mount->label, j > 0 ? MOUNT_GAME_FOLDER "/" : "", spelling.data);
        }
    }
    buffer_free(&spelling);
    return found;
}

static bool report_missing(const MountStack* stack, const Meanings* meanings, const char* path,
                           Error* error)
{
    if (report_misspelling(stack, meanings, path, error))
        return false;

    Buffer details = {0};
    for (size_t i = meanings->name_count ? stack->mounts.count : 0; i-- > 0;)
        buffer_printf(&details, "%s %s/", details.size ? "," : " in",
                      stack->mounts.items[i]->label);
    if (!file_is_absolute(meanings->simple.data))
        buffer_printf(&details, " %s %s", details.size ? "or" : "in",
                      stack->plain_root ? stack->plain_root : "the working directory");

    Buffer spelling = {0};
    if (find_plain_spelling(stack, meanings, &spelling))
        buffer_printf(&details, "; there is a \"%s\"", spelling.data);
    error_set(error, "\"%s\" was not found%s", path, buffer_text(&details));
    buffer_free(&spelling);
    buffer_free(&details);
    return false;
}

static bool has_plain_file(const MountStack* stack, const Meanings* meanings)
{
    Buffer spelling = {0};
    bool exists = file_get_kind(meanings->plain.data) != FILE_MISSING &&
                  !(file_names_ignore_case() && find_plain_spelling(stack, meanings, &spelling));
    buffer_free(&spelling);
    return exists;
}

static bool read_first_meaning(const MountStack* stack, const Meanings* meanings, const char* path,
                               Buffer* contents, Error* error)
{
    Lookup lookup = ask_mounts(stack, meanings, contents, error).lookup;
    if (lookup != LOOKUP_ABSENT)
        return lookup == LOOKUP_FOUND;
    if (has_plain_file(stack, meanings))
        return file_read(meanings->plain.data, contents, error);
    return report_missing(stack, meanings, path, error);
}

bool mount_stack_read(const MountStack* stack, const char* path, Buffer* contents, Error* error)
{
    if (!*path)
        return error_set(error, "the path is empty");

    Meanings meanings;
    bool read = meanings_find(&meanings, stack, path, error) &&
                read_first_meaning(stack, &meanings, path, contents, error);
    meanings_free(&meanings);
    return read;
}

Lookup mount_stack_look(const MountStack* stack, const char* path, Error* error)
{
    Meanings meanings;
    Lookup lookup = LOOKUP_FAILED;
    if (meanings_find(&meanings, stack, path, error))
        lookup = ask_mounts(stack, &meanings, NULL, error).lookup;
    if (lookup == LOOKUP_ABSENT && file_get_kind(meanings.plain.data) == FILE_REGULAR &&
        has_plain_file(stack, &meanings))
        lookup = LOOKUP_FOUND;
    meanings_free(&meanings);
    return lookup;
}

static bool list_meanings(const MountStack* stack, const Meanings* meanings, Buffer* names,
                          Error* error)
{
    bool found = false;
    for (size_t i = 0; i < stack->mounts.count; i++) {
        for (size_t j = 0; j < meanings->name_count; j++) {
            Lookup lookup = mount_list(stack->mounts.items[i], meanings->names[j], names, error);
            if (lookup == LOOKUP_FAILED)
                return false;
            found |= lookup == LOOKUP_FOUND;
        }
    }
    Mount plain = {.folder = meanings->plain.size ? meanings->plain.data : "."};
    return found || mount_list(&plain, "", names, error) != LOOKUP_FAILED;
}

bool mount_stack_list(const MountStack* stack, const char* path, Buffer* names, Error* error)
{
    Meanings meanings;
    bool listed = meanings_find(&meanings, stack, path, error) &&
                  list_meanings(stack, &meanings, names, error) &&
                  (disk_sort_names(names) || error_out_of_memory(error));
    meanings_free(&meanings);
    return listed;
}

/// Makes `place` the path of `name` in the game's folder, and tells whether the first `length`
/// bytes of the name are a folder there. A failed allocation stays in `place`.
static bool place_in_game(const Mount* game, const char* name, size_t length, Buffer* place)
{
    if (place->failed)
        return false;
    buffer_clear(place);
    buffer_printf(place, "%s/%.*s", game->folder, (int)length, name);
    Lookup packed = mount_find_bundled_folder(game, name, length);
    place->failed |= packed == LOOKUP_FAILED;
    bool exists =
        !place->failed && (packed == LOOKUP_FOUND || file_get_kind(place->data) == FILE_FOLDER);
    buffer_print(place, name + length);
    return exists;
}

/// Like place_in_game for a file's name. A folder that is only in the pack is made on the disk.
static bool prepare_in_game(const Mount* game, const char* name, Buffer* place)
{
    if (!place_in_game(game, name, path_parent_length(name), place))
        return false;
    if (game->bundle && !place->failed)
        file_make_parent(place->data, &(Error){0}); // If not, the write fails too, and says so.
    return true;
}

/// Returns the game's folder, unless the game has unmounted it.
static Mount* find_mounted_game(const MountStack* stack)
{
    for (size_t i = 0; i < stack->mounts.count; i++)
        if (stack->mounts.items[i] == stack->game)
            return stack->game;
    return NULL;
}

/// A save belongs in the game's folder if that has a file of its name, or its path says "data/".
static bool save_in_game(Mount* game, const Meanings* meanings, Buffer* place, Error* error)
{
    MountStack game_alone = {.mounts = {.items = &game, .count = 1}};
    Answer answer = ask_mounts(&game_alone, meanings, NULL, error);
    place->failed |= answer.lookup == LOOKUP_FAILED;
    if (answer.lookup == LOOKUP_FOUND)
        return prepare_in_game(game, answer.name, place);

    for (size_t i = 0; meanings->name_count == 2 && i < 2; i++)
        if (prepare_in_game(game, meanings->names[i], place))
            return true;
    return false;
}

/// A save goes where a load looks first, but never into a mod.
static bool choose_destination(const MountStack* stack, const Meanings* meanings, Buffer* place,
                               Error* error)
{
    Mount* game = find_mounted_game(stack);
    if (!(game && save_in_game(game, meanings, place, error)) && !place->failed) {
        buffer_clear(place);
        buffer_print(place, meanings->plain.data);
    }
    return !place->failed || error_out_of_memory(error);
}

/// Returns the mount that answers to the path with a file other than `destination`, if any does.
static const Mount* find_shadow(const MountStack* stack, const Meanings* meanings,
                                const char* destination)
{
    Error ignored;
    Answer answer = ask_mounts(stack, meanings, NULL, &ignored);
    if (answer.lookup != LOOKUP_FOUND)
        return NULL;
    if (mount_read_bundled(answer.mount, answer.name, NULL, &ignored) == LOOKUP_FOUND)
        return answer.mount;

    Buffer absolute = {0};
    Buffer answered = {0};
    buffer_printf(&answered, "%s/%s", answer.mount->folder, answer.name);
    bool differ = mount_stack_find_folder(&(MountStack){0}, destination, &absolute, &ignored) &&
                  !answered.failed && strcmp(absolute.data, answered.data) != 0;
    buffer_free(&absolute);
    buffer_free(&answered);
    return differ ? answer.mount : NULL;
}

bool mount_stack_find_destination(const MountStack* stack, const char* path, Buffer* destination,
                                  const Mount** shadow, Error* error)
{
    if (!*path)
        return error_set(error, "the path is empty");

    Meanings meanings;
    bool found = meanings_find(&meanings, stack, path, error) &&
                 choose_destination(stack, &meanings, destination, error);
    *shadow = found ? find_shadow(stack, &meanings, destination->data) : NULL;
    meanings_free(&meanings);
    return found;
}

bool mount_stack_find_file(const MountStack* stack, const char* path, Buffer* file)
{
    Meanings meanings;
    Error ignored;
    bool found = meanings_find(&meanings, stack, path, &ignored);
    Answer answer = found ? ask_mounts(stack, &meanings, NULL, &ignored) : (Answer){LOOKUP_FAILED};
    if (answer.lookup == LOOKUP_ABSENT && stack->game && meanings.name_count &&
        !has_plain_file(stack, &meanings))
        answer = (Answer){LOOKUP_FOUND, stack->game, meanings.names[meanings.name_count - 1]};

    if (answer.mount)
        buffer_printf(file, "%s/%s", answer.mount->folder, answer.name);
    else
        buffer_print(file, buffer_text(&meanings.plain));
    meanings_free(&meanings);
    return found && !file->failed;
}

/// A folder under "data/" is in the game's, unless something plain has that name.
static bool choose_folder(const MountStack* stack, const Meanings* meanings, Buffer* place,
                          Error* error)
{
    const char* plain = meanings->plain.data;
    if (stack->game && meanings->name_count == 2 && file_get_kind(plain) == FILE_MISSING) {
        if (!place_in_game(stack->game, meanings->names[0], strlen(meanings->names[0]), place))
            place_in_game(stack->game, meanings->names[1], 0, place);
    } else {
        if (!file_is_absolute(plain) && !file_get_working_folder(place, error))
            return false;
        buffer_print(place, plain);
    }
    return !place->failed || error_out_of_memory(error);
}

bool mount_stack_find_folder(const MountStack* stack, const char* path, Buffer* folder,
                             Error* error)
{
    Meanings meanings;
    Buffer place = {0};
    bool found = meanings_find(&meanings, stack, path, error) &&
                 choose_folder(stack, &meanings, &place, error);
    if (found)
        path_simplify(folder, place.data);
    buffer_free(&place);
    meanings_free(&meanings);
    return found && (!folder->failed || error_out_of_memory(error));
}
