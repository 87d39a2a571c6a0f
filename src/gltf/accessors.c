// glTF's accessors: typed, strided and sparse arrays, converted to plain floats or integers.
#include "gltf/document.h"

#include <string.h>

// Signed 32-bit integers are not in the specification, but some exporters write indices so.
static const GltfComponent components[] = {
    {5120, 1, true}, {5121, 1}, {5122, 2, true},       {5123, 2},
    {5124, 4, true}, {5125, 4}, {5126, 4, true, true},
};

static const char* const type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
static const uint8_t type_rows[] = {1, 2, 3, 4, 2, 3, 4};
static const uint8_t type_columns[] = {1, 1, 1, 1, 2, 3, 4};

static const GltfComponent* read_component(GltfTask* task, Json* object)
{
    json_require(task, object, "componentType");
    uint32_t code = json_whole(task, object, "componentType", 0);
    for (size_t i = 0; i < COUNT_OF(components); i++)
        if (components[i].code == code)
            return &components[i];
    task_fail(task, "\"componentType\" cannot be %u", code);
    return &components[0];
}

/// Each column of a matrix starts on a multiple of four bytes.
static uint32_t column_size(const GltfAccessor* accessor)
{
    uint32_t size = accessor->rows * accessor->component->size;
    return accessor->columns > 1 ? (uint32_t)align_up(size, 4) : size;
}

static uint32_t element_size(const GltfAccessor* accessor)
{
    return accessor->columns * column_size(accessor);
}

static const uint8_t* read_packed_range(GltfDocument* document, Json* object, uint64_t size)
{
    GltfTask* task = document->task;
    uint32_t view = json_required_index(task, object, "bufferView", document->view_count);
    return task->failed
               ? NULL
               : gltf_slice(task, document->views[view].bytes, object, size, "buffer view");
}

static void read_sparse(GltfDocument* document, Json* object, GltfAccessor* accessor)
{
    GltfTask* task = document->task;
    Json* indices = json_object(task, object, "indices");
    Json* values = json_object(task, object, "values");
    const GltfComponent* index_type = read_component(task, indices);
    if (index_type->is_float)
        task_fail(task, "its sparse indices must be integers");

    json_require(task, object, "count");
    uint64_t count = json_whole(task, object, "count", 0);
    if (count > accessor->count)
        task_fail(task, "it has more sparse values than elements");
    accessor->sparse_count = (uint32_t)count;
    accessor->sparse_index_size = index_type->size;
    accessor->sparse_indices = read_packed_range(document, indices, count * index_type->size);
    accessor->sparse_values = read_packed_range(document, values, count * element_size(accessor));
}

static void read_dense(GltfTask* task, Json* object, GltfView view, GltfAccessor* accessor)
{
    uint32_t size = element_size(accessor);
    accessor->stride = view.stride ? view.stride : size;
    if (accessor->stride < size)
        task_fail(task, "its elements have %u bytes but are %u apart", size, accessor->stride);
    uint64_t span = accessor->count ? (uint64_t)(accessor->count - 1) * accessor->stride + size : 0;
    accessor->data = gltf_slice(task, view.bytes, object, span, "buffer view");
}

void gltf_read_accessor(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    GltfAccessor* accessor = item;
    json_require(task, object, "type");
    json_require(task, object, "count");
    uint32_t type = json_choice(task, object, "type", type_names);
    accessor->rows = type_rows[type];
    accessor->columns = type_columns[type];
    accessor->count = json_whole(task, object, "count", 0);
    accessor->component = read_component(task, object);
    accessor->normalized = json_flag(task, object, "normalized");

    uint32_t view = json_index(task, object, "bufferView", document->view_count);
    if (view != GLTF_NONE)
        read_dense(task, object, document->views[view], accessor);
    Json* sparse = json_object(task, object, "sparse");
    if (sparse)
        read_sparse(document, sparse, accessor);
}

GltfAccessor* gltf_find_accessor(GltfDocument* document, Json* object, const char* key,
                                 uint32_t least, uint32_t most)
{
    GltfTask* task = document->task;
    uint32_t index = json_index(task, object, key, document->accessor_count);
    if (index == GLTF_NONE || task->failed)
        return NULL;

    GltfAccessor* accessor = &document->accessors[index];
    uint32_t width = accessor->rows * accessor->columns;
    if (width >= least && width <= most && (accessor->columns == 1 || width == 16))
        return accessor;
    task_fail(task, "accessors[%u] has the wrong type for \"%s\"", index, key);
    return NULL;
}

// ---- Converting. No use of an accessor takes a matrix whose columns are padded.

/// Converts one element into place number `element` of `numbers`.
typedef void Convert(GltfAccessor* accessor, const uint8_t* bytes, void* numbers, size_t element);

static int64_t read_integer(const GltfComponent* component, const uint8_t* bytes)
{
    int64_t value = gltf_little_endian(bytes, component->size);
    int64_t range = (int64_t)1 << (8 * component->size);
    return component->is_signed && value >= range / 2 ? value - range : value;
}

static float read_float(const GltfAccessor* accessor, const uint8_t* bytes)
{
    const GltfComponent* component = accessor->component;
    if (component->is_float) {
        uint32_t bits = gltf_little_endian(bytes, 4);
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    float value = (float)read_integer(component, bytes);
    float greatest = (float)(((int64_t)1 << (8 * component->size - component->is_signed)) - 1);
    return accessor->normalized ? MAX(value / greatest, -1.0F) : value;
}

static void to_floats(GltfAccessor* accessor, const uint8_t* bytes, void* numbers, size_t element)
{
    uint32_t width = accessor->rows * accessor->columns;
    float* floats = (float*)numbers + element * width;
    for (uint32_t i = 0; i < width; i++, bytes += accessor->component->size) {
        float value = read_float(accessor, bytes);
        accessor->had_non_finite |= !isfinite(value);
        floats[i] = isfinite(value) ? value : 0;
    }
}

/// A negative integer becomes one too great for any use.
static void to_integers(GltfAccessor* accessor, const uint8_t* bytes, void* numbers, size_t element)
{
    uint32_t* integers = (uint32_t*)numbers + element * accessor->rows;
    for (uint32_t i = 0; i < accessor->rows; i++, bytes += accessor->component->size)
        integers[i] = (uint32_t)read_integer(accessor->component, bytes);
}

static void* convert_all(GltfTask* task, GltfAccessor* accessor, Convert* convert)
{
    size_t width = (size_t)accessor->rows * accessor->columns;
    void* numbers = task_alloc(task, accessor->count, width * sizeof(float));
    if (!numbers)
        return NULL;
    for (size_t i = 0; accessor->data && i < accessor->count; i++)
        convert(accessor, accessor->data + i * accessor->stride, numbers, i);

    uint32_t index_size = accessor->sparse_index_size;
    for (size_t i = 0; i < accessor->sparse_count; i++) {
        uint32_t element =
            gltf_little_endian(accessor->sparse_indices + i * index_size, index_size);
        if (element >= accessor->count) {
            task_fail(task, "a sparse accessor of %u elements replaces element %u", accessor->count,
                      element);
            return NULL;
        }
        convert(accessor, accessor->sparse_values + i * element_size(accessor), numbers, element);
    }
    return numbers;
}

const float* gltf_get_floats(GltfTask* task, GltfAccessor* accessor)
{
    if (!accessor)
        return NULL;
    if (!accessor->floats)
        accessor->floats = convert_all(task, accessor, to_floats);
    return accessor->floats;
}

const float* gltf_get_finite_floats(GltfTask* task, GltfAccessor* accessor, const char* key)
{
    const float* floats = gltf_get_floats(task, accessor);
    if (!floats || !accessor->had_non_finite)
        return floats;
    task_fail(task, "\"%s\" holds a number that is not finite", key);
    return NULL;
}

const uint32_t* gltf_get_integers(GltfTask* task, GltfAccessor* accessor, const char* key)
{
    if (!accessor || accessor->integers)
        return accessor ? accessor->integers : NULL;
    if (accessor->component->is_float) {
        task_fail(task, "\"%s\" must hold integers", key);
        return NULL;
    }
    accessor->integers = convert_all(task, accessor, to_integers);
    for (size_t i = 0; accessor->integers && i < (size_t)accessor->count * accessor->rows; i++)
        accessor->greatest = MAX(accessor->greatest, accessor->integers[i]);
    return accessor->integers;
}
