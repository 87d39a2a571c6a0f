// Lines, wrapping and the caret. In the monospaced font, widths follow from counting characters.
#include "text/fixture.h"

#include "base/utf8.h"

#include <math.h>

/// Returns a monospaced font in which each character is 1 wide.
static TextFont* open_grid_font(void)
{
    TextFont* probe = open_font(DEJAVU_MONO, 1);
    return open_font(DEJAVU_MONO, 1 / width_of(probe, "a"));
}

/// `expected` has a bar after each line but the last.
static void check_lines(TextFont* font, const char* text, float max_width, const char* expected)
{
    TextLayout layout = lay_out(font, text, max_width);
    Buffer joined = {0};
    for (uint32_t i = 0; i < layout.line_count; i++) {
        const TextLine* line = &layout.lines[i];
        buffer_printf(&joined, "%s%.*s", i ? "|" : "", (int)(line->end - line->start),
                      text + line->start);
    }
    assert_string_equal(buffer_text(&joined), expected);
    assert_float_equal(layout.height, layout.line_count * text_font_get_line_height(font), 1e-3);
    buffer_free(&joined);
}

TEST(every_kind_of_line_ending_starts_a_line)
{
    TextFont* font = open_grid_font();
    check_lines(font, "", 0, "");
    check_lines(font, "\n", 5, "|");
    check_lines(font, "a\r\nb\rc\n\nd\u2028e\xC2\x85g\r\n", 0, "a|b|c||d|e|g|");
    check_lines(font, "\uFEFFa", 0, "a");
    assert_float_equal(width_of(font, "ab\r\nabcd\r\nabc"), 4, 1e-4);
}

TEST(invisible_characters_take_no_room_and_tabs_reach_stops)
{
    TextFont* font = open_grid_font();
    assert_float_equal(width_of(font, "\uFEFFa\x01\x7F\u200B\u00AD\uFEFFb \x1B"), 3, 1e-4);
    assert_float_equal(width_of(font, "\x01"), 0, 0);
    assert_float_equal(width_of(font, "\ta"), 5, 1e-4);
    assert_float_equal(width_of(font, "abc\ta"), 5, 1e-4);
    assert_float_equal(width_of(font, "abcd\t\ta"), 13, 1e-4);
}

TEST(broken_utf8_shows_as_replacement_characters)
{
    TextFont* font = open_grid_font();
    uint32_t replacement;
    assert_non_null(text_font_find_glyph(font, UTF8_REPLACEMENT, &replacement));
    TextLayout layout = lay_out(font, "a\xFFz\xE4\xB8", 0);
    assert_int_equal(layout.glyph_count, 4);
    assert_int_equal(layout.glyphs[1].id, replacement);
    assert_int_equal(layout.glyphs[3].id, replacement);
}

TEST(lines_break_between_words)
{
    TextFont* font = open_grid_font();
    check_lines(font, "one two three four", 7.5F, "one two|three|four");
    check_lines(font, "one    two", 3.5F, "one|two");
    check_lines(font, "  one two  ", 5.5F, "  one|two");
    check_lines(font, "one two\nsix", 100, "one two|six");
    check_lines(font, "well-known", 7.5F, "well-|known");
    check_lines(font, "a b\u00A0c", 3.5F, "a|b\u00A0c");
    check_lines(font, "stop !", 4.5F, "stop|!");
    check_lines(font, "a bc\u00ADde", 4.5F, "a|bc\u00ADde");
    check_lines(font, "        ", 2.5F, "");
    check_lines(font, "one two", INFINITY, "one two");
    check_lines(font, "one two", -1, "one two");
}

TEST(lines_break_between_ideographs_but_not_before_a_full_stop)
{
    TextFont* font = open_font(MICRO_HEI, 10);
    check_lines(font, "天地玄黄宇宙", 41, "天地玄黄|宇宙");
    check_lines(font, "天地玄。宇宙", 31, "天地|玄。宇|宙");
    check_lines(font, "a ひらがな", 30, "a ひら|がな");
}

TEST(a_long_word_is_cut_between_graphemes)
{
    TextFont* font = open_grid_font();
    check_lines(font, "a bcdefghi j", 3.5F, "a|bcd|efg|hi|j");
    check_lines(font, "x\u0323x\u0323 y", 0.1F, "x\u0323|x\u0323|y");

    char word[201] = "";
    memset(word, 'w', 200);
    TextLayout layout = lay_out(font, word, 30.5F);
    assert_int_equal(layout.line_count, 7);
    assert_float_equal(layout.width, 30, 1e-3);
    assert_int_equal(lay_out(font, word, 1e-30F).line_count, 200);
}

TEST(a_wrapped_paragraph_keeps_its_direction)
{
    // The second line starts with Latin, but it still reads from the right.
    TextLayout layout = lay_out(open_grid_font(), "سسسسسس ab سس", 6.5F);
    assert_int_equal(layout.line_count, 2);
    const TextGlyph* glyphs = layout.glyphs + layout.lines[1].first_glyph;
    const uint32_t clusters[] = {18, 16, 15, 13, 14};
    for (size_t i = 0; i < COUNT_OF(clusters); i++)
        assert_int_equal(glyphs[i].cluster, clusters[i]);
}

TEST(wrapping_fills_each_line_with_what_measuring_says_fits)
{
    static const char* const words[] = {"A ", "Tale ", "of ", "WAVY, ", "office ", "j. ", "1471 "};
    TextFont* font = open_font(ATKINSON, 16);
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        Buffer text = {0};
        for (int i = 0; i < 40; i++)
            buffer_print(&text, words[random_below(&seed, COUNT_OF(words))]);
        text.data[--text.size] = '\0';
        float max_width = 60 + (float)random_below(&seed, 400);
        TextLine lines[40];
        TextLayout layout = lay_out(font, text.data, max_width);
        uint32_t count = layout.line_count;
        memcpy(lines, layout.lines, count * sizeof *lines);
        assert_int_equal(lay_out(font, text.data, layout.width).line_count, count);

        for (uint32_t i = 0; i < count; i++) {
            Error error;
            const char* start = text.data + lines[i].start;
            size_t size = lines[i].end - lines[i].start;
            assert_true(text_layout(font, start, size, 0, &layout, &error));
            assert_true(layout.width == lines[i].width && layout.width <= max_width);
            if (i + 1 == count)
                continue;
            size += 1 + strcspn(start + size + 1, " ");
            assert_true(text_layout(font, start, size, 0, &layout, &error));
            assert_true(layout.width > max_width);
        }
        buffer_free(&text);
    }
}

static TextFont* open_chain(void)
{
    TextFont* font = open_font(ATKINSON, 16);
    text_font_set_fallback(font, open_font(DEJAVU, 16));
    text_font_set_fallback(font->fallback, open_font(MICRO_HEI, 16));
    return font;
}

TEST(any_text_wraps_within_the_width_and_loses_only_blanks)
{
    TextFont* font = open_chain();
    uint64_t seed = 2;
    for (int round = 0; round < 1500; round++) {
        Buffer buffer = {0};
        buffer_print(&buffer, "a");
        append_random_text(&buffer, &seed, 30);
        const char* text = buffer_text(&buffer);
        font->letter_spacing = round % 5 ? 0 : 1;
        float max_width = 80 + (float)random_below(&seed, 100); // Wider than any grapheme.

        TextLayout layout = lay_out(font, text, max_width);
        uint32_t covered = 0;
        for (uint32_t i = 0; i < layout.line_count; i++) {
            const TextLine* line = &layout.lines[i];
            assert_true(line->width <= max_width);
            assert_in_range(line->start, covered, covered + strspn(text + covered, " \t\r\n"));
            for (uint32_t k = 0; k < line->glyph_count; k++)
                assert_in_range(layout.glyphs[line->first_glyph + k].cluster, line->start,
                                line->end - 1);
            covered = line->end;
        }
        assert_int_equal(covered + strspn(text + covered, " \t"), buffer.size);
        buffer_free(&buffer);
    }
}

TEST(the_caret_goes_to_the_nearest_boundary)
{
    TextFont* font = open_grid_font();
    static const struct {
        const char* text;
        float x;
        uint32_t offset;
    } cases[] = {
        {"", 5, 0},           {"abc", -INFINITY, 0}, {"abc", 0.4F, 0},   {"abc", 0.6F, 1},
        {"abc", INFINITY, 3}, {"ab\ncd", 9, 2},      {"ab\r\ncd", 9, 2}, {"\nab", 9, 0},
        {"éé", 1.2F, 2},      {"x\u0323y", 0.9F, 3}, {"a\tb", 2.4F, 1},  {"a\tb", 2.6F, 2},
        {"a\x01z", 0.4F, 0},  {"a\x01z", 0.6F, 2},   {"سسس", -1, 6},     {"سسس", 0.9F, 4},
        {"سسس", 9, 0},        {"a سسس b", 2.9F, 6},  {"a  b", 2.1F, 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t offset = caret_at(font, cases[i].text, cases[i].x);
        if (offset != cases[i].offset)
            fail_msg("case %zu: expected %u, got %u", i, cases[i].offset, offset);
    }
}

TEST(the_caret_undoes_measuring_even_inside_a_ligature)
{
    TextFont* font = open_font(DEJAVU, 20);
    const char* text = "AVA To the baffling office";
    for (int spacing = 0; spacing <= 4; spacing += 4) {
        font->letter_spacing = (float)spacing;
        for (size_t size = 0; size <= strlen(text); size++) {
            Error error;
            TextLayout prefix;
            assert_true(text_layout(font, text, size, 0, &prefix, &error));
            assert_int_equal(caret_at(font, text, prefix.width), size);
        }
    }
}

TEST(the_caret_never_splits_a_character)
{
    TextFont* font = open_chain();
    uint64_t seed = 3;
    for (int round = 0; round < 1500; round++) {
        Buffer buffer = {0};
        append_random_text(&buffer, &seed, 12);
        const char* text = buffer_text(&buffer);
        uint32_t offset = caret_at(font, text, (float)random_below(&seed, 150) - 10);
        assert_true(offset <= strcspn(text, "\r\n"));
        const char* cursor = text;
        while (cursor < text + offset)
            utf8_next(&cursor, text + buffer.size);
        assert_ptr_equal(cursor, text + offset);
        buffer_free(&buffer);
    }
}

TEST(text_past_the_limit_is_refused)
{
    Error error;
    TextLayout layout;
    Buffer text = {0};
    memset(buffer_extend(&text, TEXT_LARGEST_SIZE + 1), 'a', TEXT_LARGEST_SIZE + 1);
    assert_false(text_layout(open_font(ATKINSON, 16), text.data, text.size, 0, &layout, &error));
    assert_contains(error.message, "the limit is 4194304");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(every_kind_of_line_ending_starts_a_line),
        TEXT_TEST(invisible_characters_take_no_room_and_tabs_reach_stops),
        TEXT_TEST(broken_utf8_shows_as_replacement_characters),
        TEXT_TEST(lines_break_between_words),
        TEXT_TEST(lines_break_between_ideographs_but_not_before_a_full_stop),
        TEXT_TEST(a_long_word_is_cut_between_graphemes),
        TEXT_TEST(a_wrapped_paragraph_keeps_its_direction),
        TEXT_TEST(wrapping_fills_each_line_with_what_measuring_says_fits),
        TEXT_TEST(any_text_wraps_within_the_width_and_loses_only_blanks),
        TEXT_TEST(the_caret_goes_to_the_nearest_boundary),
        TEXT_TEST(the_caret_undoes_measuring_even_inside_a_ligature),
        TEXT_TEST(the_caret_never_splits_a_character),
        TEXT_TEST(text_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
