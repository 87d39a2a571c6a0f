// Gamepads, through SDL's virtual joysticks; and an input method's events, through SDL's queue.
#include "support/scratch.h"

#include "natiny.h"
#include "platform/journal.h"
#include "platform/settings.h"

#include <SDL3/SDL.h>

#include <math.h>

enum { SONY = 0x054C, DUALSHOCK_4 = 0x05C4 };

static Uint16 motors[2];

static bool SDLCALL rumble(void* userdata, Uint16 low, Uint16 high)
{
    (void)userdata;
    motors[0] = low;
    motors[1] = high;
    return true;
}

static SDL_Joystick* plug_in(SDL_VirtualJoystickDesc model)
{
    model.version = sizeof model;
    model.naxes = SDL_GAMEPAD_AXIS_COUNT;
    model.nbuttons = SDL_GAMEPAD_BUTTON_TOUCHPAD + 1;
    SDL_Joystick* joystick = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&model));
    assert_non_null(joystick);
    return joystick;
}

static SDL_Joystick* plug_in_gamepad(const char* name)
{
    return plug_in((SDL_VirtualJoystickDesc){.type = SDL_JOYSTICK_TYPE_GAMEPAD, .name = name});
}

static void unplug(SDL_Joystick* joystick)
{
    assert_true(SDL_DetachVirtualJoystick(SDL_GetJoystickID(joystick)));
    SDL_CloseJoystick(joystick);
}

static void quit(float dt, void* userdata)
{
    (void)dt;
    (void)userdata;
    natiny_backend_quit();
}

static void next_frame(void)
{
    natiny_backend_loop(quit, NULL);
}

static NatinyEvent find_event(int type)
{
    NatinyEvent event;
    for (int i = 0; natiny_event_get_at(i, &event); i++)
        if (event.type == type)
            return event;
    fail_msg("the frame has no event of type %d", type);
    return event;
}

static int start(void** state)
{
    (void)state;
    // The machine's own gamepads stay out of it, and the window's focus does not matter.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000,0x054c/0x05c4");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    return !natiny_backend_init(NATINY_BACKEND_OPENGL) || !SDL_InitSubSystem(SDL_INIT_JOYSTICK);
}

static int stop(void** state)
{
    (void)state;
    natiny_backend_shutdown();
    journal_stop();
    return 0;
}

TEST(one_that_is_there_already_is_seen_by_the_first_call)
{
    plug_in((SDL_VirtualJoystickDesc){.type = SDL_JOYSTICK_TYPE_GAMEPAD,
                                      .vendor_id = SONY,
                                      .product_id = DUALSHOCK_4,
                                      .name = "Early"});
    assert_int_equal(natiny_gamepad_get_count(), 1);
    assert_int_equal(natiny_gamepad_get_type(0), NATINY_GAMEPAD_TYPE_PLAYSTATION);
    assert_string_equal(natiny_action_get_control_name(NATINY_GAMEPAD_BUTTON_SOUTH, 0), "Cross");
    next_frame();
    assert_int_equal(natiny_event_get_count(), 1);
    assert_int_equal(find_event(NATINY_EVENT_GAMEPAD_CONNECTED).gamepad, 0);
}

TEST(numbers_last_until_unplugging_which_releases_everything)
{
    assert_int_equal(natiny_gamepad_get_count(), 0);
    SDL_Joystick* first = plug_in_gamepad("First");
    plug_in_gamepad("Second");
    next_frame();
    SDL_SetJoystickVirtualButton(first, SDL_GAMEPAD_BUTTON_WEST, true);
    SDL_SetJoystickVirtualAxis(first, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    next_frame();
    assert_true(natiny_gamepad_get_button_down(0, NATINY_GAMEPAD_BUTTON_WEST));
    assert_false(natiny_gamepad_get_button_down(1, NATINY_GAMEPAD_BUTTON_WEST));

    unplug(first);
    next_frame();
    assert_int_equal(find_event(NATINY_EVENT_GAMEPAD_DISCONNECTED).gamepad, 0);
    assert_true(natiny_gamepad_get_button_released(0, NATINY_GAMEPAD_BUTTON_WEST));
    assert_true(natiny_gamepad_get_axis(0, NATINY_GAMEPAD_AXIS_LEFT_X) == 0);
    assert_string_equal(natiny_gamepad_get_name(0), "");
    assert_string_equal(natiny_gamepad_get_name(1), "Second");

    for (int i = 0; i < NATINY_GAMEPAD_MAX; i++)
        plug_in_gamepad(i == 0 ? "Third" : "More");
    next_frame();
    assert_string_equal(natiny_gamepad_get_name(0), "Third");
    assert_int_equal(natiny_gamepad_get_count(), NATINY_GAMEPAD_MAX);
}

TEST(each_button_and_axis_is_where_the_standard_layout_has_it)
{
    natiny_gamepad_set_dead_zone(NATINY_GAMEPAD_ANY, 0.25F, 0);
    SDL_Joystick* joystick = plug_in_gamepad("Pad");
    next_frame();
    for (uint32_t button = 0; button <= SDL_GAMEPAD_BUTTON_TOUCHPAD; button++) {
        SDL_SetJoystickVirtualButton(joystick, (int)button, true);
        next_frame();
        assert_int_equal(natiny_action_get_pressed_control(0),
                         NATINY_GAMEPAD_BUTTON_SOUTH + button);
    }

    SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_LEFTX, 8000);
    SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 16384);
    next_frame();
    const float expected[] = {0, 0, 0, -1, 0, 0.75F}; // A joystick's trigger rests at its minimum.
    for (uint32_t axis = 0; axis < COUNT_OF(expected); axis++)
        assert_true(fabsf(natiny_gamepad_get_axis(0, axis) - expected[axis]) < 1e-3F);
    assert_true(natiny_gamepad_get_button_pressed(0, NATINY_GAMEPAD_BUTTON_RIGHT_STICK_UP));
    assert_true(natiny_gamepad_get_button_pressed(0, NATINY_GAMEPAD_BUTTON_RIGHT_TRIGGER));
}

TEST(a_mapping_moves_a_button)
{
    SDL_Joystick* joystick = plug_in_gamepad("Odd");
    char guid[33];
    SDL_GUIDToString(SDL_GetJoystickGUID(joystick), guid, sizeof guid);
    char text[256];
    SDL_snprintf(text, sizeof text,
                 "# A comment\r\n%s,Odd,a:b7,platform:Linux,\r\n%s,Odd,a:b1,platform:Amiga,\r\n"
                 "03000000aaaa0000bbbb000000000000,New,a:b0,platform:Linux,\r\n",
                 guid, guid);
    assert_int_equal(natiny_gamepad_add_mappings(text), 1);
    SDL_SetJoystickVirtualButton(joystick, 7, true);
    next_frame();
    assert_true(natiny_gamepad_get_button_down(0, NATINY_GAMEPAD_BUTTON_SOUTH));
}

TEST(rumble_drives_the_motors_until_its_time_is_up_or_the_engine_stops)
{
    plug_in((SDL_VirtualJoystickDesc){.type = SDL_JOYSTICK_TYPE_GAMEPAD, .Rumble = rumble});
    plug_in_gamepad("Still");
    assert_false(natiny_gamepad_rumble(1, 1, 1, 1));
    assert_false(natiny_gamepad_rumble(2, 1, 1, 1));
    assert_true(natiny_gamepad_rumble(0, 2, 0.5F, 0.01F));
    assert_int_equal(motors[0], 65535);
    assert_int_equal(motors[1], 32767);
    SDL_Delay(20);
    next_frame();
    assert_int_equal(motors[0] + motors[1], 0);

    assert_true(natiny_gamepad_rumble(NATINY_GAMEPAD_ANY, 1, 1, INFINITY));
    natiny_backend_shutdown();
    assert_int_equal(motors[0] + motors[1], 0);
}

TEST(a_replay_has_the_gamepads_that_the_run_had)
{
    for (int replaying = 0; replaying <= 1; replaying++) {
        settings_override(replaying ? "NATINY_REPLAY" : "NATINY_RECORD", "run");
        assert_int_equal(start(NULL), 0);
        SDL_Joystick* joystick = plug_in_gamepad(replaying ? "Intruder" : "Recorded");
        assert_string_equal(natiny_gamepad_get_name(0), "Recorded");
        SDL_SetJoystickVirtualButton(joystick, replaying, true);
        next_frame();
        assert_true(natiny_gamepad_get_button_pressed(0, NATINY_GAMEPAD_BUTTON_SOUTH));
        assert_false(natiny_gamepad_get_button_down(0, NATINY_GAMEPAD_BUTTON_EAST));
        stop(NULL);
        settings_override(replaying ? "NATINY_REPLAY" : "NATINY_RECORD", "");
    }
}

TEST(an_input_method_gets_the_field_and_gives_its_composition)
{
    natiny_window_create("field", 200, 100);
    SDL_Window** all = SDL_GetWindows(NULL);
    SDL_Window* native = NULL;
    for (SDL_Window** each = all; *each; each++)
        native = strcmp(SDL_GetWindowTitle(*each), "field") == 0 ? *each : native;
    SDL_free((void*)all);

    natiny_input_start_text(10, 20, 30, 40);
    SDL_Rect area;
    SDL_GetTextInputArea(native, &area, NULL);
    assert_true(SDL_RectsEqual(&area, &(SDL_Rect){10, 20, 30, 40}));
    assert_null(SDL_GetHint(SDL_HINT_ENABLE_SCREEN_KEYBOARD)); // SDL shows one where it is needed.

    SDL_PushEvent(
        &(SDL_Event){.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "aにほ", .start = 2}});
    next_frame();
    assert_string_equal(natiny_input_get_composition(), "aにほ");
    assert_int_equal(natiny_input_get_composition_caret(), 4);

    natiny_input_stop_text();
    assert_false(SDL_GetHintBoolean(SDL_HINT_ENABLE_SCREEN_KEYBOARD, true));
    assert_true(SDL_TextInputActive(native));
}

#define STARTED_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void)
{
    settings_override("NATINY_VSYNC", "0");
    const struct CMUnitTest tests[] = {
        STARTED_TEST(one_that_is_there_already_is_seen_by_the_first_call),
        STARTED_TEST(numbers_last_until_unplugging_which_releases_everything),
        STARTED_TEST(each_button_and_axis_is_where_the_standard_layout_has_it),
        STARTED_TEST(a_mapping_moves_a_button),
        STARTED_TEST(rumble_drives_the_motors_until_its_time_is_up_or_the_engine_stops),
        SCRATCH_TEST(a_replay_has_the_gamepads_that_the_run_had),
        STARTED_TEST(an_input_method_gets_the_field_and_gives_its_composition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
