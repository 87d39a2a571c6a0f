# As on macOS. SDL's HID driver here is for one Bluetooth controller, and would need a permission.
include("${CMAKE_CURRENT_LIST_DIR}/../macos/port.cmake")
set(SDL_HIDAPI OFF CACHE BOOL "")
