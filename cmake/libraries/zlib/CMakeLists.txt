# zlib's in-memory streams, without its gzip file functions.
cmake_minimum_required(VERSION 3.25)
project(zlib C)

file(GLOB sources "${SOURCE}/*.c")
list(FILTER sources EXCLUDE REGEX "/gz[a-z]+\\.c$")
add_library(z STATIC ${sources})

install(TARGETS z)
install(FILES "${SOURCE}/zlib.h" "${SOURCE}/zconf.h" TYPE INCLUDE)
