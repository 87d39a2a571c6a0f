// Crates, a puzzle: push each crate onto a light. main.lua is the same game in Lua.
//
//     cc -Iinclude examples/crates/main.c build/libnatiny.a -lm -lpthread -ldl
#include "natiny.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 800, HEIGHT = 600, CELL = 64, COLUMNS = 9, ROWS = 7 };
enum { LEVELS = 4, WAYS = 4, MOST_CRATES = 8, MOST_UNDONE = 4096 };

static const float step = 0.2F; // Seconds.

// # is a wall, - floor, . a light, $ a crate and @ the porter.
static const char* const levels[LEVELS][ROWS] = {
    {
        "  ###### ",
        "###----# ",
        "#-.$-#-##",
        "#-#--$--#",
        "#--.#-$@#",
        "##---.--#",
        " ########",
    },
    {
        " ####### ",
        "##-----##",
        "#-@-$--.#",
        "#--#-#--#",
        "#-.--$--#",
        "##-$--.##",
        " ####### ",
    },
    {
        "#########",
        "#---#---#",
        "#-$-.-$-#",
        "##-.#.-##",
        "#-$-.-$-#",
        "#---@---#",
        "#########",
    },
    {
        "#####    ",
        "#---#####",
        "#-$---$-#",
        "#-#.#.#-#",
        "#---@$.-#",
        "####---##",
        "   ##### ",
    },
};

typedef struct {
    const char* name;
    int x, y, key, pad;
} Way;

static const Way ways[WAYS] = {
    {"left", -1, 0, NATINY_INPUT_KEY_LEFT, NATINY_GAMEPAD_BUTTON_DPAD_LEFT},
    {"right", 1, 0, NATINY_INPUT_KEY_RIGHT, NATINY_GAMEPAD_BUTTON_DPAD_RIGHT},
    {"up", 0, -1, NATINY_INPUT_KEY_UP, NATINY_GAMEPAD_BUTTON_DPAD_UP},
    {"down", 0, 1, NATINY_INPUT_KEY_DOWN, NATINY_GAMEPAD_BUTTON_DPAD_DOWN},
};

/// The porter or a crate: a cell, and a place on the screen that glides after it.
typedef struct {
    int column, row;
    float x, y;
    NatinyTween glide;
} Piece;

typedef struct {
    const Way* way;
    Piece* crate;
} Move;

static struct {
    NatinyWindow window;
    NatinyFont font;
    NatinyParticles sparks;
    NatinyClip chime;
    int level, crate_count, move_count;
    int undoable; ///< How many of the latest moves the ring still holds.
    Piece porter, crates[MOST_CRATES];
    Move moves[MOST_UNDONE];
} game;

static char tile(int column, int row)
{
    return levels[game.level][row][column];
}

static void start(int level)
{
    natiny_tween_cancel_all(); // They point into the pieces.
    game.level = level;
    game.crate_count = game.move_count = game.undoable = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            Piece piece = {column, row, (float)column * CELL, (float)row * CELL, 0};
            if (tile(column, row) == '@')
                game.porter = piece;
            else if (tile(column, row) == '$')
                game.crates[game.crate_count++] = piece;
        }
    }
}

static Piece* crate_at(int column, int row)
{
    for (int i = 0; i < game.crate_count; i++) {
        if (game.crates[i].column == column && game.crates[i].row == row)
            return &game.crates[i];
    }
    return NULL;
}

static int count_lit(void)
{
    int lit = 0;
    for (int i = 0; i < game.crate_count; i++)
        lit += tile(game.crates[i].column, game.crates[i].row) == '.';
    return lit;
}

static void shift(Piece* piece, int x, int y)
{
    piece->column += x;
    piece->row += y;
    natiny_tween_to(&piece->x, (float)piece->column * CELL, step, NATINY_EASE_QUAD_OUT);
    piece->glide = natiny_tween_to(&piece->y, (float)piece->row * CELL, step, NATINY_EASE_QUAD_OUT);
}

static void walk(const Way* way)
{
    int column = game.porter.column + way->x;
    int row = game.porter.row + way->y;
    Piece* crate = crate_at(column, row);
    if (crate) {
        column += way->x;
        row += way->y;
    }
    if (tile(column, row) == '#' || crate_at(column, row))
        return;

    game.moves[game.move_count++ % MOST_UNDONE] = (Move){way, crate};
    game.undoable += game.undoable < MOST_UNDONE;
    shift(&game.porter, way->x, way->y);
    if (!crate)
        return;
    shift(crate, way->x, way->y);
    if (tile(column, row) == '.') {
        float x = ((float)column + 0.5F) * CELL;
        float y = ((float)row + 0.5F) * CELL;
        natiny_particles_burst(game.sparks, 40, x, y, 0);
        natiny_audio_play(game.chime, 0.4F, 0.75F + (float)count_lit() / 4, 0);
    }
}

static void undo(void)
{
    Move move = game.moves[--game.move_count % MOST_UNDONE];
    game.undoable--;
    shift(&game.porter, -move.way->x, -move.way->y);
    if (move.crate)
        shift(move.crate, -move.way->x, -move.way->y);
}

/// A press counts at once, and a held control again whenever the porter has arrived.
static bool wanted(const char* name)
{
    bool arrived = !natiny_tween_get_active(game.porter.glide);
    return natiny_action_get_pressed(name, 0) || (natiny_action_get_down(name, 0) && arrived);
}

static void update(void)
{
    if (natiny_action_get_pressed("again", 0)) {
        start(game.level);
    } else if (count_lit() == game.crate_count) {
        if (natiny_action_get_pressed("next", 0))
            start((game.level + 1) % LEVELS);
    } else if (wanted("undo") && game.undoable > 0) {
        undo();
    } else {
        for (const Way* way = ways; way < ways + WAYS; way++) {
            if (wanted(way->name)) {
                walk(way);
                break;
            }
        }
    }
}

static void block(float x, float y, float w, float h, float radius, const char* name)
{
    NatinyColor color;
    natiny_color_parse(name, &color);
    natiny_render_set_color(color.r, color.g, color.b, color.a);
    natiny_render_rounded_rectangle(x, y, w, h, radius, radius, radius, radius);
}

static void draw_tile(char kind, float x, float y)
{
    if (kind == '#') {
        block(x + 1, y + 4, 62, 59, 8, "#2f4468");
        block(x + 1, y - 4, 62, 54, 8, "#52709f");
    } else if (kind != ' ') {
        block(x + 1, y + 1, 62, 62, 6, "#1d2840");
    }
    if (kind == '.') {
        block(x + 12, y + 12, 40, 40, 20, "#5ee6b830");
        block(x + 23, y + 23, 18, 18, 9, "#5ee6b8");
    }
}

static void draw_crate(const Piece* crate)
{
    bool lit = tile(crate->column, crate->row) == '.';
    block(crate->x + 7, crate->y + 10, 50, 48, 6, lit ? "#27997a" : "#a8652a");
    block(crate->x + 7, crate->y + 4, 50, 46, 6, lit ? "#5ee6b8" : "#f0ad55");
    for (int plank = 0; plank < 3; plank++) {
        float y = crate->y + 11 + (float)plank * 12;
        block(crate->x + 14, y, 36, 8, 2, lit ? "#27997a80" : "#a8652a80");
    }
}

static void draw_porter(const Piece* porter)
{
    const Way* way = game.undoable ? game.moves[(game.move_count - 1) % MOST_UNDONE].way : &ways[3];
    NatinyVec2 look = {(float)way->x, (float)way->y};
    block(porter->x + 10, porter->y + 12, 44, 46, 20, "#b8405e");
    block(porter->x + 10, porter->y + 6, 44, 44, 20, "#ff7a90");
    for (int eye = 0; eye < 2; eye++) {
        float x = porter->x + 18 + (float)eye * 15 + look.x * 4;
        float y = porter->y + 18 + look.y * 4;
        block(x, y, 13, 15, 6, "white");
        block(x + 3 + look.x * 2, y + 4 + look.y * 2, 7, 7, 3, "#1d2840");
    }
}

static void draw_board(void)
{
    natiny_render_push();
    natiny_render_translate((WIDTH - COLUMNS * CELL) / 2.0F, (HEIGHT - ROWS * CELL) / 2.0F);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++)
            draw_tile(tile(column, row), (float)column * CELL, (float)row * CELL);
    }
    for (int i = 0; i < game.crate_count; i++)
        draw_crate(&game.crates[i]);
    draw_porter(&game.porter);
    natiny_render_set_color(0.6F, 1, 0.8F, 1);
    natiny_render_particles(game.sparks);
    natiny_render_pop();
}

static void draw(void)
{
    natiny_render_clear(0.05F, 0.07F, 0.12F, 1);
    natiny_render_set_smooth(true);
    draw_board();

    char title[64];
    (void)snprintf(title, sizeof title, "Level %d of %d   ·   Moves: %d", game.level + 1, LEVELS,
                   game.move_count);
    const char* hint = count_lit() == game.crate_count
                           ? "Solved! Enter goes on."
                           : "Arrows push   ·   Z takes back   ·   R starts again";
    natiny_render_set_color(0.85F, 0.9F, 1, 1);
    natiny_render_text_box(game.font, 0, 24, WIDTH, 0, title, NATINY_ALIGN_CENTER);
    natiny_render_text_box(game.font, 0, HEIGHT - 52, WIDTH, 0, hint, NATINY_ALIGN_CENTER);
}

static void frame(float dt, void* userdata)
{
    (void)userdata;
    update();
    natiny_particles_update(game.sparks, dt);
    natiny_window_bind(game.window);
    draw();
    natiny_window_unbind();
}

static NatinyClip make_chime(void)
{
    enum { LENGTH = 24000 };
    static float samples[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
        float at = (float)i;
        samples[i] = sinf(at * 0.0685F) * fminf(at / 100, 1) * powf(1 - at / LENGTH, 4);
    }
    return natiny_clip_from_samples(samples, LENGTH, 1, 48000);
}

static void bind_controls(const char* name, int key, int pad)
{
    natiny_action_bind(name, key, 0);
    natiny_action_bind(name, pad, 0);
}

int main(void)
{
    if (!natiny_backend_init(NATINY_BACKEND_AUTO))
        return 1;
    natiny_audio_init();
    game.window = natiny_window_create("Crates", WIDTH, HEIGHT);
    natiny_window_set_resolution(game.window, WIDTH, HEIGHT, NATINY_FIT_LETTERBOX);
    game.font = natiny_font_create_builtin(20);
    game.chime = make_chime();
    game.sparks = natiny_particles_create_2d(&(NatinyParticleSettings){
        .life = 0.6F,
        .speed = 220,
        .speed_variation = 120,
        .drag = 4,
        .size = 12,
        .blend = NATINY_BLEND_ADD,
    });

    for (const Way* way = ways; way < ways + WAYS; way++)
        bind_controls(way->name, way->key, way->pad);
    bind_controls("undo", NATINY_INPUT_KEY_Z, NATINY_GAMEPAD_BUTTON_EAST);
    bind_controls("again", NATINY_INPUT_KEY_R, NATINY_GAMEPAD_BUTTON_NORTH);
    bind_controls("next", NATINY_INPUT_KEY_ENTER, NATINY_GAMEPAD_BUTTON_SOUTH);

    start(0);
    natiny_backend_loop(frame, NULL);
    natiny_backend_shutdown();
    return game.window ? 0 : 1;
}
