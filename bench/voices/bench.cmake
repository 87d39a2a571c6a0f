# The two sides of the workload `voices`. The peer needs libopenal-dev.

add_executable(bench_voices EXCLUDE_FROM_ALL voices/natiny.c)
target_link_libraries(bench_voices PRIVATE natiny::natiny natiny_flags)
add_executable(bench_voices_openal EXCLUDE_FROM_ALL voices/openal.c)
target_link_libraries(bench_voices_openal PRIVATE openal natiny_flags)
add_dependencies(benchmarks bench_voices bench_voices_openal)
