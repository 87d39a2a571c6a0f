// What holds of files and folders on every system, checked with the engine's own calls alone.
#include "platform/disk.h"
#include "platform/draft.h"
#include "support/test.h"

#include <stdio.h>

static Error error;
static Buffer root;

/// Returns a path in the test's folder. The latest few stay valid.
static const char* at(const char* name)
{
    static char paths[4][1024];
    static size_t next;
    char* path = paths[next++ % COUNT_OF(paths)];
    snprintf(path, sizeof paths[0], "%s/%s", root.data, name);
    return path;
}

static int make_folder(void** state)
{
    (void)state;
    if (!disk_resolve(".", &root, &error) || !disk_make_temporary(&root, &error))
        return 1;
    buffer_print(&root, "/données 日本");
    return !file_make_folders(root.data, &error);
}

static int remove_folder(void** state)
{
    (void)state;
    *strrchr(root.data, '/') = '\0';
    disk_remove(root.data);
    bool gone = file_get_kind(root.data) == FILE_MISSING;
    buffer_free(&root);
    return !gone;
}

static void put(const char* name, const char* text)
{
    assert_true(file_make_parent(at(name), &error));
    assert_true(file_write(at(name), text, strlen(text), &error));
}

static void check_text(const char* name, const char* text)
{
    Buffer contents = {0};
    assert_true(file_read(at(name), &contents, &error));
    assert_string_equal(contents.data, text);
    buffer_free(&contents);
}

static DiskStep note_name(const DiskEntry* entry, void* names, Error* unused)
{
    (void)unused;
    buffer_printf(names, "%s%s ", entry->name, entry->kind == FILE_FOLDER ? "/" : "");
    return DISK_CONTINUE;
}

static void check_tree(const char* expected)
{
    Buffer names = {0};
    assert_true(disk_walk(root.data, note_name, &names, &error));
    assert_string_equal(buffer_text(&names), expected);
    buffer_free(&names);
}

TEST(a_replaced_file_keeps_its_name_and_bytes_and_leaves_nothing_else)
{
    put("é/語 🙂.txt", "a longer text");
    put("é/語 🙂.txt", "\r\n\n\x1a.");
    put("Z", "");
    check_text("é/語 🙂.txt", "\r\n\n\x1a.");
    check_text("Z", "");
    check_tree("Z é/ é/語 🙂.txt ");
}

TEST(a_write_that_cannot_work_says_why_and_changes_nothing)
{
    put("folder/file", "old");
    assert_false(file_write(at("missing/save"), "x", 1, &error));
    assert_contains(error.message, "missing/save\": its folder does not exist");
    assert_false(file_write(at("folder"), "x", 1, &error));
    assert_false(file_make_folders(at("folder/file/more"), &error));
    assert_false(file_rename(at("nothing"), at("folder/file"), &error));
    check_text("folder/file", "old");
    check_tree("folder/ folder/file ");
}

TEST(a_file_is_written_and_read_in_pieces)
{
    put("pieces", "what was there before");
    FileWriter* writer = file_create(at("pieces"), &error);
    assert_non_null(writer);
    assert_true(file_append(writer, "one ", 4, &error) && file_append(writer, "two", 3, &error));
    assert_true(file_finish(writer, &error));

    uint64_t size = 0;
    char bytes[4] = "";
    FileReader* reader = file_open(at("pieces"), &size, &error);
    assert_int_equal(size, 7);
    assert_true(file_read_at(reader, 4, bytes, 3, &error));
    assert_string_equal(bytes, "two");
    assert_false(file_read_at(reader, 5, bytes, 3, &error));
    file_close(reader);
}

TEST(the_real_spelling_of_a_name_is_found)
{
    put("Art/hero.png", "");
    Buffer spelling = {0};
    assert_true(file_find_spelling(root.data, "art/Hero.png", &spelling));
    assert_string_equal(spelling.data, "Art/hero.png");
    buffer_free(&spelling);
}

TEST(paths_to_one_place_resolve_alike)
{
    put("a/file", "");
    put("b/file", "");
    assert_true(file_is_same(at("a/file"), at("b/../a/./file")));
    assert_false(file_is_same(at("a/file"), at("b/file")));
    assert_false(file_is_same(at("none"), at("none")));

    static const char* const cases[][2] = {{"b/../a/", "a"}, {"a/./new//part/", "a/new/part"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer resolved = {0};
        assert_true(disk_resolve(at(cases[i][0]), &resolved, &error));
        assert_string_equal(resolved.data, at(cases[i][1]));
        assert_true(disk_contains(root.data, resolved.data));
        buffer_free(&resolved);
    }
    file_unlock_folder(file_lock_folder(root.data));
}

TEST(a_draft_replaces_a_folder_whole_or_not_at_all)
{
    put("out/old", "");
    for (int replace = 0; replace < 2; replace++) {
        Draft draft = {0};
        assert_true(draft_begin(&draft, at("out"), &error));
        assert_true(draft_write(&draft, "deep/new", "x", 1, true, &error));
        assert_int_equal(draft_publish(&draft, replace, &error), replace);
        draft_end(&draft);
        check_tree(replace ? "out/ out/deep/ out/deep/new " : "out/ out/old ");
    }
}

#define FOLDER_TEST(name) cmocka_unit_test_setup_teardown(name, make_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_replaced_file_keeps_its_name_and_bytes_and_leaves_nothing_else),
        FOLDER_TEST(a_write_that_cannot_work_says_why_and_changes_nothing),
        FOLDER_TEST(a_file_is_written_and_read_in_pieces),
        FOLDER_TEST(the_real_spelling_of_a_name_is_found),
        FOLDER_TEST(paths_to_one_place_resolve_alike),
        FOLDER_TEST(a_draft_replaces_a_folder_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
