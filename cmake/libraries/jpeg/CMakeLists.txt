# libjpeg-turbo's libjpeg interface. Its build must be the top project, so it runs as an external
# one. It uses its vector code where NASM is installed.
cmake_minimum_required(VERSION 3.25)
project(jpeg C)
include(ExternalProject)

set(built "${PROJECT_BINARY_DIR}/jpeg")
configure_file(allocator.h . COPYONLY)
ExternalProject_Add(jpeg
    SOURCE_DIR "${SOURCE}"
    BINARY_DIR "${built}"
    CMAKE_ARGS -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_ARITH_ENC=OFF
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "-DCMAKE_INSTALL_PREFIX=${built}/unused"
        "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}"
        "-DCMAKE_C_FLAGS_RELEASE=${CMAKE_C_FLAGS_RELEASE} -include \"${PROJECT_BINARY_DIR}/allocator.h\""
    BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target jpeg-static
    INSTALL_COMMAND "")

install(FILES "${built}/libjpeg.a" DESTINATION lib)
install(FILES "${SOURCE}/jpeglib.h" "${SOURCE}/jmorecfg.h" "${SOURCE}/jerror.h" "${built}/jconfig.h"
    TYPE INCLUDE)
