// A view of a 2D world. A camera is plain data: a struct in C, and a table in Lua whose missing
// fields are 0.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// What a 2D camera looks at, and how.
typedef struct NatinyCamera2D {
    float x, y;               ///< The point of the world that it looks at.
    float screen_x, screen_y; ///< Where that point appears; often the middle of the window.
    float zoom;               ///< Drawing units for each unit of the world. 0 counts as 1.
    float rotation;           ///< Degrees clockwise; the world seems to turn the other way.
} NatinyCamera2D;

/// Pushes the transform and adds the camera's view to it, so that later draws are in the world.
/// @scope natiny_camera2d_unbind
void natiny_camera2d_bind(const NatinyCamera2D* camera);

/// Pops the transform that `natiny_camera2d_bind` pushed.
void natiny_camera2d_unbind(void);

/// Finds where a point of the world appears. Nothing needs to be bound.
/// @out screen_x screen_y
void natiny_camera2d_world_to_screen(const NatinyCamera2D* camera, float x, float y,
                                     float* screen_x, float* screen_y);

/// Finds the point of the world that is at a place on the screen, such as under the mouse.
/// @out x y
void natiny_camera2d_screen_to_world(const NatinyCamera2D* camera, float screen_x, float screen_y,
                                     float* x, float* y);

#ifdef __cplusplus
}
#endif
