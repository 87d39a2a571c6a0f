// Finds a game's script, mounts its folder and runs it.
#include "cli/cli.h"

#include "app/app.h"
#include "lua/binding.h"
#include "lua/script.h"
#include "natiny.h"
#include "platform/file.h"
#include "resource/resource.h"

#include <lualib.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    const CommandLine* line;
    Buffer path; ///< Of the script.
    Buffer source;
} Game;

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static void set_path(Buffer* path, const char* folder, const char* name)
{
    bool separated = *folder && is_separator(folder[strlen(folder) - 1]);
    buffer_clear(path);
    buffer_printf(path, "%s%s%s", folder, separated ? "" : "/", name);
}

static bool is_missing(const Buffer* path)
{
    return !path->failed && file_get_kind(buffer_text(path)) == FILE_MISSING;
}

static bool find_beside_program(Buffer* path, Error* error)
{
    Buffer folder = {0};
    bool found = file_get_program_folder(&folder, error) &&
                 resource_set_plain_root(buffer_text(&folder), error);
    set_path(path, buffer_text(&folder), "data/main.lua");
    buffer_free(&folder);
    if (found && is_missing(path))
        return error_set(error, "no game was named, and there is no \"%s\"; see natiny --help",
                         buffer_text(path));
    return found;
}

static bool find_named(const char* name, Buffer* path, Error* error)
{
    if (file_get_kind(name) != FILE_FOLDER) {
        buffer_print(path, name);
        return true;
    }
    set_path(path, name, "main.lua");
    if (is_missing(path))
        set_path(path, name, "data/main.lua");
    if (is_missing(path))
        return error_set(error, "the folder \"%s\" has no main.lua or data/main.lua", name);
    return true;
}

static bool mount_folder_of(const char* path, Error* error)
{
    size_t length = strlen(path);
    while (length > 0 && !is_separator(path[length - 1]))
        length--;
    if (length == 0)
        return resource_mount_game(".", error);

    // The separator goes, unless it is all that there is.
    char* folder = memory_copy(path, MAX(length - 1, 1));
    bool mounted = folder ? resource_mount_game(folder, error) : error_out_of_memory(error);
    memory_free(folder);
    return mounted;
}

static bool open_game(Game* game, Error* error)
{
    const CommandLine* line = game->line;
    if (line->next < line->count ? !find_named(line->words[line->next], &game->path, error)
                                 : !find_beside_program(&game->path, error))
        return false;
    if (game->path.failed)
        return error_out_of_memory(error);
    const char* path = buffer_text(&game->path);
    return file_read(path, &game->source, error) && mount_folder_of(path, error);
}

static void stop_engine(void)
{
    app_stop();
    resource_forget_game();
}

/// Stands in for os.exit, which would leave before the engine has written its screenshot.
static int exit_game(lua_State* L)
{
    int status = lua_isboolean(L, 1) ? !lua_toboolean(L, 1) : (int)luaL_optinteger(L, 1, 0);
    if (lua_toboolean(L, 2))
        lua_close(L);
    stop_engine();
    exit(status);
}

static void open_libraries(lua_State* L)
{
    luaL_openlibs(L);
    script_search_mounts(L);

    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, binding_open);
    lua_setfield(L, -2, "natiny");
    lua_getglobal(L, "os");
    lua_pushcfunction(L, exit_game);
    lua_setfield(L, -2, "exit");
    lua_pop(L, 2);
}

/// Sets `arg` as the standard interpreter does: the script at 0, what came before it below that.
static void set_arg(lua_State* L, const Game* game)
{
    const CommandLine* line = game->line;
    lua_newtable(L);
    for (int i = 0; i < line->count; i++) {
        lua_pushstring(L, line->words[i]);
        lua_rawseti(L, -2, i - line->next);
    }
    lua_pushstring(L, buffer_text(&game->path));
    lua_rawseti(L, -2, 0);
    lua_setglobal(L, "arg");
}

/// Pushes the words after the script's name, and returns how many there are.
static int push_arguments(lua_State* L, const CommandLine* line)
{
    int count = MAX(line->count - line->next - 1, 0);
    luaL_checkstack(L, count, "too many arguments");
    for (int i = line->count - count; i < line->count; i++)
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
    open_libraries(L);
    set_arg(L, game);

    lua_pushcfunction(L, add_traceback);
    int handler = lua_gettop(L);
    const char* name = lua_pushfstring(L, "@%s", buffer_text(&game->path));
    if (script_load(L, buffer_text(&game->source), game->source.size, name) != LUA_OK)
        return 1;
    return lua_pcall(L, push_arguments(L, game->line), 0, handler) != LUA_OK;
}

static int run_game(Game* game)
{
    lua_State* L = luaL_newstate();
    if (!L)
        return cli_fail(CLI_FAILURE, "out of memory");

    lua_pushcfunction(L, run_script);
    lua_pushlightuserdata(L, game);
    lua_pcall(L, 1, 1, 0);
    int status = CLI_SUCCESS;
    if (!lua_isnil(L, -1))
        status = cli_fail(CLI_FAILURE, "%s", lua_isstring(L, -1) ? lua_tostring(L, -1) : "failed");
    lua_close(L); // Before the engine stops, because finalizers may still use it.
    return status;
}

int cli_play(const CommandLine* line)
{
    Game game = {.line = line};
    Error error;
    int status =
        open_game(&game, &error) ? run_game(&game) : cli_fail(CLI_FAILURE, "%s", error.message);
    stop_engine();
    buffer_free(&game.path);
    buffer_free(&game.source);
    return status;
}
