# Linux. SDL opens the window system, GPU and sound libraries at run time, so none is linked.

set(NATINY_SYSTEM_LIBRARIES m pthread ${CMAKE_DL_LIBS})
set(NATINY_PLAYER_OPTIONS LINKER:--gc-sections
    "LINKER:--dynamic-list=${NATINY_PACKAGING}/player.list")
set(NATINY_SHARED_OPTIONS "LINKER:--version-script=${NATINY_PACKAGING}/library.map"
    LINKER:--gc-sections LINKER:--no-undefined LINKER:-Bsymbolic)
