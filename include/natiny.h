// Natiny, a small game engine: the whole public API. Call it from the main thread only.
#pragma once

/// The engine's version, as text and in parts.
#define NATINY_VERSION "0.1.0"
#define NATINY_VERSION_MAJOR 0
#define NATINY_VERSION_MINOR 1
#define NATINY_VERSION_PATCH 0

// On iOS the engine has the real main, which starts UIKit and then calls the game's.
#if defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)
#define main natiny_main
#endif

#include "natiny/action.h"
#include "natiny/audio.h"
#include "natiny/backend.h"
#include "natiny/box.h"
#include "natiny/camera.h"
#include "natiny/camera2d.h"
#include "natiny/character.h"
#include "natiny/clip.h"
#include "natiny/color.h"
#include "natiny/entity.h"
#include "natiny/error.h"
#include "natiny/event.h"
#include "natiny/font.h"
#include "natiny/gamepad.h"
#include "natiny/image.h"
#include "natiny/input.h"
#include "natiny/joint.h"
#include "natiny/keys.h"
#include "natiny/mat4.h"
#include "natiny/material.h"
#include "natiny/math.h"
#include "natiny/mesh.h"
#include "natiny/model.h"
#include "natiny/noise.h"
#include "natiny/particles.h"
#include "natiny/physics.h"
#include "natiny/pivot.h"
#include "natiny/plane.h"
#include "natiny/quat.h"
#include "natiny/random.h"
#include "natiny/ray.h"
#include "natiny/render.h"
#include "natiny/resource.h"
#include "natiny/save.h"
#include "natiny/scene.h"
#include "natiny/shader.h"
#include "natiny/sheet.h"
#include "natiny/slide.h"
#include "natiny/sphere.h"
#include "natiny/surface.h"
#include "natiny/system.h"
#include "natiny/test.h"
#include "natiny/texture.h"
#include "natiny/tilemap.h"
#include "natiny/timer.h"
#include "natiny/tween.h"
#include "natiny/types.h"
#include "natiny/ui.h"
#include "natiny/vec2.h"
#include "natiny/vec3.h"
#include "natiny/vec4.h"
#include "natiny/window.h"
