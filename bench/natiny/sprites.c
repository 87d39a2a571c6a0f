// The sprites workload in C. It prints what bench/natiny/main.lua does, and then the processor time
// that this thread spends on a frame inside the callback and outside it. With any argument, it
// draws them through one call.
#include "natiny.h"

#include "../scene.h"

#include <stdio.h>
#include <time.h>

enum { USUAL_COUNT = 100000, MOST = USUAL_COUNT * MOST_SCALE, SIDE = 8 };

static struct {
    NatinyWindow window;
    NatinyTexture texture;
    float x[MOST], y[MOST], vx[MOST], vy[MOST];
    bool in_bulk;
    int count, timed, frame;
    double start, thread_start, recording;
} scene;

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/// The generator of bench/scene.lua.
static float next_random(void)
{
    static uint64_t state = 1;
    state = state * 16807 % 2147483647;
    return (float)state / 2147483647.0F;
}

static void set_up(void)
{
    NatinyImage image = natiny_image_create(SIDE, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            natiny_image_set_pixel(image, x, y, 1, (float)x / SIDE, (float)y / SIDE, 1);
    scene.texture = natiny_texture_from_image(image);

    for (int i = 0; i < scene.count; i++) {
        scene.x[i] = next_random() * WIDTH;
        scene.y[i] = next_random() * HEIGHT;
        scene.vx[i] = next_random() * 4 - 2;
        scene.vy[i] = next_random() * 4 - 2;
    }
}

static void draw(void)
{
    natiny_window_bind(scene.window);
    natiny_render_clear(0, 0, 0, 1);
    for (int i = 0, count = scene.count; i < count; i++) {
        float x = scene.x[i] += scene.vx[i];
        float y = scene.y[i] += scene.vy[i];
        if (x < 0 || x > WIDTH)
            scene.vx[i] = -scene.vx[i];
        if (y < 0 || y > HEIGHT)
            scene.vy[i] = -scene.vy[i];
        if (!scene.in_bulk)
            natiny_render_texture(scene.texture, x, y, SIDE, SIDE);
    }
    if (scene.in_bulk)
        natiny_render_sprites(scene.texture, &(NatinySprites){scene.x, scene.y},
                              (uint32_t)scene.count);
    natiny_window_unbind();
}

static void report(void)
{
    double elapsed = natiny_backend_get_time() - scene.start;
    double submitting = thread_seconds() - scene.thread_start - scene.recording;
    double red = sum_red(natiny_image_get_data(natiny_window_read_pixels(scene.window)));
    printf("%f %f %f %f\n", elapsed * 1000 / scene.timed, red, scene.recording * 1000 / scene.timed,
           submitting * 1000 / scene.timed);
}

static void frame(float dt, void* userdata)
{
    (void)dt;
    (void)userdata;
    if (scene.frame == SKIPPED) {
        scene.start = natiny_backend_get_time();
        scene.thread_start = thread_seconds();
        scene.recording = 0;
    }
    if (scene.frame++ == SKIPPED + scene.timed) {
        report();
        natiny_backend_quit();
        return;
    }
    double before = thread_seconds();
    draw();
    scene.recording += thread_seconds() - before;
}

int main(int argc, char** argv)
{
    (void)argv;
    scene.in_bulk = argc > 1;
    scene.count = USUAL_COUNT * get_scale();
    scene.timed = get_timed_frames();
    if (!natiny_backend_init(NATINY_BACKEND_AUTO))
        return 1;
    scene.window = natiny_window_create("sprites", WIDTH, HEIGHT);
    set_up();
    natiny_backend_loop(frame, NULL);
    natiny_backend_shutdown();
    return 0;
}
