// Textures from image files. This is a file apart so that only games that load them link decoders.
#include "assets/texture.h"

#include "assets/image.h"
#include "base/log.h"
#include "natiny/texture.h"
#include "resource/origin.h"
#include "resource/resource.h"

static GpuTexture* load_pixels(NatinyResource resource, const char* function, int argument)
{
    Image image;
    if (!image_from_resource(&image, resource, function, argument))
        return NULL;

    Error error;
    GpuTexture* pixels = gpu_texture_from_images(&image, false, &error);
    if (!pixels)
        log_error(function, "cannot use \"%s\": %s",
                  resource_name(resource_get(resource, function, argument)), error.message);
    image_free(&image);
    return pixels;
}

NatinyTexture natiny_texture_create(NatinyResource resource)
{
    GpuTexture* pixels = gpu_check_started(__func__) ? load_pixels(resource, __func__, 1) : NULL;
    if (!pixels)
        return 0;

    Error error;
    const Texture* texture = texture_adopt(pixels, NULL, &error);
    return texture ? origin_note(texture->handle, resource)
                   : log_error(__func__, "%s", error.message);
}

int natiny_texture_update(NatinyTexture handle, NatinyResource resource)
{
    Texture* texture = texture_get_changeable(handle, __func__);
    if (!texture)
        return 0;

    GpuTexture* pixels = load_pixels(resource, __func__, 2);
    if (!pixels)
        return 0;
    texture_replace_pixels(texture, pixels);
    origin_note(handle, resource);
    return 1;
}
