// Walks a folder that is to be packed.
#include "resource/survey.h"

#include "platform/disk.h"
#include "resource/pack_files.h"
#include "resource/path.h"

#include <string.h>

typedef struct {
    Survey* survey;
    const char* output;
    bool skips_pack;
    size_t last; ///< Where the latest name starts.
} Walk;

/// Pipes, devices and broken links are passed over, as a mount does not answer for them.
static bool is_left_out(const Walk* walk, const DiskEntry* entry)
{
    static const char* const histories[] = {".git", ".hg", ".svn"};
    for (size_t i = 0; i < COUNT_OF(histories); i++)
        if (strcmp(entry->leaf, histories[i]) == 0)
            return true;
    if (path_is_temporary(entry->leaf) ||
        (walk->skips_pack && !strchr(entry->name, '/') && pack_files_include(entry->leaf)))
        return true;
    return entry->kind == FILE_FOLDER ? file_is_same(entry->path, walk->output)
                                      : entry->kind != FILE_REGULAR;
}

/// A folder is named only until something turns up inside it.
static void add_name(Walk* walk, const DiskEntry* entry)
{
    Buffer* names = &walk->survey->names;
    const char* last = buffer_text(names) + walk->last;
    size_t length = strlen(last);
    if (length > 0 && last[length - 1] == '/' && strncmp(entry->name, last, length) == 0)
        buffer_shorten(names, walk->last);
    walk->last = names->size;
    buffer_printf(names, "%s%s%c", entry->name, entry->kind == FILE_FOLDER ? "/" : "", '\0');
}

static DiskStep visit(const DiskEntry* entry, void* userdata, Error* error)
{
    Walk* walk = userdata;
    if (is_left_out(walk, entry))
        return DISK_SKIP;
    if (entry->kind == FILE_REGULAR) {
        if (entry->size > FILE_MAX_SIZE) {
            error_set(error, "\"%s\" is 4 GiB or larger", entry->path);
            return DISK_FAIL;
        }
        walk->survey->file_count++;
        walk->survey->total_size += entry->size;
    }
    add_name(walk, entry);
    return DISK_CONTINUE;
}

bool survey_folder(Survey* survey, const char* folder, const char* output, Error* error)
{
    Buffer index = {0};
    buffer_printf(&index, "%s/" PACK_INDEX_NAME, folder);
    if (index.failed)
        return error_out_of_memory(error);
    survey->has_pack = file_get_kind(index.data) == FILE_REGULAR;
    buffer_free(&index);

    Walk walk = {survey, output, .skips_pack = survey->has_pack || file_is_same(folder, output)};
    return disk_walk(folder, visit, &walk, error) &&
           ((!survey->names.failed && disk_sort_names(&survey->names)) ||
            error_out_of_memory(error));
}
