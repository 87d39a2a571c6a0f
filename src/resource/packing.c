// Packs a folder. The old pack stays whole until one rename of the index makes the new one count.
#include "base/log.h"
#include "natiny/resource.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "resource/mount_stack.h"
#include "resource/pack_files.h"
#include "resource/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PART_SIZE = 64 * 1024 * 1024 }; ///< Under what most hosts allow for one file.

static const double progress_seconds = 0.1;

typedef struct {
    const char* folder;
    const char* output;
    Survey survey;
    PackLayout layout;
    Buffer path; ///< Scratch space, like `other_path`.
    Buffer other_path;

    FileWriter* part;
    uint64_t part_count; ///< How many have been started.
    uint64_t written;

    FileReader* source;
    bool shows_progress;
    double next_progress;
    uint64_t bytes_read;
} Packing;

static bool name_part(Packing* packing, Buffer* path, uint64_t number, PartStage stage,
                      Error* error)
{
    pack_files_name_part(path, packing->output, number, stage, packing->layout.id);
    return !path->failed || error_out_of_memory(error);
}

static bool join(Buffer* path, const char* folder, const char* name, Error* error)
{
    buffer_clear(path);
    buffer_printf(path, "%s/%s", folder, name);
    return !path->failed || error_out_of_memory(error);
}

static bool finish_part(Packing* packing, Error* error)
{
    FileWriter* part = packing->part;
    packing->part = NULL;
    return !part || file_finish(part, error);
}

static bool start_part(Packing* packing, Error* error)
{
    if (packing->part_count == PACK_MOST_PARTS)
        return error_set(error, "it needs more than %d packs of %u bytes; raise the pack size",
                         PACK_MOST_PARTS, (unsigned)packing->layout.part_size);
    if (finish_part(packing, error) &&
        name_part(packing, &packing->path, packing->part_count++, PART_DRAFT, error))
        packing->part = file_create(packing->path.data, error);
    return packing->part;
}

static bool write_stream(void* userdata, const void* bytes, size_t size, Error* error)
{
    Packing* packing = userdata;
    for (size_t done = 0; done < size;) {
        uint64_t offset = packing->written % packing->layout.part_size;
        size_t length = (size_t)MIN(size - done, packing->layout.part_size - offset);
        if ((offset == 0 && !start_part(packing, error)) ||
            !file_append(packing->part, (const char*)bytes + done, length, error))
            return false;
        done += length;
        packing->written += length;
    }
    return true;
}

static void show_progress(Packing* packing)
{
    double total = (double)packing->survey.total_size;
    fprintf(stderr, "\r[natiny] packing %zu files, %.1f MB: %3.0f%%", packing->survey.file_count,
            total / 1e6, total > 0 ? 100 * (double)packing->bytes_read / total : 100);
    packing->next_progress = clock_now() + progress_seconds;
}

static bool read_source(void* userdata, uint64_t position, void* bytes, size_t size, Error* error)
{
    Packing* packing = userdata;
    packing->bytes_read += size;
    if (packing->shows_progress && clock_now() >= packing->next_progress)
        show_progress(packing);
    return file_read_at(packing->source, position, bytes, size, error);
}

static bool add_file(Packing* packing, PackWriter* writer, const char* name, Error* error)
{
    ArchiveSource source = {read_source, packing};
    if (name[strlen(name) - 1] == '/')
        return pack_add(writer, name, 0, source, error);
    if (!join(&packing->path, packing->folder, name, error))
        return false;

    uint64_t size;
    packing->source = file_open(packing->path.data, &size, error);
    bool added = packing->source &&
                 (size <= FILE_MAX_SIZE || error_set(error, "\"%s\" is 4 GiB or larger", name)) &&
                 pack_add(writer, name, (uint32_t)size, source, error);
    file_close(packing->source);
    return added;
}

static bool write_drafts(Packing* packing, const char* passphrase, Buffer* index, Error* error)
{
    const Buffer* names = &packing->survey.names;
    PackWriter* writer = pack_writer_create((PackSink){write_stream, packing}, passphrase, error);
    bool written = writer;
    for (size_t at = 0; written && at < names->size; at += strlen(names->data + at) + 1)
        written = add_file(packing, writer, names->data + at, error);
    written = written && pack_finish(writer, &packing->layout, index, error) &&
              finish_part(packing, error);

    pack_writer_destroy(writer);
    file_abandon(packing->part);
    if (packing->shows_progress) {
        show_progress(packing);
        fputc('\n', stderr);
    }
    return written;
}

/// Gives each numbered file the name of the next stage.
static bool advance_parts(Packing* packing, PartStage from, PartStage to, Error* error)
{
    for (uint64_t number = 0; number < packing->part_count; number++)
        if (!name_part(packing, &packing->path, number, from, error) ||
            !name_part(packing, &packing->other_path, number, to, error) ||
            !file_rename(packing->path.data, packing->other_path.data, error))
            return false;
    return true;
}

static void remove_parts(Packing* packing, PartStage stage)
{
    Error ignored;
    for (uint64_t number = 0; number < packing->part_count; number++)
        if (name_part(packing, &packing->path, number, stage, &ignored))
            file_remove(packing->path.data, &ignored);
}

/// Removes what is left of a larger pack, or of a packing that was cut short.
static void remove_leftovers(Packing* packing)
{
    Buffer names = {0};
    Error ignored; // The new pack works with them there.
    bool listed = file_list(packing->output, &names, &ignored);
    for (size_t at = 0; listed && at < names.size; at += strlen(names.data + at) + 1) {
        const char* name = names.data + at;
        bool current =
            strcmp(name, PACK_INDEX_NAME) == 0 ||
            (strlen(name) == strlen("0000.pack") && strtoull(name, NULL, 10) < packing->part_count);
        if (pack_files_include(name) && !current &&
            join(&packing->path, packing->output, name, &ignored))
            file_remove(packing->path.data, &ignored);
    }
    buffer_free(&names);
}

/// Whether the index on the disk is `index`, or might be for all that can be found out.
static bool may_be_in_place(Packing* packing, const Buffer* index)
{
    Error ignored;
    if (!join(&packing->path, packing->output, PACK_INDEX_NAME, &ignored))
        return true;
    Buffer old = {0};
    bool differs = file_get_kind(packing->path.data) != FILE_REGULAR ||
                   (file_read(packing->path.data, &old, &ignored) &&
                    (old.size != index->size || memcmp(old.data, index->data, old.size) != 0));
    buffer_free(&old);
    return !differs;
}

static bool replace_index(Packing* packing, const Buffer* index, Error* error)
{
    if (advance_parts(packing, PART_DRAFT, PART_STAGED, error) &&
        join(&packing->path, packing->output, PACK_INDEX_NAME, error) &&
        file_write(packing->path.data, index->data, index->size, error))
        return true;
    // If the same packing was cut short before, the old index needs the staged files.
    if (!may_be_in_place(packing, index))
        remove_parts(packing, PART_STAGED);
    return false;
}

static bool replace_pack(Packing* packing, const char* passphrase, Error* error)
{
    Buffer index = {0};
    bool replaced =
        write_drafts(packing, passphrase, &index, error) && replace_index(packing, &index, error);
    buffer_free(&index);
    if (!replaced) {
        remove_parts(packing, PART_DRAFT);
        return false;
    }
    // The new pack counts by now, and can be read under its staged names as well.
    if (advance_parts(packing, PART_STAGED, PART_FINAL, error))
        remove_leftovers(packing);
    else
        log_warning("natiny_resource_pack", "%s; keep every file of the folder", error->message);
    return true;
}

static bool pack_folder(Packing* packing, const char* passphrase, Error* error)
{
    FileKind kind = file_get_kind(packing->folder);
    if (kind != FILE_FOLDER)
        return error_set(error, kind == FILE_MISSING ? "it does not exist" : "it is not a folder");
    if (!file_make_folders(packing->output, error))
        return false;

    int lock = file_lock_folder(packing->output);
    bool packed = survey_folder(&packing->survey, packing->folder, packing->output, error);
    // Its loose files were deleted, and an empty pack would take the place of the only copy.
    if (packed && packing->survey.has_pack && packing->survey.file_count == 0)
        packed = error_set(error, "it holds a pack and no loose files");
    packed = packed && replace_pack(packing, passphrase, error);
    file_unlock_folder(lock);
    return packed;
}

int natiny_resource_pack(const char* folder, const char* out_folder, uint32_t pack_size,
                         const char* passphrase)
{
    if (!folder || !out_folder || !*folder || !*out_folder)
        return log_error(__func__, "the %s is %s", folder && *folder ? "output folder" : "folder",
                         folder && out_folder ? "empty" : "NULL");

    const MountStack* stack = resource_get_stack();
    Buffer source = {0};
    Buffer output = {0};
    Packing packing = {.layout.part_size = pack_size ? pack_size : DEFAULT_PART_SIZE,
                       .shows_progress = file_errors_go_to_terminal()};
    Error error;
    bool packed = mount_stack_find_folder(stack, folder, &source, &error) &&
                  mount_stack_find_folder(stack, out_folder, &output, &error);
    packing.folder = source.data;
    packing.output = output.data;
    packed = packed && pack_folder(&packing, passphrase, &error);

    buffer_free(&packing.survey.names);
    buffer_free(&packing.path);
    buffer_free(&packing.other_path);
    buffer_free(&source);
    buffer_free(&output);
    return packed || log_error(__func__, "cannot pack \"%s\": %s", folder, error.message);
}
