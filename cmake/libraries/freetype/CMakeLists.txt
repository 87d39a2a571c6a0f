# FreeType with the drivers for TrueType and CFF outlines, and the anti-aliasing rasteriser.
cmake_minimum_required(VERSION 3.25)
project(freetype C)

file(WRITE "${PROJECT_BINARY_DIR}/modules.h" [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
set(sources base/ftbase base/ftinit base/ftsystem base/ftdebug base/ftbitmap base/ftglyph
    base/ftmm base/ftstroke autofit/autofit truetype/truetype cff/cff psaux/psaux psnames/psnames
    pshinter/pshinter sfnt/sfnt smooth/smooth gzip/ftgzip)
list(TRANSFORM sources REPLACE "(.+)" "${SOURCE}/src/\\1.c")
add_library(freetype STATIC ${sources})
# A glyph is drawn once and kept, so its size matters more than its speed.
target_compile_options(freetype PRIVATE -Os)
target_include_directories(freetype PRIVATE "${SOURCE}/include" "${PROJECT_BINARY_DIR}")
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<modules.h>"
    FT_CONFIG_OPTION_USE_PNG FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_OPTION_ERROR_STRINGS)

install(TARGETS freetype)
install(DIRECTORY "${SOURCE}/include/" TYPE INCLUDE PATTERN internal EXCLUDE)
