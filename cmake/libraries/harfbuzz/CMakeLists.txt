# HarfBuzz's OpenType shaper. It is C++, but built this way it needs no C++ runtime.
cmake_minimum_required(VERSION 3.25)
project(harfbuzz CXX)

add_library(harfbuzz STATIC embedded.cc)
target_include_directories(harfbuzz PRIVATE "${SOURCE}/src")
target_compile_features(harfbuzz PRIVATE cxx_std_11)
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics)
target_compile_definitions(harfbuzz PRIVATE HB_LEAN HB_NO_MT HB_NO_AAT)

install(TARGETS harfbuzz)
file(GLOB headers "${SOURCE}/src/hb*.h")
install(FILES ${headers} hb-embedded.h TYPE INCLUDE)
