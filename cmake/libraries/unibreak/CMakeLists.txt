# libunibreak's line and grapheme breaking.
cmake_minimum_required(VERSION 3.25)
project(unibreak C)

set(sources unibreakbase unibreakdef linebreak linebreakdata linebreakdef eastasianwidthdef
    emojidef graphemebreak)
list(TRANSFORM sources REPLACE "(.+)" "${SOURCE}/src/\\1.c")
add_library(unibreak STATIC ${sources})

install(TARGETS unibreak)
foreach(header unibreakbase.h linebreak.h graphemebreak.h)
    install(FILES "${SOURCE}/src/${header}" TYPE INCLUDE)
endforeach()
