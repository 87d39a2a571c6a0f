// Mistakes that only C can make, and calls at the wrong time.
#include "support/test.h"

#include "base/log.h"
#include "platform/settings.h"
#include "scene.h"

#define assert_logs(call, part)                    \
    do {                                           \
        natiny_clear_error();                      \
        call;                                      \
        assert_contains(natiny_get_error(), part); \
    } while (0)

static void check_not_running(const Scene* stale)
{
    const char* early = "call natiny_backend_init first";
    assert_int_equal(natiny_backend_get_current(), NATINY_BACKEND_AUTO);
    assert_logs(assert_false(natiny_window_create("a", 9, 9)), early);
    assert_logs(assert_false(natiny_texture_create(0)), early);
    assert_logs(assert_false(natiny_font_create_builtin(9)), early);
    assert_logs(assert_false(natiny_surface_create(9, 9, 0, true)), early);
    assert_logs(assert_false(natiny_shader_load(0)), early);
    assert_logs(natiny_backend_loop(NULL, NULL), early);
    assert_logs(natiny_window_bind(stale->window), early);
    assert_logs(natiny_window_unbind(), early);
    assert_logs(natiny_surface_bind(stale->surface, 0), early);
    assert_logs(natiny_material_bind(stale->material), early);
    assert_logs(natiny_render_clear(0, 0, 0, 0), early);
    assert_logs(natiny_render_circle(1, 1, 1), early);
    assert_logs(natiny_render_cover(), early);
    assert_logs(natiny_render_scissor_begin(0, 0, 1, 1), early);
    assert_logs(natiny_input_set_mouse_capture(true), early);
    assert_logs(natiny_render_texture(stale->texture, 0, 0, 1, 1), "argument 1 is");
    assert_logs(natiny_render_text(stale->font, 0, 0, "a"), "argument 1 is");
    assert_false(natiny_window_get_alive(stale->window));
    assert_false(natiny_input_get_key_down(NATINY_INPUT_KEY_A));
    natiny_backend_shutdown();
}

TEST(before_init_and_after_shutdown)
{
    check_not_running(&(Scene){0});

    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    Scene scene = scene_create();
    natiny_window_bind(scene.window); // Shutting down in the middle of everything.
    natiny_surface_bind(scene.surface, 0);
    natiny_material_bind(scene.material);
    natiny_render_viewport_begin(0, 0, 1, 1);
    natiny_render_texture(scene.texture, 0, 0, 1, 1);
    natiny_backend_shutdown();
    check_not_running(&scene);
}

static void loop_again(float dt, void* userdata)
{
    (void)dt;
    assert_logs(natiny_backend_loop(loop_again, userdata), "running already");
    natiny_backend_quit();
}

TEST(nulls_and_second_starts)
{
    assert_logs(assert_false(natiny_backend_init(99)), "99 is not a backend");
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    assert_true(natiny_backend_init(NATINY_BACKEND_AUTO));
    assert_logs(assert_false(natiny_backend_init(NATINY_BACKEND_OPENGL)), "running on None");
    assert_string_equal(natiny_backend_get_name(-1), "Unknown");

    Scene scene = scene_create();
    assert_logs(assert_false(natiny_window_create(NULL, 9, 9)), "NULL");
    assert_logs(assert_false(natiny_texture_create_cube(NULL)), "NULL");
    assert_logs(natiny_backend_loop(NULL, NULL), "NULL");
    assert_logs(natiny_material_set_state(scene.material, NULL), "NULL");
    assert_logs(natiny_material_set_constant(scene.material, NULL, 0, 0, 0, 0), "NULL");
    assert_logs(natiny_material_set_floats(scene.material, "tint", NULL, 4), "NULL");
    assert_logs(natiny_material_set_texture(scene.material, NULL, 0, 0, 0), "NULL");
    assert_logs(natiny_material_add_tag(scene.material, NULL), "NULL");
    assert_false(natiny_material_has_tag(scene.material, NULL));
    natiny_backend_loop(loop_again, NULL);
    natiny_backend_shutdown();
}

int main(void)
{
    settings_override("NATINY_HEADLESS", "1");
    log_set_muted(true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(before_init_and_after_shutdown),
        cmocka_unit_test(nulls_and_second_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
