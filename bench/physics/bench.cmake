# The three sides of the physics workloads. The peers need libbullet-dev and libode-dev.

add_executable(bench_physics EXCLUDE_FROM_ALL physics/natiny.c)
target_link_libraries(bench_physics PRIVATE natiny::natiny natiny_flags)
add_dependencies(benchmarks bench_physics)

find_library(ODE_LIBRARY ode)
if(ODE_LIBRARY)
    add_executable(bench_physics_ode EXCLUDE_FROM_ALL physics/ode.c)
    target_link_libraries(bench_physics_ode PRIVATE "${ODE_LIBRARY}" natiny_flags)
    add_dependencies(benchmarks bench_physics_ode)
endif()

# The project has no C++, so this one file gets a command of its own.
find_path(BULLET_HEADERS btBulletDynamicsCommon.h PATH_SUFFIXES bullet)
if(BULLET_HEADERS)
    add_custom_command(OUTPUT bench_physics_bullet VERBATIM
        COMMAND c++ -O2 -isystem "${BULLET_HEADERS}" "${CMAKE_CURRENT_LIST_DIR}/bullet.cc"
            -lBulletDynamics -lBulletCollision -lLinearMath -o bench_physics_bullet
        DEPENDS physics/bullet.cc physics/scene.h)
    add_custom_target(bullet_peer DEPENDS bench_physics_bullet)
    add_dependencies(benchmarks bullet_peer)
endif()
