// States and the tools from C: misuse, memory, restarts and crashes.
#include "support/scratch.h"

#include "base/memory.h"
#include "natiny.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

static const char* const pages[] = {"frame", "objects", "entities", "textures", "console"};

static struct {
    NatinyWindow window;
    NatinyMesh mesh;
    NatinyTexture texture;
    NatinyResource note;
    int frames;
    char calls[64];
} game;

static void note(const char* call)
{
    size_t length = strlen(game.calls);
    snprintf(game.calls + length, sizeof game.calls - length, "%s", call);
}

static void start(void)
{
    memset(&game, 0, sizeof game);
    setenv("NATINY_FIXED_DT", "0.01", 1);
    setenv("NATINY_HEADLESS", "1", 1);
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    game.window = natiny_window_create("tools", 640, 480);
    natiny_clear_error();
}

static void stop(void)
{
    natiny_debug_set_enabled(false);
    natiny_backend_shutdown();
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

static void write_files(void)
{
    scratch_write("note.txt", "hello");
    scratch_write("card.obj",
                  "mtllib card.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch_write("card.mtl", "newmtl paint\nmap_Kd dot.png\n");
    NatinyImage image = natiny_image_create(1, 1);
    assert_true(natiny_image_save(image, "dot.png"));
    natiny_image_destroy(image);
}

// ---- States

static void preload_all(void* userdata)
{
    natiny_state_load_mesh(&game.mesh, "card.obj");
    natiny_state_load_texture(&game.texture, "dot.png");
    natiny_state_load_resource(&game.note, userdata);
}

static void init(void* userdata)
{
    (void)userdata;
    note("init ");
}

static void destroy(void* userdata)
{
    (void)userdata;
    note("destroy ");
}

static void switch_to_broken(float dt, void* userdata)
{
    (void)dt, (void)userdata;
    note("tick ");
    if (game.frames++ == 0)
        natiny_state_switch(&(NatinyState){
            .preload = preload_all, .init = init, .destroy = destroy, .userdata = "missing.txt"});
    else
        natiny_backend_shutdown();
}

TEST(after_a_failed_preload_the_old_state_goes_on)
{
    start();
    write_files();
    assert_true(natiny_state_run(
        game.window, &(NatinyState){.init = init, .tick = switch_to_broken, .destroy = destroy}));
    assert_string_equal(game.calls, "init tick tick destroy ");
    assert_contains(natiny_get_error(), "state_load_resource: \"missing.txt\" was not found");
    assert_int_equal(game.mesh | game.texture, 0);
    assert_int_equal(natiny_backend_get_current(), NATINY_BACKEND_AUTO);
    stop();
}

static void quit_while_loading(void* userdata)
{
    for (int i = 0; i < 50; i++)
        preload_all(userdata);
    natiny_backend_quit();
}

TEST(files_that_are_on_their_way_at_the_end_are_freed)
{
    start();
    write_files();
    assert_false(natiny_state_run(
        0, &(NatinyState){.preload = quit_while_loading, .init = init, .userdata = "note.txt"}));
    assert_string_equal(game.calls, "");
    stop();
}

static void tour_the_pages(float dt, void* userdata)
{
    (void)dt, (void)userdata;
    natiny_debug_zone_begin("tour");
    natiny_debug_set_page(pages[game.frames % 5]);
    natiny_debug_zone_end();
    if (++game.frames % 6 == 0)
        natiny_backend_quit();
}

TEST(any_allocation_may_fail)
{
    setenv("NATINY_THREADS", "1", 1);
    natiny_log_set_level(NATINY_LOG_ERROR);
    start();
    write_files();
    stop();
    // The overlay's text takes most of them, and has tests of its own.
    for (size_t successes = 0, calls = 1; successes < calls; successes += 1 + successes / 60) {
        start();
        size_t before = memory_get_stats().calls;
        memory_fail_after(successes);
        natiny_reload_set_enabled(true);
        natiny_reload_keep("score", NULL, 8);
        natiny_debug_set_visible(true);
        natiny_debug_trace_begin();
        natiny_state_run(
            game.window,
            &(NatinyState){.preload = preload_all, .tick = tour_the_pages, .userdata = "note.txt"});
        natiny_debug_trace_end("trace.json");
        memory_fail_after(SIZE_MAX);
        size_t made = memory_get_stats().calls - before;
        calls = MAX(calls, made);
        stop();
    }
    unsetenv("NATINY_THREADS");
}

static void count_allocations(float dt, void* userdata)
{
    (void)dt;
    size_t* calls = userdata;
    if (++game.frames == 300)
        *calls = memory_get_stats().calls;
    if (game.frames == 400) {
        *calls = memory_get_stats().calls - *calls;
        natiny_backend_quit();
    }
}

TEST(a_steady_frame_allocates_nothing_with_states_and_reloading_on)
{
    start();
    write_files();
    natiny_debug_set_enabled(true);
    natiny_reload_set_enabled(true);
    natiny_texture_create(natiny_resource_load("dot.png"));
    size_t calls = 1;
    natiny_state_run(game.window, &(NatinyState){.tick = count_allocations, .userdata = &calls});
    assert_int_equal(calls, 0);
    stop();
}

// ---- The tools

static void expect_error(const char* part)
{
    assert_contains(natiny_get_error(), part);
    natiny_clear_error();
}

static void add(int count, const char* const* words, void* sum)
{
    for (int i = 0; i < count; i++)
        *(long*)sum += strtol(words[i], NULL, 10);
}

TEST(commands_and_the_log_need_no_engine)
{
    long sum = 0;
    assert_true(natiny_console_register("add", NULL, add, &sum));
    assert_true(natiny_console_run("add 1 '2' 30"));
    assert_int_equal(sum, 33);
    assert_false(natiny_console_run("1 + 1"));
    assert_contains(natiny_log_get_line(natiny_log_get_count() - 1), "there is no command \"1\"");
    natiny_log_debug("%d %s", 3, "lives");
    assert_string_equal(natiny_log_get_line(natiny_log_get_count() - 1), "3 lives");
}

TEST(null_and_early_calls_are_reported)
{
    assert_false(natiny_state_run(0, &(NatinyState){0}));
    expect_error("not running");
    natiny_debug_set_wireframe(true);
    expect_error("not running");
    natiny_debug_set_visible(true);
    start();
    assert_false(natiny_state_run(0, NULL));
    expect_error("the state is NULL");
    assert_false(natiny_state_run(0, &(NatinyState){.preload = preload_all}));
    expect_error("the path is NULL");
    natiny_state_load_texture(&game.texture, "dot.png");
    expect_error("no state");
    natiny_debug_set_page(NULL);
    expect_error("is not frame");
    natiny_debug_zone_begin(NULL);
    natiny_debug_zone_end();
    expect_error("the name is NULL");
    assert_false(natiny_debug_trace_end(NULL) || natiny_log_save(NULL) ||
                 natiny_console_run(NULL) || natiny_console_register(NULL, "", add, NULL) ||
                 natiny_console_unregister(NULL) || natiny_reload_keep(NULL, NULL, 1) ||
                 *natiny_console_complete(NULL));
    natiny_reload_watch(NULL, NULL, NULL);
    expect_error("the path is NULL");
    assert_false(natiny_debug_capture());
    expect_error("RenderDoc is not attached");
    stop();
}

static void restart_once(float dt, void* runs)
{
    (void)dt;
    if (++*(int*)runs == 1)
        natiny_reload_restart();
    else
        natiny_backend_quit();
}

TEST(a_restart_destroys_objects_and_keeps_what_was_asked_for)
{
    start();
    NatinyEntity pivot = 0;
    int* runs;
    do {
        assert_false(natiny_entity_get_alive(pivot));
        pivot = natiny_pivot_create();
        assert_true(natiny_window_create("again", 640, 480));
        runs = natiny_reload_keep("runs", NULL, sizeof *runs);
        natiny_backend_loop(restart_once, runs);
    } while (natiny_reload_reset());
    assert_int_equal(*runs, 2);
    stop();
}

TEST(the_pointer_stays_where_it_is_through_a_restart_but_not_a_shutdown)
{
    start();
    int runs = 0;
    assert_true(natiny_test_move_mouse(120, 80));
    natiny_backend_loop(restart_once, &runs);
    assert_true(natiny_reload_reset());
    assert_int_equal(natiny_input_get_mouse_x(), 120);
    assert_int_equal(natiny_input_get_mouse_y(), 80);
    assert_int_equal(natiny_input_get_mouse_x_speed(), 0);
    stop();
    assert_int_equal(natiny_input_get_mouse_x(), 0);
}

// NOLINTNEXTLINE(misc-no-recursion): it is meant to run out of stack.
static int descend(volatile const char* above, size_t depth)
{
    volatile char room[1024] = {*above};
    return depth == SIZE_MAX ? 0 : descend(room, depth + 1) + room[1];
}

TEST(a_stack_overflow_is_reported_in_the_temporary_folder_if_need_be)
{
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        setrlimit(RLIMIT_STACK, &(struct rlimit){4 << 20, 4 << 20});
        signal(SIGSEGV, SIG_DFL);
        setenv("TMPDIR", ".", 1);
        natiny_debug_report_crashes("no such folder");
        _exit(descend("", 0));
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);

    glob_t reports;
    assert_int_equal(glob("natiny-crash-*.txt", 0, NULL, &reports), 0);
    assert_contains(scratch_read(reports.gl_pathv[0]), "Crash: a bad memory access");
    globfree(&reports);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        // First, as cmocka takes the signals back after each test and the engine asks only once.
        SCRATCH_TEST(a_stack_overflow_is_reported_in_the_temporary_folder_if_need_be),
        SCRATCH_TEST(after_a_failed_preload_the_old_state_goes_on),
        SCRATCH_TEST(files_that_are_on_their_way_at_the_end_are_freed),
        SCRATCH_TEST(a_steady_frame_allocates_nothing_with_states_and_reloading_on),
        SCRATCH_TEST(commands_and_the_log_need_no_engine),
        SCRATCH_TEST(null_and_early_calls_are_reported),
        SCRATCH_TEST(a_restart_destroys_objects_and_keeps_what_was_asked_for),
        SCRATCH_TEST(the_pointer_stays_where_it_is_through_a_restart_but_not_a_shutdown),
        SCRATCH_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
