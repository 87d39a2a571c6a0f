// Finds the player that a game is shipped with: this program, or the one in a Lua bundle.
#include "cli/shipment.h"

#include "cli/cli.h"
#include "cli/stamp.h"
#include "platform/disk.h"
#include "platform/file.h"

#include <string.h>

extern const unsigned char ship_notices[];

/// The first whose files are in a bundle packages for it. The last is the plainest.
static const Packager* const packagers[] = {
    &ship_windows, &ship_android, &ship_ios, &ship_macos, &ship_web, &ship_linux,
};

/// Where a bundle's folder may be, from the program's: beside the program, beside the program's
/// own bundle, where ./dev dist puts it, or in an installation.
static const char* const bundle_places[] = {"", "../", "../dist/", "../share/natiny/"};

/// Leaves `folder` alone if there is no such bundle.
static bool find_by_name(const char* platform, const char* ending, Buffer* folder, Error* error)
{
    Buffer home = {0};
    Buffer path = {0};
    bool searched = file_get_program_folder(&home, error);
    buffer_printf(&path, "natiny-lua-%s%s", platform, ending);
    for (size_t i = 0; searched && !path.failed && folder->size == 0; i++) {
        if (file_get_kind(path.data) == FILE_FOLDER)
            buffer_print(folder, path.data);
        if (i == COUNT_OF(bundle_places))
            break;
        buffer_clear(&path);
        buffer_printf(&path, "%s%snatiny-lua-%s%s", home.data, bundle_places[i], platform, ending);
    }
    folder->failed |= path.failed;
    buffer_free(&path);
    buffer_free(&home);
    return searched;
}

/// A system's name alone stands for its commonest processor.
static const char* usual_processor(const char* platform)
{
    for (size_t i = 0; i < COUNT_OF(packagers); i++)
        if (packagers[i]->processor && strcmp(platform, packagers[i]->system) == 0)
            return packagers[i]->processor;
    return "";
}

static bool find_bundle(const char* platform, Buffer* folder, Error* error)
{
    const char* ending = usual_processor(platform);
    if (!find_by_name(platform, ending, folder, error))
        return false;
    if (folder->size == 0 && file_get_kind(platform) == FILE_FOLDER)
        buffer_print(folder, platform);
    if (folder->failed)
        return error_out_of_memory(error);
    return folder->size > 0 ||
           error_set(
               error,
               "there is no Lua bundle for \"%s\"; unzip it into a folder natiny-lua-%s%s here "
               "or beside the player, or give --platform its folder",
               platform, platform, ending);
}

bool ship_read_from_bundle(Shipment* shipment, const char* name, Buffer* contents, Error* error)
{
    const char* path = ship_format(shipment, error, "%s/%s", buffer_text(&shipment->bundle), name);
    return path && file_read(path, contents, error);
}

static bool use_bundle(Shipment* shipment, Error* error)
{
    if (!find_bundle(shipment->request.platform, &shipment->bundle, error))
        return false;
    const char* bundle = shipment->bundle.data;
    for (size_t i = 0; i < COUNT_OF(packagers) && !shipment->packager; i++)
        if (cli_has_file(bundle, packagers[i]->player) &&
            (!packagers[i]->marker || cli_has_file(bundle, packagers[i]->marker)))
            shipment->packager = packagers[i];
    if (!shipment->packager)
        return error_set(error, "\"%s\" is not a Lua bundle: it has no player", bundle);
    return ship_read_from_bundle(shipment, "NOTICES.txt", &shipment->notices, error);
}

static bool use_self(Shipment* shipment, Error* error)
{
    shipment->packager = &ship_linux;
    for (size_t i = 0; i < COUNT_OF(packagers); i++)
        if (strncmp(CLI_PLATFORM, packagers[i]->system, strlen(packagers[i]->system)) == 0)
            shipment->packager = packagers[i];
    buffer_print(&shipment->notices, (const char*)ship_notices);
    return !shipment->notices.failed || error_out_of_memory(error);
}

static bool is_this_platform(const char* platform)
{
    size_t length = strlen(platform);
    return strncmp(CLI_PLATFORM, platform, length) == 0 &&
           strcmp(&CLI_PLATFORM[length], usual_processor(platform)) == 0;
}

bool ship_find_player(Shipment* shipment, Error* error)
{
    const ShipRequest* request = &shipment->request;
    bool own = !request->platform || is_this_platform(request->platform);
    if (own ? !use_self(shipment, error) : !use_bundle(shipment, error))
        return false;

    Buffer* program = &shipment->program;
    if (request->program)
        return file_read(request->program, program, error);
    return (own ? file_read(disk_get_program(), program, error)
                : ship_read_from_bundle(shipment, shipment->packager->player, program, error)) &&
           stamp_write(program, request->passphrase, error);
}
