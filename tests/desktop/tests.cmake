# Real windows on a virtual display, with real key presses, and pixels read from the X server.

set(here "${CMAKE_CURRENT_LIST_DIR}")
set(player $<TARGET_FILE:natiny>)
set(x11 "${SUPPORT}/with-x11")

natiny_backend_tests(desktop.input "${x11}" ${player} "${here}/input_test.lua")
natiny_backend_tests(desktop.windows "${x11}" ${player} "${here}/windows_test.lua")
natiny_backend_tests(desktop.clipboard "${x11}" ${player} "${here}/clipboard_test.lua")
natiny_backend_tests(desktop.resolution "${x11}" ${player} "${here}/resolution_test.lua")
natiny_backend_tests(desktop.features "${x11}" sh -c [[XDG_DATA_HOME="$PWD/user-data/$NATINY_BACKEND" "$@"]]
    sh ${player} "${here}/features_test.lua")
foreach(scale 1.5 2)
    natiny_backend_tests(desktop.scale_${scale} "${x11}" env SDL_VIDEO_X11_SCALING_FACTOR=${scale}
        ${player} "${here}/scale_test.lua" ${scale})
endforeach()
natiny_backend_tests(desktop.wayland "${x11}" --bare "${SUPPORT}/with-wayland" 2
    ${player} "${here}/wayland_test.lua")

# X has no virtual touch screen or gamepad, so those tests go through SDL.
foreach(name touch gamepad cursor vanished)
    add_executable(desktop_${name}_test "${here}/${name}_test.c")
    target_link_libraries(desktop_${name}_test PRIVATE test_support natiny_app library::sdl)
    add_test(NAME desktop.${name} COMMAND "${x11}" --bare $<TARGET_FILE:desktop_${name}_test>)
endforeach()
target_link_libraries(desktop_cursor_test PRIVATE Xfixes X11)
target_link_libraries(desktop_vanished_test PRIVATE X11)

# Sanitisers and validation layers hold on to memory of their own, which would hide ours.
if(NOT NATINY_SANITIZERS)
    set(endure env NATINY_VALIDATE=0 NATINY_VSYNC=0)
    natiny_backend_tests(desktop.endurance "${x11}" ${endure} ${player} "${here}/endurance_test.lua")
    natiny_backend_tests(desktop.endurance_headless ${endure} ${player} --headless
        "${here}/endurance_test.lua")
endif()
