# The whole engine under strain. Most of these take the tour of tour.h, each in a hard way.

set(here "${CMAKE_CURRENT_LIST_DIR}")

add_library(stress_tour STATIC "${here}/tour.c" "${here}/parts.c")
target_link_libraries(stress_tour PUBLIC test_support natiny_cli library::lua)
target_compile_definitions(stress_tour PUBLIC "SAMPLES=\"${NATINY_SAMPLES}\"" "HERE=\"${here}\"")
add_dependencies(stress_tour samples)

foreach(name churn cycles demolition player script starvation)
    add_executable(stress_${name}_test "${here}/${name}_test.c")
    target_link_libraries(stress_${name}_test PRIVATE stress_tour)
endforeach()
foreach(name player script starvation)
    target_sources(stress_${name}_test PRIVATE "${here}/famine.c")
    target_link_options(stress_${name}_test PRIVATE
        LINKER:--wrap=memory_alloc,--wrap=memory_zeroed,--wrap=memory_resize,--wrap=memory_copy)
endforeach()

# With one thread, loads end when they start, so each run allocates alike. The C library's caches
# of free blocks would count as heap in use.
set(calm NATINY_HEADLESS=1 NATINY_FIXED_DT=0.0166667 GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
set(alone env ${calm} NATINY_THREADS=1)
set(threaded env ${calm} NATINY_THREADS=4)

foreach(name churn demolition player script starvation)
    add_test(NAME stress.${name}
        COMMAND ${alone} NATINY_BACKEND=none $<TARGET_FILE:stress_${name}_test>)
endforeach()
add_test(NAME stress.cycles
    COMMAND ${threaded} NATINY_BACKEND=none $<TARGET_FILE:stress_cycles_test>)
add_test(NAME stress.disk COMMAND "${NATINY_LUA}" "${here}/disk_test.lua" $<TARGET_FILE:natiny>)

natiny_backend_tests(stress.demolition ${alone} $<TARGET_FILE:stress_demolition_test>)
natiny_backend_tests(stress.starvation ${alone} $<TARGET_FILE:stress_starvation_test>)
natiny_backend_tests(stress.churn ${alone} NATINY_VALIDATE=0 $<TARGET_FILE:stress_churn_test> 0)
natiny_backend_tests(stress.cycles ${threaded} "${SUPPORT}/with-x11" --bare
    env SDL_AUDIO_DRIVER=dummy $<TARGET_FILE:stress_cycles_test> 4)
natiny_backend_tests(stress.resizing "${SUPPORT}/with-x11"
    $<TARGET_FILE:natiny> "${here}/resizing_test.lua")

foreach(name churn script starvation cycles.vulkan cycles.opengl)
    set_property(TEST stress.${name} PROPERTY LABELS slow)
endforeach()
