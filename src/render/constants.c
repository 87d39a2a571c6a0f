// The uniforms that the engine fills.
#include "render/draw.h"

#include "render/lights.h"

#include <string.h>

static uint8_t uniform_data[NSL_MAX_BLOCKS * NSL_BLOCK_SIZE];

/// The view with no camera: the world is in drawing units, and z passes through as the depth.
static View view_screen(const Target* target)
{
    float x = (float)target->viewport.width / target->scale / 2;
    float y = (float)target->viewport.height / target->scale / 2;
    return (View){
        .eye = AFFINE_IDENTITY,
        .view = AFFINE_IDENTITY,
        .projection = {{[0] = 1 / x, [5] = -1 / y, [10] = 1, [12] = -1, [13] = 1, [15] = 1}},
        .inverse_projection = {{[0] = x, [5] = -y, [10] = 1, [12] = x, [13] = y, [15] = 1}},
    };
}

static Mat4 project(const View* view, const Affine* to_camera)
{
    Mat4 matrix = mat4_from_affine(to_camera);
    return mat4_multiply(&view->projection, &matrix);
}

static Mat4 inverse_transpose(const Affine* transform)
{
    Affine a = {0}; // A flattened mesh has no normals to speak of.
    affine_invert(transform, &a);
    return (Mat4){{a.x.x, a.y.x, a.z.x, a.origin.x, a.x.y, a.y.y, a.z.y, a.origin.y, a.x.z, a.y.z,
                   a.z.z, a.origin.z, 0, 0, 0, 1}};
}

/// A vector is given as the first column.
static Mat4 evaluate(uint32_t constant, const Target* target, const View* view, const Affine* world)
{
    Affine world_view = affine_multiply(&view->view, world);
    Mat4 eye = mat4_from_affine(&view->eye);
    float width = (float)target->bounds.width;
    float height = (float)target->bounds.height;

    switch (constant) {
    case NATINY_CONSTANT_WORLD:
        return mat4_from_affine(world);
    case NATINY_CONSTANT_VIEW:
        return mat4_from_affine(&view->view);
    case NATINY_CONSTANT_PROJECTION:
        return view->projection;
    case NATINY_CONSTANT_WORLDVIEW:
        return mat4_from_affine(&world_view);
    case NATINY_CONSTANT_VIEWPROJ:
        return project(view, &view->view);
    case NATINY_CONSTANT_WORLDVIEWPROJ:
        return project(view, &world_view);
    case NATINY_CONSTANT_NORMAL:
        return inverse_transpose(&world_view);
    case NATINY_CONSTANT_INV_VIEW:
        return eye;
    case NATINY_CONSTANT_INV_PROJECTION:
        return view->inverse_projection;
    case NATINY_CONSTANT_INV_VIEWPROJ:
        return mat4_multiply(&eye, &view->inverse_projection);
    case NATINY_CONSTANT_CAMERA_POS:
        return (Mat4){{view->eye.origin.x, view->eye.origin.y, view->eye.origin.z, 1}};
    default:
        return (Mat4){{width, height, 1 / width, 1 / height}};
    }
}

static bool uses_constant(const MaterialValues* values, uint32_t constant)
{
    for (uint32_t i = 0; i < values->interface->uniform_count; i++)
        if (values->uniforms[i].constant == constant)
            return true;
    return false;
}

/// 2D geometry stays on the screen while a camera is bound, but a full-screen effect needs to know
/// the camera. So it is told, through every constant that is not what places it.
static bool tells_2d_of_camera(const MaterialValues* values, uint32_t constant)
{
    if (constant >= NATINY_CONSTANT_INV_VIEW)
        return true;
    bool camera_only = constant == NATINY_CONSTANT_VIEW || constant == NATINY_CONSTANT_PROJECTION ||
                       constant == NATINY_CONSTANT_VIEWPROJ;
    return camera_only && uses_constant(values, NATINY_CONSTANT_WORLDVIEWPROJ);
}

const void* draw_write_uniforms(const Material* material, const Target* target, const Affine* world)
{
    const MaterialValues* values = &material->values;
    const NslInterface* interface = values->interface;
    View screen = view_screen(target);
    memcpy(uniform_data, values->data, interface->data_size);
    if (values->lit)
        lights_write(material, uniform_data);
    for (uint32_t i = 0; i < interface->uniform_count; i++) {
        uint32_t constant = values->uniforms[i].constant;
        if (constant == NATINY_CONSTANT_USER)
            continue;
        bool by_camera = target->camera && (world || tells_2d_of_camera(values, constant));
        Mat4 value = evaluate(constant, target, by_camera ? target->camera : &screen,
                              world ? world : &AFFINE_IDENTITY);
        memcpy(uniform_data + interface->uniforms[i].offset, &value,
               sizeof(float[4]) * interface->uniforms[i].columns);
    }
    return uniform_data;
}

const void* draw_write_builtin_uniforms(const Target* target, const Affine* world, float cutoff)
{
    struct {
        Mat4 matrix;
        float cutoff[4];
    } uniforms = {view_screen(target).projection, {cutoff}};
    if (world && target->camera)
        uniforms.matrix = evaluate(NATINY_CONSTANT_WORLDVIEWPROJ, target, target->camera, world);
    return memcpy(uniform_data, &uniforms, sizeof uniforms);
}
