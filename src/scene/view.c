// Views: the matrices and the frustum of a lens at some place.
#include "scene/view.h"

/// Depth runs from 0 at the near plane to 1 at the far one.
static void set_projection(View* view)
{
    const Lens* lens = &view->lens;
    float x = lens->half_width;
    float y = lens->half_height;
    float near_z = lens->near_z;
    float span = lens->far_z - near_z;
    if (lens->orthographic) {
        view->projection =
            (Mat4){{[0] = 1 / x, [5] = 1 / y, [10] = -1 / span, [14] = -near_z / span, [15] = 1}};
        view->inverse_projection =
            (Mat4){{[0] = x, [5] = y, [10] = -span, [14] = -near_z, [15] = 1}};
    } else {
        float z = -lens->far_z / span;
        view->projection =
            (Mat4){{[0] = 1 / x, [5] = 1 / y, [10] = z, [11] = -1, [14] = z * near_z}};
        view->inverse_projection =
            (Mat4){{[0] = x, [5] = y, [11] = 1 / (z * near_z), [14] = -1, [15] = 1 / near_z}};
    }
}

static void set_sides(View* view)
{
    const Lens* lens = &view->lens;
    // A perspective camera's sides lean and pass through it; an orthographic one's stand off.
    float lean = lens->orthographic ? 0 : -1;
    float stand = lens->orthographic ? 1 : 0;
    float x = lens->half_width;
    float y = lens->half_height;
    const struct {
        Vec3 normal;
        float offset;
    } local[6] = {
        {{1, 0, lean * x}, stand * x}, {{-1, 0, lean * x}, stand * x},
        {{0, 1, lean * y}, stand * y}, {{0, -1, lean * y}, stand * y},
        {{0, 0, -1}, -lens->near_z},   {{0, 0, 1}, lens->far_z},
    };
    Sides* sides = &view->sides;
    *sides = (Sides){0};
    for (int i = 0; i < 6; i++) {
        Vec3 normal = vec3_normalize(affine_direction(&view->eye, local[i].normal));
        vec3_store(normal, &sides->x[i], &sides->y[i], &sides->z[i]);
        sides->offset[i] = local[i].offset - vec3_dot(normal, view->eye.origin);
    }
}

View view_make(Vec3 position, Quat rotation, Lens lens)
{
    const Vec3 unscaled = {1, 1, 1};
    Quat back = quat_conjugate(rotation);
    View view = {
        .eye = affine_compose(position, rotation, unscaled),
        .view = affine_compose(quat_rotate(back, vec3_scale(position, -1)), back, unscaled),
        .lens = lens,
    };
    set_projection(&view);
    set_sides(&view);
    return view;
}

bool view_equals(const View* a, const View* b)
{
    bool equal = true;
    Mat4 eyes[] = {mat4_from_affine(&a->eye), mat4_from_affine(&b->eye)};
    for (size_t i = 0; i < COUNT_OF(eyes->m); i++)
        equal &= eyes[0].m[i] == eyes[1].m[i] && a->projection.m[i] == b->projection.m[i];
    return equal;
}
