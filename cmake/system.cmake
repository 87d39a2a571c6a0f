# Names the system that the build is for, and reads its file in systems/, which sets:
#
#   NATINY_SYSTEM_LIBRARIES  what every program that uses the engine links
#   NATINY_SYSTEM_OPTIONS    what our code is compiled with there, if anything
#   NATINY_SYSTEM_ARCHIVES   archives of the system that go into ours as they are, if any
#   NATINY_PLAYER_OPTIONS    what the player is linked with
#   NATINY_SHARED_OPTIONS    what the shared library is linked with; unset, there is none
#   NATINY_UNDERSCORE        _ where the linker sees that before every name of C
#   NATINY_ENTRY_POINT       a symbol of the archive that the system finds by name
#   NATINY_AR, _NM, _OBJCOPY what joins the archive, where the toolchain's own tools cannot
#
# It may also define natiny_finish_products(), which runs once the products' targets exist.

string(TOLOWER "${CMAKE_SYSTEM_NAME}" NATINY_SYSTEM)
string(REPLACE "darwin" "macos" NATINY_SYSTEM "${NATINY_SYSTEM}")
string(REPLACE "emscripten" "web" NATINY_SYSTEM "${NATINY_SYSTEM}")

string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" NATINY_PROCESSOR)
string(REPLACE "x86_64" "amd64" NATINY_PROCESSOR "${NATINY_PROCESSOR}")
string(REPLACE "aarch64" "arm64" NATINY_PROCESSOR "${NATINY_PROCESSOR}")
string(REGEX REPLACE "^(i.|x)86$" "i386" NATINY_PROCESSOR "${NATINY_PROCESSOR}")

# The name that bundles go by, such as linux-amd64.
set(NATINY_PLATFORM ${NATINY_SYSTEM}-${NATINY_PROCESSOR})
set(NATINY_PACKAGING "${PROJECT_SOURCE_DIR}/packaging")

# The BSDs are near enough to Linux.
include("${CMAKE_CURRENT_LIST_DIR}/systems/${NATINY_SYSTEM}.cmake" OPTIONAL RESULT_VARIABLE found)
if(NOT found)
    include("${CMAKE_CURRENT_LIST_DIR}/systems/linux.cmake")
endif()
