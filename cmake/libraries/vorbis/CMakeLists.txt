# libvorbis and libvorbisfile, without the encoder's set-up tables.
cmake_minimum_required(VERSION 3.25)
project(vorbis C)

set(sources bitrate block codebook envelope floor0 floor1 info lookup lpc lsp mapping0 mdct psy
    registry res0 smallft synthesis vorbisfile window)
list(TRANSFORM sources REPLACE "(.+)" "${SOURCE}/lib/\\1.c")

# A few bytes of a file can ask for a codebook of millions of entries, which it would sort on the
# stack. So a large one is sorted in the heap, and that memory goes when the heap does.
file(READ "${SOURCE}/lib/sharedbook.c" text)
string(REPLACE "alloca(" "SCRATCH(" text "${text}")
file(WRITE "${PROJECT_BINARY_DIR}/sharedbook.c"
    "#define SCRATCH(size) ((size) > 65536 ? _ogg_malloc(size) : __builtin_alloca(size))\n${text}")

add_library(vorbis STATIC ${sources} "${PROJECT_BINARY_DIR}/sharedbook.c")
target_include_directories(vorbis PRIVATE "${SOURCE}/include" "${SOURCE}/lib")

install(TARGETS vorbis)
install(FILES "${SOURCE}/include/vorbis/codec.h" "${SOURCE}/include/vorbis/vorbisfile.h"
    DESTINATION include/vorbis)
