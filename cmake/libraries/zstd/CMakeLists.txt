# Zstandard on one thread, without the old formats and the match finders that packs do not use.
cmake_minimum_required(VERSION 3.25)
project(zstd C)

file(GLOB sources "${SOURCE}/lib/common/*.c" "${SOURCE}/lib/compress/*.c"
    "${SOURCE}/lib/decompress/*.c")
list(FILTER sources EXCLUDE REGEX "/(pool|threading|zstdmt_compress)\\.c$")
add_library(zstd STATIC ${sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0 ZSTD_LEGACY_SUPPORT=0
    ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE= ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
    ZSTD_EXCLUDE_DFAST_BLOCK_COMPRESSOR ZSTD_EXCLUDE_GREEDY_BLOCK_COMPRESSOR
    ZSTD_EXCLUDE_LAZY_BLOCK_COMPRESSOR ZSTD_EXCLUDE_BTLAZY2_BLOCK_COMPRESSOR
    ZSTD_EXCLUDE_BTOPT_BLOCK_COMPRESSOR ZSTD_EXCLUDE_BTULTRA_BLOCK_COMPRESSOR)

install(TARGETS zstd)
install(FILES "${SOURCE}/lib/zstd.h" "${SOURCE}/lib/zstd_errors.h" "${SOURCE}/lib/common/xxhash.h"
    TYPE INCLUDE)
