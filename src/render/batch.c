// The batcher. Quads are written straight into the device's memory, and become one draw when
// something that they depend on changes.
#include "render/batch.h"

#include "base/log.h"
#include "natiny/render.h"
#include "render/draw.h"
#include "render/instances.h"

#include <string.h>

enum { TEXTURES_BESIDE_LARGE = 2 }; ///< See batch_reserve_area.

BatchCursor batch_cursor = {.color = UINT32_MAX};

static struct {
    GpuVertex* block_end;

    // The open batch, which runs from `first` to the cursor.
    GpuVertex* first;     ///< NULL if there is none.
    const char* function; ///< The call that opened it.
    Target target;
    const Material* material; ///< NULL for the built-in one.
    /// For the built-in material, the textures so far. For another, one for each of its samplers.
    GpuBinding bindings[NSL_MAX_SAMPLERS];
    uint32_t texture_count;
    uint32_t most_textures;
    bool some_bare; ///< Whether any quad has no texture.
} batch;

// ---- Closing

static GpuDraw describe_builtin(void)
{
    for (uint32_t slot = batch.texture_count; slot < NSL_MAX_SAMPLERS; slot++)
        batch.bindings[slot] = (GpuBinding){gpu_get_white(false), 0};
    GpuShader* shader =
        builtin_get_batch_shader(batch.texture_count, batch.some_bare, batch.function);
    return (GpuDraw){.shader = shader,
                     .uniforms = draw_write_builtin_uniforms(&batch.target, NULL, 0)};
}

static void close_quads(void)
{
    GpuQuads quads = {batch.first, (uint32_t)(batch_cursor.next - batch.first) / 4,
                      !batch.material};
    batch.first = NULL;
    batch_cursor.end = batch_cursor.next;
    if (quads.count == 0)
        return;

    const Material* material = batch.material;
    GpuDraw draw = material ? (GpuDraw){material->shader->compiled, draw_get_state(material, false),
                                        draw_write_uniforms(material, &batch.target, NULL)}
                            : describe_builtin();
    draw.bindings = batch.bindings;
    draw_record(&batch.target, &draw, &quads, NULL, batch.function);
}

void batch_close(void)
{
    if (batch.first)
        close_quads();
    instances_close();
}

static void settle(bool flushing)
{
    batch_close();
    if (flushing) {
        batch_cursor.next = batch_cursor.end = batch.block_end = NULL;
        instances_forget_block();
    }
}

// ---- Opening

/// Makes sure that the block has room for `quads`. If it has not, the open batch ends.
static bool make_room(uint32_t quads, const char* function)
{
    if (batch.block_end && (size_t)(batch.block_end - batch_cursor.next) >= (size_t)quads * 4)
        return true;

    batch_close();
    Error error;
    GpuVertex* block = gpu_take_block(&error);
    if (!block)
        return log_error(function, "%s", error.message);
    batch_cursor.next = batch_cursor.end = block;
    batch.block_end = block + (size_t)GPU_BLOCK_QUADS * 4;
    return true;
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
    bool needs_depth =
        batch.material && draw_get_state(batch.material, false).depth != GPU_DEPTH_OFF;
    if (!draw_find_target(&batch.target, needs_depth, function))
        return false;
    if ((batch.material && !draw_bind_textures(batch.material, &batch.target, binding,
                                               GPU_WRAP_CLAMP, batch.bindings, function)) ||
        !make_room(quads, function))
        return false;

    batch.first = batch_cursor.next;
    batch.function = function;
    batch.texture_count = 0;
    batch.most_textures = NSL_MAX_SAMPLERS;
    batch.some_bare = false;
    batch_cursor.end = batch.block_end;
    return true;
}

static bool same_binding(GpuBinding a, GpuBinding b)
{
    return a.texture == b.texture && a.sampler == b.sampler;
}

/// Returns the built-in material's slot for a texture, which is `texture_count` if it has none yet.
static uint32_t find_slot(GpuBinding binding)
{
    uint32_t slot = 0;
    while (slot < batch.texture_count && !same_binding(batch.bindings[slot], binding))
        slot++;
    return slot;
}

static bool can_join(GpuBinding binding, uint32_t quads)
{
    if (!batch.first || (size_t)(batch.block_end - batch_cursor.next) < (size_t)quads * 4)
        return false;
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
        batch.some_bare = true;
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

bool batch_prepare(GpuBinding binding, uint32_t quads, const char* function)
{
    if (!can_join(binding, quads)) {
        batch_close();
        if (!open_batch(binding, quads, function))
            return false;
    }
    if (!batch.material && !choose_slot(binding, function)) {
        batch_close(); // The cursor may not describe this batch.
        return false;
    }
    batch_cursor.binding = binding;
    return true;
}

GpuVertex* batch_reserve_large(GpuBinding binding, uint32_t quads, const char* function)
{
    if (batch.texture_count > TEXTURES_BESIDE_LARGE)
        batch_close();
    batch.most_textures = TEXTURES_BESIDE_LARGE; // For the open batch to turn away a third,
    GpuVertex* vertices = batch_reserve(binding, quads, function);
    batch.most_textures = TEXTURES_BESIDE_LARGE; // and for the one that may have replaced it.
    return vertices;
}

// ---- The rest

float batch_get_scale(void)
{
    return target_get_scale();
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
}

void natiny_render_set_color(float r, float g, float b, float a)
{
    if (!batch_check_finite(r + g + b + a, __func__))
        return;
    const uint8_t bytes[4] = {unit_to_byte(r), unit_to_byte(g), unit_to_byte(b), unit_to_byte(a)};
    memcpy(&batch_cursor.color, bytes, sizeof bytes);
}
