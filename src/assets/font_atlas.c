// Keeps the pictures of a font's glyphs in textures. An atlas grows by whole pages and never moves
// a glyph, so coordinates that were handed out, or already drawn with, stay true.
#include "assets/font.h"

#include "base/log.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PAGES = 32,
    MOST_PAGES_UNLENT = 12, // An atlas that nobody holds places in then starts again.
    SMALLEST_PAGE = 256,
    LARGEST_PAGE = 2048, // Every backend allows this.
    CLEARED_ROWS = 128,  // At a time, which bounds the memory that a new page borrows.
    TEXEL_SIZE = 4,
};

_Static_assert(TEXT_LARGEST_PICTURE + 8 <= LARGEST_PAGE, "any picture must fit an empty page");

/// An error of a fraction of a pixel in spacing shows less the larger the letters are.
static uint32_t count_phases(const FontAtlas* atlas)
{
    if (!atlas->style.fitted)
        return 1;
    return atlas->style.pixel_size <= 20 ? 4 : atlas->style.pixel_size <= 40 ? 2 : 1;
}

// ---- Pages

/// Returns white texels with `coverage` as their alpha, or with none if it is NULL.
static uint8_t* make_texels(const uint8_t* coverage, size_t count, Error* error)
{
    uint8_t* texels = memory_alloc(count * TEXEL_SIZE);
    if (!texels) {
        error_out_of_memory(error);
        return NULL;
    }
    memset(texels, 0xFF, count * TEXEL_SIZE);
    for (size_t i = 0; i < count; i++)
        texels[i * TEXEL_SIZE + 3] = coverage ? coverage[i] : 0;
    return texels;
}

static bool upload(const Texture* page, GpuRect rect, const uint8_t* texels, Error* error)
{
    GpuUpload part = {.rect = rect, .pixels = texels, .pitch = (size_t)rect.width * TEXEL_SIZE};
    return texels && gpu_texture_upload(page->binding.texture, &part, error);
}

static bool clear_page(const Texture* page, int32_t side, Error* error)
{
    uint8_t* texels = make_texels(NULL, (size_t)side * CLEARED_ROWS, error);
    bool cleared = true;
    for (int32_t y = 0; y < side && cleared; y += CLEARED_ROWS)
        cleared = upload(page, (GpuRect){0, y, side, CLEARED_ROWS}, texels, error);
    memory_free(texels);
    return cleared;
}

/// The first page has room to spare for Latin-1, or for ASCII at the sizes of titles, where pages
/// cost megabytes. Outlines and passing sizes start with room for a few words. Each later one
/// has twice the side.
static uint32_t choose_page_side(const Font* font, const FontAtlas* atlas)
{
    if (atlas->pages.count)
        return MIN(array_last(&atlas->pages)->packer.side * 2, LARGEST_PAGE);

    // A generous average letter, with the pixels that rounding and gaps add.
    float size = atlas->style.pixel_size;
    float rim = 2 * atlas->style.outline;
    float glyph_area = (0.6F * size + rim + 3) * (0.8F * size + rim + 4);
    uint32_t glyph_count = size <= 64 ? 288 : 144;
    bool is_usual = rim == 0 && fabsf(size - font->text.size * platform_get_text_scale()) < 0.01F;
    if (!atlas->lent && !is_usual && size > 20)
        glyph_count = 24;
    float wanted = sqrtf(glyph_area * (float)(glyph_count * count_phases(atlas)));
    uint32_t side = SMALLEST_PAGE;
    while (side < LARGEST_PAGE && (float)side < wanted)
        side *= 2;
    return side;
}

static void free_page(FontPage* page)
{
    texture_release(page->texture);
    packer_free(&page->packer);
}

static bool add_page(const Font* font, FontAtlas* atlas, Error* error)
{
    FontPage page;
    uint32_t side = choose_page_side(font, atlas);
    if (!array_reserve(&atlas->pages, 1) || !packer_start(&page.packer, side))
        return error_out_of_memory(error);

    GpuTextureInfo info = {side, side, GPU_FORMAT_RGBA8, .levels = 1, .samples = 1};
    page.texture = texture_adopt(gpu_texture_create(info, error), "a font", error);
    if (!page.texture || !clear_page(page.texture, (int32_t)side, error)) {
        free_page(&page);
        return false;
    }
    page.texture->binding.sampler = font->sampler;
    atlas->pages.items[atlas->pages.count++] = page;
    return true;
}

const Texture* font_get_first_page(Font* font, FontAtlas* atlas, const char* function)
{
    Error error;
    if (!atlas->pages.count && !add_page(font, atlas, &error)) {
        log_error(function, "%s", error.message);
        return NULL;
    }
    return atlas->pages.items[0].texture;
}

// ---- Glyphs

static bool report_full(Error* error)
{
    return error_set(error, "the font's atlas is full (%d pages); use a smaller size", MOST_PAGES);
}

/// Sets the position of `rect`, and returns the page that it is on, or NULL.
static const Texture* find_room(const Font* font, FontAtlas* atlas, GpuRect* rect, Error* error)
{
    for (size_t i = 0; i < MOST_PAGES; i++) {
        if (i == atlas->pages.count && !add_page(font, atlas, error))
            return NULL;
        uint32_t x;
        uint32_t y;
        FontPage* page = &atlas->pages.items[i];
        if (packer_place(&page->packer, rect->width, rect->height, &x, &y)) {
            *rect = (GpuRect){(int32_t)x, (int32_t)y, rect->width, rect->height};
            return page->texture;
        }
    }
    atlas->full = true;
    report_full(error);
    return NULL;
}

/// Gives each step the nearest phase, which may be the first phase of the next pixel.
static FontSprite make_sprite(const TextPicture* picture, const Texture* page, GpuRect rect,
                              uint32_t step)
{
    uint32_t nearest = (step * picture->phases + FONT_STEPS / 2) / FONT_STEPS;
    uint32_t phase = nearest % picture->phases;
    float carry = nearest == picture->phases ? 1 : 0;
    float texel = picture->magnification;

    float width = (float)picture->width[phase];
    float left = (float)picture->left[phase] * texel + carry;
    float top = (float)picture->top * texel;
    float u = (float)(rect.x + phase * picture->stride);
    float side = (float)page->binding.texture->info.width;
    return (FontSprite){
        .left = left,
        .top = top,
        .right = left + width * texel,
        .bottom = top + (float)rect.height * texel,
        .u0 = u / side,
        .v0 = (float)rect.y / side,
        .u1 = (u + width) / side,
        .v1 = (float)(rect.y + rect.height) / side,
        .page = page,
        .colored = picture->colored,
    };
}

static bool store_picture(const Font* font, FontAtlas* atlas, const TextPicture* picture,
                          FontSprite sprites[FONT_STEPS], Error* error)
{
    GpuRect rect = {0, 0, (int32_t)(picture->stride * picture->phases), (int32_t)picture->height};
    const Texture* page = find_room(font, atlas, &rect, error);
    if (!page)
        return false;

    size_t count = (size_t)rect.width * rect.height;
    uint8_t* texels = picture->colored ? NULL : make_texels(picture->pixels, count, error);
    bool uploaded = upload(page, rect, picture->colored ? picture->pixels : texels, error);
    memory_free(texels);
    for (uint32_t step = 0; step < FONT_STEPS; step++)
        sprites[step] = make_sprite(picture, page, rect, step);
    return uploaded;
}

static bool add_glyph(const Font* font, FontAtlas* atlas, uint32_t glyph, const char* function,
                      Error* error)
{
    if (!atlas->lent && atlas->pages.count > MOST_PAGES_UNLENT)
        font_empty_atlas(font, atlas);
    if (atlas->full)
        return report_full(error);
    if (!array_reserve(&atlas->sprites, FONT_STEPS))
        return error_out_of_memory(error);
    FontSprite* sprites = atlas->sprites.items + atlas->sprites.count;
    memset(sprites, 0, FONT_STEPS * sizeof *sprites);

    TextPicture picture;
    FontStyle style = atlas->style;
    TextPictureResult result =
        text_rasterize(&font->text, glyph, style.pixel_size, style.fitted ? count_phases(atlas) : 0,
                       &picture, error);
    if (result == TEXT_PICTURE_MADE && style.outline > 0)
        result = text_thicken(font->text.engine, &picture, style.outline, error);
    if (result == TEXT_PICTURE_NO_MEMORY)
        return false;
    if (result == TEXT_PICTURE_UNUSABLE)
        log_error(function, "%s; it is left blank", error->message);
    else if (picture.height && !store_picture(font, atlas, &picture, sprites, error))
        return false;

    atlas->indices[glyph] = (uint32_t)atlas->sprites.count + 1;
    atlas->sprites.count += FONT_STEPS;
    return true;
}

bool font_add_glyph(Font* font, FontAtlas* atlas, uint32_t glyph, const char* function)
{
    Error error;
    return add_glyph(font, atlas, glyph, function, &error) ||
           log_error(function, "%s", error.message);
}

void font_empty_atlas(const Font* font, FontAtlas* atlas)
{
    for (size_t i = 0; i < atlas->pages.count; i++)
        free_page(&atlas->pages.items[i]);
    memset(atlas->indices, 0, font->text.glyph_count * sizeof *atlas->indices);
    atlas->pages.count = atlas->sprites.count = 0;
    atlas->full = false;
}
