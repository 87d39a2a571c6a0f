// Decides which atlases a font has.
//
// Text is sharpest from an atlas of its exact size, but a zoom would need a new one in every frame.
// So while sizes keep changing, text is shrunk from the next rung of a ladder of sizes, and once a
// size has held for a few frames it gets its own atlas.
#include "assets/font.h"

#include "base/log.h"

#include <math.h>

enum {
    MOST_ATLASES = 64,
    MOST_FITTED_IN_A_FRAME = 24,
    RUNGS_IN_AN_OCTAVE = 3, // Shrinking by up to a fifth does not show.
    SETTLING_FRAMES = 4,
    BUSY_FRAMES = 30, // For each frame that makes an atlas.
    MOST_BUSY_FRAMES = 4 * BUSY_FRAMES,
};

// In texels. Larger text is magnified.
static const float largest_pixel_size = 1024;
static const float largest_outline = 64;

/// Rounds as finely as FreeType does, so that the noise in a turning transform makes no new style.
static FontStyle make_style(float pixel_size, float outline, bool fitted)
{
    float size = CLAMP(pixel_size, 1, largest_pixel_size);
    if (outline <= 0)
        return (FontStyle){roundf(size * 64) / 64, 0, fitted};

    float share = CLAMP(outline / pixel_size, 0, 0.5F);
    size = fminf(size, largest_outline / share);
    return (FontStyle){roundf(size * 64) / 64, fmaxf(roundf(size * share * 8), 1) / 8, fitted};
}

static FontStyle make_rung(float pixel_size, float outline)
{
    float size = CLAMP(pixel_size, 4, largest_pixel_size);
    float rung = exp2f(ceilf(log2f(size) * RUNGS_IN_AN_OCTAVE) / RUNGS_IN_AN_OCTAVE);
    return make_style(rung, outline * rung / pixel_size, false);
}

static bool is_same(FontStyle a, FontStyle b)
{
    return a.pixel_size == b.pixel_size && a.outline == b.outline && a.fitted == b.fitted;
}

// ---- The atlases

static void remove_atlas(Font* font, FontAtlas* atlas)
{
    font_empty_atlas(font, atlas);
    array_free(&atlas->pages);
    array_free(&atlas->sprites);
    memory_free(atlas->indices);
    *atlas = font->atlases.items[--font->atlases.count];
}

void font_free_atlases(Font* font)
{
    while (font->atlases.count)
        remove_atlas(font, font->atlases.items);
    array_free(&font->atlases);
}

/// Lent atlases go last, and only if there would be too many otherwise.
static void make_room(Font* font, uint64_t frame)
{
    while (font->atlases.count >= FONT_KEPT_ATLASES) {
        FontAtlas* oldest = font->atlases.items;
        for (size_t i = 1; i < font->atlases.count; i++) {
            FontAtlas* atlas = &font->atlases.items[i];
            if (atlas->lent != oldest->lent ? oldest->lent : atlas->last_use < oldest->last_use)
                oldest = atlas;
        }
        if (font->atlases.count < MOST_ATLASES && (oldest->lent || oldest->frame + 1 >= frame))
            return;
        remove_atlas(font, oldest);
    }
}

static FontAtlas* add_atlas(Font* font, FontStyle style, uint64_t frame, const char* function)
{
    make_room(font, frame);
    FontAtlas atlas = {style, memory_zeroed(font->text.glyph_count, sizeof *atlas.indices)};
    if (atlas.indices && array_push(&font->atlases, atlas))
        return array_last(&font->atlases);
    memory_free(atlas.indices);
    log_error(function, "out of memory");
    return NULL;
}

/// A lent atlas cannot be emptied, so when it is full, drawing goes on in another of its style.
static FontAtlas* find_atlas(const Font* font, FontStyle style, bool to_lend)
{
    FontAtlas* found = NULL;
    for (size_t i = 0; i < font->atlases.count; i++) {
        FontAtlas* atlas = &font->atlases.items[i];
        if (!is_same(atlas->style, style))
            continue;
        if (to_lend ? atlas->lent : !atlas->full)
            return atlas;
        found = to_lend ? atlas : found;
    }
    return found;
}

FontAtlas* font_lend_atlas(Font* font, float zoom, const char* function)
{
    FontStyle style = make_style(font->text.size * zoom * platform_get_text_scale(), 0, true);
    FontAtlas* atlas = find_atlas(font, style, true);
    if (!atlas)
        atlas = add_atlas(font, style, 0, function);
    if (atlas) {
        atlas->lent = true;
        atlas->last_use = ++font->uses;
    }
    return atlas;
}

// ---- Telling a new size from a zoom

static bool has_settled(Font* font, FontStyle style, uint64_t frame)
{
    FontWish* spare = NULL;
    for (FontWish* wish = font->wishes; wish < font->wishes + FONT_MOST_WISHES; wish++) {
        if (wish->last_frame + 1 < frame) {
            spare = wish;
        } else if (is_same(wish->style, style)) {
            wish->last_frame = frame;
            return frame - wish->first_frame >= SETTLING_FRAMES;
        }
    }
    if (spare)
        *spare = (FontWish){style, frame, frame};
    return false;
}

static bool deserves_an_atlas(Font* font, FontStyle style, uint64_t frame)
{
    size_t in_use = 0;
    for (size_t i = 0; i < font->atlases.count; i++)
        in_use += font->atlases.items[i].style.fitted && font->atlases.items[i].frame + 1 >= frame;
    if (in_use >= MOST_FITTED_IN_A_FRAME)
        return false;

    if (font->last_new_frame == frame)
        return true;
    if (font->busy_until > frame + MOST_BUSY_FRAMES - BUSY_FRAMES) {
        font->busy_until = frame + MOST_BUSY_FRAMES;
        return has_settled(font, style, frame);
    }
    font->busy_until = MAX(font->busy_until, frame) + BUSY_FRAMES;
    font->last_new_frame = frame;
    return true;
}

FontAtlas* font_get_atlas(Font* font, float pixel_size, float outline, uint64_t frame,
                          const char* function)
{
    FontStyle style = make_style(pixel_size, outline, true);
    FontAtlas* atlas = find_atlas(font, style, false);
    if (!atlas && !deserves_an_atlas(font, style, frame)) {
        style = make_rung(pixel_size, outline);
        atlas = find_atlas(font, style, false);
    }
    if (!atlas)
        atlas = add_atlas(font, style, frame, function);
    if (atlas) {
        atlas->frame = frame;
        atlas->last_use = ++font->uses;
    }
    return atlas;
}
