// All that the binding takes from Lua's private headers. The build pins Lua's version, and each
// shortcut here leaves the cases that it does not know to the public API.
#pragma once

#include "base/base.h"

#include <lauxlib.h>
#include <lgc.h>
#include <lstate.h>

_Static_assert(LUA_VERSION_NUM == 504, "check this file against the new Lua's lstate.h");

/// Returns an argument of the running C function, or NULL past the last. Use it at once: the stack
/// can move whenever Lua allocates.
static inline const TValue* vm_peek(lua_State* L, int index)
{
    StkId slot = L->ci->func.p + index;
    return LIKELY(slot < L->top.p) ? s2v(slot) : NULL;
}

/// Does what !lua_isnoneornil does.
static inline bool vm_has_argument(lua_State* L, int index)
{
    const TValue* value = vm_peek(L, index);
    return value && !ttisnil(value);
}

/// Tells whether an argument is a table, or a string that does not spell a number.
static inline bool vm_is_table_or_word(lua_State* L, int index)
{
    const TValue* value = vm_peek(L, index);
    if (!value || LIKELY(ttisnumber(value)))
        return false;
    return ttistable(value) || (ttisstring(value) && !lua_isnumber(L, index));
}

/// Reads an argument if it is a Lua integer.
static inline bool vm_get_integer(lua_State* L, int index, lua_Integer* integer)
{
    const TValue* value = vm_peek(L, index);
    if (UNLIKELY(!value || !ttisinteger(value)))
        return false;
    *integer = ivalue(value);
    return true;
}

/// Reads an argument if it is a number of either kind.
static inline bool vm_get_float(lua_State* L, int index, float* number)
{
    const TValue* value = vm_peek(L, index);
    if (UNLIKELY(!value))
        return false;
    if (ttisfloat(value))
        *number = (float)fltvalue(value);
    else if (LIKELY(ttisinteger(value)))
        *number = (float)ivalue(value);
    else
        return false;
    return true;
}

/// Returns the entries that follow entry `first` of the table at a stack index, and lowers `*count`
/// to as many as lie together in its array part. Use them before Lua runs again.
static inline const TValue* vm_peek_entries(lua_State* L, int index, uint32_t first,
                                            uint32_t* count)
{
    const Table* table = hvalue(vm_peek(L, index));
    uint32_t stored = table->alimit; // The array part is at least this long.
    *count = first < stored ? MIN(*count, stored - first) : 0;
    return *count ? table->array + first : NULL;
}

/// Reads entries as vm_peek_entries finds them, for as long as they are numbers. Returns how many.
static inline uint32_t vm_read_floats(lua_State* L, int index, uint32_t first, uint32_t count,
                                      float* numbers)
{
    const TValue* entry = vm_peek_entries(L, index, first, &count);
    uint32_t i = 0;
    for (; i < count && (LIKELY(ttisfloat(entry)) || ttisinteger(entry)); i++, entry++)
        numbers[i] = ttisfloat(entry) ? (float)fltvalue(entry) : (float)ivalue(entry);
    return i;
}

/// Like vm_read_floats, for as long as they are Lua integers that fit.
static inline uint32_t vm_read_uints(lua_State* L, int index, uint32_t first, uint32_t count,
                                     uint32_t* numbers)
{
    const TValue* entry = vm_peek_entries(L, index, first, &count);
    uint32_t i = 0;
    for (; i < count && ttisinteger(entry) && (lua_Unsigned)ivalue(entry) <= UINT32_MAX; i++)
        numbers[i] = (uint32_t)ivalue(entry++);
    return i;
}

/// Pushes the message handler of the innermost xpcall and returns its index, or returns 0 if there
/// is none. Handing it on to lua_pcall lets it see an error where it happens, traceback and all.
static inline int vm_push_handler(lua_State* L)
{
    if (!L->errfunc)
        return 0;
    lua_pushnil(L);
    setobjs2s(L, L->top.p - 1, (StkId)((char*)L->stack.p + L->errfunc));
    return lua_gettop(L);
}

/// Does what lua_pcall does with no results or handler, counting the call as nested in those of
/// `caller`. Lua limits that count to keep the C stack from overflowing.
static inline int vm_call_within(lua_State* L, int argument_count, const lua_State* caller)
{
    l_uint32 own = L->nCcalls;
    L->nCcalls = own - getCcalls(L) + getCcalls(caller);
    int status = lua_pcall(L, argument_count, 0, 0);
    L->nCcalls = own;
    return status;
}

/// Raises the value on top of the stack, which has been through the message handler already.
static inline int vm_raise_handled(lua_State* L)
{
    L->errfunc = 0; // The protected call that catches the error restores this.
    return lua_error(L);
}
