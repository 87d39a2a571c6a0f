# What cmake --install lays out. The component `system` is the ordinary installation; `sdk` and
# `lua` are the bundles, which dist.cmake asks for by name.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(templates "${PROJECT_SOURCE_DIR}/packaging")
set(made "${PROJECT_BINARY_DIR}/packaging")
file(CONFIGURE OUTPUT "${made}/identity.cmake" CONTENT
    "set(PROJECT_VERSION ${PROJECT_VERSION})\nset(NATINY_PLATFORM ${NATINY_PLATFORM})\n")

# Writes the files of find_package(natiny) into `folder`. The paths start from where those will be.
function(natiny_write_package folder)
    cmake_parse_arguments(PARSE_ARGV 1 layout "" "LIBRARY;INCLUDE;PLAYER" "")
    configure_file("${templates}/natiny-config.cmake.in" "${folder}/natiny-config.cmake" @ONLY)
    write_basic_package_version_file("${folder}/natiny-config-version.cmake"
        COMPATIBILITY SameMajorVersion)
endfunction()

# The build folder is a package too, for the projects that its player makes.
natiny_write_package("${PROJECT_BINARY_DIR}" LIBRARY libnatiny INCLUDE include PLAYER natiny${CMAKE_EXECUTABLE_SUFFIX})

# The manual, and beside it the examples that it links to. The rest of the arguments are install's.
function(natiny_install_manual destination)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_SOURCE_DIR}/examples"
        DESTINATION "${destination}" ${ARGN})
endfunction()

function(natiny_install_system)
    set(component COMPONENT system)
    set(package "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/natiny")
    file(RELATIVE_PATH include "${package}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    file(RELATIVE_PATH bin "${package}" "${CMAKE_INSTALL_FULL_BINDIR}")
    natiny_write_package("${made}/system"
        LIBRARY ../../libnatiny INCLUDE "${include}" PLAYER "${bin}/natiny${CMAKE_EXECUTABLE_SUFFIX}")
    file(RELATIVE_PATH pc_include
        "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file("${templates}/natiny.pc.in" "${made}/natiny.pc" @ONLY)

    install(TARGETS natiny natiny_shared ${component})
    install(FILES "${NATINY_ARCHIVE}" TYPE LIB ${component})
    install(DIRECTORY "${NATINY_INCLUDE}/" TYPE INCLUDE ${component})
    install(DIRECTORY "${made}/system/"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/natiny" ${component})
    install(FILES "${made}/natiny.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" ${component})
    install(FILES "${NATINY_NOTICES}" TYPE DOC ${component})
    natiny_install_manual("${CMAKE_INSTALL_DOCDIR}" ${component})
    install(DIRECTORY "${PROJECT_BINARY_DIR}/stubs"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/natiny" ${component})
endfunction()

function(natiny_install_sdk)
    set(component COMPONENT sdk EXCLUDE_FROM_ALL)
    string(REPLACE "-" "_" sdk_name "natiny_${NATINY_PLATFORM}")
    string(REPLACE "_web" "_webassembly" sdk_name "${sdk_name}")
    natiny_write_package("${made}/sdk" LIBRARY ../../lib${sdk_name} INCLUDE ../../../include)
    set(linking "${templates}/bundles/sdk-${NATINY_SYSTEM}.md.in")
    if(NOT EXISTS "${linking}")
        set(linking "${templates}/bundles/sdk-linux.md.in")
    endif()
    file(READ "${linking}" linking)
    string(CONFIGURE "${linking}" linking @ONLY)
    configure_file("${templates}/bundles/sdk-README.md.in" "${made}/sdk-README.md" @ONLY)

    # A program asks for a shared library by the name that it was linked under.
    if(TARGET natiny_shared)
        natiny_shared_library(natiny_sdk_shared ${sdk_name})
        add_dependencies(products natiny_sdk_shared)
        install(TARGETS natiny_sdk_shared LIBRARY DESTINATION lib ${component}
            RUNTIME DESTINATION lib ${component} ARCHIVE DESTINATION lib ${component})
    endif()
    install(FILES "${NATINY_ARCHIVE}" DESTINATION lib RENAME lib${sdk_name}.a ${component})
    install(DIRECTORY "${NATINY_INCLUDE}/" DESTINATION include ${component})
    install(DIRECTORY "${made}/sdk/" DESTINATION lib/cmake/natiny ${component})
    install(FILES "${made}/sdk-README.md" DESTINATION . RENAME README.md ${component})
    install(FILES "${NATINY_NOTICES}" DESTINATION . ${component})
    natiny_install_manual(. ${component})
endfunction()

function(natiny_install_lua)
    set(component COMPONENT lua EXCLUDE_FROM_ALL)
    set(TITLE "Natiny")
    configure_file("${templates}/starter/lua/main.lua" "${made}/main.lua" @ONLY)
    set(readme lua-README)
    if(ANDROID OR IOS)
        set(readme lua-phone)
    elseif(EMSCRIPTEN)
        set(readme lua-web)
    endif()
    configure_file("${templates}/bundles/${readme}.md.in" "${made}/lua-README.md" @ONLY)

    install(TARGETS natiny RUNTIME DESTINATION . ${component} LIBRARY DESTINATION . ${component})
    install(FILES "${made}/main.lua" DESTINATION data ${component})
    install(DIRECTORY "${PROJECT_BINARY_DIR}/stubs" DESTINATION . ${component})
    install(FILES "${made}/lua-README.md" DESTINATION . RENAME README.md ${component})
    install(FILES "${NATINY_NOTICES}" DESTINATION . ${component})
    if(readme STREQUAL "lua-README") # The others are only for natiny ship --platform.
        natiny_install_manual(. ${component})
    endif()
endfunction()

# All that any component needs.
add_custom_target(products)
add_dependencies(products natiny archive headers)

if(TARGET natiny_shared)
    natiny_install_system()
    add_dependencies(products natiny_shared)
endif()
natiny_install_sdk()
natiny_install_lua()
