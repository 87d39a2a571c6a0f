// The cubes workload: 20,000 models, each turned in every frame. It prints the milliseconds a
// frame, the red in the last one, and the draw calls.
#include "natiny.h"

#include "../scene.h"

#include <stdio.h>

static struct {
    NatinyWindow window;
    NatinyCamera camera;
    NatinyModel cubes[CUBES * MOST_SCALE];
    int count, timed, frame;
    double start;
} scene;

static void frame(float dt, void* userdata)
{
    (void)dt;
    (void)userdata;
    if (scene.frame == SKIPPED)
        scene.start = natiny_backend_get_time();
    if (scene.frame++ == SKIPPED + scene.timed) {
        double elapsed = natiny_backend_get_time() - scene.start;
        double red = sum_red(natiny_image_get_data(natiny_window_read_pixels(scene.window)));
        printf("%f %f %u\n", elapsed * 1000 / scene.timed, red,
               natiny_window_get_render_calls(scene.window));
        natiny_backend_quit();
        return;
    }

    for (int i = 0; i < scene.count; i++)
        natiny_entity_set_rotation(scene.cubes[i], NATINY_SPACE_LOCAL, 0,
                                   cube_degrees(i, scene.frame), 0);
    natiny_window_bind(scene.window);
    natiny_render_clear(0, 0, 0, 1);
    natiny_camera_bind(scene.camera);
    natiny_render_tag("model", NATINY_SORT_MATERIAL);
    natiny_window_unbind();
}

int main(void)
{
    if (!natiny_backend_init(NATINY_BACKEND_AUTO))
        return 1;
    scene.count = CUBES * get_scale();
    scene.timed = get_timed_frames();
    scene.window = natiny_window_create("cubes", WIDTH, HEIGHT);
    scene.camera = natiny_camera_create();
    natiny_camera_set_clip(scene.camera, 1, 1000);
    natiny_entity_set_position(scene.camera, NATINY_SPACE_WORLD, 0, 0, CUBE_DISTANCE);

    NatinyMesh cube = natiny_mesh_cube(1, 1, 1, 1);
    for (int i = 0; i < scene.count; i++) {
        int wall = i / CUBES;
        scene.cubes[i] = natiny_model_create();
        natiny_model_set_mesh(scene.cubes[i], cube);
        natiny_entity_set_position(scene.cubes[i], NATINY_SPACE_WORLD, cube_x(i), cube_y(i),
                                   -2 * (float)wall);
    }
    natiny_backend_loop(frame, NULL);
    natiny_backend_shutdown();
    return 0;
}
