// Fonts and their glyph atlases, as the engine's other modules see them.
#pragma once

#include "assets/texture.h"
#include "natiny/color.h"
#include "text/packer.h"
#include "text/text.h"

enum {
    FONT_KEPT_ATLASES = 8, ///< Past this many, a new atlas replaces one that is out of use.
    FONT_MOST_WISHES = 16,
    FONT_STEPS = 4, ///< A glyph has a sprite for each quarter of a pixel it can start in.
};

typedef struct {
    float left, top, right, bottom; ///< In texels, from the one that the origin is in.
    float u0, v0, u1, v1;
    const Texture* page; ///< NULL for a glyph with no ink.
    bool colored;
} FontSprite;

typedef struct {
    Texture* texture;
    Packer packer;
} FontPage;

/// What tells one atlas of a font from another.
typedef struct {
    float pixel_size; ///< Texels in an em.
    float outline;    ///< In texels. If it is not 0, the atlas has outlines in place of glyphs.
    bool fitted;      ///< To the pixels, for drawing a texel on each.
} FontStyle;

typedef struct {
    FontStyle style;
    uint32_t* indices; ///< For each glyph, its first sprite's index plus one, or 0.
    ARRAY(FontSprite) sprites;
    ARRAY(FontPage) pages;
    bool full;
    bool lent;         ///< The game may hold places in it, so it is not to be emptied or replaced.
    uint64_t frame;    ///< In which it was last drawn from.
    uint64_t last_use; ///< By the font's `uses`.
} FontAtlas;

/// A style that is being drawn with no atlas of its own.
typedef struct {
    FontStyle style;
    uint64_t first_frame, last_frame;
} FontWish;

typedef struct {
    TextFont text; ///< First, for font_of.
    Handle handle;
    float size; ///< As the game set it.
    GpuSampler sampler;
    float outline; ///< Its thickness.
    NatinyColor outline_color;

    ARRAY(FontAtlas) atlases;
    uint64_t uses;
    FontWish wishes[FONT_MOST_WISHES];
    uint64_t last_new_frame; ///< The latest in which a fitted atlas was made for drawing.
    uint64_t busy_until;     ///< Each such frame pushes this one further off.
} Font;

static inline Font* font_of(TextFont* text)
{
    return (Font*)text;
}

/// Returns how much of the spare room goes before text, given the NATINY_ALIGN_* bits of one axis.
static inline float font_get_share(uint32_t align, uint32_t middle, uint32_t end)
{
    return align & middle ? 0.5F : align & end ? 1.0F : 0.0F;
}

/// Fills in the outputs of a measuring function, any of which may be NULL.
void font_report_size(const TextLayout* layout, float* width, float* height, uint32_t* lines);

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

// ---- Choosing atlases. One that is returned lasts until the font is asked for another.

/// Returns an atlas to draw an em of `pixel_size` with, or outlines `outline` pixels thick, or
/// NULL. Its style may differ, if that one is out of range or the font's size keeps changing.
FontAtlas* font_get_atlas(Font* font, float pixel_size, float outline, uint64_t frame,
                          const char* function);

/// Returns the atlas whose pages the game gets for a layout of `zoom`, or NULL.
FontAtlas* font_lend_atlas(Font* font, float zoom, const char* function);

void font_free_atlases(Font* font);

// ---- Filling them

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

/// Forgets an atlas's glyphs, and frees its pages.
void font_empty_atlas(const Font* font, FontAtlas* atlas);
