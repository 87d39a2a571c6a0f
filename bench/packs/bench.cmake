# The workload "packs", whose peer is PhysicsFS.

add_executable(bench_packs EXCLUDE_FROM_ALL packs/read.c packs/tree.c)
target_link_libraries(bench_packs PRIVATE natiny_resource physfs)
add_dependencies(benchmarks bench_packs)
