// Which file a path means, to a load and to a save, in a C program and in the player.
#include "base/hooks.h"
#include "resource/path.h"
#include "support.h"

static Error error;

static bool save_text(const char* path, const char* text)
{
    NatinyResource resource = natiny_resource_from_data((const uint8_t*)text, strlen(text));
    bool saved = natiny_resource_save(resource, path);
    natiny_resource_destroy(resource);
    return saved;
}

TEST(the_latest_mount_answers_first)
{
    scratch_write("data/hero", "base");
    scratch_write("data/tree", "base tree");
    scratch_write("mod/hero", "mod");
    scratch_write("hero", "plain");
    assert_string_equal(load_text("hero"), "plain");

    assert_true(natiny_resource_mount("data", NULL));
    assert_true(natiny_resource_mount("mod", "unused"));
    assert_true(natiny_resource_mount("missing", NULL));
    assert_string_equal(load_text("hero"), "mod");
    assert_string_equal(load_text("tree"), "base tree");
    assert_string_equal(load_text("data/hero"), "base");

    assert_true(natiny_resource_mount("./data/", NULL)); // The same folder, so it moves.
    assert_string_equal(load_text("hero"), "base");
    assert_true(natiny_resource_unmount("data"));
    assert_string_equal(load_text("hero"), "mod");
    assert_false(natiny_resource_unmount("data"));
    assert_contains(log_get_error(), "cannot unmount \"data\": it is not mounted");
}

TEST(a_mount_stays_put_when_the_working_directory_moves)
{
    scratch_write("data/deep/hero", "base");
    assert_true(natiny_resource_mount("data", NULL));
    assert_int_equal(chdir("data/deep"), 0);
    assert_string_equal(load_text("deep/hero"), "base");
    assert_true(natiny_resource_unmount("data"));
}

TEST(a_folder_does_not_hide_a_file)
{
    scratch_write("data/level", "file");
    scratch_write("mod/level/part", "");
    natiny_resource_mount("data", NULL);
    natiny_resource_mount("mod", NULL);
    assert_string_equal(load_text("level"), "file");
}

TEST(names_have_many_spellings)
{
    static const char* const names[] = {"a/b", "./a/b", "a\\b", ".\\a\\b", "a//./b", "x/../a/b"};
    scratch_write("my data/sub/a/b", "found");
    natiny_resource_mount("my data\\sub", NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(load_text(names[i]), "found");
}

TEST(a_name_cannot_climb_out_of_a_mount)
{
    static const char* const names[] = {"../beside", "..\\beside", "a/../../beside", "/a/file"};
    scratch_write("mods/one/a/file", "inside");
    scratch_write("mods/beside", "outside");
    natiny_resource_mount("mods/one", NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(load_text(names[i]), "was not found");

    assert_int_equal(chdir("mods/one"), 0);
    assert_string_equal(load_text("../beside"), "outside"); // As a plain file.
}

TEST(a_simplified_path_leads_to_the_same_place)
{
    static const char* const parts[] = {"a", "bc", "...", ".", "", ".."};
    uint64_t seed = 7;
    for (int round = 0; round < 5000; round++) {
        Buffer path = {0};
        buffer_print(&path, ".");
        const char* kept[8];
        int depth = 0;
        int climbs = 0;
        for (uint32_t count = random_below(&seed, 9); count > 0; count--) {
            uint32_t part = random_below(&seed, COUNT_OF(parts));
            buffer_printf(&path, "%c%s", "/\\"[random_below(&seed, 2)], parts[part]);
            if (part < 3)
                kept[depth++] = parts[part];
            else if (part == 5 && depth > 0)
                depth--;
            else if (part == 5)
                climbs++;
        }
        Buffer expected = {0};
        for (int i = 0; i < climbs + depth; i++)
            buffer_printf(&expected, "%s%s", i ? "/" : "", i < climbs ? ".." : kept[i - climbs]);

        Buffer simple = {0};
        path_simplify(&simple, path.data);
        assert_string_equal(simple.data, buffer_text(&expected));
        assert_int_equal(path_is_inside(simple.data), climbs == 0);
        buffer_free(&path);
        buffer_free(&expected);
        buffer_free(&simple);
    }
}

TEST(a_failure_says_where_it_looked_or_how_to_spell)
{
    scratch_write("data/hero.png", "");
    scratch_write("Notes/a.txt", "");
    natiny_resource_mount("data", NULL);
    natiny_resource_mount("mods/hd", NULL);
    assert_string_equal(
        load_text("Hero.png"),
        "resource_load: \"Hero.png\" was not found in data/; there is a \"hero.png\"");
    assert_string_equal(
        load_text("orc.png"),
        "resource_load: \"orc.png\" was not found in mods/hd/, data/ or the working directory");
    assert_contains(load_text("notes/A.txt"), "; there is a \"Notes/a.txt\"");
    assert_contains(load_text("Notes"), "cannot read \"Notes\": it is a folder");
    assert_contains(load_text(""), "the path is empty");
    assert_contains(load_text(NULL), "the path is NULL");
}

TEST(what_is_neither_a_pack_nor_a_zip_does_not_mount)
{
    scratch_write("data/index.pack", "");
    scratch_write("data/hero", "loose");
    assert_false(natiny_resource_mount("data", NULL));
    assert_contains(log_get_error(), "cannot mount \"data\": the index is damaged");
    assert_contains(load_text("hero"), "was not found");
    assert_false(natiny_resource_mount("data/hero", NULL));
    assert_contains(log_get_error(), "not a zip");
    assert_false(natiny_resource_mount(NULL, NULL));
    assert_false(natiny_resource_unmount(NULL));
}

TEST(resources_hold_their_own_bytes_until_shutdown)
{
    uint8_t bytes[] = {1, 0, 2};
    NatinyResource resource = natiny_resource_from_data(bytes, 3);
    bytes[0] = 9;
    assert_int_equal(natiny_resource_get_size(resource), 3);
    assert_memory_equal(natiny_resource_get_data(resource), "\1\0\2", 4);
    assert_non_null(natiny_resource_get_data(natiny_resource_from_data(NULL, 0)));
    assert_false(natiny_resource_from_data(NULL, 1));

    hooks_run_shutdown();
    assert_int_equal(memory_get_stats().live_blocks, 0);
    assert_int_not_equal(natiny_resource_from_data(bytes, 3), resource);
    assert_null(natiny_resource_get_data(resource));
    assert_int_equal(natiny_resource_get_size(resource), 0);
    assert_false(natiny_resource_save(resource, "never"));
    assert_string_equal(scratch_read("never"), "(missing)");
}

TEST(a_program_saves_plain_files)
{
    scratch_write("data/save", "mounted");
    natiny_resource_mount("data", NULL);
    assert_true(save_text("save", "plain"));
    assert_string_equal(scratch_read("save"), "plain");
    assert_string_equal(scratch_read("data/save"), "mounted");
    assert_true(save_text("data\\save", "new"));
    assert_string_equal(load_text("save"), "new");
    assert_false(save_text("", "x"));
    assert_false(save_text(NULL, "x"));
}

TEST(the_game_folder_also_answers_to_data)
{
    scratch_write("game/hero", "hero");
    scratch_write("game/data/level", "level");
    scratch_write("game/extra/hero", "extra");
    scratch_write("mod/hero", "mod");
    assert_true(resource_mount_game("game", &error));
    assert_string_equal(load_text("hero"), "hero");
    assert_string_equal(load_text("data/hero"), "hero");
    assert_string_equal(load_text("data/level"), "level");
    assert_contains(load_text("data/HERO"), "in game/; there is a \"data/hero\"");

    natiny_resource_mount("mod", NULL);
    assert_string_equal(load_text("data/hero"), "mod");
    natiny_resource_mount("data/extra", NULL);
    assert_string_equal(load_text("hero"), "extra");

    natiny_resource_shutdown();
    assert_string_equal(load_text("data/hero"), "hero");
}

TEST(mounting_data_in_the_player_raises_the_game_folder)
{
    scratch_write("game/hero", "hero");
    scratch_write("mod/hero", "mod");
    resource_mount_game("game", &error);
    natiny_resource_mount("mod", NULL);
    natiny_resource_mount("data", NULL);
    assert_string_equal(load_text("hero"), "hero");
    natiny_resource_shutdown();
    assert_string_equal(load_text("hero"), "hero");
}

TEST(the_player_reads_back_what_it_saves)
{
    static const char* const cases[][2] = {
        {"best", "root/best"},
        {"options", "game/options"},
        {"data/slot", "game/slot"},
        {"data/maps/new", "game/maps/new"},
        {"saves\\one", "root/saves/one"},
        {"../above", "above"},
    };
    scratch_write("game/options", "as shipped");
    scratch_write("game/maps/first", "");
    scratch_write("root/saves/other", "");
    assert_true(resource_mount_game("game", &error));
    assert_true(resource_set_plain_root("root", &error));
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char* const* paths = cases[i / 2];
        const char* text = i % 2 ? "second" : "first";
        assert_true(save_text(paths[0], text));
        assert_string_equal(scratch_read(paths[1]), text);
        assert_string_equal(load_text(paths[0]), text);
    }
    assert_true(natiny_resource_unmount("data"));
    assert_true(save_text("options", "unmounted"));
    assert_string_equal(load_text("options"), "unmounted");
}

TEST(a_failed_allocation_never_gives_the_wrong_file)
{
    scratch_write("game/hero", "base");
    scratch_write("mod/hero", "mod");
    for (size_t successes = 0;; successes++) {
        scratch_write("game/save", "old");
        size_t calls = memory_get_stats().calls;
        memory_fail_after(successes);
        if (resource_mount_game("game", &error) && resource_set_plain_root(".", &error) &&
            natiny_resource_mount("mod", NULL)) {
            const char* text = load_text("data/hero");
            if (strcmp(text, "mod") != 0)
                assert_contains(text, "out of memory");
            assert_false(natiny_resource_load("Hero"));
            bool saved = save_text("save", "new");
            assert_string_equal(scratch_read("game/save"), saved ? "new" : "old");
        }
        resource_forget_game();
        assert_int_equal(memory_get_stats().live_blocks, 0);
        if (memory_get_stats().calls - calls <= successes)
            break;
    }
    assert_string_equal(scratch_read("game/save"), "new");
}

int main(void)
{
    log_set_muted(true);
    const struct CMUnitTest tests[] = {
        RESOURCE_TEST(the_latest_mount_answers_first),
        RESOURCE_TEST(a_mount_stays_put_when_the_working_directory_moves),
        RESOURCE_TEST(a_folder_does_not_hide_a_file),
        RESOURCE_TEST(names_have_many_spellings),
        RESOURCE_TEST(a_name_cannot_climb_out_of_a_mount),
        RESOURCE_TEST(a_simplified_path_leads_to_the_same_place),
        RESOURCE_TEST(a_failure_says_where_it_looked_or_how_to_spell),
        RESOURCE_TEST(what_is_neither_a_pack_nor_a_zip_does_not_mount),
        RESOURCE_TEST(resources_hold_their_own_bytes_until_shutdown),
        RESOURCE_TEST(a_program_saves_plain_files),
        RESOURCE_TEST(the_game_folder_also_answers_to_data),
        RESOURCE_TEST(mounting_data_in_the_player_raises_the_game_folder),
        RESOURCE_TEST(the_player_reads_back_what_it_saves),
        RESOURCE_TEST(a_failed_allocation_never_gives_the_wrong_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
