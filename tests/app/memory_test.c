// The engine's memory: none is taken in a steady frame, and none is lost when it runs out.
#include "support/test.h"

#include "base/log.h"
#include "base/memory.h"
#include "platform/settings.h"
#include "scene.h"

static const int real_backends[] = {NATINY_BACKEND_VULKAN, NATINY_BACKEND_OPENGL};

TEST(a_steady_frame_allocates_nothing)
{
    for (size_t i = 0; i < COUNT_OF(real_backends); i++) {
        assert_true(natiny_backend_init(real_backends[i]));
        Scene scene = scene_create();
        scene_run(&scene, 12);
        size_t calls = memory_get_stats().calls;
        scene_run(&scene, 50);
        assert_int_equal(memory_get_stats().calls, calls);
        assert_string_equal(natiny_get_error(), "");

        natiny_backend_shutdown();
        assert_int_equal(memory_get_stats().live_blocks, 0);
    }
}

TEST(objects_that_come_and_go_without_a_frame_do_not_pile_up)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    NatinyImage image = natiny_image_create(1, 1);
    for (int i = 0; i < 20000; i++)
        natiny_texture_destroy(natiny_texture_from_image(image));
    assert_in_range(memory_get_stats().live_blocks, 1, 1100);
    natiny_backend_shutdown();
}

TEST(any_allocation_may_fail)
{
    log_set_muted(true);
    size_t reported = 0;
    for (size_t successes = 0;; successes++) {
        size_t calls = memory_get_stats().calls;
        natiny_clear_error();
        memory_fail_after(successes);
        if (natiny_backend_init(NATINY_BACKEND_NONE)) {
            Scene scene = scene_create();
            scene_run(&scene, 2);
            natiny_window_read_pixels(scene.window);
        }
        natiny_backend_shutdown();
        memory_fail_after(SIZE_MAX);

        if (memory_get_stats().live_blocks)
            fail_msg("failing allocation %zu leaked: %s", successes + 1, natiny_get_error());
        if (memory_get_stats().calls - calls <= successes)
            break;
        reported += natiny_get_error()[0] != '\0';
    }
    assert_string_equal(natiny_get_error(), "");
    assert_in_range(reported, 50, SIZE_MAX);
    log_set_muted(false);
}

int main(void)
{
    settings_override("NATINY_HEADLESS", "1");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(objects_that_come_and_go_without_a_frame_do_not_pile_up),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
