// The batcher. Quads are written straight into the device's memory, and become one draw when
// something that they depend on changes.
#include "render/batch.h"

#include "base/log.h"
#include "natiny/render.h"
#include "render/target.h"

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

    uint8_t uniforms[NSL_MAX_BLOCKS * NSL_BLOCK_SIZE];
} batch;

// ---- Closing

_Static_assert(GPU_BLEND_NONE == NATINY_BLEND_NONE && GPU_BLEND_ADD == NATINY_BLEND_ADD &&
                   GPU_BLEND_PREMULTIPLIED == NATINY_BLEND_PREMULTIPLIED &&
                   GPU_BLEND_MULTIPLY == NATINY_BLEND_MULTIPLY,
               "blend modes pass between the two unchanged");

static GpuState state_in_2d(const NatinyMaterialState* state)
{
    static const GpuCull culls[] = {
        [NATINY_CULL_BACK] = GPU_CULL_BACK, [NATINY_CULL_FRONT] = GPU_CULL_FRONT};
    static const GpuDepth depths[] = {
        [NATINY_DEPTH_ON] = GPU_DEPTH_ON, [NATINY_DEPTH_TEST] = GPU_DEPTH_TEST};
    return (GpuState){(GpuBlend)state->blend, culls[state->cull], depths[state->depth]};
}

static void describe_material(GpuDraw* draw)
{
    const MaterialValues* values = &batch.material->values;
    const NslInterface* interface = values->interface;
    memcpy(batch.uniforms, values->data, interface->data_size);
    for (uint32_t i = 0; i < interface->uniform_count; i++)
        if (values->uniforms[i].constant != NATINY_CONSTANT_USER)
            constant_write(values->uniforms[i].constant, &batch.target,
                           batch.uniforms + interface->uniforms[i].offset);

    draw->shader = batch.material->shader->compiled;
    draw->state = state_in_2d(&batch.material->state);
}

static void describe_builtin(GpuDraw* draw)
{
    for (uint32_t slot = batch.texture_count; slot < NSL_MAX_SAMPLERS; slot++)
        batch.bindings[slot] = (GpuBinding){gpu_get_white(false), 0};
    constant_write(NATINY_CONSTANT_WORLDVIEWPROJ, &batch.target, batch.uniforms);

    draw->shader = builtin_get_batch_shader(batch.texture_count, batch.some_bare, batch.function);
    draw->reads_slot = true;
}

void batch_record(const Target* target, const GpuDraw* draw, const char* function)
{
    Error error;
    if (!draw->shader)
        return;
    if (!gpu_draw(&target->textures, draw, &error))
        log_error(function, "%s", error.message);
    else if (target->window)
        target->window->draws++;
}

void batch_close(void)
{
    if (!batch.first)
        return;

    GpuDraw draw = {
        .uniforms = batch.uniforms,
        .bindings = batch.bindings,
        .viewport = batch.target.viewport,
        .scissor = batch.target.scissor,
        .vertices = batch.first,
        .quad_count = (uint32_t)(batch_cursor.next - batch.first) / 4,
    };
    batch.first = NULL;
    batch_cursor.end = batch_cursor.next;
    if (draw.quad_count == 0)
        return;

    if (batch.material)
        describe_material(&draw);
    else
        describe_builtin(&draw);
    batch_record(&batch.target, &draw, batch.function);
}

static void settle(bool flushing)
{
    batch_close();
    if (flushing)
        batch_cursor.next = batch_cursor.end = batch.block_end = NULL;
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

static bool check_samplable(const GpuTexture* texture, const char* function)
{
    const GpuTargets* targets = &batch.target.textures;
    if (!texture->info.target)
        return true;
    if (texture->info.samples > 1)
        return log_error(function, "the depth of a multisampled surface cannot be sampled");

    bool is_target = texture == targets->depth;
    for (size_t slot = 0; slot < NSL_MAX_TARGETS; slot++)
        is_target |= texture == targets->colors[slot] || texture == targets->resolves[slot];
    return !is_target ||
           log_error(function,
                     "a surface cannot be sampled while it is being drawn into; unbind it first");
}

/// Only the samplers that the shader really reads are checked.
static bool bind_material_textures(GpuBinding binding, const char* function)
{
    const NslInterface* interface = batch.material->values.interface;
    GpuBinding wanted[NSL_MAX_SAMPLERS];
    material_get_bindings(batch.material, binding, wanted, function);
    for (uint32_t i = 0; i < interface->sampler_count; i++)
        batch.bindings[i] = (GpuBinding){gpu_get_white(interface->samplers[i].cube), 0};

    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        for (uint32_t i = 0; i < interface->stages[stage].sampler_count; i++) {
            uint8_t sampler = interface->stages[stage].samplers[i];
            if (!check_samplable(wanted[sampler].texture, function))
                return false;
            batch.bindings[sampler] = wanted[sampler];
        }
    }
    return true;
}

static bool open_batch(GpuBinding binding, uint32_t quads, const char* function)
{
    batch.material = material_find(stack_get_top()->material);
    bool needs_depth = batch.material && state_in_2d(&batch.material->state).depth != GPU_DEPTH_OFF;
    if (!target_resolve(&batch.target, needs_depth, function) || batch.target.scissor.width == 0 ||
        batch.target.scissor.height == 0)
        return false;
    if ((batch.material && !bind_material_textures(binding, function)) ||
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
        if (!check_samplable(binding.texture, function))
            return false;
        batch.bindings[batch.texture_count++] = binding;
    }
    batch_cursor.slot = (float)slot;
    return true;
}

bool batch_prepare(GpuBinding binding, uint32_t quads, const char* function)
{
    if (binding.texture && binding.texture->info.cube)
        return log_error(function, "a cube map can only be sampled by a material");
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
    const uint8_t bytes[4] = {gpu_unit_to_byte(r), gpu_unit_to_byte(g), gpu_unit_to_byte(b),
                              gpu_unit_to_byte(a)};
    memcpy(&batch_cursor.color, bytes, sizeof bytes);
}
