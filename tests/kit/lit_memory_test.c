// The memory of the lit scene and of prefabs: none is taken in a steady frame, and none is lost
// when it runs out.
#include "support/test.h"

#include "base/log.h"
#include "base/memory.h"
#include "natiny.h"
#include "platform/settings.h"

/// A skinned and morphed triangle with a light and two animations.
static NatinyResource make_file(void)
{
    static const float floats[] = {0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0};
    static const char json[] =
        "{'asset':{'version':'2.0'},'buffers':[{'byteLength':60}],"
        "'bufferViews':[{'buffer':0,'byteLength':60}],'accessors':["
        "{'bufferView':0,'byteOffset':12,'count':3,'type':'VEC3','componentType':5126},"
        "{'bufferView':0,'count':3,'type':'VEC4','componentType':5126},"
        "{'bufferView':0,'byteOffset':48,'count':3,'type':'VEC4','componentType':5121},"
        "{'bufferView':0,'count':2,'type':'SCALAR','componentType':5126},"
        "{'bufferView':0,'count':2,'type':'VEC3','componentType':5126}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2},"
        "'targets':[{'POSITION':0}]}]}],'skins':[{'joints':[1]}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
        "'nodes':[{'name':'body','mesh':0,'skin':0},"
        "{'name':'bone','extensions':{'KHR_lights_punctual':{'light':0}}}],'animations':["
        "{'name':'move','samplers':[{'input':3,'output':4}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]},"
        "{'name':'morph','samplers':[{'input':3,'output':3}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}]}   ";
    enum { JSON_SIZE = (sizeof json - 1) / 4 * 4, SIZE = 28 + JSON_SIZE + sizeof floats };

    uint8_t file[SIZE];
    memcpy(file, (uint32_t[]){0x46546C67, 2, SIZE, JSON_SIZE, 0x4E4F534A}, 20);
    for (size_t i = 0; i < JSON_SIZE; i++)
        file[20 + i] = json[i] == '\'' ? '"' : json[i];
    memcpy(file + 20 + JSON_SIZE, (uint32_t[]){sizeof floats, 0x004E4942}, 8);
    memcpy(file + 28 + JSON_SIZE, floats, sizeof floats);
    return natiny_resource_from_data(file, SIZE);
}

static struct {
    NatinyWindow window;
    NatinyCamera camera;
    NatinyEntity root;
    int frames_left;
} game;

/// Carries on past any failure, as a careless game would.
static void create_game(void)
{
    game.window = natiny_window_create("lit", 32, 16);
    game.camera = natiny_camera_create();
    game.root = natiny_prefab_spawn(natiny_prefab_load(make_file()), 0);
    natiny_entity_set_position(game.camera, NATINY_SPACE_WORLD, 0, 0, 4);
    natiny_light_set_shadows(natiny_entity_find(game.root, "bone"), true);
    natiny_lighting_set_quality(NATINY_LIGHTING_QUALITY_LOW);
}

static void draw(float dt, void* userdata)
{
    (void)dt;
    (void)userdata;
    natiny_animation_play(game.root, game.frames_left % 4 < 2 ? "move" : "morph", 0.5F, true);
    natiny_window_bind(game.window);
    for (int half = 0; half < 2; half++) { // Of two sizes.
        natiny_render_viewport_begin(half * 14, 0, 14 + half * 4, 16);
        natiny_render_scene(game.camera);
        natiny_render_viewport_end();
    }
    natiny_window_unbind();
    if (--game.frames_left == 0)
        natiny_backend_quit();
}

static void play(int frames)
{
    game.frames_left = frames;
    natiny_backend_loop(draw, NULL);
}

TEST(a_steady_frame_allocates_nothing)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    create_game();
    play(8);
    size_t calls = memory_get_stats().calls;
    play(40);
    assert_int_equal(memory_get_stats().calls, calls);
    assert_string_equal(natiny_get_error(), "");
    natiny_backend_shutdown();
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

/// Returns the memory blocks in use after scenes of `count` widths.
static size_t draw_widths(int first, int step, int count)
{
    for (int i = 0; i < count; i++) {
        natiny_window_bind(game.window);
        natiny_render_viewport_begin(0, 0, first + i * step, 100);
        natiny_render_scene(game.camera);
        natiny_window_unbind();
    }
    return memory_get_stats().live_blocks;
}

TEST(the_surfaces_of_passing_sizes_are_let_go)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    create_game();
    draw_widths(100, 1, 20); // The pools grow to their full size.
    size_t steady = draw_widths(100, 0, 20);
    size_t changing = draw_widths(101, 1, 50);
    assert_int_equal(draw_widths(151, 1, 100), changing);
    assert_int_equal(draw_widths(300, 0, 20), steady);
    natiny_backend_shutdown();
}

/// Most allocations are the compiler's, whose own tests fail each of them, so a run of those is
/// stepped through in strides.
TEST(any_allocation_may_fail)
{
    log_set_muted(true);
    size_t rounds = 0;
    for (size_t successes = 0;; successes += 1 + successes / 150) {
        assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
        size_t calls = memory_get_stats().calls;
        natiny_clear_error();
        memory_fail_after(successes);
        create_game();
        play(1);
        natiny_backend_shutdown();
        memory_fail_after(SIZE_MAX);

        if (memory_get_stats().live_blocks)
            fail_msg("failing allocation %zu leaked: %s", successes + 1, natiny_get_error());
        if (memory_get_stats().calls - calls <= successes)
            break;
        rounds++;
    }
    assert_string_equal(natiny_get_error(), "");
    assert_in_range(rounds, 100, SIZE_MAX);
    log_set_muted(false);
}

int main(void)
{
    settings_override("NATINY_HEADLESS", "1");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(the_surfaces_of_passing_sizes_are_let_go),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
