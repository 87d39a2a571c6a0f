// What the parts of the lit scene share.
#pragma once

#include "natiny/types.h"
#include "render/lights.h"

// ---- settings.c

typedef struct {
    float shadow_distance;
    float bloom, bloom_threshold;
    float vignette;
    bool fxaa;
    float resolution;
} LitSettings;

extern LitSettings lit_settings;

/// Has the next shutdown free the environment and put every setting back.
void lit_note_use(void);

// ---- presets.c

/// Bits that choose a form of shaders/lit.nsl or, with FORM_UNLIT, of shaders/unlit.nsl.
enum {
    FORM_UNLIT = 1 << 0,
    FORM_CUTOUT = 1 << 1,
    FORM_PBR = 1 << 2,
    FORM_NORMAL_MAP = 1 << 3,
    FORM_MOVED_MAPS = 1 << 4,
    FORM_TEXTURED = 1 << 5,
    FORM_FOG = 1 << 6,
    FORM_NORMALS = 1 << 7,
    FORM_BILLBOARD = 1 << 8,
    FORM_SOLID = 1 << 9,
    FORM_LINEAR_COLORS = 1 << 10,
};

/// Makes a material of one form, with the tag "model"; or logs why not and returns 0.
NatinyMaterial preset_create(uint32_t form, NatinyMaterialState state, const char* function);

// ---- shadows.c

/// Draws the queue's casters for the lights that want shadows, and tells the set where they are.
void shadows_draw(LightSet* set, const View* view, const char* function);

// ---- post.c

/// The surfaces that a scene of one size is drawn and finished on.
typedef struct Stage Stage;

/// Returns a stage for a picture of some size in pixels, or logs why not and returns NULL.
Stage* post_get_stage(uint32_t width, uint32_t height);

/// Returns the surface of linear light that the scene is drawn into.
NatinySurface post_get_light(const Stage* stage);

/// Runs the passes that come before the last. They bind surfaces, and so end any viewport.
void post_prepare(Stage* stage, const char* function);

/// Draws the finished picture over the current viewport.
void post_show(const Stage* stage, const char* function);
