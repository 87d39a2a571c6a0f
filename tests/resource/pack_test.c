// Packing folders, and mounting what was packed.
#include "resource/support.h"

TEST(a_packed_folder_answers_the_names_that_it_did_loose)
{
    scratch_write("data/a.txt", "first");
    scratch_write("data/sub/b.txt", "second");
    const char* passphrases[] = {NULL, "secret"};
    for (size_t i = 0; i < COUNT_OF(passphrases); i++) {
        assert_true(natiny_resource_pack("data", "out", 0, passphrases[i]));
        assert_true(natiny_resource_mount("out", passphrases[i]));
        assert_string_equal(load_text("a.txt"), "first");
        assert_string_equal(load_text(".\\sub\\b.txt"), "second");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RESOURCE_TEST(a_packed_folder_answers_the_names_that_it_did_loose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
