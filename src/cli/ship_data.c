// Chooses the files of a game that are shipped, and packs or copies them.
#include "cli/shipment.h"

#include "cli/cli.h"
#include "natiny/resource.h"
#include "platform/app_files.h"
#include "platform/disk.h"
#include "platform/file.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Shipment* shipment;
    Buffer data;  ///< The folder that is being filled.
    Buffer links; ///< A folder of links to the files that are to be packed.
} Gathering;

bool ship_made_package(const char* path)
{
    if (cli_ends_with(path, ".app"))
        return cli_has_file(path, "NOTICES.txt") ||
               cli_has_file(path, "Contents/Resources/NOTICES.txt");
    return (cli_ends_with(path, ".apk") || cli_ends_with(path, ".ipa")) &&
           file_get_kind(path) == FILE_REGULAR;
}

static DiskStep note_package(const DiskEntry* entry, void* found, Error* error)
{
    (void)error;
    *(bool*)found |= ship_made_package(entry->path);
    return DISK_SKIP;
}

bool ship_made_folder(const char* path)
{
    if (!cli_has_file(path, "NOTICES.txt"))
        return false;
    bool is_source = cli_has_file(path, "data/main.lua");
    bool found =
        cli_has_file(path, "data/.natiny") || (!is_source && cli_has_file(path, "data/index.pack"));
    if (!found && !is_source && !cli_has_file(path, "main.lua"))
        disk_walk(path, note_package, &found, &(Error){0});
    return found;
}

static bool is_native_library(const char* leaf)
{
    const char* version = strstr(leaf, ".so.");
    return cli_ends_with(leaf, ".so") || cli_ends_with(leaf, ".dll") ||
           cli_ends_with(leaf, ".dylib") ||
           (version && version[4 + strspn(version + 4, "0123456789.")] == '\0');
}

/// Whether a tool put this in the game's folder: it is hidden, or comes from shipping the game.
static bool is_left_out(const Shipment* shipment, const DiskEntry* entry)
{
    if (entry->leaf[0] == '.' || strcmp(entry->path, shipment->folder.target.data) == 0 ||
        strcmp(entry->path, buffer_text(&shipment->zip.target)) == 0 ||
        ship_made_package(entry->path))
        return true;
    if (entry->kind == FILE_FOLDER || !cli_ends_with(entry->leaf, ".zip"))
        return entry->kind == FILE_FOLDER && ship_made_folder(entry->path);

    Buffer unzipped = {0};
    buffer_append(&unzipped, entry->path, strlen(entry->path) - strlen(".zip"));
    bool shipped = !unzipped.failed && ship_made_folder(unzipped.data);
    buffer_free(&unzipped);
    return shipped;
}

static bool add_entry(const Gathering* gathering, const DiskEntry* entry, Error* error)
{
    if (entry->kind != FILE_FOLDER && entry->kind != FILE_REGULAR)
        return error_set(error, "\"%s\" is a broken link, or not a regular file", entry->path);

    // The system loads only real files, so libraries stay out of the packs.
    Shipment* shipment = gathering->shipment;
    bool loose =
        shipment->request.program || (entry->kind != FILE_FOLDER && is_native_library(entry->leaf));
    const char* folder = loose ? gathering->data.data : gathering->links.data;
    const char* path = ship_format(shipment, error, "%s/%s", folder, entry->name);
    if (!path)
        return false;
    if (entry->kind == FILE_FOLDER) // Even an empty one is kept, because the game may save into it.
        return file_make_folders(path, error);
    return loose ? disk_copy(path, entry->path, error) : disk_link(path, entry->path, error);
}

static DiskStep gather(const DiskEntry* entry, void* userdata, Error* error)
{
    const Gathering* gathering = userdata;
    if (is_left_out(gathering->shipment, entry))
        return DISK_SKIP;
    return add_entry(gathering, entry, error) ? DISK_CONTINUE : DISK_FAIL;
}

static bool finish(const Gathering* gathering, Error* error)
{
    Shipment* shipment = gathering->shipment;
    const ShipRequest* request = &shipment->request;
    if (request->program) { // With no pack, this is how --force knows the folder for ours.
        const char* mark = ship_format(shipment, error, "%s/.natiny", gathering->data.data);
        return mark && file_write(mark, "", 0, error);
    }
    return natiny_resource_pack(gathering->links.data, gathering->data.data, 0,
                                request->passphrase) ||
           error_set(error, "\"%s\" could not be packed", request->folder);
}

bool ship_write_data(Shipment* shipment, const char* path, Error* error)
{
    Gathering gathering = {shipment};
    buffer_print(&gathering.data, path);
    buffer_printf(&gathering.links, "%s/game", shipment->folder.workshop.data);
    const char* source = shipment->source.data; // A C project need not have one.
    bool written =
        gathering.data.failed || gathering.links.failed
            ? error_out_of_memory(error)
            : file_make_folders(gathering.data.data, error) &&
                  (!disk_is_occupied(source) || disk_walk(source, gather, &gathering, error)) &&
                  finish(&gathering, error);
    buffer_free(&gathering.data);
    buffer_free(&gathering.links);
    return written;
}

static DiskStep list_data(const DiskEntry* entry, void* index, Error* error)
{
    (void)error;
    if (!disk_contains("data", entry->name) || entry->leaf[0] == '.')
        return DISK_SKIP;
    bool is_folder = entry->kind == FILE_FOLDER;
    buffer_printf(index, "%" PRIu64 " %s%s%c", is_folder ? 0 : entry->size, entry->name,
                  is_folder ? "/" : "", '\0');
    return DISK_CONTINUE;
}

bool ship_write_app_files(Shipment* shipment, const Draft* folder, Error* error)
{
    const Buffer* notices = &shipment->notices;
    const char* data = ship_format(shipment, error, "%s/data", folder->path.data);
    Buffer index = {0};
    buffer_printf(&index, APP_FILES_HEADING "%s\n", shipment->identifier.data);
    bool written = data && ship_write_data(shipment, data, error) &&
                   disk_walk(folder->path.data, list_data, &index, error) &&
                   (!index.failed || error_out_of_memory(error)) &&
                   draft_write(folder, APP_FILES_INDEX, index.data, index.size, false, error) &&
                   draft_write(folder, "NOTICES.txt", notices->data, notices->size, false, error);
    buffer_free(&index);
    return written;
}
