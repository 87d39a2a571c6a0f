// Ready-made controls for a camera. They keep no state but the camera's own transform.
#include "natiny/camera.h"

#include "base/log.h"
#include "base/vectors.h"
#include "natiny/entity.h"
#include "natiny/input.h"
#include "natiny/keys.h"

static const float look_degrees = 0.12F;  // For each drawing unit that the mouse moves.
static const float orbit_degrees = 0.35F; // A drag across a 1,000-unit window is about one turn.
static const float zoom_step = 0.88F;     // What one notch of the wheel leaves of the distance.
static const float steepest = 89;         // At 90, left and right would lose their meaning.

/// Reads an entity's place, which also reports a bad handle just once.
static bool get_position(NatinyCamera cam, Vec3* position, float sum, const char* function)
{
    if (!natiny_entity_get_alive(cam))
        return log_error(function, "argument 1 is not a live camera");
    natiny_entity_get_position(cam, NATINY_SPACE_WORLD, &position->x, &position->y, &position->z);
    return isfinite(sum) || log_error(function, "an argument is NaN or infinite");
}

/// Returns the pitch and yaw of a direction, after the mouse has turned it by `degrees` a unit.
static Vec3 turn_with_mouse(Vec3 forward, float degrees)
{
    float pitch =
        arctangent_degrees(forward.y, sqrtf(forward.x * forward.x + forward.z * forward.z));
    float yaw = arctangent_degrees(-forward.x, -forward.z);
    pitch -= degrees * (float)natiny_input_get_mouse_y_speed();
    yaw -= degrees * (float)natiny_input_get_mouse_x_speed();
    return (Vec3){CLAMP(pitch, -steepest, steepest), yaw, 0};
}

static void place(NatinyCamera cam, Vec3 position, Vec3 angles)
{
    natiny_entity_set_position(cam, NATINY_SPACE_WORLD, position.x, position.y, position.z);
    natiny_entity_set_rotation(cam, NATINY_SPACE_WORLD, angles.x, angles.y, angles.z);
}

static float axis(uint32_t positive, uint32_t negative)
{
    return (float)(natiny_input_get_key_down(positive) - natiny_input_get_key_down(negative));
}

void natiny_camera_first_person(NatinyCamera cam, float dt, float speed)
{
    Vec3 position;
    Vec3 forward;
    if (!get_position(cam, &position, dt + speed, __func__))
        return;
    natiny_entity_get_forward(cam, &forward.x, &forward.y, &forward.z);

    bool looking = natiny_input_get_mouse_captured() ||
                   natiny_input_get_mouse_button_down(NATINY_INPUT_MOUSE_BUTTON_RIGHT);
    Vec3 angles = turn_with_mouse(forward, looking ? look_degrees : 0);
    Vec3 wish = {axis(NATINY_INPUT_KEY_D, NATINY_INPUT_KEY_A),
                 axis(NATINY_INPUT_KEY_SPACE, NATINY_INPUT_KEY_LEFT_CONTROL),
                 axis(NATINY_INPUT_KEY_S, NATINY_INPUT_KEY_W)};
    Vec3 step = quat_rotate(quat_from_euler((Vec3){0, angles.y, 0}), vec3_normalize(wish));
    float haste = natiny_input_get_key_down(NATINY_INPUT_KEY_LEFT_SHIFT) ? 2 : 1;

    natiny_entity_set_rotation(cam, NATINY_SPACE_WORLD, angles.x, angles.y, 0);
    if (vec3_length(step) * speed != 0) // Standing still must not let rounding move it.
        place(cam, vec3_add_scaled(position, step, speed * haste * dt), angles);
}

void natiny_camera_orbit(NatinyCamera cam, float x, float y, float z)
{
    Vec3 position;
    if (!get_position(cam, &position, x + y + z, __func__))
        return;

    Vec3 center = {x, y, z};
    Vec3 forward = vec3_sub(center, position);
    float distance = vec3_length(forward) * powf(zoom_step, natiny_input_get_wheel_y());
    bool dragging = natiny_input_get_mouse_button_down(NATINY_INPUT_MOUSE_BUTTON_LEFT);
    Vec3 angles = turn_with_mouse(forward, dragging ? orbit_degrees : 0);
    Vec3 back = quat_rotate(quat_from_euler(angles), (Vec3){0, 0, CLAMP(distance, 1e-4F, 1e9F)});
    place(cam, vec3_add(center, back), angles);
}
