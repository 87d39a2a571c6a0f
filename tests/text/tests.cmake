# The built-in typeface comes in both outline formats. The other fonts are Debian's; see fixture.h.
target_compile_definitions(text_test_helpers PUBLIC
    "ATKINSON=\"${NATINY_font_SOURCE}/fonts/ttf/AtkinsonHyperlegible-Regular.ttf\""
    "ATKINSON_CFF=\"${NATINY_font_SOURCE}/fonts/otf/AtkinsonHyperlegible-Regular.otf\"")

# Atlases are above the text library, and need a running engine.
set_property(TARGET text_atlas_test PROPERTY LINK_LIBRARIES test_support natiny_app)
set_tests_properties(text.atlas PROPERTIES ENVIRONMENT "NATINY_BACKEND=none;NATINY_HEADLESS=1")

# The first makes the PNGs in a font.
target_link_libraries(text_color_test PRIVATE natiny_image library::freetype library::harfbuzz)
