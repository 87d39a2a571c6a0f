// Flattens a scene, or one mesh, into an array of vertices in parts.
#include "gltf/deform.h"
#include "gltf/pose.h"

/// A node that the scene shows, in a list of those that share its mesh.
typedef struct Copy {
    struct Copy* next;
    uint32_t node;
    bool shown;
} Copy;

/// A primitive that the scene shows, in a list of those that share its material.
typedef struct Piece {
    struct Piece* next;
    const GltfPrimitive* primitive;
    uint32_t mesh;
} Piece;

/// The vertices that a primitive uses, and its indices into them.
typedef struct {
    uint32_t* sources;
    uint32_t* indices;
    uint32_t count;
    uint32_t* places; ///< Zeros between uses; then each source vertex's place in `sources`, plus 1.
} Selection;

typedef struct {
    GltfTask task;
    const GltfModel* model;
    GltfBaked* baked;
    GltfPose pose;
    Copy* copies;         ///< One for each node.
    Copy** first_copies;  ///< For each mesh.
    Piece** first_pieces; ///< For each material.
    Selection selection;
} Baker;

// ---- Planning

static void find_copies(Baker* baker, const GltfScene* scene)
{
    const GltfModel* model = baker->model;
    Copy* copies = baker->copies;
    for (uint32_t i = 0; i < scene->root_count; i++)
        copies[scene->roots[i]].shown = true;
    for (uint32_t i = 0; i < model->node_count; i++) {
        uint32_t node = model->node_order[i];
        uint32_t parent = model->nodes[node].parent;
        copies[node].shown |= parent != GLTF_NONE && copies[parent].shown;
    }
    for (uint32_t node = model->node_count; node-- > 0;) {
        uint32_t mesh = model->nodes[node].mesh;
        if (copies[node].shown && mesh != GLTF_NONE) {
            copies[node].node = node;
            copies[node].next = baker->first_copies[mesh];
            baker->first_copies[mesh] = &copies[node];
        }
    }
}

/// Looks at meshes from `first` to before `end`, or only those that have copies if any can.
static bool choose_shape(Baker* baker, uint32_t first, uint32_t end)
{
    bool shown[GLTF_TRIANGLES + 1] = {false};
    for (uint32_t i = first; i < end; i++) {
        const GltfMesh* mesh = &baker->model->meshes[i];
        bool used = !baker->first_copies || baker->first_copies[i];
        for (uint32_t j = 0; used && j < mesh->primitive_count; j++) {
            shown[mesh->primitives[j].shape] = true;
            baker->baked->shape = MAX(baker->baked->shape, mesh->primitives[j].shape);
        }
    }
    int kinds = shown[GLTF_POINTS] + shown[GLTF_LINES] + shown[GLTF_TRIANGLES];
    if (kinds > 1)
        task_warn(&baker->task, "a mesh has one kind of shape, so only the %s are kept",
                  shown[GLTF_TRIANGLES] ? "triangles" : "lines");
    return kinds > 0;
}

static bool reserve_selection(Baker* baker, uint32_t vertices, uint32_t indices)
{
    GltfTask* task = &baker->task;
    baker->selection.sources = task_alloc(task, indices, sizeof(uint32_t));
    baker->selection.indices = task_alloc(task, indices, sizeof(uint32_t));
    baker->selection.places = task_alloc(task, vertices, sizeof(uint32_t));
    return !task->failed;
}

/// Lists the pieces, and makes room to select from the largest.
static bool find_pieces(Baker* baker)
{
    GltfTask* task = &baker->task;
    uint32_t most_vertices = 0;
    uint32_t most_indices = 0;
    for (uint32_t i = baker->model->mesh_count; i-- > 0;) {
        const GltfMesh* mesh = &baker->model->meshes[i];
        Piece* pieces =
            baker->first_copies[i] ? task_alloc(task, mesh->primitive_count, sizeof *pieces) : NULL;
        for (uint32_t j = mesh->primitive_count; pieces && j-- > 0;) {
            const GltfPrimitive* primitive = &mesh->primitives[j];
            if (primitive->shape != baker->baked->shape)
                continue;
            pieces[j] = (Piece){baker->first_pieces[primitive->material], primitive, i};
            baker->first_pieces[primitive->material] = &pieces[j];
            most_vertices = MAX(most_vertices, primitive->vertex_count);
            most_indices = MAX(most_indices, primitive->index_count);
        }
    }
    return reserve_selection(baker, most_vertices, most_indices);
}

/// Triangles with no normals are flat, so they cannot share vertices.
static void select_vertices(Selection* selection, const GltfPrimitive* primitive)
{
    bool flat = primitive->shape == GLTF_TRIANGLES && !primitive->normals;
    selection->count = 0;
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        uint32_t source = primitive->indices[i];
        if (flat || !selection->places[source]) {
            selection->sources[selection->count++] = source;
            selection->places[source] = selection->count;
        }
        selection->indices[i] = selection->places[source] - 1;
    }
    for (uint32_t i = 0; i < selection->count; i++)
        selection->places[selection->sources[i]] = 0;
}

/// Makes room for everything before any of it is made, so that too much is refused at once.
static bool reserve(Baker* baker)
{
    GltfTask* task = &baker->task;
    size_t vertex_count = 0;
    size_t index_count = 0;
    for (uint32_t material = 0; material < baker->model->material_count; material++) {
        for (const Piece* piece = baker->first_pieces[material]; piece; piece = piece->next) {
            const GltfPrimitive* primitive = piece->primitive;
            uint64_t morphing = baker->model->meshes[piece->mesh].target_count;
            select_vertices(&baker->selection, primitive);
            for (const Copy* copy = baker->first_copies[piece->mesh]; copy; copy = copy->next) {
                uint64_t times = baker->model->nodes[copy->node].instance_count;
                if (!task_spend(task, times * baker->selection.count,
                                sizeof(GltfVertex) + morphing) ||
                    !task_spend(task, times * primitive->index_count, sizeof(uint32_t)))
                    return false;
                vertex_count += times * baker->selection.count;
                index_count += times * primitive->index_count;
            }
        }
    }
    GltfBaked* baked = baker->baked;
    return (array_reserve(&baked->vertices, vertex_count) &&
            array_reserve(&baked->indices, index_count)) ||
           task_out_of_memory(task);
}

// ---- Building

static bool is_zero(Vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/// Turns a mirrored triangle back to face outwards, and lends its normal to corners with none.
static void finish_triangle(GltfVertex* vertices, uint32_t corners[3], bool mirrored)
{
    if (mirrored) {
        uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
    GltfVertex* at[3] = {&vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]]};
    if (!is_zero(at[0]->normal) && !is_zero(at[1]->normal) && !is_zero(at[2]->normal))
        return;

    Vec3 normal =
        pose_direction(vec3_cross(pose_direction(vec3_sub(at[1]->position, at[0]->position)),
                                  pose_direction(vec3_sub(at[2]->position, at[0]->position))));
    for (int i = 0; i < 3; i++)
        if (is_zero(at[i]->normal))
            at[i]->normal = normal;
}

/// Joins up the selected vertices, which have been written after the last. False if one is too far
/// out.
static bool finish_primitive(Baker* baker, const GltfPrimitive* primitive, bool mirrored)
{
    GltfBaked* baked = baker->baked;
    const Selection* selection = &baker->selection;
    GltfVertex* vertices = baked->vertices.items + baked->vertices.count;
    uint32_t* indices = baked->indices.items + baked->indices.count;
    bool finite = true;

    for (uint32_t i = 0; i < primitive->index_count; i++)
        indices[i] = (uint32_t)baked->vertices.count + selection->indices[i];
    for (uint32_t i = 0; baked->shape == GLTF_TRIANGLES && i < primitive->index_count; i += 3)
        finish_triangle(baked->vertices.items, indices + i, mirrored);

    for (GltfVertex* vertex = vertices; vertex < vertices + selection->count; vertex++) {
        if (is_zero(vertex->normal))
            vertex->normal = (Vec3){0, 1, 0};
        finite &= vec3_is_finite(vertex->position) && isfinite(vertex->u) && isfinite(vertex->v);
    }
    baked->vertices.count += selection->count;
    baked->indices.count += primitive->index_count;
    return finite;
}

static void add_copy(Baker* baker, const GltfPrimitive* primitive, uint32_t node, uint32_t instance)
{
    GltfBaked* baked = baker->baked;
    bool mirrored =
        pose_vertices(&baker->pose, node, instance, primitive, baker->selection.sources,
                      baker->selection.count, baked->vertices.items + baked->vertices.count);
    if (!finish_primitive(baker, primitive, mirrored))
        task_fail(&baker->task, "nodes[%u] has a vertex too far out to represent", node);
}

static void add_part(Baker* baker, uint32_t material)
{
    GltfBaked* baked = baker->baked;
    GltfPart part = {material, .first_vertex = (uint32_t)baked->vertices.count,
                     .first_index = (uint32_t)baked->indices.count};
    for (const Piece* piece = baker->first_pieces[material]; piece; piece = piece->next) {
        select_vertices(&baker->selection, piece->primitive);
        for (const Copy* copy = baker->first_copies[piece->mesh]; copy; copy = copy->next)
            for (uint32_t i = 0; i < baker->model->nodes[copy->node].instance_count; i++)
                add_copy(baker, piece->primitive, copy->node, i);
    }
    part.vertex_count = (uint32_t)baked->vertices.count - part.first_vertex;
    part.index_count = (uint32_t)baked->indices.count - part.first_index;
    if (!array_push(&baked->parts, part))
        task_out_of_memory(&baker->task);
}

static void add_parts(Baker* baker, bool blending)
{
    const GltfModel* model = baker->model;
    for (uint32_t i = 0; i < model->material_count && !baker->task.failed; i++)
        if (baker->first_pieces[i] && (model->materials[i].alpha == GLTF_ALPHA_BLEND) == blending)
            add_part(baker, i);
}

bool gltf_bake(GltfBaked* baked, const GltfModel* model, uint32_t scene, const GltfHost* host,
               Error* error)
{
    *baked = (GltfBaked){0};
    Baker baker = {{.host = host, .error = error, .file_bytes = model->file_bytes}, model, baked};
    GltfTask* task = &baker.task;
    baker.pose = pose_at_rest(task, model);
    baker.copies = task_alloc(task, model->node_count, sizeof *baker.copies);
    baker.first_copies = task_alloc(task, model->mesh_count, sizeof *baker.first_copies);
    baker.first_pieces = task_alloc(task, model->material_count, sizeof *baker.first_pieces);
    if (scene >= model->scene_count)
        task_fail(task, "the model has no scene %u", scene);

    if (!task->failed)
        find_copies(&baker, &model->scenes[scene]);
    if (!task->failed && !choose_shape(&baker, 0, model->mesh_count))
        task_fail(task, "the model's scene has no geometry");
    if (!task->failed && find_pieces(&baker) && reserve(&baker)) {
        add_parts(&baker, false);
        add_parts(&baker, true);
    }

    task_free(task);
    if (task->failed)
        gltf_baked_free(baked);
    return !task->failed;
}

// ---- One mesh, unposed

static bool reserve_mesh(Baker* baker, const GltfMesh* mesh, GltfDeformation* deformation)
{
    GltfTask* task = &baker->task;
    GltfBaked* baked = baker->baked;
    uint32_t most_vertices = 0;
    uint32_t most_indices = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        most_vertices = MAX(most_vertices, mesh->primitives[i].vertex_count);
        most_indices = MAX(most_indices, mesh->primitives[i].index_count);
    }
    if (!reserve_selection(baker, most_vertices, most_indices))
        return false;

    size_t vertex_count = 0;
    size_t index_count = 0;
    for (const GltfPrimitive* primitive = mesh->primitives;
         primitive < mesh->primitives + mesh->primitive_count; primitive++) {
        if (primitive->shape != baked->shape)
            continue;
        select_vertices(&baker->selection, primitive);
        if (!task_spend(task, baker->selection.count, sizeof(GltfVertex)) ||
            !task_spend(task, primitive->index_count, sizeof(uint32_t)))
            return false;
        vertex_count += baker->selection.count;
        index_count += primitive->index_count;
    }
    return deform_reserve(task, deformation, mesh, vertex_count) &&
           ((array_reserve(&baked->vertices, vertex_count) &&
             array_reserve(&baked->indices, index_count) &&
             array_reserve(&baked->parts, mesh->primitive_count)) ||
            task_out_of_memory(task));
}

static bool add_primitive(Baker* baker, const GltfPrimitive* primitive,
                          GltfDeformation* deformation)
{
    GltfBaked* baked = baker->baked;
    const Selection* selection = &baker->selection;
    select_vertices(&baker->selection, primitive);
    baked->parts.items[baked->parts.count++] =
        (GltfPart){primitive->material, (uint32_t)baked->vertices.count, selection->count,
                   (uint32_t)baked->indices.count, primitive->index_count};

    const GltfMaterial* material = &baker->model->materials[primitive->material];
    for (size_t i = 0; i < selection->count; i++) {
        GltfVertex vertex = pose_read_vertex(primitive, material, selection->sources[i]);
        vertex.normal = pose_direction(vertex.normal);
        baked->vertices.items[baked->vertices.count + i] = vertex;
        deform_add_vertex(deformation, baked->vertices.count + i, primitive, selection->sources[i]);
    }
    return finish_primitive(baker, primitive, false);
}

bool gltf_bake_mesh(GltfBaked* baked, GltfDeformation* deformation, const GltfModel* model,
                    uint32_t index, uint64_t* spent, const GltfHost* host, Error* error)
{
    *baked = (GltfBaked){0};
    *deformation = (GltfDeformation){0};
    Baker baker = {{.host = host, .error = error, .file_bytes = model->file_bytes, .spent = *spent},
                   model,
                   baked};
    GltfTask* task = &baker.task;
    const GltfMesh* mesh = &model->meshes[index];
    if (choose_shape(&baker, index, index + 1) && reserve_mesh(&baker, mesh, deformation))
        for (uint32_t i = 0; i < mesh->primitive_count; i++)
            if (mesh->primitives[i].shape == baked->shape &&
                !add_primitive(&baker, &mesh->primitives[i], deformation))
                task_fail(task, "meshes[%u] has a vertex too far out to represent", index);

    *spent = task->spent;
    task_free(task);
    if (task->failed) {
        gltf_baked_free(baked);
        gltf_deformation_free(deformation);
    }
    return !task->failed;
}

void gltf_baked_free(GltfBaked* baked)
{
    array_free(&baked->vertices);
    array_free(&baked->indices);
    array_free(&baked->parts);
}
