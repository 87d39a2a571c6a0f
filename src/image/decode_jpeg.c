// Reads JPEG files, with libjpeg-turbo.
#include "image/decode.h"

#include <setjmp.h>
#include <stdio.h> // jpeglib.h uses FILE without including this.

#include <jpeglib.h>

#include <jerror.h>

/// Encoders write about ten scans. Each costs a pass over the image, however few bytes it has.
enum { MOST_SCANS = 256 };

enum { EXIF_MARKER = JPEG_APP0 + 1 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Error* error;
} Reader;

static void on_error(j_common_ptr jpeg)
{
    Reader* reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);

    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        image_fail_truncated(reader->error, "JPEG");
    else if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        error_out_of_memory(reader->error);
    else if (jpeg->err->msg_code == JERR_IMAGE_TOO_BIG)
        image_check_size(reader->jpeg.image_width, reader->jpeg.image_height, reader->error);
    else
        error_set(reader->error, "the JPEG file is corrupt or unsupported (%s)", message);
    longjmp(reader->escape, 1);
}

/// libjpeg only warns of missing or damaged data, and paints it grey. So every warning is an
/// error, but for the slips that cameras and editors make and that leave the picture whole.
static void on_message(j_common_ptr jpeg, int level)
{
    static const int harmless[] = {JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM,
                                   JWRN_NOT_SEQUENTIAL};
    bool is_warning = level < 0;
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        is_warning &= jpeg->err->msg_code != harmless[i];
    if (is_warning)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    Reader* reader = jpeg->client_data;
    if (reader->jpeg.input_scan_number > MOST_SCANS) {
        error_set(reader->error, "the JPEG file has more than %d scans", MOST_SCANS);
        longjmp(reader->escape, 1);
    }
}

static Orientation find_orientation(const struct jpeg_decompress_struct* jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        Orientation orientation = image_read_exif_orientation(marker->data, marker->data_length);
        if (orientation)
            return orientation;
    }
    return ORIENTATION_TOP_LEFT;
}

/// Files with Adobe's marker store how much light each ink lets through; others, how much ink.
static void convert_cmyk(uint8_t* row, size_t width, bool adobe)
{
    uint8_t inversion = adobe ? 0 : 0xFF;
    for (uint8_t* pixel = row; pixel < row + 4 * width; pixel += 4) {
        int light = pixel[3] ^ inversion;
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(((pixel[channel] ^ inversion) * light + 127) / 255);
        pixel[3] = 0xFF;
    }
}

/// Takes no memory for more pixels than the file could hold. With Huffman coding, each block of a
/// component costs at least one bit.
static bool make_room(const struct jpeg_decompress_struct* jpeg, Image* image, Error* error)
{
    if (!image_check_size(jpeg->image_width, jpeg->image_height, error))
        return false;
    size_t blocks = (size_t)jpeg->comp_info->width_in_blocks * jpeg->comp_info->height_in_blocks;
    if (!jpeg->arith_code && blocks / 8 > jpeg->src->bytes_in_buffer)
        return image_fail_truncated(error, "JPEG");
    return image_create(image, jpeg->image_width, jpeg->image_height, IMAGE_RGBA8, error);
}

static void read_pixels(struct jpeg_decompress_struct* jpeg, Image* image)
{
    bool cmyk = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
    jpeg->out_color_space = cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (size_t y = 0; y < image->height; y++) {
        uint8_t* row = (uint8_t*)image->pixels + y * image->width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
        if (cmyk)
            convert_cmyk(row, image->width, jpeg->saw_Adobe_marker);
    }
    jpeg_finish_decompress(jpeg);
}

static bool read_image(Reader* reader, Image* image, const uint8_t* bytes, size_t size)
{
    if (setjmp(reader->escape))
        return false;

    struct jpeg_decompress_struct* jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, bytes, (unsigned long)size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);

    Orientation orientation = find_orientation(jpeg);
    if (!make_room(jpeg, image, reader->error))
        return false;
    read_pixels(jpeg, image);
    return image_make_upright(image, orientation, reader->error);
}

bool image_decode_jpeg(Image* image, const uint8_t* bytes, size_t size, Error* error)
{
    Reader reader = {.progress.progress_monitor = on_progress, .error = error};
    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;

    bool decoded = read_image(&reader, image, bytes, size);
    jpeg_destroy_decompress(&reader.jpeg);
    return decoded;
}
