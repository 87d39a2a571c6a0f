// The public image functions, but for decoding.
#include "assets/image.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/image.h"
#include "resource/resource.h"

#include <math.h>
#include <string.h>

_Static_assert(IMAGE_MAX_SIDE == NATINY_IMAGE_MAX_SIDE, "the header tells the truth");

static Pool images = {.kind = HANDLE_IMAGE};

static void free_image(Image* image)
{
    image_free(image);
    memory_free(image);
}

static void free_all_images(void)
{
    POOL_EACH (Image, image, &images)
        free_image(image);
    pool_free(&images);
}

Handle image_adopt(Image* image, const char* function)
{
    hooks_set(HOOK_IMAGES, (Hooks){.shutdown = free_all_images});
    Handle handle;
    Image* kept = pool_create(&images, sizeof *kept, &handle);
    if (!kept) {
        image_free(image);
        return log_error(function, "out of memory");
    }
    *kept = *image;
    *image = (Image){0};
    return handle;
}

Image* image_get(Handle handle, const char* function, int argument)
{
    return pool_get(&images, handle, function, argument);
}

static bool check_pixel(const Image* image, int x, int y, const char* function)
{
    return (x >= 0 && y >= 0 && (uint32_t)x < image->width && (uint32_t)y < image->height) ||
           log_error(function, "(%d, %d) is outside the image of %u x %u pixels", x, y,
                     (unsigned)image->width, (unsigned)image->height);
}

static bool check_color(const float color[4], const char* function)
{
    return (isfinite(color[0]) && isfinite(color[1]) && isfinite(color[2]) && isfinite(color[3])) ||
           log_error(function, "the colour has a channel that is NaN or infinite");
}

NatinyImage natiny_image_create(uint32_t width, uint32_t height)
{
    Image image;
    Error error;
    if (!image_create(&image, width, height, IMAGE_RGBA8, &error))
        return log_error(__func__, "%s", error.message);
    return image_adopt(&image, __func__);
}

void natiny_image_destroy(NatinyImage image)
{
    Image* found = image_get(image, __func__, 1);
    if (!found)
        return;
    pool_remove(&images, image);
    free_image(found);
}

uint32_t natiny_image_get_width(NatinyImage image)
{
    const Image* found = image_get(image, __func__, 1);
    return found ? found->width : 0;
}

uint32_t natiny_image_get_height(NatinyImage image)
{
    const Image* found = image_get(image, __func__, 1);
    return found ? found->height : 0;
}

void natiny_image_get_pixel(NatinyImage image, int x, int y, float* r, float* g, float* b, float* a)
{
    const Image* found = image_get(image, __func__, 1);
    float color[4] = {0};
    if (found && check_pixel(found, x, y, __func__))
        image_get_pixel(found, (uint32_t)x, (uint32_t)y, color);

    float* outputs[] = {r, g, b, a};
    for (size_t i = 0; i < 4; i++)
        if (outputs[i])
            *outputs[i] = color[i];
}

void natiny_image_set_pixel(NatinyImage image, int x, int y, float r, float g, float b, float a)
{
    const float color[] = {r, g, b, a};
    Image* found = image_get(image, __func__, 1);
    if (found && check_pixel(found, x, y, __func__) && check_color(color, __func__))
        image_set_pixel(found, (uint32_t)x, (uint32_t)y, color);
}

void natiny_image_clear(NatinyImage image, float r, float g, float b, float a)
{
    const float color[] = {r, g, b, a};
    Image* found = image_get(image, __func__, 1);
    if (found && check_color(color, __func__))
        image_fill(found, image_whole(found), color);
}

void natiny_image_fill(NatinyImage image, int x, int y, int width, int height, float r, float g,
                       float b, float a)
{
    const float color[] = {r, g, b, a};
    Image* found = image_get(image, __func__, 1);
    if (found && check_color(color, __func__))
        image_fill(found, image_clip(found, x, y, width, height), color);
}

static void paste(Handle image, Handle source, int x, int y, int source_x, int source_y, int width,
                  int height, bool blend, const char* function)
{
    Image* to = image_get(image, function, 1);
    const Image* from = to ? image_get(source, function, 2) : NULL;
    if (!from)
        return;
    ImageRect part = image_clip(from, source_x, source_y, width, height);
    image_paste(to, (int64_t)x + part.x - source_x, (int64_t)y + part.y - source_y, from, part,
                blend);
}

void natiny_image_paste(NatinyImage image, NatinyImage source, int x, int y, int source_x,
                        int source_y, int width, int height)
{
    paste(image, source, x, y, source_x, source_y, width, height, false, __func__);
}

void natiny_image_blend(NatinyImage image, NatinyImage source, int x, int y, int source_x,
                        int source_y, int width, int height)
{
    paste(image, source, x, y, source_x, source_y, width, height, true, __func__);
}

void natiny_image_set_data(NatinyImage image, const uint8_t* data, uint32_t size)
{
    const Image* found = image_get(image, __func__, 1);
    if (!found)
        return;
    if (!data || size != image_size(found))
        log_error(__func__, "the image takes %zu bytes, but %u were given", image_size(found),
                  data ? size : 0);
    else
        memmove(found->pixels, data, size);
}

const uint8_t* natiny_image_get_data(NatinyImage image)
{
    const Image* found = image_get(image, __func__, 1);
    return found ? found->pixels : NULL;
}

uint32_t natiny_image_get_data_size(NatinyImage image)
{
    const Image* found = image_get(image, __func__, 1);
    uint64_t size = found ? image_size(found) : 0;
    if (size > UINT32_MAX)
        return log_error(__func__, "the image takes 4 GiB, which is one byte too many to count");
    return (uint32_t)size;
}

bool natiny_image_save(NatinyImage image, const char* path)
{
    const Image* found = image_get(image, __func__, 1);
    if (!found)
        return false;

    Buffer png = {0};
    Error error;
    bool saved = image_encode_png(found, &png, &error)
                     ? resource_write(path, png.data, png.size, __func__)
                     : log_error(__func__, "%s", error.message);
    buffer_free(&png);
    return saved;
}
