// glTF's meshes: attributes, morph targets, and indices of every mode as plain lists.
#include "gltf/document.h"

#include <string.h>

typedef enum {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
    MODE_COUNT,
} Mode;

static const char* const joints_keys[GLTF_JOINT_SETS] = {"JOINTS_0", "JOINTS_1"};
static const char* const weights_keys[GLTF_JOINT_SETS] = {"WEIGHTS_0", "WEIGHTS_1"};
static const char* const uv_keys[GLTF_UV_SETS] = {"TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2",
                                                  "TEXCOORD_3", "TEXCOORD_4", "TEXCOORD_5",
                                                  "TEXCOORD_6", "TEXCOORD_7"};

static uint32_t count_shapes(Mode mode, uint32_t count)
{
    switch (mode) {
    case MODE_POINTS:
        return count;
    case MODE_LINES:
        return count / 2;
    case MODE_LINE_LOOP:
        return count > 1 ? count : 0;
    case MODE_LINE_STRIP:
        return count > 1 ? count - 1 : 0;
    case MODE_TRIANGLES:
        return count / 3;
    default:
        return count > 2 ? count - 2 : 0;
    }
}

/// Returns which of `count` indices is a corner of a shape (section 3.7.2.1 of the specification).
static uint32_t find_corner(Mode mode, uint32_t count, uint32_t shape, uint32_t corner)
{
    switch (mode) {
    case MODE_LINES:
        return shape * 2 + corner;
    case MODE_TRIANGLES:
        return shape * 3 + corner;
    case MODE_TRIANGLE_STRIP:
        return shape + (shape % 2 && corner ? 3 - corner : corner);
    case MODE_TRIANGLE_FAN:
        return corner == 2 ? 0 : shape + 1 + corner;
    default:
        return (shape + corner) % count;
    }
}

static void read_indices(GltfDocument* document, Json* object, GltfPrimitive* primitive)
{
    GltfTask* task = document->task;
    uint32_t mode = json_whole(task, object, "mode", MODE_TRIANGLES);
    if (mode >= MODE_COUNT)
        task_fail(task, "\"mode\" cannot be %u", mode);
    GltfAccessor* accessor = gltf_find_accessor(document, object, "indices", 1, 1);
    const uint32_t* given = gltf_get_integers(task, accessor, "indices");
    uint32_t count = given ? accessor->count : primitive->vertex_count;
    if (given && count > 0 && accessor->greatest >= primitive->vertex_count)
        task_fail(task, "index %u is out of range for %u vertices", accessor->greatest,
                  primitive->vertex_count);

    GltfShape shape = mode >= MODE_TRIANGLES ? GLTF_TRIANGLES : mode ? GLTF_LINES : GLTF_POINTS;
    uint32_t shape_count = count_shapes(mode, count);
    uint32_t* indices = task_alloc(task, shape_count, shape * sizeof *indices);
    if (!indices)
        return;
    for (uint32_t i = 0; i < shape_count; i++) {
        for (uint32_t corner = 0; corner < shape; corner++) {
            uint32_t place = find_corner(mode, count, i, corner);
            indices[i * shape + corner] = given ? given[place] : place;
        }
    }
    primitive->shape = shape;
    primitive->indices = indices;
    primitive->index_count = shape_count * shape;
}

/// The attributes of a primitive, or of one of its morph targets.
typedef struct {
    GltfDocument* document;
    Json* object;
    uint32_t vertex_count;
} Attributes;

static GltfAccessor* find_attribute(Attributes from, const char* key, uint32_t least, uint32_t most)
{
    GltfAccessor* accessor = gltf_find_accessor(from.document, from.object, key, least, most);
    if (!accessor || accessor->count >= from.vertex_count)
        return accessor;
    task_fail(from.document->task, "\"%s\" has %u elements for %u vertices", key, accessor->count,
              from.vertex_count);
    return NULL;
}

static const float* read_attribute(Attributes from, const char* key, uint32_t width)
{
    return gltf_get_floats(from.document->task, find_attribute(from, key, width, width));
}

static const Vec3* read_positions(Attributes from)
{
    GltfAccessor* accessor = find_attribute(from, "POSITION", 3, 3);
    return (const Vec3*)gltf_get_finite_floats(from.document->task, accessor, "POSITION");
}

static void read_influences(Attributes from, GltfMesh* mesh, GltfPrimitive* primitive)
{
    GltfTask* task = from.document->task;
    for (int set = 0; set < GLTF_JOINT_SETS; set++) {
        const char* joints_key = joints_keys[set];
        const char* weights_key = weights_keys[set];
        GltfAccessor* joints = find_attribute(from, joints_key, 4, 4);
        if (!joints || !json_require(task, from.object, weights_key))
            return;
        primitive->joints[set] = gltf_get_integers(task, joints, joints_key);
        primitive->weights[set] = read_attribute(from, weights_key, 4);
        mesh->joints_named = MAX(mesh->joints_named, MIN(joints->greatest, GLTF_NONE - 1) + 1);
    }
}

static void read_attributes(Attributes from, GltfPrimitive* primitive)
{
    primitive->vertex_count = from.vertex_count;
    primitive->positions = read_positions(from);
    primitive->normals = (const Vec3*)read_attribute(from, "NORMAL", 3);
    primitive->tangents = read_attribute(from, "TANGENT", 4);
    for (int set = 0; set < GLTF_UV_SETS; set++)
        primitive->uvs[set] = read_attribute(from, uv_keys[set], 2);
    GltfAccessor* colors = find_attribute(from, "COLOR_0", 3, 4);
    primitive->colors = gltf_get_floats(from.document->task, colors);
    primitive->color_width = colors ? colors->rows : 0;
}

static void read_targets(Attributes from, Json* object, GltfMesh* mesh, GltfPrimitive* primitive)
{
    GltfTask* task = from.document->task;
    JsonList list = json_list(task, object, "targets");
    if (list.count == 0)
        return;
    if (mesh->target_count && mesh->target_count != list.count)
        task_fail(task, "one primitive has %u morph targets and another %u", mesh->target_count,
                  list.count);
    mesh->target_count = list.count;

    GltfTarget* targets = task_alloc(task, list.count, sizeof *targets);
    for (uint32_t i = 0; targets && (from.object = json_next_object(task, &list)); i++) {
        targets[i].positions = read_positions(from);
        targets[i].normals = (const Vec3*)read_attribute(from, "NORMAL", 3);
        targets[i].tangents = (const Vec3*)read_attribute(from, "TANGENT", 3);
    }
    primitive->targets = targets;
}

/// Adds the primitive to its mesh, unless it has nothing to draw.
static void read_primitive(GltfDocument* document, Json* object, GltfMesh* mesh)
{
    GltfTask* task = document->task;
    Attributes from = {document, json_object(task, object, "attributes")};
    const GltfAccessor* positions = find_attribute(from, "POSITION", 3, 3);
    if (!positions) {
        task_warn(task, "a primitive has no POSITION, and is left out");
        return;
    }
    from.vertex_count = positions->count;

    uint32_t default_material = document->model->material_count - 1;
    uint32_t material = json_index(task, object, "material", default_material);
    GltfPrimitive primitive = {.material = material == GLTF_NONE ? default_material : material};
    read_attributes(from, &primitive);
    read_influences(from, mesh, &primitive);
    read_targets(from, object, mesh, &primitive);
    read_indices(document, object, &primitive);
    if (primitive.index_count > 0)
        mesh->primitives[mesh->primitive_count++] = primitive;
}

/// The names are not in the specification, but it notes where exporters put them.
static void read_target_names(GltfTask* task, Json* object, GltfMesh* mesh)
{
    JsonList names = json_list(task, json_member(object, "extras"), "targetNames");
    mesh->target_names = task_alloc(task, mesh->target_count, sizeof *mesh->target_names);
    for (uint32_t i = 0; mesh->target_names && i < mesh->target_count; i++) {
        const char* name = json_as_string(json_next(task, &names));
        mesh->target_names[i] = task_copy(task, name, strlen(name));
    }
}

void gltf_read_mesh(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    GltfMesh* mesh = item;
    mesh->name = json_name(task, object);
    JsonList list = json_list(task, object, "primitives");
    mesh->primitives = task_alloc(task, list.count, sizeof *mesh->primitives);
    for (Json* primitive; (primitive = json_next_object(task, &list));)
        read_primitive(document, primitive, mesh);
    if (mesh->target_count == 0)
        return;

    float* weights = task_alloc(task, mesh->target_count, sizeof *weights);
    json_numbers(task, object, "weights", weights, mesh->target_count);
    mesh->weights = weights;
    read_target_names(task, object, mesh);
}
