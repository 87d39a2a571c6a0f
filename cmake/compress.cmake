# Compresses one file. Usage: cmake -DINPUT=FILE -DOUTPUT=FILE.zst -P compress.cmake

file(ARCHIVE_CREATE OUTPUT "${OUTPUT}" PATHS "${INPUT}" FORMAT raw COMPRESSION Zstd COMPRESSION_LEVEL 9)
