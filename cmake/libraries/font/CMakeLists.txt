# The built-in font.
cmake_minimum_required(VERSION 3.25)
project(font NONE)

install(FILES "${SOURCE}/fonts/ttf/AtkinsonHyperlegible-Regular.ttf" DESTINATION share
    RENAME default.ttf)
