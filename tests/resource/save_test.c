// The user's folder of saves, from C.
#include "resource/support.h"

static int write_save(const char* name, const char* text)
{
    return natiny_save_write(name, text, (uint32_t)strlen(text));
}

TEST(nothing_is_saved_until_the_game_has_a_name)
{
    assert_false(write_save("slot", "x"));
    assert_contains(log_get_error(), "call save.set_game first");
    assert_null(natiny_save_get_folder());
}

TEST(the_folder_is_where_xdg_says)
{
    char here[256];
    assert_non_null(getcwd(here, sizeof here));
    setenv("HOME", here, 1);
    const char* const ignored[] = {"", "relative"};
    for (size_t i = 0; i < COUNT_OF(ignored); i++) {
        setenv("XDG_DATA_HOME", ignored[i], 1);
        assert_true(natiny_save_set_game("Jeu d'été"));
        assert_string_equal(natiny_save_get_folder() + strlen(here), "/.local/share/Jeu d'été");
        assert_int_equal(access(".local/share/Jeu d'été", W_OK), 0);
    }
    unsetenv("HOME");
    assert_false(natiny_save_set_game("Game"));
    keep_saves_here();
    natiny_resource_shutdown();
    assert_string_equal(natiny_save_get_folder() + strlen(here), "/Game");
}

TEST(saves_are_written_listed_and_removed)
{
    keep_saves_here();
    assert_string_equal(list_with(natiny_save_list, ""), "");
    assert_true(write_save("slots\\日本", "first") && write_save("slots/日本", "second"));
    assert_true(natiny_save_write("empty", NULL, 0));
    assert_string_equal(read_save("./slots/日本"), "second");
    assert_string_equal(read_save("empty"), "");

    char room[] = "........";
    assert_int_equal(natiny_save_read("missing", room, sizeof room), 0);
    assert_string_equal(log_get_error(), "");
    assert_int_equal(natiny_save_read("slots/日本", room, 3), 6);
    assert_string_equal(room, "sec.....");
    assert_false(natiny_save_exists("Empty"));
    assert_string_equal(list_with(natiny_save_list, ""), "empty slots/ ");
    assert_string_equal(list_with(natiny_save_list, "slots"), "日本 ");
    assert_true(natiny_save_exists("empty"));
    assert_true(natiny_save_remove("empty") && natiny_save_remove("empty"));
    assert_false(natiny_save_exists("empty") || natiny_save_exists("slots"));
}

TEST(a_name_stays_in_the_folder_and_suits_every_system)
{
    keep_saves_here();
    const char* const names[] = {NULL,    "",   ".",   "..",   "../x", "a/../../x", "/x",
                                 "C:\\x", "a?", "a\n", "end.", "end ", "NUL",       "com3.sav"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_false(write_save(names[i], "x") || natiny_save_remove(names[i]));
        assert_false(natiny_save_set_game(names[i]));
    }
    assert_string_equal(list_text(""), "");
    assert_true(write_save("console", "x") && write_save("com", "x") && write_save("a.b", "x"));
}

TEST(no_flipped_bit_or_truncation_is_read)
{
    keep_saves_here();
    assert_true(write_save("slot", "level 3"));
    log_set_muted(true);
    FILE* file = fopen("Game/slot", "r+b");
    uint8_t bytes[64];
    size_t size = fread(bytes, 1, sizeof bytes, file);
    for (size_t bit = 0; bit < 8 * size; bit++) {
        uint8_t flipped = bytes[bit / 8] ^ 1 << bit % 8;
        assert_int_equal(pwrite(fileno(file), &flipped, 1, (off_t)(bit / 8)), 1);
        assert_contains(read_save("slot"), "is damaged");
        assert_int_equal(pwrite(fileno(file), bytes, size, 0), size);
    }
    assert_string_equal(read_save("slot"), "level 3");
    while (size-- > 0) {
        assert_int_equal(ftruncate(fileno(file), (off_t)size), 0);
        assert_contains(read_save("slot"), "is damaged");
    }
    fclose(file);
    log_set_muted(false);
}

TEST(saves_of_the_first_format_still_open)
{
    setenv("XDG_DATA_HOME", TESTS "/resource/samples", 1);
    assert_true(natiny_save_set_game("saves"));
    assert_string_equal(read_save("bytes"), "level 3");
    assert_contains(read_save("table"), "holds a Lua value");
    assert_contains(read_save("newer"), "a newer Natiny");
}

TEST(any_allocation_may_fail)
{
    keep_saves_here();
    bool worked = false;
    for (size_t i = 0; !worked; i++) {
        memory_fail_after(i);
        worked = natiny_save_set_game("Game") && write_save("slot", "x") &&
                 natiny_save_exists("slot") && natiny_save_read("slot", NULL, 0) == 1;
        if (!worked)
            assert_contains(log_get_error(), "out of memory");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RESOURCE_TEST(nothing_is_saved_until_the_game_has_a_name),
        RESOURCE_TEST(the_folder_is_where_xdg_says),
        RESOURCE_TEST(saves_are_written_listed_and_removed),
        RESOURCE_TEST(a_name_stays_in_the_folder_and_suits_every_system),
        RESOURCE_TEST(no_flipped_bit_or_truncation_is_read),
        RESOURCE_TEST(saves_of_the_first_format_still_open),
        RESOURCE_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
