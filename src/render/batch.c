// The batcher. Quads are written straight into the device's memory, and become one draw when
// something that they depend on changes.
#include "render/batch.h"

#include "base/log.h"
#include "natiny/render.h"
#include "render/draw.h"
#include "render/instances.h"

#include <string.h>

enum { TEXTURES_BESIDE_LARGE = 2 }; ///< See batch_reserve_area.

BatchCursor batch_cursor = {
    .color = UINT32_MAX, .transform = {{1, 0}, {0, 1}}, .area_scale = 1, .pixels = 1};
uint32_t batch_breaks[BATCH_BREAK_COUNT];

static struct {
    GpuVertex* block_end;
    GpuValue* values_end; ///< Of a second block with a value for each vertex; NULL until needed.
    GpuValue value;

    // The open batch, which runs from `first` to the cursor.
    GpuVertex* first;     ///< NULL if there is none.
    const char* function; ///< The call that opened it.
    Target target;
    const Material* material; ///< NULL for the built-in one.
    /// For the built-in material, the textures so far. For another, one for each of its samplers.
    GpuBinding bindings[NSL_MAX_SAMPLERS];
    uint32_t texture_count;
    uint32_t most_textures;
    bool shrunk;       ///< Whether any quad may need mipmaps.
    uint32_t features; ///< The BATCH_FEATURE_* bits that its quads need of the built-in shader.
    /// If the material reads values, the first vertex that has not been given one; otherwise NULL.
    GpuVertex* unvalued;
} batch;

static GpuValue* value_of(const GpuVertex* vertex)
{
    return batch.values_end - (batch.block_end - vertex);
}

/// Values are filled in for a run of vertices at once, so those who write vertices need not know.
static void fill_values(void)
{
    if (!batch.unvalued)
        return;
    GpuValue* end = value_of(batch_cursor.next);
    for (GpuValue* value = value_of(batch.unvalued); value < end; value++)
        *value = batch.value;
    batch.unvalued = batch_cursor.next;
}

// ---- Closing

static GpuDraw describe_builtin(void)
{
    for (uint32_t slot = batch.texture_count; slot < NSL_MAX_SAMPLERS; slot++)
        batch.bindings[slot] = (GpuBinding){gpu_get_white(false), 0};
    for (uint32_t slot = 0; slot < NSL_MAX_SAMPLERS && !batch.shrunk; slot++)
        batch.bindings[slot].sampler = gpu_sampler_with_levels(batch.bindings[slot].sampler, 1);
    GpuShader* shader =
        builtin_get_batch_shader(batch.texture_count, batch.features, batch.function);
    return (GpuDraw){.shader = shader,
                     .uniforms = draw_write_builtin_uniforms(&batch.target, NULL, 0)};
}

static void close_quads(BatchBreak reason)
{
    bool valued = batch.unvalued || batch.features & BATCH_FEATURE_CLAMPED;
    GpuQuads quads = {batch.first, (uint32_t)(batch_cursor.next - batch.first) / 4, !batch.material,
                      valued ? value_of(batch.first) : NULL};
    fill_values();
    batch.first = batch.unvalued = NULL;
    batch_cursor.end = batch_cursor.next;
    if (quads.count == 0)
        return;

    batch_breaks[reason]++;
    const Material* material = batch.material;
    GpuDraw draw = material ? (GpuDraw){material->shader->compiled, draw_get_state(material, false),
                                        draw_write_uniforms(material, &batch.target, NULL)}
                            : describe_builtin();
    draw.bindings = batch.bindings;
    draw_record(&batch.target, &draw, &quads, NULL, batch.function);
}

void batch_break(BatchBreak reason)
{
    if (batch.first)
        close_quads(reason);
    instances_close();
}

void batch_close(void)
{
    batch_break(BATCH_BREAK_OTHER);
}

static void settle(bool flushing)
{
    batch_break(BATCH_BREAK_CHANGE);
    if (flushing) {
        batch.values_end = NULL;
        batch_cursor.next = batch_cursor.end = batch.block_end = NULL;
        instances_forget_block();
    }
}

// ---- Opening

static bool has_room(uint32_t quads)
{
    return batch.block_end && (size_t)(batch.block_end - batch_cursor.next) >= (size_t)quads * 4;
}

/// Makes sure that the block has room for `quads`. If it has not, the open batch ends.
static bool make_room(uint32_t quads, const char* function)
{
    if (has_room(quads))
        return true;

    batch_break(BATCH_BREAK_FULL);
    Error error;
    GpuVertex* block = gpu_take_block(&error);
    if (!block)
        return log_error(function, "%s", error.message);
    batch_cursor.next = batch_cursor.end = block;
    batch.block_end = block + (size_t)GPU_BLOCK_QUADS * 4;
    batch.values_end = NULL;
    return true;
}

/// Like make_room, for quads that also have values.
static bool make_valued_room(uint32_t quads, const char* function)
{
    if (!make_room(quads, function))
        return false;
    if (batch.values_end)
        return true;

    Error error;
    GpuValue* values = gpu_take_block(&error);
    if (!values)
        return log_error(function, "%s", error.message);
    if (!make_room(quads, function)) // Taking a block may have flushed the one for vertices.
        return false;
    batch.values_end = values + (size_t)GPU_BLOCK_QUADS * 4;
    return true;
}

static bool reads_values(const Material* material)
{
    return material && material->values.interface->attributes & 1U << NSL_ATTRIBUTE_INSTANCE_VALUE;
}

GpuVertex* batch_take_quad(const char* function)
{
    batch_close();
    if (!make_room(1, function))
        return NULL;
    batch_cursor.end = batch_cursor.next += 4;
    return batch_cursor.next - 4;
}

static bool open_batch(GpuBinding binding, uint32_t quads, const char* function)
{
    batch.material = material_find(stack_get_top()->material);
    bool valued = reads_values(batch.material);
    GpuDepth depth = draw_get_state(batch.material, false).depth;
    if (!draw_find_target(&batch.target, batch.material, depth, function))
        return false;
    if ((batch.material && !draw_bind_textures(batch.material, &batch.target, binding,
                                               GPU_WRAP_CLAMP, batch.bindings, function)) ||
        !(valued ? make_valued_room : make_room)(quads, function))
        return false;

    batch.first = batch_cursor.next;
    batch.unvalued = valued ? batch.first : NULL;
    batch.function = function;
    batch.texture_count = 0;
    batch.shrunk = false;
    batch.most_textures = NSL_MAX_SAMPLERS;
    batch.features = batch.target.stencil > GPU_STENCIL_TEST ? BATCH_FEATURE_CUTOUT : 0;
    if (valued) // A material has no use for a slot, so that is where its normal goes.
        memcpy(&batch_cursor.slot, (uint8_t[]){0, 0, 255, 0}, sizeof batch_cursor.slot);
    batch_cursor.end = batch.block_end;
    return true;
}

static bool same_binding(GpuBinding a, GpuBinding b)
{
    return a.texture == b.texture && (a.sampler | BATCH_UNSHRUNK) == (b.sampler | BATCH_UNSHRUNK);
}

/// Returns the built-in material's slot for a texture, which is `texture_count` if it has none yet.
static uint32_t find_slot(GpuBinding binding)
{
    uint32_t slot = 0;
    while (slot < batch.texture_count && !same_binding(batch.bindings[slot], binding))
        slot++;
    return slot;
}

static bool has_slot_for(GpuBinding binding)
{
    if (batch.material)
        return !material_reads_draw_texture(batch.material) ||
               same_binding(binding, batch_cursor.binding);
    return batch.texture_count < batch.most_textures || !binding.texture ||
           find_slot(binding) < batch.most_textures;
}

/// Points the cursor at a slot of the built-in material.
static bool choose_slot(GpuBinding binding, const char* function)
{
    if (!binding.texture) {
        batch.features |= BATCH_FEATURE_BARE;
        batch_cursor.slot = -1;
        return true;
    }
    uint32_t slot = find_slot(binding);
    if (slot == batch.texture_count) {
        if (!draw_check_texture(&batch.target, binding.texture, false, function))
            return false;
        batch.bindings[batch.texture_count++] = binding;
    }
    batch_cursor.slot = (float)slot;
    return true;
}

bool batch_prepare(GpuBinding hinted, uint32_t quads, const char* function)
{
    GpuBinding binding = {hinted.texture, hinted.sampler & ~(GpuSampler)BATCH_UNSHRUNK};
    if (!batch.first || !has_room(quads) || !has_slot_for(binding)) {
        bool beside_large = !batch.material && batch.most_textures == TEXTURES_BESIDE_LARGE;
        batch_break(!has_room(quads) ? BATCH_BREAK_FULL
                    : beside_large   ? BATCH_BREAK_LARGE
                                     : BATCH_BREAK_TEXTURES);
        if (!open_batch(binding, quads, function))
            return false;
    }
    if (!batch.material && !choose_slot(binding, function)) {
        batch_close(); // The cursor may not describe this batch.
        return false;
    }
    batch.shrunk |=
        !(hinted.sampler & BATCH_UNSHRUNK) && binding.texture && binding.texture->info.levels > 1;
    batch_cursor.binding = hinted;
    return true;
}

GpuVertex* batch_reserve_large(GpuBinding binding, uint32_t quads, const char* function)
{
    if (!gpu_get_limits()->software)
        return batch_reserve(binding, quads, function);
    if (batch.texture_count > TEXTURES_BESIDE_LARGE)
        batch_break(BATCH_BREAK_LARGE);
    batch.most_textures = TEXTURES_BESIDE_LARGE; // For the open batch to turn away a third,
    GpuVertex* vertices = batch_reserve(binding, quads, function);
    batch.most_textures = TEXTURES_BESIDE_LARGE; // and for the one that may have replaced it.
    return vertices;
}

GpuVertex* batch_reserve_clamped(GpuBinding binding, float area, GpuValue** limits,
                                 const char* function)
{
    if (UNLIKELY(!batch.first || !batch.values_end || !has_room(1)) &&
        !(batch_prepare(binding, 1, function) && make_valued_room(1, function)))
        return NULL;
    GpuVertex* quad = batch_reserve_area(binding, 1, area, function);
    if (!quad)
        return NULL;

    batch.features |= BATCH_FEATURE_CLAMPED;
    *limits = value_of(quad);
    return quad;
}

// ---- The rest

void batch_note_shaded(void)
{
    batch.features |= BATCH_FEATURE_SHADED;
}

void batch_set_value(GpuValue value)
{
    fill_values();
    batch.value = value;
}

GpuValue batch_get_value(void)
{
    return batch.value;
}

float batch_get_zoom(void)
{
    return transform_get_stretch(&batch_cursor.transform).most;
}

void batch_report_not_finite(const char* function)
{
    log_error(function, "an argument is NaN, infinite or too large");
}

void batch_start(void)
{
    gpu_set_gatherer(settle);
    batch_cursor.color = UINT32_MAX;
}

void batch_stop(void)
{
    stack_reset();
    builtin_release_all();
    figure_free();
}

void natiny_render_set_color(float r, float g, float b, float a)
{
    if (!batch_check_finite(r + g + b + a, __func__))
        return;
    const uint8_t bytes[4] = {unit_to_byte(r), unit_to_byte(g), unit_to_byte(b), unit_to_byte(a)};
    memcpy(&batch_cursor.color, bytes, sizeof bytes);
}

void natiny_render_get_color(float* r, float* g, float* b, float* a)
{
    uint8_t bytes[4];
    memcpy(bytes, &batch_cursor.color, sizeof bytes);
    float* channels[] = {r, g, b, a};
    for (size_t i = 0; i < 4; i++)
        if (channels[i])
            *channels[i] = (float)bytes[i] / 255;
}

void natiny_render_set_value(float x, float y, float z, float w)
{
    if (batch_check_finite(x + y + z + w, __func__))
        batch_set_value((GpuValue){x, y, z, w});
}
