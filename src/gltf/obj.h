// A Wavefront OBJ file while it is read.
#pragma once

#include "gltf/formats.h"
#include "gltf/table.h"
#include "gltf/words.h"

/// Appends to an ARRAY within a task's allowance, or fails the task.
#define obj_push(task, array, ...)                  \
    (task_spend(task, 1, sizeof *(array)->items) && \
     (array_push(array, __VA_ARGS__) || task_out_of_memory(task)))

typedef struct {
    Vec3 position, color;
    bool colored;
} ObjPoint;

typedef struct {
    float u, v;
} ObjUv;

/// Places in the reader's arrays. All but the point may be GLTF_NONE.
typedef struct {
    uint32_t point, uv, normal;
} ObjVertex;

/// A face's corner while the face is cut into triangles.
typedef struct {
    ObjVertex source;
    uint32_t vertex;
    double x, y; ///< In the face's plane, where the corners run counter-clockwise.
    uint32_t before, after;
} ObjCorner;

typedef struct {
    GltfMaterial material;
    bool defined;                     ///< Whether a library has it, or it has only been named.
    bool has_dissolve, has_roughness; ///< Whether it has `d` and `Pr`, which outrank `Tr` and `Ns`.
} ObjMaterial;

typedef struct {
    GltfTask* task;
    ARRAY(ObjPoint) points;
    ARRAY(ObjUv) uvs;
    ARRAY(Vec3) normals;      ///< Only those that the file gives.
    ARRAY(Vec3) made_normals; ///< Numbered from OBJ_FIRST_MADE_NORMAL.
    bool has_colors;

    ARRAY(ObjCorner) corners;
    ARRAY(ObjVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(GltfPrimitive) primitives; ///< Each takes the next `index_count` indices.
    ARRAY(GltfMesh) meshes;          ///< Each takes the next `primitive_count` primitives.
    GltfTable vertex_table, smooth_table;

    ARRAY(ObjMaterial) materials;
    ARRAY(GltfImage) images;
    GltfTable material_table, image_table, library_table;
    bool lacks_library;

    // What applies to the next shape.
    const char* name;
    bool starts_mesh;
    uint32_t material;
    uint32_t smoothing_group; ///< 0 for flat faces.
} ObjReader;

#define OBJ_FIRST_MADE_NORMAL 0x80000000U

static inline Words obj_as_words(GltfBytes bytes)
{
    return (Words){(const char*)bytes.data, (const char*)bytes.data + bytes.size};
}

/// Add the shapes that the rest of an `f`, `l` or `p` line describes.
void obj_read_face(ObjReader* reader, Words line);
void obj_read_line(ObjReader* reader, Words line);
void obj_read_points(ObjReader* reader, Words line);

/// Makes every point a shape, for a file that has no others.
void obj_add_cloud(ObjReader* reader);

/// Reads the MTL files that the rest of a `mtllib` line names.
void obj_read_libraries(ObjReader* reader, Words line);

/// Returns the place of the material with a name, adding it if it is new; or GLTF_NONE on failure.
uint32_t obj_find_material(ObjReader* reader, Words name);

GltfMaterial obj_default_material(void);
