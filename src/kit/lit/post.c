// The passes from a scene's linear light to its picture: bloom, then tone mapping and the vignette,
// then FXAA. shaders/post.nsl has their arithmetic.
#include "kit/lit/lit.h"

#include "assets/surface.h"
#include "base/log.h"
#include "natiny/surface.h"
#include "render/batch.h"
#include "render/draw.h"

#include <stdio.h>

extern const unsigned char post_shader_source[];

enum {
    MOST_STAGES = 8, ///< Sizes that are kept at once, for split screens, mirrors and the like.
    MOST_GLOWS = 6,
    LEAST_GLOW_SIDE = 4,
};

/// How much of each bloom level is the wider one below it. More spreads the glow further.
static const float glow_spread = 0.6F;

/// Its surfaces are made when they are first needed. They may have gone with a shutdown since.
struct Stage {
    uint32_t width, height;
    uint64_t last_use;
    NatinySurface light, picture;
    NatinySurface glows[MOST_GLOWS];
    bool glowing, has_picture; ///< What post_prepare did.
};

typedef enum {
    PASS_PICK,
    PASS_SHRINK,
    PASS_GROW,
    PASS_FINISH,
    PASS_FINISH_WITH_BLOOM,
    PASS_FXAA,
    PASS_STRETCH,
    PASS_COUNT,
} Pass;

static struct {
    Stage stages[MOST_STAGES];
    uint64_t uses;
    NatinyMaterial materials[PASS_COUNT];
} post;

// ---- Surfaces

/// Makes `*surface` if there is none yet, or logs why it cannot.
static bool provide(NatinySurface* surface, uint32_t width, uint32_t height, uint32_t format,
                    bool depth)
{
    if (!surface_find(*surface))
        *surface = natiny_surface_create(width, height, format, depth);
    return *surface != 0;
}

static void drop(NatinySurface surface)
{
    if (surface_find(surface))
        natiny_surface_destroy(surface);
}

static void release(Stage* stage)
{
    drop(stage->light);
    drop(stage->picture);
    for (size_t i = 0; i < MOST_GLOWS; i++)
        drop(stage->glows[i]);
    *stage = (Stage){0};
}

/// A size that none of the latest scenes had is let go, as after a window was dragged. That always
/// leaves a place for a new one.
Stage* post_get_stage(uint32_t width, uint32_t height)
{
    Stage* stage = NULL;
    Stage* unused = post.stages;
    post.uses++;
    for (Stage* each = post.stages; each < post.stages + MOST_STAGES; each++) {
        if (each->width == width && each->height == height) {
            stage = each;
        } else if (each->width == 0 || post.uses - each->last_use >= MOST_STAGES) {
            release(each);
            unused = each;
        }
    }

    stage = stage ? stage : unused;
    stage->width = width;
    stage->height = height;
    stage->last_use = post.uses;
    return provide(&stage->light, width, height, NATINY_FORMAT_RGBA16F, true) ? stage : NULL;
}

NatinySurface post_get_light(const Stage* stage)
{
    return stage->light;
}

// ---- Passes

static NatinyMaterial get_material(Pass pass, const char* function)
{
    static const char* const defines[PASS_COUNT] = {
        [PASS_PICK] = "PICK",
        [PASS_SHRINK] = "BLUR",
        [PASS_GROW] = "BLUR",
        [PASS_FINISH] = "FINISH",
        [PASS_FINISH_WITH_BLOOM] = "FINISH\n#define BLOOM",
        [PASS_FXAA] = "FXAA",
        [PASS_STRETCH] = "STRETCH",
    };
    NatinyMaterial* material = &post.materials[pass];
    if (material_find(*material))
        return *material;

    char prelude[64];
    snprintf(prelude, sizeof prelude, "#define %s\n", defines[pass]);
    Handle shader = shader_from_text("post.nsl", post_shader_source, prelude, function);
    *material = shader ? natiny_material_create(shader) : 0;
    return *material;
}

static void set_source(NatinyMaterial material, const char* name, NatinySurface surface)
{
    natiny_material_set_texture(material, name, natiny_surface_get_texture(surface),
                                NATINY_FILTER_LINEAR, NATINY_FILTER_LINEAR);
}

/// Covers the current viewport, whatever the 2D transform and the draw colour are.
static void cover(Pass pass, NatinySurface source, NatinySurface glow, Row settings,
                  const char* function)
{
    NatinyMaterial handle = get_material(pass, function);
    if (!handle)
        return;
    set_source(handle, "source", source);
    if (glow)
        set_source(handle, "glow", glow);
    natiny_material_set_constant(handle, "settings", settings.xyz.x, settings.xyz.y, settings.xyz.z,
                                 settings.w);

    Target target;
    GpuBinding bindings[NSL_MAX_SAMPLERS];
    const Material* material = material_find(handle);
    GpuVertex* quad = batch_take_quad(function);
    if (!quad || !draw_find_target(&target, material, GPU_DEPTH_OFF, function) ||
        !draw_bind_textures(material, &target, (GpuBinding){0}, GPU_WRAP_CLAMP, bindings, function))
        return;
    batch_put_screen_box(quad, (Box){-1, 1, 1, -1}, (Box){0});
    GpuDraw draw = {material->shader->compiled,
                    {pass == PASS_GROW ? GPU_BLEND_ALPHA : GPU_BLEND_NONE},
                    draw_write_uniforms(material, &target, NULL),
                    bindings};
    draw_record(&target, &draw, &(GpuQuads){quad, 1}, NULL, function);
}

static void run(Pass pass, NatinySurface source, NatinySurface into, Row settings,
                const char* function)
{
    natiny_surface_bind(into, 0);
    cover(pass, source, 0, settings, function);
    natiny_surface_unbind();
}

/// Leaves the glow in the first of its surfaces; false if there is none.
static bool bloom(Stage* stage, const char* function)
{
    size_t count = 0;
    for (; count < MOST_GLOWS; count++) {
        uint32_t width = stage->width >> (count + 1);
        uint32_t height = stage->height >> (count + 1);
        if (MIN(width, height) < LEAST_GLOW_SIDE ||
            !provide(&stage->glows[count], width, height, NATINY_FORMAT_RGBA16F, false))
            break;
        if (count == 0)
            run(PASS_PICK, stage->light, stage->glows[0], (Row){{lit_settings.bloom_threshold}},
                function);
        else
            run(PASS_SHRINK, stage->glows[count - 1], stage->glows[count], (Row){{1, 1}}, function);
    }
    for (size_t i = count; i > 1; i--)
        run(PASS_GROW, stage->glows[i - 1], stage->glows[i - 2], (Row){{0.5F, glow_spread}},
            function);
    return count > 0;
}

static void finish(const Stage* stage, const char* function)
{
    Row settings = {{(float)surroundings.tone_mapping, lit_settings.bloom, lit_settings.vignette},
                    stage->has_picture};
    cover(stage->glowing ? PASS_FINISH_WITH_BLOOM : PASS_FINISH, stage->light,
          stage->glowing ? stage->glows[0] : 0, settings, function);
}

void post_prepare(Stage* stage, const char* function)
{
    stage->glowing = lit_settings.bloom > 0 && bloom(stage, function);
    stage->has_picture =
        (lit_settings.fxaa || lit_settings.resolution != 1) &&
        provide(&stage->picture, stage->width, stage->height, NATINY_FORMAT_RGBA8, false);
    if (stage->has_picture) {
        natiny_surface_bind(stage->picture, 0);
        finish(stage, function);
        natiny_surface_unbind();
    }
}

void post_show(const Stage* stage, const char* function)
{
    if (stage->has_picture)
        cover(lit_settings.fxaa ? PASS_FXAA : PASS_STRETCH, stage->picture, 0, (Row){0}, function);
    else
        finish(stage, function);
}
