// A request about a window that is gone, such as SDL makes when it loses a race with the window
// manager.
#include "support/test.h"

#include "natiny.h"

#include <SDL3/SDL.h>
#include <X11/Xlib.h>

TEST(a_request_about_a_vanished_window_fails_and_the_game_goes_on)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_OPENGL));
    NatinyWindow window = natiny_window_create("vanished", 32, 32);
    SDL_Window** natives = SDL_GetWindows(NULL);
    Display* display = SDL_GetPointerProperty(SDL_GetWindowProperties(natives[0]),
                                              SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    SDL_free((void*)natives);

    Window root = DefaultRootWindow(display);
    Window frame = XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0);
    XDestroyWindow(display, frame);
    int x, y;
    assert_false(XTranslateCoordinates(display, frame, root, 0, 0, &x, &y, &frame));
    assert_true(natiny_window_get_alive(window));
    natiny_backend_shutdown();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_about_a_vanished_window_fails_and_the_game_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
