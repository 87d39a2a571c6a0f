// Shadow maps. All are square tiles of one depth texture: a row of the sun's cascades, and below it
// one tile for each spot light and six for each point light.
#include "kit/lit/lit.h"

#include "assets/surface.h"
#include "natiny/light.h"
#include "natiny/lighting.h"
#include "natiny/render.h"
#include "natiny/surface.h"
#include "render/batch.h"
#include "render/queue.h"

/// Texels at a tile's edge that no lit point falls on. They leave room for the filter, for the lift
/// along the normal, and for a cascade's snap to whole texels.
enum { BORDER = 8, MOST_LAMP_TILES = MOST_SHADOW_TILES - MOST_CASCADES };

typedef struct {
    int32_t cascades, cascade_side;
    int32_t lamp_side;
    int32_t filter_width; ///< In texels; even.
} Quality;

static const Quality qualities[] = {
    [NATINY_LIGHTING_QUALITY_LOW] = {2, 768, 0, 2}, // shaders/lighting.nsl counts on these twos.
    [NATINY_LIGHTING_QUALITY_MEDIUM] = {4, 1024, 512, 4},
    [NATINY_LIGHTING_QUALITY_HIGH] = {4, 2048, 1024, 4},
};

/// Beyond this many degrees from its axis, one tile is too coarse, and a spot light takes a cube.
static const float widest_spot = 60;

typedef struct {
    View view;
    GpuRect rect;
    bool seen;
} Tile;

typedef struct {
    Quality quality;
    int32_t width, height;
    int32_t lamps_top, lamp_count;
    Tile tiles[MOST_SHADOW_TILES];
    int32_t count;
} Plan;

/// It only grows, so that lights which come and go do not have it made again and again.
static NatinySurface atlas;

// ---- The sun

/// Returns the least sphere around the part of a view between two depths. Its radius does not
/// change as the camera turns, so neither does the size of a texel (Valient, "Stable Cascaded
/// Shadow Maps").
static Row enclose_slice(const View* view, float from, float to)
{
    const Lens* lens = &view->lens;
    float corner = lens->half_width * lens->half_width + lens->half_height * lens->half_height;
    float depth = lens->orthographic ? (from + to) / 2 : MIN((from + to) / 2 * (1 + corner), to);
    float radius = sqrtf((to - depth) * (to - depth) + corner * (lens->orthographic ? 1 : to * to));
    return (Row){affine_point(&view->eye, (Vec3){0, 0, -depth}), radius};
}

/// Where a cascade ends: between even steps and steps that grow in proportion (Zhang and others,
/// "Parallel-Split Shadow Maps", 2006). Without perspective, even steps are right.
static float find_split(const Lens* lens, float far_z, float share)
{
    float near_z = MAX(lens->near_z, far_z / 200);
    float even = lens->near_z + (far_z - lens->near_z) * share;
    return lens->orthographic ? even : 0.25F * even + 0.75F * near_z * powf(far_z / near_z, share);
}

static void plan_sun(Plan* plan, LightSet* set, const View* view)
{
    const Quality* quality = &plan->quality;
    Quat rotation = set->seen[0].rotation;
    Quat back = quat_conjugate(rotation);
    float highest = queue_reach_casters(quat_rotate(rotation, (Vec3){0, 0, 1}));
    float far_z = CLAMP(lit_settings.shadow_distance, view->lens.near_z * 2, view->lens.far_z);
    float texel_share = 2 / (float)(quality->cascade_side - 2 * BORDER);

    float from = view->lens.near_z;
    for (int32_t i = 0; i < quality->cascades; i++) {
        float to = find_split(&view->lens, far_z, (float)(i + 1) / (float)quality->cascades);
        Row sphere = set->scene.cascades[i] = enclose_slice(view, from, to);
        from = to;

        // Moving only by whole texels keeps edges from crawling.
        float texel = sphere.w * texel_share;
        float half = texel * (float)quality->cascade_side / 2;
        Vec3 center = quat_rotate(back, sphere.xyz);
        Vec3 eye = {roundf(center.x / texel) * texel, roundf(center.y / texel) * texel,
                    CLAMP(highest + texel, center.z + half, center.z + 10000 * half)};
        Lens lens = {true, half, half, 0, eye.z - center.z + half};
        int32_t side = quality->cascade_side;
        plan->tiles[plan->count++] = (Tile){
            view_make(quat_rotate(rotation, eye), rotation, lens), {i * side, 0, side, side}, true};
    }
    set->scene.shadows[0].texel = texel_share;
    set->scene.cascade_count = (float)quality->cascades;
    set->scene.shadow_distance = lit_settings.shadow_distance;
    plan->lamps_top = plan->height = quality->cascade_side;
}

// ---- Lamps

static void add_lamp_tile(Plan* plan, const SeenLight* light, Quat rotation, float half, bool seen)
{
    int32_t side = plan->quality.lamp_side;
    int32_t columns = plan->width / side;
    GpuRect rect = {plan->lamp_count % columns * side,
                    plan->lamps_top + plan->lamp_count / columns * side, side, side};
    Lens lens = {false, half, half, MIN(0.05F, light->reach / 100), light->reach};
    plan->tiles[plan->count++] = (Tile){view_make(light->position, rotation, lens), rect, seen};
    plan->lamp_count++;
    plan->height = rect.y + side;
}

static void add_cube(Plan* plan, const SeenLight* light, float half, const View* view)
{
    static const Vec3 axes[6] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                 {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    for (size_t face = 0; face < COUNT_OF(axes); face++) {
        Vec3 axis = axes[face];
        Volume volume = {
            vec3_add_scaled(light->position, axis, light->reach / 2),
            vec3_scale(vec3_add_scaled((Vec3){1, 1, 1}, vec3_abs(axis), -0.5F), light->reach)};
        add_lamp_tile(plan, light, quat_look(axis, axes[(face + 2) % 6]), half,
                      view_sees(view, volume, light->reach * (half - 1)));
    }
}

/// False if its tiles do not fit.
static bool plan_lamp(Plan* plan, LightSet* set, uint32_t index, const View* view)
{
    const SeenLight* light = &set->seen[index];
    int32_t side = plan->quality.lamp_side;
    int32_t room =
        plan->width / side * (((int32_t)gpu_get_limits()->texture_side - plan->lamps_top) / side);
    bool cube = light->kind == NATINY_LIGHT_POINT || light->outer > widest_spot;
    if (plan->lamp_count + (cube ? 6 : 1) > MIN(room, MOST_LAMP_TILES))
        return false;

    float sine, cosine;
    sine_cosine_degrees(cube ? 45 : MAX(light->outer, 1), &sine, &cosine);
    float half = sine / cosine * (float)side / (float)(side - 2 * BORDER);
    set->scene.shadows[index].first_tile = (float)plan->count;
    set->scene.shadows[index].texel = 2 * half / (float)side;
    set->scene.shadows[index].is_cube = cube;
    if (cube)
        add_cube(plan, light, half, view);
    else
        add_lamp_tile(plan, light, light->rotation, half, true);
    return true;
}

// ---- Drawing

static Quality choose_quality(void)
{
    Quality quality = qualities[surroundings.quality];
    while (quality.cascades * quality.cascade_side > (int32_t)gpu_get_limits()->texture_side) {
        quality.cascade_side /= 2;
        quality.lamp_side /= 2;
    }
    return quality;
}

/// Returns how many lights, from the first, have shadows.
static uint32_t make_plan(Plan* plan, LightSet* set, const View* view)
{
    plan->quality = choose_quality();
    plan->width = plan->quality.cascades * plan->quality.cascade_side;
    uint32_t count = 0;
    if (set->count && set->seen[0].shadows && set->seen[0].kind == NATINY_LIGHT_DIRECTIONAL) {
        plan_sun(plan, set, view);
        count++;
    }
    uint32_t most = MIN(set->count, count + MOST_SHADOWED - 1);
    while (count < most && set->seen[count].shadows && plan_lamp(plan, set, count, view))
        count++;
    return count;
}

static GpuTexture* get_atlas(uint32_t width, uint32_t height)
{
    const Surface* surface = surface_find(atlas);
    if (!surface)
        atlas = natiny_surface_create(width, height, NATINY_FORMAT_DEPTH, true);
    else if (surface->canvas.info.width != width || surface->canvas.info.height < height)
        natiny_surface_resize(atlas, width, height);

    surface = surface_find(atlas);
    bool fits =
        surface && surface->canvas.info.width == width && surface->canvas.info.height >= height;
    return fits ? surface->canvas.depth : NULL;
}

/// Returns the matrix from the world to a tile's texels and depth.
static Mat4 locate_tile(const Tile* tile)
{
    float half = (float)tile->rect.width / 2;
    Mat4 to_texels = {{[0] = half,
                       [5] = -half,
                       [10] = 1,
                       [12] = (float)tile->rect.x + half,
                       [13] = (float)tile->rect.y + half,
                       [15] = 1}};
    Mat4 to_light = mat4_from_affine(&tile->view.view);
    Mat4 to_clip = mat4_multiply(&tile->view.projection, &to_light);
    return mat4_multiply(&to_texels, &to_clip);
}

void shadows_draw(LightSet* set, const View* view, const char* function)
{
    Plan plan = {0};
    uint32_t count = make_plan(&plan, set, view);
    set->shadow_map = count ? get_atlas((uint32_t)plan.width, (uint32_t)plan.height) : NULL;
    if (!set->shadow_map)
        return;

    natiny_surface_bind(atlas, 0);
    natiny_render_clear_depth();
    for (int32_t i = 0; i < plan.count; i++) {
        const Tile* tile = &plan.tiles[i];
        set->tiles[i] = locate_tile(tile);
        target_resume_viewport(tile->rect);
        stack_get_top()->camera = tile->view;
        stack_get_top()->has_camera = true;
        if (tile->seen)
            queue_draw_casters(function);
    }
    natiny_surface_unbind();
    set->scene.shadowed_count = (float)count;
    set->scene.filter_width = (float)plan.quality.filter_width;
}
