# macOS.

set(frameworks Carbon Cocoa ForceFeedback IOKit UniformTypeIdentifiers)
include("${CMAKE_CURRENT_LIST_DIR}/apple.cmake")
set(NATINY_SHARED_OPTIONS LINKER:-dead_strip "LINKER:-exported_symbol,_natiny_[a-z]*")

function(natiny_finish_products)
    install(FILES "${NATINY_PACKAGING}/apple/MACOS.txt" DESTINATION . COMPONENT lua EXCLUDE_FROM_ALL)
endfunction()
