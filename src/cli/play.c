// Finds a game's script, mounts its folder and runs it.
#include "cli/cli.h"

#include "app/app.h"
#include "cli/failure.h"
#include "cli/stamp.h"
#include "debug/history.h"
#include "debug/reload.h"
#include "lua/script.h"
#include "lua/tools.h"
#include "natiny.h"
#include "platform/file.h"
#include "resource/mount_stack.h"
#include "resource/resource.h"

#include <lauxlib.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    const CommandLine* line;
    const char* name; ///< As the user gave it, or NULL.
    const char* passphrase;
    Buffer folder;    ///< The script's, ending in a separator.
    Buffer path;      ///< Of the script.
    Buffer libraries; ///< `folder` as an absolute path.
    Buffer source;
    bool is_file; ///< Whether the script was named, and not its folder.
} Game;

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool holds_game(const Buffer* folder)
{
    return cli_has_file(buffer_text(folder), "main.lua") ||
           cli_has_file(buffer_text(folder), "index.pack");
}

static bool find_beside_program(Buffer* folder, Error* error)
{
    if (!file_get_program_folder(folder, error) || !resource_set_plain_root(folder->data, error))
        return false;
    buffer_print(folder, "data/");
    if (holds_game(folder) || folder->failed)
        return true;
    if (stamp_read().shipped)
        return error_set(error, "the game's files are missing from \"%s\"", folder->data);
    return error_set(error, "no game was named, and there is no \"%smain.lua\"; see natiny --help",
                     folder->data);
}

static bool find_in_folder(const char* name, Buffer* folder, Error* error)
{
    buffer_printf(folder, "%s%s", name, is_separator(name[strlen(name) - 1]) ? "" : "/");
    if (!holds_game(folder))
        buffer_print(folder, "data/");
    return holds_game(folder) || folder->failed ||
           error_set(error, "the folder \"%s\" has no main.lua or data/main.lua", name);
}

static bool mount_game(Game* game, Error* error)
{
    if (!file_is_absolute(buffer_text(&game->folder)) &&
        !file_get_working_folder(&game->libraries, error))
        return false;
    buffer_print(&game->libraries, buffer_text(&game->folder));
    if (game->folder.failed || game->path.failed || game->libraries.failed)
        return error_out_of_memory(error);
    return resource_mount_packed_game(game->folder.data, game->passphrase, error);
}

static bool open_script(Game* game, Error* error)
{
    size_t length = strlen(game->name);
    while (length > 0 && !is_separator(game->name[length - 1]))
        length--;
    buffer_append(&game->folder, length ? game->name : "./", length ? length : 2);
    buffer_print(&game->path, game->name);
    game->is_file = true;
    return file_read(game->name, &game->source, error) && mount_game(game, error);
}

/// Asks the game's mount alone, or a pack with no script would run the working directory's.
static bool read_main(Game* game, Error* error)
{
    Lookup lookup = mount_read(resource_get_stack()->game, "main.lua", &game->source, error);
    if (lookup == LOOKUP_ABSENT)
        return error_set(error, "the folder \"%s\" has no main.lua", game->folder.data);
    return lookup == LOOKUP_FOUND;
}

static bool open_game(Game* game, Error* error)
{
    if (game->name && !strpbrk(game->name, "./\\") && file_get_kind(game->name) == FILE_MISSING)
        return error_set(error, "there is no game or tool called \"%s\"; see natiny --help",
                         game->name);
    if (game->name && file_get_kind(game->name) != FILE_FOLDER)
        return open_script(game, error);
    if (game->name ? !find_in_folder(game->name, &game->folder, error)
                   : !find_beside_program(&game->folder, error))
        return false;
    buffer_printf(&game->path, "%smain.lua", buffer_text(&game->folder));
    return mount_game(game, error) && read_main(game, error);
}

static void stop_engine(void)
{
    app_stop();
    reload_stop();
    resource_forget_game();
}

/// Stands in for os.exit, which would leave before the engine has written its screenshot.
static int exit_game(lua_State* L)
{
    tools_unwind_for_restart(L);
    int status = lua_isboolean(L, 1) ? !lua_toboolean(L, 1) : (int)luaL_optinteger(L, 1, 0);
    if (lua_toboolean(L, 2))
        lua_close(L);
    stop_engine();
    exit(status);
}

static void open_libraries(lua_State* L, const Game* game)
{
    script_open_libraries(L);
    tools_mirror_print(L);
    script_search_libraries(L, game->libraries.data, CLI_MODULE_SUFFIX);
    lua_getglobal(L, "os");
    lua_pushcfunction(L, exit_game);
    lua_setfield(L, -2, "exit");
    lua_pop(L, 1);
}

/// Sets `arg` as the standard interpreter does: the script at 0, what came before it below that.
static void set_arg(lua_State* L, const Game* game)
{
    const CommandLine* line = game->line;
    lua_newtable(L);
    for (int i = 0; i < line->count; i++) {
        lua_pushstring(L, line->words[i]);
        // An unnamed game has no word of its own, so those before its place step down one more.
        lua_rawseti(L, -2, i - line->next + (game->name || i >= line->next));
    }
    lua_pushstring(L, buffer_text(&game->path));
    lua_rawseti(L, -2, 0);
    lua_setglobal(L, "arg");
}

/// Pushes the words after the script's name, and returns how many there are.
static int push_arguments(lua_State* L, const CommandLine* line)
{
    int count = line->count - line->next;
    luaL_checkstack(L, count, "too many arguments");
    for (int i = line->next; i < line->count; i++)
        lua_pushstring(L, line->words[i]);
    return count;
}

static int add_traceback(lua_State* L)
{
    const char* message = lua_tostring(L, 1);
    if (!message && luaL_callmeta(L, 1, "__tostring"))
        message = lua_tostring(L, -1);
    if (!message)
        message = lua_pushfstring(L, "the error is a %s value", luaL_typename(L, 1));
    luaL_traceback(L, L, message, 1);
    return 1;
}

/// Runs protected, since even the set-up can run out of memory. Returns the error, if any.
static int run_script(lua_State* L)
{
    const Game* game = lua_touserdata(L, 1);
    open_libraries(L, game);
    set_arg(L, game);

    lua_pushcfunction(L, add_traceback);
    int handler = lua_gettop(L);
    const char* name = lua_pushfstring(L, "@%s", buffer_text(&game->path));
    if (script_load(L, buffer_text(&game->source), game->source.size, name) != LUA_OK)
        return 1;
    return lua_pcall(L, push_arguments(L, game->line), 0, handler) != LUA_OK;
}

/// Returns false, with what went wrong in `report`, if the script fails.
static bool run_once(Game* game, Buffer* report)
{
    lua_State* L = luaL_newstate();
    if (!L)
        return false;

    lua_pushcfunction(L, run_script);
    lua_pushlightuserdata(L, game);
    lua_pcall(L, 1, 1, 0);
    bool failed = !lua_isnil(L, -1) && !restart_is_asked();
    if (failed)
        buffer_print(report, lua_isstring(L, -1) ? lua_tostring(L, -1) : "failed");
    if (failed || restart_is_asked())
        tools_store_kept(L);
    lua_close(L); // Before the engine stops, because finalizers may still use it.
    return !failed;
}

static bool check_script(const char* path, Error* error)
{
    lua_State* L = luaL_newstate();
    if (!L)
        return error_out_of_memory(error);
    bool compiles =
        script_load_file(L, path) == LUA_OK || error_set(error, "%s", lua_tostring(L, -1));
    lua_close(L);
    return compiles;
}

static void note_main(const Game* game)
{
    const char* name = game->path.data + game->path.size;
    while (name > game->path.data && !is_separator(name[-1]))
        name--;
    reload_note_script(name);
}

static bool read_again(Game* game, Buffer* report)
{
    Error error;
    buffer_clear(&game->source);
    if (game->is_file ? file_read(game->name, &game->source, &error) : read_main(game, &error))
        return true;
    buffer_print(report, error.message);
    return false;
}

/// Runs the script, and again after each restart.
static int run_game(Game* game)
{
    bool shipped = stamp_read().shipped;
    natiny_debug_report_crashes(NULL);
    if (!shipped) {
        natiny_debug_set_enabled(true);
        reload_start_player(check_script);
        natiny_reload_set_enabled(game->line->watch);
    }

    for (bool first = true;; first = false) {
        Buffer report = {0};
        note_main(game);
        int status = CLI_SUCCESS;
        if (!(first || read_again(game, &report)) || !run_once(game, &report)) {
            const char* message = report.size ? report.data : "out of memory";
            status = cli_fail(CLI_FAILURE, "%s", message);
            history_add(LOG_ERROR, message);
            if (failure_show(message, game->path.data, buffer_text(&game->source), !shipped))
                natiny_reload_restart();
        }
        buffer_free(&report);
        if (!natiny_reload_reset())
            return status;
    }
}

int cli_play(const CommandLine* line, const char* name, const char* passphrase)
{
    Game game = {.line = line, .name = name, .passphrase = passphrase};
    Error error;
    int status =
        open_game(&game, &error) ? run_game(&game) : cli_fail(CLI_FAILURE, "%s", error.message);
    stop_engine();
    buffer_free(&game.folder);
    buffer_free(&game.path);
    buffer_free(&game.libraries);
    buffer_free(&game.source);
    return status;
}
