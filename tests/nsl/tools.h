// Runs other people's compilers on ours' output, in the working directory.
#pragma once

#include "base/buffer.h"

void tools_write_file(const char* path, const Buffer* contents);

/// Runs a shell command, and fails the test with its output if it does not succeed.
void tools_run(const char* format, ...) PRINTF_LIKE(1, 2);

/// Compiles HLSL with glslang, whose `stage` is "vert" or "frag", and appends the SPIR-V.
void tools_hlsl_to_spirv(const Buffer* hlsl, const char* stage, Buffer* spirv);
