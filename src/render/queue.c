// The queue of the lit scene. Solid parts go by mesh and material, so that like ones share a draw;
// the rest go from back to front.
#include "render/queue.h"

#include "base/log.h"
#include "base/sort.h"
#include "render/draw.h"
#include "render/instances.h"
#include "render/poses.h"

#include <string.h>

typedef struct {
    Volume volume;
    float margin;
    bool solid, casts;
    bool plain; ///< Whether its depth is that of its mesh, so that any shader would give the same.
    const Model* model;
    Piece piece;
} Entry;

static struct {
    ARRAY(Entry) entries;
    ARRAY(SortItem) order; ///< Of the entries. As many again after them are room for sorting.
} queue;

static uint64_t make_key(const Entry* entry)
{
    const Piece* piece = &entry->piece;
    uint64_t mesh = pool_index(&mesh_pool, piece->mesh->handle);
    uint64_t part = (uint64_t)(piece->part - piece->mesh->data.parts.items) & 0x3FFF;
    uint64_t material =
        piece->material ? pool_index(&material_pool, piece->material->handle) + 1 : 0;
    return ((mesh << 14 | part) << 25 | material) << 1 | piece->mirrored;
}

static Entry make_entry(const Model* model, Piece piece, Volume volume)
{
    const Material* material = piece.material;
    float margin = material ? material_get_margin(material) : 0;
    return (Entry){
        .volume = volume,
        .margin = margin,
        .solid = instances_can_reorder(&piece, model->color[3]),
        .casts = model->shadows && draw_get_state(material, true).depth == GPU_DEPTH_ON,
        .plain = material && !material->has_margin && margin == 0 &&
                 !material->values.interface->decides_depth &&
                 material->state.cull == NATINY_CULL_DEFAULT,
        .model = model,
        .piece = piece,
    };
}

static bool add_model(const Model* model, const Material* override, const char* function)
{
    const Mesh* mesh = pool_find(&mesh_pool, model->mesh);
    if (!model->visible || !mesh)
        return true;
    if (!array_reserve(&queue.entries, mesh->data.parts.count))
        return log_error(function, "out of memory");
    if (model->rig && !poses_add(model, mesh, function))
        return false;

    Volume volume = model_get_volume(model, &mesh->bounds);
    for (size_t part = 0; part < mesh->data.parts.count; part++)
        queue.entries.items[queue.entries.count++] =
            make_entry(model, piece_of_model(model, mesh, part, override), volume);
    return true;
}

/// Sorts the order by its keys. Room for that has been made.
static void sort_order(void)
{
    SortItem* items = queue.order.items;
    const SortItem* sorted = sort_items(items, items + queue.order.count, queue.order.count);
    if (sorted != items)
        memcpy(items, sorted, queue.order.count * sizeof *items);
}

void queue_gather(const char* function)
{
    size_t count;
    Model* const* models = model_list(&count);
    const Material* override = material_find(stack_get_top()->material);
    queue.entries.count = queue.order.count = 0;
    poses_begin();
    for (size_t i = 0; i < count; i++)
        if (!add_model(models[i], override, function))
            return;
    if (queue.entries.count == 0 || !poses_upload(function))
        return;
    if (!array_reserve(&queue.order, 2 * queue.entries.count)) {
        log_error(function, "out of memory");
        return;
    }

    for (Entry* entry = queue.entries.items; queue.order.count < queue.entries.count; entry++)
        queue.order.items[queue.order.count++] = (SortItem){make_key(entry), entry};
    sort_order();
}

float queue_reach_casters(Vec3 direction)
{
    float reach = -INFINITY;
    for (size_t i = 0; i < queue.order.count; i++) {
        const Entry* entry = &queue.entries.items[i];
        float own = vec3_dot(entry->volume.center, direction) +
                    vec3_dot(entry->volume.extent, vec3_abs(direction)) +
                    (isfinite(entry->margin) ? entry->margin : 0);
        if (entry->casts && own > reach)
            reach = own;
    }
    return reach;
}

static void draw_entry(const Entry* entry, const Piece* piece, const char* function)
{
    if (instances_begin(piece, function))
        instances_add_model(entry->model);
}

void queue_draw_casters(const char* function)
{
    const View* view = &stack_get_top()->camera;
    for (size_t i = 0; i < queue.order.count; i++) {
        const Entry* entry = queue.order.items[i].item;
        if (!entry->casts || !view_sees(view, entry->volume, entry->margin))
            continue;
        Piece piece = entry->piece;
        if (entry->plain) { // The built-in shader lets all of a mesh's materials share one draw.
            piece.material = NULL;
            piece.texture = (GpuBinding){0};
        }
        draw_entry(entry, &piece, function);
    }
}

void queue_draw_solid(const char* function)
{
    const View* view = &stack_get_top()->camera;
    for (size_t i = 0; i < queue.order.count; i++) {
        const Entry* entry = queue.order.items[i].item;
        if (entry->solid && view_sees(view, entry->volume, entry->margin))
            draw_entry(entry, &entry->piece, function);
    }
}

/// This is the queue's last use, so the order is made anew.
void queue_draw_transparent(const char* function)
{
    const View* view = &stack_get_top()->camera;
    size_t count = queue.order.count;
    queue.order.count = 0;
    for (size_t i = 0; i < count; i++) {
        Entry* entry = &queue.entries.items[i];
        if (!entry->solid && view_sees(view, entry->volume, entry->margin))
            queue.order.items[queue.order.count++] = (SortItem){
                sort_key_from_float(-view_rank_distance(view, entry->volume.center)), entry};
    }
    if (queue.order.count)
        sort_order();
    for (size_t i = 0; i < queue.order.count; i++) {
        const Entry* entry = queue.order.items[i].item;
        draw_entry(entry, &entry->piece, function);
    }
    queue.order.count = 0;
}

void queue_free(void)
{
    array_free(&queue.entries);
    array_free(&queue.order);
}
