# The corpus is checked by spirv-val, glslangValidator and clang++, and run on every device at hand.

target_compile_definitions(nsl_test_helpers PUBLIC "NSL_TEST_FOLDER=\"${CMAKE_CURRENT_LIST_DIR}\"")

# nsl.gpu runs the SPIR-V, and these the other languages that a device here can be made to take.
set_property(TARGET nsl_gpu_test APPEND PROPERTY LINK_LIBRARIES natiny_gpu)
foreach(language glsl glsl-es hlsl)
    add_test(NAME nsl.gpu.${language} COMMAND nsl_gpu_test ${language})
endforeach()
set_tests_properties(nsl.gpu nsl.gpu.glsl nsl.gpu.glsl-es nsl.gpu.hlsl PROPERTIES
    FAIL_REGULAR_EXPRESSION "Validation Error;VUID-;OpenGL error;a frame was lost")

set_tests_properties(nsl.gpu.glsl-es nsl.gpu.hlsl nsl.webgpu PROPERTIES LABELS slow)
set_tests_properties(nsl.webgpu PROPERTIES SKIP_RETURN_CODE 77)
