# Instruments the engine for libFuzzer, for the preset "fuzz".

# Only Clang has libFuzzer. It takes over here, after the third-party libraries, so that those are
# the builds that the cache already has. It accepts every option that CMake gives to GCC.
find_program(NATINY_FUZZ_COMPILER clang REQUIRED)
set(CMAKE_C_COMPILER "${NATINY_FUZZ_COMPILER}")

target_compile_options(natiny_flags INTERFACE -fsanitize=fuzzer-no-link)
