# The Unicode properties that HarfBuzz lacks, as the rows of C tables: bidirectional classes and
# bracket pairs.
cmake_minimum_required(VERSION 3.25)
project(unicode NONE)

# Debian's source package holds Unicode's archive unopened.
if(EXISTS "${SOURCE}/UCD.zip")
    file(ARCHIVE_EXTRACT INPUT "${SOURCE}/UCD.zip" DESTINATION "${PROJECT_BINARY_DIR}/ucd"
        PATTERNS BidiBrackets.txt extracted/DerivedBidiClass.txt)
    set(SOURCE "${PROJECT_BINARY_DIR}/ucd")
endif()

function(install_rows name rows)
    list(JOIN rows "\n" text)
    file(WRITE "${PROJECT_BINARY_DIR}/${name}" "${text}\n")
    install(FILES "${PROJECT_BINARY_DIR}/${name}" DESTINATION include/unicode)
endfunction()

# Reads a file's records in the order of their code points, which are padded to six digits to sort
# as text. Commas replace the semicolons between fields, which would split a CMake list.
function(read_sorted file result)
    file(READ "${SOURCE}/${file}" text)
    string(REGEX REPLACE "#[^\n]*| " "" text "${text}")
    string(REPLACE ";" "," text "${text}")
    string(REGEX MATCHALL "[^\n]+" lines "${text}")
    string(REPEAT "[0-9A-F]" 6 digits)
    list(TRANSFORM lines PREPEND "00")
    list(TRANSFORM lines REPLACE "^0*(${digits}[.,].*)" "\\1")
    list(SORT lines)
    set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# {first, last, class}
read_sorted(extracted/DerivedBidiClass.txt classes)
list(TRANSFORM classes REPLACE "^([0-9A-F]+),(.*)" "\\1..\\1,\\2")
list(TRANSFORM classes REPLACE "^([0-9A-F]+)\\.\\.([0-9A-F]+),(.*)" "{0x\\1, 0x\\2, BIDI_\\3},")
install_rows(bidi_classes.inc "${classes}")

# {bracket, its pair, whether it opens}
read_sorted(BidiBrackets.txt brackets)
list(TRANSFORM brackets REPLACE "^([0-9A-F]+),([0-9A-F]+),o" "{0x\\1, 0x\\2, true},")
list(TRANSFORM brackets REPLACE "^([0-9A-F]+),([0-9A-F]+),c" "{0x\\1, 0x\\2, false},")
install_rows(bidi_brackets.inc "${brackets}")
