# SDL's HID driver would need the C++ runtime, and gamepads come through Android's input without it.
# Its file has the stubs that the activity then calls.
set(SDL_HIDAPI OFF CACHE BOOL "")
enable_language(CXX)
cmake_language(DEFER CALL target_sources SDL3-static PRIVATE "${SOURCE}/src/hidapi/android/hid.cpp")
