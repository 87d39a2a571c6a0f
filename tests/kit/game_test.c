// The 2D kit from C: the forms that only C has, its memory, and calls at the wrong time.
#include "support/test.h"

#include "base/log.h"
#include "base/memory.h"
#include "natiny.h"
#include "platform/settings.h"

#define EXAMPLES SAMPLES "/../../../examples"

/// Two frames of 2 x 1: red and green, then a red pixel over the green one.
static const uint8_t gif[] = "GIF89a\2\0\1\0\x80\0\0\xff\0\0\0\xff\0"
                             ",\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0"
                             "!\xf9\4\0\5\0\0\0,\1\0\0\0\1\0\1\0\0\2\2\x44\1\0;";

typedef struct {
    NatinyWindow window;
    NatinyTilemap map;
    NatinySheet sheet;
    NatinyCamera camera;
    NatinyParticles flat, deep;
    NatinyRandom stream;
    NatinySlideBox hero;
    float glow;
    int ticks, frames_left;
} Game;

static void tick(NatinyTimer timer, void* userdata)
{
    (void)timer;
    ((Game*)userdata)->ticks++;
}

static void start(Game* game)
{
    *game = (Game){natiny_window_create("kit", 96, 80), .hero = {.x = 4, .y = 50, .w = 2, .h = 2}};
    game->map = natiny_tilemap_load(natiny_resource_load(SAMPLES "/maps/zlib.tmj"));
    game->sheet = natiny_sheet_load(natiny_resource_from_data(gif, sizeof gif));
    natiny_sheet_add_animation(game->sheet, "blink", 0, 1, 0);
    game->camera = natiny_camera_create();
    NatinyParticleSettings settings = {.rate = 300, .life = 0.1F, .speed = 9};
    game->deep = natiny_particles_create_3d(&settings);
    settings.blend = NATINY_BLEND_ADD;
    game->flat = natiny_particles_create_2d(&settings);
    game->stream = natiny_random_create(1);
    natiny_tween_set_repeat(natiny_tween_to(&game->glow, 1, 0.1F, NATINY_EASE_SINE_IN), 0, true);
    natiny_timer_every(0.1F, tick, game);
}

static void play_frame(float dt, void* userdata)
{
    Game* game = userdata;
    game->hero.y = natiny_slide_move(&game->hero, 0, -100 * dt, game->map, NULL, 0).y;
    natiny_tilemap_update(game->map, dt);
    natiny_particles_update(game->flat, dt);
    natiny_particles_update(game->deep, dt);

    natiny_window_bind(game->window);
    natiny_render_tilemap(game->map, NULL);
    double time = natiny_random_number(game->stream, 0, 1);
    natiny_render_frame(game->sheet, natiny_sheet_get_frame(game->sheet, "blink", time), 0, 0, 0, 1,
                        1);
    natiny_render_particles(game->flat);
    natiny_camera_bind(game->camera);
    natiny_render_particles(game->deep);
    natiny_window_unbind();
    if (--game->frames_left == 0)
        natiny_backend_quit();
}

static void play(Game* game, int frames)
{
    game->frames_left = frames;
    natiny_backend_loop(play_frame, game);
}

TEST(a_steady_frame_allocates_nothing)
{
    Game game;
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    start(&game);
    play(&game, 20);
    size_t calls = memory_get_stats().calls;
    play(&game, 80);
    assert_int_equal(memory_get_stats().calls, calls);
    assert_string_equal(natiny_get_error(), "");
    assert_int_equal(game.ticks, 10);
    assert_float_equal(game.hero.y, 24, 0);
    natiny_backend_shutdown();
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

TEST(a_later_tween_takes_a_number_over)
{
    Game game;
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    start(&game);
    play(&game, 10);
    assert_float_equal(game.glow, 1, 1e-4);
    natiny_tween_to(&game.glow, 5, 0.2F, NATINY_EASE_LINEAR);
    play(&game, 5);
    assert_float_equal(game.glow, 2, 1e-4);
    play(&game, 30);
    assert_true(game.glow == 5);

    NatinyTween back = natiny_tween_to(&game.glow, 0, 0.1F, NATINY_EASE_LINEAR);
    play(&game, 2);
    natiny_tween_set_paused(back, true);
    play(&game, 30);
    assert_float_equal(game.glow, 4, 1e-4);
    natiny_tween_set_paused(back, false);
    play(&game, 2);
    assert_float_equal(game.glow, 3, 1e-4);
    natiny_backend_shutdown();
}

TEST(each_of_many_numbers_ends_with_the_last_tween_that_took_it)
{
    enum { COUNT = 50000 };
    static float numbers[COUNT], expected[COUNT];
    static NatinyTween latest[COUNT];
    Game game;
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    start(&game);
    uint64_t seed = 1;
    for (int round = 1; round <= 6; round++) {
        for (size_t i = 0; i < COUNT; i++) {
            uint64_t choice = random_below(&seed, 4);
            if (choice == 0) {
                natiny_tween_cancel(latest[i]);
                expected[i] = numbers[i];
            } else if (choice > 1) { // An earlier one that outlasts it must not come back.
                expected[i] = (float)round;
                latest[i] = natiny_tween_to(&numbers[i], expected[i], choice == 2 ? 0.015F : 0.2F,
                                            NATINY_EASE_LINEAR);
            }
        }
        play(&game, 2);
    }
    play(&game, 20);
    assert_memory_equal(numbers, expected, sizeof numbers);
    natiny_backend_shutdown();
}

TEST(objects_and_properties_are_read)
{
    Game game;
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    start(&game);
    NatinyTilemapObject objects[2];
    assert_int_equal(natiny_tilemap_get_objects(game.map, NULL, NULL, 0), 10);
    assert_int_equal(natiny_tilemap_get_objects(game.map, "marks", objects, 2), 5);
    assert_string_equal(objects[0].name, "door");
    assert_float_equal(objects[1].points[3], -3, 0);

    double number;
    const char* text;
    assert_true(natiny_tilemap_get_object_property(game.map, 4, "loot", &number, &text));
    assert_string_equal(text, "gold");
    assert_true(natiny_tilemap_get_property(game.map, "gravity", &number, NULL));
    assert_true(number == 9.5);
    assert_true(natiny_tilemap_get_layer_property(game.map, "ground", "solid", &number, NULL));
    assert_true(number == 1);
    int width, height;
    natiny_tilemap_get_cell_size(game.map, &width, &height);
    assert_true(width == 8 && height == 8);
    assert_false(natiny_tilemap_get_tile_property(game.map, 9, NULL, &number, &text));
    natiny_backend_shutdown();
}

typedef struct {
    NatinyClip clip;
    NatinyFont font;
    NatinyShader shader;
} Loaded;

static void preload(void* userdata)
{
    Loaded* loaded = userdata;
    natiny_state_load_clip(&loaded->clip, EXAMPLES "/courtyard/assets/chime.wav");
    natiny_state_load_font(&loaded->font, "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 31);
    natiny_state_load_shader(&loaded->shader, EXAMPLES "/solar/planet.nsl");
    assert_true(natiny_state_get_progress() == 0);
}

static void check_loaded(void* userdata)
{
    const Loaded* loaded = userdata;
    NatinyClip direct =
        natiny_clip_load(natiny_resource_load(EXAMPLES "/courtyard/assets/chime.wav"));
    assert_true(direct && natiny_state_get_progress() == 1);
    assert_true(natiny_clip_get_duration(loaded->clip) == natiny_clip_get_duration(direct));
    assert_true(natiny_font_get_size(loaded->font) == 31);
    assert_true(natiny_shader_has_uniform(loaded->shader, "camera_pos"));
    natiny_backend_quit();
}

TEST(a_state_has_its_files_from_its_init_to_its_end)
{
    Loaded loaded = {0};
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    NatinyState level = {.preload = preload, .init = check_loaded, .userdata = &loaded};
    if (!natiny_state_run(0, &level))
        fail_msg("%s", natiny_get_error());
    assert_true(loaded.clip && natiny_clip_get_duration(loaded.clip) == 0);
    natiny_backend_shutdown();
}

#define assert_refused(call, part)                 \
    do {                                           \
        natiny_clear_error();                      \
        call;                                      \
        assert_contains(natiny_get_error(), part); \
    } while (0)

TEST(nulls_and_calls_at_the_wrong_time)
{
    Game game;
    assert_refused(natiny_tilemap_load(0), "call natiny_backend_init first");
    assert_refused(natiny_sheet_load(0), "call natiny_backend_init first");
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    start(&game);
    assert_refused(natiny_particles_create_2d(NULL), "NULL");
    assert_refused(natiny_particles_set_colors(game.flat, NULL, 2), "entries");
    assert_refused(natiny_tween_to(NULL, 0, 1, 0), "NULL");
    assert_refused(natiny_tween_call(0, 1, 1, 0, NULL, NULL), "NULL");
    assert_refused(natiny_timer_after(1, NULL, NULL), "NULL");
    assert_refused(natiny_slide_move(NULL, 0, 0, 0, NULL, 0), "NULL");
    assert_refused(natiny_slide_overlaps(&game.hero, 0, NULL, 1), "NULL");
    assert_refused(natiny_sheet_add_animation(game.sheet, NULL, 0, 0, 0), "NULL");
    assert_refused(natiny_tilemap_get_tile(game.map, NULL, 0, 0, NULL), "NULL");
    assert_refused(natiny_tilemap_set_layer_solid(game.map, NULL, true), "NULL");
    assert_refused(natiny_random_shuffle(game.stream, NULL, 2, 1), "NULL");
    assert_refused(natiny_random_pick(game.stream, NULL, 2), "weights");
    assert_refused(natiny_random_set_state(game.stream, NULL), "not a state");
    assert_refused(natiny_render_tilemap(game.map, NULL), "bind");
    assert_refused(natiny_render_particles(game.flat), "bind");
    natiny_backend_shutdown();
    assert_refused(natiny_render_frame(game.sheet, 0, 0, 0, 0, 1, 1), "destroyed");
    assert_refused(natiny_render_tile(game.map, 1, 0, 0, 0), "destroyed");
    assert_refused(natiny_particles_update(game.flat, 1), "destroyed");
}

TEST(a_changed_gif_loads_or_gives_a_cause)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    for (size_t bit = 0; bit < 8 * sizeof gif; bit++) {
        uint8_t bytes[sizeof gif];
        memcpy(bytes, gif, sizeof gif);
        bytes[bit / 8] ^= 1 << bit % 8;
        natiny_clear_error();
        NatinySheet sheet = natiny_sheet_load(natiny_resource_from_data(bytes, sizeof gif));
        assert_int_equal(sheet == 0, natiny_get_error()[0] != '\0');
        natiny_sheet_load(natiny_resource_from_data(gif, (uint32_t)(bit / 8)));
    }
    natiny_backend_shutdown();
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

TEST(any_allocation_may_fail)
{
    for (size_t successes = 0;; successes++) {
        Game game;
        assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
        size_t calls = memory_get_stats().calls;
        memory_fail_after(successes);
        start(&game);
        play(&game, 2);
        natiny_sheet_reload(game.sheet, natiny_resource_from_data(gif, sizeof gif));
        natiny_backend_shutdown();
        memory_fail_after(SIZE_MAX);
        if (memory_get_stats().live_blocks)
            fail_msg("failing allocation %zu leaked: %s", successes + 1, natiny_get_error());
        if (memory_get_stats().calls - calls <= successes)
            break;
    }
}

int main(void)
{
    settings_override("NATINY_HEADLESS", "1");
    settings_override("NATINY_FIXED_DT", "0.01");
    log_set_muted(true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_later_tween_takes_a_number_over),
        cmocka_unit_test(each_of_many_numbers_ends_with_the_last_tween_that_took_it),
        cmocka_unit_test(objects_and_properties_are_read),
        cmocka_unit_test(a_state_has_its_files_from_its_init_to_its_end),
        cmocka_unit_test(nulls_and_calls_at_the_wrong_time),
        cmocka_unit_test(a_changed_gif_loads_or_gives_a_cause),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
