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

/// Frees a shader.
void natiny_shader_destroy(NatinyShader shader);

#ifdef __cplusplus
}
#endif
