// An app's life on a phone, from the events that SDL sends there.
#include "support/test.h"

#include "natiny.h"

#include <SDL3/SDL.h>

#include <stdatomic.h>
#include <stdlib.h>

enum { WIDTH = 64, HEIGHT = 48, LAST_FRAME = 12, LEAVING_FRAME = 4 };

typedef struct {
    SDL_EventType answer; ///< What the system sends to an app that is waiting in the background.
    int frames;
    int minimized_frames;
    int frames_when_answered;
    atomic_bool answered;
    SDL_Thread* system;
} Run;

static NatinyWindow window;

static void send(SDL_EventType type)
{
    SDL_PushEvent(&(SDL_Event){.type = type});
}

static int open_window(void** state)
{
    (void)state;
    window =
        natiny_backend_init(NATINY_BACKEND_AUTO) ? natiny_window_create("phone", WIDTH, HEIGHT) : 0;
    return !window;
}

static int close_window(void** state)
{
    (void)state;
    natiny_backend_shutdown();
    return 0;
}

/// The delay only gives a loop that fails to wait the time to show it.
static int answer_later(void* userdata)
{
    Run* run = userdata;
    SDL_Delay(150);
    run->answered = true;
    send(run->answer);
    return 0;
}

static void frame(float dt, void* userdata)
{
    (void)dt;
    Run* run = userdata;
    run->frames++;
    if (!run->answered)
        run->frames_when_answered = run->frames;
    natiny_window_bind(window);
    natiny_render_clear(0, 1, 0, 1);
    natiny_window_unbind();

    if (natiny_window_get_state(window) == NATINY_WINDOW_STATE_MINIMIZED &&
        run->minimized_frames++ == 0)
        run->system = SDL_CreateThread(answer_later, "system", run);
    if (run->frames == LEAVING_FRAME) {
        send(SDL_EVENT_WILL_ENTER_BACKGROUND);
        send(SDL_EVENT_DID_ENTER_BACKGROUND);
    }
    if (run->frames == LAST_FRAME)
        natiny_backend_quit();
}

static void play(Run* run)
{
    natiny_clear_error();
    natiny_backend_loop(frame, run);
    SDL_WaitThread(run->system, NULL);
    assert_int_equal(run->minimized_frames, 1);
    assert_int_equal(run->frames_when_answered, LEAVING_FRAME + 1);
    assert_string_equal(natiny_get_error(), "");
}

TEST(the_background_gets_one_minimized_frame_and_drawing_resumes_after_it)
{
    Run run = {SDL_EVENT_DID_ENTER_FOREGROUND};
    play(&run);
    assert_int_equal(run.frames, LAST_FRAME);
    assert_int_equal(natiny_window_get_state(window), NATINY_WINDOW_STATE_NORMAL);

    assert_int_equal(system("xwd -silent -name phone | convert xwd:- -depth 8 -format "
                            "'%[hex:p{9,9}]' info: | grep -q ^00FF00"),
                     0);
}

TEST(an_app_that_is_ended_in_the_background_leaves_its_loop)
{
    Run run = {SDL_EVENT_QUIT};
    play(&run);
    assert_int_equal(run.frames, LEAVING_FRAME + 1);
}

TEST(the_back_button_is_escape)
{
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_AC_BACK, .down = true}});
    natiny_window_bind(window);
    natiny_window_unbind();
    assert_true(natiny_input_get_key_pressed(NATINY_INPUT_KEY_ESCAPE));
}

// SDL's drivers report a notch through this.
void SDL_SetWindowSafeAreaInsets(SDL_Window* window, int left, int right, int top, int bottom);

static void check_safe_area(NatinyWindow asked, int x, int y, int w, int h)
{
    float area[4];
    natiny_window_get_safe_area(asked, &area[0], &area[1], &area[2], &area[3]);
    assert_memory_equal(area, ((float[]){(float)x, (float)y, (float)w, (float)h}), sizeof area);
}

TEST(the_safe_area_is_the_window_less_its_notches)
{
    check_safe_area(window, 0, 0, WIDTH, HEIGHT);
    SDL_Window** all = SDL_GetWindows(NULL);
    for (SDL_Window** each = all; *each; each++)
        SDL_SetWindowSafeAreaInsets(*each, 1, 2, 3, 4);
    SDL_free((void*)all);
    check_safe_area(window, 1, 3, WIDTH - 3, HEIGHT - 7);
    check_safe_area(0, 0, 0, 0, 0);
    natiny_window_get_safe_area(window, NULL, NULL, NULL, NULL);
}

#define PHONE_TEST(name) cmocka_unit_test_setup_teardown(name, open_window, close_window)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PHONE_TEST(the_background_gets_one_minimized_frame_and_drawing_resumes_after_it),
        PHONE_TEST(an_app_that_is_ended_in_the_background_leaves_its_loop),
        PHONE_TEST(the_back_button_is_escape),
        PHONE_TEST(the_safe_area_is_the_window_less_its_notches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
