// Filling images, and copying between them.
#include "image/image.h"

#include <string.h>

static uint8_t* find_pixel(const Image* image, uint32_t x, uint32_t y)
{
    return (uint8_t*)image->pixels +
           ((size_t)y * image->width + x) * image_pixel_size(image->format);
}

void image_get_pixel(const Image* image, uint32_t x, uint32_t y, float color[4])
{
    const uint8_t* pixel = find_pixel(image, x, y);
    if (image->format == IMAGE_RGBA32F)
        memcpy(color, pixel, sizeof(float[4]));
    else
        for (size_t i = 0; i < 4; i++)
            color[i] = (float)pixel[i] / 255;
}

void image_set_pixel(Image* image, uint32_t x, uint32_t y, const float color[4])
{
    uint8_t* pixel = find_pixel(image, x, y);
    if (image->format == IMAGE_RGBA32F)
        memcpy(pixel, color, sizeof(float[4]));
    else
        for (size_t i = 0; i < 4; i++)
            pixel[i] = unit_to_byte(color[i]);
}

ImageRect image_clip(const Image* image, int64_t x, int64_t y, int64_t width, int64_t height)
{
    int64_t left = MAX(x, 0);
    int64_t top = MAX(y, 0);
    int64_t right = MIN(x + width, image->width);
    int64_t bottom = MIN(y + height, image->height);
    if (right <= left || bottom <= top)
        return (ImageRect){0};
    return (ImageRect){(uint32_t)left, (uint32_t)top, (uint32_t)(right - left),
                       (uint32_t)(bottom - top)};
}

void image_fill(Image* image, ImageRect rect, const float color[4])
{
    for (uint32_t x = 0; x < rect.width; x++)
        image_set_pixel(image, rect.x + x, rect.y, color);
    for (uint32_t y = 1; y < rect.height; y++)
        memcpy(find_pixel(image, rect.x, rect.y + y), find_pixel(image, rect.x, rect.y),
               rect.width * image_pixel_size(image->format));
}

/// Porter and Duff's "over" (Compositing Digital Images, 1984), for straight alpha.
static void blend_over(float color[4], const float under[4])
{
    float through = under[3] * (1 - color[3]);
    float alpha = color[3] + through;
    for (size_t i = 0; i < 3; i++)
        color[i] = alpha == 0 ? under[i] : (color[i] * color[3] + under[i] * through) / alpha;
    color[3] = alpha;
}

/// Copies a row to where `to` starts; if `backwards`, from its right end.
static void paste_row(Image* image, ImageRect to, const Image* source, ImageRect from, bool blend,
                      bool backwards)
{
    if (!blend && image->format == source->format) {
        memmove(find_pixel(image, to.x, to.y), find_pixel(source, from.x, from.y),
                to.width * image_pixel_size(image->format));
        return;
    }
    for (uint32_t i = 0; i < to.width; i++) {
        uint32_t x = backwards ? to.width - 1 - i : i;
        float color[4];
        float under[4];
        image_get_pixel(source, from.x + x, from.y, color);
        if (blend) {
            image_get_pixel(image, to.x + x, to.y, under);
            blend_over(color, under);
        }
        image_set_pixel(image, to.x + x, to.y, color);
    }
}

ImageRect image_paste(Image* image, int64_t x, int64_t y, const Image* source, ImageRect part,
                      bool blend)
{
    ImageRect to = image_clip(image, x, y, part.width, part.height);
    part.x += (uint32_t)(to.x - x);
    part.y += (uint32_t)(to.y - y);

    // Within one image, each pixel must be read before it is overwritten.
    for (uint32_t i = 0; i < to.height; i++) {
        uint32_t row = to.y > part.y ? to.height - 1 - i : i;
        paste_row(image, (ImageRect){to.x, to.y + row, to.width}, source,
                  (ImageRect){part.x, part.y + row}, blend, to.x > part.x);
    }
    return to;
}
