// Shaders: compiled NSL that materials share.
#pragma once

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct {
    Handle handle;
    GpuShader* compiled;
    size_t users; ///< Its handle and its materials. It lives until the last lets go.
} Shader;

/// Compiles for the running device. On failure it logs the diagnostics and returns NULL.
GpuShader* shader_compile(const NslSource* source, const char* function);

/// Returns a handle's shader, or logs why not (see pool_get) and returns NULL.
Shader* shader_get(Handle handle, const char* function);

/// Lets go of a shader that was counted in `users`.
void shader_let_go(Shader* shader);

/// Call it after the materials have gone.
void shader_release_all(void);
