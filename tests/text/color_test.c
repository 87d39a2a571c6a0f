// Colour glyphs and outlines. The COLR and sbix fonts are DejaVu with tables added here.
#include "text/fixture.h"

#include "base/memory.h"
#include "image/image.h"
#include "text/color.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { EM = 2048, SIZE = 128, UNITS_IN_A_PIXEL = EM / SIZE, ONE = 16384 };
enum { RED, BLUE, GREEN };
enum { SOLID = 2, LINEAR = 4, RADIAL = 6, SWEEP = 8, SHAPE = 10, REUSE = 11, MOVE = 14 };
enum { LAYERS = 1, MATRIX = 12, SCALE = 16, TURN = 24, SKEW = 28, COMPOSITE = 32 };

/// DejaVu's glyphs. The block spans -20 to 1595 across and -512 to 1921 up; the disc's centre is
/// near (893, 530).
static uint32_t letter, block, disc, glyph_count;

/// Appends big-endian numbers, each of as many bytes as its digit in `widths` says.
static void put(Buffer* bytes, const char* widths, ...)
{
    va_list values;
    va_start(values, widths);
    for (; *widths; widths++) {
        uint32_t value = va_arg(values, uint32_t);
        for (int shift = (*widths - '1') * 8; shift >= 0; shift -= 8)
            buffer_append(bytes, &(uint8_t){(uint8_t)(value >> shift)}, 1);
    }
    va_end(values);
}

static int compare_tags(const void* a, const void* b)
{
    return memcmp(a, b, 4);
}

/// Frees the table.
static void add_table(Buffer* file, const char* tag, Buffer* table)
{
    const uint8_t* old = (const uint8_t*)file->data;
    uint32_t count = read_big_endian(old + 4, 2);
    Buffer grown = {0};
    put(&grown, "42222", 0x10000, count + 1, 0, 0, 0);
    for (const uint8_t* record = old + 12; record < old + 12 + 16 * count; record += 16)
        put(&grown, "4444", read_big_endian(record, 4), 0, read_big_endian(record + 8, 4) + 16,
            read_big_endian(record + 12, 4));
    put(&grown, "4444", read_big_endian((const uint8_t*)tag, 4), 0, (uint32_t)file->size + 16,
        (uint32_t)table->size);
    qsort(grown.data + 12, count + 1, 16, compare_tags);
    buffer_append(&grown, old + 12 + 16 * count, file->size - 12 - 16 * count);
    buffer_append(&grown, table->data, table->size);
    buffer_free(table);
    buffer_free(file);
    *file = grown;
}

static int start(void** state)
{
    int failed = fixture_start(state);
    TextFont* font = open_font(DEJAVU, 16);
    text_font_find_glyph(font, 'A', &letter);
    text_font_find_glyph(font, 0x2588, &block);
    text_font_find_glyph(font, 0x25CF, &disc);
    glyph_count = font->glyph_count;
    return failed;
}

static Buffer make_layered_file(Buffer* layers)
{
    Buffer file = read_file(DEJAVU);
    Buffer palette = {0};
    put(&palette, "222242444", 0, 3, 1, 3, 14, 0, 0x0000FFFF, 0xFF0000FF, 0x00FF00FF);
    add_table(&file, "CPAL", &palette);
    add_table(&file, "COLR", layers);
    return file;
}

/// Starts a COLR table of version 1. What is appended next is the graph of `letter`.
static Buffer start_graph(void)
{
    Buffer table = {0};
    put(&table, "2244244444", 1, 0, 0, 0, 0, 34, 0, 0, 0, 0);
    put(&table, "424", 1, letter, 10);
    return table;
}

static void put_red_to_blue(Buffer* table, int extend)
{
    put(table, "12222222", extend, 2, ONE, BLUE, ONE, 0, RED, ONE); // Out of order, as is allowed.
}

static TextPictureResult try_file(Buffer* file, float size, TextPicture* picture, Error* error)
{
    TextFont font;
    *picture = (TextPicture){0};
    if (!text_font_open(&font, fixture_get_engine(), file->data, file->size, 16, error))
        return TEXT_PICTURE_UNUSABLE;
    TextPictureResult result = text_rasterize(&font, letter, size, 1, picture, error);
    text_font_close(&font);
    return result;
}

static TextPicture paint(Buffer* table)
{
    Error error;
    TextPicture picture;
    Buffer file = make_layered_file(table);
    assert_int_equal(try_file(&file, SIZE, &picture, &error), TEXT_PICTURE_MADE);
    assert_true(picture.colored);
    buffer_free(&file);
    return picture;
}

/// Checks the pixel whose bottom left is (`x`, `y`) from the origin, upward, against 0xRRGGBBAA.
static void check_pixel(const TextPicture* picture, int x, int y, uint32_t rgba)
{
    uint32_t column = (uint32_t)(x - picture->left[0]);
    uint32_t row = (uint32_t)(-1 - y - picture->top);
    uint32_t found = 0;
    if (column < picture->width[0] && row < picture->height)
        found = read_big_endian(picture->pixels + 4 * ((size_t)row * picture->stride + column), 4);
    for (int shift = 0; shift < (rgba ? 32 : 8); shift += 8) {
        if (abs((int)(found >> shift & 255) - (int)(rgba >> shift & 255)) > 4)
            fail_msg("pixel %d, %d: expected %08X, got %08X", x, y, rgba, found);
    }
}

// ---- Layers

TEST(flat_layers_are_painted_in_order)
{
    Buffer table = {0};
    put(&table, "22442", 0, 1, 14, 20, 2);
    put(&table, "2222222", letter, 0, 2, block, RED, disc, BLUE);
    TextPicture picture = paint(&table);
    check_pixel(&picture, 50, 110, 0xFF0000FF);
    check_pixel(&picture, 55, 33, 0x0000FFFF);
    check_pixel(&picture, 50, 125, 0);
}

TEST(linear_gradients_pad_repeat_and_reflect)
{
    const uint32_t at_a_quarter_past_the_end[] = {0x0000FFFF, 0xBD0042FF, 0x4200BDFF};
    for (int extend = 0; extend < 3; extend++) {
        Buffer table = start_graph();
        put(&table, "132", SHAPE, 6, block);
        put(&table, "13222222", LINEAR, 16, 0, 0, 64 * UNITS_IN_A_PIXEL, 0, 0, 100);
        put_red_to_blue(&table, extend);
        TextPicture picture = paint(&table);
        check_pixel(&picture, 32, 90, 0x7E0081FF);
        check_pixel(&picture, 80, -10, at_a_quarter_past_the_end[extend]);
    }
}

TEST(radial_gradients_go_outward_and_sweeps_anticlockwise)
{
    Buffer table = start_graph();
    put(&table, "132", SHAPE, 6, block);
    put(&table, "13222222", RADIAL, 16, 8, 8, 0, 8, 8, 100 * UNITS_IN_A_PIXEL);
    put_red_to_blue(&table, 0);
    TextPicture picture = paint(&table);
    check_pixel(&picture, 0, 0, 0xFF0000FF);
    check_pixel(&picture, 30, 40, 0x800080FF);
    check_pixel(&picture, 90, 90, 0x0000FFFF);

    table = start_graph();
    put(&table, "132", SHAPE, 6, block);
    put(&table, "132222", SWEEP, 12, 808, 808, -ONE, ONE);
    put_red_to_blue(&table, 0);
    picture = paint(&table);
    check_pixel(&picture, 50, 90, 0xBF0040FF);
    check_pixel(&picture, 50, 10, 0x4000BFFF);
}

TEST(transforms_apply_from_the_inside_out)
{
    Buffer table = start_graph();
    put(&table, "1322", MOVE, 8, 0, 200 * UNITS_IN_A_PIXEL);
    put(&table, "132", TURN, 6, ONE / 2);
    put(&table, "1322", SCALE, 8, ONE / 2, ONE / 4);
    put(&table, "132122", SHAPE, 6, block, SOLID, GREEN, ONE / 2);
    TextPicture picture = paint(&table);

    // The block becomes 0 to 49 by -8 to 30, is turned to -30 to 8 by 0 to 49, and is then raised.
    check_pixel(&picture, -29, 201, 0x00FF0080);
    check_pixel(&picture, 6, 248, 0x00FF0080);
    check_pixel(&picture, -32, 220, 0);
    check_pixel(&picture, 0, 251, 0);
}

TEST(a_list_of_layers_is_painted_within_its_clip_box)
{
    enum { LAYER_LIST_OFFSET = 21, CLIP_LIST_OFFSET = 25, QUARTER = 0x4000 };
    Buffer table = start_graph();
    put(&table, "114", LAYERS, 2, 0);
    table.data[LAYER_LIST_OFFSET] = (char)table.size;
    put(&table, "444", 2, 12, 23);
    put(&table, "132122", SHAPE, 6, block, SOLID, RED, ONE);
    put(&table, "133", MATRIX, 31, 7);
    put(&table, "444444", QUARTER, 0, QUARTER, QUARTER, 10 * UNITS_IN_A_PIXEL << 16, 0);
    put(&table, "132122", SHAPE, 6, block, SOLID, BLUE, ONE);
    table.data[CLIP_LIST_OFFSET] = (char)table.size;
    put(&table, "14223", 1, 1, letter, letter, 12);
    put(&table, "12222", 1, 0, 0, 80 * UNITS_IN_A_PIXEL, 100 * UNITS_IN_A_PIXEL);
    TextPicture picture = paint(&table);

    // The blue block spans 10 to 35 on the baseline, and leans right by a pixel for each row.
    check_pixel(&picture, 15, 0, 0x0000FFFF);
    check_pixel(&picture, 50, 0, 0xFF0000FF);
    check_pixel(&picture, 15, 20, 0xFF0000FF);
    check_pixel(&picture, 50, 20, 0x0000FFFF);
    check_pixel(&picture, 79, 99, 0xFF0000FF);
    check_pixel(&picture, 80, 99, 0);
    check_pixel(&picture, 79, 100, 0);
}

TEST(a_skew_is_anticlockwise)
{
    Buffer table = start_graph();
    put(&table, "1322", SKEW, 8, ONE / 4, 0);
    put(&table, "132122", SHAPE, 6, block, SOLID, RED, ONE);
    TextPicture picture = paint(&table);
    check_pixel(&picture, -50, 100, 0xFF0000FF);
    check_pixel(&picture, 50, 100, 0);
}

TEST(blending_follows_the_formulas_of_the_w3c)
{
    static const struct {
        FT_Composite_Mode mode;
        float expected[3];
    } cases[] = {
        {FT_COLR_COMPOSITE_OVERLAY, {0.4F, 0.3F, 0.856F}},
        {FT_COLR_COMPOSITE_DARKEN, {0.25F, 0.2F, 0.64F}},
        {FT_COLR_COMPOSITE_LIGHTEN, {0.6F, 0.75F, 0.8F}},
        {FT_COLR_COMPOSITE_COLOR_DODGE, {0.8F, 0.8F, 1}},
        {FT_COLR_COMPOSITE_COLOR_BURN, {0, 0, 0.55F}},
        {FT_COLR_COMPOSITE_HARD_LIGHT, {0.3F, 0.6F, 0.856F}},
        {FT_COLR_COMPOSITE_SOFT_LIGHT, {0.48F, 0.324F, 0.736F}},
        {FT_COLR_COMPOSITE_DIFFERENCE, {0.35F, 0.55F, 0.16F}},
        {FT_COLR_COMPOSITE_EXCLUSION, {0.55F, 0.65F, 0.416F}},
    };
    const Ink source = {{0.25F, 0.75F, 0.8F, 1}}, backdrop = {{0.6F, 0.2F, 0.64F, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ink ink = ink_composite(source, backdrop, cases[i].mode);
        for (int channel = 0; channel < 3; channel++)
            assert_float_equal(ink.channels[channel], cases[i].expected[channel], 1e-5);
    }
}

TEST(composites_follow_their_modes)
{
    // A half-clear blue disc on a red block: the mode, the colour in the disc, and that outside it.
    static const uint32_t cases[][3] = {
        {3, 0x800080FF, 0xFF0000FF},  // Source over.
        {5, 0x0000FF80, 0},           // Source in.
        {8, 0xFF000080, 0xFF0000FF},  // Destination out.
        {13, 0xFF0080FF, 0xFF0000FF}, // Screen.
        {23, 0x800000FF, 0xFF0000FF}, // Multiply.
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer table = start_graph();
        put(&table, "1313", COMPOSITE, 8, cases[i][0], 19);
        put(&table, "132122", SHAPE, 6, disc, SOLID, BLUE, ONE / 2);
        put(&table, "132122", SHAPE, 6, block, SOLID, RED, ONE);
        TextPicture picture = paint(&table);
        check_pixel(&picture, 55, 33, cases[i][1]);
        check_pixel(&picture, 50, 110, cases[i][2]);
    }
}

TEST(a_graph_that_loops_is_refused)
{
    Buffer table = start_graph();
    put(&table, "1313", COMPOSITE, 8, 3, 8);
    put(&table, "122", REUSE, letter, 0);
    Buffer file = make_layered_file(&table);
    Error error;
    TextPicture picture;
    assert_int_equal(try_file(&file, SIZE, &picture, &error), TEXT_PICTURE_UNUSABLE);
    assert_contains(error.message, "corrupt");
    buffer_free(&file);
}

static Buffer make_intricate_file(void)
{
    Buffer table = start_graph();
    put(&table, "1313", COMPOSITE, 8, 20, 14);
    put(&table, "132", TURN, 6, 100);
    put(&table, "132132", SHAPE, 6, block, SHAPE, 6, disc);
    put(&table, "13222222", RADIAL, 16, 8, 8, 0, 80, 80, 1600);
    put_red_to_blue(&table, 2);
    return make_layered_file(&table);
}

TEST(damaged_graphs_are_painted_or_refused)
{
    uint64_t seed = 7;
    int painted = 0;
    Buffer file = make_intricate_file();
    uint8_t* graph = (uint8_t*)find_table(&file, "COLR") + 44;
    uint8_t sound[57];
    memcpy(sound, graph, sizeof sound);
    for (int round = 0; round < 600; round++) {
        memcpy(graph, sound, sizeof sound);
        for (int i = 0; i < 3; i++)
            graph[random_below(&seed, sizeof sound)] = (uint8_t)random_below(&seed, i ? 256 : 33);
        Error error = {""};
        TextPicture picture;
        bool made = try_file(&file, 12, &picture, &error) == TEXT_PICTURE_MADE;
        assert_true(made || error.message[0]);
        painted += made;
    }
    assert_in_range(painted, 30, 570);
    buffer_free(&file);
}

TEST(painting_and_thickening_may_run_out_of_memory)
{
    Buffer file = make_intricate_file();
    TextFont* font = open_font_bytes(&file, 16);
    buffer_free(&file);
    TextPictureResult result = TEXT_PICTURE_NO_MEMORY;
    size_t successes = 0;
    for (; result == TEXT_PICTURE_NO_MEMORY; successes++) {
        Error error;
        TextPicture picture;
        memory_fail_after(successes);
        result = text_rasterize(font, letter, 40, 1, &picture, &error);
        if (result == TEXT_PICTURE_MADE)
            result = text_thicken(font->engine, &picture, 3, &error);
        memory_fail_after(SIZE_MAX);
    }
    assert_int_equal(result, TEXT_PICTURE_MADE);
    assert_true(successes > 5);
}

// ---- Bitmaps

/// Appends a strike in which `letter` is a square of an em, whose top half is `rgba`.
static void put_strike(Buffer* table, uint32_t size, uint32_t rgba)
{
    Error error;
    Buffer pixels = {0};
    Buffer png = {0};
    for (uint32_t i = 0; i < size * size; i++)
        put(&pixels, "4", i < size * size / 2 ? rgba : 0);
    Image image = {.width = size, .height = size, .format = IMAGE_RGBA8, .pixels = pixels.data};
    assert_true(image_encode_png(&image, &png, &error));

    put(table, "22", size, 72);
    for (uint32_t glyph = 0; glyph <= glyph_count; glyph++)
        put(table, "4", 8 + 4 * glyph_count + (glyph > letter ? 8 + (uint32_t)png.size : 0));
    put(table, "22", 0, 0);
    buffer_print(table, "png ");
    buffer_append(table, png.data, png.size);
    buffer_free(&pixels);
    buffer_free(&png);
}

TEST(the_next_larger_strike_is_shrunk_and_the_largest_magnified)
{
    Buffer first = {0};
    Buffer table = {0};
    put_strike(&first, 64, 0x0000FF80);
    put(&table, "22444", 1, 1, 2, 16, 16 + (uint32_t)first.size);
    buffer_append(&table, first.data, first.size);
    put_strike(&table, 32, 0xFF0000FF);
    Buffer file = read_file(DEJAVU);
    add_table(&file, "sbix", &table);

    Error error;
    TextPicture picture;
    assert_int_equal(try_file(&file, 21, &picture, &error), TEXT_PICTURE_MADE);
    check_pixel(&picture, 20, 20, 0xFF0000FF);
    check_pixel(&picture, 5, 10, 0xFF000080); // The middle row is half covered.
    check_pixel(&picture, 5, 9, 0);
    assert_int_equal(try_file(&file, 192, &picture, &error), TEXT_PICTURE_MADE);
    check_pixel(&picture, 63, 63, 0x0000FF80);
    assert_float_equal(picture.magnification, 3, 0);
    buffer_free(&first);
    buffer_free(&file);
}

TEST(a_font_of_bitmaps_alone_has_metrics_and_colours)
{
    TextFont* font = open_font(EMOJI, 50);
    assert_in_range(font->ascent + font->descent, 50, 65);
    Error error;
    TextPicture picture;
    uint32_t square = lay_out(font, "🟦", 0).glyphs->id;
    assert_int_equal(text_rasterize(font, square, 50, 4, &picture, &error), TEXT_PICTURE_MADE);
    assert_in_range(picture.width[0], 50, 68);
    const uint8_t* middle = picture.pixels + 4 * (picture.height / 2 * picture.stride + 30);
    assert_true(middle[0] < 60 && middle[2] > 180 && middle[3] == 255);

    uint32_t space = lay_out(font, " ", 0).glyphs->id;
    assert_int_equal(text_rasterize(font, space, 50, 4, &picture, &error), TEXT_PICTURE_MADE);
    assert_int_equal(picture.height, 0);
}

// ---- Choosing the colour font

static bool is_one_emoji(TextFont* font, const char* text)
{
    TextLayout layout = lay_out(font, text, 0);
    return layout.glyph_count == 1 && layout.glyphs->font == font->fallback && layout.glyphs->id;
}

TEST(every_emoji_of_unicode_comes_whole_from_the_colour_font)
{
    TextFont* font = open_font(DEJAVU, 16);
    text_font_set_fallback(font, open_font(EMOJI, 16));
    assert_false(is_one_emoji(font, "❤") || is_one_emoji(font, "😀\uFE0E") ||
                 is_one_emoji(font, "1") || is_one_emoji(font, "©"));

    Buffer file = read_file("/usr/share/unicode/emoji/emoji-test.txt");
    int count = 0;
    for (char* line = strtok(file.data, "\n"); line; line = strtok(NULL, "\n")) {
        char emoji[64];
        const char* status = strstr(line, "; fully-qualified");
        if (!status || sscanf(status, "%*[^#]# %63s", emoji) != 1)
            continue;
        long version = strtol(strstr(status, " E") + 2, NULL, 10);
        if (version <= 14 && ++count && !is_one_emoji(font, emoji))
            fail_msg("%s", line);
    }
    assert_true(count > 3000);
    buffer_free(&file);
}

TEST(a_font_whose_only_colour_is_svg_counts_as_plain)
{
    Buffer table = {0};
    put(&table, "244222444", 0, 10, 0, 1, letter, letter, 14, 4, 0);
    Buffer file = read_file(DEJAVU);
    add_table(&file, "SVG ", &table);
    TextFont* font = open_font_bytes(&file, 16);
    buffer_free(&file);
    text_font_set_fallback(font, open_font(EMOJI, 16));
    assert_true(is_one_emoji(font, "😀"));
}

// ---- Outlines

static float get_radius(const TextPicture* picture)
{
    float area = 0;
    for (size_t i = 0; i < (size_t)picture->stride * picture->height; i++)
        area += (float)picture->pixels[i] / 255;
    return sqrtf(area / 3.14159265F);
}

TEST(thickening_a_disc_adds_to_its_radius)
{
    TextFont* font = open_font(DEJAVU, 16);
    const float amounts[] = {0.5F, 1, 2.5F, 20};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        Error error;
        TextPicture picture;
        assert_int_equal(text_rasterize(font, disc, 100, 1, &picture, &error), TEXT_PICTURE_MADE);
        float radius = get_radius(&picture);
        assert_int_equal(text_thicken(font->engine, &picture, amounts[i], &error),
                         TEXT_PICTURE_MADE);
        assert_float_equal(get_radius(&picture), radius + amounts[i], 0.4);
    }
}

#define COLOR_TEST(name) cmocka_unit_test_setup_teardown(name, start, fixture_stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        COLOR_TEST(flat_layers_are_painted_in_order),
        COLOR_TEST(linear_gradients_pad_repeat_and_reflect),
        COLOR_TEST(radial_gradients_go_outward_and_sweeps_anticlockwise),
        COLOR_TEST(transforms_apply_from_the_inside_out),
        COLOR_TEST(a_list_of_layers_is_painted_within_its_clip_box),
        COLOR_TEST(a_skew_is_anticlockwise),
        cmocka_unit_test(blending_follows_the_formulas_of_the_w3c),
        COLOR_TEST(composites_follow_their_modes),
        COLOR_TEST(a_graph_that_loops_is_refused),
        COLOR_TEST(damaged_graphs_are_painted_or_refused),
        COLOR_TEST(painting_and_thickening_may_run_out_of_memory),
        COLOR_TEST(the_next_larger_strike_is_shrunk_and_the_largest_magnified),
        COLOR_TEST(a_font_of_bitmaps_alone_has_metrics_and_colours),
        COLOR_TEST(every_emoji_of_unicode_comes_whole_from_the_colour_font),
        COLOR_TEST(a_font_whose_only_colour_is_svg_counts_as_plain),
        COLOR_TEST(thickening_a_disc_adds_to_its_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
