// Image files for the tests, written and read by ImageMagick, which shares no code with stb_image.
#pragma once

#include "image/image.h"

enum { SAMPLE_WIDTH = 37, SAMPLE_HEIGHT = 23 };

typedef struct {
    const char* options; ///< For ImageMagick, to turn the test picture into this kind of file.
    const char* format;
    int tolerance; ///< How far a channel may be from what ImageMagick reads, out of 255.
} Sample;

extern const Sample samples[];
extern const size_t sample_count;

/// Returns what a shell command prints. The command must succeed.
Buffer sample_run(const char* format, ...) PRINTF_LIKE(1, 2);

/// Writes a sample as the file "sample" in the working directory, and returns its bytes.
Buffer sample_make(const Sample* sample);

void sample_save(const char* path, const void* bytes, size_t size);

/// Decodes a copy that has no room after it, so that a sanitizer sees any read past the end.
bool sample_decode(Image* image, const void* bytes, size_t size, Error* error);
