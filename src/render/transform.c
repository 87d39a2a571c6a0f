// The stack of 2D transforms. They are applied as vertices are written, so none ends a batch.
#include "render/transform.h"

#include "base/log.h"
#include "natiny/render.h"
#include "render/batch.h"
#include "render/target.h"

/// For all bound targets together.
enum { MOST_PUSHED = 256 };

static Transform2D pushed[MOST_PUSHED];

Point transform_undo(const Transform2D* transform, float x, float y)
{
    Point a = transform->x;
    Point b = transform->y;
    double determinant = (double)a.x * b.y - (double)a.y * b.x;
    if (determinant == 0)
        return (Point){0};
    double dx = (double)x - transform->origin.x;
    double dy = (double)y - transform->origin.y;
    return (Point){(float)((dx * b.y - dy * b.x) / determinant),
                   (float)((dy * a.x - dx * a.y) / determinant)};
}

void transform_set(Transform2D transform)
{
    Point a = transform.x;
    Point b = transform.y;
    batch_cursor.transform = transform;
    batch_cursor.transformed = a.x != 1 || a.y != 0 || b.x != 0 || b.y != 1 ||
                               transform.origin.x != 0 || transform.origin.y != 0;
    batch_cursor.pixels = transform_get_stretch(&transform).least * target_get_scale();
    batch_cursor.area_scale = fabsf(a.x * b.y - a.y * b.x);
}

bool transform_push(const char* function)
{
    Level* level = stack_get_bound(function);
    if (!level)
        return false;
    uint32_t depth = level->pushed_below + level->pushed++;
    if (depth >= MOST_PUSHED)
        return log_error(function,
                         "transforms nest at most %d deep; is a natiny_render_pop missing?",
                         MOST_PUSHED);
    pushed[depth] = batch_cursor.transform;
    return true;
}

void transform_pop(const char* function)
{
    Level* level = stack_get_bound(function);
    if (!level)
        return;
    if (level->pushed == 0) {
        log_error(function, "no transform has been pushed on this target");
        return;
    }
    uint32_t depth = level->pushed_below + --level->pushed;
    if (depth < MOST_PUSHED)
        transform_set(pushed[depth]);
}

/// Has `step` happen to later draws before the current transform does.
static void add_step(Transform2D step, const char* function)
{
    Transform2D t = transform_combine(&batch_cursor.transform, step);
    if (stack_get_bound(function) &&
        batch_check_finite(t.x.x + t.x.y + t.y.x + t.y.y + t.origin.x + t.origin.y, function))
        transform_set(t);
}

void natiny_render_push(void)
{
    transform_push(__func__);
}

void natiny_render_pop(void)
{
    transform_pop(__func__);
}

void natiny_render_translate(float x, float y)
{
    add_step((Transform2D){{1, 0}, {0, 1}, {x, y}}, __func__);
}

void natiny_render_rotate(float degrees)
{
    if (batch_check_finite(degrees, __func__))
        add_step(transform_from_turn(degrees, (Point){0}), __func__);
}

void natiny_render_scale(float x, float y)
{
    add_step((Transform2D){{x, 0}, {0, y}}, __func__);
}

void natiny_render_shear(float x, float y)
{
    add_step((Transform2D){{1, y}, {x, 1}}, __func__);
}

void natiny_render_reset_transform(void)
{
    transform_set(TRANSFORM_IDENTITY);
}

void natiny_render_local_to_screen(float x, float y, float* screen_x, float* screen_y)
{
    point_store(transform_point(&batch_cursor.transform, x, y), screen_x, screen_y);
}

void natiny_render_screen_to_local(float screen_x, float screen_y, float* x, float* y)
{
    point_store(transform_undo(&batch_cursor.transform, screen_x, screen_y), x, y);
}

/// Returns the least box, in the current coordinates, around all that can be drawn on.
static Box find_visible(const Target* target)
{
    GpuRect pixels = target->scissor;
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        int32_t x = pixels.x - target->viewport.x + corner % 2 * pixels.width;
        int32_t y = pixels.y - target->viewport.y + corner / 2 * pixels.height;
        box = box_include(box, transform_undo(&batch_cursor.transform, (float)x / target->scale,
                                              (float)y / target->scale));
    }
    return box;
}

void natiny_render_get_visible_area(float* x, float* y, float* w, float* h)
{
    Target target;
    Box box = target_resolve(&target, false, __func__) ? find_visible(&target) : (Box){0};
    point_store((Point){box.left, box.top}, x, y);
    point_store((Point){box.right - box.left, box.bottom - box.top}, w, h);
}
