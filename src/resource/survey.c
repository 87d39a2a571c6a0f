// Walks a folder that is to be packed.
#include "resource/survey.h"

#include "platform/file.h"
#include "resource/pack_files.h"
#include "resource/path.h"

#include <string.h>

enum { DEEPEST_FOLDER = 128 };

typedef struct {
    Survey* survey;
    const char* output;
    bool skips_pack;
    size_t name_start; ///< Where the name starts in a path.
    const char* ancestors[DEEPEST_FOLDER];
    size_t depth;
    Error* error;
} Walk;

static bool walk_folder(Walk* walk, const char* path);

static bool is_left_out(const Walk* walk, const char* name)
{
    static const char* const histories[] = {".git", ".hg", ".svn"};
    for (size_t i = 0; i < COUNT_OF(histories); i++)
        if (strcmp(name, histories[i]) == 0)
            return true;
    return path_is_temporary(name) ||
           (walk->depth == 1 && walk->skips_pack && pack_files_include(name));
}

/// Pipes, devices and broken links are passed over, as a mount does not answer for them.
static bool visit(Walk* walk, const char* path)
{
    uint64_t size;
    FileKind kind = file_get_size(path, &size);
    if (kind == FILE_FOLDER)
        return file_is_same(path, walk->output) || walk_folder(walk, path);
    if (kind != FILE_REGULAR)
        return true;
    if (size > FILE_MAX_SIZE)
        return error_set(walk->error, "\"%s\" is 4 GiB or larger", path);

    const char* name = path + walk->name_start;
    buffer_append(&walk->survey->names, name, strlen(name) + 1);
    walk->survey->file_count++;
    walk->survey->total_size += size;
    return true;
}

static bool enter(Walk* walk, const char* path)
{
    if (walk->depth == DEEPEST_FOLDER)
        return error_set(walk->error, "folders are nested more than %d deep", DEEPEST_FOLDER);
    for (size_t i = 0; i < walk->depth; i++)
        if (file_is_same(path, walk->ancestors[i]))
            return error_set(walk->error, "\"%s\" is a link to a folder that it is in", path);
    walk->ancestors[walk->depth++] = path;
    return true;
}

static bool walk_folder(Walk* walk, const char* path)
{
    if (!enter(walk, path))
        return false;
    Buffer* names = &walk->survey->names;
    size_t size_before = names->size;
    Buffer found = {0};
    Buffer child = {0};
    bool walked = file_list(path, &found, walk->error);
    for (size_t at = 0; walked && at < found.size; at += strlen(found.data + at) + 1) {
        buffer_clear(&child);
        buffer_printf(&child, "%s/%s", path, found.data + at);
        walked = child.failed ? error_out_of_memory(walk->error)
                              : is_left_out(walk, found.data + at) || visit(walk, child.data);
    }
    if (--walk->depth > 0 && names->size == size_before)
        buffer_printf(names, "%s/%c", path + walk->name_start, '\0');
    buffer_free(&child);
    buffer_free(&found);
    return walked;
}

bool survey_folder(Survey* survey, const char* folder, const char* output, Error* error)
{
    Buffer index = {0};
    buffer_printf(&index, "%s/" PACK_INDEX_NAME, folder);
    if (index.failed)
        return error_out_of_memory(error);
    survey->has_pack = file_get_kind(index.data) == FILE_REGULAR;
    buffer_free(&index);

    Walk walk = {.survey = survey,
                 .output = output,
                 .skips_pack = survey->has_pack || file_is_same(folder, output),
                 .name_start = strlen(folder) + 1,
                 .error = error};
    return walk_folder(&walk, folder) &&
           ((!survey->names.failed && path_sort_names(&survey->names)) ||
            error_out_of_memory(error));
}
