// Reads a player and its notices.
#include "cli/player_file.h"

#include "cli/cli.h"
#include "platform/disk.h"
#include "platform/file.h"

#include <string.h>

extern const unsigned char ship_notices[];

/// Where a bundle's folder may be, from the program's: beside the program, beside the program's
/// own bundle, where ./dev dist puts it, or in an installation.
static const char* const bundle_places[] = {"", "../", "../dist/", "../share/natiny/"};

/// Leaves `folder` alone if there is no such bundle.
static bool find_by_name(const char* platform, Buffer* folder, Error* error)
{
    Buffer home = {0};
    Buffer path = {0};
    bool searched = file_get_program_folder(&home, error);
    buffer_printf(&path, "natiny-lua-%s", platform);
    for (size_t i = 0; searched && !path.failed; i++) {
        if (file_get_kind(path.data) == FILE_FOLDER)
            buffer_print(folder, path.data);
        if (folder->size > 0 || i == COUNT_OF(bundle_places))
            break;
        buffer_clear(&path);
        buffer_printf(&path, "%s%snatiny-lua-%s", home.data, bundle_places[i], platform);
    }
    folder->failed |= path.failed;
    buffer_free(&path);
    buffer_free(&home);
    return searched;
}

static bool find_bundle(const char* platform, Buffer* folder, Error* error)
{
    if (!find_by_name(platform, folder, error))
        return false;
    if (folder->size == 0 && file_get_kind(platform) == FILE_FOLDER)
        buffer_print(folder, platform);
    if (folder->failed)
        return error_out_of_memory(error);
    return folder->size > 0 ||
           error_set(error,
                     "there is no Lua bundle for \"%s\"; unzip it into a folder natiny-lua-%s here "
                     "or beside the player, or give --platform its folder",
                     platform, platform);
}

static bool read_bundle(PlayerFile* player, const char* folder, Error* error)
{
    player->suffix = cli_has_file(folder, "natiny.exe") ? ".exe" : "";
    Buffer program = {0};
    Buffer notices = {0};
    buffer_printf(&program, "%s/natiny%s", folder, player->suffix);
    buffer_printf(&notices, "%s/NOTICES.txt", folder);
    bool read = program.failed || notices.failed
                    ? error_out_of_memory(error)
                    : file_read(program.data, &player->program, error) &&
                          file_read(notices.data, &player->notices, error);
    buffer_free(&program);
    buffer_free(&notices);
    return read ||
           error_set(error, "\"%s\" is not a desktop Lua bundle: %s", folder, error->message);
}

static bool read_self(PlayerFile* player, Error* error)
{
    player->suffix = CLI_PROGRAM_SUFFIX;
    buffer_print(&player->notices, (const char*)ship_notices);
    if (player->notices.failed)
        return error_out_of_memory(error);
    return file_read(disk_get_program(), &player->program, error);
}

bool player_file_read(PlayerFile* player, const char* platform, Error* error)
{
    if (!platform || strcmp(platform, CLI_PLATFORM) == 0)
        return read_self(player, error);
    Buffer folder = {0};
    bool read = find_bundle(platform, &folder, error) && read_bundle(player, folder.data, error);
    buffer_free(&folder);
    return read;
}

void player_file_free(PlayerFile* player)
{
    buffer_free(&player->program);
    buffer_free(&player->notices);
}
