// OBJ's faces, lines and points as indexed shapes. Concave faces are cut by ear clipping (Meisters,
// "Polygons have ears", 1975), in the plane that Newell's method finds.
#include "gltf/obj.h"

#include "gltf/pose.h"

/// Takes one number off "v/vt/vn". They count from 1, or if negative back from the latest.
static uint32_t take_reference(GltfTask* task, Words* word, size_t count, const char* noun)
{
    Words written = {word->start, word->start};
    while (written.end < word->end && *written.end != '/')
        written.end++;
    word->start = written.end + (written.end < word->end);
    if (written.start == written.end)
        return GLTF_NONE;

    bool backwards = *written.start == '-';
    uint64_t number = 0;
    const char* at = written.start + (backwards || *written.start == '+');
    for (; at < written.end && *at >= '0' && *at <= '9' && number <= count; at++)
        number = number * 10 + (uint64_t)(*at - '0');
    if (at == written.end && number >= 1 && number <= count)
        return (uint32_t)(backwards ? count - number : number - 1);
    task_fail(task, "there is no %s \"%.*s\"; %zu are defined so far", noun,
              (int)MIN(words_length(written), 32), written.start, count);
    return GLTF_NONE;
}

static bool read_corners(ObjReader* reader, Words line)
{
    GltfTask* task = reader->task;
    reader->corners.count = 0;
    for (Words word; word = words_take(&line), word.start < word.end;) {
        ObjVertex source;
        source.point = take_reference(task, &word, reader->points.count, "vertex");
        source.uv = take_reference(task, &word, reader->uvs.count, "texture coordinate");
        source.normal = take_reference(task, &word, reader->normals.count, "normal");
        if (source.point == GLTF_NONE)
            return task_fail(task, "a corner names no vertex");
        if (reader->corners.count == GLTF_MAX_CORNERS)
            return task_fail(task, "the line has over %d corners", GLTF_MAX_CORNERS);
        if (!array_push(&reader->corners, (ObjCorner){source}))
            return task_out_of_memory(task);
    }
    return !task->failed;
}

static uint32_t find_vertex(ObjReader* reader, ObjVertex vertex)
{
    uint32_t fresh = (uint32_t)reader->vertices.count;
    GltfKey key = {{vertex.point, vertex.uv, vertex.normal}};
    uint32_t found = table_find_or_add(reader->task, &reader->vertex_table, key, fresh);
    return found != fresh || obj_push(reader->task, &reader->vertices, vertex) ? found : GLTF_NONE;
}

/// Starts a mesh or a primitive if the shape cannot join the latest one.
static bool continue_primitive(ObjReader* reader, GltfShape shape)
{
    GltfTask* task = reader->task;
    if (reader->starts_mesh && reader->meshes.count == GLTF_MAX_ITEMS)
        return task_fail(task, "the file has over %d objects and groups", GLTF_MAX_ITEMS);
    if (reader->starts_mesh && !obj_push(task, &reader->meshes, (GltfMesh){reader->name}))
        return false;
    reader->starts_mesh = false;

    GltfMesh* mesh = array_last(&reader->meshes);
    if (mesh->primitive_count > 0) {
        const GltfPrimitive* last = array_last(&reader->primitives);
        if (last->shape == shape && last->material == reader->material)
            return true;
    }
    mesh->primitive_count++;
    return obj_push(task, &reader->primitives, (GltfPrimitive){shape, reader->material});
}

static void add_shape(ObjReader* reader, GltfShape shape, const uint32_t* vertices)
{
    if (reader->task->failed || !continue_primitive(reader, shape))
        return;
    for (uint32_t i = 0; i < shape; i++)
        if (obj_push(reader->task, &reader->indices, vertices[i]))
            array_last(&reader->primitives)->index_count++;
}

void obj_read_points(ObjReader* reader, Words line)
{
    if (!read_corners(reader, line))
        return;
    for (size_t i = 0; i < reader->corners.count; i++)
        add_shape(reader, GLTF_POINTS,
                  &(uint32_t){find_vertex(reader, reader->corners.items[i].source)});
}

void obj_read_line(ObjReader* reader, Words line)
{
    if (!read_corners(reader, line))
        return;
    uint32_t ends[2] = {0, 0};
    for (size_t i = 0; i < reader->corners.count; i++) {
        ends[0] = ends[1];
        ends[1] = find_vertex(reader, reader->corners.items[i].source);
        if (i > 0)
            add_shape(reader, GLTF_LINES, ends);
    }
}

void obj_add_cloud(ObjReader* reader)
{
    bool has_normals = reader->normals.count == reader->points.count;
    for (uint32_t i = 0; i < reader->points.count && !reader->task->failed; i++) {
        ObjVertex vertex = {i, GLTF_NONE, has_normals ? i : GLTF_NONE};
        add_shape(reader, GLTF_POINTS, &(uint32_t){find_vertex(reader, vertex)});
    }
}

// ---- Faces

static Vec3 corner_position(const ObjReader* reader, size_t corner)
{
    return reader->points.items[reader->corners.items[corner].source.point].position;
}

/// Its length is twice the face's area.
static Vec3 face_normal(const ObjReader* reader)
{
    Vec3 origin = corner_position(reader, 0);
    Vec3 sum = {0, 0, 0};
    for (size_t i = 2; i < reader->corners.count; i++)
        sum = vec3_add(sum, vec3_cross(vec3_sub(corner_position(reader, i - 1), origin),
                                       vec3_sub(corner_position(reader, i), origin)));
    return sum;
}

/// Returns the normal for a corner that names none. A smoothing group has one for each point, to
/// which its faces add theirs; a face outside any group has one of its own, at `own`.
static uint32_t make_normal(ObjReader* reader, uint32_t point, Vec3 face, uint32_t own)
{
    uint32_t fresh = (uint32_t)reader->made_normals.count;
    GltfKey key = {{point, reader->smoothing_group}};
    uint32_t found = reader->smoothing_group
                         ? table_find_or_add(reader->task, &reader->smooth_table, key, fresh)
                         : own;
    if (found == fresh)
        (void)obj_push(reader->task, &reader->made_normals, (Vec3){0, 0, 0});
    if (reader->task->failed)
        return GLTF_NONE;
    reader->made_normals.items[found] = vec3_add(reader->made_normals.items[found], face);
    return OBJ_FIRST_MADE_NORMAL + found;
}

/// Links the corners in a ring and lays them flat.
static void flatten(ObjReader* reader, Vec3 normal)
{
    Vec3 across = pose_direction(
        vec3_cross(normal, fabsf(normal.x) < 0.5F ? (Vec3){1, 0, 0} : (Vec3){0, 1, 0}));
    Vec3 up = vec3_cross(normal, across);
    uint32_t count = (uint32_t)reader->corners.count;
    for (uint32_t i = 0; i < count; i++) {
        ObjCorner* corner = &reader->corners.items[i];
        Vec3 offset = vec3_sub(corner_position(reader, i), corner_position(reader, 0));
        corner->x = vec3_dot(offset, across);
        corner->y = vec3_dot(offset, up);
        corner->before = (i + count - 1) % count;
        corner->after = (i + 1) % count;
    }
}

/// Positive if the way from a through b to c turns left.
static double turn(const ObjCorner* a, const ObjCorner* b, const ObjCorner* c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool is_convex(const ObjCorner* corners, size_t count)
{
    for (const ObjCorner* corner = corners; corner < corners + count; corner++)
        if (turn(&corners[corner->before], corner, &corners[corner->after]) <= 0)
            return false;
    return true;
}

static bool coincide(const ObjCorner* a, const ObjCorner* b)
{
    return a->x == b->x && a->y == b->y;
}

/// A face with a hole passes twice through the ends of the cut that leads to it, so a corner that
/// coincides with one of the ear's own does not count as inside.
static bool is_ear(const ObjCorner* corners, const ObjCorner* tip)
{
    const ObjCorner* a = &corners[tip->before];
    const ObjCorner* c = &corners[tip->after];
    if (turn(a, tip, c) <= 0)
        return false;
    for (const ObjCorner* other = &corners[c->after]; other != a; other = &corners[other->after]) {
        if (coincide(other, a) || coincide(other, tip) || coincide(other, c))
            continue;
        if (turn(a, tip, other) >= 0 && turn(tip, c, other) >= 0 && turn(c, a, other) >= 0)
            return false;
    }
    return true;
}

static void clip_ears(ObjReader* reader)
{
    ObjCorner* corners = reader->corners.items;
    size_t left = reader->corners.count;
    bool anywhere = is_convex(corners, left);
    size_t misses = 0;
    for (ObjCorner* tip = &corners[1]; left >= 3; tip = &corners[tip->after]) {
        if (!task_spend(reader->task, anywhere ? 1 : left, 1))
            return;
        if (!anywhere && !is_ear(corners, tip)) {
            anywhere = ++misses == left; // A face that crosses itself may have no ear.
            continue;
        }
        uint32_t triangle[3] = {corners[tip->before].vertex, tip->vertex,
                                corners[tip->after].vertex};
        add_shape(reader, GLTF_TRIANGLES, triangle);
        corners[tip->before].after = tip->after;
        corners[tip->after].before = tip->before;
        left--;
        misses = 0;
    }
}

void obj_read_face(ObjReader* reader, Words line)
{
    if (!read_corners(reader, line))
        return;
    if (reader->corners.count < 3) {
        task_warn(reader->task, "the face has under three corners, and is left out");
        return;
    }

    Vec3 normal = face_normal(reader);
    uint32_t own_normal = (uint32_t)reader->made_normals.count;
    for (size_t i = 0; i < reader->corners.count; i++) {
        ObjCorner* corner = &reader->corners.items[i];
        if (corner->source.normal == GLTF_NONE)
            corner->source.normal = make_normal(reader, corner->source.point, normal, own_normal);
        corner->vertex = find_vertex(reader, corner->source);
    }
    flatten(reader, pose_direction(normal));
    clip_ears(reader);
}
