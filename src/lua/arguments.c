// The conversions of arguments that are rare, or too long to inline.
#include "lua/arguments.h"

#include "base/log.h"
#include "base/utf8.h"
#include "natiny/backend.h"

#include <math.h>
#include <string.h>

static void note_misfit(Misfit* misfit, int index, const char* wanted)
{
    if (!misfit->index)
        *misfit = (Misfit){index, wanted};
}

/// Returns an argument rounded down, or notes a misfit and returns 0. NaN fails both comparisons.
static double whole_number(lua_State* L, int index, double least, double most, Misfit* misfit,
                           const char* wanted)
{
    double number = floor(luaL_checknumber(L, index));
    if (number >= least && number <= most)
        return number;
    note_misfit(misfit, index, wanted);
    return 0;
}

float argument_check_float(lua_State* L, int index)
{
    return (float)luaL_checknumber(L, index);
}

uint64_t argument_check_handle(lua_State* L, int index)
{
    int whole = 0;
    lua_Integer handle = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
    if (!whole && lua_type(L, index) == LUA_TNUMBER)
        luaL_argerror(L, index,
                      lua_pushfstring(L, "handle expected, got %f", lua_tonumber(L, index)));
    luaL_argexpected(L, whole, index, "handle");
    return (uint64_t)handle;
}

int32_t argument_check_int(lua_State* L, int index, Misfit* misfit)
{
    return (int32_t)whole_number(L, index, INT32_MIN, INT32_MAX, misfit,
                                 "be from -2147483648 to 2147483647");
}

uint32_t argument_check_uint(lua_State* L, int index, Misfit* misfit)
{
    return (uint32_t)whole_number(L, index, 0, UINT32_MAX, misfit, "be from 0 to 4294967295");
}

bool arguments_report(lua_State* L, Misfit misfit, const char* function)
{
    if (lua_type(L, misfit.index) != LUA_TNUMBER)
        return log_error(function, "argument %d must %s", misfit.index, misfit.wanted);
    double number = lua_tonumber(L, misfit.index);
    if (isnan(number))
        return log_error(function, "argument %d is NaN; it must %s", misfit.index, misfit.wanted);
    return log_error(function, "argument %d is %.14g; it must %s", misfit.index, number,
                     misfit.wanted);
}

bool argument_bool(lua_State* L, int index)
{
    luaL_checktype(L, index, LUA_TBOOLEAN);
    return lua_toboolean(L, index);
}

const char* argument_path(lua_State* L, int index, Misfit* misfit)
{
    size_t size;
    const char* path = luaL_checklstring(L, index, &size);
    if (strlen(path) != size)
        note_misfit(misfit, index, "not contain a zero byte");
    return path;
}

const uint8_t* argument_bytes(lua_State* L, int index, uint32_t* size, Misfit* misfit)
{
    size_t length;
    const char* bytes = luaL_checklstring(L, index, &length);
    *size = (uint32_t)length;
    if (*size != length)
        note_misfit(misfit, index, "be shorter than 4 GiB");
    return (const uint8_t*)bytes;
}

uint32_t argument_codepoint(lua_State* L, int index, Misfit* misfit)
{
    if (lua_type(L, index) == LUA_TNUMBER)
        return argument_uint(L, index, misfit);
    luaL_argexpected(L, lua_type(L, index) == LUA_TSTRING, index, "number or string");

    size_t size;
    const char* text = lua_tolstring(L, index, &size);
    if (size > 0)
        return utf8_next(&text, text + size);
    note_misfit(misfit, index, "hold a character");
    return 0;
}

int argument_backend(lua_State* L, int index)
{
    enum { NO_SUCH_BACKEND = -1 };
    static const char* const names[] = {
        [NATINY_BACKEND_AUTO] = "auto",     [NATINY_BACKEND_D3D12] = "d3d12",
        [NATINY_BACKEND_VULKAN] = "vulkan", [NATINY_BACKEND_OPENGL] = "opengl",
        [NATINY_BACKEND_METAL] = "metal",   [NATINY_BACKEND_WEBGPU] = "webgpu",
        [NATINY_BACKEND_NONE] = "none",
    };
    int type = lua_type(L, index);
    luaL_argexpected(L, type == LUA_TNUMBER || type == LUA_TSTRING, index, "number or string");

    for (int backend = 0; backend < (int)COUNT_OF(names); backend++) {
        if (type == LUA_TNUMBER ? lua_tonumber(L, index) == backend
                                : strcmp(lua_tostring(L, index), names[backend]) == 0)
            return backend;
    }
    return NO_SUCH_BACKEND;
}

bool argument_callback(lua_State* L, int first_optional, int index)
{
    int last = lua_gettop(L);
    if (last >= first_optional && last < index && lua_isfunction(L, last)) {
        lua_settop(L, index);
        lua_rotate(L, last, -1);
    }
    if (!vm_has_argument(L, index))
        return false;
    luaL_checktype(L, index, LUA_TFUNCTION);
    return true;
}
