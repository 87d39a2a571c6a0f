// The test scene.
#include "scene.h"

#include <stdio.h>

static const uint8_t source[] =
    "attribute vec3 position; uniform mat4 mtx_worldviewproj;\n"
    "uniform sampler2D tex0; uniform vec4 tint;\n"
    "void vertex() { POSITION = mtx_worldviewproj * vec4(position, 1); }\n"
    "void fragment() { COLOR = texture(tex0, vec2(0.5)) * tint; }\n";

Scene scene_create(void)
{
    NatinyResource code = natiny_resource_from_data(source, sizeof source - 1);
    Scene scene = {0};
    scene.window = natiny_window_create("scene", 64, 64);
    scene.texture = natiny_texture_from_image(natiny_image_create(5, 3));
    scene.font = natiny_font_create_builtin(12);
    scene.surface = natiny_surface_create(8, 8, NATINY_FORMAT_COLOR, true);
    scene.shader = natiny_shader_load(code);
    scene.material = natiny_material_create(scene.shader);
    natiny_material_add_tag(scene.material, "tag");
    natiny_shader_reload(scene.shader, code);
    natiny_surface_resize(scene.surface, 16, 16);
    return scene;
}

static void draw(float dt, void* userdata)
{
    Scene* scene = userdata;
    char label[32];
    snprintf(label, sizeof label, "Left: %d", scene->frames_left % 10);

    natiny_window_bind(scene->window);
    natiny_render_clear(0, 0, 0, 1);
    natiny_surface_bind(scene->surface, 0);
    natiny_material_bind(scene->material);
    natiny_material_set_constant(scene->material, "tint", 1, dt, 1, 1);
    natiny_render_texture(scene->texture, 0, 0, 8, 8);
    natiny_surface_unbind();
    natiny_render_clear_region(1, 1, 5, 5, 1, 0, 0, 1);
    natiny_render_surface(scene->surface, 0, 0, 16, 16);
    natiny_render_circle_outline(30, 30, 9, 2);
    natiny_render_text_box(scene->font, 0, 40, 30, 20, label, NATINY_ALIGN_CENTER);
    natiny_window_unbind();

    if (--scene->frames_left == 0)
        natiny_backend_quit();
}

void scene_run(Scene* scene, int frames)
{
    scene->frames_left = frames;
    natiny_backend_loop(draw, scene);
}
