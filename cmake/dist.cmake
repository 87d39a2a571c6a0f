# Makes the SDK bundle, the Lua bundle and a Debian package from the finished build in BUILD, and
# puts them in OUTPUT. Run with cmake -DBUILD=... -DOUTPUT=... -P.
cmake_minimum_required(VERSION 3.25)

cmake_path(ABSOLUTE_PATH BUILD)
cmake_path(ABSOLUTE_PATH OUTPUT)
include("${BUILD}/packaging/identity.cmake")

# All is made here first, so that a failure leaves OUTPUT as it was.
set(work "${OUTPUT}.work")
file(REMOVE_RECURSE "${work}")

function(run)
    cmake_parse_arguments(PARSE_ARGV 0 step "" "IN" "COMMAND")
    execute_process(COMMAND ${step_COMMAND} WORKING_DIRECTORY "${step_IN}"
        OUTPUT_VARIABLE output RESULT_VARIABLE failed)
    if(failed)
        file(REMOVE_RECURSE "${work}")
        message(FATAL_ERROR "${output}This failed: ${step_COMMAND}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(install_component component prefix)
    run(COMMAND "${CMAKE_COMMAND}" --install "${BUILD}" --strip --component ${component}
        --prefix "${prefix}")
endfunction()

# The folder stays beside the zip, for natiny ship --platform.
function(make_bundle kind)
    set(name natiny-${kind}-${NATINY_PLATFORM})
    install_component(${kind} "${work}/done/${name}")
    file(GLOB entries RELATIVE "${work}/done/${name}" "${work}/done/${name}/*")
    run(COMMAND "${CMAKE_COMMAND}" -E tar cf ../${name}.zip --format=zip ${entries}
        IN "${work}/done/${name}")
endfunction()

function(make_debian_package)
    set(root "${work}/debian")
    install_component(system "${root}/usr")
    file(COPY_FILE "${BUILD}/NOTICES.txt" "${root}/usr/share/doc/natiny/copyright")

    string(REPLACE "linux-" "" architecture ${NATINY_PLATFORM})
    run(COMMAND du -sk "${root}")
    string(REGEX MATCH "^[0-9]+" installed_size "${output}")
    run(COMMAND objdump -p "${root}/usr/bin/natiny")
    string(REGEX MATCHALL "GLIBC_[0-9.]+" needed "${output}")
    list(SORT needed COMPARE NATURAL)
    list(POP_BACK needed libc_version)
    string(REPLACE "GLIBC_" "" libc_version "${libc_version}")

    configure_file("${CMAKE_CURRENT_LIST_DIR}/../packaging/bundles/control.in"
        "${root}/DEBIAN/control" @ONLY)
    file(WRITE "${root}/DEBIAN/triggers" "activate-noawait ldconfig\n")
    run(COMMAND chmod -R go=rX "${root}")
    run(COMMAND dpkg-deb --root-owner-group -Zgzip --build "${root}" "${work}/done")
endfunction()

make_bundle(sdk)
make_bundle(lua)
find_program(dpkg_deb dpkg-deb)
if(dpkg_deb AND NATINY_PLATFORM MATCHES "^linux")
    make_debian_package()
else()
    message(STATUS "No .deb is made, as that needs Linux and dpkg-deb")
endif()

file(MAKE_DIRECTORY "${OUTPUT}")
file(GLOB products RELATIVE "${work}/done" "${work}/done/*")
foreach(product IN LISTS products)
    file(REMOVE_RECURSE "${OUTPUT}/${product}")
    file(RENAME "${work}/done/${product}" "${OUTPUT}/${product}")
    message(STATUS "Made ${OUTPUT}/${product}")
endforeach()
file(REMOVE_RECURSE "${work}")
