# The built-in typeface comes in both outline formats. The other fonts are Debian's; see fixture.h.
target_compile_definitions(text_test_helpers PUBLIC
    "ATKINSON=\"${NATINY_font_SOURCE}/fonts/ttf/AtkinsonHyperlegible-Regular.ttf\""
    "ATKINSON_CFF=\"${NATINY_font_SOURCE}/fonts/otf/AtkinsonHyperlegible-Regular.otf\"")
