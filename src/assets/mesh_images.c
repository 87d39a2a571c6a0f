// The textures of a mesh that is loaded from a file.
#include "assets/mesh_images.h"

/// The most pixels in all of one mesh's textures: thirty-two of 4096 x 4096.
static const unsigned long long most_pixels = 1ULL << 29;

static void warn(const MeshImages* images, uint32_t image, Error* cause)
{
    error_set(cause, "image %u is drawn white: %s", image, cause->message);
    images->host->warn(images->host->userdata, cause->message);
}

/// Returns whether any pixel is see-through, and makes them all opaque if asked to.
static bool settle_alpha(Image* image, bool opaque)
{
    uint8_t* bytes = image->pixels;
    uint8_t common = 255;
    for (size_t i = 3; image->format == IMAGE_RGBA8 && i < image_size(image); i += 4) {
        common &= bytes[i];
        bytes[i] = opaque ? 255 : bytes[i];
    }
    return common != 255;
}

static bool add_texture(MeshImages* images, const Image* image, MeshImage* request, Error* error)
{
    images->pixel_count += (uint64_t)image->width * image->height;
    if (images->pixel_count > most_pixels)
        return error_set(error, "its textures have over %llu pixels in all", most_pixels);
    if (!array_reserve(&images->data->textures, 1))
        return error_out_of_memory(error);

    request->texture = texture_adopt(gpu_texture_from_images(image, false, error), "a mesh", error);
    return request->texture && array_push(&images->data->textures, request->texture);
}

static bool decode(MeshImages* images, const uint8_t* bytes, MeshImage* request, Error* error)
{
    Image image;
    Error cause;
    if (images->decoded && images->decoded[request->image].pixels) {
        image = images->decoded[request->image];
        images->decoded[request->image] = (Image){0};
    } else if (!image_decode(&image, bytes, request->size, &cause)) {
        const char* path = images->model->images[request->image].path;
        if (path)
            error_set(&cause, "cannot decode \"%s\": %s", path, cause.message);
        warn(images, request->image, &cause);
        return true;
    }
    request->had_alpha = settle_alpha(&image, request->opaque);
    bool added = add_texture(images, &image, request, error);
    image_free(&image);
    return added;
}

/// Copies an earlier answer for the same image, or for the same bytes, if there is one that serves.
static bool recall(const MeshImages* images, MeshImage* request)
{
    for (size_t i = 0; i < images->known.count; i++) {
        const MeshImage* known = &images->known.items[i];
        bool same = known->image == request->image ||
                    (request->size && known->size == request->size && known->hash == request->hash);
        if (same && (known->opaque == request->opaque || !known->had_alpha)) {
            request->had_alpha = known->had_alpha;
            request->texture = known->texture;
            return true;
        }
    }
    return false;
}

static bool use_bytes(MeshImages* images, const uint8_t* bytes, size_t size, MeshImage* request,
                      Error* error)
{
    request->size = size;
    request->hash = hash_bytes(bytes, size);
    return recall(images, request) || decode(images, bytes, request, error);
}

static bool use_file(MeshImages* images, const char* path, MeshImage* request, Error* error)
{
    Buffer file = {0};
    Error cause;
    bool used = true;
    if (gltf_read_file(images->host, path, &file, &cause))
        used = use_bytes(images, (const uint8_t*)buffer_text(&file), file.size, request, error);
    else
        warn(images, request->image, &cause);
    buffer_free(&file);
    return used;
}

static bool learn(MeshImages* images, MeshImage* request, Error* error)
{
    if (images->known.count == GLTF_MAX_FILES)
        return error_set(error, "it shows over %d images", GLTF_MAX_FILES);
    const GltfImage* source = &images->model->images[request->image];
    bool used = source->path ? use_file(images, source->path, request, error)
                             : use_bytes(images, source->bytes, source->size, request, error);
    return used && (array_push(&images->known, *request) || error_out_of_memory(error));
}

bool mesh_images_get(MeshImages* images, uint32_t image, bool opaque, Texture** texture,
                     Error* error)
{
    MeshImage request = {image, opaque};
    bool answered = recall(images, &request) || learn(images, &request, error);
    *texture = request.texture;
    return answered;
}

void mesh_images_free(MeshImages* images)
{
    array_free(&images->known);
}
