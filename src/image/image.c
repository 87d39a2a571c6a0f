// Makes and frees images.
#include "image/image.h"

#include "base/memory.h"

bool image_check_size(uint32_t width, uint32_t height, Error* error)
{
    if (width >= 1 && height >= 1 && width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE)
        return true;
    return error_set(error, "the image is %lu x %lu pixels; each side must be from 1 to %d",
                     (unsigned long)width, (unsigned long)height, IMAGE_MAX_SIDE);
}

bool image_create(Image* image, uint32_t width, uint32_t height, ImageFormat format, Error* error)
{
    *image = (Image){0};
    if (!image_check_size(width, height, error))
        return false;

    void* pixels = memory_zeroed((size_t)width * height, image_pixel_size(format));
    if (!pixels)
        return error_out_of_memory(error);
    *image = (Image){width, height, format, pixels};
    return true;
}

void image_free(Image* image)
{
    memory_free(image->pixels);
    *image = (Image){0};
}
