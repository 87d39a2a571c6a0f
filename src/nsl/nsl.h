// The NSL compiler: one source with a vertex and a fragment stage in, any graphics API's code out.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/// The limits that hold on every backend. They are SDL_GPU's.
enum {
    NSL_MAX_BLOCKS = 4,
    NSL_BLOCK_SIZE = 4096,
    NSL_MAX_SAMPLERS = 16,
    NSL_MAX_TARGETS = 4,
};

typedef enum { NSL_STAGE_VERTEX, NSL_STAGE_FRAGMENT, NSL_STAGE_COUNT } NslStage;

typedef enum {
    NSL_TARGET_SPIRV,
    NSL_TARGET_GLSL,
    NSL_TARGET_GLSL_ES,
    NSL_TARGET_HLSL,
    NSL_TARGET_MSL,
    NSL_TARGET_WGSL,
    NSL_TARGET_COUNT,
} NslTarget;

/// A vertex attribute. Its value is also its location in every target.
typedef enum {
    NSL_ATTRIBUTE_POSITION,
    NSL_ATTRIBUTE_TEXCOORD0,
    NSL_ATTRIBUTE_COLOR0,
    NSL_ATTRIBUTE_NORMAL,
    NSL_ATTRIBUTE_INSTANCE_VALUE,
    NSL_ATTRIBUTE_TEXCOORD1,
    NSL_ATTRIBUTE_INSTANCE_COLOR, ///< From here on, only a variant has them.
    NSL_ATTRIBUTE_INSTANCE_ROW0,
    NSL_ATTRIBUTE_INSTANCE_ROW1,
    NSL_ATTRIBUTE_INSTANCE_ROW2,
    NSL_ATTRIBUTE_COUNT,
} NslAttribute;

typedef enum { NSL_SCALAR_FLOAT, NSL_SCALAR_INT, NSL_SCALAR_UINT, NSL_SCALAR_BOOL } NslScalar;

/// A uniform that is a scalar, vector or matrix, or an array of them. A struct's fields are listed
/// one by one, as "light.color" or "lights[2].color". Every component is 4 bytes, a bool's too, and
/// a matrix's columns are 16 bytes apart.
typedef struct {
    const char* name;
    NslScalar scalar;
    uint32_t rows;    ///< Components in a vector or in a matrix's column.
    uint32_t columns; ///< 1 unless it is a matrix.
    uint32_t count;   ///< Array length, or 0 if it is not an array.
    uint32_t stride;  ///< Bytes from one array element to the next.
    uint32_t offset;  ///< In the uniform data, where block N starts at N * NSL_BLOCK_SIZE.
    bool can_vary;    ///< Whether a variant can give it a value for each instance.
} NslUniform;

typedef struct {
    const char* name;
    bool cube;
} NslSampler;

/// What one stage needs bound: uniform blocks 0 to block_count - 1, and its samplers in order.
typedef struct {
    uint32_t block_count;
    uint32_t sampler_count;
    uint8_t samplers[NSL_MAX_SAMPLERS]; ///< For each binding, an index into NslInterface.samplers.
} NslBindings;

/// Everything that a program declares, whether it uses it or not. It is the same for all targets.
typedef struct {
    const NslUniform* uniforms;
    uint32_t uniform_count;
    const NslSampler* samplers; ///< In the order of declaration; at most NSL_MAX_SAMPLERS.
    uint32_t sampler_count;
    uint32_t block_sizes[NSL_MAX_BLOCKS]; ///< Multiples of 16; 0 for a block that is not needed.
    const uint8_t* initial_data;          ///< The uniform data with its initialisers applied.
    uint32_t data_size;                   ///< Up to the end of the last block.
    uint32_t attributes;                  ///< A bit for each NslAttribute that is an input.
    uint32_t targets;                     ///< A bit for each colour target that is written.
    NslBindings stages[NSL_STAGE_COUNT];

    bool reads_instance_index;
    bool writes_depth;
    bool decides_depth; ///< Whether the fragment stage can discard, or writes DEPTH.
    bool opaque;        ///< Whether every colour that it writes plainly has an alpha of 1.
    /// If POSITION is plainly `position` times some uniforms, their indices as they are applied.
    uint32_t position_matrices[3];
    uint32_t position_matrix_count;
} NslInterface;

/// Appends the file `path` to `contents`, or fails with an error that names it. The path is already
/// joined to the including file's folder; for `#include <name>` it is NSL_LIBRARY and the name.
typedef bool (*NslReader)(const char* path, Buffer* contents, void* userdata, Error* error);

#define NSL_LIBRARY "<natiny>/"

typedef struct {
    const char* name; ///< The file's path, for diagnostics and includes.
    const char* text;
    size_t size;
    const char* prelude; ///< NULL, or lines such as "#define SLOTS 4\n" that come before the text.
    NslReader read;      ///< NULL refuses #include.
    void* userdata;
} NslSource;

/// A checked program. It keeps no pointer into its NslSource.
typedef struct NslProgram NslProgram;

/// Returns the program, or NULL after appending to `diagnostics`.
NslProgram* nsl_compile(const NslSource* source, Buffer* diagnostics);

/// A mat4 uniform whose value is multiplied by a matrix of each instance's own.
typedef struct {
    uint32_t uniform;   ///< An index into NslInterface.uniforms, of one that `can_vary`.
    uint32_t by_normal; ///< 0 for the instance's world matrix; 1 for the inverse transpose of that.
} NslVaried;

typedef enum {
    NSL_OUTPUT_PLAIN,
    NSL_OUTPUT_DEPTH,  ///< The fragment stage does only what decides the depth.
    NSL_OUTPUT_LINEAR, ///< COLOR is turned from sRGB, unless the shader defines NSL_WRITES_LINEAR.
} NslOutput;

/// A form of a program for drawing instances, in which `color0` is multiplied by each one's colour.
/// It has no padding, so that memcmp can compare two.
typedef struct {
    uint32_t count;
    NslVaried uniforms[6];
    /// Points need this. HLSL and WGSL lack it, and must not be asked for it.
    uint32_t sets_point_size;
    uint32_t output;         ///< An NslOutput.
    uint32_t joint_sets;     ///< Of four joints for each vertex: 0, 1 or 2.
    uint32_t morphs;         ///< 1 if the mesh has morph targets.
    uint32_t low_quality;    ///< 1 to define NSL_LOW_QUALITY.
    uint32_t unset_samplers; ///< For each bit, that sampler's NSL_UNSET_<name> is defined.
} NslVariant;

/// A posed variant deforms `position` and `normal`. Two samplers come before the original's; each
/// is a list of vectors of floats, NSL_POSE_WIDTH to a row.
///
/// The first holds poses, and an instance's first number says where its own starts. A pose is:
/// - the three rows of the world matrix
/// - how many vectors each vertex has in the second, where the morphs start, and how many there are
/// - three rows for each joint
/// - for each morph, where it starts among a vertex's vectors, and its weight
///
/// The second holds, for each vertex, four joints and then their weights for each set, and then
/// what each morph target adds to the position and to the normal.
enum { NSL_POSE_SAMPLERS = 2, NSL_POSE_WIDTH = 2048, NSL_POSE_FIRST_JOINT = 4 };

static inline bool nsl_variant_is_posed(const NslVariant* variant)
{
    return variant->joint_sets || variant->morphs;
}

/// Returns a program with the same uniforms and, unless it is posed, the same samplers; or NULL
/// after appending to `diagnostics`.
NslProgram* nsl_compile_variant(const NslProgram* original, const NslVariant* variant,
                                Buffer* diagnostics);

void nsl_free(NslProgram* program);

const NslInterface* nsl_get_interface(const NslProgram* program);

/// Returns the name that its source had.
const char* nsl_get_name(const NslProgram* program);

/// Appends one stage's code. False only if memory ran out.
///
/// SPIR-V, HLSL and MSL follow SDL_GPU's binding rules. The entry point is "main", or "main0" in
/// MSL. GLSL names block N "nsl_blockN" and NslInterface.samplers[N] "nsl_samplerN" in both stages.
/// It negates clip-space Y and maps depth to OpenGL's range, so that row 0 of a target is its top
/// as everywhere else; the backend must therefore call clockwise triangles front-facing.
bool nsl_emit(const NslProgram* program, NslTarget target, NslStage stage, Buffer* code);
