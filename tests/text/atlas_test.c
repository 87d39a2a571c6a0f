// What Lua cannot reach of fonts in the engine: other scales, NULL, and the allocator.
#include "assets/font.h"
#include "base/log.h"
#include "base/utf8.h"
#include "natiny.h"
#include "text/fixture.h"

#include <math.h>
#include <stdio.h>

static int start(void** state)
{
    (void)state;
    log_set_muted(true);
    natiny_clear_error();
    return !natiny_backend_init(NATINY_BACKEND_AUTO);
}

static int stop(void** state)
{
    (void)state;
    natiny_backend_shutdown();
    return memory_get_stats().live_blocks != 0;
}

static NatinyGlyph get_glyph(NatinyFont font, uint32_t codepoint)
{
    NatinyGlyph glyph;
    assert_true(natiny_font_get_glyph(font, codepoint, &glyph));
    return glyph;
}

TEST(a_scale_changes_the_texels_and_not_the_metrics)
{
    NatinyFont font = natiny_font_create_builtin(20);
    NatinyGlyph plain = get_glyph(font, 'H');
    platform_set_text_scale(2.5F);
    NatinyGlyph dense = get_glyph(font, 'H');
    assert_float_equal(dense.advance, plain.advance, 0);
    assert_float_equal(dense.height, plain.height, 1);
    assert_float_equal((dense.v1 - dense.v0) * (float)natiny_texture_get_height(dense.atlas),
                       dense.height * 2.5F, 1e-3);

    platform_set_text_scale(1);
    NatinyGlyph again = get_glyph(font, 'H');
    assert_true(again.atlas == plain.atlas && again.u0 == plain.u0);
}

TEST(old_scales_go_but_the_one_handed_out_stays)
{
    NatinyFont handle = natiny_font_create_builtin(10);
    NatinyTexture handed_out = natiny_font_get_atlas(handle);
    Font* font = font_get(handle, __func__, 1);
    for (int i = 1; i <= 20; i++) {
        FontAtlas* atlas = font_get_atlas(font, 10 + (float)i, 0, (uint64_t)i * 100, __func__);
        assert_non_null(font_get_first_page(font, atlas, __func__));
        assert_true(texture_pool.live <= FONT_KEPT_ATLASES);
    }
    assert_int_equal(natiny_font_get_atlas(handle), handed_out);
}

TEST(a_full_atlas_refuses_new_glyphs_and_keeps_the_old)
{
    NatinyFont font = natiny_font_create(natiny_resource_load(MICRO_HEI), 1024);
    NatinyGlyph first = get_glyph(font, '!');
    natiny_font_preload_range(font, 0x4E00, 0x9FFF);
    assert_contains(natiny_get_error(), "atlas is full");
    NatinyGlyph untouched = {.advance = -1};
    assert_false(natiny_font_get_glyph(font, 0x9F99, &untouched));
    assert_float_equal(untouched.advance, -1, 0);
    assert_int_equal(get_glyph(font, '!').atlas, first.atlas);
}

static size_t count_pages(const Font* font)
{
    size_t count = 0;
    for (size_t i = 0; i < font->atlases.count; i++)
        count += font->atlases.items[i].pages.count;
    return count;
}

/// Draws each character of a range that the font has, and checks that it got a sprite.
static uint32_t draw_range(NatinyFont handle, uint32_t first, uint32_t last)
{
    Font* font = font_get(handle, __func__, 1);
    uint32_t count = 0;
    for (uint32_t codepoint = first, glyph; codepoint <= last; codepoint++) {
        char text[5] = "";
        utf8_encode(codepoint, text);
        if (!text_font_find_glyph(&font->text, codepoint, &glyph))
            continue;
        natiny_render_text(handle, 0, 0, text);
        const FontAtlas* atlas = font_get_atlas(font, font->size, 0, 0, __func__);
        assert_int_not_equal(atlas->indices[glyph], 0);
        assert_non_null(atlas->sprites.items[atlas->indices[glyph] - 1].page);
        count++;
    }
    return count;
}

TEST(a_whole_cjk_font_fits_at_the_size_of_prose)
{
    NatinyFont font = natiny_font_create(natiny_resource_load(MICRO_HEI), 16);
    natiny_window_bind(natiny_window_create("text", 64, 64));
    uint32_t count = draw_range(font, 0x3400, 0x9FFF) + draw_range(font, 0xAC00, 0xD7A3);
    natiny_window_unbind();
    assert_true(count > 32000);
    assert_in_range(count_pages(font_get(font, __func__, 1)), 1, 6);
    assert_string_equal(natiny_get_error(), "");
}

TEST(drawing_never_runs_out_of_atlas_even_when_the_lent_one_is_full)
{
    NatinyFont font = natiny_font_create(natiny_resource_load(MICRO_HEI), 1024);
    NatinyGlyph lent = get_glyph(font, '!');
    natiny_font_preload_range(font, 0x4E00, 0x9FFF);
    natiny_clear_error();
    natiny_window_bind(natiny_window_create("text", 64, 64));
    assert_true(draw_range(font, 0x9000, 0x90C0) > 150);
    natiny_window_unbind();
    assert_in_range(count_pages(font_get(font, __func__, 1)), 33, 32 + 13);
    assert_int_equal(get_glyph(font, '!').atlas, lent.atlas);
    assert_string_equal(natiny_get_error(), "");
}

TEST(a_zoom_reuses_a_few_atlases_and_ends_in_an_exact_one)
{
    Font* font = font_get(natiny_font_create_builtin(16), __func__, 1);
    uint64_t frame = 1;
    size_t calls = 0;
    for (; frame < 2000; frame++) {
        if (frame == 500)
            calls = memory_get_stats().calls;
        float size = 30 + 10 * sinf((float)(frame - frame % 2) / 37);
        FontStyle style = font_get_atlas(font, size, size / 10, frame, __func__)->style;
        assert_true(style.pixel_size > size - 0.01F && style.pixel_size < size * 1.27F);
        assert_float_equal(style.outline, style.pixel_size / 10, 0.07);
    }
    assert_in_range(memory_get_stats().calls - calls, 0, 30); // It is nearly still at each turn.
    for (int i = 0; i < 5; i++)
        font_get_atlas(font, 33, 0, frame++, __func__);
    FontStyle style = font_get_atlas(font, 33, 0, frame, __func__)->style;
    assert_true(style.fitted && style.pixel_size == 33);
}

TEST(many_sizes_in_every_frame_come_to_allocate_nothing)
{
    NatinyWindow window = natiny_window_create("text", 64, 64);
    NatinyFont font = natiny_font_create_builtin(12);
    size_t calls = 0;
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 10)
            calls = memory_get_stats().calls;
        natiny_window_bind(window);
        for (int size = 8; size < 108; size++) {
            natiny_font_set_size(font, (float)size);
            natiny_render_text(font, 0, 0, "42");
        }
        natiny_window_unbind();
    }
    assert_int_equal(memory_get_stats().calls, calls);
}

TEST(rich_text_survives_null_and_any_failed_allocation)
{
    NatinyFont font = natiny_font_create_builtin(16);
    NatinyTexture icon = natiny_font_get_atlas(font);
    natiny_window_bind(natiny_window_create("text", 64, 64));
    natiny_font_set_outline(font, 2, 0, 0, 0, 1);
    for (size_t successes = 0; successes < 60; successes++) {
        memory_fail_after(successes);
        NatinyText text = natiny_text_create(font);
        uint32_t length = natiny_text_add(text, "two words", 1, 1, 1, 1) ? 9 : 0;
        length += natiny_text_add_icon(text, icon, 1, 0, 0, 0, 0) ? 1 : 0;
        natiny_render_rich_text(text, 0, 0, -1);
        natiny_text_caret_at(text, 1, NULL, NULL);
        natiny_text_measure(text, NULL, NULL, NULL);
        memory_fail_after(SIZE_MAX);
        assert_int_equal(natiny_text_get_length(text), length);
    }
    assert_int_equal(natiny_text_add(natiny_text_create(font), NULL, 1, 1, 1, 1), 0);
    assert_contains(natiny_get_error(), "NULL");
}

static void check_error(const char* part)
{
    assert_contains(natiny_get_error(), part);
    natiny_clear_error();
}

TEST(null_is_reported_unless_it_is_an_optional_output)
{
    NatinyFont font = natiny_font_create_builtin(16);
    natiny_font_measure_wrapped(font, "a", 5, NULL, NULL, NULL);
    assert_string_equal(natiny_get_error(), "");

    float height = 1;
    natiny_font_measure_text(font, NULL, NULL, &height);
    assert_float_equal(height, 0, 0);
    check_error("font_measure_text: the text is NULL");
    assert_int_equal(natiny_font_offset_at(font, NULL, 1), 0);
    check_error("NULL");
    assert_false(natiny_font_get_glyph(font, 'a', NULL));
    check_error("NULL");
    natiny_font_preload(font, NULL);
    check_error("NULL");
    natiny_render_text_box(font, 0, 0, 1, 1, NULL, 0);
    check_error("NULL");

    natiny_backend_shutdown();
    assert_int_equal(natiny_font_create_builtin(16), 0);
    check_error("init");
    assert_float_equal(natiny_font_get_size(font), 0, 0);
}

TEST(a_glyph_that_ran_out_of_memory_works_the_next_time)
{
    natiny_font_destroy(natiny_font_create_builtin(16));
    for (size_t successes = 0;; successes++) {
        size_t calls = memory_get_stats().calls;
        memory_fail_after(successes);
        NatinyGlyph glyph = {0};
        NatinyFont font = natiny_font_create_builtin(16);
        bool made = font && natiny_font_get_glyph(font, 'a', &glyph);
        memory_fail_after(SIZE_MAX);
        if (made && memory_get_stats().calls - calls <= successes)
            break;
        if (!made)
            check_error("out of memory");
        if (font) {
            assert_true(get_glyph(font, 'a').width > 0);
            natiny_font_destroy(font);
        }
    }
}

TEST(a_steady_frame_does_not_allocate)
{
    NatinyWindow window = natiny_window_create("text", 64, 64);
    NatinyFont font = natiny_font_create_builtin(12);
    size_t calls = 0;
    for (int frame = 0; frame < 60; frame++) {
        if (frame == 5)
            calls = memory_get_stats().calls;
        natiny_window_bind(window);
        for (int line = 0; line < 100; line++) {
            char text[64];
            snprintf(text, sizeof text, "The café has served %d", 100000 + frame * 100 + line);
            natiny_render_text_box(font, 0, 0, 60, 60, text, NATINY_ALIGN_CENTER);
        }
        natiny_window_unbind();
    }
    assert_int_equal(memory_get_stats().calls, calls);
    assert_string_equal(natiny_get_error(), "");
}

#define ENGINE_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_scale_changes_the_texels_and_not_the_metrics),
        ENGINE_TEST(old_scales_go_but_the_one_handed_out_stays),
        ENGINE_TEST(a_full_atlas_refuses_new_glyphs_and_keeps_the_old),
        ENGINE_TEST(a_whole_cjk_font_fits_at_the_size_of_prose),
        ENGINE_TEST(drawing_never_runs_out_of_atlas_even_when_the_lent_one_is_full),
        ENGINE_TEST(a_zoom_reuses_a_few_atlases_and_ends_in_an_exact_one),
        ENGINE_TEST(many_sizes_in_every_frame_come_to_allocate_nothing),
        ENGINE_TEST(rich_text_survives_null_and_any_failed_allocation),
        ENGINE_TEST(null_is_reported_unless_it_is_an_optional_output),
        ENGINE_TEST(a_glyph_that_ran_out_of_memory_works_the_next_time),
        ENGINE_TEST(a_steady_frame_does_not_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
