// Opens a window, draws one frame and exits. With any argument, it prints the red in that frame.
#include "natiny.h"

#include "../scene.h"

#include <stdio.h>

static NatinyWindow windows[MOST_SCALE];

static void frame(float dt, void* userdata)
{
    (void)dt;
    (void)userdata;
    for (int i = 0; i < get_scale(); i++) {
        natiny_window_bind(windows[i]);
        natiny_render_clear(0, 0, 0, 1);
        natiny_render_rectangle(600, 320, 80, 80);
        natiny_window_unbind();
    }
    natiny_backend_quit();
}

int main(int argc, char** argv)
{
    (void)argv;
    if (!natiny_backend_init(NATINY_BACKEND_AUTO))
        return 1;
    for (int i = 0; i < get_scale(); i++)
        windows[i] = natiny_window_create("hello", WIDTH, HEIGHT);
    natiny_backend_loop(frame, NULL);
    if (argc > 1)
        printf("%f\n", sum_red(natiny_image_get_data(natiny_window_read_pixels(windows[0]))));
    natiny_backend_shutdown();
    return windows[0] ? 0 : 1;
}
