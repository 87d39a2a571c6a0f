// Lua in the console and the log: evaluation, completion, commands and printing.
#include "lua/tools.h"

#include "debug/console.h"
#include "debug/history.h"
#include "lua/binding.h"
#include "lua/manual.h"
#include "lua/vm.h"

#include <string.h>

// Keys in the registry.
static const char commands_key[] = "natiny.commands";
static const char scope_key[] = "natiny.console";

/// A thread of the script's state that only the console runs on, so that it can be called from
/// anywhere. NULL while there is no state.
static lua_State* thread;

/// Pushes the values from `first` on as one string, as print would write them.
static const char* push_joined(lua_State* L, int first, const char* separator)
{
    int last = lua_gettop(L);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (int i = first; i <= last; i++) {
        luaL_addstring(&text, i > first ? separator : "");
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    return lua_tostring(L, -1);
}

static bool run_protected(lua_CFunction function, const void* argument)
{
    lua_State* L = thread;
    const lua_State* caller = binding_find_running(L); // One command may run another.
    if (!lua_checkstack(L, 2))
        return false;
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, (void*)argument);
    if (vm_call_within(L, 1, caller) == LUA_OK)
        return true;
    console_fail("%s", lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "failed");
    lua_pop(L, 1);
    return false;
}

// ---- Results

static bool is_plain_table(lua_State* L, int index)
{
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL)
        return lua_istable(L, index);
    lua_pop(L, 1);
    return false;
}

/// Replaces a table with the text of its first few fields.
static void spell_table(lua_State* L, int index)
{
    enum { MOST_FIELDS = 40 };
    int first = lua_gettop(L) + 1;
    luaL_checkstack(L, MOST_FIELDS + LUA_MINSTACK, NULL);
    lua_pushnil(L);
    for (int count = 1; lua_next(L, index); count++) {
        int key = lua_gettop(L) - 1;
        if (count > MOST_FIELDS)
            lua_pushliteral(L, "...");
        else if (lua_isinteger(L, key) && lua_tointeger(L, key) == count)
            luaL_tolstring(L, key + 1, NULL);
        else
            lua_pushfstring(L, "%s = %s", luaL_tolstring(L, key, NULL),
                            luaL_tolstring(L, key + 1, NULL));
        lua_replace(L, key + 1);
        lua_settop(L, key + 1);
        lua_insert(L, key);
        if (count > MOST_FIELDS) {
            lua_pop(L, 1);
            break;
        }
    }
    lua_pushfstring(L, "{%s}", push_joined(L, first, ", "));
    lua_replace(L, index);
    lua_settop(L, first - 1);
}

static int log_results(lua_State* L, int first)
{
    luaL_checkstack(L, LUA_MINSTACK, NULL); // A call's results may have filled the stack.
    for (int i = first; i <= lua_gettop(L); i++)
        if (is_plain_table(L, i))
            spell_table(L, i);
    if (lua_gettop(L) >= first)
        log_write(LOG_INFO, push_joined(L, first, "  "));
    return 0;
}

// ---- The language

static int call_line(lua_State* L)
{
    const char* line = lua_touserdata(L, 1);
    const char* expression = lua_pushfstring(L, "return %s", line);
    if (luaL_loadbufferx(L, expression, strlen(expression), "=console", "t") != LUA_OK &&
        luaL_loadbufferx(L, line, strlen(line), "=console", "t") != LUA_OK)
        return lua_error(L);
    int chunk = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, scope_key);
    lua_setupvalue(L, chunk, 1);
    lua_call(L, 0, LUA_MULTRET);
    return log_results(L, chunk);
}

static bool evaluate(const char* line)
{
    return run_protected(call_line, line);
}

/// Offers the names in the table on top of the stack, and in those that it inherits from.
static void offer_fields(lua_State* L)
{
    enum { DEEPEST_INHERITANCE = 8 };
    for (int depth = 0; depth < DEEPEST_INHERITANCE && lua_istable(L, -1); depth++) {
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
            if (lua_type(L, -2) == LUA_TSTRING)
                console_offer(lua_tostring(L, -2));
        if (luaL_getmetafield(L, -1, "__index") == LUA_TNIL)
            break;
    }
}

static int offer_scope(lua_State* L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, scope_key);
    for (const char* part = lua_touserdata(L, 1); *part && lua_istable(L, -1);) {
        size_t length = strcspn(part, ".");
        lua_pushlstring(L, part, length);
        lua_gettable(L, -2);
        lua_remove(L, -2);
        part += length + (part[length] == '.');
    }
    offer_fields(L);
    return 0;
}

static void list_names(const char* scope)
{
    run_protected(offer_scope, scope);
}

static size_t count_bytes(void)
{
    return (size_t)lua_gc(thread, LUA_GCCOUNT) * 1024;
}

// ---- Commands

typedef struct {
    int count;
    const char* const* words;
} Call;

static int call_command(lua_State* L)
{
    const Call* call = lua_touserdata(L, 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, commands_key);
    lua_getfield(L, 2, call->words[-1]);
    luaL_checkstack(L, call->count, NULL);
    for (int i = 0; i < call->count; i++)
        lua_pushstring(L, call->words[i]);
    lua_call(L, call->count, LUA_MULTRET);
    return log_results(L, 3);
}

static void run_command(int count, const char* const* words, void* userdata)
{
    (void)userdata;
    run_protected(call_command, &(Call){count, words});
}

int manual_console_register(lua_State* L)
{
    const char* name = luaL_checkstring(L, 1);
    const char* help = luaL_checkstring(L, 2);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, commands_key);
    lua_pushvalue(L, 3);
    lua_setfield(L, -2, name);
    lua_pushboolean(L, thread && natiny_console_register(name, help, run_command, NULL));
    return 1;
}

int manual_console_unregister(lua_State* L)
{
    const char* name = luaL_checkstring(L, 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, commands_key);
    lua_pushnil(L);
    lua_setfield(L, -2, name); // Or the function, and all that it refers to, would be kept.
    lua_pushboolean(L, natiny_console_unregister(name));
    return 1;
}

static int close_console(lua_State* L)
{
    if (lua_tothread(L, lua_upvalueindex(1)) == thread) {
        console_unregister_all(run_command);
        console_set_language(NULL);
        thread = NULL;
    }
    return 0;
}

void tools_open_console(lua_State* L)
{
    // A line sees the globals and also `natiny`, which is not one.
    lua_createtable(L, 0, 1);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "natiny");
    lua_createtable(L, 0, 2);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__newindex");
    lua_setmetatable(L, -2);
    lua_setfield(L, LUA_REGISTRYINDEX, scope_key);

    lua_State* made = lua_newthread(L);
    lua_pushcclosure(L, close_console, 1);
    binding_call_at_close(L);

    static const ConsoleLanguage language = {evaluate, list_names, count_bytes};
    thread = made;
    console_set_language(&language);
}

// ---- The log

static int log_arguments(lua_State* L, LogLevel level)
{
    history_start();
    log_write(level, push_joined(L, 1, " "));
    return 0;
}

int manual_log_debug(lua_State* L)
{
    return log_arguments(L, LOG_DEBUG);
}

int manual_log_info(lua_State* L)
{
    return log_arguments(L, LOG_INFO);
}

int manual_log_warning(lua_State* L)
{
    return log_arguments(L, LOG_WARNING);
}

int manual_log_error(lua_State* L)
{
    return log_arguments(L, LOG_ERROR);
}

static int print_and_keep(lua_State* L)
{
    history_add(LOG_INFO, push_joined(L, 1, "\t"));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, -2);
    lua_call(L, 1, 0);
    return 0;
}

void tools_mirror_print(lua_State* L)
{
    lua_getglobal(L, "print");
    lua_pushcclosure(L, print_and_keep, 1);
    lua_setglobal(L, "print");
}
