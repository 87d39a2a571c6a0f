# The tests that run on every platform, through CMAKE_CROSSCOMPILING_EMULATOR if there is one.

add_custom_target(portable_tests)
add_dependencies(portable_tests natiny)
set(player ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:natiny>)

function(natiny_portable_test name environment)
    add_test(NAME portable.${name} COMMAND ${ARGN})
    set_tests_properties(portable.${name} PROPERTIES LABELS portable ENVIRONMENT "${environment}"
        FAIL_REGULAR_EXPRESSION "OpenGL error;a frame was lost")
    if(environment STREQUAL "NATINY_BACKEND=d3d12") # Wine 8 cannot run it, and Wine 10 can.
        set_tests_properties(portable.${name} PROPERTIES
            SKIP_REGULAR_EXPRESSION "cannot compile Shader Model 5.1")
    endif()
endfunction()

# The C tests of base and the pure libraries. Some call tools that only Linux's set-up installs.
set(programs base/containers base/jobs base/pool dynamics/* gltf/damage gltf/geometry gltf/obj gltf/scene nsl/errors
    nsl/interface nsl/limits pack/* platform/portable text/packer)
if(NATINY_SYSTEM STREQUAL "linux")
    list(APPEND programs base/* gltf/* image/* mixer/* text/bidi text/face text/layout text/shape)
endif()
list(TRANSFORM programs REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/\\1_test.c")
file(GLOB programs RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${programs})
list(REMOVE_DUPLICATES programs)
if(CMAKE_CROSSCOMPILING_EMULATOR MATCHES qemu) # Minutes there; same_physics stands for them.
    list(FILTER programs EXCLUDE REGEX "dynamics/(mechanics|resting|world)")
endif()
foreach(program IN LISTS programs)
    string(REGEX MATCH "(.+)/(.+)_test" matched "${program}")
    add_dependencies(portable_tests ${CMAKE_MATCH_1}_${CMAKE_MATCH_2}_test)
    set_property(TEST ${CMAKE_MATCH_1}.${CMAKE_MATCH_2} APPEND PROPERTY LABELS portable)
    if(WIN32)
        target_link_options(${CMAKE_MATCH_1}_${CMAKE_MATCH_2}_test PRIVATE ${NATINY_PLAYER_OPTIONS})
        target_link_libraries(${CMAKE_MATCH_1}_${CMAKE_MATCH_2}_test PRIVATE pthread)
    endif()
endforeach()

# The scripts that draw nothing.
file(GLOB scripts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" physics/*_test.lua lua/binding_test.lua)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "(.+)/(.+)_test.lua" "\\1.\\2" name "${script}")
    natiny_portable_test(${name} "NATINY_BACKEND=none;NATINY_FIXED_DT=0.0125"
        ${player} --headless "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${SUPPORT}")
endforeach()

# The API's, on each backend. Under qemu there is no graphics driver.
set(backends "")
if(WIN32)
    set(backends d3d12 vulkan opengl)
elseif(APPLE)
    set(backends metal)
endif()
file(GLOB scripts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/api" api/*_test.lua)
foreach(script IN LISTS scripts)
    string(REPLACE "_test.lua" "" name "${script}")
    foreach(backend IN LISTS backends)
        natiny_portable_test(api.${name}.${backend} NATINY_BACKEND=${backend}
            ${player} --headless "${CMAKE_CURRENT_SOURCE_DIR}/api/${script}")
        # Wine finds Debian's fonts where they are, but a real Windows or a Mac has none of them.
        file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/api/${script}" reads_fonts REGEX "/usr/share/fonts")
        if(reads_fonts)
            set_property(TEST portable.api.${name}.${backend} APPEND PROPERTY LABELS fonts)
        endif()
    endforeach()
endforeach()

if(NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
endif()

if(WIN32)
    add_dependencies(portable_tests archive headers natiny_shared)
    natiny_portable_test(windows "" "${NATINY_LUA}" "${here}/windows_test.lua"
        "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" "${CMAKE_C_COMPILER}" "${CMAKE_OBJDUMP}")
endif()

# The solver gives the same bits there as it does on this machine.
add_executable(ports_fingerprint "${here}/fingerprint.c")
target_link_libraries(ports_fingerprint PRIVATE dynamics_test_helpers)
set(src "${PROJECT_SOURCE_DIR}/src")
set(plain_base arena array buffer error memory sort vectors web/jobs)
list(TRANSFORM plain_base REPLACE "(.+)" "${src}/base/\\1.c")
file(GLOB solver "${src}/dynamics/*.[ch]")
set(sources "${here}/fingerprint.c" "${CMAKE_CURRENT_SOURCE_DIR}/dynamics/scene.c" ${plain_base}
    ${solver} "${NATINY_cmocka_SOURCE}/src/cmocka.c")
list(FILTER sources INCLUDE REGEX "\\.c$")
add_custom_command(OUTPUT host_fingerprint DEPENDS ${sources} ${solver} VERBATIM
    COMMAND "${NATINY_HOST_COMPILER}" -O1 -w -ffp-contract=off -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H
        "-I${src}" "-I${PROJECT_SOURCE_DIR}/include" "-I${CMAKE_CURRENT_SOURCE_DIR}"
        "-I${NATINY_cmocka_SOURCE}/include" ${sources} -lm -o host_fingerprint)
add_custom_target(ports_host_fingerprint DEPENDS host_fingerprint)
add_dependencies(portable_tests ports_fingerprint ports_host_fingerprint)
natiny_portable_test(same_physics "" "${CMAKE_COMMAND}"
    "-DFIRST=${CMAKE_CURRENT_BINARY_DIR}/host_fingerprint"
    "-DSECOND=${CMAKE_CROSSCOMPILING_EMULATOR}$<SEMICOLON>$<TARGET_FILE:ports_fingerprint>"
    -P "${here}/same_output.cmake")
