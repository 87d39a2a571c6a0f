// Fuzzes text layout through a chain of fonts. An input's first four bytes choose the options.
#include "fuzz/fuzz.h"

#include "text/fixture.h"

#include <math.h>

static TextFont* font;

static void check_line(const TextLayout* layout, const TextLine* line, size_t size)
{
    assert_true(line->start <= line->end && line->end <= size && isfinite(line->width));
    assert_true(line->first_glyph + line->glyph_count <= layout->glyph_count);
    for (uint32_t i = 0; i < line->glyph_count; i++) {
        const TextGlyph* glyph = &layout->glyphs[line->first_glyph + i];
        assert_true(line->start <= glyph->cluster && glyph->cluster < line->end);
        assert_true(glyph->is_object || glyph->id < glyph->font->glyph_count);
        assert_true(isfinite(glyph->x) && isfinite(glyph->y));
    }
}

static void check_cells(const TextLayout* layout, const TextLine* line)
{
    for (uint32_t i = 0; i < line->cell_count; i++) {
        const TextCell* cell = &layout->cells[line->first_cell + i];
        assert_true(line->start <= cell->start && cell->start <= cell->end &&
                    cell->end <= line->end);
    }
    for (int step = -1; step <= 4; step++) {
        uint32_t offset = text_find_offset(layout, line, line->width * (float)step / 3);
        assert_in_range(offset, line->start, line->end);
        assert_true(isfinite(text_find_caret(layout, line, offset)));
    }
}

static void run(const uint8_t* bytes, size_t size)
{
    if (size < 4)
        return;
    const char* text = (const char*)bytes + 4;
    size -= 4;

    TextObject objects[8];
    TextOptions options = {(float)bytes[0] * 2, objects, 0, bytes[1] & 1, bytes[1] & 2};
    for (uint32_t at = 0; at + 3 <= size && options.object_count < COUNT_OF(objects); at++)
        if (memcmp(text + at, TEXT_OBJECT_CHARACTER, 3) == 0)
            objects[options.object_count++] = (TextObject){at, (float)(at % 4)};
    font->letter_spacing = (float)(int8_t)bytes[2] / 8;
    text_font_set_zoom(font, (float)(bytes[3] + 1) / 32);

    TextLayout layout;
    Error error = {0};
    if (!fuzz_check_outcome(text_layout_with(font, text, size, &options, &layout, &error), &error))
        return;
    for (uint32_t i = 0; i < layout.line_count; i++) {
        assert_true(i == 0 || layout.lines[i - 1].end <= layout.lines[i].start);
        check_line(&layout, &layout.lines[i], size);
        if (options.cells)
            check_cells(&layout, &layout.lines[i]);
    }
}

static void start(void)
{
    static const char* const fallbacks[] = {DEJAVU, LOHIT, MICRO_HEI, EMOJI};
    assert_int_equal(fixture_start(NULL), 0);
    TextFont* last = font = open_font(ATKINSON, 16);
    for (size_t i = 0; i < COUNT_OF(fallbacks); i++, last = last->fallback)
        text_font_set_fallback(last, open_font(fallbacks[i], 16));
}

static void stop(void)
{
    assert_int_equal(fixture_stop(NULL), 0);
}

static void make_seeds(void)
{
    static const char* const rare[] = {TEXT_OBJECT_CHARACTER,
                                       "👩\u200D🚀👍🏽",
                                       "🇫🇷🇯",
                                       "1\uFE0F\u20E3",
                                       "\u2028",
                                       "\u202B[١٢]\u202C",
                                       "ภาษาไทย"};
    uint64_t seed = 1;
    for (size_t i = 0; i < 70; i++) {
        Buffer input = {0};
        buffer_append(&input, (uint8_t[]){(uint8_t)(i % 10 * 7), i % 3 != 0, i % 2 * 8, 31}, 4);
        append_random_text(&input, &seed, 10);
        buffer_print(&input, rare[i % COUNT_OF(rare)]);
        append_random_text(&input, &seed, 10);
        fuzz_add_seed(input.data, input.size);
        buffer_free(&input);
    }
}

const Fuzzer fuzz_text = {"text", run, make_seeds, start, stop};
