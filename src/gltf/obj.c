// Wavefront OBJ: its statements, and the model that they add up to.
#include "gltf/obj.h"

#include "gltf/pose.h"

#include <string.h>

/// Reads up to `most` numbers, and returns how many there are. Fewer than `least` fail.
static size_t read_numbers(GltfTask* task, Words line, float* numbers, size_t least, size_t most)
{
    size_t count = 0;
    for (Words word; count < most && (word = words_take(&line), word.start < word.end); count++)
        if (!words_to_number(word, &numbers[count]))
            task_fail(task, "\"%.*s\" is not a number", (int)MIN(words_length(word), 32),
                      word.start);
    if (count < least)
        task_fail(task, "the line has %zu of its %zu numbers", count, least);
    return count;
}

static Vec3 finite_or_zero(Vec3 v)
{
    return vec3_is_finite(v) ? v : (Vec3){0, 0, 0};
}

/// Many tools add red, green and blue to a vertex.
static void read_point(ObjReader* reader, Words line)
{
    float n[6] = {0};
    bool colored = read_numbers(reader->task, line, n, 3, 6) == 6;
    ObjPoint point = {{n[0], n[1], n[2]}, finite_or_zero((Vec3){n[3], n[4], n[5]}), colored};
    if (!vec3_is_finite(point.position))
        task_fail(reader->task, "the vertex is not finite");
    reader->has_colors |= colored;
    (void)obj_push(reader->task, &reader->points, point);
}

/// OBJ measures v from the bottom of a picture.
static void read_uv(ObjReader* reader, Words line)
{
    float n[2] = {0};
    read_numbers(reader->task, line, n, 1, 2);
    Vec3 uv = finite_or_zero((Vec3){n[0], n[1], 0});
    (void)obj_push(reader->task, &reader->uvs, (ObjUv){uv.x, 1 - uv.y});
}

static void read_normal(ObjReader* reader, Words line)
{
    float n[3] = {0};
    read_numbers(reader->task, line, n, 3, 3);
    (void)obj_push(reader->task, &reader->normals, (Vec3){n[0], n[1], n[2]});
}

static void read_group(ObjReader* reader, Words line)
{
    Words name = words_trim(line);
    reader->name = task_copy(reader->task, name.start, words_length(name));
    reader->starts_mesh = true;
}

static void read_smoothing(ObjReader* reader, Words line)
{
    Words group = words_take(&line);
    bool flat = words_equal(group, "off") || words_equal(group, "0") || words_equal(group, "");
    reader->smoothing_group =
        flat ? 0 : MAX((uint32_t)hash_bytes(group.start, words_length(group)), 1);
}

static void read_material_name(ObjReader* reader, Words line)
{
    reader->material = obj_find_material(reader, words_trim(line));
}

static void read_curve(ObjReader* reader, Words line)
{
    (void)line;
    task_warn(reader->task, "free-form curves and surfaces are not supported, and are left out");
}

static void read_statement(ObjReader* reader, Words line)
{
    static const struct {
        const char* keyword;
        void (*read)(ObjReader* reader, Words line);
    } statements[] = {
        {"v", read_point},
        {"f", obj_read_face},
        {"vt", read_uv},
        {"vn", read_normal},
        {"l", obj_read_line},
        {"p", obj_read_points},
        {"o", read_group},
        {"g", read_group},
        {"s", read_smoothing},
        {"usemtl", read_material_name},
        {"mtllib", obj_read_libraries},
        {"cstype", read_curve},
    };
    Words keyword = words_take(&line);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (words_equal(keyword, statements[i].keyword)) {
            statements[i].read(reader, line);
            return;
        }
    }
}

// ---- The model

/// Some tools write colours from 0 to 255. A little over 1 is only a bright colour.
static float find_color_scale(const ObjReader* reader)
{
    for (size_t i = 0; i < reader->points.count; i++) {
        Vec3 color = reader->points.items[i].color;
        if (MAX(MAX(color.x, color.y), color.z) > 16)
            return 1.0F / 255;
    }
    return 1;
}

static Vec3 get_normal(const ObjReader* reader, uint32_t index)
{
    if (index == GLTF_NONE)
        return (Vec3){0, 0, 0};
    return pose_direction(index < OBJ_FIRST_MADE_NORMAL
                              ? reader->normals.items[index]
                              : reader->made_normals.items[index - OBJ_FIRST_MADE_NORMAL]);
}

/// Returns a primitive that has nothing but the vertices, which all primitives share.
static GltfPrimitive make_vertices(const ObjReader* reader)
{
    GltfTask* task = reader->task;
    size_t count = reader->vertices.count;
    Vec3* positions = task_alloc(task, count, sizeof *positions);
    Vec3* normals = task_alloc(task, count, sizeof *normals);
    ObjUv* uvs = reader->uvs.count ? task_alloc(task, count, sizeof *uvs) : NULL;
    Vec3* colors = reader->has_colors ? task_alloc(task, count, sizeof *colors) : NULL;
    float color_scale = find_color_scale(reader);

    for (size_t i = 0; positions && normals && i < count; i++) {
        ObjVertex vertex = reader->vertices.items[i];
        const ObjPoint* point = &reader->points.items[vertex.point];
        positions[i] = point->position;
        normals[i] = get_normal(reader, vertex.normal);
        if (uvs && vertex.uv != GLTF_NONE)
            uvs[i] = reader->uvs.items[vertex.uv];
        if (colors)
            colors[i] = point->colored ? vec3_scale(point->color, color_scale) : (Vec3){1, 1, 1};
    }
    return (GltfPrimitive){.vertex_count = (uint32_t)count,
                           .positions = positions,
                           .normals = normals,
                           .uvs = {(const float*)uvs},
                           .colors = (const float*)colors,
                           .color_width = colors ? 3 : 0};
}

static void make_materials(ObjReader* reader, GltfModel* model)
{
    size_t count = reader->materials.count;
    model->materials = task_alloc(reader->task, count + 1, sizeof *model->materials);
    if (!model->materials)
        return;
    for (size_t i = 0; i < count; i++) {
        const ObjMaterial* source = &reader->materials.items[i];
        model->materials[i] = source->material;
        if (!source->defined && !reader->lacks_library)
            task_warn(reader->task, "no material library defines \"%s\", so it is white",
                      source->material.name);
    }
    model->materials[count] = obj_default_material();
    model->material_count = (uint32_t)count + 1;
}

static void* keep(GltfTask* task, const void* items, size_t count, size_t size)
{
    void* copy = task_alloc(task, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

static void make_model(ObjReader* reader, GltfModel* model)
{
    GltfTask* task = reader->task;
    GltfPrimitive shared = make_vertices(reader);
    make_materials(reader, model);
    model->image_count = (uint32_t)reader->images.count;
    model->mesh_count = (uint32_t)reader->meshes.count;
    model->images = keep(task, reader->images.items, model->image_count, sizeof(GltfImage));
    model->meshes = keep(task, reader->meshes.items, model->mesh_count, sizeof(GltfMesh));
    shared.indices = keep(task, reader->indices.items, reader->indices.count, sizeof(uint32_t));
    GltfPrimitive* primitives = task_alloc(task, reader->primitives.count, sizeof *primitives);
    if (!model->meshes || !primitives)
        return;

    for (size_t i = 0; i < reader->primitives.count; i++) {
        const GltfPrimitive* source = &reader->primitives.items[i];
        shared.shape = source->shape;
        shared.material = MIN(source->material, model->material_count - 1);
        shared.index_count = source->index_count;
        primitives[i] = shared;
        shared.indices += source->index_count;
    }
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        model->meshes[i].primitives = primitives;
        primitives += model->meshes[i].primitive_count;
    }
}

static void free_reader(ObjReader* reader)
{
    array_free(&reader->points);
    array_free(&reader->uvs);
    array_free(&reader->normals);
    array_free(&reader->made_normals);
    array_free(&reader->corners);
    array_free(&reader->vertices);
    array_free(&reader->indices);
    array_free(&reader->primitives);
    array_free(&reader->meshes);
    array_free(&reader->materials);
    array_free(&reader->images);
    table_free(&reader->vertex_table);
    table_free(&reader->smooth_table);
    table_free(&reader->material_table);
    table_free(&reader->image_table);
    table_free(&reader->library_table);
}

bool obj_recognise(GltfBytes bytes)
{
    size_t number = 0;
    for (Words text = obj_as_words(bytes); text.start < text.end;) {
        Words line = words_take_line(&text, &number);
        float x;
        if (words_equal(words_take(&line), "v") && words_to_number(words_take(&line), &x))
            return true;
    }
    return false;
}

void obj_read(GltfTask* task, GltfModel* model, GltfBytes bytes)
{
    ObjReader reader = {task, .name = "", .starts_mesh = true, .material = GLTF_NONE};
    size_t number = 0;
    for (Words text = obj_as_words(bytes); text.start < text.end && !task->failed;) {
        task->line = number + 1;
        read_statement(&reader, words_take_line(&text, &number));
    }
    task->line = 0;

    if (reader.indices.count == 0)
        obj_add_cloud(&reader);
    if (!task->failed)
        make_model(&reader, model);
    free_reader(&reader);
}
