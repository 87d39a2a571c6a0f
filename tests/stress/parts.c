// The parts of the tour. Between them they make every kind of handle.
#include "tour.h"

#include <stdio.h>

/// The places in a visit. An object comes after those that it is made from, and a child after its
/// parent.
// clang-format off
enum { FILE_ONE, FILE_TWO, IMAGE, TEXTURE, FIRST_OWN };
enum { PICTURE = FIRST_OWN, CUBE_MAP, COPY };
enum { FONT = FIRST_OWN, FALLBACK, TEXT };
enum { SHADER = FIRST_OWN, MATERIAL, SURFACE, SECOND_TARGET };
enum { CAMERA = FIRST_OWN, MESH, OTHER_MESH, PRESET, PIVOT, MODEL, FIRST_AFTER_SCENE };
enum { PREFAB = FIRST_AFTER_SCENE, ACTOR, LIGHT };
enum { GROUND = FIRST_AFTER_SCENE, BALL, CRATE, CHARACTER, JOINT, SNAPSHOT, TICKING };
enum { CLIP = FIRST_OWN, STREAMED, LISTENER, SOURCE, MUSIC };
enum { SHEET = FIRST_OWN, GRID, MAP, SPARKS };
enum { TIMER = FIRST_OWN, TWEEN, NEXT_TWEEN, STREAM };
enum { WINDOW = FIRST_OWN };
enum { TOOLS = FIRST_OWN };
// clang-format on

static uint64_t keep(Visit* visit, int place, uint64_t object, void (*destroy)(uint64_t))
{
    visit->destroyers[place] = object ? destroy : NULL;
    return visit->objects[place] = object;
}

static NatinyResource load(Visit* visit, int place, const char* path)
{
    return keep(visit, place, natiny_resource_load(path), natiny_resource_destroy);
}

static void interrupt(void* userdata)
{
    Visit* visit = userdata;
    if (visit->interrupt)
        visit->interrupt(visit);
}

/// It lasts until the next call.
static const char* name_of(const Visit* visit)
{
    static char name[16];
    snprintf(name, sizeof name, "n%06u", visit->serial);
    return name;
}

static NatinyTexture create_texture(Visit* visit)
{
    NatinyImage image = keep(visit, IMAGE, natiny_image_create(4, 4), natiny_image_destroy);
    natiny_image_clear(image, 1, 0.5F, 0, 1);
    natiny_image_fill(image, 0, 0, 2, 2, 0, 0.5F, 1, 1);
    return keep(visit, TEXTURE, natiny_texture_from_image(image), natiny_texture_destroy);
}

// ---- Files

static void hear_name(const char* name, void* visit)
{
    (void)name;
    interrupt(visit);
}

static void hear_load(int success, const uint8_t* data, uint32_t size, void* userdata)
{
    (void)userdata;
    if (success)
        natiny_resource_destroy(natiny_resource_from_data(data, size));
}

static void create_files(Visit* visit)
{
    if (natiny_resource_mount(SAMPLES "/plain.zip", NULL)) {
        load(visit, FILE_ONE, "a.txt");
        natiny_resource_list("données", hear_name, visit);
        natiny_resource_unmount(SAMPLES "/plain.zip");
    }
    natiny_resource_load_async("box.mtl", hear_load, NULL);
}

static void use_files(Visit* visit)
{
    natiny_resource_exists(name_of(visit));
    natiny_resource_save(visit->objects[FILE_ONE], "/dev/null");
}

// ---- Pictures

static void create_pictures(Visit* visit)
{
    create_texture(visit);
    NatinyImage image = visit->objects[IMAGE];
    NatinyResource file = load(visit, FILE_ONE, "maps/back.png");
    keep(visit, PICTURE, natiny_texture_create(file), natiny_texture_destroy);
    keep(visit, CUBE_MAP,
         natiny_texture_create_cube((NatinyImage[]){image, image, image, image, image, image}),
         natiny_texture_destroy);
    keep(visit, COPY, natiny_texture_read_pixels(visit->objects[TEXTURE]), natiny_image_destroy);
    natiny_image_save(image, "/dev/null");
}

static void use_pictures(Visit* visit)
{
    const uint64_t* own = visit->objects;
    natiny_render_texture(own[TEXTURE], 0, 0, 16, 16);
    interrupt(visit);
    natiny_texture_upload_part(own[PICTURE], own[COPY], 1, 1, 0, 0, 2, 2);
    natiny_render_mask_begin(false);
    natiny_render_texture(own[TEXTURE], 16, 0, 30, 30);
    interrupt(visit);
    natiny_render_mask_apply();
    natiny_render_sprite(own[PICTURE], 30, 20, 30, 3, 3);
    natiny_render_polygon((NatinyVec2[]){{20, 2}, {40, 2}, {30, 6}, {40, 12}}, 4);
    interrupt(visit);
    natiny_render_mask_end();
}

// ---- Text, and widgets

static void create_text(Visit* visit)
{
    float size = 9 + (float)(visit->serial % 1000) / 250;
    NatinyResource file = load(visit, FILE_ONE, "font.ttf");
    NatinyFont font = keep(visit, FONT, natiny_font_create(file, size), natiny_font_destroy);
    natiny_font_set_fallback(
        font, keep(visit, FALLBACK, natiny_font_create_builtin(8), natiny_font_destroy));
    natiny_font_set_outline(font, 1, 1, 0, 0, 1);
    NatinyText text = keep(visit, TEXT, natiny_text_create(font), natiny_text_destroy);
    natiny_text_add(text, "a", 0, 1, 0, 1);
    natiny_text_add_icon(text, create_texture(visit), 1, 0, 0, 0, 0);
}

static void use_text(Visit* visit)
{
    natiny_render_text_box(visit->objects[FONT], 0, 0, 12, 30, "a aa", 0);
    interrupt(visit);
    natiny_render_rich_text(visit->objects[TEXT], 30, 20, -1);
}

static void create_widgets(Visit* visit)
{
    natiny_ui_set_skin(NATINY_UI_COLOR_BUTTON, create_texture(visit), 1);
}

static void use_widgets(Visit* visit)
{
    char typed[16] = "a";
    natiny_ui_panel_begin("", 0, 0, 300, 300);
    natiny_ui_button(name_of(visit));
    natiny_ui_scroll_begin("scroll", 100, false);
    if (natiny_ui_tree_begin("tree", true)) {
        natiny_ui_text_field("field", typed, sizeof typed);
        natiny_ui_focus();
        interrupt(visit);
        natiny_ui_tree_end();
    }
    natiny_ui_list("list", (const char*[]){"a", "b"}, 2, 0, 2);
    natiny_ui_scroll_end();
    natiny_ui_panel_end();
}

// ---- Materials and surfaces

static void create_materials(Visit* visit)
{
    char code[256];
    int size = snprintf(code, sizeof code,
                        "attribute vec3 position; uniform mat4 mtx_worldviewproj;\n"
                        "uniform sampler2D map; uniform vec4 %s;\n"
                        "void vertex() { POSITION = mtx_worldviewproj * vec4(position, 1); }\n"
                        "void fragment() { COLOR = texture(map, vec2(0.9)); }\n",
                        name_of(visit));
    NatinyResource file = natiny_resource_from_data((const uint8_t*)code, (uint32_t)size);
    keep(visit, FILE_ONE, file, natiny_resource_destroy);
    NatinyShader shader = keep(visit, SHADER, natiny_shader_load(file), natiny_shader_destroy);
    NatinyMaterial material =
        keep(visit, MATERIAL, natiny_material_create(shader), natiny_material_destroy);
    natiny_material_set_texture(material, "map", create_texture(visit), 0, 0);
    natiny_material_set_constant(material, name_of(visit), 1, 1, 1, 1);
    natiny_material_add_tag(material, name_of(visit));
    for (int place = SURFACE; place <= SECOND_TARGET; place++) {
        NatinySurface surface = natiny_surface_create(8, 8, NATINY_FORMAT_COLOR, true);
        natiny_surface_resize(keep(visit, place, surface, natiny_surface_destroy), 16, 16);
    }
}

static void use_materials(Visit* visit)
{
    const uint64_t* own = visit->objects;
    natiny_surface_bind(own[SURFACE], 0);
    interrupt(visit);
    natiny_surface_bind(own[SECOND_TARGET], 1);
    natiny_render_clear(0, 1, 0, 1);
    natiny_material_bind(own[MATERIAL]);
    natiny_render_circle(8, 8, 6);
    interrupt(visit);
    natiny_render_rectangle(0, 0, 4, 4);
    natiny_material_unbind();
    natiny_surface_unbind();
    natiny_render_surface(own[SURFACE], 0, 0, 32, 32);
    natiny_material_bind(own[MATERIAL]);
    natiny_render_rectangle(40, 0, 9, 9);
    interrupt(visit);
    natiny_material_unbind();
}

// ---- 3D

static void create_scene(Visit* visit)
{
    NatinyCamera camera = keep(visit, CAMERA, natiny_camera_create(), natiny_camera_destroy);
    natiny_entity_set_position(camera, NATINY_SPACE_WORLD, 0, 1, 5);
    NatinyMesh mesh = keep(visit, MESH, natiny_mesh_cube(1, 1, 1, 1), natiny_mesh_destroy);
    NatinyPivot pivot = keep(visit, PIVOT, natiny_pivot_create(), natiny_pivot_destroy);
    NatinyModel model = keep(visit, MODEL, natiny_model_create(), natiny_model_destroy);
    natiny_entity_set_name(pivot, name_of(visit));
    natiny_entity_set_parent(model, pivot);
    natiny_model_set_mesh(model, mesh);
    natiny_model_set_part_texture(model, 0, create_texture(visit));
}

static void create_models(Visit* visit)
{
    create_scene(visit);
    NatinyResource file = load(visit, FILE_ONE, "box.obj");
    keep(visit, OTHER_MESH, natiny_mesh_load(file), natiny_mesh_destroy);
    keep(visit, PRESET, natiny_preset_tinted(0, 0, 1, 1, 1), natiny_material_destroy);
    natiny_model_set_material(visit->objects[MODEL], visit->objects[PRESET]);
}

static void use_models(Visit* visit)
{
    const uint64_t* own = visit->objects;
    natiny_camera_bind(own[CAMERA]);
    natiny_render_tag("model", NATINY_SORT_MATERIAL);
    natiny_render_mesh(own[OTHER_MESH], 1, 0, 0, 0, 0, 0, 1, 1, 1);
    interrupt(visit);
    natiny_render_mesh(own[MESH], -2, 0, 0, 0, 0, 0, 1, 1, 1);
    natiny_render_billboard(own[TEXTURE], 0, 2, 0, 1, 1);
    interrupt(visit);
    natiny_render_grid(4, 2, 0);
    natiny_render_model(own[MODEL]);
    natiny_camera_unbind();
}

static void create_lit(Visit* visit)
{
    create_scene(visit);
    natiny_lighting_set_quality(NATINY_LIGHTING_QUALITY_LOW);
    NatinyResource file = load(visit, FILE_ONE, "rig.glb");
    NatinyPrefab prefab = keep(visit, PREFAB, natiny_prefab_load(file), natiny_prefab_destroy);
    NatinyEntity actor = keep(visit, ACTOR, natiny_prefab_spawn(prefab, 0), natiny_entity_destroy);
    natiny_animation_play(actor, "a", 0, true);
    natiny_animation_play(actor, "b", 0.5F, true);
    keep(visit, LIGHT, natiny_light_create(NATINY_LIGHT_DIRECTIONAL), natiny_light_destroy);
}

static void use_lit(Visit* visit)
{
    natiny_render_scene_begin(visit->objects[CAMERA]);
    interrupt(visit);
    natiny_render_mesh(visit->objects[MESH], 2, 0, 0, 0, 0, 0, 1, 1, 1);
    interrupt(visit);
    natiny_render_scene_end();
}

// ---- Physics

static void tick(float dt, void* visit)
{
    (void)dt;
    interrupt(visit);
}

static void stop_ticking(uint64_t unused)
{
    (void)unused;
    natiny_physics_set_tick_callback(NULL, NULL);
}

static void create_physics(Visit* visit)
{
    create_scene(visit);
    NatinyMesh mesh = visit->objects[MESH];
    NatinyBody ground = keep(visit, GROUND, natiny_physics_mesh(mesh), natiny_physics_destroy);
    natiny_entity_set_position(ground, NATINY_SPACE_WORLD, 0, -0.9F, 0);
    NatinyBody ball = keep(visit, BALL, natiny_physics_sphere(0.5F), natiny_physics_destroy);
    NatinyBody crate = keep(visit, CRATE, natiny_physics_hull(mesh), natiny_physics_destroy);
    natiny_entity_set_position(crate, NATINY_SPACE_WORLD, 0.9F, 0, 0);
    keep(visit, CHARACTER, natiny_character_create(0.3F, 1), natiny_physics_destroy);
    keep(visit, JOINT, natiny_joint_hinge(ball, crate, 0, 0, 0, 0, 0, 1), natiny_joint_destroy);
    keep(visit, SNAPSHOT, natiny_physics_save_snapshot(0), natiny_physics_destroy_snapshot);
    natiny_physics_restore_snapshot(visit->objects[SNAPSHOT]);
    natiny_physics_set_tick_callback(tick, visit);
    keep(visit, TICKING, 1, stop_ticking);
}

static void use_physics(Visit* visit)
{
    natiny_physics_step(1);
    natiny_physics_raycast(0, 5, 0, 0, -1, 0, 9, NULL);
    for (NatinyPhysicsEvent event; natiny_physics_next_event(&event);)
        interrupt(visit);
    natiny_camera_bind(visit->objects[CAMERA]);
    natiny_render_physics();
    natiny_camera_unbind();
}

// ---- Sound

static void create_sound(Visit* visit)
{
    natiny_audio_init();
    NatinyResource file = load(visit, FILE_ONE, "tone.wav");
    keep(visit, CLIP, natiny_clip_load(file), natiny_clip_destroy);
    keep(visit, STREAMED, natiny_clip_load_streamed(file), natiny_clip_destroy);
    keep(visit, LISTENER, natiny_audio_create_listener(), natiny_audio_listener_destroy);
    for (int i = 0; i < 2; i++) {
        NatinyAudioSource source = natiny_audio_create_source(visit->objects[CLIP + i]);
        natiny_audio_source_play(keep(visit, SOURCE + i, source, natiny_audio_source_destroy));
    }
    natiny_audio_play(visit->objects[CLIP], 1, 1, 0);
}

static void use_sound(Visit* visit)
{
    natiny_audio_source_set_pitch(visit->objects[SOURCE], 2);
    interrupt(visit);
    natiny_audio_source_seek(visit->objects[MUSIC], 0.01F);
}

// ---- Sprites

static void create_sprites(Visit* visit)
{
    NatinyTexture texture = create_texture(visit);
    NatinyResource sheet = load(visit, FILE_ONE, "actors.json");
    NatinyResource map = load(visit, FILE_TWO, "maps/zlib.tmj");
    keep(visit, SHEET, natiny_sheet_load(sheet), natiny_sheet_destroy);
    keep(visit, GRID, natiny_sheet_create_grid(texture, 2, 2, 0, 0), natiny_sheet_destroy);
    natiny_sheet_add_animation(visit->objects[GRID], name_of(visit), 0, 3, 0);
    keep(visit, MAP, natiny_tilemap_load(map), natiny_tilemap_destroy);
    NatinyParticleSettings settings = {.limit = 8, .speed = 90, .texture = texture};
    keep(visit, SPARKS, natiny_particles_create_2d(&settings), natiny_particles_destroy);
    natiny_particles_set_seed(visit->objects[SPARKS], 1);
    natiny_particles_burst(visit->objects[SPARKS], 8, 40, 30, 0);
}

static void use_sprites(Visit* visit)
{
    const uint64_t* own = visit->objects;
    natiny_render_tilemap(own[MAP], NULL);
    interrupt(visit);
    natiny_slide_move(&(NatinySlideBox){4, 4, 2, 2}, 0, 90, own[MAP], NULL, 0);
    natiny_render_frame(own[SHEET], 0, 0, 0, 0, 1, 1);
    natiny_render_frame(own[GRID], 1, 30, 0, 0, 4, 4);
    natiny_particles_update(own[SPARKS], 0.05F);
    natiny_render_particles(own[SPARKS]);
}

// ---- Timers, tweens and states

static void ring(uint64_t timer, void* visit)
{
    (void)timer;
    interrupt(visit);
}

static void follow(NatinyTween tween, float value, void* visit)
{
    (void)value;
    ring(tween, visit);
}

static void create_schedule(Visit* visit)
{
    keep(visit, TIMER, natiny_timer_every(0.01F, ring, visit), natiny_timer_cancel);
    NatinyTween tween = natiny_tween_call(0, 1, 0.01F, NATINY_EASE_LINEAR, follow, visit);
    NatinyTween next = natiny_tween_to(&visit->tweened, 1, 9, NATINY_EASE_LINEAR);
    natiny_tween_set_done_callback(keep(visit, TWEEN, tween, natiny_tween_cancel), ring, visit);
    natiny_tween_set_next(tween, keep(visit, NEXT_TWEEN, next, natiny_tween_cancel));
    keep(visit, STREAM, natiny_random_create(visit->serial), natiny_random_destroy);
}

static void use_schedule(Visit* visit)
{
    natiny_random_get_state(visit->objects[STREAM]);
}

static void preload(void* userdata)
{
    (void)userdata;
    static uint64_t loaded[3];
    natiny_state_load_texture(&loaded[0], "maps/back.png");
    natiny_state_load_clip(&loaded[1], "tone.wav");
    natiny_state_load_resource(&loaded[2], "box.mtl");
}

static void leave(void* userdata)
{
    (void)userdata;
    natiny_state_pop();
}

static void create_state(Visit* visit)
{
    NatinyState state = {.name = name_of(visit), .preload = preload, .init = leave};
    natiny_state_push(&state, NATINY_STATE_DRAW_BELOW);
}

// ---- Windows and input

static void create_window(Visit* visit)
{
    create_texture(visit);
    NatinyWindow window = natiny_window_create(name_of(visit), 16 + visit->serial % 16, 16);
    natiny_window_set_icon(keep(visit, WINDOW, window, natiny_window_destroy),
                           visit->objects[IMAGE]);
    natiny_window_set_resolution(window, 8, 8, NATINY_FIT_INTEGER);
    natiny_input_set_cursor_image(visit->objects[IMAGE], 0, 0);
    natiny_input_set_clipboard(name_of(visit));
    natiny_action_rebind("jump", NATINY_INPUT_KEY_A + (int)(visit->serial % 26), 0);
    natiny_action_set_bindings(natiny_action_get_bindings());
}

static void use_window(Visit* visit)
{
    natiny_event_push(&(NatinyEvent){.type = NATINY_EVENT_TEXT, .text = name_of(visit)});
    natiny_test_press(NATINY_GAMEPAD_BUTTON_SOUTH, 0);
    natiny_test_release(NATINY_GAMEPAD_BUTTON_SOUTH, 0);
    natiny_window_bind(visit->objects[WINDOW]);
    natiny_render_texture(visit->objects[TEXTURE], 0, 0, 8, 8);
    interrupt(visit);
    natiny_render_circle(4, 4, 2);
    natiny_window_unbind();
}

// ---- The debug tools

static void obey(int count, const char* const* words, void* visit)
{
    natiny_log_debug("%s got %d words", words[-1], count);
    interrupt(visit);
}

static void put_tools_away(uint64_t number)
{
    natiny_console_unregister(name_of(&(Visit){.serial = (unsigned)number - 1}));
    natiny_debug_set_visible(false);
    natiny_reload_set_enabled(false);
}

static void create_tools(Visit* visit)
{
    static const char* const pages[] = {"frame", "objects", "entities", "textures", "console"};
    keep(visit, TOOLS, visit->serial + 1, put_tools_away);
    natiny_console_register(name_of(visit), "", obey, visit);
    natiny_debug_set_visible(true);
    natiny_debug_set_page(pages[visit->serial % COUNT_OF(pages)]);
    natiny_debug_trace_begin();
    natiny_debug_zone_begin("zone");
    natiny_debug_zone_end();
    natiny_debug_trace_end("/dev/null");
    natiny_reload_set_enabled(true);
    natiny_reload_keep("kept", NULL, 8 + visit->serial % 8);
    NatinyResource file = load(visit, FILE_ONE, "maps/back.png");
    keep(visit, TEXTURE, natiny_texture_create(file), natiny_texture_destroy);
}

static void use_tools(Visit* visit)
{
    natiny_console_run(name_of(visit));
}

static void do_nothing(Visit* visit)
{
    (void)visit;
}

const Part tour_parts[] = {
    {"files", create_files, use_files},
    {"pictures", create_pictures, use_pictures},
    {"text", create_text, use_text, .heavy = true},
    {"widgets", create_widgets, use_widgets},
    {"materials", create_materials, use_materials},
    {"models", create_models, use_models, .heavy = true},
    {"lit", create_lit, use_lit, .heavy = true},
    {"physics", create_physics, use_physics, .heavy = true},
    {"sound", create_sound, use_sound, .heavy = true},
    {"sprites", create_sprites, use_sprites, .heavy = true},
    {"schedule", create_schedule, use_schedule},
    {"states", create_state, do_nothing},
    {"windows", create_window, use_window},
    {"tools", create_tools, use_tools},
};
const size_t tour_part_count = COUNT_OF(tour_parts);
