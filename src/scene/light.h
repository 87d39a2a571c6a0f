// Lights, as the renderer sees them.
#pragma once

#include "entity/entity.h"

typedef struct Light {
    struct Light *next, *previous; ///< In the order of creation.
    EntityIndex node;
    uint32_t kind; ///< A NATINY_LIGHT_* constant.
    Vec3 color;
    float intensity;
    float range;        ///< 0 for no limit.
    float inner, outer; ///< Degrees from a spot's axis.
    bool shadows;
} Light;

typedef struct {
    Light *first, *last;
    uint64_t changes; ///< Grows whenever a light is made, moved, changed or destroyed.
} Lights;

extern Lights lights;
