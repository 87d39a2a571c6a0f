// Shaders: compiled NSL that materials share.
#pragma once

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct {
    Handle handle;
    GpuShader* compiled;
    char* log;    ///< What the compiler said of the latest reload, or NULL.
    size_t users; ///< Its handle and its materials. It lives until the last lets go.
} Shader;

/// Compiles for the running device. On failure it logs the diagnostics and returns NULL.
GpuShader* shader_compile(const NslSource* source, const char* function);

/// Makes a shader of one of the engine's own texts, which may include the library; or logs why not.
Handle shader_from_text(const char* name, const unsigned char* text, const char* prelude,
                        const char* function);

/// Returns a handle's shader, or NULL, silently.
Shader* shader_find(Handle handle);

/// Returns a handle's shader, or logs why not (see pool_get) and returns NULL.
Shader* shader_get(Handle handle, const char* function);

/// Lets go of a shader that was counted in `users`.
void shader_let_go(Shader* shader);

/// Call it after the materials have gone.
void shader_release_all(void);

// shader_library.c

/// Whether an NslReader is being asked for `#include <name>`.
bool shader_is_library(const char* path);

bool shader_read_library(const char* path, Buffer* contents, Error* error);
