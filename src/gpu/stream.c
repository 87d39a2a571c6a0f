// Records passes and draws, and plays them to the backend.
#include "gpu/device.h"

#include "base/log.h"

#include <string.h>

/// With this many blocks (50 MB) recorded, the stream is submitted, however long the frame is.
enum { MOST_BLOCKS = 32 };

static struct {
    GpuStream stream;
    GpuBlock blocks[GPU_FRAME_SLOTS][MOST_BLOCKS];
    void (*settle)(bool flushing);
    uint64_t submitted;
} recorder;

void gpu_set_gatherer(void (*settle)(bool flushing))
{
    recorder.settle = settle;
}

void gpu_settle(void)
{
    if (recorder.settle)
        recorder.settle(false);
}

void* gpu_take_block(Error* error)
{
    const GpuBackend* backend = gpu_device.backend;
    GpuStream* stream = &recorder.stream;
    if (stream->block_count == MOST_BLOCKS)
        gpu_flush();

    stream->blocks = recorder.blocks[stream->slot];
    GpuBlock* block = &stream->blocks[stream->block_count];
    if (!block->buffer.capacity) {
        GpuBuffer buffer = {.use.dynamic = true, .capacity = GPU_BLOCK_BYTES};
        if (!backend->buffer_create(&buffer, error))
            return NULL;
        block->buffer = buffer;
    }
    if (!backend->block_map(block, error))
        return NULL;
    block->used = 0;
    stream->block_count++;
    return block->bytes;
}

/// Finds where in the stream's blocks some memory lies, and counts it as used.
static GpuSlice use_block_memory(const void* start, size_t size)
{
    GpuBlock* block = &recorder.stream.blocks[recorder.stream.block_count - 1];
    while ((uintptr_t)start - (uintptr_t)block->bytes >= GPU_BLOCK_BYTES)
        block--;
    size_t offset = (size_t)((const char*)start - block->bytes);
    block->used = MAX(block->used, offset + size);
    return (GpuSlice){&block->buffer, offset};
}

bool gpu_stream_uses(const GpuBuffer* buffer)
{
    return buffer->last_stream == recorder.submitted + 1;
}

bool gpu_texture_is_recorded(const GpuTexture* texture)
{
    gpu_settle();
    return texture->last_stream == recorder.submitted + 1;
}

void gpu_texture_prepare_change(const GpuTexture* texture)
{
    if (gpu_texture_is_recorded(texture))
        gpu_flush();
}

/// Returns the latest pass if it has these targets (and, if `untouched`, no draws), or a new one.
static GpuPass* find_pass(const GpuTargets* targets, bool untouched)
{
    GpuStream* stream = &recorder.stream;
    if (stream->passes.count) {
        GpuPass* latest = array_last(&stream->passes);
        if (memcmp(&latest->targets, targets, sizeof *targets) == 0 &&
            !(untouched && latest->draw_count))
            return latest;
    }
    return array_push(&stream->passes, (GpuPass){.targets = *targets}) ? array_last(&stream->passes)
                                                                       : NULL;
}

uint32_t gpu_fit_clear_color(const GpuTargets* targets, const float color[4],
                             float fitted[NSL_MAX_TARGETS][4])
{
    uint32_t count = 0;
    for (; count < NSL_MAX_TARGETS && targets->colors[count]; count++) {
        bool bytes = targets->colors[count]->info.format == GPU_FORMAT_RGBA8;
        for (size_t i = 0; i < 4; i++)
            fitted[count][i] = bytes ? (float)unit_to_byte(color[i]) / 255 : color[i];
    }
    return count;
}

bool gpu_clear(const GpuTargets* targets, const float color[4], bool depth, Error* error)
{
    depth = depth && targets->depth;
    if (!color && !depth)
        return true;
    GpuPass* pass = find_pass(targets, true);
    if (!pass)
        return error_out_of_memory(error);

    pass->clear_depth |= depth;
    pass->clear_colors |= color != NULL;
    if (color)
        gpu_fit_clear_color(targets, color, pass->colors);
    return true;
}

bool gpu_clear_stencil(const GpuTargets* targets, Error* error)
{
    GpuPass* pass = find_pass(targets, true);
    if (!pass)
        return error_out_of_memory(error);
    pass->clear_depth = pass->clear_stencil = true;
    return true;
}

static GpuPipelineKey make_key(const GpuTargets* targets, const GpuDraw* draw, GpuLayoutName layout,
                               GpuPrimitive primitive)
{
    bool uses_depth = targets->depth && draw->stencil <= GPU_STENCIL_TEST;
    GpuPipelineKey key = {
        .blend = (uint8_t)draw->state.blend,
        .cull = (uint8_t)draw->state.cull,
        .depth = (uint8_t)(uses_depth ? draw->state.depth : GPU_DEPTH_OFF),
        .mirrored = draw->state.mirrored,
        .layout = (uint8_t)layout,
        .primitive = (uint8_t)primitive,
        .samples = (uint8_t)gpu_targets_first(targets)->info.samples,
        .has_depth = targets->depth != NULL,
        .has_stencil = targets->depth && targets->depth->info.format == GPU_FORMAT_STENCIL,
        .stencil = (uint8_t)draw->stencil,
        // A shadow map stays solid.
        .wireframe = gpu_device.wireframe && layout == GPU_LAYOUT_MESH && targets->colors[0],
    };
    for (size_t i = 0; i < NSL_MAX_TARGETS && targets->colors[i]; i++) {
        GpuFormat format = targets->colors[i]->info.format;
        key.formats[i] = (uint8_t)format;
        if (gpu_format_is_float32(format) && !gpu_device.limits.float32_blend &&
            key.blend != GPU_BLEND_NONE) {
            log_warning("render",
                        "this device cannot blend 32-bit floats, so draws overwrite them");
            key.blend = GPU_BLEND_NONE;
        }
    }
    return key;
}

static GpuBinding limit_filter(GpuBinding binding)
{
    GpuFormat format = binding.texture->info.format;
    bool unfilterable = gpu_format_is_float32(format) && !gpu_device.limits.float32_filter;
    if (unfilterable && (binding.sampler & GPU_SAMPLER_NEAREST) != GPU_SAMPLER_NEAREST)
        log_warning("render", "this device cannot filter 32-bit floats, so they sample nearest");
    if (unfilterable || format == GPU_FORMAT_DEPTH)
        binding.sampler |= GPU_SAMPLER_NEAREST;
    return binding;
}

static bool same_bindings(const GpuBinding* a, const GpuBinding* b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].texture != b[i].texture || a[i].sampler != b[i].sampler)
            return false;
    return true;
}

/// Copies a draw's bindings and uniforms into the stream, unless those of the command before it
/// will do. Sharing saves memory, and is how a replay tells that they did not change.
static void snapshot(GpuCommand* command, const GpuDraw* draw)
{
    GpuStream* stream = &recorder.stream;
    const NslInterface* interface = draw->shader->interface;
    const GpuCommand* before = stream->commands.count ? array_last(&stream->commands) : NULL;
    if (before && before->pipeline->shader != draw->shader)
        before = NULL;

    GpuBinding* bindings = stream->bindings.items + stream->bindings.count;
    for (uint32_t i = 0; i < interface->sampler_count; i++) {
        bindings[i] = limit_filter(draw->bindings[i]);
        bindings[i].texture->last_stream = recorder.submitted + 1;
    }
    if (before && same_bindings(stream->bindings.items + before->first_binding, bindings,
                                interface->sampler_count)) {
        command->first_binding = before->first_binding;
    } else {
        command->first_binding = (uint32_t)stream->bindings.count;
        stream->bindings.count += interface->sampler_count;
    }

    size_t size = interface->data_size;
    if (size == 0)
        return;
    if (before &&
        memcmp(stream->uniforms.items + before->uniform_offset, draw->uniforms, size) == 0) {
        command->uniform_offset = before->uniform_offset;
    } else {
        command->uniform_offset = (uint32_t)stream->uniforms.count;
        memcpy(stream->uniforms.items + stream->uniforms.count, draw->uniforms, size);
        stream->uniforms.count += align_up(size, GPU_UNIFORM_ALIGNMENT);
    }
}

/// Completes a command that has its geometry, and appends it.
static bool record(const GpuTargets* targets, const GpuDraw* draw, GpuPipelineKey key,
                   GpuCommand* command, Error* error)
{
    GpuStream* stream = &recorder.stream;
    command->pipeline = gpu_shader_get_pipeline(draw->shader, key, error);
    if (!command->pipeline)
        return false;

    size_t uniform_bytes = align_up(draw->shader->interface->data_size, GPU_UNIFORM_ALIGNMENT);
    GpuPass* pass = find_pass(targets, false);
    if (!pass || !array_reserve(&stream->commands, 1) ||
        !array_reserve(&stream->bindings, NSL_MAX_SAMPLERS) ||
        !array_reserve(&stream->uniforms, uniform_bytes))
        return error_out_of_memory(error);

    command->viewport = draw->viewport;
    command->scissor = draw->scissor;
    command->stencil_level = draw->stencil_level;
    snapshot(command, draw);
    stream->commands.items[stream->commands.count++] = *command;
    pass->draw_count++;
    return true;
}

bool gpu_draw_quads(const GpuTargets* targets, const GpuDraw* draw, const GpuQuads* quads,
                    Error* error)
{
    // Starting at an index, and not at an offset, lets a block's draws share one binding.
    const size_t quad_size = 4 * sizeof(GpuVertex);
    GpuSlice vertices = use_block_memory(quads->vertices, quads->count * quad_size);
    GpuCommand command = {
        .sources = {{vertices.buffer, 0}, {gpu_device.quad_constants, 0}},
        .indices = gpu_device.quad_indices,
        .first_index = (uint32_t)(vertices.offset / quad_size * 6),
        .index_count = quads->count * 6,
        .instance_count = 1,
    };
    GpuLayoutName layout = quads->reads_slot ? GPU_LAYOUT_QUADS_WITH_SLOT : GPU_LAYOUT_QUADS;
    if (quads->values) {
        command.sources[1].buffer =
            use_block_memory(quads->values, sizeof(GpuValue) * 4 * quads->count).buffer;
        layout = quads->reads_slot ? GPU_LAYOUT_VALUED_QUADS_WITH_SLOT : GPU_LAYOUT_VALUED_QUADS;
    }
    return record(targets, draw, make_key(targets, draw, layout, GPU_TRIANGLES), &command, error);
}

bool gpu_draw_meshes(const GpuTargets* targets, const GpuDraw* draw, const GpuMeshes* meshes,
                     Error* error)
{
    meshes->vertices->last_stream = meshes->indices->last_stream = recorder.submitted + 1;
    GpuSlice instances =
        use_block_memory(meshes->instances, meshes->instance_count * sizeof(GpuInstance));
    GpuCommand command = {
        .sources = {{meshes->vertices, 0}, instances},
        .indices = meshes->indices,
        .first_index = meshes->first_index,
        .index_count = meshes->index_count,
        .instance_count = meshes->instance_count,
    };
    return record(targets, draw, make_key(targets, draw, GPU_LAYOUT_MESH, meshes->primitive),
                  &command, error);
}

static unsigned find_changes(const GpuCommand* before, const GpuCommand* command)
{
    unsigned changed = 0;
    if (before->pipeline != command->pipeline) // An API may forget its bindings along with it.
        changed |= GPU_CHANGED_PIPELINE | GPU_CHANGED_BUFFERS | GPU_CHANGED_BINDINGS |
                   GPU_CHANGED_UNIFORMS | GPU_CHANGED_STENCIL_LEVEL;
    if (before->stencil_level != command->stencil_level)
        changed |= GPU_CHANGED_STENCIL_LEVEL;
    if (memcmp(&before->viewport, &command->viewport, sizeof(GpuRect)) != 0)
        changed |= GPU_CHANGED_VIEWPORT;
    if (memcmp(&before->scissor, &command->scissor, sizeof(GpuRect)) != 0)
        changed |= GPU_CHANGED_SCISSOR;
    if (memcmp(before->sources, command->sources, sizeof command->sources) != 0 ||
        before->indices != command->indices)
        changed |= GPU_CHANGED_BUFFERS;
    if (before->first_binding != command->first_binding)
        changed |= GPU_CHANGED_BINDINGS;
    if (before->uniform_offset != command->uniform_offset)
        changed |= GPU_CHANGED_UNIFORMS;
    return changed;
}

static void play(const GpuBackend* backend, const GpuStream* stream)
{
    size_t next = 0;
    for (size_t i = 0; i < stream->passes.count; i++) {
        const GpuPass* pass = &stream->passes.items[i];
        const char* label = gpu_targets_first(&pass->targets)->label;
        bool grouped = *label && backend->group;
        if (grouped)
            backend->group(label);
        backend->pass_begin(pass);
        for (size_t draw = 0; draw < pass->draw_count; draw++) {
            const GpuCommand* command = &stream->commands.items[next++];
            backend->draw(stream, command,
                          draw ? find_changes(command - 1, command) : GPU_CHANGED_ALL);
        }
        backend->pass_end(pass);
        if (grouped)
            backend->group(NULL);
    }
}

void gpu_present(const GpuPresent* presents, size_t count)
{
    const GpuBackend* backend = gpu_device.backend;
    GpuStream* stream = &recorder.stream;
    if (recorder.settle)
        recorder.settle(true);

    Error error;
    bool begun = backend->begin(stream, &error);
    if (begun) {
        play(backend, stream);
        for (size_t i = 0; i < count && platform_has_display(); i++)
            backend->present(&presents[i], i == 0);
    }
    if (!backend->submit(stream->slot, &error) || !begun)
        log_error("render", "a frame was lost: %s", error.message);

    stream->passes.count = stream->commands.count = 0;
    stream->bindings.count = stream->uniforms.count = 0;
    stream->block_count = 0;
    stream->slot = (stream->slot + 1) % GPU_FRAME_SLOTS;
    recorder.submitted++;

    gpu_free_retired_buffers();
    gpu_free_retired_textures();
    gpu_free_retired_shaders();
    gpu_device.retired_bytes = 0;
}

void gpu_flush(void)
{
    gpu_present(NULL, 0);
}

void gpu_stream_free(void)
{
    for (size_t i = 0; i < GPU_FRAME_SLOTS * MOST_BLOCKS; i++) {
        GpuBlock* block = &recorder.blocks[i / MOST_BLOCKS][i % MOST_BLOCKS];
        if (block->staging)
            gpu_device.backend->block_free_staging(block);
        if (block->buffer.capacity)
            gpu_device.backend->buffer_destroy(&block->buffer);
    }
    array_free(&recorder.stream.passes);
    array_free(&recorder.stream.commands);
    array_free(&recorder.stream.bindings);
    array_free(&recorder.stream.uniforms);
    memset(&recorder, 0, sizeof recorder);
}
