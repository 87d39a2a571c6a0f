// Compiles the blit shaders when SDL makes a Direct3D 12 device. The compiler is loaded by then.
#include <d3dcompiler.h>

static const char blit_source[] = {
#include "blit_source.inc"
};

/// Returns bytecode that lasts until the next call, and which is empty after a failure.
static const Uint8* compile_blit(const char* entry, size_t* size)
{
    static Uint8 code[16384];
    HMODULE library = GetModuleHandleW(L"d3dcompiler_47.dll");
    pD3DCompile compile = (pD3DCompile)(void (*)(void))GetProcAddress(library, "D3DCompile");
    const char* profile = SDL_strstr(entry, "Vert") ? "vs_5_1" : "ps_5_1";
    ID3DBlob* blob = NULL;
    *size = 0;
    if (compile && SUCCEEDED(compile(blit_source, sizeof blit_source, NULL, NULL, NULL, entry,
                                     profile, 0, 0, &blob, NULL))) {
        *size = SDL_min(ID3D10Blob_GetBufferSize(blob), sizeof code);
        SDL_memcpy(code, ID3D10Blob_GetBufferPointer(blob), *size);
        ID3D10Blob_Release(blob);
    }
    return code;
}
