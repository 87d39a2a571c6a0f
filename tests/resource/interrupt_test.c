// Kills a packing or a save, or fills the disk under it, at each step that changes the disk.
#include "resource/support.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>

static struct {
    int steps_left; ///< The step that brings this to 0 is the one interrupted.
    bool kills;
} interruption;

/// The latest steps, the newest last: w for a write, s for a sync, r for a rename, d for a removal.
static char history[8];

static bool may_go_on(char step)
{
    memmove(history, history + 1, sizeof history - 2);
    history[sizeof history - 2] = step;
    if (--interruption.steps_left != 0)
        return true;
    if (interruption.kills)
        raise(SIGKILL);
    errno = ENOSPC;
    return false;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names.
ssize_t __real_write(int file, const void* bytes, size_t size);
ssize_t __wrap_write(int file, const void* bytes, size_t size);
int __real_rename(const char* from, const char* to);
int __wrap_rename(const char* from, const char* to);
int __real_remove(const char* path);
int __wrap_remove(const char* path);
int __wrap_fsync(int file);

/// Writes half at a time, so that an interruption also comes in the middle of a file.
ssize_t __wrap_write(int file, const void* bytes, size_t size)
{
    return may_go_on('w') ? __real_write(file, bytes, size > 16 ? size / 2 : size) : -1;
}

int __wrap_rename(const char* from, const char* to)
{
    return may_go_on('r') ? __real_rename(from, to) : -1;
}

int __wrap_remove(const char* path)
{
    return may_go_on('d') ? __real_remove(path) : -1;
}

int __wrap_fsync(int file)
{
    (void)file;
    return may_go_on('s') ? 0 : -1;
}
// NOLINTEND(bugprone-reserved-identifier)

/// Runs `work` in a process that is killed at `step`, and tells whether it got that far.
static bool kill_at(int step, int (*work)(void))
{
    pid_t child = fork();
    if (child == 0) {
        interruption.steps_left = step;
        interruption.kills = true;
        _exit(!work());
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    return status != 0;
}

/// Runs `work` with `step` failing, and tells whether it got that far.
static bool fail_at(int step, int (*work)(void), bool* succeeded)
{
    log_set_muted(true);
    interruption.steps_left = step;
    *succeeded = work();
    bool reached = interruption.steps_left <= 0;
    interruption.steps_left = 0;
    log_set_muted(false);
    if (!*succeeded)
        assert_contains(log_get_error(), strerror(ENOSPC));
    return reached;
}

static void write_versions(void)
{
    scratch_write("old/a", "old, and the first file");
    scratch_write("old/b", "old too, and so much longer");
    scratch_write("new/a", "new, and first");
    scratch_write("new/b", "new again");
}

static int pack_old(void)
{
    return natiny_resource_pack("old", "out", 16, NULL);
}

static int pack_new(void)
{
    return natiny_resource_pack("new", "out", 16, NULL);
}

/// Checks that the pack is all old or all new.
static bool pack_is_new(void)
{
    assert_true(natiny_resource_mount("out", NULL));
    bool is_new = load_text("a")[0] == 'n';
    assert_string_equal(load_text("a"), scratch_read(is_new ? "new/a" : "old/a"));
    assert_string_equal(load_text("b"), scratch_read(is_new ? "new/b" : "old/b"));
    natiny_resource_shutdown();
    return is_new;
}

static const char old_files[] = "0000.pack 0001.pack 0002.pack 0003.pack index.pack ";

TEST(a_killed_packing_leaves_the_old_pack_or_the_new)
{
    write_versions();
    int outcomes[2] = {0};
    for (int step = 1; pack_old() && kill_at(step, pack_new); step++) {
        outcomes[pack_is_new()]++;
        // What one interruption left must survive another, of the same packing or a different one.
        for (int second = 1 + step % 5; second < 40; second += 5) {
            kill_at(second, step % 2 ? pack_new : pack_old);
            pack_is_new();
        }
        assert_true(pack_old());
        assert_string_equal(list_text("out"), old_files);
    }
    assert_true(outcomes[0] > 5 && outcomes[1] > 3 && pack_is_new());
}

TEST(a_full_disk_leaves_the_old_pack_and_nothing_else)
{
    write_versions();
    bool succeeded = false;
    int kept = 0;
    for (int step = 1; pack_old() && fail_at(step, pack_new, &succeeded); step++) {
        if (pack_is_new()) {
            assert_true(succeeded);
            continue;
        }
        kept++;
        assert_false(succeeded);
        assert_string_equal(list_text("out"), old_files);
    }
    assert_true(kept > 5 && succeeded);
}

static int save_old(void)
{
    return natiny_save_write("slot", "old", 3);
}

static int save_new(void)
{
    return natiny_save_write("slot", "the new one", 11);
}

TEST(a_killed_save_leaves_the_old_one_or_the_new)
{
    keep_saves_here();
    int outcomes[2] = {0};
    for (int step = 1; save_old() && kill_at(step, save_new); step++) {
        bool is_new = strcmp(read_save("slot"), "old") != 0;
        assert_string_equal(read_save("slot"), is_new ? "the new one" : "old");
        assert_string_equal(list_with(natiny_save_list, ""), "slot ");
        outcomes[is_new]++;
    }
    assert_true(outcomes[0] > 2 && outcomes[1] > 0);
}

TEST(a_full_disk_leaves_the_old_save_and_nothing_else)
{
    keep_saves_here();
    bool succeeded = false;
    int step = 1;
    for (; save_old() && fail_at(step, save_new, &succeeded); step++) {
        assert_string_equal(read_save("slot"), succeeded ? "the new one" : "old");
        assert_int_equal(system("test \"$(ls -A Game)\" = slot"), 0);
    }
    assert_true(step > 3);
}

TEST(a_save_is_synced_before_its_rename_and_its_folder_after)
{
    keep_saves_here();
    assert_true(save_old());
    assert_string_equal(history + sizeof history - sizeof "wsrs", "wsrs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RESOURCE_TEST(a_killed_packing_leaves_the_old_pack_or_the_new),
        RESOURCE_TEST(a_full_disk_leaves_the_old_pack_and_nothing_else),
        RESOURCE_TEST(a_killed_save_leaves_the_old_one_or_the_new),
        RESOURCE_TEST(a_full_disk_leaves_the_old_save_and_nothing_else),
        RESOURCE_TEST(a_save_is_synced_before_its_rename_and_its_folder_after),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
