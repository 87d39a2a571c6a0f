# The browser.

set(NATINY_PLATFORM web)

# A module's web/NAME.c takes the place of its NAME.c, and what else is made of SDL is left out.
function(natiny_choose_web_sources module list)
    set(folder "${PROJECT_SOURCE_DIR}/src/${module}")
    file(GLOB replaced RELATIVE "${folder}/web" "${folder}/web/*.c")
    list(TRANSFORM replaced PREPEND "${folder}/")
    list(REMOVE_ITEM ${list} "" ${replaced})
    list(FILTER ${list} EXCLUDE REGEX "/src/gpu/sdl/[^/]+$")
    set(${list} "${${list}}" PARENT_SCOPE)
endfunction()
