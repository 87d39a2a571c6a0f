// Lua's forms of the calls that choose and report the backend.
#include "lua/manual.h"

#include "base/log.h"
#include "lua/arguments.h"
#include "natiny/backend.h"

int manual_backend_init(lua_State* L)
{
    int backend = vm_has_argument(L, 1) ? argument_backend(L, 1) : NATINY_BACKEND_AUTO;
    if (backend < 0) {
        log_error("natiny_backend_init",
                  "\"%s\" is not a backend; the names are auto, d3d12, vulkan, opengl, metal, "
                  "webgpu and none",
                  lua_tostring(L, 1));
    }
    lua_pushboolean(L, backend >= 0 && natiny_backend_init(backend));
    return 1;
}

int manual_backend_get_current(lua_State* L)
{
    int backend = natiny_backend_get_current();
    lua_pushinteger(L, backend);
    lua_pushstring(L, natiny_backend_get_name(backend));
    return 2;
}
