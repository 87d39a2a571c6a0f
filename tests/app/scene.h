// A little of everything that the engine can make and draw, for tests of its memory.
#pragma once

#include "natiny.h"

typedef struct {
    NatinyWindow window;
    NatinyTexture texture;
    NatinyFont font;
    NatinySurface surface;
    NatinyShader shader;
    NatinyMaterial material;
    int frames_left;
} Scene;

/// Carries on past any failure, as a careless game would.
Scene scene_create(void);

void scene_run(Scene* scene, int frames);
