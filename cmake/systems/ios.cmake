# iOS. The player is a bare program, which natiny ship wraps in an app.

set(frameworks CoreGraphics CoreMotion UIKit)
include("${CMAKE_CURRENT_LIST_DIR}/apple.cmake")
set(NATINY_ENTRY_POINT main)

function(natiny_finish_products)
    set_target_properties(natiny PROPERTIES SUFFIX .ios)
    set_source_files_properties("${PROJECT_SOURCE_DIR}/src/cli/main.c" PROPERTIES
        COMPILE_OPTIONS -Wno-missing-prototypes) # Its main is natiny_main here.
endfunction()
