// A glTF document while it is read: its JSON, and the lists that do not outlast the reading.
#pragma once

#include "gltf/formats.h"
#include "gltf/json.h"

typedef struct {
    GltfBytes bytes;
    uint32_t stride; ///< 0 if its elements are tightly packed.
} GltfView;

typedef struct {
    uint32_t code; ///< As the file has it.
    uint32_t size;
    bool is_signed, is_float;
} GltfComponent;

/// Its bytes are known to be in range. They are converted when they are first asked for.
typedef struct {
    uint32_t count;
    uint32_t rows, columns;
    const GltfComponent* component;
    bool normalized;
    const uint8_t* data; ///< NULL for zeros.
    uint32_t stride;
    uint32_t sparse_count, sparse_index_size;
    const uint8_t* sparse_indices;
    const uint8_t* sparse_values;

    const float* floats;
    bool had_non_finite; ///< Whether any of `floats` is 0 in place of an infinity or NaN.
    const uint32_t* integers;
    uint32_t greatest; ///< Of `integers`.
} GltfAccessor;

typedef struct {
    uint32_t image;
    GltfSampler sampler;
} GltfTexture;

typedef struct {
    GltfTask* task;
    GltfModel* model;
    Json* root;
    GltfBytes binary;
    GltfBytes* buffers; ///< One that only stands in for compressed data has no bytes.
    GltfView* views;
    GltfAccessor* accessors;
    GltfSampler* samplers;
    GltfTexture* textures;
    uint32_t buffer_count, view_count, accessor_count, sampler_count, texture_count;
    ARRAY(Buffer) files; ///< The buffers that are not in `binary`.
} GltfDocument;

/// Reads one object of a list into a zeroed `item`.
typedef void GltfReadItem(GltfDocument* document, Json* object, void* item);

GltfReadItem gltf_read_buffer, gltf_read_view, gltf_read_accessor;
GltfReadItem gltf_read_image, gltf_read_sampler, gltf_read_texture, gltf_read_material;
GltfReadItem gltf_read_mesh, gltf_read_camera, gltf_read_light, gltf_read_skin;
GltfReadItem gltf_read_node, gltf_read_scene, gltf_read_animation;

/// Gives each node that another lists as a child its parent.
void gltf_link_nodes(GltfDocument* document);

/// Returns the `size` bytes at the member "byteOffset" of `object`, or fails and returns NULL.
const uint8_t* gltf_slice(GltfTask* task, GltfBytes whole, Json* object, uint64_t size,
                          const char* whole_name);

/// Appends the path that a URI names, or the contents of a data URI. Returns whether it is data.
bool gltf_decode_uri(GltfTask* task, const char* uri, Buffer* decoded);

/// Returns the accessor that a member names, or NULL if it is absent or after any failure. Its
/// elements must have from `least` to `most` numbers.
GltfAccessor* gltf_find_accessor(GltfDocument* document, Json* object, const char* key,
                                 uint32_t least, uint32_t most);

/// Returns an accessor's numbers, with any that is not finite as 0. NULL gives NULL, as does
/// failure.
const float* gltf_get_floats(GltfTask* task, GltfAccessor* accessor);

/// Like gltf_get_floats, but a number that is not finite fails. `key` is for the message.
const float* gltf_get_finite_floats(GltfTask* task, GltfAccessor* accessor, const char* key);

/// Like gltf_get_finite_floats, for an accessor that must hold integers that are not negative.
const uint32_t* gltf_get_integers(GltfTask* task, GltfAccessor* accessor, const char* key);
