// Turns a Lua call's arguments into C values. One of the wrong type raises an error. One of the
// right type that C cannot hold is a "misfit": the call then fails like any other with a bad value.
#pragma once

#include "lua/vm.h"

/// The first argument of a call that did not fit. Start it zeroed.
typedef struct {
    int index;
    const char* wanted; ///< What the argument must be, for the message.
} Misfit;

/// The slow halves of the functions below.
COLD float argument_check_float(lua_State* L, int index);
COLD uint64_t argument_check_handle(lua_State* L, int index);
int32_t argument_check_int(lua_State* L, int index, Misfit* misfit);
uint32_t argument_check_uint(lua_State* L, int index, Misfit* misfit);
COLD bool arguments_report(lua_State* L, Misfit misfit, const char* function);

static inline float argument_float(lua_State* L, int index)
{
    float number;
    return vm_get_float(L, index, &number) ? number : argument_check_float(L, index);
}

static inline uint64_t argument_handle(lua_State* L, int index)
{
    lua_Integer handle;
    return vm_get_integer(L, index, &handle) ? (uint64_t)handle : argument_check_handle(L, index);
}

/// Rounds a fraction down.
static inline int32_t argument_int(lua_State* L, int index, Misfit* misfit)
{
    lua_Integer integer;
    if (vm_get_integer(L, index, &integer) && integer >= INT32_MIN && integer <= INT32_MAX)
        return (int32_t)integer;
    return argument_check_int(L, index, misfit);
}

/// Rounds a fraction down.
static inline uint32_t argument_uint(lua_State* L, int index, Misfit* misfit)
{
    lua_Integer integer;
    if (vm_get_integer(L, index, &integer) && integer >= 0 && integer <= UINT32_MAX)
        return (uint32_t)integer;
    return argument_check_uint(L, index, misfit);
}

/// Like argument_uint, but takes a negative number as 0.
static inline uint32_t argument_clamped(lua_State* L, int index, Misfit* misfit)
{
    return argument_float(L, index) < 0 ? 0 : argument_uint(L, index, misfit);
}

/// Tells whether the call can go ahead, and logs the misfit as an error of `function` if not.
static inline bool arguments_fit(lua_State* L, Misfit misfit, const char* function)
{
    return LIKELY(!misfit.index) || arguments_report(L, misfit, function);
}

bool argument_bool(lua_State* L, int index);

/// Reads a string that must have no zero byte, since that would make it name another file.
const char* argument_path(lua_State* L, int index, Misfit* misfit);

/// Reads a string of any bytes.
const uint8_t* argument_bytes(lua_State* L, int index, uint32_t* size, Misfit* misfit);

/// Reads a number, or the first character of a string.
uint32_t argument_codepoint(lua_State* L, int index, Misfit* misfit);

/// Reads a NATINY_BACKEND_* or its name. Any other name or number gives a value that is no backend.
int argument_backend(lua_State* L, int index);

/// Tells whether there is a function at `index`. One given in place of the optional arguments from
/// `first_optional` on is moved there.
bool argument_callback(lua_State* L, int first_optional, int index);
