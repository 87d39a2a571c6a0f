// Lua's forms of the widgets that take a list of strings, or edit one.
#include "lua/manual.h"

#include "kit/ui.h"
#include "lua/arguments.h"

enum { LABEL = 1, ITEMS, SELECTED, ROWS, FETCHED };
enum { TEXT = 2, MOST_BYTES };
enum { DEFAULT_ROWS = 5, DEFAULT_BYTES = 1000, LONGEST_TEXT = 1 << 20 };

/// Takes only real strings, as turning a number into one could raise in the middle of a widget.
static const char* get_item(const void* source, uint32_t index)
{
    lua_State* L = (lua_State*)source;
    lua_rawgeti(L, ITEMS, (lua_Integer)index + 1);
    lua_replace(L, FETCHED);
    return lua_type(L, FETCHED) == LUA_TSTRING ? lua_tostring(L, FETCHED) : NULL;
}

static UiItems read_items(lua_State* L, int* selected)
{
    luaL_checktype(L, ITEMS, LUA_TTABLE);
    lua_settop(L, FETCHED);
    uint32_t count = (uint32_t)MIN(lua_rawlen(L, ITEMS), INT32_MAX);
    lua_Number index = luaL_optnumber(L, SELECTED, 0);
    *selected = index >= 1 && index < count + 1.0 ? (int)index - 1 : -1;
    return (UiItems){get_item, L, count};
}

static int push_selected(lua_State* L, int selected)
{
    if (selected < 0)
        lua_pushnil(L);
    else
        lua_pushinteger(L, selected + 1);
    return 1;
}

int manual_ui_list(lua_State* L)
{
    int selected;
    const char* name = luaL_checkstring(L, LABEL);
    UiItems items = read_items(L, &selected);
    lua_Number rows = luaL_optnumber(L, ROWS, DEFAULT_ROWS);
    return push_selected(L, ui_list(name, items, selected, (uint32_t)CLAMP(rows, 1, INT32_MAX)));
}

int manual_ui_tabs(lua_State* L)
{
    int selected;
    const char* name = luaL_checkstring(L, LABEL);
    UiItems items = read_items(L, &selected);
    return push_selected(L, ui_tabs(name, items, selected));
}

int manual_ui_choice(lua_State* L)
{
    int selected;
    const char* label = luaL_checkstring(L, LABEL);
    UiItems items = read_items(L, &selected);
    return push_selected(L, ui_choice(label, items, selected));
}

int manual_ui_text_field(lua_State* L)
{
    const char* label = luaL_checkstring(L, LABEL);
    const char* text = luaL_checkstring(L, TEXT);
    lua_Number most = luaL_optnumber(L, MOST_BYTES, DEFAULT_BYTES);
    bool entered;
    const char* edited = ui_text_field(label, text, (size_t)CLAMP(most, 0, LONGEST_TEXT), &entered);
    if (edited)
        lua_pushstring(L, edited);
    else
        lua_pushvalue(L, TEXT);
    lua_pushboolean(L, entered);
    return 2;
}
