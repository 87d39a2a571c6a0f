# What macOS and iOS share. `frameworks` are those that the one of them needs.

list(APPEND frameworks AudioToolbox AVFoundation CoreAudio CoreHaptics CoreVideo Foundation
    GameController Metal QuartzCore)
list(TRANSFORM frameworks PREPEND "-framework " OUTPUT_VARIABLE NATINY_SYSTEM_LIBRARIES)
set(NATINY_UNDERSCORE _)
set(NATINY_PLAYER_OPTIONS LINKER:-dead_strip LINKER:-export_dynamic)

# Xcode has no tool that renames symbols, so the archive is made with LLVM's, as from Homebrew.
foreach(tool ar nm objcopy)
    string(TOUPPER ${tool} name)
    find_program(NATINY_${name} llvm-${tool} REQUIRED NO_CMAKE_FIND_ROOT_PATH
        HINTS /opt/homebrew/opt/llvm/bin /usr/local/opt/llvm/bin)
endforeach()

# Has the linker add the frameworks to any program that uses the archive. Every one links log.c.
set(directives "")
foreach(framework IN LISTS frameworks)
    string(APPEND directives
        "__asm__(\".linker_option \\\"-framework\\\", \\\"${framework}\\\"\");\n")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/frameworks.h" CONTENT "${directives}")
set_source_files_properties("${PROJECT_SOURCE_DIR}/src/base/log.c" PROPERTIES
    COMPILE_OPTIONS "-include;${PROJECT_BINARY_DIR}/frameworks.h")
