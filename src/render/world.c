// Drawing in the world without models: the camera, loose meshes, billboards and lines.
#include "natiny/scene.h"

#include "base/log.h"
#include "natiny/camera.h"
#include "natiny/mesh.h"
#include "natiny/render.h"
#include "render/batch.h"
#include "render/draw.h"
#include "render/instances.h"

enum { MOST_GRID_CELLS = 10000 };

static const float no_value[4] = {0};

/// Made when first needed, and again after a shutdown has taken them.
static NatinyMesh unit_line, unit_square;

NatinyCamera stack_last_camera;

void natiny_camera_bind(NatinyCamera cam)
{
    Target target;
    View view;
    if (!cam) {
        natiny_camera_unbind();
    } else if (target_resolve(&target, false, __func__) &&
               view_from_camera(&view, cam, (float)MAX(target.viewport.width, 1),
                                (float)MAX(target.viewport.height, 1), __func__)) {
        batch_close();
        stack_get_top()->camera = view;
        stack_get_top()->has_camera = true;
        stack_last_camera = cam;
    }
}

void natiny_camera_unbind(void)
{
    batch_close();
    stack_get_top()->has_camera = false;
}

static const Material* bound_material(void)
{
    return material_find(stack_get_top()->material);
}

static void get_draw_color(float color[4])
{
    natiny_render_get_color(&color[0], &color[1], &color[2], &color[3]);
}

// ---- Meshes

static void draw_copy(const Mesh* mesh, size_t part, const NatinyInstance* copy,
                      const float tint[4], const char* function)
{
    Affine world = affine_compose((Vec3){copy->x, copy->y, copy->z},
                                  quat_from_euler((Vec3){copy->rx, copy->ry, copy->rz}),
                                  (Vec3){copy->sx, copy->sy, copy->sz});
    Piece piece = piece_of_mesh(mesh, part, bound_material(), affine_determinant(&world) < 0);
    if (instances_begin(&piece, function))
        instances_add(
            &world,
            (float[]){copy->r * tint[0], copy->g * tint[1], copy->b * tint[2], copy->a * tint[3]},
            (float[]){copy->value_x, copy->value_y, copy->value_z, copy->value_w});
}

static void draw_copies(NatinyMesh handle, const NatinyInstance* copies, size_t count,
                        const char* function)
{
    const Mesh* mesh = mesh_get(handle, function, 1);
    if (!mesh)
        return;
    float tint[4];
    get_draw_color(tint);

    float least_alpha = tint[3];
    for (const NatinyInstance* c = copies; c < copies + count; c++) {
        float place = c->x + c->y + c->z + c->rx + c->ry + c->rz + c->sx + c->sy + c->sz;
        if (!batch_check_finite(place + c->r + c->g + c->b + c->a + c->value_x + c->value_y +
                                    c->value_z + c->value_w,
                                function))
            return;
        least_alpha = MIN(least_alpha, c->a * tint[3]);
    }

    size_t parts = mesh->data.parts.count;
    bool by_part = true;
    for (size_t part = 0; part < parts; part++) {
        Piece piece = piece_of_mesh(mesh, part, bound_material(), false);
        by_part &= instances_can_reorder(&piece, least_alpha);
    }
    for (size_t i = 0; i < count * parts; i++)
        draw_copy(mesh, by_part ? i / count : i % parts, &copies[by_part ? i % count : i / parts],
                  tint, function);
}

void natiny_render_mesh(NatinyMesh mesh, float x, float y, float z, float rx, float ry, float rz,
                        float sx, float sy, float sz)
{
    draw_copies(mesh, &(NatinyInstance){x, y, z, rx, ry, rz, sx, sy, sz, 1, 1, 1, 1}, 1, __func__);
}

void natiny_render_mesh_instances(NatinyMesh mesh, const NatinyInstance* instances, uint32_t count)
{
    if (instances)
        draw_copies(mesh, instances, count, __func__);
    else if (count)
        log_error(__func__, "the instances are NULL");
}

// ---- Billboards and lines, which are copies of one square and one line

static void draw_unit(Piece piece, const Affine* world, const char* function)
{
    float color[4];
    get_draw_color(color);
    if (instances_begin(&piece, function))
        instances_add(world, color, no_value);
}

static const Mesh* get_unit_square(void)
{
    static const NatinyVertex corners[] = {
        {-0.5F, 0.5F, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1},
        {-0.5F, -0.5F, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1},
        {0.5F, -0.5F, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1},
        {0.5F, 0.5F, 0, 0, 0, 1, 1, 0, 1, 1, 1, 1},
    };
    if (!pool_find(&mesh_pool, unit_square))
        unit_square = natiny_mesh_create(corners, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 6,
                                         NATINY_PRIMITIVE_TRIANGLES);
    return pool_find(&mesh_pool, unit_square);
}

void natiny_render_billboard(NatinyTexture handle, float x, float y, float z, float w, float h)
{
    const Level* level = stack_get_bound(__func__);
    const Texture* texture = level && handle ? texture_get(handle, __func__, 1) : NULL;
    if (!level || (handle && !texture) || !batch_check_finite(x + y + z + w + h, __func__) ||
        w <= 0 || h <= 0)
        return;
    const Mesh* square = get_unit_square();
    if (!square)
        return;

    Affine eye = level->has_camera ? level->camera.eye : AFFINE_IDENTITY;
    Piece piece = piece_of_mesh(square, 0, bound_material(), false);
    piece.texture = texture ? texture->binding : (GpuBinding){0};
    piece.see_through = true;
    draw_unit(piece, &(Affine){vec3_scale(eye.x, w), vec3_scale(eye.y, h), eye.z, {x, y, z}},
              __func__);
}

static void draw_line(Vec3 from, Vec3 step, const char* function)
{
    static const NatinyVertex ends[] = {{0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1},
                                        {1, 0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 1}};
    if (!pool_find(&mesh_pool, unit_line))
        unit_line = natiny_mesh_create(ends, 2, NULL, 0, NATINY_PRIMITIVE_LINES);
    const Mesh* line = pool_find(&mesh_pool, unit_line);
    if (line)
        draw_unit(piece_of_mesh(line, 0, bound_material(), false),
                  &(Affine){.x = step, .origin = from}, function);
}

static bool can_draw(float sum, const char* function)
{
    return stack_get_bound(function) && batch_check_finite(sum, function);
}

void natiny_render_line_3d(float x0, float y0, float z0, float x1, float y1, float z1)
{
    if (can_draw(x0 + y0 + z0 + x1 + y1 + z1, __func__))
        draw_line((Vec3){x0, y0, z0}, (Vec3){x1 - x0, y1 - y0, z1 - z0}, __func__);
}

void natiny_render_box_outline(float min_x, float min_y, float min_z, float max_x, float max_y,
                               float max_z)
{
    if (!can_draw(min_x + min_y + min_z + max_x + max_y + max_z, __func__))
        return;
    for (int edge = 0; edge < 4; edge++) {
        bool first = edge & 1;
        bool second = edge & 2;
        draw_line((Vec3){min_x, first ? max_y : min_y, second ? max_z : min_z},
                  (Vec3){max_x - min_x, 0, 0}, __func__);
        draw_line((Vec3){first ? max_x : min_x, min_y, second ? max_z : min_z},
                  (Vec3){0, max_y - min_y, 0}, __func__);
        draw_line((Vec3){first ? max_x : min_x, second ? max_y : min_y, min_z},
                  (Vec3){0, 0, max_z - min_z}, __func__);
    }
}

void natiny_render_grid(float size, uint32_t cells, float y)
{
    if (!can_draw(size + y, __func__))
        return;
    if (cells == 0 || cells > MOST_GRID_CELLS) {
        log_error(__func__, "there are %u cells along a side; there must be from 1 to %d", cells,
                  MOST_GRID_CELLS);
        return;
    }
    for (uint32_t i = 0; i <= cells; i++) {
        float offset = size * ((float)i / (float)cells - 0.5F);
        draw_line((Vec3){offset, y, -size / 2}, (Vec3){0, 0, size}, __func__);
        draw_line((Vec3){-size / 2, y, offset}, (Vec3){size, 0, 0}, __func__);
    }
}
