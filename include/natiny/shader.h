// Shaders, written in NSL and compiled for the running backend. To draw with one, make a material.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Compiles NSL source that has a vertex and a fragment stage. Returns 0, and logs the compiler's
/// message, if it has a mistake.
/// @raises
NatinyShader natiny_shader_load(NatinyResource nsl_source);

/// Replaces a shader's code. Its declarations may change: materials keep each value whose name and
/// type remain. Returns 0 and keeps the old code if the source does not compile.
/// @as return=boolean
/// @raises
int natiny_shader_reload(NatinyShader shader, NatinyResource nsl_source);

/// Tells whether a shader declares a uniform or a sampler of this name, used or not.
bool natiny_shader_has_uniform(NatinyShader shader, const char* name);

/// Returns what the compiler said of a shader's latest reload, or for 0 of the latest load. It is
/// "" if that succeeded, and lasts until the next.
/// @default shader=0
const char* natiny_shader_get_log(NatinyShader shader);

/// Frees a shader.
void natiny_shader_destroy(NatinyShader shader);

#ifdef __cplusplus
}
#endif
