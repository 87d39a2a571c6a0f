// Loads the pictures of sprite sheets and tile maps.
#include "kit/art.h"

#include "natiny/texture.h"
#include "resource/resource.h"

#include <string.h>

Texture* art_from_image(const Image* image, const char* owner, Error* error)
{
    Texture* texture = texture_adopt(gpu_texture_from_images(image, false, error), owner, error);
    if (texture)
        natiny_texture_set_filter(texture->handle, NATINY_FILTER_NEAREST);
    return texture;
}

static void clear_color(Image* image, const uint8_t key[3])
{
    uint8_t* end = (uint8_t*)image->pixels + image_size(image);
    for (uint8_t* pixel = image->pixels; image->format == IMAGE_RGBA8 && pixel < end; pixel += 4)
        if (memcmp(pixel, key, 3) == 0)
            memset(pixel, 0, 4);
}

Texture* art_load(const char* path, const uint8_t* key, const char* owner, Error* error)
{
    Buffer file = {0};
    Image image = {0};
    Texture* texture = NULL;
    if (resource_read(path, &file, error)) {
        if (image_decode(&image, (const uint8_t*)buffer_text(&file), file.size, error)) {
            if (key)
                clear_color(&image, key);
            texture = art_from_image(&image, owner, error);
        }
        if (!texture)
            error_set(error, "cannot use \"%s\": %s", path, error->message);
    }
    image_free(&image);
    buffer_free(&file);
    return texture;
}

bool art_reaches(const Texture* texture, int32_t right, int32_t bottom)
{
    const GpuTextureInfo* info = &texture->binding.texture->info;
    return right <= (int32_t)info->width && bottom <= (int32_t)info->height;
}
