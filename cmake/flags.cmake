# The compiler and linker settings shared by all of our own code, as the target natiny_flags.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(NATINY_GENERATED "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${NATINY_GENERATED}")

add_library(natiny_flags INTERFACE)
target_include_directories(natiny_flags INTERFACE
    "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src" "${NATINY_GENERATED}")
target_compile_options(natiny_flags INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
    -Wno-missing-field-initializers -Wno-overlength-strings
    # A fused multiply-add rounds once where two operations round twice, so machines would differ.
    -ffp-contract=off -fno-math-errno
    -fvisibility=hidden -ffunction-sections -fdata-sections
    "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=" ${NATINY_SYSTEM_OPTIONS}
    $<$<BOOL:${NATINY_WARNINGS_ARE_ERRORS}>:-Werror>)
target_link_libraries(natiny_flags INTERFACE ${NATINY_SYSTEM_LIBRARIES})

# NATINY_RUNTIME_OPTIONS link the runtime that an instrumented build needs. Such a build is not
# installed, nor tried as users would link it.
if(NATINY_COVERAGE)
    set(NATINY_RUNTIME_OPTIONS --coverage)
    target_compile_options(natiny_flags INTERFACE --coverage -fprofile-update=atomic)
    target_link_options(natiny_flags INTERFACE --coverage)

    add_library(coverage_support OBJECT "${PROJECT_SOURCE_DIR}/tests/support/coverage.c")
    target_link_libraries(natiny_flags INTERFACE $<TARGET_OBJECTS:coverage_support>)
    add_dependencies(natiny_flags coverage_support)
elseif(NATINY_SANITIZERS)
    set(NATINY_RUNTIME_OPTIONS -fsanitize=${NATINY_SANITIZERS})
    target_compile_options(natiny_flags INTERFACE
        -fsanitize=${NATINY_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(natiny_flags INTERFACE -fsanitize=${NATINY_SANITIZERS})

    add_library(sanitizer_support OBJECT "${PROJECT_SOURCE_DIR}/tests/support/sanitizers.c")
    target_link_libraries(natiny_flags INTERFACE $<TARGET_OBJECTS:sanitizer_support>)
    target_link_options(natiny_flags INTERFACE LINKER:--export-dynamic-symbol=dlclose)
    add_dependencies(natiny_flags sanitizer_support)
endif()
