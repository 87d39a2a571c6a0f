// Cameras: entities that look along their -Z. Their scale has no effect. Where a function takes a
// `width` and a `height`, those are the size of the picture in any one unit, with (0, 0) at its top
// left.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a perspective camera that sees 60 degrees from top to bottom, from 0.1 to 100 units away.
/// @raises
NatinyCamera natiny_camera_create(void);

/// Destroys a camera and everything below it.
void natiny_camera_destroy(NatinyCamera cam);

/// Has the following 3D draws seen from where a camera is now, fitted to the current viewport or
/// target; 0 is no camera. Binds replace each other and do not nest. 2D draws stay on the screen.
/// @scope natiny_camera_unbind
void natiny_camera_bind(NatinyCamera cam);

/// Goes back to no camera.
void natiny_camera_unbind(void);

/// Gives a camera perspective, with this angle from top to bottom: radians in C, degrees in Lua.
/// @as fov=degrees
void natiny_camera_set_fov(NatinyCamera cam, float fov);

/// Takes a camera's perspective away, so that it sees `height` units from top to bottom at any
/// distance. `natiny_camera_set_fov` brings it back.
void natiny_camera_set_orthographic(NatinyCamera cam, float height);

/// Sets the nearest and farthest distances that a camera sees. `near_z` is raised to 0.0001, and
/// `far_z` to a thousandth more than that. The closer they are, the finer the depth buffer.
void natiny_camera_set_clip(NatinyCamera cam, float near_z, float far_z);

/// Gives the ray through a point of a camera's picture: where it crosses the near plane, and its
/// unit direction.
/// @out ox oy oz dx dy dz
void natiny_camera_screen_to_ray(NatinyCamera cam, float width, float height, float x, float y,
                                 float* ox, float* oy, float* oz, float* dx, float* dy, float* dz);

/// Gives where a point of the world is in a camera's picture, which may be outside it, and how far
/// ahead of the camera it is. Returns false, or nil in Lua, for a point that is not ahead.
/// @out screen_x screen_y distance
bool natiny_camera_world_to_screen(NatinyCamera cam, float width, float height, float x, float y,
                                   float z, float* screen_x, float* screen_y, float* distance);

/// Tells whether a sphere may be in a camera's picture. It errs only towards true, near the
/// corners.
bool natiny_camera_sees_sphere(NatinyCamera cam, float width, float height, float x, float y,
                               float z, float radius);

/// The same, for a box along the world's axes.
bool natiny_camera_sees_box(NatinyCamera cam, float width, float height, float min_x, float min_y,
                            float min_z, float max_x, float max_y, float max_z);

/// Lets the player fly a camera; call it every frame. The mouse looks around while it is captured
/// or its right button is down. W, A, S and D move at `speed` units a second, Space rises, Left
/// Control sinks, and Left Shift doubles the speed. With a speed of 0 it only looks.
/// @default speed=5
void natiny_camera_first_person(NatinyCamera cam, float dt, float speed);

/// Lets the player circle a point in the world; call it every frame. Dragging with the left button
/// turns about it and the wheel moves in and out. The camera is left looking at the point.
/// @default x=0 y=0 z=0
void natiny_camera_orbit(NatinyCamera cam, float x, float y, float z);

#ifdef __cplusplus
}
#endif
