// Draws particles: as quads of the 2D batch, or as copies of one square that face the camera.
#include "kit/particles.h"

#include "base/log.h"
#include "natiny/image.h"
#include "natiny/mesh.h"
#include "natiny/resource.h"
#include "natiny/shader.h"
#include "render/batch.h"
#include "render/instances.h"
#include "render/target.h"

#include <string.h>

enum { DOT_SIDE = 64 };

extern const unsigned char particles_shader_source[];
extern const size_t particles_shader_source_size;

/// Made when first needed, and again after a shutdown has taken them.
static struct {
    NatinyTexture dot;
    NatinyMesh square;
    NatinyMaterial materials[2][NATINY_BLEND_MULTIPLY + 1]; ///< For 3D and 2D, by blend mode.
} shared;

static NatinyTexture get_dot(void)
{
    if (pool_find(&texture_pool, shared.dot))
        return shared.dot;
    NatinyImage image = natiny_image_create(DOT_SIDE, DOT_SIDE);
    if (!image)
        return 0;
    const float middle = (DOT_SIDE - 1) / 2.0F;
    for (int y = 0; y < DOT_SIDE; y++) {
        for (int x = 0; x < DOT_SIDE; x++) {
            Vec3 out = {(float)x / middle - 1, (float)y / middle - 1, 0};
            float inward = MAX(1 - vec3_dot(out, out), 0);
            natiny_image_set_pixel(image, x, y, 1, 1, 1, inward * inward);
        }
    }
    shared.dot = natiny_texture_from_image(image);
    natiny_image_destroy(image);
    return shared.dot;
}

static const Mesh* get_square(void)
{
    NatinyVertex corners[4];
    for (int i = 0; i < 4; i++) {
        float u = (float)(i & 1), v = (float)(i >> 1);
        corners[i] = (NatinyVertex){u - 0.5F, 0.5F - v, 0, 0, 0, 1, u, v, 1, 1, 1, 1};
    }
    if (!pool_find(&mesh_pool, shared.square))
        shared.square = natiny_mesh_create(corners, 4, (uint32_t[]){0, 2, 3, 0, 3, 1}, 6,
                                           NATINY_PRIMITIVE_TRIANGLES);
    return pool_find(&mesh_pool, shared.square);
}

/// Returns the bound material if there is one, and otherwise ours; 0 after a failure.
static NatinyMaterial choose_material(const ParticleSystem* system)
{
    if (material_find(stack_get_top()->material))
        return stack_get_top()->material;
    uint32_t blend = system->settings.blend;
    NatinyMaterial* material = &shared.materials[system->flat][blend];
    if (material_find(*material))
        return *material;

    NatinyResource source =
        natiny_resource_from_data(particles_shader_source, (uint32_t)particles_shader_source_size);
    if (!source)
        return 0;
    NatinyShader shader = natiny_shader_load(source);
    natiny_resource_destroy(source);
    if (!shader)
        return 0;
    *material = natiny_material_create(shader);
    natiny_shader_destroy(shader); // The material keeps it.
    uint32_t depth = system->flat ? NATINY_DEPTH_OFF : NATINY_DEPTH_TEST;
    if (*material)
        natiny_material_set_state(*material,
                                  &(NatinyMaterialState){blend, NATINY_CULL_NONE, depth});
    return *material;
}

// ---- How one particle looks

/// On the screen, with y downward.
typedef struct {
    float across_x, across_y; ///< From its left side to its right.
    float down_x, down_y;     ///< From its top to its bottom.
    float shift_x, shift_y;   ///< From the particle to its middle.
    NatinyColor color;
    Box frame;
} Look;

/// What is the same for all of a system's particles in one draw.
typedef struct {
    const ParticleSystem* system;
    NatinyColor tint;
    float aspect; ///< A frame's height over its width.
} Style;

/// Finds where `t`, from 0 to 1, falls among evenly spaced stops, and returns its weight.
static float find_stops(float t, uint32_t count, uint32_t* before, uint32_t* after)
{
    float place = t * (float)(count - 1);
    *before = MIN((uint32_t)place, count - 1);
    *after = MIN(*before + 1, count - 1);
    return place - (float)*before;
}

static Box find_frame(const NatinyParticleSettings* settings, float t)
{
    uint32_t count = settings->columns * settings->rows;
    uint32_t frame = MIN((uint32_t)(t * (float)count), count - 1);
    uint32_t column = frame % settings->columns, row = frame / settings->columns;
    float width = 1 / (float)settings->columns, height = 1 / (float)settings->rows;
    return (Box){(float)column * width, (float)row * height, (float)(column + 1) * width,
                 (float)(row + 1) * height};
}

/// `motion` is its velocity on the screen.
static Look find_look(const Style* style, const Particle* particle, float motion_x, float motion_y)
{
    const ParticleSystem* system = style->system;
    float t = particle->age / particle->life;
    uint32_t from, to;
    float weight = find_stops(t, system->color_count, &from, &to);
    NatinyColor color = natiny_color_lerp(system->colors[from], system->colors[to], weight);
    weight = find_stops(t, system->size_count, &from, &to);
    float width =
        particle->size * (system->sizes[from] + (system->sizes[to] - system->sizes[from]) * weight);

    float sine = 0, cosine = 1, trail = 0, height = width * style->aspect;
    float speed = system->settings.stretch > 0 ? hypotf(motion_x, motion_y) : 0;
    if (speed > 0) {
        cosine = motion_x / speed, sine = motion_y / speed;
        trail = speed * MIN(system->settings.stretch, particle->age);
    } else if (particle->rotation != 0 || particle->spin != 0) {
        sine_cosine_degrees(particle->rotation + particle->spin * particle->age, &sine, &cosine);
    }
    return (Look){.across_x = cosine * (width + trail),
                  .across_y = sine * (width + trail),
                  .down_x = -sine * height,
                  .down_y = cosine * height,
                  .shift_x = -cosine * trail / 2,
                  .shift_y = -sine * trail / 2,
                  .color = natiny_color_multiply(color, style->tint),
                  .frame = find_frame(&system->settings, t)};
}

// ---- Drawing

static bool add_quad(const Style* style, const Particle* particle, GpuBinding texture,
                     const char* function)
{
    Look look = find_look(style, particle, particle->velocity.x, particle->velocity.y);
    GpuVertex* quad = batch_reserve(texture, 1, function);
    if (!quad)
        return false;
    const uint8_t color[4] = {unit_to_byte(look.color.r), unit_to_byte(look.color.g),
                              unit_to_byte(look.color.b), unit_to_byte(look.color.a)};
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner >= 2, bottom = corner == 1 || corner == 2;
        float across = right ? 0.5F : -0.5F, down = bottom ? 0.5F : -0.5F;
        GpuVertex vertex = batch_vertex(
            particle->position.x + look.shift_x + across * look.across_x + down * look.down_x,
            particle->position.y + look.shift_y + across * look.across_y + down * look.down_y,
            right ? look.frame.right : look.frame.left,
            bottom ? look.frame.bottom : look.frame.top);
        memcpy(&vertex.color, color, sizeof color);
        quad[corner] = vertex;
    }
    return true;
}

static void draw_flat(const Style* style, GpuBinding texture, const char* function)
{
    // Plain blending goes with the built-in material, which shares a batch with the sprites.
    const ParticleSystem* system = style->system;
    NatinyMaterial bound = stack_get_top()->material;
    NatinyMaterial own =
        system->settings.blend == NATINY_BLEND_ALPHA ? bound : choose_material(system);
    if (own != bound)
        natiny_material_bind(own);
    for (uint32_t i = 0; i < system->count; i++)
        if (!add_quad(style, &system->particles[i], texture, function))
            break;
    if (own != bound)
        natiny_material_unbind();
}

static void add_square(const Style* style, const Particle* particle, const View* camera)
{
    const Affine* eye = &camera->eye;
    Vec3 motion = affine_direction(&camera->view, particle->velocity);
    Look look = find_look(style, particle, motion.x, -motion.y);
    Affine world = {affine_direction(eye, (Vec3){look.across_x, -look.across_y, 0}),
                    affine_direction(eye, (Vec3){-look.down_x, look.down_y, 0}), eye->z,
                    vec3_add(particle->position,
                             affine_direction(eye, (Vec3){look.shift_x, -look.shift_y, 0}))};
    instances_add(
        &world, (float[]){look.color.r, look.color.g, look.color.b, look.color.a},
        (float[]){look.frame.left, look.frame.top, 1 - look.frame.right, 1 - look.frame.bottom});
}

static const SortItem* sort_far_to_near(const ParticleSystem* system, Vec3 backward)
{
    for (uint32_t i = 0; i < system->count; i++) {
        Particle* particle = &system->particles[i];
        float nearness = vec3_dot(particle->position, backward);
        system->order[i] = (SortItem){sort_key_from_float(nearness), particle};
    }
    return sort_items(system->order, system->order + system->count, system->count);
}

static void draw_in_world(const Style* style, GpuBinding texture, const char* function)
{
    if (!stack_get_top()->has_camera) {
        log_error(function, "3D particles need a camera; call natiny_camera_bind first");
        return;
    }
    const ParticleSystem* system = style->system;
    const Material* material = material_find(choose_material(system));
    const Mesh* square = material ? get_square() : NULL;
    if (!square)
        return;

    const View* camera = &stack_get_top()->camera;
    bool any_order = material->state.blend == NATINY_BLEND_ADD;
    const SortItem* sorted = any_order ? NULL : sort_far_to_near(system, camera->eye.z);
    Piece piece = piece_of_mesh(square, 0, material, false);
    piece.texture = texture;
    if (!instances_begin(&piece, function))
        return;
    for (uint32_t i = 0; i < system->count; i++)
        add_square(style, sorted ? sorted[i].item : &system->particles[i], camera);
}

void natiny_render_particles(NatinyParticles handle)
{
    const ParticleSystem* system = particles_get(handle, __func__);
    if (!system || !stack_get_bound(__func__))
        return;
    const NatinyParticleSettings* settings = &system->settings;
    NatinyTexture picture = settings->texture ? settings->texture : get_dot();
    const Texture* texture = pool_find(&texture_pool, picture);
    if (!texture) {
        if (picture)
            log_error(__func__, "the particles' texture was destroyed");
        return;
    }

    uint8_t tint[4];
    memcpy(tint, &batch_cursor.color, sizeof tint);
    Style style = {system, natiny_color_from_bytes(tint[0], tint[1], tint[2], tint[3]),
                   (float)(natiny_texture_get_height(picture) * settings->columns) /
                       (float)(natiny_texture_get_width(picture) * settings->rows)};
    (system->flat ? draw_flat : draw_in_world)(&style, texture->binding, __func__);
}
