// Turns a model's images into its mesh's textures, decoding each of them once.
#pragma once

#include "assets/mesh.h"
#include "gltf/gltf.h"

/// The answer to one request.
typedef struct {
    uint32_t image;
    bool opaque;
    size_t size;      ///< Of the image's file; 0 if that is missing.
    uint64_t hash;    ///< Of that file, since exporters often list one several times.
    bool had_alpha;   ///< Whether `opaque` makes any difference.
    Texture* texture; ///< NULL if the file is missing or damaged.
} MeshImage;

/// Start one with its first three members.
typedef struct {
    const GltfModel* model;
    const GltfHost* host;
    MeshData* data; ///< Owns the textures.
    Image* decoded; ///< May be NULL. An image that has pixels here is taken, and not decoded again.
    ARRAY(MeshImage) known;
    uint64_t pixel_count;
} MeshImages;

/// Gives an image's texture, without its alpha if `opaque`, so that every shader draws it solid.
/// An image that is missing or damaged does not fail: it warns and gives NULL.
bool mesh_images_get(MeshImages* images, uint32_t image, bool opaque, Texture** texture,
                     Error* error);

void mesh_images_free(MeshImages* images);
