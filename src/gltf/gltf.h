// 3D models in memory: read from glTF 2.0, GLB or Wavefront OBJ, and baked into plain geometry.
//
// A model that loads is whole: every reference is in range or GLTF_NONE, every array has the length
// given here, every number is finite, no name is NULL, and the nodes form a forest.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/vectors.h"

#define GLTF_NONE UINT32_MAX

enum {
    GLTF_MAX_ITEMS = 1 << 20,   ///< In any one list: nodes, materials, accessors...
    GLTF_MAX_FILES = 4096,      ///< Buffers or material libraries that a model refers to.
    GLTF_MAX_CORNERS = 1 << 16, ///< Of one OBJ face.
    GLTF_MAX_WARNINGS = 16,     ///< Later ones are dropped.
    GLTF_UV_SETS = 8,           ///< Later ones are dropped.
    GLTF_JOINT_SETS = 2,        ///< Of four joints each. Later ones are dropped.
    /// Loading and baking may each use this much memory, and this much more for each byte of the
    /// model's files, up to the most. Work that needs no memory counts a step as a byte.
    GLTF_ALLOWANCE_LEAST_MIB = 256,
    GLTF_ALLOWANCE_PER_BYTE = 256,
    GLTF_ALLOWANCE_MOST_MIB = 2048,
};

/// What the library needs of its caller.
typedef struct {
    /// Appends the file at `path`, which is absolute or starts from the model's folder.
    bool (*read)(void* userdata, const char* path, Buffer* contents, Error* error);
    void (*warn)(void* userdata, const char* message);
    void* userdata;
} GltfHost;

// ---- Materials

/// A picture that is not yet decoded.
typedef struct {
    const char* name;
    const char* path; ///< For gltf_read_file, or NULL if the picture is in `bytes`.
    const uint8_t* bytes;
    size_t size;
} GltfImage;

typedef enum { GLTF_WRAP_REPEAT, GLTF_WRAP_CLAMP, GLTF_WRAP_MIRROR } GltfWrap;

typedef struct {
    GltfWrap wrap_u, wrap_v;
    bool min_nearest, mag_nearest;
} GltfSampler;

/// One of a material's textures.
typedef struct {
    uint32_t image; ///< GLTF_NONE if there is no texture.
    GltfSampler sampler;
    uint32_t uv_set;
    float transform[2][3]; ///< The rows that take (u, v, 1) to the place to sample.
} GltfMap;

typedef enum {
    GLTF_MAP_COLOR,
    GLTF_MAP_METALLIC_ROUGHNESS, ///< Roughness in green and metalness in blue.
    GLTF_MAP_NORMAL,
    GLTF_MAP_OCCLUSION,
    GLTF_MAP_EMISSIVE,
    GLTF_MAP_COUNT,
} GltfMapKind;

typedef enum { GLTF_ALPHA_OPAQUE, GLTF_ALPHA_MASK, GLTF_ALPHA_BLEND } GltfAlpha;

typedef struct {
    const char* name;
    GltfMap maps[GLTF_MAP_COUNT];
    float color[4];
    float emissive[3]; ///< With its strength multiplied in.
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    GltfAlpha alpha;
    float alpha_cutoff;
    bool double_sided;
    bool unlit;
} GltfMaterial;

// ---- Geometry

/// Each value is the number of indices in one shape. Strips, fans and loops become lists.
typedef enum { GLTF_POINTS = 1, GLTF_LINES = 2, GLTF_TRIANGLES = 3 } GltfShape;

/// What a morph target adds to each vertex at weight 1. Any of these may be NULL.
typedef struct {
    const Vec3* positions;
    const Vec3* normals;
    const Vec3* tangents;
} GltfTarget;

/// Shapes with one material. Primitives may share arrays, and need not use all of their vertices.
typedef struct {
    GltfShape shape;
    uint32_t material;    ///< Never GLTF_NONE: the model's last material is the default one.
    uint32_t index_count; ///< A multiple of `shape`, and not 0.
    const uint32_t* indices;
    uint32_t vertex_count;
    const Vec3* positions;
    const Vec3* normals;            ///< NULL for flat shading. This and those below may be NULL.
    const float* tangents;          ///< Four a vertex: a direction, and the sign of the bitangent.
    const float* uvs[GLTF_UV_SETS]; ///< Two a vertex, from the picture's top left.
    const float* colors;
    uint32_t color_width;                    ///< 3 or 4 a vertex.
    const uint32_t* joints[GLTF_JOINT_SETS]; ///< Four a vertex, as places in the node's skin.
    const float* weights[GLTF_JOINT_SETS];   ///< Four a vertex, present when `joints` are.
    const GltfTarget* targets;               ///< NULL, or the mesh's `target_count`.
} GltfPrimitive;

typedef struct {
    const char* name;
    GltfPrimitive* primitives;
    uint32_t primitive_count;
    uint32_t target_count;
    const char** target_names;
    const float* weights;  ///< One for each target.
    uint32_t joints_named; ///< One more than the greatest joint that a vertex names.
} GltfMesh;

// ---- The scene

typedef struct {
    const char* name;
    uint32_t parent, mesh, skin, camera, light;
    Vec3 translation, scale;
    Quat rotation;
    Affine local;            ///< The three above as one; only this keeps a matrix's shear.
    const float* weights;    ///< One for each of the mesh's targets.
    const Affine* instances; ///< NULL, or where in the node's space each copy of its mesh is.
    uint32_t instance_count; ///< 1 if there are no `instances`.
} GltfNode;

/// Sets a node's translation, rotation and scale from `local`. A mirror becomes a negative X scale.
void gltf_split_local(GltfNode* node);

typedef struct {
    const char* name;
    const uint32_t* roots;
    uint32_t root_count;
} GltfScene;

typedef struct {
    const char* name;
    uint32_t joint_count;
    const uint32_t* joints;      ///< Nodes.
    const Affine* inverse_binds; ///< One for each joint.
} GltfSkin;

typedef struct {
    const char* name;
    bool orthographic;
    float field_of_view;           ///< Vertical, in radians.
    float aspect;                  ///< 0 to follow the viewport.
    float half_width, half_height; ///< If orthographic.
    float near_plane, far_plane;   ///< The far one is 0 if there is none.
} GltfCamera;

typedef enum { GLTF_LIGHT_DIRECTIONAL, GLTF_LIGHT_POINT, GLTF_LIGHT_SPOT } GltfLightKind;

typedef struct {
    const char* name;
    GltfLightKind kind;
    float color[3];
    float intensity;                ///< Lux if directional, and otherwise candela.
    float range;                    ///< 0 for no limit.
    float inner_angle, outer_angle; ///< Of a spot, in radians from its axis.
} GltfLight;

// ---- Animation

typedef enum { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_WEIGHTS } GltfProperty;

typedef enum { GLTF_LINEAR, GLTF_STEP, GLTF_CUBIC } GltfInterpolation;

typedef struct {
    uint32_t node;
    GltfProperty property;
    GltfInterpolation interpolation;
    uint32_t key_count; ///< At least 1.
    uint32_t width;     ///< Floats in one value: 3, 4, or the number of morph targets.
    const float* times; ///< In seconds, never decreasing.
    /// A value for each key; if cubic, an in-tangent, a value and an out-tangent for each.
    const float* values;
} GltfChannel;

typedef struct {
    const char* name;
    GltfChannel* channels;
    uint32_t channel_count;
    float duration; ///< The time of the last key.
} GltfAnimation;

/// A time, as a place among a channel's keys. It serves any channel with the same `times`.
typedef struct {
    uint32_t key;
    float share;  ///< Of the way to the next key; 0 if there is none.
    float length; ///< In seconds, to the next key.
} GltfMoment;

/// A time before the first key or after the last is at that key.
GltfMoment gltf_find_moment(const GltfChannel* channel, float time);

/// Writes `channel->width` floats. A rotation is of length 1.
void gltf_sample(const GltfChannel* channel, GltfMoment moment, float* value);

// ---- The model

/// Its lists keep the file's order and numbering.
typedef struct {
    GltfImage* images;
    GltfMaterial* materials;
    GltfMesh* meshes;
    GltfNode* nodes;
    GltfScene* scenes;
    GltfSkin* skins;
    GltfCamera* cameras;
    GltfLight* lights;
    GltfAnimation* animations;
    uint32_t image_count, material_count, mesh_count, node_count, scene_count, skin_count;
    uint32_t camera_count, light_count, animation_count;
    uint32_t scene;             ///< The one to show. A file with none is given one.
    const uint32_t* node_order; ///< Every node, each after its parent.
    uint64_t file_bytes;        ///< The size of the files that it was read from.
    ARRAY(void*) blocks;        ///< All of its memory.
} GltfModel;

/// Reads a model, telling the formats apart by content; it keeps no pointer to `bytes`. On failure
/// the model is zeroed, and the error gives the cause but not the file's name.
bool gltf_load(GltfModel* model, const uint8_t* bytes, size_t size, const GltfHost* host,
               Error* error);

/// Frees and zeroes the model. A zeroed model may be freed again.
void gltf_free(GltfModel* model);

/// Reads a file that a model names into the empty `contents`. Exporters often leave in a folder of
/// their own machine, so a file that is not there is also looked for beside the model.
bool gltf_read_file(const GltfHost* host, const char* path, Buffer* contents, Error* error);

/// What a model is without its geometry, materials and pictures. Free it with gltf_free.
typedef struct {
    /// It has nodes, skins, cameras, lights, animations, and the names and counts of morph targets.
    /// Neighbouring channels whose times are equal share them.
    GltfModel model;
    const uint32_t* shown; ///< The nodes of its scene, each after its parent.
    uint32_t shown_count;
} GltfOutline;

bool gltf_outline(GltfOutline* outline, const GltfModel* model, Error* error);

/// Returns the set of texture coordinates that a baked vertex has beside the colour map's: the
/// first other one that the material uses, or else set 1.
uint32_t gltf_second_uv_set(const GltfMaterial* material);

// ---- Baking

typedef struct {
    Vec3 position;
    Vec3 normal; ///< Of length 1.
    float u, v;  ///< For the material's colour map, with its transform applied.
    uint8_t color[4];
    float u1, v1; ///< From gltf_second_uv_set, as they are.
} GltfVertex;

typedef struct {
    uint32_t material;
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; ///< The indices count from the first vertex of all.
} GltfPart;

typedef struct {
    GltfShape shape;
    ARRAY(GltfVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(GltfPart) parts;
} GltfBaked;

/// Joins what a scene shows into one part for each material, posed by its nodes, skins and morph
/// weights. Parts follow the materials' order, except that those that blend come last. Lines are
/// kept only if there are no triangles, and points only if there are neither. On failure, which
/// includes a scene that shows nothing, `baked` is zeroed.
bool gltf_bake(GltfBaked* baked, const GltfModel* model, uint32_t scene, const GltfHost* host,
               Error* error);

/// What bends and morphs the vertices of a mesh.
typedef struct {
    /// `stride` for each vertex: for each set, four joints and then their weights, which all sum to
    /// 1; and then for each morph target, what it adds to the position and to the normal.
    float (*vectors)[4];
    uint32_t stride; ///< 0 if nothing does.
    uint32_t joint_sets, joint_count, target_count;
    Bounds* joint_bounds; ///< Of the vertices that each joint moves; inside out if there are none.
    float* reaches;       ///< The farthest that each morph target moves a vertex.
} GltfDeformation;

/// Like gltf_bake, for one mesh as it is in the file, with a part for each primitive. All the
/// meshes of a model share one allowance, so start `spent` at 0 and pass it to each.
bool gltf_bake_mesh(GltfBaked* baked, GltfDeformation* deformation, const GltfModel* model,
                    uint32_t mesh, uint64_t* spent, const GltfHost* host, Error* error);

void gltf_baked_free(GltfBaked* baked);
void gltf_deformation_free(GltfDeformation* deformation);
