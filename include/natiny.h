// Natiny, a small game engine: the whole public API. Call it from the main thread only.
#pragma once

/// The engine's version, as text and in parts.
#define NATINY_VERSION "0.1.0"
#define NATINY_VERSION_MAJOR 0
#define NATINY_VERSION_MINOR 1
#define NATINY_VERSION_PATCH 0

#include "natiny/audio.h"
#include "natiny/backend.h"
#include "natiny/box.h"
#include "natiny/camera.h"
#include "natiny/clip.h"
#include "natiny/color.h"
#include "natiny/entity.h"
#include "natiny/error.h"
#include "natiny/font.h"
#include "natiny/image.h"
#include "natiny/input.h"
#include "natiny/keys.h"
#include "natiny/mat4.h"
#include "natiny/material.h"
#include "natiny/math.h"
#include "natiny/mesh.h"
#include "natiny/model.h"
#include "natiny/pivot.h"
#include "natiny/plane.h"
#include "natiny/quat.h"
#include "natiny/ray.h"
#include "natiny/render.h"
#include "natiny/resource.h"
#include "natiny/scene.h"
#include "natiny/shader.h"
#include "natiny/sphere.h"
#include "natiny/surface.h"
#include "natiny/texture.h"
#include "natiny/types.h"
#include "natiny/vec2.h"
#include "natiny/vec3.h"
#include "natiny/vec4.h"
#include "natiny/window.h"
