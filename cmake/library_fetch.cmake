# Downloads a library's sources: from the machine's own Debian mirror if it has one, since a build
# machine may reach nothing else, and otherwise from the library's authors.

set(NATINY_DEBIAN_SUITE trixie)
set(NATINY_DEBIAN_KEYRING /usr/share/keyrings/debian-archive-keyring.gpg)

# Gives the options that point apt at a private list of source packages, or nothing if there is no
# Debian mirror. The system's own apt state is never touched.
function(natiny_private_apt result)
    set(${result} "" PARENT_SCOPE)
    find_program(APT_GET apt-get)
    if(NOT APT_GET OR NOT EXISTS "${NATINY_DEBIAN_KEYRING}")
        return()
    endif()

    set(root "${NATINY_CACHE}/apt")
    set(options -qq -o Acquire::Retries=3
        -o "Dir::Etc::sourcelist=${root}/sources.list" -o "Dir::Etc::sourceparts=${root}/none"
        -o "Dir::State::lists=${root}/lists" -o "Dir::Cache=${root}/cache")
    get_property(updated GLOBAL PROPERTY NATINY_APT_UPDATED)
    if(updated)
        set(${result} "${options}" PARENT_SCOPE)
        return()
    endif()

    # Security and third-party repositories lack the sources, so try each until one has the suite.
    execute_process(OUTPUT_VARIABLE targets ERROR_QUIET
        COMMAND "${APT_GET}" indextargets --no-release-info --format "$(COMPONENT) $(REPO_URI)")
    string(REGEX MATCHALL "main [^\n]+" mirrors "${targets}")
    list(TRANSFORM mirrors REPLACE "^main " "")
    list(REMOVE_DUPLICATES mirrors)
    file(MAKE_DIRECTORY "${root}/none" "${root}/lists/partial" "${root}/cache/archives/partial")
    foreach(mirror IN LISTS mirrors)
        file(WRITE "${root}/sources.list"
            "deb-src [signed-by=${NATINY_DEBIAN_KEYRING}] ${mirror} ${NATINY_DEBIAN_SUITE} main\n")
        execute_process(COMMAND "${APT_GET}" ${options} --error-on=any update
            RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
        if(NOT failed)
            set_property(GLOBAL PROPERTY NATINY_APT_UPDATED TRUE)
            set(${result} "${options}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

function(natiny_fetch_from_debian package folder result)
    set(${result} "" PARENT_SCOPE)
    file(LOCK "${NATINY_CACHE}/apt.lock" GUARD FUNCTION)
    natiny_private_apt(options)
    if(options)
        execute_process(WORKING_DIRECTORY "${folder}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET
            COMMAND "${APT_GET}" ${options} source --tar-only --download-only --only-source
                    "${package}")
        if(NOT failed)
            file(GLOB archive "${folder}/*.orig.tar.*z" "${folder}/*.orig.tar.bz2")
            set(${result} "${archive}" PARENT_SCOPE)
        endif()
    endif()
endfunction()

# Leaves the unpacked sources at `destination`, which appears whole or not at all.
function(natiny_fetch package url destination)
    set(work "${destination}-work")
    file(REMOVE_RECURSE "${work}")
    file(MAKE_DIRECTORY "${work}")

    set(archive "")
    if(package)
        natiny_fetch_from_debian("${package}" "${work}" archive)
    endif()
    if(NOT archive)
        cmake_path(GET url FILENAME archive)
        set(archive "${work}/${archive}")
        file(DOWNLOAD "${url}" "${archive}" TLS_VERIFY ON INACTIVITY_TIMEOUT 60 STATUS status)
        list(POP_FRONT status failed)
        if(failed)
            message(FATAL_ERROR "Neither Debian's source package ${package} nor ${url} could be "
                "fetched: ${status}. You can unpack that archive as ${destination} by hand.")
        endif()
    endif()

    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${work}/unpacked")
    file(GLOB top "${work}/unpacked/*")
    if(NOT IS_DIRECTORY "${top}") # Several things, with no folder around them.
        set(top "${work}/unpacked")
    endif()
    file(RENAME "${top}" "${destination}")
    file(REMOVE_RECURSE "${work}")
endfunction()
