// `natiny ship`: makes the folder that players get, with the program, the packs and the notices.
#include "cli/cli.h"

#include "cli/shipment.h"
#include "cli/zip.h"
#include "platform/disk.h"
#include "platform/file.h"

#include <stdio.h>
#include <string.h>

const char* ship_format(Shipment* shipment, Error* error, const char* format, ...)
{
    buffer_clear(&shipment->scratch);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&shipment->scratch, format, arguments);
    va_end(arguments);
    if (shipment->scratch.failed)
        error_out_of_memory(error);
    return shipment->scratch.failed ? NULL : shipment->scratch.data;
}

const char* ship_get_title(const Shipment* shipment)
{
    return shipment->request.title ? shipment->request.title : shipment->name.data;
}

/// Whether `out` names the zip, and no folder is kept.
static bool wants_zip_only(const ShipRequest* request)
{
    return request->zip && cli_ends_with(request->out, ".zip");
}

/// Returns the ending of the one file or app that `out` names, or NULL if it names a folder.
static const char* find_lone_ending(const Shipment* shipment)
{
    const char* const* endings = shipment->packager->endings;
    for (size_t i = 0; i < COUNT_OF(shipment->packager->endings) && endings[i]; i++)
        if (cli_ends_with(shipment->folder.target.data, endings[i]))
            return endings[i];
    return NULL;
}

/// Whether a folder holds a C game's source, which is not for its players.
static bool is_c_project(const char* folder)
{
    return cli_has_file(folder, "CMakeLists.txt") || cli_has_file(folder, "main.c");
}

static bool find_source(Shipment* shipment, Error* error)
{
    const char* folder = shipment->request.folder;
    if (file_get_kind(folder) != FILE_FOLDER)
        return error_set(error, "\"%s\" is not a folder", folder);
    bool in_c = shipment->request.program;
    bool flat = in_c ? !is_c_project(folder) : cli_has_file(folder, "main.lua");
    if (!in_c && !flat && !cli_has_file(folder, "data/main.lua"))
        return error_set(error, "the folder \"%s\" has no main.lua or data/main.lua%s", folder,
                         is_c_project(folder) ? "; give a C game's program with --program" : "");
    const char* source = ship_format(shipment, error, "%s%s", folder, flat ? "" : "/data");
    return source && disk_resolve(source, &shipment->source, error);
}

/// A game is named after its folder, or after the one above if that is called data.
static bool choose_name(Shipment* shipment, Error* error)
{
    Buffer path = {0};
    if (!disk_resolve(shipment->request.folder, &path, error))
        return false;
    if (cli_ends_with(path.data, "/data"))
        *strrchr(path.data, '/') = '\0';
    const char* slash = strrchr(path.data, '/');
    const char* name = slash ? slash + 1 : "";
    bool taken = !*name || strcmp(name, "data") == 0 || strcmp(name, "NOTICES.txt") == 0;

    buffer_print(&shipment->name, taken ? "game" : name);
    buffer_free(&path);
    return !shipment->name.failed || error_out_of_memory(error);
}

/// Even --force replaces nothing but what an earlier `ship` could have made.
static bool check_folder_target(const Shipment* shipment, Error* error)
{
    const char* out = shipment->request.out;
    const char* target = shipment->folder.target.data;
    if (shipment->folder.fills || !disk_is_occupied(target))
        return true;
    bool shipped =
        find_lone_ending(shipment) ? ship_made_package(target) : ship_made_folder(target);
    if (!shipped || disk_contains(target, shipment->source.data))
        return error_set(error,
                         "\"%s\" already exists, and is not a shipped game; give -o a new "
                         "or empty folder",
                         out);
    return shipment->request.force ||
           error_set(error, "\"%s\" already exists; add --force to replace all of it", out);
}

static bool begin_zip(Shipment* shipment, Error* error)
{
    const char* path = ship_format(shipment, error, "%s%s", shipment->folder.target.data,
                                   wants_zip_only(&shipment->request) ? "" : ".zip");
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
           (wants_zip_only(&shipment->request) || check_folder_target(shipment, error)) &&
           (!shipment->request.zip || begin_zip(shipment, error));
}

/// Leaves in the draft's place only the package that `out` names, if it names one.
static bool keep_lone_package(Shipment* shipment, Error* error)
{
    const char* ending = find_lone_ending(shipment);
    if (!ending)
        return true;
    Draft* draft = &shipment->folder;
    if (draft->fills)
        return error_set(error, "\"%s\" is an empty folder; remove it", shipment->request.out);
    const char* all = ship_format(shipment, error, "%s/all", draft->workshop.data);
    if (!all || !file_rename(draft->path.data, all, error))
        return false;
    const char* package = ship_format(shipment, error, "%s/all/%s%s", draft->workshop.data,
                                      shipment->name.data, ending);
    return package && file_rename(package, draft->path.data, error);
}

static bool write_zip(const Shipment* shipment, Error* error)
{
    ZipLayout layout = {shipment->packager->is_site ? NULL : shipment->name.data,
                        shipment->executable.data};
    return !shipment->request.zip ||
           zip_folder(shipment->zip.path.data, shipment->folder.path.data, layout, error);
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
    const ShipRequest* request = &shipment->request;
    const Buffer* notices = &shipment->notices;
    if (!find_source(shipment, error) || !ship_find_player(shipment, error))
        return false;
    shipment->request.zip |= shipment->packager->is_site;
    return choose_name(shipment, error) && ship_check_details(shipment, error) &&
           begin_drafts(shipment, error) &&
           draft_write(&shipment->folder, "NOTICES.txt", notices->data, notices->size, false,
                       error) &&
           shipment->packager->write(shipment, error) && write_zip(shipment, error) &&
           keep_lone_package(shipment, error) &&
           (wants_zip_only(request) || publish(shipment, &shipment->folder, error)) &&
           (!request->zip || publish(shipment, &shipment->zip, error));
}

int cli_ship(CommandLine* line)
{
    Shipment shipment = {0};
    ShipRequest* request = &shipment.request;
    const ToolOption options[] = {
        {"-o", .value = &request->out},
        {"--passphrase", .value = &request->passphrase},
        {"--platform", .value = &request->platform},
        {"--program", .value = &request->program},
        {"--title", .value = &request->title},
        {"--id", .value = &request->identifier},
        {"--icon", .value = &request->icon},
        {"--version", .value = &request->version},
        {"--build", .value = &request->build},
        {"--orientation", .value = &request->orientation},
        {"--keystore", .value = &request->keystore},
        {"--key-alias", .value = &request->key_alias},
        {"--key-pass", .value = &request->key_password},
        {"--identity", .value = &request->identity},
        {"--profile", .value = &request->profile},
        {"--zip", .flag = &request->zip},
        {"--force", .flag = &request->force},
        {NULL},
    };
    int status = cli_read_tool(line, options, "a folder", &request->folder);
    if (status != CLI_SUCCESS)
        return status;
    if (!request->out)
        return cli_fail(CLI_MISUSE, "ship needs -o and the folder to make");
    if (request->program && request->passphrase)
        return cli_fail(CLI_MISUSE, "a C game's files are shipped as they are, so encrypt them "
                                    "with natiny pack --passphrase first");

    Error error;
    if (!ship(&shipment, &error))
        status = cli_fail(CLI_FAILURE, "%s", error.message);
    draft_end(&shipment.zip);
    draft_end(&shipment.folder);
    buffer_free(&shipment.bundle);
    buffer_free(&shipment.notices);
    buffer_free(&shipment.identifier);
    image_free(&shipment.icon);
    buffer_free(&shipment.source);
    buffer_free(&shipment.name);
    buffer_free(&shipment.program);
    buffer_free(&shipment.executable);
    buffer_free(&shipment.scratch);
    return status;
}
