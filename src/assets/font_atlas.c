// Keeps the pictures of a font's glyphs in textures. An atlas grows by whole pages and never moves
// a glyph, so coordinates that were handed out, or already drawn with, stay true.
#include "assets/font.h"

#include "base/log.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PAGES = 32,
    SMALLEST_PAGE = 256,
    LARGEST_PAGE = 2048,       // Every backend allows this.
    LARGEST_PIXEL_SIZE = 1024, // Larger text is magnified.
    CLEARED_ROWS = 128,        // At a time, which bounds the memory that a new page borrows.
    TEXEL_SIZE = 4,
};

_Static_assert(TEXT_LARGEST_PICTURE + 8 <= LARGEST_PAGE, "any picture must fit an empty page");

/// An error of a fraction of a pixel in spacing shows less the larger the letters are.
static uint32_t count_phases(const FontAtlas* atlas)
{
    return atlas->pixel_size <= 20 ? 4 : atlas->pixel_size <= 40 ? 2 : 1;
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
/// cost megabytes. Each later one has twice the side.
static uint32_t choose_page_side(const FontAtlas* atlas)
{
    if (atlas->pages.count)
        return MIN(array_last(&atlas->pages)->packer.side * 2, LARGEST_PAGE);

    // A generous average letter, with the pixels that rounding and gaps add.
    float glyph_area = (0.6F * atlas->pixel_size + 3) * (0.8F * atlas->pixel_size + 4);
    uint32_t glyph_count = atlas->pixel_size <= 64 ? 288 : 144;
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
    uint32_t side = choose_page_side(atlas);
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
static FontSprite make_sprite(const FontAtlas* atlas, const TextPicture* picture,
                              const Texture* page, GpuRect rect, uint32_t step)
{
    uint32_t nearest = (step * picture->phases + FONT_STEPS / 2) / FONT_STEPS;
    uint32_t phase = nearest % picture->phases;
    float carry = nearest == picture->phases ? 1 / atlas->scale : 0;

    float width = (float)picture->width[phase];
    float left = (float)picture->left[phase] * atlas->texel + carry;
    float top = (float)picture->top * atlas->texel;
    float u = (float)(rect.x + phase * picture->stride);
    float side = (float)page->binding.texture->info.width;
    return (FontSprite){
        .left = left,
        .top = top,
        .right = left + width * atlas->texel,
        .bottom = top + (float)rect.height * atlas->texel,
        .u0 = u / side,
        .v0 = (float)rect.y / side,
        .u1 = (u + width) / side,
        .v1 = (float)(rect.y + rect.height) / side,
        .page = page,
    };
}

static bool store_picture(const Font* font, FontAtlas* atlas, const TextPicture* picture,
                          FontSprite sprites[FONT_STEPS], Error* error)
{
    GpuRect rect = {0, 0, (int32_t)(picture->stride * picture->phases), (int32_t)picture->height};
    const Texture* page = find_room(font, atlas, &rect, error);
    if (!page)
        return false;

    uint8_t* texels = make_texels(picture->coverage, (size_t)rect.width * rect.height, error);
    bool uploaded = upload(page, rect, texels, error);
    memory_free(texels);
    for (uint32_t step = 0; step < FONT_STEPS; step++)
        sprites[step] = make_sprite(atlas, picture, page, rect, step);
    return uploaded;
}

static bool add_glyph(const Font* font, FontAtlas* atlas, uint32_t glyph, const char* function,
                      Error* error)
{
    if (atlas->full)
        return report_full(error);
    if (!array_reserve(&atlas->sprites, FONT_STEPS))
        return error_out_of_memory(error);
    FontSprite* sprites = atlas->sprites.items + atlas->sprites.count;
    memset(sprites, 0, FONT_STEPS * sizeof *sprites);

    TextPicture picture;
    TextPictureResult result =
        text_rasterize(&font->text, glyph, atlas->pixel_size, count_phases(atlas), &picture, error);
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

// ---- Atlases

static void free_atlas(FontAtlas* atlas)
{
    for (size_t i = 0; i < atlas->pages.count; i++)
        free_page(&atlas->pages.items[i]);
    array_free(&atlas->pages);
    array_free(&atlas->sprites);
    memory_free(atlas->indices);
    *atlas = (FontAtlas){0};
}

/// Spares the atlas whose pages natiny_font_get_glyph is handing out.
static FontAtlas* choose_atlas_to_replace(Font* font)
{
    FontAtlas* oldest = &font->atlases[font->atlases[0].scale == platform_get_text_scale()];
    for (size_t i = 0; i < FONT_MOST_SCALES; i++) {
        FontAtlas* atlas = &font->atlases[i];
        if (atlas->scale != platform_get_text_scale() && atlas->last_use < oldest->last_use)
            oldest = atlas;
    }
    return oldest;
}

static FontAtlas* start_atlas(Font* font, float scale, const char* function)
{
    uint32_t* indices = memory_zeroed(font->text.glyph_count, sizeof *indices);
    if (!indices) {
        log_error(function, "out of memory");
        return NULL;
    }

    float wanted = font->text.size * scale;
    float pixel_size = CLAMP(wanted, 1, (float)LARGEST_PIXEL_SIZE);
    FontAtlas* atlas = choose_atlas_to_replace(font);
    free_atlas(atlas);
    *atlas = (FontAtlas){
        .scale = scale,
        .texel = font->text.size / pixel_size,
        .pixel_size = pixel_size,
        .indices = indices,
        .last_use = ++font->uses,
    };
    return atlas;
}

FontAtlas* font_get_atlas(Font* font, float scale, const char* function)
{
    for (size_t i = 0; i < FONT_MOST_SCALES; i++) {
        FontAtlas* atlas = &font->atlases[i];
        if (atlas->scale == scale) {
            atlas->last_use = ++font->uses;
            return atlas;
        }
    }
    return start_atlas(font, scale, function);
}

void font_free_atlases(Font* font)
{
    for (size_t i = 0; i < FONT_MOST_SCALES; i++)
        free_atlas(&font->atlases[i]);
}
