# The folders of src/, each a static library natiny_<folder>, in rows. A folder may use only the
# rows above its own; tests/layers checks that against this table.

# A folder that is named after a system is only for that one, where its NAME.c takes the place of
# the module's NAME.c.
function(natiny_choose_sources module list)
    set(folder "${PROJECT_SOURCE_DIR}/src/${module}")
    file(GLOB replaced RELATIVE "${folder}/${NATINY_SYSTEM}" "${folder}/${NATINY_SYSTEM}/*.c")
    list(TRANSFORM replaced PREPEND "${folder}/")
    list(REMOVE_ITEM ${list} "" ${replaced})

    set(others web webgpu windows ios)
    list(FILTER others EXCLUDE REGEX "^${NATINY_SYSTEM}")
    if(EMSCRIPTEN)
        list(APPEND others sdl)
    endif()
    list(JOIN others "|" others)
    list(FILTER ${list} EXCLUDE REGEX "/src/${module}/(${others})/[^/]+$")
    set(${list} "${${list}}" PARENT_SCOPE)
endfunction()

function(natiny_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "ROW" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.c")
    natiny_choose_sources(${name} sources)
    list(TRANSFORM module_USES PREPEND natiny_)
    list(TRANSFORM module_LIBRARIES PREPEND library::)

    if(NOT sources)
        add_library(natiny_${name} INTERFACE)
        target_link_libraries(natiny_${name} INTERFACE natiny_flags ${module_USES})
        return()
    endif()
    add_library(natiny_${name} STATIC ${sources})
    set_target_properties(natiny_${name} PROPERTIES
        ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/modules" NATINY_ROW ${module_ROW})
    target_link_libraries(natiny_${name}
        PUBLIC natiny_flags ${module_USES} PRIVATE ${module_LIBRARIES})
    set(NATINY_MODULES ${NATINY_MODULES} ${name} PARENT_SCOPE)
endfunction()

natiny_module(base     ROW 0                               LIBRARIES sdl)
natiny_module(nsl      ROW 1  USES base)
natiny_module(image    ROW 1  USES base                    LIBRARIES png jpeg stb)
natiny_module(text     ROW 1  USES base                    LIBRARIES freetype harfbuzz unibreak unicode)
natiny_module(gltf     ROW 1  USES base                    LIBRARIES yyjson meshoptimizer)
natiny_module(sprites  ROW 1  USES base                    LIBRARIES yyjson zlib zstd)
natiny_module(dynamics ROW 1  USES base)
natiny_module(mixer    ROW 1  USES base                    LIBRARIES vorbis miniaudio)
natiny_module(pack     ROW 1  USES base                    LIBRARIES zstd sodium zlib)
natiny_module(platform ROW 2  USES base                    LIBRARIES sdl)
natiny_module(gpu      ROW 3  USES platform nsl image      LIBRARIES sdl)
natiny_module(resource ROW 3  USES platform pack)
natiny_module(entity   ROW 3  USES base)
natiny_module(window   ROW 4  USES gpu)
natiny_module(assets   ROW 4  USES gpu resource image text gltf)
natiny_module(input    ROW 5  USES window)
natiny_module(scene    ROW 5  USES assets entity)
natiny_module(physics  ROW 5  USES dynamics assets entity)
natiny_module(audio    ROW 5  USES mixer resource entity)
natiny_module(render   ROW 6  USES input scene physics)
natiny_module(app      ROW 7  USES render audio)
natiny_module(kit      ROW 8  USES app sprites)
natiny_module(debug    ROW 9  USES kit)
natiny_module(lua      ROW 10 USES debug                   LIBRARIES lua)
natiny_module(cli      ROW 11 USES lua                     LIBRARIES lua zlib zstd)

# -O3 pays only in the inner loops of physics, sound and drawing. Elsewhere it would add half a
# megabyte to the player.
if(CMAKE_C_FLAGS_RELEASE MATCHES "-O3")
    foreach(module nsl gltf assets physics audio kit lua)
        target_compile_options(natiny_${module} PRIVATE $<$<CONFIG:Release>:-O2>)
    endforeach()
    foreach(module sprites platform resource window input debug cli)
        target_compile_options(natiny_${module} PRIVATE $<$<CONFIG:Release>:-Os>)
    endforeach()
endif()

# Compiles a file into a module as `const unsigned char <symbol>[]`, with a zero byte after it that
# `const size_t <symbol>_size` does not count.
function(natiny_embed module symbol file)
    set(output "${NATINY_GENERATED}/${symbol}.c")
    add_custom_command(OUTPUT "${output}" VERBATIM
        COMMAND "${NATINY_LUA}" "${PROJECT_SOURCE_DIR}/tools/embed.lua" ${symbol} "${file}" "${output}"
        DEPENDS "${PROJECT_SOURCE_DIR}/tools/embed.lua" "${file}")
    target_sources(natiny_${module} PRIVATE "${output}")
endfunction()

target_link_libraries(natiny_mixer PUBLIC library::kemar) # Its headers use the table's sizes.

natiny_embed(assets font_builtin_file "${NATINY_font_PREFIX}/share/default.ttf")
natiny_embed(render batch_shader_source "${PROJECT_SOURCE_DIR}/shaders/batch.nsl")
natiny_embed(render clear_shader_source "${PROJECT_SOURCE_DIR}/shaders/clear.nsl")
natiny_embed(render mesh_shader_source "${PROJECT_SOURCE_DIR}/shaders/mesh.nsl")
natiny_embed(kit particles_shader_source "${PROJECT_SOURCE_DIR}/shaders/particles.nsl")
natiny_embed(nsl nsl_variant_prelude "${PROJECT_SOURCE_DIR}/shaders/variant.nsl")
foreach(name color lighting)
    natiny_embed(assets ${name}_shader_source "${PROJECT_SOURCE_DIR}/shaders/${name}.nsl")
endforeach()
foreach(name lit unlit sky post)
    natiny_embed(kit ${name}_shader_source "${PROJECT_SOURCE_DIR}/shaders/${name}.nsl")
endforeach()
