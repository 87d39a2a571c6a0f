// Asynchronous loads: on the worker, inline, and with a fixed dt.
#include "base/hooks.h"
#include "support.h"

#include <pthread.h>

/// What the callbacks have been given so far, each followed by a space; "!" is a failure.
static char record[4096];
static int calls;
static pthread_t main_thread;

static void note(int success, const uint8_t* data, uint32_t size, void* userdata)
{
    assert_true(pthread_equal(pthread_self(), main_thread));
    assert_ptr_equal(userdata, &calls);
    assert_int_equal(data != NULL, success);
    size_t used = strlen(record);
    snprintf(record + used, sizeof record - used, "%.*s ", success ? (int)size : 1,
             success ? (const char*)data : "!");
    calls++;
}

static int enter(void** state)
{
    record[0] = '\0';
    calls = 0;
    return scratch_enter(state);
}

/// Runs frames until there have been `count` callbacks, or for a minute.
static void run_until(int count)
{
    for (int frame = 0; frame < 60000 && calls < count; frame++) {
        hooks_run_before_frame(0);
        usleep(1000);
    }
    assert_int_equal(calls, count);
}

TEST(loads_arrive_in_order_and_only_in_a_frame)
{
    Buffer expected = {0};
    for (int i = 0; i < 200; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        if (i % 7)
            scratch_write(name, name);
        buffer_printf(&expected, "%s ", i % 7 ? name : "!");
        natiny_resource_load_async(name, note, &calls);
    }
    assert_int_equal(calls, 0);
    run_until(200);
    assert_string_equal(record, expected.data);
    assert_contains(log_get_error(), "resource_load_async: \"196\" was not found");
    buffer_free(&expected);
}

TEST(a_load_sees_the_mounts_of_its_call)
{
    scratch_write("data/hero", "base");
    scratch_write("mod/hero", "mod");
    scratch_write("hero", "plain");
    natiny_resource_load_async("hero", note, &calls);
    natiny_resource_mount("data", NULL);
    natiny_resource_load_async("hero", note, &calls);
    natiny_resource_mount("mod", NULL);
    natiny_resource_load_async("hero", note, &calls);
    natiny_resource_unmount("mod");
    natiny_resource_unmount("data");
    assert_int_equal(chdir("data"), 0);
    run_until(3);
    assert_string_equal(record, "plain base mod ");
}

static void load_again(int success, const uint8_t* data, uint32_t size, void* userdata)
{
    note(success, data, size, userdata);
    natiny_resource_mount("mod", NULL);
    natiny_resource_load_async("hero", load_again, userdata);

    NatinyResource kept = natiny_resource_from_data(data, size);
    assert_string_equal(resource_name(resource_get(kept, __func__, 1)), "hero");
}

TEST(a_callback_may_mount_and_load_without_end)
{
    scratch_write("hero", "plain");
    scratch_write("mod/hero", "mod");
    natiny_resource_load_async("hero", load_again, &calls);
    run_until(3);
    assert_string_equal(record, "plain mod mod ");
}

static void shut_down(int success, const uint8_t* data, uint32_t size, void* userdata)
{
    natiny_resource_shutdown();
    note(success, data, size, userdata); // The data outlives the shutdown.
    natiny_resource_load_async("after", note, userdata);
}

TEST(a_callback_may_shut_down)
{
    scratch_write("first", "first");
    scratch_write("after", "after");
    natiny_resource_load_async("first", shut_down, &calls);
    natiny_resource_load_async("first", note, &calls);
    run_until(2);
    assert_string_equal(record, "first after ");
}

TEST(shutdown_cancels_without_a_call)
{
    scratch_write("file", "x");
    for (int count = 1; count < 40; count++) {
        for (int i = 0; i < count; i++)
            natiny_resource_load_async("file", note, &calls);
        hooks_run_shutdown();
        assert_int_equal(memory_get_stats().live_blocks, 0);
    }
    hooks_run_before_frame(0);
    assert_int_equal(calls, 0);
}

TEST(every_load_gets_one_call_whatever_fails)
{
    natiny_resource_load_async("file", NULL, NULL);
    assert_contains(log_get_error(), "the callback is NULL");
    natiny_resource_load_async(NULL, note, &calls);
    assert_string_equal(record, "! ");

    scratch_write("data/file", "x");
    for (size_t successes = 0; !strchr(record, 'x'); successes++) {
        natiny_resource_shutdown();
        natiny_resource_mount("data", NULL);
        memory_fail_after(successes);
        calls = 0;
        natiny_resource_load_async("file", note, &calls);
        run_until(1);
        memory_fail_after(SIZE_MAX);
        if (!strchr(record, 'x'))
            assert_contains(log_get_error(), "out of memory");
    }
}

TEST(all_loads_arrive_in_the_next_frame)
{
    scratch_write("file", "x");
    for (int i = 0; i < 100; i++)
        natiny_resource_load_async("file", note, &calls);
    hooks_run_before_frame(0);
    assert_int_equal(calls, 100);
}

#define ASYNC_TEST(name) cmocka_unit_test_setup_teardown(name, enter, resources_leave)

int main(void)
{
    const struct CMUnitTest always[] = {
        ASYNC_TEST(loads_arrive_in_order_and_only_in_a_frame),
        ASYNC_TEST(a_load_sees_the_mounts_of_its_call),
        ASYNC_TEST(a_callback_may_mount_and_load_without_end),
        ASYNC_TEST(a_callback_may_shut_down),
        ASYNC_TEST(shutdown_cancels_without_a_call),
        ASYNC_TEST(every_load_gets_one_call_whatever_fails),
    };
    const struct CMUnitTest repeatable[] = {ASYNC_TEST(all_loads_arrive_in_the_next_frame)};
    main_thread = pthread_self();
    log_set_muted(true);

    setenv("NATINY_THREADS", "2", 1);
    setenv("NATINY_FIXED_DT", "", 1);
    int failures = cmocka_run_group_tests_name("worker", always, NULL, NULL);
    setenv("NATINY_THREADS", "1", 1);
    failures += cmocka_run_group_tests_name("inline", always, NULL, NULL);
    failures += cmocka_run_group_tests_name("inline", repeatable, NULL, NULL);
    setenv("NATINY_THREADS", "2", 1);
    setenv("NATINY_FIXED_DT", "0.01", 1);
    return failures + cmocka_run_group_tests_name("fixed dt", repeatable, NULL, NULL);
}
