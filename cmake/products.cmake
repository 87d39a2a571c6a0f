# What users take away: the archive, the shared library, the player, and the notices for them all.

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

set(tools "")
foreach(tool AR NM OBJCOPY)
    if(NOT NATINY_${tool})
        set(NATINY_${tool} "${CMAKE_${tool}}")
    endif()
    list(APPEND tools "-D${tool}=${NATINY_${tool}}")
endforeach()

set(NATINY_ARCHIVE "${PROJECT_BINARY_DIR}/libnatiny.a")
add_custom_command(OUTPUT "${NATINY_ARCHIVE}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${NATINY_ARCHIVE}" "-DINPUTS=${archives}"
        "-DSYSTEM_INPUTS=${NATINY_SYSTEM_ARCHIVES}" "-DUNDERSCORE=${NATINY_UNDERSCORE}"
        "-DENTRY_POINT=${NATINY_ENTRY_POINT}" ${tools}
        -P "${PROJECT_SOURCE_DIR}/cmake/join_archives.cmake"
    DEPENDS ${module_targets} "${PROJECT_SOURCE_DIR}/cmake/join_archives.cmake")
add_custom_target(archive ALL DEPENDS "${NATINY_ARCHIVE}")

# Link a C game with natiny::natiny.
add_library(natiny_sdk INTERFACE)
add_library(natiny::natiny ALIAS natiny_sdk)
add_dependencies(natiny_sdk archive headers)
target_include_directories(natiny_sdk SYSTEM INTERFACE "${NATINY_INCLUDE}")
target_link_libraries(natiny_sdk INTERFACE "${NATINY_ARCHIVE}" ${NATINY_SYSTEM_LIBRARIES})
target_link_options(natiny_sdk INTERFACE ${NATINY_RUNTIME_OPTIONS})

# Makes a shared library, lib<name>, of the whole archive.
function(natiny_shared_library target name)
    set(exports "${PROJECT_SOURCE_DIR}/packaging/library.map")
    # CMake wants a source file, and C wants a declaration in it.
    file(CONFIGURE OUTPUT "${NATINY_GENERATED}/shared.c" CONTENT "typedef int Nothing;\n")
    add_library(${target} SHARED "${NATINY_GENERATED}/shared.c")
    add_dependencies(${target} archive headers)
    target_include_directories(${target} SYSTEM INTERFACE "${NATINY_INCLUDE}")
    set(contents "$<LINK_LIBRARY:WHOLE_ARCHIVE,${NATINY_ARCHIVE}>")
    if(WIN32) # The list of exports draws in what they need.
        set(contents "${NATINY_ARCHIVE}")
        set_target_properties(${target} PROPERTIES PREFIX "" ARCHIVE_OUTPUT_NAME ${name})
    endif()
    target_link_libraries(${target} PRIVATE "${contents}" PUBLIC ${NATINY_SYSTEM_LIBRARIES})
    target_link_options(${target} PRIVATE ${NATINY_SHARED_OPTIONS})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINK_DEPENDS "${exports}")
endfunction()

# An instrumented archive needs its runtime, which a shared library does not get.
if(NATINY_SHARED_OPTIONS AND NOT NATINY_RUNTIME_OPTIONS)
    natiny_shared_library(natiny_shared natiny)
    add_library(natiny::shared ALIAS natiny_shared)
    set_target_properties(natiny_shared PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endif()

file(READ "${PROJECT_SOURCE_DIR}/LICENSE" notices)
string(PREPEND notices "This program uses Natiny and the libraries that follow it.\n\n")
foreach(library IN LISTS NATINY_LIBRARIES)
    string(APPEND notices "\n\n======== ${NATINY_${library}_TITLE} ${NATINY_${library}_VERSION}")
    string(APPEND notices " (${NATINY_${library}_SPDX})\n")
    foreach(file IN LISTS NATINY_${library}_NOTICE)
        cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${NATINY_${library}_SOURCE}")
        file(READ "${file}" text)
        if(file MATCHES "\\.h$") # The licence is the header's last comment.
            string(FIND "${text}" "/*" start REVERSE)
            string(SUBSTRING "${text}" ${start} -1 text)
            string(REGEX REPLACE "#endif[ \n]*$" "" text "${text}")
        endif()
        string(APPEND notices "\n${text}")
    endforeach()
endforeach()
set(NATINY_NOTICES "${PROJECT_BINARY_DIR}/NOTICES.txt")
file(CONFIGURE OUTPUT "${NATINY_NOTICES}" CONTENT "@notices@" @ONLY)

# The player carries all that `natiny new` and `natiny ship` write, so that it is enough by itself.
set(starter "${PROJECT_SOURCE_DIR}/packaging/starter")
natiny_embed(cli starter_lua_main "${starter}/lua/main.lua")
natiny_embed(cli starter_lua_settings "${starter}/lua/luarc.json")
add_custom_command(OUTPUT "${NATINY_GENERATED}/stubs.zst" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${PROJECT_BINARY_DIR}/stubs/natiny.lua"
        "-DOUTPUT=${NATINY_GENERATED}/stubs.zst" -P "${PROJECT_SOURCE_DIR}/cmake/compress.cmake"
    DEPENDS "${PROJECT_BINARY_DIR}/stubs/natiny.lua")
natiny_embed(cli starter_lua_stubs "${NATINY_GENERATED}/stubs.zst")
natiny_embed(cli starter_c_main "${starter}/c/main.c")
natiny_embed(cli starter_c_project "${starter}/c/CMakeLists.txt")
natiny_embed(cli ship_notices "${NATINY_NOTICES}")
natiny_embed(cli ship_windows_manifest "${NATINY_PACKAGING}/windows/program.manifest")
natiny_embed(cli ship_android_manifest "${NATINY_PACKAGING}/android/AndroidManifest.xml")
natiny_embed(cli ship_android_strings "${NATINY_PACKAGING}/android/strings.xml")
natiny_embed(cli ship_macos_properties "${NATINY_PACKAGING}/apple/macos.plist")
natiny_embed(cli ship_ios_properties "${NATINY_PACKAGING}/apple/ios.plist")
add_dependencies(natiny_cli stubs)
target_compile_definitions(natiny_cli PRIVATE CLI_PLATFORM="${NATINY_PLATFORM}"
    CLI_PROGRAM_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}" CLI_MODULE_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")

set(exports "${PROJECT_SOURCE_DIR}/packaging/player.list")
if(ANDROID) # It starts no programs, and loads libraries.
    add_library(natiny MODULE "${PROJECT_SOURCE_DIR}/src/cli/main.c")
else()
    add_executable(natiny "${PROJECT_SOURCE_DIR}/src/cli/main.c")
    add_executable(natiny::player ALIAS natiny)
endif()
set_target_properties(natiny PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" LINK_DEPENDS "${exports}")
target_link_libraries(natiny PRIVATE natiny_cli)
target_link_options(natiny PRIVATE ${NATINY_PLAYER_OPTIONS})

if(COMMAND natiny_finish_products)
    natiny_finish_products()
endif()

# Inside a game's own build, these are made only if the game uses them.
if(NOT PROJECT_IS_TOP_LEVEL)
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
elseif(NOT NATINY_RUNTIME_OPTIONS)
    include("${CMAKE_CURRENT_LIST_DIR}/install.cmake")
endif()
