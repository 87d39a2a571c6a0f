// The public matrices: making them, applying them and undoing them.
#include "base/log.h"
#include "kit/math_types.h"
#include "natiny/mat4.h"
#include "natiny/math.h"

#include <float.h>
#include <string.h>

static Mat4 own_mat4(const NatinyMat4* m)
{
    Mat4 own;
    memcpy(own.m, m->m, sizeof own.m);
    return own;
}

static NatinyMat4 public_mat4(Mat4 own)
{
    NatinyMat4 m;
    memcpy(m.m, own.m, sizeof m.m);
    return m;
}

static bool is_finite(const NatinyMat4* m)
{
    bool finite = true;
    for (int i = 0; i < 16; i++)
        finite = finite && isfinite(m->m[i]);
    return finite;
}

// ---- Transforms

NatinyMat4 natiny_mat4_identity(void)
{
    return natiny_mat4_scaling((NatinyVec3){1, 1, 1});
}

NatinyMat4 natiny_mat4_translation(NatinyVec3 offset)
{
    return natiny_mat4_compose(offset, natiny_quat_identity(), (NatinyVec3){1, 1, 1});
}

NatinyMat4 natiny_mat4_rotation(NatinyQuat rotation)
{
    return natiny_mat4_compose((NatinyVec3){0, 0, 0}, rotation, (NatinyVec3){1, 1, 1});
}

NatinyMat4 natiny_mat4_scaling(NatinyVec3 scale)
{
    return (NatinyMat4){{[0] = scale.x, [5] = scale.y, [10] = scale.z, [15] = 1}};
}

NatinyMat4 natiny_mat4_compose(NatinyVec3 position, NatinyQuat rotation, NatinyVec3 scale)
{
    Affine affine = affine_compose(own_vec3(position), unit_quat(rotation), own_vec3(scale));
    return public_mat4(mat4_from_affine(&affine));
}

/// Returns the rotation that has these axes, of which one may be zero.
static NatinyQuat rotation_of_axes(Vec3 x, Vec3 y, Vec3 z)
{
    if (is_zero(x) + is_zero(y) + is_zero(z) > 1)
        return natiny_quat_identity();
    Vec3 back = is_zero(z) ? vec3_cross(x, y) : z;
    Vec3 up = is_zero(y) ? vec3_cross(z, x) : y;
    return natiny_quat_look(public_vec3(vec3_scale(back, -1)), public_vec3(up));
}

void natiny_mat4_decompose(NatinyMat4 m, NatinyVec3* position, NatinyQuat* rotation,
                           NatinyVec3* scale)
{
    NatinyVec3 x = {m.m[0], m.m[1], m.m[2]};
    NatinyVec3 y = {m.m[4], m.m[5], m.m[6]};
    NatinyVec3 z = {m.m[8], m.m[9], m.m[10]};
    Affine axes = {.x = unit_vec3(x), .y = unit_vec3(y), .z = unit_vec3(z)};
    float mirror = affine_determinant(&axes) < 0 ? -1 : 1;

    if (position)
        *position = (NatinyVec3){m.m[12], m.m[13], m.m[14]};
    if (rotation)
        *rotation = rotation_of_axes(axes.x, axes.y, axes.z);
    if (scale)
        *scale = (NatinyVec3){mirror * natiny_vec3_length(x), natiny_vec3_length(y),
                              natiny_vec3_length(z)};
}

// ---- Cameras

NatinyMat4 natiny_mat4_look_at(NatinyVec3 eye, NatinyVec3 target, NatinyVec3 up)
{
    NatinyQuat turn = natiny_quat_look(natiny_vec3_subtract(target, eye), up);
    return natiny_mat4_multiply(natiny_mat4_rotation(natiny_quat_inverse(turn)),
                                natiny_mat4_translation(natiny_vec3_negate(eye)));
}

NatinyMat4 natiny_mat4_perspective(float fov, float aspect, float near_z, float far_z)
{
    float degrees = natiny_math_degrees(fov);
    float sine, cosine;
    sine_cosine_degrees(degrees / 2, &sine, &cosine);
    float y = cosine / sine;
    float z = isinf(far_z) ? -1 : far_z / (near_z - far_z);
    NatinyMat4 m = {{[0] = y / aspect, [5] = y, [10] = z, [11] = -1, [14] = z * near_z}};

    if (!(degrees > 0 && degrees < 180))
        log_error(__func__, "the field of view is %g degrees; it must be between 0 and 180",
                  (double)degrees);
    else if (!(m.m[0] > 0 && near_z > 0 && far_z > 0 && is_finite(&m)))
        log_error(__func__, "aspect, near_z and far_z must be positive, and the last two differ");
    else
        return m;
    return natiny_mat4_identity();
}

NatinyMat4 natiny_mat4_orthographic(float left, float right, float bottom, float top, float near_z,
                                    float far_z)
{
    float width = right - left, height = top - bottom, depth = far_z - near_z;
    NatinyMat4 m = natiny_mat4_scaling((NatinyVec3){2 / width, 2 / height, -1 / depth});
    m.m[12] = -(left + right) / width;
    m.m[13] = -(bottom + top) / height;
    m.m[14] = -near_z / depth;
    if (isfinite(width + height + depth) && is_finite(&m))
        return m;
    log_error(__func__, "opposite sides must differ, and all must be finite");
    return natiny_mat4_identity();
}

// ---- Arithmetic

NatinyMat4 natiny_mat4_multiply(NatinyMat4 a, NatinyMat4 b)
{
    Mat4 left = own_mat4(&a), right = own_mat4(&b);
    return public_mat4(mat4_multiply(&left, &right));
}

NatinyVec4 natiny_mat4_transform(NatinyMat4 m, NatinyVec4 v)
{
    float rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] = m.m[i] * v.x + m.m[4 + i] * v.y + m.m[8 + i] * v.z + m.m[12 + i] * v.w;
    return (NatinyVec4){rows[0], rows[1], rows[2], rows[3]};
}

NatinyVec3 natiny_mat4_transform_point(NatinyMat4 m, NatinyVec3 point)
{
    NatinyVec4 v = natiny_mat4_transform(m, (NatinyVec4){point.x, point.y, point.z, 1});
    return natiny_vec3_divide((NatinyVec3){v.x, v.y, v.z}, v.w == 0 ? 1 : v.w);
}

NatinyVec3 natiny_mat4_transform_direction(NatinyMat4 m, NatinyVec3 direction)
{
    NatinyVec4 v = natiny_mat4_transform(m, (NatinyVec4){direction.x, direction.y, direction.z, 0});
    return (NatinyVec3){v.x, v.y, v.z};
}

NatinyMat4 natiny_mat4_transpose(NatinyMat4 m)
{
    NatinyMat4 swapped;
    for (int i = 0; i < 16; i++)
        swapped.m[i] = m.m[i % 4 * 4 + i / 4];
    return swapped;
}

// ---- Inverses, by Laplace expansion and Cramer's rule

/// A sum, with the sum of its terms' sizes, which bounds what rounding can have done to it.
typedef struct {
    double value, size;
} Sum;

static Sum cofactor(const NatinyMat4* m, int column, int row)
{
    double minor[3][3];
    for (int c = 0; c < 3; c++)
        for (int r = 0; r < 3; r++)
            minor[c][r] = m->m[(c + (c >= column)) * 4 + r + (r >= row)];

    Sum sum = {0, 0};
    for (int i = 0; i < 3; i++) {
        double falling = minor[0][i] * minor[1][(i + 1) % 3] * minor[2][(i + 2) % 3];
        double rising = minor[0][i] * minor[1][(i + 2) % 3] * minor[2][(i + 1) % 3];
        sum.value += (column + row) % 2 ? rising - falling : falling - rising;
        sum.size += fabs(falling) + fabs(rising);
    }
    return sum;
}

/// Gives exactly 0 where the result would be nothing but rounding, as it is for two equal rows.
static double determinant(const NatinyMat4* m)
{
    Sum sum = {0, 0};
    for (int row = 0; row < 4; row++) {
        Sum term = cofactor(m, 0, row);
        sum.value += m->m[row] * term.value;
        sum.size += fabsf(m->m[row]) * term.size;
    }
    return fabs(sum.value) < 16 * DBL_EPSILON * sum.size ? 0 : sum.value;
}

float natiny_mat4_determinant(NatinyMat4 m)
{
    return (float)determinant(&m);
}

bool natiny_mat4_inverse(NatinyMat4 m, NatinyMat4* inverse)
{
    double divisor = determinant(&m);
    NatinyMat4 found;
    for (int i = 0; i < 16; i++)
        found.m[i] = (float)(cofactor(&m, i % 4, i / 4).value / divisor);

    bool exists = is_finite(&m) && is_finite(&found);
    if (inverse)
        *inverse = exists ? found : natiny_mat4_identity();
    return exists;
}
