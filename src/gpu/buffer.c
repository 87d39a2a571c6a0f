// Vertex and index buffers, and how vertices lie in them.
#include "gpu/device.h"

typedef struct {
    float normal[3];
    float value[4];
} QuadConstants;

const GpuLayout* gpu_layout(GpuLayoutName name)
{
#define QUAD_LAYOUT(position_floats)                                                        \
    {                                                                                       \
        .attributes[NSL_ATTRIBUTE_POSITION] = {0, offsetof(GpuVertex, x), position_floats}, \
        .attributes[NSL_ATTRIBUTE_TEXCOORD0] = {0, offsetof(GpuVertex, u), 2},              \
        .attributes[NSL_ATTRIBUTE_TEXCOORD1] = {0, offsetof(GpuVertex, u), 2},              \
        .attributes[NSL_ATTRIBUTE_COLOR0] = {0, offsetof(GpuVertex, color), 0},             \
        .attributes[NSL_ATTRIBUTE_NORMAL] = {1, offsetof(QuadConstants, normal), 3},        \
        .attributes[NSL_ATTRIBUTE_INSTANCE_VALUE] = {1, offsetof(QuadConstants, value), 4}, \
        .strides = {sizeof(GpuVertex), sizeof(QuadConstants)}, .index_size = 2,             \
    }
#define VALUED_QUAD_LAYOUT(position_floats)                                                 \
    {                                                                                       \
        .attributes[NSL_ATTRIBUTE_POSITION] = {0, offsetof(GpuVertex, x), position_floats}, \
        .attributes[NSL_ATTRIBUTE_TEXCOORD0] = {0, offsetof(GpuVertex, u), 2},              \
        .attributes[NSL_ATTRIBUTE_TEXCOORD1] = {0, offsetof(GpuVertex, u), 2},              \
        .attributes[NSL_ATTRIBUTE_COLOR0] = {0, offsetof(GpuVertex, color), 0},             \
        .attributes[NSL_ATTRIBUTE_NORMAL] = {0, offsetof(GpuVertex, slot), 0},              \
        .attributes[NSL_ATTRIBUTE_INSTANCE_VALUE] = {1, 0, 4},                              \
        .strides = {sizeof(GpuVertex), sizeof(GpuValue)}, .index_size = 2,                  \
        .both_per_vertex = true,                                                            \
    }
    static const GpuLayout layouts[] = {
        [GPU_LAYOUT_QUADS] = QUAD_LAYOUT(2),
        [GPU_LAYOUT_QUADS_WITH_SLOT] = QUAD_LAYOUT(3),
        [GPU_LAYOUT_VALUED_QUADS] = VALUED_QUAD_LAYOUT(2),
        [GPU_LAYOUT_VALUED_QUADS_WITH_SLOT] = VALUED_QUAD_LAYOUT(3),
        [GPU_LAYOUT_MESH] =
            {
                .attributes[NSL_ATTRIBUTE_POSITION] = {0, offsetof(GpuMeshVertex, position), 3},
                .attributes[NSL_ATTRIBUTE_TEXCOORD0] = {0, offsetof(GpuMeshVertex, u), 2},
                .attributes[NSL_ATTRIBUTE_TEXCOORD1] = {0, offsetof(GpuMeshVertex, u1), 2},
                .attributes[NSL_ATTRIBUTE_COLOR0] = {0, offsetof(GpuMeshVertex, color), 0},
                .attributes[NSL_ATTRIBUTE_NORMAL] = {0, offsetof(GpuMeshVertex, normal), 3},
                .attributes[NSL_ATTRIBUTE_INSTANCE_VALUE] = {1, offsetof(GpuInstance, value), 4},
                .attributes[NSL_ATTRIBUTE_INSTANCE_COLOR] = {1, offsetof(GpuInstance, color), 4},
                .attributes[NSL_ATTRIBUTE_INSTANCE_ROW0] = {1, offsetof(GpuInstance, rows[0]), 4},
                .attributes[NSL_ATTRIBUTE_INSTANCE_ROW1] = {1, offsetof(GpuInstance, rows[1]), 4},
                .attributes[NSL_ATTRIBUTE_INSTANCE_ROW2] = {1, offsetof(GpuInstance, rows[2]), 4},
                .strides = {sizeof(GpuMeshVertex), sizeof(GpuInstance)},
                .index_size = 4,
            },
    };
#undef QUAD_LAYOUT
#undef VALUED_QUAD_LAYOUT
    return &layouts[name];
}

static GpuBuffer* create(GpuBufferUse use, size_t size, Error* error)
{
    GpuBuffer* buffer = memory_alloc(sizeof *buffer);
    if (!buffer) {
        error_out_of_memory(error);
        return NULL;
    }
    *buffer = (GpuBuffer){use, align_up(use.dynamic ? size + size / 2 + 1 : size + 1, 16)};
    if (gpu_device.backend->buffer_create(buffer, error))
        return buffer;
    memory_free(buffer);
    return NULL;
}

bool gpu_buffer_write(GpuBuffer** buffer, GpuBufferUse use, const void* bytes, size_t size,
                      Error* error)
{
    gpu_settle();
    GpuBuffer* old = *buffer;
    bool reusable = old && use.dynamic && old->use.dynamic &&
                    old->use.corner_size == use.corner_size && size <= old->capacity &&
                    !gpu_stream_uses(old);
    GpuBuffer* written = reusable ? old : create(use, size, error);
    if (!written)
        return false;

    bool uploaded = size == 0 || gpu_device.backend->buffer_upload(written, bytes, size, error);
    if (uploaded)
        *buffer = written;
    if (!reusable)
        gpu_buffer_destroy(uploaded ? old : written);
    return uploaded;
}

void gpu_buffer_destroy(GpuBuffer* buffer)
{
    if (!buffer)
        return;
    gpu_settle();
    buffer->next_retired = gpu_device.retired_buffers;
    gpu_device.retired_buffers = buffer;
    gpu_note_retired(buffer->capacity);
}

void gpu_free_retired_buffers(void)
{
    while (gpu_device.retired_buffers) {
        GpuBuffer* buffer = gpu_device.retired_buffers;
        gpu_device.retired_buffers = buffer->next_retired;
        gpu_device.backend->buffer_destroy(buffer);
        memory_free(buffer);
    }
}

bool gpu_make_quad_buffers(Error* error)
{
    static const QuadConstants constants = {.normal = {0, 0, 1}};
    static const uint16_t corners[6] = {0, 1, 2, 0, 2, 3};
    size_t size = sizeof corners * GPU_BLOCK_QUADS;
    uint16_t* indices = memory_alloc(size);
    if (!indices)
        return error_out_of_memory(error);
    for (size_t quad = 0; quad < GPU_BLOCK_QUADS; quad++)
        for (size_t i = 0; i < 6; i++)
            indices[quad * 6 + i] = (uint16_t)(quad * 4 + corners[i]);

    GpuBufferUse use = {.indices = true, .corner_size = sizeof *indices};
    bool made = gpu_buffer_write(&gpu_device.quad_indices, use, indices, size, error) &&
                gpu_buffer_write(&gpu_device.quad_constants, (GpuBufferUse){0}, &constants,
                                 sizeof constants, error);
    memory_free(indices);
    return made;
}
