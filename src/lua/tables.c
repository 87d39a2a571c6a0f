// Checks and converts the entries of a table.
#include "lua/tables.h"

#include "base/spelling.h"
#include "lua/vm.h"

#include <lauxlib.h>

#include <math.h>
#include <string.h>

static const struct {
    size_t size;
    const char* wanted;
} entry_types[] = {
    [ENTRY_FLOAT] = {sizeof(float), "a number"},
    [ENTRY_INT] = {sizeof(int32_t), "a number from -2147483648 to 2147483647"},
    [ENTRY_UINT] = {sizeof(uint32_t), "a number from 0 to 4294967295"},
    [ENTRY_HANDLE] = {sizeof(uint64_t), "a handle"},
};

/// Converts the value on top of the stack, or returns false if it is not of this type.
static bool convert_entry(lua_State* L, EntryType type, Entry* entry)
{
    if (lua_type(L, -1) != LUA_TNUMBER)
        return false;
    double number = lua_tonumber(L, -1);
    int whole;

    switch (type) {
    case ENTRY_FLOAT:
        entry->as_float = (float)number;
        return true;
    case ENTRY_INT:
        if (!(floor(number) >= INT32_MIN && floor(number) <= INT32_MAX))
            return false;
        entry->as_int = (int32_t)floor(number);
        return true;
    case ENTRY_UINT:
        if (!(number >= 0 && floor(number) <= UINT32_MAX))
            return false;
        entry->as_uint = (uint32_t)number;
        return true;
    case ENTRY_HANDLE:
        entry->as_handle = (uint64_t)lua_tointegerx(L, -1, &whole);
        return whole;
    }
    return false;
}

/// Raises an error about an entry, which is under its description on top of the stack.
static void refuse_entry(lua_State* L, int index, EntryType type)
{
    const char* place = lua_tostring(L, -1);
    const char* found = lua_type(L, -2) == LUA_TNUMBER ? lua_tostring(L, -2) : luaL_typename(L, -2);
    luaL_argerror(
        L, index,
        lua_pushfstring(L, "%s must be %s, got %s", place, entry_types[type].wanted, found));
}

static void* find_room(lua_State* L, int index, lua_Unsigned length, size_t size, ListSpace* space)
{
    luaL_argcheck(L, length <= INT32_MAX / size, index, "the list is too long");
    size *= (size_t)length;
    return size <= sizeof space->bytes ? space->bytes : lua_newuserdatauv(L, size, 0);
}

const void* table_read_list(lua_State* L, int index, EntryType type, uint32_t* count,
                            ListSpace* space)
{
    luaL_checktype(L, index, LUA_TTABLE);
    lua_Integer length = luaL_len(L, index);
    if (*count && length != *count)
        luaL_argerror(L, index,
                      lua_pushfstring(L, "%d entries expected, got %I", (int)*count, length));
    size_t size = entry_types[type].size;
    unsigned char* items = find_room(L, index, (lua_Unsigned)length, size, space);
    *count = (uint32_t)length;

    for (uint32_t i = 0; i < *count; i++) {
        Entry entry = {0};
        lua_geti(L, index, i + 1);
        if (!convert_entry(L, type, &entry)) {
            lua_pushfstring(L, "entry %d", (int)i + 1);
            refuse_entry(L, index, type);
        }
        memcpy(items + i * size, &entry, size);
        lua_pop(L, 1);
    }
    return items;
}

/// Reads the table on top of the stack, which is entry number `entry` of the argument at `index`.
static void read_record(lua_State* L, int index, lua_Integer entry, const Record* record,
                        float* floats)
{
    for (uint32_t i = 0; i < record->floats; i++) {
        int type = record->names ? lua_getfield(L, -1, record->names[i]) : lua_geti(L, -1, i + 1);
        if (type == LUA_TNIL && record->or_in_order) {
            lua_pop(L, 1);
            type = lua_rawgeti(L, -1, i + 1);
        }
        if (type != LUA_TNUMBER && (type != LUA_TNIL || i < record->required))
            luaL_argerror(L, index,
                          lua_pushfstring(L, "entry %I has %s where %s belongs", entry,
                                          lua_typename(L, type),
                                          record->names ? record->names[i] : "a number"));
        floats[i] = type == LUA_TNIL ? record->defaults[i] : (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
}

const void* table_read_records(lua_State* L, int index, const Record* record, uint32_t* count,
                               ListSpace* space)
{
    luaL_checktype(L, index, LUA_TTABLE);
    lua_Unsigned length = lua_rawlen(L, index);
    float* floats = find_room(L, index, length, record->floats * sizeof *floats, space);
    *count = (uint32_t)length;

    for (lua_Integer entry = 1; entry <= *count; entry++) {
        if (lua_rawgeti(L, index, entry) != LUA_TTABLE)
            luaL_argerror(L, index, lua_pushfstring(L, "entry %I must be a table", entry));
        read_record(L, index, entry, record, floats + (entry - 1) * record->floats);
        lua_pop(L, 1);
    }
    return floats;
}

Entry table_read_field(lua_State* L, int index, EntryType type, const char* name)
{
    Entry entry = {.as_handle = 0};
    luaL_checktype(L, index, LUA_TTABLE);
    if (lua_getfield(L, index, name) != LUA_TNIL && !convert_entry(L, type, &entry)) {
        lua_pushfstring(L, "field '%s'", name);
        refuse_entry(L, index, type);
    }
    lua_pop(L, 1);
    return entry;
}

/// Slips of a letter or two come first, and names with the same start, as "life" for "lifetime".
static const char* find_nearest(const char* key, const char* const* names)
{
    const char* nearest = *names;
    uint32_t least = UINT32_MAX;
    for (; *names; names++) {
        size_t shorter = MIN(strlen(key), strlen(*names));
        bool extends = shorter > 2 && strncmp(key, *names, shorter) == 0;
        uint32_t distance = spelling_distance(key, *names);
        distance += extends || distance <= 2 ? 0 : SPELLING_LONGEST;
        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

void table_check_keys(lua_State* L, int index, const char* const* names, const char* function)
{
    luaL_checktype(L, index, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            luaL_error(L, "%s: a key of the table is a %s, but its fields have names, such as '%s'",
                       function, luaL_typename(L, -2), *names);
        const char* key = lua_tostring(L, -2);
        const char* const* name = names;
        while (*name && strcmp(*name, key) != 0)
            name++;
        if (!*name)
            luaL_error(L, "%s: there is no field '%s'; the nearest is '%s'", function, key,
                       find_nearest(key, names));
    }
}

void table_spread_strings(lua_State* L, int index)
{
    lua_settop(L, vm_has_argument(L, index) ? index : index - 1);
    if (lua_gettop(L) < index || lua_type(L, index) == LUA_TSTRING)
        return;

    luaL_argexpected(L, lua_istable(L, index), index, "string or table");
    lua_Integer count = luaL_len(L, index);
    for (lua_Integer i = 1; i <= count; i++) {
        luaL_checkstack(L, LUA_MINSTACK, "too many strings");
        if (lua_geti(L, index, i) != LUA_TSTRING)
            luaL_argerror(
                L, index,
                lua_pushfstring(L, "entry %I must be a string, got %s", i, luaL_typename(L, -1)));
    }
    lua_remove(L, index);
}
