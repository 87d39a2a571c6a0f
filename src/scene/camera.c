// Cameras, and the geometry between the world and their pictures.
#include "natiny/camera.h"

#include "base/log.h"
#include "entity/entity.h"
#include "scene/view.h"

/// Its `half_width` is left to each picture.
typedef Lens Camera;

static const EntityClass camera_class = {"a camera", memory_free};

static Camera* camera_get(Handle handle, const char* function)
{
    return entity_get_part(handle, &camera_class, function, 1);
}

NatinyCamera natiny_camera_create(void)
{
    const float tangent_of_30_degrees = 0.57735027F;
    Camera* camera = memory_alloc(sizeof *camera);
    if (!camera)
        return log_error(__func__, "out of memory");
    *camera = (Camera){false, 0, tangent_of_30_degrees, 0.1F, 100};

    Handle handle = entity_create(&camera_class, camera, __func__);
    if (!handle)
        memory_free(camera);
    return handle;
}

void natiny_camera_destroy(NatinyCamera cam)
{
    if (camera_get(cam, __func__))
        entity_destroy(entity_index(cam));
}

void natiny_camera_set_fov(NatinyCamera cam, float fov)
{
    Camera* camera = camera_get(cam, __func__);
    float degrees = fov * 57.2957795F;
    if (camera && degrees >= 0.001F && degrees <= 179.9F) {
        camera->orthographic = false;
        camera->half_height = tanf(fov / 2);
    } else if (camera) {
        log_error(__func__,
                  "the angle is %g degrees (%g radians); it must be between 0 and 180 degrees",
                  degrees, fov);
    }
}

void natiny_camera_set_orthographic(NatinyCamera cam, float height)
{
    Camera* camera = camera_get(cam, __func__);
    if (camera && isnormal(height) && height > 0) {
        camera->orthographic = true;
        camera->half_height = height / 2;
    } else if (camera) {
        log_error(__func__, "the height is %g; it must be finite and above 0", height);
    }
}

void natiny_camera_set_clip(NatinyCamera cam, float near_z, float far_z)
{
    Camera* camera = camera_get(cam, __func__);
    if (camera && isfinite(near_z * 2 + far_z)) {
        camera->near_z = MAX(near_z, 0.0001F);
        camera->far_z = MAX(far_z, camera->near_z * 1.001F);
    } else if (camera) {
        log_error(__func__, "a distance is NaN or infinite");
    }
}

// ---- Views

bool view_from_camera(View* view, Handle handle, float width, float height, const char* function)
{
    const Camera* camera = camera_get(handle, function);
    if (!camera)
        return false;
    if (!(width > 0 && height > 0 && isnormal(width / height))) {
        log_error(function, "the picture is %g by %g; both must be above 0", width, height);
        return false;
    }

    const Placement* place = entity_get_world(entity_index(handle));
    Lens lens = *camera;
    lens.half_width = lens.half_height * width / height;
    *view = view_make(place->matrix.origin, place->rotation, lens);
    return true;
}

static bool check_finite(float sum, const char* function)
{
    return isfinite(sum) || log_error(function, "an argument is NaN or infinite");
}

void natiny_camera_screen_to_ray(NatinyCamera cam, float width, float height, float x, float y,
                                 float* ox, float* oy, float* oz, float* dx, float* dy, float* dz)
{
    View view;
    Vec3 origin = {0, 0, 0};
    Vec3 direction = {0, 0, 0};
    if (view_from_camera(&view, cam, width, height, __func__) && check_finite(x + y, __func__)) {
        const float* inverse = view.inverse_projection.m;
        Vec3 on_near = {(2 * x / width - 1) * inverse[0], (1 - 2 * y / height) * inverse[5],
                        inverse[14]};
        origin = affine_point(&view.eye, vec3_scale(on_near, 1 / inverse[15]));
        direction = vec3_normalize(
            affine_direction(&view.eye, view.lens.orthographic ? (Vec3){0, 0, -1} : on_near));
    }
    vec3_store(origin, ox, oy, oz);
    vec3_store(direction, dx, dy, dz);
}

bool natiny_camera_world_to_screen(NatinyCamera cam, float width, float height, float x, float y,
                                   float z, float* screen_x, float* screen_y, float* distance)
{
    View view;
    vec3_store((Vec3){0, 0, 0}, screen_x, screen_y, distance);
    if (!view_from_camera(&view, cam, width, height, __func__) ||
        !check_finite(x + y + z, __func__))
        return false;
    Vec3 seen = affine_point(&view.view, (Vec3){x, y, z});
    if (seen.z >= 0)
        return false;

    float shrink = view.lens.orthographic ? 1 : -1 / seen.z;
    Vec3 screen = {(1 + seen.x * view.projection.m[0] * shrink) * width / 2,
                   (1 - seen.y * view.projection.m[5] * shrink) * height / 2, -seen.z};
    vec3_store(screen, screen_x, screen_y, distance);
    return true;
}

bool natiny_camera_sees_sphere(NatinyCamera cam, float width, float height, float x, float y,
                               float z, float radius)
{
    View view;
    return view_from_camera(&view, cam, width, height, __func__) &&
           check_finite(x + y + z + radius, __func__) &&
           view_sees(&view, (Volume){{x, y, z}}, MAX(radius, 0));
}

bool natiny_camera_sees_box(NatinyCamera cam, float width, float height, float min_x, float min_y,
                            float min_z, float max_x, float max_y, float max_z)
{
    View view;
    Vec3 a = {min_x, min_y, min_z};
    Vec3 b = {max_x, max_y, max_z};
    return view_from_camera(&view, cam, width, height, __func__) &&
           check_finite(min_x + min_y + min_z + max_x + max_y + max_z, __func__) &&
           view_sees(
               &view,
               volume_from_bounds(&(Bounds){vec3_min(a, b), vec3_max(a, b)}, &AFFINE_IDENTITY), 0);
}
