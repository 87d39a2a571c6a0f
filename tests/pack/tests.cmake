target_compile_definitions(pack_zip_test PRIVATE SAMPLES="${CMAKE_CURRENT_LIST_DIR}/samples")
target_link_libraries(pack_format_test PRIVATE library::zstd)
