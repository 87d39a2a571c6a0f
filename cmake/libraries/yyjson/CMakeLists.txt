# yyjson's reader, without its writer and its JSON Pointer and Patch functions.
cmake_minimum_required(VERSION 3.25)
project(yyjson C)

add_library(yyjson STATIC "${SOURCE}/src/yyjson.c")
target_compile_definitions(yyjson PRIVATE YYJSON_DISABLE_WRITER=1 YYJSON_DISABLE_UTILS=1)

install(TARGETS yyjson)
install(FILES "${SOURCE}/src/yyjson.h" TYPE INCLUDE)
