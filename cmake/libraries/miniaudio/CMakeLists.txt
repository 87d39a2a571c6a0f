# The WAV, FLAC and MP3 decoders, cut out of miniaudio's one header and compiled without the rest.
cmake_minimum_required(VERSION 3.25)
project(miniaudio C)

file(READ "${SOURCE}/miniaudio.h" whole)

# Gives the text from `first` up to `last`.
function(cut first last result)
    string(FIND "${whole}" "${first}" start)
    string(FIND "${whole}" "${last}" end)
    if(start EQUAL -1 OR end LESS start)
        message(FATAL_ERROR "miniaudio.h has no part from \"${first}\" to \"${last}\"")
    endif()
    math(EXPR length "${end} - ${start}")
    string(SUBSTRING "${whole}" ${start} ${length} text)
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

set(header "#pragma once\n")
foreach(switch MA_NO_DEVICE_IO MA_NO_THREADING MA_DR_WAV_NO_STDIO MA_DR_FLAC_NO_STDIO
               MA_DR_FLAC_NO_OGG MA_DR_MP3_NO_STDIO MA_DR_MP3_FLOAT_OUTPUT)
    string(APPEND header "#define ${switch}\n")
endforeach()
string(APPEND header "#include \"miniaudio.h\"\n")

add_library(miniaudio STATIC)
foreach(format wav flac mp3)
    cut("/* dr_${format}_h begin */" "/* dr_${format}_h end */" declarations)
    cut("/* dr_${format}_c begin */" "/* dr_${format}_c end */" definitions)
    string(APPEND header "${declarations}")
    file(WRITE "${PROJECT_BINARY_DIR}/${format}.c" "#include \"miniaudio_decoders.h\"\n${definitions}")
    target_sources(miniaudio PRIVATE "${PROJECT_BINARY_DIR}/${format}.c")
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/miniaudio_decoders.h" "${header}")
target_include_directories(miniaudio PRIVATE "${SOURCE}")
# The engine has limits of its own, and says which one a file is past.
target_compile_definitions(miniaudio PRIVATE
    MA_DR_WAV_MAX_SAMPLE_RATE=0xFFFFFFFF MA_DR_WAV_MAX_CHANNELS=0xFFFF)

install(TARGETS miniaudio)
install(FILES "${SOURCE}/miniaudio.h" "${PROJECT_BINARY_DIR}/miniaudio_decoders.h" TYPE INCLUDE)
