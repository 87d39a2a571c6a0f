// The batcher for meshes. Every mesh is drawn through its shader's instanced variant, even alone.
#include "render/instances.h"

#include "base/log.h"
#include "render/batch.h"
#include "render/draw.h"
#include "render/lights.h"
#include "render/poses.h"

static struct {
    GpuInstance* first; ///< Of those not yet recorded.
    GpuInstance* next;
    GpuInstance* block_end;

    bool open; ///< Whether the rest describes what is bound now.
    Piece piece;
    const char* function;
    Target target;
    GpuDraw draw;
    GpuBinding bindings[NSL_POSE_SAMPLERS + NSL_MAX_SAMPLERS];
    uint64_t light_changes;
    bool together; ///< False if each copy needs a draw of its own.
} run;

Piece piece_of_mesh(const Mesh* mesh, size_t index, const Material* material, bool mirrored)
{
    const MeshPart* part = &mesh->data.parts.items[index];
    GpuBinding texture = {part->texture ? part->texture->binding.texture : NULL, part->sampler};
    return (Piece){mesh, part, material ? material : material_find(part->material), texture,
                   mirrored};
}

Piece piece_of_model(const Model* model, const Mesh* mesh, size_t part, const Material* override)
{
    PartOverride own = part < model->override_count ? model->overrides[part] : (PartOverride){0};
    const Material* material = override ? override : material_find(own.material);
    Piece piece = piece_of_mesh(mesh, part, material ? material : material_find(model->material),
                                model_is_mirrored(model));
    const Texture* texture = pool_find(&texture_pool, own.texture);
    if (texture) {
        piece.texture.texture = texture->binding.texture;
        piece.texture.sampler |= texture->binding.sampler & GPU_SAMPLER_NEAREST;
    }
    const Rig* rig = model->rig;
    if (rig) {
        piece.skinned = rig->joint_count > 0;
        piece.deformation = rig->deformation;
    }
    return piece;
}

static GpuState get_state(const Piece* piece)
{
    const Material* material = piece->material;
    GpuState state = draw_get_state(material, true);
    state.mirrored = piece->mirrored;
    if (piece->part->double_sided && (!material || material->state.cull == NATINY_CULL_DEFAULT))
        state.cull = GPU_CULL_NONE;
    if (piece->see_through && !material)
        state.depth = GPU_DEPTH_TEST;
    return state;
}

bool instances_can_reorder(const Piece* piece, float alpha)
{
    GpuState state = get_state(piece);
    bool opaque = piece->material
                      ? piece->material->values.interface->opaque
                      : alpha * piece->part->color[3] >= 1 && !piece->mesh->translucent &&
                            (!piece->texture.texture || piece->part->alpha != MESH_ALPHA_BLEND);
    return state.depth == GPU_DEPTH_ON &&
           (state.blend == GPU_BLEND_NONE || (state.blend == GPU_BLEND_ALPHA && opaque));
}

// ---- Recording

/// `world` is what the uniforms hold; the variant multiplies each instance's own matrix onto it.
static void record(const Affine* world)
{
    const Piece* piece = &run.piece;
    GpuMeshes meshes = {
        .vertices = piece->mesh->vertex_buffer,
        .indices = piece->mesh->index_buffer,
        .primitive = piece->mesh->data.primitive,
        .first_index = piece->part->first_index,
        .index_count = piece->part->index_count,
        .instances = run.first,
        .instance_count = (uint32_t)(run.next - run.first),
    };
    run.first = run.next;
    run.draw.uniforms = piece->material ? draw_write_uniforms(piece->material, &run.target, world)
                                        : draw_write_builtin_uniforms(&run.target, world,
                                                                      piece->part->alpha_cutoff);
    draw_record(&run.target, &run.draw, NULL, &meshes, run.function);
}

void instances_close(void)
{
    if (run.next != run.first)
        record(&AFFINE_IDENTITY);
    run.open = false;
}

void instances_forget_block(void)
{
    run.first = run.next = run.block_end = NULL;
}

/// Taking a block may flush, which closes the run but changes nothing that it depends on.
static bool take_block(void)
{
    Error error;
    instances_close();
    GpuInstance* block = gpu_take_block(&error);
    if (!block)
        return log_error(run.function, "%s", error.message);
    run.first = run.next = block;
    run.block_end = block + GPU_BLOCK_BYTES / sizeof *block;
    run.open = true;
    return true;
}

/// `shown` is what the instance holds, which for a posed one is not its world matrix.
static inline void add(const Affine* shown, const Affine* world, const float color[4],
                       const float value[4])
{
    if (UNLIKELY(run.next == run.block_end) && !take_block())
        return;

    const float* tint = run.piece.part->color;
    GpuInstance instance = {
        .color = {color[0] * tint[0], color[1] * tint[1], color[2] * tint[2], color[3] * tint[3]},
        .value = {value[0], value[1], value[2], value[3]},
    };
    affine_store_rows(shown, instance.rows);
    *run.next++ = instance;
    if (UNLIKELY(!run.together))
        record(world);
}

void instances_add(const Affine* world, const float color[4], const float value[4])
{
    add(world, world, color, value);
}

void instances_add_model(const Model* model)
{
    const Rig* rig = model->rig;
    if (LIKELY(!rig))
        instances_add(&entity_get_world(model->node)->matrix, model->color, model->value);
    else
        add(&(Affine){.x.x = poses_find(rig)}, &rig->pose.world, model->color, model->value);
}

// ---- Opening

static bool same_piece(const Piece* a, const Piece* b)
{
    return a->part == b->part && a->material == b->material &&
           a->texture.texture == b->texture.texture && a->texture.sampler == b->texture.sampler &&
           a->mirrored == b->mirrored && a->see_through == b->see_through &&
           a->deformation == b->deformation && a->skinned == b->skinned;
}

/// The shader's own samplers, which a posed variant puts after two more.
static GpuBinding* const own_bindings = run.bindings + NSL_POSE_SAMPLERS;

static bool bind_textures(const Piece* piece, const char* function)
{
    if (piece->deformation) {
        run.bindings[0] = (GpuBinding){poses_get_texture(), GPU_SAMPLER_NEAREST};
        run.bindings[1] = (GpuBinding){piece->deformation->texture, GPU_SAMPLER_NEAREST};
    }
    if (piece->material)
        return draw_bind_textures(piece->material, &run.target, piece->texture, GPU_WRAP_REPEAT,
                                  own_bindings, function);
    own_bindings[0] =
        piece->texture.texture ? piece->texture : (GpuBinding){gpu_get_white(false), 0};
    return draw_check_texture(&run.target, own_bindings[0].texture, false, function);
}

/// A lit shader is told which samplers are white, so that it can leave them out. That costs a
/// variant for each combination, which other shaders are spared.
static uint32_t find_unset_samplers(const Material* material)
{
    const NslInterface* interface = material->values.interface;
    const NslBindings* read = &interface->stages[NSL_STAGE_FRAGMENT];
    uint32_t unset = 0;
    for (const uint8_t* i = read->samplers; i < read->samplers + read->sampler_count; i++)
        if (own_bindings[*i].texture == gpu_get_white(interface->samplers[*i].cube))
            unset |= 1U << *i;
    return unset;
}

static GpuShader* find_shader(const Piece* piece, const char* function)
{
    NslVariant variant = {.count = 1}; // A built-in shader's matrix is its first uniform.
    run.together = !piece->material || material_get_variant(piece->material, &variant);
    variant.sets_point_size = piece->mesh->data.primitive == GPU_POINTS;
    variant.output = lights_get_output(&run.target);
    if (piece->material && piece->material->values.lit) {
        variant.unset_samplers = find_unset_samplers(piece->material);
        variant.low_quality = lights_are_few();
    }
    if (piece->deformation) {
        variant.joint_sets = piece->skinned ? piece->deformation->layout.joint_sets : 0;
        variant.morphs = piece->deformation->layout.target_count > 0;
    }
    GpuShader* original = piece->material ? piece->material->shader->compiled
                                          : builtin_get_mesh_shader(piece->part->alpha, function);

    Error error;
    GpuShader* shader = original ? gpu_shader_get_variant(original, &variant, &error) : NULL;
    if (original && !shader)
        log_error(function, "%s", error.message);
    return shader;
}

bool instances_begin(const Piece* piece, const char* function)
{
    bool lit = piece->material && piece->material->values.lit;
    if (run.open && same_piece(piece, &run.piece) &&
        (!lit || run.light_changes == lights_count_changes()))
        return true;

    batch_close();
    GpuState state = get_state(piece);
    if (piece->part->index_count == 0 ||
        !draw_find_target(&run.target, piece->material, state.depth, function) ||
        !bind_textures(piece, function))
        return false;
    if (!run.target.camera)
        log_warning(function, "no camera is bound, so 3D is drawn flat; call natiny_camera_bind "
                              "after binding the target");

    run.piece = *piece;
    run.function = function;
    run.light_changes = lights_count_changes();
    run.draw = (GpuDraw){find_shader(piece, function), state,
                         .bindings = piece->deformation ? run.bindings : own_bindings};
    run.open = run.draw.shader != NULL;
    return run.open;
}
