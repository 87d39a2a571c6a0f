// Joints between bodies. Anchors and axes are in world space, with the bodies where they are at
// that moment, and `a` may be 0 for the world itself. The two stop colliding, unless the joint is a
// distance.
// A joint's position is in metres for a slider or a distance, and in degrees about the axis for a
// hinge or a ball. But for a distance, it starts at 0.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Pins two bodies together at a point. The axis, along a limb say, is for limits. Returns 0 on
/// failure, as all of these do.
/// @default ax=0 ay=1 az=0
/// @raises
NatinyJoint natiny_joint_ball(NatinyBody a, NatinyBody b, float x, float y, float z, float ax,
                              float ay, float az);

/// Lets `b` only turn about an axis through a point.
/// @raises
NatinyJoint natiny_joint_hinge(NatinyBody a, NatinyBody b, float x, float y, float z, float ax,
                               float ay, float az);

/// Lets `b` only move along an axis that is fixed to `a`.
/// @raises
NatinyJoint natiny_joint_slider(NatinyBody a, NatinyBody b, float ax, float ay, float az);

/// Keeps a point of each body as far apart as they are, like a rod. With limits, a spring or a
/// motor it has only those: limits from 0 make a rope.
/// @raises
NatinyJoint natiny_joint_distance(NatinyBody a, NatinyBody b, float ax, float ay, float az,
                                  float bx, float by, float bz);

/// Fixes two bodies together at a point. With a spring, it bends there.
/// @raises
NatinyJoint natiny_joint_weld(NatinyBody a, NatinyBody b, float x, float y, float z);

/// Pulls a point of a body towards a target, with a spring and a strength that suit its mass.
/// @raises
NatinyJoint natiny_joint_grab(NatinyBody body, float x, float y, float z);

/// Destroys a joint. Destroying either body does so too.
void natiny_joint_destroy(NatinyJoint joint);

/// Moves a grab's target.
void natiny_joint_set_target(NatinyJoint joint, float x, float y, float z);

/// Keeps the position between two values; for an angle, within 180 degrees of 0.
void natiny_joint_set_limits(NatinyJoint joint, float lower, float upper);

/// Takes away the limits, and a ball's cone.
void natiny_joint_clear_limits(NatinyJoint joint);

/// Sets how many degrees a ball joint's axis may swing in any direction.
void natiny_joint_set_cone(NatinyJoint joint, float degrees);

/// Drives the position at a speed, with at most `strength` newtons or newton metres; 0 turns that
/// off. At a speed of 0 it is friction, in a ball about every axis. A grab takes only the strength,
/// which holds along each of the world's axes.
void natiny_joint_set_motor(NatinyJoint joint, float speed, float strength);

/// Pulls the position towards `rest`. Stiffness is in N/m or N m a radian, and damping is the same
/// for each unit of speed; both 0 turn it off. A ball, weld or grab takes no `rest`.
/// @default rest=0
void natiny_joint_set_spring(NatinyJoint joint, float stiffness, float damping, float rest);

/// Has the joint break when a tick's force or torque is greater than these. 0 is no limit.
/// @default torque=0
void natiny_joint_set_breaking(NatinyJoint joint, float force, float torque);

/// A broken joint does nothing, but lasts until it is destroyed.
bool natiny_joint_get_broken(NatinyJoint joint);

/// Returns the position; for a grab, the distance to its target.
float natiny_joint_get_position(NatinyJoint joint);

/// Reads the sizes of the force and the torque that the joint bore in its latest tick.
/// @out force torque
void natiny_joint_get_load(NatinyJoint joint, float* force, float* torque);

#ifdef __cplusplus
}
#endif
