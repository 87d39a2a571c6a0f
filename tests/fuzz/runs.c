// Fuzzes what only a running engine reads: recordings, and the bindings of actions as text.
#include "fuzz/fuzz.h"

#include "base/log.h"
#include "base/memory.h"
#include "natiny.h"
#include "platform/journal.h"
#include "platform/settings.h"

#include <math.h>
#include <stdlib.h>

static NatinyWindow window;
static int frame;

/// Reads to the end of a text, so that a sanitizer sees whether it has one.
static void read_text(const char* text)
{
    assert_true(!text || strlen(text) < 1 << 20);
}

static void observe_input(void)
{
    NatinyEvent event;
    for (int i = 0; natiny_event_get_at(i, &event); i++)
        read_text(event.text);
    for (int i = 0; i < natiny_input_get_char_count(); i++)
        assert_true(natiny_input_get_char_at(i) <= 0x10FFFF);
    for (int i = 0; i < natiny_input_get_dropped_count(); i++)
        read_text(natiny_input_get_dropped_at(i));
    for (int i = 0; i < natiny_input_get_touch_count(); i++)
        natiny_input_get_touch_x_speed(natiny_input_get_touch_at(i));
    for (int pad = 0; pad < 3; pad++) {
        read_text(natiny_gamepad_get_name(pad));
        read_text(natiny_action_get_control_name(NATINY_GAMEPAD_BUTTON_SOUTH, pad));
        assert_true(fabsf(natiny_action_get_value("go", pad)) <= 1);
    }
    natiny_action_get_pressed_control(0);
    natiny_input_get_mouse_x_speed();
    assert_true(isfinite(natiny_input_get_wheel_y()));
    read_text(natiny_input_get_composition());
    read_text(natiny_input_get_key_name(NATINY_INPUT_KEY_A));
    read_text(natiny_input_get_clipboard());
}

static void give_input(void)
{
    natiny_input_set_clipboard("text");
    natiny_window_set_size(window, 8 + (uint32_t)frame, 8);
    for (int type = 1 + frame % 3; type < NATINY_EVENT_RESIZE; type += 3) {
        uint32_t code = type <= NATINY_EVENT_KEY_REPEAT ? NATINY_INPUT_KEY_A : 0;
        if (type == NATINY_EVENT_GAMEPAD_DOWN || type == NATINY_EVENT_GAMEPAD_UP)
            code = NATINY_GAMEPAD_BUTTON_EAST;
        natiny_event_push(&(NatinyEvent){type, .code = code, .x = 3, .value = 0.7F, .text = "é"});
    }
}

static void play_frame(float dt, void* userdata)
{
    (void)userdata;
    assert_true(isfinite(dt) && dt >= 0);
    observe_input();
    natiny_backend_get_time();
    read_text(natiny_system_get_locale());

    float x, y, width, height;
    natiny_window_get_safe_area(window, &x, &y, &width, &height);
    natiny_window_bind(window);
    natiny_render_circle((float)natiny_input_get_mouse_x(), y, width);
    natiny_window_unbind();
    if (!journal_is_replaying())
        give_input();
    frame++;
}

static void play(const char* record, const char* replay)
{
    settings_override("NATINY_RECORD", record);
    settings_override("NATINY_REPLAY", replay);
    frame = 0;
    if (natiny_backend_init(NATINY_BACKEND_NONE)) {
        window = natiny_window_create("run", 8, 8);
        natiny_action_bind("go", NATINY_GAMEPAD_BUTTON_LEFT_STICK_RIGHT, 0);
        natiny_backend_loop(play_frame, NULL);
    }
    natiny_backend_shutdown();
    journal_stop();
    settings_override("NATINY_REPLAY", "");
}

static void start(void)
{
    settings_override("NATINY_HEADLESS", "1");
    settings_override("NATINY_VSYNC", "0");
    settings_override("NATINY_THREADS", "1");
    settings_override("NATINY_FRAMES", "6");
    log_set_muted(true);
}

static void run_recording(const uint8_t* bytes, size_t size)
{
    fuzz_write("run", bytes, size);
    play("", "run");
}

static void make_recordings(void)
{
    Buffer file = {0};
    play("run", "");
    fuzz_load("run", &file);
    fuzz_add_seed(file.data, file.size);
    buffer_free(&file);
    fuzz_add_files("tests/replay/samples/*.recording", NULL);
}

const Fuzzer fuzz_replay = {"replay", run_recording, make_recordings, start};

// ---- Bindings

static void start_engine(void)
{
    start();
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
}

static void run_bindings(const uint8_t* bytes, size_t size)
{
    char* text = strndup((const char*)bytes, size);
    if (natiny_action_set_bindings(text))
        read_text(natiny_action_get_bindings());
    free(text);
}

static void make_bindings(void)
{
    natiny_action_bind("go", NATINY_GAMEPAD_BUTTON_LEFT_STICK_RIGHT, 0);
    natiny_action_bind("go", NATINY_INPUT_KEY_A, 0);
    natiny_action_bind("jump high", NATINY_GAMEPAD_BUTTON_SOUTH, 1);
    char* text = strdup(natiny_action_get_bindings());
    if (text)
        fuzz_add_seed(text, strlen(text));
    free(text);
}

const Fuzzer fuzz_bindings = {
    "bindings",     run_bindings, make_bindings, start_engine, natiny_backend_shutdown,
    .is_text = true};
