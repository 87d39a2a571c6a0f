// Handles: the integers that name the engine's objects. 0 names nothing. A handle that was
// destroyed, or that is of another kind, is recognised as such and never names a later object.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A window, or the canvas of a web page.
typedef uint64_t NatinyWindow;

/// The bytes of a file, held in memory.
typedef uint64_t NatinyResource;

/// Pixels that the program can read and write.
typedef uint64_t NatinyImage;

/// Pixels on the GPU, ready to be drawn.
typedef uint64_t NatinyTexture;

/// A typeface at one size.
typedef uint64_t NatinyFont;

/// A compiled NSL program.
typedef uint64_t NatinyShader;

/// A shader together with its uniform values, textures and render state.
typedef uint64_t NatinyMaterial;

/// A render target that is not shown in a window.
typedef uint64_t NatinySurface;

/// Anything with a place in the 3D world. The handles of pivots, models and cameras are entities.
typedef uint64_t NatinyEntity;

/// An entity that is only a place, for others to hang from.
typedef uint64_t NatinyPivot;

/// An entity that shows a mesh.
typedef uint64_t NatinyModel;

/// An entity that the world is seen from.
typedef uint64_t NatinyCamera;

/// Vertices on the GPU, in parts that each have a texture.
typedef uint64_t NatinyMesh;

/// A sound that sources can play.
typedef uint64_t NatinyClip;

/// An entity that plays a clip.
typedef uint64_t NatinyAudioSource;

/// An entity that the world is heard from.
typedef uint64_t NatinyAudioListener;

/// An entity that physics moves, or that stands in its way.
typedef uint64_t NatinyBody;

/// A link that limits how two bodies move.
typedef uint64_t NatinyJoint;

/// The state of the physics world at one moment.
typedef uint64_t NatinySnapshot;
