// Rigid bodies. Units are metres, kilograms, seconds and degrees, and vectors are in world space.
// A body is an entity: place it with the entity functions, and give it a model as a child. Its
// scale does not change its collider. An argument that is NaN, infinite or out of range is refused
// with a message.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What moves a body.
#define NATINY_BODY_DYNAMIC 0   ///< Forces and collisions.
#define NATINY_BODY_STATIC 1    ///< Nothing; putting it somewhere else is a jump.
#define NATINY_BODY_KINEMATIC 2 ///< The game. It pushes dynamic bodies and is not pushed back.

/// The mask that has all 32 layers.
#define NATINY_PHYSICS_ALL_LAYERS 0xffffffff

/// The types of event.
#define NATINY_PHYSICS_CONTACT_BEGIN 1
#define NATINY_PHYSICS_CONTACT_END 2
#define NATINY_PHYSICS_SENSOR_BEGIN 3
#define NATINY_PHYSICS_SENSOR_END 4
#define NATINY_PHYSICS_JOINT_BREAK 5

/// Where a cast met a body.
typedef struct NatinyRaycastHit {
    NatinyBody body;
    float x, y, z;    ///< The point on its surface.
    float nx, ny, nz; ///< The unit normal there.
    float distance;   ///< How far the cast went.
} NatinyRaycastHit;

/// Something that happened in a tick. An end has only its type and its bodies.
typedef struct NatinyPhysicsEvent {
    uint32_t type;
    NatinyBody a, b;   ///< A sensor is `a`. Either may have been destroyed since.
    NatinyJoint joint; ///< The one that broke.
    float x, y, z;
    float nx, ny, nz; ///< The normal from `a` to `b`, or the direction of a joint's force on `b`.
    float impulse;    ///< Over that tick, in kg m/s.
} NatinyPhysicsEvent;

/// One line of the world's outline, with a colour for what it belongs to.
typedef struct NatinyPhysicsLine {
    float x0, y0, z0, x1, y1, z1;
    float r, g, b;
} NatinyPhysicsLine;

/// Runs before a tick of `dt` seconds.
typedef void (*natiny_physics_tick_fn)(float dt, void* userdata);

/// Makes the world, which from then on ticks 60 times a second, before the frame's callback. Call
/// it after `natiny_backend_init`. Returns 1 if there is a world, even from an earlier call.
/// @as return=boolean
int natiny_physics_init(void);

/// Destroys the world with its joints and snapshots. Its bodies stay, as plain entities.
void natiny_physics_shutdown(void);

/// Sets the acceleration of dynamic bodies, and wakes them. It starts as 0, -9.81, 0.
void natiny_physics_set_gravity(float x, float y, float z);

/// Sets the speed in m/s that an impact must exceed to bounce. It starts as 1, so that things come
/// to rest; billiards or minigolf want less.
void natiny_physics_set_bounce_threshold(float speed);

/// Sets the ticks a second, from 10 to 1000, and the solver's sub-steps in each, from 1 to 64. More
/// of either makes contacts and joints stiffer.
/// @default substeps=4
void natiny_physics_set_tick_rate(float rate, uint32_t substeps);

/// Sets the one function that runs before each tick, or none. Changes that it makes do not depend
/// on the frame rate.
/// @manual fn?: fun(dt: number)
void natiny_physics_set_tick_callback(natiny_physics_tick_fn fn, void* userdata);

/// While paused, frames do not tick the world; `natiny_physics_step` still does.
void natiny_physics_set_paused(bool paused);

/// Runs up to a million ticks at once, and moves the entities.
/// @manual ticks?: integer
void natiny_physics_step(uint32_t ticks);

/// Makes a dynamic box at the origin, by its full sizes. Returns 0 on failure, as all of these do.
/// @default w=1 h=w d=w
/// @raises
NatinyBody natiny_physics_cube(float w, float h, float d);

/// Makes a dynamic sphere.
/// @default radius=1
/// @raises
NatinyBody natiny_physics_sphere(float radius);

/// Makes a dynamic capsule along Y. `height` includes both ends; at two radii or less, it is a
/// sphere.
/// @default radius=0.5 height=radius*4
/// @raises
NatinyBody natiny_physics_capsule(float radius, float height);

/// Makes a dynamic cylinder along Y.
/// @default radius=1 height=radius*2
/// @raises
NatinyBody natiny_physics_cylinder(float radius, float height);

/// Makes a dynamic body from the convex hull of a mesh's vertices, of up to 64 corners.
/// @raises
NatinyBody natiny_physics_hull(NatinyMesh mesh);

/// Makes a static rectangle along X and Z, with no thickness.
/// @default w=1 d=w
/// @raises
NatinyBody natiny_physics_plane(float w, float d);

/// Makes a static body from a copy of a mesh's triangles. Both sides collide, and triangles with no
/// area are left out.
/// @raises
NatinyBody natiny_physics_mesh(NatinyMesh mesh);

/// Makes static terrain, `w` along X by `d` along Z and centred on its origin. The heights come in
/// rows of `columns`, from -X to +X, and the rows go from -Z to +Z.
/// @length heights=count
/// @raises
NatinyBody natiny_physics_height_field(const float* heights, uint32_t count, uint32_t columns,
                                       float w, float d);

/// Adds a box to a body, at a place and rotation in the body's space. The mass and its centre
/// follow.
/// @default x=0 y=0 z=0 rx=0 ry=0 rz=0
/// @raises
bool natiny_physics_add_cube(NatinyBody body, float w, float h, float d, float x, float y, float z,
                             float rx, float ry, float rz);

/// Adds a sphere to a body.
/// @default x=0 y=0 z=0
/// @raises
bool natiny_physics_add_sphere(NatinyBody body, float radius, float x, float y, float z);

/// Adds a capsule to a body.
/// @default x=0 y=0 z=0 rx=0 ry=0 rz=0
/// @raises
bool natiny_physics_add_capsule(NatinyBody body, float radius, float height, float x, float y,
                                float z, float rx, float ry, float rz);

/// Adds a cylinder to a body.
/// @default x=0 y=0 z=0 rx=0 ry=0 rz=0
/// @raises
bool natiny_physics_add_cylinder(NatinyBody body, float radius, float height, float x, float y,
                                 float z, float rx, float ry, float rz);

/// Adds the convex hull of a mesh to a body.
/// @default x=0 y=0 z=0 rx=0 ry=0 rz=0
/// @raises
bool natiny_physics_add_hull(NatinyBody body, NatinyMesh mesh, float x, float y, float z, float rx,
                             float ry, float rz);

/// Destroys a body, its joints and the entities below it, and wakes what it touched.
void natiny_physics_destroy(NatinyBody body);

/// Changes what moves a body, and stops it. An unknown type is `NATINY_BODY_DYNAMIC`, which a
/// plane, mesh or height field cannot be.
void natiny_physics_set_type(NatinyBody body, uint32_t type);

/// Sets friction, bounce from 0 to 1, and density in kg/m^3, which sets the mass. A contact has the
/// geometric mean of the two frictions and the greater bounce.
/// @default friction=0.6 restitution=0 density=1000
void natiny_physics_set_material(NatinyBody body, float friction, float restitution, float density);

/// Sets the density to what gives this mass.
void natiny_physics_set_mass(NatinyBody body, float mass);

/// Returns the mass that a body has when it is dynamic.
float natiny_physics_get_mass(NatinyBody body);

/// Sets the rates at which a body loses speed and spin: at 1, it keeps 37% after a second. Both
/// start at 0.
void natiny_physics_set_damping(NatinyBody body, float linear, float angular);

/// Multiplies gravity for one body or character.
void natiny_physics_set_gravity_scale(NatinyBody body, float scale);

/// Has the entity show a blend of the last two ticks, which is smooth at any frame rate and up to a
/// tick behind. It starts off.
void natiny_physics_set_interpolation(NatinyBody body, bool enabled);

/// Locks or frees rotation about all three axes. The entity functions still turn the body.
void natiny_physics_set_fixed_rotation(NatinyBody body, bool enabled);

/// Locks or frees rotation about each of the world's axes.
void natiny_physics_set_rotation_locks(NatinyBody body, bool lock_x, bool lock_y, bool lock_z);

/// Locks or frees movement along each of the world's axes. A 2D game locks Z here, and rotation
/// about X and Y.
void natiny_physics_set_position_locks(NatinyBody body, bool lock_x, bool lock_y, bool lock_z);

/// Sets the bits of the layers that a body is on, at first 1, and of those that it meets, at first
/// all. Two bodies meet if each is on a layer in the other's mask.
/// @default mask=NATINY_PHYSICS_ALL_LAYERS
void natiny_physics_set_layers(NatinyBody body, uint32_t layers, uint32_t mask);

/// A sensor only reports what overlaps it. Nothing collides with it, and queries pass over it.
void natiny_physics_set_sensor(NatinyBody body, bool enabled);

/// Sets the velocity of a dynamic or kinematic body, up to 1000 m/s, and wakes it.
void natiny_physics_set_velocity(NatinyBody body, float vx, float vy, float vz);

/// Reads the velocity of the centre of mass, or zeros on failure.
/// @out vx vy vz
void natiny_physics_get_velocity(NatinyBody body, float* vx, float* vy, float* vz);

/// Sets the spin about each axis in degrees a second, up to half a turn a tick, and wakes the body.
void natiny_physics_set_angular_velocity(NatinyBody body, float x, float y, float z);

/// Reads the spin in degrees a second.
/// @out x y z
void natiny_physics_get_angular_velocity(NatinyBody body, float* x, float* y, float* z);

/// Kicks a dynamic body through its centre of mass, in kg m/s.
void natiny_physics_apply_impulse(NatinyBody body, float ix, float iy, float iz);

/// Kicks a dynamic body at a point of the world, which also turns it.
void natiny_physics_apply_impulse_at(NatinyBody body, float ix, float iy, float iz, float x,
                                     float y, float z);

/// Pushes through the centre of mass, in newtons, for the length of this frame; or for one tick, if
/// it is called from the tick callback or while paused.
void natiny_physics_apply_force(NatinyBody body, float fx, float fy, float fz);

/// Like `natiny_physics_apply_force`, at a point of the world.
void natiny_physics_apply_force_at(NatinyBody body, float fx, float fy, float fz, float x, float y,
                                   float z);

/// Turns a body, in newton metres, for as long as `natiny_physics_apply_force` pushes.
void natiny_physics_apply_torque(NatinyBody body, float x, float y, float z);

/// Wakes a body and all that sleeps with it, or stops it and puts it to sleep.
void natiny_physics_set_awake(NatinyBody body, bool awake);

/// Tells whether a body is being simulated.
bool natiny_physics_get_awake(NatinyBody body);

/// Lets a body fall asleep after half a second at rest, as it does at first, or keeps it awake.
void natiny_physics_set_can_sleep(NatinyBody body, bool enabled);

/// Finds the first body along a ray, whose direction may have any length. A solid shape that the
/// ray starts inside is passed over. `hit` may be NULL, and is zeroed on a miss.
/// @default max_distance=1000
/// @out hit
/// @as hit=table
bool natiny_physics_raycast(float ox, float oy, float oz, float dx, float dy, float dz,
                            float max_distance, NatinyRaycastHit* hit);

/// Like `natiny_physics_raycast`, among the bodies on the layers in `mask`.
/// @default max_distance=1000 mask=NATINY_PHYSICS_ALL_LAYERS
/// @out hit
/// @as hit=table
bool natiny_physics_cast_ray(float ox, float oy, float oz, float dx, float dy, float dz,
                             float max_distance, uint32_t mask, NatinyRaycastHit* hit);

/// Finds the first body that a moving sphere meets. It passes over a solid shape that its centre
/// starts inside, and over anything that it is moving away from.
/// @default max_distance=1000 mask=NATINY_PHYSICS_ALL_LAYERS
/// @out hit
/// @as hit=table
bool natiny_physics_cast_sphere(float radius, float ox, float oy, float oz, float dx, float dy,
                                float dz, float max_distance, uint32_t mask, NatinyRaycastHit* hit);

/// The same for an upright capsule.
/// @default max_distance=1000 mask=NATINY_PHYSICS_ALL_LAYERS
/// @out hit
/// @as hit=table
bool natiny_physics_cast_capsule(float radius, float height, float ox, float oy, float oz, float dx,
                                 float dy, float dz, float max_distance, uint32_t mask,
                                 NatinyRaycastHit* hit);

/// Returns how many bodies overlap a sphere, and writes up to `capacity` of them. Lua gets a list.
/// @manual radius: number, x: number, y: number, z: number, mask?: integer -> NatinyBody[]
uint32_t natiny_physics_overlap_sphere(float radius, float x, float y, float z, uint32_t mask,
                                       NatinyBody* bodies, uint32_t capacity);

/// The same for an upright capsule.
/// @manual radius: number, height: number, x: number, y: number, z: number, mask?: integer -> NatinyBody[]
uint32_t natiny_physics_overlap_capsule(float radius, float height, float x, float y, float z,
                                        uint32_t mask, NatinyBody* bodies, uint32_t capacity);

/// The same for a box along the world's axes.
/// @manual w: number, h: number, d: number, x: number, y: number, z: number, mask?: integer -> NatinyBody[]
uint32_t natiny_physics_overlap_cube(float w, float h, float d, float x, float y, float z,
                                     uint32_t mask, NatinyBody* bodies, uint32_t capacity);

/// Takes the oldest event, if there is one. Those of a frame or a step that are left are dropped at
/// the next. In Lua, `for event in natiny.physics.next_event do` reads them all.
/// @out event
/// @as event=table
bool natiny_physics_next_event(NatinyPhysicsEvent* event);

/// Saves the world's state into a snapshot, or for 0 into a new one. Returns it, or 0 on failure.
/// @default snapshot=0
/// @raises
NatinySnapshot natiny_physics_save_snapshot(NatinySnapshot snapshot);

/// Takes the world back to a snapshot, from which the same calls give the same bits again, and
/// drops unread events. Returns false unless the world has the same bodies, shapes and joints as it
/// had.
/// @raises
bool natiny_physics_restore_snapshot(NatinySnapshot snapshot);

/// Frees a snapshot.
void natiny_physics_destroy_snapshot(NatinySnapshot snapshot);

/// Returns how many lines outline the colliders, contacts and joints, and writes up to `capacity`
/// of them. Lua gets one flat list, with nine numbers for each.
/// @manual -> number[]
uint32_t natiny_physics_get_lines(NatinyPhysicsLine* lines, uint32_t capacity);

/// Draws those lines through the bound camera: static bodies grey, kinematic blue, awake green,
/// asleep violet, sensors yellow, contacts red and joints orange.
void natiny_render_physics(void);

#ifdef __cplusplus
}
#endif
