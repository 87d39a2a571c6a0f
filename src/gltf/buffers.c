// glTF's buffers and buffer views, with EXT_meshopt_compression.
#include "gltf/document.h"

#include <meshoptimizer.h>

static const char compression[] = "EXT_meshopt_compression";

const uint8_t* gltf_slice(GltfTask* task, GltfBytes whole, Json* object, uint64_t size,
                          const char* whole_name)
{
    uint64_t offset = json_whole(task, object, "byteOffset", 0);
    if (offset + size > whole.size)
        task_fail(task, "it ends at byte %llu of a %s that has %zu",
                  (unsigned long long)offset + size, whole_name, whole.size);
    return task->failed ? NULL : whole.data + offset;
}

static GltfBytes fetch(GltfDocument* document, const char* uri)
{
    GltfTask* task = document->task;
    Buffer decoded = {0};
    Buffer contents = {0};
    Error error;
    if (gltf_decode_uri(task, uri, &decoded)) {
        contents = decoded;
    } else {
        if (!task_read_file(task, buffer_text(&decoded), &contents, &error))
            task_fail(task, "%s", error.message);
        buffer_free(&decoded);
    }

    if (array_push(&document->files, contents))
        return (GltfBytes){(const uint8_t*)buffer_text(&contents), contents.size};
    buffer_free(&contents);
    task_out_of_memory(task);
    return (GltfBytes){0};
}

void gltf_read_buffer(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    GltfBytes* buffer = item;
    if (json_flag(task, json_extension(task, object, compression), "fallback"))
        return;

    json_require(task, object, "byteLength");
    uint32_t size = json_whole(task, object, "byteLength", 0);
    const char* uri = json_string(task, object, "uri");
    if (uri)
        *buffer = fetch(document, uri);
    else if (task->item == 0)
        *buffer = document->binary;

    if (buffer->data && buffer->size < size)
        task_fail(task, "it is truncated: it has %zu of %u bytes", buffer->size, size);
    buffer->size = MIN(buffer->size, size);
}

/// Reads the members that a view and its compressed form have in common.
static GltfView read_range(GltfDocument* document, Json* object)
{
    GltfTask* task = document->task;
    uint32_t index = json_required_index(task, object, "buffer", document->buffer_count);
    json_require(task, object, "byteLength");
    uint32_t size = json_whole(task, object, "byteLength", 0);
    if (task->failed)
        return (GltfView){0};

    GltfBytes buffer = document->buffers[index];
    if (!buffer.data)
        task_fail(task, "buffers[%u] has no data: neither a URI nor a GLB chunk", index);
    return (GltfView){{gltf_slice(task, buffer, object, size, "buffer"), size},
                      json_whole(task, object, "byteStride", 0)};
}

// ---- Compression

typedef enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES } Mode;
typedef enum { FILTER_NONE, FILTER_OCTAHEDRAL, FILTER_QUATERNION, FILTER_EXPONENTIAL } Filter;

static const char* const mode_names[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char* const filter_names[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

static int (*const decoders[])(void*, size_t, size_t, const unsigned char*, size_t) = {
    meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
static void (*const filters[])(void*, size_t, size_t) = {
    NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};

/// The decoders take these rules of the extension on trust.
static bool is_allowed(Mode mode, Filter filter, uint32_t stride, uint32_t count)
{
    if (mode != MODE_ATTRIBUTES)
        return filter == FILTER_NONE && (stride == 2 || stride == 4) &&
               (mode != MODE_TRIANGLES || count % 3 == 0);
    if (filter == FILTER_OCTAHEDRAL)
        return stride == 4 || stride == 8;
    if (filter == FILTER_QUATERNION)
        return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static GltfBytes decompress(GltfDocument* document, Json* object)
{
    GltfTask* task = document->task;
    GltfView packed = read_range(document, object);
    json_require(task, object, "mode");
    json_require(task, object, "count");
    Mode mode = json_choice(task, object, "mode", mode_names);
    Filter filter = json_choice(task, object, "filter", filter_names);
    uint32_t count = json_whole(task, object, "count", 0);
    if (!is_allowed(mode, filter, packed.stride, count))
        task_fail(task, "%s cannot have %u elements of %u bytes in mode %s with filter %s",
                  compression, count, packed.stride, mode_names[mode], filter_names[filter]);

    uint8_t* bytes = task_alloc(task, count, packed.stride);
    if (!bytes)
        return (GltfBytes){0};
    if (decoders[mode](bytes, count, packed.stride, packed.bytes.data, packed.bytes.size) != 0)
        task_fail(task, "its %s data is damaged", compression);
    else if (filters[filter])
        filters[filter](bytes, count, packed.stride);
    return (GltfBytes){bytes, (size_t)count * packed.stride};
}

void gltf_read_view(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    GltfView* view = item;
    Json* packed = json_extension(task, object, compression);
    if (packed)
        *view = (GltfView){decompress(document, packed), json_whole(task, object, "byteStride", 0)};
    else
        *view = read_range(document, object);
}
