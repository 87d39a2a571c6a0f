// Draws the lit scene, from its shadows to its post effects.
#include "natiny/lighting.h"

#include "assets/surface.h"
#include "base/hooks.h"
#include "base/log.h"
#include "kit/lit/lit.h"
#include "natiny/mesh.h"
#include "natiny/preset.h"
#include "natiny/render.h"
#include "natiny/surface.h"
#include "render/instances.h"
#include "render/queue.h"

static struct {
    Stage* stage; ///< That of the scene which has begun, or NULL.
    bool has_viewport;
    GpuRect viewport;
    LightSet lights;
    NatinyMaterial sky; ///< These two may have gone with a shutdown.
    NatinyMesh sky_mesh;
} scene;

static void forget_scene(void)
{
    scene.stage = NULL;
    lights_hold(NULL, NULL);
}

/// A scene that was never ended has been reported, as a surface that was left bound.
static void after_frame(float dt)
{
    (void)dt;
    if (scene.stage)
        forget_scene();
}

static void shut_down(void)
{
    forget_scene();
    queue_free();
}

static void draw_sky(const char* function)
{
    if (!material_find(scene.sky))
        scene.sky = natiny_preset_sky();
    if (!pool_find(&mesh_pool, scene.sky_mesh))
        scene.sky_mesh = natiny_mesh_cube(1, 1, 1, 1);

    const Material* material = material_find(scene.sky);
    const Mesh* mesh = pool_find(&mesh_pool, scene.sky_mesh);
    if (!material || !mesh)
        return;
    Piece piece = piece_of_mesh(mesh, 0, material, false);
    if (instances_begin(&piece, function))
        instances_add(&AFFINE_IDENTITY, (float[4]){0}, (float[4]){0});
}

static uint32_t scale_side(int32_t side)
{
    float scaled = roundf((float)side * lit_settings.resolution);
    return (uint32_t)CLAMP(scaled, 1, (float)gpu_get_limits()->texture_side);
}

static bool begin(NatinyCamera camera, const char* function)
{
    if (scene.stage && stack_holds(post_get_light(scene.stage)))
        return log_error(function, "a scene has begun already; call natiny_render_scene_end first");

    Target target;
    View view;
    if (!target_resolve(&target, false, function) ||
        !view_from_camera(&view, camera, (float)MAX(target.viewport.width, 1),
                          (float)MAX(target.viewport.height, 1), function))
        return false;
    hooks_set(HOOK_LIGHTING, (Hooks){.shutdown = shut_down, .after_frame = after_frame});
    scene.stage =
        post_get_stage(scale_side(target.viewport.width), scale_side(target.viewport.height));
    if (!scene.stage)
        return false;

    NatinySurface light = post_get_light(scene.stage);
    scene.has_viewport = target_get_viewport(&scene.viewport);
    lights_hold(&scene.lights, surface_find(light)->canvas.color);
    lights_gather(&scene.lights, &view);
    queue_gather(function);
    shadows_draw(&scene.lights, &view, function);

    natiny_surface_bind(light, 0);
    natiny_render_clear(0, 0, 0, 1);
    stack_get_top()->camera = view;
    stack_get_top()->has_camera = true;
    stack_last_camera = camera;
    queue_draw_solid(function);
    draw_sky(function);
    queue_draw_transparent(function);
    return true;
}

static void end(const char* function)
{
    Stage* stage = scene.stage;
    if (!stage || !stack_holds(post_get_light(stage))) {
        if (gpu_check_started(function))
            log_error(function, "no scene has begun");
        return;
    }
    if (stack_get_top()->surfaces[0] != post_get_light(stage))
        log_error(function, "a surface bind was still open and has been dropped");
    while (stack_holds(post_get_light(stage)))
        natiny_surface_unbind();

    forget_scene();
    post_prepare(stage, function);
    if (scene.has_viewport)
        target_resume_viewport(scene.viewport);
    post_show(stage, function);
}

void natiny_render_scene(NatinyCamera cam)
{
    if (begin(cam, __func__))
        end(__func__);
}

void natiny_render_scene_begin(NatinyCamera cam)
{
    begin(cam, __func__);
}

void natiny_render_scene_end(void)
{
    end(__func__);
}
