// The public image functions, but for decoding.
#include "assets/image.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/image.h"
#include "resource/resource.h"

#include <math.h>
#include <string.h>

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
    Image* kept = memory_alloc(sizeof *kept);
    Handle handle = kept ? pool_add(&images, kept) : 0;
    if (!handle) {
        memory_free(kept);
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

/// Returns a pixel's address, or logs that there is no such pixel and returns NULL.
static void* find_pixel(const Image* image, int x, int y, const char* function)
{
    if (x < 0 || y < 0 || (uint32_t)x >= image->width || (uint32_t)y >= image->height) {
        log_error(function, "(%d, %d) is outside the image of %u x %u pixels", x, y,
                  (unsigned)image->width, (unsigned)image->height);
        return NULL;
    }
    size_t index = (size_t)y * image->width + (size_t)x;
    return (uint8_t*)image->pixels + index * image_pixel_size(image->format);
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
    const uint8_t* pixel = found ? find_pixel(found, x, y, __func__) : NULL;
    float color[4] = {0};
    if (pixel && found->format == IMAGE_RGBA32F)
        memcpy(color, pixel, sizeof color);
    else if (pixel)
        for (size_t i = 0; i < 4; i++)
            color[i] = (float)pixel[i] / 255;

    float* outputs[] = {r, g, b, a};
    for (size_t i = 0; i < 4; i++)
        if (outputs[i])
            *outputs[i] = color[i];
}

void natiny_image_set_pixel(NatinyImage image, int x, int y, float r, float g, float b, float a)
{
    const Image* found = image_get(image, __func__, 1);
    uint8_t* pixel = found ? find_pixel(found, x, y, __func__) : NULL;
    if (!pixel)
        return;

    const float color[] = {r, g, b, a};
    if (!isfinite(r) || !isfinite(g) || !isfinite(b) || !isfinite(a))
        log_error(__func__, "the colour has a channel that is NaN or infinite");
    else if (found->format == IMAGE_RGBA32F)
        memcpy(pixel, color, sizeof color);
    else
        for (size_t i = 0; i < 4; i++)
            pixel[i] = unit_to_byte(color[i]);
}

const uint8_t* natiny_image_get_data(NatinyImage image)
{
    const Image* found = image_get(image, __func__, 1);
    return found ? found->pixels : NULL;
}

uint32_t natiny_image_get_size(NatinyImage image)
{
    const Image* found = image_get(image, __func__, 1);
    uint64_t size = found ? image_size(found) : 0;
    if (size > UINT32_MAX)
        return log_error(__func__, "the image takes 4 GiB, which is one byte too many to count");
    return (uint32_t)size;
}

int natiny_image_save(NatinyImage image, const char* path)
{
    const Image* found = image_get(image, __func__, 1);
    if (!found)
        return 0;

    Buffer png = {0};
    Error error;
    bool saved = image_encode_png(found, &png, &error)
                     ? resource_write(path, png.data, png.size, __func__)
                     : log_error(__func__, "%s", error.message);
    buffer_free(&png);
    return saved;
}
