// Cells: whatever the text, they agree with the glyphs that are drawn and the width that is
// measured, and the caret and clicks agree with them.
#include "text/fixture.h"

#include <math.h>

static TextFont* open_chain(void)
{
    const char* paths[] = {DEJAVU, LOHIT, MICRO_HEI, EMOJI};
    TextFont* first = open_font(ATKINSON, 16);
    TextFont* last = first;
    for (size_t i = 0; i < COUNT_OF(paths); i++, last = last->fallback)
        text_font_set_fallback(last, open_font(paths[i], 14 + (float)i));
    return first;
}

static TextLayout lay_out_cells(TextFont* font, const char* text, TextOptions options)
{
    Error error;
    TextLayout layout;
    options.cells = true;
    assert_true(text_layout_with(font, text, strlen(text), &options, &layout, &error));
    return layout;
}

static void check_tiling(const TextLayout* layout, const TextLine* line)
{
    const TextCell* cells = layout->cells + line->first_cell;
    assert_float_equal(cells[line->cell_count - 1].right, line->width, 0);
    assert_true(line->width <= layout->width);
    for (uint32_t i = 0; i + 1 < line->cell_count; i++)
        assert_float_equal(cells[i].right, cells[i + 1].left, 1e-3);

    // Where the room of a cluster that is drawn starts, a cell of that cluster starts.
    const TextGlyph* glyphs = layout->glyphs + line->first_glyph;
    for (uint32_t i = 0, k = 0; i < line->glyph_count; i++) {
        if (i && glyphs[i].cluster == glyphs[i - 1].cluster)
            continue;
        while (k < line->cell_count && cells[k].left != glyphs[i].pen)
            k++;
        assert_true(k < line->cell_count);
    }
}

/// Returns how many cells were wide enough to click in.
static int check_clicks(const TextLayout* layout, const TextLine* line)
{
    int clicked = 0;
    for (uint32_t i = 0; i < line->cell_count; i++) {
        const TextCell* cell = &layout->cells[line->first_cell + i];
        float quarter = (cell->right - cell->left) / 4;
        assert_true(line->start <= cell->start && cell->start <= cell->end &&
                    cell->end <= line->end);
        if (quarter < 0.25F || cell->start == cell->end)
            continue;
        float leading = cell->right_to_left ? cell->right : cell->left;
        float inward = cell->right_to_left ? -quarter : quarter;
        assert_int_equal(text_find_offset(layout, line, leading + inward), cell->start);
        assert_int_equal(text_find_offset(layout, line, leading + 3 * inward), cell->end);
        assert_float_equal(text_find_caret(layout, line, cell->start), leading, 0);
        clicked++;
    }
    return clicked;
}

TEST(cells_agree_with_glyphs_widths_clicks_and_carets)
{
    TextFont* font = open_chain();
    uint64_t seed = 11;
    int clicked = 0;
    Buffer text = {0};
    for (int round = 0; round < 4000; round++) {
        buffer_clear(&text);
        append_random_text(&text, &seed, 14);
        text_font_set_zoom(font, 0.5F + (float)random_below(&seed, 8) / 2);
        font->letter_spacing = round % 3 ? 0 : 2;
        float width = round % 2 ? 0 : (float)random_below(&seed, 300);

        TextLayout plain = lay_out(font, buffer_text(&text), width);
        TextLayout layout = lay_out_cells(font, buffer_text(&text), (TextOptions){width});
        assert_true(layout.width == plain.width && layout.line_count == plain.line_count);
        for (const TextLine* line = layout.lines; line < layout.lines + layout.line_count; line++) {
            assert_int_equal(line->cell_count > 0, line->glyph_count > 0);
            if (line->cell_count)
                check_tiling(&layout, line);
            clicked += check_clicks(&layout, line);
        }
    }
    assert_true(clicked > 30000);
    buffer_free(&text);
}

TEST(a_zoom_scales_everything_with_the_fallbacks)
{
    TextFont* font = open_chain();
    uint64_t seed = 12;
    Buffer text = {0};
    for (int round = 0; round < 500; round++) {
        buffer_clear(&text);
        append_random_text(&text, &seed, 14);
        text_font_set_zoom(font, 1);
        TextLayout small = lay_out(font, buffer_text(&text), 90);
        text_font_set_zoom(font, 4);
        TextLayout large = lay_out(font, buffer_text(&text), 360);
        assert_float_equal(large.width, small.width * 4, 0);
        assert_float_equal(large.height, small.height * 4, 0);
    }
    buffer_free(&text);
}

TEST(an_object_takes_its_room_in_either_direction)
{
    TextFont* font = open_font(DEJAVU, 10);
    TextObject object = {4, 3};
    TextOptions options = {.objects = &object, .object_count = 1};
    float before = width_of(font, "אב");
    float after = width_of(font, "ג");
    TextLayout layout = lay_out_cells(font, "אב" TEXT_OBJECT_CHARACTER "ג", options);
    assert_float_equal(layout.width, before + 30 + after, 1e-3);
    assert_true(layout.glyphs[1].is_object);
    assert_float_equal(layout.glyphs[1].x, after, 1e-3);
    assert_float_equal(text_find_caret(&layout, layout.lines, 4), after + 30, 1e-3);

    options.max_width = 35;
    assert_int_equal(lay_out_cells(font, "abcd" TEXT_OBJECT_CHARACTER "efg", options).line_count,
                     3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(cells_agree_with_glyphs_widths_clicks_and_carets),
        TEXT_TEST(a_zoom_scales_everything_with_the_fallbacks),
        TEXT_TEST(an_object_takes_its_room_in_either_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
