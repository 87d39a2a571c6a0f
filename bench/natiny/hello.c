// Opens a window, draws one frame and exits.
#include "natiny.h"

static void frame(float dt, void* window)
{
    (void)dt;
    natiny_window_bind(*(NatinyWindow*)window);
    natiny_render_clear(0.1F, 0.1F, 0.2F, 1);
    natiny_render_rectangle(600, 320, 80, 80);
    natiny_window_unbind();
    natiny_backend_quit();
}

int main(void)
{
    if (!natiny_backend_init(NATINY_BACKEND_AUTO))
        return 1;
    NatinyWindow window = natiny_window_create("hello", 1280, 720);
    natiny_backend_loop(frame, &window);
    natiny_backend_shutdown();
    return window ? 0 : 1;
}
