# The generator's tests: on small headers, on a sample API that is compiled, and on the real one.

set(here "${CMAKE_CURRENT_LIST_DIR}")

natiny_generate(binding "${here}/sample/sample_api.h" "${NATINY_GENERATED}/sample_api.c")
add_executable(generate_sample "${here}/sample/probe.c" "${NATINY_GENERATED}/sample_api.c")
target_include_directories(generate_sample PRIVATE "${here}/sample")
target_link_libraries(generate_sample PRIVATE natiny_lua library::lua)

add_test(NAME generate.conversion COMMAND generate_sample "${here}/conversion_test.lua")
add_test(NAME generate.headers COMMAND "${NATINY_LUA}" "${here}/headers_test.lua" ${NATINY_GENERATE})
set_tests_properties(generate.conversion generate.headers PROPERTIES
    ENVIRONMENT "LUA_PATH_5_4=${CMAKE_CURRENT_SOURCE_DIR}/support/?.lua")

add_test(NAME generate.reference COMMAND
    ${NATINY_GENERATE} check-reference "${NATINY_HEADER}" "${PROJECT_SOURCE_DIR}/docs/reference")

set(promise "${NATINY_LUA}" "${here}/promise_test.lua" "${NATINY_HEADER}" "${here}/promised.txt")
add_test(NAME generate.promise COMMAND ${promise})
add_custom_target(promise COMMAND ${promise} --add VERBATIM)

# Each public header must compile by itself. Building these files is the test.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
    "${PROJECT_SOURCE_DIR}/include/*.h")
add_library(generate_lone_headers OBJECT)
target_link_libraries(generate_lone_headers PRIVATE natiny_flags)
target_include_directories(generate_lone_headers PRIVATE "${NATINY_INCLUDE}")
foreach(header IN LISTS headers)
    set(source "${NATINY_GENERATED}/lone/${header}.c")
    file(CONFIGURE OUTPUT "${source}" CONTENT "#include \"${header}\"\ntypedef int NotEmpty;\n")
    target_sources(generate_lone_headers PRIVATE "${source}")
endforeach()
