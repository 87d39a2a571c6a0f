# The benchmarks' C programs, which the target `benchmarks` builds. bench/main.lua runs them.

add_executable(bench_sprites EXCLUDE_FROM_ALL natiny/sprites.c)
add_executable(bench_hello EXCLUDE_FROM_ALL natiny/hello.c)
foreach(program bench_sprites bench_hello)
    target_link_libraries(${program} PRIVATE natiny::natiny natiny_flags)
endforeach()
add_custom_target(benchmarks DEPENDS bench_sprites bench_hello)

include(shader/bench.cmake OPTIONAL)
include(voices/bench.cmake)
