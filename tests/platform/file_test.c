// Reading files, and replacing them without ever losing the old one.
#include "base/memory.h"
#include "platform/file.h"
#include "support/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

static Error error;

static int count_entries(const char* path)
{
    DIR* folder = opendir(path);
    assert_non_null(folder);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 2;
}

static struct stat describe(const char* path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

TEST(any_bytes_come_back_as_written)
{
    static const size_t sizes[] = {0, 1, 4095, 4096, 4097, 300000};
    static uint8_t bytes[300000];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (size_t j = 0; j < sizes[i]; j++)
            bytes[j] = (uint8_t)random_next(&seed);
        assert_true(file_write("é 語.bin", bytes, sizes[i], &error));

        Buffer contents = {0};
        buffer_print(&contents, "kept");
        assert_true(file_read("é 語.bin", &contents, &error));
        assert_int_equal(contents.size, 4 + sizes[i]);
        assert_memory_equal(contents.data, "kept", 4);
        assert_memory_equal(contents.data + 4, bytes, sizes[i]);
        assert_int_equal(contents.data[contents.size], 0);
        buffer_free(&contents);
    }
    assert_int_equal(count_entries("."), 1);
}

TEST(kinds_are_told_apart)
{
    scratch_write("folder/file", "x");
    assert_int_equal(symlink("folder", "link"), 0);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_int_equal(file_get_kind("folder/file"), FILE_REGULAR);
    assert_int_equal(file_get_kind("link"), FILE_FOLDER);
    assert_int_equal(file_get_kind("pipe"), FILE_SPECIAL);
    assert_int_equal(file_get_kind("folder/file/more"), FILE_MISSING);
    assert_int_equal(file_get_kind(""), FILE_MISSING);
}

TEST(what_cannot_be_read_is_refused_at_once)
{
    scratch_write("folder/huge", "");
    assert_int_equal(truncate("folder/huge", (off_t)1 << 32), 0);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    static const char* const cases[][2] = {
        {"missing", "cannot read \"missing\": No such file or directory"},
        {"folder", "cannot read \"folder\": it is a folder"},
        {"pipe", "cannot read \"pipe\": it is not a regular file"},
        {"folder/huge", "cannot read \"folder/huge\": it is 4 GiB or larger"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer contents = {0};
        assert_false(file_read(cases[i][0], &contents, &error));
        assert_string_equal(error.message, cases[i][1]);
        assert_null(contents.data);
    }
}

TEST(reading_without_memory_fails)
{
    scratch_write("file", "text");
    Buffer contents = {0};
    memory_fail_after(0);
    assert_false(file_read("file", &contents, &error));
    assert_string_equal(error.message, "cannot read \"file\": out of memory");
}

TEST(a_failed_write_leaves_the_old_file_and_nothing_else)
{
    scratch_write("save", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, before.rlim_max});
    bool written = file_write("save", "more than eight bytes", 21, &error);
    setrlimit(RLIMIT_FSIZE, &before);

    assert_false(written);
    assert_string_equal(error.message, "cannot write \"save\": File too large");
    assert_string_equal(scratch_read("save"), "old");
    assert_int_equal(count_entries("."), 1);
}

TEST(a_place_that_cannot_hold_a_file_is_named)
{
    scratch_write("folder/file", "x");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(file_write("missing/save", "x", 1, &error));
    assert_string_equal(error.message, "cannot write \"missing/save\": its folder does not exist");
    assert_false(file_write("folder", "x", 1, &error));
    assert_contains(error.message, "Is a directory");
    assert_false(file_write("loop", "x", 1, &error));
    assert_contains(error.message, "symbolic links");
    assert_int_equal(count_entries("."), 2);
}

TEST(the_longest_name_can_be_written)
{
    char name[256] = {0};
    memset(name, 'n', 255);
    assert_true(file_write(name, "x", 1, &error));
    assert_string_equal(scratch_read(name), "x");
}

TEST(permissions_are_kept_or_follow_the_umask)
{
    mode_t before = umask(027);
    assert_true(file_write("save", "old", 3, &error));
    assert_int_equal(describe("save").st_mode & 0777, 0640);
    assert_int_equal(chmod("save", 0705), 0);
    assert_true(file_write("save", "new", 3, &error));
    assert_int_equal(describe("save").st_mode & 0777, 0705);
    umask(before);
}

TEST(links_keep_leading_to_the_file)
{
    scratch_write("cloud/other", "");
    assert_int_equal(symlink("save", "cloud/hop"), 0);
    assert_int_equal(symlink("cloud/hop", "link"), 0);
    assert_true(file_write("link", "first", 5, &error)); // The links dangle until now.
    assert_true(file_write("link", "second", 6, &error));
    assert_string_equal(scratch_read("cloud/save"), "second");
    assert_true(S_ISLNK(describe("link").st_mode));
    assert_true(S_ISLNK(describe("cloud/hop").st_mode));
}

TEST(a_pipe_is_written_to_and_not_replaced)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_false(file_write("pipe", "lost", 4, &error));

    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(file_write("pipe", "sent", 4, &error));
    char received[8] = "";
    assert_int_equal(read(reader, received, sizeof received), 4);
    close(reader);
    assert_string_equal(received, "sent");
    assert_true(S_ISFIFO(describe("pipe").st_mode));
}

TEST(a_killed_writer_leaves_one_whole_version)
{
    enum { SIZE = 200000 };
    static char bytes[SIZE];
    assert_true(file_write("save", bytes, SIZE, &error));

    for (unsigned round = 0; round < 8; round++) {
        pid_t writer = fork();
        assert_true(writer >= 0);
        if (writer == 0)
            for (char version = 1;; version ^= 3)
                file_write("save", memset(bytes, version, SIZE), SIZE, &error);
        usleep(1000 + 1700 * round); // Any moment will do; these differ.
        kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);

        Buffer contents = {0};
        assert_true(file_read("save", &contents, &error));
        assert_int_equal(contents.size, SIZE);
        assert_memory_equal(contents.data, contents.data + 1, SIZE - 1);
        buffer_free(&contents);
    }
}

TEST(spelling_comes_from_the_disk)
{
    scratch_write("Sprites/Éclair.png", "");
    Buffer spelling = {0};
    assert_true(file_find_spelling(".", "sprites/éCLAIR.PNG", &spelling));
    assert_string_equal(spelling.data, "Sprites/Éclair.png");
    assert_false(file_find_spelling(".", "sprites/eclair.png", &spelling));
    buffer_free(&spelling);
}

TEST(the_program_and_working_folders_are_found)
{
    Buffer path = {0};
    assert_true(file_get_program_folder(&path, &error));
    buffer_print(&path, "platform_file_test");
    assert_int_equal(file_get_kind(path.data), FILE_REGULAR);

    scratch_write("marker", "here");
    buffer_clear(&path);
    assert_true(file_get_working_folder(&path, &error));
    buffer_print(&path, "marker");
    assert_true(file_is_absolute(path.data));
    assert_string_equal(scratch_read(path.data), "here");
    buffer_free(&path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(any_bytes_come_back_as_written),
        SCRATCH_TEST(kinds_are_told_apart),
        SCRATCH_TEST(what_cannot_be_read_is_refused_at_once),
        SCRATCH_TEST(reading_without_memory_fails),
        SCRATCH_TEST(a_failed_write_leaves_the_old_file_and_nothing_else),
        SCRATCH_TEST(a_place_that_cannot_hold_a_file_is_named),
        SCRATCH_TEST(the_longest_name_can_be_written),
        SCRATCH_TEST(permissions_are_kept_or_follow_the_umask),
        SCRATCH_TEST(links_keep_leading_to_the_file),
        SCRATCH_TEST(a_pipe_is_written_to_and_not_replaced),
        SCRATCH_TEST(a_killed_writer_leaves_one_whole_version),
        SCRATCH_TEST(spelling_comes_from_the_disk),
        SCRATCH_TEST(the_program_and_working_folders_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
