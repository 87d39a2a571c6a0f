// Fonts and their glyph atlases, as the engine's other modules see them.
#pragma once

#include "assets/texture.h"
#include "text/packer.h"
#include "text/text.h"

enum {
    FONT_MOST_SCALES = 4, ///< Atlases that a font keeps. One more replaces the longest unused.
    FONT_STEPS = 4,       ///< A glyph has a sprite for each quarter of a pixel it can start in.
};

typedef struct {
    float left, top, right, bottom; ///< In drawing units, from the pixel that the origin is in.
    float u0, v0, u1, v1;
    const Texture* page; ///< NULL for a glyph with no ink.
} FontSprite;

typedef struct {
    Texture* texture;
    Packer packer;
} FontPage;

/// A font's glyphs for targets of one scale.
typedef struct {
    float scale;       ///< Pixels of the target in a drawing unit, or 0 if the atlas is unused.
    float texel;       ///< Drawing units in a texel: 1 / `scale`, except at extreme sizes.
    float pixel_size;  ///< Texels in an em.
    uint32_t* indices; ///< For each glyph, its first sprite's index plus one, or 0.
    ARRAY(FontSprite) sprites;
    ARRAY(FontPage) pages;
    bool full;
    uint64_t last_use;
} FontAtlas;

typedef struct {
    TextFont text; ///< First, for font_of.
    Handle handle;
    GpuSampler sampler;
    FontAtlas atlases[FONT_MOST_SCALES];
    uint64_t uses; ///< The clock for each atlas's `last_use`.
} Font;

static inline Font* font_of(TextFont* text)
{
    return (Font*)text;
}

/// Returns a handle's font, or NULL, silently.
Font* font_find(Handle handle);

// Everything below logs its failures for `function`.

/// Returns a handle's font, or NULL.
Font* font_get(Handle handle, const char* function, int argument);

/// Makes a font from a file's bytes, or returns 0. `name` is for the message.
Handle font_create(const void* bytes, size_t byte_count, const char* name, float size,
                   const char* function);

/// Lays out a caller's text, which may be NULL by mistake.
bool font_layout(Font* font, const char* text, float max_width, TextLayout* layout,
                 const char* function);

// ---- Atlases

/// Returns the atlas for targets of `scale`, or NULL. It lasts until the font is asked for another.
FontAtlas* font_get_atlas(Font* font, float scale, const char* function);

/// Returns an atlas's first page, making it if need be, or NULL.
const Texture* font_get_first_page(Font* font, FontAtlas* atlas, const char* function);

/// The slow half of font_get_sprites.
bool font_add_glyph(Font* font, FontAtlas* atlas, uint32_t glyph, const char* function);

/// Returns a glyph's FONT_STEPS sprites, which last until another glyph is added, or NULL.
static inline const FontSprite* font_get_sprites(Font* font, FontAtlas* atlas, uint32_t glyph,
                                                 const char* function)
{
    if (UNLIKELY(!atlas->indices[glyph]) && !font_add_glyph(font, atlas, glyph, function))
        return NULL;
    return &atlas->sprites.items[atlas->indices[glyph] - 1];
}

void font_free_atlases(Font* font);
