// A folder of 100,000 files, packed from the disk.
#include "resource/support.h"

enum { FILES = 100000 };

static void count_name(const char* name, void* count)
{
    (void)name;
    ++*(int*)count;
}

TEST(each_file_comes_back)
{
    char path[64];
    for (int i = 0; i < FILES; i++) {
        snprintf(path, sizeof path, "data/é%d/%d", i % 10, i);
        scratch_write(path, i % 7 ? path : "");
    }
    assert_true(natiny_resource_pack("data", "out", 50000, "key"));
    assert_true(natiny_resource_mount("out", "key"));
    for (int i = 0; i < FILES; i++) {
        snprintf(path, sizeof path, "data/é%d/%d", i % 10, i);
        assert_string_equal(load_text(path + strlen("data/")), i % 7 ? path : "");
    }
    int count = 0;
    assert_true(natiny_resource_list("é3", count_name, &count));
    assert_int_equal(count, FILES / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RESOURCE_TEST(each_file_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
