# The browser. A game's link needs only the options of NATINY_WEB_OPTIONS.

set(NATINY_PLATFORM web)
set(NATINY_SYSTEM_OPTIONS -Wno-unused-command-line-argument
    -Wno-c23-extensions) # The scripts come in through #embed.
set(NATINY_WEB_OPTIONS -sASYNCIFY -sALLOW_MEMORY_GROWTH -Wno-version-check)

# Asyncify makes a function larger and slower if it might wait, as it assumes of any that calls
# through a pointer, and of all their callers. These never lead to a file, a frame or a read-back.
set(never_waiting vsnprintf qsort log_error log_warning jobs_run "mixer_*" "nsl_print*"
    "FT_*" "ft_*" "TT_*" "tt_*" "af_*" "cf2_*" "cff_*" "gray_*" "ps_*" "sfnt_*" "*hb_*" "*OT::*"
    "png_*" "jpeg_*" "decode_mcu*" "stbi_*" "inflate*" "deflate*" "ZSTD_*"
    "ma_*" "ogg_*" "vorbis_*" "yyjson_*")
list(JOIN never_waiting "," never_waiting)
set(NATINY_PLAYER_OPTIONS ${NATINY_WEB_OPTIONS} -Os -sENVIRONMENT=web -sEXIT_RUNTIME
    "-sASYNCIFY_REMOVE=${never_waiting}"
    -sSTACK_SIZE=2MB -sFILESYSTEM=0
    LINKER:--wrap=fopen,--wrap=tmpfile,--wrap=remove,--wrap=rename)

# LLVM's objcopy cannot rename the symbols of WebAssembly objects, so a script stands in for it.
set(CMAKE_OBJCOPY "${PROJECT_BINARY_DIR}/objcopy")
set(CMAKE_STRIP "") # The link has done that.

# Leaves out the player's tools, and the files that are made of SDL and know of no other way.
function(natiny_drop_native_sources target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources EXCLUDE REGEX "/src/cli/(check|new|pack|ship|zip)[^/]*$")
    list(FILTER sources EXCLUDE REGEX "/src/platform/(disk_system|draft|file_write|process)[^/]*$")
    foreach(source IN LISTS sources)
        if(source MATCHES "/src/(base|platform|gpu)/")
            file(STRINGS "${source}" lines REGEX "^#include <SDL3/|__EMSCRIPTEN__")
            if(lines AND NOT lines MATCHES "__EMSCRIPTEN__")
                list(REMOVE_ITEM sources "${source}")
            endif()
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()

function(natiny_finish_products)
    foreach(module base platform gpu cli)
        natiny_drop_native_sources(natiny_${module})
    endforeach()
    foreach(module dynamics mixer entity render)
        target_compile_options(natiny_${module} PRIVATE -O2)
    endforeach()
    foreach(module nsl gltf sprites resource debug cli)
        target_compile_options(natiny_${module} PRIVATE -Oz)
    endforeach()
    target_compile_definitions(natiny_nsl PRIVATE NSL_NATIVE_TARGETS=0)

    file(CONFIGURE OUTPUT "${CMAKE_OBJCOPY}" @ONLY CONTENT [[#!/bin/sh
"@NATINY_LUA@" "@PROJECT_SOURCE_DIR@/tools/rename_wasm.lua" "$1" "$2" "$3" &&
exec "@CMAKE_RANLIB@" "$3"
]])
    file(CHMOD "${CMAKE_OBJCOPY}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    target_link_options(natiny_sdk INTERFACE ${NATINY_WEB_OPTIONS})

    set_target_properties(natiny PROPERTIES SOURCES "${PROJECT_SOURCE_DIR}/src/cli/web/main.c")
    configure_file("${NATINY_PACKAGING}/web/natiny.html" "${PROJECT_BINARY_DIR}/natiny.html" COPYONLY)
    install(FILES "${PROJECT_BINARY_DIR}/natiny.html" "${PROJECT_BINARY_DIR}/natiny.wasm"
        DESTINATION . COMPONENT lua EXCLUDE_FROM_ALL)
endfunction()
