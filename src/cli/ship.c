// `natiny ship`: makes the folder that players get, with the program, the packs and the notices.
#include "cli/cli.h"

#include "cli/player_file.h"
#include "cli/stamp.h"
#include "cli/zip.h"
#include "natiny/resource.h"
#include "platform/disk.h"
#include "platform/draft.h"
#include "platform/file.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char* folder;
    const char* out;
    const char* passphrase;
    const char* platform;
    bool zip;
    bool force;
} Request;

typedef struct {
    Request request;
    bool zip_only;  ///< `out` names the zip, and no folder is kept.
    Buffer source;  ///< The folder with main.lua, resolved.
    Buffer name;    ///< The game's.
    Buffer program; ///< The program's file name.
    Buffer links;   ///< A folder of links to the files that are to be packed.
    Buffer scratch;
    PlayerFile player;
    Draft folder;
    Draft zip;
} Shipment;

static bool ends_with(const char* text, const char* ending)
{
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

/// Returns `first` and `second` as one text, which lasts until the next call.
static const char* join(Shipment* shipment, const char* first, const char* second, Error* error)
{
    buffer_clear(&shipment->scratch);
    buffer_printf(&shipment->scratch, "%s%s", first, second);
    if (shipment->scratch.failed)
        error_out_of_memory(error);
    return shipment->scratch.failed ? NULL : shipment->scratch.data;
}

static bool is_shipped_folder(const char* path)
{
    return cli_has_file(path, "NOTICES.txt") && cli_has_file(path, "data/index.pack") &&
           !cli_has_file(path, "data/main.lua");
}

static bool find_source(Shipment* shipment, Error* error)
{
    const char* folder = shipment->request.folder;
    if (file_get_kind(folder) != FILE_FOLDER)
        return error_set(error, "\"%s\" is not a folder", folder);
    bool flat = cli_has_file(folder, "main.lua");
    if (!flat && !cli_has_file(folder, "data/main.lua"))
        return error_set(error, "the folder \"%s\" has no main.lua or data/main.lua", folder);
    const char* source = join(shipment, folder, flat ? "" : "/data", error);
    return source && disk_resolve(source, &shipment->source, error);
}

/// A game is named after its folder, or after the one above if that is called data.
static bool choose_name(Shipment* shipment, Error* error)
{
    Buffer path = {0};
    if (!disk_resolve(shipment->request.folder, &path, error))
        return false;
    if (ends_with(path.data, "/data"))
        *strrchr(path.data, '/') = '\0';
    const char* slash = strrchr(path.data, '/');
    const char* name = slash ? slash + 1 : "";
    bool taken = !*name || strcmp(name, "data") == 0 || strcmp(name, "NOTICES.txt") == 0;

    buffer_print(&shipment->name, taken ? "game" : name);
    buffer_printf(&shipment->program, "%s%s", buffer_text(&shipment->name),
                  shipment->player.suffix);
    buffer_free(&path);
    return (!shipment->name.failed && !shipment->program.failed) || error_out_of_memory(error);
}

/// Even --force replaces nothing but what an earlier `ship` could have made.
static bool check_folder_target(const Shipment* shipment, Error* error)
{
    const char* out = shipment->request.out;
    const char* target = shipment->folder.target.data;
    if (shipment->folder.fills || !disk_is_occupied(target))
        return true;
    if (!is_shipped_folder(target) || disk_contains(target, shipment->source.data))
        return error_set(error,
                         "\"%s\" already exists, and is not a shipped game; give -o a new "
                         "or empty folder",
                         out);
    return shipment->request.force ||
           error_set(error, "\"%s\" already exists; add --force to replace all of it", out);
}

static bool begin_zip(Shipment* shipment, Error* error)
{
    const char* path =
        join(shipment, shipment->folder.target.data, shipment->zip_only ? "" : ".zip", error);
    if (!path)
        return false;
    if (file_get_kind(path) == FILE_FOLDER)
        return error_set(error, "\"%s\" is a folder", path);
    if (disk_is_occupied(path) && !shipment->request.force)
        return error_set(error, "\"%s\" already exists; add --force to replace it", path);
    return draft_begin(&shipment->zip, path, error);
}

static bool begin_drafts(Shipment* shipment, Error* error)
{
    return draft_begin(&shipment->folder, shipment->request.out, error) &&
           (shipment->zip_only || check_folder_target(shipment, error)) &&
           (!shipment->request.zip || begin_zip(shipment, error));
}

static bool is_native_library(const char* leaf)
{
    const char* version = strstr(leaf, ".so.");
    return ends_with(leaf, ".so") || ends_with(leaf, ".dll") || ends_with(leaf, ".dylib") ||
           (version && version[4 + strspn(version + 4, "0123456789.")] == '\0');
}

/// Whether a tool put this in the game's folder: it is hidden, or comes from shipping the game.
static bool is_left_out(Shipment* shipment, const DiskEntry* entry)
{
    if (entry->leaf[0] == '.' || strcmp(entry->path, shipment->folder.target.data) == 0 ||
        strcmp(entry->path, buffer_text(&shipment->zip.target)) == 0)
        return true;
    if (entry->is_folder || !ends_with(entry->leaf, ".zip"))
        return entry->is_folder && is_shipped_folder(entry->path);

    Buffer unzipped = {0};
    buffer_append(&unzipped, entry->path, strlen(entry->path) - strlen(".zip"));
    bool shipped = !unzipped.failed && is_shipped_folder(unzipped.data);
    buffer_free(&unzipped);
    return shipped;
}

/// The system loads only real files, so libraries stay out of the packs.
static bool copy_library(Shipment* shipment, const DiskEntry* entry, Error* error)
{
    Buffer bytes = {0};
    const char* name = join(shipment, "data/", entry->name, error);
    bool copied = name && file_read(entry->path, &bytes, error) &&
                  draft_write(&shipment->folder, name, bytes.data, bytes.size, false, error);
    buffer_free(&bytes);
    return copied;
}

static bool add_file(Shipment* shipment, const DiskEntry* entry, Error* error)
{
    if (file_get_kind(entry->path) != FILE_REGULAR)
        return error_set(error, "\"%s\" is a broken link, or not a regular file", entry->path);
    if (is_native_library(entry->leaf))
        return copy_library(shipment, entry, error);
    const char* link = join(shipment, shipment->links.data, entry->name, error);
    return link && disk_link(link, entry->path, error);
}

/// Even an empty folder is packed, because the game may save into it.
static bool add_folder(Shipment* shipment, const DiskEntry* entry, Error* error)
{
    const char* path = join(shipment, shipment->links.data, entry->name, error);
    return path && file_make_folders(path, error);
}

static DiskStep gather(const DiskEntry* entry, void* shipment, Error* error)
{
    if (is_left_out(shipment, entry))
        return DISK_SKIP;
    bool added =
        entry->is_folder ? add_folder(shipment, entry, error) : add_file(shipment, entry, error);
    return added ? DISK_CONTINUE : DISK_FAIL;
}

static bool write_packs(Shipment* shipment, Error* error)
{
    buffer_printf(&shipment->links, "%s/game/", shipment->folder.workshop.data);
    if (shipment->links.failed)
        return error_out_of_memory(error);
    if (!disk_walk(shipment->source.data, gather, shipment, error))
        return false;
    const char* data = join(shipment, shipment->folder.path.data, "/data", error);
    return data && file_make_folders(data, error) &&
           (natiny_resource_pack(shipment->links.data, data, 0, shipment->request.passphrase) ||
            error_set(error, "\"%s\" could not be packed", shipment->request.folder));
}

static bool write_player(const Shipment* shipment, Error* error)
{
    const Buffer* program = &shipment->player.program;
    const Buffer* notices = &shipment->player.notices;
    return draft_write(&shipment->folder, shipment->program.data, program->data, program->size,
                       true, error) &&
           draft_write(&shipment->folder, "NOTICES.txt", notices->data, notices->size, false,
                       error);
}

static bool write_zip(const Shipment* shipment, Error* error)
{
    return !shipment->request.zip || zip_folder(shipment->zip.path.data, shipment->folder.path.data,
                                                shipment->name.data, shipment->program.data, error);
}

static bool publish(const Shipment* shipment, const Draft* draft, Error* error)
{
    if (!draft_publish(draft, shipment->request.force, error))
        return false;
    printf("Made \"%s\".\n", draft->target.data);
    return true;
}

static bool ship(Shipment* shipment, Error* error)
{
    const Request* request = &shipment->request;
    return find_source(shipment, error) &&
           player_file_read(&shipment->player, request->platform, error) &&
           stamp_write(&shipment->player.program, request->passphrase, error) &&
           choose_name(shipment, error) && begin_drafts(shipment, error) &&
           write_player(shipment, error) && write_packs(shipment, error) &&
           write_zip(shipment, error) &&
           (shipment->zip_only || publish(shipment, &shipment->folder, error)) &&
           (!request->zip || publish(shipment, &shipment->zip, error));
}

int cli_ship(CommandLine* line)
{
    Shipment shipment = {0};
    Request* request = &shipment.request;
    const ToolOption options[] = {
        {"-o", .value = &request->out},
        {"--passphrase", .value = &request->passphrase},
        {"--platform", .value = &request->platform},
        {"--zip", .flag = &request->zip},
        {"--force", .flag = &request->force},
        {NULL},
    };
    int status = cli_read_tool(line, options, "a folder", &request->folder);
    if (status != CLI_SUCCESS)
        return status;
    if (!request->out)
        return cli_fail(CLI_MISUSE, "ship needs -o and the folder to make");
    shipment.zip_only = request->zip && ends_with(request->out, ".zip");

    Error error;
    if (!ship(&shipment, &error))
        status = cli_fail(CLI_FAILURE, "%s", error.message);
    draft_end(&shipment.zip);
    draft_end(&shipment.folder);
    player_file_free(&shipment.player);
    buffer_free(&shipment.source);
    buffer_free(&shipment.name);
    buffer_free(&shipment.program);
    buffer_free(&shipment.links);
    buffer_free(&shipment.scratch);
    return status;
}
