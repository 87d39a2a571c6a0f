# The benchmarks' C programs, which the target `benchmarks` builds. bench/main.lua runs them.

add_executable(bench_sprites EXCLUDE_FROM_ALL natiny/sprites.c)
add_executable(bench_hello EXCLUDE_FROM_ALL natiny/hello.c)
add_executable(bench_cubes EXCLUDE_FROM_ALL natiny/cubes.c)
foreach(program bench_sprites bench_hello bench_cubes)
    target_link_libraries(${program} PRIVATE natiny::natiny natiny_flags)
endforeach()
add_executable(bench_bare_cubes EXCLUDE_FROM_ALL bare/cubes.c)
target_link_libraries(bench_bare_cubes PRIVATE natiny_flags library::sdl GL)
add_custom_target(benchmarks DEPENDS bench_sprites bench_hello bench_cubes bench_bare_cubes)

include(shader/bench.cmake OPTIONAL)
include(packs/bench.cmake)
include(voices/bench.cmake)
include(physics/bench.cmake)
