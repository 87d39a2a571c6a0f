// Plays a GIF file (GIF89a, CompuServe 1990) into an atlas.
//
// stb_image's own animation gets the disposal methods wrong. So each frame is handed to it as a
// file of its own, and they are put together here, as browsers do it.
#include "image/animation.h"

#include "base/array.h"
#include "image/decode.h"

#include <math.h>
#include <string.h>

enum { HEADER_SIZE = 13, AT_SIZE = 6, AT_FLAGS = 10 };
enum { DESCRIPTOR_SIZE = 10, CONTROL_SIZE = 8 };
enum { EXTENSION = '!', DESCRIPTOR = ',', TRAILER = ';', CONTROL = 0xf9, APPLICATION = 0xff };
enum { DISPOSE_TO_CLEAR = 2, DISPOSE_TO_PREVIOUS = 3 };
enum { MOST_FRAMES = 65536 };

typedef struct {
    const uint8_t* control; ///< Its graphic control extension, or NULL.
    const uint8_t* descriptor;
    size_t size; ///< Of the descriptor, with its palette and pixels.
} Frame;

typedef struct {
    const uint8_t* bytes;
    size_t size;
    size_t head_size; ///< Of the header and the global palette.
    ARRAY(Frame) frames;
} Gif;

bool image_is_gif(const uint8_t* bytes, size_t size)
{
    return size >= 4 && memcmp(bytes, "GIF8", 4) == 0;
}

// ---- Finding the frames

static size_t palette_size(uint8_t flags)
{
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

/// Returns where a run of sub-blocks ends, which is past the file's end if it is truncated.
static size_t skip_blocks(const Gif* gif, size_t at)
{
    while (at < gif->size && gif->bytes[at] != 0)
        at += gif->bytes[at] + 1;
    return at + 1;
}

/// Netscape's extension counts the repeats after the first play.
static void read_plays(const uint8_t* extension, size_t size, uint32_t* plays)
{
    static const char start[] = "\x0bNETSCAPE2.0\x03\x01";
    if (extension[1] != APPLICATION || size < sizeof start + 3 ||
        memcmp(extension + 2, start, sizeof start - 1) != 0)
        return;
    uint32_t repeats = read_little_16(extension + sizeof start + 1);
    *plays = repeats ? repeats + 1 : 0;
}

static bool find_frames(Gif* gif, uint32_t* plays, Error* error)
{
    const uint8_t* control = NULL;
    size_t at = gif->head_size;
    for (size_t end; at < gif->size && gif->bytes[at] != TRAILER; at = end) {
        const uint8_t* block = gif->bytes + at;
        if (*block != EXTENSION && *block != DESCRIPTOR)
            return image_fail_corrupt(error, "GIF", "unknown block");
        bool is_frame = *block == DESCRIPTOR;
        size_t head = !is_frame ? 2
                      : gif->size - at < DESCRIPTOR_SIZE
                          ? DESCRIPTOR_SIZE
                          : DESCRIPTOR_SIZE + palette_size(block[9]) + 1;
        end = skip_blocks(gif, at + head);
        if (end > gif->size)
            return image_fail_truncated(error, "GIF");

        if (!is_frame) {
            control = block[1] == CONTROL && end - at == CONTROL_SIZE ? block : control;
            read_plays(block, end - at, plays);
            continue;
        }
        if (gif->frames.count == MOST_FRAMES)
            return error_set(error, "the GIF file has more than %d frames", MOST_FRAMES);
        if (!array_push(&gif->frames, (Frame){control, block, end - at}))
            return error_out_of_memory(error);
        control = NULL;
    }
    return gif->frames.count > 0 || image_fail_truncated(error, "GIF");
}

// ---- Playing them

static bool decode_alone(const Gif* gif, const Frame* frame, Image* image, Error* error)
{
    Buffer file = {0};
    buffer_append(&file, gif->bytes, AT_SIZE);
    buffer_append(&file, frame->descriptor + 5, 4);
    buffer_append(&file, gif->bytes + AT_FLAGS, gif->head_size - AT_FLAGS);
    if (frame->control)
        buffer_append(&file, frame->control, CONTROL_SIZE);
    buffer_append(&file, (uint8_t[5]){DESCRIPTOR}, 5);
    buffer_append(&file, frame->descriptor + 5, frame->size - 5);
    buffer_append(&file, (uint8_t[]){TRAILER}, 1);
    bool decoded = file.failed ? error_out_of_memory(error)
                               : image_decode(image, (uint8_t*)file.data, file.size, error);
    buffer_free(&file);
    return decoded;
}

/// Shows the canvas with a frame over it in the atlas, and readies the canvas for the next.
static void play_frame(ImageAnimation* animation, uint32_t index, const Frame* frame,
                       const Image* patch, Image* canvas)
{
    const Image* atlas = &animation->atlas;
    uint32_t columns = atlas->width / canvas->width;
    size_t top = (size_t)(index / columns) * canvas->height, left = index % columns * canvas->width;
    uint32_t patch_left = read_little_16(frame->descriptor + 1);
    uint32_t patch_top = read_little_16(frame->descriptor + 3);
    int disposal = frame->control ? frame->control[3] >> 2 & 7 : 0;

    for (uint32_t y = 0; y < canvas->height; y++) {
        uint32_t* kept = (uint32_t*)canvas->pixels + (size_t)y * canvas->width;
        uint32_t* shown = (uint32_t*)atlas->pixels + (top + y) * atlas->width + left;
        memcpy(shown, kept, canvas->width * sizeof *kept);
        if (y < patch_top || y - patch_top >= patch->height)
            continue;
        const uint32_t* row = (uint32_t*)patch->pixels + (size_t)(y - patch_top) * patch->width;
        for (uint32_t x = patch_left; x < MIN(patch_left + patch->width, canvas->width); x++) {
            if (((const uint8_t*)&row[x - patch_left])[3] > 0)
                shown[x] = row[x - patch_left];
            if (disposal != DISPOSE_TO_PREVIOUS)
                kept[x] = disposal == DISPOSE_TO_CLEAR ? 0 : shown[x];
        }
    }

    // Browsers slow down frames of under 0.02 seconds, and files have come to rely on it.
    uint32_t hundredths = frame->control ? read_little_16(frame->control + 4) : 0;
    animation->seconds[index] = (float)(hundredths < 2 ? 10 : hundredths) / 100;
}

static bool make_room(ImageAnimation* animation, const Gif* gif, Error* error)
{
    uint32_t width = animation->width, height = animation->height, count = animation->frame_count;
    uint64_t pixels = 0;
    for (const Frame* frame = gif->frames.items; frame < gif->frames.items + count; frame++)
        pixels += MAX((uint64_t)width * height, (uint64_t)read_little_16(frame->descriptor + 5) *
                                                    read_little_16(frame->descriptor + 7));
    if (pixels > GIF_MOST_PIXELS)
        return error_set(error, "the GIF file's %u frames have more than %d pixels in all", count,
                         GIF_MOST_PIXELS);

    uint32_t columns = (uint32_t)ceil(sqrt((double)count * height / width)); // For a square.
    columns = MIN(columns, MIN(count, IMAGE_MAX_SIDE / width));
    animation->seconds = memory_zeroed(count, sizeof *animation->seconds);
    return (animation->seconds || error_out_of_memory(error)) &&
           image_create(&animation->atlas, columns * width,
                        (count + columns - 1) / columns * height, IMAGE_RGBA8, error);
}

bool image_decode_animation(ImageAnimation* animation, const uint8_t* bytes, size_t size,
                            Error* error)
{
    *animation = (ImageAnimation){.plays = 1};
    if (size < HEADER_SIZE)
        return image_fail_truncated(error, "GIF");
    Gif gif = {bytes, size, HEADER_SIZE + palette_size(bytes[AT_FLAGS])};
    animation->width = read_little_16(bytes + AT_SIZE);
    animation->height = read_little_16(bytes + AT_SIZE + 2);
    bool fine = image_check_size(animation->width, animation->height, error) &&
                find_frames(&gif, &animation->plays, error);
    animation->frame_count = (uint32_t)gif.frames.count;

    Image canvas = {0};
    fine = fine && make_room(animation, &gif, error) &&
           image_create(&canvas, animation->width, animation->height, IMAGE_RGBA8, error);
    for (uint32_t i = 0; fine && i < animation->frame_count; i++) {
        Image patch = {0};
        fine = decode_alone(&gif, &gif.frames.items[i], &patch, error);
        if (fine)
            play_frame(animation, i, &gif.frames.items[i], &patch, &canvas);
        image_free(&patch);
    }

    image_free(&canvas);
    array_free(&gif.frames);
    if (!fine)
        image_free_animation(animation);
    return fine;
}

void image_free_animation(ImageAnimation* animation)
{
    image_free(&animation->atlas);
    memory_free(animation->seconds);
    *animation = (ImageAnimation){0};
}
