// Images as the cursor and as windows' icons.
#include "assets/image.h"
#include "base/log.h"
#include "input/input.h"
#include "natiny/input.h"
#include "natiny/window.h"

/// Window systems take the whole picture in one request, whose size they limit.
enum { LONGEST_SIDE = 1024 };

/// Makes an 8-bit copy of an image, which the caller frees.
static bool copy_image(Handle handle, Image* copy, const char* function, int argument)
{
    const Image* image = image_get(handle, function, argument);
    if (!image)
        return false;
    if (image->width > LONGEST_SIDE || image->height > LONGEST_SIDE)
        return log_error(function, "the image is %u by %u; each side must be at most %d",
                         image->width, image->height, LONGEST_SIDE);
    Error error;
    if (!image_create(copy, image->width, image->height, IMAGE_RGBA8, &error))
        return log_error(function, "%s", error.message);

    uint8_t* bytes = copy->pixels;
    for (size_t i = 0; i < image_size(copy); i++)
        bytes[i] = image->format == IMAGE_RGBA8 ? ((const uint8_t*)image->pixels)[i]
                                                : unit_to_byte(((const float*)image->pixels)[i]);
    return true;
}

bool natiny_window_set_icon(NatinyWindow handle, NatinyImage image)
{
    const Window* window = window_get(handle, __func__);
    Image icon = {0};
    if (!window || !copy_image(image, &icon, __func__, 2))
        return false;
    platform_window_set_icon(window->platform,
                             (PlatformPicture){icon.pixels, icon.width, icon.height});
    image_free(&icon);
    return true;
}

bool natiny_input_set_cursor_image(NatinyImage image, int hot_x, int hot_y)
{
    Image cursor = {0};
    if (!gpu_check_started(__func__) || !copy_image(image, &cursor, __func__, 1))
        return false;
    Error error;
    PlatformPicture picture = {cursor.pixels, cursor.width, cursor.height};
    bool set = (uint32_t)hot_x < cursor.width && (uint32_t)hot_y < cursor.height
                   ? mouse_set_cursor_picture(picture, hot_x, hot_y, &error)
                   : error_set(&error, "the pixel (%d, %d) is not in the image", hot_x, hot_y);
    image_free(&cursor);
    return set || log_error(__func__, "%s", error.message);
}
