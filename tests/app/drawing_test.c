// 2D drawing from C: wild numbers, NULL, running out of memory, and why batches end.
#include "support/test.h"

#include "base/log.h"
#include "base/memory.h"
#include "natiny.h"
#include "platform/settings.h"
#include "render/batch.h"

#include <float.h>

enum { NUMBER_COUNT = 16 };

static const float tame[NUMBER_COUNT] = {1, 2, 3, 2, 20, 9, 30, 40, 4, 50, 2, 1, 1, 1, 1, 1};

static NatinyWindow window;
static NatinyImage image;
static NatinyTexture texture;

static bool start(int backend)
{
    if (!natiny_backend_init(backend))
        return false;
    window = natiny_window_create("drawing", 32, 32);
    image = natiny_image_create(13, 8);
    texture = natiny_texture_from_image(image);
    return true;
}

static void draw_shapes(const float* n, uint32_t style)
{
    const NatinyVec2 points[] = {{n[0], n[1]}, {n[4], n[3]}, {n[2], n[5]}, {n[6], n[7]}};
    NatinyColor color = {n[11], n[12], n[13], n[14]};
    natiny_render_polyline(points, 4, n[8], style);
    natiny_render_polygon(points, 4);
    natiny_render_polygon_outline(points, 4, n[8]);
    natiny_render_ellipse_outline(n[0], n[1], n[4], n[5], n[2]);
    natiny_render_arc(n[0], n[1], n[4], n[6], n[7], n[2]);
    natiny_render_pie(n[0], n[1], n[4], n[6], n[9]);
    natiny_render_circle_gradient(n[0], n[1], n[4], color, color);
    natiny_render_gradient_begin(color, (NatinyColor){0}, n[9]);
    natiny_render_rounded_rectangle(n[0], n[1], n[4], n[5], n[2], n[3], n[8], n[10]);
    natiny_render_line(n[0], n[1], n[4], n[5], n[2]);
    natiny_render_triangle_outline(n[0], n[1], n[4], n[3], n[2], n[5], n[11]);
    natiny_render_gradient_end();
}

static void draw_everything(const float* n, uint32_t style)
{
    const NatinyVertex2D vertices[3] = {{n[0], n[1], n[2], n[3]}, {n[4], n[5]}, {n[6], .a = n[7]}};
    natiny_texture_upload_part(texture, image, 1, 1, 0, 0, 3, 3);
    natiny_window_bind(window);
    natiny_camera2d_bind(&(NatinyCamera2D){n[0], n[1], .zoom = n[15], .rotation = n[10]});
    natiny_render_shear(n[14], 0);
    natiny_render_mask_begin(true);
    natiny_render_sprite(texture, n[0], n[1], n[6], n[11], n[12]);
    natiny_render_mask_apply();
    natiny_render_set_smooth(true);
    draw_shapes(n, style);
    natiny_render_mask_end();
    natiny_render_region(texture, n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9], n[10],
                         style % 8);
    natiny_render_nine_slice(texture, &(NatinyNineSlice){n[0], n[1], n[2], n[3], .scale = n[13]},
                             n[4], n[5], n[6], n[7]);
    natiny_render_sprites(texture, &(NatinySprites){n, n + 4, n + 8, n + 12, .frame_w = n[2]}, 4);
    natiny_render_triangles(texture, vertices, 3, NULL, 0);
    natiny_render_get_visible_area(NULL, NULL, NULL, NULL);
    natiny_camera2d_unbind();
    natiny_window_unbind();
}

TEST(a_steady_frame_allocates_nothing)
{
    assert_true(start(NATINY_BACKEND_OPENGL));
    size_t calls = 0;
    for (int frame = 0; frame < 8; frame++) {
        calls = frame == 4 ? memory_get_stats().calls : calls;
        natiny_texture_upload(texture, image);
        draw_everything(tame, NATINY_JOIN_ROUND);
    }
    assert_int_equal(memory_get_stats().calls, calls);
    assert_string_equal(natiny_get_error(), "");
    natiny_backend_shutdown();
}

TEST(any_allocation_may_fail)
{
    size_t reported = 0;
    for (size_t successes = 0;; successes++) {
        size_t calls = memory_get_stats().calls;
        natiny_clear_error();
        memory_fail_after(successes);
        if (start(NATINY_BACKEND_NONE))
            draw_everything(tame, NATINY_CAP_ROUND);
        natiny_backend_shutdown();
        memory_fail_after(SIZE_MAX);

        assert_int_equal(memory_get_stats().live_blocks, 0);
        if (memory_get_stats().calls - calls <= successes)
            break;
        reported += natiny_get_error()[0] != '\0';
    }
    assert_in_range(reported, 30, SIZE_MAX);
}

/// The sanitisers are the judges of most of this.
TEST(wild_numbers_leave_the_engine_working)
{
    static const float wild[] = {0,      -1,    1e-42F,  1e-20F, 1e-4F,    1e9F,
                                 -1e19F, 1e37F, FLT_MAX, NAN,    -INFINITY};
    static const uint32_t styles[] = {0, NATINY_JOIN_ROUND | NATINY_CAP_ROUND, NATINY_LINE_CLOSED};
    uint64_t seed = 1;
    assert_true(start(NATINY_BACKEND_NONE));
    for (uint32_t round = 0; round < 4000; round++) {
        float numbers[NUMBER_COUNT];
        for (size_t i = 0; i < NUMBER_COUNT; i++)
            numbers[i] =
                random_below(&seed, 5) ? tame[i] : wild[random_below(&seed, COUNT_OF(wild))];
        draw_everything(numbers, styles[round % COUNT_OF(styles)]);
    }
    natiny_clear_error();
    draw_everything(tame, 0);
    assert_string_equal(natiny_get_error(), "");
    natiny_backend_shutdown();
}

static void check_null_logged(void)
{
    assert_contains(natiny_get_error(), "NULL");
    natiny_clear_error();
}

TEST(null_is_reported)
{
    assert_true(start(NATINY_BACKEND_NONE));
    natiny_window_bind(window);
    natiny_render_polyline(NULL, 3, 1, 0);
    check_null_logged();
    natiny_render_triangles(0, NULL, 3, NULL, 0);
    check_null_logged();
    natiny_render_nine_slice(texture, NULL, 0, 0, 9, 9);
    check_null_logged();
    natiny_render_sprites(texture, &(NatinySprites){tame}, 1);
    check_null_logged();
    natiny_camera2d_screen_to_world(NULL, 0, 0, NULL, NULL);
    check_null_logged();
    natiny_backend_shutdown();
}

static void check_breaks(BatchBreak reason, uint32_t count)
{
    for (uint32_t other = 0; other < BATCH_BREAK_COUNT; other++)
        assert_int_equal(batch_breaks[other], other == reason ? count : 0);
    memset(batch_breaks, 0, sizeof batch_breaks);
}

TEST(each_batch_ends_for_a_reason_and_size_is_none_on_a_gpu)
{
    assert_true(start(NATINY_BACKEND_NONE));
    NatinyTexture textures[17];
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        textures[i] = natiny_texture_from_image(image);
    natiny_window_bind(window);
    memset(batch_breaks, 0, sizeof batch_breaks);

    for (size_t i = 0; i < COUNT_OF(textures); i++)
        natiny_render_texture(textures[i], 0, 0, 500, 500);
    check_breaks(BATCH_BREAK_TEXTURES, 1);
    natiny_render_scissor_begin(0, 0, 9, 9);
    check_breaks(BATCH_BREAK_CLIP, 1);
    for (int i = 0; i < 2 * GPU_BLOCK_QUADS; i++)
        natiny_render_rectangle(0, 0, 1, 1);
    check_breaks(BATCH_BREAK_FULL, 2);
    natiny_texture_destroy(texture);
    check_breaks(BATCH_BREAK_CHANGE, 1);
    natiny_render_cover();
    natiny_window_unbind();
    check_breaks(BATCH_BREAK_TARGET, 1);
    natiny_backend_shutdown();
}

TEST(on_a_software_rasteriser_large_sprites_go_two_textures_to_a_batch)
{
    assert_true(start(NATINY_BACKEND_OPENGL));
    NatinyTexture others[] = {natiny_texture_from_image(image), natiny_texture_from_image(image)};
    natiny_window_bind(window);
    memset(batch_breaks, 0, sizeof batch_breaks);
    natiny_render_texture(texture, 0, 0, 500, 500);
    natiny_render_texture(others[0], 0, 0, 5, 5);
    natiny_render_texture(others[1], 0, 0, 5, 5);
    check_breaks(BATCH_BREAK_LARGE, gpu_get_limits()->software ? 1 : 0);
    natiny_backend_shutdown();
}

int main(void)
{
    settings_override("NATINY_HEADLESS", "1");
    log_set_muted(true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(wild_numbers_leave_the_engine_working),
        cmocka_unit_test(null_is_reported),
        cmocka_unit_test(each_batch_ends_for_a_reason_and_size_is_none_on_a_gpu),
        cmocka_unit_test(on_a_software_rasteriser_large_sprites_go_two_textures_to_a_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
