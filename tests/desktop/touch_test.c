// Touches and dropped files, fed to SDL's queue as its drivers would feed them.
#include "support/test.h"

#include "natiny.h"

#include <SDL3/SDL.h>

enum { WIDTH = 200, HEIGHT = 100 };

static NatinyWindow window;
static SDL_WindowID window_id;

static void finger(SDL_EventType type, SDL_FingerID id, float x, float y)
{
    SDL_Event event = {.tfinger = {.type = type,
                                   .touchID = 1,
                                   .fingerID = id,
                                   .x = x / WIDTH,
                                   .y = y / HEIGHT,
                                   .windowID = window_id}};
    assert_true(SDL_PushEvent(&event));
}

static void next_frame(void)
{
    natiny_window_bind(window);
    natiny_window_unbind();
}

static int open_window(void** state)
{
    (void)state;
    if (!natiny_backend_init(NATINY_BACKEND_OPENGL))
        return 1;
    window = natiny_window_create("touch", WIDTH, HEIGHT);
    SDL_Window** all = SDL_GetWindows(NULL);
    for (SDL_Window** each = all; *each; each++)
        if (strcmp(SDL_GetWindowTitle(*each), "touch") == 0)
            window_id = SDL_GetWindowID(*each);
    SDL_free((void*)all);
    for (int i = 0; i < 5; i++)
        next_frame();
    return 0;
}

static int close_window(void** state)
{
    (void)state;
    natiny_backend_shutdown();
    return 0;
}

TEST(a_touch_lands_moves_lifts_and_expires)
{
    finger(SDL_EVENT_FINGER_DOWN, 7, 10, 10);
    finger(SDL_EVENT_FINGER_MOTION, 7, 30, 70);
    next_frame();
    uint32_t touch = natiny_input_get_touch_at(0);
    assert_int_equal(natiny_input_get_touch_count(), 1);
    assert_true(natiny_input_get_touch_pressed(touch) && natiny_input_get_touch_down(touch));
    assert_int_equal(natiny_input_get_touch_x(touch), 30);
    assert_int_equal(natiny_input_get_touch_y(touch), 70);
    assert_int_equal(natiny_input_get_touch_x_speed(touch), 0);

    finger(SDL_EVENT_FINGER_MOTION, 7, 42, 65);
    next_frame();
    assert_false(natiny_input_get_touch_pressed(touch));
    assert_int_equal(natiny_input_get_touch_x_speed(touch), 12);
    assert_int_equal(natiny_input_get_touch_y_speed(touch), -5);

    finger(SDL_EVENT_FINGER_CANCELED, 7, 42, 65);
    next_frame();
    assert_true(natiny_input_get_touch_released(touch) && !natiny_input_get_touch_down(touch));
    assert_int_equal(natiny_input_get_touch_x(touch), 42);

    next_frame();
    assert_int_equal(natiny_input_get_touch_count(), 0);
    assert_int_equal(natiny_input_get_touch_at(0), 0);
    assert_false(natiny_input_get_touch_released(touch));
    assert_int_equal(natiny_input_get_touch_x(touch), 0);
}

TEST(two_taps_of_one_finger_in_a_frame_are_two_touches)
{
    for (int tap = 0; tap < 2; tap++) {
        finger(SDL_EVENT_FINGER_DOWN, 1, 5, 5);
        finger(SDL_EVENT_FINGER_UP, 1, 5, 5);
    }
    next_frame();
    assert_int_equal(natiny_input_get_touch_count(), 2);
    assert_int_not_equal(natiny_input_get_touch_at(0), natiny_input_get_touch_at(1));
    for (int i = 0; i < 2; i++) {
        uint32_t touch = natiny_input_get_touch_at(i);
        assert_true(natiny_input_get_touch_pressed(touch) &&
                    natiny_input_get_touch_released(touch));
    }
}

TEST(only_the_first_touch_is_the_left_button)
{
    finger(SDL_EVENT_FINGER_DOWN, 1, 20, 30);
    finger(SDL_EVENT_FINGER_DOWN, 2, 150, 80);
    next_frame();
    assert_true(natiny_input_get_mouse_button_pressed(NATINY_INPUT_MOUSE_BUTTON_LEFT));
    assert_int_equal(natiny_input_get_mouse_x(), 20);
    assert_int_equal(natiny_input_get_mouse_x_speed(), 0);

    finger(SDL_EVENT_FINGER_UP, 2, 150, 80);
    finger(SDL_EVENT_FINGER_MOTION, 1, 20, 39);
    next_frame();
    assert_true(natiny_input_get_mouse_button_down(NATINY_INPUT_MOUSE_BUTTON_LEFT));
    assert_int_equal(natiny_input_get_mouse_y_speed(), 9);

    finger(SDL_EVENT_FINGER_UP, 1, 20, 39);
    next_frame();
    assert_true(natiny_input_get_mouse_button_released(NATINY_INPUT_MOUSE_BUTTON_LEFT));
}

TEST(there_are_at_most_24_and_the_rest_do_no_harm)
{
    for (SDL_FingerID id = 1; id <= 30; id++)
        finger(SDL_EVENT_FINGER_DOWN, id, (float)id, 0);
    next_frame();
    assert_int_equal(natiny_input_get_touch_count(), 24);
    assert_int_equal(natiny_input_get_touch_x(natiny_input_get_touch_at(23)), 24);

    for (SDL_FingerID id = 1; id <= 30; id++)
        finger(SDL_EVENT_FINGER_UP, id, (float)id, 0);
    next_frame();
    next_frame();
    assert_int_equal(natiny_input_get_touch_count(), 0);
}

TEST(dropped_files_last_one_frame)
{
    const char* path = "/tmp/donn\xC3\xA9"
                       "es/a model.GLB";
    assert_true(SDL_PushEvent(
        &(SDL_Event){.drop = {.type = SDL_EVENT_DROP_FILE, .windowID = window_id, .data = path}}));
    next_frame();
    assert_int_equal(natiny_input_get_dropped_count(), 1);
    assert_string_equal(natiny_input_get_dropped_at(0), path);
    assert_string_equal(natiny_input_get_dropped_at(1), "");
    next_frame();
    assert_int_equal(natiny_input_get_dropped_count(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_touch_lands_moves_lifts_and_expires),
        cmocka_unit_test(two_taps_of_one_finger_in_a_frame_are_two_touches),
        cmocka_unit_test(only_the_first_touch_is_the_left_button),
        cmocka_unit_test(there_are_at_most_24_and_the_rest_do_no_harm),
        cmocka_unit_test(dropped_files_last_one_frame),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
