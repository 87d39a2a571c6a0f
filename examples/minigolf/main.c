// Minigolf: three holes on three islands. Aim, hold a button until the swing is strong enough, and
// let go. main.lua is the same game in Lua.
//
//     cc -Iinclude examples/minigolf/main.c build/libnatiny.a -lm -lpthread -ldl
#include "natiny.h"

#include <math.h>
#include <stdio.h>

enum { HOLES = 3, COLUMNS = 5, ROWS = 6, MOST_STROKES = 8 };

static const float ball_radius = 0.1F, cup_radius = 0.22F; // Metres.
static const float full_speed = 8;                         // Metres a second.

typedef NatinyVec3 Vec;

typedef struct {
    const char* name;
    int par;
    const char* rows[ROWS];
    Vec middle, tee, cup;
    int strokes;
} Hole;

// A sign is a square metre of green. T is the tee, O the cup, B a bumper, H a hump and M a mill.
static Hole holes[HOLES] = {
    {"The Bend", 2, {"....O", "..B..", "..   ", "..   ", "..   ", "T.   "}, {-12, 0, -5}},
    {"Humps", 3, {"O.B..", "B....", " HHH ", " ... ", " HHH ", " ..T "}, {0, 0, 0}},
    {"The Mill", 3, {" B..O", " ....", "  M  ", " ... ", " ... ", " .T. "}, {12, 0, -5}},
};

static struct {
    NatinyMaterial paint;
    NatinyMesh cube, sphere, cylinder, cone;
    NatinyFont font;
    NatinyClip tock, fanfare;
    NatinyParticles confetti;
} art;

static struct {
    NatinyWindow window;
    NatinyCamera camera;
    float x, z, distance;
    float width, height;
    float lag;
} view = {.z = -2, .distance = 40};

static struct {
    Hole* hole;
    NatinyBody ball;
    Vec spot;    ///< Where it was last putted from.
    float aim;   ///< In radians.
    float swing; ///< In seconds.
    bool resting, pointing, swinging;
    float cheer_size;
    int total, best;
} game;

static const Vec origin;

static Vec offset(Vec at, float x, float y, float z)
{
    return (Vec){at.x + x, at.y + y, at.z + z};
}

// ---- The course

static void show(NatinyMesh shape, uint32_t hex, Vec at, Vec size, NatinyEntity parent)
{
    NatinyColor color = natiny_color_to_linear(natiny_color_from_hex(hex, 1));
    NatinyModel model = natiny_model_create();
    natiny_model_set_mesh(model, shape);
    natiny_model_set_material(model, art.paint);
    natiny_model_set_color(model, color.r, color.g, color.b, 1);
    natiny_entity_set_parent(model, parent);
    natiny_entity_set_position(model, NATINY_SPACE_LOCAL, at.x, at.y, at.z);
    natiny_entity_set_scale(model, size.x, size.y, size.z);
}

/// Makes a body part of the course. What bounces is slippery too, or the ball would climb it.
static NatinyBody fix(NatinyBody body, Vec at, float bounce)
{
    natiny_physics_set_type(body, NATINY_BODY_STATIC);
    natiny_physics_set_material(body, bounce > 0 ? 0 : 0.6F, bounce, 1000);
    natiny_entity_set_position(body, NATINY_SPACE_WORLD, at.x, at.y, at.z);
    return body;
}

static void build_block(uint32_t hex, Vec at, Vec size, float bounce)
{
    show(art.cube, hex, origin, size, fix(natiny_physics_cube(size.x, size.y, size.z), at, bounce));
}

/// Builds a square with a round hole, from three rings: the square's edge, the rim and the bottom.
static void build_cup(Vec at, uint32_t green)
{
    enum { SIDES = 24 };
    NatinyVertex vertices[SIDES][3];
    uint32_t indices[SIDES * 12], count = 0;
    for (uint32_t i = 0; i < SIDES; i++) {
        float angle = natiny_math_radians((float)i * 15), x = cosf(angle), z = sinf(angle);
        for (uint32_t ring = 0; ring < 3; ring++) {
            float radius = ring == 0 ? 0.5F / fmaxf(fabsf(x), fabsf(z)) : cup_radius;
            float y = ring == 2 ? -0.3F : 0, up = ring == 2 ? -1 : 1;
            vertices[i][ring] =
                (NatinyVertex){x * radius, y, z * radius, 0, up, 0, 0, 0, 1, 1, 1, 1};
        }
        for (uint32_t ring = 0; ring < 2; ring++) {
            uint32_t a = i * 3 + ring, b = (i + 1) % SIDES * 3 + ring;
            const uint32_t quad[] = {a, a + 1, b, b, a + 1, b + 1};
            for (int corner = 0; corner < 6; corner++)
                indices[count++] = quad[corner];
        }
    }
    NatinyMesh shape = natiny_mesh_create((NatinyVertex*)vertices, SIDES * 3, indices, count,
                                          NATINY_PRIMITIVE_TRIANGLES);
    show(shape, green, origin, (Vec){1, 1, 1}, fix(natiny_physics_mesh(shape), at, 0));
    build_block(0x10200f, offset(at, 0, -0.34F, 0), (Vec){1, 0.1F, 1}, 0);
    show(art.cylinder, 0xffffff, offset(at, 0, 0.4F, 0), (Vec){0.03F, 1.4F, 0.03F}, 0);
    show(art.cube, 0xff4a3d, offset(at, 0.2F, 0.95F, 0), (Vec){0.4F, 0.28F, 0.02F}, 0);
}

static void build_mill(Vec at)
{
    build_block(0xfff3dc, offset(at, -0.45F, 0.2F, 0), (Vec){0.3F, 0.4F, 0.8F}, 0.7F);
    build_block(0xfff3dc, offset(at, 0.45F, 0.2F, 0), (Vec){0.3F, 0.4F, 0.8F}, 0.7F);
    build_block(0xfff3dc, offset(at, 0, 0.8F, 0), (Vec){1.2F, 0.8F, 0.8F}, 0.7F);
    show(art.cone, 0xe0584c, offset(at, 0, 1.5F, 0), (Vec){1.7F, 0.6F, 1.2F}, 0);

    NatinyBody sails = fix(natiny_physics_cube(1.9F, 0.3F, 0.06F), offset(at, 0, 1, 0.7F), 0.5F);
    natiny_physics_add_cube(sails, 0.3F, 1.9F, 0.06F, 0, 0, 0, 0, 0, 0);
    natiny_physics_set_type(sails, NATINY_BODY_KINEMATIC);
    natiny_physics_set_angular_velocity(sails, 0, 0, 45);
    natiny_physics_set_interpolation(sails, true);
    show(art.cube, 0xffd25e, origin, (Vec){1.9F, 0.3F, 0.06F}, sails);
    show(art.cube, 0xffd25e, origin, (Vec){0.3F, 1.9F, 0.06F}, sails);
    show(art.sphere, 0xe0584c, (Vec){0, 0, -0.1F}, (Vec){0.3F, 0.3F, 0.5F}, sails);
}

static void build_square(Hole* hole, char sign, Vec at, uint32_t green)
{
    if (sign == 'O') {
        hole->cup = at;
        build_cup(at, green);
        return;
    }
    build_block(green, offset(at, 0, -0.2F, 0), (Vec){1, 0.4F, 1}, 0);
    if (sign == 'T') {
        hole->tee = at;
    } else if (sign == 'B') {
        NatinyBody bumper = fix(natiny_physics_cylinder(0.25F, 0.6F), at, 1);
        show(art.cylinder, 0xff7a59, origin, (Vec){0.5F, 0.6F, 0.5F}, bumper);
        show(art.sphere, 0xffffff, (Vec){0, 0.3F, 0}, (Vec){0.4F, 0.2F, 0.4F}, bumper);
    } else if (sign == 'H') {
        NatinyBody drum = fix(natiny_physics_cylinder(1.5F, 1), offset(at, 0, -1.42F, 0), 0);
        natiny_entity_set_rotation(drum, NATINY_SPACE_WORLD, 0, 0, 90);
        show(art.cylinder, 0x8fd45a, origin, (Vec){3, 1, 3}, drum);
    } else if (sign == 'M') {
        build_mill(at);
    }
}

static void build_island(Vec middle)
{
    show(art.cylinder, 0x7fdde6, offset(middle, 0, -1.05F, 0), (Vec){12.4F, 0.6F, 12.4F}, 0);
    show(art.cylinder, 0xffe6ab, offset(middle, 0, -0.9F, 0), (Vec){10.8F, 0.6F, 10.8F}, 0);
    show(art.cylinder, 0xa9d46c, offset(middle, 0, -0.7F, 0), (Vec){9.6F, 0.6F, 9.6F}, 0);
    for (int i = 0; i < 10; i++) {
        float angle = (float)i * 0.46F - 0.5F;
        float size = 0.95F + sinf((float)i * 2.4F + middle.x) * 0.25F, top = size * 0.75F;
        Vec at = offset(middle, cosf(angle) * 4.35F, 0, sinf(angle) * -4.35F);
        show(art.cone, 0x8a5a3b, at, (Vec){0.25F, 0.8F, 0.25F}, 0);
        show(art.cone, 0x2f8a57, offset(at, 0, size * 0.4F, 0), (Vec){size, size, size}, 0);
        show(art.cone, 0x3fa565, offset(at, 0, size * 0.9F, 0), (Vec){top, top, top}, 0);
    }
}

static bool is_green(const Hole* hole, int column, int row)
{
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS &&
           hole->rows[row][column] != ' ';
}

static void build_hole(Hole* hole)
{
    static const Vec sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (int square = 0; square < COLUMNS * ROWS; square++) {
        int column = square % COLUMNS, row = square / COLUMNS;
        if (!is_green(hole, column, row))
            continue;
        Vec at = offset(hole->middle, (float)column - 2, 0, (float)row - 2.5F);
        build_square(hole, hole->rows[row][column], at, square % 2 ? 0x50ae42 : 0x5cbd4a);
        for (const Vec* side = sides; side < sides + 4; side++) {
            Vec size = {1.14F - fabsf(side->x), 0.6F, 1.14F - fabsf(side->z)};
            if (!is_green(hole, column + (int)side->x, row + (int)side->z))
                build_block(0xfff3dc, offset(at, side->x / 2, -0.1F, side->z / 2), size, 0.75F);
        }
    }
}

static void build_course(void)
{
    art.paint = natiny_preset_pbr(0, 0.8F, 0);
    art.cube = natiny_mesh_cube(1, 1, 1, 1);
    art.sphere = natiny_mesh_sphere(0.5F, 16, 8);
    art.cylinder = natiny_mesh_cylinder(0.5F, 1, 64);
    art.cone = natiny_mesh_cone(0.5F, 1, 8);
    for (Hole* hole = holes; hole < holes + HOLES; hole++) {
        build_island(hole->middle);
        build_hole(hole);
    }
    show(art.cube, 0x3fb4d8, (Vec){0, -1.3F, 0}, (Vec){200, 1, 200}, 0);

    NatinyLight sun = natiny_light_create(NATINY_LIGHT_DIRECTIONAL);
    natiny_entity_look_at(sun, 3, -4, -2.5F, 0, 1, 0);
    natiny_light_set_color(sun, 1, 0.93F, 0.8F);
    natiny_lighting_set_shadow_distance(40);
    natiny_post_set_vignette(0.25F);
}

// ---- The ball, and what is seen and heard of it

static Vec get_place(void)
{
    Vec at;
    natiny_entity_get_position(game.ball, NATINY_SPACE_WORLD, &at.x, &at.y, &at.z);
    return at;
}

static float get_speed(void)
{
    Vec velocity;
    natiny_physics_get_velocity(game.ball, &velocity.x, &velocity.y, &velocity.z);
    return natiny_vec3_length(velocity);
}

/// Damping alone would let the ball creep on for ever, so the grass holds a slow one harder.
static void drag_ball(float dt, void* userdata)
{
    (void)dt, (void)userdata;
    float damping = 0.4F + 0.4F / (get_speed() + 0.05F);
    natiny_physics_set_damping(game.ball, damping, damping);
}

static void place_ball(Vec at)
{
    natiny_entity_set_position(game.ball, NATINY_SPACE_WORLD, at.x, at.y + ball_radius, at.z);
    natiny_physics_set_velocity(game.ball, 0, 0, 0);
    natiny_physics_set_angular_velocity(game.ball, 0, 0, 0);
}

/// `notes` are in hertz, and struck one after another.
static NatinyClip make_chime(float seconds, const float* notes, int note_count)
{
    enum { RATE = 48000 };
    static float samples[2 * RATE];
    uint32_t count = (uint32_t)(seconds * RATE);
    for (uint32_t i = 0; i < count; i++) {
        samples[i] = 0;
        for (int note = 0; note < note_count; note++) {
            float time = fmaxf((float)i / RATE - (float)note * 0.09F, 0);
            float wave = sinf(natiny_math_radians(time * notes[note] * 360));
            samples[i] += wave * 0.3F * expf(-8 * time / seconds);
        }
    }
    return natiny_clip_from_samples(samples, count, 1, RATE);
}

static void make_ball(void)
{
    game.ball = natiny_physics_sphere(ball_radius);
    natiny_physics_set_interpolation(game.ball, true);
    natiny_physics_set_tick_callback(drag_ball, NULL);
    show(art.sphere, 0xffffff, origin, natiny_vec3_scale((Vec){2, 2, 2}, ball_radius), game.ball);

    art.tock = make_chime(0.125F, (float[]){700}, 1);
    art.fanfare = make_chime(1.25F, (float[]){523, 659, 784, 1047}, 4);
    art.confetti = natiny_particles_create_3d(&(NatinyParticleSettings){.life = 1.6F,
                                                                        .size = 0.14F,
                                                                        .speed = 5,
                                                                        .speed_variation = 2,
                                                                        .direction_y = 1,
                                                                        .spread = 35,
                                                                        .gravity_y = -6,
                                                                        .drag = 1});
    const NatinyColor colors[] = {
        {1, 1, 1, 1}, {1, 0.84F, 0, 1}, {1, 0.41F, 0.71F, 1}, {0, 0.75F, 1, 0}};
    natiny_particles_set_colors(art.confetti, colors, 4);
}

static void fly_to(Vec at, float distance)
{
    natiny_tween_to(&view.x, at.x, 1.5F, NATINY_EASE_CUBIC_IN_OUT);
    natiny_tween_to(&view.z, at.z, 1.5F, NATINY_EASE_CUBIC_IN_OUT);
    natiny_tween_to(&view.distance, distance, 1.5F, NATINY_EASE_CUBIC_IN_OUT);
}

static void update_world(float dt, void* userdata)
{
    (void)userdata;
    view.width = (float)natiny_window_get_width(view.window);
    view.height = (float)natiny_window_get_height(view.window);
    natiny_entity_set_position(view.camera, NATINY_SPACE_WORLD, view.x, view.distance * 0.8F,
                               view.z + view.distance * 0.6F);
    natiny_entity_look_at(view.camera, view.x, 0, view.z, 0, 1, 0);
    natiny_particles_update(art.confetti, dt);

    view.lag = fmaxf(view.lag + dt - 1.0F / 20, 0);
    if (view.lag > 1) { // A machine that cannot keep up gets a plainer picture.
        natiny_lighting_set_quality(NATINY_LIGHTING_QUALITY_LOW);
        natiny_post_set_resolution_scale(0.6F);
    }
}

static void draw_world(void)
{
    natiny_render_scene_begin(view.camera);
    natiny_render_particles(art.confetti);
    natiny_render_scene_end();
}

/// `y` is a share of the window's height.
static void caption(const char* text, float y, float size)
{
    natiny_font_set_size(art.font, size);
    natiny_font_set_outline(art.font, size / 12, 0.09F, 0.22F, 0.29F, 1);
    natiny_render_text_box(art.font, 0, view.height * y, view.width, 0, text,
                           NATINY_ALIGN_CENTER | NATINY_ALIGN_MIDDLE);
}

// ---- The states

static const NatinyState title, play, holed, card;

static void title_init(void* userdata)
{
    (void)userdata;
    fly_to((Vec){0, 0, -3}, 29);
}

static void title_draw(void* userdata)
{
    (void)userdata;
    char best[32];
    snprintf(best, sizeof best, "Best: %d strokes", game.best);
    draw_world();
    caption("Minigolf", 0.14F, 72);
    natiny_ui_panel_begin("", view.width / 2 - 110, view.height - 110, 220, 0);
    natiny_ui_label(game.best ? best : "Par 8", NATINY_ALIGN_CENTER);
    if (natiny_ui_button("Play")) {
        game.hole = NULL;
        natiny_state_switch(&play);
    }
    natiny_ui_focus_by_default();
    natiny_ui_panel_end();
}

static void play_init(void* userdata)
{
    (void)userdata;
    game.hole = game.hole ? game.hole + 1 : holes;
    game.hole->strokes = 0;
    game.spot = game.hole->tee;
    game.aim = game.swing = 0;
    game.swinging = false;
    place_ball(game.spot);
    fly_to(game.hole->middle, 10.5F);
}

/// Returns the velocity that the ball would get. It rises and falls with the swing.
static Vec get_putt(void)
{
    float power = 0.54F - 0.46F * cosf(game.swing * 2.2F);
    return natiny_vec3_scale((Vec){sinf(game.aim), 0, -cosf(game.aim)}, power * full_speed);
}

static void aim_at(Vec at)
{
    Vec ball = get_place();
    game.aim = atan2f(at.x - ball.x, ball.z - at.z);
}

static Vec find_pointer(void)
{
    Vec from, way;
    natiny_camera_screen_to_ray(
        view.camera, view.width, view.height, (float)natiny_input_get_mouse_x(),
        (float)natiny_input_get_mouse_y(), &from.x, &from.y, &from.z, &way.x, &way.y, &way.z);
    NatinyRay ray = {from, way};
    float distance = 100;
    natiny_ray_hit_plane(ray, (NatinyPlane){{0, 1, 0}, 0}, &distance);
    return natiny_ray_at(ray, distance);
}

static void take_turn(float dt)
{
    float turn = natiny_action_get_axis("left", "right", 0);
    game.aim += turn * dt;
    game.pointing = turn == 0 && (game.pointing || natiny_input_get_mouse_x_speed() != 0);
    if (game.pointing)
        aim_at(find_pointer());

    game.swing = game.swinging ? game.swing + dt : 0;
    game.swinging |= natiny_action_get_pressed("putt", 0);
    if (game.swinging && !natiny_action_get_down("putt", 0)) {
        Vec putt = get_putt();
        game.spot = get_place();
        natiny_physics_set_velocity(game.ball, putt.x, putt.y, putt.z);
        natiny_audio_play(art.tock, 0.5F + get_speed() / full_speed, 1, 0);
        game.hole->strokes++;
        game.swinging = false;
    }
}

static void play_tick(float dt, void* userdata)
{
    update_world(dt, userdata);
    for (NatinyPhysicsEvent event; natiny_physics_next_event(&event);)
        if (event.type == NATINY_PHYSICS_CONTACT_BEGIN && fabsf(event.ny) < 0.5F)
            natiny_audio_play(art.tock, fminf(event.impulse / 20, 1), 0.6F, 0);

    Vec at = get_place();
    bool sunk = at.y < -ball_radius && natiny_vec3_distance(at, game.hole->cup) < 0.3F;
    game.resting = get_speed() < 0.05F;
    if (natiny_action_get_pressed("back", 0)) {
        natiny_state_switch(&title);
    } else if (at.y < -1) {
        place_ball(game.spot);
    } else if (sunk || (game.resting && game.hole->strokes == MOST_STROKES)) {
        game.resting = false;
        natiny_state_push(&holed, NATINY_STATE_DRAW_BELOW);
    } else if (game.resting) {
        take_turn(dt);
    } else {
        game.swinging = false;
        aim_at(game.hole->cup);
    }
}

/// The dots are drawn over the scene, so that they show a ball that is behind the mill.
static void draw_aim(void)
{
    Vec at = get_place(), putt = get_putt();
    float speed = natiny_vec3_length(putt);
    natiny_render_set_smooth(true);
    natiny_render_set_color(1, 1.1F - speed / full_speed, 0.2F, 1);
    for (int dot = 1; dot <= 6; dot++) {
        float x, y;
        at = natiny_vec3_add(at, natiny_vec3_scale(putt, 0.15F / speed + 0.05F));
        if (natiny_camera_world_to_screen(view.camera, view.width, view.height, at.x, at.y, at.z,
                                          &x, &y, NULL))
            natiny_render_circle(x, y, view.height * (0.009F - (float)dot * 0.0007F));
    }
    natiny_render_set_color(1, 1, 1, 1);
}

static void play_draw(void* userdata)
{
    (void)userdata;
    char score[64];
    snprintf(score, sizeof score, "%s  ·  Par %d  ·  Strokes %d", game.hole->name, game.hole->par,
             game.hole->strokes);
    draw_world();
    if (game.resting)
        draw_aim();
    caption(score, 0.05F, 24);
    if (holes[0].strokes == 0)
        caption("Aim, then hold and release the mouse button, Space or South", 0.95F, 20);
}

static void walk_on(NatinyTimer timer, void* userdata)
{
    (void)timer, (void)userdata;
    natiny_state_switch(game.hole + 1 < holes + HOLES ? &play : &card);
}

static void holed_init(void* userdata)
{
    (void)userdata;
    game.cheer_size = 1;
    natiny_tween_to(&game.cheer_size, 72, 0.5F, NATINY_EASE_BACK_OUT);
    if (game.hole->strokes < MOST_STROKES) {
        natiny_audio_play(art.fanfare, 1, 1, 0);
        natiny_particles_burst(art.confetti, 150, game.hole->cup.x, 0, game.hole->cup.z);
    }
    natiny_timer_after(2, walk_on, NULL);
}

static void holed_draw(void* userdata)
{
    (void)userdata;
    static const char* const cheers[] = {"Birdie!", "Par", "Bogey", "Oh dear"};
    int over = game.hole->strokes - game.hole->par;
    caption(game.hole->strokes == 1 ? "Hole in one!" : cheers[over < 2 ? over + 1 : 3], 0.5F,
            game.cheer_size);
}

static void card_init(void* userdata)
{
    game.total = holes[0].strokes + holes[1].strokes + holes[2].strokes;
    game.best = game.best && game.best < game.total ? game.best : game.total;
    natiny_save_write("best", &game.best, sizeof game.best);
    title_init(userdata);
}

static void card_draw(void* userdata)
{
    (void)userdata;
    char line[64];
    snprintf(line, sizeof line, "%d strokes", game.total);
    draw_world();
    caption(line, 0.14F, 72);
    natiny_ui_panel_begin("", view.width / 2 - 130, view.height - 180, 260, 0);
    for (const Hole* hole = holes; hole < holes + HOLES; hole++) {
        snprintf(line, sizeof line, "%s: %d, par %d", hole->name, hole->strokes, hole->par);
        natiny_ui_label(line, NATINY_ALIGN_CENTER);
    }
    if (natiny_ui_button("Done"))
        natiny_state_switch(&title);
    natiny_ui_focus_by_default();
    natiny_ui_panel_end();
}

static const NatinyState title = {"title", .init = title_init, .tick = update_world,
                                  .draw = title_draw};
static const NatinyState play = {"play", .init = play_init, .tick = play_tick, .draw = play_draw};
static const NatinyState holed = {"holed", .init = holed_init, .tick = update_world,
                                  .draw = holed_draw};
static const NatinyState card = {"card", .init = card_init, .tick = update_world,
                                 .draw = card_draw};

static void bind_controls(const char* name, int key, int pad)
{
    natiny_action_bind(name, key, 0);
    natiny_action_bind(name, pad, 0);
}

int main(void)
{
    if (!natiny_backend_init(NATINY_BACKEND_AUTO))
        return 1;
    natiny_audio_init();
    natiny_physics_init();
    natiny_physics_set_bounce_threshold(0.1F); // Or a slow ball would stick to a cushion.
    natiny_save_set_game("Minigolf in C");
    natiny_save_read("best", &game.best, sizeof game.best);
    view.window = natiny_window_create("Minigolf", 960, 540);
    natiny_window_set_scale_mode(view.window, NATINY_SCALE_MODE_HIDPI);
    view.camera = natiny_camera_create();
    natiny_camera_set_fov(view.camera, natiny_math_radians(40));
    art.font = natiny_font_create_builtin(16);
    build_course();
    make_ball();

    bind_controls("left", NATINY_INPUT_KEY_LEFT, NATINY_GAMEPAD_BUTTON_LEFT_STICK_LEFT);
    bind_controls("right", NATINY_INPUT_KEY_RIGHT, NATINY_GAMEPAD_BUTTON_LEFT_STICK_RIGHT);
    bind_controls("putt", NATINY_INPUT_KEY_SPACE, NATINY_GAMEPAD_BUTTON_SOUTH);
    bind_controls("back", NATINY_INPUT_KEY_ESCAPE, NATINY_GAMEPAD_BUTTON_EAST);
    natiny_action_bind("putt", NATINY_INPUT_MOUSE_BUTTON_LEFT, 0);

    natiny_state_run(view.window, &title);
    natiny_backend_shutdown();
    return view.window ? 0 : 1;
}
