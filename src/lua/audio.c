// Lua's forms of the audio calls in which a handle of 0 is a mistake to raise.
#include "lua/manual.h"

#include "base/log.h"
#include "lua/arguments.h"
#include "lua/binding.h"
#include "natiny/audio.h"

static uint64_t argument_nonzero(lua_State* L, int index, const char* complaint)
{
    uint64_t handle = argument_handle(L, index);
    luaL_argcheck(L, handle != 0, index, complaint);
    return handle;
}

int manual_audio_create_source(lua_State* L)
{
    NatinyClip clip = argument_nonzero(L, 1, "a clip expected, got 0");
    log_set_muted(true);
    NatinyAudioSource source = natiny_audio_create_source(clip);
    log_set_muted(false);
    if (!source)
        return binding_raise(L);
    lua_pushinteger(L, (lua_Integer)source);
    return 1;
}

int manual_audio_source_set_clip(lua_State* L)
{
    NatinyAudioSource source = argument_handle(L, 1);
    natiny_audio_source_set_clip(source, argument_nonzero(L, 2, "a clip expected, got 0"));
    return 0;
}

int manual_audio_listener_set_active(lua_State* L)
{
    NatinyAudioListener listener = argument_nonzero(L, 1, "a listener expected, got 0");
    natiny_audio_listener_set_active(listener, argument_bool(L, 2));
    return 0;
}
