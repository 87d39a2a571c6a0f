// The smallest game: a window, a loop, and a square that crosses the screen.
//
//     cc -Iinclude examples/hello/main.c build/libnatiny.a -lm -lpthread -ldl
#include "natiny.h"

#include <math.h>

static const float size = 80;   // Drawing units.
static const float speed = 180; // Drawing units a second.

typedef struct {
    NatinyWindow window;
    float travelled;
} Game;

static void frame(float dt, void* userdata)
{
    Game* game = userdata;
    float width = (float)natiny_window_get_width(game->window);
    float height = (float)natiny_window_get_height(game->window);
    game->travelled = fmodf(game->travelled + speed * dt, width + size);
    float ground = height * 0.6F;
    float hop = fabsf(sinf(game->travelled / size)) * size;

    natiny_window_bind(game->window);
    natiny_render_clear(0.07F, 0.09F, 0.13F, 1);
    natiny_render_set_color(0.12F, 0.16F, 0.23F, 1);
    natiny_render_rectangle(0, ground, width, height - ground);
    natiny_render_set_color(0.66F, 0.76F, 0.22F, 1);
    natiny_render_rounded_rectangle(game->travelled - size, ground - size - hop, size, size, 12, 12,
                                    12, 12);
    natiny_window_unbind();
}

int main(void)
{
    if (!natiny_backend_init(NATINY_BACKEND_AUTO))
        return 1;

    Game game = {natiny_window_create("Hello, Natiny", 800, 600), size * 2};
    if (game.window) {
        natiny_window_set_scale_mode(game.window, NATINY_SCALE_MODE_HIDPI);
        natiny_backend_loop(frame, &game);
    }
    natiny_backend_shutdown();
    return game.window ? 0 : 1;
}
