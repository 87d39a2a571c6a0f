# Linux on 64-bit Arm.
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(triplet aarch64-linux-gnu)
set(multiarch ${triplet})
include("${CMAKE_CURRENT_LIST_DIR}/debian-cross.cmake")
