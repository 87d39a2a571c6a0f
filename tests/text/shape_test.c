// Shaping, fallback and the word cache. hb-shape, which shapes a line in one go, is the reference.
#include "text/fixture.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

#define ARABIC "السَّلَامُ عليكم يا صديقي، لا تقلق"

static long read_long(char** cursor)
{
    *cursor += strcspn(*cursor, "-0123456789");
    return strtol(*cursor, cursor, 10);
}

/// Checks each glyph and its position against hb-shape's "[id=cluster@x,y+advance|...]".
static void check_against_tool(TextFont* font, const char* path, const char* options,
                               const char* text)
{
    char command[1024];
    snprintf(command, sizeof command,
             "LC_ALL=C.UTF-8 hb-shape --no-glyph-names --utf8-clusters %s '%s' '%s'", options, path,
             text);
    char answer[1 << 14] = "";
    FILE* tool = popen(command, "r"); // NOLINT(cert-env33-c)
    assert_non_null(fgets(answer, sizeof answer, tool));
    assert_int_equal(pclose(tool), 0);

    TextLayout layout = lay_out(font, text, 0);
    long pen = 0;
    uint32_t count = 0;
    for (char* cursor = answer; *cursor != ']'; count++) {
        assert_true(count < layout.glyph_count);
        const TextGlyph* glyph = &layout.glyphs[count];
        assert_int_equal(glyph->id, read_long(&cursor));
        assert_int_equal(glyph->cluster, read_long(&cursor));
        bool moved = *cursor == '@';
        long x = moved ? read_long(&cursor) : 0;
        long y = moved ? read_long(&cursor) : 0;
        assert_float_equal(glyph->x / font->unit, pen + x, 0.1);
        assert_float_equal(glyph->y / font->unit, -y, 0.1);
        pen += read_long(&cursor);
    }
    assert_int_equal(layout.glyph_count, count);
    assert_float_equal(layout.width / font->unit, pen, 0.1);
}

TEST(words_shaped_apart_match_the_line_shaped_whole)
{
    static const char* const cases[][2] = {
        {ATKINSON, "A Tale of Two AVATARS, at  7.45 T A Y V. \"W\" f j office"},
        {ATKINSON_CFF, " Yet A Tall WAVE, P. J. waffles "},
        {DEJAVU, "To find the baffling office, 1234 x90.75A 11"},
        {ATKINSON, "1471 7070 476,174"},
        {DEJAVU, "x\u0323\u0301 e\u0301 q\u0307\u0323 fi"},
        {DEJAVU, ARABIC},
        {DEJAVU, "שָׁלוֹם (עולם) טוב"},
        {LOHIT, "क्षत्रिय हिन्दी में कर्म"},
        {MICRO_HEI, "你好，世界 漢字"},
        {EMOJI, "👩🏽‍🚀🇧🇷❤️👨‍👩‍👧"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TextFont* font = open_font(cases[i][0], 16);
        check_against_tool(font, cases[i][0], "", cases[i][1]);
        check_against_tool(font, cases[i][0], "", cases[i][1]); // From the cache.
    }
}

TEST(numbers_are_only_split_into_digits_where_that_changes_nothing)
{
    const char* paths[] = {DEJAVU, ATKINSON, ATKINSON_CFF, MICRO_HEI, LOHIT};
    char pairs[256] = "A";
    for (size_t i = 0; i < 100; i++)
        snprintf(pairs + 1 + 2 * i, 3, "%02zu", i);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        check_against_tool(open_font(paths[i], 16), paths[i], "", pairs);
}

TEST(a_font_with_only_a_kern_table_is_kerned)
{
    Buffer file = read_file(DEJAVU);
    find_table_record(&file, "GPOS")[3] = 'T';
    TextFont* font = open_font_bytes(&file, 16);
    buffer_free(&file);
    assert_true(width_of(font, "AV") < width_of(font, "A") + width_of(font, "V") - 0.5F);
}

TEST(letter_spacing_follows_each_cluster_and_undoes_ligatures)
{
    TextFont* font = open_font(DEJAVU, 16);
    assert_int_equal(lay_out(font, "fi", 0).glyph_count, 1);
    float plain = width_of(font, "a x\u0323");
    float mark = lay_out(font, "x\u0323", 0).glyphs[1].x;

    font->letter_spacing = 1e-7F;
    check_against_tool(font, DEJAVU, "--features=-liga,-clig", "To find the office");
    font->letter_spacing = 3;
    assert_int_equal(lay_out(font, "fi", 0).glyph_count, 2);
    assert_float_equal(width_of(font, "a x\u0323"), plain + 9, 1e-4);
    assert_float_equal(lay_out(font, "x\u0323", 0).glyphs[1].x, mark, 0);
    font->letter_spacing = -100;
    assert_float_equal(width_of(font, "abc"), 0, 0);
}

TEST(arabic_from_a_fallback_joins_and_reads_from_the_right)
{
    TextFont* latin = open_font(ATKINSON, 16);
    TextFont* arabic = open_font(DEJAVU, 16);
    TextGlyph joined[10];
    memcpy(joined, lay_out(arabic, "مرحبا عالم", 0).glyphs, sizeof joined);
    assert_true(text_font_set_fallback(latin, arabic));

    TextLayout layout = lay_out(latin, "Hi مرحبا عالم", 0);
    assert_int_equal(layout.glyph_count, 13);
    for (uint32_t i = 0; i < 10; i++) {
        const TextGlyph* glyph = &layout.glyphs[3 + i];
        assert_int_equal(glyph->cluster, joined[i].cluster + 3);
        assert_ptr_equal(glyph->font, i == 4 ? latin : arabic);
        assert_true(i == 4 || glyph->id == joined[i].id);
        assert_true(glyph->pen > glyph[-1].pen + 2);
    }
    assert_int_equal(layout.glyphs[12].cluster, 3);
}

TEST(each_cluster_comes_from_the_first_font_that_has_all_of_it)
{
    TextFont* first = open_font(ATKINSON, 16);
    TextFont* second = open_font(DEJAVU, 20);
    TextFont* third = open_font(MICRO_HEI, 16);
    assert_int_equal(lay_out(first, "Ж", 0).glyphs[0].id, 0);
    assert_true(text_font_set_fallback(first, second));
    assert_int_equal(lay_out(first, "漢", 0).glyphs[0].id, 0);
    assert_true(text_font_set_fallback(second, third));
    assert_false(text_font_set_fallback(third, first));
    assert_false(text_font_set_fallback(third, third));
    assert_float_equal(width_of(first, "Ж"), width_of(second, "Ж"), 0);

    // No font has the private-use character, nor the Tibetan mark on the last ideograph.
    TextLayout layout = lay_out(first, "aЖ漢x\u0353\U000F0000b漢\u0F39", 0);
    const TextFont* sources[] = {first, second, third, second, second, first, first, third};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        assert_ptr_equal(layout.glyphs[i].font, sources[i]);
        assert_int_equal(layout.glyphs[i].id == 0, i == 5);
    }

    assert_true(text_font_set_fallback(first, NULL));
    assert_int_equal(lay_out(first, "Ж", 0).glyphs[0].id, 0);
}

TEST(endless_new_words_never_allocate_or_change_a_result)
{
    TextFont* font = open_font(ATKINSON, 12);
    float expected = width_of(font, "Your score today is 1000000");
    size_t calls = memory_get_stats().calls;
    for (int i = 1; i <= 20000; i++) {
        char text[64];
        snprintf(text, sizeof text, "Your score today is %d", 1000000 + i * 7);
        assert_int_equal(lay_out(font, text, 0).glyph_count, 27);
        if (i % 500 == 0)
            assert_float_equal(width_of(font, "Your score today is 1000000"), expected, 0);
    }
    assert_int_equal(memory_get_stats().calls, calls);
}

static void append_pairs(Buffer* file, const uint16_t* values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_append(file, (uint8_t[]){(uint8_t)(values[i] >> 8), (uint8_t)values[i]}, 2);
}

/// Gives DejaVu one rule of substitution in place of its own: that an A becomes `copies` of it.
static TextFont* open_multiplier(uint16_t copies)
{
    enum { A = 36 };
    Buffer file = read_file(DEJAVU);
    uint32_t start = (uint32_t)file.size;
    append_pairs(&file, (uint16_t[]){1, 0, 10, 30, 44}, 5);
    append_pairs(&file, (uint16_t[]){1, 0x4446, 0x4C54, 8, 4, 0, 0, 0xFFFF, 1, 0}, 10); // DFLT
    append_pairs(&file, (uint16_t[]){1, 0x6363, 0x6D70, 8, 0, 1, 0}, 7);                // ccmp
    append_pairs(&file, (uint16_t[]){1, 4, 2, 0, 1, 8, 1, 8, 1, 14, 1, 1, A, copies}, 14);
    for (uint16_t i = 0; i < copies; i++)
        append_pairs(&file, &(uint16_t){A}, 1);

    uint32_t place[] = {start, (uint32_t)file.size - start};
    for (int i = 0; i < 8; i++)
        find_table_record(&file, "GSUB")[8 + i] = (uint8_t)(place[i / 4] >> (24 - 8 * (i % 4)));
    TextFont* font = open_font_bytes(&file, 16);
    buffer_free(&file);
    return font;
}

TEST(a_word_whose_glyphs_multiply_without_measure_is_left_out)
{
    assert_int_equal(lay_out(open_multiplier(100), "xAx", 0).glyph_count, 102);
    assert_int_equal(lay_out(open_multiplier(30000), "xAx y", 0).glyph_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(words_shaped_apart_match_the_line_shaped_whole),
        TEXT_TEST(numbers_are_only_split_into_digits_where_that_changes_nothing),
        TEXT_TEST(a_font_with_only_a_kern_table_is_kerned),
        TEXT_TEST(letter_spacing_follows_each_cluster_and_undoes_ligatures),
        TEXT_TEST(arabic_from_a_fallback_joins_and_reads_from_the_right),
        TEXT_TEST(each_cluster_comes_from_the_first_font_that_has_all_of_it),
        TEXT_TEST(endless_new_words_never_allocate_or_change_a_result),
        TEXT_TEST(a_word_whose_glyphs_multiply_without_measure_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
