// Recordings that are cut short or damaged, and replays that run out of memory.
#include "support/scratch.h"

#include "base/log.h"
#include "base/memory.h"
#include "natiny.h"
#include "platform/file.h"
#include "platform/journal.h"
#include "platform/settings.h"

enum { FRAMES = 12 };

typedef struct {
    int frames;
    uint64_t hashes[FRAMES]; ///< Of what the game saw in each frame.
    NatinyWindow window;
} Run;

static void play_frame(float dt, void* userdata)
{
    Run* run = userdata;
    char seen[256];
    int length = snprintf(seen, sizeof seen, "%a %d %a", dt, natiny_window_get_width(run->window),
                          natiny_action_get_value("go", 0));
    uint64_t hash = hash_bytes(seen, (size_t)length);
    NatinyEvent event;
    for (int i = 0; natiny_event_get_at(i, &event); i++) {
        length = snprintf(seen, sizeof seen, "%d %a %.99s", event.type, event.x, event.text);
        hash = hash * 31 + hash_bytes(seen, (size_t)length);
    }
    if (run->frames < FRAMES)
        run->hashes[run->frames] = hash;
    run->frames++;

    natiny_window_bind(run->window);
    natiny_render_circle((float)natiny_input_get_mouse_x(), 1, 2);
    natiny_window_unbind();
    natiny_backend_get_time();
    natiny_input_get_key_name(NATINY_INPUT_KEY_A);
    natiny_input_get_clipboard();
    natiny_action_get_control_name(NATINY_GAMEPAD_BUTTON_SOUTH, 0);
}

static bool give_input(int frame, void* userdata)
{
    const Run* run = userdata;
    natiny_input_set_clipboard("text");
    natiny_window_set_size(run->window, 8 + (uint32_t)frame / 4, 8);
    for (int type = 1 + frame % 3; frame >= 0 && type < NATINY_EVENT_RESIZE; type += 3) {
        bool key = type <= NATINY_EVENT_KEY_REPEAT;
        bool button = type == NATINY_EVENT_GAMEPAD_DOWN || type == NATINY_EVENT_GAMEPAD_UP;
        uint32_t code = button ? NATINY_GAMEPAD_BUTTON_EAST : 0;
        natiny_event_push(&(NatinyEvent){type, .code = key ? NATINY_INPUT_KEY_A : code,
                                         .x = (float)frame, .value = 0.7F, .text = "é"});
    }
    return frame < FRAMES;
}

static Run play(bool recording)
{
    settings_override("NATINY_RECORD", recording ? "run" : "");
    settings_override("NATINY_REPLAY", recording ? "" : "run");
    Run run = {0};
    if (natiny_backend_init(NATINY_BACKEND_NONE)) {
        run.window = natiny_window_create("run", 8, 8);
        natiny_action_bind("go", NATINY_GAMEPAD_BUTTON_LEFT_STICK_RIGHT, 0);
        natiny_action_set_bindings(natiny_action_get_bindings());
        natiny_test_run(recording ? give_input : NULL, &run);
        natiny_backend_loop(play_frame, &run);
    }
    natiny_backend_shutdown();
    journal_stop();
    return run;
}

static Run record(Buffer* file)
{
    natiny_clear_error();
    Run run = play(true);
    assert_string_equal(natiny_get_error(), "");
    assert_int_equal(run.frames, FRAMES);
    assert_true(file_read("run", file, &(Error){0}));
    return run;
}

static Run replay(const void* bytes, size_t size)
{
    FILE* file = fopen("run", "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return play(false);
}

TEST(every_start_of_a_recording_replays_a_start_of_the_run)
{
    Buffer file = {0};
    Run whole = record(&file);
    int frames = 0;
    for (size_t size = 0; size <= file.size; size++) {
        Run part = replay(file.data, size);
        assert_in_range(part.frames, frames, frames + 1);
        frames = part.frames;
        assert_memory_equal(part.hashes, whole.hashes, (size_t)frames * sizeof *part.hashes);
    }
    assert_int_equal(frames, FRAMES);

    memset(buffer_extend(&file, 100), 0, 100);
    assert_int_equal(replay(file.data, file.size).frames, FRAMES);
    buffer_free(&file);
}

TEST(a_damaged_recording_ends_and_leaks_nothing)
{
    Buffer file = {0};
    record(&file);
    uint64_t seed = 1;
    uint8_t* damaged = memory_alloc(file.size);
    size_t blocks = memory_get_stats().live_blocks;
    for (int round = 0; round < 1500; round++) {
        memcpy(damaged, file.data, file.size);
        for (uint32_t left = 1 + random_below(&seed, 4); left > 0; left--)
            damaged[random_below(&seed, (uint32_t)file.size)] =
                random_below(&seed, 4) ? (uint8_t)random_next(&seed) : 0xFF;
        assert_in_range(replay(damaged, file.size).frames, 0, FRAMES + 1);
        assert_int_equal(memory_get_stats().live_blocks, blocks);
    }
    memory_free(damaged);
    buffer_free(&file);
}

TEST(any_allocation_may_fail)
{
    for (int replaying = 0; replaying <= 1; replaying++) {
        for (size_t successes = 0;; successes++) {
            size_t calls = memory_get_stats().calls;
            memory_fail_after(successes);
            Run run = play(!replaying);
            memory_fail_after(SIZE_MAX);
            assert_int_equal(memory_get_stats().live_blocks, 0);
            if (memory_get_stats().calls - calls <= successes) {
                assert_int_equal(run.frames, FRAMES);
                break;
            }
        }
    }
}

static bool press_and_count(int frame, void* userdata)
{
    size_t* calls = userdata;
    calls[frame > 10] = memory_get_stats().calls;
    natiny_test_press(NATINY_INPUT_KEY_A, 0);
    natiny_test_type("a");
    natiny_test_release(NATINY_INPUT_KEY_A, 0);
    return frame < 100;
}

static void do_nothing(float dt, void* userdata)
{
    (void)dt;
    (void)userdata;
}

TEST(steady_input_allocates_nothing_while_it_is_recorded)
{
    settings_override("NATINY_RECORD", "run");
    settings_override("NATINY_REPLAY", "");
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    size_t calls[2] = {0, 1};
    natiny_test_run(press_and_count, calls);
    natiny_backend_loop(do_nothing, NULL);
    assert_int_equal(calls[0], calls[1]);
    natiny_backend_shutdown();
    journal_stop();
}

int main(void)
{
    settings_override("NATINY_HEADLESS", "1");
    log_set_muted(true);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_start_of_a_recording_replays_a_start_of_the_run),
        SCRATCH_TEST(a_damaged_recording_ends_and_leaks_nothing),
        SCRATCH_TEST(any_allocation_may_fail),
        SCRATCH_TEST(steady_input_allocates_nothing_while_it_is_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
