// Places in the 3D world, and the hierarchy that joins them. Space is right-handed: Y is up and
// forward is -Z. Angles are in degrees, and turn about Z first, then X, then Y. Any result pointer
// may be NULL.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a position or rotation is measured against.
/// @also natiny
#define NATINY_SPACE_LOCAL 0 ///< The entity's parent.
#define NATINY_SPACE_WORLD 1 ///< The world.

/// Destroys an entity of any kind, and everything below it.
void natiny_entity_destroy(NatinyEntity node);

/// Tells whether an entity still exists.
bool natiny_entity_get_alive(NatinyEntity node);

/// Hangs an entity from another, or from none with 0. It keeps its local transform, and so moves in
/// the world. A cycle is refused.
/// @default parent=0
void natiny_entity_set_parent(NatinyEntity child, NatinyEntity parent);

/// Returns an entity's parent, or 0.
NatinyEntity natiny_entity_get_parent(NatinyEntity node);

/// Returns the child that was attached to an entity first, or 0.
/// @as return=optional
NatinyEntity natiny_entity_get_first_child(NatinyEntity node);

/// Returns the child that was attached to the same parent next, or 0.
/// @as return=optional
NatinyEntity natiny_entity_get_next_sibling(NatinyEntity node);

/// Puts an entity at a position.
void natiny_entity_set_position(NatinyEntity node, uint32_t space, float x, float y, float z);

/// Gives an entity's position.
/// @default space=NATINY_SPACE_WORLD
/// @out x y z
void natiny_entity_get_position(NatinyEntity node, uint32_t space, float* x, float* y, float* z);

/// Moves an entity along its own axes, for `NATINY_SPACE_LOCAL`, or along the world's.
void natiny_entity_move(NatinyEntity node, uint32_t space, float dx, float dy, float dz);

/// Sets an entity's pitch, yaw and roll.
void natiny_entity_set_rotation(NatinyEntity node, uint32_t space, float rx, float ry, float rz);

/// Gives an entity's pitch, yaw and roll: as they were set, if they were, and otherwise with the
/// pitch from -90 to 90.
/// @default space=NATINY_SPACE_WORLD
/// @out rx ry rz
void natiny_entity_get_rotation(NatinyEntity node, uint32_t space, float* rx, float* ry, float* rz);

/// Turns an entity further, about its own axes for `NATINY_SPACE_LOCAL`, or about the world's.
void natiny_entity_rotate(NatinyEntity node, uint32_t space, float drx, float dry, float drz);

/// Turns an entity's forward towards a point in the world, with its up as near to the given one as
/// it can be. A point at the entity itself changes nothing.
/// @default upx=0 upy=1 upz=0
void natiny_entity_look_at(NatinyEntity node, float tx, float ty, float tz, float upx, float upy,
                           float upz);

/// Sets an entity's rotation from a quaternion of any length but 0.
void natiny_entity_set_quaternion(NatinyEntity node, uint32_t space, float x, float y, float z,
                                  float w);

/// Gives an entity's rotation as a unit quaternion.
/// @default space=NATINY_SPACE_WORLD
/// @out x y z w
void natiny_entity_get_quaternion(NatinyEntity node, uint32_t space, float* x, float* y, float* z,
                                  float* w);

/// Sets an entity's scale along its own axes. It applies to everything below the entity too.
/// @default sy=sx sz=sx
void natiny_entity_set_scale(NatinyEntity node, float sx, float sy, float sz);

/// Gives the scale that an entity was given.
/// @out sx sy sz
void natiny_entity_get_scale(NatinyEntity node, float* sx, float* sy, float* sz);

/// Gives the unit vector in the world along an entity's +X.
/// @out x y z
void natiny_entity_get_right(NatinyEntity node, float* x, float* y, float* z);

/// Gives the unit vector in the world along an entity's +Y.
/// @out x y z
void natiny_entity_get_up(NatinyEntity node, float* x, float* y, float* z);

/// Gives the unit vector in the world along an entity's -Z.
/// @out x y z
void natiny_entity_get_forward(NatinyEntity node, float* x, float* y, float* z);

/// Gives the matrix from an entity's own space to its parent's or the world's, column after column.
/// @default space=NATINY_SPACE_WORLD
/// @out values16
/// @length values16=16
void natiny_entity_get_matrix(NatinyEntity node, uint32_t space, float* values16);

/// Gives an entity a name, which need not be unique. The text is copied.
void natiny_entity_set_name(NatinyEntity node, const char* name);

/// Returns an entity's name, or "". It lasts until the name changes or the entity goes.
const char* natiny_entity_get_name(NatinyEntity node);

/// Returns the first entity with a name, looking at `root` and then below it, depth first; or 0.
/// @as return=optional
NatinyEntity natiny_entity_find(NatinyEntity root, const char* name);

/// Keeps a number with an entity, such as an index into the game's own data. It starts at 0.
void natiny_entity_set_user_value(NatinyEntity node, int64_t value);

/// Returns the number that is kept with an entity.
int64_t natiny_entity_get_user_value(NatinyEntity node);

#ifdef __cplusplus
}
#endif
