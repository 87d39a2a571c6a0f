// Opening fonts, good and bad; their metrics and pictures; and running out of memory.
#include "text/fixture.h"

#include "base/memory.h"

#include <math.h>

static float read_signed(const uint8_t* bytes)
{
    return (int16_t)read_big_endian(bytes, 2);
}

TEST(metrics_are_the_files_own_scaled_to_the_em)
{
    Buffer file = read_file(DEJAVU);
    TextFont* font = open_font_bytes(&file, 30);
    float unit = 30 / read_signed(find_table(&file, "head") + 18);
    const uint8_t* header = find_table(&file, "hhea");
    assert_float_equal(font->ascent, read_signed(header + 4) * unit, 1e-4);
    assert_float_equal(font->descent, -read_signed(header + 6) * unit, 1e-4);
    assert_float_equal(text_font_get_line_height(font),
                       font->ascent + font->descent + read_signed(header + 8) * unit, 1e-4);
    assert_float_equal(width_of(font, "\u2003"), 30, 1e-4); // An em space.
    buffer_free(&file);
}

TEST(sizes_of_one_file_share_its_bytes)
{
    open_font(MICRO_HEI, 10);
    size_t before = memory_get_stats().live_bytes;
    TextFont* larger = open_font(MICRO_HEI, 20);
    assert_int_equal(memory_get_stats().live_bytes, before);
    assert_float_equal(width_of(larger, "漢"), 20, 1e-4);
}

static void check_refused(const void* bytes, size_t size, const char* cause)
{
    Error error;
    TextFont font;
    assert_false(text_font_open(&font, fixture_get_engine(), bytes, size, 16, &error));
    assert_contains(error.message, cause);
}

TEST(what_is_not_a_whole_font_is_refused_with_the_cause)
{
    check_refused("", 0, "too short");
    check_refused("<html><body>Not found</body>", 28, "not a TrueType or OpenType font");
    check_refused("wOF2............", 16, "WOFF");
    check_refused("ttcf............", 16, "cut short");

    Buffer file = read_file(ATKINSON);
    for (size_t size = 16; size < file.size * 3 / 4; size += 97)
        check_refused(file.data, size, "cut short");
    find_table_record(&file, "glyf")[3] = 'g';
    check_refused(file.data, file.size, "no outlines");
    find_table_record(&file, "head")[3] = 'e';
    check_refused(file.data, file.size, "corrupt");
    buffer_free(&file);
}

/// Lays out and draws a sample. Returns its width, or -1 with the cause in `error`.
static float use_font(TextFont* font, const char* text, Error* error)
{
    TextLayout layout;
    if (!text_layout(font, text, strlen(text), 200, &layout, error))
        return -1;
    for (uint32_t i = 0; i < layout.glyph_count; i++) {
        TextPicture picture;
        const TextGlyph* glyph = &layout.glyphs[i];
        if (text_rasterize(glyph->font, glyph->id, 14, 2, &picture, error) != TEXT_PICTURE_MADE)
            return -1;
    }
    return layout.width;
}

TEST(damaged_fonts_work_or_give_a_cause)
{
    uint64_t seed = 4;
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        Buffer file = read_file(round % 2 ? ATKINSON : ATKINSON_CFF);
        uint32_t reach = round % 3 ? (uint32_t)file.size : 1000;
        for (uint32_t i = 0; i < reach / 100; i++)
            file.data[random_below(&seed, reach)] = (char)random_next(&seed);

        Error error = {""};
        TextFont font;
        float width = -1;
        if (text_font_open(&font, fixture_get_engine(), file.data, file.size, 16, &error)) {
            width = use_font(&font, "A waffle, é 12", &error);
            text_font_close(&font);
        }
        assert_true(width >= 0 ? isfinite(width) : error.message[0]);
        refused += width < 0;
        buffer_free(&file);
    }
    assert_in_range(refused, 10, 290);
}

/// Goes from no engine to pictures and back. Whatever fails must say that memory ran out, and must
/// work when it is tried again. Returns the text's width, or -1 if there was never a font.
static float use_file(const Buffer* file)
{
    const char* text = "AV office é\tسلام (To) and enough to wrap";
    Error error = {"out of memory"};
    TextFont font;
    float width = -1;
    TextEngine* engine = text_engine_create();
    if (engine && text_font_open(&font, engine, file->data, file->size, 16, &error)) {
        width = use_font(&font, text, &error);
        if (width < 0)
            width = use_font(&font, text, &error);
        assert_true(width > 0);
        text_font_close(&font);
    }
    text_engine_destroy(engine);
    assert_string_equal(error.message, "out of memory");
    return width;
}

TEST(any_allocation_may_fail)
{
    const char* paths[] = {ATKINSON, ATKINSON_CFF};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Buffer file = read_file(paths[i]);
        MemoryStats before = memory_get_stats();
        float expected = use_file(&file);
        size_t calls = memory_get_stats().calls - before.calls;
        for (size_t successes = 0; successes < calls; successes++) {
            memory_fail_after(successes);
            float width = use_file(&file);
            assert_true(width < 0 || width == expected);
            assert_int_equal(memory_get_stats().live_blocks, before.live_blocks);
        }
        memory_fail_after(SIZE_MAX);
        buffer_free(&file);
    }
}

typedef struct {
    float area, centre;
} Ink;

static Ink weigh(const TextPicture* picture, uint32_t phase)
{
    Ink ink = {0};
    for (size_t y = 0; y < picture->height; y++) {
        const uint8_t* row = picture->pixels + (y * picture->phases + phase) * picture->stride;
        assert_int_equal(row[picture->width[phase]], 0);
        for (uint32_t x = 0; x < picture->width[phase]; x++) {
            ink.area += (float)row[x] / 255;
            ink.centre += (float)row[x] / 255 * ((float)picture->left[phase] + (float)x + 0.5F);
        }
    }
    ink.centre /= ink.area;
    return ink;
}

static TextPicture draw(TextFont* font, uint32_t codepoint, float pixel_size, uint32_t phases)
{
    Error error;
    uint32_t glyph;
    TextPicture picture;
    assert_non_null(text_font_find_glyph(font, codepoint, &glyph));
    assert_int_equal(text_rasterize(font, glyph, pixel_size, phases, &picture, &error),
                     TEXT_PICTURE_MADE);
    return picture;
}

TEST(each_phase_is_the_same_ink_a_quarter_pixel_on)
{
    const char* paths[] = {ATKINSON, ATKINSON_CFF};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        TextPicture picture = draw(open_font(paths[i], 12), 'H', 12, 4);
        assert_int_equal(picture.top + (int32_t)picture.height, 0); // It stands on the baseline.
        Ink first = weigh(&picture, 0);
        for (uint32_t phase = 1; phase < 4; phase++) {
            Ink ink = weigh(&picture, phase);
            assert_float_equal(ink.area, first.area, 0.2);
            assert_float_equal(ink.centre, first.centre + (float)phase / 4, 0.05);
        }
    }
}

TEST(a_disc_covers_its_area_and_a_space_nothing)
{
    TextFont* font = open_font(DEJAVU, 10);
    TextPicture disc = draw(font, 0x25CF, 400, 1);
    float area = 3.14159F / 4 * (float)(disc.width[0] * disc.height);
    assert_float_equal(weigh(&disc, 0).area / area, 1, 0.02);
    assert_int_equal(draw(font, ' ', 16, 4).height, 0);
}

/// Makes glyph 0 of a TrueType file two copies of `glyph` in one place, as a variable font might.
static void double_glyph(Buffer* file, uint32_t glyph)
{
    enum { OFFSETS = 2, MORE = 0x20, OVERLAP = 4 };
    uint8_t high = (uint8_t)(glyph >> 8), low = (uint8_t)glyph;
    const uint8_t parts[] = {OVERLAP, OFFSETS | MORE, high, low, 0, 0, 0, OFFSETS, high, low, 0, 0};
    uint8_t* first = (uint8_t*)find_table(file, "glyf");
    first[0] = first[1] = 0xFF;
    memcpy(first + 10, parts, sizeof parts);
}

TEST(contours_that_overlap_do_not_darken_their_edge)
{
    uint32_t glyph;
    TextFont* font = open_font(DEJAVU, 10);
    text_font_find_glyph(font, 'O', &glyph);
    Buffer file = read_file(DEJAVU);
    double_glyph(&file, glyph);
    TextFont* doubled = open_font_bytes(&file, 10);
    buffer_free(&file);

    // Adding the two up would give a third more ink.
    for (uint32_t phases = 0; phases <= 4; phases += 4) {
        Error error;
        TextPicture picture;
        assert_int_equal(text_rasterize(font, glyph, 14, phases, &picture, &error),
                         TEXT_PICTURE_MADE);
        float area = weigh(&picture, 0).area;
        assert_int_equal(text_rasterize(doubled, 0, 14, phases, &picture, &error),
                         TEXT_PICTURE_MADE);
        for (uint32_t phase = 0; phase < picture.phases; phase++)
            assert_float_equal(weigh(&picture, phase).area / area, 1, 0.15);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(metrics_are_the_files_own_scaled_to_the_em),
        TEXT_TEST(sizes_of_one_file_share_its_bytes),
        TEXT_TEST(what_is_not_a_whole_font_is_refused_with_the_cause),
        TEXT_TEST(damaged_fonts_work_or_give_a_cause),
        cmocka_unit_test(any_allocation_may_fail),
        TEXT_TEST(each_phase_is_the_same_ink_a_quarter_pixel_on),
        TEXT_TEST(a_disc_covers_its_area_and_a_space_nothing),
        TEXT_TEST(contours_that_overlap_do_not_darken_their_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
