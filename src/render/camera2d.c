// The 2D camera: a transform described by what it looks at.
#include "natiny/camera2d.h"

#include "base/log.h"
#include "render/batch.h"

/// Finds the transform from the world to the screen. On failure it logs and gives the identity.
static Transform2D find_view(const NatinyCamera2D* camera, const char* function)
{
    if (!camera) {
        log_error(function, "the camera is NULL");
        return TRANSFORM_IDENTITY;
    }
    float zoom = camera->zoom == 0 ? 1 : camera->zoom;
    Transform2D turn =
        transform_from_turn(-camera->rotation, (Point){camera->screen_x, camera->screen_y});
    Transform2D view = transform_combine(
        &turn, (Transform2D){{zoom, 0}, {0, zoom}, {-camera->x * zoom, -camera->y * zoom}});
    return batch_check_finite(view.origin.x + view.origin.y + zoom + camera->rotation, function)
               ? view
               : TRANSFORM_IDENTITY;
}

void natiny_camera2d_bind(const NatinyCamera2D* camera)
{
    if (transform_push(__func__))
        transform_set(transform_combine(&batch_cursor.transform, find_view(camera, __func__)));
}

void natiny_camera2d_unbind(void)
{
    transform_pop(__func__);
}

void natiny_camera2d_world_to_screen(const NatinyCamera2D* camera, float x, float y,
                                     float* screen_x, float* screen_y)
{
    Transform2D view = find_view(camera, __func__);
    point_store(transform_point(&view, x, y), screen_x, screen_y);
}

void natiny_camera2d_screen_to_world(const NatinyCamera2D* camera, float screen_x, float screen_y,
                                     float* x, float* y)
{
    Transform2D view = find_view(camera, __func__);
    point_store(transform_undo(&view, screen_x, screen_y), x, y);
}
