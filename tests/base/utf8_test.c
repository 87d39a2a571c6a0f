// UTF-8 decoding, against the C library's encoder and the Unicode Standard's rule for bad bytes.
#include "support/test.h"

#include "base/utf8.h"

#include <locale.h>
#include <uchar.h>

TEST(every_scalar_value_decodes)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    for (uint32_t codepoint = 1; codepoint <= UTF8_LAST_CODEPOINT; codepoint++) {
        if (codepoint >= 0xD800 && codepoint <= 0xDFFF)
            continue;
        char bytes[8];
        const char* end = bytes + c32rtomb(bytes, codepoint, &(mbstate_t){0});
        const char* cursor = bytes;
        if (utf8_next(&cursor, end) != codepoint || cursor != end)
            fail_msg("U+%04X did not decode", codepoint);
    }
}

TEST(each_maximal_subpart_is_one_replacement)
{
    static const struct {
        const char* bytes;
        int replacements;
    } cases[] = {
        {"\xC0\xAF", 2},
        {"\xE0\x80\xBF", 3},
        {"\xED\xA0\x80", 3},
        {"\xF4\x91\x92\x93", 4},
        {"\xE1\x80\xE2\xF0\x91\x92\xF1\xBF", 4},
        {"\xFF\x80", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char* cursor = cases[i].bytes;
        const char* end = cursor + strlen(cursor);
        int count = 0;
        for (; cursor < end; count++)
            assert_int_equal(utf8_next(&cursor, end), UTF8_REPLACEMENT);
        assert_int_equal(count, cases[i].replacements);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scalar_value_decodes),
        cmocka_unit_test(each_maximal_subpart_is_one_replacement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
