// Reads BMP files (Microsoft's [MS-WMF], section 2.2.2.9).
//
// stb_image unpacks the pixels, but it lacks run-length encoding and misreads several headers that
// paint programs write. So each file is first rewritten in one plain form: a version 4 header, a
// palette of 256 colours if there is one, and rows that are not compressed.
#include "image/decode.h"

#include "base/memory.h"

#include <string.h>

enum {
    AT_PIXELS_OFFSET = 10,
    AT_INFO = 14,
    AT_WIDTH = 18,
    AT_HEIGHT = 22,
    AT_PLANES = 26,
    AT_DEPTH = 28,
    AT_COMPRESSION = 30,
    AT_MASKS = 54,
    AT_CORE_HEIGHT = 20,
    AT_CORE_DEPTH = 24,
};

/// The sizes of the info header, which tell its versions apart.
enum { INFO_CORE = 12, INFO_V1 = 40, INFO_WITH_ALPHA = 56, INFO_V4 = 108, INFO_V5 = 124 };

enum { PLAIN = 0, RLE8 = 1, RLE4 = 2, MASKS = 3, MASKS_WITH_ALPHA = 6 };
enum { END_OF_ROW = 0, END_OF_IMAGE = 1, JUMP = 2 };
enum { PALETTE_COLORS = 256 };

typedef struct {
    uint32_t width, height;
    bool top_down;
    uint32_t depth; ///< Bits a pixel.
    uint32_t compression;
    uint32_t masks[4];
    const uint8_t* palette; ///< It ends where the pixels start.
    size_t color_size;
    const uint8_t* pixels;
    const uint8_t* end;
} Bitmap;

static size_t row_size(uint32_t width, uint32_t depth)
{
    return ((size_t)width * depth + 31) / 32 * 4;
}

static bool has_runs(const Bitmap* bitmap)
{
    return bitmap->compression == RLE8 || bitmap->compression == RLE4;
}

static bool has_masks(const Bitmap* bitmap)
{
    return bitmap->compression == MASKS || bitmap->compression == MASKS_WITH_ALPHA;
}

static bool is_supported(const Bitmap* bitmap)
{
    uint32_t depth = bitmap->depth;
    if (has_runs(bitmap))
        return depth == (bitmap->compression == RLE8 ? 8 : 4);
    if (has_masks(bitmap))
        return depth == 16 || depth == 32;
    return bitmap->compression == PLAIN &&
           (depth == 1 || depth == 4 || depth == 8 || depth == 16 || depth == 24 || depth == 32);
}

static void read_info(Bitmap* bitmap, const uint8_t* bytes, uint32_t info_size)
{
    if (info_size == INFO_CORE) {
        bitmap->width = read_little_16(bytes + AT_WIDTH);
        bitmap->height = read_little_16(bytes + AT_CORE_HEIGHT);
        bitmap->depth = read_little_16(bytes + AT_CORE_DEPTH);
        bitmap->color_size = 3;
        return;
    }
    uint32_t height = read_little_32(bytes + AT_HEIGHT);
    bitmap->top_down = height > INT32_MAX;
    bitmap->width = read_little_32(bytes + AT_WIDTH);
    bitmap->height = bitmap->top_down ? 0 - height : height;
    bitmap->depth = read_little_16(bytes + AT_DEPTH);
    bitmap->compression = read_little_32(bytes + AT_COMPRESSION);
    bitmap->color_size = 4;
}

static bool read_header(Bitmap* bitmap, const uint8_t* bytes, size_t size, Error* error)
{
    if (size < AT_INFO + INFO_CORE)
        return image_fail_truncated(error, "BMP");
    uint32_t info_size = read_little_32(bytes + AT_INFO);
    size_t pixels_offset = read_little_32(bytes + AT_PIXELS_OFFSET);
    if (info_size != INFO_CORE && (info_size < INFO_V1 || info_size > INFO_V5))
        return image_fail_corrupt(error, "BMP", "unknown header");
    if (pixels_offset < AT_INFO + info_size)
        return image_fail_corrupt(error, "BMP", "the pixels overlap the header");
    if (pixels_offset > size)
        return image_fail_truncated(error, "BMP");

    bitmap->palette = bytes + AT_INFO + info_size;
    bitmap->pixels = bytes + pixels_offset;
    bitmap->end = bytes + size;
    read_info(bitmap, bytes, info_size);
    if (!is_supported(bitmap))
        return error_set(error,
                         "BMP files of %u bits a pixel with compression %u are not supported",
                         (unsigned)bitmap->depth, (unsigned)bitmap->compression);

    // The masks are at the same place whether they count as part of the header or follow it.
    bool alpha = info_size >= INFO_WITH_ALPHA || bitmap->compression == MASKS_WITH_ALPHA;
    size_t masks = has_masks(bitmap) ? 3U + alpha : 0;
    if (masks && pixels_offset < AT_MASKS + 4 * masks)
        return image_fail_corrupt(error, "BMP", "no colour masks");
    for (size_t i = 0; i < masks; i++)
        bitmap->masks[i] = read_little_32(bytes + AT_MASKS + 4 * i);
    return image_check_size(bitmap->width, bitmap->height, error);
}

static void write_little_32(uint8_t* bytes, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static void write_header(uint8_t* file, const Bitmap* bitmap, uint32_t depth, size_t pixels_offset)
{
    file[0] = 'B';
    file[1] = 'M';
    write_little_32(file + AT_PIXELS_OFFSET, (uint32_t)pixels_offset);
    write_little_32(file + AT_INFO, INFO_V4);
    write_little_32(file + AT_WIDTH, bitmap->width);
    write_little_32(file + AT_HEIGHT, bitmap->top_down ? 0 - bitmap->height : bitmap->height);
    file[AT_PLANES] = 1;
    file[AT_DEPTH] = (uint8_t)depth;
    file[AT_COMPRESSION] = has_masks(bitmap) ? MASKS : PLAIN;
    for (size_t i = 0; i < COUNT_OF(bitmap->masks); i++)
        write_little_32(file + AT_MASKS + 4 * i, bitmap->masks[i]);
}

static void write_palette(uint8_t* palette, const Bitmap* bitmap)
{
    size_t colors = (size_t)(bitmap->pixels - bitmap->palette) / bitmap->color_size;
    for (size_t i = 0; i < MIN(colors, PALETTE_COLORS); i++)
        memcpy(palette + 4 * i, bitmap->palette + bitmap->color_size * i, 3);
}

/// Writes `count` palette indices from column `x` on. A run repeats its one byte; other stretches
/// step through theirs. Encoders often run on into a row's padding, so the excess is dropped.
static void put_indices(const Bitmap* bitmap, uint8_t* row, size_t x, size_t count,
                        const uint8_t* from, bool is_run)
{
    for (size_t i = 0; i < count && x + i < bitmap->width; i++) {
        uint8_t byte = from[is_run ? 0 : i * bitmap->depth / 8];
        row[x + i] = bitmap->depth == 8 ? byte : i % 2 ? byte & 0x0F : byte >> 4;
    }
}

/// Expands RLE4 or RLE8 to a byte a pixel. False if the data ends too soon.
static bool expand_runs(const Bitmap* bitmap, uint8_t* rows)
{
    const uint8_t* next = bitmap->pixels;
    for (size_t x = 0, y = 0; y < bitmap->height;) {
        if (bitmap->end - next < 2)
            return false;
        uint8_t* row = rows + y * row_size(bitmap->width, 8);
        size_t run = next[0];
        size_t code = next[1];
        size_t operand_size = run || code < JUMP ? 0
                              : code == JUMP     ? 2
                                                 : (code * bitmap->depth + 15) / 16 * 2;
        next += 2;
        if ((size_t)(bitmap->end - next) < operand_size)
            return false;

        if (run) {
            put_indices(bitmap, row, x, run, next - 1, true);
            x += run;
        } else if (code == END_OF_ROW) {
            x = 0;
            y++;
        } else if (code == END_OF_IMAGE) {
            break;
        } else if (code == JUMP) {
            x += next[0];
            y += next[1];
        } else {
            put_indices(bitmap, row, x, code, next, false);
            x += code;
        }
        next += operand_size;
    }
    return true;
}

bool image_decode_bmp(Image* image, const uint8_t* bytes, size_t size, Error* error)
{
    Bitmap bitmap = {0};
    if (!read_header(&bitmap, bytes, size, error))
        return false;

    uint32_t depth = has_runs(&bitmap) ? 8 : bitmap.depth;
    size_t palette_size = depth <= 8 ? 4 * PALETTE_COLORS : 0;
    size_t pixels_offset = AT_INFO + INFO_V4 + palette_size;
    size_t pixels_size = row_size(bitmap.width, depth) * bitmap.height;
    if (!has_runs(&bitmap) && pixels_size > (size_t)(bitmap.end - bitmap.pixels))
        return image_fail_truncated(error, "BMP");

    uint8_t* plain = memory_zeroed(pixels_offset + pixels_size, 1);
    if (!plain)
        return error_out_of_memory(error);
    write_header(plain, &bitmap, depth, pixels_offset);
    if (palette_size)
        write_palette(plain + AT_INFO + INFO_V4, &bitmap);

    bool whole = true;
    if (has_runs(&bitmap))
        whole = expand_runs(&bitmap, plain + pixels_offset);
    else
        memcpy(plain + pixels_offset, bitmap.pixels, pixels_size);
    bool decoded =
        whole ? image_decode_with_stb(image, "BMP", plain, pixels_offset + pixels_size, error)
              : image_fail_truncated(error, "BMP");
    memory_free(plain);
    return decoded;
}
