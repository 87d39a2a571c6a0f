# bench_shader: NSL against glslang, which Debian has as glslang-dev. Without it there is no target.

find_library(GLSLANG_LIMITS glslang-default-resource-limits)
if(GLSLANG_LIMITS)
    add_executable(bench_shader EXCLUDE_FROM_ALL "${CMAKE_CURRENT_LIST_DIR}/compile.c")
    target_compile_definitions(bench_shader PRIVATE "SHADER_PATH=\"${CMAKE_CURRENT_LIST_DIR}/lit.nsl\"")
    target_link_libraries(bench_shader PRIVATE natiny_nsl "${GLSLANG_LIMITS}"
        -Wl,--start-group glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler SPIRV
        SPIRV-Tools-opt SPIRV-Tools -Wl,--end-group stdc++)
    add_dependencies(benchmarks bench_shader)
endif()
