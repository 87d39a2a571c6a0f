// Steer the comet into the stars, with the arrow keys, WASD, the mouse or a finger.
#include "natiny.h"

#include <math.h>
#include <stdio.h>

enum { TAIL_LENGTH = 40, DUST_COUNT = 120 };

static const char title[] = "@TITLE@";
static const float thrust = 1800; // Drawing units a second, each second.
static const float drag = 3;      // How fast the comet slows, a second.
static const float radius = 18;   // Drawing units.

typedef struct {
    float x, y;
} Point;

typedef struct {
    NatinyWindow window;
    NatinyFont large, small;
    Point size;
    Point comet, velocity;
    Point tail[TAIL_LENGTH];
    Point star; // As parts of the window, which can change size.
    int score;
} Game;

/// Returns a number from 0 to 1 that looks random, and is the same for the same seed.
static float scatter(int seed)
{
    return fabsf(fmodf(sinf((float)seed * 12.9898F) * 43758.5F, 1));
}

static float held(uint32_t key, uint32_t other_key)
{
    return natiny_input_get_key_down(key) || natiny_input_get_key_down(other_key) ? 1.0F : 0.0F;
}

/// Returns where the player wants to go.
static Point steering(Point comet)
{
    if (natiny_input_get_mouse_button_down(NATINY_INPUT_MOUSE_BUTTON_LEFT))
        return (Point){(float)natiny_input_get_mouse_x() - comet.x,
                       (float)natiny_input_get_mouse_y() - comet.y};
    float left = held(NATINY_INPUT_KEY_LEFT, NATINY_INPUT_KEY_A);
    float right = held(NATINY_INPUT_KEY_RIGHT, NATINY_INPUT_KEY_D);
    float up = held(NATINY_INPUT_KEY_UP, NATINY_INPUT_KEY_W);
    float down = held(NATINY_INPUT_KEY_DOWN, NATINY_INPUT_KEY_S);
    return (Point){right - left, down - up};
}

static float wrap(float value, float limit)
{
    return value - floorf(value / limit) * limit;
}

static void update(Game* game, float dt)
{
    Point wish = steering(game->comet);
    float push = thrust * dt / fmaxf(hypotf(wish.x, wish.y), 1);
    float slowing = expf(-drag * dt);
    game->velocity.x = (game->velocity.x + wish.x * push) * slowing;
    game->velocity.y = (game->velocity.y + wish.y * push) * slowing;
    game->comet.x = wrap(game->comet.x + game->velocity.x * dt, game->size.x);
    game->comet.y = wrap(game->comet.y + game->velocity.y * dt, game->size.y);

    for (int i = TAIL_LENGTH - 1; i > 0; i--)
        game->tail[i] = game->tail[i - 1];
    game->tail[0] = game->comet;

    Point star = {game->star.x * game->size.x, game->star.y * game->size.y};
    if (hypotf(game->comet.x - star.x, game->comet.y - star.y) < radius * 2) {
        game->score++;
        game->star.x = 0.1F + scatter(game->score * 2) * 0.8F;
        game->star.y = 0.25F + scatter(game->score * 2 + 1) * 0.6F;
    }
}

static void draw_sky(const Game* game, float time)
{
    natiny_render_clear(0.05F, 0.06F, 0.13F, 1);
    for (int i = 1; i <= DUST_COUNT; i++) {
        natiny_render_set_color(0.7F, 0.8F, 1, 0.4F + sinf(time * 2 + (float)i) * 0.25F);
        natiny_render_circle(scatter(i * 3) * game->size.x, scatter(i * 3 + 1) * game->size.y,
                             0.6F + scatter(i * 3 + 2));
    }

    Point star = {game->star.x * game->size.x, game->star.y * game->size.y};
    natiny_render_set_color(1, 0.8F, 0.3F, 0.025F);
    for (int ring = 1; ring <= 16; ring++)
        natiny_render_circle(star.x, star.y, radius + (float)ring * (2.5F + sinf(time * 3) * 0.4F));
    natiny_render_set_color(1, 0.85F, 0.4F, 1);
    natiny_render_poly(star.x, star.y, 3, radius * 1.2F, time * 40);
    natiny_render_poly(star.x, star.y, 3, radius * 1.2F, time * 40 + 60);
}

static void draw_comet(const Game* game)
{
    for (int i = 0; i < TAIL_LENGTH; i++) {
        float life = 1 - (float)(i + 1) / TAIL_LENGTH;
        natiny_render_set_color(0.55F - life * 0.3F, 0.4F + life * 0.45F, 1, life * 0.3F);
        natiny_render_circle(game->tail[i].x, game->tail[i].y, radius * (0.3F + life * 0.9F));
    }
    natiny_render_set_color(0.9F, 0.98F, 1, 1);
    natiny_render_circle(game->comet.x, game->comet.y, radius * 0.8F);
}

static void draw_labels(const Game* game)
{
    char score[32];
    snprintf(score, sizeof score, "Stars: %d", game->score);
    natiny_render_set_color(1, 1, 1, 1);
    natiny_render_text(game->large, 32, 24, title);
    natiny_render_set_color(1, 0.85F, 0.4F, 1);
    natiny_render_text(game->small, 34, 82, score);
    natiny_render_set_color(0.55F, 0.62F, 0.8F, 1);
    natiny_render_text(game->small, 34, game->size.y - 48,
                       "Steer with the arrow keys, or hold the mouse button");
}

static void frame(float dt, void* userdata)
{
    Game* game = userdata;
    if (natiny_input_get_key_pressed(NATINY_INPUT_KEY_ESCAPE))
        natiny_backend_quit();
    game->size.x = (float)natiny_window_get_width(game->window);
    game->size.y = (float)natiny_window_get_height(game->window);
    update(game, dt);

    natiny_window_bind(game->window);
    draw_sky(game, (float)natiny_backend_get_time());
    draw_comet(game);
    draw_labels(game);
    natiny_window_unbind();
}

int main(void)
{
    if (!natiny_backend_init(NATINY_BACKEND_AUTO))
        return 1;

    Game game = {.comet = {192, 378}, .velocity = {800, -240}, .star = {0.72F, 0.45F}};
    for (int i = 0; i < TAIL_LENGTH; i++)
        game.tail[i] = game.comet;
    game.window = natiny_window_create(title, 960, 540);
    if (game.window) {
        natiny_window_set_scale_mode(game.window, NATINY_SCALE_MODE_HIDPI);
        natiny_window_set_samples(game.window, 4);
        game.large = natiny_font_create_builtin(44);
        game.small = natiny_font_create_builtin(20);
        natiny_backend_loop(frame, &game);
    }
    natiny_backend_shutdown();
    return game.window ? 0 : 1;
}
