# Adds SDL_GPU's Direct3D 12 driver, which SDL builds only along with its 2D renderer, from a copy
# with the changes below.

set(driver "${SOURCE}/src/gpu/d3d12")
file(READ "${driver}/SDL_gpu_d3d12.c" code)

function(change pattern replacement)
    if(NOT code MATCHES "${pattern}")
        message(FATAL_ERROR "SDL_gpu_d3d12.c has nothing like ${pattern}")
    endif()
    string(REGEX REPLACE "${pattern}" "${replacement}" code "${code}")
    set(code "${code}" PARENT_SCOPE)
endfunction()

# Debian leaves the compiled blit shaders out, so they are compiled at start-up. SDL makes their root
# signature itself.
file(READ "${driver}/D3D_Blit.hlsl" hlsl)
string(REPLACE "[RootSignature(BlitRS)]" "" hlsl "${hlsl}")
string(HEX "${hlsl}" hlsl)
string(REGEX REPLACE "(..)" "0x\\1," hlsl "${hlsl}")
file(WRITE "${PROJECT_BINARY_DIR}/blit_source.inc" "${hlsl}\n")
change("\"D3D12_Blit.h\"" "\"blit.h\"")
change("\\(Uint8 \\*\\)D3D12_([A-Za-z0-9]+);\n[^\n]*code_size = sizeof[^\n]*"
    "compile_blit(\"\\1\", &shaderCreateInfo.code_size);")

# SDL changes descriptor heaps only once one is exactly full, in the middle of a draw's tables, and
# loses the full one. Here it changes them between draws, and keeps them in a chain for the pool.
change("(struct D3D12DescriptorHeap\n{)" "\\1 struct D3D12DescriptorHeap *filled;")
change("commandBuffer->gpuDescriptorHeaps\\[([01])\\] = ([a-z]+Heap);"
    "\\2->filled = commandBuffer->gpuDescriptorHeaps[\\1]; \\0")
change("(ReturnGPUDescriptorHeapToPool\\([^{;]*{[^}]*})"
    "\\1 D3D12_INTERNAL_ReturnGPUDescriptorHeapToPool(renderer, heap->filled); heap->filled = NULL;")
change("(haven't yet \\*/\n *if \\(commandBuffer->gpuDescriptorHeaps\\[0\\] == NULL)\\) {([^}]*}\n\n[^\n]*\n[^\n]*\n *D3D12_VERTEX_BUFFER_VIEW)"
    "\\1 || commandBuffer->gpuDescriptorHeaps[1]->currentDescriptorIndex >
        SAMPLER_GPU_DESCRIPTOR_COUNT - 2 * MAX_TEXTURE_SAMPLERS_PER_STAGE) {
        commandBuffer->needVertexSamplerBind = commandBuffer->needFragmentSamplerBind = true;\\2")

# When a buffer of uniforms is full, SDL forgets the size of the block that it puts first in the next
# one, so the following draw's uniforms overwrite it.
change("writeOffset \\+= uniformBuffer->currentBlockSize"
    "writeOffset += D3D12_INTERNAL_Align(length, 256)")

# SDL asks about multisampling with the format through which a depth is sampled, which has none.
change("featureData.Format = SDLToD3D12_TextureFormat\\[format\\]"
    "featureData.Format = (IsDepthFormat(format) ? SDLToD3D12_DepthFormat : SDLToD3D12_TextureFormat)[format]")

# Its alignment of 64 KB is refused for all but tiny multisampled textures. With 0, Direct3D chooses.
change("isSwapchainTexture \\? 0 : D3D12_DEFAULT_RESOURCE_PLACEMENT_ALIGNMENT" "0")

# On older devices a depth can be sampled only if its texture has no type of its own.
change("desc.Format = format;(\n *desc.SampleDesc.Count = SDLToD3D12)"
    "desc.Format = format == DXGI_FORMAT_D32_FLOAT && !isMultisample ? DXGI_FORMAT_R32_TYPELESS : format;\\1")
change("clearValue.Format = desc.Format" "clearValue.Format = format")

file(WRITE "${PROJECT_BINARY_DIR}/d3d12.c" "${code}")

set(port "${CMAKE_CURRENT_LIST_DIR}")
add_compile_definitions(SDL_GPU_D3D12=1)
cmake_language(DEFER CALL target_sources SDL3-static PRIVATE "${PROJECT_BINARY_DIR}/d3d12.c")
cmake_language(DEFER CALL target_include_directories SDL3-static PRIVATE "${driver}" "${port}"
    "${PROJECT_BINARY_DIR}")
