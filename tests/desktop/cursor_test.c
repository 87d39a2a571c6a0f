// Cursors, as the X server says that it shows them.
#include "support/test.h"

#include "natiny.h"

#include <X11/extensions/Xfixes.h>

static Display* display;
static NatinyWindow window;

typedef struct {
    int width, hot_x, hot_y;
    uint32_t first_pixel;
    uint64_t sum; ///< Of the pixels, each times its number.
} Shown;

static Shown look(void)
{
    XFixesCursorImage* image = XFixesGetCursorImage(display);
    Shown shown = {image->width, image->xhot, image->yhot, (uint32_t)image->pixels[0]};
    for (int i = 0; i < image->width * image->height; i++)
        shown.sum += (uint64_t)(uint32_t)image->pixels[i] * (uint64_t)(i + 1);
    XFree(image);
    return shown;
}

/// Runs frames until the server has another picture. Only a failing test waits long.
static Shown await_change(Shown before)
{
    double deadline = natiny_backend_get_time() + 30;
    while (look().sum == before.sum) {
        assert_true(natiny_backend_get_time() < deadline);
        natiny_window_bind(window);
        natiny_window_unbind();
    }
    return look();
}

TEST(shapes_a_picture_and_none)
{
    display = XOpenDisplay(NULL);
    assert_true(natiny_backend_init(NATINY_BACKEND_OPENGL));
    window = natiny_window_create("cursor", 100, 100); // In the middle, as the pointer is.

    Shown shown = look();
    NatinyImage image = natiny_image_create(12, 9);
    natiny_image_set_pixel(image, 0, 0, 1, 0, 0, 1);
    assert_true(natiny_input_set_cursor_image(image, 3, 4));
    natiny_image_destroy(image);
    while (shown.first_pixel != 0xFFFF0000)
        shown = await_change(shown);
    assert_true(shown.width == 12 && shown.hot_x == 3 && shown.hot_y == 4);

    static const int shapes[] = {NATINY_INPUT_CURSOR_TEXT, NATINY_INPUT_CURSOR_HAND,
                                 NATINY_INPUT_CURSOR_HIDDEN, NATINY_INPUT_CURSOR_ARROW};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        natiny_input_set_cursor(shapes[i]);
        do
            shown = await_change(shown);
        while ((shown.sum == 0) != (shapes[i] == NATINY_INPUT_CURSOR_HIDDEN));
    }
    natiny_backend_shutdown();
    XCloseDisplay(display);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(shapes_a_picture_and_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
