// The loader of source files, and the searchers that `require` uses.
#include "lua/script.h"

#include "base/utf8.h"
#include "debug/reload.h"
#include "lua/binding.h"
#include "lua/repeatable.h"
#include "platform/file.h"
#include "resource/resource.h"

#include <lauxlib.h>
#include <lualib.h>

#include <string.h>

/// A source file on its way to being compiled.
typedef struct {
    const char* name;
    Buffer text;
} Source;

/// Lua's own text has no zero bytes near its start, but the ASCII in UTF-16 is half zeros.
static bool is_utf16(const char* text, size_t size)
{
    if (size < 2)
        return false;
    return !text[0] || !text[1] || memcmp(text, "\xFF\xFE", 2) == 0 ||
           memcmp(text, "\xFE\xFF", 2) == 0;
}

int script_load(lua_State* L, const char* text, size_t size, const char* name)
{
    size_t start = utf8_bom_size(text, size);
    if (start < size && text[start] == '#') {
        // The line's end stays, so that line numbers hold.
        while (start < size && text[start] != '\n' && text[start] != '\r')
            start++;
    }

    const char* mistake = NULL;
    if (is_utf16(text, size))
        mistake = "the file is UTF-16; save it as UTF-8";
    else if (start < size && text[start] == LUA_SIGNATURE[0])
        mistake = "the file is compiled Lua; only source text is run";
    if (mistake) {
        lua_pushfstring(L, "%s: %s", name + 1, mistake);
        return LUA_ERRSYNTAX;
    }
    return luaL_loadbufferx(L, text + start, size - start, name, "t");
}

static int compile_source(lua_State* L)
{
    const Source* source = lua_touserdata(L, 1);
    if (script_load(L, buffer_text(&source->text), source->text.size, source->name) != LUA_OK)
        return lua_error(L);
    return 1;
}

/// Pushes the chunk at `path`, or returns false if there is no such file. Raises a syntax error.
static bool load_from_mounts(lua_State* L, const char* path, Error* error)
{
    Source source = {.name = lua_pushfstring(L, "@%s", path)};
    reload_note_script(path);
    bool found = resource_read(path, &source.text, error);
    int status = LUA_OK;
    if (found) {
        // Protected, so that the text is freed whatever happens.
        lua_pushcfunction(L, compile_source);
        lua_pushlightuserdata(L, &source);
        status = lua_pcall(L, 1, 1, 0);
    }
    buffer_free(&source.text);
    if (status != LUA_OK)
        lua_error(L);
    return found;
}

static int load_or_raise(lua_State* L)
{
    Error error;
    if (!load_from_mounts(L, lua_touserdata(L, 1), &error))
        return luaL_error(L, "%s", error.message);
    return 1;
}

int script_load_file(lua_State* L, const char* path)
{
    lua_pushcfunction(L, load_or_raise);
    lua_pushlightuserdata(L, (void*)path);
    return lua_pcall(L, 1, 1, 0);
}

/// Pushes the name of the function that opens a C module, by the rule of Lua's manual, section 6.3.
static const char* push_opener_name(lua_State* L, const char* module)
{
    const char* stem = lua_pushlstring(L, module, strcspn(module, "-"));
    return lua_pushfstring(L, "luaopen_%s", luaL_gsub(L, stem, ".", "_"));
}

/// Pushes the opener of the C library at `path`, or returns false if there is no such file. Raises
/// if it cannot be loaded. It is for a searcher whose upvalues are `package`, its loadlib and the
/// folder. The mounts are not asked, because the system opens only real files.
static bool load_library(lua_State* L, const char* path, Error* error)
{
    if (!file_is_absolute(path))
        path = lua_pushfstring(L, "%s%s", lua_tostring(L, lua_upvalueindex(3)), path);
    if (file_get_kind(path) != FILE_REGULAR)
        return error_set(error, "no file \"%s\"", path);

    const char* opener = push_opener_name(L, lua_tostring(L, 1));
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushstring(L, path);
    lua_pushstring(L, opener);
    lua_call(L, 2, 2);
    if (lua_isnil(L, -2))
        luaL_error(L, "cannot load module '%s': %s", lua_tostring(L, 1), lua_tostring(L, -1));
    lua_pop(L, 1);
    return true;
}

/// Does a searcher's work with the patterns in package[field]: returns a loader and its path, or
/// why none was found. The searcher's first upvalue is `package`.
static int search(lua_State* L, const char* field, bool (*load)(lua_State*, const char*, Error*))
{
    const char* name = luaL_gsub(L, luaL_checkstring(L, 1), ".", "/");
    if (lua_getfield(L, lua_upvalueindex(1), field) != LUA_TSTRING)
        return luaL_error(L, "'package.%s' must be a string", field);
    const char* patterns = lua_tostring(L, -1);
    lua_pushliteral(L, "");
    int reasons = lua_gettop(L);

    while (*(patterns += strspn(patterns, ";"))) {
        size_t length = strcspn(patterns, ";");
        const char* path = luaL_gsub(L, lua_pushlstring(L, patterns, length), "?", name);
        patterns += length;

        Error error;
        if (load(L, path, &error)) {
            lua_pushstring(L, path);
            return 2;
        }
        const char* earlier = lua_tostring(L, reasons);
        lua_pushfstring(L, "%s%s%s", earlier, *earlier ? "\n\t" : "", error.message);
        lua_replace(L, reasons);
        lua_settop(L, reasons);
    }
    return 1;
}

static int search_mounts(lua_State* L)
{
    return search(L, "path", load_from_mounts);
}

static int search_libraries(lua_State* L)
{
    return search(L, "cpath", load_library);
}

void script_open_libraries(lua_State* L)
{
    luaL_openlibs(L);
    repeatable_open(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, binding_open);
    lua_setfield(L, -2, "natiny");
    lua_pop(L, 1);

    lua_getglobal(L, "package");
    int package = lua_gettop(L);
    lua_pushliteral(L, "?.lua;?/init.lua");
    lua_setfield(L, package, "path");

    lua_createtable(L, 2, 0);
    lua_getfield(L, package, "searchers");
    lua_rawgeti(L, -1, 1); // The one for package.preload.
    lua_rawseti(L, -3, 1);
    lua_pop(L, 1);
    lua_pushvalue(L, package);
    lua_pushcclosure(L, search_mounts, 1);
    lua_rawseti(L, -2, 2);
    lua_setfield(L, package, "searchers");
    lua_pop(L, 1);
}

void script_search_libraries(lua_State* L, const char* folder, const char* suffix)
{
    lua_getglobal(L, "package");
    int package = lua_gettop(L);
    lua_pushfstring(L, "?%s", suffix);
    lua_setfield(L, package, "cpath");

    lua_getfield(L, package, "searchers");
    lua_pushvalue(L, package);
    lua_getfield(L, package, "loadlib");
    lua_pushstring(L, folder);
    lua_pushcclosure(L, search_libraries, 3);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 2);
}
