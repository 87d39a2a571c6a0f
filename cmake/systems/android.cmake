# Android. A program is a shared library, whose main is called by packaging/android's activity.

set(NATINY_SYSTEM_LIBRARIES android log OpenSLES GLESv2 m dl)
set(NATINY_ENTRY_POINT JNI_OnLoad)
set(NATINY_PLAYER_OPTIONS LINKER:--gc-sections LINKER:--no-undefined
    LINKER:-z,max-page-size=16384)

# Has the linker add the less usual of those to any program that uses the archive.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/libraries.h" CONTENT
    "#pragma comment(lib, \"OpenSLES\")\n#pragma comment(lib, \"GLESv2\")\n")
set_source_files_properties("${PROJECT_SOURCE_DIR}/src/base/log.c" PROPERTIES
    COMPILE_OPTIONS "-include;${PROJECT_BINARY_DIR}/libraries.h")

# Gives the newest file that matches a pattern in the SDK.
function(natiny_find_in_sdk pattern result)
    file(GLOB found "$ENV{ANDROID_HOME}/${pattern}")
    if(NOT found)
        message(FATAL_ERROR "Set ANDROID_HOME to the folder of an SDK that has ${pattern}.")
    endif()
    list(SORT found COMPARE NATURAL)
    list(POP_BACK found newest)
    set(${result} "${newest}" PARENT_SCOPE)
endfunction()

function(natiny_finish_products)
    set_target_properties(natiny PROPERTIES OUTPUT_NAME main)
    set_source_files_properties("${PROJECT_SOURCE_DIR}/src/cli/main.c" PROPERTIES
        COMPILE_OPTIONS -fvisibility=default)

    natiny_find_in_sdk("platforms/android-*/android.jar" framework)
    natiny_find_in_sdk("build-tools/*/lib/d8.jar" d8)
    file(GLOB sources "${NATINY_sdl_SOURCE}/android-project/app/src/main/java/org/libsdl/app/*.java"
        "${NATINY_PACKAGING}/android/*.java")
    add_custom_command(OUTPUT classes.dex DEPENDS ${sources} VERBATIM
        COMMAND javac -nowarn --release 11 -encoding UTF-8 -cp "${framework}" -d classes ${sources}
        COMMAND jar cf classes.jar -C classes .
        COMMAND java -cp "${d8}" com.android.tools.r8.D8 --release --min-api 24
            --lib "${framework}" --output . classes.jar)
    add_custom_target(activity DEPENDS classes.dex)
    add_dependencies(natiny activity)
    install(FILES "${PROJECT_BINARY_DIR}/classes.dex" DESTINATION . COMPONENT lua EXCLUDE_FROM_ALL)
endfunction()
