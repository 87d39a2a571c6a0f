// Opens font files, which the OpenType specification describes, and answers for their metrics.
#include "text/engine.h"

#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H
#include <hb-embedded.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FONT = 0x7FFFFFFF }; // FreeType counts bytes in a long.
enum { DIRECTORY_HEADER_SIZE = 12, TABLE_RECORD_SIZE = 16, COLLECTION_HEADER_SIZE = 16 };

// ---- Recognising a file

static uint64_t read_u32(const uint8_t* bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool has_tag(const uint8_t* bytes, const char tag[4])
{
    return memcmp(bytes, tag, 4) == 0;
}

/// FreeType quietly skips a table that the file is too short for, and would open half a font.
static bool holds_its_tables(const uint8_t* bytes, size_t size)
{
    uint64_t directory = has_tag(bytes, "ttcf") ? read_u32(bytes + 12) : 0;
    if (directory + DIRECTORY_HEADER_SIZE > size)
        return false;
    uint64_t count = read_u32(bytes + directory + 4) >> 16;
    if (directory + DIRECTORY_HEADER_SIZE + count * TABLE_RECORD_SIZE > size)
        return false;

    for (size_t i = 0; i < count; i++) {
        const uint8_t* record = bytes + directory + DIRECTORY_HEADER_SIZE + i * TABLE_RECORD_SIZE;
        // Tools strip signatures, and the last table's padding, without saying so in the directory.
        bool fits = read_u32(record + 8) + read_u32(record + 12) <= align_up(size, 4);
        if (!fits && !has_tag(record, "DSIG"))
            return false;
    }
    return true;
}

static bool check_file(const uint8_t* bytes, size_t size, Error* error)
{
    if (size < COLLECTION_HEADER_SIZE)
        return error_set(error, "it is too short to be a font (%zu bytes)", size);
    if (has_tag(bytes, "wOFF") || has_tag(bytes, "wOF2"))
        return error_set(error, "it is a WOFF web font; convert it to TTF or OTF");
    if (!has_tag(bytes, "\0\1\0\0") && !has_tag(bytes, "true") && !has_tag(bytes, "OTTO") &&
        !has_tag(bytes, "ttcf"))
        return error_set(error, "it is not a TrueType or OpenType font");
    if (size > LARGEST_FONT)
        return error_set(error, "it is a font of 2 GiB or more");
    if (!holds_its_tables(bytes, size))
        return error_set(error, "the font is cut short or corrupt: a table lies past its end");
    return true;
}

// ---- Faces

static bool has_table(FT_Face face, FT_ULong tag)
{
    FT_ULong size = 0;
    return !FT_Load_Sfnt_Table(face, tag, 0, NULL, &size);
}

/// FreeType also calls a font scalable if it has no pictures of any kind.
static bool has_outlines(FT_Face face)
{
    return FT_IS_SCALABLE(face) &&
           (has_table(face, TTAG_glyf) || has_table(face, TTAG_CFF) || has_table(face, TTAG_CFF2));
}

/// FreeType also says that a font has colour if that is only in SVG, which is not read.
static void find_colors(TextFace* face)
{
    FT_Face outlines = face->outlines;
    face->has_bitmaps =
        FT_HAS_COLOR(outlines) && !FT_IS_SCALABLE(outlines) && outlines->num_fixed_sizes > 0;
    face->has_color =
        face->has_bitmaps || (FT_HAS_COLOR(outlines) && has_table(outlines, TTAG_COLR));

    FT_Palette_Data palettes;
    if (!FT_Palette_Data_Get(outlines, &palettes) &&
        !FT_Palette_Select(outlines, 0, &face->palette) && face->palette)
        face->palette_size = palettes.num_palette_entries;
}

/// FreeType leaves the metrics of a font with only bitmaps in its tables.
static void read_metrics(TextFace* face)
{
    FT_Face outlines = face->outlines;
    const TT_Header* header = FT_Get_Sfnt_Table(outlines, FT_SFNT_HEAD);
    const TT_HoriHeader* lines = FT_Get_Sfnt_Table(outlines, FT_SFNT_HHEA);
    bool raw = face->has_bitmaps && header && lines;
    face->units_per_em = raw ? header->Units_Per_EM : outlines->units_per_EM;
    face->ascent = MAX(raw ? lines->Ascender : outlines->ascender, 0);
    face->descent = abs(raw ? lines->Descender : outlines->descender); // Some get its sign wrong.
    if (face->ascent + face->descent == 0)
        face->ascent = face->units_per_em;
    face->line_height = MAX(outlines->height, face->ascent + face->descent);
}

static bool open_outlines(TextEngine* engine, TextFace* face, Error* error)
{
    unsigned failures = engine->freetype_failures;
    FT_Error failure = FT_New_Memory_Face(engine->freetype, face->bytes, (FT_Long)face->byte_count,
                                          0, &face->outlines);
    if (engine->freetype_failures != failures)
        return error_out_of_memory(error);
    if (failure)
        return error_set(error, "the font is corrupt: %s", FT_Error_String(failure));

    find_colors(face);
    if (!face->has_bitmaps && !has_outlines(face->outlines))
        return error_set(error, "the font has no outlines, and no bitmaps in colour");
    read_metrics(face);
    if (face->outlines->num_glyphs < 1 || face->units_per_em < 16)
        return error_set(error, "the font is corrupt: it has no glyphs, or no em size");
    return text_check_components(face, error);
}

/// HarfBuzz flags each glyph at which a rule looked at its neighbours, even if the rule then did
/// not apply. It only looks if there are neighbours, hence the digits after the nine.
static bool has_plain_digits(hb_font_t* shaper)
{
    static const char digits[] = "012345678900";
    hb_buffer_t* buffer = hb_buffer_create();
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_PRODUCE_UNSAFE_TO_CONCAT);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, HB_SCRIPT_LATIN);
    hb_buffer_add_utf8(buffer, digits, -1, 0, -1);
    hb_shape(shaper, buffer, NULL, 0);

    unsigned count;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    bool plain = count == sizeof digits - 1;
    for (unsigned i = 0; i < count; i++)
        plain = plain && infos[i].codepoint && !hb_glyph_info_get_glyph_flags(&infos[i]);
    hb_buffer_destroy(buffer);
    return plain;
}

bool text_prepare_shaper(TextFace* face)
{
    if (face->shaper && !face->shaper_damaged)
        return true;

    hb_embedded_release_shared(); // In case the damage is there.
    unsigned failures = hb_embedded_count_failures();
    hb_blob_t* blob = hb_blob_create(face->bytes, (unsigned)face->byte_count,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t* tables = hb_face_create(blob, 0);
    hb_face_set_upem(tables, (unsigned)face->units_per_em);
    hb_font_t* shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);

    // Tables load when first used. This uses them, so that looking a glyph up cannot fail later.
    bool plain_digits = has_plain_digits(shaper);
    if (hb_embedded_count_failures() != failures) {
        hb_font_destroy(shaper);
        return false;
    }

    hb_font_destroy(face->shaper);
    face->shaper = shaper;
    face->plain_digits = plain_digits;
    face->shaper_damaged = false;
    return true;
}

static void free_face(TextFace* face)
{
    hb_font_destroy(face->shaper);
    FT_Done_Face(face->outlines);
    memory_free(face->bytes);
    memory_free(face);
}

static TextFace* load_face(TextEngine* engine, const void* bytes, size_t size, Error* error)
{
    TextFace* face = memory_zeroed(1, sizeof *face);
    if (!face) {
        error_out_of_memory(error);
        return NULL;
    }

    face->bytes = memory_copy(bytes, size);
    face->byte_count = size;
    bool loaded = (face->bytes || error_out_of_memory(error)) &&
                  open_outlines(engine, face, error) &&
                  (text_prepare_shaper(face) || error_out_of_memory(error));
    if (!loaded) {
        free_face(face);
        return NULL;
    }
    face->next = engine->faces;
    engine->faces = face;
    return face;
}

static TextFace* find_or_load_face(TextEngine* engine, const void* bytes, size_t size, Error* error)
{
    for (TextFace* face = engine->faces; face; face = face->next) {
        if (face->byte_count == size && memcmp(face->bytes, bytes, size) == 0)
            return face;
    }
    return check_file(bytes, size, error) ? load_face(engine, bytes, size, error) : NULL;
}

static void release_face(TextEngine* engine, TextFace* face)
{
    if (--face->users)
        return;
    TextFace** link = &engine->faces;
    while (*link != face)
        link = &(*link)->next;
    *link = face->next;
    free_face(face);
}

// ---- Fonts

bool text_font_open(TextFont* font, TextEngine* engine, const void* bytes, size_t byte_count,
                    float size, Error* error)
{
    TextFace* face = find_or_load_face(engine, bytes, byte_count, error);
    if (!face)
        return false;
    face->users++;

    *font = (TextFont){
        .engine = engine,
        .face = face,
        .glyph_count = (uint32_t)MIN(face->outlines->num_glyphs, UINT16_MAX),
        .size = size,
        .unit = size / (float)face->units_per_em,
        .line_spacing = 1,
    };
    text_font_set_zoom(font, 1);
    return true;
}

void text_font_set_zoom(TextFont* font, float zoom)
{
    float unit = font->unit * zoom;
    font->zoom = zoom;
    font->ascent = (float)font->face->ascent * unit;
    font->descent = (float)font->face->descent * unit;
    font->natural_line_height = (float)font->face->line_height * unit;
}

void text_font_close(TextFont* font)
{
    word_cache_clear(&font->engine->cache);
    release_face(font->engine, font->face);
}

bool text_font_set_fallback(TextFont* font, TextFont* fallback)
{
    for (const TextFont* link = fallback; link; link = link->fallback) {
        if (link == font)
            return false;
    }
    if (font->fallback != fallback)
        word_cache_clear(&font->engine->cache);
    font->fallback = fallback;
    return true;
}

TextFont* text_font_find_glyph(TextFont* font, uint32_t codepoint, uint32_t* glyph)
{
    for (; font; font = font->fallback) {
        if (hb_font_get_nominal_glyph(font->face->shaper, codepoint, glyph) && *glyph &&
            *glyph < font->glyph_count)
            return font;
    }
    *glyph = 0;
    return NULL;
}

float text_font_get_advance(const TextFont* font, uint32_t glyph)
{
    return (float)hb_font_get_glyph_h_advance(font->face->shaper, glyph) * font->unit;
}
