// Tagged passes: choosing models, culling and sorting them, and drawing like ones together.
#include "natiny/scene.h"

#include "base/hooks.h"
#include "base/log.h"
#include "base/sort.h"
#include "render/draw.h"
#include "render/instances.h"
#include "render/poses.h"

#include <string.h>

enum { MOST_TAGS = 8 };

typedef struct {
    const char* const* tags;
    uint32_t tag_count;
    uint32_t sort;
    const View* camera; ///< NULL if none is bound.
    Material* override; ///< The bound material, or NULL.
    bool builtin_selected;
    const char* function;
} Pass;

static struct {
    uint64_t number;
    ARRAY(SortItem) items; ///< Each is of a Model. As many again after them are room for sorting.
} passes;

// ---- Drawing

/// Draws models that differ only in their place, colour and value, one part after another.
static void draw_alike(const SortItem* items, size_t count, const Material* override,
                       const char* function)
{
    const Model* first = items[0].item;
    const Mesh* mesh = pool_find(&mesh_pool, first->mesh);
    for (size_t part = 0; mesh && part < mesh->data.parts.count; part++) {
        Piece piece = piece_of_model(first, mesh, part, override);
        if (!instances_begin(&piece, function))
            continue;
        for (size_t i = 0; i < count; i++)
            instances_add_model(items[i].item);
    }
}

/// Models of one mesh can differ in whether they have a rig, and in whether that has a skin.
static int kind_of_rig(const Model* model)
{
    return model->rig ? 1 + (model->rig->joint_count > 0) : 0;
}

static bool is_alike(const Model* a, const Model* b)
{
    return a->mesh == b->mesh && a->material == b->material && kind_of_rig(a) == kind_of_rig(b) &&
           a->override_count == b->override_count &&
           (a->override_count == 0 ||
            memcmp(a->overrides, b->overrides, a->override_count * sizeof *a->overrides) == 0);
}

/// Whether drawing a model's parts among other models' parts leaves the picture as it is.
static bool can_interleave(const Model* model, const Mesh* mesh, const Material* override)
{
    for (size_t part = 0; part < mesh->data.parts.count; part++) {
        Piece piece = piece_of_model(model, mesh, part, override);
        if (!instances_can_reorder(&piece, model->color[3]))
            return false;
    }
    return true;
}

/// Returns how many of the items, from the first on, can be drawn together.
static size_t count_alike(const SortItem* items, size_t count, const Pass* pass)
{
    const Material* override = pass->override;
    const Model* first = items[0].item;
    const Mesh* mesh = pool_find(&mesh_pool, first->mesh);
    bool one_part = mesh->data.parts.count == 1;
    if (!one_part && !can_interleave(first, mesh, override))
        return 1;

    size_t alike = 1;
    if (one_part && !first->override_count && !first->rig && pass->sort == NATINY_SORT_MATERIAL) {
        while (alike < count && items[alike].key == items[0].key) // The key says it all.
            alike++;
        return alike;
    }

    bool mirrored = model_is_mirrored(first);
    for (; alike < count; alike++) {
        const Model* model = items[alike].item;
        if (!is_alike(first, model) || model_is_mirrored(model) != mirrored ||
            (!one_part && model->color[3] < first->color[3] &&
             !can_interleave(model, mesh, override)))
            break;
    }
    return alike;
}

// ---- Choosing

static const Material* survey(Material* material, const Pass* pass)
{
    if (material && material->pass.number != passes.number) {
        material->pass.number = passes.number;
        material->pass.margin = material_get_margin(material);
        material->pass.selected = true;
        for (uint32_t i = 0; i < pass->tag_count; i++)
            material->pass.selected &= material_has_tag(material, pass->tags[i]);
    }
    return material;
}

static float find_margin(const Model* model, const Material* material, const Pass* pass)
{
    if (pass->override)
        return survey(pass->override, pass)->pass.margin;

    float margin = material ? material->pass.margin : 0;
    for (uint32_t part = 0; part < model->override_count; part++) {
        const Material* own = survey(material_find(model->overrides[part].material), pass);
        margin = own ? MAX(margin, own->pass.margin) : margin;
    }
    return margin;
}

static uint64_t make_key(const Model* model, bool has_material, Vec3 center, const Pass* pass)
{
    if (pass->sort == NATINY_SORT_MATERIAL) {
        uint64_t material = has_material ? pool_index(&material_pool, model->material) + 1 : 0;
        uint64_t mesh = pool_index(&mesh_pool, model->mesh);
        return (material << HANDLE_SLOT_BITS | mesh) << 2 |
               (model->override_count || model->rig ? 2 : 0) | model_is_mirrored(model);
    }
    if (pass->sort == NATINY_SORT_NONE || !pass->camera)
        return 0;

    float distance = view_rank_distance(pass->camera, center);
    return sort_key_from_float(pass->sort == NATINY_SORT_BACK_TO_FRONT ? -distance : distance);
}

static void choose(Model* const* models, size_t count, const Pass* pass)
{
    for (size_t i = 0; i < count; i++) {
        Model* model = models[i];
        const Material* material = survey(material_find(model->material), pass);
        const Mesh* mesh = pool_find(&mesh_pool, model->mesh);
        if (!model->visible || !mesh ||
            !(material ? material->pass.selected : pass->builtin_selected))
            continue;

        if (model->rig && !poses_add(model, mesh, pass->function))
            continue;

        Volume volume = model_get_volume(model, &mesh->bounds);
        if (!pass->camera || view_sees(pass->camera, volume, find_margin(model, material, pass)))
            passes.items.items[passes.items.count++] =
                (SortItem){make_key(model, material != NULL, volume.center, pass), model};
        else if (model->rig)
            poses_drop(model->rig);
    }
}

static void shut_down(void)
{
    array_free(&passes.items);
}

static bool check_request(const Pass* pass)
{
    if (pass->sort > NATINY_SORT_FRONT_TO_BACK)
        return log_error(pass->function, "%u is not a NATINY_SORT_* constant", pass->sort);
    if (pass->tag_count > MOST_TAGS)
        return log_error(pass->function, "%u tags were given; the most is %d", pass->tag_count,
                         MOST_TAGS);
    for (uint32_t i = 0; i < pass->tag_count; i++)
        if (!pass->tags || !pass->tags[i])
            return log_error(pass->function, "a tag is NULL");
    return pass->tag_count > 0;
}

static void run_pass(Pass pass)
{
    const Level* level = stack_get_bound(pass.function);
    if (!level || !check_request(&pass))
        return;
    pass.camera = level->has_camera ? &level->camera : NULL;
    pass.override = material_find(level->material);
    pass.builtin_selected = true;
    for (uint32_t i = 0; i < pass.tag_count; i++)
        pass.builtin_selected &= strcmp(pass.tags[i], "model") == 0;

    size_t count;
    Model* const* models = model_list(&count);
    hooks_set(HOOK_PASSES, (Hooks){.shutdown = shut_down});
    passes.number++;
    passes.items.count = 0;
    if (!array_reserve(&passes.items, 2 * count)) {
        log_error(pass.function, "out of memory");
        return;
    }
    poses_begin();
    choose(models, count, &pass);
    count = passes.items.count;
    if (count == 0 || !poses_upload(pass.function))
        return;

    const SortItem* items = sort_items(passes.items.items, passes.items.items + count, count);
    for (size_t done = 0, alike; done < count; done += alike) {
        alike = count_alike(items + done, count - done, &pass);
        draw_alike(items + done, alike, pass.override, pass.function);
    }
}

void natiny_render_tag(const char* tag, uint32_t sort)
{
    run_pass((Pass){&tag, 1, sort, .function = __func__});
}

void natiny_render_tags(const char* const* tags, uint32_t count, uint32_t sort)
{
    run_pass((Pass){tags, count, sort, .function = __func__});
}

void natiny_render_model(NatinyModel handle)
{
    Model* model = model_get(handle, __func__);
    const Mesh* mesh = model && model->visible ? pool_find(&mesh_pool, model->mesh) : NULL;
    poses_begin();
    if (mesh && (!model->rig || (poses_add(model, mesh, __func__) && poses_upload(__func__))))
        draw_alike(&(SortItem){0, model}, 1, material_find(stack_get_top()->material), __func__);
}
