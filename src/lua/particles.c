// Lua's form of a particle system's list of colours.
#include "lua/manual.h"

#include "base/log.h"
#include "kit/particles.h"
#include "lua/arguments.h"
#include "lua/binding.h"

/// Pops an entry, which is a text, a colour or a list of channels.
static NatinyColor pop_color(lua_State* L)
{
    static const char* const names[] = {"r", "g", "b", "a"};
    NatinyColor color;
    if (lua_type(L, -1) == LUA_TSTRING) {
        log_set_muted(true);
        bool parsed = natiny_color_parse(lua_tostring(L, -1), &color);
        log_set_muted(false);
        if (!parsed)
            binding_raise(L);
        lua_pop(L, 1);
        return color;
    }

    luaL_argcheck(L, lua_istable(L, -1), 2, "each entry must be a colour");
    bool is_list = lua_rawlen(L, -1) > 0;
    float channels[4];
    for (int i = 0; i < 4; i++) {
        int type = is_list ? lua_geti(L, -1, i + 1) : lua_getfield(L, -1, names[i]);
        luaL_argcheck(L, type == LUA_TNUMBER || (i == 3 && type == LUA_TNIL), 2,
                      "each entry must be a colour");
        channels[i] = type == LUA_TNIL ? 1 : (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return (NatinyColor){channels[0], channels[1], channels[2], channels[3]};
}

int manual_particles_set_colors(lua_State* L)
{
    NatinyParticles particles = argument_handle(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    NatinyColor colors[PARTICLE_MOST_STOPS + 1]; // One too many is enough to be refused.
    uint32_t count = 0;
    while (count < COUNT_OF(colors) && lua_geti(L, 2, count + 1) != LUA_TNIL)
        colors[count++] = pop_color(L);
    natiny_particles_set_colors(particles, colors, count);
    return 0;
}
