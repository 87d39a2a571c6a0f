# What users take away besides the player: the one archive, and the notices that must ship with it.

set(archives "")
foreach(module IN LISTS NATINY_MODULES)
    if(NOT module STREQUAL "cli")
        list(APPEND archives "$<TARGET_FILE:natiny_${module}>")
        list(APPEND module_targets natiny_${module})
    endif()
endforeach()
foreach(library IN LISTS NATINY_LIBRARIES)
    list(APPEND archives ${NATINY_${library}_ARCHIVES})
endforeach()

set(NATINY_ARCHIVE "${PROJECT_BINARY_DIR}/libnatiny.a")
add_custom_command(OUTPUT "${NATINY_ARCHIVE}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${NATINY_ARCHIVE}" "-DINPUTS=${archives}"
        "-DAR=${CMAKE_AR}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
        -P "${PROJECT_SOURCE_DIR}/cmake/join_archives.cmake"
    DEPENDS ${module_targets} "${PROJECT_SOURCE_DIR}/cmake/join_archives.cmake")
add_custom_target(archive ALL DEPENDS "${NATINY_ARCHIVE}")

# Link a C game with natiny::natiny.
add_library(natiny_sdk INTERFACE)
add_library(natiny::natiny ALIAS natiny_sdk)
add_dependencies(natiny_sdk archive)
target_include_directories(natiny_sdk INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(natiny_sdk INTERFACE "${NATINY_ARCHIVE}" m pthread ${CMAKE_DL_LIBS})
if(NATINY_SANITIZERS)
    target_link_options(natiny_sdk INTERFACE -fsanitize=${NATINY_SANITIZERS})
endif()

file(READ "${PROJECT_SOURCE_DIR}/LICENSE" notices)
string(PREPEND notices "This program uses Natiny and the libraries that follow it.\n\n")
foreach(library IN LISTS NATINY_LIBRARIES)
    string(APPEND notices "\n\n======== ${NATINY_${library}_TITLE} ${NATINY_${library}_VERSION}")
    string(APPEND notices " (${NATINY_${library}_SPDX})\n")
    foreach(file IN LISTS NATINY_${library}_NOTICE)
        file(READ "${NATINY_${library}_SOURCE}/${file}" text)
        if(file MATCHES "\\.h$") # The licence is the header's last comment.
            string(FIND "${text}" "/*" start REVERSE)
            string(SUBSTRING "${text}" ${start} -1 text)
            string(REGEX REPLACE "#endif[ \n]*$" "" text "${text}")
        endif()
        string(APPEND notices "\n${text}")
    endforeach()
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/NOTICES.txt" "${notices}")
