# Each script here runs in the player, with no display, once on each backend.

file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*_test.lua")
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REGEX REPLACE "_test$" "" name "${name}")
    set(flags --headless)
    if(name STREQUAL "animation") # It watches time pass.
        list(APPEND flags --fixed-dt 0.007)
    endif()
    natiny_backend_tests(api.${name} $<TARGET_FILE:natiny> ${flags} "${script}")
endforeach()
