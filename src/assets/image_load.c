// Decodes resources into images. It stands apart so that other programs link no decoder.
#include "assets/image.h"

#include "base/log.h"
#include "natiny/image.h"
#include "resource/resource.h"

bool image_from_resource(Image* image, Handle resource, const char* function, int argument)
{
    *image = (Image){0};
    const Resource* file = resource_get(resource, function, argument);
    if (!file)
        return false;

    Error error;
    return image_decode(image, file->data, file->size, &error) ||
           log_error(function, "cannot decode \"%s\": %s", resource_name(file), error.message);
}

NatinyImage natiny_image_load(NatinyResource resource)
{
    Image image;
    return image_from_resource(&image, resource, __func__, 1) ? image_adopt(&image, __func__) : 0;
}
