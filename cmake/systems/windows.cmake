# Windows, with MinGW-w64's GCC or Clang.

if(NOT MINGW)
    message(FATAL_ERROR "The engine uses GCC's vector extensions, so it is built with MinGW-w64's "
        "GCC or Clang. A game that is built with MSVC links the SDK bundle's DLL, through "
        "find_package(natiny).")
endif()
enable_language(RC)

# SDL needs these beyond those that a MinGW link line has. They go into the archive.
set(import_libraries imm32 ole32 oleaut32 setupapi uuid version winmm)
foreach(library IN LISTS import_libraries)
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=lib${library}.a
        OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND NATINY_SYSTEM_ARCHIVES "${path}")
endforeach()

set(NATINY_SYSTEM_LIBRARIES gdi32 ${import_libraries})
# SDL's headers would have its formats checked as Microsoft's printf reads them, without %zu.
set(NATINY_SYSTEM_OPTIONS -DSDL_DISABLE_ANALYZE_MACROS)
# As much stack as Linux gives, which the engine's limits on nesting count on.
set(NATINY_PLAYER_OPTIONS -static LINKER:--gc-sections LINKER:--stack,0x800000)
set(NATINY_SHARED_OPTIONS -static LINKER:--gc-sections "${PROJECT_BINARY_DIR}/libnatiny.a.def")

function(natiny_finish_products)
    target_sources(natiny PRIVATE "${NATINY_PACKAGING}/windows/program.rc")
    set_source_files_properties("${NATINY_PACKAGING}/windows/program.rc" PROPERTIES
        OBJECT_DEPENDS "${NATINY_PACKAGING}/windows/program.manifest")
endfunction()
