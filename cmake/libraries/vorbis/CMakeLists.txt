# libvorbis and libvorbisfile, without the encoder's set-up tables.
cmake_minimum_required(VERSION 3.25)
project(vorbis C)

set(sources bitrate block codebook envelope floor0 floor1 info lookup lpc lsp mapping0 mdct psy
    registry res0 sharedbook smallft synthesis vorbisfile window)
list(TRANSFORM sources REPLACE "(.+)" "${SOURCE}/lib/\\1.c")
add_library(vorbis STATIC ${sources})
target_include_directories(vorbis PRIVATE "${SOURCE}/include")

install(TARGETS vorbis)
install(FILES "${SOURCE}/include/vorbis/codec.h" "${SOURCE}/include/vorbis/vorbisfile.h"
    DESTINATION include/vorbis)
