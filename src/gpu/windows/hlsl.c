// Turns HLSL into Direct3D's bytecode, with the compiler that is part of Windows.
#include "gpu/sdl/sdlgpu.h"

#define COBJMACROS
#include <d3dcompiler.h>

#include <string.h>

static pD3DCompile compile;

bool sdlgpu_compile_hlsl(const Buffer* text, NslStage stage, Buffer* bytecode, Error* error)
{
    ID3DBlob* code = NULL;
    ID3DBlob* messages = NULL;
    HRESULT result =
        compile(text->data, text->size, "shader", NULL, NULL, "main",
                stage == NSL_STAGE_VERTEX ? "vs_5_1" : "ps_5_1", 0, 0, &code, &messages);
    if (SUCCEEDED(result))
        buffer_append(bytecode, ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code));
    else
        error_set(error, "Direct3D's compiler refuses the shader: %.*s",
                  messages ? (int)ID3D10Blob_GetBufferSize(messages) : 0,
                  messages ? (const char*)ID3D10Blob_GetBufferPointer(messages) : "");
    if (code)
        ID3D10Blob_Release(code);
    if (messages)
        ID3D10Blob_Release(messages);
    return SUCCEEDED(result) && (!bytecode->failed || error_out_of_memory(error));
}

bool sdlgpu_load_hlsl_compiler(Error* error)
{
    if (compile)
        return true;
    HMODULE library = LoadLibraryW(L"d3dcompiler_47.dll");
    compile = library ? (pD3DCompile)(void (*)(void))GetProcAddress(library, "D3DCompile") : NULL;
    if (!compile)
        return error_set(error, "d3dcompiler_47.dll was not found");

    // Wine's stand-in may lack Shader Model 5.1, and then another backend should have its turn.
    static char sample[] = "Texture2D image : register(t0, space2);\n"
                           "float4 main() : SV_Target0 { return image.Load(int3(0, 0, 0)); }\n";
    Buffer bytecode = {0};
    if (!sdlgpu_compile_hlsl(&(Buffer){sample, strlen(sample)}, NSL_STAGE_FRAGMENT, &bytecode,
                             error))
        compile = NULL;
    buffer_free(&bytecode);
    return compile || error_set(error, "d3dcompiler_47.dll cannot compile Shader Model 5.1");
}
