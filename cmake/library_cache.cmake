# Builds third-party libraries while configuring, once for each machine, outside the checkout.
#
# A build is named by a hash of its recipe, the compiler and the libraries it needs, so checkouts
# share what they can and a changed recipe rebuilds only what it affects. A recipe is
# libraries/<name>/CMakeLists.txt. What one system alone needs is in <system>/port.cmake beside it,
# which runs straight after the recipe's project().

include("${CMAKE_CURRENT_LIST_DIR}/library_fetch.cmake")

if(DEFINED ENV{NATINY_CACHE})
    set(default_cache "$ENV{NATINY_CACHE}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
    set(default_cache "$ENV{XDG_CACHE_HOME}/natiny")
else()
    set(default_cache "$ENV{HOME}/.cache/natiny")
endif()
set(NATINY_CACHE "${default_cache}" CACHE PATH "Where third-party sources and builds are kept")

# Runs one step of a library's build; on failure, shows the end of what it printed.
function(natiny_build_step log)
    execute_process(COMMAND ${ARGN} OUTPUT_FILE "${log}" ERROR_FILE "${log}" RESULT_VARIABLE failed)
    if(failed)
        file(SIZE "${log}" size)
        set(start 0)
        if(size GREATER 4000)
            math(EXPR start "${size} - 4000")
        endif()
        file(READ "${log}" tail OFFSET ${start})
        message(FATAL_ERROR "${tail}\nA library failed to build. The whole log is ${log}")
    endif()
endfunction()

function(natiny_build_library recipe source prefix needed_prefixes tools)
    set(work "${prefix}-work")
    set(flags "-O2 -ffunction-sections -fdata-sections -fvisibility=hidden -ffp-contract=off")
    string(APPEND flags " \"-ffile-prefix-map=${source}/=\"")
    foreach(needed IN LISTS needed_prefixes)
        string(APPEND flags " \"-I${needed}/include\"")
    endforeach()
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)

    file(REMOVE_RECURSE "${work}" "${prefix}")
    natiny_build_step("${prefix}.log" "${CMAKE_COMMAND}" -S "${recipe}" -B "${work}"
        -G "${CMAKE_GENERATOR}" --no-warn-unused-cli "-DSOURCE=${source}" ${tools}
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON
        "-DCMAKE_C_FLAGS_RELEASE=-DNDEBUG ${flags}" "-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG ${flags}"
        "-DCMAKE_INSTALL_PREFIX=${prefix}" -DCMAKE_INSTALL_LIBDIR=lib)
    natiny_build_step("${prefix}.log" "${CMAKE_COMMAND}" --build "${work}" --parallel ${cores})
    natiny_build_step("${prefix}.log" "${CMAKE_COMMAND}" --install "${work}")
    file(MAKE_DIRECTORY "${prefix}/include")
    file(REMOVE_RECURSE "${work}" "${prefix}.log")
    file(TOUCH "${prefix}/finished")
endfunction()

# Builds a fetched library for the `host` or the `target` machine, unless the cache has that build,
# and gives its prefix.
function(natiny_provide name version machine needed_prefixes result)
    set(recipe "${PROJECT_SOURCE_DIR}/cmake/libraries/${name}")
    file(GLOB inputs LIST_DIRECTORIES false "${recipe}/*")
    if(machine STREQUAL "host" AND CMAKE_CROSSCOMPILING)
        find_program(NATINY_HOST_COMPILER NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        set(identity "${version} host ${CMAKE_HOST_SYSTEM_NAME} ${CMAKE_HOST_SYSTEM_PROCESSOR}")
        set(tools "-DCMAKE_C_COMPILER=${NATINY_HOST_COMPILER}" -DCMAKE_TOOLCHAIN_FILE=)
    else()
        set(identity "${version} ${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}")
        string(APPEND identity " ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
        set(tools "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}"
            "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}")
        list(APPEND inputs ${CMAKE_TOOLCHAIN_FILE})
        if(EXISTS "${recipe}/${NATINY_SYSTEM}/port.cmake")
            file(GLOB port "${recipe}/${NATINY_SYSTEM}/*")
            list(APPEND inputs ${port})
            list(APPEND tools "-DCMAKE_PROJECT_${name}_INCLUDE=${recipe}/${NATINY_SYSTEM}/port.cmake")
        endif()
    endif()
    foreach(file IN LISTS inputs)
        file(SHA256 "${file}" hash)
        string(APPEND identity " ${hash}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    endforeach()
    string(SHA256 key "${identity} ${needed_prefixes}")
    string(SUBSTRING "${key}" 0 12 key)

    set(source "${NATINY_CACHE}/sources/${name}-${version}")
    set(prefix "${NATINY_CACHE}/built/${name}-${key}")
    set(${result} "${prefix}" PARENT_SCOPE)
    if(EXISTS "${prefix}/finished") # No need to wait for a build for another target.
        return()
    endif()
    file(LOCK "${source}.lock" GUARD FUNCTION)
    if(NOT EXISTS "${prefix}/finished")
        message(STATUS "Building ${name} ${version} (once for this machine)")
        natiny_build_library("${recipe}" "${source}" "${prefix}" "${needed_prefixes}" "${tools}")
    endif()
endfunction()

# Fetches a package's sources, unless the cache has them, and gives their folder.
function(natiny_get_source name version debian upstream result)
    set(source "${NATINY_CACHE}/sources/${name}-${version}")
    set(${result} "${source}" PARENT_SCOPE)
    file(MAKE_DIRECTORY "${NATINY_CACHE}/sources" "${NATINY_CACHE}/built")
    if(NOT EXISTS "${source}")
        file(LOCK "${source}.lock" GUARD FUNCTION)
        if(NOT EXISTS "${source}")
            message(STATUS "Fetching ${name} ${version}")
            natiny_fetch("${debian}" "${upstream}" "${source}")
        endif()
    endif()
endfunction()

# Fetches and builds one row of the table in libraries.cmake. Defines the target library::<name>,
# and NATINY_<name>_PREFIX, _SOURCE and one variable for each column.
function(natiny_library name)
    set(columns TITLE VERSION SPDX DEBIAN UPSTREAM)
    cmake_parse_arguments(PARSE_ARGV 1 row "DATA" "${columns}" "NOTICE;NEEDS;ARCHIVES")

    natiny_get_source(${name} ${row_VERSION} "${row_DEBIAN}" "${row_UPSTREAM}" source)

    set(needed_prefixes "")
    foreach(needed IN LISTS row_NEEDS)
        list(APPEND needed_prefixes "${NATINY_${needed}_PREFIX}")
    endforeach()
    set(machine target)
    if(row_DATA)
        set(machine host)
    endif()
    natiny_provide(${name} ${row_VERSION} ${machine} "${needed_prefixes}" prefix)

    list(TRANSFORM row_ARCHIVES REPLACE "(.+)" "${prefix}/lib/lib\\1.a")
    list(TRANSFORM row_NEEDS PREPEND "library::")
    add_library(library::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(library::${name} INTERFACE "${prefix}/include")
    # CMake orders archives by what each one links, so each must be a target of its own.
    set(below ${row_NEEDS} ${NATINY_SYSTEM_LIBRARIES})
    set(last_first ${row_ARCHIVES})
    list(REVERSE last_first)
    foreach(archive IN LISTS last_first)
        cmake_path(GET archive STEM stem)
        add_library(archive::${stem} STATIC IMPORTED GLOBAL)
        set_target_properties(archive::${stem} PROPERTIES
            IMPORTED_LOCATION "${archive}" INTERFACE_LINK_LIBRARIES "${below}")
        set(below archive::${stem})
    endforeach()
    target_link_libraries(library::${name} INTERFACE ${below} ${row_NEEDS})

    foreach(column IN LISTS columns ITEMS NOTICE ARCHIVES)
        set(NATINY_${name}_${column} "${row_${column}}" PARENT_SCOPE)
    endforeach()
    set(NATINY_${name}_PREFIX "${prefix}" PARENT_SCOPE)
    set(NATINY_${name}_SOURCE "${source}" PARENT_SCOPE)
    set(NATINY_LIBRARIES ${NATINY_LIBRARIES} ${name} PARENT_SCOPE)
endfunction()
