// Packing folders, and mounting packs and zips.
#include "base/hooks.h"
#include "platform/file.h"
#include "resource/support.h"

#define ZIP TESTS "/pack/samples/plain.zip"

static void write_game(void)
{
    scratch_write("data/hero.png", "hero");
    scratch_write("data/sub/Été.txt", "summer");
    scratch_write("data/sub/deep/empty", "");
    scratch_write("data/sub.txt", "beside");
    mkdir("data/hollow", 0777);
}

static void run(const char* command)
{
    assert_int_equal(system(command), 0);
}

static void check_game(void)
{
    assert_string_equal(load_text("hero.png"), "hero");
    assert_string_equal(load_text(".\\sub\\deep/../Été.txt"), "summer");
    assert_string_equal(load_text("sub/deep/empty"), "");
    assert_contains(load_text("Hero.png"), "there is a \"hero.png\"");
    assert_contains(load_text("SUB/été.txt"), "there is a \"sub/Été.txt\"");
    assert_contains(load_text("../hero.png"), "was not found");
    assert_contains(load_text("index.pack"), "was not found");
    assert_contains(load_text("hollow/"), "was not found");
    assert_true(natiny_resource_exists("sub\\deep\\empty"));
    assert_false(natiny_resource_exists("sub") || natiny_resource_exists("Hero.png"));
    assert_string_equal(list_text(""), "hero.png hollow/ sub.txt sub/ ");
    assert_string_equal(list_text("./sub/"), "deep/ Été.txt ");
    assert_string_equal(list_text("hollow"), "");
    assert_string_equal(list_text("su"), "");
}

TEST(names_behave_the_same_loose_and_packed)
{
    write_game();
    assert_true(natiny_resource_mount("data", NULL));
    check_game();
    assert_true(natiny_resource_pack("data", "data", 0, "secret"));
    assert_true(natiny_resource_mount("data", "secret"));
    check_game();
    run("cd data && rm -r hero.png sub sub.txt hollow");
    check_game();
}

/// The samples also have a file that is compressed, and fills more than one block.
static void check_sample(const char* folder, const char* passphrase)
{
    static const char sentence[] = "All work and no play. ";
    assert_true(natiny_resource_mount(folder, passphrase));
    check_game();
    NatinyResource file = natiny_resource_load("sub/deep/long.txt");
    assert_int_equal(natiny_resource_get_size(file), 13000 * strlen(sentence));
    for (size_t at = 0; at < natiny_resource_get_size(file); at += strlen(sentence))
        assert_memory_equal(natiny_resource_get_data(file) + at, sentence, strlen(sentence));
    natiny_resource_shutdown();
}

TEST(packs_of_the_first_format_still_open)
{
    check_sample(TESTS "/resource/samples/plain", "not needed");
    check_sample(TESTS "/resource/samples/encrypted", "sésame");
}

/// Makes up a file's name and contents from a seed.
static void make_file(uint64_t seed, Buffer* name, Buffer* contents)
{
    static const char* const parts[] = {"a",    "a b", "a.b",     "é",
                                        "日本", "A",   ".hidden", "0000.pack"};
    static const uint32_t largest[] = {1, 20, 3000, 3000, 3000, 3000, 40000, 600000};
    buffer_clear(name);
    buffer_print(name, "data/");
    uint64_t number = seed;
    for (uint32_t depth = random_below(&seed, 4); depth > 0; depth--)
        buffer_printf(name, "%s+/", parts[random_below(&seed, COUNT_OF(parts))]);
    buffer_printf(name, "%s%d", parts[random_below(&seed, COUNT_OF(parts))], (int)number);

    uint32_t size = random_below(&seed, largest[random_below(&seed, COUNT_OF(largest))]);
    uint32_t alphabet = random_below(&seed, 2) ? 256 : 4;
    buffer_clear(contents);
    char* bytes = buffer_extend(contents, size);
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (char)random_below(&seed, alphabet);
}

static void write_bytes(const char* path, const Buffer* contents)
{
    scratch_write(path, "");
    FILE* file = fopen(path, "wb");
    assert_int_equal(fwrite(contents->data, 1, contents->size, file), contents->size);
    fclose(file);
}

TEST(random_trees_survive_and_pack_to_the_same_bytes_twice)
{
    Buffer name = {0};
    Buffer contents = {0};
    for (uint64_t tree = 0; tree < 4; tree++) {
        const char* passphrase = tree % 2 ? "key" : NULL;
        uint32_t pack_size = tree < 2 ? 100000 : 0; // Smaller than the larger files.
        for (uint64_t i = 0; i < 40; i++) {
            make_file(100 * tree + i, &name, &contents);
            write_bytes(name.data, &contents);
        }
        assert_true(natiny_resource_pack("data", "out", pack_size, passphrase));
        assert_true(natiny_resource_pack("data", "data", pack_size, passphrase));
        assert_true(natiny_resource_pack("data", "data", pack_size, passphrase));
        run("mkdir again && mv data/*.pack again && diff -r out again && rm -r data again");
        if (pack_size)
            run("test -f out/0002.pack && test -z \"$(find out -size +100000c)\"");
        else
            assert_string_equal(list_text("out"), "0000.pack index.pack ");

        assert_true(natiny_resource_mount("out", passphrase));
        for (uint64_t i = 0; i < 40; i++) {
            make_file(100 * tree + i * 7 % 40, &name, &contents);
            NatinyResource file = natiny_resource_load(name.data + strlen("data/"));
            assert_int_not_equal(file, 0);
            assert_int_equal(natiny_resource_get_size(file), contents.size);
            assert_memory_equal(natiny_resource_get_data(file), contents.data, contents.size);
        }
        natiny_resource_shutdown();
    }
    buffer_free(&name);
    buffer_free(&contents);
}

TEST(packing_leaves_out_its_output_and_what_no_game_reads)
{
    scratch_write("data/kept", "");
    scratch_write("data/.git/HEAD", "");
    scratch_write("data/.natiny-1-1.tmp", "");
    assert_int_equal(mkfifo("data/pipe", 0666), 0);
    assert_int_equal(symlink("nowhere", "data/broken"), 0);
    assert_int_equal(symlink("kept", "data/link"), 0);
    for (int i = 0; i < 2; i++)
        assert_true(natiny_resource_pack("data", "data/out", 0, NULL));
    assert_true(natiny_resource_mount("data/out", NULL));
    assert_string_equal(list_text(""), "kept link ");
}

static void check_refused(const char* folder, const char* output, uint32_t size, const char* cause)
{
    assert_false(natiny_resource_pack(folder, output, size, NULL));
    assert_contains(log_get_error(), cause);
}

TEST(a_refused_packing_says_why_and_keeps_the_old_pack)
{
    write_game();
    assert_true(natiny_resource_pack("data", "out", 0, NULL));
    check_refused("absent", "out", 0, "cannot pack \"absent\": it does not exist");
    check_refused("data/hero.png", "out", 0, "it is not a folder");
    check_refused("data", "data/hero.png", 0, "cannot make the folder");
    check_refused(NULL, "out", 0, "the folder is NULL");
    check_refused("data", "", 0, "the output folder is empty");
    check_refused("out", "out", 0, "no loose files");
    scratch_write("odd/back\\slash", "");
    check_refused("odd", "out", 0, "rename it");
    assert_int_equal(symlink("..", "data/sub/loop"), 0);
    check_refused("data", "out", 0, "a folder that it is in");

    assert_string_equal(list_text("out"), "0000.pack index.pack ");
    assert_true(natiny_resource_mount("out", NULL));
    check_game();
}

TEST(a_wrong_passphrase_and_damage_are_told_apart_and_do_not_mount)
{
    write_game();
    assert_true(natiny_resource_pack("data", "data", 20, "right"));
    assert_false(natiny_resource_mount("data", "wrong"));
    assert_contains(log_get_error(), "cannot mount \"data\": the passphrase is wrong");
    assert_int_equal(truncate("data/0000.pack", 19), 0);
    assert_false(natiny_resource_mount("data", "right"));
    assert_contains(log_get_error(), "damaged: 0000.pack has 19 bytes, not 20");
    assert_int_equal(unlink("data/0000.pack"), 0);
    assert_false(natiny_resource_mount("data", "right"));
    assert_contains(log_get_error(), "damaged: 0000.pack is missing");
    assert_contains(load_text("hero.png"), "was not found");
}

TEST(damage_found_later_fails_that_load_and_no_other)
{
    write_game();
    run("head -c 200000 /dev/zero >data/a-large");
    assert_true(natiny_resource_pack("data", "data", 0, NULL));
    assert_true(natiny_resource_mount("data", NULL));
    run("printf X | dd of=data/0000.pack bs=1 seek=9 conv=notrunc status=none");
    for (int i = 0; i < 2; i++) {
        assert_contains(load_text("a-large"), "\"a-large\" from data: 0000.pack is damaged");
        assert_string_equal(load_text("hero.png"), "hero");
    }
}

TEST(packs_zips_and_folders_stack_and_list_together)
{
    write_game();
    scratch_write("mod/hero.png", "mod");
    scratch_write("mod/sub/new", "");
    scratch_write("mods/one/x", "");
    assert_true(natiny_resource_pack("data", "out", 0, "key"));
    assert_true(natiny_resource_mount("out", "key") && natiny_resource_mount("mod", NULL));
    assert_true(natiny_resource_mount(ZIP, NULL));
    assert_string_equal(load_text("hero.png"), "mod");
    assert_string_equal(load_text("données\\日本"), "short");
    assert_contains(load_text("A.txt"), "there is a \"a.txt\"");
    assert_string_equal(list_text("."), "a.txt données/ empty hero.png hollow/ sub.txt sub/ ");
    assert_string_equal(list_text("sub"), "deep/ new Été.txt ");
    assert_string_equal(list_text("mods"), "one/ ");
    assert_true(natiny_resource_exists("mods/one/x"));

    assert_true(natiny_resource_mount("out", "key"));
    assert_string_equal(load_text("hero.png"), "hero");
    assert_true(natiny_resource_unmount(ZIP));
    assert_false(natiny_resource_exists("a.txt"));
}

static void save_text(const char* path, const char* text)
{
    assert_true(resource_write(path, text, strlen(text), "test"));
}

TEST(a_shipped_game_can_do_what_it_did_loose)
{
    write_game();
    run("cp '" ZIP "' data/mod.zip");
    assert_true(natiny_resource_pack("data", "shipped/data", 0, "key"));
    Error error;
    assert_false(resource_mount_game("shipped/data", &error));
    assert_true(resource_set_plain_root("shipped", &error));
    assert_true(resource_mount_packed_game("data", "key", &error));
    assert_true(natiny_resource_mount("data", NULL));
    assert_string_equal(load_text("data/hero.png"), "hero");

    save_text("data/hollow/best", "100");
    assert_string_equal(load_text("data/hollow/best"), "100");
    assert_string_equal(list_text("data/hollow"), "best ");
    save_text("sub/Été.txt", "unseen");
    assert_string_equal(load_text("sub/Été.txt"), "summer");

    assert_true(natiny_resource_mount("data/sub", NULL));
    assert_true(natiny_resource_mount("data/mod.zip", NULL));
    assert_true(natiny_resource_unmount("data"));
    assert_string_equal(load_text("Été.txt"), "summer");
    assert_string_equal(load_text("données/日本"), "short");
    assert_string_equal(list_text("deep"), "empty ");
}

static void count_arrival(int success, const uint8_t* data, uint32_t size, void* count)
{
    assert_true(success);
    assert_int_equal(size, 6);
    assert_memory_equal(data, "summer", 6);
    ++*(int*)count;
}

TEST(background_loads_share_a_pack_with_the_main_thread_and_outlast_its_mount)
{
    write_game();
    assert_true(natiny_resource_pack("data", "out", 7, "key"));
    assert_true(natiny_resource_mount("out", "key"));
    int arrived = 0;
    for (int i = 0; i < 200; i++) {
        natiny_resource_load_async("sub/Été.txt", count_arrival, &arrived);
        assert_string_equal(load_text("hero.png"), "hero");
    }
    assert_true(natiny_resource_unmount("out"));
    while (arrived < 200)
        hooks_run_before_frame(0);
}

static void ignore_name(const char* name, void* userdata)
{
    (void)name;
    (void)userdata;
}

static bool use_everything(void)
{
    Error error;
    return natiny_resource_pack("data", "out", 0, NULL) &&
           (resource_mount_game("out", &error) || log_error("test", "%s", error.message)) &&
           natiny_resource_mount(ZIP, NULL) && natiny_resource_mount("out/sub", NULL) &&
           natiny_resource_load("Été.txt") && natiny_resource_load("a.txt") &&
           natiny_resource_exists("hero.png") && natiny_resource_list("", ignore_name, NULL);
}

TEST(any_allocation_may_fail)
{
    write_game();
    log_set_muted(true);
    size_t calls = memory_get_stats().calls;
    assert_true(use_everything());
    calls = memory_get_stats().calls - calls;
    for (size_t i = 0; i < calls; i++) {
        resource_forget_game();
        assert_int_equal(memory_get_stats().live_blocks, 0);
        log_clear_error();
        memory_fail_after(i);
        bool used = use_everything();
        memory_fail_after(SIZE_MAX);
        if (!used)
            assert_contains(log_get_error(), "out of memory");
        resource_forget_game();
        assert_true(natiny_resource_mount("out", NULL));
        assert_string_equal(load_text("sub/Été.txt"), "summer");
    }
    log_set_muted(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RESOURCE_TEST(names_behave_the_same_loose_and_packed),
        RESOURCE_TEST(packs_of_the_first_format_still_open),
        RESOURCE_TEST(random_trees_survive_and_pack_to_the_same_bytes_twice),
        RESOURCE_TEST(packing_leaves_out_its_output_and_what_no_game_reads),
        RESOURCE_TEST(a_refused_packing_says_why_and_keeps_the_old_pack),
        RESOURCE_TEST(a_wrong_passphrase_and_damage_are_told_apart_and_do_not_mount),
        RESOURCE_TEST(damage_found_later_fails_that_load_and_no_other),
        RESOURCE_TEST(packs_zips_and_folders_stack_and_list_together),
        RESOURCE_TEST(a_shipped_game_can_do_what_it_did_loose),
        RESOURCE_TEST(background_loads_share_a_pack_with_the_main_thread_and_outlast_its_mount),
        RESOURCE_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
