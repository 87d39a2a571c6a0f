// Reads and makes the tables that stand for values, and gives them their metamethods. They are
// tables, not userdata, so that fields are read at Lua's own speed and `ray.origin.x = 1` works.
#include "lua/values.h"

#include "base/log.h"
#include "lua/arguments.h"
#include "natiny/color.h"

#include <stdio.h>
#include <string.h>

/// Returns NULL for anything but a value. The registry maps each type to its metatable and back,
/// since a script could change what the metatable itself holds.
static const ValueType* type_of(lua_State* L, int index)
{
    if (!lua_getmetatable(L, index))
        return NULL;
    lua_rawget(L, LUA_REGISTRYINDEX);
    const ValueType* type = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return type;
}

static const char* name_of(lua_State* L, int index)
{
    const ValueType* type = type_of(L, index);
    return type ? type->name : luaL_typename(L, index);
}

// ---- Between tables and floats

static void read_list(lua_State* L, int argument, const ValueType* type, float* numbers)
{
    lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
    bool lacks_alpha = type->is_color && length == type->count - 1;
    if (length != type->count && !lacks_alpha)
        luaL_argerror(
            L, argument,
            lua_pushfstring(L, "a %s has %d numbers, got %I", type->name, type->count, length));
    if (lacks_alpha)
        numbers[length] = 1;
    for (int i = 0; i < length; i++) {
        if (lua_rawgeti(L, -1, i + 1) != LUA_TNUMBER)
            luaL_argerror(L, argument,
                          lua_pushfstring(L, "entry %d of a %s must be a number, got %s", i + 1,
                                          type->name, name_of(L, -1)));
        numbers[i] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
}

static void read_color_text(lua_State* L, int argument, float* numbers)
{
    size_t length = 0;
    const char* text = lua_tolstring(L, -1, &length);
    luaL_argcheck(L, strlen(text) == length, argument, "a colour's text has a zero byte");

    NatinyColor color;
    log_set_muted(true);
    bool parsed = natiny_color_parse(text, &color);
    log_set_muted(false);
    luaL_argcheck(L, parsed, argument, log_get_error());
    memcpy(numbers, &color, sizeof color);
}

/// Reads the top of the stack, which is `argument` or a part of it.
static void read_top(lua_State* L, int argument, const ValueType* type, float* numbers)
{
    if (type->is_color && lua_type(L, -1) == LUA_TSTRING) {
        read_color_text(L, argument, numbers);
        return;
    }
    const ValueType* found = type_of(L, -1);
    if (!lua_istable(L, -1) || (found && found != type))
        luaL_argerror(L, argument,
                      lua_pushfstring(L, "%s expected, got %s", type->name, name_of(L, -1)));
    if (!type->fields || (!found && lua_rawlen(L, -1) > 0)) {
        read_list(L, argument, type, numbers);
        return;
    }

    for (const ValueField* field = type->fields; field->name; field++) {
        bool is_alpha = type->is_color && !field[1].name;
        if (lua_getfield(L, -1, field->name) == LUA_TNIL && is_alpha) {
            lua_pop(L, 1);
            lua_pushnumber(L, 1);
        }
        if (lua_type(L, -1) != (field->type ? LUA_TTABLE : LUA_TNUMBER))
            luaL_argerror(L, argument,
                          lua_pushfstring(L, "field '%s' of a %s must be a %s, got %s", field->name,
                                          type->name, field->type ? field->type->name : "number",
                                          name_of(L, -1)));
        if (field->type)
            read_top(L, argument, field->type, numbers);
        else
            *numbers = (float)lua_tonumber(L, -1);
        numbers += field->type ? field->type->count : 1;
        lua_pop(L, 1);
    }
}

static void push_numbers(lua_State* L, const ValueType* type, const float* numbers)
{
    lua_createtable(L, type->fields ? 0 : type->count, type->fields ? type->count : 0);
    for (int i = 0; !type->fields && i < type->count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
    for (const ValueField* field = type->fields; field && field->name; field++) {
        if (field->type)
            push_numbers(L, field->type, numbers);
        else
            lua_pushnumber(L, *numbers);
        numbers += field->type ? field->type->count : 1;
        lua_setfield(L, -2, field->name);
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
}

void* value_read(lua_State* L, int index, const ValueType* type, void* value)
{
    float numbers[VALUE_MOST_NUMBERS] = {0};
    if (index > lua_gettop(L))
        luaL_typeerror(L, index, type->name);
    lua_pushvalue(L, index);
    read_top(L, index, type, numbers);
    lua_pop(L, 1);
    return memcpy(value, numbers, (size_t)type->count * sizeof(float));
}

void value_push(lua_State* L, const ValueType* type, const void* value)
{
    float numbers[VALUE_MOST_NUMBERS] = {0};
    memcpy(numbers, value, (size_t)type->count * sizeof(float));
    push_numbers(L, type, numbers);
}

void value_spread(lua_State* L, int index, const ValueType* type)
{
    float numbers[VALUE_MOST_NUMBERS];
    value_read(L, index, type, numbers);
    lua_settop(L, index - 1);
    for (int i = 0; i < type->count; i++)
        lua_pushnumber(L, numbers[i]);
}

// ---- What every value can do. Each of these has the ValueType as its first upvalue.

static const ValueType* own_type(lua_State* L)
{
    return lua_touserdata(L, lua_upvalueindex(1));
}

/// Takes one table to copy, or the fields in order; a nested value may come as its numbers.
static int construct(lua_State* L)
{
    const ValueType* type = own_type(L);
    float numbers[VALUE_MOST_NUMBERS] = {0};
    luaL_checkany(L, 1);
    lua_remove(L, 1); // The module that was called.

    const ValueField* field = type->fields;
    int index = 1, filled = 0, field_start = 0;
    if (lua_gettop(L) == 1 && lua_istable(L, 1)) {
        value_read(L, index++, type, numbers);
        filled = type->count;
    }
    for (; filled < type->count; index++) {
        const ValueType* nested = NULL;
        if (field && filled == field_start) {
            nested = (field++)->type;
            field_start += nested ? nested->count : 1;
        }
        if (nested && lua_type(L, index) != LUA_TNUMBER) {
            value_read(L, index, nested, numbers + filled);
            filled += nested->count;
        } else {
            bool given = filled < type->required || vm_has_argument(L, index);
            numbers[filled] = given ? argument_float(L, index) : type->defaults[filled];
            filled++;
        }
    }
    push_numbers(L, type, numbers);
    return 1;
}

static int unpack(lua_State* L)
{
    value_spread(L, 1, own_type(L));
    return lua_gettop(L);
}

static int equal(lua_State* L)
{
    const ValueType* type = own_type(L);
    bool same = type_of(L, 1) == type_of(L, 2);
    if (same) {
        float a[VALUE_MOST_NUMBERS], b[VALUE_MOST_NUMBERS];
        value_read(L, 1, type, a);
        value_read(L, 2, type, b);
        for (int i = 0; i < type->count; i++)
            same = same && a[i] == b[i];
    }
    lua_pushboolean(L, same);
    return 1;
}

static int to_string(lua_State* L)
{
    const ValueType* type = own_type(L);
    float numbers[VALUE_MOST_NUMBERS];
    value_read(L, 1, type, numbers);

    lua_pushfstring(L, "%s(", type->name);
    for (int i = 0; i < type->count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.7g%s", numbers[i] == 0 ? 0.0 : (double)numbers[i],
                 i + 1 < type->count ? ", " : ")");
        lua_pushstring(L, text);
        lua_concat(L, 2);
    }
    return 1;
}

/// Picks among the type's operators (upvalue 2) for one event (upvalue 3) by the right operand.
static int operate(lua_State* L)
{
    const char* event = lua_touserdata(L, lua_upvalueindex(3));
    if (lua_type(L, 1) == LUA_TNUMBER && strcmp(event, "__mul") == 0)
        lua_rotate(L, 1, 1);

    const ValueType* right = type_of(L, 2);
    if (!right && lua_istable(L, 2))
        right = own_type(L);
    bool usable = lua_istable(L, 1) && (right || lua_type(L, 2) == LUA_TNUMBER);
    const ValueOperator* candidate = lua_touserdata(L, lua_upvalueindex(2));
    for (; usable && candidate->event; candidate++) {
        if (candidate->right == right && strcmp(candidate->event, event) == 0)
            return candidate->function(L);
    }
    return luaL_error(L, "attempt to %s a %s with a %s", event + strlen("__"), name_of(L, 1),
                      name_of(L, 2));
}

/// Sets a field of the table on top of the stack to a function that knows its type.
static void set_method(lua_State* L, const ValueType* type, const char* name, lua_CFunction method)
{
    lua_pushlightuserdata(L, (void*)type);
    lua_pushcclosure(L, method, 1);
    lua_setfield(L, -2, name);
}

void value_register(lua_State* L, const ValueType* type, const ValueOperator* operators)
{
    set_method(L, type, "unpack", unpack);
    lua_createtable(L, 0, 1);
    set_method(L, type, "__call", construct);
    lua_setmetatable(L, -2);

    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_pushlightuserdata(L, (void*)type);
    lua_rawset(L, LUA_REGISTRYINDEX);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "__index");
    set_method(L, type, "__eq", equal);
    set_method(L, type, "__tostring", to_string);
    for (const ValueOperator* each = operators; each->event; each++) {
        lua_pushlightuserdata(L, (void*)type);
        lua_pushlightuserdata(L, (void*)operators);
        lua_pushlightuserdata(L, (void*)each->event);
        lua_pushcclosure(L, operate, 3);
        lua_setfield(L, -2, each->event);
    }
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}
