// What Lua cannot reach of the user interface: its C forms, the tools' layer and the allocator.
#include "base/log.h"
#include "base/memory.h"
#include "kit/ui.h"
#include "natiny.h"
#include "support/test.h"

#include <stdio.h>

static NatinyWindow window;
static char name[8];

static int start(void** state)
{
    (void)state;
    log_set_muted(true);
    natiny_clear_error();
    name[0] = '\0';
    window = natiny_backend_init(NATINY_BACKEND_AUTO) ? natiny_window_create("ui", 400, 800) : 0;
    return !window;
}

static int stop(void** state)
{
    (void)state;
    natiny_backend_shutdown();
    return memory_get_stats().live_blocks != 0;
}

/// Input that was given before a frame is taken in at its end.
static void run_frames(void (*show)(void), int count)
{
    while (count--) {
        natiny_window_bind(window);
        show();
        natiny_window_unbind();
    }
}

static void show_everything(void)
{
    static const char* const items[] = {"one", "two", "three"};
    static int serial = 10000;
    char changing[32];
    snprintf(changing, sizeof changing, "A label too long to fit, %d", serial++);
    natiny_ui_panel_begin("Title##panel", 0, 0, 200, 700);
    natiny_ui_text_field("name", name, sizeof name);
    natiny_ui_focus_by_default();
    natiny_ui_button(changing);
    natiny_ui_slider("slider", 1, 0, 2, 0);
    natiny_ui_number("number", 1, 1);
    natiny_ui_list("list", items, 3, 1, 2);
    natiny_ui_tabs("tabs", items, 3, 1);
    natiny_ui_choice("choice", items, 3, 1);
    if (natiny_ui_tree_begin("tree", true)) {
        natiny_ui_scroll_begin("area", 50, true);
        for (int i = 0; i < 200; i++)
            natiny_ui_checkbox("same", true);
        natiny_ui_scroll_end();
        natiny_ui_tree_end();
    }
    natiny_ui_panel_end();
}

TEST(a_field_stays_within_its_buffer)
{
    run_frames(show_everything, 3);
    natiny_test_type("abcdefé!?");
    run_frames(show_everything, 2);
    assert_string_equal(name, "abcdef!");
    assert_string_equal(natiny_get_error(), "");
}

TEST(a_steady_frame_does_not_allocate)
{
    run_frames(show_everything, 12);
    size_t calls = memory_get_stats().calls;
    run_frames(show_everything, 50);
    assert_int_equal(memory_get_stats().calls, calls);
}

TEST(any_allocation_may_fail)
{
    for (size_t successes = 0, calls = 1; successes < calls; successes += 1 + successes / 16) {
        size_t before = memory_get_stats().calls;
        memory_fail_after(successes);
        run_frames(show_everything, 3);
        memory_fail_after(SIZE_MAX);
        calls = MAX(calls, memory_get_stats().calls - before);

        run_frames(show_everything, 2);
        natiny_test_type("ok");
        run_frames(show_everything, 2);
        assert_string_equal(name, "ok");
        assert_false(stop(state) || start(state));
    }
}

static void check_error(const char* part)
{
    assert_contains(natiny_get_error(), part);
    natiny_clear_error();
}

TEST(null_and_calls_out_of_turn_are_reported)
{
    natiny_ui_panel_begin("unbound", 0, 0, 10, 10);
    check_error("nothing is bound");
    natiny_ui_panel_end();

    natiny_window_bind(window);
    natiny_ui_panel_begin("", 0, 0, 100, 100);
    assert_false(natiny_ui_button(NULL));
    check_error("ui_button: the text is NULL");
    assert_int_equal(natiny_ui_list("", NULL, 3, 2, 1), 2);
    check_error("the items are NULL");
    assert_false(natiny_ui_text_field("", (char[]){'a', 'b'}, 2));
    check_error("no zero byte");
    assert_true(natiny_ui_area(10, NULL, NULL, NULL, NULL));

    natiny_backend_shutdown();
    natiny_ui_panel_end();
    check_error("init");
    assert_false(natiny_ui_get_wants_keyboard() || natiny_ui_get_wants_pointer() ||
                 natiny_ui_get_back_pressed() || natiny_ui_get_focused());
}

static char command[16];

static void show_both_layers(void)
{
    show_everything();
    ui_set_layer(UI_LAYER_TOOLS);
    natiny_ui_set_size(NATINY_UI_SIZE_GAP, 1);
    natiny_ui_panel_begin("Title##panel", 0, 0, 200, 200);
    natiny_ui_text_field("name", command, sizeof command);
    natiny_ui_focus();
    natiny_ui_button("never reached");
    natiny_ui_panel_end();
    ui_set_layer(UI_LAYER_GAME);
}

TEST(the_tools_layer_has_its_own_input_focus_and_theme)
{
    run_frames(show_both_layers, 3);
    natiny_test_type("game");
    ui_feed(&(Event){.type = EVENT_KEY, .code = NATINY_INPUT_KEY_TAB, .down = true});
    run_frames(show_both_layers, 2);
    ui_feed(&(Event){.type = EVENT_TEXT, .code = 't'});
    run_frames(show_both_layers, 2);
    assert_string_equal(name, "game");
    assert_string_equal(command, "t");
    assert_float_equal(natiny_ui_get_size(NATINY_UI_SIZE_GAP), 8, 0);
}

#define UI_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(a_field_stays_within_its_buffer),
        UI_TEST(a_steady_frame_does_not_allocate),
        UI_TEST(any_allocation_may_fail),
        UI_TEST(null_and_calls_out_of_turn_are_reported),
        UI_TEST(the_tools_layer_has_its_own_input_focus_and_theme),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
